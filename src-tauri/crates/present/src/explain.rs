//! A value, and the values that it came from.

use prumo_analysis::Verdict;
use prumo_model::{self as model, Project};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Place, Shown, show};

/// What to explain.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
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
        row: String,
        /// Without it, the row's own.
        level: Option<f64>,
        stat: String,
    },
    /// A line of a replay that has a rule. Fights count from 1, and their events from 0.
    FightEvent {
        scenario: String,
        /// A formula that gives the fight, if it is not the scenario's own.
        #[ts(optional)]
        variant: Option<String>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LevelMeasure {
    Value,
    Total,
    Hours,
    Days,
}

/// A value, and the values that it came from.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    /// A name, or a piece of formula.
    pub text: String,
    /// The formula behind a name or a step.
    pub formula: Option<String>,
    pub value: Shown,
    /// "typed in", "set by hand", "and 45 more".
    pub note: Option<String>,
    /// Where this value is edited.
    pub place: Option<Place>,
    /// A formula that explains this line further, where `parts` stops short.
    pub more: Option<String>,
    pub parts: Vec<Explanation>,
}

pub fn explanation(project: &Project, line: model::Explanation) -> Explanation {
    Explanation {
        text: line.text,
        formula: line.formula,
        value: show::shown(project, &line.value),
        note: line.note,
        place: line.place.map(|place| show::place(project, place)),
        more: line.more,
        parts: line.parts.into_iter().map(|part| explanation(project, part)).collect(),
    }
}

/// A target for every row is explained in the row that is worst off.
pub fn worst_row(project: &Project, target: &model::Target, verdict: &Verdict) -> Option<model::Explanation> {
    let table = project.table(target.table?)?;
    let row = table.row(verdict.rows.as_ref()?.worst)?;
    let note = Some(format!("in {}, the row that is worst off", table.title(row)));
    Some(model::Explanation { note, ..project.explain_in_row(table, row, &target.formula.text) })
}
