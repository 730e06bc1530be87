use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, Choice, ScenarioReading, Shown};

/// What a study found, ready to be drawn at any size without studying again.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct LabPicture {
    pub title: String,
    pub x: LabAxis,
    pub y: LabAxis,
    pub marks: LabMarks,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct LabAxis {
    pub label: String,
    /// With `%`, the values are fractions.
    pub unit: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LabMarks {
    Bars {
        bars: Vec<LabBar>,
    },
    /// `range` names what lies between the points' ends.
    Line {
        points: Vec<LabPoint>,
        range: String,
        now: Option<f64>,
    },
    /// Named points, as bars on their side.
    Ranking {
        points: Vec<LabPoint>,
    },
    /// Named points, each in one of the groups. A line joins those of the first.
    Dots {
        points: Vec<LabPoint>,
        groups: Vec<String>,
    },
    /// `cells` are row by row.
    Heat {
        columns: Vec<String>,
        rows: Vec<String>,
        value: LabAxis,
        cells: Vec<Option<f64>>,
        min: Option<f64>,
        max: Option<f64>,
    },
}

/// The share of amounts from `from` to `to`, which may be the same.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct LabBar {
    pub from: f64,
    pub to: f64,
    pub share: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct LabPoint {
    pub name: String,
    pub group: u32,
    pub x: f64,
    pub y: f64,
    pub ends: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct DrawLab {
    pub picture: LabPicture,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveLab {
    pub picture: LabPicture,
    pub canvas: Canvas,
    /// Ends in `.svg` or `.png`; for a matrix, also in `.csv`.
    pub path: String,
}

/// What a scenario's labs can choose from, and what they open on.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LabChoices {
    /// The tables whose rows can fight.
    pub tables: Vec<UnitTable>,
    /// The scenario's first ally and first enemy.
    pub attacker: Option<Fighter>,
    pub defender: Option<Fighter>,
    /// The ids of the allies' rows, each once.
    pub allies: Vec<Choice>,
    /// The basic attack, whose value is empty, then the ids of skills and of rules that take two units.
    pub strikes: Vec<Choice>,
    /// The scenario's own, or else ones that suit it.
    pub matrix: MatrixChoices,
    pub score: ScoreChoices,
    pub formulas: Vec<LabFormula>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct UnitTable {
    pub id: String,
    pub name: String,
    /// The first thousand.
    pub rows: Vec<Choice>,
}

/// One of the formulas of a matrix or a score check.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LabFormula {
    pub key: String,
    pub label: String,
    pub help: String,
    /// The `owner` with which to inspect and complete it.
    pub home: String,
    /// Each value is a formula.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Fighter {
    pub row: String,
    /// Without it, the row's own.
    pub level: Option<f64>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct HitChoices {
    pub attacker: Fighter,
    pub defender: Fighter,
    pub strike: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct HitQuery {
    pub id: String,
    pub choices: HitChoices,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HitView {
    /// The attacker's and the defender's.
    pub stats: [Vec<UnitStat>; 2],
    pub figures: Vec<LabFigure>,
    pub amounts: LabPicture,
    /// None for a hit that does no damage.
    pub kills: Option<LabPicture>,
    pub is_exact: bool,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct UnitStat {
    pub name: String,
    pub value: f64,
    pub percent: bool,
    /// Whether it has a say in this hit.
    pub is_read: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LabFigure {
    pub label: String,
    pub value: Shown,
    pub unit: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct HitStepsQuery {
    pub id: String,
    pub choices: HitChoices,
    /// Each number has its own luck.
    pub roll: u32,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct HitSweepQuery {
    pub id: String,
    pub choices: HitChoices,
    pub of_defender: bool,
    pub stat: String,
    pub from: Option<f64>,
    pub to: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HitSweep {
    pub damage: LabPicture,
    pub hits: Option<LabPicture>,
    /// The nearest to the present value, from the lowest.
    pub breakpoints: Vec<HitBreakpoint>,
    pub is_exact: bool,
}

/// From `value` on, it takes `hits` to kill half the time, and just under it `before`. Null is over 200.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HitBreakpoint {
    pub value: f64,
    pub before: Option<u32>,
    pub hits: Option<u32>,
}

/// Named as the scenario's settings that keep them.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct MatrixChoices {
    pub matrix_allies: String,
    pub matrix_enemies: String,
    pub matrix_value: String,
    pub matrix_min: Option<f64>,
    pub matrix_max: Option<f64>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct MatrixQuery {
    pub id: String,
    pub choices: MatrixChoices,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MatrixView {
    pub picture: LabPicture,
    /// Cells outside the wanted band.
    pub outside: u32,
    /// Why cells are empty.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct PairingQuery {
    pub id: String,
    pub choices: MatrixChoices,
    /// Its place among the matrix's cells.
    pub cell: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PairingView {
    pub title: String,
    pub readings: Vec<ScenarioReading>,
    /// The first on each side.
    pub fighters: [Option<Fighter>; 2],
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct WeightsQuery {
    pub id: String,
    /// The row of the one ally that gains. Without it, all do.
    pub ally: Option<String>,
    /// By stat, in place of about a tenth.
    pub amounts: Vec<(String, f64)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WeightsView {
    pub fights: u32,
    /// The first is the one that tells most about this fight.
    pub results: Vec<WeighedResult>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WeighedResult {
    pub name: String,
    pub figure: LabFigure,
    /// Of the stats that count. Changes in a share are in points.
    pub picture: Option<LabPicture>,
    /// The largest change first.
    pub stats: Vec<StatWeightView>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StatWeightView {
    pub name: String,
    pub present: f64,
    pub amount: f64,
    pub percent: bool,
    pub change: Option<f64>,
    pub ends: Option<(f64, f64)>,
    /// The change for 1 of the stat, or for 1% of one that is a share.
    pub weight: Option<f64>,
    pub bearing: StatBearing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StatBearing {
    Counts,
    /// Its interval holds 0.
    Unclear,
    NeedsMore,
    Capped,
    /// No rule reads it, but other stats are worked out from it.
    Feeds,
    Unread,
}

/// Named as the scenario's settings that keep them.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ScoreChoices {
    pub score_builds: String,
    pub score_value: String,
    pub score_strength: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ScoreQuery {
    pub id: String,
    pub choices: ScoreChoices,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScoreView {
    pub picture: LabPicture,
    /// Of builds whose strength clearly differs.
    pub pairs: u32,
    /// Those in which the stronger has the higher score.
    pub right_pairs: u32,
    pub mispriced: Vec<MispricedBuild>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MispricedBuild {
    /// Its place among the picture's points.
    pub point: u32,
    pub name: String,
    pub score: f64,
    pub is_overrated: bool,
    /// What rightly ranked builds of its strength score, if there are weaker and stronger ones.
    pub fair_score: Option<f64>,
    /// The builds that it is wrongly ranked against, the widest gap first.
    pub against: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OddsQuery {
    Drop {
        chance: f64,
        /// With each failure, from the try `from_try` on.
        rise: Option<f64>,
        from_try: Option<f64>,
    },
    /// Two formulas, as `ladder_cost` takes them.
    Ladder { chances: String, costs: String },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OddsView {
    pub readings: Vec<ScenarioReading>,
    pub amounts: LabPicture,
    pub within: LabPicture,
    pub is_exact: bool,
}
