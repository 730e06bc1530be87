//! A file keeps the names that it was written with, so a column keeps those that it and its labels had.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{Column, Draft, Label, ModelError};

/// Notes the columns and labels that a draft renames, and carries a row's new key into the texts that a workbook
/// looks it up by. It is the last step of a user's edit.
pub fn remember_renames(draft: &mut Draft<'_>) -> Result<(), ModelError> {
    crate::formats::workbook::follow_renamed_rows(draft)?;
    for (table, old) in
        draft.base().tables().flat_map(|table| table.columns().map(|column| (table.id, column)))
    {
        let Some(new) = draft.content().table(table).and_then(|table| table.column(old.id)) else { continue };
        if old.name == new.name && old.labels == new.labels {
            continue;
        }
        let (mut names, mut labels) = (new.former_names.clone(), new.former_labels.clone());
        names.insert(old.name.clone(), true.into());
        names.retain(|former, _| !name::same(former, &new.name));
        for label in old.labels.iter().filter(|it| new.label_named(&it.name).is_none()) {
            labels.insert(label.name.clone(), label.number.into());
        }
        labels.retain(|former, number| {
            new.label_named(former).is_none() && new.labels.iter().any(|it| *number == it.number)
        });
        draft.set(old.id, "former_names", names)?;
        draft.set(old.id, "former_labels", labels)?;
    }
    Ok(())
}

pub(crate) fn was_called(column: &Column, wanted: &str) -> bool {
    column.former_names.keys().any(|former| name::same(former, wanted))
}

/// The label that had this name, unless another has it now.
pub(crate) fn label_once_called<'a>(column: &'a Column, wanted: &str) -> Option<&'a Label> {
    let (_, number) = column.former_labels.iter().find(|(former, _)| name::same(former, wanted))?;
    column
        .labels
        .iter()
        .find(|label| *number == label.number)
        .filter(|_| column.label_named(wanted).is_none())
}

/// Pairs the items that a new list has in place of old ones: as many, between the same neighbours. `places` gives
/// each old item's index among the `count` new ones, where that is known.
pub(crate) fn in_same_place(places: &[Option<usize>], count: usize) -> Vec<(usize, usize)> {
    let taken: HashSet<usize> = places.iter().flatten().copied().collect();
    let (mut pairs, mut start) = (Vec::new(), 0);
    for run in places.chunk_by(|a, b| a.is_none() && b.is_none()) {
        let end = start + run.len();
        let first = start.checked_sub(1).and_then(|at| places[at]).map_or(0, |before| before + 1);
        let between = first..places.get(end).copied().flatten().unwrap_or(count);
        if run[0].is_none() && between.len() == run.len() && !between.clone().any(|at| taken.contains(&at)) {
            pairs.extend((start..end).zip(between));
        }
        start = end;
    }
    pairs
}
