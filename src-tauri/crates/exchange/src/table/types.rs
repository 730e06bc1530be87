//! Reads a column's cells by its type.

use prumo_formula::date;
use prumo_model::{ColumnType, DecimalMark, Entry, Typing, read_number};
use prumo_words::{counted, excerpt};

use super::columns::Incoming;
use super::dates::{self, Order};
use super::guessing::{fraction, guess, is_share, is_too_long};
use super::lists;
use super::suffixes::Suffixes;
use crate::renames::label_once_called;
use crate::sheet::{Cell, Form};
use crate::{ImportError, Notes};

struct Reader<'a> {
    column: &'a Incoming<'a>,
    column_type: ColumnType,
    mark: DecimalMark,
    day_first: bool,
    suffixes: Suffixes,
    /// The heading's % sign holds for the numbers that have none.
    is_in_percent: bool,
}

pub(super) fn read(
    column: &mut Incoming<'_>,
    mark: DecimalMark,
    day_first: Option<bool>,
    notes: &mut Notes,
) -> Result<(), ImportError> {
    let suffixes = Suffixes::of(column);
    let holds = |column_type: &ColumnType| {
        let reader = Reader {
            column,
            column_type: *column_type,
            mark,
            day_first: true,
            suffixes,
            is_in_percent: false,
        };
        let is_flat = |cell: &Cell<'_>| *column_type != ColumnType::List || !lists::is_nested(cell);
        column.values().all(|(_, cell)| is_flat(cell) && reader.entry(cell).is_ok())
    };
    // A guessed type comes with its own note on a mix of percentages and plain numbers.
    let is_bare = |(_, cell): (usize, &Cell<'_>)| !cell.is_percent();
    let is_in_percent = column.heading.contains('%')
        && if column.column_type.is_some() {
            column.values().any(is_bare)
        } else {
            column.values().all(is_bare)
        };
    let column_type = (column.column_type)
        .or_else(|| column.declared.filter(holds))
        .unwrap_or_else(|| guess(column, mark, day_first, notes));
    column.column_type = Some(column_type);
    let day_first = match (column_type == ColumnType::Date).then(|| dates::order(column, day_first)) {
        Some(Order::DayFirst(day_first)) => day_first,
        Some(Order::Unsettled(line, text)) => {
            return Err(ImportError::AmbiguousDates { place: column.place(line), value: text.to_owned() });
        }
        _ => day_first.unwrap_or(true),
    };
    column.has_bare_percents = is_in_percent;
    let reader = Reader { column, column_type, mark, day_first, suffixes, is_in_percent };
    let read = |(line, cell): (usize, &Cell<'_>)| match reader.entry(cell) {
        Ok(entry) => Ok(entry),
        Err(_) if column.is_computed() => Ok(Entry::Text(cell.text.as_ref().into())),
        Err(wanted) => Err(ImportError::BadValue {
            place: column.place(line),
            cause: format!("expected {wanted}, but found {}.", excerpt(&cell.text)),
        }),
    };
    column.entries = column.cells().map(read).collect::<Result<_, _>>()?;

    let mut note = |is_odd: &dyn Fn(&Cell<'_>, &Entry) -> bool, what: &str| {
        let mut odd = column.cells().zip(&column.entries).filter(|((_, cell), entry)| is_odd(cell, entry));
        if let Some(((line, first), _)) = odd.next() {
            let (title, count) = (column.title(), counted(1 + odd.count(), "cell"));
            notes.push(format!(
                "{title}: {count} {what}, such as {} on {}.",
                excerpt(&first.text),
                column.at(line)
            ));
        }
    };
    note(&|cell, entry| *entry == Entry::Blank && cell.form == Form::Typed && !cell.is_blank(), "left blank");
    if matches!(column_type, ColumnType::Number | ColumnType::Whole) {
        note(
            &|cell, _| suffixes.split(cell).is_some(),
            "with K, M, B or T for thousands, millions and so on",
        );
    }
    if !column.is_computed() {
        note(
            &|cell, _| cell.form == Form::Unknown && !cell.text.is_empty(),
            "skipped, as the workbook has no stored value, or an error",
        );
    }
    if let Some(existing) = column.existing.filter(|it| !it.former_labels.is_empty()) {
        note(
            &|cell, _| label_once_called(existing, cell.text.trim()).is_some(),
            "with a label that has since been renamed",
        );
    }
    if column_type == ColumnType::Percent && !is_in_percent {
        note(&|cell, entry| matches!(entry, Entry::Number(it) if !is_share(cell, *it)), "read as over 100%");
    }
    Ok(())
}

impl Reader<'_> {
    /// The entry, or what the cell should have held.
    fn entry(&self, cell: &Cell<'_>) -> Result<Entry, &'static str> {
        let &Self { column_type, mark, .. } = self;
        let (text, wanted) = (cell.text.trim(), column_type.wanted_value());
        let number = || {
            cell.number(mark)
                .or_else(|| fraction(text).map(|(above, below)| f64::from(above) / f64::from(below)))
        };
        let typing = if cell.form == Form::Typed { Typing::Person(mark) } else { Typing::Script };
        let entry = match column_type {
            _ if cell.is_blank() || cell.form == Form::Unknown => Entry::Blank,
            ColumnType::Text | ColumnType::Duration if cell.form == Form::Time => {
                let seconds = Entry::Number(cell.seconds().ok_or(wanted)?);
                column_type.read(&ColumnType::Duration.text(&seconds, typing), typing)
            }
            ColumnType::Text => Entry::Text(cell.text.as_ref().into()),
            ColumnType::Enum if self.label(text).is_some() => {
                Entry::Text(self.label(text).unwrap_or(text).into())
            }
            ColumnType::List if self.column.is_skipped_none(cell) => Entry::Blank,
            ColumnType::Reference | ColumnType::List
                if text.starts_with(char::is_alphabetic) && !text.contains('/') =>
            {
                column_type.read(text, typing)
            }
            _ if cell.is_placeholder() || self.column.is_skipped_none(cell) => Entry::Blank,
            ColumnType::Number | ColumnType::Whole if !cell.is_stored_number() && is_too_long(text) => {
                return Err("a number of at most 15 digits");
            }
            ColumnType::Number | ColumnType::Whole => {
                Entry::Number(number().or_else(|| self.suffixes.number(cell, mark)).ok_or(wanted)?)
            }
            ColumnType::Percent if self.is_in_percent && !cell.is_percent() && cell.is_number() => {
                let mark = if cell.is_stored_number() { DecimalMark::Point } else { mark };
                Entry::Number(read_number(&format!("{text}%"), mark).ok_or(wanted)?)
            }
            ColumnType::Percent => match number().ok_or(wanted)? {
                number if is_share(cell, number) || cell.is_stored_number() => Entry::Number(number),
                _ => return Err("a percentage with its % sign, or a fraction of 1"),
            },
            // A spreadsheet's count of days, from 1927 on, where the cell has lost its format.
            ColumnType::Date if text.len() == 5 && cell.is_number() => {
                Entry::Text(number().and_then(date::text).ok_or(wanted)?.into())
            }
            ColumnType::Date => Entry::Text(
                date::read(text, self.day_first).and_then(date::text_with_time).ok_or(wanted)?.into(),
            ),
            ColumnType::Formula if cell.is_number() => {
                column_type.read(&Typing::Script.text(number().ok_or(wanted)?, false), typing)
            }
            _ => column_type.read(text, typing),
        };
        if column_type.suits(&entry) { Ok(entry) } else { Err(wanted) }
    }

    /// A label as its column spells it. Engines' files hold its number instead.
    fn label(&self, text: &str) -> Option<&str> {
        let column = self.column.existing?;
        let by_number = || {
            let number = text.parse::<u32>().ok()?;
            let are_words = column.labels.iter().all(|it| it.name.parse::<f64>().is_err());
            column.labels.iter().find(|it| are_words && it.number == number)
        };
        column
            .label_named(text)
            .or_else(|| label_once_called(column, text))
            .or_else(by_number)
            .map(|label| label.name.as_str())
    }
}
