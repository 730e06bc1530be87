//! Under `Crit (%)`, 0.5 may be half a percent, or 50% in a cell that lost its format. The table's values tell.

use prumo_model::{ColumnType, DecimalMark, Entry, Table, TableRow, Typing};
use prumo_words::excerpt;

use super::columns::Incoming;
use super::matching::Destination;
use crate::{ImportError, Notes};

/// A value within this factor of the old one is an edit of it. The two readings are a hundredfold apart.
const LIKELY_CHANGE: f64 = 5.0;

/// Takes the cells with no % sign, which were read with 5 for 5%, and reads them again with 0.05 for 5% if the file
/// means that.
pub(super) fn settle(
    table: &Table,
    column: &mut Incoming<'_>,
    destinations: &[Destination<'_>],
    mark: DecimalMark,
    notes: &mut Notes,
) -> Result<(), ImportError> {
    if column.column_type != Some(ColumnType::Percent) || !column.has_bare_percents || column.is_computed() {
        return Ok(());
    }
    let number = |line: usize| Some(column.line(line).1).filter(|cell| !cell.is_percent())?.number(mark);
    let typed: Vec<(usize, f64)> = (0..column.entries.len())
        .filter_map(|line| Some((line, number(line)?)))
        .filter(|it| it.1 != 0.0)
        .collect();
    let Some(&(first, example)) = typed.first() else { return Ok(()) };
    let old = |row: &TableRow| match table.entry(row, column.existing?.id) {
        Entry::Number(share) if *share != 0.0 => Some(share.abs()),
        _ => None,
    };
    let mut present: Vec<f64> = table.rows().filter_map(old).collect();
    present.sort_by(f64::total_cmp);
    let median = present.get(present.len() / 2).copied();
    let own = |line: usize| match destinations.get(line) {
        Some(Destination::Existing(row)) => old(row),
        _ => None,
    };
    // Rows that have a value speak for the new ones, which may be far from the usual.
    let has_own = typed.iter().any(|(line, _)| own(*line).is_some());
    let fits = |scale: f64| {
        let is_near = |(line, number): &&(usize, f64)| {
            let old = if has_own { own(*line) } else { median };
            old.is_some_and(|old| {
                (1.0 / LIKELY_CHANGE..=LIKELY_CHANGE).contains(&(number.abs() * scale / old))
            })
        };
        typed.iter().filter(is_near).count()
    };
    let (as_fractions, as_percents) = (fits(1.0), fits(0.01));
    let could_be_fractions = typed.iter().all(|(_, number)| number.abs() <= 1.0);
    let (line, cell) = column.line(first);
    let is_mixed = column.values().any(|(_, cell)| cell.is_percent());
    let (text, title, at) = (excerpt(&cell.text), column.title(), column.at(line));
    let subject = if is_mixed {
        format!("{title} has cells with no % sign, which were")
    } else {
        format!("{title} was")
    };
    let [large, small] = [example, example / 100.0].map(|share| Typing::Script.text(share, true));
    if as_fractions > as_percents {
        notes.push(format!(
            "{subject} read as fractions of 1, to match the table: {text} on {at} is {large}."
        ));
        typed.iter().for_each(|&(line, number)| column.entries[line] = Entry::Number(number));
    } else if could_be_fractions && as_fractions == as_percents && median.is_some() {
        let cause =
            format!("{text} could be {small} or {large}. Write the column's values with their % sign.");
        return Err(ImportError::BadValue { place: column.place(line), cause });
    } else if could_be_fractions || is_mixed {
        notes.push(format!("{subject} read as percentages, as its heading says: {text} on {at} is {small}."));
    }
    Ok(())
}
