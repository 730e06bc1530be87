//! The curve editor's commands.

use std::collections::BTreeMap;

use prumo_model::curve::{CurveReader, RateRange};
use prumo_model::{DecimalMark, Project};
use prumo_present::curves::{
    Baseline, CurveView, FitSource, FitView, LevelTable, LevelView, PointList, PointsPreview,
};
use prumo_present::show::require;
use prumo_present::{Assignment, ById, Failure, curves};
use prumo_words::counted;

use crate::api::Edited;
use crate::editing::Done;
use crate::targets::live_views;
use crate::{Answer, Workbench};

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

    /// `levels` are timed besides 10, 25, 50, 100, the last, and those with a target. `what_if` is tried without
    /// being stored, as while a slider is held.
    pub fn curve(&self, id: String, levels: Vec<u32>, what_if: Vec<Assignment>) -> Answer<CurveView> {
        let state = self.suppose(&what_if)?;
        self.with_curve(&state.project, &id, |reader, baseline| {
            let table = LevelTable::new(baseline, reader, self.typing());
            Ok(curves::curve_view(
                self.words(),
                &state.project,
                &table,
                &levels,
                live_views(&state),
                state.revision,
            ))
        })
    }

    /// `start` counts from 0, whatever the first level is.
    pub fn levels(
        &self,
        id: String,
        start: u32,
        count: u32,
        what_if: Vec<Assignment>,
    ) -> Answer<Vec<LevelView>> {
        let state = self.suppose(&what_if)?;
        self.with_curve(&state.project, &id, |reader, baseline| {
            Ok(LevelTable::new(baseline, reader, self.typing()).page(start, count))
        })
    }

    pub fn fit(&self, id: String, to: FitSource) -> Answer<Vec<FitView>> {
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

    /// What a paste would do. Without a list, the points are only fitted to.
    pub(crate) fn preview_points(
        &self,
        id: String,
        list: Option<PointList>,
        text: String,
        cumulative: Option<bool>,
    ) -> Answer<PointsPreview> {
        let project = &self.state()?.project;
        let reader = require(&id, |id| project.curve(id))?;
        let pasted = curves::read_points(&text, self.decimal_mark(), cumulative, reader)?;
        curves::preview_points(project, reader, list, pasted)
    }

    /// Takes pasted text: lines of level and value, values alone, or a table with several columns beside its
    /// levels. Overrides are added to those that are there. Empty text clears a baseline. `cumulative` says whether
    /// the values are running totals; without it, that is guessed.
    pub(crate) fn paste_points(
        &self,
        id: String,
        list: PointList,
        text: String,
        cumulative: Option<bool>,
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

    pub(crate) fn set_rate_ranges(&self, id: String, ranges: Vec<RateRange>) -> Answer<Edited> {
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
