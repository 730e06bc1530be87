use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Assignment, TimeUnit};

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
