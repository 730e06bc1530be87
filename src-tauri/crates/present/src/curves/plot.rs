//! What a curve's chart shows. `chart` draws it.

use prumo_analysis::{CurvePersona, curve_personas, judge};
use prumo_chart::{Axis, Chart, Marker, MarkerTone, Notation, Series, SeriesRole};
use prumo_formula::Error;
use prumo_model::curve::CurveReader;
use prumo_model::{Curve, Milestone, Project, Target, TimeUnit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::baseline::Baseline;
use super::levels::{level_count, typed_list};
use super::problem;
use crate::naming::row_name;
use crate::playtests::{observed_levels, wanted};
use crate::{Answer, Failure, PictureSpec, Quantity};

/// With the curve's own line, these use up the palette.
const MOST_PERSONAS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CurvePlot {
    PerLevel,
    Total,
    /// Estimated hours to reach each level.
    Hours,
    /// Estimated calendar days to reach each level.
    Days,
    /// Estimated minutes spent in each level.
    MinutesPerLevel,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct CurveLook {
    pub plot: CurvePlot,
    pub log: bool,
    pub notation: Notation,
}

impl CurvePlot {
    /// The one that shows a curve's own values.
    pub fn of_values(curve: &Curve) -> Self {
        if curve.cumulative { Self::Total } else { Self::PerLevel }
    }

    pub fn read_out(self, chart: Chart) -> PictureSpec {
        let y = match self {
            Self::PerLevel | Self::Total => Quantity { is_exact: true, ..Quantity::default() },
            Self::Hours => Quantity::new("", "h"),
            Self::Days => Quantity::new("", "days"),
            Self::MinutesPerLevel => Quantity::new("", "min"),
        };
        PictureSpec { x: Quantity::new("Level", ""), y, ..PictureSpec::of(chart) }
    }

    fn at(self, reader: &CurveReader<'_>, level: u32) -> Result<f64, Error> {
        match self {
            Self::PerLevel => reader.to_next(level),
            Self::Total => reader.total(level),
            Self::Hours => reader.hours_to(level),
            Self::Days => reader.days_to(level),
            Self::MinutesPerLevel => reader.minutes_in(level),
        }
    }

    /// Only a curve with pacing is known to be one of XP.
    fn title(self, curve: &Curve) -> &'static str {
        let is_xp = curve.has_pacing();
        match self {
            Self::PerLevel if is_xp => "XP to the next level",
            Self::PerLevel if curve.cumulative => "Rise to the next level",
            Self::PerLevel => "Value at the level",
            Self::Total if is_xp => "Total XP to reach the level",
            Self::Total => "Total to reach the level",
            Self::Hours => "Estimated play time (hours)",
            Self::Days => "Estimated calendar time (days)",
            Self::MinutesPerLevel => "Estimated time in the level (minutes)",
        }
    }
}

pub fn picture(
    project: &Project,
    reader: CurveReader<'_>,
    baseline: Option<Baseline<'_>>,
    look: CurveLook,
) -> Answer<PictureSpec> {
    // The curve's problem says more than the error at one level.
    let explained = |failure| problem(project, reader.curve).map_or(failure, Failure::invalid);
    Ok(look.plot.read_out(chart(project, &reader, baseline, look).map_err(explained)?))
}

pub fn chart(
    project: &Project,
    reader: &CurveReader<'_>,
    baseline: Option<Baseline<'_>>,
    look: CurveLook,
) -> Answer<Chart> {
    let (curve, plot, count) = (reader.curve, look.plot, level_count(reader.curve) as usize);
    let levels = curve.levels().take(count);
    let point = |level: u32| (f64::from(level), plot.at(reader, level).unwrap_or(f64::NAN));
    let personas = persona_lines(project, curve, plot)?;
    let name = if curve.label.is_empty() { &curve.name } else { &curve.label };
    let mut series = vec![Series::new(name.clone(), SeriesRole::Line, levels.map(point).collect())];
    // One error says why for all levels, and is cheaper than asking each.
    if let (Err(error), Err(_)) =
        (plot.at(reader, curve.start_level), plot.at(reader, curve.end_level.saturating_sub(1)))
    {
        if personas.is_empty() {
            return Err(Failure::from(error));
        }
        series.clear();
    }
    series.extend(personas);
    if let Some(baseline) = &baseline {
        let points = baseline_points(reader, baseline, plot, &series[0].points);
        series.push(Series::new(baseline.name().to_owned(), SeriesRole::Baseline, points));
    }
    let shows_values = plot == CurvePlot::of_values(curve);
    let typed: Vec<u32> =
        typed_list(curve).1.keys().copied().filter(|level| curve.levels().contains(level)).collect();
    if shows_values && !typed.is_empty() && typed.len() < count {
        series.push(Series::new("Set by hand", SeriesRole::Dots, typed.into_iter().map(point).collect()));
    }
    let milestone = |target: &Target| project.milestone(target.id).filter(|it| it.curve == curve.id);
    let milestones: Vec<_> =
        project.targets().filter_map(|target| Some((milestone(target)?, target))).collect();
    let timed = milestones.iter().filter(|(it, _)| is_plotted(it.unit, plot));
    series.extend(observed_levels(project, timed.map(|(it, target)| (f64::from(it.level), *target))));
    series.retain(|series| series.role == SeriesRole::Line || !series.points.is_empty());
    Ok(Chart {
        title: name.clone(),
        x: Axis::counting("Level"),
        y: Axis {
            title: plot.title(curve).to_owned(),
            log: look.log,
            notation: look.notation,
            ..Axis::default()
        },
        series,
        markers: milestones.iter().map(|(it, target)| marker(project, target, it, plot)).collect(),
        ..Chart::default()
    })
}

/// Empty unless the plot is one of time.
fn persona_lines(project: &Project, curve: &Curve, plot: CurvePlot) -> Answer<Vec<Series>> {
    let is_timed = curve.has_pacing() && !matches!(plot, CurvePlot::PerLevel | CurvePlot::Total);
    let personas = if is_timed { curve_personas(project, curve)? } else { Vec::new() };
    let line = |persona: &CurvePersona| {
        let own = persona.apply(project, curve.id)?;
        let reader = own.curve(curve.id).ok_or_else(Failure::outdated)?;
        let levels = curve.levels().take(level_count(curve) as usize);
        let points = levels.map(|level| (f64::from(level), plot.at(&reader, level).unwrap_or(f64::NAN)));
        Ok(Series::new(row_name(project, persona.row), SeriesRole::Line, points.collect()))
    };
    personas.iter().take(MOST_PERSONAS).map(line).collect()
}

/// A baseline with no pacing of its own is timed at the curve's, which scales each level by its XP.
fn baseline_points(
    reader: &CurveReader<'_>,
    baseline: &Baseline<'_>,
    plot: CurvePlot,
    own: &[(f64, f64)],
) -> Vec<(f64, f64)> {
    let curve = reader.curve;
    let levels = own.iter().map(|(level, _)| *level as u32);
    let each = |value: &dyn Fn(u32) -> Option<f64>| {
        levels.clone().filter_map(|level| Some((f64::from(level), value(level)?))).collect()
    };
    let share = |level| Some(baseline.to_next(curve, level)? / reader.to_next(level).ok()?);
    let running = |step: &dyn Fn(u32) -> Option<f64>| {
        let totals = levels.clone().scan(Some(0.0), |total: &mut Option<f64>, level| {
            let here = (*total)?;
            *total = step(level).map(|step| here + step);
            Some((f64::from(level), here))
        });
        totals.collect()
    };
    match (baseline, plot) {
        (Baseline::Curve(other, _), _) if plot.at(other, other.curve.start_level).is_ok() => {
            each(&|level| plot.at(other, level).ok())
        }
        (_, CurvePlot::PerLevel) => each(&|level| baseline.to_next(curve, level)),
        (_, CurvePlot::Total) if curve.cumulative => each(&|level| baseline.value(curve, level)),
        (_, CurvePlot::Total) => running(&|level| baseline.to_next(curve, level)),
        (_, CurvePlot::MinutesPerLevel) => {
            each(&|level| Some(reader.minutes_in(level).ok()? * share(level)?))
        }
        (_, CurvePlot::Hours | CurvePlot::Days) => running(&|level| {
            Some((plot.at(reader, level + 1).ok()? - plot.at(reader, level).ok()?) * share(level)?)
        }),
    }
}

fn is_plotted(unit: TimeUnit, plot: CurvePlot) -> bool {
    matches!((unit, plot), (TimeUnit::Hours, CurvePlot::Hours) | (TimeUnit::Days, CurvePlot::Days))
}

fn marker(project: &Project, target: &Target, milestone: &Milestone, plot: CurvePlot) -> Marker {
    Marker {
        x: f64::from(milestone.level),
        label: target.name.clone(),
        band: wanted(target.min, target.max, 1.0).filter(|_| is_plotted(milestone.unit, plot)),
        tone: if judge(project, target).is_met() { MarkerTone::Met } else { MarkerTone::Missed },
    }
}
