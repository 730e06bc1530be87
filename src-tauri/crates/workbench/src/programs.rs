//! The user's consent to a project's programs, and the watch on their files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use prumo_sim::{Consents, Host, Simulator};

use crate::remembered::Remembered;
use crate::{Answer, Workbench};

struct Allowed {
    project: PathBuf,
    is_all: bool,
    commands: Mutex<Remembered>,
}

impl Consents for Allowed {
    fn has(&self, command: &str) -> bool {
        self.is_all || self.commands.lock().has(&[&self.project, Path::new(command)])
    }

    fn add(&self, command: &str) {
        self.commands.lock().add(&[&self.project, Path::new(command)]);
    }
}

impl Workbench {
    /// Lets every project that it opens from now on start its programs.
    pub fn allow_programs(&self) {
        self.allows_programs.store(true, Ordering::Relaxed);
    }

    pub(crate) fn host_for(&self, project: &Path) -> Arc<Host> {
        let (project, commands) =
            (prumo_store::resolved(project), Remembered::programs(self.folders.as_ref()).into());
        let folder = project.parent().unwrap_or(Path::new("")).to_owned();
        Host::new(folder, Allowed { project, is_all: self.allows_programs.load(Ordering::Relaxed), commands })
            .into()
    }

    /// Begins a new revision if a program's results are outdated, though the project is as it was.
    pub(crate) fn follow_programs(&self) -> Answer<()> {
        let state = self.state()?;
        let stamps = Simulator::of(&state.project).map(|it| it.stamps(&state.project)).unwrap_or_default();
        let known = std::mem::replace(&mut *self.stamps.lock(), stamps.clone());
        if stamps.iter().any(|(id, stamp)| known.iter().any(|it| it.0 == *id && it.1 != *stamp)) {
            self.renew();
        }
        Ok(())
    }
}
