//! A paste's first line as headings, and the types of new columns.

use std::collections::HashSet;

use prumo_exchange::{ClipboardCell, looks_like_code};
use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Entry, Fields, Id, Kind, Slot, Table, Typing};

use crate::Answer;
use crate::tables::Reader;

/// It has nothing but the column for its keys.
pub(super) fn is_blank(table: &Table) -> bool {
    table.row_count() == 0 && table.columns().all(|column| table.key_column == Some(column.id))
}

/// Whether the first line repeats the columns' headings, or looks like headings and goes into a table with no rows.
pub(super) fn has_headings(
    lines: &[Vec<ClipboardCell>],
    table: &Table,
    readers: &[Reader<'_>],
    typing: Typing,
) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let repeats = |(cell, reader): (&ClipboardCell, &Reader<'_>)| {
        name::same(cell.text.trim(), reader.column.heading())
            || name::same(cell.text.trim(), &reader.column.name)
    };
    if rest.is_empty() && !(is_blank(table) && first.len() > 1) {
        return false;
    }
    if !readers.is_empty() && first.iter().zip(readers).all(repeats) {
        return true;
    }
    let mut seen = HashSet::new();
    let is_word = |cell: &ClipboardCell| {
        let text = cell.text.trim();
        !text.is_empty()
            && likely_type(std::slice::from_ref(cell), typing) == ColumnType::Text
            && seen.insert(name::fold(text).into_owned())
    };
    if table.row_count() > 0 || rest.is_empty() || !first.iter().all(is_word) {
        return false;
    }
    let below = |at: usize| {
        rest.iter()
            .filter_map(|line| line.get(at))
            .filter(|it| !it.text.trim().is_empty())
            .cloned()
            .collect::<Vec<_>>()
    };
    let heads_values =
        |at: usize| !below(at).is_empty() && likely_type(&below(at), typing) != ColumnType::Text;
    let comes_again = |at: usize| below(at).contains(&first[at]);
    // Among words alone only a repeat tells a row from headings, and the new columns of a blank table need names.
    (0..first.len()).any(heads_values)
        || (is_blank(table) && first.len() > 1 && !(0..first.len()).any(comes_again))
}

/// If most of the first line names columns of the table: those columns, with the lines put in their order, and
/// the cells under the other headings last.
pub(super) fn match_headings<'a>(
    lines: &mut [Vec<ClipboardCell>],
    table: &'a Table,
) -> Option<Vec<&'a Column>> {
    let [first, _, ..] = &*lines else { return None };
    let mut taken = HashSet::new();
    let column = |cell: &ClipboardCell| {
        let is_named =
            |it: &&Column| [it.heading(), &it.name].iter().any(|it| name::same(cell.text.trim(), it));
        table.columns().find(is_named).filter(|it| taken.insert(it.id))
    };
    let columns: Vec<Option<&Column>> = first.iter().map(column).collect();
    if taken.len() < 2 || 2 * taken.len() <= columns.len() {
        return None;
    }
    let (known, new): (Vec<usize>, Vec<usize>) = (0..columns.len()).partition(|at| columns[*at].is_some());
    for line in lines.iter_mut().filter(|_| !new.is_empty()) {
        let places = known.iter().chain(&new).copied().chain(columns.len()..line.len());
        *line = places.map(|at| line.get(at).cloned().unwrap_or_default()).collect();
    }
    Some(columns.into_iter().flatten().collect())
}

pub(super) fn add_column(
    draft: &mut Draft<'_>,
    table: Id,
    heading: Option<&ClipboardCell>,
    cells: &[ClipboardCell],
    typing: Typing,
) -> Answer<Column> {
    let has_codes = cells.iter().any(|cell| looks_like_code(cell.text.trim()));
    let column_type = match likely_type(cells, typing) {
        ColumnType::Number if has_codes => ColumnType::Text,
        other => other,
    };
    let id = draft.add(
        Kind::Column,
        table,
        None,
        &draft.free_name(Kind::Column, table, "new_column"),
        Fields::from_iter([("type".to_owned(), column_type.name().into())]),
    )?;
    heading.map_or(Ok(()), |heading| name_column(draft, table, id, heading))?;
    Ok(Column { id, column_type, ..Column::default() })
}

pub(super) fn name_column(
    draft: &mut Draft<'_>,
    table: Id,
    column: Id,
    heading: &ClipboardCell,
) -> Answer<()> {
    let heading = heading.text.trim();
    let wanted = name::from_label(heading);
    if !wanted.is_empty() && draft.content().holder(Kind::Column, table, &wanted) != Some(column) {
        draft.set(column, "name", draft.free_name(Kind::Column, table, &wanted))?;
    }
    let is_name = draft.content().name_of(column) == Some(heading);
    Ok(draft.set(column, "label", if is_name { "" } else { heading })?)
}

/// A new column is of numbers. Where the first thing typed into it is plainly something else, it becomes that.
pub(crate) fn suit_first_value(draft: &mut Draft<'_>, slot: &Slot, text: &str, typing: Typing) -> Answer<()> {
    let column_type = likely_type(&[ClipboardCell { text: text.to_owned(), is_text: false }], typing);
    // "12x" is more likely a slip than a word.
    let is_slip = column_type == ColumnType::Text && text.trim().starts_with(|it: char| !it.is_alphabetic());
    let found = slot.field.parse().ok().and_then(|id| draft.content().find_column(id));
    let Some((table, column)) = found.filter(|_| !column_type.is_numeric() && !is_slip) else {
        return Ok(());
    };
    let is_new = column.column_type == ColumnType::Number
        && (column.formula.is_none() && column.min.or(column.max).is_none() && column.unit.is_empty())
        && table.rows().all(|row| *table.entry(row, column.id) == Entry::Blank);
    let id = column.id;
    if is_new {
        draft.set(id, "type", column_type.name())?;
    }
    Ok(())
}

fn likely_type(cells: &[ClipboardCell], typing: Typing) -> ColumnType {
    let texts = || cells.iter().map(|cell| cell.text.trim()).filter(|text| !text.is_empty());
    let all_suit = |it: &ColumnType| texts().all(|text| it.suits(&it.read(text, typing)));
    let guesses =
        [ColumnType::Number, ColumnType::Boolean, ColumnType::Date, ColumnType::Range, ColumnType::Dice];
    match guesses.into_iter().find(all_suit) {
        Some(ColumnType::Number) if texts().next().is_some() && texts().all(|text| text.ends_with('%')) => {
            ColumnType::Percent
        }
        guess => guess.unwrap_or(ColumnType::Text),
    }
}
