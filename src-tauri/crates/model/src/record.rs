//! The plain form of everything in a project. Storage, history and the text form know only this.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fields::choices;
use crate::{Id, RowRecord};

pub type Json = serde_json::Value;

/// Fields by name; for a row, its cells too, by their column's id. What is blank or at its default is left out.
pub type Fields = serde_json::Map<String, Json>;

choices! {
    /// Parents come before their children, and columns before the rows that name them.
    #[derive(PartialOrd, Ord, Hash)]
    pub enum Kind {
        #[default]
        Project = "project",
        Constant = "constant",
        Table = "table",
        Curve = "curve",
        Rule = "rule",
        Scenario = "scenario",
        Search = "search",
        Matchups = "matchups",
        Target = "target",
        Chart = "chart",
        Profile = "profile",
        Column = "column",
        Row = "row",
        Snapshot = "snapshot",
        SnapshotPart = "snapshot_part",
        Variant = "variant",
        Comment = "comment",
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
