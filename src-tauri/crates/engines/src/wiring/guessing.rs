//! Guesses by names and types. A guess connects nothing: it is shown, or it prefills a picker.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Entry, Project, Table};

use super::usual::Input;

/// The cells that are looked at to tell what a column holds.
const CELLS_SEEN: usize = 200;

/// `baseHP_max` gives base, hp and max.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.push(letter);
    }
    let folded = name::fold(&spaced);
    folded.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// The one that has the first of the usual names; or, if `in_part`, the shortest that has a starred one as a word.
pub(crate) fn named_like<T: Copy>(
    usual: &str,
    in_part: bool,
    among: &[T],
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let names: Vec<Vec<String>> = among.iter().map(|it| words_of(name_of(it))).collect();
    let find = |wanted: &str| {
        let all = names.iter().zip(among);
        match wanted.strip_prefix('*') {
            Some(word) if in_part => {
                all.filter(|it| it.0.iter().any(|it| it == word)).min_by_key(|it| it.0.concat().len())
            }
            _ => {
                let wanted = words_of(wanted).concat();
                all.into_iter().find(|it| it.0.concat() == wanted)
            }
        }
    };
    usual.split_whitespace().find_map(find).map(|it| *it.1)
}

/// For tables, any of the usual names may be one word of a longer one.
pub(crate) fn table_like<'a>(usual: &str, among: &[&'a Table]) -> Option<&'a Table> {
    let starred: String = usual.split_whitespace().map(|it| format!("*{it} ")).collect();
    [false, true].into_iter().find_map(|in_part| named_like(&starred, in_part, among, |it| &it.name))
}

pub(crate) fn entries<'a>(table: &'a Table, column: &Column) -> impl Iterator<Item = &'a Entry> {
    let id = column.id;
    table.rows().map(move |row| table.entry(row, id)).filter(|it| **it != Entry::Blank).take(CELLS_SEEN)
}

/// The table that has the most of the keys that a column of words lists, if it has over half of them.
pub(super) fn table_of_keys<'a>(project: &'a Project, table: &Table, column: &Column) -> Option<&'a Table> {
    if let Some(other) = column.other_table() {
        return project.table(other);
    }
    let cells: Vec<String> = entries(table, column).filter_map(Entry::key).collect();
    let keys: Vec<&str> =
        cells.iter().flat_map(|it| it.split(prumo_sim::KEY_SEPARATORS)).map(str::trim).collect();
    let others = project.tables().filter(|it| it.id != table.id);
    let found = others.map(|other| (keys.iter().filter(|key| other.row_keyed(key).is_some()).count(), other));
    found.max_by_key(|it| it.0).filter(|it| 2 * it.0 > keys.len()).map(|it| it.1)
}

pub(super) fn is_thrown(column: &Column) -> bool {
    matches!(column.column_type, ColumnType::Dice | ColumnType::Range)
}

impl Input {
    /// Whether a column's cells could fill it.
    pub(crate) fn fits(&self, project: &Project, table: &Table, column: &Column) -> bool {
        use ColumnType::{Boolean, Children, Enum, Formula, List, Range, Reference, Text};
        let is_number =
            column.column_type.is_numeric() || (column.column_type == Formula && !column.is_callable());
        let is_link = [table.key_column, table.parent_column].contains(&Some(column.id));
        !is_link
            && match (self.column_type, column.column_type) {
                (List | Reference | Children, Reference | Children) => true,
                (List | Children, List | Text | Enum)
                    if self.table.is_some() && entries(table, column).next().is_none() =>
                {
                    true
                }
                (List | Reference | Children, List | Text | Enum) => {
                    table_of_keys(project, table, column).is_some()
                }
                (List | Reference | Children, _) => false,
                (Text | Enum, given) => matches!(given, Text | Enum | Reference | List),
                (Boolean, given) => given == Boolean,
                (Formula, _) => {
                    column.is_callable()
                        || (self.without.is_none() && (is_number || column.column_type == Boolean))
                }
                _ if self.takes_formula && column.is_callable() => true,
                (wanted, _) => is_number || (is_thrown(column) && (self.takes_dice || wanted == Range)),
            }
    }
}
