use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Assignment, Shown};

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetView {
    pub id: String,
    pub name: String,
    pub formula: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Such as "h" or "hits". With "%", the value and the band are fractions to show as percentages.
    pub unit: String,
    pub group: String,
    pub owner: String,
    pub note: String,
    pub value: Shown,
    /// The significant digits that it takes, 3 at least, for the value not to be rounded across an end of the band.
    pub digits: u32,
    /// If it reads a simulation.
    pub interval: Option<Interval>,
    /// What cut its value short. For a target on every row, in any row.
    pub caveats: Vec<Caveat>,
    /// Why it is unsure, where more runs could settle it.
    pub doubt: Option<String>,
    /// How many times its scenarios' runs it was given.
    pub effort: f64,
    pub is_simulated: bool,
    /// Its simulation has not been run since the last change: all else is as it was before that, or blank.
    pub is_stale: bool,
    /// Its value before the last edit (or without the what-if), if that moved it.
    pub before: Option<f64>,
    pub status: TargetStatus,
    pub milestone: Option<Milestone>,
    /// For a target on every row. `value` and `status` are then those of the row that is worst off.
    pub rows: Option<TargetRows>,
}

/// Of 95%. An end that is null is open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Interval {
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub runs: f64,
}

/// Something that cut a result short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Caveat {
    pub kind: CaveatKind,
    /// With the way to mend it.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CaveatKind {
    TimeLimit,
    GaveUp,
    Cap,
    Estimate,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetRows {
    /// The table's name.
    pub table: String,
    pub count: u32,
    pub held: u32,
    /// The key of the row that is worst off.
    pub worst: String,
    /// The first hundred of those that do not hold.
    pub failing: Vec<RowValue>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowValue {
    pub key: String,
    pub value: Shown,
    pub digits: u32,
    pub status: TargetStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TargetStatus {
    Met,
    Unsure,
    Missed,
    Error,
}

/// A target on the time that a curve takes to reach a level.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Milestone {
    pub curve: String,
    pub level: u32,
    pub unit: TimeUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Hours,
    Days,
}

/// "Level 50 in 20 hours", give or take 5%. It replaces the band of a milestone of that level and unit.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetMilestone {
    pub curve: String,
    pub level: u32,
    /// As typed.
    pub amount: String,
    pub unit: TimeUnit,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct WhatIf {
    pub what_if: Vec<Assignment>,
}

/// The single changes that would each meet a target.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Fixes {
    pub revision: u32,
    /// Those that break no other target come first.
    pub fixes: Vec<Fix>,
    /// The inputs that cannot get there alone.
    pub out_of_reach: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fix {
    /// "Growth"
    pub label: String,
    /// `xp.growth`
    pub reference: String,
    pub percent: bool,
    pub old: f64,
    pub new: f64,
    /// The target's value with this fix; 1 for a condition.
    pub result: f64,
    /// Targets that hold now, and would not.
    pub breaks: Vec<String>,
    /// How many others it may move, which only a simulation can tell.
    pub unchecked: u32,
    /// Give this to `set` to take the fix, or as a what-if to see it.
    pub change: Assignment,
}
