//! A table's rows. Each keeps its slot while the project is open, so moving one moves no cells.

use std::collections::HashMap;

use arcstr::ArcStr;
use prumo_formula::name;

use crate::Id;

#[derive(Clone, Debug)]
pub struct TableRow {
    pub id: Id,
    pub key: ArcStr,
    pub(crate) position: f64,
    pub(crate) slot: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    slots: Vec<Option<TableRow>>,
    ids: HashMap<Id, u32>,
    /// By folded key.
    keys: HashMap<ArcStr, u32>,
    order: Vec<u32>,
    /// Each slot's index in `order`.
    indexes: Vec<u32>,
    /// A run of edits sorts once, in `settle`.
    unsettled: bool,
}

fn folded(key: &ArcStr) -> ArcStr {
    match name::fold(key) {
        std::borrow::Cow::Borrowed(_) => key.clone(),
        std::borrow::Cow::Owned(folded) => folded.into(),
    }
}

impl Rows {
    pub fn at(&self, slot: u32) -> Option<&TableRow> {
        self.slots.get(slot as usize)?.as_ref()
    }

    pub fn by_id(&self, id: Id) -> Option<&TableRow> {
        self.at(*self.ids.get(&id)?)
    }

    pub fn by_key(&self, key: &str) -> Option<&TableRow> {
        self.at(*self.keys.get(name::fold(key).as_ref())?)
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn index_of(&self, slot: u32) -> u32 {
        self.indexes.get(slot as usize).copied().unwrap_or_default()
    }

    pub fn above(&self, slot: u32) -> Option<u32> {
        self.order.get(self.index_of(slot).checked_sub(1)? as usize).copied()
    }

    pub fn add(&mut self, id: Id, key: ArcStr, position: f64) -> u32 {
        let slot = self.slot_count();
        let last = self.order.last().and_then(|last| self.at(*last));
        self.unsettled |= last.is_some_and(|last| last.position >= position);
        self.ids.insert(id, slot);
        self.keys.insert(folded(&key), slot);
        self.indexes.push(self.order.len() as u32);
        self.order.push(slot);
        self.slots.push(Some(TableRow { id, key, position, slot }));
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(row) = self.slots.get_mut(slot as usize).and_then(Option::take) {
            self.ids.remove(&row.id);
            self.keys.remove(&folded(&row.key));
            self.unsettled = true;
        }
    }

    pub fn rekey(&mut self, slot: u32, key: ArcStr) {
        if let Some(Some(row)) = self.slots.get_mut(slot as usize) {
            self.keys.remove(&folded(&row.key));
            self.keys.insert(folded(&key), slot);
            row.key = key;
        }
    }

    pub fn reposition(&mut self, slot: u32, position: f64) {
        if let Some(Some(row)) = self.slots.get_mut(slot as usize) {
            row.position = position;
            self.unsettled = true;
        }
    }

    pub fn is_unsettled(&self) -> bool {
        self.unsettled
    }

    pub fn settle(&mut self) {
        let mut rows: Vec<&TableRow> =
            self.order.iter().filter_map(|slot| self.slots[*slot as usize].as_ref()).collect();
        rows.sort_by(|a, b| a.position.total_cmp(&b.position).then(a.id.cmp(&b.id)));
        self.order = rows.iter().map(|row| row.slot).collect();
        for (index, slot) in self.order.iter().enumerate() {
            self.indexes[*slot as usize] = index as u32;
        }
        self.unsettled = false;
    }
}
