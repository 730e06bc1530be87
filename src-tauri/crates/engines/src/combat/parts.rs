//! The tables that take part in a fight.

use prumo_model::Table;

use super::declaration as role;
use crate::wiring::Parts;

pub(super) fn find(parts: &mut Parts<'_>) {
    for table in [parts.listed("allies"), parts.listed("enemies")].concat() {
        let units = parts.behind(table, role::UNIT.names);
        parts.add(if units.is_empty() { "unit" } else { "lineup" }, table);
        parts.add_all("unit", units);
    }
    let units: Vec<&Table> = parts.iter().filter(|it| it.kind.is_unit()).map(|it| it.table).collect();
    parts.listed("skills").into_iter().for_each(|it| add_skills(parts, it));
    units.into_iter().for_each(|it| add_actions(parts, it));
    for (kind, setting) in
        [("effect", "effects"), ("variable", "variables"), ("trigger", "triggers"), ("record", "records")]
    {
        parts.add_listed(kind, setting);
    }
}

fn add_actions<'a>(parts: &mut Parts<'a>, units: &'a Table) {
    for table in parts.behind(units, role::SKILLS.names) {
        let is_of_skills = parts.listed("skills").iter().any(|it| it.id == table.id);
        if is_of_skills
            || !(parts.has(table, role::SKILL.names)
                || (table.parent_column.is_some() && Parts::holds_entries(table)))
        {
            add_skills(parts, table);
        } else if parts.add("action", table) {
            parts.behind(table, role::SKILL.names).into_iter().for_each(|it| add_skills(parts, it));
        }
    }
}

fn add_skills<'a>(parts: &mut Parts<'a>, skills: &'a Table) {
    for summoned in
        if parts.add("skill", skills) { parts.behind(skills, role::SUMMONS.names) } else { Vec::new() }
    {
        if parts.add("unit", summoned) {
            add_actions(parts, summoned);
        }
    }
}
