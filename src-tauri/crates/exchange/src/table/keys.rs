//! Which column of a file names its rows.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, DecimalMark, Entry, Table, read_number};

use super::columns::{Incoming, letters};
use crate::ImportError;

/// Headings that promise a key, the best first. `---` is Unreal's.
const IDENTIFIERS: &[&str] = &["---", "id", "key", "identifier", "slug", "code", "rowname"];
const NAMES: &[&str] = &["name", "nome", "nombre", "nom", "title"];

fn rank(heading: &str) -> Option<usize> {
    let letters = letters(heading);
    IDENTIFIERS.iter().chain(NAMES).position(|word| *word == letters || *word == heading)
}

pub(super) fn is_identifier(heading: &str) -> bool {
    rank(heading).is_some_and(|rank| rank < IDENTIFIERS.len())
}

/// The key column of a new table. A column of stats is none: editing a stat would then make another row.
pub(super) fn choose(columns: &[Incoming<'_>]) -> Option<usize> {
    let is_unique = |at: &usize| {
        let mut seen = HashSet::new();
        columns[*at]
            .entries
            .iter()
            .all(|it| it.key().is_some_and(|key| seen.insert(name::fold(&key).into_owned())))
    };
    let is_filled = |at: &usize| columns[*at].values().next().is_some();
    let is_text = |at: &usize| columns[*at].column_type == Some(ColumnType::Text) && is_filled(at);
    let first = columns.first()?;
    let counts_up = first.entries.len() > 1
        && first
            .entries
            .is_sorted_by(|a, b| matches!((a, b), (Entry::Number(a), Entry::Number(b)) if a + 1.0 == *b));
    let words = name::from_label(&first.heading).to_lowercase();
    let is_numbering = ["level", "lvl", "lv"].contains(&words.as_str())
        || words.ends_with("_id")
        || first.heading.ends_with("Id");
    let leading = Some(0).filter(|at| is_text(at) || counts_up || is_numbering);

    let mut promised: Vec<usize> =
        (0..columns.len()).filter(|at| rank(&columns[*at].heading).is_some()).collect();
    promised.sort_by_key(|at| rank(&columns[*at].heading));
    (promised.iter().copied().find(is_unique))
        .or_else(|| promised.iter().copied().find(is_filled))
        .or_else(|| leading.filter(is_unique))
        .or_else(|| (0..columns.len()).filter(is_text).find(is_unique))
        .or(leading)
}

/// The column that stands in for an existing table's key column, where the file has none of that name.
pub(super) fn find_stand_in<'a>(
    table: &'a Table,
    columns: &mut [Incoming<'a>],
    notes: &mut Vec<String>,
) -> Result<Option<usize>, ImportError> {
    let own = table.key_column.and_then(|id| table.column(id));
    let is_there =
        columns.iter().any(|column| column.existing.is_some_and(|it| Some(it.id) == table.key_column));
    if is_there || (own.is_none() && table.row_count() == 0) {
        return Ok(None);
    }
    let has_words = |column: &Incoming<'_>| {
        column.values().any(|(_, cell)| {
            read_number(&cell.text, DecimalMark::Point)
                .or(read_number(&cell.text, DecimalMark::Comma))
                .is_none()
        })
    };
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
