//! Finds the item of the file's list that each child row stands for.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{Column, Id};

use super::{At, Patcher};
use crate::formats::assets::columns::path_of;
use crate::formats::assets::edits::Edits;
use crate::formats::assets::record::{Field, Record, Value};
use crate::formats::assets::reimport::{by_parent, slot_of};
use crate::plan;

/// A longer list is not searched for an item that has moved.
const LONGEST_SEARCHED: usize = 200;

impl<'a> Patcher<'a> {
    pub(super) fn list(
        &mut self,
        at: &At<'a, '_>,
        column: &Column,
        field: Option<&Field>,
        chosen: &HashSet<Id>,
        is_chosen: bool,
        edits: &mut Edits<'_>,
    ) {
        let Some((table, path)) =
            column.other_table().and_then(|it| self.project.table(it)).zip(path_of(column))
        else {
            return;
        };
        let rows = self.children.entry(table.id).or_insert_with(|| by_parent(table));
        let rows = rows.get(&*name::fold(&at.row.key)).cloned().unwrap_or_default();
        let imported = at.base(path).as_array().map_or(&[][..], Vec::as_slice);
        let items = if let Some(Value::List(items)) = field.map(|it| &it.value) { &items[..] } else { &[] };
        let (mut slots, mut added, mut lost) = (HashSet::new(), Vec::new(), Vec::new());
        let mut children = Vec::new();
        for row in rows {
            match slot_of(table, row).filter(|it| *it < imported.len() && slots.insert(*it)) {
                Some(slot) => children.push((
                    slot,
                    At {
                        table,
                        row,
                        base: &imported[slot],
                        path: format!("{}.{path}.{slot}", at.path),
                        is_new: at.is_new,
                    },
                )),
                None => added.push(row.key.to_string()),
            }
        }
        // The engine may have inserted items or moved them, so each is known by its values.
        let fits = |child: &At<'_, '_>, item: &Record| {
            let is_as_left = |it: &Field| {
                matches!(it.value, Value::List(_) | Value::Unknown)
                    || self.is_familiar(child, &it.path, &it.json(self.resolve))
            };
            item.iter().all(is_as_left)
        };
        let mut taken = HashSet::new();
        let mut places: Vec<Option<usize>> = children
            .iter()
            .map(|(slot, child)| {
                Some(*slot).filter(|it| items.get(*it).is_some_and(|it| fits(child, it)) && taken.insert(*it))
            })
            .collect();
        let mut has_moved = items.len() != imported.len();
        for ((_, child), place) in
            children.iter().zip(&mut places).filter(|(_, it)| it.is_none() && items.len() <= LONGEST_SEARCHED)
        {
            *place = (0..items.len()).find(|it| fits(child, &items[*it]) && taken.insert(*it));
            has_moved |= place.is_some();
        }
        let is_chosen = is_chosen || chosen.contains(&table.id);
        for ((slot, child), place) in children.iter().zip(places) {
            match place.or((!has_moved).then_some(*slot)) {
                Some(place) => self.record(child, &items[place], chosen, is_chosen, edits),
                None => lost.push(child.row.key.to_string()),
            }
        }
        let deleted: Vec<String> = (0..imported.len())
            .filter(|it| !slots.contains(it) && !at.is_new)
            .map(|it| format!("slot {}", it + 1))
            .collect();
        let (place, engine) = (format!("{}.{}.{}", at.table.name, at.row.key, column.name), self.engine.name);
        for (rows, what) in [
            (added, format!("Added rows were not written. Add them in {engine}, and import again")),
            (deleted, format!("Deleted rows stay in the file. Remove them in {engine}")),
            (lost, format!("The list was changed in {engine}, so these rows were not written. Import again")),
        ] {
            self.warnings.extend(
                (is_chosen && !rows.is_empty())
                    .then(|| format!("{place}: {what}: {}.", plan::some_of(&rows))),
            );
        }
    }
}
