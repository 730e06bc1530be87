//! What a click on a button or on a table's row does.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::{Block, Options};
use crate::Assignment;
use crate::explain::Subject;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Action {
    pub effect: Option<Effect>,
    /// Changed once the effect has succeeded. Null forgets a choice.
    pub options: BTreeMap<String, Option<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    Open {
        tab: String,
    },
    Explain {
        subject: Subject,
    },
    Set {
        changes: Vec<Assignment>,
    },
    /// Runs the engine's action of this key, and then says `done`.
    Run {
        key: String,
        done: String,
    },
    /// Makes the change of this key to the scenario's set-up. A picker adds its choice as the option `value`.
    SetUp {
        key: String,
        options: Options,
    },
    /// Opens the dialog of this key, whose answers are the options of such a change.
    Ask {
        key: String,
        title: String,
    },
    /// Opens the replay of a scenario's variant, which a formula gives. `title` says whose fight it is.
    Replay {
        scenario: String,
        variant: String,
        title: String,
    },
    /// Adds a target with these fields, and opens it.
    AddTarget {
        fields: BTreeMap<String, crate::Input>,
    },
    /// Saves a picture's numbers as CSV. `title` and `file` are for the file dialog.
    Export {
        picture: u32,
        title: String,
        file: String,
    },
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Button {
    /// Empty if it is only an icon, which `help` then names.
    pub label: String,
    pub help: String,
    pub icon: Option<ButtonIcon>,
    pub is_quiet: bool,
    pub is_disabled: bool,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ButtonIcon {
    Previous,
    Next,
    Close,
    Swap,
    Export,
    Add,
}

impl Action {
    pub fn of(effect: Effect) -> Self {
        Self { effect: Some(effect), ..Self::default() }
    }

    pub fn choosing(key: &str, value: impl ToString) -> Self {
        Self::default().and_choosing(key, value)
    }

    pub fn and_choosing(mut self, key: &str, value: impl ToString) -> Self {
        self.options.insert(key.to_owned(), Some(value.to_string()));
        self
    }

    pub fn forgetting(keys: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { effect: None, options: keys.into_iter().map(|key| (key.into(), None)).collect() }
    }
}

impl Button {
    pub fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), action, ..Self::default() }
    }

    pub fn quiet(label: impl Into<String>, action: Action) -> Self {
        Self { is_quiet: true, ..Self::new(label, action) }
    }

    pub fn icon(icon: ButtonIcon, help: &str, action: Action) -> Self {
        Self { icon: Some(icon), help: help.to_owned(), ..Self::quiet("", action) }
    }
}

impl From<Button> for Block {
    fn from(button: Button) -> Self {
        Self::Button(button)
    }
}
