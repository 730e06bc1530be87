//! Which row of the table each line of the file is.

use std::collections::{HashMap, HashSet, VecDeque};

use prumo_formula::name;
use prumo_model::{Entry, Table, TableRow};

use super::columns::Incoming;
use crate::wording::{counted, excerpt};

pub(super) enum Destination<'a> {
    Existing(&'a TableRow),
    /// A new row, with its key.
    New(String),
}

pub(super) fn destinations<'a>(
    table: &'a Table,
    key: Option<&Incoming<'_>>,
    count: usize,
    notes: &mut Vec<String>,
) -> Vec<Destination<'a>> {
    let Some(column) = key else {
        notes.push("No column names the rows, so they go by their order: 1, 2, 3…".to_owned());
        let new = |index: usize| name::unused(&(index + 1).to_string(), |key| table.row_keyed(key).is_some());
        let mut rows = table.rows();
        return (0..count)
            .map(|index| rows.next().map_or_else(|| Destination::New(new(index)), Destination::Existing))
            .collect();
    };
    let keys: Vec<String> = column.entries.iter().map(|entry| entry.key().unwrap_or_default()).collect();
    let rows = find_rows(table, column, &keys);

    // A key that is made up must not take one that a later line has typed.
    let typed: HashSet<_> = keys.iter().map(|key| name::fold(key)).collect();
    let mut given: HashSet<String> = table.rows().map(|row| name::fold(&row.key).into()).collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    let mut made_up = Vec::new();
    let mut destinations = Vec::with_capacity(count);
    for ((key, row), (line, _)) in keys.iter().zip(rows).zip(column.cells()) {
        destinations.push(match row {
            Some(row) => Destination::Existing(row),
            None if !key.is_empty() && given.insert(name::fold(key).into()) => Destination::New(key.clone()),
            None => {
                let stem = if key.is_empty() { "row" } else { key };
                let number = last_numbers.entry(key).or_insert(usize::from(!key.is_empty()));
                let free = loop {
                    *number += 1;
                    let candidate = format!("{stem}_{number}");
                    let folded = name::fold(&candidate).into_owned();
                    if !typed.contains(folded.as_str()) && given.insert(folded) {
                        break candidate;
                    }
                };
                made_up.push((line, free.clone()));
                Destination::New(free)
            }
        });
    }
    if let Some((line, key)) = made_up.first() {
        let (title, count, key) = (column.title(), counted(made_up.len(), "row"), excerpt(key));
        notes.push(format!("{title} is repeated or empty in {count}. Each has a key of its own, such as {key} for line {line}."));
    }
    destinations
}

/// Repeats pair off in order: the file's second wolf is the table's second wolf.
fn find_rows<'a>(table: &'a Table, column: &Incoming<'_>, keys: &[String]) -> Vec<Option<&'a TableRow>> {
    let mut found = vec![None; keys.len()];
    let mut taken = HashSet::new();
    let in_cell = |row: &TableRow| {
        let entry = column.existing.map_or(&Entry::Blank, |column| table.entry(row, column.id));
        entry.key().unwrap_or_default()
    };
    // What to know a row by, and how loosely: `Dire Wolf` finds `dire_wolf` if nothing is closer.
    type Pass<'a> = (&'a dyn Fn(&TableRow) -> String, fn(&str) -> String);
    let passes: [Pass<'_>; 4] = [
        (&in_cell, str::to_owned),
        (&in_cell, |key| name::fold(key).into()),
        (&|row| row.key.to_string(), |key| name::fold(key).into()),
        (&|row| row.key.to_string(), |key| name::fold(key).replace(' ', "_")),
    ];
    for (of_row, spell) in passes {
        let mut waiting: HashMap<String, VecDeque<&TableRow>> = HashMap::new();
        for row in table.rows().filter(|row| !taken.contains(&row.id)) {
            waiting.entry(spell(&of_row(row))).or_default().push_back(row);
        }
        if column.existing.is_none() {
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
