//! Typed text, read by the type of what it sets.

use super::Draft;
use crate::content::Found;
use crate::curve::settings::{self, Scale};
use crate::fields::{FieldError, read_truth};
use crate::{ColumnType, Content, Entry, Id, Json, ModelError, Thing, Typing, json_number};

impl ColumnType {
    /// The entry for typed text. Text that does not suit the type is kept as text.
    pub fn read(self, text: &str, typing: Typing) -> Entry {
        let read = match self {
            _ if text.trim().is_empty() => Some(Entry::Blank),
            Self::Number | Self::Percent => typing.number(text, self == Self::Percent).map(Entry::Number),
            Self::Boolean => read_truth(text).map(Entry::Boolean),
            Self::Text => None,
        };
        read.unwrap_or_else(|| Entry::Text(text.into()))
    }

    /// The text that `read` takes back.
    pub fn text(self, entry: &Entry, typing: Typing) -> String {
        match entry {
            Entry::Blank => String::new(),
            Entry::Number(number) => typing.text(*number, self == Self::Percent),
            Entry::Boolean(truth) => truth.to_string(),
            Entry::Text(text) => text.to_string(),
            Entry::Formula(formula) => format!("={}", formula.text),
        }
    }

    pub fn suits(self, entry: &Entry) -> bool {
        matches!(
            (self, entry),
            (_, Entry::Blank)
                | (Self::Number | Self::Percent, Entry::Number(_))
                | (Self::Text, Entry::Text(_))
                | (Self::Boolean, Entry::Boolean(_))
        )
    }

    pub fn wanted_value(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Percent => "a percentage",
            Self::Text => "text",
            Self::Boolean => "true or false",
        }
    }
}

impl Content {
    /// Whether a field holds a fraction that is shown as a percentage.
    pub fn is_percent(&self, id: Id, field: &str) -> bool {
        match (self.find(id), field) {
            (Ok(Found::Thing(Thing::Constant(it))), "value" | "min" | "max") => it.unit == "%",
            (Ok(Found::Thing(Thing::Target(it))), "min" | "max") => it.unit == "%",
            (Ok(Found::Thing(Thing::Curve(_))), _) => {
                settings::find(field).is_some_and(|it| it.scale == Scale::Share)
            }
            (Ok(Found::Row(table, _)), _) => field
                .parse()
                .ok()
                .and_then(|id| table.column(id))
                .is_some_and(|it| it.column_type == ColumnType::Percent),
            _ => false,
        }
    }

    fn read(&self, id: Id, field: &str, text: &str, typing: Typing) -> Result<Json, FieldError> {
        let found = self.find(id).map_err(|_| FieldError::Unknown)?;
        if self.is_percent(id, field)
            && let Some(number) = typing.number(text, true)
        {
            return Ok(json_number(number));
        }
        match (found, found.fields()) {
            (Found::Thing(Thing::Constant(constant)), Some(fields)) if field == "value" => {
                read_constant(&constant.value, fields.read(field, text, typing)?, text, typing)
            }
            (_, Some(fields)) => fields.read(field, text, typing),
            (Found::Row(table, _), _) => match field.parse().ok().and_then(|column| table.column(column)) {
                Some(column) => Ok(column.column_type.read(text, typing).to_json()),
                None => Ok(text.into()),
            },
            _ => Err(FieldError::Unknown),
        }
    }
}

/// A constant keeps its type unless the text says otherwise. A script, which cannot look, is held to it closer.
fn read_constant(old: &Entry, guess: Json, text: &str, typing: Typing) -> Result<Json, FieldError> {
    let is_explicit = guess.is_null() || text.trim().starts_with(['=', '"']);
    let is_script = typing == Typing::Script;
    let refusal = |wanted: &str| {
        FieldError::Bad(format!(
            "Expected {wanted}, but found {text:?}. A formula starts with =, and text goes in quotes."
        ))
    };
    match (old, read_truth(text)) {
        _ if is_explicit => Ok(guess),
        (Entry::Boolean(_), Some(truth)) => Ok(truth.into()),
        (Entry::Boolean(_), None) if is_script => Err(refusal("true or false")),
        (Entry::Number(_), _) if guess.is_string() || (is_script && guess.is_boolean()) => {
            Err(refusal("a number"))
        }
        (Entry::Text(_), _) if is_script => Ok(text.trim().into()),
        _ => Ok(guess),
    }
}

impl Draft<'_> {
    /// Sets a field from text, and makes the changes that go with it, such as a profile's settings.
    pub fn enter(&mut self, id: Id, field: &str, text: &str, typing: Typing) -> Result<(), ModelError> {
        let value = match (self.content.curve(id), field, self.content.named(text)) {
            (Some(_), "baseline", Some(other)) => other.id().to_string().into(),
            _ => self
                .content
                .read(id, field, text, typing)
                .map_err(|error| self.content.refusal(id, field, error))?,
        };
        match self.content.find(id)? {
            Found::Thing(Thing::Curve(_)) => self.enter_in_curve(id, field, value, typing),
            Found::Thing(Thing::Constant(it))
                if field == "value" && it.unit.is_empty() && it.value == Entry::Blank =>
            {
                self.set(id, "unit", if value.is_number() && text.contains('%') { "%" } else { "" })?;
                self.set(id, field, value)
            }
            Found::Column(_, column) if field == "type" => {
                let old = column.column_type;
                self.set(id, field, value)?;
                self.convert(id, old)
            }
            _ => self.set(id, field, value),
        }
    }

    /// Reads a column's cells again by its new type. What does not convert stays as it is, as a problem.
    fn convert(&mut self, column: Id, old: ColumnType) -> Result<(), ModelError> {
        let Found::Column(table, column) = self.content.find(column)? else { return Ok(()) };
        let (field, new) = (column.id.to_string(), column.column_type);
        let converted = |row: &crate::TableRow| {
            let entry = table.entry(row, column.id);
            let typing = if new == ColumnType::Percent {
                Typing::Script
            } else {
                Typing::Person(crate::DecimalMark::Point)
            };
            let read = (!new.suits(entry)).then(|| new.read(&old.text(entry, Typing::Script), typing));
            read.filter(|read| new.suits(read)).map(|read| (row.id, read.to_json()))
        };
        let cells: Vec<(Id, Json)> = table.rows().filter_map(converted).collect();
        cells.into_iter().try_for_each(|(row, cell)| self.write(row, &field, &cell).map(drop))
    }
}
