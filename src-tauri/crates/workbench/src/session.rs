//! The open project. Writers hold the lock; readers take a snapshot and let go of it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use prumo_analysis::{Verdict, judge};
use prumo_model::{DecimalMark, Draft, Id, Project, Typing};
use prumo_store::Store;

use crate::api::{self, Failure, Locale};
use crate::{Answer, commands};

/// Where the window keeps what is not part of any project.
#[derive(Clone, Debug)]
pub struct Folders {
    /// For the list of recent projects.
    pub settings: PathBuf,
    /// For new projects that are given no path.
    pub projects: PathBuf,
}

#[derive(Default)]
pub struct Workbench {
    session: Mutex<Option<Session>>,
    /// Long work looks at this, without the lock, to see whether it is still wanted.
    revision: AtomicU32,
    decimal_comma: AtomicBool,
    pub(crate) folders: Option<Folders>,
}

struct Session {
    store: Store,
    snapshot: Arc<Snapshot>,
}

/// The project at one revision.
pub(crate) struct Snapshot {
    pub project: Arc<Project>,
    pub revision: u32,
    /// The targets' values one change ago.
    pub before: HashMap<Id, f64>,
    verdicts: OnceLock<Vec<(Id, Verdict)>>,
}

impl Snapshot {
    pub fn verdicts(&self) -> &[(Id, Verdict)] {
        let project = &self.project;
        self.verdicts
            .get_or_init(|| project.targets().map(|target| (target.id, judge(project, target))).collect())
    }

    /// The project that a draft would lead to, with nothing stored.
    pub fn suppose(self: &Arc<Self>, change: impl FnOnce(&mut Draft<'_>) -> Answer<()>) -> Answer<Arc<Self>> {
        let mut draft = self.project.draft();
        change(&mut draft)?;
        if draft.edit_count() == 0 {
            return Ok(Arc::clone(self));
        }
        Ok(self.followed_by(draft.finish().project.into(), self.revision))
    }

    pub fn followed_by(&self, project: Arc<Project>, revision: u32) -> Arc<Self> {
        let verdicts = self.verdicts.get().into_iter().flatten();
        let before = verdicts.filter_map(|(id, verdict)| Some((*id, verdict.number()?))).collect();
        Arc::new(Self { project, revision, before, verdicts: OnceLock::new() })
    }
}

impl Workbench {
    pub fn with_folders(folders: Folders) -> Self {
        Self { folders: Some(folders), ..Self::default() }
    }

    /// Runs a command by name on tokio's blocking threads. A panic becomes a failure, and the project stays open.
    pub async fn call(
        self: Arc<Self>,
        command: String,
        arguments: serde_json::Value,
    ) -> Answer<serde_json::Value> {
        let job = tokio::task::spawn_blocking(move || commands::route(&self, &command, arguments));
        job.await.map_err(Failure::internal)?
    }

    pub fn set_locale(&self, locale: Locale) -> Answer<()> {
        self.decimal_comma.store(locale.decimal == api::DecimalMark::Comma, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) fn decimal_mark(&self) -> DecimalMark {
        if self.decimal_comma.load(Ordering::Relaxed) { DecimalMark::Comma } else { DecimalMark::Point }
    }

    pub(crate) fn typing(&self) -> Typing {
        Typing::Person(self.decimal_mark())
    }

    fn next_revision(&self) -> u32 {
        self.revision.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub(crate) fn is_outdated(&self, snapshot: &Snapshot) -> bool {
        self.revision.load(Ordering::Relaxed) != snapshot.revision
    }

    /// A change is whole or absent, so a panic under the lock leaves nothing half done.
    fn lock(&self) -> std::sync::MutexGuard<'_, Option<Session>> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn replace_store(&self, store: Option<Store>) {
        let (mut session, revision) = (self.lock(), self.next_revision());
        *session = store.map(|store| {
            let project = Arc::clone(store.project());
            let snapshot = Snapshot { project, revision, before: HashMap::new(), verdicts: OnceLock::new() };
            Session { store, snapshot: snapshot.into() }
        });
    }

    pub(crate) fn is_open(&self) -> bool {
        self.lock().is_some()
    }

    /// Works on the file, and gives the snapshot that follows, whether the work or another program changed it.
    pub(crate) fn with_store<T>(
        &self,
        work: impl FnOnce(&mut Store) -> Answer<T>,
    ) -> Answer<(T, Arc<Snapshot>)> {
        let mut guard = self.lock();
        let session =
            guard.as_mut().ok_or_else(|| Failure::new(api::FailureCode::Stale, "No project is open."))?;
        let result = work(&mut session.store);
        if !Arc::ptr_eq(session.store.project(), &session.snapshot.project) {
            session.snapshot =
                session.snapshot.followed_by(Arc::clone(session.store.project()), self.next_revision());
        }
        Ok((result?, Arc::clone(&session.snapshot)))
    }

    pub(crate) fn snapshot(&self) -> Answer<Arc<Snapshot>> {
        self.with_store(|_| Ok(())).map(|((), snapshot)| snapshot)
    }
}
