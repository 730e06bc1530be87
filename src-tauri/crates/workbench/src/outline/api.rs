use serde::Serialize;
use ts_rs::TS;

use crate::api::{Place, Problem, ReviewOutline, Shown, TargetView};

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
    pub searches: Vec<Item>,
    pub matchups: Vec<Item>,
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
    /// A curve's, where it has one.
    pub title: Option<String>,
    /// A few words on it: "20 rows", "Exponential, levels 1–50", "(raw, defense)".
    pub summary: String,
    pub has_problem: bool,
    /// The table of a chart, or the one whose rows own this table's.
    pub parent: Option<String>,
    pub folder: Option<String>,
    /// For a scenario: its engine's page of the manual.
    pub manual: Option<String>,
}

/// A column or a row that was searched for.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundPlace {
    pub place: Place,
    /// A row's display name, or a column's heading, where it has one.
    pub title: Option<String>,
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
