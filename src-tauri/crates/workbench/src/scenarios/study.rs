//! The one way in which the window simulates: as a job that it can follow and stop, and that an edit ends.

use std::sync::Arc;

use prumo_model::{Place, Project, Scenario, Slot};
use prumo_sim::{Results, Sample, ScenarioVariant, Setup, Simulator};

use crate::api::{Failure, FailureCode};
use crate::jobs::Job;
use crate::{Answer, Workbench};
use prumo_present::show::{self, require};

/// What a study works with.
pub(crate) struct RunContext<'a> {
    /// Its formulas can read results, which are run by `lab`.
    pub project: &'a Project,
    pub scenario: &'a Scenario,
    /// Its `control` reports progress, leaves the window a core, and stops when the study is no longer wanted.
    pub lab: &'a Simulator,
    plain: &'a Project,
    part: &'a Job,
}

impl<'a> RunContext<'a> {
    /// The scenario as it is.
    pub fn own(&self) -> ScenarioVariant {
        ScenarioVariant::of(self.scenario.id)
    }

    /// Runs it, or recalls it.
    pub fn results(&self, study: &ScenarioVariant) -> Answer<Arc<dyn Results>> {
        Ok(self.lab.results(self.project, study)?)
    }

    pub fn sample(&self, study: &ScenarioVariant) -> Answer<Arc<Sample>> {
        Ok(self.lab.sample(self.project, study)?)
    }

    pub fn setup(&self, study: &'a ScenarioVariant) -> Answer<Setup<'a>> {
        Ok(Setup::new(self.plain, study, self.lab.effort)?)
    }

    /// For a study of several runs: the progress of what follows counts as this one of so many, from 0.
    pub fn begin_part(&self, index: usize, count: usize) {
        self.part.begin(index, count);
    }
}

impl Workbench {
    /// Fails as `stale` if it is stopped or the project changes. Any other failure says where to mend it.
    pub(crate) fn study<T>(
        &self,
        scenario: &str,
        work: impl FnOnce(&RunContext<'_>) -> Answer<T>,
    ) -> Answer<T> {
        self.simulating(|project, lab, part| {
            let (scenario, plain) =
                (require(scenario, |id| project.scenario(id))?, &project.simulated_by(None));
            work(&RunContext { project, scenario, lab, plain, part })
        })
    }

    /// As `study`, for work that is about no one scenario.
    pub(crate) fn simulating<T>(
        &self,
        work: impl FnOnce(&Project, &Simulator, &Job) -> Answer<T>,
    ) -> Answer<T> {
        let (snapshot, job) = (self.snapshot()?, &self.job);
        let mut lab = Simulator::of(&job.watch(&snapshot.project, true)).cloned().unwrap_or_default();
        lab.control.threads =
            Some(std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)));
        let project = &lab.attach(&snapshot.project);
        let answer = work(project, &lab, job);
        if job.is_cancelled() || self.is_outdated(&snapshot) {
            return Err(Failure::new(FailureCode::Stale, "The simulation was stopped."));
        }
        answer.map_err(|failure| placed(project, failure))
    }
}

/// Gives a failure the place of the field at fault, so that the window can go there.
pub(super) fn placed(project: &Project, failure: Failure) -> Failure {
    let place = failure.slot.clone().and_then(|Slot { id, field }| {
        Some(Place { label: project.reference(id, &field), ..project.place_of_field(id, &field)? })
    });
    Failure { place: place.map(|place| show::place(project, place).into()), ..failure }
}
