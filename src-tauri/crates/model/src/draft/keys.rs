//! A row's key follows the cell in its table's key column, and the cell follows a rename.

use prumo_formula::{name, number_text};

use super::Draft;
use crate::content::{Found, NAME_LENGTH};
use crate::{Entry, Id, Kind, ModelError, Typing};

impl Entry {
    /// Whether this cell names a row's key or a curve.
    pub(crate) fn names(&self, wanted: &str) -> bool {
        match self {
            Self::Text(text) => name::same(text, wanted),
            other => other.key().is_some_and(|key| key == wanted),
        }
    }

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
            // A key filled down a long table would otherwise try every number for every row.
            let is_crowded = is_taken(&format!("{key}_9"));
            let new = name::unused(
                &if is_crowded && is_taken(&key) { format!("{key}_{}", row.slot + 1) } else { key },
                is_taken,
            );
            let (table, old) = (table.id, row.key.clone());
            if self.write(id, "name", &new.into())? {
                self.pass_key_on(table, &old)?;
            }
        }
        Ok(())
    }

    /// Gives a row the key in its key column, if that has come free.
    pub fn rekey(&mut self, row: Id) -> Result<(), ModelError> {
        let column = self.content.table_of(row).and_then(|table| table.key_column);
        column.map_or(Ok(()), |column| self.keep_keys(row, &column.to_string()))
    }

    /// Gives every row the key in a new key column.
    pub(super) fn rekey_all(&mut self, table: Id) -> Result<(), ModelError> {
        let rows: Vec<Id> = self.table(table)?.rows().map(|row| row.id).collect();
        // Twice, since a row further down may hold a key until it gets its own.
        rows.iter().chain(&rows).try_for_each(|row| self.rekey(*row))
    }

    /// A key that has come free goes to a row that was only told apart from it by a number.
    pub(super) fn pass_key_on(&mut self, table: Id, key: &str) -> Result<(), ModelError> {
        let table = self.table(table)?;
        let Some(column) = table.key_column.filter(|_| table.row_keyed(key).is_none()) else { return Ok(()) };
        let joint = if key.contains(' ') { ' ' } else { '_' };
        let mut waiting = (2..10).filter_map(|number| table.row_keyed(&format!("{key}{joint}{number}")));
        match waiting.find(|row| table.entry(row, column).names(key)) {
            Some(row) => self.keep_keys(row.id, &column.to_string()),
            None => Ok(()),
        }
    }
}
