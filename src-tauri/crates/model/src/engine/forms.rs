//! What a form needs to know of an engine, beyond its settings.

use super::{Declaration, RowKind, SettingKind};
use crate::{Content, Entry, Scenario, Table};

impl Declaration {
    /// What a rule's input of this name is, if it is a row.
    pub fn row_kind_behind(&self, input: &str) -> Option<&'static RowKind> {
        let wanted = self.inputs.iter().find(|(name, _)| *name == input).map_or(Some(input), |it| it.1)?;
        self.row_kinds.iter().find(|kind| kind.name == wanted).or(self.row_kinds.first()).copied()
    }
}

impl Content {
    /// Whether a setting has any effect, as the others stand.
    pub fn setting_applies(&self, scenario: &Scenario, setting: &str) -> bool {
        let conditions = scenario
            .engine()
            .only_with
            .iter()
            .filter(|(it, on, _)| *it == setting && scenario.engine().setting(on).is_some());
        conditions.into_iter().all(|(_, on, choice)| match (self.setting_of(scenario, on), choice) {
            (Entry::Text(chosen), Some(choice)) => chosen == *choice,
            (entry, _) => entry != Entry::Blank,
        })
    }

    /// What a table's rows are to the engine: by the setting that names the table, or else by its columns.
    pub fn row_kind_of(&self, scenario: &Scenario, table: &Table) -> Option<&'static RowKind> {
        let engine = scenario.engine();
        let names_it = |setting: &&super::Setting| {
            let entry = self.setting_of(scenario, setting.name);
            entry.formula().is_some_and(|it| it.uses.iter().flatten().any(|(id, _)| *id == table.id))
        };
        let by_setting = engine.settings().filter(names_it).find_map(|setting| {
            let listed = engine.listed_kinds.iter().find(|(it, _)| *it == setting.name);
            let named = listed.and_then(|(_, kind)| engine.row_kinds.iter().find(|it| it.name == *kind));
            match setting.kind {
                SettingKind::Table => named,
                SettingKind::Rows => named.or(engine.row_kinds.first()),
                _ => None,
            }
        });
        let filled = |kind: &RowKind| {
            kind.roles
                .iter()
                .filter(|role| role.names.iter().any(|it| table.column_named(it).is_some()))
                .count()
        };
        let kinds = engine.row_kinds.iter().rev().filter(|it| engine.home_of(it).is_none());
        let by_columns = || kinds.filter(|it| filled(it) > 0).max_by_key(|it| filled(it));
        by_setting.or_else(by_columns).copied()
    }
}
