//! A setting that gives rows, edited by picking them.

use prumo_formula::{Value, name};
use prumo_model::{Id, Project, Scenario, Table, TableRow, Typing};
use prumo_present::show::require;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{Edited, Failure};
use crate::editing::{Done, changes_label};
use crate::{Answer, Workbench};

const OFFERED: usize = 100;
const MOST_ENTRIES: u64 = 1024;

/// A setting that gives rows, as lists to pick in.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Lineup {
    /// What it gives now. Null if that is an error, or is not rows.
    pub waves: Option<Vec<Vec<LineupEntry>>>,
    /// Whether its formula only lists them, so that nothing is lost by writing it again.
    pub is_plain: bool,
    /// A row can be there several times.
    pub counts: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct LineupEntry {
    /// Of a row, or of a table for all its rows.
    pub id: String,
    pub table: String,
    /// The row's display name, or else its key.
    pub name: Option<String>,
    pub count: u32,
}

fn entry(table: &Table, row: Option<&TableRow>) -> LineupEntry {
    LineupEntry {
        id: row.map_or(table.id, |row| row.id).to_string(),
        table: table.name.clone(),
        name: row.map(|row| table.title(row).to_owned()),
        count: 1,
    }
}

/// Neighbours that are alike become one entry, with a count.
fn wave(project: &Project, value: &Value) -> Option<Vec<LineupEntry>> {
    let items = if let Value::List(list) = value { list.items() } else { std::slice::from_ref(value) };
    let mut entries: Vec<LineupEntry> = Vec::new();
    for item in items {
        let next = match *item {
            Value::Row(row) => project.row_of(row).map(|(table, row)| entry(table, Some(row)))?,
            Value::Table(table) => entry(project.table_at(table)?, None),
            _ => return None,
        };
        match entries.last_mut().filter(|last| last.id == next.id) {
            Some(last) => last.count += 1,
            None => entries.push(next),
        }
    }
    (items.len() as u64 <= MOST_ENTRIES).then_some(entries)
}

fn written(project: &Project, waves: &[Vec<LineupEntry>]) -> Answer<String> {
    if waves.iter().flatten().map(|it| u64::from(it.count)).sum::<u64>() > MOST_ENTRIES {
        return Err(Failure::invalid("A line-up can list at most 1,024 rows."));
    }
    let mut lists = Vec::new();
    for wave in waves {
        let mut paths = Vec::new();
        for LineupEntry { id, count, .. } in wave {
            paths.extend(std::iter::repeat_n(require(id, |id| project.place(id))?.label, *count as usize));
        }
        lists.extend((!paths.is_empty()).then_some(paths));
    }
    let list = |paths: &Vec<String>| format!("[{}]", paths.join(", "));
    Ok(match lists.as_slice() {
        [] => String::new(),
        [only] if only.len() == 1 => only.concat(),
        [only] => list(only),
        _ => format!("[\n  {}\n]", lists.iter().map(list).collect::<Vec<_>>().join(",\n  ")),
    })
}

fn lineup(project: &Project, scenario: &Scenario, field: &str) -> Lineup {
    let counts = scenario.engine().setting(field).is_some_and(|it| it.counts);
    let Some(program) = project.scenario_formula(scenario, field) else {
        return Lineup { waves: Some(Vec::new()), is_plain: true, counts };
    };
    let value = program.as_ref().ok().and_then(|program| project.run(program).ok());
    let waves: Option<Vec<_>> =
        value.and_then(|value| prumo_sim::waves_in(&value).iter().map(|it| wave(project, it)).collect());
    let bare = |text: &str| name::fold(text).replace(|it: char| it.is_whitespace() || "[],".contains(it), "");
    let again = waves.as_ref().and_then(|waves| written(project, waves).ok());
    Lineup {
        is_plain: program.ok().zip(again).is_some_and(|(it, again)| bare(it.text()) == bare(&again)),
        waves,
        counts,
    }
}

impl Workbench {
    pub fn lineup(&self, id: String, field: String) -> Answer<Lineup> {
        let project = &self.state()?.project.simulated_by(None);
        Ok(lineup(project, require(&id, |id| project.scenario(id))?, &field))
    }

    pub fn lineup_choices(&self, id: String, field: String, text: String) -> Answer<Vec<LineupEntry>> {
        let project = &self.state()?.project.simulated_by(None);
        let scenario = require(&id, |id| project.scenario(id))?;
        let (listed, parts) = (
            lineup(project, scenario, &field).waves.unwrap_or_default().concat(),
            project.tables_of(scenario),
        );
        let is_fighter = |table: &Table| {
            project.row_kind_of(scenario, table).map(|it| it.name)
                == scenario.engine().row_kinds.first().map(|it| it.name)
        };
        let mut tables: Vec<&Table> = project.tables().collect();
        tables.sort_by_cached_key(|table| {
            (listed.iter().all(|it| it.table != table.name), !is_fighter(table), !parts.contains(&table.id))
        });
        let wanted = name::fold(&text);
        let matches = |(table, row): &(&Table, Option<&TableRow>)| {
            let names = [
                table.name.as_str(),
                row.map_or("", |it| it.key.as_str()),
                row.map_or("", |it| table.title(it)),
            ]
            .map(name::fold);
            wanted.split([' ', '.']).all(|word| names.iter().any(|it| it.contains(word)))
        };
        let all = tables
            .into_iter()
            .flat_map(|table| table.rows().map(Some).chain([None]).map(move |row| (table, row)));
        Ok(all.filter(matches).take(OFFERED).map(|(table, row)| entry(table, row)).collect())
    }

    pub fn set_lineup(&self, id: String, field: String, waves: Vec<Vec<LineupEntry>>) -> Answer<Edited> {
        let id: Id = id.parse()?;
        self.edit(|draft| {
            draft.enter(id, &field, &written(draft.base(), &waves)?, Typing::Script)?;
            Ok(Done::labelled(changes_label(draft, &[prumo_model::Slot::new(id, &field)])))
        })
    }
}
