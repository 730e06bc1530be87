//! Sizes past which a file is refused at once, rather than filling the memory. See `docs/limits.md`.

use prumo_words::grouped;

use crate::ImportError;

pub(crate) struct Limit(usize, &'static str);

/// In bytes. Whoever reads a file need not read more of it than this, and one byte.
pub(crate) const LARGEST_FILE: usize = 200_000_000;

pub(crate) const BYTES: Limit = Limit(LARGEST_FILE, "bytes");
/// In a folder and below it, whether or not they are read.
pub(crate) const FILES: Limit = Limit(500_000, "files");
/// Also of the text in its cells, where the file has a text once and many cells repeat it.
pub(crate) const UNPACKED: Limit = Limit(500_000_000, "bytes once it is unpacked");
/// serde_json holds to this one by itself.
pub(crate) const NESTING: Limit = Limit(127, "levels of nesting");
/// Counted by their commas before the JSON is parsed, as each then takes 36 times the room of `0,`.
pub(crate) const VALUES: Limit = Limit(15_000_000, "values");
/// In an engine's assets, where each is kept with its place in the file.
pub(crate) const ASSET_VALUES: Limit = Limit(5_000_000, "values");
pub(crate) const FIELD_NAME: Limit = Limit(10_000, "bytes in the name of a field");
pub(crate) const TABLES: Limit = Limit(500, "tables");
pub(crate) const CURVES: Limit = Limit(500, "curves");
pub(crate) const CONSTANTS: Limit = Limit(5_000, "constants");
pub(crate) const LABELS: Limit = Limit(1_000, "labels in one enum column");
pub(crate) const ROWS: Limit = Limit(1_000_000, "rows");
pub(crate) const COLUMNS: Limit = Limit(1_000, "columns");
pub(crate) const CELLS: Limit = Limit(25_000_000, "cells");

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), ImportError> {
        if count <= self.0 { Ok(()) } else { Err(self.refusal()) }
    }

    pub fn refusal(&self) -> ImportError {
        ImportError::TooLarge(format!("{} {}", grouped(self.0), self.1))
    }
}
