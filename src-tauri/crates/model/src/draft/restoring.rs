//! Bringing back what another version of the content has, with no more edits than that takes.

use std::collections::BTreeSet;

use prumo_formula::name;

use super::Draft;
use crate::{Content, Entry, Id, Json, Kind, ModelError, Table, Thing};

/// Things with their columns and rows, each after what it needs.
fn with_parts(content: &Content, ids: &[Id]) -> Vec<Id> {
    let own = ids.iter().copied().filter(|id| content.kind_of(*id).is_ok());
    let tables = || ids.iter().filter_map(|id| content.table(*id));
    let columns = tables().flat_map(|table| table.columns().map(|column| column.id));
    own.chain(columns).chain(tables().flat_map(|table| table.rows().map(|row| row.id))).collect()
}

/// What goes with a row or a table when it is deleted: its child rows, or its child tables.
fn children(content: &Content, id: Id) -> Vec<Id> {
    let Some((table, row)) = content.find_row(id) else {
        return content.child_tables(id).map(|child| child.id).collect();
    };
    let rows = content.child_tables(table.id).flat_map(|child| {
        let is_child =
            |it: &&crate::TableRow| child.parent_key(it).is_some_and(|key| name::same(&key, &row.key));
        child.rows().filter(is_child).map(|it| it.id)
    });
    rows.collect()
}

/// The child rows of those rows of a table that only `content` has.
fn children_of_lone_rows(content: &Content, other: &Content, id: Id) -> Vec<Id> {
    let Some((table, twin)) = content.table(id).zip(other.table(id)) else { return Vec::new() };
    let is_lone = |key: String| table.row_keyed(&key).is_some_and(|row| twin.row(row.id).is_none());
    let rows = content.child_tables(id).flat_map(|child| {
        child.rows().filter(move |row| child.parent_key(row).is_some_and(is_lone)).map(|row| row.id)
    });
    rows.collect()
}

impl Draft<'_> {
    /// With the child rows that each has in either version, and the child tables that are gone. A table takes along
    /// the child rows of the rows that come or go.
    fn with_children(&self, old: &Content, ids: &[Id]) -> Vec<Id> {
        let (mut all, mut seen, mut at) = (ids.to_vec(), BTreeSet::from_iter(ids.iter().copied()), 0);
        while let Some(id) = all.get(at).copied() {
            let goes_along = |child: &Id| match old.table_of(*child).or_else(|| self.content.table_of(*child))
            {
                Some(table) => self.content.table(table.id).is_some(),
                None => self.content.table(*child).is_none(),
            };
            let of =
                |content, other| [children(content, id), children_of_lone_rows(content, other, id)].concat();
            let found = of(old, &self.content).into_iter().chain(of(&self.content, old)).filter(goes_along);
            all.extend(found.filter(|child| seen.insert(*child)));
            at += 1;
        }
        all
    }

    /// Makes the content what it is in `old`. Playtest data stays as it is now: it is not the designer's to take back.
    pub fn restore_all(&mut self, old: &Content) -> Result<(), ModelError> {
        let is_observed = |id: &Id| self.content.table(*id).is_some_and(|table| table.observed);
        let things = old.things().chain(self.content.things()).map(Thing::id);
        let ids: BTreeSet<Id> = things.filter(|id| !is_observed(id)).chain([Id::PROJECT]).collect();
        // So do the ties between playtests and targets.
        let mut old = old.clone();
        for target in self.content.targets().filter(|it| it.observed.is_some()) {
            if old.target(target.id).is_some() {
                for field in ["observed", "observed_as"] {
                    old.set(target.id, field, &self.content.value(target.id, field)?)?;
                }
            }
        }
        self.restore_exactly(&old, &Vec::from_iter(ids))
    }

    /// Makes things, columns or rows what they are in `old`. What `old` lacks is removed.
    pub fn restore(&mut self, old: &Content, ids: &[Id]) -> Result<(), ModelError> {
        self.restore_exactly(old, &self.with_children(old, ids))
    }

    fn restore_exactly(&mut self, old: &Content, ids: &[Id]) -> Result<(), ModelError> {
        let (wanted, present) = (with_parts(old, ids), with_parts(&self.content, ids));
        for id in present.iter().rev().filter(|id| old.kind_of(**id).is_err()) {
            match self.content.kind_of(*id) {
                // What is asked for by itself takes along what it holds, as when it is deleted.
                Ok(Kind::Column) => self.remove(*id)?,
                Ok(Kind::Row) if ids.contains(id) => self.remove(*id)?,
                Ok(_) => self.drop_record(*id)?,
                Err(_) => {}
            }
        }
        self.restore_names(old, &wanted)?;
        for id in &wanted {
            if let (Err(_), Some(mut record)) = (self.content.kind_of(*id), old.record(*id)) {
                if old.table_of(*id).is_some() && self.content.table(record.parent).is_none() {
                    let cause =
                        format!("Restore its table, {}.", old.name_of(record.parent).unwrap_or_default());
                    let place = old.place(*id).map(|place| place.label).unwrap_or_default();
                    return Err(ModelError::BadValue { place, cause });
                }
                let is_gone = |field: &str| field.parse().is_ok_and(|it| self.content.kind_of(it).is_err());
                record.fields.retain(|field, _| !is_gone(field));
                // The made-up key of a child row may have gone to another since.
                let is_keyless = |it: &Table| it.key_column.is_none() && it.parent_column.is_some();
                if record.kind == Kind::Row && self.content.table(record.parent).is_some_and(is_keyless) {
                    let key = self.free_name(Kind::Row, record.parent, old.name_of(*id).unwrap_or_default());
                    record.fields.insert("name".to_owned(), key.into());
                }
                self.insert(record)?;
            }
        }
        for id in wanted {
            match old.table_of(id) {
                Some(table) if table.row(id).is_some() => self.restore_row(table, id)?,
                Some(table) if ids.contains(&id) => {
                    self.restore_fields(old, id)?;
                    self.change_cells(id, |row, now| {
                        Some(table.entry(table.row(row.id)?, id)).filter(|was| *was != now).cloned()
                    })?;
                }
                _ => self.restore_fields(old, id)?,
            }
        }
        Ok(())
    }

    /// By way of names that nothing else has, as two may have swapped theirs.
    fn restore_names(&mut self, old: &Content, ids: &[Id]) -> Result<(), ModelError> {
        let renamed = |id: &Id| {
            let (was, now) = (old.name_of(*id)?, self.content.name_of(*id)?);
            (was != now).then_some((*id, was))
        };
        let mut blocked = Vec::new();
        for (id, name) in ids.iter().filter_map(renamed).collect::<Vec<_>>() {
            let found = self.content.find(id)?;
            let is_taken = self.content.holder(found.kind(), found.parent(), name).is_some_and(|it| it != id);
            self.write(id, "name", &if is_taken { format!("_{id}") } else { name.to_owned() }.into())?;
            blocked.extend(is_taken.then_some((id, name)));
        }
        blocked.into_iter().try_for_each(|(id, name)| self.write(id, "name", &name.into()).map(drop))
    }

    fn restore_fields(&mut self, old: &Content, id: Id) -> Result<(), ModelError> {
        let fields = |content: &Content| content.record(id).map(|record| record.fields).unwrap_or_default();
        let (was, now) = (fields(old), fields(&self.content));
        for field in now.keys().filter(|field| !was.contains_key(*field)) {
            self.write(id, field, &Json::Null)?;
        }
        was.iter().try_for_each(|(field, value)| self.write(id, field, value).map(drop))
    }

    /// A cell of a column that the row's table did not have then stays as it is.
    fn restore_row(&mut self, old: &Table, id: Id) -> Result<(), ModelError> {
        let table = self.content.table(old.id).ok_or(ModelError::Missing(old.id))?;
        let (was, now) = old.row(id).zip(table.row(id)).ok_or(ModelError::Missing(id))?;
        let differing = |column: &crate::Column| {
            let entry: &Entry = old.entry(was, old.column(column.id)?.id);
            (entry != table.entry(now, column.id)).then(|| (column.id.to_string(), entry.to_json()))
        };
        let moved =
            (was.position != now.position).then(|| ("position".to_owned(), crate::json_number(was.position)));
        let fields: Vec<(String, Json)> = table.columns().filter_map(differing).chain(moved).collect();
        fields.iter().try_for_each(|(field, value)| self.write(id, field, value).map(drop))
    }
}
