//! What a scenario's tables are connected to: the Set-up tab, the changes that it makes, and the check of it all.
//!
//! An engine says which tables take part, and as what. The rest follows from `data/roles.json`.

mod back_references;
mod check;
mod columns;
mod connecting;
mod edits;
mod form;
mod guessing;
mod hit;
mod links;
mod parts;
mod picks;
mod rules;
mod stats;
mod steps;
mod usual;
mod view;
mod words;

pub(crate) use check::changes_with_level;
pub use check::{Finding, Severity, findings};
pub(crate) use columns::{Cells, add_row};
pub(crate) use connecting::{Editor, PartId};
pub(crate) use edits::{NEW, button, id_in};
pub use edits::{add_table, apply, questions};
pub(crate) use form::Dialog;
pub(crate) use guessing::{entries, named_like, table_like, words_of};
pub(crate) use links::{Link, Wiring};
pub use parts::{Part, Parts};
pub(crate) use picks::{Pick, Picks, table_picker};
use prumo_model::{Project, Scenario};
use prumo_present::Answer;
use prumo_present::report::Options;
use prumo_sim::{Outcome, Results};
pub(crate) use usual::kind;
pub use usual::{Input, RowKind, kinds};
pub(crate) use view::{TAB, column_picker};

use crate::Questions;

/// Changes a scenario's set-up by some options, and gives the label of the undo step.
pub(crate) type Change = fn(&mut Editor<'_, '_>, &Options) -> Answer<String>;

/// An engine's share in setting a scenario up and checking it.
pub(crate) struct Hooks {
    pub parts: fn(&mut Parts<'_>),
    /// The steps that a rule can give besides its declared outputs.
    pub outputs: fn(&Wiring<'_>, &str) -> Vec<String>,
    /// The outputs for which under 0 counts as 0.
    pub unsigned: &'static [&'static str],
    /// Finds what has no effect, in a scenario that can run.
    pub check: fn(&Wiring<'_>, &dyn Results) -> Outcome<Vec<Finding>>,
    /// How many runs the check makes, unless all have been made already.
    pub runs: f64,
    pub forms: &'static [Form],
    /// The ways to mend its own findings.
    pub fixes: &'static [(&'static str, Change)],
}

/// A dialog that adds a row, and connects it.
pub(crate) struct Form {
    /// As in "New skill…".
    pub noun: &'static str,
    pub ask: fn(&Wiring<'_>, &Options) -> Answer<Questions>,
    pub fill: Change,
}

/// The tables whose rows take part in a scenario, each with what they are to its engine.
pub fn parts<'a>(project: &'a Project, scenario: &'a Scenario) -> Vec<Part<'a>> {
    Parts::of(prumo_sim::Setup::of(project, scenario)).into_iter().collect()
}
