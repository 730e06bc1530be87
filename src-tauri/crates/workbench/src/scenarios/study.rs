//! The one way in which the window simulates: as a job that it can follow and stop, and that an edit ends.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use prumo_model::{Place, Project, Scenario, Slot};
use prumo_sim::{Lab, Results, Sample, Setup, Study};

use crate::api::{Failure, FailureCode, Progress, Ticket};
use crate::jobs::Job;
use crate::show::{self, require};
use crate::{Answer, Workbench};

const TICKETS_KEPT: usize = 64;

/// The jobs of the last tickets. A stop may overtake its start, so either of them makes the job.
#[derive(Default)]
pub(crate) struct Studies(Mutex<VecDeque<(u32, Arc<Job>)>>);

impl Studies {
    pub fn job(&self, ticket: u32) -> Arc<Job> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = jobs.iter().position(|(it, _)| *it == ticket).and_then(|at| jobs.remove(at));
        let job = known.map(|(_, job)| job).unwrap_or_default();
        jobs.push_front((ticket, Arc::clone(&job)));
        jobs.truncate(TICKETS_KEPT);
        job
    }
}

/// What a study works with.
pub(crate) struct Bench<'a> {
    /// Its formulas can read results, which are run by `lab`.
    pub project: &'a Project,
    pub scenario: &'a Scenario,
    /// Its `control` reports progress, leaves the window a core, and stops when the study is no longer wanted.
    pub lab: &'a Lab,
    plain: &'a Project,
    part: &'a Part,
}

/// Which of a job's runs is under way, and of how many.
pub(crate) struct Part(Mutex<(f64, f64)>);

impl Part {
    pub fn begin(&self, index: usize, count: usize) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (index as f64, count.max(1) as f64);
    }
}

impl<'a> Bench<'a> {
    /// The scenario as it is.
    pub fn own(&self) -> Study {
        Study::of(self.scenario.id)
    }

    /// Runs it, or recalls it.
    pub fn results(&self, study: &Study) -> Answer<Arc<dyn Results>> {
        Ok(self.lab.results(self.project, study)?)
    }

    pub fn sample(&self, study: &Study) -> Answer<Arc<Sample>> {
        Ok(self.lab.sample(self.project, study)?)
    }

    pub fn setup(&self, study: &'a Study) -> Answer<Setup<'a>> {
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
        ticket: u32,
        work: impl FnOnce(&Bench<'_>) -> Answer<T>,
    ) -> Answer<T> {
        self.simulating(ticket, |project, lab, part| {
            let (scenario, plain) =
                (require(scenario, |id| project.scenario(id))?, &project.simulated_by(None));
            work(&Bench { project, scenario, lab, plain, part })
        })
    }

    /// As `study`, for work that is about no one scenario.
    pub(crate) fn simulating<T>(
        &self,
        ticket: u32,
        work: impl FnOnce(&Project, &Lab, &Part) -> Answer<T>,
    ) -> Answer<T> {
        let (snapshot, job, part) =
            (self.snapshot()?, self.studies.job(ticket), Arc::new(Part(Mutex::new((0.0, 1.0)))));
        let mut lab = Lab::of(&snapshot.project).cloned().unwrap_or_default();
        let (is_current, watched, within) = (lab.control.watcher.take(), Arc::clone(&job), Arc::clone(&part));
        lab.control.threads =
            Some(std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)));
        lab.control.watcher = Some(Arc::new(move |share| {
            let (index, count): (f64, f64) = *within.0.lock().unwrap_or_else(PoisonError::into_inner);
            watched.report("Simulating", (index + share) / count);
            !watched.is_cancelled() && is_current.as_ref().is_none_or(|is_current| is_current(share))
        }));
        let project = &lab.attach(&snapshot.project);
        let answer = work(project, &lab, &part);
        if job.is_cancelled() || self.is_outdated(&snapshot) {
            return Err(Failure::new(FailureCode::Stale, "The simulation was stopped."));
        }
        answer.map_err(|failure| placed(project, failure))
    }

    pub fn study_progress(&self, Ticket { ticket }: Ticket) -> Answer<Option<Progress>> {
        Ok(self.studies.job(ticket).progress())
    }

    pub fn stop_study(&self, Ticket { ticket }: Ticket) -> Answer<()> {
        self.studies.job(ticket).cancel();
        Ok(())
    }
}

/// An engine's error names its places as REFs, from the outside in. The innermost is the one to mend.
pub(super) fn placed(project: &Project, failure: Failure) -> Failure {
    let mut is_quoted = false;
    let words = failure.message.split(|letter| {
        is_quoted ^= letter == '`';
        letter == ' ' && !is_quoted
    });
    let references = words.filter_map(|word| word.strip_suffix([':', ','])).filter(|word| word.contains('.'));
    let slot = references.filter_map(|reference| project.slot(reference).ok()).last();
    let place = slot.and_then(|Slot { id, field }| {
        Some(Place { label: project.reference(id, &field), ..project.place_of_field(id, &field)? })
    });
    Failure { place: place.map(|place| show::place(project, place).into()), ..failure }
}
