//! The curve editor's commands.

mod baseline;
mod fitting;
mod levels;
mod pasting;
mod plot;

use prumo_chart::{Canvas, Chart};
use prumo_model::curve::CurveReader;
use prumo_model::{DecimalMark, Id};

use crate::api::{
    ById, CurvePlot, CurveQuery, CurveView, Edited, Failure, Levels, LevelsQuery, RateRange, SaveChart,
    SetRateRanges,
};
use crate::editing::Done;
use crate::session::Snapshot;
use crate::{Answer, Workbench, targets};
use baseline::Baseline;
use levels::LevelTable;
use prumo_present::show::require;

/// The levels that are always timed, where a curve has them.
const USUAL_STOPS: [u32; 4] = [10, 25, 50, 100];

impl Workbench {
    pub fn curve(&self, query: CurveQuery) -> Answer<CurveView> {
        let snapshot = self.suppose(&query.what_if)?;
        let project = &*snapshot.project;
        let reader = require(&query.id, |id| project.curve(id))?;
        let (curve, targets) = (reader.curve, targets::live_views(&snapshot));
        let kept = self.baseline_project(project, curve);
        let table = LevelTable::new(Baseline::of(project, kept.as_deref(), curve), reader, self.typing());

        let chart = plot::chart(project, &table, &query, &targets);
        let comma = self.decimal_mark() == DecimalMark::Comma;
        let drawing =
            chart.and_then(|chart| prumo_chart::draw(&chart, query.canvas, comma).map_err(Failure::invalid));
        let problem = project.problems().into_iter().find(|problem| problem.place.thing == curve.id);

        let milestones =
            targets.iter().filter_map(|target| target.milestone.as_ref()).filter(|it| it.curve == query.id);
        let asked = query.levels.iter().copied().chain(milestones.map(|it| it.level));
        let mut stops: Vec<u32> = USUAL_STOPS
            .into_iter()
            .filter(|it| *it > curve.start_level)
            .chain([curve.end_level])
            .chain(asked)
            .collect();
        stops.retain(|level| curve.levels().contains(level));
        stops.sort_unstable();
        stops.dedup();

        let range = |it: &prumo_model::curve::RateRange| RateRange {
            from_level: it.from_level,
            to_level: it.to_level,
            xp_per_minute: it.xp_per_minute,
        };
        Ok(CurveView {
            revision: snapshot.revision,
            start_level: curve.start_level,
            level_count: table.count(),
            level_field: table.typed_list().0.to_owned(),
            cumulative: curve.cumulative,
            has_pacing: curve.has_pacing(),
            baseline: table.baseline.as_ref().map(|baseline| baseline.name().to_owned()),
            rate_ranges: curve.rate_ranges.iter().map(range).collect(),
            problem: problem
                .map(|it| it.error.to_string())
                .or_else(|| drawing.as_ref().err().map(Failure::to_string)),
            chart: drawing.ok(),
            metrics: table.metrics(),
            stops: stops.into_iter().map(|level| table.level(level)).collect(),
            targets,
        })
    }

    pub fn levels(&self, LevelsQuery { id, start, count, what_if }: LevelsQuery) -> Answer<Levels> {
        let snapshot = self.suppose(&what_if)?;
        let reader = require(&id, |id| snapshot.project.curve(id))?;
        let kept = self.baseline_project(&snapshot.project, reader.curve);
        let baseline = Baseline::of(&snapshot.project, kept.as_deref(), reader.curve);
        let table = LevelTable::new(baseline, reader, self.typing());
        let indexes = start..start.saturating_add(count).min(table.count());
        Ok(Levels {
            revision: snapshot.revision,
            levels: indexes.map(|at| table.level(reader.curve.start_level + at)).collect(),
        })
    }

    pub(crate) fn save_chart(&self, SaveChart { query, path }: SaveChart) -> Answer<()> {
        let snapshot = self.suppose(&query.what_if)?;
        self.save_plot(&self.plot_curve(&snapshot, &query, None)?, query.canvas, &path)
    }

    /// `against` takes the place of the curve's own baseline.
    fn plot_curve(
        &self,
        snapshot: &Snapshot,
        query: &CurveQuery,
        against: Option<Baseline<'_>>,
    ) -> Answer<Chart> {
        let project = &*snapshot.project;
        let reader = require(&query.id, |id| project.curve(id))?;
        let kept = against.is_none().then(|| self.baseline_project(project, reader.curve)).flatten();
        let baseline = against.or_else(|| Baseline::of(project, kept.as_deref(), reader.curve));
        plot::chart(
            project,
            &LevelTable::new(baseline, reader, self.typing()),
            query,
            &targets::live_views(snapshot),
        )
    }

    /// A curve's chart for a page other than its own, perhaps over another curve with a name.
    pub(crate) fn curve_chart(
        &self,
        snapshot: &Snapshot,
        id: Id,
        plot: CurvePlot,
        against: Option<(CurveReader<'_>, &str)>,
    ) -> Answer<Chart> {
        let canvas = Canvas { width: 0, height: 0, theme: Default::default() };
        let (levels, what_if) = (Vec::new(), Vec::new());
        let query = CurveQuery {
            id: id.to_string(),
            plot,
            log: false,
            notation: Default::default(),
            canvas,
            levels,
            what_if,
        };
        let mut chart =
            self.plot_curve(snapshot, &query, against.map(|(reader, name)| Baseline::Curve(reader, name)))?;
        chart.markers.retain(|marker| marker.band.is_some());
        Ok(chart)
    }

    pub(crate) fn set_rate_ranges(&self, SetRateRanges { id, ranges }: SetRateRanges) -> Answer<Edited> {
        self.edit(|draft| {
            let curve = require(&id, |id| draft.base().curve(id))?.curve;
            draft.set(curve.id, "rate_ranges", serde_json::to_value(ranges).map_err(Failure::internal)?)?;
            Ok(Done::labelled(format!("Change the XP rates of {}", curve.name)))
        })
    }

    pub fn pin_baseline(&self, ById { id }: ById) -> Answer<Edited> {
        self.edit(|draft| {
            let curve = require(&id, |id| draft.base().curve(id))?.curve;
            baseline::keep(draft, curve.id, &draft.present_values(curve.id))?;
            Ok(Done::labelled(format!("Keep the values of {} as its baseline", curve.name)))
        })
    }
}
