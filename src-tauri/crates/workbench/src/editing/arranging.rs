//! Moving and copying columns and things, and jumping through the history.

use prumo_model::{ColumnType, Draft, Entry, Fields, Gap, Id, Kind, ModelError, Table};

use super::Done;
use crate::api::{ById, Edited, Failure};
use crate::{Answer, Workbench};

impl Workbench {
    /// Puts a column, or a thing in the sidebar, after another; without one, first.
    pub(crate) fn move_after(&self, id: String, after: Option<String>) -> Answer<Edited> {
        let (id, after) = (id.parse()?, after.map(|id| id.parse()).transpose()?);
        self.edit(|draft| {
            draft.move_to(&[id], after.map_or(Gap::First, Gap::After))?;
            Ok(Done::labelled(format!(
                "Move {}",
                draft.content().place(id).map(|place| place.label).unwrap_or_default()
            )))
        })
    }

    pub fn duplicate(&self, ById { id }: ById) -> Answer<Edited> {
        let id = id.parse()?;
        self.edit(|draft| {
            let base = draft.base();
            let record = base.record(id).ok_or(ModelError::Missing(id))?;
            if matches!(record.kind, Kind::Project | Kind::Row) || !record.kind.has_name() {
                return Err(Failure::invalid(format!("A {} cannot be duplicated here.", record.kind)));
            }
            let name = base.name_of(id).unwrap_or_default();
            let free = draft.free_name(
                record.kind,
                record.parent,
                &format!("{name}{}copy", if name.contains(' ') { ' ' } else { '_' }),
            );
            let copy = draft.add(record.kind, record.parent, Some(id), &free, record.fields)?;
            if let Some(table) = base.table(record.parent) {
                draft.set(copy, "label", "")?;
                let cells = table
                    .rows()
                    .map(|row| (row.id, table.entry(row, id)))
                    .filter(|(_, entry)| **entry != Entry::Blank);
                cells
                    .into_iter()
                    .try_for_each(|(row, entry)| draft.set(row, &copy.to_string(), entry.to_json()))?;
            }
            let notes = base.table(id).map_or(Ok(Vec::new()), |table| copy_table(draft, table, copy))?;
            Ok(Done { created: Some(copy), notes, ..Done::labelled(format!("Duplicate {name}")) })
        })
    }

    /// Undoes or redoes until the step at this place in the history's list is the last one done. One past the end
    /// of the list undoes them all.
    pub fn go_to_step(&self, index: u32) -> Answer<Edited> {
        self.review.read_only.forbid()?;
        self.with_store(|store| {
            let (history, wanted) = (store.history()?, index as usize);
            let undone = history.iter().filter(|step| step.undone).count();
            (undone..wanted.min(history.len())).try_for_each(|_| store.undo().map(drop))?;
            Ok((wanted..undone).try_for_each(|_| store.redo().map(drop))?)
        })?;
        self.edited(Done::default())
    }
}

/// Fills a new table with another's columns and rows, and says what was left out.
fn copy_table(draft: &mut Draft<'_>, table: &Table, copy: Id) -> Answer<Vec<String>> {
    let (mut columns, mut notes) = (Vec::new(), Vec::new());
    draft.set(copy, "parent_column", None::<String>)?;
    draft.set(copy, "origin", None::<String>)?;
    for column in table.columns() {
        if column.column_type == ColumnType::Children {
            notes.push(format!(
                "The child rows in {} stay with {}, and were not copied.",
                column.name, table.name
            ));
            continue;
        }
        let mut fields = draft.base().record(column.id).map(|record| record.fields).unwrap_or_default();
        // Its names are resolved again, so that they mean the copy's columns.
        fields.extend(
            column.formula.iter().map(|formula| ("formula".to_owned(), formula.text.as_str().into())),
        );
        columns.push((column.id, draft.add(Kind::Column, copy, None, &column.name, fields)?.to_string()));
    }
    draft.set(
        copy,
        "key_column",
        columns.iter().find(|(old, _)| table.key_column == Some(*old)).map(|(_, new)| new.clone()),
    )?;
    for row in table.rows() {
        let cell = |entry: &Entry| {
            entry.formula().map_or_else(
                || entry.to_json(),
                |it| serde_json::json!(prumo_model::Formula { uses: None, ..it.clone() }),
            )
        };
        let cells = columns.iter().map(|(old, new)| (new.clone(), cell(table.entry(row, *old))));
        draft.add(
            Kind::Row,
            copy,
            None,
            &row.key,
            cells.filter(|(_, cell)| !cell.is_null()).collect::<Fields>(),
        )?;
    }
    Ok(notes)
}
