//! A target and its verdict.

use prumo_analysis::Status;
use prumo_model::Milestone;
use prumo_words::Words;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Shown;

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
    /// Its value, its band and its interval in words. The last is empty if there is none, or it is too narrow to show.
    pub text: String,
    pub band_text: String,
    pub interval_text: String,
    /// For a time that never comes, as a clause: "the XP rate is 0".
    #[serde(skip)]
    pub why_never: Option<String>,
    /// The significant digits that it takes, 3 at least, for the value not to be rounded across an end of the band.
    #[serde(skip)]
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
    /// From `before` to now: "−6.4 h".
    pub movement: Option<Movement>,
    pub status: Status,
    pub milestone: Option<Milestone>,
    /// For a target that reads a search: a sentence that names the best build, and says how sure that is.
    pub build: Option<String>,
    /// For a target on every row. `value` and `status` are then those of the row that is worst off.
    pub rows: Option<TargetRows>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Movement {
    pub is_rise: bool,
    pub text: String,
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
    pub worst_name: String,
    /// The first hundred of those that do not hold.
    pub failing: Vec<RowValue>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowValue {
    pub key: String,
    pub name: String,
    pub value: Shown,
    pub text: String,
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Standing {
    pub value: String,
    /// Only a target has one.
    pub status: Option<Status>,
}

impl TargetView {
    /// "25 to 45 s", "at most 40%". Empty if any value will do.
    pub fn goal(&self, words: Words) -> String {
        match self.value {
            Shown::Boolean { .. } => "true".to_owned(),
            _ => words.band(self.min, self.max, &self.unit),
        }
    }

    /// A near miss is not rounded onto the bound that it misses.
    pub fn standing(&self) -> Standing {
        Standing { value: self.text.clone(), status: Some(self.status) }
    }
}
