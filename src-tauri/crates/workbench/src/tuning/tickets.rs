//! Tuning jobs. Several can run at once, as a tornado does beside a solve, so each is named by a ticket.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use prumo_analysis::Watch;
use prumo_model::Project;
use prumo_sim::Lab;

use crate::api::{Failure, JobState, SoFar, Ticket};
use crate::session::Snapshot;
use crate::{Answer, Workbench};

/// Putting an answer so far into words can cost more than a trial.
const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Tickets(Mutex<HashMap<u32, Weak<Job>>>);

#[derive(Default)]
struct Job {
    state: Mutex<JobState>,
    is_stopped: AtomicBool,
}

impl Workbench {
    /// Runs `work` as a job, and says whether it was stopped. It fails as `stale` if the project changes.
    pub(super) fn as_job<P: ?Sized, T>(
        &self,
        (ticket, snapshot): (u32, &Snapshot),
        so_far: impl Fn(&P) -> Option<SoFar>,
        work: impl FnOnce(&Project, &Watch<P>) -> T,
    ) -> Answer<(T, bool)> {
        let job = Arc::<Job>::default();
        {
            let mut jobs = self.tickets.0.lock().unwrap_or_else(PoisonError::into_inner);
            jobs.retain(|_, job| job.strong_count() > 0);
            jobs.insert(ticket, Arc::downgrade(&job));
        }
        let reported = Cell::new(Instant::now());
        let report = |fraction: f64, partial: &P| {
            if reported.get().elapsed() >= REPORT_EVERY {
                let next = JobState { fraction, so_far: so_far(partial) };
                *job.state.lock().unwrap_or_else(PoisonError::into_inner) = next;
                reported.set(Instant::now());
            }
        };
        let is_stopped = || job.is_stopped.load(Ordering::Relaxed) || self.is_outdated(snapshot);
        let project = Lab::vary(&snapshot.project, |lab| {
            let (job, is_current) = (Arc::clone(&job), lab.control.watcher.take());
            lab.control.watcher = Some(Arc::new(move |share| {
                !job.is_stopped.load(Ordering::Relaxed) && is_current.as_ref().is_none_or(|it| it(share))
            }));
        });
        let answer = work(&project, &Watch { is_stopped: &is_stopped, report: &report });
        if self.is_outdated(snapshot) { Err(Failure::outdated()) } else { Ok((answer, is_stopped())) }
    }

    fn ticketed(&self, ticket: u32) -> Option<Arc<Job>> {
        self.tickets.0.lock().unwrap_or_else(PoisonError::into_inner).get(&ticket)?.upgrade()
    }

    pub fn job_state(&self, Ticket { ticket }: Ticket) -> Answer<Option<JobState>> {
        Ok(self.ticketed(ticket).map(|job| job.state.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }

    pub fn stop_job(&self, Ticket { ticket }: Ticket) -> Answer<()> {
        self.ticketed(ticket).inspect(|job| job.is_stopped.store(true, Ordering::Relaxed));
        Ok(())
    }
}
