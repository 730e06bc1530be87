//! Typed text, read by the type of what it sets.

use super::Draft;
use crate::content::Found;
use crate::curve::settings::{self, Scale};
use crate::fields::{FieldError, read_truth};
use crate::{Column, ColumnType, Content, Entry, Id, Json, Kind, ModelError, Thing, Typing, json_number};

impl Content {
    /// Whether a field holds a fraction that is shown as a percentage.
    pub fn is_percent(&self, id: Id, field: &str) -> bool {
        match (self.find(id), field) {
            (Ok(Found::Thing(Thing::Constant(it))), "value" | "min" | "max") => it.unit == "%",
            (Ok(Found::Thing(Thing::Target(it))), "min" | "max") => it.unit == "%",
            (Ok(Found::Thing(Thing::Curve(_))), _) => {
                settings::find(field).is_some_and(|it| it.scale == Scale::Share)
            }
            (Ok(Found::Thing(Thing::Scenario(it))), _) => it.engine().setting(field).is_some_and(|it| {
                matches!(
                    it.kind,
                    crate::engine::SettingKind::Number { scale: crate::engine::Scale::Share, .. }
                )
            }),
            (Ok(Found::Column(_, it)), "default" | "min" | "max") => it.column_type == ColumnType::Percent,
            (Ok(Found::Row(table, _)), _) => field
                .parse()
                .ok()
                .and_then(|id| table.column(id))
                .is_some_and(|it| it.column_type == ColumnType::Percent),
            _ => false,
        }
    }

    /// The entry for what someone types into a column. A label, key or curve is stored as its owner spells it.
    pub fn read_cell(&self, column: &Column, text: &str, typing: Typing) -> Entry {
        let known = match column.column_type {
            ColumnType::Enum => column.label_named(text.trim()).map(|label| label.name.as_str()),
            ColumnType::Curve => self.named(text.trim()).map(Thing::name),
            ColumnType::Reference => column
                .references
                .and_then(|table| self.table(table)?.row_keyed(text.trim()))
                .map(|row| row.key.as_str()),
            _ => None,
        };
        known.map_or_else(
            || column.column_type.read_typed(text, typing),
            |name| column.column_type.read(name, typing),
        )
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
            (Found::Column(_, column), _) if field == "default" => {
                Ok(self.read_cell(column, text, typing).to_json())
            }
            (Found::Column(_, column), Some(fields)) if matches!(field, "min" | "max") => {
                match column.column_type.read(text, typing) {
                    Entry::Number(bound) => Ok(json_number(bound)),
                    _ => fields.read(field, text, typing),
                }
            }
            (_, Some(fields)) => fields.read(field, text, typing),
            (Found::Row(table, _), _) => match field.parse().ok().and_then(|column| table.column(column)) {
                Some(column) => Ok(self.read_cell(column, text, typing).to_json()),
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
        // A field that holds an id takes a name as well.
        let named = match (self.content.kind_of(id)?, field) {
            (Kind::Curve, "baseline") => {
                let curve = self.content.named(text).map(Thing::id);
                curve.or_else(|| self.content.holder(Kind::Snapshot, Id::PROJECT, text))
            }
            (Kind::Column, "references")
            | (Kind::Curve, "persona_table")
            | (Kind::Chart | Kind::Target | Kind::Matchups, "table")
            | (Kind::Chart, "baseline" | "goal")
            | (Kind::Scenario, "like") => self.content.named(text).map(Thing::id),
            (Kind::Search, _) if field.ends_with("_table") => self.content.named(text).map(Thing::id),
            (Kind::Profile, "things" | "columns") => return self.enter_ids(id, field, text),
            (Kind::Table, "key_column" | "parent_column") => self.content.holder(Kind::Column, id, text),
            _ => None,
        };
        let value = match named {
            Some(other) => other.to_string().into(),
            None => self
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
            Found::Column(..) => self.enter_in_column(id, field, value),
            Found::Thing(Thing::Table(_)) if field == "key_column" => {
                self.set(id, field, value).and_then(|()| self.rekey_all(id))
            }
            _ => self.set(id, field, value),
        }
    }
}
