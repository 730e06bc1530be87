//! Shares runs among threads. The shares are fixed and are merged in order, so the threads cannot change a result.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::Error;
use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Outcome;

thread_local! {
    /// Each calling thread has its own pool, so that a short job never queues behind a long one.
    static POOL: RefCell<Option<Rc<ThreadPool>>> = const { RefCell::new(None) };
}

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

/// The total of the first `shares` shares, or the first error among them.
struct Merged<T> {
    total: Outcome<T>,
    shares: u64,
    /// Shares that were done before their turn.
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
        let shares = (runs.end - runs.start).div_ceil(size);
        let play_share = |own: &mut Option<W>, index: u64| {
            let worker = match own {
                Some(worker) => worker,
                None => own.insert(worker()?),
            };
            let (first, mut share) = (runs.start + index * size, T::default());
            for run in first..runs.end.min(first + size) {
                if (run - first).is_multiple_of(64) {
                    self.reach((run - runs.start) as f64 / (runs.end - runs.start) as f64)?;
                }
                play(worker, run, &mut share)?;
            }
            Ok(share)
        };
        let Some(pool) = self.pool(shares) else {
            let (mut own, mut total) = (None, T::default());
            for index in 0..shares {
                total.merge(play_share(&mut own, index)?);
            }
            return Ok(total);
        };
        let merged = Mutex::new(Merged { total: Ok(T::default()), shares: 0, early: BTreeMap::new() });
        let play_and_merge = |own: &mut Option<W>, index: u64| {
            let share = play_share(own, index);
            let goes_on = share.is_ok();
            merged.lock().add(index, share);
            goes_on.then_some(())
        };
        // The bridge hands the shares out in order, so few wait to be merged, and none before an error is skipped.
        pool.install(|| (0..shares).par_bridge().try_for_each_init(|| None, play_and_merge));
        merged.into_inner().total
    }

    /// `None` if the calling thread is to do the work itself.
    fn pool(&self, shares: u64) -> Option<Rc<ThreadPool>> {
        if shares < 2 || rayon::current_thread_index().is_some() {
            return None;
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = Some(self.threads.unwrap_or_else(cores).min(shares as usize)).filter(|it| *it > 1)?;
        POOL.with_borrow_mut(|pool| {
            if pool.as_ref().is_none_or(|it| it.current_num_threads() != threads) {
                *pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Rc::new);
            }
            pool.clone()
        })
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
    fn add(&mut self, index: u64, share: Outcome<T>) {
        self.early.insert(index, share);
        while let Some(share) = self.early.remove(&self.shares) {
            self.shares += 1;
            match (&mut self.total, share) {
                (Ok(total), Ok(share)) => total.merge(share),
                (Ok(_), Err(error)) => self.total = Err(error),
                (Err(_), _) => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_merge_in_order_and_the_first_error_wins_on_any_number_of_threads() {
        for threads in [1, 2, 5] {
            let control = Control { threads: Some(threads), watcher: None };
            let failing_from = |first_bad: u64| {
                let play = |(): &mut (), run: u64, all: &mut Vec<u64>| {
                    all.push(run);
                    if run < first_bad { Ok(()) } else { Err(Error::new(format!("run {run}"))) }
                };
                control.tally(3..1000, 7, || Ok(()), play).map_err(|error| error.cause())
            };
            assert_eq!(failing_from(1000), Ok((3..1000).collect()));
            assert_eq!(failing_from(500), Err("run 500".to_owned()));
        }
    }
}
