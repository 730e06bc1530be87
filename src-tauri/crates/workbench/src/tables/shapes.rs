//! New tables, from their starting shapes.

use prumo_engines::shapes::{MOST_LEVELS, Shape, add_shaped, shapes};

use crate::api::{Edited, Failure, NewTable, Nothing, TableShape};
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
        Ok(shapes()?.into_iter().map(describe).collect())
    }

    pub fn new_table(&self, NewTable { shape, name, levels }: NewTable) -> Answer<Edited> {
        if levels.is_some_and(|levels| !(1..=MOST_LEVELS).contains(&levels)) {
            return Err(Failure::invalid("The number of levels must be from 1 to 100,000."));
        }
        self.edit(|draft| {
            let table = add_shaped(draft, &shape, name, levels)?;
            let name = draft.content().name_of(table).unwrap_or_default();
            Ok(Done { created: Some(table), ..Done::labelled(format!("Add the table {name}")) })
        })
    }
}
