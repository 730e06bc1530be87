//! Results by the hash of all that they depend on, so an undo finds them again.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};
use prumo_formula::Error;

use crate::{Outcome, Sample};

/// For each of two generations. What is not asked for during a whole one is dropped.
const BYTES: usize = 48 << 20;

type Kept = Outcome<Arc<Sample>>;

#[derive(Debug, Default)]
struct Slot {
    results: OnceLock<Kept>,
    /// Held while it is run, so that two who ask at once wait for one run.
    running: Mutex<()>,
}

#[derive(Debug, Default)]
struct Generations {
    young: HashMap<u64, Arc<Slot>>,
    old: HashMap<u64, Arc<Slot>>,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct Cache(Mutex<Generations>);

impl Slot {
    fn bytes(&self) -> usize {
        self.results.get().and_then(|it| it.as_ref().ok()).map_or(256, |it| it.bytes())
    }
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock()
    }

    fn slot(&self, key: u64) -> Arc<Slot> {
        let kept = &mut *self.lock();
        if kept.bytes > BYTES {
            (kept.old, kept.bytes) = (std::mem::take(&mut kept.young), 0);
        }
        Arc::clone(kept.young.entry(key).or_insert_with(|| {
            let slot = kept.old.remove(&key).unwrap_or_default();
            kept.bytes += slot.bytes();
            slot
        }))
    }

    pub fn recall(&self, key: u64) -> Kept {
        self.slot(key).results.get().cloned().unwrap_or_else(|| Err(Error::unsimulated()))
    }

    pub fn recall_or(&self, key: u64, run: impl FnOnce() -> Kept) -> Kept {
        let slot = self.slot(key);
        let _running = slot.results.get().is_none().then(|| slot.running.lock());
        if let Some(kept) = slot.results.get() {
            return kept.clone();
        }
        let results = run();
        // A run that was stopped says nothing of the scenario.
        if !results.as_ref().is_err_and(Error::is_unsimulated) && slot.results.set(results.clone()).is_ok() {
            self.lock().bytes += slot.bytes();
        }
        results
    }
}
