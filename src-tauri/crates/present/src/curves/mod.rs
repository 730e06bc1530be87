//! A curve's page: its numbers, its chart, fits and pasted points.

mod baseline;
mod fitting;
mod levels;
mod pasting;
mod plot;

use prumo_model::curve::RateRange;
use prumo_model::{Curve, Project};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use self::levels::{CurveMetrics, level_count, typed_list};
use crate::TargetView;

pub use self::baseline::{Baseline, keep_baseline};
pub use self::fitting::{FitSource, FitView, fit};
pub use self::levels::{LevelTable, LevelView};
pub use self::pasting::{PointList, PointsPreview, paste, preview_points, read_points};
pub use self::plot::{CurveLook, CurvePlot, chart, picture};

/// The levels that are always timed, where a curve has them.
const USUAL_STOPS: [u32; 4] = [10, 25, 50, 100];

/// The numbers that move with a slider.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CurveView {
    pub revision: u32,
    pub start_level: u32,
    pub level_count: u32,
    /// The field that a typed level sets: `points` or `overrides`.
    pub level_field: String,
    /// Its values are running totals.
    pub cumulative: bool,
    pub has_pacing: bool,
    /// The baseline's name.
    pub baseline: Option<String>,
    pub rate_ranges: Vec<RateRange>,
    pub problem: Option<String>,
    pub metrics: Option<CurveMetrics>,
    pub stops: Vec<Stop>,
    /// All of the project's targets, under the what-if.
    pub targets: Vec<TargetView>,
}

/// A level to keep an eye on.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Stop {
    #[serde(flatten)]
    pub level: LevelView,
    /// The time to reach it; on a curve with no pacing, its value.
    pub reading: String,
    /// Empty under a day.
    pub days_text: String,
}

fn stop(words: Words, curve: &Curve, level: LevelView) -> Stop {
    let reading = match level.hours.number() {
        Some(hours) if hours < 1.0 => words.amount(hours * 60.0, "min"),
        _ if curve.has_pacing() => level.hours.text(words, "h"),
        _ => level.value.text(words, ""),
    };
    let days = level.days.number().filter(|days| *days >= 1.0);
    Stop { reading, days_text: days.map(|it| words.amount(it, "days")).unwrap_or_default(), level }
}

fn problem(project: &Project, curve: &Curve) -> Option<String> {
    project.problems().into_iter().find(|it| it.place.thing == curve.id).map(|it| it.error.to_string())
}

/// `levels` are timed besides the usual ones, the last, and those with a target.
pub fn curve_view(
    words: Words,
    project: &Project,
    table: &LevelTable<'_>,
    levels: &[u32],
    targets: Vec<TargetView>,
    revision: u32,
) -> CurveView {
    let curve = table.reader.curve;
    let milestones =
        project.targets().filter_map(|it| project.milestone(it.id)).filter(|it| it.curve == curve.id);
    let asked = levels.iter().copied().chain(milestones.map(|it| it.level));
    let mut stops: Vec<u32> = USUAL_STOPS
        .into_iter()
        .filter(|it| *it > curve.start_level)
        .chain([curve.end_level])
        .chain(asked)
        .collect();
    stops.retain(|level| curve.levels().contains(level));
    stops.sort_unstable();
    stops.dedup();

    CurveView {
        revision,
        start_level: curve.start_level,
        level_count: level_count(curve),
        level_field: typed_list(curve).0.to_owned(),
        cumulative: curve.cumulative,
        has_pacing: curve.has_pacing(),
        baseline: table.baseline.as_ref().map(|baseline| baseline.name().to_owned()),
        rate_ranges: curve.rate_ranges.clone(),
        problem: problem(project, curve),
        metrics: table.metrics(),
        stops: stops.into_iter().map(|level| stop(words, curve, table.level(level))).collect(),
        targets,
    }
}
