//! A table's column: what its cells hold, and how they are typed and shown.

mod durations;
mod lists;
mod types;

use prumo_formula::{Value, World, date, name};
use serde::{Deserialize, Serialize};

pub(crate) use durations::seconds_in;
pub(crate) use lists::{items, renamed, words};
pub use types::ColumnType;

use crate::fields::{FieldValue, fields};
use crate::{Entry, Fields, Formula, Id, Typing};

fields! {
    pub struct Column {
        name: String,
        position: f64,
        /// The heading, where it differs from the name.
        label: String,
        column_type as "type": ColumnType,
        /// An enum's choices.
        labels: Vec<Label>,
        /// The numbers below this were given to labels, and a saved game may still hold a deleted one's.
        next_label_number: u32,
        /// The table of a reference, or of child rows.
        references: Option<Id>,
        /// The inputs of a column of formulas. With any, its cells are called instead of read.
        parameters: Vec<String>,
        /// Makes it a computed column, whose typed cells are overrides.
        formula: Option<Formula>,
        /// What a new row starts with.
        default: Entry,
        /// A value beyond these is a problem, but is still used.
        min: Option<f64>,
        max: Option<f64>,
        /// Places to show. The values keep all of theirs.
        decimals: Option<u8>,
        unit: String,
        note: String,
        /// Its text is each row's icon: a picture's path, or an emoji.
        icons: bool,
        /// No scenario is meant to read it, so no check asks why none does.
        left_out: bool,
        /// The field that it stands for in its table's `source`.
        source: String,
        /// The names that it had before, each with `true`, by which an older file still finds it.
        former_names: Fields,
        /// The names that its labels had before, each with the label's number.
        former_labels: Fields,
    }
}

/// One choice of an enum. Its number is what engines get, and stays when labels are inserted or renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub name: String,
    pub number: u32,
}

impl FieldValue for Vec<Label> {
    fn wanted() -> String {
        "labels with commas between them".to_owned()
    }

    fn read(text: &str, typing: Typing) -> Option<Self> {
        Some(
            Vec::<String>::read(text, typing)?
                .into_iter()
                .zip(0..)
                .map(|(name, number)| Label { name, number })
                .collect(),
        )
    }
}

impl Column {
    pub fn heading(&self) -> &str {
        if self.label.is_empty() { &self.name } else { &self.label }
    }

    pub fn label_named(&self, wanted: &str) -> Option<&Label> {
        let exact = self.labels.iter().find(|label| label.name == wanted);
        exact.or_else(|| self.labels.iter().find(|label| name::same(&label.name, wanted)))
    }

    /// The table that its cells refer to, or that holds its child rows.
    pub fn other_table(&self) -> Option<Id> {
        self.references.filter(|_| matches!(self.column_type, ColumnType::Reference | ColumnType::Children))
    }

    pub fn is_callable(&self) -> bool {
        self.column_type == ColumnType::Formula && !self.parameters.is_empty()
    }

    /// A typed time of day is kept. A computed column gives whole days, since `start + days` seldom falls on midnight.
    pub fn date_text(&self, day: f64) -> Option<String> {
        if self.formula.is_some() { date::text(day) } else { date::text_with_time(day) }
    }

    /// The entry that would give a computed value, if it were typed in.
    pub fn entry_for(&self, value: &Value, world: &dyn World) -> Entry {
        match value {
            Value::Blank(_) => Entry::Blank,
            Value::Number(day) if self.column_type == ColumnType::Date => {
                self.date_text(*day).map_or(Entry::Number(*day), |text| Entry::Text(text.into()))
            }
            Value::Number(number) => Entry::Number(*number),
            Value::Boolean(truth) => Entry::Boolean(*truth),
            Value::Text(text) => Entry::Text(text.clone()),
            Value::List(list) => {
                Entry::Text(lists::join(list.items().iter().map(|item| item.words(world))).into())
            }
            Value::Formula(_) => Entry::Formula(Formula::new(value.words(world)).into()),
            other => Entry::Text(other.words(world).into()),
        }
    }
}
