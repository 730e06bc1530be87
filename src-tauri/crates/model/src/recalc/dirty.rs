//! What a run of edits puts in doubt.

use std::collections::BTreeMap;

use prumo_formula::Handle;

use crate::catalog::Node;
use crate::content::Found;
use crate::curve::Series;
use crate::curve::settings::{self, Group};
use crate::{Edit, Id, Project, Thing};

/// Some of a node's values.
#[derive(Clone, Debug, Default)]
pub(super) enum Dirty {
    #[default]
    None,
    Some(Vec<u32>),
    All,
}

impl Dirty {
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    pub fn holds(&self, index: u32) -> bool {
        match self {
            Self::None => false,
            Self::Some(indexes) => indexes.contains(&index),
            Self::All => true,
        }
    }

    pub fn add(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::All, _) | (_, Self::None) => {}
            (Self::Some(own), Self::Some(more)) => own.extend(more),
            _ => *self = other.clone(),
        }
    }
}

/// Whether an edit can change what a name means, so that the formulas must be compiled again.
pub(crate) fn is_structural(edit: &Edit) -> bool {
    let (field, old, new) = match edit {
        Edit::Add(record) | Edit::Remove(record) => return !record.kind.is_aside(),
        Edit::AddRow(_) | Edit::RemoveRow(_) => return true,
        Edit::Set { field, old, new, .. } => (field, old, new),
    };
    match field.as_str() {
        "name" | "formula" | "expression" | "rate_formula" | "parameters" | "preset" | "rate_mode"
        | "type" => true,
        "references" | "labels" | "key_column" | "parent_column" | "table" | "engine" | "like" => true,
        // A target without a band is a condition, whose last line may read otherwise.
        "min" | "max" => old.is_null() || new.is_null(),
        _ if crate::Search::in_pick(field).is_some() => true,
        _ if old.is_object() || new.is_object() => true,
        _ => field.starts_with("params.") && (old.is_null() || new.is_null()),
    }
}

/// For each node: the values to compute again, and whether to call it changed whatever they come to.
pub(super) struct Seeds {
    pub dirty: Vec<Dirty>,
    pub forced: Vec<bool>,
    /// By table, the slots of the rows that came, went, moved or took another key.
    rows: BTreeMap<Id, Vec<u32>>,
}

impl Seeds {
    pub fn everything(project: &Project) -> Self {
        let count = project.catalog.len();
        Self { dirty: vec![Dirty::All; count], forced: vec![true; count], rows: BTreeMap::new() }
    }

    pub fn of(edits: &[Edit], before: &Project, after: &Project) -> Self {
        if before.content.arithmetic() != after.content.arithmetic() {
            return Self::everything(after);
        }
        let count = after.catalog.len();
        let mut seeds =
            Self { dirty: vec![Dirty::None; count], forced: vec![false; count], rows: BTreeMap::new() };
        if !std::sync::Arc::ptr_eq(&before.catalog, &after.catalog) {
            seeds.recompiled(before, after);
        }
        for edit in edits {
            match edit {
                Edit::Set { id, field, .. } => seeds.set(after, *id, field),
                Edit::AddRow(row) | Edit::RemoveRow(row) => {
                    seeds.row(before, row.table, row.id);
                    seeds.row(after, row.table, row.id);
                }
                // One that was removed and added again may have nothing in common with what it was.
                Edit::Add(record) => seeds.whole(after, record.id),
                Edit::Remove(_) => {}
            }
        }
        if !seeds.rows.is_empty() {
            for handle in after.catalog.live().filter(|handle| after.values.of(*handle).holding_rows > 0) {
                seeds.forced[handle.0 as usize] = true;
            }
        }
        for (table, slots) in std::mem::take(&mut seeds.rows) {
            seeds.force(after.catalog.handle(&Node::Thing(table)));
            let slots = if slots.is_empty() { Dirty::None } else { Dirty::Some(slots) };
            for column in after.content.table(table).into_iter().flat_map(|table| table.columns()) {
                seeds.mark(after.catalog.handle(&Node::Column { table, column: column.id }), &slots);
            }
        }
        seeds
    }

    fn force(&mut self, handle: Option<Handle>) {
        if let Some(Handle(at)) = handle {
            self.dirty[at as usize] = Dirty::All;
            self.forced[at as usize] = true;
        }
    }

    fn mark(&mut self, handle: Option<Handle>, dirty: &Dirty) {
        if let Some(Handle(at)) = handle {
            self.dirty[at as usize].add(dirty);
        }
    }

    fn recompiled(&mut self, before: &Project, after: &Project) {
        let mut is_new = vec![true; after.catalog.len()];
        before.catalog.live().for_each(|handle| is_new[handle.0 as usize] = false);
        for handle in after.catalog.live() {
            let (old, new) = (before.catalog.compiled(handle), after.catalog.compiled(handle));
            if is_new[handle.0 as usize]
                || old.map(|it| &it.program) != new.map(|it| &it.program)
                || before.catalog.needs(handle) != after.catalog.needs(handle)
                || !cell_programs(before, handle).eq(cell_programs(after, handle))
            {
                self.force(Some(handle));
            }
            if matches!(after.catalog.node(handle), Node::Setting(id, _) if after.scenario(*id).is_some()) {
                self.mark(Some(handle), &Dirty::All);
            }
            // An error's words hold names, and a missing name may be there now.
            let cells = after.values.of(handle);
            if cells.failed > 0 || cells.broken.is_some() {
                self.mark(Some(handle), &Dirty::All);
            }
        }
    }

    fn whole(&mut self, project: &Project, id: Id) {
        let catalog = &project.catalog;
        for handle in catalog.live() {
            let node = catalog.node(handle);
            if node.thing() == id || matches!(node, Node::Column { column, .. } if *column == id) {
                self.force(Some(handle));
            }
        }
    }

    /// A row as it stands in `holder`, which may be the project before it was removed.
    fn row(&mut self, holder: &Project, table: Id, row: Id) {
        let slot = holder.content.table(table).and_then(|table| table.row(row)).map(|row| row.slot);
        self.rows.entry(table).or_default().extend(slot);
    }

    fn set(&mut self, project: &Project, id: Id, field: &str) {
        let handle = |node| project.catalog.handle(&node);
        match project.content.find(id) {
            Ok(Found::Row(table, row)) => match field.parse() {
                Ok(column) => {
                    self.mark(handle(Node::Column { table: table.id, column }), &Dirty::Some(vec![row.slot]))
                }
                Err(_) => self.row(project, table.id, id),
            },
            Ok(Found::Column(table, _))
                if matches!(field, "type" | "labels" | "references" | "parameters" | "min" | "max") =>
            {
                self.mark(handle(Node::Column { table: table.id, column: id }), &Dirty::All);
            }
            Ok(Found::Thing(Thing::Constant(_))) => self.mark(handle(Node::Thing(id)), &Dirty::All),
            // Others may take the setting from this one.
            Ok(Found::Thing(Thing::Scenario(_))) => {
                for scenario in project.scenarios() {
                    for setting in scenario.engine().settings() {
                        self.mark(handle(Node::Setting(scenario.id, setting.name.into())), &Dirty::All);
                    }
                }
            }
            Ok(Found::Thing(Thing::Curve(_))) => {
                self.mark(handle(Node::Setting(id, field.into())), &Dirty::All);
                for series in series_moved_by(field) {
                    // The same index is another level after these, and matches are not a series of their own.
                    match matches!(field, "start_level" | "cumulative" | "match_duration_minutes") {
                        true => self.force(handle(Node::Series(id, *series))),
                        false => self.mark(handle(Node::Series(id, *series)), &Dirty::All),
                    }
                }
            }
            _ => {}
        }
    }
}

fn cell_programs(project: &Project, column: Handle) -> impl Iterator<Item = impl PartialEq> {
    project.catalog.cell_formulas(column).map(|(slot, compiled)| (slot, &compiled.program))
}

fn series_moved_by(field: &str) -> &'static [Series] {
    let is_pacing = settings::find(field).is_some_and(|setting| setting.group == Group::Pacing);
    match field.split('.').next().unwrap_or_default() {
        "label" | "note" | "position" | "profile" | "baseline" | "baseline_points" | "document" => &[],
        "rate_mode" | "rate_ranges" | "rate_formula" => &Series::ALL[2..],
        _ if is_pacing => &Series::ALL[2..],
        _ => &Series::ALL,
    }
}
