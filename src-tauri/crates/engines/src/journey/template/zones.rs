//! Gives a new journey's zones their enemies.

use prumo_model::{ColumnType, Gap, Id, ModelError, Table};
use prumo_present::report::Widget;
use prumo_present::{Answer, Choice, Failure};
use prumo_sim::Growth;

use crate::combat::declaration::MAX_HP;
use crate::journey::declaration::role;
use crate::wiring::{Cells, Editor, Part, Wiring, add_row, column_picker, kind};

const ENEMIES_IN_A_ZONE: usize = 3;
const MOST_ZONES: usize = 40;
/// The levels that a new zone is for, where enemies have none.
const LEVELS_IN_A_ZONE: f64 = 5.0;
/// An enemy that is so much stronger than a zone's first begins the next zone.
const STRONGER: f64 = 4.0;

struct Enemy {
    key: String,
    level: Option<f64>,
    strength: f64,
}

/// The columns that could say who is met where: of the zones, or of the enemies.
pub(super) fn picker<'a>(wiring: &Wiring<'a>, zones: &'a Table, enemies: &Table) -> Option<Widget> {
    let link = wiring.link(Part { table: zones, kind: kind("zone") }, "enemies").ok()?;
    let mut choices = column_picker(wiring, &link).choices;
    choices.retain(|it| it.value.parse::<Id>().is_ok());
    choices.push(Choice::new("", "Share them out by level"));
    let home =
        wiring.back_references(&link).into_iter().find(|it| it.table.id == enemies.id).map(|it| it.column);
    let usual = link.column().or(link.guess).or(home).map(|it| it.id.to_string());
    Some(Widget::picker("meeting", "Enemies of a zone", choices).at(Some(usual.unwrap_or_default())))
}

/// The weakest first.
fn ranked(wiring: &Wiring<'_>, table: &Table) -> Answer<Vec<Enemy>> {
    let project = wiring.project;
    let stats: Vec<_> = kind("unit").inputs.iter().filter(|it| it.dice.is_some()).collect();
    let enemy = |row| {
        let mapped = wiring.setup.map_row(row, &Growth::default(), None)?;
        let level = wiring.setup.own_input(row, 0)?.and_then(|it| it.number());
        let number =
            |name: &str| mapped.get(project, name).and_then(|it| it.ok()?.number()).unwrap_or(1.0).max(1.0);
        let hp = number(mapped.name_for(project, &MAX_HP).unwrap_or_default());
        Ok(Enemy {
            key: mapped.name.to_string(),
            level,
            strength: stats.iter().fold(hp, |all, it| all * number(&it.name)),
        })
    };
    let mut all: Vec<Enemy> =
        table.rows().filter_map(|it| project.formula_row(table, it)).map(enemy).collect::<Answer<_>>()?;
    all.sort_by(|a, b| {
        a.level.unwrap_or(0.0).total_cmp(&b.level.unwrap_or(0.0)).then(a.strength.total_cmp(&b.strength))
    });
    Ok(all)
}

/// A few to a zone, and none with one that is far above it.
fn grouped(enemies: &[Enemy]) -> Vec<&[Enemy]> {
    let (most, mut groups, mut rest) =
        (ENEMIES_IN_A_ZONE.max(enemies.len().div_ceil(MOST_ZONES)), Vec::new(), enemies);
    while let Some(first) = rest.first() {
        let is_near = |it: &&Enemy| match first.level.zip(it.level) {
            Some((low, high)) => high - low <= LEVELS_IN_A_ZONE.max(low / 2.0),
            None => it.strength <= STRONGER * first.strength,
        };
        let group;
        (group, rest) = rest.split_at(rest.iter().take(most).take_while(is_near).count().max(1));
        groups.push(group);
    }
    groups
}

fn add_zones(editor: &mut Editor<'_, '_>, zones: Id, enemies: &[Enemy]) -> Answer<Vec<(Id, Vec<usize>)>> {
    let (opens, mut first) = (editor.column_for((zones, "zone"), "min_level")?.to_string(), 0);
    let ends = editor
        .draft
        .content()
        .table(zones)
        .and_then(|it| it.column_named("max_level"))
        .map(|it| it.id.to_string());
    let zone = |(at, group): (usize, &[Enemy])| {
        let from = if at == 0 {
            1.0
        } else {
            group[0].level.unwrap_or(LEVELS_IN_A_ZONE * at as f64).round().max(1.0)
        };
        let to = group[group.len() - 1].level.unwrap_or(from + LEVELS_IN_A_ZONE - 1.0).round().max(from);
        let row = add_row(editor, zones, &format!("Zone {}", at + 1))?;
        editor.enter(row, &opens, &from.to_string())?;
        ends.iter().try_for_each(|it| editor.enter(row, it, &to.to_string()))?;
        first += group.len();
        Ok((row, (first - group.len()..first).collect()))
    };
    grouped(enemies).into_iter().enumerate().map(zone).collect()
}

/// Each enemy goes to the last zone that opens by its level. With no levels to go by, they are shared out evenly.
fn shared_out(wiring: &Wiring<'_>, zones: &Table, enemies: &[Enemy]) -> Answer<Vec<(Id, Vec<usize>)>> {
    let opens = |row| {
        let mapped = wiring.setup.map_row(
            wiring.project.formula_row(zones, row).ok_or_else(Failure::outdated)?,
            &Growth::default(),
            None,
        )?;
        Ok((row.id, mapped.number(wiring.project, &role::MIN_LEVEL, 0.0)?))
    };
    let mut rows: Vec<(Id, Option<f64>)> = zones.rows().map(opens).collect::<Answer<_>>()?;
    rows.sort_by(|a, b| a.1.unwrap_or(0.0).total_cmp(&b.1.unwrap_or(0.0)));
    let has_levels = rows.iter().any(|it| it.1.is_some()) && enemies.iter().any(|it| it.level.is_some());
    let home = |at: usize| match has_levels {
        true => rows.iter().rposition(|it| it.1 <= enemies[at].level).unwrap_or(0),
        false => at * rows.len() / enemies.len(),
    };
    let homes: Vec<usize> = (0..enemies.len()).map(home).collect();
    let met = |(zone, (row, _)): (usize, &(Id, _))| {
        let own: Vec<usize> = (0..enemies.len()).filter(|at| homes[*at] == zone).collect();
        // A zone that none falls to gets the strongest of those below it.
        let below = homes.iter().rposition(|it| *it < zone).unwrap_or(0);
        (*row, if own.is_empty() { vec![below] } else { own })
    };
    Ok(rows.iter().enumerate().map(met).collect())
}

pub(super) fn fill(
    editor: &mut Editor<'_, '_>,
    zones: Id,
    enemies: Option<Id>,
    meeting: Option<Id>,
) -> Answer<()> {
    let (part, content) = ((zones, "zone"), editor.draft.content());
    let is_empty = |table| content.table(table).is_none_or(|it| it.row_count() == 0);
    let has_zones = !is_empty(zones);
    let Some(enemies) = enemies.filter(|it| !is_empty(*it)) else {
        if has_zones {
            return Ok(());
        }
        let quest = Cells { part, row: add_row(editor, zones, "Quest")? };
        return quest.put(editor, "duration", "120").and_then(|()| quest.put(editor, "xp", "100"));
    };
    let mut list = None;
    if let Some((_, column)) = meeting.and_then(|it| content.find_column(it)) {
        let has_none =
            column.column_type == ColumnType::Children && column.other_table().is_none_or(is_empty);
        editor.connect(part, "enemies", meeting)?;
        if !has_none {
            return Ok(());
        }
        list = meeting;
    }
    let (ranks, met) = editor.with(|editor, wiring| {
        let ranks = ranked(wiring, wiring.part((enemies, "enemy"))?.table)?;
        let met = if has_zones {
            shared_out(wiring, wiring.part(part)?.table, &ranks)
        } else {
            add_zones(editor, zones, &ranks)
        };
        Ok((ranks, met?))
    })?;
    let list = match list {
        Some(list) => list,
        None if has_zones => editor.add_column(part, "enemies")?,
        None => editor.column_for(part, "enemies")?,
    };
    let encounters = editor
        .draft
        .content()
        .find_column(list)
        .and_then(|it| it.1.other_table())
        .ok_or(ModelError::Missing(list))?;
    let monster = editor.column_for((encounters, "encounter"), "unit")?;
    editor.make_reference(monster, enemies)?;
    for (zone, own) in met {
        for (row, at) in
            editor.draft.add_rows(encounters, Gap::Last, own.len(), Some(zone))?.into_iter().zip(own)
        {
            editor.enter(row, &monster.to_string(), &ranks[at].key)?;
        }
    }
    Ok(())
}
