use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Assignment, Canvas, Drawing, Notation, Shown, TargetView};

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

#[derive(Clone, Debug, Deserialize, TS)]
pub struct CurveQuery {
    pub id: String,
    pub plot: CurvePlot,
    pub log: bool,
    pub notation: Notation,
    pub canvas: Canvas,
    /// Levels to time besides 10, 25, 50, 100, the last, and those with a target.
    pub levels: Vec<u32>,
    /// Values to try without storing them, as while a slider is held.
    pub what_if: Vec<Assignment>,
}

/// Everything that moves with a slider, in one answer.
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
    /// Null when this plot has nothing to show; `problem` then says why.
    pub chart: Option<Drawing>,
    pub problem: Option<String>,
    pub metrics: Option<CurveMetrics>,
    pub stops: Vec<LevelView>,
    /// All of the project's targets, under the what-if.
    pub targets: Vec<TargetView>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CurveMetrics {
    pub total: Option<f64>,
    pub average_step: Option<f64>,
    /// A fraction: 0.15 is 15% a level.
    pub average_growth: Option<f64>,
    pub min: f64,
    pub max: f64,
    pub plateaus: Vec<LevelSpan>,
    pub spikes: Vec<LevelSpan>,
    pub drops: Vec<LevelSpan>,
}

/// Levels in a row, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LevelSpan {
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct LevelsQuery {
    pub id: String,
    /// Counted from 0, whatever the first level is.
    pub start: u32,
    pub count: u32,
    pub what_if: Vec<Assignment>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Levels {
    pub revision: u32,
    pub levels: Vec<LevelView>,
}

/// One level of a curve. What does not apply is blank.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LevelView {
    pub level: u32,
    pub value: Shown,
    /// What an editor of `value` starts with, in the user's locale.
    pub text: String,
    /// Set by hand: an override, or a typed-in point.
    pub typed: bool,
    /// Why `value` is not exact.
    pub estimate: Option<String>,
    /// From this level to the next: `value` itself, unless the curve is `cumulative`.
    pub to_next: Shown,
    /// To reach this level: `value` itself if the curve is `cumulative`.
    pub total: Shown,
    /// Spent in this level.
    pub minutes: Shown,
    pub matches: Shown,
    /// To reach this level.
    pub hours: Shown,
    pub days: Shown,
    pub baseline: Shown,
    pub difference: Shown,
    /// The difference as a fraction of the baseline.
    pub difference_share: Shown,
    pub mark: Option<LevelMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LevelMark {
    Plateau,
    Spike,
    Drop,
}

/// The XP per minute for a range of levels, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RateRange {
    pub from_level: u32,
    pub to_level: u32,
    pub xp_per_minute: f64,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetRateRanges {
    pub id: String,
    pub ranges: Vec<RateRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PointList {
    /// The curve's own values: it becomes a curve of typed-in points.
    Points,
    Overrides,
    Baseline,
}

/// Takes pasted text: lines of level and value, values alone, or a table with several columns beside its levels.
/// Overrides are added to those that are there. Empty text clears a baseline.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PastePoints {
    pub id: String,
    pub list: PointList,
    pub text: String,
    /// Whether the values are running totals. Null leaves it to a guess.
    pub cumulative: Option<bool>,
}

/// Asks what a paste would do.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PointsQuery {
    pub id: String,
    /// Null for points that are only fitted to.
    pub list: Option<PointList>,
    pub text: String,
    pub cumulative: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PointsPreview {
    /// The values are taken for running totals.
    pub cumulative: bool,
    pub count: u32,
    /// The first few, and the last.
    pub levels: Vec<PreviewLevel>,
    /// Why they are read so, and what else the paste changes.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct PreviewLevel {
    pub level: u32,
    pub to_next: Option<f64>,
    pub total: Option<f64>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FitQuery {
    pub id: String,
    pub to: FitSource,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FitSource {
    /// The curve's values as they are now.
    Values,
    Baseline,
    Pasted {
        text: String,
        /// Whether the values are running totals. Null leaves it to a guess.
        cumulative: Option<bool>,
    },
}

/// One preset at its closest to the points. A list of them has the best first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FitView {
    /// As the curve's `preset` has it.
    pub name: String,
    pub preset: String,
    pub parameters: Vec<FitParameter>,
    /// Errors are fractions of each point's value.
    pub average_error: f64,
    pub worst_error: f64,
    pub worst_level: u32,
    /// Give these to `set` to take the fit, or as a what-if to see it.
    pub changes: Vec<Assignment>,
    /// What the changes do besides setting the preset and its parameters.
    pub also: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FitParameter {
    pub name: String,
    pub label: String,
    pub value: f64,
}

/// Saves a chart; the path's ending, `.svg` or `.png`, chooses the format.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveChart {
    pub query: CurveQuery,
    pub path: String,
}

prumo_present::twins!(LevelMark, prumo_analysis::Mark: Plateau, Spike, Drop);
