//! The producer's questions: are we on target, what changed, and what did it do?
//!
//! The window and the report show the same answers, so their sentences are written here, once.

mod compare;
mod effects;
mod figures;
mod findings;
mod followed;
mod html;
mod observations;
mod overview;
mod patch_notes;
mod records;
mod typed;
mod variants;

use prumo_model::{Id, Project};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::compare::{Comparison, comparison};
pub use self::effects::{Effects, effects, longer};
pub use self::figures::{
    TargetHistory, curve_card_picture, curve_change_picture, playtest_picture, target_history,
};
pub use self::html::HtmlReport;
pub use self::overview::{ChartCard, Overview, card, overview, pinned, pinned_cards};
pub use self::patch_notes::patch_notes;
pub use self::records::{CommentView, SnapshotView, comment_views, snapshot_views};
pub use self::typed::{Restorable, Sides};
pub use self::variants::{
    VariantTarget, VariantView, Variants, references, variant_targets, variant_view, variants,
};

/// One state of a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Version {
    /// What the window shows: in read-only mode, with the what-ifs.
    Current,
    /// What the file holds.
    Stored,
    Snapshot {
        id: String,
    },
    Variant {
        id: String,
    },
    File {
        path: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Versions {
    pub old: Version,
    pub new: Version,
}

/// What a thing of one version is in another: the same by id, or else the one of its name and kind.
pub fn counterpart(id: Id, home: &Project, other: &Project) -> Option<Id> {
    let thing = home.thing(id)?;
    let named = || other.named(thing.name()).filter(|it| home.thing(it.id()).is_none());
    other.thing(id).or_else(named).filter(|it| it.kind() == thing.kind()).map(|it| it.id())
}
