//! A unit's numbers, to list and to vary.

use prumo_formula::name;
use prumo_model::{Project, Reach};
use prumo_sim::{MappedRow, Setup};

use crate::combat::declaration::MAX_HP;
use crate::wiring::kind;

/// Whether the engine or a rule reads a unit's stat, and so would see an effect on it.
pub(super) fn is_read(reach: &Reach<'_>, stat: &str) -> bool {
    MAX_HP.names.iter().any(|it| name::same(it, stat))
        || reach.rules_read(stat, &|it| kind("unit").may_be(it))
}

/// The stats that an effect changes by naming one. Rules may know a column only by the name that a mapping gives it.
pub(super) fn changed_by(setup: &Setup<'_>, stat: &str) -> Vec<String> {
    let mut names = setup.project.other_names(setup.scenario, stat);
    if !names.is_empty() && is_read(&setup.project.reach(setup.scenario), stat) {
        names.clear();
    }
    names.insert(0, stat.to_owned());
    names
}

/// Its steps and columns that are numbers. Of the names for HP, only the one that counts is among them.
pub fn stats(unit: &MappedRow, project: &Project) -> Vec<(String, f64)> {
    let hp = unit.name_for(project, &MAX_HP).unwrap_or_default();
    let counts = |it: &String| name::same(it, hp) || !MAX_HP.names.iter().any(|other| name::same(other, it));
    let stat = |name: String| Some((unit.get(project, &name)?.ok()?.number()?, name));
    unit.names(project).into_iter().filter(counts).filter_map(stat).map(|(it, name)| (name, it)).collect()
}
