//! Pasted points, as a curve's values, its overrides or its baseline.

use std::collections::BTreeMap;

use prumo_exchange::Pasted;
use prumo_formula::number_text;
use prumo_model::curve::{CurveReader, MAX_LEVELS, Points};
use prumo_model::{DecimalMark, Draft, Json, Project};
use prumo_words::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::baseline::keep_baseline;
use crate::{Answer, Failure};

/// A preview shows this many levels from the start, and then the last.
const LEVELS_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PointList {
    /// The curve's own values: it becomes a curve of typed-in points.
    Points,
    Overrides,
    Baseline,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PointsPreview {
    /// The values are taken for running totals.
    pub cumulative: bool,
    pub count: u32,
    /// The first few, and the last.
    pub levels: Vec<PreviewLevel>,
    /// Why they are read so, and what else the paste changes.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct PreviewLevel {
    pub level: u32,
    pub to_next: Option<f64>,
    pub total: Option<f64>,
}

/// Without a list, the points are only fitted to.
pub fn preview_points(
    project: &Project,
    reader: CurveReader<'_>,
    list: Option<PointList>,
    pasted: Pasted,
) -> Answer<PointsPreview> {
    let Pasted { points, mut notes } = pasted;
    if let Some(list) = list {
        notes.extend(paste(&mut project.draft(), reader, list, &points)?);
    }
    let [steps, totals] = [false, true].map(|cumulative| converted(&points, cumulative, reader).values);
    let count = points.values.len();
    let shown = points.values.keys().enumerate().filter(|(at, _)| *at < LEVELS_SHOWN || at + 1 == count);
    let level = |(_, level): (usize, &u32)| PreviewLevel {
        level: *level,
        to_next: steps.get(level).copied(),
        total: totals.get(level).copied(),
    };
    Ok(PointsPreview {
        cumulative: points.cumulative,
        count: count as u32,
        levels: shown.map(level).collect(),
        notes,
    })
}

pub fn read_points(
    text: &str,
    decimal: DecimalMark,
    cumulative: Option<bool>,
    curve: CurveReader<'_>,
) -> Answer<Pasted> {
    let pasted = prumo_exchange::read_points(text, decimal, cumulative, Some(curve))?;
    pasted.points.span().map_or(Ok(()), |(first, last)| check_span(first, last))?;
    Ok(pasted)
}

fn check_span(first: u32, last: u32) -> Answer<()> {
    if last - first >= MAX_LEVELS || last == u32::MAX {
        return Err(Failure::invalid(format!(
            "Levels {first} to {last} are too many: a curve is limited to 1,000,000."
        )));
    }
    Ok(())
}

fn converted(points: &Points, cumulative: bool, curve: CurveReader<'_>) -> Points {
    points.converted(cumulative, |level| curve.total(level).unwrap_or_default())
}

/// Says what else it changes.
pub fn paste(
    draft: &mut Draft<'_>,
    reader: CurveReader<'_>,
    list: PointList,
    points: &Points,
) -> Answer<Vec<String>> {
    let (curve, mut notes) = (reader.curve, Vec::new());
    let is_other_form = points.cumulative != curve.cumulative;
    let form = |cumulative| if cumulative { "running totals" } else { "values per level" };
    if list == PointList::Points {
        notes.extend(is_other_form.then(|| format!("{} will hold {}.", curve.name, form(points.cumulative))));
        return replace_values(draft, reader, points).map(|more| [notes, more].concat());
    }
    let own_form = form(curve.cumulative);
    let own = converted(points, curve.cumulative, reader);
    let too_few = || Failure::invalid("It takes two running totals to tell what a level costs.");
    let (first, last) = own.span().ok_or_else(too_few)?;
    notes.extend(is_other_form.then(|| format!("They are turned into {own_form}, as {} holds.", curve.name)));
    if list == PointList::Baseline {
        keep_baseline(draft, curve.id, &own.values)?;
        return Ok(notes);
    }
    if is_other_form && points.skips_levels() {
        return Err(Failure::invalid(format!(
            "{} holds {own_form}, and those cannot be worked out from points that skip levels.",
            curve.name
        )));
    }
    let kept = curve.overrides.keys().filter(|level| !own.values.contains_key(level)).count();
    notes.extend((kept > 0).then(|| format!("It keeps {} at other levels.", counted(kept, "override"))));
    let (first, last) = (first.min(curve.start_level), last.max(curve.end_level));
    check_span(first, last)?;
    notes.extend(
        ((first..=last) != curve.levels()).then(|| format!("The curve grows to levels {first} to {last}.")),
    );
    draft.set(curve.id, "start_level", first)?;
    draft.set(curve.id, "end_level", last)?;
    let mut overrides = BTreeMap::clone(&curve.overrides);
    overrides.extend(own.values);
    draft.set_levels(curve.id, "overrides", &overrides)?;
    Ok(notes)
}

/// Takes away whatever would keep the curve from giving the points.
fn replace_values(draft: &mut Draft<'_>, reader: CurveReader<'_>, points: &Points) -> Answer<Vec<String>> {
    let (curve, mut notes) = (reader.curve, Vec::new());
    draft.set_cumulative(curve.id, points.cumulative)?;
    draft.set_points(curve.id, &points.values)?;
    draft.set_levels(curve.id, "overrides", &BTreeMap::new())?;
    let overrides = curve.overrides.len();
    notes.extend((overrides > 0).then(|| format!("They replace {}.", counted(overrides, "override"))));
    let low = curve.clamp_min.filter(|min| points.values.values().any(|it| it < min));
    let high = curve.clamp_max.filter(|max| points.values.values().any(|it| it > max));
    for (field, side, bound) in [("clamp_min", "lowest", low), ("clamp_max", "highest", high)] {
        let Some(bound) = bound else { continue };
        draft.set(curve.id, field, Json::Null)?;
        notes.push(format!("The {side} value, {}, is cleared, since it would cut them.", number_text(bound)));
    }
    Ok(notes)
}
