//! Makes a journey that runs at once, with the tables that it needs.

use prumo_engines::combat::declaration as combat;
use prumo_engines::journey::declaration::{DECLARATION, role};
use prumo_formula::name;
use prumo_model::engine::Role;
use prumo_model::{Column, Content, Draft, Fields, Gap, Id, Kind, ModelError, Table, Thing, Typing};

use crate::api::{Choice, Edited, Failure, JourneyStarts, NewJourney, Nothing};
use crate::editing::Done;
use crate::tables::shapes::add_shaped;
use crate::{Answer, Workbench};
use prumo_present::show::require;

/// Each is a setting, the table that it names, and the shape of that table.
const TABLES: [&str; 4] = ["personas", "currencies", "milestones", "zones"];
const ENEMIES_IN_A_ZONE: usize = 3;
const MOST_ZONES: usize = 40;

fn choice(id: Id, name: &str) -> Choice {
    Choice { value: id.to_string(), label: name.to_owned(), help: String::new() }
}

fn column_for<'a>(table: &'a Table, role: &Role) -> Option<&'a Column> {
    role.names.iter().find_map(|it| table.column_named(it))
}

fn table_named(content: &Content, name: &str) -> Option<Id> {
    content.named(name).filter(|it| it.kind() == Kind::Table).map(Thing::id)
}

impl Workbench {
    pub fn journey_starts(&self, _: Nothing) -> Answer<JourneyStarts> {
        let project = &self.snapshot()?.project;
        let fights = project.scenarios().filter(|it| it.engine().setting("hit").is_some());
        let mut tables: Vec<&Table> = project.tables().filter(|it| it.parent_column.is_none()).collect();
        tables.sort_by_key(|it| [&combat::MAX_HP, &role::XP].map(|role| column_for(it, role).is_none()));
        let mut curves: Vec<_> = project.curves().collect();
        curves.sort_by_key(|it| !it.has_pacing());
        Ok(JourneyStarts {
            fights: fights.map(|it| choice(it.id, &it.name)).collect(),
            enemies: tables.iter().map(|it| choice(it.id, &it.name)).collect(),
            curves: curves.iter().map(|it| choice(it.id, &it.name)).collect(),
            adds: TABLES
                .into_iter()
                .filter(|it| table_named(project, it).is_none())
                .map(str::to_owned)
                .collect(),
        })
    }

    pub fn new_journey(&self, NewJourney { name, like, enemies, curve }: NewJourney) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let enemies = enemies
                .filter(|_| like.is_some())
                .map(|id| require(&id, |id| project.table(id)))
                .transpose()?;
            let name = match name.trim() {
                "" => draft.free_name(Kind::Scenario, Id::PROJECT, DECLARATION.name),
                given => given.to_owned(),
            };
            let id = draft.add(Kind::Scenario, Id::PROJECT, None, &name, Fields::new())?;
            draft.set(id, "engine", DECLARATION.name)?;
            draft.set(id, "like", like)?;
            for setting in TABLES {
                let known = table_named(project, setting);
                let table = known.map_or_else(|| add_shaped(draft, setting, None, None), Ok)?;
                if setting == "zones" && known.is_none() {
                    fill_zones(draft, table, enemies)?;
                }
                let table = name::quote(draft.content().name_of(table).unwrap_or_default()).into_owned();
                draft.enter(id, setting, &table, Typing::Script)?;
            }
            if let Some(curve) = curve {
                let curve = require(&curve, |id| project.content().curve(id))?;
                draft.enter(
                    id,
                    "xp_needed",
                    &format!("{}.to_next(level)", name::quote(&curve.name)),
                    Typing::Script,
                )?;
            }
            if let Some(enemies) = enemies {
                let reward = kill_reward(draft.content(), enemies);
                draft.enter(id, "kill_reward", &reward, Typing::Script)?;
            }
            Ok(Done { created: Some(id), ..Done::labelled(format!("Add the journey {name}")) })
        })
    }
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
