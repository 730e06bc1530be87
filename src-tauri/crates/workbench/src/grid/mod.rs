//! A spreadsheet's habits, each on a block of a view and each one undo step.

pub(crate) mod api;
mod bulk;
mod clipboard;
mod fill;
mod headings;
mod rows;
mod search;

use prumo_model::{ColumnType, Draft, Entry, Id, Project, Table, TableRow, Typing};
use prumo_words::counted;

pub(crate) use clipboard::Copied;
pub(crate) use headings::suit_first_value;

use crate::api::{Edited, Failure, Selection, Summary};
use crate::editing::Done;
use crate::tables::{Layout, Reader};
use crate::{Answer, Workbench};
use prumo_present::show::require;

/// The rows that were selected, as a project has them now.
struct Block<'a> {
    project: &'a Project,
    table: &'a Table,
    /// The lines as the user saw them.
    seen: &'a Layout,
    rows: Vec<&'a TableRow>,
    readers: Vec<Reader<'a>>,
}

/// A row, a column, and what goes there.
type NewCell = (Id, Id, Entry);

impl<'a> Block<'a> {
    fn of(project: &'a Project, seen: &'a Layout, selection: &Selection, typing: Typing) -> Answer<Self> {
        let table = require(&selection.view.table, |id| project.table(id))?;
        let lines = seen.rows(selection.top..selection.bottom.saturating_add(1));
        let rows = lines.map(|(_, row)| still_there(table, row)).collect::<Answer<_>>()?;
        Ok(Self { readers: readers(project, table, &selection.columns, typing)?, project, table, seen, rows })
    }

    /// Child rows are not typed.
    fn editable(&self) -> impl Iterator<Item = &Reader<'a>> {
        self.readers.iter().filter(|reader| reader.column.column_type != ColumnType::Children)
    }

    fn row_ids(&self) -> Vec<Id> {
        self.rows.iter().map(|row| row.id).collect()
    }
}

fn still_there<'a>(table: &'a Table, seen: &TableRow) -> Answer<&'a TableRow> {
    table.row(seen.id).ok_or_else(|| {
        Failure::invalid(format!("The row {} was deleted meanwhile, so nothing was changed.", seen.key))
    })
}

fn readers<'a>(
    project: &'a Project,
    table: &'a Table,
    columns: &[String],
    typing: Typing,
) -> Answer<Vec<Reader<'a>>> {
    let reader = |id: &String| Ok(Reader::new(project, table, require(id, |id| table.column(id))?, typing));
    columns.iter().map(reader).collect()
}

fn store(draft: &mut Draft<'_>, verb: &str, table: &Table, cells: &[NewCell]) -> Answer<Done> {
    draft.set_cells(cells)?;
    Ok(Done::labelled(format!("{verb} {} of {}", counted(cells.len(), "cell"), table.name)))
}

impl Workbench {
    fn read_block<T>(&self, selection: &Selection, read: impl FnOnce(Block<'_>) -> Answer<T>) -> Answer<T> {
        let state = self.state()?;
        let seen = self.views.seen(&state, &selection.view, selection.revision)?;
        read(Block::of(&state.project, &seen, selection, self.typing())?)
    }

    /// The block is read inside the transaction, so no other program's change can come between.
    fn edit_block(
        &self,
        selection: &Selection,
        change: impl FnOnce(&mut Draft<'_>, Block<'_>) -> Answer<Done>,
    ) -> Answer<Edited> {
        let seen = self.views.seen(&*self.state()?, &selection.view, selection.revision)?;
        self.edit(|draft| {
            let block = Block::of(draft.base(), &seen, selection, self.typing())?;
            change(draft, block)
        })
    }

    pub fn clear_cells(&self, selection: Selection) -> Answer<Edited> {
        self.edit_block(&selection, |draft, block| {
            let cells = block.readers.iter().flat_map(|reader| {
                let filled = block.rows.iter().filter(|row| *reader.typed(row) != Entry::Blank);
                filled.map(|row| (row.id, reader.column.id, Entry::Blank))
            });
            store(draft, "Clear", block.table, &cells.collect::<Vec<_>>())
        })
    }

    pub fn summarize(&self, selection: Selection) -> Answer<Summary> {
        self.read_block(&selection, |block| Ok(self.summary_of(block)))
    }

    fn summary_of(&self, Block { rows, readers, .. }: Block<'_>) -> Summary {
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
        Summary {
            cells,
            sum: text(sum),
            average: text(sum / numbers.len() as f64),
            min: numbers.iter().copied().reduce(f64::min).and_then(text),
            max: numbers.iter().copied().reduce(f64::max).and_then(text),
        }
    }
}
