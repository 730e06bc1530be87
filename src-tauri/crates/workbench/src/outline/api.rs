use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{Assignment, Input, Kind, Place, Problem, ReviewOutline, Shown, TargetView};

/// What is always in sight: the sidebar, the target strip, and the state of undo.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Outline {
    /// Rises with every change, and with every project opened. Views are fetched again when it does.
    pub revision: u32,
    /// The project's own id, for its form.
    pub id: String,
    pub path: String,
    pub title: String,
    pub note: String,
    pub constants: Vec<Item>,
    pub tables: Vec<Item>,
    pub curves: Vec<Item>,
    pub rules: Vec<Item>,
    pub scenarios: Vec<Item>,
    pub charts: Vec<Item>,
    pub profiles: Vec<Item>,
    pub targets: Vec<TargetView>,
    pub problems: Vec<Problem>,
    /// What undo would take back, in words.
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub review: ReviewOutline,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Item {
    pub id: String,
    pub name: String,
    /// A few words on it: "20 rows", "Exponential, levels 1–50", "(raw, defense)".
    pub summary: String,
    pub has_problem: bool,
    /// The table of a chart, or the one whose rows own this table's.
    pub parent: Option<String>,
}

/// The answer to every edit.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Edited {
    pub outline: Outline,
    /// The id of what the edit made.
    pub created: Option<String>,
    /// What was guessed, skipped or broken along the way.
    pub notes: Vec<String>,
}

/// Changes that make one undo step.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Changes {
    pub changes: Vec<Assignment>,
}

/// A new thing. What `fields` leaves out, the name included, gets a working default.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Add {
    pub kind: Kind,
    /// The table of a new column or row.
    #[ts(optional)]
    pub table: Option<String>,
    /// The column or row to follow; without it, the new one is last.
    #[ts(optional)]
    pub after: Option<String>,
    pub fields: BTreeMap<String, Input>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Remove {
    pub ids: Vec<String>,
}

/// One step of the stored history. The newest comes first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HistoryStep {
    pub label: String,
    /// Seconds since 1970.
    pub time: f64,
    pub undone: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Search {
    pub text: String,
}

/// The values on which arithmetic as on paper and as in game code differ.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Differences {
    pub count: u32,
    /// The first few hundred.
    pub values: Vec<Difference>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Difference {
    pub place: Place,
    pub on_paper: Shown,
    pub as_doubles: Shown,
}

/// Undoes or redoes until the step at this place in the history's list is the last one done.
/// One past the end of the list undoes them all.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct GoToStep {
    pub index: u32,
}
