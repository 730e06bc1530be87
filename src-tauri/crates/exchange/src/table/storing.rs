//! Adds a file's new columns to a table, and the new labels to its enums.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, Draft, Entry, Fields, Id, Kind, Table, Typing};
use prumo_words::{MOST_NAMED, counted, listed};

use super::columns::Incoming;
use crate::{ImportError, ImportedItem, Notes, limits};

/// Gives the id of each column of the file.
pub(super) fn store(
    draft: &mut Draft<'_>,
    table: &Table,
    columns: &[Incoming<'_>],
    item: &mut ImportedItem,
    notes: &mut Notes,
) -> Result<Vec<Id>, ImportError> {
    let has_headings = columns.iter().any(|it| !it.heading.is_empty());
    let mut ids = Vec::new();
    for column in columns {
        let column_type = column.column_type.unwrap_or(ColumnType::Text);
        if column.is_renamed {
            notes.push(format!("{} goes into {}, which had that name before.", column.title(), column.name));
        }
        let id = match column.existing {
            Some(existing) if existing.column_type == column_type => existing.id,
            Some(existing) => {
                notes.push(format!("{} is now a {} column.", existing.name, column_type.name()));
                if column_type != ColumnType::Reference {
                    draft.enter(existing.id, "type", column_type.name(), Typing::Script)?;
                }
                existing.id
            }
            None => {
                let name = &column.name;
                if *name != column.plain_name() || (column.heading.is_empty() && has_headings) {
                    let why = if column.heading.is_empty() { "has no heading" } else { "repeats a heading" };
                    notes.push(format!(
                        "Column {} of the file {why}, and is called {name}.",
                        column.index + 1
                    ));
                }
                item.new_columns.push(name.clone());
                add(draft, table.id, column, column_type)?
            }
        };
        if column_type == ColumnType::Enum && !column.is_computed() {
            add_labels(draft, table.id, id, column, notes)?;
        }
        ids.push(id);
    }
    Ok(ids)
}

fn add(draft: &mut Draft<'_>, table: Id, column: &Incoming<'_>, of: ColumnType) -> Result<Id, ImportError> {
    let of = if of == ColumnType::Reference { ColumnType::Text } else { of };
    let label = if column.name == column.heading { "" } else { &column.heading };
    let fields = [("type", of.name()), ("label", label), ("note", column.note)];
    let fields: Fields = fields
        .into_iter()
        .filter(|(_, it)| !it.is_empty())
        .map(|(field, it)| (field.into(), it.into()))
        .collect();
    Ok(draft.add(Kind::Column, table, None, &column.name, fields)?)
}

/// A column becomes a reference once it has its cells, since those tell which table it refers to.
pub(super) fn link(draft: &mut Draft<'_>, columns: &[Incoming<'_>], ids: &[Id]) -> Result<(), ImportError> {
    let reference = Some(ColumnType::Reference);
    for (column, id) in columns.iter().zip(ids) {
        if column.column_type == reference && column.existing.map(|it| it.column_type) != reference {
            draft.enter(*id, "type", ColumnType::Reference.name(), Typing::Script)?;
        }
    }
    Ok(())
}

/// New labels go last, so that the others keep their numbers.
fn add_labels(
    draft: &mut Draft<'_>,
    table: Id,
    id: Id,
    column: &Incoming<'_>,
    notes: &mut Notes,
) -> Result<(), ImportError> {
    let old = draft
        .content()
        .table(table)
        .and_then(|it| it.column(id))
        .map(|it| it.labels.clone())
        .unwrap_or_default();
    let mut seen: HashSet<String> = old.iter().map(|it| name::fold(&it.name).into()).collect();
    let new: Vec<String> = column
        .entries
        .iter()
        .filter_map(Entry::key)
        .filter(|it| seen.insert(name::fold(it).into()))
        .collect();
    if new.is_empty() {
        return Ok(());
    }
    limits::LABELS.check(old.len() + new.len())?;
    let kept = old.iter().map(|it| (Some(it.name.as_str()), it.name.as_str()));
    draft.set_labels(id, &kept.chain(new.iter().map(|it| (None, it.as_str()))).collect::<Vec<_>>())?;
    notes.push(format!(
        "{} has {}: {}.",
        column.name,
        counted(new.len(), "new label"),
        listed(&new, MOST_NAMED)
    ));
    Ok(())
}
