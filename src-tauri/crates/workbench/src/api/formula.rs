use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Place, Shown};

/// A formula being typed. Offsets count UTF-16 units, as an editor does.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Draft {
    /// Whose formula it is: a column, a curve, a rule, a constant or a target. The table, for a column that
    /// is not made yet. Without it, the formula stands alone, as a target's does.
    #[ts(optional)]
    pub owner: Option<String>,
    /// It is a condition on the rows of the owner's table.
    #[ts(optional)]
    pub is_filter: Option<bool>,
    pub text: String,
    pub cursor: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Inspection {
    pub tokens: Vec<Token>,
    pub diagnostics: Vec<Diagnostic>,
    /// What it gives: one value, or those of the first rows or levels. Nothing for a rule with parameters.
    pub preview: Vec<Sample>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sample {
    /// "wolf", "Level 1", or empty.
    pub label: String,
    pub value: Shown,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Token {
    pub from: u32,
    pub to: u32,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TokenKind {
    Number,
    Text,
    Keyword,
    Function,
    Name,
    Operator,
    Comment,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Diagnostic {
    pub from: u32,
    pub to: u32,
    pub is_error: bool,
    pub message: String,
    /// Text that would mend it, in place of `from..to`.
    pub replacement: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completions {
    /// Where the word being typed begins. The options are not narrowed to it.
    pub from: u32,
    pub options: Vec<Completion>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completion {
    pub label: String,
    pub insert: String,
    /// "column", "constant", "table", "row", "curve", "setting", "rule", "step" or "function".
    pub kind: String,
    /// A signature, such as "(x, low, high)".
    pub detail: String,
    pub help: String,
    pub example: Option<FormulaExample>,
}

/// Of a function or of an engine's rule. The manual has the same ones.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FormulaExample {
    pub formula: String,
    /// What it comes to, in a sentence or two.
    pub outcome: String,
}

/// What to explain.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Subject {
    /// Any formula, such as a rule called on trial values, or an explanation's `more`.
    Formula {
        text: String,
    },
    Cell {
        row: String,
        column: String,
    },
    /// A formula as a column of the row's table would work it out.
    InRow {
        row: String,
        text: String,
    },
    Level {
        curve: String,
        level: u32,
        measure: LevelMeasure,
    },
    /// As a scenario's rules see it.
    Stat {
        scenario: String,
        unit: super::Fighter,
        stat: String,
    },
    /// A line of a replay that has a rule. Fights count from 1, and their events from 0.
    FightEvent {
        scenario: String,
        fight: u32,
        event: u32,
    },
    /// A row's mapped stats in a scenario. `level` names the setting that may give it one.
    Mapped {
        scenario: String,
        row: String,
        level: Option<String>,
    },
    /// A constant or a target.
    Thing {
        id: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LevelMeasure {
    Value,
    Total,
    Hours,
    Days,
}

/// A value, and the values that it came from.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    /// A name, or a piece of formula.
    pub text: String,
    /// The formula behind a name or a step.
    pub formula: Option<String>,
    pub value: Shown,
    /// "typed in", "set by hand", "and 45 more".
    pub note: Option<String>,
    /// Where this value is edited.
    pub place: Option<Place>,
    /// A formula that explains this line further, where `parts` stops short.
    pub more: Option<String>,
    pub parts: Vec<Explanation>,
}

prumo_present::twins!(TokenKind, prumo_formula::TokenClass: Number, Text, Keyword, Function, Name, Operator, Comment);
