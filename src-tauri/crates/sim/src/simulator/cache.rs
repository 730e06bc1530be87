//! Results by the hash of all that they depend on, so an undo finds them again.

use std::sync::Arc;

use prumo_formula::Error;
use quick_cache::{OptionsBuilder, Weighter, sync};

use crate::{Outcome, Sample};

const BYTES: u64 = 96 << 20;
const ERROR_BYTES: u64 = 256;

type Kept = Outcome<Arc<Sample>>;

#[derive(Clone)]
struct Bytes;

impl Weighter<u64, Kept> for Bytes {
    /// Capped, since a heavier result would be turned away, and whoever only recalls would never see it.
    fn weight(&self, _: &u64, kept: &Kept) -> u64 {
        kept.as_ref().map_or(0, |sample| sample.bytes() as u64).clamp(ERROR_BYTES, BYTES / 2)
    }
}

#[derive(Debug)]
pub(super) struct Cache(sync::Cache<u64, Kept, Bytes>);

impl Default for Cache {
    #[expect(clippy::expect_used, reason = "the options are constants")]
    fn default() -> Self {
        // Half of the room is for new results, which must last until they are first recalled.
        let options = OptionsBuilder::new()
            .shards(1)
            .hot_allocation(0.5)
            .estimated_items_capacity(1024)
            .weight_capacity(BYTES)
            .build()
            .expect("both capacities are set");
        Self(sync::Cache::with_options(options, Bytes, Default::default(), Default::default()))
    }
}

impl Cache {
    pub fn recall(&self, key: u64) -> Kept {
        self.0.get(&key).unwrap_or_else(|| Err(Error::unsimulated()))
    }

    /// Two who ask at once wait for one run.
    pub fn recall_or(&self, key: u64, run: impl FnOnce() -> Kept) -> Kept {
        self.0.get_or_insert_with(&key, || match run() {
            // A run that was stopped says nothing of the scenario, and is not kept.
            Err(error) if error.is_unsimulated() => Err(error),
            kept => Ok(kept),
        })?
    }
}
