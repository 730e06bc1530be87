//! Makes a journey that runs at once, with the tables that it needs.

use prumo_formula::name;
use prumo_model::engine::Role;
use prumo_model::{Column, Content, Draft, Fields, Gap, Id, Kind, ModelError, Project, Table, Thing, Typing};
use prumo_present::report::{Options, TextStyle, Widget, choices};
use prumo_present::show::require;
use prumo_present::{Answer, Choice, Failure};

use super::declaration::role;
use crate::combat::declaration as combat;
use crate::shapes::add_shaped;
use crate::template::{Questions, Template, question};

pub(super) const TEMPLATE: Template = Template {
    noun: "journey",
    menu_label: "&Journey…",
    help: "Simulated players, from the content to the hours",
    name: "journey",
    ask,
    fill,
};

/// Each is a setting, the table that it names, and the shape of that table.
const TABLES: [&str; 4] = ["personas", "currencies", "milestones", "zones"];
const ENEMIES_IN_A_ZONE: usize = 3;
const MOST_ZONES: usize = 40;

fn column_for<'a>(table: &'a Table, role: &Role) -> Option<&'a Column> {
    role.names.iter().find_map(|it| table.column_named(it))
}

fn table_named(content: &Content, name: &str) -> Option<Id> {
    content.named(name).filter(|it| it.kind() == Kind::Table).map(Thing::id)
}

/// The XP curve, the fight, and the table of enemies if there is a fight. The likeliest of each comes first.
fn pickers(project: &Project, options: &Options) -> (Widget, Widget, Option<Widget>) {
    let mut curves: Vec<_> = project.curves().collect();
    curves.sort_by_key(|it| !it.has_pacing());
    let curves =
        curves.iter().map(|it| Choice::new(it.id, &it.name)).chain([Choice::new("", "100 times the level")]);
    let fights = project.scenarios().filter(|it| it.engine().setting("hit").is_some());
    let fights =
        fights.map(|it| Choice::new(it.id, &it.name)).chain([Choice::new("", "No fights, only activities")]);
    let mut tables: Vec<&Table> = project.tables().filter(|it| it.parent_column.is_none()).collect();
    tables.sort_by_key(|it| [&combat::MAX_HP, &role::XP].map(|role| column_for(it, role).is_none()));
    let enemies =
        Widget::picker("enemies", "Table of enemies", choices(tables.iter().map(|it| (it.id, &it.name))));
    let like = Widget::picker("like", "Heroes and rules of", fights.collect()).read(options);
    let enemies = (!like.value.is_empty() && !tables.is_empty()).then(|| enemies.read(options));
    (Widget::picker("curve", "XP for each level", curves.collect()).read(options), like, enemies)
}

fn ask(project: &Project, options: &Options) -> Answer<Questions> {
    let (curve, like, enemies) = pickers(project, options);
    let mut note =
        "Simulated players fight, loot and level up, and so tell how long the game takes.".to_owned();
    let added: Vec<&str> = TABLES.into_iter().filter(|it| table_named(project, it).is_none()).collect();
    if !added.is_empty() {
        note += &format!(" These tables are added, with rows to start from: {}.", added.join(", "));
    }
    let lines = [curve, like].into_iter().chain(enemies).map(question).collect();
    Ok(Questions { lines, note: Some(TextStyle::Hint.of(note)), can_create: true })
}

fn fill(draft: &mut Draft<'_>, id: Id, options: &Options) -> Answer<()> {
    let project = draft.base();
    let (curve, like, enemies) = pickers(project, options);
    let enemies = enemies.map(|it| require(&it.value, |id| project.table(id))).transpose()?;
    draft.set(id, "like", Some(like.value).filter(|it| !it.is_empty()))?;
    for setting in TABLES {
        let known = table_named(project, setting);
        let table = known.map_or_else(|| add_shaped(draft, setting, None, None), Ok)?;
        if setting == "zones" && known.is_none() {
            fill_zones(draft, table, enemies)?;
        }
        let table = name::quote(draft.content().name_of(table).unwrap_or_default()).into_owned();
        draft.enter(id, setting, &table, Typing::Script)?;
    }
    if !curve.value.is_empty() {
        let curve = name::quote(require(&curve.value, |id| project.name_of(id))?);
        draft.enter(id, "xp_needed", &format!("{curve}.to_next(level)"), Typing::Script)?;
    }
    if let Some(enemies) = enemies {
        let reward = kill_reward(draft.content(), enemies);
        draft.enter(id, "kill_reward", &reward, Typing::Script)?;
    }
    Ok(())
}

/// An enemy gives its XP, and each currency that it has a column for.
fn kill_reward(content: &Content, enemies: &Table) -> String {
    let step =
        |step: &str, column: &Column| format!("{} = enemy.{}", name::quote(step), name::quote(&column.name));
    let xp = column_for(enemies, &role::XP).map_or_else(|| "xp = 20".to_owned(), |it| step("xp", it));
    let currencies =
        table_named(content, "currencies").and_then(|id| content.table(id)).into_iter().flat_map(Table::rows);
    let others = currencies.filter_map(|row| Some(step(&row.key, enemies.column_named(&row.key)?)));
    [xp].into_iter().chain(others).collect::<Vec<_>>().join("\n")
}

fn column(draft: &Draft<'_>, table: Id, wanted: &str) -> Answer<Column> {
    let found = draft.content().table(table).and_then(|it| it.column_named(wanted));
    found.cloned().ok_or_else(|| Failure::internal(format!("The shape of zones has no {wanted}.")))
}

fn add_row(draft: &mut Draft<'_>, table: Id, parent: Option<Id>, cells: &[(&str, &str)]) -> Answer<Id> {
    let row = *draft.add_rows(table, Gap::Last, 1, parent)?.first().ok_or(ModelError::Missing(table))?;
    for (name, text) in cells {
        let column = column(draft, table, name)?.id;
        draft.enter(row, &column.to_string(), text, Typing::Script)?;
    }
    Ok(row)
}

/// A zone for each few enemies, from the lowest level up; or one activity.
fn fill_zones(draft: &mut Draft<'_>, zones: Id, enemies: Option<&Table>) -> Answer<()> {
    let Some(enemies) = enemies else {
        let xp = draft.add(Kind::Column, zones, None, "xp", Fields::new())?;
        draft.enter(xp, "default", "100", Typing::Script)?;
        return add_row(draft, zones, None, &[("id", "quest"), ("name", "Quest"), ("duration", "120")])
            .map(drop);
    };
    let encounters = column(draft, zones, "encounters")?.references.ok_or(ModelError::Missing(zones))?;
    let monster = column(draft, encounters, "monster")?.id;
    draft.enter(monster, "type", "reference", Typing::Script)?;
    draft.set(monster, "references", enemies.id.to_string())?;
    let levels = enemies.column_named("level").map(|it| draft.base().cells(enemies, it.id));
    let level_of = |row| levels.as_ref().and_then(|read| read(row).ok()?.number());
    let mut rows: Vec<(Option<f64>, &str)> = enemies.rows().map(|row| (level_of(row), &*row.key)).collect();
    rows.sort_by(|a, b| a.0.unwrap_or(0.0).total_cmp(&b.0.unwrap_or(0.0)));
    for (at, group) in rows.chunks(ENEMIES_IN_A_ZONE.max(rows.len().div_ceil(MOST_ZONES))).enumerate() {
        let from = if at == 0 { 1.0 } else { group[0].0.unwrap_or(5.0 * at as f64).round().max(1.0) };
        let to = group[group.len() - 1].0.unwrap_or(from + 4.0).round().max(from);
        let [key, name, from, to] =
            [format!("zone_{}", at + 1), format!("Zone {}", at + 1), from.to_string(), to.to_string()];
        let zone = add_row(
            draft,
            zones,
            None,
            &[("id", &key), ("name", &name), ("min_level", &from), ("max_level", &to)],
        )?;
        group
            .iter()
            .try_for_each(|(_, key)| add_row(draft, encounters, Some(zone), &[("monster", key)]).map(drop))?;
    }
    Ok(())
}
