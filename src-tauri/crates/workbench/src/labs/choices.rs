//! What a scenario's labs offer, and what they open on when the scenario keeps no choice of its own.

use prumo_engines::combat::{Strike, Trial};
use prumo_engines::combat::{comparison_settings, declaration::MAX_HP};
use prumo_formula::{Names, Row, Symbol, Value, name};
use prumo_model::{ColumnType, Entry, Project, Table};
use prumo_sim::{Effort, Growth, ScenarioVariant, Setup};

use super::{id_of, row_with_id};
use crate::api::{ById, Choice, Fighter, LabChoices, LabFormula, MatrixChoices, ScoreChoices, UnitTable};
use crate::{Answer, Workbench};
use prumo_present::show::require;

const ROWS_OFFERED: usize = 1000;
/// It tells a narrow win from an easy one, and a narrow loss from a rout.
pub(super) const HP_LEAD: (&str, &str) = ("fight.hp_left - fight.enemy_hp_left", "Lead in HP left");

fn choice(value: impl Into<String>, label: impl Into<String>, help: &str) -> Choice {
    Choice { value: value.into(), label: label.into(), help: help.into() }
}

/// The units of a side's first wave. A side that is in error has none.
pub(super) fn fighters(setup: &Setup<'_>, side: &str, level: &str) -> Vec<(Row, Option<f64>)> {
    let (value, level) = (setup.value(side).ok().flatten(), setup.optional(level).ok().flatten());
    let parts = value.and_then(|value| {
        prumo_engines::combat::units_in(&setup, prumo_engines::combat::waves_in(&value).first()?, level).ok()
    });
    parts.into_iter().flatten().map(|part| (part.row, level)).collect()
}

pub(super) fn fighter(project: &Project, &(row, level): &(Row, Option<f64>)) -> Option<Fighter> {
    Some(Fighter { row: id_of(project, row)?, level })
}

pub(super) fn strike(project: &Project, id: &str) -> Answer<Strike> {
    let rule = id.parse().ok().and_then(|id| project.symbol(&project.rule(id)?.name));
    match rule {
        _ if id.is_empty() => Ok(Strike::BasicAttack),
        Some(Symbol::Rule { handle, parameters: 2 }) => Ok(Strike::Rule(handle)),
        _ => row_with_id(project, id).map(Strike::Skill),
    }
}

fn rows_of(table: &Table, help: &str) -> Vec<Choice> {
    table.rows().take(ROWS_OFFERED).map(|row| choice(row.id.to_string(), row.key.as_str(), help)).collect()
}

fn strikes(setup: &Setup<'_>, pair: Option<[(Row, Option<f64>); 2]>) -> Vec<Choice> {
    let (project, mut strikes) = (setup.project, vec![choice("", "Basic attack", "")]);
    if let Ok(Some(Value::Table(skills))) = setup.value("skills") {
        strikes.extend(project.table_at(skills).into_iter().flat_map(|table| rows_of(table, "Skill")));
    }
    if let Some(mut trial) = pair.and_then(|pair| Trial::new(*setup, pair, Strike::BasicAttack).ok()) {
        // Parameters have no types, so a rule takes two units if it works on two.
        for rule in project.rules().filter(|rule| rule.parameters.len() == 2) {
            strike(project, &rule.id.to_string()).into_iter().for_each(|it| trial.set_strike(it));
            strikes.extend(trial.works().then(|| choice(rule.id.to_string(), rule.name.as_str(), "Rule")));
        }
    }
    strikes
}

/// A table's columns that could be a score, the last computed one first.
fn scores(table: &Table) -> Vec<Choice> {
    let is_number =
        |it: &&prumo_model::Column| matches!(it.column_type, ColumnType::Number | ColumnType::Whole);
    let mut columns: Vec<_> = table.columns().filter(is_number).collect();
    if let Some(last) = columns.iter().rposition(|it| it.formula.is_some()) {
        columns[..=last].rotate_right(1);
    }
    let option = |it: &&prumo_model::Column| {
        choice(format!("ally.{}", name::quote_member(&it.name)), it.name.as_str(), "")
    };
    columns.iter().map(option).collect()
}

/// Builds may be of either side's table.
fn all_scores(tables: &[Option<&Table>]) -> Vec<Choice> {
    let mut all: Vec<Choice> = Vec::new();
    for score in tables.iter().flatten().flat_map(|table| scores(table)) {
        all.extend(all.iter().all(|it| it.value != score.value).then_some(score));
    }
    all
}

impl Workbench {
    pub fn lab_choices(&self, ById { id }: ById) -> Answer<LabChoices> {
        let project = &self.snapshot()?.project.simulated_by(None);
        let scenario = require(&id, |id| project.scenario(id))?;
        let study = ScenarioVariant::of(scenario.id);
        let setup = Setup::new(project, &study, Effort::default())?;
        let (allies, enemies) =
            (fighters(&setup, "allies", "ally_level"), fighters(&setup, "enemies", "enemy_level"));
        let home = |side: &[(Row, Option<f64>)]| Some(project.row_of(side.first()?.0)?.0);
        let (ours, theirs) = (home(&allies), home(&enemies));
        let is_used = |table: &Table| [ours, theirs].iter().flatten().any(|it| it.id == table.id);
        let can_fight = |table: &&Table| {
            let row = table.rows().next().and_then(|row| project.formula_row(table, row));
            let part = row.and_then(|row| setup.map_row(row, &Growth::default(), None).ok());
            is_used(table) || part.is_some_and(|part| part.name_for(project, &MAX_HP).is_some())
        };
        let mut tables: Vec<&Table> = project.tables().filter(can_fight).collect();
        tables.sort_by_key(|table| !is_used(table));

        let written = |table: &Table| name::quote(&table.name).into_owned();
        let mut sides: Vec<Choice> =
            tables.iter().map(|it| choice(written(it), it.name.as_str(), "Each row alone")).collect();
        sides.push(choice("1..10", "Levels 1 to 10", "The scenario's own units"));
        sides.push(choice("[5 * n for n in 1..10]", "Levels 5 to 50", "The scenario's own units"));
        let plain = scenario.engine().results.iter().filter(|it| it.parameters.is_empty());
        let mut results: Vec<Choice> =
            plain.map(|it| choice(format!("fight.{}", it.name), it.label, "")).collect();
        results.push(choice(HP_LEAD.0, HP_LEAD.1, ""));
        let is_strength = |it: &&Choice| {
            ["win_rate", "dps", "hp_left", "waves_cleared", "damage_dealt"]
                .contains(&&it.value["fight.".len()..])
                || it.value == HP_LEAD.0
        };
        let formula = |setting: &prumo_model::engine::Setting| LabFormula {
            key: setting.name.into(),
            label: setting.label.into(),
            help: setting.help.into(),
            home: project.formula_home(scenario.id, setting.name).to_string(),
            options: match setting.name {
                "matrix_value" => results.clone(),
                "score_strength" => results.iter().filter(is_strength).cloned().collect(),
                "score_value" => all_scores(&[ours, theirs]),
                _ => sides.clone(),
            },
        };
        let kept = |key: &str, otherwise: Option<String>| {
            let own = scenario.own(key).and_then(Entry::formula).map(|it| it.text.clone());
            own.or(otherwise).unwrap_or_default()
        };
        let bound = |key| scenario.own(key).and_then(|it| it.to_json().as_f64());
        let mut named: Vec<Choice> = Vec::new();
        for (_, row) in allies.iter().filter_map(|(row, _)| project.row_of(*row)) {
            let ally = choice(row.id.to_string(), row.key.as_str(), "");
            named.extend(named.iter().all(|it| it.value != ally.value).then_some(ally));
        }
        let listed =
            |it: &&Table| UnitTable { id: it.id.to_string(), name: it.name.clone(), rows: rows_of(it, "") };
        Ok(LabChoices {
            tables: tables.iter().map(listed).collect(),
            attacker: allies.first().and_then(|it| fighter(project, it)),
            defender: enemies.first().and_then(|it| fighter(project, it)),
            allies: named,
            strikes: strikes(&setup, allies.first().zip(enemies.first()).map(|(a, b)| [*a, *b])),
            matrix: MatrixChoices {
                matrix_allies: kept("matrix_allies", ours.map(written)),
                matrix_enemies: kept("matrix_enemies", theirs.map(written)),
                matrix_value: kept("matrix_value", Some("fight.win_rate".into())),
                matrix_min: bound("matrix_min"),
                matrix_max: bound("matrix_max"),
            },
            score: ScoreChoices {
                score_builds: kept("score_builds", ours.map(written)),
                score_value: kept(
                    "score_value",
                    ours.and_then(|it| scores(it).into_iter().next()).map(|it| it.value),
                ),
                score_strength: kept("score_strength", Some(HP_LEAD.0.into())),
            },
            formulas: comparison_settings::SECTION
                .settings
                .iter()
                .filter(|it| it.is_formula())
                .map(formula)
                .collect(),
        })
    }
}
