use serde::Serialize;
use ts_rs::TS;

use super::{Failure, Field, Interval, Shown};

/// A scenario's set-up, as its engine declares it. Settings that have no effect as things stand are left out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioForm {
    pub id: String,
    pub engine: String,
    /// What the engine is for.
    pub help: String,
    pub like: Field,
    pub note: Field,
    pub sections: Vec<ScenarioSection>,
    /// One for each table that takes part.
    pub mappings: Vec<Mapping>,
    /// What keeps it from running, as far as can be told without running it.
    pub fault: Option<Failure>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioSection {
    pub key: String,
    pub title: String,
    pub settings: Vec<ScenarioSetting>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioSetting {
    /// Its value is the one that the scenario runs with, wherever that comes from.
    pub field: Field,
    pub kind: ScenarioSettingKind,
    /// The `owner` with which to inspect and complete its formula.
    pub home: String,
    /// Whether this scenario gives it. To take that back, set it to null.
    pub is_own: bool,
    /// The scenario that gives it otherwise.
    pub giver: Option<Giver>,
    pub inputs: Vec<RuleWord>,
    pub outputs: Vec<RuleWord>,
    pub example: Option<super::FormulaExample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScenarioSettingKind {
    Plain,
    Rows,
    Rule,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Giver {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RuleWord {
    pub name: String,
    pub help: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Mapping {
    pub table: String,
    /// What its rows are to the engine, such as "unit", if it reads them itself.
    pub part: Option<String>,
    /// Its label is the table's name.
    pub setting: ScenarioSetting,
    pub roles: Vec<MappedRole>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MappedRole {
    pub name: String,
    pub help: String,
    /// "the column hp", "the step max_hp".
    pub filled_by: Option<String>,
}

/// A number that was simulated.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioReading {
    /// As it is declared: `win_rate`.
    pub name: String,
    pub label: String,
    pub help: String,
    /// What a target would read it by: `duel.win_rate`.
    pub formula: String,
    /// With `%`, the value is a fraction.
    pub unit: String,
    pub value: Shown,
    pub interval: Option<Interval>,
    pub caveats: Vec<super::Caveat>,
}
