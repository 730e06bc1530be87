use prumo_model::Kind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The arguments of a command that takes none.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct Nothing {}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ById {
    pub id: String,
}

/// What was typed, dragged or ticked. Text is read by the type of what it sets; null clears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Input {
    Clear,
    Boolean(bool),
    Number(f64),
    Text(String),
}

/// A new value for one field of one thing.
///
/// A cell is its row's id, with its column's id as the field. A level of a curve is the curve's id,
/// with `points.12` or `overrides.12` as the field. Every other field is the `key` of a form's field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Assignment {
    pub id: String,
    pub field: String,
    pub input: Input,
}

/// A value to show.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Shown {
    Blank,
    Number {
        value: f64,
    },
    Boolean {
        value: bool,
    },
    /// Text, or a list, row, table or curve in words.
    Text {
        value: String,
    },
    /// A time that never comes, and why.
    Never {
        message: String,
    },
    Error {
        message: String,
    },
}

/// Somewhere to go in the window.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Place {
    /// The constant, table, curve, rule or target to open.
    pub id: String,
    pub kind: Kind,
    pub column: Option<String>,
    /// The row's place in its table, from 0.
    pub row: Option<u32>,
    pub level: Option<u32>,
    /// A scenario's setting or mapping.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub field: Option<String>,
    /// As a formula would name it: `monsters.wolf.hp`.
    pub label: String,
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub code: FailureCode,
    pub message: String,
    /// Where to mend it, if a simulation failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place: Option<Box<Place>>,
    /// The formula at fault, where there is one.
    #[serde(skip)]
    pub excerpt: Option<Excerpt>,
    /// The field at fault. `place` is made from it where the project is at hand.
    #[serde(skip)]
    pub slot: Option<prumo_model::Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureCode {
    /// What was asked for cannot be done as given.
    Invalid,
    /// A file could not be read or written.
    File,
    /// A project is damaged or missing, and has backups: offer them.
    Restorable,
    /// A profile would write where it may not unless the user agrees: ask, and send `is_allowed`.
    NeedsConsent,
    /// An export would replace files that Prumo did not write: ask, and send `replace`.
    WouldReplace,
    /// The project changed while this was being worked out: drop it silently.
    Stale,
    Internal,
}

/// A formula, and the bytes of it that are at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub formula: String,
    pub bytes: std::ops::Range<usize>,
}

/// An error in the content, where it began.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Problem {
    pub place: Place,
    pub message: String,
    /// How many cells or levels of this column or curve fail, this one among them.
    pub count: u32,
    /// The value is used all the same, as one out of bounds is.
    pub has_value: bool,
}
