//! The plain form of everything in a project. Storage, history and the text form know only this.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Id, RowRecord};

pub type Json = serde_json::Value;

/// Fields by name; for a row, its cells too, by their column's id. What is blank or at its default is left out.
pub type Fields = serde_json::Map<String, Json>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Project,
    Constant,
    Table,
    Curve,
    Rule,
    Scenario,
    Target,
    Chart,
    Profile,
    Column,
    Row,
    Snapshot,
    SnapshotPart,
    Variant,
    Comment,
}

impl Kind {
    /// Parents come before their children, and columns before the rows that name them.
    pub const ALL: [Self; 15] = [
        Self::Project,
        Self::Constant,
        Self::Table,
        Self::Curve,
        Self::Rule,
        Self::Scenario,
        Self::Target,
        Self::Chart,
        Self::Profile,
        Self::Column,
        Self::Row,
        Self::Snapshot,
        Self::SnapshotPart,
        Self::Variant,
        Self::Comment,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Constant => "constant",
            Self::Table => "table",
            Self::Curve => "curve",
            Self::Rule => "rule",
            Self::Scenario => "scenario",
            Self::Target => "target",
            Self::Chart => "chart",
            Self::Profile => "profile",
            Self::Column => "column",
            Self::Row => "row",
            Self::Snapshot => "snapshot",
            Self::SnapshotPart => "snapshot_part",
            Self::Variant => "variant",
            Self::Comment => "comment",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: Id,
    pub kind: Kind,
    /// The table of a column or row; otherwise [`Id::PROJECT`].
    pub parent: Id,
    pub fields: Fields,
}

/// One change to one record. It holds both sides, so undo needs no knowledge of the command that made it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Adds anything but a row.
    Add(Record),
    Remove(Record),
    AddRow(RowRecord),
    RemoveRow(RowRecord),
    Set {
        id: Id,
        field: String,
        old: Json,
        new: Json,
    },
}

impl Edit {
    pub fn id(&self) -> Id {
        match self {
            Self::Add(record) | Self::Remove(record) => record.id,
            Self::AddRow(row) | Self::RemoveRow(row) => row.id,
            Self::Set { id, .. } => *id,
        }
    }

    pub fn inverse(self) -> Self {
        match self {
            Self::Add(record) => Self::Remove(record),
            Self::Remove(record) => Self::Add(record),
            Self::AddRow(row) => Self::RemoveRow(row),
            Self::RemoveRow(row) => Self::AddRow(row),
            Self::Set { id, field, old, new } => Self::Set { id, field, old: new, new: old },
        }
    }
}
