//! Moving and copying columns and things, and jumping through the history.

use prumo_model::{Entry, Gap, Kind, ModelError};

use super::Done;
use crate::api::{ById, Edited, Failure, GoToStep, Move};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn move_after(&self, Move { id, after }: Move) -> Answer<Edited> {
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
            if matches!(record.kind, Kind::Project | Kind::Table | Kind::Row) {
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
            Ok(Done { created: Some(copy), ..Done::labelled(format!("Duplicate {name}")) })
        })
    }

    pub fn go_to_step(&self, GoToStep { index }: GoToStep) -> Answer<Edited> {
        self.with_store(|store| {
            let (history, wanted) = (store.history()?, index as usize);
            let undone = history.iter().filter(|step| step.undone).count();
            (undone..wanted.min(history.len())).try_for_each(|_| store.undo().map(drop))?;
            Ok((wanted..undone).try_for_each(|_| store.redo().map(drop))?)
        })?;
        self.edited(Done::default())
    }
}
