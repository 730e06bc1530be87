//! Putting a backup in the place of a file that can no longer be read.

use std::path::{Path, PathBuf};

use super::Store;
use crate::error::{At, Cause};
use crate::files::{Staged, free_name, journal_of, resolved};
use crate::{StoreError, database};

impl Store {
    /// Checks the history too, which `open` does not.
    pub fn open_checked(path: &Path) -> Result<Self, StoreError> {
        let store = Self::open(path)?;
        store.read(|file| database::check_whole(file).at(path)).map(|()| store)
    }

    /// Copies the file, with its history, to `path`. What was there is moved aside, and the answer is where to.
    pub fn copy_over(&self, path: &Path) -> Result<Option<PathBuf>, StoreError> {
        let path = resolved(path);
        let replace = || -> Result<_, Cause> {
            if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                return Err(Cause::Exists);
            }
            path.parent().map(std::fs::create_dir_all).transpose()?;
            let copy = Staged::new(&path, |draft| database::copy(&database::connect(&self.path)?, draft))?;
            let aside = path.exists().then(|| free_name(&path, "damaged"));
            if let Some(aside) = &aside {
                std::fs::rename(&path, aside)?;
                if journal_of(&path).exists() {
                    std::fs::rename(journal_of(&path), journal_of(aside))?;
                }
            }
            copy.place().map(|()| aside)
        };
        replace().at(&path)
    }
}
