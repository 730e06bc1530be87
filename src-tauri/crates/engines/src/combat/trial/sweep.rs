//! A hit as one stat moves, and the places where that changes the hits to kill.

use prumo_formula::{Arithmetic, Error, Rounding, name};
use prumo_sim::{Control, Growth, Outcome};

use super::kills::Reach;
use super::{Hit, Trial};

const POINTS: i64 = 60;
/// How many breakpoints are searched for, the nearest to the present value first.
const BREAKPOINTS: usize = 8;
const HALF_THE_TIME: Reach = Reach { share: 0.5, hits: 200, pairs: 20_000, runs: 8_000 };

#[derive(Clone, Debug)]
pub struct StatSweep {
    pub present: f64,
    pub points: Vec<StatPoint>,
    /// From the lowest.
    pub breakpoints: Vec<Breakpoint>,
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct StatPoint {
    pub value: f64,
    pub mean: f64,
    pub least: f64,
    pub most: f64,
    /// The fewest that kill at least half the time, if 200 do.
    pub hits: Option<usize>,
}

/// From `value` on, it takes `hits`, and just under it `before`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breakpoint {
    pub value: f64,
    pub before: Option<usize>,
    pub hits: Option<usize>,
}

impl Trial<'_> {
    /// `unit` is 0 for the attacker. Without ends, it runs from 0 to twice the present value.
    pub fn sweep(
        &mut self,
        unit: usize,
        stat: &str,
        ends: [Option<f64>; 2],
        control: &Control,
    ) -> Outcome<StatSweep> {
        let own = self.units[unit].clone();
        let present =
            crate::combat::stats(&own, self.setup.project).into_iter().find(|(it, _)| name::same(it, stat));
        let (_, present) =
            present.ok_or_else(|| Error::new(format!("{} has no number called {stat}.", own.name)))?;
        let from = ends[0].unwrap_or((2.0 * present).min(0.0));
        let to = ends[1].unwrap_or(if present == 0.0 { 1.0 } else { (2.0 * present).max(0.0) });
        if from >= to || !(to - from).is_finite() {
            return Err(Error::new("The range must run from a lower number to a higher one."));
        }
        let is_level = name::same(stat, "level");
        let is_whole = is_level || (present.fract() == 0.0 && to - from > 4.0);
        let decimals = if is_whole { 0 } else { 3 - libm::log10(to - from).floor() as i32 };
        let scale = libm::pow(10.0, decimals.into());
        let (first, last) = ((from * scale).round() as i64, (to * scale).round() as i64);
        let (mut is_exact, is_heavy) = (true, self.hit()?.work > 2000);
        let mut point = |this: &mut Self, place: i64| -> Outcome<StatPoint> {
            let value = Arithmetic::Paper.round(place as f64 / scale, Rounding::Nearest, decimals);
            this.units[unit] = if is_level {
                this.setup.map_row(own.row, &Growth { level: Some(value), ..Growth::default() }, None)?
            } else {
                own.with(stat, value)
            };
            let hit = this.hit()?;
            let kills = this.kills_after(&hit, HALF_THE_TIME)?;
            is_exact &= kills.is_exact;
            let amounts = if Hit::mean(&hit.damage) > 0.0 { &hit.damage } else { &hit.healing };
            let end = |it: Option<&(f64, f64)>| it.map_or(0.0, |it| it.0);
            let (least, most) = (end(amounts.first()), end(amounts.last()));
            Ok(StatPoint { value, mean: Hit::mean(amounts), least, most, hits: kills.hits_for(0.5) })
        };
        let count = last.saturating_sub(first).clamp(1, if is_heavy { POINTS / 5 } else { POINTS });
        let mut points = Vec::new();
        for step in 0..=count {
            control.reach(step as f64 / count as f64)?;
            let place = first + ((last as f64 - first as f64) * step as f64 / count as f64) as i64;
            // A value at which the unit cannot exist, such as no HP, is left out.
            points.extend(point(self, place).ok().map(|point| (place, point)));
        }
        let mut gaps: Vec<_> = points.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let mut breakpoints = Vec::new();
        let away = |(low, high): &((i64, StatPoint), (i64, StatPoint))| {
            (low.1.value - present).max(present - high.1.value)
        };
        while breakpoints.len() < if is_heavy { 2 } else { BREAKPOINTS } {
            control.reach(1.0)?;
            gaps.retain(|(low, high)| low.1.hits != high.1.hits);
            gaps.sort_by(|a, b| away(b).total_cmp(&away(a)));
            let Some((low, high)) = gaps.pop() else { break };
            let place = low.0.midpoint(high.0);
            if place == low.0 || place == high.0 {
                breakpoints.push(Breakpoint { value: high.1.value, before: low.1.hits, hits: high.1.hits });
            } else if let Ok(middle) = point(self, place) {
                gaps.extend([(low, (place, middle)), ((place, middle), high)]);
                points.push((place, middle));
            }
        }
        self.units[unit] = own;
        points.sort_by_key(|(place, _)| *place);
        breakpoints.sort_by(|a, b| a.value.total_cmp(&b.value));
        let points = points.into_iter().map(|(_, point)| point).collect();
        Ok(StatSweep { present, points, breakpoints, is_exact })
    }
}
