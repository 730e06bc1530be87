//! Merges that were stored before their conflicts were settled. Each is opened by one step and settled by another,
//! so it follows undo and redo.

use prumo_model::{Content, Edit, Id, Project};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::error::Cause;
use crate::history::written;

const COMPRESSION: u8 = 3;
/// In bytes, unpacked.
const LARGEST_VERSION: usize = 1 << 30;

const IS_OPEN: &str = "opened NOT IN (SELECT step FROM steps WHERE undone)
    AND (settled IS NULL OR settled IN (SELECT step FROM steps WHERE undone))";

/// A conflict, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenConflict {
    pub key: String,
    pub place: String,
    pub ours: String,
    pub theirs: String,
    /// The copies had each settled it their own way, so the base holds one side of it.
    #[serde(default)]
    pub lacks_base: bool,
}

/// A merge that waits for its conflicts to be settled.
#[derive(Clone, Debug)]
pub struct OpenMerge {
    /// The same in every copy that has it.
    pub token: i64,
    pub conflicts: Vec<OpenConflict>,
}

/// The same, with what is needed to merge again.
pub struct PackedMerge {
    token: Option<i64>,
    summary: String,
    versions: [Vec<u8>; 3],
}

impl PackedMerge {
    /// The versions are the base, ours and theirs.
    pub fn new(conflicts: &[OpenConflict], versions: [&Content; 3]) -> Self {
        let pack = |content: &Content| {
            let additions: Vec<Edit> = content.ids().filter_map(|id| content.addition(id)).collect();
            let text = written::write(&additions).unwrap_or_default();
            miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION)
        };
        let summary = serde_json::to_string(conflicts).unwrap_or_default();
        Self { token: None, summary, versions: versions.map(pack) }
    }

    pub(crate) fn read(connection: &Connection, token: i64) -> Result<Self, Cause> {
        let query = "SELECT summary, base, ours, theirs FROM conflicts WHERE token = ?1";
        let (summary, base, ours, theirs) = connection.query_row(query, [token], |row| row.try_into())?;
        Ok(Self { token: Some(token), summary, versions: [base, ours, theirs] })
    }

    pub(crate) fn unpack(&self) -> Result<[Project; 3], Cause> {
        let [base, ours, theirs] = &self.versions;
        Ok([unpack(base)?, unpack(ours)?, unpack(theirs)?])
    }

    pub(crate) fn open(&self, connection: &Connection, step: i64) -> Result<(), Cause> {
        let [base, ours, theirs] = &self.versions;
        let insert =
            "INSERT OR IGNORE INTO conflicts VALUES (coalesce(?1, random()), ?2, NULL, ?3, ?4, ?5, ?6)";
        Ok(connection
            .execute(insert, params![self.token, step, self.summary, base, ours, theirs])
            .map(drop)?)
    }
}

fn unpack(packed: &[u8]) -> Result<Project, Cause> {
    let damaged = || Cause::Damaged("the versions of its conflicts cannot be read".to_owned());
    let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST_VERSION);
    let (mut additions, mut content) = (Vec::new(), Content::default());
    written::read(
        std::str::from_utf8(&text.map_err(|_| damaged())?).map_err(|_| damaged())?,
        &mut additions,
    )?;
    for addition in &additions {
        match addition {
            Edit::Add(record) => content.add(record)?,
            Edit::AddRow(row) => content.add_row(row)?,
            _ => return Err(damaged()),
        }
    }
    Ok(Project::new(content))
}

impl OpenConflict {
    /// The record that it is about, which its key begins with.
    pub fn about(&self) -> Option<Id> {
        self.key.split(' ').find_map(|word| word.parse().ok())
    }
}

/// The oldest first.
pub(crate) fn open(connection: &Connection) -> Result<Vec<OpenMerge>, Cause> {
    let query = format!("SELECT token, summary FROM conflicts WHERE {IS_OPEN} ORDER BY opened, token");
    let mut query = connection.prepare(&query)?;
    let merge = |row: rusqlite::Result<(i64, String)>| {
        let (token, summary) = row?;
        Ok(OpenMerge { token, conflicts: serde_json::from_str(&summary)? })
    };
    query.query_map([], |row| row.try_into())?.map(merge).collect()
}

pub(crate) fn settled(connection: &Connection) -> Result<Vec<i64>, Cause> {
    let query = "SELECT token FROM conflicts WHERE settled IN (SELECT step FROM steps WHERE NOT undone)";
    Ok(connection.prepare(query)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub(crate) fn settle(connection: &Connection, token: i64, step: i64) -> Result<(), Cause> {
    let update = "UPDATE conflicts SET settled = ?2 WHERE token = ?1 AND settled IS NULL";
    Ok(connection.execute(update, [token, step]).map(drop)?)
}

/// The steps after this one were undone, and are dropped.
pub(crate) fn forget_after(connection: &Connection, step: i64) -> Result<(), Cause> {
    connection.execute("DELETE FROM conflicts WHERE opened > ?1", [step])?;
    Ok(connection.execute("UPDATE conflicts SET settled = NULL WHERE settled > ?1", [step]).map(drop)?)
}

/// The steps up to this one can no longer be undone.
pub(crate) fn forget_up_to(connection: &Connection, step: i64) -> Result<(), Cause> {
    connection.execute("DELETE FROM conflicts WHERE settled <= ?1", [step])?;
    Ok(connection
        .execute("UPDATE conflicts SET opened = 0 WHERE opened BETWEEN 1 AND ?1", [step])
        .map(drop)?)
}
