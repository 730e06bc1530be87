//! New tables, from their starting shapes.

use prumo_engines::shapes::{MOST_LEVELS, Shape, add_shaped, shapes};
use prumo_present::show::require;

use crate::api::{Edited, Failure, Nothing, TableShape};
use crate::editing::Done;
use crate::{Answer, Workbench};

impl Workbench {
    pub fn table_shapes(&self, _: Nothing) -> Answer<Vec<TableShape>> {
        let describe = |Shape { name, title, summary, columns, has_levels, .. }| TableShape {
            name,
            title,
            summary,
            columns: columns.into_iter().map(|column| column.name).collect(),
            has_levels,
        };
        Ok(shapes()?.into_iter().filter(|it| it.engine.is_none()).map(describe).collect())
    }

    /// Without a name, it takes the shape's own, or the next free one.
    pub fn new_table(&self, shape: String, name: Option<String>, levels: Option<u32>) -> Answer<Edited> {
        if levels.is_some_and(|levels| !(1..=MOST_LEVELS).contains(&levels)) {
            return Err(Failure::invalid("The number of levels must be from 1 to 100,000."));
        }
        self.edit(|draft| {
            let table = add_shaped(draft, &shape, name, levels)?;
            let name = draft.content().name_of(table).unwrap_or_default();
            Ok(Done::creating(table, format!("Add the table {name}")))
        })
    }

    /// Adds a table of the shape that has a setting's name, and has the scenario use it.
    pub fn new_setting_table(&self, id: String, field: String) -> Answer<Edited> {
        self.edit(|draft| {
            let scenario = require(&id, |id| draft.content().scenario(id))?.id;
            let table = prumo_engines::wiring::add_table(draft, scenario, &field)?;
            let name = draft.content().name_of(table).unwrap_or_default();
            Ok(Done::creating(table, format!("Add the table {name}")))
        })
    }
}
