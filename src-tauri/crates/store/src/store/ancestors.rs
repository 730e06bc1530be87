//! What two copies of a project last had in common, by their versions.

use std::collections::{HashMap, HashSet};

use prumo_model::Project;
use rusqlite::Connection;

use super::Store;
use crate::StoreError;
use crate::error::{At, Cause};
use crate::history::{self, Direction, written};
use crate::versions::{self, Graph, Lineage, Token};

/// Of copies that merged each other at the same time, again and again. What lies deeper hardly bears on the result.
const DEEPEST: usize = 8;

pub enum Ancestor {
    Version(Box<Project>),
    /// Each copy has both of these, and neither descends from the other. They are to be merged, on their own ancestor.
    Pair {
        base: Option<Box<Ancestor>>,
        sides: Box<[Ancestor; 2]>,
    },
}

pub struct Common {
    pub ancestor: Ancestor,
    /// False if the copies share a later version, which neither history holds.
    pub is_latest: bool,
}

/// A state is the result of a step, or else what that step took in.
#[derive(Clone, Copy)]
struct Spot {
    step: i64,
    is_taken: bool,
}

struct History<'a> {
    store: &'a Store,
    connection: &'a Connection,
    lineage: Lineage,
    states: HashMap<Token, Spot>,
}

impl<'a> History<'a> {
    fn read(store: &'a Store, connection: &'a Connection) -> Result<Self, Cause> {
        let mut query = connection.prepare(
            "SELECT state, step, 1 FROM links JOIN versions ON token = version WHERE is_merge
            UNION ALL SELECT token, step, 0 FROM steps",
        )?;
        let spot = |(state, step, is_taken)| (state, Spot { step, is_taken });
        let mut states: HashMap<Token, Spot> =
            query.query_map([], |row| row.try_into().map(spot))?.collect::<Result<_, _>>()?;
        states.insert(versions::origin(connection)?, Spot { step: 0, is_taken: false });
        states.remove(&0);
        Ok(Self { store, connection, lineage: Lineage::read(connection)?, states })
    }

    fn project(&self, spot: Spot) -> Result<Project, StoreError> {
        project_at(self.store, self.connection, spot).at(&self.store.path)
    }
}

fn project_at(store: &Store, connection: &Connection, spot: Spot) -> Result<Project, Cause> {
    let mut query = connection.prepare(
        "SELECT step, undone FROM steps WHERE iif(undone, step <= ?1, step > ?1) ORDER BY iif(undone, step, -step)",
    )?;
    let mut edits = Vec::new();
    for row in query.query_map([spot.step], |row| <(i64, bool)>::try_from(row))? {
        let (step, is_undone) = row?;
        let direction = if is_undone { Direction::Redo } else { Direction::Undo };
        edits.extend(history::edits(connection, step, direction)?);
    }
    if spot.is_taken {
        let query = "SELECT edits FROM links WHERE step = ?1";
        let text: String = connection.query_row(query, [spot.step], |row| row.get(0))?;
        written::read(&text, &mut edits)?;
    }
    Ok(store.project.replay(&edits)?)
}

struct Search<'a> {
    histories: [History<'a>; 2],
    graph: Graph,
}

impl Search<'_> {
    fn holder(&self, version: Token) -> Option<(&History<'_>, Spot)> {
        let state = self.graph.0.get(&version)?.state;
        self.histories.iter().find_map(|history| Some((history, *history.states.get(&state)?)))
    }

    fn shared(&self, ours: &[Token], theirs: &[Token]) -> HashSet<Token> {
        &self.graph.ancestors(ours.iter().copied()) & &self.graph.ancestors(theirs.iter().copied())
    }

    /// Of those that a history holds, the ones that no other descends from.
    fn latest(&self, versions: &HashSet<Token>) -> Vec<Token> {
        let mut held: Vec<Token> = versions.iter().copied().filter(|it| self.holder(*it).is_some()).collect();
        let earlier = self.graph.ancestors(held.iter().flat_map(|it| self.graph.parents(*it)));
        held.retain(|it| !earlier.contains(it));
        held.sort_unstable();
        held
    }

    fn ancestor(&self, versions: &[Token], depth: usize) -> Result<Option<Ancestor>, StoreError> {
        let Some((last, others)) = versions.split_last().filter(|_| depth <= DEEPEST) else {
            return Ok(None);
        };
        let Some((history, spot)) = self.holder(*last) else { return Ok(None) };
        let version = Ancestor::Version(history.project(spot)?.into());
        let Some(rest) = self.ancestor(others, depth)? else { return Ok(Some(version)) };
        let base = self.ancestor(&self.latest(&self.shared(others, &[*last])), depth + 1)?;
        Ok(Some(Ancestor::Pair { base: base.map(Box::new), sides: [rest, version].into() }))
    }

    /// Files that were made apart from one text form or sample share no version, but begin alike.
    fn same_beginning(&self) -> Result<Option<Ancestor>, StoreError> {
        let [ours, theirs] =
            self.histories.each_ref().map(|it| it.project(Spot { step: 0, is_taken: false }));
        let (ours, theirs) = (ours?, theirs?);
        Ok(ours.records().eq(theirs.records()).then(|| Ancestor::Version(ours.into())))
    }

    fn common(&self, after: Option<&Lineage>) -> Result<Option<Common>, StoreError> {
        let [ours, theirs] = self.histories.each_ref().map(|it| [it.lineage.head]);
        let shared = self.shared(&ours, &theirs);
        let latest = self.latest(&shared);
        let reached = self.graph.ancestors(latest.iter().copied());
        if after.is_some_and(|base| !reached.contains(&base.head) || latest == [base.head]) {
            return Ok(None);
        }
        let ancestor = if latest.is_empty() { self.same_beginning()? } else { self.ancestor(&latest, 0)? };
        Ok(ancestor.map(|ancestor| Common { ancestor, is_latest: reached.len() == shared.len() }))
    }
}

impl Store {
    pub fn lineage(&self) -> Result<Lineage, StoreError> {
        self.read(|connection| Lineage::read(connection).at(&self.path))
    }

    /// The latest version that both copies descend from, if their histories reach back to one. With `after`, only
    /// one that is later than that.
    pub fn common_ancestor(
        &self,
        other: &Self,
        after: Option<&Lineage>,
    ) -> Result<Option<Common>, StoreError> {
        self.read(|ours| {
            other.read(|theirs| {
                let histories = [
                    History::read(self, ours).at(&self.path)?,
                    History::read(other, theirs).at(&other.path)?,
                ];
                let graph = Graph::of(histories.iter().flat_map(|it| &it.lineage.versions));
                Search { histories, graph }.common(after)
            })
        })
    }

    /// The project before its oldest step.
    pub fn beginning(&self) -> Result<Project, StoreError> {
        self.read(|it| project_at(self, it, Spot { step: 0, is_taken: false }).at(&self.path))
    }
}
