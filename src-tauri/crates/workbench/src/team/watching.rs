//! Following what other programs do to the open file, and keeping what they overwrite.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::name;
use prumo_merge::{Side, merge};
use prumo_store::{Displaced, Store, resolved};

use crate::api::{DisplacedWork, FileState, Nothing};
use crate::backups::become_like;
use crate::projects::stem;
use crate::{Answer, Folders, Workbench};

/// Within the folder for new projects, which is away from the repository or the sync client that did it.
const FOLDER: &str = "Overwritten";
const OFFERS: &str = "overwritten.json";

#[derive(Default)]
pub(crate) struct Rescue(Mutex<Option<(Displaced, DisplacedWork)>>);

impl Rescue {
    pub(super) fn work(&self) -> Option<Displaced> {
        self.0.lock().as_ref().map(|(work, _)| work.clone())
    }
}

impl Workbench {
    pub(crate) fn file_state(&self, _: Nothing) -> Answer<FileState> {
        self.follow_programs()?;
        let ((refreshed, conflicts), state) = self.with_store(|store| {
            let known = Arc::clone(store.project());
            let refreshed = store.refresh().map(|()| !Arc::ptr_eq(&known, store.project()));
            self.keep_displaced(store);
            Ok((refreshed, store.open_merges().iter().map(|it| it.conflicts.len() as u32).sum()))
        })?;
        Ok(FileState {
            revision: state.revision,
            is_reloaded: matches!(refreshed, Ok(true)),
            warnings: if refreshed.is_ok() { self.keeper.catch_up_if_due() } else { Vec::new() },
            trouble: refreshed.err().map(|error| error.to_string()),
            displaced: self.rescue.0.lock().as_ref().map(|(_, shown)| shown.clone()),
            conflicts,
        })
    }

    fn keep_displaced(&self, store: &mut Store) {
        while let Some(work) = store.take_displaced() {
            let work = self.rescue.work().and_then(|earlier| joined(&earlier, &work)).unwrap_or(work);
            let copy = self.folders.as_ref().and_then(|folders| keep(folders, store.path(), &work));
            *self.rescue.0.lock() = Some((work, DisplacedWork { copy }));
        }
    }

    /// As a project is closed, since its file may have been replaced or lost after the last look at it.
    pub(crate) fn keep_last_work(&self, store: &mut Store) {
        if self.folders.is_none() {
            return;
        }
        if store.has_own_work() && store.refresh().is_err_and(|error| error.is_loss()) {
            self.keeper.back_up_shown(store.path(), store.project());
        }
        self.keep_displaced(store);
    }

    /// As a project is opened: the offer that was left unanswered when it was closed.
    pub(crate) fn recall_displaced(&self, project: Option<&Path>) {
        let recall = |project: &Path| {
            let copy = offers(self.folders.as_ref()?).remove(&resolved(project))?;
            let kept = Store::open(&copy).ok()?;
            let work = Displaced { before: kept.beginning().ok()?.into(), after: Arc::clone(kept.project()) };
            Some((work, DisplacedWork { copy: Some(copy.display().to_string()) }))
        };
        *self.rescue.0.lock() = project.and_then(recall);
    }

    /// The copy that was kept stays.
    pub(crate) fn dismiss_displaced(&self, _: Nothing) -> Answer<()> {
        let project = self.project_path()?;
        *self.rescue.0.lock() = None;
        self.folders.iter().for_each(|folders| set_offer(folders, &project, None));
        Ok(())
    }
}

/// Work that was lost on two occasions, as one. Where both changed a value, the later counts.
fn joined(earlier: &Displaced, later: &Displaced) -> Option<Displaced> {
    let moved = |from, version, to| {
        Some(Arc::new(merge(from, version, to, &|_| Some(Side::Theirs)).ok()?.change.project))
    };
    Some(Displaced {
        // Each value keeps the base that it was typed over, so that only true conflicts are asked about.
        before: moved(&later.after, &earlier.before, &later.before)?,
        after: moved(&later.before, &earlier.after, &later.after)?,
    })
}

/// Its history leads back to where the work began.
fn keep(folders: &Folders, project: &Path, work: &Displaced) -> Option<String> {
    let folder = folders.projects.join(FOLDER);
    std::fs::create_dir_all(&folder).ok()?;
    let path = |stem: &str| folder.join(format!("{stem}.prumo"));
    let path = path(&name::unused(&stem(project), |stem| path(stem).exists()));
    let mut copy = Store::create(&path, &work.before).ok()?;
    become_like(&mut copy, &work.after, "The overwritten changes".to_owned()).ok()?;
    set_offer(folders, project, Some(&path));
    Some(path.display().to_string())
}

/// For each project, the kept copy that is yet to be brought back or dismissed.
fn offers(folders: &Folders) -> BTreeMap<PathBuf, PathBuf> {
    folders.read(OFFERS)
}

/// The copy is safe whether or not this works.
fn set_offer(folders: &Folders, project: &Path, copy: Option<&Path>) {
    let mut offers = offers(folders);
    offers.remove(&resolved(project));
    offers.extend(copy.map(|copy| (resolved(project), copy.to_owned())));
    folders.write(OFFERS, &offers);
}
