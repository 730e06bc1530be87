use std::hash::{BuildHasher, Hash, RandomState};

use hashbrown::HashTable;

/// Finds rows' slots by an id or a key. It holds hashes in place of those, so that a copy is one block of memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    hasher: RandomState,
    /// Each is a hash and a slot.
    entries: HashTable<(u32, u32)>,
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Index {
    fn hash(&self, key: impl Hash) -> u32 {
        self.hasher.hash_one(key) as u32
    }

    /// The slots that may have this key.
    pub fn candidates(&self, key: impl Hash) -> impl Iterator<Item = u32> {
        let hash = self.hash(key);
        self.entries.iter_hash(widened(hash)).filter(move |it| it.0 == hash).map(|it| it.1)
    }

    pub fn insert(&mut self, key: impl Hash, slot: u32) {
        let hash = self.hash(key);
        self.entries.insert_unique(widened(hash), (hash, slot), |it| widened(it.0));
    }

    pub fn remove(&mut self, key: impl Hash, slot: u32) {
        if let Ok(entry) = self.entries.find_entry(widened(self.hash(key)), |it| it.1 == slot) {
            entry.remove();
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
