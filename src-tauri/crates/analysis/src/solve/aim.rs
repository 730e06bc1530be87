//! Where the search wants each goal, and what it costs to be elsewhere.

use crate::{Goal, Verdict};

/// How much the middle of a band counts, beside being inside it.
const WISH: f64 = 0.02;
/// The cost of a condition that is false.
const UNTRUE: f64 = 4.0;
const ANYWHERE: Zone = Zone(f64::NEG_INFINITY, f64::INFINITY);

/// Logarithmic far from 0, where games are close to linear in it, yet able to cross 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruler {
    /// The size under which it turns linear.
    pub knee: f64,
    pub unit: f64,
}

impl Ruler {
    pub fn place(self, value: f64) -> f64 {
        libm::asinh(value / self.knee) / self.unit
    }

    pub fn value(self, place: f64) -> f64 {
        libm::sinh(place * self.unit) * self.knee
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Zone(f64, f64);

impl Zone {
    /// Above it, more than 0; below it, less.
    pub fn overshoot(self, at: f64) -> f64 {
        at - at.max(self.0).min(self.1)
    }

    fn including(self, at: f64) -> Self {
        Self(self.0.min(at), self.1.max(at))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Aim {
    /// Its unit is about half the band.
    pub ruler: Ruler,
    /// In places on the ruler, each with its weight: safely inside the band, and its middle.
    pub pulls: [(Zone, f64); 2],
    /// The values that are good enough to stop at.
    near: Zone,
    /// The end of a band that has only one. A count that sits right on it needs no margin.
    only_end: Option<f64>,
    half_width: f64,
}

impl Aim {
    /// A goal that is missed at the start is aimed at its middle. One that holds only has to keep holding.
    /// `is_modest` gives up the middle and most of the margin, for goals that leave each other little room.
    pub fn new(goal: &Goal, start: &Verdict, variables: usize, is_modest: bool) -> Self {
        let (min, max) = (goal.band.min.unwrap_or(ANYWHERE.0), goal.band.max.unwrap_or(ANYWHERE.1));
        let middle = goal.band.min.zip(goal.band.max).map(|(min, max)| min.midpoint(max));
        let only_end = goal.band.min.xor(goal.band.max);
        let anchor = middle.or(only_end).unwrap_or(0.0);
        let size = [anchor, start.number().unwrap_or(0.0), 1.0]
            .into_iter()
            .find(|it| *it != 0.0)
            .map_or(1.0, f64::abs);
        let half_width = match middle {
            Some(_) if min < max => max / 2.0 - min / 2.0,
            Some(_) => size * 0.005,
            None => size * 0.1,
        };
        let smallest = start.number().filter(|it| it * anchor > 0.0).map_or(size, |it| size.min(it.abs()));
        let knee = if min > 0.0 || max < 0.0 { smallest / 50.0 } else { size.max(half_width) };
        let ruler = Ruler { knee, unit: half_width / libm::hypot(anchor, knee) };

        let noise = start.noise();
        let inside = |margin: f64| match middle {
            Some(middle) => Zone((min + margin).min(middle), (max - margin).max(middle)),
            None => Zone(min + margin, max - margin),
        };
        let margin = (half_width * 0.1).max(noise * 1.5) * if is_modest { 0.1 } else { 1.0 };
        let holding = start.number().filter(|_| start.is_met() && !goal.is_exact && !goal.is_doubted);
        let (safe, wish, near) = match (holding, middle) {
            (Some(value), _) => (inside(margin).including(value), ANYWHERE, inside(noise).including(value)),
            _ if is_modest => (inside(margin), ANYWHERE, inside(0.0)),
            (None, None) => (inside(margin), ANYWHERE, inside(margin / 2.0)),
            (None, Some(middle)) => {
                let slack = (middle.abs() * 0.001).clamp(half_width * 0.01, half_width * 0.2);
                // Several numbers would each need many digits to hit the very middle.
                let slack = if variables > 1 { slack.max(half_width * 0.1) } else { slack };
                let slack = if start.runs > 0 { (half_width * 0.25).max(noise * 0.3) } else { slack };
                (inside(margin), Zone(middle, middle), Zone(middle - slack, middle + slack))
            }
        };
        let placed = |Zone(low, high)| Zone(ruler.place(low), ruler.place(high));
        Self { ruler, pulls: [(placed(safe), 1.0), (placed(wish), WISH)], near, only_end, half_width }
    }

    pub fn cost_at(&self, place: f64) -> f64 {
        self.pulls.iter().map(|(zone, weight)| weight * zone.overshoot(place).powi(2)).sum()
    }

    pub fn place(&self, verdict: &Verdict) -> Option<f64> {
        verdict.number().map(|value| self.ruler.place(value)).filter(|place| place.is_finite())
    }

    pub fn cost(&self, verdict: &Verdict) -> f64 {
        self.place(verdict).map_or(if verdict.is_met() { 0.0 } else { UNTRUE }, |place| self.cost_at(place))
    }

    /// How far above good enough it is, in half bands. A false condition counts as above.
    pub fn offset(&self, verdict: &Verdict) -> Option<f64> {
        match verdict.number() {
            Some(value) if Some(value) == self.only_end && verdict.is_met() => Some(0.0),
            Some(value) => Some(self.near.overshoot(value) / self.half_width),
            None => verdict.value.is_ok().then(|| f64::from(!verdict.is_met())),
        }
    }
}
