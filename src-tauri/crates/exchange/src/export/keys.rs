//! Rows that the game could not find by their key column.

use prumo_formula::name;
use prumo_model::{Table, TableRow};
use prumo_words::{counted, excerpt};

/// One for the blank cells of the key column, and one for the repeats.
pub(super) fn warnings(table: &Table) -> Vec<String> {
    let Some(column) = table.key_column.and_then(|id| table.column(id)) else { return Vec::new() };
    let typed = |row: &TableRow| table.entry(row, column.id).key();
    let is_repeat = |row: &&TableRow| typed(row).is_some_and(|key| !name::same(&key, &row.key));
    let blank: Vec<_> = table.rows().filter(|row| typed(row).is_none()).collect();
    let repeated: Vec<_> = table.rows().filter(is_repeat).collect();
    let warning = |rows: Vec<&TableRow>| {
        let first = rows.first()?;
        let fault = typed(first).map_or("is blank".to_owned(), |key| format!("repeats {}", excerpt(&key)));
        let more = match rows.len() - 1 {
            0 => String::new(),
            more => format!(" The same goes for {} below it.", counted(more, "row")),
        };
        let (place, number) = (format!("{}.{}", table.name, column.name), table.index_of(first) + 1);
        Some(format!(
            "The key {place} {fault} in row {number}, so references call that row {}.{more}",
            first.key
        ))
    };
    [blank, repeated].into_iter().filter_map(warning).collect()
}
