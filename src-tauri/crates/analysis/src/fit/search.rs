//! The search for a preset's parameters. Levenberg–Marquardt moves the smooth ones from several starts; those that
//! are levels are searched one at a time.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use prumo_formula::parse_decimal;
use prumo_model::Curve;
use prumo_model::curve::presets::Preset;
use prumo_model::curve::settings::{self, Scale};

use super::{Limits, Point};

/// The search uses this many of the points. The stated errors are over all of them.
const SAMPLE: usize = 120;
/// How many values are tried for a parameter that is a level.
const LEVELS_TRIED: usize = 24;
/// The residual where a preset has no value.
const FAR: f64 = 1e6;
/// How much more the part of an error counts that lies below 0, where no point does.
const NEGATIVE_WEIGHT: f64 = 100.0;

/// The closest curve first, then others in case that one has an impossible value. It takes at least two points.
pub(super) fn closest(
    preset: &'static Preset,
    blank: &Curve,
    points: &[Point],
    limits: Limits,
) -> Vec<Curve> {
    let sample: Vec<Point> =
        points.iter().step_by(points.len().div_ceil(SAMPLE)).chain(points.last()).copied().collect();
    let seed = Trial { preset, curve: blank.clone(), points: &sample, free: Vec::new(), limits };
    let short_and_full = |trial: Trial<'_>| {
        let mut tidied = Trial { points, ..trial.clone() };
        tidied.tidy();
        [tidied.curve, trial.curve]
    };
    candidates(&seed).into_iter().flat_map(short_and_full).collect()
}

#[derive(Clone)]
struct Trial<'a> {
    preset: &'static Preset,
    curve: Curve,
    points: &'a [Point],
    /// The parameters that the descent moves.
    free: Vec<&'static str>,
    limits: Limits,
}

fn is_level(parameter: &str) -> bool {
    settings::find(parameter).is_some_and(|setting| setting.scale == Scale::Level)
}

/// With an offset and without, the better first.
fn candidates<'a>(seed: &Trial<'a>) -> Vec<Trial<'a>> {
    let smooth: Vec<&'static str> =
        seed.preset.parameters.iter().copied().filter(|it| !is_level(it)).collect();
    let free = smooth.iter().copied().filter(|parameter| *parameter != "offset").collect();
    let starts = starts(&Trial { free, ..seed.clone() });
    let Some(plain) = best(starts.into_iter().map(Trial::descend)).map(Trial::search_levels) else {
        return Vec::new();
    };
    if seed.limits.starts_at_zero {
        return vec![plain];
    }
    // An offset is kept only if it earns its place: with a straight line it only trades with the base.
    let shifted = Trial { free: smooth, ..plain.clone() }.descend().search_levels();
    if shifted.cost() < 0.5 * plain.cost() && plain.cost() > 1e-12 {
        vec![shifted, plain]
    } else {
        vec![plain, shifted]
    }
}

fn best<'a>(trials: impl Iterator<Item = Trial<'a>>) -> Option<Trial<'a>> {
    trials.map(|trial| (trial.cost(), trial)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, trial)| trial)
}

/// Guesses from the first point and one further on, since a cap may bend all that follows it.
fn starts<'a>(seed: &Trial<'a>) -> Vec<Trial<'a>> {
    let points = seed.points;
    let (first, last) = (points[0], points[points.len() - 1]);
    let span = last.level - first.level;
    let start = |share: f64| {
        let other = points[((points.len() - 1) as f64 * share).ceil() as usize];
        let (ratio, levels) = (other.size / first.size, other.level - first.level);
        let growth = libm::pow(ratio, 1.0 / levels);
        let mut trial = seed.clone();
        for (name, value) in [
            ("base", first.size / libm::pow(growth, first.level - 1.0)),
            ("growth", growth),
            ("step", (other.value - first.value) / levels),
            ("exponent", libm::log(ratio) / libm::log(other.level.max(2.0) / first.level.max(1.0))),
            ("tier_multiplier", 1.1),
            ("cap_value", other.size),
            ("plateau_start_level", (first.level + span * share * 0.6).round()),
            ("plateau_end_level", (first.level + span * (share * 0.6 + 0.2)).round()),
        ] {
            trial.curve.set_number(name, value);
        }
        trial.anchor();
        trial
    };
    [0.1, 0.3, 0.5, 0.75, 1.0].map(start).into()
}

impl Trial<'_> {
    fn get(&self, name: &str) -> f64 {
        self.curve.number(name).unwrap_or_default()
    }

    fn errors(&self) -> impl Iterator<Item = f64> {
        let works = (self.preset.check)(&self.curve).is_ok();
        self.points.iter().map(move |point| {
            let value = (self.preset.value)(&self.curve, point.level);
            let below_zero = if self.limits.never_negative { value.min(0.0) } else { 0.0 };
            let error = (value - point.value + NEGATIVE_WEIGHT * below_zero) / point.size;
            if works && error.is_finite() { error.clamp(-FAR, FAR) } else { FAR }
        })
    }

    fn cost(&self) -> f64 {
        self.errors().map(|error| error * error).sum()
    }

    fn with(&self, name: &str, value: f64) -> Self {
        let mut trial = self.clone();
        trial.curve.set_number(name, value);
        trial.anchor();
        trial
    }

    /// Where the points start at 0, the offset is no choice: it is what makes the curve start there too.
    fn anchor(&mut self) {
        if self.limits.starts_at_zero {
            self.curve.offset = 0.0;
            let first = (self.preset.value)(&self.curve, self.points[0].level);
            self.curve.offset = if first.is_finite() { 0.0 - first } else { 0.0 };
        }
    }

    fn descend(self) -> Self {
        let (moved, _) = LevenbergMarquardt::new().with_tol(1e-10).with_patience(15).minimize(self.clone());
        if moved.cost() <= self.cost() { moved } else { self }
    }

    /// Tries each level parameter across the points' range, then ever closer around the best.
    fn search_levels(mut self) -> Self {
        let last = self.points[self.points.len() - 1].level;
        let parameters = self.preset.parameters.iter().filter(|parameter| is_level(parameter));
        for name in parameters.clone().chain(parameters) {
            let (mut low, mut high) = (1.0, last);
            loop {
                let stride = ((high - low) / LEVELS_TRIED as f64).ceil().max(1.0);
                let coarse =
                    (0..=LEVELS_TRIED).map(|step| low + stride * step as f64).filter(|level| *level <= high);
                // Tiers are short, and a near miss on their length fits no better than a far one.
                let short = (2..=25).map(f64::from).filter(|_| *name == "tier_step" && high == last);
                let trials = coarse.chain(short).map(|level| self.with(name, level));
                let usable = trials.filter(|trial| (trial.preset.check)(&trial.curve).is_ok());
                self = best([self.clone()].into_iter().chain(usable.map(Self::descend))).unwrap_or(self);
                if stride == 1.0 {
                    break;
                }
                (low, high) = ((self.get(name) - stride).max(1.0), self.get(name) + stride);
            }
        }
        self
    }

    /// Gives each parameter as few digits as cost nothing that shows.
    fn tidy(&mut self) {
        let allowed = self.cost() * 1.05 + 1e-12;
        for name in self.preset.parameters {
            let value = self.get(name);
            let shorter = (0..12).filter_map(|digits| parse_decimal(&format!("{value:.digits$e}"), 0));
            let mut trials = [0.0].into_iter().chain(shorter).map(|value| self.with(name, value));
            if let Some(trial) = trials.find(|trial| trial.cost() <= allowed) {
                *self = trial;
            }
        }
    }
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Trial<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, values: &DVector<f64>) {
        for (name, value) in self.free.iter().zip(values) {
            self.curve.set_number(name, *value);
        }
        self.anchor();
    }

    fn params(&self) -> DVector<f64> {
        DVector::from_iterator(self.free.len(), self.free.iter().map(|name| self.get(name)))
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        Some(DVector::from_iterator(self.points.len(), self.errors()))
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let here = self.residuals()?;
        let slope = |name: &&str| {
            // Toward zero, so that a share at its limit of 1 stays usable.
            let nudge = if self.get(name) == 0.0 { 1e-6 } else { self.get(name) * -1e-7 };
            Some((self.with(name, self.get(name) + nudge).residuals()? - &here) / nudge)
        };
        Some(DMatrix::from_columns(&self.free.iter().map(slope).collect::<Option<Vec<_>>>()?))
    }
}
