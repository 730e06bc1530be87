//! Following what other programs do to the open file, and keeping what they overwrite.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prumo_formula::name;
use prumo_store::{Displaced, Store};

use crate::api::{DisplacedWork, FileState, Nothing};
use crate::projects::stem;
use crate::{Answer, Workbench};

/// Within the folder for new projects, which is away from the repository or the sync client that did it.
const FOLDER: &str = "Overwritten";

#[derive(Default)]
pub(crate) struct Rescue(Mutex<Option<(Displaced, DisplacedWork)>>);

impl Rescue {
    fn lock(&self) -> MutexGuard<'_, Option<(Displaced, DisplacedWork)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn work(&self) -> Option<Displaced> {
        self.lock().as_ref().map(|(work, _)| work.clone())
    }

    pub(crate) fn forget(&self) {
        *self.lock() = None;
    }
}

impl Workbench {
    pub(crate) fn file_state(&self, _: Nothing) -> Answer<FileState> {
        let ((refreshed, displaced, name), snapshot) = self.with_store(|store| {
            let known = Arc::clone(store.project());
            let refreshed = store.refresh().map(|()| !Arc::ptr_eq(&known, store.project()));
            Ok((refreshed, store.take_displaced(), stem(store.path())))
        })?;
        if let Some(work) = displaced {
            let copy = self.folders.as_ref().and_then(|it| keep(&it.projects.join(FOLDER), &name, &work));
            *self.rescue.lock() = Some((work, DisplacedWork { copy }));
        }
        Ok(FileState {
            revision: snapshot.revision,
            is_reloaded: matches!(refreshed, Ok(true)),
            warnings: if refreshed.is_ok() { self.keeper.catch_up_if_due() } else { Vec::new() },
            trouble: refreshed.err().map(|error| error.to_string()),
            displaced: self.rescue.lock().as_ref().map(|(_, shown)| shown.clone()),
        })
    }

    /// The copy that was kept stays.
    pub(crate) fn dismiss_displaced(&self, _: Nothing) -> Answer<()> {
        self.rescue.forget();
        Ok(())
    }
}

fn keep(folder: &Path, stem: &str, work: &Displaced) -> Option<String> {
    std::fs::create_dir_all(folder).ok()?;
    let path = |stem: &str| folder.join(format!("{stem}.prumo"));
    let path = path(&name::unused(stem, |stem| path(stem).exists()));
    Store::create(&path, &work.after).ok().map(|_| path.display().to_string())
}
