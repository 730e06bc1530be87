use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct StartScreen {
    pub samples: Vec<SampleProject>,
    /// The last opened comes first.
    pub recent: Vec<RecentProject>,
    /// Deleted or moved, with backups. The last worked on comes first.
    pub lost: Vec<RecentProject>,
    /// Where a new project goes if no path is given.
    pub folder: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SampleProject {
    pub name: String,
    pub genre: String,
    pub picture: SamplePicture,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub summary: String,
}

/// SVG paths in a box of 120 × 64, which the window colours by its theme.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SamplePicture {
    pub wash: String,
    pub solid: String,
    pub line: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RecentProject {
    pub path: String,
    pub name: String,
    pub folder: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ByPath {
    pub path: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupList {
    /// None if backups are turned off.
    pub folder: Option<String>,
    /// The newest comes first.
    pub backups: Vec<BackupView>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupView {
    pub number: u32,
    /// Seconds since 1970.
    pub time: f64,
    pub bytes: f64,
    /// The last change that it holds.
    pub step: Option<String>,
    pub path: String,
}
