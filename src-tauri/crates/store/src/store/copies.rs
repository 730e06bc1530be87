//! What a project knows of its other copies: whether one has its work, and which conflicts with one are open.

use std::sync::Arc;

use prumo_model::Project;
use rusqlite::Connection;

use super::Store;
use crate::StoreError;
use crate::conflicts::{self, OpenMerge, PackedMerge};
use crate::error::{At, Cause};
use crate::versions::{self, Link, Token};

/// Work that was stored, and then lost when another copy took the file's place.
#[derive(Clone)]
pub struct Displaced {
    pub before: Arc<Project>,
    pub after: Arc<Project>,
}

/// What a step records besides its edits.
#[derive(Default)]
pub struct Provenance {
    pub link: Option<Link>,
    pub opens: Vec<PackedMerge>,
    /// The tokens of open merges.
    pub settles: Vec<i64>,
}

impl Provenance {
    pub(super) fn is_empty(&self) -> bool {
        self.link.is_none() && self.opens.is_empty() && self.settles.is_empty()
    }

    pub(super) fn record(&self, connection: &Connection, step: i64) -> Result<(), Cause> {
        self.link.iter().try_for_each(|link| versions::link(connection, step, link))?;
        self.opens.iter().try_for_each(|merge| merge.open(connection, step))?;
        self.settles.iter().try_for_each(|token| conflicts::settle(connection, *token, step))
    }
}

type OwnWork = Option<(Arc<Project>, Token)>;

/// After another program has written to the file or replaced it: the work that it still has, and what it lacks.
pub(super) fn carried_over(
    own_work: OwnWork,
    old: Arc<Project>,
    new: &Arc<Project>,
    file: &Connection,
) -> (OwnWork, Option<Displaced>) {
    match own_work {
        Some((_, version)) if versions::has(file, version).is_ok_and(|has| has) => (own_work, None),
        Some((before, _)) if [&before, new].iter().all(|other| !other.records().eq(old.records())) => {
            (None, Some(Displaced { before, after: old }))
        }
        _ => (None, None),
    }
}

impl Store {
    /// Gives each once, the oldest first.
    pub fn take_displaced(&mut self) -> Option<Displaced> {
        (!self.displaced.is_empty()).then(|| self.displaced.remove(0))
    }

    /// Whether a change was made through this store.
    pub fn has_own_work(&self) -> bool {
        self.own_work.is_some()
    }

    /// The merges whose conflicts are yet to be settled, the oldest first.
    pub fn open_merges(&self) -> &[OpenMerge] {
        &self.summary.open_merges
    }

    /// The tokens of the merges whose conflicts were settled here.
    pub fn settled_merges(&self) -> Result<Vec<i64>, StoreError> {
        self.read(|it| conflicts::settled(it).at(&self.path))
    }

    pub fn packed_merge(&self, merge: &OpenMerge) -> Result<PackedMerge, StoreError> {
        self.read(|it| PackedMerge::read(it, merge.token).at(&self.path))
    }

    /// The base, ours and theirs, as they were when it was merged.
    pub fn versions_of(&self, merge: &OpenMerge) -> Result<[Project; 3], StoreError> {
        self.packed_merge(merge)?.unpack().at(&self.path)
    }
}
