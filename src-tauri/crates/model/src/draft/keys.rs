//! A row's key follows the cell in its table's key column, and the cell follows a rename.

use prumo_formula::{name, number_text};

use super::Draft;
use crate::content::{Found, NAME_LENGTH};
use crate::{Entry, Id, Kind, ModelError, Typing};

impl Entry {
    /// The key that a cell gives its row, before any number is added to tell repeats apart.
    pub fn key(&self) -> Option<String> {
        let text = match self {
            Self::Text(text) => name::normalize(&text.replace(char::is_control, " ")),
            Self::Number(number) => number_text(*number),
            Self::Boolean(truth) => truth.to_string(),
            Self::Blank | Self::Formula(_) => return None,
        };
        (!text.is_empty()).then(|| text.chars().take(NAME_LENGTH - 10).collect())
    }
}

impl Draft<'_> {
    pub(super) fn keep_keys(&mut self, id: Id, field: &str) -> Result<(), ModelError> {
        let Found::Row(table, row) = self.content.find(id)? else { return Ok(()) };
        let Some(column) = table.key_column.and_then(|column| table.column(column)) else { return Ok(()) };
        if field == "name" {
            let entry = column.column_type.read(&row.key, Typing::Script).to_json();
            self.write(id, &column.id.to_string(), &entry)?;
        } else if field.parse() == Ok(column.id)
            && let Some(key) = table.entry(row, column.id).key()
        {
            let is_taken =
                |key: &str| self.content.holder(Kind::Row, table.id, key).is_some_and(|holder| holder != id);
            self.write(id, "name", &name::unused(&key, is_taken).into())?;
        }
        Ok(())
    }
}
