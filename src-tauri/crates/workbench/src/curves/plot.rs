//! What a curve's chart shows. `chart` draws it.

use prumo_chart::{Axis, Chart, Marker, MarkerTone, Series, SeriesRole};
use prumo_formula::Error;
use prumo_model::curve::CurveReader;

use super::baseline::Baseline;
use super::levels::LevelTable;
use crate::Answer;
use crate::api::{CurvePlot, CurveQuery, Failure, TargetStatus, TargetView, TimeUnit};

impl CurvePlot {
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
    fn title(self, is_xp: bool) -> &'static str {
        match self {
            Self::PerLevel if is_xp => "XP to the next level",
            Self::PerLevel => "Value at the level",
            Self::Total if is_xp => "Total XP to reach the level",
            Self::Total => "Total to reach the level",
            Self::Hours => "Estimated play time (hours)",
            Self::Days => "Estimated calendar time (days)",
            Self::MinutesPerLevel => "Estimated time in the level (minutes)",
        }
    }
}

pub(super) fn chart(
    project: &prumo_model::Project,
    table: &LevelTable<'_>,
    query: &CurveQuery,
    targets: &[TargetView],
) -> Answer<Chart> {
    let (reader, curve, plot) = (&table.reader, table.reader.curve, query.plot);
    let levels = curve.levels().take(table.count() as usize);
    let point = |level: u32| (f64::from(level), plot.at(reader, level).unwrap_or(f64::NAN));
    // One error says why for all levels, and is cheaper than asking each.
    if let (Err(error), Err(_)) =
        (plot.at(reader, curve.start_level), plot.at(reader, curve.end_level.saturating_sub(1)))
    {
        return Err(Failure::from(error));
    }
    let name = if curve.label.is_empty() { &curve.name } else { &curve.label };
    let mut series =
        vec![Series { name: name.clone(), role: SeriesRole::Line, points: levels.map(point).collect() }];
    if let Some(baseline) = &table.baseline {
        let points = baseline_points(table, baseline, plot, &series[0].points);
        series.push(Series { name: baseline.name().to_owned(), role: SeriesRole::Baseline, points });
    }
    let shows_values = plot == if curve.cumulative { CurvePlot::Total } else { CurvePlot::PerLevel };
    let typed: Vec<u32> =
        table.typed_list().1.keys().copied().filter(|level| curve.levels().contains(level)).collect();
    if shows_values && !typed.is_empty() && typed.len() < table.count() as usize {
        series.push(Series {
            name: "Set by hand".to_owned(),
            role: SeriesRole::Dots,
            points: typed.into_iter().map(point).collect(),
        });
    }
    series.extend(observed(project, targets, query));
    series.retain(|series| series.role == SeriesRole::Line || !series.points.is_empty());
    Ok(Chart {
        title: name.clone(),
        x: Axis { title: "Level".to_owned(), whole: true, ..Axis::default() },
        y: Axis {
            title: plot.title(curve.has_pacing()).to_owned(),
            log: query.log,
            notation: query.notation,
            ..Axis::default()
        },
        series,
        markers: targets.iter().filter_map(|target| marker(target, query)).collect(),
        ..Chart::default()
    })
}

/// A baseline with no pacing of its own is timed at the curve's, which scales each level by its XP.
fn baseline_points(
    table: &LevelTable<'_>,
    baseline: &Baseline<'_>,
    plot: CurvePlot,
    own: &[(f64, f64)],
) -> Vec<(f64, f64)> {
    let (reader, curve) = (&table.reader, table.reader.curve);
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

/// What playtests found at the milestones whose time is plotted.
fn observed(project: &prumo_model::Project, targets: &[TargetView], query: &CurveQuery) -> Vec<Series> {
    let plotted = |target: &TargetView| {
        let milestone = target.milestone.as_ref().filter(|it| it.curve == query.id);
        let level = milestone.filter(|it| is_plotted(it.unit, query.plot))?.level;
        Some((f64::from(level), project.target(target.id.parse().ok()?)?))
    };
    prumo_present::playtests::observed_levels(project, targets.iter().filter_map(plotted))
}

fn is_plotted(unit: TimeUnit, plot: CurvePlot) -> bool {
    matches!((unit, plot), (TimeUnit::Hours, CurvePlot::Hours) | (TimeUnit::Days, CurvePlot::Days))
}

fn marker(target: &TargetView, query: &CurveQuery) -> Option<Marker> {
    let milestone = target.milestone.as_ref().filter(|milestone| milestone.curve == query.id)?;
    let is_plotted = is_plotted(milestone.unit, query.plot);
    let band = (target.min.unwrap_or(f64::NEG_INFINITY), target.max.unwrap_or(f64::INFINITY));
    Some(Marker {
        x: f64::from(milestone.level),
        label: target.name.clone(),
        band: (is_plotted && target.min.or(target.max).is_some()).then_some(band),
        tone: if target.status == TargetStatus::Met { MarkerTone::Met } else { MarkerTone::Missed },
    })
}
