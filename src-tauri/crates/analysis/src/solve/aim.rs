//! Where the search wants each goal, and what it costs to be elsewhere.

use super::AimAt;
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

    /// A share of the way from this zone to another.
    fn toward(self, other: Self, share: f64) -> Self {
        Self(self.0 + (other.0 - self.0) * share, self.1 + (other.1 - self.1) * share)
    }
}

/// How much a search asks of all its goals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ambition {
    pub aim_at: AimAt,
    /// From 0, for the middle of a band, to 1, for anywhere that is safely inside it.
    pub leeway: f64,
    /// Gives up the middle and most of the margin, for goals that leave each other little room.
    pub is_modest: bool,
}

impl Ambition {
    pub fn new(aim_at: AimAt) -> Self {
        Self { aim_at, leeway: f64::from(aim_at == AimAt::Inside), is_modest: false }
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
    /// The values that a longer run should find inside the band too.
    clear: Zone,
    /// The ends that are good enough themselves: a count that sits right on one needs no margin.
    good_ends: [Option<f64>; 2],
    half_width: f64,
}

impl Aim {
    /// A goal that is missed at the start is aimed as `ambition` says. One that holds only has to keep holding.
    pub fn new(goal: &Goal, start: &Verdict, variables: usize, ambition: Ambition) -> Self {
        let (min, max) = (goal.wanted.min.unwrap_or(ANYWHERE.0), goal.wanted.max.unwrap_or(ANYWHERE.1));
        let middle = goal.wanted.min.zip(goal.wanted.max).map(|(min, max)| min.midpoint(max));
        let anchor = middle.or(goal.wanted.min).or(goal.wanted.max).unwrap_or(0.0);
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

        let noise = goal.noise.unwrap_or(0.0);
        let is_inside = ambition.aim_at == AimAt::Inside && !goal.is_exact;
        // A sure verdict may take 16 times the runs, which have a quarter of the noise. More spares those runs.
        let for_noise = match middle {
            _ if is_inside => 0.6 * noise,
            Some(_) => (half_width / 2.0).clamp(0.6 * noise, 1.5 * noise),
            None => 1.5 * noise,
        };
        let margin = |end: f64| {
            let least = if is_inside {
                (end.abs() * 0.01).clamp(half_width * 0.001, half_width * 0.1)
            } else {
                half_width * 0.1
            };
            least.max(for_noise).min(if middle.is_some() { half_width * 0.75 } else { f64::INFINITY })
        };
        let inside = |share: f64| match middle {
            Some(middle) => {
                Zone((min + share * margin(min)).min(middle), (max - share * margin(max)).max(middle))
            }
            None => Zone(min + share * margin(min), max - share * margin(max)),
        };
        let safe = inside(if ambition.is_modest { 0.1 } else { 1.0 });
        let nearly_safe = inside(if noise > 0.0 { 0.75 } else { 0.5 });
        let clear = if noise > 0.0 && !goal.is_exact { nearly_safe } else { ANYWHERE };
        let holding = start.number().filter(|_| start.is_met() && !goal.is_exact && !goal.is_doubted);
        let (safe, wish, near) = match (holding, middle) {
            (Some(value), _) => (safe.including(value), ANYWHERE, clear.including(value)),
            _ if ambition.is_modest => (safe, ANYWHERE, ANYWHERE),
            (None, None) => (safe, ANYWHERE, nearly_safe),
            (None, Some(middle)) => {
                let slack = (middle.abs() * 0.001).clamp(half_width * 0.01, half_width * 0.2);
                // Several numbers would each need many digits to hit the very middle.
                let slack = if variables > 1 { slack.max(half_width * 0.1) } else { slack };
                let slack = match goal.noise {
                    Some(noise) if goal.is_exact => (half_width * 0.25).max(noise * 0.3),
                    Some(_) => half_width * 0.25,
                    None => slack,
                };
                let leeway = if goal.is_exact { 0.0 } else { ambition.leeway };
                let near = Zone(middle - slack, middle + slack).toward(nearly_safe, leeway);
                (safe, Zone(middle, middle).toward(safe, leeway), near)
            }
        };
        let near =
            if goal.is_exact && !ambition.is_modest { near } else { Zone(near.0.max(min), near.1.min(max)) };
        let are_ends_good = noise == 0.0 && (is_inside || middle.is_none());
        let good_ends = [goal.wanted.min, goal.wanted.max].map(|end| end.filter(|_| are_ends_good));
        let placed = |Zone(low, high)| Zone(ruler.place(low), ruler.place(high));
        Self { ruler, pulls: [(placed(safe), 1.0), (placed(wish), WISH)], near, clear, good_ends, half_width }
    }

    /// On the ruler, how far the wanted zone is from the edge of the safe one.
    pub fn depth(&self) -> f64 {
        let [(safe, _), (wish, _)] = self.pulls;
        [wish.0 - safe.0, safe.1 - wish.1].into_iter().filter(|it| it.is_finite()).fold(0.0, f64::max)
    }

    /// Whether it is met by enough that noise should not undo it.
    pub fn is_clear(&self, verdict: &Verdict) -> bool {
        let is_clear = |value: f64| self.clear.overshoot(value) == 0.0 || self.near.overshoot(value) == 0.0;
        verdict.is_met() && verdict.number().is_none_or(is_clear)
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
            _ if !verdict.caveats.is_empty() => None,
            Some(value) if self.good_ends.contains(&Some(value)) && verdict.is_met() => Some(0.0),
            Some(value) => Some(self.near.overshoot(value) / self.half_width),
            None => verdict.value.is_ok().then(|| f64::from(!verdict.is_met())),
        }
    }
}
