//! The commands for reviewing: the overview, versions and what changed between them, comments and the report.

mod comments;
mod comparing;
mod pacing;
mod read_only;
mod report;
mod snapshots;
mod variants;
mod versions;

use std::time::SystemTime;

use prumo_model::{Json, Project};
use prumo_present::review::{ChartCard, CommentView, Overview, SnapshotView, VariantView};
use prumo_present::show::require;
use prumo_present::{ById, Nothing, Problem, review};
use prumo_sim::Simulator;
use serde::Serialize;
use ts_rs::TS;

use crate::targets::live_views;
use crate::{Answer, Workbench, outline};

pub(crate) use self::variants::typed_overrides;

/// The state of the review, which is always in sight.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReviewOutline {
    pub snapshots: Vec<SnapshotView>,
    pub variants: Vec<VariantView>,
    pub comments: Vec<CommentView>,
    /// The ids of the charts and curves on the overview.
    pub pinned: Vec<String>,
    /// The ids of the tables of playtest data, and of the targets that read some.
    pub observed: Vec<String>,
    /// In read-only mode, the what-ifs, such as `xp.growth = 1.2`. Otherwise null.
    pub what_ifs: Option<Vec<String>>,
    /// No variant holds them, so they end with read-only mode.
    pub has_unkept_what_ifs: bool,
}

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

fn problems(project: &Project) -> Vec<Problem> {
    outline::problems_in(project, 1).iter().map(|it| outline::problem(project, it)).collect()
}

impl Workbench {
    pub fn overview(&self, _: Nothing) -> Answer<Overview> {
        let (state, words) = (self.state()?, self.words());
        // An empty simulator, so that whether a chart is simulated does not depend on what was run before.
        let idle = Simulator::default().recalling();
        let pinned = review::pinned_cards(words, &idle.attach(&state.project));
        let problems = [problems(&state.project), self.listed_conflicts()?].concat();
        Ok(review::overview(words, &state.project, live_views(&state), pinned, problems))
    }

    pub fn simulate_card(&self, ById { id }: ById) -> Answer<ChartCard> {
        self.simulating(|project, _, job| {
            require(&id, |id| review::card(self.words(), project, id, &|row, rows| job.begin(row, rows)))
        })
    }

    pub(crate) fn review_outline(&self, project: &Project) -> ReviewOutline {
        let tested = project.targets().filter(|it| it.observed.is_some()).map(|it| it.id);
        let observed = project.tables().filter(|it| it.observed).map(|it| it.id).chain(tested);
        ReviewOutline {
            snapshots: review::snapshot_views(project),
            variants: project.variants().map(review::variant_view).collect(),
            comments: review::comment_views(project),
            pinned: review::pinned(project).map(|id| id.to_string()).collect(),
            observed: observed.map(|id| id.to_string()).collect(),
            what_ifs: self.review.read_only.what_ifs(),
            has_unkept_what_ifs: self.review.read_only.has_unkept(),
        }
    }
}
