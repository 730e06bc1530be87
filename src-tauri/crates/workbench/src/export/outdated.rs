//! Files that an export wrote last time and no longer does. A game would go on reading a renamed table's old values.
//!
//! Who wrote what is kept on this computer, and its faults are not reported. Without that list, as on a teammate's
//! computer, old files can only be guessed at, and are never removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use prumo_exchange::Format;
use prumo_store::resolved;
use serde::{Deserialize, Serialize};

use super::replacing::{Output, has_notice, is_companion};
use crate::Workbench;
use crate::remembered::{Remembered, user_file};

/// The project's file, and a hash of which of its exports it is.
pub(super) type ExportId = (PathBuf, u64);
type List = BTreeMap<PathBuf, Written>;

/// Where an export goes. Several may share a folder.
pub(super) struct Destination<'a> {
    /// A hash of what tells this export from the others.
    pub id: ExportId,
    pub format: &'a Format,
    pub folder: PathBuf,
    /// It keeps its folder up to date, as a profile or a watch does. Any other only names its old files.
    pub removes: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Written {
    /// The exports whose last run gave it.
    by: BTreeSet<ExportId>,
    /// `None` for a file that was there before the export's first run here.
    hash: Option<u64>,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Destination<'_> {
    /// `own` are its files now, and `all` those of the whole run. It gives the warnings.
    pub fn settle(&self, workbench: &Workbench, own: &[Output], all: &[Output]) -> Vec<String> {
        // Those files are the studio's own, and only the ones that change are written.
        if self.format.rewrites_originals {
            return Vec::new();
        }
        let Some(list) = user_file(&format!("exports/{:016x}.json", hash(resolved(&self.folder)))) else {
            return Vec::new();
        };
        let stored = std::fs::read(&list).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let before: List = stored.unwrap_or_default();
        let (mut now, mut warnings) = (before.clone(), Vec::new());
        // A project's file that is gone was renamed to this one.
        let adopt = |id: &ExportId| if id.1 == self.id.1 && !id.0.exists() { &self.id } else { id }.clone();
        now.values_mut().for_each(|written| written.by = written.by.iter().map(adopt).collect());
        if !now.values().any(|it| it.by.contains(&self.id)) {
            for path in self.suspects(workbench, own, &before).unwrap_or_default() {
                now.entry(path).or_default().by.insert(self.id.clone());
            }
        }
        for file in own {
            let (written, hash) = (now.entry(resolved(&file.path)).or_default(), hash(&file.bytes));
            if written.hash.is_none() {
                written.by.clear();
            }
            let is_changed = written.hash.is_some_and(|it| it != hash);
            if written.by.insert(self.id.clone()) && written.by.len() > 1 && is_changed {
                warnings.push(format!("{} replaced what another export wrote there.", name(&file.path)));
            }
            written.hash = Some(hash);
        }
        // Where case is ignored, a name that changed only in that is still the same file.
        let current: BTreeSet<PathBuf> = all.iter().map(|it| resolved(&it.path)).collect();
        now.retain(|path, written| {
            if written.by.contains(&self.id) && !current.contains(&resolved(path)) {
                let fate = self.retire(path, written);
                warnings.extend(fate.map(|it| format!("{} {it}.", name(path))));
            }
            if !path.is_file() {
                forget(path);
            }
            path.is_file()
        });
        if now != before {
            list.parent().map(std::fs::create_dir_all);
            serde_json::to_vec(&now).map(|bytes| std::fs::write(&list, bytes)).ok();
        }
        warnings
    }

    /// The folder's unlisted files that this export may have written elsewhere: those with a former name in place of a
    /// present one, and Prumo's code with the data beside it.
    fn suspects(&self, workbench: &Workbench, own: &[Output], listed: &List) -> Option<Vec<PathBuf>> {
        let files = std::fs::read_dir(&self.folder).ok()?.flatten().map(|it| resolved(&it.path()));
        let is_like = |path: &PathBuf| own.iter().any(|it| it.path.extension() == path.extension());
        let is_other = |path: &PathBuf| own.iter().all(|it| it.path.file_name() != path.file_name());
        let files: Vec<PathBuf> =
            files.filter(|it| is_like(it) && is_other(it) && !listed.contains_key(it)).collect();
        files.first()?;
        let (past, state) = workbench.with_store(|store| Ok(store.names_in_history()?)).ok()?;
        let present: BTreeSet<&str> = state.project.things().map(|it| it.name()).collect();
        let ending = |file: &Output| {
            let file = name(&file.path).to_string();
            present.iter().filter_map(|it| file.strip_prefix(it)).min_by_key(|it| it.len()).map(str::to_owned)
        };
        let endings: BTreeSet<String> = own.iter().filter_map(ending).collect();
        let has_former_name = |path: &Path| {
            let file = name(path).to_string();
            let mut stems = endings.iter().filter_map(|it| file.strip_suffix(it));
            stems.any(|it| past.contains(it) && !present.contains(it))
        };
        let code: Vec<&PathBuf> = files.iter().filter(|it| has_notice(it)).collect();
        let is_old = |path: &&PathBuf| has_former_name(path) || code.iter().any(|it| is_companion(it, path));
        Some(files.iter().filter(is_old).cloned().collect())
    }

    /// Says what became of an old file. One that is left for the user stays listed, and is named each time.
    fn retire(&self, path: &Path, written: &mut Written) -> Option<&'static str> {
        let now = hash(std::fs::read(path).ok()?);
        Some(if written.by.len() > 1 {
            written.by.remove(&self.id);
            "is no longer exported, and is kept for another export that wrote it"
        } else if written.hash.is_none() {
            "is not part of this export. Unless another one writes it, its values are old"
        } else if written.hash != Some(now) {
            forget(path);
            "is no longer exported, so its values are old. It is kept, since it was edited"
        } else if self.removes && std::fs::remove_file(path).is_ok() {
            "is no longer exported, and was removed"
        } else {
            "is no longer exported, so its values are old. Delete it"
        })
    }
}

/// Whatever is there from now on is not Prumo's to replace.
fn forget(path: &Path) {
    Remembered::files().remove(&[path]);
}

fn name(path: &Path) -> impl Display {
    path.file_name().unwrap_or_default().display()
}
