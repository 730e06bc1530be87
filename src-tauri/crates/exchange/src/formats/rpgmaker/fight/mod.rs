//! A troop as a fight against the starting party. The game's rules are formulas, which the designer can then edit.

mod gaps;

use prumo_formula::name;
use prumo_model::{Content, Draft, Entry, Fields, Id, Kind, ModelError, Scenario, Table};

use super::codes::{EX_STATS, SP_STATS, STATS};
use super::field::source_of;
use super::schema::{FILES, IN_PARTY};
use crate::{ImportError, plan};

const RULES: &str = include_str!("rules.txt");
const SETTINGS: [&str; 10] =
    ["hit", "skill_hit", "attacks", "initiative", "upkeep", "pulse", "cost", "skills", "effects", "ready"];
const MAPPED: [&str; 5] = ["actors", "enemies", "enemies_actions", "skills", "states"];
const NEEDED: [&str; 8] = ["actors", "classes", "weapons", "armors", "enemies", "troops", "skills", "states"];
/// Who fight at once.
const PARTY: usize = 4;

pub fn holds_troops(table: &Table) -> bool {
    table.source == source_of("troops")
}

fn section(wanted: &str) -> String {
    let lines = RULES.lines().skip_while(|line| *line != format!("[{wanted}]")).skip(1);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn refusal(place: &str, cause: impl Into<String>) -> ImportError {
    ImportError::BadValue { place: place.to_owned(), cause: cause.into() }
}

fn table<'a>(content: &'a Content, source: &str) -> Result<&'a Table, ImportError> {
    let cause = "A fight needs this table. Import the game's whole data folder.";
    plan::table_from(content, &source_of(source)).ok_or_else(|| refusal(source, cause))
}

/// The formulas are written for the names that an import gives to columns.
fn check_columns(content: &Content) -> Result<(), ImportError> {
    let parts = FILES.iter().filter(|part| NEEDED.contains(&part.table));
    for part in parts {
        let lists = part.lists.iter().filter(|list| list.name != "drops").map(|list| list.table(part));
        for source in lists.chain([part.table.to_owned()]) {
            let table = table(content, &source)?;
            let is_read = |source: &str| {
                STATS.contains(&source)
                    || RULES.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == source)
            };
            let mut read =
                table.columns().map(|it| (it, it.source.trim_start_matches('@'))).filter(|it| is_read(it.1));
            if let Some((column, source)) = read.find(|(it, source)| !name::same(&it.name, source)) {
                let cause =
                    format!("Rename it to {source} to make the fight. After that it can have any name.");
                return Err(refusal(&format!("{}.{}", table.name, column.name), cause));
            }
        }
    }
    Ok(())
}

fn steps(stats: &[&str], step: impl Fn(&str) -> String) -> String {
    stats.iter().map(|stat| format!("{stat} = {}", step(stat))).collect::<Vec<_>>().join("\n")
}

/// Each name in braces with what it stands for. One may hold those that follow it.
fn fillings(content: &Content, rule: &str) -> Result<Vec<(&'static str, String)>, ImportError> {
    let of = |fold, kind, stat: &str| {
        format!(r#"{fold}(t.value for t in all_traits if t.kind == "{kind}" and t.subject == "{stat}")"#)
    };
    let scaled = |stat: &str, base: String| {
        format!("max({}, round({base} * {}))", u8::from(stat != "mmp"), of("product", "parameter", stat))
    };
    let grown = |stat: &str| format!("({stat} + class.{stat}(reached) - class.{stat}(this.level))");
    let rates = [
        steps(&EX_STATS, |it| of("sum", "ex_parameter", it)),
        steps(&SP_STATS, |it| of("product", "sp_parameter", it)),
    ];
    let skills = table(content, "skills")?;
    let is_first = |row: &&prumo_model::TableRow| {
        plan::column_from(skills, "id").is_some_and(|id| *skills.entry(row, id.id) == Entry::Number(1.0))
    };
    let attack = skills
        .rows()
        .find(is_first)
        .ok_or_else(|| refusal(&skills.name, "Skill 1, the normal attack, is gone."))?;
    Ok(vec![
        ("{traits}", section("traits")),
        ("{rates}", rates.join("\n")),
        ("{actor_stats}", steps(&STATS, |it| scaled(it, grown(it)))),
        ("{enemy_stats}", steps(&STATS, |it| scaled(it, it.to_owned()))),
        ("{rule}", name::quote(rule).into_owned()),
        ("{skills}", name::quote(&skills.name).into_owned()),
        ("{states}", name::quote(&table(content, "states")?.name).into_owned()),
        ("{attack}", format!("{}.{}", name::quote(&skills.name), name::quote_member(&attack.key))),
    ])
}

fn add_rules(draft: &mut Draft<'_>, scenario: Id) -> Result<(), ImportError> {
    check_columns(draft.content())?;
    let name = draft.free_name(Kind::Rule, Id::PROJECT, "skill_result");
    let fillings = fillings(draft.content(), &name)?;
    let text =
        |key: &str| fillings.iter().fold(section(key), |text, (hole, filling)| text.replace(hole, filling));
    let rule = draft.add(Kind::Rule, Id::PROJECT, None, &name, Fields::new())?;
    draft.set(rule, "parameters", vec!["a", "b", "skill"])?;
    draft.set(rule, "formula", text("rule"))?;
    draft.set(rule, "note", "What a skill of the user a does to the target b, as in RPG Maker.")?;
    SETTINGS.iter().try_for_each(|setting| draft.set(scenario, setting, text(setting)))?;
    for source in MAPPED {
        let field = Scenario::mapping_field(table(draft.content(), source)?.id);
        draft.set(scenario, &field, text(&format!("mapping.{source}")))?;
    }
    draft.set(scenario, "targeting", "random")?;
    Ok(draft.set(scenario, "time_limit", 100)?)
}

/// Adds a scenario, whose note lists what is not modelled. The first fight of a game holds the rules, and later ones are like it.
pub fn fight_troop(draft: &mut Draft<'_>, troop: Id) -> Result<Id, ImportError> {
    let content = draft.content();
    let troops = content.table_of(troop).filter(|it| holds_troops(it)).ok_or(ModelError::Missing(troop))?;
    let key = troops.row(troop).ok_or(ModelError::Missing(troop))?.key.clone();
    let troop = format!("{}.{}", name::quote(&troops.name), name::quote_member(&key));
    let actors = table(content, "actors")?;
    let column = plan::column_from(actors, IN_PARTY);
    let starts = |row: &&prumo_model::TableRow| {
        column.is_some_and(|it| *actors.entry(row, it.id) == Entry::Boolean(true))
    };
    let has_party = actors.rows().any(|row| starts(&row));
    let party = actors.rows().filter(|row| !has_party || starts(row)).take(PARTY);
    let party: Vec<String> =
        party.map(|row| format!("{}.{}", name::quote(&actors.name), name::quote_member(&row.key))).collect();
    let allies = format!("[{}]", party.join(", "));
    let enemies = format!("[m.enemy for m in {troop}.members if not m.hidden and not is_blank(m.enemy)]");
    let actions = Scenario::mapping_field(table(content, "enemies_actions")?.id);
    let first = content.scenarios().find(|it| it.own(&actions).is_some() && it.own("skill_hit").is_some());
    let first = first.map(|it| it.id);

    let name = draft.free_name(Kind::Scenario, Id::PROJECT, &format!("{key}_fight"));
    let scenario = draft.add(Kind::Scenario, Id::PROJECT, None, &name, Fields::new())?;
    match first {
        Some(first) => draft.set(scenario, "like", first.to_string())?,
        None => add_rules(draft, scenario)?,
    }
    let mut not_modelled = gaps::of(draft.base(), &allies, &troop);
    not_modelled.extend(
        (!has_party).then(|| "The starting party is not known, so the first actors fight".to_owned()),
    );
    draft.set(scenario, "allies", allies)?;
    draft.set(scenario, "enemies", enemies)?;
    draft.set(scenario, "runs", 300)?;
    let lines: String = not_modelled.iter().map(|gap| format!("\n• {gap}.")).collect();
    draft.set(scenario, "note", format!("The starting party against {key}.\nNot modelled:{lines}"))?;
    Ok(scenario)
}
