use prumo_formula::name;
use prumo_model::{self as model, Project};
use prumo_present::Failure;
use prumo_present::explain::{Explanation, explanation, worst_row};
use prumo_present::review::longer;
use prumo_present::show::require;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Workbench};

/// What to explain.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Subject {
    /// Any formula, such as a rule called on trial values, or an explanation's `more`.
    Formula {
        text: String,
    },
    Cell {
        row: String,
        column: String,
    },
    /// A formula as a column of the row's table would work it out.
    InRow {
        row: String,
        text: String,
    },
    Level {
        curve: String,
        level: u32,
        measure: LevelMeasure,
    },
    /// As a scenario's rules see it.
    Stat {
        scenario: String,
        unit: crate::api::Fighter,
        stat: String,
    },
    /// A line of a replay that has a rule. Fights count from 1, and their events from 0.
    FightEvent {
        scenario: String,
        fight: u32,
        event: u32,
    },
    /// A row's mapped stats in a scenario. `level` names the setting that may give it one.
    Mapped {
        scenario: String,
        row: String,
        level: Option<String>,
    },
    /// A constant or a target.
    Thing {
        id: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LevelMeasure {
    Value,
    Total,
    Hours,
    Days,
}

impl Workbench {
    pub fn explain(&self, subject: Subject) -> Answer<Explanation> {
        let snapshot = self.snapshot()?;
        let project = &self.job.watch(&snapshot.project, false);
        let worked = match &subject {
            Subject::InRow { row, text } => {
                let (table, row) =
                    require(row, |id| project.table_of(id).and_then(|it| Some((it, it.row(id)?))))?;
                Some(project.explain_in_row(table, row, text))
            }
            Subject::Thing { id } => project.target(id.parse()?).map(|target| {
                let verdict = snapshot.verdicts.of(project, target);
                let project = longer(project, verdict.effort);
                worst_row(&project, target, &verdict).unwrap_or_else(|| project.explain(&target.formula.text))
            }),
            Subject::Stat { scenario, unit, stat } => {
                Some(crate::labs::explain_stat(project, scenario, unit, stat)?)
            }
            Subject::FightEvent { scenario, fight, event } => {
                return self.explain_event(project, scenario, *fight, *event);
            }
            Subject::Mapped { scenario, row, level } => {
                return crate::scenarios::explain_part(project, scenario, row, level.as_deref());
            }
            _ => None,
        };
        let worked =
            worked.map_or_else(|| formula_of(project, &subject).map(|it| project.explain(&it)), Ok)?;
        Ok(explanation(project, worked))
    }
}

/// The formula that gives a subject's value.
pub(crate) fn formula_of(project: &Project, subject: &Subject) -> Answer<String> {
    Ok(match subject {
        Subject::Formula { text } | Subject::InRow { text, .. } => text.clone(),
        Subject::Stat { stat, .. } => name::quote(stat).into_owned(),
        Subject::Cell { row, column } => {
            require(column, |id| project.table_of(id))?;
            project.reference(require(row, |id| project.table_of(id).and(Some(id)))?, column)
        }
        Subject::Level { curve, level, measure } => {
            let function = match measure {
                LevelMeasure::Value => "",
                LevelMeasure::Total => ".total",
                LevelMeasure::Hours => ".hours_to",
                LevelMeasure::Days => ".days_to",
            };
            format!("{}{function}({level})", name::quote(require(curve, |id| project.name_of(id))?))
        }
        Subject::Thing { id } => match require(id, |id| project.thing(id))? {
            model::Thing::Target(target) => target.formula.text.clone(),
            other => name::quote(other.name()).into_owned(),
        },
        Subject::FightEvent { .. } | Subject::Mapped { .. } => {
            return Err(Failure::invalid("No formula can read this number from outside its scenario."));
        }
    })
}
