use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Kind;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportFormat {
    pub name: String,
    pub label: String,
    pub summary: String,
    /// The main file's ending.
    pub ending: String,
    pub kinds: Vec<Kind>,
    pub options: Vec<ExportOption>,
    /// Each table or curve gets files of its own, so several of them need a folder.
    pub is_file_each: bool,
    /// It writes values back into another program's files.
    pub rewrites_originals: bool,
    /// It writes into the files that were imported, so it needs their folder.
    pub needs_originals: bool,
}

/// The first choice is the default.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportOption {
    pub label: String,
    pub choices: Vec<ExportChoice>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportChoice {
    pub value: String,
    pub label: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Export {
    /// With none, everything.
    pub things: Vec<String>,
    /// A table that has none of its columns here keeps them all.
    pub columns: Vec<String>,
    pub format: String,
    pub options: Vec<String>,
    /// The main file, or a folder for all of them.
    pub path: String,
    /// Without it, the current state.
    #[ts(optional)]
    pub of: Option<crate::api::Version>,
    /// The user has agreed to replace files that Prumo did not write.
    #[ts(optional)]
    pub replace: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Exported {
    /// The paths that were written.
    pub files: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportSource {
    pub id: String,
    pub kind: Kind,
    pub name: String,
    /// A table's columns: the value of each is its id.
    pub columns: Vec<ExportChoice>,
    /// The format that writes it back into the files that it came from.
    pub own_format: Option<String>,
}

/// Its lists are set as text, with commas between the ids or words.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProfileView {
    pub id: String,
    pub name: String,
    pub summary: String,
    pub things: Vec<String>,
    pub columns: Vec<String>,
    pub format: String,
    pub options: Vec<String>,
    pub folder: String,
    /// It runs by itself after each change, on this computer.
    pub is_live: bool,
    /// Why it cannot run as it is.
    pub problem: Option<String>,
}

/// Writes the files of all of these profiles, or of none.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct RunProfiles {
    pub ids: Vec<String>,
    /// The user has agreed to files outside the project's folder, in hidden folders and behind links.
    pub is_allowed: bool,
    /// The user has agreed to replace files that Prumo did not write.
    #[ts(optional)]
    pub replace: Option<bool>,
}
