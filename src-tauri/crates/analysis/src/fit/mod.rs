//! Finds, for each preset, the curve that comes closest to given points.
//!
//! A fit is a whole curve, and its errors are those of that curve's rounded values. They are relative, so the first
//! levels count as much as the last.

mod search;

use prumo_formula::Arithmetic;
use prumo_model::Curve;
use prumo_model::curve::presets::{self, Preset};
use prumo_model::curve::{MAX_LEVELS, Points};
use prumo_words::round_significant;

#[derive(Clone, Debug)]
pub struct Fit {
    pub preset: &'static Preset,
    pub parameters: Vec<(&'static str, f64)>,
    /// With the levels, the rounding and the form that the errors hold for, and no clamps or overrides.
    pub curve: Curve,
    /// Errors are fractions of each point's value.
    pub average_error: f64,
    pub worst_error: f64,
    pub worst_level: u32,
}

impl Fit {
    /// Of presets that fit alike, the one with fewer parameters is better.
    fn rank(&self) -> f64 {
        (self.average_error + 1e-4) * (1.0 + 0.1 * self.parameters.len() as f64)
    }
}

/// The best comes first. A preset is left out if it gives a value that the points rule out, such as a negative cost.
pub fn fit(points: &Points, decimals: i32, arithmetic: Arithmetic) -> Vec<Fit> {
    fit_in_form(points, points, decimals, arithmetic)
}

/// As `fit`, but running totals give curves of values per level where those add up closer to them. Most games
/// shape what a level costs, and the sum of a preset is seldom a preset.
pub fn fit_in_either_form(points: &Points, decimals: i32, arithmetic: Arithmetic) -> Vec<Fit> {
    let as_given = fit(points, decimals, arithmetic);
    if !points.cumulative || points.skips_levels() || points.values.values().next() != Some(&0.0) {
        return as_given;
    }
    let per_level = fit_in_form(points, &points.converted(false, |_| 0.0), decimals, arithmetic);
    let best = |fits: &[Fit]| fits.first().map_or(f64::INFINITY, Fit::rank);
    if best(&per_level) < best(&as_given) { per_level } else { as_given }
}

/// Shapes curves after `shape`, which is `wanted` in the form that the curves are to have.
fn fit_in_form(wanted: &Points, shape: &Points, decimals: i32, arithmetic: Arithmetic) -> Vec<Fit> {
    let span = wanted.span().filter(|(first, last)| shape.values.len() >= 3 && last - first < MAX_LEVELS);
    let Some((start_level, end_level)) = span else { return Vec::new() };
    let mut blank = Curve::default();
    (blank.start_level, blank.end_level) = (start_level, end_level);
    (blank.decimals, blank.cumulative) = (decimals, shape.cumulative);
    let (limits, aims, points) = (Limits::of(shape, decimals), Point::all(shape), Point::all(wanted));

    let measure = |preset: &'static Preset, curve: Curve| {
        (preset.check)(&curve).ok()?;
        let value = |level: u32| curve.finish((preset.value)(&curve, f64::from(level)), arithmetic).ok();
        let mut values: Vec<f64> =
            curve.levels().map(value).collect::<Option<_>>().filter(|it: &Vec<f64>| limits.allow(it))?;
        if wanted.cumulative && !curve.cumulative {
            let mut total = 0.0;
            values.iter_mut().for_each(|value| (*value, total) = (total, total + *value));
        }
        let errors = points.iter().map(|point| {
            let (level, value) = (point.level as u32, values[(point.level as u32 - start_level) as usize]);
            let is_exact = Arithmetic::Paper.equal(value, point.value);
            (level, if is_exact { 0.0 } else { (value - point.value).abs() / point.size })
        });
        let (worst_level, worst_error) = errors.clone().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let average_error = errors.map(|(_, error)| error).sum::<f64>() / points.len() as f64;
        let parameters =
            preset.parameters.iter().filter_map(|name| Some((*name, curve.number(name)?))).collect();
        average_error.is_finite().then_some(Fit {
            preset,
            parameters,
            curve,
            average_error,
            worst_error,
            worst_level,
        })
    };
    // The search sees neither the curve's rounding nor what shortening all the parameters at once would do.
    let rounder = |fit: &Fit, digits: u32| {
        let mut curve = fit.curve.clone();
        for (name, value) in &fit.parameters {
            curve.set_number(name, round_significant(*value, digits));
        }
        measure(fit.preset, curve)
            .filter(|it| it.average_error <= fit.average_error && it.worst_error <= fit.worst_error)
    };
    let fit_preset = |preset| {
        let fit = search::closest(preset, &blank, &aims, limits)
            .into_iter()
            .find_map(|curve| measure(preset, curve))?;
        Some((1..=4).find_map(|digits| rounder(&fit, digits)).unwrap_or(fit))
    };
    let mut fits: Vec<Fit> = presets::ALL.iter().filter_map(fit_preset).collect();
    fits.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
    fits
}

#[derive(Clone, Copy)]
struct Point {
    level: f64,
    value: f64,
    /// What its error is a fraction of. A point at 0 is held against the smallest other one.
    size: f64,
}

impl Point {
    fn all(Points { values, .. }: &Points) -> Vec<Self> {
        let sizes = values.values().map(|value| value.abs());
        let least = sizes.filter(|size| *size > 0.0).reduce(f64::min).unwrap_or(1.0);
        let point = |(level, value): (&u32, &f64)| Self {
            level: f64::from(*level),
            value: *value,
            size: value.abs().max(least),
        };
        values.iter().map(point).collect()
    }
}

/// What holds for all the points, and so must hold at every level of a fit.
#[derive(Clone, Copy)]
struct Limits {
    never_negative: bool,
    always_positive: bool,
    starts_at_zero: bool,
    /// The values are running totals, and no level's step is negative.
    never_falls: bool,
    /// The values are running totals, and every level's step is above 0.
    always_rises: bool,
}

impl Limits {
    fn of(Points { values, cumulative }: &Points, decimals: i32) -> Self {
        // Between points that are far apart, a slow rise may round to none.
        let least_step = 0.999 * libm::pow(10.0, -f64::from(decimals));
        let rises = |a: &(&u32, &f64), b: &(&u32, &f64)| b.1 - a.1 >= least_step * f64::from(b.0 - a.0);
        Self {
            never_negative: values.values().all(|it| *it >= 0.0),
            always_positive: values.values().all(|it| *it > 0.0),
            starts_at_zero: values.values().next() == Some(&0.0),
            never_falls: *cumulative && values.values().is_sorted(),
            always_rises: *cumulative && values.iter().is_sorted_by(rises),
        }
    }

    fn allow(self, values: &[f64]) -> bool {
        (!self.never_negative || values.iter().all(|it| *it >= 0.0))
            && (!self.always_positive || values.iter().all(|it| *it > 0.0))
            && (!self.starts_at_zero || values.first() == Some(&0.0))
            && (!self.never_falls || values.is_sorted())
            && (!self.always_rises || values.is_sorted_by(|a, b| a < b))
    }
}
