//! Adds and updates a plan's rows. The designer's formulas stay.

use std::collections::HashSet;

use prumo_model::{ColumnType, Draft, Entry, Fields, Id, Kind, ModelError, TableRow};

use super::columns::Destination;
use super::{PARENT, SLOT, TablePlan, column_from, some_of};
use crate::{ImportedItem, Notes};

pub(super) fn store(
    draft: &mut Draft<'_>,
    plan: &TablePlan,
    columns: &[Destination],
    item: &mut ImportedItem,
) -> Result<(), ModelError> {
    for planned in &plan.rows {
        let table = draft.content().table(item.id).ok_or(ModelError::Missing(item.id))?;
        let row = table.row_keyed(&planned.key);
        let mut cells = Fields::new();
        for (destination, cell) in columns.iter().zip(&planned.cells) {
            let (column, Some(cell)) = (&destination.column, cell) else { continue };
            let old = row.map_or(&Entry::Blank, |row| table.entry(row, column.id));
            let is_computed = column.formula.is_some()
                || (old.formula().is_some() && column.column_type != ColumnType::Formula);
            let new = destination.entry(cell);
            if !is_computed && new != *old {
                cells.insert(column.id.to_string(), new.to_json());
            }
        }
        let Some(row) = row.map(|row| row.id) else {
            draft.add(Kind::Row, item.id, None, &planned.key, cells)?;
            item.added += 1;
            continue;
        };
        let before = draft.edit_count();
        cells.into_iter().try_for_each(|(column, cell)| draft.set(row, &column, cell))?;
        *if draft.edit_count() > before { &mut item.changed } else { &mut item.unchanged } += 1;
    }
    Ok(())
}

/// Rows that the file lacks go only if asked. A list that got shorter is a change to its parent, and always applies.
pub(super) fn settle_missing(
    draft: &mut Draft<'_>,
    plan: &TablePlan,
    plans: &[TablePlan],
    removes_missing: bool,
    item: &mut ImportedItem,
    notes: &mut Notes,
) -> Result<(), ModelError> {
    let keys = |plan: &TablePlan| plan.rows.iter().map(|row| row.key.clone()).collect::<HashSet<_>>();
    let (table, planned) = (draft.content().table(item.id).ok_or(ModelError::Missing(item.id))?, keys(plan));
    let mut missing: Vec<&TableRow> =
        table.rows().filter(|row| !planned.contains(row.key.as_str())).collect();
    let parent = plan.columns.iter().find(|it| it.source == PARENT).and_then(|it| it.references.as_ref());
    let parents = plans.iter().find(|it| Some(&it.source) == parent).map(keys);
    if let Some((parents, slot)) = parents.zip(column_from(table, SLOT)) {
        missing.retain(|row| {
            let was_imported = *table.entry(row, slot.id) != Entry::Blank;
            was_imported && table.parent_key(row).is_some_and(|key| parents.contains(&key))
        });
    }
    if missing.is_empty() {
        return Ok(());
    }
    let names = some_of(&missing.iter().map(|row| row.key.to_string()).collect::<Vec<_>>());
    if parent.is_none() && !removes_missing {
        notes.push(format!("These rows of {} are not in the file, and were kept: {names}.", item.name));
        return Ok(());
    }
    notes.push(format!("These rows of {} are not in the file, and were removed: {names}.", item.name));
    let ids: Vec<Id> = missing.iter().map(|row| row.id).collect();
    item.removed = ids.len() as u32;
    draft.remove_all(&ids)
}
