//! Shares runs among threads. The shares are fixed and are merged in order, so the threads cannot change a result.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use prumo_formula::Error;

use crate::Outcome;

/// Is told the share that is done, and says whether to go on.
type Watcher = dyn Fn(f64) -> bool + Send + Sync;

#[derive(Clone, Default)]
pub struct Control {
    /// Without it, one for each core.
    pub threads: Option<usize>,
    pub watcher: Option<Arc<Watcher>>,
}

impl std::fmt::Debug for Control {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Control").field("threads", &self.threads).finish_non_exhaustive()
    }
}

pub trait Accumulator: Default + Send {
    /// Takes in the runs that follow its own.
    fn merge(&mut self, later: Self);
}

impl<T: Send> Accumulator for Vec<T> {
    fn merge(&mut self, mut later: Self) {
        self.append(&mut later);
    }
}

struct Merged<T> {
    total: Outcome<T>,
    shares: u64,
    early: BTreeMap<u64, Outcome<T>>,
}

impl Control {
    /// Each thread makes one worker, and plays runs on it. `size` must not depend on the threads.
    pub fn tally<W, T: Accumulator>(
        &self,
        runs: Range<u64>,
        size: u64,
        worker: impl Fn() -> Outcome<W> + Sync,
        play: impl Fn(&mut W, u64, &mut T) -> Outcome<()> + Sync,
    ) -> Outcome<T> {
        let (shares, next) = ((runs.end - runs.start).div_ceil(size), AtomicU64::new(0));
        let merged = Mutex::new(Merged { total: Ok(T::default()), shares: 0, early: BTreeMap::new() });
        let work = || {
            let mut worker = worker();
            while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < shares)
            {
                let (first, mut tally) = (runs.start + index * size, T::default());
                let played = worker.as_mut().map_err(|error| error.clone()).and_then(|worker| {
                    (first..runs.end.min(first + size)).try_for_each(|run| {
                        if (run - first).is_multiple_of(64) {
                            self.reach((run - runs.start) as f64 / (runs.end - runs.start) as f64)?;
                        }
                        play(worker, run, &mut tally)
                    })
                });
                if played.is_err() {
                    next.fetch_max(shares, Ordering::Relaxed);
                }
                merged.lock().add(index, played.map(|()| tally));
            }
        };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if shares > 1 { self.threads.unwrap_or_else(cores).min(shares as usize) } else { 1 };
        std::thread::scope(|scope| {
            // If the system gives no more threads, those that it gave do all the work.
            (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        merged.into_inner().total
    }

    /// For one of so many equal parts of a larger piece of work.
    pub fn part(&self, index: usize, of: usize) -> Self {
        let scaled = |watcher: Arc<Watcher>| -> Arc<Watcher> {
            Arc::new(move |share| watcher((index as f64 + share) / of as f64))
        };
        Self { threads: self.threads, watcher: self.watcher.clone().map(scaled) }
    }

    /// Reports, and fails as not simulated if the work is no longer wanted.
    pub fn reach(&self, share: f64) -> Outcome<()> {
        if self.watcher.as_ref().is_none_or(|watcher| watcher(share)) {
            Ok(())
        } else {
            Err(Error::unsimulated())
        }
    }
}

impl<T: Accumulator> Merged<T> {
    fn add(&mut self, index: u64, tally: Outcome<T>) {
        self.early.insert(index, tally);
        while let Some(tally) = self.early.remove(&self.shares) {
            self.shares += 1;
            match (&mut self.total, tally) {
                (Ok(total), Ok(tally)) => total.merge(tally),
                (Ok(_), Err(error)) => self.total = Err(error),
                (Err(_), _) => {}
            }
        }
    }
}
