use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct StartScreen {
    pub samples: Vec<SampleProject>,
    /// The last opened comes first.
    pub recent: Vec<RecentProject>,
    /// Where a new project goes if no path is given.
    pub folder: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SampleProject {
    pub name: String,
    pub title: String,
    pub summary: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RecentProject {
    pub path: String,
    pub name: String,
    pub folder: String,
}

/// Makes a project and opens it. It never overwrites.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct NewProject {
    /// Without it, a free name in the start screen's folder.
    #[ts(optional)]
    pub path: Option<String>,
    #[ts(optional)]
    pub sample: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ByPath {
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// One table or curve.
    Csv,
    /// One table or curve, or everything.
    Json,
    /// One curve.
    #[serde(rename = "xpbalance")]
    XpBalance,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Export {
    /// Without it, everything.
    #[ts(optional)]
    pub id: Option<String>,
    pub format: ExportFormat,
    pub path: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Exported {
    pub warnings: Vec<String>,
}
