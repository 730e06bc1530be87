//! A curve level by level, with its baseline and its marks.

use std::collections::BTreeMap;

use prumo_analysis::{Mark, Metrics};
use prumo_model::curve::{CurveReader, MAX_LEVELS, POINTS};
use prumo_model::{Curve, Typing};
use serde::Serialize;
use ts_rs::TS;

use super::baseline::Baseline;
use crate::Shown;
use crate::show::shown_number;

#[derive(Clone, Debug, Serialize, TS)]
pub struct CurveMetrics {
    #[serde(flatten)]
    pub figures: Metrics,
    pub plateaus: Vec<LevelSpan>,
    pub spikes: Vec<LevelSpan>,
    pub drops: Vec<LevelSpan>,
}

/// Levels in a row, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LevelSpan {
    pub from: u32,
    pub to: u32,
}

/// One level of a curve. What does not apply is blank.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LevelView {
    pub level: u32,
    pub value: Shown,
    /// What an editor of `value` starts with, in the user's locale.
    pub text: String,
    /// Set by hand: an override, or a typed-in point.
    pub typed: bool,
    /// Why `value` is not exact.
    pub estimate: Option<String>,
    /// From this level to the next: `value` itself, unless the curve is `cumulative`.
    pub to_next: Shown,
    /// To reach this level: `value` itself if the curve is `cumulative`.
    pub total: Shown,
    /// Spent in this level.
    pub minutes: Shown,
    pub matches: Shown,
    /// To reach this level.
    pub hours: Shown,
    pub days: Shown,
    pub baseline: Shown,
    pub difference: Shown,
    /// The difference as a fraction of the baseline.
    pub difference_share: Shown,
    pub mark: Option<Mark>,
}

pub struct LevelTable<'a> {
    pub reader: CurveReader<'a>,
    pub baseline: Option<Baseline<'a>>,
    metrics: Option<Metrics>,
    typing: Typing,
}

pub(super) fn level_count(curve: &Curve) -> u32 {
    curve
        .end_level
        .checked_sub(curve.start_level)
        .filter(|span| *span < MAX_LEVELS)
        .map_or(0, |span| span + 1)
}

/// The field that a typed level goes into, and its list.
pub(super) fn typed_list(curve: &Curve) -> (&'static str, &BTreeMap<u32, f64>) {
    if curve.preset == POINTS { ("points", &curve.points) } else { ("overrides", &curve.overrides) }
}

impl<'a> LevelTable<'a> {
    pub fn new(baseline: Option<Baseline<'a>>, reader: CurveReader<'a>, typing: Typing) -> Self {
        Self { reader, baseline, metrics: prumo_analysis::metrics(&reader), typing }
    }

    pub fn metrics(&self) -> Option<CurveMetrics> {
        let figures = self.metrics.clone()?;
        let marks = &figures.marks;
        let spans = |wanted: Mark| {
            let levels: Vec<u32> =
                marks.iter().filter(|(_, mark)| *mark == wanted).map(|(level, _)| *level).collect();
            levels
                .chunk_by(|a, b| a + 1 == *b)
                .map(|run| LevelSpan { from: run[0], to: run[run.len() - 1] })
                .collect()
        };
        let (plateaus, spikes, drops) = (spans(Mark::Plateau), spans(Mark::Spike), spans(Mark::Drop));
        Some(CurveMetrics { figures, plateaus, spikes, drops })
    }

    /// `start` counts from 0, whatever the first level is.
    pub fn page(&self, start: u32, count: u32) -> Vec<LevelView> {
        let curve = self.reader.curve;
        let places = start..start.saturating_add(count).min(level_count(curve));
        places.map(|at| self.level(curve.start_level + at)).collect()
    }

    pub fn level(&self, level: u32) -> LevelView {
        let (reader, curve) = (&self.reader, self.reader.curve);
        let when = |applies: bool, number: &dyn Fn() -> _| {
            if applies { shown_number(number()) } else { Shown::Blank }
        };
        let optional = |number: Option<f64>| {
            number.filter(|it| it.is_finite()).map_or(Shown::Blank, |value| Shown::Number { value })
        };
        let (has_next, is_paced) = (!curve.cumulative || level < curve.end_level, curve.has_pacing());
        let has_matches = curve.match_duration_minutes.is_some_and(|minutes| minutes > 0.0);
        let value = reader.value(level);
        let baseline = self.baseline.as_ref().and_then(|baseline| baseline.value(curve, level));
        let difference = value.as_ref().ok().zip(baseline).map(|(value, baseline)| value - baseline);
        let marks = self.metrics.as_ref().map_or(&[][..], |metrics| &metrics.marks);
        LevelView {
            level,
            text: value.as_ref().map(|value| self.typing.text(*value, false)).unwrap_or_default(),
            value: shown_number(value),
            estimate: reader.approximation(level).map(|it| it.to_string()),
            typed: typed_list(curve).1.contains_key(&level),
            to_next: when(has_next, &|| reader.to_next(level)),
            total: shown_number(reader.total(level)),
            minutes: when(is_paced && has_next, &|| reader.minutes_in(level)),
            matches: when(is_paced && has_next && has_matches, &|| reader.matches_in(level)),
            hours: when(is_paced, &|| reader.hours_to(level)),
            days: when(is_paced && curve.daily_minutes().is_some(), &|| reader.days_to(level)),
            baseline: optional(baseline),
            difference: optional(difference),
            difference_share: optional(
                difference.zip(baseline).map(|(difference, baseline)| difference / baseline.abs()),
            ),
            mark: marks.binary_search_by_key(&level, |(level, _)| *level).ok().map(|at| marks[at].1),
        }
    }
}
