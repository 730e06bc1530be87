//! Every command runs as a job, which says how far it is and can be cancelled. Neither needs the project's lock.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use prumo_model::Project;
use prumo_present::{Failure, FailureCode};
use prumo_sim::Simulator;
use serde::Serialize;
use ts_rs::TS;

use crate::api::SoFar;
use crate::{Answer, Workbench};

/// A job that ends sooner shows no progress at all.
const REPORT_EVERY: Duration = Duration::from_millis(100);
const CANCELS_KEPT: usize = 64;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Progress {
    /// In the designer's words.
    pub stage: String,
    /// Of the whole job, from 0 to 1.
    pub fraction: f64,
    pub so_far: Option<SoFar>,
}

/// An answer, with the revision that the project had when its command began.
#[derive(Debug, Serialize)]
pub struct Reply {
    pub revision: u32,
    pub value: serde_json::Value,
}

type Listener = Box<dyn Fn(Progress) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Job {
    /// With the time at which it may next be told.
    listener: Option<(Listener, Mutex<Instant>)>,
    is_cancelled: Arc<AtomicBool>,
    stage: Mutex<String>,
    /// Which of its simulations is under way, from 0, and how many there are.
    step: Mutex<(usize, usize)>,
}

/// Whether each job is cancelled, by its id. A cancel may overtake its start, so either of them makes the entry.
#[derive(Default)]
pub(crate) struct Cancels(Mutex<VecDeque<(u32, Arc<AtomicBool>)>>);

impl Cancels {
    fn of(&self, job: u32) -> Arc<AtomicBool> {
        let mut flags = self.0.lock();
        if let Some((_, flag)) = flags.iter().find(|(id, _)| *id == job) {
            return Arc::clone(flag);
        }
        let (mut at, flag) = (0, Arc::default());
        flags.retain(|(_, flag)| {
            at += 1;
            at < CANCELS_KEPT || Arc::strong_count(flag) > 1
        });
        flags.push_front((job, Arc::clone(&flag)));
        flag
    }
}

impl Job {
    /// `progress` is called only when a report is due, as wording an answer so far can cost more than a trial.
    pub fn report_with(&self, progress: impl FnOnce() -> Progress) {
        let Some((listener, due)) = &self.listener else { return };
        if let Some(mut due) = due.try_lock().filter(|due| Instant::now() >= **due) {
            listener(progress());
            *due = Instant::now() + REPORT_EVERY;
        }
    }

    pub fn report(&self, stage: &str, fraction: f64) {
        self.report_with(|| Progress {
            stage: stage.to_owned(),
            fraction: fraction.clamp(0.0, 1.0),
            so_far: None,
        });
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Reports, and fails as `stale`, which the window drops silently, if the job was cancelled.
    pub fn reach(&self, stage: &str, fraction: f64) -> Answer<()> {
        // A new stage is told at once, as it may be long and say nothing more.
        if let Some((_, due)) = self.listener.as_ref().filter(|_| self.is_new_stage(stage)) {
            *due.lock() = Instant::now();
        }
        self.report(stage, fraction);
        if self.is_cancelled() {
            Err(Failure::new(FailureCode::Stale, "Cancelled. Nothing was changed."))
        } else {
            Ok(())
        }
    }

    fn is_new_stage(&self, stage: &str) -> bool {
        std::mem::replace(&mut *self.stage.lock(), stage.to_owned()) != stage
    }

    /// For a job of several simulations: the progress of what follows counts as this one of so many, from 0.
    pub fn begin(&self, index: usize, count: usize) {
        *self.step.lock() = (index, count);
    }

    /// The project, with simulations that end when this is cancelled. `tells` makes them report their progress.
    pub fn watch(self: &Arc<Self>, project: &Project, tells: bool) -> Project {
        Simulator::vary(project, |simulator| {
            let (job, is_current) = (Arc::clone(self), simulator.control.watcher.take());
            simulator.control.watcher = Some(Arc::new(move |share| {
                if tells {
                    let (index, count) = *job.step.lock();
                    job.report("Simulating", (index as f64 + share) / count.max(1) as f64);
                }
                !job.is_cancelled() && is_current.as_ref().is_none_or(|it| it(share))
            }));
        })
    }
}

impl Workbench {
    /// The same workbench, whose commands tell `listener` of their progress, and stop when `cancel` names `id`.
    pub fn with_job(&self, id: u32, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let listener: Listener = Box::new(listener);
        let listener = Some((listener, Mutex::new(Instant::now() + REPORT_EVERY)));
        let job = Job { listener, is_cancelled: self.cancels.of(id), ..Job::default() };
        Self { job: job.into(), ..self.clone() }
    }

    pub fn cancel(&self, job: u32) -> Answer<()> {
        self.cancels.of(job).store(true, Ordering::Relaxed);
        Ok(())
    }
}
