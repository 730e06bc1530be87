//! Writes a file's lines into a table.

use std::cell::LazyCell;
use std::collections::HashSet;

use prumo_model::{Draft, Entry, Id, Project, Table, Typing};
use prumo_words::{MOST_NAMED, counted, listed};

use super::columns::Incoming;
use super::keeping::{Keeper, Verdict};
use super::matching::Destination;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportedItem, Notes};

pub(super) struct Writer<'a, 's> {
    /// As it was before the import.
    pub table: &'a Table,
    pub columns: &'a [Incoming<'a>],
    /// The id of each of `columns`.
    pub ids: &'a [Id],
    /// Those of `columns` that the rows were found by.
    pub key: &'a [usize],
    /// A column that the file does not have, and what new rows get in it.
    pub date: Option<(Id, Entry)>,
    pub source: &'a ImportFile<'s>,
}

impl Writer<'_, '_> {
    pub fn store(
        &self,
        draft: &mut Draft<'_>,
        destinations: &[Destination<'_>],
        item: &mut ImportedItem,
        notes: &mut Notes,
    ) -> Result<(), ImportError> {
        let &Self { table, columns, ids, .. } = self;
        let fields: Vec<String> = ids.iter().map(Id::to_string).collect();
        let mut keepers: Vec<_> = columns.iter().map(|it| Keeper::new(draft.base(), table, it)).collect();
        let (absent_key, absent): (Vec<_>, Vec<_>) = (table.columns())
            .filter(|it| {
                it.formula.is_none()
                    && it.column_type != prumo_model::ColumnType::Children
                    && !ids.contains(&it.id)
                    && self.date.as_ref().is_none_or(|(column, _)| *column != it.id)
            })
            .partition(|it| Some(it.id) == table.key_column);
        let (blank, defaulted): (Vec<_>, Vec<_>) =
            absent.into_iter().partition(|it| it.default == Entry::Blank);

        for (index, destination) in destinations.iter().enumerate() {
            if index % 2048 == 0 {
                self.source
                    .report("Adding the rows", 0.3 + 0.7 * index as f64 / destinations.len() as f64)?;
            }
            match destination {
                Destination::Existing(row) => {
                    let before = draft.edit_count();
                    for (at, keeper) in keepers.iter_mut().enumerate() {
                        // The key found this row, though perhaps in another case, and stays as it is.
                        let is_key = self.key.contains(&at) && columns[at].existing.is_some();
                        if !is_key && keeper.judge(Some(row), index) == Verdict::Write {
                            draft.set(row.id, &fields[at], columns[at].entries[index].to_json())?;
                        }
                    }
                    item.count(false, draft.edit_count() > before);
                }
                Destination::New(key) => {
                    let mut cells = Vec::with_capacity(columns.len());
                    for (at, keeper) in keepers.iter_mut().enumerate() {
                        if keeper.judge(None, index) == Verdict::Write {
                            cells.push((ids[at], columns[at].entries[index].clone()));
                        }
                    }
                    cells.extend(defaulted.iter().map(|it| (it.id, it.default.clone())));
                    cells.extend(self.date.clone());
                    for column in &absent_key {
                        let entry = column.column_type.read(key, Typing::Script);
                        if column.column_type.suits(&entry) {
                            cells.push((column.id, entry));
                        }
                    }
                    draft.append_row(table.id, key, cells)?;
                    item.count(true, true);
                }
            }
        }
        let after = LazyCell::new(|| Project::new(draft.content().clone()));
        let new_row = |index: usize| match &destinations[index] {
            Destination::New(key) => Some((&*after, after.table(table.id)?.row_keyed(key)?.id)),
            Destination::Existing(_) => None,
        };
        notes.extend(keepers.iter().filter_map(|keeper| keeper.note(new_row)));
        for (absent, state) in [(blank, "blank"), (defaulted, "at their defaults")] {
            if item.added > 0 && !absent.is_empty() {
                let names: Vec<&str> = absent.iter().map(|column| column.name.as_str()).collect();
                let count = counted(item.added as usize, "new row");
                notes.push(format!("Not in the file, and so {state} in {count}: {}.", names.join(", ")));
            }
        }
        Ok(())
    }
}

/// Rows that the file does not have go only if the user asks.
pub(super) fn remove_missing(
    draft: &mut Draft<'_>,
    table: &Table,
    destinations: &[Destination<'_>],
    options: &ImportOptions,
    item: &mut ImportedItem,
    notes: &mut Notes,
) -> Result<(), ImportError> {
    let found: HashSet<Id> = destinations
        .iter()
        .filter_map(|it| if let Destination::Existing(row) = it { Some(row.id) } else { None })
        .collect();
    let (ids, keys): (Vec<Id>, Vec<&str>) =
        table.rows().filter(|row| !found.contains(&row.id)).map(|row| (row.id, row.key.as_str())).unzip();
    if ids.is_empty() {
        return Ok(());
    }
    let (count, keys) = (counted(ids.len(), "row"), listed(&keys, MOST_NAMED));
    if options.remove_missing {
        item.removed = ids.len() as u32;
        notes.push(format!("Removed {count} that the file does not have: {keys}."));
        draft.remove_all(&ids)?;
    } else {
        notes.offer(
            "--remove-missing",
            format!("Kept {count} that the file does not have: {keys}. You can remove such rows."),
        );
    }
    Ok(())
}
