use std::sync::Arc;

use prumo_formula::name;

use super::rows::{Rows, TableRow};
use crate::chunks::Chunks;
use crate::fields::fields;
use crate::{Column, Entry, Fields, Id, RowRecord};

fields! {
    pub struct TableHead {
        name: String,
        position: f64,
        folder: String,
        /// The column that the rows' keys follow.
        key_column: Option<Id>,
        /// The reference that makes its rows the children of another table's: they go and are copied with them.
        parent_column: Option<Id>,
        note: String,
        /// What it stands for in another editor's files, so that import and export find it under any name.
        source: String,
        /// The file that it came from, where an export must give back all that Prumo did not read.
        original: String,
        /// Where its cells stood in a workbook.
        origin: Fields,
        /// It holds what real players did, and so is no part of the game.
        observed: bool,
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) head: Arc<TableHead>,
    /// In order, each with its cells by slot.
    pub(super) columns: Vec<(Arc<Column>, Chunks<Entry>)>,
    pub(super) rows: Arc<Rows>,
    /// Whether any cell has held a formula since the project was opened. Most tables need no search for them.
    pub(super) has_cell_formulas: bool,
}

impl std::ops::Deref for Table {
    type Target = TableHead;

    fn deref(&self) -> &TableHead {
        &self.head
    }
}

impl Table {
    pub(super) fn new(id: Id) -> Self {
        Self {
            head: TableHead { id, ..TableHead::default() }.into(),
            columns: Vec::new(),
            rows: Arc::default(),
            has_cell_formulas: false,
        }
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = &Column> + Clone {
        self.columns.iter().map(|(column, _)| &**column)
    }

    pub fn column(&self, id: Id) -> Option<&Column> {
        self.columns().find(|column| column.id == id)
    }

    pub fn column_named(&self, wanted: &str) -> Option<&Column> {
        self.columns().find(|column| name::same(&column.name, wanted))
    }

    pub fn row_count(&self) -> usize {
        self.rows.order().len()
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &TableRow> + Clone {
        self.rows_from(0)
    }

    pub(crate) fn rows_from(&self, start: usize) -> impl DoubleEndedIterator<Item = &TableRow> + Clone {
        self.rows.order().get(start..).unwrap_or_default().iter().filter_map(|slot| self.rows.at(*slot))
    }

    /// By its place in the table, from 0.
    pub fn row_at(&self, index: u32) -> Option<&TableRow> {
        self.rows.at(*self.rows.order().get(index as usize)?)
    }

    pub fn row(&self, id: Id) -> Option<&TableRow> {
        self.rows.by_id(id)
    }

    pub fn row_keyed(&self, key: &str) -> Option<&TableRow> {
        self.rows.by_key(key)
    }

    /// A row's place in the table, from 0.
    pub fn index_of(&self, row: &TableRow) -> u32 {
        self.rows.index_of(row.slot)
    }

    /// What was typed into a cell.
    pub fn entry(&self, row: &TableRow, column: Id) -> &Entry {
        self.entries(column).and_then(|entries| entries.get(row.slot)).unwrap_or(&Entry::Blank)
    }

    /// What was typed into each of a row's cells, in the columns' order.
    pub fn entries_of(&self, row: &TableRow) -> impl Iterator<Item = &Entry> + use<'_> {
        let slot = row.slot;
        self.columns.iter().map(move |(_, entries)| entries.get(slot).unwrap_or(&Entry::Blank))
    }

    pub(crate) fn record_of(&self, row: &TableRow) -> RowRecord {
        let filled = self.columns().zip(self.entries_of(row)).filter(|(_, entry)| **entry != Entry::Blank);
        let cells = filled.map(|(column, entry)| (column.id, entry.clone())).collect();
        RowRecord { id: row.id, table: self.id, key: row.key.clone(), position: row.position, cells }
    }

    /// `column` is a place among the columns.
    #[inline]
    pub(super) fn put(&mut self, column: usize, slot: u32, entry: Entry) {
        self.has_cell_formulas |= entry.formula().is_some();
        self.columns[column].1.replace(slot, entry);
    }

    pub(crate) fn entries(&self, column: Id) -> Option<&Chunks<Entry>> {
        self.columns.iter().find(|(it, _)| it.id == column).map(|(_, entries)| entries)
    }

    /// Those of its columns and those of single cells, each with its owner and its field.
    pub(super) fn formulas(&self) -> impl Iterator<Item = (Id, String, &crate::Formula)> {
        self.columns.iter().flat_map(|(column, entries)| {
            let cells =
                entries.iter().take_while(|_| self.has_cell_formulas).zip(0..).filter_map(|(entry, slot)| {
                    entry
                        .formula()
                        .and_then(|formula| Some((self.rows.at(slot)?.id, column.id.to_string(), formula)))
                });
            column.formula.iter().map(|formula| (column.id, "formula".to_owned(), formula)).chain(cells)
        })
    }

    pub(crate) fn slots(&self) -> &Rows {
        &self.rows
    }

    pub(super) fn sort_columns(&mut self) {
        self.columns.sort_by(|(a, _), (b, _)| a.position.total_cmp(&b.position).then(a.id.cmp(&b.id)));
    }
}
