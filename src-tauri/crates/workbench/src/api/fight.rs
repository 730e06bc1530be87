use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, Choice, Drawing, ScenarioReading, Shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FightSide {
    Allies,
    Enemies,
}

/// What a first fight can be made of, with guesses.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FightStarts {
    pub tables: Vec<FightTable>,
    /// The ids of the tables that seem to hold the allies and the enemies.
    pub likely: Vec<String>,
    pub stats: Vec<FightStat>,
    /// Usual damage formulas: each value is one.
    pub hits: Vec<Choice>,
    /// The fights whose rules it could take.
    pub others: Vec<Choice>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightTable {
    pub id: String,
    pub name: String,
    /// Its first rows, and the whole table if that fits on a side.
    pub fighters: Vec<Choice>,
    /// Those that hold numbers.
    pub columns: Vec<Choice>,
    /// A column's id by a stat's name.
    pub guesses: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightStat {
    pub name: String,
    pub label: String,
    pub is_needed: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewFight {
    /// Without one, it gets a free one.
    pub name: String,
    pub engine: String,
    /// The id of a row or of a table.
    pub allies: String,
    pub enemies: String,
    pub rules: NewFightRules,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum NewFightRules {
    Like {
        scenario: String,
    },
    Own {
        hit: String,
        /// By a table's id and then a stat's name, a column's id.
        columns: BTreeMap<String, BTreeMap<String, String>>,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct InScenario {
    pub id: String,
    pub field: String,
}

/// A setting that gives rows, as lists to pick in.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Lineup {
    /// What it gives now. Null if that is an error, or is not rows.
    pub waves: Option<Vec<Vec<LineupEntry>>>,
    /// Whether its formula only lists them, so that nothing is lost by writing it again.
    pub is_plain: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct LineupEntry {
    /// Of a row, or of a table for all its rows.
    pub id: String,
    pub table: String,
    pub key: Option<String>,
    pub count: u32,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct LineupSearch {
    pub id: String,
    pub field: String,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetLineup {
    pub id: String,
    pub field: String,
    pub waves: Vec<Vec<LineupEntry>>,
}

/// Each different unit of a fight, as it enters.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Roster {
    /// The numbers that rules read of a unit, besides its HP.
    pub stats: Vec<String>,
    pub units: Vec<RosterUnit>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RosterUnit {
    pub row: String,
    pub name: String,
    pub side: FightSide,
    pub hp: Shown,
    /// One for each stat.
    pub values: Vec<Shown>,
}

/// Counted from 0 as a cell, and from 1 as a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct GridCell {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Placement {
    pub size: GridCell,
    pub allies: Vec<Placed>,
    /// The first of each wave stands on the same cell, and so on.
    pub waves: Vec<Vec<Placed>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Placed {
    pub name: String,
    pub cell: GridCell,
}

/// Whoever stands on `to` changes places with the one on `from`.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct MoveUnit {
    pub id: String,
    pub from: GridCell,
    pub to: GridCell,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightReport {
    /// Who fought whom, and how often.
    pub caption: String,
    pub runs: f64,
    pub has_wins: bool,
    pub readings: Vec<ScenarioReading>,
    pub units: Vec<UnitReport>,
}

/// Of all the units of one row on one side. A reading that no formula can name has an empty one.
#[derive(Clone, Debug, Serialize, TS)]
pub struct UnitReport {
    pub name: String,
    pub side: FightSide,
    pub damage: ScenarioReading,
    pub healing: ScenarioReading,
    pub deaths: ScenarioReading,
    pub sources: Vec<SourceReport>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceReport {
    /// Of a skill or an effect. Empty for the basic attack.
    pub name: String,
    pub damage: ScenarioReading,
    pub uses: ScenarioReading,
    /// In a fight, on average.
    pub healing: f64,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SpreadOf {
    TimeToKill,
    Length,
    HpLeft,
    EnemyHpLeft,
    Damage { side: FightSide, unit: String, source: Option<String> },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SpreadQuery {
    pub id: String,
    pub of: SpreadOf,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SpreadView {
    pub drawing: Drawing,
    /// With `%`, the bars' ends are fractions.
    pub unit: String,
    /// One for each of the drawing's items.
    pub bars: Vec<SpreadBar>,
    pub percentiles: Vec<ScenarioReading>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct SpreadBar {
    /// The least and the greatest value in it.
    pub from: f64,
    pub to: f64,
    pub share: f64,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WhichFight {
    Typical,
    Best,
    Worst,
    /// From 1.
    Number {
        number: u32,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ReplayQuery {
    pub id: String,
    pub fight: WhichFight,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightReplay {
    /// From 1.
    pub number: u32,
    /// How it ends, in a sentence.
    pub ending: String,
    pub counts_turns: bool,
    pub grid: Option<GridCell>,
    pub fighters: Vec<ReplayFighter>,
    pub events: Vec<FightEvent>,
    /// The fight goes on beyond its last event here.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayFighter {
    /// No other in the fight has it.
    pub name: String,
    pub side: FightSide,
    /// Its limit, or else the most that it ever has. With 0, it has no use for a bar.
    pub mana_scale: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightEvent {
    /// In turns or in seconds.
    pub time: f64,
    pub kind: FightEventKind,
    pub actor: u32,
    pub target: u32,
    pub text: String,
    /// A word or a number to show on the target.
    pub tag: String,
    /// Whether Explain can show how its numbers came about.
    pub has_rule: bool,
    /// The fighters that are not as they were before it.
    pub changes: Vec<FighterState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FightEventKind {
    Enters,
    Moves,
    Harms,
    Heals,
    Falls,
    Upkeep,
    Other,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FighterState {
    pub fighter: u32,
    pub hp: f64,
    pub max_hp: f64,
    pub mana: f64,
    pub cell: GridCell,
    /// "poison ×2".
    pub effects: Vec<String>,
}
