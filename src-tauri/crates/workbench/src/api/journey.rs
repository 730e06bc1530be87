use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, Choice, ScenarioReading, TimeUnit};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct JourneyStudy {
    pub id: String,
    /// Its key. Without it, or if it is gone, the journey's own.
    pub persona: Option<String>,
    /// Only a few players, for an estimate that comes at once.
    pub first_look: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JourneyReport {
    pub personas: Vec<Choice>,
    pub persona: Option<String>,
    pub players: u32,
    pub readings: Vec<ScenarioReading>,
    /// The commonest first.
    pub stuck: Vec<String>,
    pub walls: Vec<JourneyWall>,
    /// The currencies, then the materials that players get.
    pub stocks: Vec<JourneyStock>,
    /// The name of the curve that gives the XP for a level.
    pub curve: Option<String>,
    pub has_fights: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JourneyWall {
    pub level: u32,
    pub cause: String,
    /// The median player's, if the level is slow.
    pub minutes: Option<f64>,
    /// Against the longest of the levels just before.
    pub times: Option<f64>,
    pub stuck_share: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JourneyStock {
    pub key: String,
    pub label: String,
    pub is_currency: bool,
    pub earned: ScenarioReading,
    pub spent: ScenarioReading,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JourneyPlot {
    Progress { unit: TimeUnit },
    Minutes,
    XpRate,
    Strength,
    Power,
    Losses,
    Balance { stock: String },
    Flows { stock: String },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct JourneyChart {
    #[serde(flatten)]
    pub study: JourneyStudy,
    pub plot: JourneyPlot,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveJourneyChart {
    pub chart: JourneyChart,
    /// Ends in `.svg` or `.png`.
    pub path: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MilestoneTable {
    pub players: u32,
    pub personas: Vec<String>,
    pub milestones: Vec<MilestoneRow>,
    /// Of the zones that are not open from the start.
    pub gates: Vec<MilestoneRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MilestoneRow {
    pub label: String,
    /// By persona.
    pub cells: Vec<MilestoneCell>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MilestoneCell {
    /// At the 10th, 50th and 90th percentile.
    pub hours: Vec<ScenarioReading>,
    pub days: Vec<ScenarioReading>,
    /// The share of players.
    pub never: f64,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FollowPlayer {
    #[serde(flatten)]
    pub study: JourneyStudy,
    /// From 1. Without it, one who plays about as long as the median.
    pub player: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlayerTimeline {
    pub player: u32,
    pub moments: Vec<PlayerMoment>,
    /// The later moments are only the main ones.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlayerMoment {
    pub hours: f64,
    pub day: u32,
    pub level: u32,
    pub kind: MomentKind,
    pub text: String,
    /// In a row.
    pub times: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    Level,
    Milestone,
    Place,
    Gear,
    Trouble,
}

/// What a new journey can be made from. The likeliest of each comes first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct JourneyStarts {
    pub fights: Vec<Choice>,
    pub enemies: Vec<Choice>,
    pub curves: Vec<Choice>,
    /// The names of the tables that it would add.
    pub adds: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewJourney {
    pub name: String,
    /// Without it, the zones are activities.
    pub like: Option<String>,
    /// The table from which new zones are filled.
    pub enemies: Option<String>,
    pub curve: Option<String>,
}
