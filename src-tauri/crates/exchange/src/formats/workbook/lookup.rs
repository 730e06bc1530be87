//! `VLOOKUP` for an exact match, into a sheet that has become a table.

use prumo_formula::name;
use prumo_model::{ColumnType, Content};

use super::load::Page;
use crate::frame::Frame;
use crate::table::Merged;

/// A sheet, and the table that it went into.
pub(super) struct Imported<'a> {
    pub page: &'a Page,
    pub name: &'a str,
    pub frame: &'a Frame<'a>,
    pub merged: &'a Merged,
}

pub(super) struct Lookup {
    /// In Prumo's language.
    pub key: String,
    pub sheet: Option<String>,
    /// The first and the last, from 1.
    pub rows: (usize, usize),
    /// The sheet's columns, from 0: the one that is searched, and the one that is read.
    pub columns: (usize, usize),
}

impl Lookup {
    /// None unless it searches all the rows of a table.
    pub fn text(&self, content: &Content, here: &Page, sheets: &[Imported<'_>]) -> Option<String> {
        let title = self.sheet.as_ref().unwrap_or(&here.title);
        let Imported { frame, merged, .. } = sheets.iter().find(|it| it.page.title == *title)?;
        if frame.lines.first()?.number < self.rows.0 || frame.lines.last()?.number > self.rows.1 {
            return None;
        }
        let table = content.table(merged.table)?;
        let column =
            |at: usize| table.column(merged.columns.iter().find(|it| it.index + frame.left == at)?.id);
        let (searched, read, key) = (column(self.columns.0)?, column(self.columns.1)?, &self.key);
        let (rows, read) = (name::quote(&table.name), name::quote_member(&read.name));
        Some(match table.key_column == Some(searched.id) && searched.column_type == ColumnType::Text {
            true => format!("{rows}[{key}].{read}"),
            false => format!(
                "first(r.{read} for r in {rows} if r.{} == {key})",
                name::quote_member(&searched.name)
            ),
        })
    }
}
