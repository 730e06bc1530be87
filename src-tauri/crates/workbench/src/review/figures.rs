//! The charts of the overview, of comparisons and of the report.

use prumo_analysis::{Summary, observe};
use prumo_chart::{AnyPlot, Axis, Chart, Drawing, Item, Series, SeriesRole, Shape};
use prumo_model::{DecimalMark, Id, ModelError};
use prumo_words::{capitalized, title};

use super::versions::{counterpart, stopped};
use crate::api::{CurvePlot, Failure, Figure, FigureQuery, TargetView};
use crate::session::Snapshot;
use crate::{Answer, Workbench, charts};
use prumo_present::playtests::FINISHERS;
use prumo_present::show::require;

fn series(name: &str, role: SeriesRole, points: Vec<(f64, f64)>) -> Series {
    Series { name: name.to_owned(), role, points }
}

/// A producer reads words, not the names that formulas use.
fn spelled_out(mut plot: AnyPlot) -> AnyPlot {
    let spell = |name: &mut String| *name = name.replace('_', " ");
    match &mut plot {
        AnyPlot::Chart(chart) => {
            let names = chart.x.names.iter_mut().chain(chart.series.iter_mut().map(|it| &mut it.name));
            names.chain(chart.items.iter_mut().map(|it| &mut it.label)).for_each(spell);
            (chart.x.title, chart.y.title) = (title(&chart.x.title), title(&chart.y.title));
        }
        AnyPlot::Ranking(ranking) => {
            ranking.rows.iter_mut().chain(&mut ranking.series).for_each(spell);
            ranking.axis.title = title(&ranking.axis.title);
        }
    }
    plot
}

/// A target's axis, and what its values are multiplied by on it.
fn axis(target: &TargetView) -> (Axis, f64) {
    let heading = if target.unit.is_empty() {
        target.name.clone()
    } else {
        format!("{} ({})", target.name, target.unit)
    };
    (Axis { title: heading, ..Axis::default() }, if target.unit == "%" { 100.0 } else { 1.0 })
}

impl Workbench {
    pub fn figure(&self, FigureQuery { figure, mut canvas }: FigureQuery) -> Answer<Drawing> {
        let chart = self.lay_out(&*self.snapshot()?, &figure)?;
        // The window makes room for a long ranking, or scrolls it.
        if let AnyPlot::Ranking(ranking) = &chart {
            canvas.height = canvas.height.max(ranking.least_height());
        }
        prumo_chart::draw(&chart, canvas, self.decimal_mark() == DecimalMark::Comma).map_err(Failure::invalid)
    }

    pub(super) fn lay_out(&self, state: &Snapshot, figure: &Figure) -> Answer<AnyPlot> {
        let project = &*state.project;
        let chart = match figure {
            Figure::Thing { id } => match (project.chart(id.parse()?), project.curve(id.parse()?)) {
                (Some(chart), _) => return charts::chart(project, chart).map(spelled_out),
                (_, Some(reader)) => {
                    let plot = if reader.curve.cumulative { CurvePlot::Total } else { CurvePlot::PerLevel };
                    self.curve_chart(state, reader.curve.id, plot, None)
                }
                _ => Err(ModelError::Missing(id.parse()?).into()),
            },
            Figure::Timeline { id } => self.timeline_chart(project, id.parse()?),
            Figure::Playtest { id } => self.playtest_chart(state, id),
            Figure::History { id } => self.history_chart(id),
            Figure::Overlay { id, plot, versions } => {
                let (id, old, new): (Id, _, _) =
                    (id.parse()?, self.resolve(&versions.old)?, self.resolve(&versions.new)?);
                let was = counterpart(id, &new.state.project, &old.state.project);
                let was = was.and_then(|id| old.state.project.curve(id)).ok_or(ModelError::Missing(id))?;
                let mut chart =
                    self.curve_chart(&new.state, id, *plot, Some((was, &capitalized(&old.name))))?;
                chart.series.iter_mut().take(1).for_each(|it| it.name = capitalized(&new.name));
                Ok(chart)
            }
        };
        chart.map(AnyPlot::Chart)
    }

    /// The model's value, what players did, and each of them, before the goal.
    fn playtest_chart(&self, state: &Snapshot, id: &str) -> Answer<Chart> {
        // Only this target's simulation is waited for.
        state.verdicts.of(&state.project, require(id, |id| state.project.target(id))?);
        let target = crate::targets::live_views(state).into_iter().find(|it| it.id == id);
        let target = target.ok_or(ModelError::Missing(id.parse()?))?;
        if target.is_stale {
            return Err(stopped());
        }
        let saved = require(id, |id| state.project.target(id))?;
        let observed = observe(&state.project, saved).ok_or(ModelError::Missing(saved.id))??;
        let finishers = observed.finishers(&state.project, saved);
        let target = TargetView { unit: observed.unit.clone(), ..target };
        let (y, scale) = axis(&target);
        let dot = |series, x: f64, y: f64| Item {
            series,
            x,
            y: y * scale,
            shape: Shape::Dot,
            label: String::new(),
        };
        let labelled =
            |series, x, y| Item { label: self.words().amount(y, &target.unit), ..dot(series, x, y) };
        let value =
            finishers.as_ref().map(|it| it.value).or(target.value.number()).map(|it| labelled(0, 0.0, it));
        let mut items =
            Vec::from_iter(value.into_iter().chain(observed.value().map(|it| labelled(1, 1.0, it))));
        let mut names = match finishers {
            Some(_) => vec![FINISHERS.to_owned(), "Observed finishers".to_owned()],
            None => vec![basis(&target).to_owned(), "Observed".to_owned()],
        };
        match observed.summary == Summary::Share {
            true => names[1] += &format!(" ({})", observed.each.len()),
            false => {
                names.push(match observed.unfinished {
                    0 => format!("All {}", observed.count()),
                    _ => format!("The {} who got there", observed.each.len()),
                });
                // Side by side, so that equal values do not hide one another.
                let beside = |at: usize| 2.0 + ((at * 3 % 7) as f64 - 3.0) * 0.06;
                items.extend(observed.each.iter().enumerate().map(|(at, it)| dot(1, beside(at), *it)));
            }
        }
        Ok(Chart {
            x: Axis { names, ..Axis::default() },
            y,
            series: vec![series("", SeriesRole::Dots, Vec::new()); 2],
            items,
            wanted: wanted(&target, scale),
            ..Chart::default()
        })
    }

    fn history_chart(&self, id: &str) -> Answer<Chart> {
        let history = self.history_of(id)?;
        let (_, now) = history.last().ok_or(ModelError::Missing(id.parse()?))?;
        let (y, scale) = axis(now);
        let values = history.iter().map(|(_, it)| it.value.number().map_or(f64::NAN, |it| it * scale));
        let points: Vec<(f64, f64)> = values.enumerate().map(|(at, value)| (at as f64, value)).collect();
        let dot = |&(x, y): &(f64, f64)| Item { series: 0, x, y, shape: Shape::Dot, label: String::new() };
        Ok(Chart {
            x: Axis { names: history.iter().map(|(name, _)| name.clone()).collect(), ..Axis::default() },
            y: Axis {
                title: if now.unit.is_empty() { "Value".to_owned() } else { format!("Value ({})", now.unit) },
                ..y
            },
            items: points.iter().map(dot).collect(),
            series: vec![series("", SeriesRole::Line, points)],
            wanted: wanted(now, scale),
            ..Chart::default()
        })
    }
}

fn wanted(TargetView { min, max, .. }: &TargetView, scale: f64) -> Option<(f64, f64)> {
    prumo_present::playtests::wanted(*min, *max, scale)
}

/// Where a target's value comes from.
fn basis(target: &TargetView) -> &'static str {
    match (target.interval, &target.milestone) {
        (Some(_), _) => "Simulated",
        (_, Some(_)) => "Estimated",
        _ => "Calculated",
    }
}
