use prumo_exchange::{ClipboardCell, read_clipboard, write_clipboard};
use prumo_model::{Column, ColumnType, Draft, Entry, Fields, Gap, Id, Kind, Typing};

use super::{Block, NewCell, readers, store};
use crate::api::{CopyCells, Edited, Paste};
use crate::editing::Done;
use crate::show::counted;
use crate::tables::Reader;
use crate::{Answer, Workbench};

impl Workbench {
    /// Spreadsheets get values, since they cannot read Prumo's formulas. A column of formulas gives its text.
    pub fn copy_cells(&self, CopyCells { selection, with_headings }: CopyCells) -> Answer<String> {
        let snapshot = self.snapshot()?;
        let Block { rows, readers, .. } = Block::of(&snapshot, &selection, self.typing())?;
        let heading = |it: &Reader<'_>| ClipboardCell { text: it.column.heading().to_owned(), is_text: true };
        let headings = with_headings.then(|| readers.iter().map(heading).collect());
        let rows = rows.iter().map(|row| {
            let cell = |reader: &Reader<'_>| {
                let is_formula =
                    reader.column.column_type == ColumnType::Formula && reader.typed(row).formula().is_some();
                let entry = if is_formula { reader.typed(row).clone() } else { reader.as_entry(row) };
                ClipboardCell { text: reader.write(&entry), is_text: !matches!(entry, Entry::Number(_)) }
            };
            readers.iter().map(cell).collect()
        });
        Ok(write_clipboard(headings.into_iter().chain(rows)))
    }

    pub fn paste(&self, Paste { selection, further_columns, text }: Paste) -> Answer<Edited> {
        let (snapshot, typing) = (self.snapshot()?, self.typing());
        let mut block = Block::of(&snapshot, &selection, typing)?;
        let selected = (block.rows.len(), block.readers.len());
        block.readers.extend(readers(&snapshot, block.table, &further_columns, typing)?);

        let mut lines = read_clipboard(&text);
        let has_headings = lines.len() > 1 && has_headings(&lines[0], &block.readers);
        let headings = if has_headings { lines.remove(0) } else { Vec::new() };
        let (height, width) = (lines.len(), lines.iter().map(Vec::len).max().unwrap_or(0));
        let repeated = |selected: usize, size: usize| {
            if size > 0 && selected.is_multiple_of(size) { selected.max(size) } else { size }
        };
        let (row_count, column_count) = (repeated(selected.0, height), repeated(selected.1, width));

        self.edit(|draft| {
            let mut notes =
                Vec::from_iter(has_headings.then(|| "The first line was taken for headings.".to_owned()));
            let old_rows: Vec<_> = block
                .layout
                .rows(block.table, selection.top..u32::MAX)
                .map(|(_, row)| row)
                .take(row_count)
                .collect();
            let parent = selection.view.parent.as_deref().map(str::parse).transpose()?;
            let new_rows = draft.add_rows(block.table.id, Gap::Last, row_count - old_rows.len(), parent)?;
            let mut cells: Vec<NewCell> = Vec::new();
            for at in 0..column_count {
                let texts: Vec<_> =
                    lines.iter().map(|line| line.get(at % width).cloned().unwrap_or_default()).collect();
                let column = match block.readers.get(at) {
                    Some(reader) => reader.column.clone(),
                    None => add_column(draft, block.table.id, headings.get(at), &texts, typing)?,
                };
                let rows = old_rows.iter().map(|row| row.id).chain(new_rows.iter().copied());
                for (line, (row, cell)) in rows
                    .zip(texts.iter().cycle())
                    .enumerate()
                    .filter(|_| column.column_type != ColumnType::Children)
                {
                    // A computed cell that is pasted back as it was stays computed.
                    let shown =
                        block.readers.get(at).zip(old_rows.get(line)).map(|(reader, row)| reader.label(row));
                    if shown.as_ref() != Some(&cell.text) {
                        cells.push((row, column.id, entry(draft, &column, cell, typing)));
                    }
                }
            }
            store(draft, &cells)?;
            let added =
                [(new_rows.len(), "row"), (column_count.saturating_sub(block.readers.len()), "column")];
            notes.extend(
                added
                    .into_iter()
                    .filter(|(count, _)| *count > 0)
                    .map(|(count, what)| format!("Added {}.", counted(count, what))),
            );
            Ok(Done {
                notes,
                ..Done::labelled(format!(
                    "Paste {} into {}",
                    counted(row_count * column_count, "cell"),
                    block.table.name
                ))
            })
        })
    }
}

/// Whether a line repeats the headings of the columns that it would go into.
fn has_headings(line: &[ClipboardCell], readers: &[Reader<'_>]) -> bool {
    let same = prumo_formula::name::same;
    let is_heading = |(cell, reader): (&ClipboardCell, &Reader<'_>)| {
        same(cell.text.trim(), reader.column.heading()) || same(cell.text.trim(), &reader.column.name)
    };
    !readers.is_empty() && line.iter().zip(readers).all(is_heading)
}

fn entry(draft: &Draft<'_>, column: &Column, cell: &ClipboardCell, typing: Typing) -> Entry {
    if cell.is_text {
        column.column_type.read(&cell.text, typing)
    } else {
        draft.content().read_cell(column, &cell.text, typing)
    }
}

fn add_column(
    draft: &mut Draft<'_>,
    table: Id,
    heading: Option<&ClipboardCell>,
    cells: &[ClipboardCell],
    typing: Typing,
) -> Answer<Column> {
    let texts = || cells.iter().map(|cell| cell.text.trim()).filter(|text| !text.is_empty());
    let all_suit = |it: &ColumnType| texts().all(|text| it.suits(&it.read(text, typing)));
    let guesses =
        [ColumnType::Number, ColumnType::Boolean, ColumnType::Date, ColumnType::Range, ColumnType::Dice];
    let column_type = match guesses.into_iter().find(all_suit) {
        Some(ColumnType::Number) if texts().next().is_some() && texts().all(|text| text.ends_with('%')) => {
            ColumnType::Percent
        }
        guess => guess.unwrap_or(ColumnType::Text),
    };
    let heading = heading.map_or("", |heading| heading.text.trim());
    let name = Some(prumo_formula::name::from_label(heading)).filter(|name| !name.is_empty());
    let name = draft.free_name(Kind::Column, table, name.as_deref().unwrap_or("new_column"));
    let id = draft.add(
        Kind::Column,
        table,
        None,
        &name,
        Fields::from_iter([("type".to_owned(), column_type.name().into())]),
    )?;
    draft.set(id, "label", if heading == name { "" } else { heading })?;
    Ok(Column { id, column_type, ..Column::default() })
}
