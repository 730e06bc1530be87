//! Guesses a column's type, and reads its cells by it.

use prumo_formula::decimal_text;
use prumo_model::{ColumnType, DecimalMark, Entry, Typing, read_number};

use super::columns::Incoming;
use super::keys::is_identifier;
use crate::ImportError;
use crate::grid::significant_digits;
use crate::sheet::Cell;
use crate::wording::{counted, excerpt};

/// Whether a cell's text suggests a type.
type Guess = (ColumnType, fn(&str, DecimalMark) -> bool);

/// A new column takes the first type that all its values suggest, and is otherwise text.
const GUESSES: &[Guess] = &[
    (ColumnType::Number, |text, mark| !text.ends_with('%') && number(text, mark).is_some()),
    (ColumnType::Percent, |text, mark| number(text, mark).is_some_and(|it| is_share(text, it))),
    // Such as a bonus that is either 15% or a flat 20.
    (ColumnType::Number, |text, mark| number(text, mark).is_some()),
    (ColumnType::Boolean, |text, _| {
        ["true", "false", "yes", "no"].iter().any(|it| text.eq_ignore_ascii_case(it))
    }),
];

const LARGEST_EXACT: u128 = 1 << 53;

/// Whether this is a whole number with more digits than a double holds.
pub(crate) fn is_too_long(text: &str) -> bool {
    text.len() > 15
        && text.trim_start_matches(['-', '+']).parse::<u128>().is_ok_and(|whole| whole > LARGEST_EXACT)
        && significant_digits(text) > 15
}

/// A number, unless it looks like a code: `007`, `12E3` or a long run of digits.
fn number(text: &str, mark: DecimalMark) -> Option<f64> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_serial = text.split_once('E').is_some_and(|(a, b)| a.len() > 1 && is_digits(a) && is_digits(b));
    if is_padded || is_serial || is_too_long(text) { None } else { read_number(text, mark) }
}

/// A bare 5 among percentages may mean 5% or 500%.
fn is_share(text: &str, number: f64) -> bool {
    text.ends_with('%') || number.abs() <= 1.0
}

pub(super) fn read(
    column: &mut Incoming<'_>,
    mark: DecimalMark,
    notes: &mut Vec<String>,
) -> Result<(), ImportError> {
    let column_type = column.column_type.unwrap_or_else(|| guess(column, mark, notes));
    let is_in_percent = column.heading.contains('%') && !column.values().any(|(_, it)| it.text.contains('%'));
    let read = |(line, cell): (usize, &Cell<'_>)| match entry(cell, column_type, mark, is_in_percent) {
        Ok(entry) => Ok(entry),
        Err(_) if column.is_computed() => Ok(Entry::Text(cell.text.as_ref().into())),
        Err(wanted) => {
            Err(ImportError::BadCell { line, column: column.title(), wanted, found: cell.text.to_string() })
        }
    };
    column.entries = column.cells().map(read).collect::<Result<_, _>>()?;
    column.column_type = Some(column_type);

    let mut blanks =
        column.cells().filter(|(_, cell)| column_type != ColumnType::Text && cell.is_placeholder());
    if let Some((line, first)) = blanks.next() {
        let (title, count, first) =
            (column.title(), counted(1 + blanks.count(), "cell"), excerpt(&first.text));
        notes.push(format!("{title}: {count} left blank, such as {first} on line {line}."));
    }
    Ok(())
}

/// The entry, or what the cell should have held.
fn entry(
    cell: &Cell<'_>,
    column_type: ColumnType,
    mark: DecimalMark,
    is_in_percent: bool,
) -> Result<Entry, &'static str> {
    let (text, wanted) = (cell.text.trim(), column_type.wanted_value());
    match column_type {
        _ if cell.is_blank() => Ok(Entry::Blank),
        ColumnType::Text => Ok(Entry::Text(cell.text.as_ref().into())),
        _ if cell.is_placeholder() => Ok(Entry::Blank),
        ColumnType::Number if is_too_long(text) => Err("a number of at most 15 digits"),
        ColumnType::Number => read_number(text, mark).map(Entry::Number).ok_or(wanted),
        ColumnType::Percent if is_in_percent => {
            read_number(&format!("{text}%"), mark).map(Entry::Number).ok_or(wanted)
        }
        ColumnType::Percent => match read_number(text, mark).ok_or(wanted)? {
            number if is_share(text, number) => Ok(Entry::Number(number)),
            _ => Err("a percentage with its % sign, or a fraction of 1"),
        },
        _ => Some(column_type.read(text, Typing::Person(mark)))
            .filter(|it| column_type.suits(it))
            .ok_or(wanted),
    }
}

fn guess(column: &Incoming<'_>, mark: DecimalMark, notes: &mut Vec<String>) -> ColumnType {
    let values = column.values();
    // An identifier is a number only if it would be written back as it was typed.
    let is_as_typed = |text: &str| number(text, mark).is_some_and(|number| decimal_text(number) == text);
    let is_code =
        is_identifier(&column.heading) && !values.clone().all(|(_, cell)| is_as_typed(cell.text.trim()));
    if is_code || values.clone().next().is_none() {
        return ColumnType::Text;
    }
    let fits = |(_, suggests): &&Guess| {
        values.clone().all(|(_, cell)| !cell.is_text && suggests(cell.text.trim(), mark))
    };
    let column_type = GUESSES.iter().find(fits).map_or(ColumnType::Text, |(column_type, _)| *column_type);
    notes.extend(doubt(column, column_type, mark));
    column_type
}

/// Says so where a few cells decided the type against the rest.
fn doubt(column: &Incoming<'_>, column_type: ColumnType, mark: DecimalMark) -> Option<String> {
    let (title, mut values) = (column.title(), column.values());
    if column_type == ColumnType::Text {
        let has_digits = |text| read_number(text, mark).or_else(|| read_number(text, mark.other())).is_some();
        let numbers = values.clone().filter(|(_, cell)| has_digits(&cell.text)).count();
        let is_mostly_numbers = 2 * numbers >= values.clone().count();
        let (line, cell) = values.find(|(_, cell)| number(cell.text.trim(), mark).is_none())?;
        let found = excerpt(&cell.text);
        return is_mostly_numbers
            .then(|| format!("{title} is kept as text, because of {found} on line {line}."));
    }
    column.cells().find(|(_, cell)| cell.text.ends_with('%'))?;
    let (line, cell) = values.find(|(_, cell)| !cell.text.contains('%') && cell.text.trim() != "0")?;
    let found = excerpt(&cell.text);
    Some(format!(
        "{title} mixes percentages with plain numbers, such as {found} on line {line}. Among them, 1 is 100%."
    ))
}
