//! The open project. Writers hold the lock; readers take a state and let go of it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use parking_lot::Mutex;
use prumo_model::{DecimalMark, Draft, Id, Project, Typing};
use prumo_present::Assignment;
use prumo_present::charts::TableChart;
use prumo_sim::{Host, Simulator};
use prumo_store::Store;
use prumo_words::Words;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::{self, Failure};
use crate::jobs::{Job, Reply};
use crate::memo::Memo;
use crate::tables::Reader;
use crate::verdicts::Verdicts;
use crate::{Answer, BackupKeeper, commands, without_panic};

/// Where the window keeps what is not part of any project.
#[derive(Clone, Debug)]
pub struct Folders {
    /// For the list of recent projects.
    pub settings: PathBuf,
    /// For new projects that are given no path.
    pub projects: PathBuf,
}

impl Folders {
    /// A file of settings. Nothing that matters is lost with one, so its faults are not reported.
    pub(crate) fn read<T: DeserializeOwned + Default>(&self, file: &str) -> T {
        serde_json::from_slice(&std::fs::read(self.settings.join(file)).unwrap_or_default())
            .unwrap_or_default()
    }

    pub(crate) fn write(&self, file: &str, value: &impl Serialize) {
        if let (Ok(()), Ok(text)) =
            (std::fs::create_dir_all(&self.settings), serde_json::to_vec_pretty(value))
        {
            prumo_store::write_atomically(&self.settings.join(file), &text).ok();
        }
    }
}

/// A handle on the open project, for one job. Clones share the project.
#[derive(Clone)]
pub struct Workbench {
    pub(crate) shared: Arc<Shared>,
    pub(crate) job: Arc<Job>,
    /// See [`Self::live`].
    pub(crate) is_live: bool,
}

impl Default for Workbench {
    fn default() -> Self {
        Self::new(None, BackupKeeper::default())
    }
}

impl std::ops::Deref for Workbench {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

#[derive(Default)]
pub struct Shared {
    /// A change is whole or absent, so a panic under this lock leaves nothing half done.
    session: Mutex<Option<Session>>,
    /// The session's, under a lock of its own, so that reading does not wait for a long change.
    latest: Mutex<Option<Arc<ProjectState>>>,
    /// Long work looks at this, without the lock, to see whether it is still wanted.
    revision: Arc<AtomicU32>,
    /// Its results are cached across edits, so that undo is instant.
    lab: Simulator,
    /// The open project's.
    host: Mutex<Option<Arc<Host>>>,
    pub(crate) allows_programs: AtomicBool,
    /// What the programs' results depended on at the last look.
    pub(crate) stamps: Mutex<Vec<(Id, u64)>>,
    decimal_comma: AtomicBool,
    pub(crate) folders: Option<Folders>,
    pub(crate) keeper: BackupKeeper,
    pub(crate) rescue: crate::team::Rescue,
    pub(crate) views: crate::tables::Views,
    pub(crate) copied: crate::grid::Copied,
    pub(crate) cancels: crate::jobs::Cancels,
    pub(crate) review: crate::review::Review,
}

struct Session {
    store: Store,
    /// The store's project that the state is of.
    stored: Arc<Project>,
    state: Arc<ProjectState>,
}

/// The project at one revision.
pub(crate) struct ProjectState {
    /// A formula that reads a scenario waits for its run, which stops once the revision is outdated.
    pub project: Arc<Project>,
    pub revision: u32,
    pub verdicts: Verdicts,
    /// Kept so that scrolling does not measure again.
    extents: Mutex<HashMap<Id, Option<(f64, f64)>>>,
    pub memos: prumo_engines::Memos,
    /// Targets' values, group labels and filters by value are in the user's locale.
    pub words: Words,
    pub charts: Memo<Id, TableChart>,
    /// By a what-if, and by how many verdicts were known to compare it with. None where it changes nothing.
    pub what_ifs: Memo<(Vec<Assignment>, usize), WhatIfState>,
}

type WhatIfState = Answer<Option<Arc<ProjectState>>>;

impl ProjectState {
    fn new(project: Arc<Project>, revision: u32, verdicts: Verdicts, words: Words) -> Arc<Self> {
        let (extents, memos, charts, what_ifs) = Default::default();
        Arc::new(Self { project, revision, words, verdicts, extents, memos, charts, what_ifs })
    }

    /// The project, with only those simulations that have been run already.
    pub fn recalled(&self) -> Project {
        Simulator::vary(&self.project, |it| it.only_recalls = true)
    }

    /// A column's smallest and largest number.
    pub fn extent(&self, reader: &Reader<'_>) -> Option<(f64, f64)> {
        let numbers = reader.table.rows().filter_map(|row| reader.number(row));
        let measure =
            || numbers.map(|it| (it, it)).reduce(|(low, high), (it, _)| (low.min(it), high.max(it)));
        *self.extents.lock().entry(reader.column.id).or_insert_with(measure)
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
        let project = Simulator::of(&self.project)
            .filter(|_| project.simulator().is_none())
            .map_or(Arc::clone(&project), |lab| lab.attach(&project).into());
        Self::new(project, revision, self.verdicts.next(), self.words)
    }
}

impl Workbench {
    /// The command line has no folders.
    pub fn new(folders: Option<Folders>, keeper: BackupKeeper) -> Self {
        prumo_engines::install();
        Self {
            shared: Shared { folders, keeper, ..Shared::default() }.into(),
            job: Arc::default(),
            is_live: false,
        }
    }

    /// Runs a command by name on tokio's blocking threads. A panic becomes a failure, and the project stays open.
    pub async fn call(self, command: String, arguments: serde_json::Value) -> Answer<Reply> {
        self.run(move |workbench| {
            let revision = workbench.revision.load(Ordering::Relaxed);
            Ok(Reply { revision, value: commands::route(workbench, &command, arguments)? })
        })
        .await
    }

    pub(crate) async fn run<T: Send + 'static>(
        self,
        command: impl FnOnce(&Self) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let job = tokio::task::spawn_blocking(move || without_panic(|| command(&self)));
        job.await.map_err(Failure::internal)?
    }

    pub fn set_locale(&self, decimal: DecimalMark) -> Answer<()> {
        self.decimal_comma.store(decimal == DecimalMark::Comma, Ordering::Relaxed);
        if let Some(Session { state, .. }) = self.session.lock().as_mut() {
            *state = ProjectState::new(
                Arc::clone(&state.project),
                state.revision,
                state.verdicts.again(),
                self.words(),
            );
            *self.latest.lock() = Some(Arc::clone(state));
        }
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

    pub(crate) fn is_outdated(&self, state: &ProjectState) -> bool {
        self.revision.load(Ordering::Relaxed) != state.revision
    }

    pub(crate) fn replace_store(&self, store: Option<Store>) {
        self.before_closing();
        self.keeper.finish();
        let (mut session, revision) = (self.session.lock(), self.next_revision());
        self.recall_displaced(store.as_ref().map(Store::path));
        self.review.read_only.end();
        let host = store.as_ref().map(|it| self.host_for(it.path()));
        std::mem::replace(&mut *self.host.lock(), host).iter().for_each(|it| it.forget_runs());
        self.stamps.lock().clear();
        *session = store.map(|store| {
            let stored = Arc::clone(store.project());
            let project = self.simulated(&stored, revision);
            Session {
                store,
                stored,
                state: ProjectState::new(project, revision, Verdicts::default(), self.words()),
            }
        });
        *self.latest.lock() = session.as_ref().map(|it| Arc::clone(&it.state));
    }

    pub fn before_closing(&self) {
        self.session.lock().iter_mut().for_each(|session| self.keep_last_work(&mut session.store));
    }

    fn simulated(&self, project: &Project, revision: u32) -> Arc<Project> {
        let (mut lab, current) = (self.lab.clone(), Arc::clone(&self.revision));
        lab.control.watcher = Some(Arc::new(move |_| current.load(Ordering::Relaxed) == revision));
        lab.host.clone_from(&self.host.lock());
        lab.attach(project).into()
    }

    /// A new revision of the same project, for when something outside it has changed.
    pub(crate) fn renew(&self) {
        if let Some(session) = self.session.lock().as_mut() {
            let revision = self.next_revision();
            session.state = session.state.followed_by(self.simulated(&session.stored, revision), revision);
            *self.latest.lock() = Some(Arc::clone(&session.state));
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.latest.lock().is_some()
    }

    /// Works on the file, and gives the state that follows, whether the work or another program changed it.
    pub(crate) fn with_store<T>(
        &self,
        work: impl FnOnce(&mut Store) -> Answer<T>,
    ) -> Answer<(T, Arc<ProjectState>)> {
        let mut guard = self.session.lock();
        let session = guard.as_mut().ok_or_else(closed)?;
        let result = work(&mut session.store);
        if session.store.take_written() {
            self.keeper.note_change(session.store.path());
        }
        let project = self.review.read_only.over(session.store.project());
        if !Arc::ptr_eq(&project, &session.stored) {
            let revision = self.next_revision();
            session.state = session.state.followed_by(self.simulated(&project, revision), revision);
            session.stored = project;
            *self.latest.lock() = Some(Arc::clone(&session.state));
        }
        Ok((result?, Arc::clone(&session.state)))
    }

    pub(crate) fn state(&self) -> Answer<Arc<ProjectState>> {
        self.latest.lock().clone().ok_or_else(closed)
    }

    /// The project, with simulations that end when this job is cancelled.
    pub(crate) fn watched(&self) -> Answer<Project> {
        Ok(self.job.watch(&self.state()?.project, false))
    }
}

fn closed() -> Failure {
    Failure::new(api::FailureCode::Stale, "No project is open.")
}
