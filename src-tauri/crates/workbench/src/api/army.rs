use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, ScenarioReading};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewArmyBattle {
    /// If it is empty, a free one is chosen.
    pub name: String,
    /// The battle whose sides and rules it starts with. Without one, it gets two small tables and a plain rule.
    #[ts(optional)]
    pub like: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArmyView {
    /// Who wins, and how surely.
    pub verdict: String,
    pub readings: Vec<ScenarioReading>,
    /// The attackers from front to back, then the defenders.
    pub stacks: Vec<StackView>,
}

/// All but `start` are averages.
#[derive(Clone, Debug, Serialize, TS)]
pub struct StackView {
    pub name: String,
    pub is_attacker: bool,
    pub start: f64,
    pub left: f64,
    pub lost: f64,
    pub kills: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ArmyPlot {
    Survivors,
    Losses,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ArmyChart {
    pub id: String,
    pub plot: ArmyPlot,
    /// A line for each stack instead of each side, if there are colours enough.
    pub by_stack: bool,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ArmyChartStudy {
    pub chart: ArmyChart,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveArmyChart {
    pub chart: ArmyChart,
    /// Ends in `.svg` or `.png`.
    pub path: String,
}
