//! The one way in which the window simulates: as a job that it can follow and stop, and that an edit ends.

use prumo_engines::RunContext;
use prumo_model::{Place, Project, Slot};
use prumo_present::show::{self, require};
use prumo_sim::Simulator;

use crate::api::{Failure, FailureCode};
use crate::jobs::Job;
use crate::session::ProjectState;
use crate::{Answer, Workbench};

impl Workbench {
    /// Fails as `stale` if it is stopped or the project changes. Any other failure says where to mend it.
    pub(crate) fn with_scenario<T>(
        &self,
        id: &str,
        is_first_look: bool,
        work: impl FnOnce(&RunContext<'_>) -> Answer<T>,
    ) -> Answer<T> {
        let state = self.state()?;
        self.simulating_in(&state, |project, simulator, job| {
            work(&RunContext {
                project,
                plain: &project.simulated_by(None),
                scenario: require(id, |id| project.scenario(id))?,
                simulator,
                words: self.words(),
                is_first_look,
                memos: &state.memos,
                begin_step: &|index, count| job.begin(index, count),
            })
        })
    }

    /// As `with_scenario`, for work that is about no one scenario.
    pub(crate) fn simulating<T>(
        &self,
        work: impl FnOnce(&Project, &Simulator, &Job) -> Answer<T>,
    ) -> Answer<T> {
        self.simulating_in(&*self.state()?, work)
    }

    fn simulating_in<T>(
        &self,
        state: &ProjectState,
        work: impl FnOnce(&Project, &Simulator, &Job) -> Answer<T>,
    ) -> Answer<T> {
        let job = &self.job;
        let mut simulator = Simulator::of(&job.watch(&state.project, true)).cloned().unwrap_or_default();
        simulator.control.threads =
            Some(std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)));
        let project = &simulator.attach(&state.project);
        let answer = work(project, &simulator, job);
        if job.is_cancelled() || self.is_outdated(state) {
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
