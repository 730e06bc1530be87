//! Profiles that run by themselves after each change. Which do is kept on this computer, and not in the project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use prumo_model::{Profile, Project};
use prumo_words::counted;

use super::Consent;
use crate::api::{Exported, Failure, Nothing};
use crate::{Answer, Workbench};

const FILE: &str = "live-exports.json";

type LiveProfiles = BTreeMap<PathBuf, BTreeSet<String>>;

/// The game would otherwise get a state that the designer is only passing through.
pub(super) fn refuse_errors(project: &Project) -> Answer<()> {
    let problems = project.problems();
    problems.first().map_or(Ok(()), |first| {
        let (count, place, cause) =
            (counted(problems.len(), "error"), &first.place.label, first.error.cause());
        Err(Failure::invalid(format!("Nothing is exported while the project has {count}. {place}: {cause}")))
    })
}

impl Workbench {
    /// The same workbench, whose exports write only the files that changed, and never a project with errors.
    pub fn live(&self) -> Self {
        Self { is_live: true, ..self.clone() }
    }

    /// Reads the file again if another program has changed it, and gives the revision.
    pub fn look_again(&self) -> Answer<u32> {
        Ok(self.with_store(|store| Ok(store.refresh()?))?.1.revision)
    }

    pub(super) fn live_profiles(&self) -> Answer<BTreeSet<String>> {
        let mut all: LiveProfiles = self.folders.as_ref().map(|it| it.read(FILE)).unwrap_or_default();
        Ok(if all.is_empty() {
            BTreeSet::new()
        } else {
            all.remove(&self.project_path()?).unwrap_or_default()
        })
    }

    pub(crate) fn set_profile_live(&self, id: String, is_live: bool) -> Answer<()> {
        let Some(folders) = &self.folders else { return Ok(()) };
        let mut all: LiveProfiles = folders.read(FILE);
        let own = all.entry(self.project_path()?).or_default();
        own.retain(|it| *it != id);
        own.extend(is_live.then_some(id));
        all.retain(|_, it| !it.is_empty());
        folders.write(FILE, &all);
        self.renew();
        Ok(())
    }

    pub(crate) fn run_live_profiles(&self, _: Nothing) -> Answer<Exported> {
        let (ids, state) = (self.live_profiles()?, self.state()?);
        let profiles: Vec<&Profile> =
            state.project.profiles().filter(|it| ids.contains(&it.id.to_string())).collect();
        if profiles.is_empty() || self.review.read_only.forbid().is_err() {
            return Ok(Exported::default());
        }
        self.live().run_all(&state.project, &profiles, Consent { is_allowed: false, replace: false })
    }
}
