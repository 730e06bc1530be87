//! What is kept about the content, beside it: snapshots, variants and comments.
//!
//! They are records like any other, so undo, storage and merging need to know nothing of them. No formula reads
//! them, and their names are not in the project's namespace.

mod archive;
mod variant;

use std::sync::Arc;

pub use variant::Variant;

use crate::fields::{HasFields, choices, fields};
use crate::{Content, Id, Kind, ModelError};

choices! {
    pub enum Approval {
        #[default]
        Unreviewed = "unreviewed",
        Approved = "approved",
        NeedsWork = "needs_work",
    }
}

fields! {
    /// The content as it once was.
    pub struct Snapshot {
        name: String,
        position: f64,
        note: String,
        /// Seconds since 1970.
        time: Option<f64>,
        approval: Approval,
        /// Who gave the approval, or withheld it.
        reviewer: String,
        parts: Vec<Id>,
    }
}

fields! {
    /// Some records, packed. Its id follows from its data, so snapshots share the parts in which they agree.
    pub struct SnapshotPart {
        data: String,
    }
}

fields! {
    pub struct Comment {
        position: f64,
        /// A thing, column, row or snapshot. A comment outlives it, as undo may bring it back.
        about: Id,
        author: String,
        text: String,
        /// Seconds since 1970.
        time: Option<f64>,
        resolved: bool,
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Aside {
    Snapshot(Arc<Snapshot>),
    SnapshotPart(Arc<SnapshotPart>),
    Variant(Arc<Variant>),
    Comment(Arc<Comment>),
}

impl Aside {
    pub fn new(kind: Kind, id: Id) -> Option<Self> {
        Some(match kind {
            Kind::Snapshot => Self::Snapshot(Snapshot { id, ..Snapshot::default() }.into()),
            Kind::SnapshotPart => Self::SnapshotPart(SnapshotPart { id, ..SnapshotPart::default() }.into()),
            Kind::Variant => Self::Variant(Variant::new(id).into()),
            Kind::Comment => Self::Comment(Comment { id, ..Comment::default() }.into()),
            _ => return None,
        })
    }

    /// Its kind, id, name and position.
    pub fn head(&self) -> (Kind, Id, &str, f64) {
        match self {
            Self::Snapshot(it) => (Kind::Snapshot, it.id, &it.name, it.position),
            Self::SnapshotPart(it) => (Kind::SnapshotPart, it.id, "snapshot part", 0.0),
            Self::Variant(it) => (Kind::Variant, it.id, &it.name, it.position),
            Self::Comment(it) => (Kind::Comment, it.id, "comment", it.position),
        }
    }

    pub fn fields(&self) -> &dyn HasFields {
        match self {
            Self::Snapshot(it) => &**it,
            Self::SnapshotPart(it) => &**it,
            Self::Variant(it) => &**it,
            Self::Comment(it) => &**it,
        }
    }

    pub fn fields_mut(&mut self) -> &mut dyn HasFields {
        match self {
            Self::Snapshot(it) => Arc::<Snapshot>::make_mut(it),
            Self::SnapshotPart(it) => Arc::<SnapshotPart>::make_mut(it),
            Self::Variant(it) => Arc::<Variant>::make_mut(it),
            Self::Comment(it) => Arc::<Comment>::make_mut(it),
        }
    }
}

impl Kind {
    /// Whether it is kept beside the content, and is no part of the game.
    pub fn is_aside(self) -> bool {
        matches!(self, Self::Snapshot | Self::SnapshotPart | Self::Variant | Self::Comment)
    }

    pub fn has_name(self) -> bool {
        !matches!(self, Self::SnapshotPart | Self::Comment)
    }
}

macro_rules! access {
    ($one:ident, $all:ident, $variant:ident) => {
        pub fn $one(&self, id: Id) -> Option<&$variant> {
            if let Aside::$variant(it) = self.asides.get(&id)? { Some(it) } else { None }
        }

        /// The oldest comes first.
        pub fn $all(&self) -> impl DoubleEndedIterator<Item = &$variant> {
            let own = self.asides_of(Kind::$variant).into_iter();
            own.filter_map(|it| if let Aside::$variant(it) = it { Some(&**it) } else { None })
        }
    };
}

impl Content {
    access!(snapshot, snapshots, Snapshot);
    access!(snapshot_part, snapshot_parts, SnapshotPart);
    access!(variant, variants, Variant);
    access!(comment, comments, Comment);

    pub(crate) fn asides_of(&self, kind: Kind) -> Vec<&Aside> {
        let mut asides: Vec<&Aside> = self.asides.values().filter(|it| it.head().0 == kind).collect();
        asides.sort_by(|a, b| a.head().3.total_cmp(&b.head().3));
        asides
    }

    /// The snapshot or variant of that name, or an error that suggests the nearest.
    pub fn require_aside(&self, kind: Kind, wanted: &str) -> Result<Id, ModelError> {
        let names = || self.asides_of(kind).into_iter().map(|it| it.head().2);
        let found = self.holder(kind, Id::PROJECT, &prumo_formula::name::normalize(wanted));
        found.ok_or_else(|| ModelError::unknown("The project", kind.name(), wanted, names()))
    }
}
