//! How an engine makes a new scenario that runs at once.

use prumo_model::{Draft, Fields, Id, Kind, Project};
use prumo_present::Answer;
use prumo_present::report::{Block, Options, Widget};
use serde::Serialize;
use ts_rs::TS;

use crate::Engine;
use crate::wiring::Editor;

pub struct Template {
    /// As in "New army battle…".
    pub noun: &'static str,
    /// In the menu bar, with `&` before its access key.
    pub menu_label: &'static str,
    pub help: &'static str,
    /// For a scenario that is given no name.
    pub name: &'static str,
    /// It may try things out: its draft is dropped.
    pub(crate) ask: fn(&mut Editor<'_, '_>, &Options) -> Answer<Questions>,
    /// Sets up a scenario that has only its name and its engine, by the answers to `ask`.
    pub(crate) fill: fn(&mut Editor<'_, '_>, &Options) -> Answer<()>,
}

impl Engine {
    fn begin<'d, 'p>(&self, draft: &'d mut Draft<'p>, name: &str) -> Answer<Editor<'d, 'p>> {
        let name = if name.is_empty() {
            draft.free_name(Kind::Scenario, Id::PROJECT, self.template.name)
        } else {
            name.to_owned()
        };
        let scenario = draft.add(Kind::Scenario, Id::PROJECT, None, &name, Fields::new())?;
        draft.set(scenario, "engine", self.runner.declaration.name)?;
        Ok(Editor { draft, scenario })
    }

    pub fn questions(&self, project: &Project, options: &Options) -> Answer<Questions> {
        (self.template.ask)(&mut self.begin(&mut project.draft(), "")?, options)
    }

    /// For an empty name, a free one is chosen.
    pub fn add_scenario(&self, draft: &mut Draft<'_>, name: &str, options: &Options) -> Answer<Id> {
        let mut editor = self.begin(draft, name)?;
        (self.template.fill)(&mut editor, options).map(|()| editor.scenario)
    }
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
