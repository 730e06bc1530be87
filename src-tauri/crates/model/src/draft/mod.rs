//! The one path by which a project changes.

mod curves;
mod keys;
mod linking;
mod loose_members;
mod order;
mod typed;

use prumo_formula::name;

pub(crate) use linking::link;

use crate::content::Found;
use crate::recalc::is_structural;
use crate::{Content, Edit, Fields, Id, Json, Kind, ModelError, Project, Record};

/// Edits on their way to being one undo step. Dropping it changes nothing; after an error, drop it.
pub struct Draft<'a> {
    base: &'a Project,
    content: Content,
    edits: Vec<Edit>,
}

/// A finished draft: the edits to store, and the project that they lead to.
pub struct Change {
    pub edits: Vec<Edit>,
    pub project: Project,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(base: &'a Project) -> Self {
        Self { base, content: base.content.clone(), edits: Vec::new() }
    }

    /// The project that the draft began from.
    pub fn base(&self) -> &'a Project {
        self.base
    }

    /// The content with the edits so far.
    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn edit_count(&self) -> usize {
        self.edits.len()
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
        if old.get("uses").is_some() && (value.is_object() || field != "value") && text(&old) == text(value) {
            return Ok(false);
        }
        self.content.set(id, field, value)?;
        let new = self.content.value(id, field)?;
        let is_new = new != old;
        if is_new {
            self.edits.push(Edit::Set { id, field: field.to_owned(), old, new });
        }
        Ok(is_new)
    }

    /// Adds a thing, or a column or row of the table `parent`, after a sibling or else last.
    pub fn add(
        &mut self,
        kind: Kind,
        parent: Id,
        after: Option<Id>,
        name: &str,
        mut fields: Fields,
    ) -> Result<Id, ModelError> {
        let position = self.position_after(kind, parent, after)?;
        fields.insert("name".to_owned(), name::normalize(name).into());
        fields.insert("position".to_owned(), crate::json_number(position));
        let record = Record { id: Id::random(), kind, parent, fields };
        self.content.add(&record)?;
        let id = record.id;
        self.edits.push(Edit::Add(record));
        Ok(id)
    }

    /// `name`, or the first of `name_2`, `name_3`… that is free.
    pub fn free_name(&self, kind: Kind, parent: Id, name: &str) -> String {
        name::unused(name, |name| self.content.holder(kind, parent, name).is_some())
    }

    /// Removes something with all that it holds. Formulas that name it stay, and become problems.
    pub fn remove(&mut self, id: Id) -> Result<(), ModelError> {
        if let Some(table) = self.content.table(id) {
            let rows = table.rows().rev().map(|row| row.id);
            let parts: Vec<Id> = rows.chain(table.columns().map(|column| column.id)).collect();
            parts.into_iter().try_for_each(|part| self.remove(part))?;
        } else if let Found::Column(table, _) = self.content.find(id)? {
            let filled = table.rows().filter(|row| *table.entry(row, id) != crate::Entry::Blank);
            let (rows, table): (Vec<Id>, _) =
                (filled.map(|row| row.id).collect(), (table.id, table.key_column));
            if table.1 == Some(id) {
                self.write(table.0, "key_column", &Json::Null)?;
            }
            let field = id.to_string();
            rows.into_iter().try_for_each(|row| self.write(row, &field, &Json::Null).map(drop))?;
        }
        let record = self.content.record(id).ok_or(ModelError::Missing(id))?;
        self.content.remove(id)?;
        self.edits.push(Edit::Remove(record));
        Ok(())
    }

    /// Rewrites the formulas that a rename touches, and computes what follows.
    pub fn finish(self) -> Change {
        let Self { base, mut content, mut edits } = self;
        content.settle();
        let catalog = edits.iter().any(is_structural).then(|| {
            let catalog = link(&mut content, &base.catalog, &mut edits);
            loose_members::follow_columns(&base.content, &mut content, catalog, &mut edits)
        });
        Change { project: base.after(content, catalog, &edits), edits }
    }
}
