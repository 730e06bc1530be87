//! The columns that the keys of a table without a key column were made from. The table tells, since a file
//! may hold too few of its rows to.

use prumo_model::{Column, Entry, Table, TableRow};

use super::columns::Incoming;
use super::keys::{MOST_KEY_COLUMNS, joined};
use crate::ImportError;

const ROWS_TRIED: usize = 200;
const MOST_TRIES: usize = 20;

pub(super) fn recall(table: &Table, columns: &[Incoming<'_>]) -> Result<Option<Vec<usize>>, ImportError> {
    // Rows that go by their order may happen to have a column that counts with them.
    if table.rows().zip(1..).all(|(row, number)| row.key.parse() == Ok(number)) {
        return Ok(None);
    }
    let rows: Vec<&TableRow> = table.rows().step_by(1 + table.row_count() / ROWS_TRIED).collect();
    let holds_mostly = |chosen: &[&Column], holds: fn(&str) -> bool| {
        let fits = rows.iter().filter(|row| {
            let cells = || chosen.iter().map(|it| table.entry(row, it.id));
            cells().all(|it| *it != Entry::Blank) && row.key.strip_prefix(&joined(cells())).is_some_and(holds)
        });
        2 * fits.count() > rows.len()
    };
    let is_end =
        |rest: &str| rest.is_empty() || rest.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok());
    let (mut tries, mut best) = (vec![Vec::<&Column>::new()], None);
    // The longest that fits wins: `7_2` is unit 7 and stat 2 sooner than the second of unit 7.
    for _ in 0..MOST_KEY_COLUMNS {
        let longer = tries.iter().flat_map(|start| {
            let others = table.columns().filter(|it| start.iter().all(|used| used.id != it.id));
            others.map(|it| [&start[..], &[it]].concat())
        });
        tries = longer.filter(|it| holds_mostly(it, |_| true)).take(MOST_TRIES).collect();
        best = tries.iter().find(|it| holds_mostly(it, is_end)).cloned().or(best);
    }
    let in_file = |column: &Column| {
        let found = columns.iter().position(|it| it.existing.is_some_and(|it| it.id == column.id));
        found.ok_or_else(|| ImportError::NoKey { table: table.name.clone(), column: column.name.clone() })
    };
    best.map(|best| best.into_iter().map(in_file).collect()).transpose()
}
