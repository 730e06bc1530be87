//! A troop as a fight against the starting party. The game's rules are formulas, which the designer can then edit.

mod gaps;
mod rules;

use prumo_formula::{Arithmetic, name};
use prumo_model::{Content, Draft, Entry, Fields, Id, Json, Kind, ModelError, Scenario, Table, TableRow};

use super::field::source_of;
use super::schema::IN_PARTY;
use super::system;
use crate::{ImportError, ImportReport, plan};

/// Who fight at once.
const PARTY: usize = 4;

pub fn holds_troops(table: &Table) -> bool {
    table.source == source_of("troops")
}

fn refusal(place: &str, cause: impl Into<String>) -> ImportError {
    ImportError::BadValue { place: place.to_owned(), cause: cause.into() }
}

fn table<'a>(content: &'a Content, source: &str) -> Result<&'a Table, ImportError> {
    let cause = "A fight needs this table. Import the game's whole data folder.";
    plan::table_from(content, &source_of(source)).ok_or_else(|| refusal(source, cause))
}

/// A row as a formula names it.
fn path(table: &Table, row: &TableRow) -> String {
    format!("{}.{}", name::quote(&table.name), name::quote_member(&row.key))
}

/// Adds a scenario, whose note lists what is not modelled. The first fight of a game holds the rules, and later ones are like it.
pub fn fight_troop(draft: &mut Draft<'_>, troop: Id) -> Result<Id, ImportError> {
    let content = draft.content();
    let troops = content.table_of(troop).filter(|it| holds_troops(it)).ok_or(ModelError::Missing(troop))?;
    let row = troops.row(troop).ok_or(ModelError::Missing(troop))?;
    let (key, troop) = (row.key.clone(), path(troops, row));
    let actors = table(content, "actors")?;
    let column = plan::column_from(actors, IN_PARTY);
    let starts = |row: &&TableRow| column.is_some_and(|it| *actors.entry(row, it.id) == Entry::Boolean(true));
    let has_party = actors.rows().any(|row| starts(&row));
    let party = actors.rows().filter(|row| !has_party || starts(row)).take(PARTY);
    let party: Vec<String> = party.map(|row| path(actors, row)).collect();
    let allies = format!("[{}]", party.join(", "));
    let enemies = format!("[m.enemy for m in {troop}.members if not m.hidden and not is_blank(m.enemy)]");
    let states = Scenario::mapping_field(table(content, "states")?.id);
    let first = content.scenarios().find(|it| it.own(&states).is_some() && it.own("triggers").is_some());
    let first = first.map(|it| it.id);
    let lacks_system = first.is_none() && table(content, system::TABLE).is_err();
    let doubts = [
        (!has_party, "The starting party is not known, so the first actors fight"),
        (
            lacks_system,
            "The game's System.json, until it is imported: this is MV, where poison does not kill",
        ),
        (
            content.arithmetic() != Arithmetic::Double,
            "The game's rounding, which can differ by 1 until the project's arithmetic is set to double",
        ),
    ];

    if lacks_system {
        plan::store(
            draft,
            &[system::table(draft.content(), &Json::Null)],
            false,
            &mut ImportReport::default(),
        )?;
    }
    let name = draft.free_name(Kind::Scenario, Id::PROJECT, &format!("{key}_fight"));
    let scenario = draft.add(Kind::Scenario, Id::PROJECT, None, &name, Fields::new())?;
    match first {
        Some(first) => draft.set(scenario, "like", first.to_string())?,
        None => rules::add(draft, scenario)?,
    }
    let mut not_modelled = gaps::of(draft.base(), &allies, &troop);
    not_modelled.extend(doubts.iter().filter(|(holds, _)| *holds).map(|(_, gap)| (*gap).to_owned()));
    draft.set(scenario, "allies", allies)?;
    draft.set(scenario, "enemies", enemies)?;
    draft.set(scenario, "runs", 300)?;
    let lines: String = not_modelled.iter().map(|gap| format!("\n• {gap}.")).collect();
    draft.set(scenario, "note", format!("The starting party against {key}.\nNot modelled:{lines}"))?;
    Ok(scenario)
}
