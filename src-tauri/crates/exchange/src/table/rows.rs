//! Writes a file's lines into a table.

use prumo_formula::{Arithmetic, Value};
use prumo_model::{Draft, Entry, Fields, Id, Kind, Project, Table, Typing};

use super::columns::Incoming;
use super::matching::Destination;
use crate::wording::counted;
use crate::{ImportError, ImportedItem};

/// `table` is as it was before the import, and `ids` has the id of each of `columns`.
pub(super) fn store(
    draft: &mut Draft<'_>,
    table: &Table,
    columns: &[Incoming<'_>],
    ids: &[Id],
    destinations: Vec<Destination<'_>>,
    item: &mut ImportedItem,
    notes: &mut Vec<String>,
) -> Result<(), ImportError> {
    let computed = columns.iter().zip(ids).filter(|(column, _)| column.is_computed());
    notes
        .extend(computed.filter_map(|(column, id)| ignored(draft.base(), table, column, *id, &destinations)));
    let typed: Vec<(&[Entry], Id, String)> = (columns.iter().zip(ids))
        .filter(|(column, _)| !column.is_computed())
        .map(|(column, id)| (&column.entries[..], *id, id.to_string()))
        .collect();
    let (absent_key, absent): (Vec<_>, Vec<_>) = (table.columns())
        .filter(|column| column.formula.is_none() && !ids.contains(&column.id))
        .partition(|column| Some(column.id) == table.key_column);

    for (index, destination) in destinations.into_iter().enumerate() {
        match destination {
            Destination::Existing(row) => {
                let before = draft.edit_count();
                for (entries, id, field) in &typed {
                    // The key found this row, though perhaps in another case, and stays as it is.
                    if Some(*id) != table.key_column && *table.entry(row, *id) != entries[index] {
                        draft.set(row.id, field, entries[index].to_json())?;
                    }
                }
                *(if draft.edit_count() > before { &mut item.changed } else { &mut item.unchanged }) += 1;
            }
            Destination::New(key) => {
                let mut fields = Fields::with_capacity(typed.len() + 3);
                for (entries, _, field) in typed.iter().filter(|(entries, ..)| entries[index] != Entry::Blank)
                {
                    fields.insert(field.clone(), entries[index].to_json());
                }
                for column in &absent_key {
                    let entry = column.column_type.read(&key, Typing::Script);
                    if column.column_type.suits(&entry) {
                        fields.insert(column.id.to_string(), entry.to_json());
                    }
                }
                draft.add(Kind::Row, table.id, None, &key, fields)?;
                item.added += 1;
            }
        }
    }
    if item.added > 0 && !absent.is_empty() {
        let names: Vec<&str> = absent.iter().map(|column| column.name.as_str()).collect();
        let count = counted(item.added as usize, "new row");
        notes.push(format!("Not in the file, and so blank in {count}: {}.", names.join(", ")));
    }
    Ok(())
}

/// A note, if the file has values for a computed column other than those that an export would hold.
fn ignored(
    project: &Project,
    table: &Table,
    column: &Incoming<'_>,
    id: Id,
    destinations: &[Destination<'_>],
) -> Option<String> {
    let cells = project.cells(table, id);
    let differs = |entry: &Entry, destination: &Destination<'_>| match (entry, destination) {
        (Entry::Blank, _) => false,
        (_, Destination::New(_)) => true,
        (_, Destination::Existing(row)) => match (entry, cells(row)) {
            (Entry::Number(theirs), Ok(Value::Number(ours))) => !Arithmetic::Paper.equal(*theirs, ours),
            (Entry::Boolean(theirs), Ok(Value::Boolean(ours))) => *theirs != ours,
            (Entry::Text(theirs), Ok(ours)) => *theirs != ours.words(project),
            _ => true,
        },
    };
    let lines = column.cells().zip(column.entries.iter().zip(destinations));
    let mut lines = lines.filter(|(_, (entry, to))| differs(entry, to)).map(|((line, _), _)| line);
    let first = lines.next()?;
    let (title, count) = (column.title(), counted(1 + lines.count(), "other value"));
    Some(format!(
        "{title} is computed, and keeps its formula. Ignored {count} in the file, from line {first}."
    ))
}
