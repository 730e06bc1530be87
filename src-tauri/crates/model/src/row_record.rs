//! The plain form of a row. A table can have millions of cells, so they are kept without their columns' names.

use std::collections::HashMap;

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

use crate::{Entry, Id};

#[derive(Clone, Debug, PartialEq)]
pub struct RowRecord {
    pub id: Id,
    pub table: Id,
    pub key: ArcStr,
    pub position: f64,
    /// By column. A blank one can be left out.
    pub cells: Vec<(Id, Entry)>,
}

/// Rows of one table as snapshots and the history hold them, with each column named once.
#[derive(Serialize, Deserialize)]
pub struct PackedRows {
    table: Id,
    columns: Vec<Id>,
    /// Each is its id, key, position and cells. Those that it lacks at the end are blank.
    rows: Vec<(Id, ArcStr, f64, Vec<Entry>)>,
}

impl PackedRows {
    pub fn of<'a>(table: Id, rows: impl IntoIterator<Item = &'a RowRecord>) -> Self {
        let (mut columns, mut places) = (Vec::new(), HashMap::new());
        let pack = |row: &RowRecord| {
            let (mut cells, mut place) = (Vec::with_capacity(columns.len()), 0);
            for (column, entry) in &row.cells {
                // Most rows fill the same columns in the same order.
                if columns.get(place) != Some(column) {
                    place = *places.entry(*column).or_insert_with(|| {
                        columns.push(*column);
                        columns.len() - 1
                    });
                }
                cells.resize(cells.len().max(place + 1), Entry::Blank);
                cells[place] = entry.clone();
                place += 1;
            }
            (row.id, row.key.clone(), row.position, cells)
        };
        let rows = rows.into_iter().map(pack).collect();
        Self { table, columns, rows }
    }

    pub fn unpack(self) -> impl Iterator<Item = RowRecord> {
        let Self { table, columns, rows } = self;
        rows.into_iter().map(move |(id, key, position, cells)| {
            let cells = columns.iter().copied().zip(cells).filter(|(_, entry)| *entry != Entry::Blank);
            RowRecord { id, table, key, position, cells: cells.collect() }
        })
    }
}
