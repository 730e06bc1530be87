//! Opening SQLite as a document that may have come from anyone.

use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::FORMAT_VERSION;
use crate::error::Cause;
use crate::journal::Note;
use crate::migration::Formats;

/// "Prum" in ASCII.
const APPLICATION_ID: i64 = 0x5072_756d;

/// How long a writer waits for the others.
const PATIENCE: Duration = Duration::from_secs(120);

const FLAGS: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// It never makes a file. The journal stays the default one, not WAL, because people copy and mail this one file.
pub(crate) fn connect(path: &Path) -> Result<Connection, Cause> {
    // An absolute path cannot be taken for a URI or for `:memory:`.
    let path = std::path::absolute(path)?;
    let note = Note::check(&path)?;
    let connection = guard(Connection::open_with_flags(path, FLAGS)?)?;
    if note.is_some() {
        // The first read plays the journal, after which its note can go.
        pragma(&connection, "user_version")?;
    }
    Ok(connection)
}

/// Reads the file as it lies, with no lock. The path is absolute.
pub(crate) fn connect_ignoring_journal(path: &Path) -> Result<Connection, Cause> {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|it| format!("%{it:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    guard(Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?)
}

fn guard(connection: Connection) -> Result<Connection, Cause> {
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
    connection.execute_batch(include_str!("schema_2.sql"))?;
    crate::versions::begin(&connection)?;
    Ok(connection)
}

pub(crate) fn open(path: &Path, formats: Formats) -> Result<Connection, Cause> {
    let connection = connect(path)?;
    // No writer can be in the middle of a page meanwhile.
    connection.execute_batch("BEGIN")?;
    if pragma(&connection, "application_id")? != APPLICATION_ID {
        return Err(Cause::NotAProject);
    }
    formats.of(&connection)?;
    // SQLite notices missing pages, but reads the rest of a cut one as zeros.
    if path.metadata()?.len() % pragma(&connection, "page_size")?.unsigned_abs() != 0 {
        return Err(Cause::Damaged("its end is missing".to_owned()));
    }
    // The history can be as large again, and a fault in it shows when a step is read.
    check(&connection, "PRAGMA quick_check(records)")?;
    check(&connection, "PRAGMA quick_check(table_rows)")?;
    connection.execute_batch("COMMIT")?;
    Ok(connection)
}

pub(crate) fn check_whole(connection: &Connection) -> Result<(), Cause> {
    check(connection, "PRAGMA quick_check")
}

fn check(connection: &Connection, query: &str) -> Result<(), Cause> {
    let verdict: String = connection.query_row(query, [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Cause::unreadable()) }
}

/// Page by page into an empty file, which is much quicker than `VACUUM INTO`.
pub(crate) fn copy(from: &Connection, draft: &Path) -> Result<(), Cause> {
    let mut to = Connection::open_with_flags(std::path::absolute(draft)?, FLAGS)?;
    // A draft that fails is thrown away.
    to.pragma_update(None, "journal_mode", "OFF")?;
    copy_pages(from, &mut to)
}

pub(crate) fn copy_in_memory(from: &Connection) -> Result<Connection, Cause> {
    let mut to = Connection::open_in_memory()?;
    copy_pages(from, &mut to)?;
    guard(to)
}

fn copy_pages(from: &Connection, to: &mut Connection) -> Result<(), Cause> {
    const ALL_PAGES: i32 = -1;
    match Backup::new(from, to)?.step(ALL_PAGES)? {
        StepResult::Done => Ok(()),
        _ => Err(Cause::Busy),
    }
}

pub(crate) fn pragma(connection: &Connection, name: &str) -> Result<i64, Cause> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}
