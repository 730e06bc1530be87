//! What changed? It runs no simulation, so it comes before the effects.

use prumo_merge::{TypedChange, changes};
use serde::Serialize;
use ts_rs::TS;

use super::Versions;
use super::followed::Followed;
use super::overview::ChartCard;
use super::typed::{ChangeGroup, Sides};

/// Of each group.
const CHANGES_LISTED: usize = 200;

/// What changed?
#[derive(Clone, Debug, Serialize, TS)]
pub struct Comparison {
    #[serde(skip)]
    pub old_name: String,
    pub typed: Vec<ChangeGroup>,
    pub followed: Vec<Followed>,
    pub curves: Vec<ChartCard>,
}

/// Neither pinning nor playtest data changes the design.
pub(super) fn reviewed<'a>(sides: &Sides<'_>, changes: &'a [TypedChange]) -> Vec<&'a TypedChange> {
    changes.iter().filter(|it| it.field.as_deref() != Some("pinned") && !sides.is_observed(it)).collect()
}

pub fn comparison(sides: &Sides<'_>, versions: &Versions, old_name: &str) -> Comparison {
    Comparison {
        old_name: old_name.to_owned(),
        typed: sides.groups(&reviewed(sides, &changes(sides.old, sides.new)), CHANGES_LISTED),
        followed: sides.followed(),
        curves: sides.curves(versions),
    }
}
