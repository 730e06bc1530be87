//! Long work says how far it is, and can be told to stop. Neither needs the project's lock, which the work may hold.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::api::{Failure, FailureCode, JobState, Nothing, Progress};
use crate::{Answer, Workbench};

/// The job that began last, for as long as its handle lives.
#[derive(Default)]
pub(crate) struct Running(Mutex<Weak<Job>>);

#[derive(Default)]
pub(crate) struct Job {
    progress: Mutex<Option<Progress>>,
    /// In place of `progress`, for work that has an answer so far.
    state: Mutex<JobState>,
    is_cancelled: AtomicBool,
}

impl Job {
    /// `stage` is in the designer's words, and `fraction` is of the whole job.
    pub fn report(&self, stage: &str, fraction: f64) {
        let progress = Progress { stage: stage.to_owned(), fraction: fraction.clamp(0.0, 1.0) };
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
    }

    pub fn progress(&self) -> Option<Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn show(&self, state: JobState) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = state;
    }

    pub fn state(&self) -> JobState {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Reports, and fails as `stale`, which the window drops silently, if the job was cancelled.
    pub fn reach(&self, stage: &str, fraction: f64) -> Answer<()> {
        self.report(stage, fraction);
        if self.is_cancelled() {
            Err(Failure::new(FailureCode::Stale, "Cancelled. Nothing was changed."))
        } else {
            Ok(())
        }
    }
}

impl Workbench {
    pub(crate) fn job(&self) -> Arc<Job> {
        let job = Arc::default();
        *self.running.0.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&job);
        job
    }

    fn running_job(&self) -> Option<Arc<Job>> {
        self.running.0.lock().unwrap_or_else(PoisonError::into_inner).upgrade()
    }

    pub fn progress(&self, _: Nothing) -> Answer<Option<Progress>> {
        Ok(self.running_job().and_then(|job| job.progress()))
    }

    pub fn cancel(&self, _: Nothing) -> Answer<()> {
        self.running_job().inspect(|job| job.cancel());
        Ok(())
    }
}
