use std::sync::Arc;

pub(crate) const CHUNK: usize = 1024;

/// A list whose copies share what they do not change: a copy costs nothing, and an edit copies one chunk.
#[derive(Clone, Debug)]
pub(crate) struct Chunks<T>(Arc<Vec<Arc<Vec<T>>>>);

impl<T> Default for Chunks<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone + Default> Chunks<T> {
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.0.get(index as usize / CHUNK)?.get(index as usize % CHUNK)
    }

    /// Every index up to the last that was stored.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    /// Stores an item, growing to hold it, and returns the one that was there.
    #[inline]
    pub fn replace(&mut self, index: u32, item: T) -> T {
        let (chunk, offset) = (index as usize / CHUNK, index as usize % CHUNK);
        let chunks = Arc::make_mut(&mut self.0);
        if chunks.len() <= chunk {
            // Only the last chunk may be short, so that `iter` keeps step with the indexes.
            if let Some(last) = chunks.last_mut().filter(|last| last.len() < CHUNK) {
                Arc::make_mut(last).resize_with(CHUNK, T::default);
            }
            chunks.resize_with(chunk, || Arc::new(vec![T::default(); CHUNK]));
            chunks.push(Arc::default());
        }
        let items = Arc::make_mut(&mut chunks[chunk]);
        if items.len() <= offset {
            items.resize_with(offset + 1, T::default);
        }
        std::mem::replace(&mut items[offset], item)
    }
}

/// From lists of [`CHUNK`] items, of which only the last may be shorter.
impl<T> FromIterator<Vec<T>> for Chunks<T> {
    fn from_iter<I: IntoIterator<Item = Vec<T>>>(chunks: I) -> Self {
        Self(Arc::new(chunks.into_iter().map(Arc::new).collect()))
    }
}
