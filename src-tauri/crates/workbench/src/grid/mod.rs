//! A spreadsheet's habits, each on a block of a view and each one undo step.

mod bulk;
mod clipboard;
mod fill;
mod rows;
mod search;

use std::sync::Arc;

use prumo_model::{ColumnType, Draft, Entry, Id, Table, TableRow, Typing};

use crate::api::{Edited, Selection, Summary};
use crate::editing::Done;
use crate::session::Snapshot;
use crate::show::{counted, require};
use crate::tables::{Layout, Reader};
use crate::{Answer, Workbench};

/// A selection, resolved against one revision.
struct Block<'a> {
    table: &'a Table,
    layout: Arc<Layout>,
    rows: Vec<&'a TableRow>,
    readers: Vec<Reader<'a>>,
}

/// A row, a column, and what goes there.
type NewCell = (Id, Id, Entry);

impl<'a> Block<'a> {
    fn of(snapshot: &'a Snapshot, selection: &Selection, typing: Typing) -> Answer<Self> {
        let (table, layout) = snapshot.layout(&selection.view)?;
        let lines = layout.rows(table, selection.top..selection.bottom.saturating_add(1));
        let rows = lines.filter_map(|(_, row)| table.row(row.id)).collect();
        Ok(Self { readers: readers(snapshot, table, &selection.columns, typing)?, table, layout, rows })
    }

    /// Child rows are not typed.
    fn editable(&self) -> impl Iterator<Item = &Reader<'a>> {
        self.readers.iter().filter(|reader| reader.column.column_type != ColumnType::Children)
    }

    fn row_ids(&self) -> Vec<Id> {
        self.rows.iter().map(|row| row.id).collect()
    }
}

fn readers<'a>(
    snapshot: &'a Snapshot,
    table: &'a Table,
    columns: &[String],
    typing: Typing,
) -> Answer<Vec<Reader<'a>>> {
    let reader =
        |id: &String| Ok(Reader::new(&snapshot.project, table, require(id, |id| table.column(id))?, typing));
    columns.iter().map(reader).collect()
}

fn store(draft: &mut Draft<'_>, cells: &[NewCell]) -> Answer<()> {
    // A row that is yet to get its own new key may hold the one that another wants, so keys get a second pass.
    let is_key = |(row, column, _): &&NewCell| {
        draft.content().table_of(*row).is_some_and(|table| table.key_column == Some(*column))
    };
    let keys: Vec<Id> = cells.iter().filter(is_key).map(|(row, ..)| *row).collect();
    cells
        .iter()
        .try_for_each(|(row, column, entry)| draft.set(*row, &column.to_string(), entry.to_json()))?;
    Ok(keys.into_iter().try_for_each(|row| draft.rekey(row))?)
}

impl Workbench {
    fn store_cells(&self, verb: &str, table: &Table, cells: &[NewCell]) -> Answer<Edited> {
        self.edit(|draft| {
            store(draft, cells)?;
            Ok(Done::labelled(format!("{verb} {} of {}", counted(cells.len(), "cell"), table.name)))
        })
    }

    pub fn clear_cells(&self, selection: Selection) -> Answer<Edited> {
        let snapshot = self.snapshot()?;
        let block = Block::of(&snapshot, &selection, self.typing())?;
        let cells = block.readers.iter().flat_map(|reader| {
            block
                .rows
                .iter()
                .filter(|row| *reader.typed(row) != Entry::Blank)
                .map(|row| (row.id, reader.column.id, Entry::Blank))
        });
        self.store_cells("Clear", block.table, &cells.collect::<Vec<_>>())
    }

    pub fn summarize(&self, selection: Selection) -> Answer<Summary> {
        let snapshot = self.snapshot()?;
        let Block { rows, readers, .. } = Block::of(&snapshot, &selection, self.typing())?;
        let (mut cells, mut numbers, mut types) = (0, Vec::new(), Vec::new());
        for reader in &readers {
            let (before, is_date) = (numbers.len(), reader.column.column_type == ColumnType::Date);
            for row in
                rows.iter().filter(|row| !matches!(reader.value(row), Ok(prumo_formula::Value::Blank(_))))
            {
                cells += 1;
                numbers.extend(reader.number(row).filter(|_| !is_date));
            }
            types.extend((numbers.len() > before).then_some(reader.column.column_type));
        }
        let shared = [ColumnType::Percent, ColumnType::Duration]
            .into_iter()
            .find(|it| types.iter().all(|own| own == it));
        let text = |number: f64| {
            let rounded = prumo_formula::Arithmetic::Paper.round(number, prumo_formula::Rounding::Nearest, 4);
            let text = shared
                .unwrap_or_default()
                .text(&Entry::Number(if rounded == 0.0 { number } else { rounded }), self.typing());
            (!numbers.is_empty() && number.is_finite()).then_some(text)
        };
        let sum: f64 = numbers.iter().sum();
        Ok(Summary {
            cells,
            sum: text(sum),
            average: text(sum / numbers.len() as f64),
            min: numbers.iter().copied().reduce(f64::min).and_then(text),
            max: numbers.iter().copied().reduce(f64::max).and_then(text),
        })
    }
}
