//! The charts of the overview, of comparisons and of the report.

use prumo_analysis::{Summary, observe};
use prumo_chart::{Axis, Chart, Item, Notation, Series, SeriesRole, Shape};
use prumo_model::curve::CurveReader;
use prumo_model::{Id, ModelError, Project, Target};
use prumo_words::{Words, capitalized};
use serde::Serialize;
use ts_rs::TS;

use super::counterpart;
use super::typed::Sides;
use crate::curves::{Baseline, CurveLook, CurvePlot};
use crate::playtests::{FINISHERS, wanted};
use crate::report::plots;
use crate::{Answer, Failure, Picture, PictureSpec, Quantity, Standing, TargetView, Tooltip, curves};

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetHistory {
    pub points: Vec<HistoryPoint>,
    /// Null if it never was a number.
    pub picture: Option<Picture>,
}

/// A target in one snapshot, or now.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HistoryPoint {
    pub name: String,
    pub standing: Standing,
}

pub fn curve_card_picture(
    project: &Project,
    reader: CurveReader<'_>,
    baseline: Option<Baseline<'_>>,
) -> Answer<PictureSpec> {
    let plot = CurvePlot::of_values(reader.curve);
    Ok(plot.read_out(curve_chart(project, &reader, baseline, plot)?))
}

/// `names` are those of the old version and of the new.
pub fn curve_change_picture(
    sides: &Sides<'_>,
    names: [&str; 2],
    curve: Id,
    plot: CurvePlot,
) -> Answer<PictureSpec> {
    let was = counterpart(curve, sides.new, sides.old).and_then(|id| sides.old.curve(id));
    let (was, is) = was.zip(sides.new.curve(curve)).ok_or(ModelError::Missing(curve))?;
    let [old_name, new_name] = names.map(capitalized);
    let mut chart = curve_chart(sides.new, &is, Some(Baseline::Curve(was, &old_name)), plot)?;
    chart.series[0].name = new_name;
    Ok(plot.read_out(chart))
}

/// It marks only the targets whose goal can be drawn on it.
fn curve_chart(
    project: &Project,
    reader: &CurveReader<'_>,
    baseline: Option<Baseline<'_>>,
    plot: CurvePlot,
) -> Answer<Chart> {
    let look = CurveLook { plot, log: false, notation: Notation::default() };
    let mut chart = curves::chart(project, reader, baseline, look)?;
    chart.markers.retain(|marker| marker.band.is_some());
    Ok(chart)
}

/// The model's value, what players did, and each of them, before the goal.
pub fn playtest_picture(
    words: Words,
    project: &Project,
    saved: &Target,
    target: TargetView,
) -> Answer<PictureSpec> {
    if target.is_stale {
        return Err(Failure::outdated());
    }
    let observed = observe(project, saved).ok_or(ModelError::Missing(saved.id))??;
    let finishers = observed.finishers(project, saved);
    let target = TargetView { unit: observed.unit.clone(), ..target };
    let quantity = Quantity::new(&target.name, &target.unit);
    let (y, scale) = (plots::axis(&quantity, []), plots::scale(&quantity));
    let dot = |series, x: f64, y: f64| Item::new(series, (x, y * scale), Shape::Dot);
    let labelled = |series, x, y| Item { label: words.amount(y, &target.unit), ..dot(series, x, y) };
    let value =
        finishers.as_ref().map(|it| it.value).or(target.value.number()).map(|it| labelled(0, 0.0, it));
    let mut items = Vec::from_iter(value.into_iter().chain(observed.value().map(|it| labelled(1, 1.0, it))));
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
    Ok(PictureSpec::of(Chart {
        title: target.name.clone(),
        x: Axis { names, ..Axis::default() },
        y,
        series: vec![Series::new("", SeriesRole::Dots, Vec::new()); 2],
        items,
        wanted: wanted(target.min, target.max, scale),
        ..Chart::default()
    }))
}

/// `history` has the target in each version, with the version's name.
pub fn target_history(history: &[(String, TargetView)]) -> TargetHistory {
    let point = |(name, target): &(String, TargetView)| HistoryPoint {
        name: name.clone(),
        standing: target.standing(),
    };
    let picture = history_picture(history).map(PictureSpec::keep);
    TargetHistory { points: history.iter().map(point).collect(), picture }
}

fn history_picture(history: &[(String, TargetView)]) -> Option<PictureSpec> {
    history.iter().find_map(|(_, it)| it.value.number())?;
    let (_, now) = history.last()?;
    let quantity = Quantity::new("Value", &now.unit);
    let scale = plots::scale(&quantity);
    let values = history.iter().map(|(_, it)| it.value.number().map_or(f64::NAN, |it| it * scale));
    let points: Vec<(f64, f64)> = values.enumerate().map(|(at, value)| (at as f64, value)).collect();
    let dot = |&(x, y): &(f64, f64)| Item::new(0, (x, y), Shape::Dot);
    let chart = Chart {
        title: now.name.clone(),
        x: Axis { names: history.iter().map(|(name, _)| name.clone()).collect(), ..Axis::default() },
        y: plots::axis(&quantity, []),
        items: points.iter().map(dot).collect(),
        series: vec![Series::new("", SeriesRole::Line, points)],
        wanted: wanted(now.min, now.max, scale),
        ..Chart::default()
    };
    let tooltip = |(name, it): &(String, TargetView)| Tooltip {
        title: name.clone(),
        lines: vec![(it.name.clone(), it.text.clone())],
    };
    Some(PictureSpec { tooltips: history.iter().map(tooltip).collect(), ..PictureSpec::of(chart) })
}

/// Where a target's value comes from.
fn basis(target: &TargetView) -> &'static str {
    match (target.interval, &target.milestone) {
        (Some(_), _) => "Simulated",
        (_, Some(_)) => "Estimated",
        _ => "Calculated",
    }
}
