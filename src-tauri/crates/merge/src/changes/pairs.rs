//! Which record of the old version each record of the new one is.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Id, Json, Kind, Table};

/// The things of a kind, or a table's columns or rows, in each version's order.
pub(super) struct Siblings {
    pub kind: Kind,
    pub old: Vec<Id>,
    pub new: Vec<Id>,
}

impl Siblings {
    pub fn things(old: &Content, new: &Content, kind: Kind) -> Self {
        let ids =
            |content: &Content| content.things().filter(|it| it.kind() == kind).map(|it| it.id()).collect();
        Self { kind, old: ids(old), new: ids(new) }
    }

    pub fn parts(old: &Table, new: &Table) -> [Self; 2] {
        let columns = |table: &Table| table.columns().map(|it| it.id).collect();
        let rows = |table: &Table| table.rows().map(|it| it.id).collect();
        [
            Self { kind: Kind::Column, old: columns(old), new: columns(new) },
            Self { kind: Kind::Row, old: rows(old), new: rows(new) },
        ]
    }
}

pub(super) struct Pairs<'a> {
    pub old: &'a Content,
    pub new: &'a Content,
    old_of: HashMap<Id, Id>,
}

impl<'a> Pairs<'a> {
    pub fn between(old: &'a Content, new: &'a Content) -> Self {
        let mut pairs = Self { old, new, old_of: HashMap::new() };
        Kind::ALL.iter().copied().for_each(|kind| pairs.add(&Siblings::things(old, new, kind)));
        for table in new.tables() {
            if let Some(was) = pairs.old_of(table.id).and_then(|id| old.table(id)) {
                Siblings::parts(was, table).iter().for_each(|parts| pairs.add(parts));
            }
        }
        pairs
    }

    fn add(&mut self, siblings: &Siblings) {
        let mut free: HashSet<Id> = siblings.old.iter().copied().collect();
        let (same, other): (Vec<Id>, Vec<Id>) = siblings.new.iter().partition(|id| free.remove(id));
        self.old_of.extend(same.into_iter().map(|id| (id, id)));
        let named: HashMap<_, Id> =
            free.into_iter().filter_map(|id| Some((name::fold(self.old.name_of(id)?), id))).collect();
        let by_name = |id: Id| Some((id, *named.get(&name::fold(self.new.name_of(id)?))?));
        self.old_of.extend(other.into_iter().filter_map(by_name));
    }

    pub fn old_of(&self, id: Id) -> Option<Id> {
        self.old_of.get(&id).copied()
    }

    /// Whether two values differ by no more than ids and renames. A cell's come with its column in the new version.
    pub fn mean_the_same(&self, old: &Json, new: &Json, column: Option<Id>) -> bool {
        match (old, new) {
            _ if old == new => true,
            (Json::Array(old), Json::Array(new)) => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(old, new)| self.mean_the_same(old, new, None))
            }
            (Json::Object(before), Json::Object(after)) => match (old["text"].as_str(), new["text"].as_str())
            {
                (Some(before), Some(after)) if old["uses"].is_object() || new["uses"].is_object() => {
                    before == after || is_qualified(old, new) || self.is_reworded(before, after, &new["uses"])
                }
                _ => {
                    let is_kept =
                        |(key, old)| after.get(key).is_some_and(|new| self.mean_the_same(old, new, None));
                    before.len() == after.len() && before.iter().all(is_kept)
                }
            },
            _ => {
                let text = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
                let was = match column {
                    Some(column) => self.old_cell(column, &text(new)),
                    None => text(new).parse().ok().and_then(|id| Some(self.old_of(id)?.to_string())),
                };
                was.is_some_and(|was| name::same(&was, &text(old)))
            }
        }
    }

    /// What the row, curve or label that a cell names was called.
    fn old_cell(&self, id: Id, text: &str) -> Option<String> {
        let column = self.new.table_of(id)?.column(id)?;
        let named = match column.column_type {
            ColumnType::Reference => self.new.table(column.references?)?.row_keyed(text)?.id,
            ColumnType::Curve => self.new.named(text)?.id(),
            ColumnType::Enum => {
                // Between unrelated files, a label's number says nothing.
                let (number, was) = (column.label_named(text)?.number, self.old.table_of(id)?.column(id)?);
                let label = was.labels.iter().find(|label| label.number == number)?;
                return column.label_named(&label.name).is_none().then(|| label.name.clone());
            }
            _ => return None,
        };
        self.old.name_of(self.old_of(named)?).map(str::to_owned)
    }

    fn is_reworded(&self, before: &str, after: &str, uses: &Json) -> bool {
        let used = uses.as_object().into_iter().flatten().filter_map(|(id, _)| id.parse().ok());
        // No id stands behind the `hp` of a rule's `unit.hp`.
        let columns = self.new.tables().flat_map(|table| table.columns().map(|column| column.id));
        let names = |id: Id| Some((self.old.name_of(self.old_of(id)?)?, self.new.name_of(id)?));
        let renames: Vec<(&str, &str)> = used.chain(columns).filter_map(names).collect();
        let (before, after) = (words(before), words(after));
        before.len() == after.len()
            && before.into_iter().zip(after).all(|it| it.0 == it.1 || renames.contains(&it))
    }
}

/// Whether two formulas differ only in the `project.` or `this.` that a name got when another came to hide it.
pub(crate) fn is_qualified(one: &Json, other: &Json) -> bool {
    let bare = |formula: &Json| Some(formula["text"].as_str()?.replace("project.", "").replace("this.", ""));
    one["uses"].is_object() && one["uses"] == other["uses"] && bare(one) == bare(other)
}

/// A formula as its names, without their backticks, and the single characters between them.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let quoted = text.strip_prefix('`').and_then(|rest| rest.split_once('`'));
        let (word, rest) = quoted.unwrap_or_else(|| {
            let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
            text.split_at(end.max(first.len_utf8()))
        });
        words.push(word);
        text = rest;
    }
    words
}
