//! Which columns of a file name its rows.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, Entry, Table};

use super::columns::{Incoming, letters};
use crate::{ImportError, Notes};

/// Headings that promise a key, the best first. `---` is Unreal's.
const IDENTIFIERS: &[&str] = &["---", "id", "key", "identifier", "slug", "code", "rowname"];
const NAMES: &[&str] = &["name", "nome", "nombre", "nom", "title"];
pub(super) const MOST_KEY_COLUMNS: usize = 3;

fn rank(heading: &str) -> Option<usize> {
    let letters = letters(heading);
    IDENTIFIERS.iter().chain(NAMES).position(|word| *word == letters || *word == heading)
}

pub(crate) fn is_identifier(heading: &str) -> bool {
    rank(heading).is_some_and(|rank| rank < IDENTIFIERS.len())
}

pub(crate) fn promises_key(heading: &str) -> bool {
    rank(heading).is_some()
}

pub(crate) fn is_level(heading: &str) -> bool {
    ["level", "lvl", "lv", "nível", "nivel", "niveau", "rank"].contains(&letters(heading).as_str())
}

fn is_numbering(heading: &str) -> bool {
    let words = name::from_label(heading).to_lowercase();
    is_level(heading) || words.ends_with("_id") || words.ends_with("_level") || heading.ends_with("Id")
}

/// The key of a line: that of each of its key cells, with `_` between them.
pub(super) fn joined<'a>(cells: impl Iterator<Item = &'a Entry>) -> String {
    cells.filter_map(Entry::key).reduce(|key, next| key + "_" + &next).unwrap_or_default()
}

/// How many lines have a key, and how many different keys there are.
pub(super) fn tally(columns: &[Incoming<'_>], key: &[usize]) -> (usize, usize) {
    let lines = 0..columns.first().map_or(0, |it| it.entries.len());
    let keys = lines.map(|line| joined(key.iter().map(|at| &columns[*at].entries[line])));
    let (mut count, mut seen) = (0, HashSet::new());
    for key in keys.filter(|key| !key.is_empty()) {
        count += 1;
        seen.insert(name::fold(&key).into_owned());
    }
    (count, seen.len())
}

/// The key columns of a new table. A column of stats is none: editing a stat would then make another row.
pub(super) fn choose(columns: &[Incoming<'_>]) -> Vec<usize> {
    let Some(first) = columns.first() else { return Vec::new() };
    let count = first.entries.len();
    let different = |key: &[usize]| tally(columns, key).1;
    let is_unique = |at: &usize| different(&[*at]) == count;
    let is_filled = |at: &usize| columns[*at].values().next().is_some();
    let is_text = |at: &usize| {
        use ColumnType::{Enum, Reference, Text};
        matches!(columns[*at].column_type, Some(Text | Enum | Reference)) && is_filled(at)
    };
    let can_name = |at: &usize| is_text(at) || is_numbering(&columns[*at].heading);
    let counts_up = count > 1
        && first
            .entries
            .is_sorted_by(|a, b| matches!((a, b), (Entry::Number(a), Entry::Number(b)) if a + 1.0 == *b));
    let is_stage = matches!(first.column_type, Some(ColumnType::Range | ColumnType::Date));
    let leading = Some(0).filter(|at| can_name(at) || counts_up || is_stage);

    let mut promised: Vec<usize> =
        (0..columns.len()).filter(|at| promises_key(&columns[*at].heading)).collect();
    promised.sort_by_key(|at| rank(&columns[*at].heading));
    let named = promised.iter().copied().find(is_filled);
    let unique = promised.iter().copied().find(is_unique);
    if let Some(at) = unique.or_else(|| leading.filter(|at| named.is_none() && is_unique(at))) {
        return vec![at];
    }
    let worded = || (0..columns.len()).filter(is_text).find(is_unique).filter(|_| named.is_none());
    if let Some(at) = worded() {
        return vec![at];
    }
    let Some(at) = named.or(leading) else { return Vec::new() };
    // In a long table, such as one row for each unit and stat, it takes several columns together.
    let mut together: Vec<usize> =
        [at].into_iter().chain((at + 1..columns.len()).take_while(can_name)).take(MOST_KEY_COLUMNS).collect();
    let is_long = 3 * different(&[at]) <= 2 * count;
    let length = (2..=together.len()).find(|length| is_long && different(&together[..*length]) == count);
    together.truncate(length.unwrap_or(1));
    together
}

/// Unreal puts the row names before the columns, which may hold the key again.
pub(super) fn repeats_row_names(table: &Table, columns: &[Incoming<'_>]) -> bool {
    let has_key = columns.iter().any(|it| it.existing.is_some_and(|it| Some(it.id) == table.key_column));
    columns.first().is_some_and(|first| {
        let are_keys = || first.values().all(|(_, cell)| table.row_keyed(&cell.text).is_some());
        has_key
            && first.existing.is_none()
            && (first.heading == "---" || (first.heading == "Name" && are_keys()))
    })
}

/// The column that stands in for an existing table's key column, where the file has none of that name.
pub(super) fn find_stand_in<'a>(
    table: &'a Table,
    columns: &mut [Incoming<'a>],
    notes: &mut Notes,
) -> Result<Option<usize>, ImportError> {
    let own = table.key_column.and_then(|id| table.column(id));
    let is_there =
        columns.iter().any(|column| column.existing.is_some_and(|it| Some(it.id) == table.key_column));
    if is_there || (own.is_none() && table.row_count() == 0) {
        return Ok(None);
    }
    let has_words = |column: &Incoming<'_>| column.values().any(|(_, cell)| !cell.is_number());
    let known = |column: &Incoming<'_>| {
        let cells =
            column.values().filter(|(_, cell)| table.row_keyed(&name::normalize(&cell.text)).is_some());
        cells.map(|(_, cell)| &cell.text).collect::<HashSet<_>>().len()
    };
    let all = || columns.iter().enumerate().filter(|(_, column)| !column.is_computed());
    let promised =
        all().filter_map(|(at, column)| Some((known(column) == 0, rank(&column.heading)?, at))).min();
    let by_keys = || {
        let worded = all().filter(|(_, column)| column.existing.is_none() && has_words(column));
        worded
            .rev()
            .map(|(at, column)| (known(column), at))
            .max_by_key(|(known, _)| *known)
            .filter(|(known, _)| *known > 0)
    };
    let leading = || columns.first().filter(|it| it.existing.is_none() && has_words(it)).map(|_| 0);
    let found = match promised {
        Some((false, _, at)) => Some(at),
        _ => by_keys().map(|(_, at)| at).or(promised.map(|(.., at)| at)).or_else(leading),
    };
    let Some(own) = own else { return Ok(found) };
    let at =
        found.ok_or_else(|| ImportError::NoKey { table: table.name.clone(), column: own.name.clone() })?;
    notes.push(format!(
        "The file has no column {}, so rows were matched by {}.",
        own.name,
        columns[at].title()
    ));
    if columns[at].existing.is_none() {
        columns[at].bind(own);
    }
    Ok(Some(at))
}
