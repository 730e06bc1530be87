//! What a form needs to know of an engine, beyond its settings.

use super::{Engine, Part, SettingKind};
use crate::{Content, Entry, Scenario, Table};

/// A setting, the one that it depends on, and the choice that this must have: or, with none, any value.
const ONLY_WITH: &[(&str, &str, Option<&str>)] = &[
    ("interval", "timing", Some("intervals")),
    ("opening", "timing", Some("intervals")),
    ("turn_seconds", "timing", Some("turns")),
    ("pulse", "effects", None),
    ("combine", "effects", None),
];

impl Engine {
    /// What a rule's input of this name is, if it is a row. Gear is no part.
    pub fn part_behind(&self, input: &str) -> Option<&'static Part> {
        let wanted = if input == "action" { "skill" } else { input };
        let named = self.parts.iter().find(|part| part.name == wanted);
        named.or(self.parts.first().filter(|_| input != "piece")).copied()
    }
}

impl Content {
    /// Whether a setting has any effect, as the others stand.
    pub fn setting_applies(&self, scenario: &Scenario, setting: &str) -> bool {
        let conditions =
            ONLY_WITH.iter().filter(|(it, on, _)| *it == setting && scenario.engine().setting(on).is_some());
        conditions.into_iter().all(|(_, on, choice)| match (self.setting_of(scenario, on), choice) {
            (Entry::Text(chosen), Some(choice)) => chosen == *choice,
            (entry, _) => entry != Entry::Blank,
        })
    }

    /// What a table's rows are to the engine: by the setting that names the table, or else by its columns.
    pub fn part_of(&self, scenario: &Scenario, table: &Table) -> Option<&'static Part> {
        let engine = scenario.engine();
        let names_it = |setting: &&super::Setting| {
            let entry = self.setting_of(scenario, setting.name);
            entry.formula().is_some_and(|it| it.uses.iter().flatten().any(|(id, _)| *id == table.id))
        };
        let by_setting = engine.settings().filter(names_it).find_map(|setting| {
            let named = engine
                .parts
                .iter()
                .find(|part| setting.name.replace("ies", "ys").strip_suffix('s') == Some(part.name));
            match setting.kind {
                SettingKind::Table => named,
                SettingKind::Rows => named.or(engine.parts.first()),
                _ => None,
            }
        });
        let filled = |part: &Part| {
            part.roles
                .iter()
                .filter(|role| role.names.iter().any(|it| table.column_named(it).is_some()))
                .count()
        };
        let by_columns = || engine.parts.iter().rev().filter(|it| filled(it) > 0).max_by_key(|it| filled(it));
        by_setting.or_else(by_columns).copied()
    }
}
