//! The producer's questions: are we on target, what changed, and what did it do?
//!
//! The window and the report show the same answers, so their sentences are written here, once.

mod comments;
mod compare;
mod effects;
mod figures;
mod findings;
mod followed;
mod naming;
mod observations;
mod overview;
mod pacing;
mod patch_notes;
mod read_only;
mod report;
mod snapshots;
mod typed;
mod variants;
mod versions;

use std::time::SystemTime;

use prumo_model::{Json, Project};

pub(crate) use naming::row_name;
pub(crate) use variants::typed_overrides;

use crate::Workbench;
use crate::api::ReviewOutline;

#[derive(Default)]
pub(crate) struct Review {
    pub read_only: read_only::ReadOnlyMode,
    loaded: versions::Loaded,
}

/// Seconds since 1970.
pub(crate) fn now() -> Json {
    SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs()).into()
}

/// From seconds since 1970, in this computer's time zone.
pub(crate) fn day_number(time: Option<f64>) -> Option<f64> {
    let local =
        chrono::DateTime::from_timestamp(time? as i64, 0)?.with_timezone(&chrono::Local).naive_local();
    Some(prumo_formula::date::day_number(1970, 1, 1)? + local.and_utc().timestamp() as f64 / 86_400.0)
}

impl Workbench {
    pub(crate) fn review_outline(&self, project: &Project) -> ReviewOutline {
        let charts = project.charts().filter(|it| it.pinned).map(|it| it.id);
        let pinned = project.curves().filter(|it| it.pinned).map(|it| it.id).chain(charts);
        let tested = project.targets().filter(|it| it.observed.is_some()).map(|it| it.id);
        let observed = project.tables().filter(|it| it.observed).map(|it| it.id).chain(tested);
        ReviewOutline {
            snapshots: snapshots::views(project),
            variants: project.variants().map(variants::view).collect(),
            comments: comments::views(project),
            pinned: pinned.map(|id| id.to_string()).collect(),
            observed: observed.map(|id| id.to_string()).collect(),
            what_ifs: self.review.read_only.what_ifs(),
            has_unkept_what_ifs: self.review.read_only.has_unkept(),
        }
    }
}
