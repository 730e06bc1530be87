//! Tuning as a job. It has a ticket, as a study has, and an answer so far besides.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use prumo_analysis::Watch;
use prumo_model::Project;
use prumo_sim::Lab;

use crate::api::{Failure, JobState, SoFar, Ticket};
use crate::session::Snapshot;
use crate::{Answer, Workbench};

/// Putting an answer so far into words can cost more than a trial.
const REPORT_EVERY: Duration = Duration::from_millis(100);

impl Workbench {
    /// Runs `work` as a job, and says whether it was stopped. It fails as `stale` if the project changes.
    pub(super) fn as_job<P: ?Sized, T>(
        &self,
        (ticket, snapshot): (u32, &Snapshot),
        so_far: impl Fn(&P) -> Option<SoFar>,
        work: impl FnOnce(&Project, &Watch<P>) -> T,
    ) -> Answer<(T, bool)> {
        let (job, reported) = (self.studies.job(ticket), Cell::new(Instant::now()));
        let report = |fraction: f64, partial: &P| {
            if reported.get().elapsed() >= REPORT_EVERY {
                job.show(JobState { fraction, so_far: so_far(partial) });
                reported.set(Instant::now());
            }
        };
        let project = Lab::vary(&snapshot.project, |lab| {
            let (job, is_current) = (Arc::clone(&job), lab.control.watcher.take());
            let goes_on = move |share| !job.is_cancelled() && is_current.as_ref().is_none_or(|it| it(share));
            lab.control.watcher = Some(Arc::new(goes_on));
        });
        let is_stopped = || job.is_cancelled() || self.is_outdated(snapshot);
        let answer = work(&project, &Watch { is_stopped: &is_stopped, report: &report });
        job.show(JobState { fraction: 1.0, so_far: None });
        if self.is_outdated(snapshot) { Err(Failure::outdated()) } else { Ok((answer, job.is_cancelled())) }
    }

    pub(crate) fn job_state(&self, Ticket { ticket }: Ticket) -> Answer<JobState> {
        Ok(self.studies.job(ticket).state())
    }
}
