//! A table's rows. Each keeps its slot while the project is open, so moving one moves no cells.

use arcstr::ArcStr;
use prumo_formula::name;

use super::index::Index;
use crate::Id;
use crate::chunks::Chunks;

#[derive(Clone, Debug)]
pub struct TableRow {
    pub id: Id,
    pub key: ArcStr,
    pub(crate) position: f64,
    pub(crate) slot: u32,
}

impl TableRow {
    /// Rows are in the order of their positions.
    pub fn position(&self) -> f64 {
        self.position
    }
}

/// Adding one row to a shared table copies this, so it is shared chunks and plain numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    slots: Chunks<Option<TableRow>>,
    ids: Index,
    /// By folded key.
    keys: Index,
    order: Vec<u32>,
    /// Each slot's index in `order`.
    indexes: Vec<u32>,
    /// A run of edits sorts once, in `settle`.
    unsettled: bool,
}

impl Rows {
    pub fn at(&self, slot: u32) -> Option<&TableRow> {
        self.slots.get(slot)?.as_ref()
    }

    pub fn by_id(&self, id: Id) -> Option<&TableRow> {
        self.ids.candidates(id).find_map(|slot| self.at(slot).filter(|row| row.id == id))
    }

    pub fn by_key(&self, key: &str) -> Option<&TableRow> {
        let mut candidates = self.keys.candidates(name::fold(key));
        candidates.find_map(|slot| self.at(slot).filter(|row| name::same(&row.key, key)))
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn slot_count(&self) -> u32 {
        self.indexes.len() as u32
    }

    pub fn index_of(&self, slot: u32) -> u32 {
        self.indexes.get(slot as usize).copied().unwrap_or_default()
    }

    pub fn add(&mut self, id: Id, key: ArcStr, position: f64) -> u32 {
        let slot = self.slot_count();
        let last = self.order.last().and_then(|last| self.at(*last));
        self.unsettled |= last.is_some_and(|last| last.position >= position);
        self.ids.insert(id, slot);
        self.keys.insert(name::fold(&key), slot);
        self.indexes.push(self.order.len() as u32);
        self.order.push(slot);
        self.slots.replace(slot, Some(TableRow { id, key, position, slot }));
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(row) = self.slots.replace(slot, None) {
            self.ids.remove(row.id, slot);
            self.keys.remove(name::fold(&row.key), slot);
            self.unsettled = true;
        }
    }

    pub fn rekey(&mut self, slot: u32, key: ArcStr) {
        if let Some(row) = self.at(slot).cloned() {
            self.keys.remove(name::fold(&row.key), slot);
            self.keys.insert(name::fold(&key), slot);
            self.slots.replace(slot, Some(TableRow { key, ..row }));
        }
    }

    pub fn reposition(&mut self, slot: u32, position: f64) {
        if let Some(row) = self.at(slot).cloned() {
            self.slots.replace(slot, Some(TableRow { position, ..row }));
            self.unsettled = true;
        }
    }

    pub fn is_unsettled(&self) -> bool {
        self.unsettled
    }

    pub fn settle(&mut self) {
        let mut rows: Vec<&TableRow> = self.order.iter().filter_map(|slot| self.at(*slot)).collect();
        rows.sort_by(|a, b| a.position.total_cmp(&b.position).then(a.id.cmp(&b.id)));
        self.order = rows.iter().map(|row| row.slot).collect();
        for (index, slot) in self.order.iter().enumerate() {
            self.indexes[*slot as usize] = index as u32;
        }
        self.unsettled = false;
    }
}
