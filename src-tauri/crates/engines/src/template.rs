//! How an engine makes a new scenario that runs at once.

use prumo_model::{Draft, Id, Project};
use prumo_present::Answer;
use prumo_present::report::{Block, Options, Widget};
use serde::Serialize;
use ts_rs::TS;

pub struct Template {
    /// As in "New army battle…".
    pub noun: &'static str,
    /// In the menu bar, with `&` before its access key.
    pub menu_label: &'static str,
    pub help: &'static str,
    /// For a scenario that is given no name.
    pub name: &'static str,
    pub ask: fn(&Project, &Options) -> Answer<Questions>,
    /// Sets up a scenario that has only its name and its engine, by the answers to `ask`.
    pub fill: fn(&mut Draft<'_>, Id, &Options) -> Answer<()>,
}

/// What the dialog asks, besides the name.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Questions {
    /// Each is a label, and what stands beside it.
    pub lines: Vec<(String, Vec<Block>)>,
    pub note: Option<Block>,
    /// Whether the project has what it takes.
    pub can_create: bool,
}

pub(crate) fn question(widget: Widget) -> (String, Vec<Block>) {
    (widget.label.clone(), vec![widget.into()])
}
