use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use prumo_exchange::{ClipboardCell, read_clipboard, write_clipboard};
use prumo_model::{Column, ColumnType, Draft, Entry, Formula, Gap, Id, Table, TableRow, Typing};
use prumo_words::counted;

use super::headings::{add_column, has_headings, is_blank, match_headings, name_column};
use super::rows::gap_above;
use super::{Block, NewCell, readers, still_there};
use crate::api::{Edited, Paste, Selection};
use crate::editing::Done;
use crate::tables::Reader;
use crate::{Answer, Workbench};

type Lines = Vec<Vec<ClipboardCell>>;

/// The cells' own formulas in the last copy, for which the clipboard holds values.
#[derive(Default)]
pub(crate) struct Copied(Mutex<Option<OwnFormulas>>);

#[derive(Clone)]
struct OwnFormulas {
    lines: Lines,
    table: Id,
    /// By line, counted from the last so that headings do not matter, and by column.
    cells: HashMap<(usize, usize), Formula>,
}

impl Copied {
    fn keep(&self, block: &Block<'_>, text: &str) {
        let mut cells = HashMap::new();
        for (at, reader) in block.readers.iter().enumerate() {
            let formulas = block.rows.iter().rev().map(|row| reader.typed(row).formula()).enumerate();
            cells.extend(formulas.filter_map(|(line, formula)| Some(((line, at), formula?.clone()))));
        }
        *self.0.lock() = (!cells.is_empty()).then(|| OwnFormulas {
            lines: read_clipboard(text),
            table: block.table.id,
            cells,
        });
    }

    fn behind(&self, lines: &Lines) -> Option<OwnFormulas> {
        self.0.lock().as_ref().filter(|it| it.lines == *lines).cloned()
    }
}

impl OwnFormulas {
    /// The formula as a cell of this column, unless it would not work there.
    fn moved(&self, formula: &Formula, block: &Block<'_>, column: &Column) -> Option<Entry> {
        let formula = if block.table.id == self.table {
            formula.clone()
        } else {
            block.project.compile(Some(block.table.id), &formula.text).program.ok()?;
            Formula::new(formula.text.clone())
        };
        (column.column_type != ColumnType::Text).then(|| Entry::Formula(formula.into()))
    }
}

impl Workbench {
    /// Spreadsheets get values, since they cannot read Prumo's formulas. A column of formulas gives its text.
    pub fn copy_cells(&self, selection: Selection, with_headings: bool) -> Answer<String> {
        self.read_block(&selection, |block| {
            let Block { rows, readers, .. } = &block;
            let heading =
                |it: &Reader<'_>| ClipboardCell { text: it.column.heading().to_owned(), is_text: true };
            let headings = with_headings.then(|| readers.iter().map(heading).collect());
            let rows = rows.iter().map(|row| {
                let cell = |reader: &Reader<'_>| {
                    let is_formula = reader.column.column_type == ColumnType::Formula
                        && reader.typed(row).formula().is_some();
                    let entry = if is_formula { reader.typed(row).clone() } else { reader.as_entry(row) };
                    ClipboardCell { text: reader.write(&entry), is_text: !matches!(entry, Entry::Number(_)) }
                };
                readers.iter().map(cell).collect()
            });
            let text = write_clipboard(headings.into_iter().chain(rows));
            self.copied.keep(&block, &text);
            Ok(text)
        })
    }

    pub fn paste(&self, paste: Paste) -> Answer<Edited> {
        self.edit_block(&paste.selection, |draft, block| self.paste_into(draft, block, &paste))
    }

    fn paste_into(&self, draft: &mut Draft<'_>, mut block: Block<'_>, paste: &Paste) -> Answer<Done> {
        let (Paste { selection, further_columns, text, values_only }, typing) = (paste, self.typing());
        let (table, mut selected) = (block.table, (block.rows.len(), block.readers.len()));
        block.readers.extend(readers(block.project, table, further_columns, typing)?);

        let mut lines = read_clipboard(text);
        if let Some(columns) = match_headings(&mut lines, table) {
            block.readers =
                columns.into_iter().map(|it| Reader::new(block.project, table, it, typing)).collect();
            selected.1 = 0;
        }
        let own = self.copied.behind(&lines).filter(|_| !values_only);
        let has_headings = has_headings(&lines, table, &block.readers, typing);
        let headings = if has_headings { lines.remove(0) } else { Vec::new() };
        let (height, width) = (lines.len(), lines.iter().chain([&headings]).map(Vec::len).max().unwrap_or(0));
        let repeated = |selected: usize, size: usize| {
            if size > 0 && selected.is_multiple_of(size) { selected.max(size) } else { size }
        };
        let (row_count, column_count) = (repeated(selected.0, height), repeated(selected.1, width));
        let texts = |at: usize| -> Vec<ClipboardCell> {
            lines.iter().map(|line| line.get(at % width).cloned().unwrap_or_default()).collect()
        };

        let covered = block.seen.rows(selection.top..u32::MAX).take(row_count);
        let covered: Vec<&TableRow> =
            covered.map(|(_, row)| still_there(table, row)).collect::<Answer<_>>()?;
        let mut keys = vec![None; row_count];
        let pasted = block.readers.iter().take(column_count);
        if let Some((at, reader)) = pasted.enumerate().find(|(_, it)| table.key_column == Some(it.column.id))
        {
            let key = |cell: &ClipboardCell| entry(draft, reader.column, cell, typing).key();
            keys = texts(at).iter().cycle().take(row_count).map(key).collect();
        }
        let homes = homes(table, &covered, &keys);
        let parent = selection.view.parent.as_deref().map(str::parse).transpose()?;
        let new_count = homes.iter().filter(|home| home.is_none()).count();
        let mut new_rows = draft.add_rows(table.id, Gap::Last, new_count, parent)?.into_iter();
        let rows: Vec<Id> =
            homes.iter().filter_map(|it| it.map(|row| row.id).or_else(|| new_rows.next())).collect();

        let (mut cells, mut frozen): (Vec<NewCell>, usize) = (Vec::new(), 0);
        for at in 0..column_count {
            let (texts, reader) = (texts(at), block.readers.get(at));
            let column = match reader {
                Some(reader) => reader.column.clone(),
                None => add_column(draft, table.id, headings.get(at), &texts, typing)?,
            };
            if let Some(heading) = headings.get(at).filter(|_| reader.is_some() && is_blank(table)) {
                name_column(draft, table.id, column.id, heading)?;
            }
            let takes_cells = column.column_type != ColumnType::Children;
            for (line, (row, cell)) in
                rows.iter().zip(texts.iter().cycle()).enumerate().filter(|_| takes_cells)
            {
                let formula = own.as_ref().and_then(|own| {
                    let moved =
                        own.moved(own.cells.get(&(height - 1 - line % height, at % width))?, &block, &column);
                    frozen += usize::from(moved.is_none() && column.column_type != ColumnType::Formula);
                    moved
                });
                // A computed cell that is pasted back as it was stays computed.
                let is_as_shown = reader.zip(homes[line]).is_some_and(|(reader, row)| {
                    reader.label(row) == cell.text && !(*values_only && reader.typed(row).formula().is_some())
                });
                let value = || (!is_as_shown).then(|| entry(draft, &column, cell, typing));
                cells.extend(formula.or_else(value).map(|entry| (*row, column.id, entry)));
            }
        }
        draft.set_cells(&cells)?;

        let is_elsewhere = |(line, home): &(usize, &Option<&TableRow>)| {
            home.is_some_and(|home| covered.get(*line).is_none_or(|row| row.id != home.id))
        };
        let matched = homes.iter().enumerate().filter(is_elsewhere).count();
        if matched > 0 && block.seen.is_whole_table() {
            draft.move_to(&rows, gap_above(table, covered.first().copied()))?;
        }
        let new_columns = column_count.saturating_sub(block.readers.len());
        let notes = [
            (has_headings, "The first line was taken for headings.".to_owned()),
            (
                matched > 0,
                format!("Matched {} by key, so that references stay right.", counted(matched, "row")),
            ),
            (new_count > 0, format!("Added {}.", counted(new_count, "row"))),
            (new_columns > 0, format!("Added {}.", counted(new_columns, "column"))),
            (
                frozen > 0,
                format!("Pasted the value of {} that would not work here.", counted(frozen, "formula")),
            ),
        ];
        Ok(Done {
            notes: notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect(),
            ..Done::labelled(format!(
                "Paste {} into {}",
                counted(row_count * column_count, "cell"),
                table.name
            ))
        })
    }
}

/// For each line of a paste, the row that it goes into, or none for a new one.
///
/// A line with the key of a row goes to that row, even a hidden one: as a rename, it would turn every reference to the
/// row under it. Below the last row, a key that the paste does not cover is a copy, and so a new row.
fn homes<'a>(
    table: &'a Table,
    covered: &[&'a TableRow],
    keys: &[Option<String>],
) -> Vec<Option<&'a TableRow>> {
    let is_covered: HashSet<Id> = covered.iter().map(|row| row.id).collect();
    let under = |line: usize| covered.get(line).copied();
    let unchanged = |line: usize| {
        under(line).filter(|row| table.key_column.is_some_and(|it| table.entry(row, it).key() == keys[line]))
    };
    let keyed = |line: usize| {
        table
            .row_keyed(keys[line].as_ref()?)
            .filter(|row| line < covered.len() || is_covered.contains(&row.id))
    };
    let (mut homes, mut taken) = (vec![None; keys.len()], HashSet::new());
    let choices: [&dyn Fn(usize) -> Option<&'a TableRow>; 3] = [&unchanged, &keyed, &under];
    for choice in choices {
        for (line, home) in homes.iter_mut().enumerate().filter(|(_, home)| home.is_none()) {
            *home = choice(line).filter(|row| taken.insert(row.id));
        }
    }
    homes
}

fn entry(draft: &Draft<'_>, column: &Column, cell: &ClipboardCell, typing: Typing) -> Entry {
    if cell.is_text {
        column.column_type.read(&cell.text, typing)
    } else {
        draft.content().read_cell(column, &cell.text, typing)
    }
}
