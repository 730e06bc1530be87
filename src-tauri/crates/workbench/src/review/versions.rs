//! From a version's name to the project that it stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use prumo_model::{self as model, Curve, Id, Kind, Project};
use prumo_present::review::Version;
use prumo_present::show::require;
use prumo_present::{Failure, TargetView};
use prumo_store::Store;
use prumo_words::Words;

use crate::session::ProjectState;
use crate::{Answer, Workbench, targets};

/// Two to compare, and a baseline.
const PROJECTS_KEPT: usize = 3;

#[derive(PartialEq)]
enum Origin {
    Parts(Vec<Id>),
    File(PathBuf, Option<(SystemTime, u64)>),
}

/// What was unpacked or opened lately.
#[derive(Default)]
pub(super) struct Loaded {
    projects: Mutex<Vec<(Origin, Arc<Project>)>>,
    /// By a snapshot's parts. They are small, and outlast its project.
    targets: Mutex<HashMap<Vec<Id>, Arc<[TargetView]>>>,
}

impl Loaded {
    /// It loads under the lock, as a page asks for one version many times at once.
    fn project(&self, origin: Origin, load: impl FnOnce() -> Answer<Arc<Project>>) -> Answer<Arc<Project>> {
        let mut projects = self.projects.lock();
        let known = projects.iter().position(|(known, _)| *known == origin).map(|at| projects.remove(at).1);
        let project = known.map_or_else(load, Ok)?;
        projects.insert(0, (origin, Arc::clone(&project)));
        projects.truncate(PROJECTS_KEPT);
        Ok(project)
    }
}

pub(crate) struct Resolved {
    pub name: String,
    pub state: Arc<ProjectState>,
}

/// Fails as `stale` if a simulation that one of them reads was stopped.
pub(super) fn settled(targets: impl IntoIterator<Item = TargetView>) -> Answer<Vec<TargetView>> {
    targets.into_iter().map(|it| if it.is_stale { Err(Failure::outdated()) } else { Ok(it) }).collect()
}

impl Workbench {
    pub(crate) fn words(&self) -> Words {
        Words(self.decimal_mark())
    }

    pub(crate) fn resolve(&self, version: &Version) -> Answer<Resolved> {
        let read = |store: &mut Store| {
            Ok((Arc::clone(store.project()), self.review.read_only.over(store.project())))
        };
        let ((stored, shown), current) = self.with_store(read)?;
        let (name, project) = match version {
            Version::Current if !Arc::ptr_eq(&stored, &shown) => {
                ("the what-ifs".to_owned(), Arc::clone(&shown))
            }
            Version::Current | Version::Stored => ("the current state".to_owned(), stored),
            Version::Snapshot { id } => {
                let snapshot = require(id, |id| stored.snapshot(id))?;
                (snapshot.name.clone(), self.unpacked(&stored, snapshot)?)
            }
            Version::Variant { id } => {
                let (variant, mut draft) = (require(id, |id| stored.variant(id))?, stored.draft());
                draft.lay_over(variant.overrides()).map_err(|it| Failure::from(it).within(&variant.name))?;
                (variant.name.clone(), draft.finish().project.into())
            }
            Version::File { path } => {
                let path = Path::new(path);
                let stamp = path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())));
                let open = || Ok(Arc::clone(Store::open(path)?.project()));
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                (name, self.review.loaded.project(Origin::File(path.to_owned(), stamp), open)?)
            }
        };
        let is_current = Arc::ptr_eq(&project, &shown);
        let state = if is_current { current } else { current.followed_by(project, current.revision) };
        Ok(Resolved { name, state })
    }

    pub(crate) fn project_of(&self, version: &Version) -> Answer<Arc<Project>> {
        Ok(Arc::clone(&self.resolve(version)?.state.project))
    }

    fn unpacked(&self, project: &Project, snapshot: &model::Snapshot) -> Answer<Arc<Project>> {
        let unpack = || Ok(Project::new(project.unpacked(snapshot)?).into());
        self.review.loaded.project(Origin::Parts(snapshot.parts.clone()), unpack)
    }

    /// The snapshot that is a curve's baseline, if one is and it can be read.
    pub(crate) fn baseline_project(&self, project: &Project, curve: &Curve) -> Option<Arc<Project>> {
        self.unpacked(project, project.snapshot(curve.baseline?)?).ok()
    }

    /// A version's targets, each with its final value.
    pub(super) fn judged(&self, state: &ProjectState) -> Answer<Vec<TargetView>> {
        settled(targets::views_in(state, &self.job.watch(&state.project, false)))
    }

    pub(super) fn targets_in(&self, snapshot: &model::Snapshot) -> Answer<Arc<[TargetView]>> {
        let known = || self.review.loaded.targets.lock();
        if let Some(targets) = known().get(&snapshot.parts) {
            return Ok(Arc::clone(targets));
        }
        let resolved = self.resolve(&Version::Snapshot { id: snapshot.id.to_string() })?;
        let targets: Arc<[TargetView]> = self.judged(&resolved.state)?.into();
        known().insert(snapshot.parts.clone(), Arc::clone(&targets));
        Ok(targets)
    }

    /// For scripts: a snapshot, a variant or a file, by its name. A prefix such as `variant:` settles a clash.
    pub fn version_named(&self, name: &str) -> Answer<Version> {
        let project = &self.state()?.project;
        let snapshot = |id: Id| Version::Snapshot { id: id.to_string() };
        let variant = |id: Id| Version::Variant { id: id.to_string() };
        let holder = |kind| project.holder(kind, Id::PROJECT, name);
        match (name.split_once(':'), holder(Kind::Snapshot), holder(Kind::Variant)) {
            (Some(("snapshot", name)), ..) => Ok(snapshot(project.require_aside(Kind::Snapshot, name)?)),
            (Some(("variant", name)), ..) => Ok(variant(project.require_aside(Kind::Variant, name)?)),
            _ if Path::new(name).is_file() => Ok(Version::File { path: name.to_owned() }),
            (_, Some(id), _) => Ok(snapshot(id)),
            (_, _, Some(id)) => Ok(variant(id)),
            _ if name == "current" => Ok(Version::Stored),
            _ => {
                let names =
                    project.snapshots().map(|it| &it.name).chain(project.variants().map(|it| &it.name));
                let nearest =
                    prumo_formula::name::nearest(name, names).map(|it| format!(" Did you mean {it}?"));
                let nearest = nearest.unwrap_or_default();
                Err(Failure::invalid(format!(
                    "There is no file, snapshot or variant called {name}.{nearest}"
                )))
            }
        }
    }
}
