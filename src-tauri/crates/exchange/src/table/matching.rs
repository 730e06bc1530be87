//! Which row of the table each line of the file is.

use std::collections::{HashMap, HashSet, VecDeque};

use prumo_formula::name;
use prumo_model::{Table, TableRow};
use prumo_words::{MOST_NAMED, counted, excerpt, listed};

use super::columns::Incoming;
use super::keys::joined;
use crate::Notes;

pub(super) enum Destination<'a> {
    Existing(&'a TableRow),
    /// A new row, with its key.
    New(String),
}

impl Destination<'_> {
    pub fn key(&self) -> &str {
        match self {
            Self::Existing(row) => &row.key,
            Self::New(key) => key,
        }
    }
}

/// Rows are found by the columns `by`. New ones are named by `own`, the table's key column, if the file has it.
pub(super) fn destinations<'a>(
    table: &'a Table,
    by: &[&Incoming<'_>],
    own: Option<&Incoming<'_>>,
    count: usize,
    notes: &mut Notes,
) -> Vec<Destination<'a>> {
    let spell = |columns: &[&Incoming<'_>]| -> Vec<String> {
        (0..count).map(|line| joined(columns.iter().map(|it| &it.entries[line]))).collect()
    };
    let is_by_parent =
        matches!(by, [only] if only.existing.is_some_and(|it| Some(it.id) == table.parent_column));
    let (rows, mut keys) = if by.is_empty() {
        notes.push("No column names the rows, so they go by their order: 1, 2, 3…".to_owned());
        let rows = table.rows().map(Some).chain(std::iter::repeat(None)).take(count);
        (rows.collect(), (1..=count).map(|number| number.to_string()).collect())
    } else {
        let keys = spell(by);
        (find_rows(table, by, &keys, is_by_parent), keys)
    };
    let naming = own.map_or_else(|| by.to_vec(), |own| vec![own]);
    if own.is_some_and(|own| !matches!(by, [only] if only.index == own.index)) {
        keys = spell(&naming);
    }

    // A key that is made up must not take one that a later line has typed.
    let typed: HashSet<_> = keys.iter().map(|key| name::fold(key)).collect();
    let mut given: HashSet<String> = table.rows().map(|row| name::fold(&row.key).into()).collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    let mut made_up = Vec::new();
    let mut destinations = Vec::with_capacity(count);
    for (index, (key, row)) in keys.iter().zip(rows).enumerate() {
        destinations.push(match row {
            Some(row) => Destination::Existing(row),
            None if !key.is_empty() && !is_by_parent && given.insert(name::fold(key).into()) => {
                Destination::New(key.clone())
            }
            None => {
                let stem = if key.is_empty() { "row" } else { key };
                let number = last_numbers.entry(key).or_insert(usize::from(!key.is_empty() && !is_by_parent));
                let free = loop {
                    *number += 1;
                    let candidate = format!("{stem}_{number}");
                    let folded = name::fold(&candidate).into_owned();
                    if !typed.contains(folded.as_str()) && given.insert(folded) {
                        break candidate;
                    }
                };
                made_up.push((index, free.clone()));
                Destination::New(free)
            }
        });
    }
    if let (Some((index, key)), Some(column), false) = (made_up.first(), naming.first(), is_by_parent) {
        let titles = listed(&naming.iter().map(|it| it.title()).collect::<Vec<_>>(), MOST_NAMED);
        let (count, key, line) =
            (counted(made_up.len(), "row"), excerpt(key), column.at(column.line(*index).0));
        notes.push(format!(
            "{titles} is repeated or empty in {count}. Each has a key of its own, such as {key} for {line}."
        ));
    }
    destinations
}

/// Repeats pair off in order: the file's second wolf is the table's second wolf.
fn find_rows<'a>(
    table: &'a Table,
    by: &[&Incoming<'_>],
    keys: &[String],
    is_by_parent: bool,
) -> Vec<Option<&'a TableRow>> {
    let mut found = vec![None; keys.len()];
    let mut taken = HashSet::new();
    let in_cell = |row: &TableRow| joined(by.iter().filter_map(|it| Some(table.entry(row, it.existing?.id))));
    // What to know a row by, and how loosely: `Dire Wolf` finds `dire_wolf` if nothing is closer.
    type Pass<'a> = (&'a dyn Fn(&TableRow) -> String, fn(&str) -> String);
    let passes: [Pass<'_>; 5] = [
        (&in_cell, str::to_owned),
        (&in_cell, |key| name::fold(key).into()),
        // A spreadsheet saves 007 as 7.
        (&in_cell, |key| key.parse::<u64>().map_or_else(|_| key.to_owned(), |number| number.to_string())),
        (&|row| row.key.to_string(), |key| name::fold(key).into()),
        (&|row| row.key.to_string(), |key| name::fold(key).replace(' ', "_")),
    ];
    for (of_row, spell) in passes.into_iter().take(if is_by_parent || by.len() > 1 { 3 } else { 5 }) {
        let mut waiting: HashMap<String, VecDeque<&TableRow>> = HashMap::new();
        for row in table.rows().filter(|row| !taken.contains(&row.id)) {
            waiting.entry(spell(&of_row(row))).or_default().push_back(row);
        }
        if by.iter().any(|it| it.existing.is_none()) {
            waiting.remove("");
        }
        if waiting.is_empty() {
            continue;
        }
        for (key, found) in keys.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = waiting.get_mut(&spell(key)).and_then(VecDeque::pop_front);
            taken.extend(found.map(|row| row.id));
        }
    }
    found
}
