//! A unit's numbers, to list and to vary.

use prumo_formula::name;
use prumo_model::Project;
use prumo_sim::MappedRow;

use crate::combat::declaration::MAX_HP;

/// Its steps and columns that are numbers. Of the names for HP, only the one that counts is among them.
pub fn stats(unit: &MappedRow, project: &Project) -> Vec<(String, f64)> {
    let hp = unit.name_for(project, &MAX_HP).unwrap_or_default();
    let counts = |it: &String| name::same(it, hp) || !MAX_HP.names.iter().any(|other| name::same(other, it));
    let stat = |name: String| Some((unit.get(project, &name)?.ok()?.number()?, name));
    unit.names(project).into_iter().filter(counts).filter_map(stat).map(|(it, name)| (name, it)).collect()
}
