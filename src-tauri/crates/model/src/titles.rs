//! Rows as players know them: by a display name and an icon.

use prumo_formula::{Row, Value, World};

use crate::fields::same_word;
use crate::{ColumnType, Content, Entry, Id, Project, Table, TableRow};

/// What a column of display names is called, the likeliest first.
const TITLE_COLUMNS: [&str; 4] = ["display_name", "name", "title", "label"];

impl Table {
    pub fn title_column(&self) -> Option<Id> {
        let texts = self.columns().filter(|it| it.column_type == ColumnType::Text);
        let called = |wanted: &&str| {
            texts.clone().find(|it| same_word(&it.name, wanted) || same_word(&it.label, wanted))
        };
        TITLE_COLUMNS.iter().find_map(called).map(|it| it.id)
    }

    /// What is typed into a cell, unless that is no text.
    pub fn text(&self, row: &TableRow, column: Option<Id>) -> Option<&str> {
        let Entry::Text(text) = self.entry(row, column?) else { return None };
        Some(text.trim()).filter(|it| !it.is_empty())
    }

    pub fn display_name(&self, row: &TableRow) -> Option<&str> {
        self.text(row, self.title_column())
    }

    /// Its display name, or else its key.
    pub fn title<'a>(&'a self, row: &'a TableRow) -> &'a str {
        self.display_name(row).unwrap_or(&row.key)
    }
}

impl Content {
    /// `key` stands in for a row that is gone, as one in kept results may be.
    pub fn title_or<'a>(&'a self, row: Option<Id>, key: &'a str) -> &'a str {
        row.and_then(|id| self.find_row(id)).map_or(key, |(table, row)| table.title(row))
    }
}

impl Project {
    pub fn title_of(&self, row: Row) -> &str {
        self.row_of(row).map_or_else(|| self.key_of(row), |(table, row)| table.title(row))
    }

    pub fn id_of(&self, row: Row) -> Option<Id> {
        self.row_of(row).map(|it| it.1.id)
    }

    /// A picture's path, or an emoji. It may be computed.
    pub fn icon(&self, table: &Table, row: &TableRow) -> Option<String> {
        let column = table.columns().find(|it| it.icons && it.column_type == ColumnType::Text)?;
        let Value::Text(text) = self.cells(table, column.id)(row).ok()? else { return None };
        Some(text.trim().to_owned()).filter(|it| !it.is_empty())
    }
}
