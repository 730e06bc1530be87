//! Playtest data grows with each import, and a line that has no date of its own is given one.

use std::collections::{HashMap, VecDeque};

use prumo_formula::date;
use prumo_model::{Column, ColumnType, Draft, Entry, Fields, Id, Kind, Table, TableRow, Typing};
use prumo_words::counted;

use super::columns::Incoming;
use super::matching::Destination;
use crate::{ImportError, ImportOptions, Notes};

/// The date for the lines of a file that has none.
pub(super) struct Stamp {
    pub day: String,
    /// The user named it, so the lines are known to be of that playtest and no other.
    is_given: bool,
    /// `None` until the table has a column for it.
    column: Option<Id>,
}

impl Stamp {
    pub fn of(
        table: &Table,
        columns: &[Incoming<'_>],
        options: &ImportOptions,
    ) -> Result<Option<Self>, ImportError> {
        let given = options.played_on.as_deref().map(read_day).transpose()?;
        if columns.iter().any(|it| it.column_type == Some(ColumnType::Date)) {
            return Ok(None);
        }
        let holds_dates = |it: &&Column| it.column_type == ColumnType::Date && it.formula.is_none();
        let (is_given, column) = (given.is_some(), table.columns().find(holds_dates).map(|it| it.id));
        Ok(given.or(options.today.and_then(date::text)).map(|day| Self { day, is_given, column }))
    }

    /// Gives the column, which it adds if the table has none, and the cell that each new row gets in it.
    pub fn cell(
        &self,
        draft: &mut Draft<'_>,
        table: Id,
        new_columns: &mut Vec<String>,
    ) -> Result<(Id, Entry), ImportError> {
        let column = match self.column {
            Some(column) => column,
            None => {
                let name = draft.free_name(Kind::Column, table, "played_on");
                let fields = Fields::from_iter([("type".into(), ColumnType::Date.name().into())]);
                new_columns.push(name.clone());
                draft.add(Kind::Column, table, None, &name, fields)?
            }
        };
        Ok((column, Entry::Text(self.day.as_str().into())))
    }

    fn may_be_of(&self, table: &Table, row: &TableRow) -> bool {
        let day = || self.column.and_then(|column| table.entry(row, column).key());
        !self.is_given || day().is_some_and(|it| it == self.day)
    }
}

fn read_day(text: &str) -> Result<String, ImportError> {
    match ColumnType::Date.read(text, Typing::Script) {
        Entry::Text(day) if date::parse(&day).is_some() => Ok(day.to_string()),
        _ => Err(ImportError::BadOption(format!(
            "The playtest's date must be such as 2026-03-01, not {text}."
        ))),
    }
}

/// A line is a new row, unless a row is already the same in every column of the file.
pub(super) fn appended<'a>(
    table: &'a Table,
    columns: &[Incoming<'_>],
    count: usize,
    stamp: Option<&Stamp>,
) -> Vec<Destination<'a>> {
    let shared = || {
        columns.iter().filter_map(|it| Some((it, it.existing.filter(|column| column.formula.is_none())?.id)))
    };
    let mut known: HashMap<Vec<Option<String>>, VecDeque<&TableRow>> = HashMap::new();
    let candidates = table.rows().filter(|row| stamp.is_none_or(|it| it.may_be_of(table, row)));
    for row in candidates.filter(|_| shared().next().is_some()) {
        known.entry(shared().map(|(_, id)| table.entry(row, id).key()).collect()).or_default().push_back(row);
    }
    let mut keys =
        (table.row_count() + 1..).map(|it| it.to_string()).filter(|key| table.row_keyed(key).is_none());
    let destination = |line: usize| {
        let cells: Vec<_> = shared().map(|(it, _)| it.entries[line].key()).collect();
        let same = known.get_mut(&cells).and_then(VecDeque::pop_front);
        same.map_or_else(|| Destination::New(keys.next().unwrap_or_default()), Destination::Existing)
    };
    (0..count).map(destination).collect()
}

pub(super) fn note(name: &str, added: usize, skipped: usize, stamp: Option<&Stamp>, notes: &mut Notes) {
    let dated = stamp.filter(|_| added > 0).map(|it| format!(", dated {}", it.day)).unwrap_or_default();
    let mut note = format!("{name} is playtest data, and gains {}{dated}.", counted(added, "row"));
    if skipped > 0 {
        note += &format!(" Skipped {} that it has already.", counted(skipped, "line"));
    }
    if skipped > 0 && stamp.is_some_and(|it| !it.is_given) {
        notes.offer("--played-on", note + " To keep them as another playtest, give its date.");
    } else {
        notes.push(note);
    }
}
