//! The three things that can happen to content. Each keeps it whole: ids and names unique, fields typed.

use std::sync::Arc;

use prumo_formula::name;

use super::{Content, Found, NAME_LENGTH, Table, Thing};
use crate::fields::{FieldError, FieldValue, HasFields};
use crate::review::Aside;
use crate::{Column, Edit, Entry, Id, Json, Kind, ModelError, Record, RowRecord};

impl Content {
    /// Adds a record whose parent is there already. A project is loaded by adding each of its records.
    pub fn add(&mut self, record: &Record) -> Result<(), ModelError> {
        let Record { id, kind, parent, fields } = record;
        let name = fields.get("name").and_then(Json::as_str).unwrap_or_default();
        if *kind == Kind::Row {
            let position = fields.get("position").and_then(Json::as_f64).unwrap_or_default();
            let mut cells = fields.iter().filter(|(field, _)| !matches!(field.as_str(), "name" | "position"));
            self.add_row(&RowRecord {
                id: *id,
                table: *parent,
                key: name.into(),
                position,
                cells: Vec::new(),
            })?;
            return cells.try_for_each(|(field, value)| self.set(*id, field, value));
        }
        self.check_new(*kind, *parent, *id, name)?;
        match kind {
            Kind::Project if *id == Id::PROJECT => {}
            Kind::Column => {
                let column = Column { id: *id, name: name.to_owned(), ..Column::default() };
                self.table_mut(*parent)?.columns.push((column.into(), Default::default()));
            }
            _ if kind.is_aside() => {
                let aside = Aside::new(*kind, *id).filter(|_| *parent == Id::PROJECT);
                Arc::make_mut(&mut self.asides).insert(*id, aside.ok_or(ModelError::Misplaced(*kind))?);
            }
            _ => {
                let thing = Thing::new(*kind, *id).filter(|_| *parent == Id::PROJECT);
                self.things.insert(*id, thing.ok_or(ModelError::Misplaced(*kind))?);
                self.set(*id, "name", &name.into())?;
            }
        }
        fields.iter().try_for_each(|(field, value)| self.set(*id, field, value))
    }

    pub fn add_row(&mut self, row: &RowRecord) -> Result<(), ModelError> {
        self.check_new(Kind::Row, row.table, row.id, &row.key)?;
        let table = self.table_mut(row.table)?;
        let slot = Arc::make_mut(&mut table.rows).add(row.id, row.key.clone(), row.position);
        let bad = |cause: &str| FieldError::Bad(cause.to_owned());
        if !row.position.is_finite() {
            return Err(self.refusal(row.id, "position", bad("The number is out of range.")));
        }
        // Cells mostly come in their columns' order, so each search begins where the last one ended.
        let mut at = 0;
        let stored = row.cells.iter().try_for_each(|(column, entry)| {
            let found = (at..table.columns.len()).chain(0..at).find(|at| table.columns[*at].0.id == *column);
            at = found.ok_or((column, FieldError::Unknown))?;
            table.put(at, slot, entry.clone().checked().map_err(|cause| (column, bad(cause)))?);
            Ok(())
        });
        stored.map_err(|(column, error): (&Id, _)| self.refusal(row.id, &column.to_string(), error))
    }

    fn check_new(&self, kind: Kind, parent: Id, id: Id, name: &str) -> Result<(), ModelError> {
        if kind != Kind::Project && self.find(id).is_ok() {
            return Err(ModelError::IdTaken(id));
        }
        self.check_room(kind, parent)?;
        self.check_name(kind, parent, id, name)
    }

    pub(crate) fn remove(&mut self, id: Id) -> Result<(), ModelError> {
        match self.find(id)? {
            Found::Project(_) => return Err(ModelError::Misplaced(Kind::Project)),
            Found::Thing(_) => self.things.remove(&id),
            Found::Aside(_) => drop(Arc::make_mut(&mut self.asides).remove(&id)),
            Found::Column(table, _) => {
                self.table_mut(table.id)?.columns.retain(|(column, _)| column.id != id)
            }
            Found::Row(table, row) => {
                let slot = row.slot;
                let table = self.table_mut(table.id)?;
                Arc::make_mut(&mut table.rows).remove(slot);
                table.columns.iter_mut().for_each(|(_, entries)| drop(entries.replace(slot, Entry::Blank)));
            }
        }
        Ok(())
    }

    pub fn set(&mut self, id: Id, field: &str, value: &Json) -> Result<(), ModelError> {
        let found = self.find(id)?;
        let (kind, parent) = (found.kind(), found.parent());
        if field == "name" {
            self.check_name(kind, parent, id, value.as_str().unwrap_or_default())?;
        }
        let stored = match found {
            Found::Project(_) => Arc::make_mut(&mut self.settings).set(field, value),
            Found::Thing(_) => self.things.set(id, field, value).ok_or(ModelError::Missing(id))?,
            Found::Aside(_) => {
                let aside = Arc::make_mut(&mut self.asides).get_mut(&id);
                aside.ok_or(ModelError::Missing(id))?.fields_mut().set(field, value)
            }
            Found::Column(..) => {
                let table = self.table_mut(parent)?;
                let column = table.columns.iter_mut().find(|(column, _)| column.id == id);
                let stored = Arc::make_mut(&mut column.ok_or(ModelError::Missing(id))?.0).set(field, value);
                table.sort_columns();
                stored
            }
            Found::Row(_, row) => {
                let slot = row.slot;
                set_in_row(self.table_mut(parent)?, slot, field, value)
            }
        };
        stored.map_err(|error| self.refusal(id, field, error))?;
        if kind == Kind::Curve && field.ends_with("_level") { self.check_levels() } else { Ok(()) }
    }

    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), ModelError> {
        match edit {
            Edit::Add(record) | Edit::Remove(record) if record.kind == Kind::Row => {
                Err(ModelError::Misplaced(Kind::Row))
            }
            Edit::Add(record) => self.add(record),
            Edit::AddRow(row) => self.add_row(row),
            Edit::Remove(_) | Edit::RemoveRow(_) => self.remove(edit.id()),
            Edit::Set { id, field, new, .. } => self.set(*id, field, new),
        }
    }

    /// Puts rows in order after a run of edits.
    pub(crate) fn settle(&mut self) {
        let unsettled: Vec<Id> =
            self.things.tables().filter(|it| it.rows.is_unsettled()).map(|it| it.id).collect();
        for id in unsettled {
            if let Some(table) = self.things.table_mut(id) {
                Arc::make_mut(&mut table.rows).settle();
            }
        }
    }

    pub(crate) fn refusal(&self, id: Id, field: &str, error: FieldError) -> ModelError {
        match (error, self.find(id)) {
            (_, Err(missing)) => missing,
            (FieldError::Unknown, Ok(found)) => found.lacks(field),
            (FieldError::Bad(cause), _) => ModelError::BadValue { place: self.reference(id, field), cause },
        }
    }

    /// What has this name among the things, or among a table's columns or rows.
    pub fn holder(&self, kind: Kind, parent: Id, name: &str) -> Option<Id> {
        match kind {
            Kind::Project | Kind::SnapshotPart | Kind::Comment => None,
            Kind::Snapshot | Kind::Variant => self
                .asides_of(kind)
                .into_iter()
                .map(Aside::head)
                .find(|it| name::same(it.2, name))
                .map(|it| it.1),
            Kind::Column => self.table(parent)?.column_named(name).map(|column| column.id),
            Kind::Row => self.table(parent)?.row_keyed(name).map(|row| row.id),
            _ => self.named(name).map(Thing::id),
        }
    }

    fn check_name(&self, kind: Kind, parent: Id, id: Id, name: &str) -> Result<(), ModelError> {
        let is_bad = name.trim().is_empty()
            || name.chars().any(char::is_control)
            || name.chars().count() > NAME_LENGTH;
        if is_bad && kind != Kind::Project && kind.has_name() {
            return Err(ModelError::BadName);
        }
        match self.holder(kind, parent, name).filter(|holder| *holder != id) {
            Some(holder) => {
                Err(ModelError::NameTaken { kind: self.kind_of(holder)?, name: name::quote(name).into() })
            }
            None => Ok(()),
        }
    }

    fn table_mut(&mut self, id: Id) -> Result<&mut Table, ModelError> {
        self.things.table_mut(id).ok_or(ModelError::Missing(id))
    }
}

fn set_in_row(table: &mut Table, slot: u32, field: &str, value: &Json) -> Result<(), FieldError> {
    match field {
        "name" => Arc::make_mut(&mut table.rows).rekey(slot, String::from_json(value)?.into()),
        "position" => Arc::make_mut(&mut table.rows).reposition(slot, f64::from_json(value)?),
        _ => return set_cell(table, slot, field, value),
    }
    Ok(())
}

fn set_cell(table: &mut Table, slot: u32, column: &str, value: &Json) -> Result<(), FieldError> {
    let column: Id = column.parse().map_err(|_| FieldError::Unknown)?;
    let at = table.columns().position(|it| it.id == column).ok_or(FieldError::Unknown)?;
    table.put(at, slot, Entry::from_json(value).map_err(FieldError::Bad)?);
    Ok(())
}
