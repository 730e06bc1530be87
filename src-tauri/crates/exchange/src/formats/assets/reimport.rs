//! What a later import leaves alone, and where its child rows go. Three values are compared, as on export: the cell's,
//! the file's, and the one that was imported.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Gap, Id, Json, ModelError, Project, Table, TableRow};

use super::cells::{self, resaved, same};
use super::columns::path_of;
use super::items;
use super::patch::At;
use super::record::{self, Field, Record, Resolve, Value};
use super::tree::Kind;
use crate::plan::{self, SLOT, TablePlan};
use crate::{FileSet, Notes};

/// For a cell that was edited in Prumo.
#[derive(Clone, Copy)]
enum Verdict {
    /// The file has the same value, perhaps in another form.
    Equal,
    Kept,
    /// The engine has changed it too.
    Replaced,
}

#[derive(Default)]
pub(super) struct Reimport {
    /// By row and column.
    verdicts: HashMap<(Id, Id), Verdict>,
    /// The child rows whose place in their list has changed: table, row and new slot.
    slots: Vec<(Id, Id, Option<usize>)>,
}

pub(super) struct Comparer<'a, 's> {
    project: &'a Project,
    set: &'a FileSet<'s>,
    resolve: Resolve<'a>,
    /// The rows of each table of children, by their parent's key.
    children: HashMap<Id, HashMap<String, Vec<&'a TableRow>>>,
    pub found: Reimport,
}

/// The rows of a table of children, by their parent's folded key.
pub(super) fn by_parent(table: &Table) -> HashMap<String, Vec<&TableRow>> {
    let mut rows: HashMap<String, Vec<&TableRow>> = HashMap::new();
    for row in table.rows() {
        rows.entry(name::fold(&table.parent_key(row).unwrap_or_default()).into()).or_default().push(row);
    }
    rows
}

/// From 0.
pub(super) fn slot_of(table: &Table, row: &TableRow) -> Option<usize> {
    table.entry(row, plan::column_from(table, SLOT)?.id).key()?.parse::<usize>().ok()?.checked_sub(1)
}

impl<'a, 's> Comparer<'a, 's> {
    pub fn new(project: &'a Project, set: &'a FileSet<'s>, resolve: Resolve<'a>) -> Self {
        Self { project, set, resolve, children: HashMap::new(), found: Reimport::default() }
    }

    pub fn record(&mut self, at: &At<'a, '_>, record: &Record, file: &str) {
        let fields: HashMap<&str, &Field> = record.iter().map(|it| (it.path.as_str(), it)).collect();
        for (column, path) in at.table.columns().filter_map(|it| Some((it, path_of(it)?))) {
            let field = fields.get(path).copied();
            if column.column_type == ColumnType::Children {
                self.list(at, column, path, field, file);
            } else if let Some(verdict) = self.judge(at, column, path, field, file) {
                self.found.verdicts.insert((at.row.id, column.id), verdict);
            }
        }
    }

    fn judge(
        &self,
        at: &At<'a, '_>,
        column: &Column,
        path: &str,
        field: Option<&Field>,
        file: &str,
    ) -> Option<Verdict> {
        let base = at.base(path);
        let is_text = field.map_or(base.is_string(), |it| matches!(it.kind, Kind::Text));
        // A reference has a column for each table that it points into.
        let is_part =
            |it: &&Column| it.id == column.id || (it.references.is_some() && path_of(it) == Some(path));
        let mut values = (at.table.columns().filter(is_part))
            .map(|it| cells::json(self.project, at.table, at.row, it, is_text));
        let ours = values.find(|it| *it != Ok(Json::Null)).unwrap_or(Ok(Json::Null)).ok()?;
        let theirs = field.map_or(Json::Null, |it| it.json(self.resolve));
        let is_empty = field.is_some_and(|it| matches!(&it.value, Value::List(items) if items.is_empty()));
        match () {
            () if is_empty && ours.is_null() => Some(Verdict::Equal),
            () if same(&ours, base) => None,
            () if same(&theirs, base) => Some(Verdict::Kept),
            () if same(&ours, &theirs) || resaved(&ours) == resaved(&theirs) => None,
            () if self.set.has_written(file, &at.mark(path, &theirs)) => Some(Verdict::Kept),
            () => Some(Verdict::Replaced),
        }
    }

    fn list(&mut self, at: &At<'a, '_>, column: &Column, path: &str, field: Option<&Field>, file: &str) {
        let Some(table) = column.other_table().and_then(|it| self.project.table(it)) else { return };
        let rows = self.children.entry(table.id).or_insert_with(|| by_parent(table));
        let rows = rows.remove(&*name::fold(&at.row.key)).unwrap_or_default();
        let imported = at.base(path).as_array().map_or(&[][..], Vec::as_slice);
        let items = if let Some(Value::List(items)) = field.map(|it| &it.value) { &items[..] } else { &[] };
        let values: Vec<Json> = items.iter().map(|it| record::json(it, self.resolve)).collect();
        let (places, mut seen) = (items::places(imported, &values), HashSet::new());
        for (row, slot) in rows.into_iter().filter_map(|row| Some((row, slot_of(table, row)?))) {
            let new = match places.get(slot).filter(|_| seen.insert(slot)) {
                Some(&Some(place)) => {
                    let path = format!("{}.{path}.{slot}", at.path);
                    let child = At { table, row, base: &imported[slot], path, is_new: false };
                    self.record(&child, &items[place], file);
                    Some(place)
                }
                // Past the end of its list, the import removes it.
                Some(None) => Some(items.len()),
                // One that was added in Prumo takes a new item of its slot, and otherwise stays without one.
                None => Some(slot)
                    .filter(|it| (imported.len()..items.len()).contains(it) && !places.contains(&Some(*it))),
            };
            self.found.slots.extend((new != Some(slot)).then_some((table.id, row.id, new)));
        }
    }
}

impl Reimport {
    /// Comes before the plans are made, as those find a child row by its slot.
    pub fn move_children(&self, draft: &mut Draft<'_>) -> Result<(), ModelError> {
        for &(table, row, slot) in &self.slots {
            let column = draft.base().table(table).and_then(|it| plan::column_from(it, SLOT));
            column.map_or(Ok(()), |it| draft.set(row, &it.id.to_string(), slot.map(|it| it + 1)))?;
        }
        Ok(())
    }

    /// Puts the rows of the lists that have changed in the files' order.
    pub fn order_children(&self, draft: &mut Draft<'_>, plans: &[TablePlan]) -> Result<(), ModelError> {
        for plan in plans {
            let has_moves = |table: &&Table| self.slots.iter().any(|it| it.0 == table.id);
            let Some(table) = plan::table_from(draft.content(), &plan.source).filter(has_moves) else {
                continue;
            };
            let rows: Vec<&TableRow> = plan.rows.iter().filter_map(|it| table.row_keyed(&it.key)).collect();
            if !rows.is_sorted_by_key(|row| table.index_of(row)) {
                draft.move_to(&rows.iter().map(|it| it.id).collect::<Vec<_>>(), Gap::First)?;
            }
        }
        Ok(())
    }

    /// Takes the cells that stay out of the plans.
    pub fn spare_edits(&self, project: &Project, plans: &mut [TablePlan], engine: &str, notes: &mut Notes) {
        let (mut kept, mut replaced) = (Vec::new(), Vec::new());
        for plan in plans {
            let Some(table) = plan::table_from(project, &plan.source) else { continue };
            let columns: Vec<_> =
                plan.columns.iter().map(|it| plan::column_from(table, &it.source)).collect();
            for planned in &mut plan.rows {
                let Some(row) = table.row_keyed(&planned.key) else { continue };
                for (column, cell) in
                    columns.iter().zip(&mut planned.cells).filter_map(|(a, b)| Some(((*a)?, b)))
                {
                    let Some(verdict) = self.verdicts.get(&(row.id, column.id)) else { continue };
                    let (old, id) = (table.entry(row, column.id), column.id.to_string());
                    let is_news =
                        column.formula.is_none() && old.formula().is_none() && cell.as_ref() != Some(old);
                    let place = || project.reference(row.id, &id);
                    match verdict {
                        Verdict::Replaced => {
                            let was = || cells::words(&old.to_json());
                            replaced.extend(is_news.then(|| format!("{} (was {})", place(), was())));
                            continue;
                        }
                        Verdict::Kept => kept.extend(is_news.then(place)),
                        Verdict::Equal => {}
                    }
                    *cell = None;
                }
            }
        }
        for (places, what) in [
            (
                replaced,
                format!("These values were changed both in Prumo and in {engine}, and now have {engine}'s"),
            ),
            (kept, "These values were changed only in Prumo, and stay. An export writes them".to_owned()),
        ] {
            notes.extend((!places.is_empty()).then(|| format!("{what}: {}.", plan::some_of(&places))));
        }
    }
}
