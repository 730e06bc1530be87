use std::collections::BTreeMap;

use prumo_merge::{ConflictKind, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Where the other version comes from.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum MergeSource {
    /// Another file. Without `base`, the two histories tell what both began from.
    Copy {
        path: String,
        #[ts(optional)]
        base: Option<String>,
    },
    /// The conflicts that a merge has left in the project, or else the versions that git could not merge.
    Git,
    /// The changes that were lost when the file was replaced.
    Displaced,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Merge {
    pub source: MergeSource,
    /// By a conflict's key.
    pub choices: BTreeMap<String, Side>,
    /// For the conflicts that have no choice of their own.
    #[ts(optional)]
    pub prefer: Option<Side>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct MergePreview {
    /// The histories do not tell what both copies began from, so nothing else is known.
    pub needs_base: bool,
    /// What the merge changes in the open project. The window gets the first few.
    pub changes: Vec<ChangeLine>,
    pub change_count: u32,
    pub conflicts: Vec<MergeConflict>,
    pub conflict_count: u32,
    pub unsettled_count: u32,
    pub notes: Vec<String>,
    /// The errors that neither side had.
    pub errors: Vec<String>,
    /// It would change nothing, not even a state, a variant or a comment.
    pub is_empty: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MergeConflict {
    pub key: String,
    pub kind: ConflictKind,
    pub place: String,
    /// Each version in words: empty for a blank. There is no base if each copy had settled it its own way.
    pub base: Option<String>,
    pub ours: String,
    pub theirs: String,
    pub winner: Option<Side>,
}

/// A typed-in change, in words.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeLine {
    /// added, removed, changed, renamed or moved.
    pub change: String,
    pub place: String,
    pub old: String,
    pub new: String,
}

/// What the window asks for every moment, to follow other programs' changes to its file.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FileState {
    pub revision: u32,
    /// Another program has changed it since it was last read.
    pub is_reloaded: bool,
    /// Why the file cannot be read now. The project stays as it was last read.
    pub trouble: Option<String>,
    /// Set while changes that were made here are missing from the file that took its place.
    pub displaced: Option<DisplacedWork>,
    /// How many a merge has left in the project, to be settled.
    pub conflicts: u32,
    /// Of a backup that failed just now.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DisplacedWork {
    /// Where a copy that has them is kept, if one could be written.
    pub copy: Option<String>,
}
