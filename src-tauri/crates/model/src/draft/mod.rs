//! The one path by which a project changes.

mod columns;
mod curves;
mod keyed;
mod keys;
mod linking;
mod order;
mod profiles;
mod references;
mod renames;
mod restoring;
mod review;
mod rows;
mod scenarios;
mod shadowing;
mod typed;

use std::collections::BTreeMap;

use prumo_formula::name;

pub(crate) use linking::{link, pin};
pub use order::Gap;

use crate::content::Found;
use crate::recalc::is_structural;
use crate::{Content, Edit, Entry, Fields, Id, Json, Kind, ModelError, Project, Record, Thing};

/// Edits on their way to being one undo step. Dropping it changes nothing; after an error, drop it.
#[derive(Clone)]
pub struct Draft<'a> {
    base: &'a Project,
    content: Content,
    edits: Vec<Edit>,
    last_id: Id,
    /// Each with its column, its old name and its new one.
    renamed_labels: Vec<(Id, String, String)>,
    /// While many keys change at once: the rows renamed so far, with the keys that cells still know them by.
    old_keys: Option<BTreeMap<Id, String>>,
}

/// A finished draft: the edits to store, and the project that they lead to.
pub struct Change {
    pub edits: Vec<Edit>,
    pub project: Project,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(base: &'a Project) -> Self {
        let content = base.content.clone();
        Self {
            base,
            content,
            edits: Vec::new(),
            last_id: Id::random(),
            renamed_labels: Vec::new(),
            old_keys: None,
        }
    }

    /// The project that the draft began from.
    pub fn base(&self) -> &'a Project {
        self.base
    }

    /// The content with the edits so far.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The project with the edits so far, compiled and computed.
    pub fn preview(&self) -> Project {
        self.clone().finish().project.simulated_by(None)
    }

    pub fn edit_count(&self) -> usize {
        self.edits.len()
    }

    /// What has been given another name so far, perhaps more than once.
    pub fn renamed(&self) -> impl Iterator<Item = Id> {
        self.edits.iter().filter_map(|edit| match edit {
            Edit::Set { id, field, .. } if field == "name" => Some(*id),
            _ => None,
        })
    }

    /// Sets a field; null clears it. A row's key and the cell that it came from follow each other.
    pub fn set(&mut self, id: Id, field: &str, value: impl Into<Json>) -> Result<(), ModelError> {
        let value = match (field, value.into()) {
            ("name", Json::String(text)) => name::normalize(&text).into(),
            (_, value) => value,
        };
        if self.write(id, field, &value)? {
            self.keep_keys(id, field)?;
        }
        Ok(())
    }

    /// Says whether the value was new.
    fn write(&mut self, id: Id, field: &str, value: &Json) -> Result<bool, ModelError> {
        let old = self.content.value(id, field)?;
        let text = |json: &Json| json.get("text").or(Some(json)).and_then(Json::as_str).map(str::to_owned);
        // A formula that is typed again as it was is no change.
        let holds_entry = field == "value" || field.parse::<Id>().is_ok();
        if old.get("uses").is_some() && (value.is_object() || !holds_entry) && text(&old) == text(value) {
            return Ok(false);
        }
        self.content.set(id, field, value)?;
        let new = self.content.value(id, field)?;
        if new == old {
            return Ok(false);
        }
        let old_name = old.as_str().filter(|_| field == "name").map(str::to_owned);
        self.edits.push(Edit::Set { id, field: field.to_owned(), old, new });
        old_name.map_or(Ok(()), |old| self.keep_references(id, &old))?;
        Ok(true)
    }

    /// Adds a thing, or a column or row of the table `parent`, after a sibling or else last.
    pub fn add(
        &mut self,
        kind: Kind,
        parent: Id,
        after: Option<Id>,
        name: &str,
        fields: Fields,
    ) -> Result<Id, ModelError> {
        let position = self.positions(kind, parent, after.map_or(Gap::Last, Gap::After), 1)?[0];
        self.add_at(kind, parent, position, name, fields)
    }

    fn add_at(
        &mut self,
        kind: Kind,
        parent: Id,
        position: f64,
        name: &str,
        mut fields: Fields,
    ) -> Result<Id, ModelError> {
        fields.insert("name".to_owned(), name::normalize(name).into());
        fields.insert("position".to_owned(), crate::json_number(position));
        let id = self.new_id();
        self.insert(Record { id, kind, parent, fields }).map(|()| id)
    }

    fn new_id(&mut self) -> Id {
        self.last_id = self.last_id.following();
        self.last_id
    }

    fn insert(&mut self, record: Record) -> Result<(), ModelError> {
        self.content.add(&record)?;
        self.edits.extend(match record.kind {
            Kind::Row => self.content.addition(record.id),
            _ => Some(Edit::Add(record)),
        });
        Ok(())
    }

    /// `name`, or the first of `name_2`, `name_3`… that is free.
    pub fn free_name(&self, kind: Kind, parent: Id, name: &str) -> String {
        name::unused(name, |name| self.content.holder(kind, parent, name).is_some())
    }

    /// Removes something with all that it holds, child rows included. Formulas and references that name it stay,
    /// and become problems.
    pub fn remove(&mut self, id: Id) -> Result<(), ModelError> {
        match self.content.kind_of(id)? {
            Kind::Snapshot => return self.drop_record(id).and_then(|()| self.drop_unused_parts()),
            Kind::Row => {}
            _ => self.leave_profiles(id)?,
        }
        let mut children = Vec::new();
        let freed_key = match self.content.find(id)? {
            Found::Thing(Thing::Table(table)) => {
                let mapped: Vec<Id> = self.content.scenarios().map(|it| it.id).collect();
                children.extend(self.content.child_tables(id).map(|child| child.id));
                let rows = table.rows().rev().map(|row| row.id);
                let parts: Vec<Id> = rows.chain(table.columns().map(|column| column.id)).collect();
                for scenario in mapped {
                    self.write(scenario, &crate::Scenario::mapping_field(id), &Json::Null)?;
                }
                parts.into_iter().try_for_each(|part| self.drop_record(part))?;
                None
            }
            Found::Column(table, _) => {
                let (table, roles) =
                    (table.id, [("key_column", table.key_column), ("parent_column", table.parent_column)]);
                for (role, _) in roles.into_iter().filter(|(_, column)| *column == Some(id)) {
                    self.write(table, role, &Json::Null)?;
                }
                self.change_cells(id, |_, entry| (*entry != Entry::Blank).then_some(Entry::Blank))?;
                None
            }
            Found::Row(table, row) => {
                children.extend(self.children(id).into_iter().flat_map(|(_, rows)| rows));
                Some((table.id, row.key.clone()))
            }
            _ => None,
        };
        self.drop_record(id)?;
        children.retain(|child| *child != id);
        self.remove_all(&children)?;
        freed_key.map_or(Ok(()), |(table, key)| self.pass_key_on(table, &key))
    }

    /// Removes several, of which one may take another along, as a parent does its child rows.
    pub fn remove_all(&mut self, ids: &[Id]) -> Result<(), ModelError> {
        ids.iter().try_for_each(|id| self.content.find(*id).map(drop))?;
        // From the last, so that undo puts rows back in order.
        ids.iter()
            .rev()
            .try_for_each(|id| if self.content.find(*id).is_ok() { self.remove(*id) } else { Ok(()) })
    }

    fn drop_record(&mut self, id: Id) -> Result<(), ModelError> {
        let addition = self.content.addition(id).ok_or(ModelError::Missing(id))?;
        self.content.remove(id)?;
        self.edits.push(addition.inverse());
        Ok(())
    }

    /// Rewrites the formulas that a rename touches, and computes what follows.
    pub fn finish(self) -> Change {
        let Self { base, mut content, mut edits, renamed_labels, .. } = self;
        content.settle();
        let catalog = edits.iter().any(is_structural).then(|| {
            shadowing::keep_meanings(base, &mut content, &mut edits);
            scenarios::uncover_columns(&base.content, &mut content, &mut edits);
            let catalog = link(&mut content, &base.catalog, &mut edits);
            let catalog = renames::follow(&base.content, &mut content, catalog, &renamed_labels, &mut edits);
            scenarios::keep_names(&base.content, &mut content, catalog, &mut edits)
        });
        Change { project: base.after(content, catalog, &edits), edits }
    }
}
