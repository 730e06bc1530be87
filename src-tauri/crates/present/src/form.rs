use serde::Serialize;
use ts_rs::TS;

use crate::{Input, Kind, Shown};

/// The settings of a project, constant, table, column, curve, rule or target.
///
/// It lists only the fields that apply now, so a page needs no knowledge of presets.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Form {
    pub id: String,
    pub kind: Kind,
    pub name: String,
    pub sections: Vec<Section>,
    /// What a constant comes to.
    pub result: Option<Shown>,
    /// Why that is not exact.
    pub estimate: Option<String>,
}

/// A curve has `shape`, `levels`, `pacing`, `baseline`, `about` and `advanced`.
/// The others have `main`, and the project `advanced` too.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Section {
    pub key: String,
    pub title: String,
    pub fields: Vec<Field>,
}

/// Besides a curve's settings, the keys are:
/// project `name note arithmetic`; constant `name value min max unit note`; table `name key_column note`;
/// column `name label type labels references parameters formula default min max decimals unit note`; rule `name parameters formula note`;
/// target `name table filter formula min max unit group owner note`; and, with no form, a row's `name` (its key).
#[derive(Clone, Debug, Serialize, TS)]
pub struct Field {
    pub key: String,
    pub label: String,
    /// One sentence, or empty.
    pub help: String,
    pub control: Control,
    pub value: Input,
    /// Why this value cannot work, and how to mend it.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Control {
    /// Typed text is sent as it is. A constant's value may also be text, or a formula after `=`.
    Number {
        slider: Option<Slider>,
        /// The value is a fraction, shown as a percentage. Text without `%` is read as one too.
        percent: bool,
        unit: String,
        /// What an empty field means, if it may be empty: "No limit".
        empty: Option<String>,
    },
    Text,
    Note,
    Toggle,
    /// Send the chosen `value`; the empty one clears.
    Choice {
        options: Vec<Choice>,
    },
    Formula,
    /// The curve's `rate_ranges`, which `set_rate_ranges` edits.
    RateRanges,
    /// An enum's labels, which `set_labels` edits.
    Labels,
}

/// Where a slider runs. It holds the stored value, and a typed value may lie beyond it.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub help: String,
}

impl Field {
    pub fn new(key: &str, label: &str, control: Control, value: Input) -> Self {
        Self { key: key.into(), label: label.into(), help: String::new(), control, value, error: None }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    pub fn error(self, error: Option<String>) -> Self {
        Self { error, ..self }
    }

    pub fn unit(mut self, symbol: &str) -> Self {
        if let Control::Number { unit, percent: false, .. } = &mut self.control {
            symbol.clone_into(unit);
        }
        self
    }
}
