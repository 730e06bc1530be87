//! What searches and matchups need of the simulator. They are worked out in a crate above this one.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use prumo_formula::{Error, Value};
use prumo_model::engine::Metric;
use prumo_model::{Id, Project};
use quick_cache::sync::{Cache, GuardResult};

use super::{Simulator, hash};
use crate::statistics::{Input, Probe};
use crate::{BATCHES, Measured, Outcome, ScenarioVariant};

const KEPT: usize = 256;
const WAIT: Duration = Duration::from_millis(50);

/// Gives a result of a search or of matchups.
pub type SearchReader = fn(&Simulator, &Project, Id, &'static Metric, &[Value]) -> Outcome<Value>;

static READER: OnceLock<SearchReader> = OnceLock::new();

/// Lets formulas read searches and matchups, in every project in this process. Only the first call counts.
pub fn install_search_reader(reader: SearchReader) {
    READER.get_or_init(|| reader);
}

#[derive(Debug)]
pub(super) struct SearchCache {
    kept: Cache<u64, Outcome<Arc<dyn Any + Send + Sync>>>,
    /// Of the work that is under way.
    progress: Mutex<HashMap<u64, f64>>,
}

impl Default for SearchCache {
    fn default() -> Self {
        Self { kept: Cache::new(KEPT), progress: Mutex::default() }
    }
}

impl Simulator {
    pub(super) fn read_search(
        &self,
        project: &Project,
        id: Id,
        metric: &'static Metric,
        arguments: &[Value],
    ) -> Outcome<Value> {
        if self.is_searching {
            return Err(Error::new(
                "A search or matchups cannot read the results of a search or of matchups.",
            ));
        }
        READER.get().ok_or_else(|| Error::new("This program cannot search."))?(
            self, project, id, metric, arguments,
        )
    }

    /// Does slow work once for a key, which must cover all that it depends on. Work that was stopped is not kept.
    /// Whoever asks meanwhile is told its progress, and can stop waiting.
    pub fn recall_or<T: Any + Send + Sync>(
        project: &Project,
        key: impl Hash,
        work: impl FnOnce(&Project) -> Outcome<T>,
    ) -> Outcome<Arc<T>> {
        let this = Self::of(project).cloned().unwrap_or_default();
        let (key, SearchCache { kept, progress }) =
            (hash((key, this.stamps(project), std::any::TypeId::of::<T>())), &*this.searches);
        let kept = loop {
            if this.only_recalls {
                break kept.get(&key).ok_or_else(Error::unsimulated)?;
            }
            match kept.get_value_or_guard(&key, Some(WAIT)) {
                GuardResult::Value(kept) => break kept,
                GuardResult::Timeout => {
                    let share = progress.lock().get(&key).copied();
                    this.control.reach(share.unwrap_or(0.0))?;
                }
                GuardResult::Guard(guard) => {
                    let done = work(&this.sharing_progress(project, key));
                    progress.lock().remove(&key);
                    let done = match done {
                        Err(error) if error.is_unsimulated() => return Err(error),
                        done => done.map(|it| Arc::new(it) as Arc<dyn Any + Send + Sync>),
                    };
                    drop(guard.insert(done.clone()));
                    break done;
                }
            }
        };
        kept?.downcast().map_err(|_| Error::unsimulated())
    }

    fn sharing_progress(&self, project: &Project, key: u64) -> Project {
        let (mut sharing, searches, own) = (self.clone(), Arc::clone(&self.searches), self.control.clone());
        sharing.control.watcher = Some(Arc::new(move |share| {
            searches.progress.lock().insert(key, share);
            own.reach(share).is_ok()
        }));
        sharing.attach(project)
    }

    /// One for the formulas of a search, with results of its own: thousands of trials would push out all others.
    pub fn for_trials(&self) -> Self {
        Self { control: self.control.clone(), host: self.host.clone(), is_searching: true, ..Self::default() }
    }

    /// Gives a formula a number that was worked out from many results, with what is known of its error.
    pub fn read_input(&self, key: impl Hash, input: Input) -> Outcome<f64> {
        match &self.probe {
            Some(probe) => probe.read(hash(key), || Ok(input)),
            None => input.readout.value,
        }
    }

    /// As `measure`, with the formula's value in each batch of runs, unless a result that it reads has none.
    pub fn measure_batches(
        project: &Project,
        formula: &dyn Fn(&Project) -> Outcome<Value>,
    ) -> (Measured, Option<[f64; BATCHES]>) {
        let probe = Arc::new(Probe::default());
        let probed = Self::vary(project, |simulator| simulator.probe = Some(Arc::clone(&probe)));
        (probe.measure(&|| formula(&probed)), probe.in_batches(&|| formula(&probed)))
    }

    /// The last variant of a scenario that a formula makes, as `duel.with(hero)` does. Nothing is run to find it.
    pub fn variant_in(
        project: &Project,
        formula: &dyn Fn(&Project) -> Outcome<Value>,
    ) -> Option<ScenarioVariant> {
        let project = Self::default().recalling().attach(project);
        drop(formula(&project));
        Self::of(&project)?.variations.lock().variants.pop()
    }
}
