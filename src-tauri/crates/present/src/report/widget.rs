//! The controls of a report. Each shows and changes one option, unless it has an effect.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::{Block, Effect, GroupLayout};
use crate::Choice;

/// What the user has chosen, by the widgets' keys. A number is written with a point, and a cleared one is empty.
pub type Options = BTreeMap<String, String>;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Widget {
    pub key: String,
    pub label: String,
    pub help: String,
    pub kind: WidgetKind,
    pub choices: Vec<Choice>,
    pub value: String,
    /// What else changes when it does. Null forgets a choice.
    pub also: BTreeMap<String, Option<String>>,
    /// What a choice does, in place of changing the option.
    pub effect: Option<Effect>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WidgetKind {
    Segmented,
    Picker,
    Text {
        placeholder: String,
    },
    /// With `percent`, the value is a fraction.
    Number {
        percent: bool,
        placeholder: String,
    },
    /// Picked from the choices, or else typed. `home` is the `owner` with which to inspect and complete it.
    Formula {
        home: Option<String>,
    },
}

/// From values and their labels.
pub fn choices<V: ToString, L: ToString>(pairs: impl IntoIterator<Item = (V, L)>) -> Vec<Choice> {
    pairs.into_iter().map(|(value, label)| Choice::new(value, label)).collect()
}

impl Widget {
    /// It starts at its first choice.
    pub fn new(kind: WidgetKind, key: &str, label: &str, choices: Vec<Choice>) -> Self {
        let value = choices.first().map(|it| it.value.clone()).unwrap_or_default();
        let (key, label) = (key.to_owned(), label.to_owned());
        Self { key, label, help: String::new(), kind, choices, value, also: BTreeMap::new(), effect: None }
    }

    pub fn segmented(key: &str, label: &str, choices: Vec<Choice>) -> Self {
        Self::new(WidgetKind::Segmented, key, label, choices)
    }

    pub fn picker(key: &str, label: &str, choices: Vec<Choice>) -> Self {
        Self::new(WidgetKind::Picker, key, label, choices)
    }

    pub fn numeric(key: &str, label: &str, placeholder: &str, percent: bool) -> Self {
        Self::new(WidgetKind::Number { percent, placeholder: placeholder.to_owned() }, key, label, Vec::new())
    }

    /// Gives it another value to start at, if there is one.
    pub fn at(self, value: Option<impl ToString>) -> Self {
        Self { value: value.map_or(self.value, |it| it.to_string()), ..self }
    }

    /// Takes the user's choice, unless that is no longer offered.
    pub fn read(self, options: &Options) -> Self {
        let is_typed = !matches!(self.kind, WidgetKind::Segmented | WidgetKind::Picker);
        let is_offered = |value: &&String| is_typed || self.choices.iter().any(|it| it.value == **value);
        let chosen = options.get(&self.key).filter(is_offered);
        self.at(chosen)
    }

    /// A change of it makes the window forget these other choices.
    pub fn resetting(mut self, keys: &[&str]) -> Self {
        self.also.extend(keys.iter().map(|key| ((*key).to_owned(), None)));
        self
    }

    pub fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|it: &f64| it.is_finite())
    }

    /// The place of its value among its choices.
    pub fn index(&self) -> usize {
        self.choices.iter().position(|it| it.value == self.value).unwrap_or_default()
    }

    /// What it is set to, for a page that has no controls.
    pub fn setting(&self) -> Option<String> {
        let chosen = self.choices.iter().find(|it| it.value == self.value)?;
        Some(format!("{}: {}", self.label, chosen.label))
    }

    /// Under its label.
    pub fn field(self) -> Block {
        GroupLayout::Field.named(&self.label.clone(), [self.into()])
    }
}

impl From<Widget> for Block {
    fn from(widget: Widget) -> Self {
        Self::Widget(widget)
    }
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), help: String::new() }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }
}
