//! Values by level that are no curve yet, and the way between running totals and what each level takes.

use std::collections::BTreeMap;

use prumo_formula::{Arithmetic, Rounding, number_text};

use super::MAX_LEVELS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points {
    pub values: BTreeMap<u32, f64>,
    /// Each value is the total to reach its level, not what it takes to leave it.
    pub cumulative: bool,
}

/// The decimals that it takes to hold each of some values.
pub fn decimals_of(values: &BTreeMap<u32, f64>) -> i32 {
    let places = |value: &f64| {
        let text = number_text(*value);
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let fraction = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        fraction as i32 - exponent.parse::<i32>().unwrap_or(0)
    };
    values.values().map(places).max().unwrap_or(0).clamp(0, 15)
}

/// A point, or the straight line between the two around the level.
pub fn between(values: &BTreeMap<u32, f64>, level: u32) -> Option<f64> {
    let ((&from, &low), (&to, &high)) = (values.range(..=level).next_back()?, values.range(level..).next()?);
    Some(if from == level {
        low
    } else {
        low + (high - low) * f64::from(level - from) / f64::from(to - from)
    })
}

impl Points {
    /// The first level and the last.
    pub fn span(&self) -> Option<(u32, u32)> {
        Some((*self.values.keys().next()?, *self.values.keys().next_back()?))
    }

    pub fn skips_levels(&self) -> bool {
        self.span().is_some_and(|(first, last)| (last - first) as usize >= self.values.len())
    }

    /// The same progress as running totals, or as what each level takes. Levels that the points skip are filled in
    /// on straight lines. `total_at` gives the total that the first level starts from, where the points do not.
    pub fn converted(&self, cumulative: bool, total_at: impl FnOnce(u32) -> f64) -> Self {
        let Some((first, last)) = self.span().filter(|_| cumulative != self.cumulative) else {
            return Self { cumulative, values: self.values.clone() };
        };
        let decimals = decimals_of(&self.values);
        let filled = |level: u32| {
            let on_line =
                || Some(Arithmetic::Paper.round(between(&self.values, level)?, Rounding::Nearest, decimals));
            self.values.get(&level).copied().or_else(on_line).unwrap_or_default()
        };
        // Sums of decimals are rounded back, so that binary noise does not pass for more decimals.
        let tidy = |value: f64, decimals| Arithmetic::Paper.round(value, Rounding::Nearest, decimals);
        let levels = (first..=last.min(u32::MAX - 1)).take(MAX_LEVELS as usize);
        let values: BTreeMap<u32, f64> = if cumulative {
            let start = BTreeMap::from([(first, total_at(first))]);
            let decimals = decimals.max(decimals_of(&start));
            let totals = levels.scan(start[&first], |total, level| {
                *total = tidy(*total + filled(level), decimals);
                Some((level + 1, *total))
            });
            totals.chain(start).collect()
        } else {
            let step = |level| (level, tidy(filled(level + 1) - filled(level), decimals));
            levels.filter(|level| *level < last).map(step).collect()
        };
        Self { cumulative, values: values.into_iter().filter(|(_, value)| value.is_finite()).collect() }
    }
}
