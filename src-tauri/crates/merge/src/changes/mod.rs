//! What was typed differently between two versions of a project, cell by cell.

mod order;
mod pairs;
mod wording;

use prumo_formula::name;
use prumo_model::{Content, Id, Json, Kind, Place, Table};

pub(crate) use pairs::is_qualified;
use pairs::{Pairs, Siblings};
pub use wording::field_text;
pub(crate) use wording::value_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
    Renamed,
    Moved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypedChange {
    pub kind: ChangeKind,
    /// The kind of record that it happened to. A cell's is its row.
    pub of: Kind,
    /// In the new version, or in the old one for what was removed. Its label names the field too.
    pub place: Place,
    pub old_id: Option<Id>,
    pub new_id: Option<Id>,
    /// The field that changed, as the new version's record names it: for a cell, its column's id.
    pub field: Option<String>,
    /// A field's value; the name of what was added, removed or renamed; the place, from 1, of what moved.
    pub old: Shown,
    pub new: Shown,
}

/// A value as it is stored, and as a designer would type it. Null and empty where there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub value: Json,
    pub text: String,
}

impl Shown {
    fn plain(value: impl Into<Json> + ToString) -> Self {
        Self { text: value.to_string(), value: value.into() }
    }
}

/// The typed-in changes, in the new version's order, with what was removed after its siblings.
///
/// Things, columns and rows are matched by id, and failing that by name or key. What only followed from a rename
/// is left out. So are the parts of a table that was added or removed, and the cells of such a column. A row that
/// was added or removed is one change: [`row_text`] tells what it holds.
pub fn changes(old: &Content, new: &Content) -> Vec<TypedChange> {
    let pairs = Pairs::between(old, new);
    let mut found = Found { pairs: &pairs, old, new, changes: Vec::new() };
    found.fields(Kind::Project, Id::PROJECT, Id::PROJECT);
    for &kind in Kind::ALL {
        found.siblings(&Siblings::things(old, new, kind));
    }
    found.changes
}

/// A row's typed-in cells, such as `hp 40, gold 3`.
pub fn row_text(content: &Content, row: Id) -> String {
    let Some(table) = content.table_of(row) else { return String::new() };
    let cells = table.columns().filter(|column| Some(column.id) != table.key_column).filter_map(|column| {
        let text = field_text(content, row, &column.id.to_string());
        (!text.is_empty()).then(|| format!("{} {text}", column.name))
    });
    cells.collect::<Vec<_>>().join(", ")
}

struct Found<'a> {
    pairs: &'a Pairs<'a>,
    old: &'a Content,
    new: &'a Content,
    changes: Vec<TypedChange>,
}

impl Found<'_> {
    fn siblings(&mut self, siblings: &Siblings) {
        let of = siblings.kind;
        let (mut moved, mut kept) = (order::moved(self.pairs, siblings), std::collections::HashSet::new());
        for (at, &id) in siblings.new.iter().enumerate() {
            let name = self.new.name_of(id).unwrap_or_default();
            let Some(was) = self.pairs.old_of(id) else {
                self.push(ChangeKind::Added, of, (None, Some(id)), Shown::default(), Shown::plain(name));
                continue;
            };
            kept.insert(was);
            let (ids, old_name) = ((Some(was), Some(id)), self.old.name_of(was).unwrap_or_default());
            if old_name != name {
                self.push(ChangeKind::Renamed, of, ids, Shown::plain(old_name), Shown::plain(name));
            }
            if let Some(from) = moved.remove(&id) {
                self.push(ChangeKind::Moved, of, ids, Shown::plain(from + 1), Shown::plain(at + 1));
            }
            match (of, self.old.table_of(was).zip(self.new.table_of(id))) {
                (Kind::Row, Some(tables)) => self.cells(tables, was, id),
                _ => self.fields(of, was, id),
            }
            if let Some((old, new)) = self.old.table(was).zip(self.new.table(id)) {
                Siblings::parts(old, new).iter().for_each(|parts| self.siblings(parts));
            }
        }
        for &id in siblings.old.iter().filter(|id| !kept.contains(id)) {
            let name = Shown::plain(self.old.name_of(id).unwrap_or_default());
            self.push(ChangeKind::Removed, of, (Some(id), None), name, Shown::default());
        }
    }

    fn fields(&mut self, of: Kind, was: Id, id: Id) {
        let Some((old, new)) = self.old.record(was).zip(self.new.record(id)) else { return };
        let only_old = old.fields.keys().filter(|field| !new.fields.contains_key(*field));
        for field in new.fields.keys().chain(only_old) {
            let is_listed = matches!(
                &**field,
                "position" | "former_names" | "former_labels" | "next_label_number" | "origin"
            ) || (field == "name" && of != Kind::Project);
            if !is_listed {
                self.field(of, (was, field), (id, field));
            }
        }
    }

    fn cells(&mut self, (old, new): (&Table, &Table), was: Id, id: Id) {
        let Some((old_row, row)) = old.row(was).zip(new.row(id)) else { return };
        for column in new.columns() {
            let Some(old_column) = self.pairs.old_of(column.id) else { continue };
            let (before, after) = (old.entry(old_row, old_column), new.entry(row, column.id));
            let is_rename = || {
                new.key_column == Some(column.id)
                    && old_row.key != row.key
                    && after.key().is_some_and(|key| name::same(&key, &row.key))
            };
            if before != after && !is_rename() {
                self.field(Kind::Row, (was, &old_column.to_string()), (id, &column.id.to_string()));
            }
        }
    }

    fn field(&mut self, of: Kind, (was, old_field): (Id, &str), (id, field): (Id, &str)) {
        let shown = |content: &Content, id, field| Shown {
            value: content.value(id, field).unwrap_or_default(),
            text: field_text(content, id, field),
        };
        let (old, new) = (shown(self.old, was, old_field), shown(self.new, id, field));
        if self.pairs.mean_the_same(&old.value, &new.value, field.parse().ok()) {
            return;
        }
        let Some(mut place) = self.new.place_of_field(id, field) else { return };
        place.label = self.new.reference(id, field);
        let (old_id, new_id, field) = (Some(was), Some(id), Some(field.to_owned()));
        self.changes.push(TypedChange {
            kind: ChangeKind::Changed,
            of,
            place,
            old_id,
            new_id,
            field,
            old,
            new,
        });
    }

    fn push(&mut self, kind: ChangeKind, of: Kind, ids: (Option<Id>, Option<Id>), old: Shown, new: Shown) {
        let (old_id, new_id) = ids;
        let place = new_id.and_then(|id| self.new.place(id)).or_else(|| self.old.place(old_id?));
        self.changes.extend(place.map(|place| TypedChange {
            kind,
            of,
            place,
            old_id,
            new_id,
            field: None,
            old,
            new,
        }));
    }
}
