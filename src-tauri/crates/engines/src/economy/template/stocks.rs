//! A new table of stocks, from the names that a table of actions uses.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Gap, Id, Table};
use prumo_present::{Answer, Failure};

use super::{ACTION, AMOUNTS};
use crate::shapes::add_shaped;
use crate::wiring::{Editor, entries, kind, named_like, words_of};

/// A column with more different words than this names no stocks.
const MOST_STOCKS: usize = 20;

/// The words of columns such as `Resource`; or else those of several headings such as `Gold cost`.
pub(super) fn named_in(table: &Table) -> Vec<String> {
    let is_words = |it: &&Column| matches!(it.column_type, ColumnType::Text | ColumnType::Enum);
    let of_words: Vec<&Column> = table.columns().filter(is_words).collect();
    let inputs = AMOUNTS.iter().filter_map(|it| kind(ACTION).input(it.1));
    let columns = inputs
        .filter_map(|it| named_like(&format!("{} {}", it.name, it.like), false, &of_words, |it| &it.name));
    let mut words: Vec<String> =
        columns.flat_map(|it| entries(table, it).filter_map(|it| it.key())).collect();
    let priced = table.columns().filter_map(|it| match words_of(&it.name).as_slice() {
        [a, b] if b == "cost" || b == "price" => Some(a.clone()),
        [a, b] if a == "cost" || a == "price" => Some(b.clone()),
        _ => None,
    });
    let priced: Vec<String> = priced
        .filter(|it| !["base", "growth", "initial", "multiplier", "mult"].contains(&it.as_str()))
        .collect();
    words.extend(if priced.len() > 1 { priced } else { Vec::new() });
    Some(different(words.iter().map(String::as_str))).filter(|it| it.len() <= MOST_STOCKS).unwrap_or_default()
}

fn different<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for word in words.map(str::trim).filter(|it| !it.is_empty()) {
        all.extend((!all.iter().any(|it| name::same(it, word))).then(|| word.to_owned()));
    }
    all
}

/// The keys are the names as they were typed, so that cells which hold those names find them.
pub(super) fn add_table(editor: &mut Editor<'_, '_>, names: &str) -> Answer<Id> {
    let (table, names) =
        (add_shaped(editor.draft, "stocks", None, None)?, different(names.split([',', ';'])));
    let key =
        editor.draft.content().table(table).and_then(|it| it.key_column).ok_or_else(Failure::outdated)?;
    for name in names {
        let row = editor.draft.add_rows(table, Gap::Last, 1, None)?[0];
        editor.enter(row, &key.to_string(), &name)?;
    }
    Ok(table)
}
