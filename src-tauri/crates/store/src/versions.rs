//! Which versions a project descends from, across copies. Unlike the steps, they only grow: an undo is a new version.

use std::collections::{HashMap, HashSet};

use prumo_model::Edit;
use rusqlite::{Connection, OptionalExtension, params};

use crate::error::Cause;
use crate::history::{self, Direction, written};

const VERSIONS_KEPT: i64 = 20_000;

/// Random, so that no two copies make the same. 0 stands for none.
pub(crate) type Token = i64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Version {
    pub token: Token,
    parent: Token,
    taken: Token,
    pub state: Token,
}

/// A file's version, and those that it descends from.
#[derive(Clone, Debug, Default)]
pub struct Lineage {
    pub(crate) head: Token,
    /// The oldest first.
    pub(crate) versions: Vec<Version>,
}

impl Lineage {
    pub(crate) fn read(connection: &Connection) -> Result<Self, Cause> {
        let mut query =
            connection.prepare("SELECT token, parent, taken, state FROM versions ORDER BY rowid")?;
        let version = |(token, parent, taken, state)| Version { token, parent, taken, state };
        let versions = query.query_map([], |row| row.try_into().map(version))?;
        let (head, mut versions) = (head(connection)?, versions.collect::<Result<Vec<_>, _>>()?);
        let known = Graph::of(&versions).ancestors([head]);
        versions.retain(|it| known.contains(&it.token));
        Ok(Self { head, versions })
    }

    /// Whether it is the other's version, or descends from it.
    pub fn includes(&self, other: &Self) -> bool {
        self.versions.iter().any(|it| it.token == other.head)
    }
}

pub(crate) struct Graph(pub HashMap<Token, Version>);

impl Graph {
    pub fn of<'a>(versions: impl IntoIterator<Item = &'a Version>) -> Self {
        Self(versions.into_iter().map(|it| (it.token, *it)).collect())
    }

    pub fn parents(&self, token: Token) -> impl Iterator<Item = Token> + use<> {
        self.0.get(&token).map(|it| [it.parent, it.taken]).into_iter().flatten()
    }

    /// With the versions themselves.
    pub fn ancestors(&self, of: impl IntoIterator<Item = Token>) -> HashSet<Token> {
        let (mut found, mut waiting) = (HashSet::new(), Vec::from_iter(of));
        while let Some(token) = waiting.pop() {
            if self.0.contains_key(&token) && found.insert(token) {
                waiting.extend(self.parents(token));
            }
        }
        found
    }
}

/// How a step relates the project to another file.
pub enum Link {
    /// It takes in all of a copy's changes. The edits lead from the step's result to that copy's content, which the
    /// next merge begins from.
    Merge(Lineage, Vec<Edit>),
    /// It goes back to a backup, so what was merged since can be merged again.
    Restore(Lineage),
}

pub(crate) fn new_token(connection: &Connection) -> Result<Token, Cause> {
    Ok(connection.query_row("SELECT random() | 1", [], |row| row.get(0))?)
}

pub(crate) fn head(connection: &Connection) -> Result<Token, Cause> {
    Ok(connection.query_row("SELECT version FROM head", [], |row| row.get(0))?)
}

pub(crate) fn origin(connection: &Connection) -> Result<Token, Cause> {
    Ok(connection.query_row("SELECT origin FROM head", [], |row| row.get(0))?)
}

fn insert(connection: &Connection, it: &Version) -> Result<(), Cause> {
    let mut insert = connection.prepare_cached("INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4)")?;
    Ok(insert.execute([it.token, it.parent, it.taken, it.state]).map(drop)?)
}

fn advance(connection: &Connection, parent: Token, taken: Token, state: Token) -> Result<(), Cause> {
    let token = new_token(connection)?;
    insert(connection, &Version { token, parent, taken, state })?;
    connection.execute("UPDATE head SET version = ?1", [token])?;
    let forget = "DELETE FROM versions WHERE rowid <= (SELECT max(rowid) FROM versions) - ?1";
    Ok(connection.execute(forget, [VERSIONS_KEPT]).map(drop)?)
}

/// Gives a new file its first version.
pub(crate) fn begin(connection: &Connection) -> Result<(), Cause> {
    let origin = new_token(connection)?;
    connection.execute("UPDATE head SET origin = ?1, seal = ?1", [origin])?;
    advance(connection, 0, 0, origin)
}

pub(crate) fn link(connection: &Connection, step: i64, link: &Link) -> Result<(), Cause> {
    let (other, is_merge, edits) = match link {
        Link::Merge(other, edits) => (other, true, written::write(edits)?),
        Link::Restore(other) => (other, false, written::write(&[])?),
    };
    other.versions.iter().try_for_each(|version| insert(connection, version))?;
    connection.execute("UPDATE steps SET bytes = bytes + ?2 WHERE step = ?1", [step, edits.len() as i64])?;
    let link = params![step, other.head, is_merge, edits];
    Ok(connection.execute("INSERT INTO links VALUES (?1, 0, ?2, ?3, ?4)", link).map(drop)?)
}

/// After a step was made, undone or redone.
pub(crate) fn follow(connection: &Connection, step: i64, direction: Direction) -> Result<(), Cause> {
    let head = head(connection)?;
    let query = "SELECT before, version, is_merge FROM links WHERE step = ?1";
    let link: Option<(Token, Token, bool)> =
        connection.query_row(query, [step], |row| row.try_into()).optional()?;
    let (parent, taken) = match (link, direction) {
        (None, _) => (head, 0),
        // A merge that is undone never happened, or its changes could not be merged again.
        (Some((before, ..)), Direction::Undo) => (before, 0),
        (Some((_, other, is_merge)), Direction::Redo) => {
            connection.execute("UPDATE links SET before = ?2 WHERE step = ?1", [step, head])?;
            if is_merge { (head, other) } else { (other, 0) }
        }
    };
    let state = history::newest_token(connection)?.map_or_else(|| origin(connection), Ok)?;
    advance(connection, parent, taken, state)
}

pub(crate) fn has(connection: &Connection, version: Token) -> Result<bool, Cause> {
    Ok(connection.prepare("SELECT 1 FROM versions WHERE token = ?1")?.exists([version])?)
}
