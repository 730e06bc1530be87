//! Files that an export wrote last time and no longer does. A game would go on reading a renamed table's old values.
//!
//! Who wrote what is kept on this computer. Losing that only leaves old files, so its faults are not reported.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use prumo_exchange::Format;
use prumo_store::resolved;
use serde::{Deserialize, Serialize};

use super::replacing::Output;
use crate::remembered::user_file;

/// Where an export goes. Several may share a folder.
pub(super) struct Destination<'a> {
    /// A hash of what tells this export from the others.
    pub id: u64,
    pub format: &'a Format,
    pub folder: PathBuf,
    /// It keeps its folder up to date, as a profile or a watch does. Any other only names its old files.
    pub removes: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Written {
    /// The export that wrote it last.
    by: u64,
    hash: u64,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Destination<'_> {
    /// `own` are its files now, and `all` those of the whole run. It gives a warning for each old one.
    pub fn settle(&self, own: &[Output], all: &[Output]) -> Vec<String> {
        // Those files are the studio's own, and only the ones that change are written.
        if self.format.rewrites_originals {
            return Vec::new();
        }
        let Some(list) = user_file(&format!("exports/{:016x}.json", hash(resolved(&self.folder)))) else {
            return Vec::new();
        };
        let stored = std::fs::read(&list).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let before: BTreeMap<PathBuf, Written> = stored.unwrap_or_default();
        let (last, mut now): (BTreeMap<_, _>, _) =
            before.clone().into_iter().partition(|it| it.1.by == self.id);
        now.extend(own.iter().map(|it| (resolved(&it.path), Written { by: self.id, hash: hash(&it.bytes) })));
        if now != before {
            list.parent().map(std::fs::create_dir_all);
            serde_json::to_vec(&now).map(|bytes| std::fs::write(&list, bytes)).ok();
        }
        // Where case is ignored, a name that changed only in that is still the same file.
        let written: BTreeSet<PathBuf> = all.iter().map(|it| resolved(&it.path)).collect();
        let old = last.into_iter().filter(|it| !written.contains(&resolved(&it.0)));
        old.filter_map(|(path, it)| self.retire(&path, it.hash)).collect()
    }

    fn retire(&self, path: &Path, written: u64) -> Option<String> {
        let is_unchanged = hash(std::fs::read(path).ok()?) == written;
        let is_removed = self.removes && is_unchanged && std::fs::remove_file(path).is_ok();
        let fate = if is_removed { "and was removed" } else { "so its values are old. Delete it" };
        Some(format!("{} is no longer exported, {fate}.", path.file_name()?.display()))
    }
}
