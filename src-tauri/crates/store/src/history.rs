//! Undo and redo. A step holds old and new values, never commands, so any later version can walk it.

pub(crate) mod written;

use std::collections::BTreeSet;

use prumo_model::{Edit, Id};
use rusqlite::{Connection, OptionalExtension, params};

use crate::conflicts;
use crate::error::Cause;

/// Older steps are forgotten. The newest stays, however large.
const STEPS_KEPT: usize = 1000;
const BYTES_KEPT: i64 = 256 << 20;
/// So that no step is in memory as one text.
const EDITS_IN_A_RECORD: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[ts(rename = "HistoryStep")]
pub struct Step {
    pub label: String,
    /// Seconds since 1970.
    #[ts(type = "number")]
    pub time: i64,
    pub undone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// Adds a step, in place of those that were undone, and gives its number.
pub(crate) fn push(connection: &Connection, label: &str, edits: &[Edit]) -> Result<i64, Cause> {
    let newest = next(connection, Direction::Undo)?.map_or(0, |(step, _)| step);
    forget(connection, ">", newest)?;
    conflicts::forget_after(connection, newest)?;
    let mut bytes = 0;
    let mut insert = connection.prepare_cached("INSERT INTO edits VALUES (?1, ?2)")?;
    for edits in edits.chunks(EDITS_IN_A_RECORD) {
        let text = written::write(edits)?;
        bytes += text.len();
        insert.execute(params![newest + 1, text])?;
    }
    let step = params![newest + 1, label, bytes as i64];
    connection.execute("INSERT INTO steps VALUES (?1, ?2, unixepoch(), 0, ?3, random())", step)?;
    if let Some(step) = newest_too_old(connection)? {
        connection.execute("UPDATE head SET origin = (SELECT token FROM steps WHERE step = ?1)", [step])?;
        forget(connection, "<=", step)?;
        conflicts::forget_up_to(connection, step)?;
    }
    Ok(newest + 1)
}

fn forget(connection: &Connection, comparison: &str, step: i64) -> Result<(), Cause> {
    for table in ["edits", "links", "steps"] {
        connection.execute(&format!("DELETE FROM {table} WHERE step {comparison} ?1"), [step])?;
    }
    Ok(())
}

fn newest_too_old(connection: &Connection) -> Result<Option<i64>, Cause> {
    let mut query = connection.prepare_cached("SELECT step, bytes FROM steps ORDER BY step DESC")?;
    let mut total = 0_i64;
    for (index, row) in query.query_map([], |row| <(i64, i64)>::try_from(row))?.enumerate() {
        let (step, bytes) = row?;
        total = total.saturating_add(bytes);
        if index >= STEPS_KEPT || index > 0 && total > BYTES_KEPT {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// The step that undo or redo would take, and its label.
pub(crate) fn next(connection: &Connection, direction: Direction) -> Result<Option<(i64, String)>, Cause> {
    let query = match direction {
        Direction::Undo => "SELECT step, label FROM steps WHERE NOT undone ORDER BY step DESC LIMIT 1",
        Direction::Redo => "SELECT step, label FROM steps WHERE undone ORDER BY step LIMIT 1",
    };
    Ok(connection.prepare_cached(query)?.query_row([], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
}

/// Of the newest step that is in effect.
pub(crate) fn newest_token(connection: &Connection) -> Result<Option<i64>, Cause> {
    let query = "SELECT token FROM steps WHERE NOT undone ORDER BY step DESC LIMIT 1";
    Ok(connection.query_row(query, [], |row| row.get(0)).optional()?)
}

/// Marks a step as undone or redone, and gives the edits that make it so.
pub(crate) fn take(connection: &Connection, step: i64, direction: Direction) -> Result<Vec<Edit>, Cause> {
    connection.execute(
        "UPDATE steps SET undone = ?2 WHERE step = ?1",
        params![step, direction == Direction::Undo],
    )?;
    edits(connection, step, direction)
}

pub(crate) fn edits(connection: &Connection, step: i64, direction: Direction) -> Result<Vec<Edit>, Cause> {
    let mut query = connection.prepare("SELECT edits FROM edits WHERE step = ?1 ORDER BY rowid")?;
    let mut edits = Vec::new();
    for text in query.query_map([step], |row| row.get::<_, String>(0))? {
        written::read(&text?, &mut edits)?;
    }
    Ok(if direction == Direction::Undo {
        edits.into_iter().rev().map(Edit::inverse).collect()
    } else {
        edits
    })
}

/// The newest comes first.
pub(crate) fn list(connection: &Connection) -> Result<Vec<Step>, Cause> {
    let mut query = connection.prepare("SELECT label, time, undone FROM steps ORDER BY step DESC")?;
    let steps =
        query.query_map([], |row| Ok(Step { label: row.get(0)?, time: row.get(1)?, undone: row.get(2)? }))?;
    Ok(steps.collect::<Result<_, _>>()?)
}

/// The names that the kept steps gave or took away.
pub(crate) fn names(connection: &Connection) -> Result<BTreeSet<String>, Cause> {
    let mut query = connection.prepare(r#"SELECT edits FROM edits WHERE instr(edits, '"name"')"#)?;
    let mut names = BTreeSet::new();
    for text in query.query_map([], |row| row.get::<_, String>(0))? {
        let mut edits = Vec::new();
        written::read(&text?, &mut edits)?;
        for edit in &edits {
            let both = match edit {
                Edit::Add(record) | Edit::Remove(record) if record.parent == Id::PROJECT => {
                    [record.fields.get("name"), None]
                }
                Edit::Set { field, old, new, .. } if field == "name" => [Some(old), Some(new)],
                _ => continue,
            };
            names.extend(both.into_iter().flatten().filter_map(|it| it.as_str()).map(str::to_owned));
        }
    }
    Ok(names)
}
