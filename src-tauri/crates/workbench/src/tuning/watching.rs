//! Tuning as a job, which has an answer so far.

use prumo_analysis::Watch;
use prumo_model::Project;

use crate::api::{Failure, Progress, SoFar};
use crate::session::Snapshot;
use crate::{Answer, Workbench};

impl Workbench {
    /// Runs `work`, and says whether it was stopped. It fails as `stale` if the project changes.
    pub(super) fn as_job<P: ?Sized, T>(
        &self,
        snapshot: &Snapshot,
        so_far: impl Fn(&P) -> Option<SoFar>,
        work: impl FnOnce(&Project, &Watch<P>) -> T,
    ) -> Answer<(T, bool)> {
        let job = &self.job;
        let report = |fraction: f64, partial: &P| {
            job.report_with(|| Progress { stage: String::new(), fraction, so_far: so_far(partial) });
        };
        let is_stopped = || job.is_cancelled() || self.is_outdated(snapshot);
        let answer =
            work(&job.watch(&snapshot.project, false), &Watch { is_stopped: &is_stopped, report: &report });
        if self.is_outdated(snapshot) { Err(Failure::outdated()) } else { Ok((answer, job.is_cancelled())) }
    }
}
