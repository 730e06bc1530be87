//! Taking snapshots, and filling and applying variants.

use std::collections::HashSet;

use super::{Draft, Gap};
use crate::{Edit, Fields, Id, Json, Kind, ModelError, Record, Slot, Variant};

impl Draft<'_> {
    /// Keeps the content as it is in the draft.
    pub fn take_snapshot(&mut self, name: &str, fields: Fields) -> Result<Id, ModelError> {
        let id = self.add(Kind::Snapshot, Id::PROJECT, None, name, fields)?;
        let mut ids = Vec::new();
        for part in self.content.packed() {
            ids.push(part.id.to_string());
            if self.content.snapshot_part(part.id).is_none() {
                let fields = Fields::from_iter([("data".to_owned(), part.data.into())]);
                self.insert(Record { id: part.id, kind: Kind::SnapshotPart, parent: Id::PROJECT, fields })?;
            }
        }
        self.set(id, "parts", ids)?;
        Ok(id)
    }

    /// Removes the stored parts that no snapshot uses any more.
    pub(super) fn drop_unused_parts(&mut self) -> Result<(), ModelError> {
        let used: HashSet<Id> = self.content.snapshots().flat_map(|it| it.parts.iter().copied()).collect();
        let unused: Vec<Id> =
            self.content.snapshot_parts().map(|part| part.id).filter(|id| !used.contains(id)).collect();
        unused.into_iter().try_for_each(|id| self.drop_record(id))
    }

    pub fn add_comment(&mut self, about: Id, mut fields: Fields) -> Result<Id, ModelError> {
        self.content.kind_of(about)?;
        let position = self.positions(Kind::Comment, Id::PROJECT, Gap::Last, 1)?[0];
        fields.insert("position".to_owned(), crate::json_number(position));
        fields.insert("about".to_owned(), about.to_string().into());
        let id = self.new_id();
        self.insert(Record { id, kind: Kind::Comment, parent: Id::PROJECT, fields })?;
        Ok(id)
    }

    /// Makes a variant set a slot to a value, or with none, leave it alone.
    pub fn set_override(&mut self, variant: Id, slot: &Slot, value: Option<Json>) -> Result<(), ModelError> {
        let field = Variant::field_for(slot);
        // A formula that is typed again is the same override, but may mean other things by its names.
        self.write(variant, &field, &value.map(Variant::stored).unwrap_or_default()).map(drop)
    }

    /// Sets what is still there to be set, and gives the slots of what is not.
    pub fn lay_over(
        &mut self,
        overrides: impl IntoIterator<Item = (Slot, Json)>,
    ) -> Result<Vec<Slot>, ModelError> {
        let mut gone = Vec::new();
        for (slot, value) in overrides {
            match self.content.value(slot.id, &slot.field) {
                Ok(_) => self.set(slot.id, &slot.field, value)?,
                Err(_) => gone.push(slot),
            }
        }
        Ok(gone)
    }

    /// The values that the draft has set, if it has done nothing else.
    pub fn overrides(&self) -> Option<Vec<(Slot, Json)>> {
        self.edits.iter().map(Edit::as_override).collect()
    }
}

impl Edit {
    /// The slot that it sets and the new value, unless it adds or removes.
    pub fn as_override(&self) -> Option<(Slot, Json)> {
        let Self::Set { id, field, new, .. } = self else { return None };
        Some((Slot::new(*id, field), new.clone()))
    }
}
