use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, CurvePlot, Kind, Place, Problem, Standing, TargetView};

/// One state of a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Version {
    /// What the window shows: in read-only mode, with the what-ifs.
    Current,
    /// What the file holds.
    Stored,
    Snapshot {
        id: String,
    },
    Variant {
        id: String,
    },
    File {
        path: String,
    },
}

/// Are we on target? Each part says its finding in a sentence.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    /// "7 of 8 targets hold."
    pub summary: String,
    pub findings: Vec<Finding>,
    /// The targets that have playtest data.
    pub playtests: Vec<Exhibit>,
    pub pinned: Vec<Exhibit>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    pub target: TargetView,
    /// "Boss fight length: 52 s. That is 7 s over the goal of 25 to 45 s."
    pub sentence: String,
    /// Its runs and its interval, or that it is an estimate.
    pub basis: Option<String>,
    /// What real players did, with how many they were.
    pub observed: Option<String>,
    pub open_comments: u32,
}

/// A chart with its title and what it shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Exhibit {
    /// The thing that it is of.
    pub id: String,
    pub title: String,
    /// Null for a chart that reads a simulation, until `simulate_exhibit` gives it.
    pub finding: Option<String>,
    pub note: String,
    pub figure: Figure,
}

/// When each kind of player reaches each milestone.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TimelineView {
    pub exhibit: Exhibit,
    pub personas: Vec<String>,
    pub milestones: Vec<TimelineStop>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TimelineStop {
    pub name: String,
    /// For each persona: "day 12 · 9.5 h".
    pub times: Vec<String>,
}

/// A chart that `figure` can draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Figure {
    /// A saved chart, or a curve.
    Thing {
        id: String,
    },
    Timeline {
        id: String,
    },
    /// A target's goal, value and observations.
    Playtest {
        id: String,
    },
    /// A target across the snapshots.
    History {
        id: String,
    },
    /// A curve of the new version, over what it was in the old.
    Overlay {
        id: String,
        plot: CurvePlot,
        versions: Versions,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FigureQuery {
    pub figure: Figure,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Versions {
    pub old: Version,
    pub new: Version,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct EffectsQuery {
    pub versions: Versions,
    /// Multiplies every scenario's runs, so that a smaller change can be told from noise.
    pub runs_factor: u32,
}

/// What changed?
#[derive(Clone, Debug, Serialize, TS)]
pub struct Comparison {
    pub old_name: String,
    pub typed: Vec<ChangeGroup>,
    pub followed: Vec<Followed>,
    pub curves: Vec<Exhibit>,
}

/// What did it do?
#[derive(Clone, Debug, Serialize, TS)]
pub struct Effects {
    pub summary: String,
    /// Those that moved come first.
    pub targets: Vec<Shift>,
    /// Those with a result that differs.
    pub scenarios: Vec<ScenarioShifts>,
    /// Some difference is too small to tell at this many runs.
    pub needs_runs: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioShifts {
    pub title: String,
    pub moves: Vec<Shift>,
    /// What cut its results short, in either version.
    pub caveats: Vec<String>,
}

/// A target or a scenario's result, before and after.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Shift {
    pub name: String,
    /// Null where that version has no such target.
    pub old: Option<Standing>,
    pub new: Option<Standing>,
    pub goal: String,
    /// "Up 6.2 h. No longer holds."
    pub finding: String,
    /// By more than noise, or in its goal or its status.
    pub has_moved: bool,
    pub is_noise: bool,
}

/// The typed-in changes to one thing, or to all the constants or targets.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeGroup {
    pub title: String,
    pub kind: Kind,
    /// The first few hundred.
    pub changes: Vec<ChangeRow>,
    pub count: u32,
    /// What restoring the whole group takes.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeRow {
    /// The row, column or thing. Empty where the group's title says it.
    pub subject: String,
    /// The column or setting, or "added", "removed", "renamed" or "moved".
    pub what: String,
    pub old: String,
    pub new: String,
    /// "+20%", or empty.
    pub difference: String,
    /// None if it cannot be restored by itself.
    pub part: Option<Part>,
}

/// A thing, column or row, or one of its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Part {
    pub id: String,
    pub field: Option<String>,
}

/// A computed column or constant whose values moved.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Followed {
    pub title: String,
    /// "Rises in 12 of 20 rows, by 8% to 33%."
    pub finding: String,
    /// The largest moves.
    pub examples: Vec<ChangeRow>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Restore {
    pub from: Version,
    /// With none, everything but the playtest data.
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Approval {
    Unreviewed,
    Approved,
    NeedsWork,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SnapshotView {
    pub id: String,
    pub name: String,
    pub note: String,
    /// Seconds since 1970.
    pub time: Option<f64>,
    pub approval: Approval,
    pub reviewer: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Named {
    pub name: String,
    pub note: String,
}

/// A target in one snapshot, or now.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HistoryPoint {
    pub name: String,
    pub standing: Standing,
}

/// The variants side by side. Each list of values has one for each variant.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Variants {
    pub variants: Vec<VariantView>,
    pub overrides: Vec<OverrideRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VariantView {
    pub id: String,
    pub name: String,
    pub note: String,
    /// Why it cannot be laid over the project.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OverrideRow {
    pub id: String,
    pub field: String,
    /// `xp.growth`. Null if what it set was deleted.
    pub reference: Option<String>,
    pub stored: String,
    /// Null where a variant leaves it alone.
    pub values: Vec<Option<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VariantTarget {
    pub name: String,
    pub goal: String,
    pub stored: Standing,
    pub values: Vec<Option<Standing>>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct AddVariant {
    pub name: String,
    pub note: String,
    /// It starts with the typed-in values in which this differs from the stored project.
    pub from: Version,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetOverride {
    pub variant: String,
    pub reference: String,
    /// As typed. Empty keeps the stored value, as a start.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CommentView {
    pub id: String,
    /// The id of the thing, row or snapshot.
    pub about: String,
    /// Null if that was deleted.
    pub place: Option<Place>,
    pub author: String,
    pub text: String,
    pub time: Option<f64>,
    pub resolved: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct AddComment {
    pub about: String,
    pub author: String,
    pub text: String,
}

/// The state of the review, which is always in sight.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReviewOutline {
    pub snapshots: Vec<SnapshotView>,
    pub variants: Vec<VariantView>,
    pub comments: Vec<CommentView>,
    /// The ids of the charts and curves on the overview.
    pub pinned: Vec<String>,
    /// The ids of the tables of playtest data, and of the targets that read some.
    pub observed: Vec<String>,
    /// In read-only mode, the what-ifs, such as `xp.growth = 1.2`. Otherwise null.
    pub what_ifs: Option<Vec<String>>,
    /// No variant holds them, so they end with read-only mode.
    pub has_unkept_what_ifs: bool,
}

/// Enters read-only mode afresh, or leaves it. Either drops the what-ifs.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ReadOnly {
    pub is_on: bool,
    /// A variant to start with.
    #[ts(optional)]
    pub variant: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Report {
    pub path: String,
    pub of: Version,
    pub against: Option<Version>,
    /// As in [`EffectsQuery`], for the comparison alone.
    pub runs_factor: u32,
}

prumo_present::twins!(Approval, prumo_model::Approval: Unreviewed, Approved, NeedsWork);
