//! The tables that take part in a journey.

use prumo_model::Table;
use prumo_model::engine::MAPPING_INPUTS;

use super::declaration::role;
use crate::combat::declaration::UNIT;
use crate::wiring::Parts;

pub(super) fn find(parts: &mut Parts<'_>) {
    for listed in parts.listed("allies") {
        let units = parts.behind(listed, UNIT.names);
        for heroes in if units.is_empty() { vec![listed] } else { units } {
            parts.add("hero", heroes);
            if parts.setup.text("start_with") != "nothing" {
                parts
                    .behind(heroes, &MAPPING_INPUTS[1..2])
                    .into_iter()
                    .for_each(|it| add_things(parts, "piece", it));
                parts.add_all("points", parts.behind(heroes, &MAPPING_INPUTS[2..]));
            }
        }
    }
    for zones in parts.listed("zones") {
        parts.add("zone", zones);
        for met in parts.behind(zones, role::ENEMIES.names) {
            let named = parts.behind(met, role::MONSTER.names);
            let is_list = !named.is_empty()
                || (Parts::holds_entries(met) && !parts.has(met, crate::combat::declaration::MAX_HP.names));
            if is_list {
                parts.add("encounter", met);
            }
            for enemies in if is_list { named } else { vec![met] } {
                parts.add("enemy", enemies);
                add_drops(parts, enemies);
            }
        }
        add_drops(parts, zones);
    }
    parts.listed("offers").into_iter().for_each(|it| add_things(parts, "offer", it));
    for (kind, setting) in [
        ("talent", "talents"),
        ("currency", "currencies"),
        ("persona", "personas"),
        ("milestone", "milestones"),
        ("event", "events"),
    ] {
        parts.add_listed(kind, setting);
    }
}

/// Rows that each name an item, or else are one.
fn add_things<'a>(parts: &mut Parts<'a>, kind: &str, table: &'a Table) {
    let items = parts.behind(table, role::ITEM.names);
    if kind == "offer" || !items.is_empty() {
        parts.add(kind, table);
    }
    let is_itself = items.is_empty() && !parts.has(table, role::MATERIAL.names);
    parts.add_all("item", if is_itself { vec![table] } else { items });
}

fn add_drops<'a>(parts: &mut Parts<'a>, owner: &'a Table) {
    for table in parts.behind(owner, role::DROPS.names) {
        let givers = [&role::ITEM, &role::MATERIAL, &role::CURRENCY, &role::TABLE];
        let names_owner = table.columns().any(|it| it.other_table() == Some(owner.id));
        let names_prize =
            (names_owner && table.id != owner.id) || givers.iter().any(|it| parts.has(table, it.names));
        if parts.has(table, role::SLOT.names) || !(names_prize || parts.has(table, role::DROPS.names)) {
            parts.add("item", table);
        } else if !names_prize {
            add_loot(parts, table);
        } else if parts.add("drop", table) {
            parts.add_all("item", parts.behind(table, role::ITEM.names));
            parts.behind(table, role::TABLE.names).into_iter().for_each(|it| add_loot(parts, it));
        }
    }
}

fn add_loot<'a>(parts: &mut Parts<'a>, table: &'a Table) {
    if parts.add("loot", table) {
        add_drops(parts, table);
    }
}
