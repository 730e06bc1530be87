use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::version::Three;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "MergeSide")]
pub enum Side {
    Ours,
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConflictKind {
    /// Both changed one value, or one name.
    Value,
    /// One side deleted what the other changed, or began to use.
    Deleted,
    /// Each gave one name to something else. Both stay, and the winner keeps the name.
    SameName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The same whenever these three versions are merged.
    pub key: String,
    pub kind: ConflictKind,
    /// As a formula would name it.
    pub place: String,
    /// Each version in words: empty for a blank.
    pub base: String,
    pub ours: String,
    pub theirs: String,
    pub winner: Option<Side>,
}

pub(super) struct Referee<'a> {
    pub choose: &'a dyn Fn(&str) -> Option<Side>,
    pub disputed: &'a BTreeSet<String>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<String>,
}

impl Referee<'_> {
    /// The side to take, unless there is a conflict at that key, or in a part of its value.
    pub fn agreed<T>(
        &self,
        values: &Three<T>,
        same: impl Fn(&T, &T) -> bool,
        key: impl Fn() -> String,
    ) -> Option<Side> {
        let is_disputed = || {
            let key = key();
            self.disputed.contains(&key)
                || self.disputed.range(format!("{key}.")..format!("{key}/")).next().is_some()
        };
        if !self.disputed.is_empty() && !same(&values.ours, &values.theirs) && is_disputed() {
            return None;
        }
        values.agreed_by(same)
    }

    pub fn decide(&mut self, kind: ConflictKind, key: String, place: String, texts: Three<String>) -> Side {
        let (winner, Three { base, ours, theirs }) = ((self.choose)(&key), texts);
        self.conflicts.push(Conflict { key, kind, place, base, ours, theirs, winner });
        winner.unwrap_or(Side::Ours)
    }
}
