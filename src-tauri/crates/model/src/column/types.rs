//! The column types. A cell is stored as a number, a truth, a formula, or text that its type gives a meaning.

use prumo_formula::{Roll, date};

use super::{durations, lists};
use crate::fields::{choices, read_truth};
use crate::{DecimalMark, Entry, Formula, Typing};

choices! {
    pub enum ColumnType {
        #[default]
        Number = "number",
        Whole = "whole",
        Percent = "percent",
        Text = "text",
        Boolean = "boolean",
        /// One of the column's labels.
        Enum = "enum",
        /// The key of a row of another table.
        Reference = "reference",
        /// The name of a curve.
        Curve = "curve",
        /// Numbers or words, with commas between them.
        List = "list",
        /// Stored as `2026-03-01`, perhaps with a time; a count of days in formulas.
        Date = "date",
        Range = "range",
        Dice = "dice",
        /// In seconds.
        Duration = "duration",
        /// Each cell holds a formula of its own.
        Formula = "formula",
        /// The rows of another table that belong to this row. Nothing is typed into it.
        Children = "children",
    }
}

impl ColumnType {
    /// Whether its cells are stored as numbers.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Whole | Self::Percent | Self::Duration)
    }

    /// The entry for text that holds a value. Text that does not suit the type is kept as text.
    pub fn read(self, text: &str, typing: Typing) -> Entry {
        let words = |text: String| Entry::Text(text.into());
        let read = match self {
            _ if text.trim().is_empty() => Some(Entry::Blank),
            Self::Number | Self::Whole | Self::Percent => {
                typing.number(text, self == Self::Percent).map(Entry::Number)
            }
            Self::Boolean => read_truth(text).map(Entry::Boolean),
            Self::Text | Self::Children => None,
            Self::Reference => Some(
                typing
                    .number(text, false)
                    .filter(|it| it.to_string() == text.trim())
                    .map_or_else(|| words(text.trim().into()), Entry::Number),
            ),
            Self::Enum | Self::Curve | Self::Dice => Some(words(text.trim().into())),
            Self::Range if typing == Typing::Person(DecimalMark::Comma) => {
                Some(words(text.trim().replace(',', ".")))
            }
            Self::Range => Some(words(text.trim().into())),
            Self::List => Some(words(lists::read(text, typing))),
            Self::Date => date::read_unambiguous(text).and_then(date::text_with_time).map(words),
            Self::Duration => durations::read(text, typing).map(Entry::Number),
            Self::Formula => {
                Some(Entry::Formula(Formula::new(text.trim().trim_start_matches('=').trim()).into()))
            }
        };
        read.unwrap_or_else(|| Entry::Text(text.into()))
    }

    /// As `read`, for what someone types: anywhere but in a column of text, `=` begins a formula.
    pub(crate) fn read_typed(self, text: &str, typing: Typing) -> Entry {
        let is_formula = self != Self::Text && text.trim_start().starts_with('=');
        if is_formula { Self::Formula } else { self }.read(text, typing)
    }

    /// The text that `read_typed` takes back.
    pub fn text(self, entry: &Entry, typing: Typing) -> String {
        match entry {
            Entry::Blank => String::new(),
            Entry::Number(seconds) if self == Self::Duration => durations::text(*seconds, typing),
            Entry::Number(number) => typing.text(*number, self == Self::Percent),
            Entry::Boolean(truth) => truth.to_string(),
            Entry::Text(list) if self == Self::List => lists::text(list, typing),
            Entry::Text(text) => text.to_string(),
            Entry::Formula(formula) if self == Self::Formula => formula.text.clone(),
            Entry::Formula(formula) => format!("={}", formula.text),
        }
    }

    /// Whether an entry has this type's form. A label, a key or a curve's name may still be unknown.
    pub fn suits(self, entry: &Entry) -> bool {
        match (self, entry) {
            (_, Entry::Blank) => true,
            (Self::Children, _) => false,
            (_, Entry::Formula(_)) => true,
            (Self::Whole, Entry::Number(number)) => number.fract() == 0.0,
            (_, Entry::Number(_)) => self.is_numeric() || matches!(self, Self::Reference | Self::Formula),
            (_, Entry::Boolean(_)) => self == Self::Boolean,
            (Self::Date, Entry::Text(text)) => date::parse(text).is_some(),
            (Self::Range, Entry::Text(text)) => Roll::range(text).is_some(),
            (Self::Dice, Entry::Text(text)) => Roll::dice(text).is_some(),
            (_, Entry::Text(_)) => {
                matches!(self, Self::Text | Self::Enum | Self::Reference | Self::Curve | Self::List)
            }
        }
    }

    pub fn wanted_value(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Whole => "a whole number",
            Self::Percent => "a percentage",
            Self::Text => "text",
            Self::Boolean => "true or false",
            Self::Enum => "one of the column's labels",
            Self::Reference => "a row's key",
            Self::Curve => "a curve's name",
            Self::List => "a list such as 1, 2, 3",
            Self::Date => "a date such as 2026-03-01",
            Self::Range => "a range such as 16–26",
            Self::Dice => "dice such as 2d6+3",
            Self::Duration => "a duration such as 90s or 1h 30m",
            Self::Formula => "a formula",
            Self::Children => "nothing here, since child rows are edited in their own table",
        }
    }
}
