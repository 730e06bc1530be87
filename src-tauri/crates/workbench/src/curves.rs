//! The curve editor's commands.

use std::collections::BTreeMap;

use prumo_model::curve::CurveReader;
use prumo_model::{DecimalMark, Project};
use prumo_present::curves::{
    Baseline, CurveView, FitSource, FitView, LevelTable, LevelView, PointList, PointsPreview, RateRange,
};
use prumo_present::show::require;
use prumo_present::{Assignment, ById, Failure, curves};
use prumo_words::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Edited;
use crate::editing::Done;
use crate::targets::live_views;
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct CurveQuery {
    pub id: String,
    /// Levels to time besides 10, 25, 50, 100, the last, and those with a target.
    pub levels: Vec<u32>,
    /// Values to try without storing them, as while a slider is held.
    pub what_if: Vec<Assignment>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct LevelsQuery {
    pub id: String,
    /// Counted from 0, whatever the first level is.
    pub start: u32,
    pub count: u32,
    pub what_if: Vec<Assignment>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Levels {
    pub revision: u32,
    pub levels: Vec<LevelView>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetRateRanges {
    pub id: String,
    pub ranges: Vec<RateRange>,
}

/// Takes pasted text: lines of level and value, values alone, or a table with several columns beside its levels.
/// Overrides are added to those that are there. Empty text clears a baseline.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PastePoints {
    pub id: String,
    pub list: PointList,
    pub text: String,
    /// Whether the values are running totals. Null leaves it to a guess.
    pub cumulative: Option<bool>,
}

/// Asks what a paste would do.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PointsQuery {
    pub id: String,
    /// Null for points that are only fitted to.
    pub list: Option<PointList>,
    pub text: String,
    pub cumulative: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FitQuery {
    pub id: String,
    pub to: FitSource,
}

impl Workbench {
    /// Gives `work` a curve and its baseline, which may have to be unpacked from a snapshot.
    pub(crate) fn with_curve<T>(
        &self,
        project: &Project,
        id: &str,
        work: impl for<'a> FnOnce(CurveReader<'a>, Option<Baseline<'a>>) -> Answer<T>,
    ) -> Answer<T> {
        let reader = require(id, |id| project.curve(id))?;
        let kept = self.baseline_project(project, reader.curve);
        work(reader, Baseline::of(project, kept.as_deref(), reader.curve))
    }

    pub fn curve(&self, CurveQuery { id, levels, what_if }: CurveQuery) -> Answer<CurveView> {
        let state = self.suppose(&what_if)?;
        self.with_curve(&state.project, &id, |reader, baseline| {
            let table = LevelTable::new(baseline, reader, self.typing());
            Ok(curves::curve_view(&state.project, &table, &levels, live_views(&state), state.revision))
        })
    }

    pub fn levels(&self, LevelsQuery { id, start, count, what_if }: LevelsQuery) -> Answer<Levels> {
        let state = self.suppose(&what_if)?;
        self.with_curve(&state.project, &id, |reader, baseline| {
            let levels = LevelTable::new(baseline, reader, self.typing()).page(start, count);
            Ok(Levels { revision: state.revision, levels })
        })
    }

    pub fn fit(&self, FitQuery { id, to }: FitQuery) -> Answer<Vec<FitView>> {
        Ok(self.fit_curve(&self.state()?.project, &id, to, self.decimal_mark())?.0)
    }

    /// The fits, and how pasted text was read.
    pub(crate) fn fit_curve(
        &self,
        project: &Project,
        id: &str,
        to: FitSource,
        decimal: DecimalMark,
    ) -> Answer<(Vec<FitView>, Vec<String>)> {
        self.with_curve(project, id, |reader, baseline| curves::fit(project, reader, baseline, to, decimal))
    }

    pub(crate) fn preview_points(
        &self,
        PointsQuery { id, list, text, cumulative }: PointsQuery,
    ) -> Answer<PointsPreview> {
        let project = &self.state()?.project;
        let reader = require(&id, |id| project.curve(id))?;
        let pasted = curves::read_points(&text, self.decimal_mark(), cumulative, reader)?;
        curves::preview_points(project, reader, list, pasted)
    }

    pub(crate) fn paste_points(
        &self,
        PastePoints { id, list, text, cumulative }: PastePoints,
    ) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let reader = require(&id, |id| project.curve(id))?;
            let name = &reader.curve.name;
            if list == PointList::Baseline && text.trim().is_empty() {
                curves::keep_baseline(draft, reader.curve.id, &BTreeMap::new())?;
                return Ok(Done::labelled(format!("Clear the baseline of {name}")));
            }
            let points = curves::read_points(&text, self.decimal_mark(), cumulative, reader)?.points;
            curves::paste(draft, reader, list, &points)?;
            Ok(Done::labelled(format!("Paste {} into {name}", counted(points.values.len(), "level"))))
        })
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
            curves::keep_baseline(draft, curve.id, &draft.present_values(curve.id))?;
            Ok(Done::labelled(format!("Keep the values of {} as its baseline", curve.name)))
        })
    }
}
