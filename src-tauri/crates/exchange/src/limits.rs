//! Sizes past which a file is refused at once, rather than filling the memory.

use crate::ImportError;
use crate::wording::grouped;

pub(crate) struct Limit(usize, &'static str);

pub(crate) const BYTES: Limit = Limit(100_000_000, "bytes");
pub(crate) const ROWS: Limit = Limit(1_000_000, "rows");
pub(crate) const COLUMNS: Limit = Limit(1_000, "columns");
pub(crate) const CELLS: Limit = Limit(10_000_000, "cells");

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), ImportError> {
        if count <= self.0 {
            Ok(())
        } else {
            Err(ImportError::TooLarge(format!("{} {}", grouped(self.0), self.1)))
        }
    }
}
