//! When a project is backed up, and bringing a backup back.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use prumo_model::{Change, Project};
use prumo_store::{Backups, Link, Provenance, Store, StoreError, resolved};

use crate::api::{BackupList, BackupView, ByPath, Edited, Failure, FailureCode};
use crate::editing::Done;
use crate::projects::file_failure;
use crate::{Answer, Workbench};

/// Names another folder for backups. Set to nothing, it turns them off.
const VARIABLE: &str = "PRUMO_BACKUPS";
/// In the user's local data. The Windows uninstaller offers to delete all of `dev.prumo.desktop`.
const FOLDER: &str = if cfg!(windows) { "Prumo Backups" } else { "dev.prumo.desktop/backups" };
/// Between the backups of a project that stays open.
const PAUSE: Duration = Duration::from_secs(300);

/// Notes which projects have changed, and backs them up when told to. The default one keeps no backups.
#[derive(Clone, Default)]
pub struct BackupKeeper {
    backups: Option<Backups>,
    changed: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// Locked during a round, so that quitting waits for it.
    last_round: Arc<Mutex<Option<Instant>>>,
}

impl BackupKeeper {
    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        Self { backups: Some(Backups::new(folder)), ..Self::default() }
    }

    /// In the one folder that the user's window and command line share.
    pub fn of_user() -> Self {
        let folder = match std::env::var_os(VARIABLE) {
            Some(folder) => std::path::absolute(folder).ok(),
            None => dirs::data_local_dir().map(|data| data.join(FOLDER)),
        };
        folder.map(Self::in_folder).unwrap_or_default()
    }

    pub(crate) fn note_change(&self, project: &Path) {
        if !crate::team::is_of_merge_driver(project) {
            self.changed.lock().insert(resolved(project));
        }
    }

    /// Backs up what has changed, and gives a warning for each project that it could not.
    pub fn catch_up(&self) -> Vec<String> {
        let mut last_round = self.last_round.lock();
        let changed = std::mem::take(&mut *self.changed.lock());
        let Some(backups) = self.backups.as_ref().filter(|_| !changed.is_empty()) else { return Vec::new() };
        *last_round = Some(Instant::now());
        let failures = changed.into_iter().filter_map(|project| {
            let error = backups.take(&project).err()?;
            if error.is_loss() {
                return Some(format!("No backup was made. {error}"));
            }
            self.note_change(&project);
            Some(format!("The change is stored, but its backup failed. {error}"))
        });
        failures.collect()
    }

    pub(crate) fn catch_up_if_due(&self) -> Vec<String> {
        let is_due = self.last_round.lock().is_none_or(|last| last.elapsed() >= PAUSE);
        if is_due { self.catch_up() } else { Vec::new() }
    }

    /// As a project is closed. The next one's first change is backed up at once, and tells of any trouble.
    pub(crate) fn finish(&self) {
        self.catch_up();
        *self.last_round.lock() = None;
    }

    fn list(&self, project: &Path) -> Vec<prumo_store::Backup> {
        self.backups.iter().flat_map(|backups| backups.list(project)).collect()
    }

    fn newest_sound(&self, project: &Path) -> Option<(u32, Store)> {
        self.list(project).iter().find_map(|it| Some((it.number, Store::open_checked(&it.path).ok()?)))
    }

    pub(crate) fn lost_projects(&self) -> Vec<PathBuf> {
        self.backups.iter().flat_map(Backups::lost_projects).collect()
    }

    /// For a project whose file is lost: what the window shows, with the history of the newest backup.
    pub(crate) fn back_up_shown(&self, project: &Path, shown: &Project) -> Option<()> {
        let (backups, scratch) = (self.backups.as_ref()?, tempfile::tempdir().ok()?);
        let copy = scratch.path().join("shown.prumo");
        self.rebuild(project, &copy, Some(shown)).ok()?;
        backups.take_from(project, &copy).ok()
    }

    /// Makes a lost project anew at `path`, from its newest sound backup and what the window still shows. It gives
    /// where the file that was there has gone.
    fn rebuild(
        &self,
        project: &Path,
        path: &Path,
        shown: Option<&Project>,
    ) -> Answer<(Store, Option<PathBuf>)> {
        let aside = match self.newest_sound(project) {
            Some((_, newest)) => newest.copy_over(path)?,
            None => {
                let scratch =
                    tempfile::tempdir().map_err(|error| file_failure(&std::env::temp_dir(), &error))?;
                let shown = shown.ok_or_else(|| no_backup(project, None))?;
                Store::create(&scratch.path().join("shown.prumo"), shown)?.copy_over(path)?
            }
        };
        let mut store = Store::open(path)?;
        if let Some(shown) = shown {
            become_like(&mut store, shown, "Recover the changes since the backup".to_owned())?;
        }
        Ok((store, aside))
    }

    /// Why a project would not open, marked if a backup would help.
    pub(crate) fn explain(&self, project: &Path, error: StoreError) -> Failure {
        let is_restorable = error.is_loss() && !self.list(project).is_empty();
        Failure::new(if is_restorable { FailureCode::Restorable } else { FailureCode::File }, error)
    }
}

fn no_backup(project: &Path, number: Option<u32>) -> Failure {
    let which = number.map(|number| format!(" {number}")).unwrap_or_default();
    Failure::invalid(format!("There is no backup{which} of this project.")).within(project.display())
}

fn change_toward(project: &Project, wanted: &Project) -> Answer<Change> {
    let edits = project.edits_toward(wanted);
    Ok(Change { project: project.replay(&edits)?, edits })
}

/// Makes the stored project equal to another, as one undo step.
pub(crate) fn become_like(store: &mut Store, wanted: &Project, label: String) -> Answer<()> {
    store.change(|project| Ok((label, change_toward(project, wanted)?)))
}

/// Says whether that changed anything.
fn go_back(store: &mut Store, number: u32, backup: &Store) -> Answer<bool> {
    let (lineage, mut differs) = (backup.lineage()?, false);
    store.change_with(|project| -> Answer<_> {
        let change = change_toward(project, backup.project())?;
        differs = !change.edits.is_empty();
        let provenance =
            Provenance { link: differs.then_some(Link::Restore(lineage)), ..Provenance::default() };
        Ok((format!("Restore backup {number}"), change, provenance))
    })?;
    Ok(differs)
}

impl Workbench {
    pub fn backups(&self, ByPath { path }: ByPath) -> Answer<BackupList> {
        let view = |backup: prumo_store::Backup| BackupView {
            number: backup.number,
            time: backup.time as f64,
            bytes: backup.bytes as f64,
            step: backup.last_step(),
            path: backup.path.display().to_string(),
        };
        let folder = self.keeper.backups.as_ref().map(|backups| backups.folder_of(path.as_ref()));
        Ok(BackupList {
            folder: folder.map(|folder| folder.display().to_string()),
            backups: self.keeper.list(path.as_ref()).into_iter().map(view).collect(),
        })
    }

    /// The project need not be open. Without a number, it takes the newest sound backup; or, if the open project's
    /// file is lost, the project as it is shown.
    pub fn restore_backup(&self, path: String, number: Option<u32>) -> Answer<Edited> {
        let path = Path::new(&path);
        let source = match number {
            None => self.keeper.newest_sound(path),
            Some(number) => {
                let backup = self.keeper.list(path).into_iter().find(|it| it.number == number);
                Some((
                    number,
                    Store::open_checked(&backup.ok_or_else(|| no_backup(path, Some(number)))?.path)?,
                ))
            }
        };
        let shown = self.open_project_at(path);
        if shown.is_some() && self.review.read_only.is_on() {
            return Err(Failure::invalid("Leave read-only mode to restore a backup."));
        }

        let restore = |shown: Option<Arc<Project>>| -> Answer<_> {
            let (mut store, aside, is_rebuilt) = match Store::open_checked(path) {
                Ok(store) => (store, None, false),
                // Undo then leads to the latest work, whichever backup is restored.
                Err(error) if error.is_loss() => {
                    let (store, aside) = self.keeper.rebuild(path, path, shown.as_deref())?;
                    (store, aside, true)
                }
                Err(error) => return Err(error.into()),
            };
            let mut notes =
                Vec::from_iter(aside.map(|it| format!("The damaged file is kept as {}.", it.display())));
            let has_shown = is_rebuilt && shown.is_some();
            if !has_shown || number.is_some() {
                let (number, backup) = source.as_ref().ok_or_else(|| no_backup(path, None))?;
                if go_back(&mut store, *number, backup)? && has_shown {
                    notes.push(
                        "That backup lacks changes that were on screen. Undo brings them back.".to_owned(),
                    );
                }
            }
            Ok((store, notes))
        };
        let notes = if shown.is_some() {
            // Under the project's lock, or the window would take this for another program's doing.
            let swap = |open: &mut Store| {
                let (store, notes) = restore(Some(Arc::clone(open.project())))?;
                *open = store;
                Ok(notes)
            };
            self.with_store(swap)?.0
        } else {
            let (store, notes) = restore(shown)?;
            self.adopt(store);
            notes
        };
        self.edited(Done { notes, ..Done::default() })
    }

    /// The open project, if it is the one of this file.
    fn open_project_at(&self, path: &Path) -> Option<Arc<Project>> {
        let read = |store: &mut Store| Ok((resolved(store.path()), Arc::clone(store.project())));
        let ((own, project), _) = self.with_store(read).ok()?;
        (own == resolved(path)).then_some(project)
    }
}
