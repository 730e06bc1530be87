//! A first fight from two tables. What columns are usually called, and the usual formulas, are `data/fights.json`.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{
    Column, ColumnType, Content, Fields, Id, Kind, ModelError, Project, Scenario, Table, Typing,
};
use serde::Deserialize;

use super::starting_rules::{Side, Stat, is_thrown, throwing};
use crate::api::{
    Choice, Edited, Failure, FightStarts, FightStat, FightTable, NewFight, NewFightRules, Nothing,
};
use crate::editing::Done;
use crate::{Answer, Workbench};

const ROWS_OFFERED: usize = 200;
/// The most rows of a table that is offered whole.
const A_SIDE: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Habits {
    allies: Vec<String>,
    enemies: Vec<String>,
    stats: Vec<Stat>,
    hits: Vec<Hit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hit {
    title: String,
    formula: String,
}

fn habits() -> Answer<Habits> {
    serde_json::from_str(include_str!("../../../../../data/fights.json")).map_err(Failure::internal)
}

/// One that has a usual name; or else the shortest that has one as a word of its name.
fn guess<T: Copy>(usual: &[String], among: &[T], name_of: impl Fn(&T) -> &str) -> Option<T> {
    let exact = |wanted: &String| among.iter().find(|it| name::same(name_of(it), wanted));
    let partial = |wanted: &String| {
        let has_word = |it: &&T| name_of(it).split(['_', ' ']).any(|word| name::same(word, wanted));
        among.iter().filter(has_word).min_by_key(|it| name_of(it).len())
    };
    usual.iter().find_map(exact).or_else(|| usual.iter().find_map(partial)).copied()
}

fn choice(value: impl ToString, label: impl ToString) -> Choice {
    Choice { value: value.to_string(), label: label.to_string(), help: String::new() }
}

fn offer(table: &Table, stats: &[Stat]) -> FightTable {
    let is_number =
        |it: &&Column| matches!(it.column_type, ColumnType::Number | ColumnType::Whole) || is_thrown(it);
    let columns: Vec<&Column> = table.columns().filter(is_number).collect();
    let guessed = |stat: &Stat| {
        Some((stat.name.clone(), guess(&stat.columns, &columns, |it| &it.name)?.id.to_string()))
    };
    let rows = table.rows().take(ROWS_OFFERED).map(|row| choice(row.id, &row.key));
    let all = (2..=A_SIDE).contains(&table.row_count()).then(|| choice(table.id, "All its rows together"));
    FightTable {
        id: table.id.to_string(),
        name: table.name.clone(),
        fighters: rows.chain(all).collect(),
        columns: columns.iter().map(|it| choice(it.id, it.heading())).collect(),
        guesses: stats.iter().filter_map(guessed).collect(),
    }
}

fn table_with(project: &Project, id: Id) -> Answer<&Table> {
    Ok(project.table(id).or_else(|| project.table_of(id)).ok_or(ModelError::Missing(id))?)
}

fn can_lend(content: &Content, scenario: &Scenario) -> bool {
    scenario.engine().setting("allies").is_some() && content.giver(scenario, "hit").is_some()
}

impl Workbench {
    pub fn fight_starts(&self, _: Nothing) -> Answer<FightStarts> {
        let (project, Habits { allies, enemies, stats, hits }) = (&self.snapshot()?.project, habits()?);
        let tables: Vec<_> =
            project.tables().filter(|it| it.row_count() > 0).map(|it| offer(it, &stats)).collect();
        let mut ranked: Vec<&FightTable> = tables.iter().collect();
        ranked.sort_by_key(|it| std::cmp::Reverse(it.guesses.len()));
        let [allies, enemies] = [allies, enemies].map(|usual| guess(&usual, &ranked, |it| &it.name));
        let besides = |taken: Option<&FightTable>| {
            let is_free =
                |it: &&FightTable| !it.guesses.is_empty() && taken.is_none_or(|taken| taken.id != it.id);
            ranked.iter().copied().find(is_free).or(ranked.first().copied())
        };
        let allies = allies.or_else(|| besides(enemies));
        let enemies = enemies.or_else(|| besides(allies));
        let stat = |it: Stat| FightStat { name: it.name, label: it.label, is_needed: it.without.is_none() };
        Ok(FightStarts {
            likely: allies.into_iter().chain(enemies).map(|it| it.id.clone()).collect(),
            stats: stats.into_iter().map(stat).collect(),
            hits: hits.into_iter().map(|it| choice(it.formula, it.title)).collect(),
            others: project
                .scenarios()
                .filter(|it| can_lend(project, it))
                .map(|it| choice(it.id, &it.name))
                .collect(),
            tables,
        })
    }

    pub fn new_fight(&self, NewFight { name, engine, allies, enemies, rules }: NewFight) -> Answer<Edited> {
        let (sides, stats): ([(&str, Id); 2], _) =
            ([("allies", allies.parse()?), ("enemies", enemies.parse()?)], habits()?.stats);
        self.edit(|draft| {
            let (project, kind) = (draft.base(), Kind::Scenario);
            let name = match name.trim() {
                "" => draft.free_name(kind, Id::PROJECT, "new_fight"),
                name => name.to_owned(),
            };
            let id = draft.add(kind, Id::PROJECT, None, &name, Fields::new())?;
            draft.set(id, "engine", engine)?;
            let mut formulas = BTreeMap::new();
            for (setting, who) in sides {
                formulas
                    .insert(setting.to_owned(), project.place(who).ok_or(ModelError::Missing(who))?.label);
            }
            match rules {
                NewFightRules::Like { scenario } => draft.set(id, "like", scenario)?,
                NewFightRules::Own { hit, columns } => {
                    let [allies, enemies] = sides.map(|(_, who)| {
                        let table = table_with(project, who)?;
                        Side::new(table, &stats, columns.get(&table.id.to_string()))
                    });
                    let sides = [allies?, enemies?];
                    for (side, other) in sides.iter().zip(sides.iter().rev()) {
                        formulas.insert(Scenario::mapping_field(side.table.id), side.mapping(&stats, other)?);
                    }
                    formulas.insert("hit".to_owned(), throwing(hit, &stats, &sides));
                }
            }
            for (field, formula) in formulas {
                draft.enter(id, &field, &formula, Typing::Script)?;
            }
            Ok(Done { created: Some(id), ..Done::labelled(format!("Add the scenario {name}")) })
        })
    }
}
