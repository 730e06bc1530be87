//! Opening SQLite as a document that may have come from anyone.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::FORMAT_VERSION;
use crate::error::Cause;

/// "Prum" in ASCII.
const APPLICATION_ID: i64 = 0x5072_756d;

/// How long a writer waits for the others.
const PATIENCE: Duration = Duration::from_secs(120);

/// It never makes a file. The journal stays the default one, not WAL, because people copy and mail this one file.
fn connect(path: &Path) -> Result<Connection, Cause> {
    // An absolute path cannot be taken for a URI or for `:memory:`.
    let path = std::path::absolute(path)?;
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    for feature in [
        DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA,
        DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER,
        DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW,
    ] {
        connection.set_db_config(feature, false)?;
    }
    Ok(connection)
}

/// Lays the schema into an empty file, within a transaction that the caller commits.
pub(crate) fn initialize(path: &Path) -> Result<Connection, Cause> {
    let connection = connect(path)?;
    connection.execute_batch("BEGIN")?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", FORMAT_VERSION)?;
    connection.execute_batch(include_str!("schema.sql"))?;
    Ok(connection)
}

pub(crate) fn open(path: &Path) -> Result<Connection, Cause> {
    let connection = connect(path)?;
    if pragma(&connection, "application_id")? != APPLICATION_ID {
        return Err(Cause::NotAProject);
    }
    match pragma(&connection, "user_version")? {
        FORMAT_VERSION => {}
        newer if newer > FORMAT_VERSION => return Err(Cause::Newer(newer)),
        other => return Err(Cause::Damaged(format!("format {other} never existed"))),
    }
    // In KiB. Ids are random, so a large import touches every page of their index.
    connection.pragma_update(None, "cache_size", -16_000)?;
    // The history can be as large again, and a fault in it shows when a step is read.
    let verdict: String = connection.query_row("PRAGMA quick_check(records)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(connection) } else { Err(Cause::Damaged(verdict.replace('\n', " "))) }
}

pub(crate) fn pragma(connection: &Connection, name: &str) -> Result<i64, Cause> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}
