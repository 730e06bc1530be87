//! Solving, sweeps, sensitivity and paces. A picture is drawn from an answer that is sent back, so that
//! resizing it repeats no simulation.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Assignment, Canvas, Kind, TargetView};

/// A field that holds a number, as in an `Assignment`; or, with no field, a column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TunableId {
    pub id: String,
    pub field: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Tunable {
    #[serde(flatten)]
    pub key: TunableId,
    /// As a formula names it: `xp.growth`, `monsters.hp`.
    pub label: String,
    /// Of its owner.
    pub kind: Kind,
    /// None for a column.
    pub value: Option<f64>,
    /// These four are of a column's cells.
    pub percent: bool,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub step: Option<f64>,
    /// Where a sweep runs unless told; for a column, as factors.
    pub sweep: (f64, f64),
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct TunableSearch {
    pub text: String,
    /// What these targets depend on comes first.
    pub targets: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct TunableIds {
    pub keys: Vec<TunableId>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct TunableValues {
    /// A column's is a factor.
    pub values: Vec<(TunableId, f64)>,
}

/// What may move, and how far. The numbers are as typed, and an empty one is left to the project.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Vary {
    #[serde(flatten)]
    pub key: TunableId,
    /// A column's cells move each on its own. Otherwise they move by one factor, which the range is then of.
    pub each_row: bool,
    pub low: String,
    pub high: String,
    pub step: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SoFar {
    /// Each row of a target counts as a goal.
    Solve {
        met: u32,
        goals: u32,
        values: Vec<ProposedValue>,
    },
    Sweep {
        sweep: Sweep,
    },
    Influences {
        influences: Influences,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Propose {
    pub vary: Vec<Vary>,
    /// The targets that count.
    pub targets: Vec<String>,
    /// Those of them that aim at their playtest data, not at their bands.
    pub fitted: Vec<String>,
    pub change: SolveChange,
    pub aim: SolveAim,
}

/// What a solve keeps small: the change in all, or how many numbers move.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SolveChange {
    Smallest,
    Fewest,
}

/// Where in its band a missed target should end up.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SolveAim {
    Middle,
    Inside,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposal {
    pub revision: u32,
    /// Every target that counts is surely met. Otherwise this is the nearest result.
    pub solved: bool,
    /// Its simulated targets held on fresh seeds too.
    pub is_confirmed: bool,
    pub is_stopped: bool,
    /// Give these to `set` to accept it.
    pub changes: Vec<Assignment>,
    pub values: Vec<ProposedValue>,
    /// Every target, without the changes and with them. A stop can leave some stale.
    pub before: Vec<TargetView>,
    pub after: Vec<TargetView>,
    /// What stands in the way, in sentences.
    pub obstacles: Vec<String>,
    pub overlays: Vec<Overlay>,
    pub trials: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProposedValue {
    pub label: String,
    pub percent: bool,
    pub old: Option<f64>,
    pub new: f64,
}

/// A number and where it should be. With the unit `%`, it is a fraction.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Measured {
    pub name: String,
    pub unit: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Numbers by level or by row, as they are and as they would be.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Overlay {
    pub measured: Measured,
    /// With any, x is a place among these rows; otherwise a level.
    pub rows: Vec<String>,
    pub now: Vec<(f64, f64)>,
    pub proposed: Vec<(f64, f64)>,
    /// The stops of a pace.
    pub stops: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct InfluenceQuery {
    pub target: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Influences {
    pub measured: Measured,
    pub value: Option<f64>,
    /// Those that move it, the strongest first.
    pub inputs: Vec<Influence>,
    /// Those that it depends on, but that a small change of does not move it.
    pub idle: Vec<Tunable>,
    /// How many were not tried.
    pub left_out: u32,
    /// What a solve starts from.
    pub suggested: Vec<Tunable>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Influence {
    pub input: Tunable,
    /// The input lower and higher (for a column, a factor), each with the target's value there.
    pub ends: [(f64, Option<f64>); 2],
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SweepQuery {
    /// One or two.
    pub vary: Vec<Vary>,
    /// For each input that is given no step.
    pub points: u32,
    /// A target's id. Without one, `formula` is swept.
    pub target: Option<String>,
    pub formula: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Sweep {
    pub measured: Measured,
    pub axes: Vec<SweepAxis>,
    /// The first axis changes fastest. There are fewer than the axes make if it was stopped.
    pub points: Vec<SweepPoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SweepAxis {
    pub key: TunableId,
    pub label: String,
    pub percent: bool,
    pub now: f64,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SweepPoint {
    /// One for each axis.
    pub inputs: Vec<f64>,
    /// A condition is 1 or 0.
    pub value: Option<f64>,
    /// A simulated value's 95% interval.
    pub interval: Option<super::Interval>,
    pub caveats: Vec<super::Caveat>,
    /// Why there is no value.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct PaceQuery {
    pub curve: String,
    /// The scenario that times the levels. Without one, the curve's pacing does.
    pub journey: Option<String>,
    /// Each is a level and its minutes. With none, the answer only has the present pace.
    pub stops: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PaceView {
    /// Give these to `set` to take the curve.
    pub changes: Vec<Assignment>,
    pub minutes: Overlay,
    pub xp: Overlay,
    /// Of all the levels, now and as proposed.
    pub hours: (f64, f64),
    /// The level that is furthest from its wanted time, and by what share of it.
    pub worst: Option<(u32, f64)>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TuningPicture {
    /// A spot's item is twice the input's place, and one more for its higher end.
    Tornado { influences: Influences },
    /// A spot's item is a point's place.
    Sweep { sweep: Sweep },
    /// A spot's item is a place in `now` followed by `proposed`.
    Overlay { overlay: Overlay },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct DrawTuning {
    pub picture: TuningPicture,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveTuning {
    pub picture: TuningPicture,
    pub canvas: Canvas,
    pub path: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetSeed {
    pub name: String,
    pub formula: String,
    pub unit: String,
    /// Its value now, and a band around that.
    pub value: Option<f64>,
    pub band: Option<(f64, f64)>,
    /// The same for every row, if the number is in one.
    pub each_row: Option<RowSeed>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowSeed {
    pub name: String,
    pub table: String,
    pub table_name: String,
    pub formula: String,
}
