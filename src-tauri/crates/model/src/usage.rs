//! What uses a thing, and what a value depends on.

use std::collections::HashSet;

use prumo_formula::{Handle, Scope, Spot};

use crate::catalog::{Need, Node};

use crate::curve::{self, Series};
use crate::{Column, ColumnType, Content, Entry, Id, Kind, Place, Project, Slot, Table, Thing};

/// Cells that refer to one row or curve, beyond which the list would tell no more.
const CELLS_LISTED: usize = 200;

impl Content {
    /// The columns of a type; for references, those into one table.
    pub(crate) fn columns_of_type(
        &self,
        wanted: ColumnType,
        table: Option<Id>,
    ) -> impl Iterator<Item = (&Table, &Column)> {
        let all = self.tables().flat_map(|table| table.columns().map(move |column| (table, column)));
        all.filter(move |(_, it)| it.column_type == wanted && (table.is_none() || it.references == table))
    }

    /// The table whose rows own this one's.
    pub fn parent_table(&self, table: &Table) -> Option<&Table> {
        let column =
            table.column(table.parent_column?).filter(|it| it.column_type == ColumnType::Reference)?;
        self.table(column.references?)
    }

    pub(crate) fn child_tables(&self, parent: Id) -> impl Iterator<Item = &Table> {
        self.tables().filter(move |table| self.parent_table(table).is_some_and(|it| it.id == parent))
    }

    /// The formulas, columns, cells and charts that name a thing, column or row. Its own child rows are not users.
    pub fn users(&self, id: Id) -> Vec<Place> {
        self.users_of_any(&HashSet::from([id]))
    }

    pub fn users_of_any(&self, ids: &HashSet<Id>) -> Vec<Place> {
        let is_wanted = |id: Option<Id>| id.is_some_and(|id| ids.contains(&id));
        let mut fields = self.formulas();
        fields.retain(|(owner, _, it)| {
            !ids.contains(owner) && it.uses.iter().flatten().any(|(id, _)| ids.contains(id))
        });
        let mut places: Vec<Place> =
            fields.iter().filter_map(|(owner, field, _)| self.place_of_field(*owner, field)).collect();

        let curves = self
            .curves()
            .filter(|curve| is_wanted(curve.baseline) || is_wanted(curve.persona_table))
            .map(|curve| curve.id);
        let charts = self.charts().filter(|it| is_wanted(it.table) || is_wanted(it.goal)).map(|it| it.id);
        let targets = self.targets().filter(|target| is_wanted(target.table)).map(|target| target.id);
        let scenarios = self.scenarios().filter(|it| is_wanted(it.like)).map(|it| it.id);
        places
            .extend(curves.chain(charts).chain(scenarios).chain(targets).filter_map(|user| self.place(user)));
        let searches = self.things().filter(|it| it.searched_tables().iter().any(|id| ids.contains(id)));
        for place in searches.filter_map(|it| self.place(it.id())) {
            places.extend((!places.contains(&place)).then_some(place));
        }

        for table in self.tables() {
            for column in table.columns().filter(|column| table.parent_column != Some(column.id)) {
                let named = |key: &str| match (column.column_type, column.references) {
                    (ColumnType::Reference, Some(other)) => self.holder(Kind::Row, other, key),
                    _ => self.named(key).map(Thing::id),
                };
                if is_wanted(column.other_table()) {
                    places.extend(self.place(column.id));
                } else if matches!(column.column_type, ColumnType::Reference | ColumnType::Curve) {
                    places.extend(self.cells_where(table, column.id, |entry| {
                        is_wanted(entry.key().and_then(|key| named(&key)))
                    }));
                }
            }
        }
        let row_tables = self.tables().filter(|table| ids.iter().any(|id| table.row(*id).is_some()));
        for listed in row_tables {
            let is_listed = |key: &str| is_wanted(listed.row_keyed(key).map(|row| row.id));
            for column in self.key_lists(listed.id) {
                let Some(table) = self.table_of(column) else { continue };
                places.extend(self.cells_where(
                    table,
                    column,
                    |entry| matches!(entry, Entry::Text(list) if crate::column::words(list).any(is_listed)),
                ));
            }
        }
        places.dedup();
        places
    }

    fn cells_where(&self, table: &Table, column: Id, test: impl Fn(&Entry) -> bool) -> Vec<Place> {
        let rows = table.rows().filter(|row| test(table.entry(row, column))).take(CELLS_LISTED);
        rows.filter_map(|row| self.place_of_field(row.id, &column.to_string())).collect()
    }
}

impl Project {
    /// The formulas and cells that hold one of an enum's labels.
    pub fn label_users(&self, column: Id, label: &str) -> Vec<Place> {
        let Some(table) = self.table_of(column) else { return Vec::new() };
        let scope = self.catalog.handle(&Node::Column { table: table.id, column }).map(Scope::Labels);
        let user = |(owner, field, _): (Id, String, _)| {
            let mentions =
                &self.catalog.compiled_at(self.catalog.formula_spot(self, owner, &field)?)?.mentions;
            mentions
                .iter()
                .find(|it| Some(it.scope) == scope && it.name == label)
                .and_then(|_| self.place_of_field(owner, &field))
        };
        self.formulas()
            .into_iter()
            .filter_map(user)
            .chain(self.cells_where(table, column, |entry| entry.names(label)))
            .collect()
    }

    /// The typed-in numbers that a target or a curve's values may depend on, nearest first.
    pub fn inputs(&self, id: Id) -> Vec<Slot> {
        let start =
            self.catalog.series(id).map(|all| all[0]).or_else(|| self.catalog.handle(&Node::Thing(id)));
        let mut queue: Vec<(Handle, Option<u32>)> = start.into_iter().map(|handle| (handle, None)).collect();
        let mut seen: HashSet<_> = queue.iter().copied().collect();
        let (mut inputs, mut at) = (Vec::new(), 0);
        while let Some(&(series, index)) = queue.get(at) {
            at += 1;
            inputs.extend(index.and_then(|index| self.slot_of(Spot { series, index })));
            if let Node::Series(curve, series) = self.catalog.node(series) {
                let settings = self.content.curve(*curve).map(|curve| settings_behind(curve, *series));
                inputs.extend(settings.into_iter().flatten().map(|setting| Slot::new(*curve, setting)));
            }
            let needs = self.catalog.needs(series).iter().map(|(needed, need)| match need {
                Need::One(index) => (*needed, Some(*index)),
                Need::Alongside => (*needed, index),
                Need::Any => (*needed, None),
            });
            queue.extend(needs.filter(|need| seen.insert(*need)));
        }
        let mut listed = HashSet::new();
        inputs.retain(|slot| self.number_in(slot).is_some() && listed.insert(slot.clone()));
        inputs
    }

    /// The number that is typed into a field.
    pub fn number_in(&self, slot: &Slot) -> Option<f64> {
        match self.scenario(slot.id).map(|it| self.setting_of(it, &slot.field)) {
            Some(entry) => entry.to_json().as_f64(),
            None => self.content.value(slot.id, &slot.field).ok()?.as_f64(),
        }
    }
}

fn settings_behind(curve: &crate::Curve, series: Series) -> &'static [&'static str] {
    match series {
        Series::Value => curve::presets::find(&curve.preset).map_or(&[], |preset| preset.parameters),
        Series::Rate => &["xp_per_minute", "bonus_multiplier", "win_rate", "loss_share"]
            [usize::from(!curve.reads_xp_per_minute())..],
        Series::DaysTo => &[
            "minutes_per_day",
            "sessions_per_day",
            "match_duration_minutes",
            "xp_cap_per_session",
            "xp_cap_per_day",
        ],
        Series::Total | Series::Minutes | Series::MinutesTo => &[],
    }
}
