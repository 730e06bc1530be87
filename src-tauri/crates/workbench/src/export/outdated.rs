//! Files that an export wrote last time and no longer does. A game would go on reading a renamed table's old values.
//!
//! Who wrote what is kept on this computer, and its faults are not reported. Without that list, as on a teammate's
//! computer, the project's history tells which files have a former name.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use prumo_exchange::Format;
use prumo_store::resolved;
use serde::{Deserialize, Serialize};

use super::replacing::Output;
use crate::Workbench;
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

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Written {
    /// The exports whose last run gave it.
    by: BTreeSet<u64>,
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
        let before: BTreeMap<PathBuf, Written> = stored.unwrap_or_default();
        let (mut now, mut warnings) = (before.clone(), Vec::new());
        if !before.values().any(|it| it.by.contains(&self.id)) {
            let found = self.with_former_names(workbench, own).unwrap_or_default().into_iter();
            now.extend(found.map(|it| (resolved(&it), Written { by: [self.id].into(), hash: None })));
        }
        for file in own {
            let (written, hash) = (now.entry(resolved(&file.path)).or_default(), hash(&file.bytes));
            let is_changed = written.hash.is_some_and(|it| it != hash);
            if written.by.insert(self.id) && written.by.len() > 1 && is_changed {
                warnings.push(format!("{} replaced what another export wrote there.", name(&file.path)));
            }
            written.hash = Some(hash);
        }
        // Where case is ignored, a name that changed only in that is still the same file.
        let current: BTreeSet<PathBuf> = all.iter().map(|it| resolved(&it.path)).collect();
        now.retain(|path, written| {
            if written.by.contains(&self.id) && !current.contains(&resolved(path)) {
                let fate = self.retire(path, written);
                warnings.extend(fate.map(|it| format!("{} is no longer exported, {it}.", name(path))));
            }
            path.is_file()
        });
        if now != before {
            list.parent().map(std::fs::create_dir_all);
            serde_json::to_vec(&now).map(|bytes| std::fs::write(&list, bytes)).ok();
        }
        warnings
    }

    /// The folder's files of this export's types that are named after something since renamed or deleted.
    fn with_former_names(&self, workbench: &Workbench, own: &[Output]) -> Option<Vec<PathBuf>> {
        let types: BTreeSet<_> = own.iter().map(|it| it.path.extension()).collect();
        let files = std::fs::read_dir(&self.folder).ok()?.flatten().map(|it| it.path());
        let mut files: Vec<PathBuf> = files
            .filter(|path| {
                types.contains(&path.extension())
                    && own.iter().all(|it| it.path.file_name() != path.file_name())
            })
            .collect();
        files.first()?;
        let (past, state) = workbench.with_store(|store| Ok(store.names_in_history()?)).ok()?;
        let present: BTreeSet<&str> = state.project.things().map(|it| it.name()).collect();
        files.retain(|path| {
            let file = name(path).to_string();
            let starts = |it: &&str| file.strip_prefix(it).is_some_and(|rest| rest.starts_with(['.', '_']));
            let names = past.iter().map(String::as_str).chain(present.iter().copied());
            names.filter(starts).max_by_key(|it| it.len()).is_some_and(|it| !present.contains(it))
        });
        Some(files)
    }

    /// Says what became of an old file. One that is left for the user stays listed, and is named each time.
    fn retire(&self, path: &Path, written: &mut Written) -> Option<&'static str> {
        let now = hash(std::fs::read(path).ok()?);
        Some(if written.by.len() > 1 {
            written.by.remove(&self.id);
            "and is kept for another export that wrote it"
        } else if written.hash.is_some_and(|it| it != now) {
            "so its values are old. It is kept, since it was edited"
        } else if self.removes && written.hash.is_some() && std::fs::remove_file(path).is_ok() {
            "and was removed"
        } else {
            "so its values are old. Delete it"
        })
    }
}

fn name(path: &Path) -> impl Display {
    path.file_name().unwrap_or_default().display()
}
