//! The edits that turn one project into another.

use std::collections::HashSet;

use super::{Content, Thing};
use crate::{Edit, Id};

impl Content {
    /// A thing that differs at all is removed and added again, so no passing state has two of one name.
    pub fn edits_toward(&self, other: &Self) -> Vec<Edit> {
        let is_same = |id: &Id| self.additions_of(*id).eq(other.additions_of(*id));
        let ids = |content: &Self| -> Vec<Id> {
            content.things().map(Thing::id).chain(content.asides.keys().copied()).collect()
        };
        let same: HashSet<Id> = ids(self).into_iter().filter(is_same).collect();
        let differing = |content: &Self| -> Vec<Edit> {
            let ids = ids(content).into_iter().filter(|id| !same.contains(id));
            ids.flat_map(|id| content.additions_of(id)).collect()
        };
        let mut edits: Vec<Edit> = differing(self).into_iter().rev().map(Edit::inverse).collect();
        edits.extend(differing(other));
        for field in crate::fields::HasFields::field_names(self.settings()) {
            if let (Ok(old), Ok(new)) = (self.value(Id::PROJECT, field), other.value(Id::PROJECT, field))
                && old != new
            {
                edits.push(Edit::Set { id: Id::PROJECT, field: (*field).to_owned(), old, new });
            }
        }
        edits
    }

    /// The edits that add a thing, and then its columns and rows.
    fn additions_of(&self, id: Id) -> impl Iterator<Item = Edit> {
        let parts = self
            .table(id)
            .into_iter()
            .flat_map(|it| it.columns().map(|it| it.id).chain(it.rows().map(|it| it.id)));
        [id].into_iter().chain(parts).filter_map(|id| self.addition(id))
    }
}
