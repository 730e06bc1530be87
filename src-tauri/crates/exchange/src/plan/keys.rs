use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Table, TableRow};

use super::{SLOT, column_from};

/// Gives each record the key of the row that it made before, or else a free one.
#[derive(Default)]
pub(crate) struct Keys {
    /// By what the editor knows a record by.
    known: HashMap<String, String>,
    taken: HashSet<String>,
    /// The number last added to each wanted key.
    repeats: HashMap<String, usize>,
}

impl Keys {
    pub fn new(table: Option<&Table>, identity: impl Fn(&Table, &TableRow) -> Option<String>) -> Self {
        let mut keys = Self::default();
        let Some(table) = table else { return keys };
        for row in table.rows() {
            keys.taken.insert(name::fold(&row.key).into_owned());
            if let Some(identity) = identity(table, row) {
                keys.known.entry(identity).or_insert_with(|| row.key.to_string());
            }
        }
        keys
    }

    pub fn of_children(table: Option<&Table>) -> Self {
        Self::new(table, |table, row| {
            let slot = table.entry(row, column_from(table, SLOT)?.id).key()?;
            Some(format!("{}/{slot}", table.parent_key(row)?))
        })
    }

    pub fn key(&mut self, identity: &str, wanted: &str) -> String {
        if let Some(key) = self.known.remove(identity) {
            return key;
        }
        let (mut key, number) = (wanted.to_owned(), self.repeats.entry(wanted.to_owned()).or_insert(1));
        while !self.taken.insert(name::fold(&key).into_owned()) {
            *number += 1;
            key = format!("{wanted}_{number}");
        }
        key
    }

    pub(super) fn of_child(&mut self, parent: &str, slot: usize) -> String {
        self.key(&format!("{parent}/{slot}"), &format!("{parent}_{slot}"))
    }
}
