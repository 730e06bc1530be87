//! Sizes past which a file is refused at once, rather than filling the memory.

use crate::ImportError;
use crate::wording::grouped;

pub(crate) struct Limit(usize, &'static str);

pub(crate) const BYTES: Limit = Limit(100_000_000, "bytes");
pub(crate) const UNPACKED: Limit = Limit(500_000_000, "bytes once it is unpacked");
/// serde_json holds to this one by itself.
pub(crate) const NESTING: Limit = Limit(127, "levels of nesting");
pub(crate) const TABLES: Limit = Limit(500, "tables");
pub(crate) const LABELS: Limit = Limit(1_000, "labels in one enum column");
pub(crate) const ROWS: Limit = Limit(1_000_000, "rows");
pub(crate) const COLUMNS: Limit = Limit(1_000, "columns");
pub(crate) const CELLS: Limit = Limit(10_000_000, "cells");

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), ImportError> {
        if count <= self.0 { Ok(()) } else { Err(self.refusal()) }
    }

    pub fn refusal(&self) -> ImportError {
        ImportError::TooLarge(format!("{} {}", grouped(self.0), self.1))
    }
}
