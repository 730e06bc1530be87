//! Older formats. Such a file is read through an upgraded copy in memory, and is itself upgraded only within the
//! transaction of its first change.

use std::path::Path;

use rusqlite::Connection;

use crate::database;
use crate::error::Cause;
use crate::files::{Staged, free_name};

/// Rewrites records and history from one format to the next. The same file must always give the same result.
type Upgrade = fn(&Connection) -> rusqlite::Result<()>;

/// The upgrade from format 1, then that from format 2, and so on. One that was released never changes.
#[derive(Clone, Copy)]
pub(crate) struct Formats(&'static [Upgrade]);

pub(crate) const FORMATS: Formats = Formats(&[
    // Format 2 also adds settings, which an older Prumo would not heed.
    |connection| connection.execute_batch(include_str!("schema_2.sql")),
]);

impl Formats {
    pub const fn newest(self) -> i64 {
        self.0.len() as i64 + 1
    }

    /// A file's format, if it is one of these.
    pub fn of(self, connection: &Connection) -> Result<i64, Cause> {
        match database::pragma(connection, "user_version")? {
            newer if newer > self.newest() => Err(Cause::Newer(newer)),
            known @ 1.. => Ok(known),
            other => Err(Cause::Damaged(format!("format {other} never existed"))),
        }
    }

    pub fn upgrade(self, connection: &Connection) -> Result<(), Cause> {
        let mut upgrades = self.0.iter().skip(self.of(connection)? as usize - 1);
        upgrades.try_for_each(|upgrade| upgrade(connection))?;
        Ok(connection.pragma_update(None, "user_version", self.newest())?)
    }

    pub fn upgraded_copy(self, file: &Connection) -> Result<Connection, Cause> {
        let copy = database::copy_in_memory(file)?;
        self.upgrade(&copy)?;
        Ok(copy)
    }
}

/// A copy for the older Prumo. It goes beside the project, where no rotation of backups removes it.
pub(crate) fn original(file: &Connection, path: &Path, format: i64) -> Result<Staged, Cause> {
    Staged::new(&free_name(path, &format!("format-{format}")), |draft| database::copy(file, draft))
}

#[cfg(test)]
mod tests;
