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
