//! What changed? It runs no simulation, so it comes before the effects.

use prumo_merge::{TypedChange, changes};

use super::typed::Sides;
use super::versions::Resolved;
use crate::api::{Comparison, Versions};
use crate::{Answer, Workbench};

/// Of each group.
const CHANGES_LISTED: usize = 200;

/// Neither pinning nor playtest data changes the design.
pub(super) fn reviewed<'a>(sides: &Sides<'_>, changes: &'a [TypedChange]) -> Vec<&'a TypedChange> {
    changes.iter().filter(|it| it.field.as_deref() != Some("pinned") && !sides.is_observed(it)).collect()
}

impl Workbench {
    pub fn compare(&self, versions: Versions) -> Answer<Comparison> {
        Ok(self.comparison(&versions, &self.resolve(&versions.old)?, &self.resolve(&versions.new)?))
    }

    pub(super) fn comparison(&self, versions: &Versions, old: &Resolved, new: &Resolved) -> Comparison {
        let sides = Sides::new(self.words(), &old.state.project, &new.state.project);
        Comparison {
            old_name: old.name.clone(),
            typed: sides.groups(&reviewed(&sides, &changes(sides.old, sides.new)), CHANGES_LISTED),
            followed: sides.followed(),
            curves: sides.curves(versions),
        }
    }
}
