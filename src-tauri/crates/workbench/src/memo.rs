//! Work that several commands ask for at once, such as a page's numbers and its picture.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

/// During a drag, one command can be a step or two behind another.
const KEPT: usize = 3;

/// The last few values. Whoever asks for one that is being worked out waits for it.
pub(crate) struct Memo<K, V>(Mutex<Vec<(K, Arc<OnceLock<V>>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        self.cell(key, |known| known.unwrap_or_default()).get_or_init(work).clone()
    }

    pub fn set(&self, key: K, value: V) {
        self.cell(key, |_| Arc::new(value.into()));
    }

    fn cell(
        &self,
        key: K,
        choose: impl FnOnce(Option<Arc<OnceLock<V>>>) -> Arc<OnceLock<V>>,
    ) -> Arc<OnceLock<V>> {
        let mut cells = self.0.lock();
        let cell = choose(cells.iter().position(|(known, _)| *known == key).map(|at| cells.remove(at).1));
        cells.insert(0, (key, Arc::clone(&cell)));
        cells.truncate(KEPT);
        cell
    }
}
