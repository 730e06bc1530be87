//! The smooth, rising XP curve that brings players to some levels at the times that are wanted.

use prumo_formula::{Error, Rounding, World, name};
use prumo_model::{Change, Id, Project, TimeUnit};

use crate::pace::{ByLevel, Pace, steps, with_steps};
use crate::{CurvePersona, Watch};

const ROUNDS: usize = 8;
/// The relative error at which times are left alone: estimated, and simulated.
const CLOSE: [f64; 2] = [1e-4, 0.01];
/// The shares of each stretch that are held level, tried in turn until the curve nowhere falls.
const PLATEAUS: [f64; 6] = [0.0, 0.3, 0.6, 0.8, 0.9, 1.0];

/// What tells the time to a level.
#[derive(Clone, Copy)]
pub enum Clock<'a> {
    /// The curve's own pacing, perhaps for one of its personas.
    Pacing(Option<&'a CurvePersona>),
    /// A scenario's median player, perhaps of a persona's row.
    Scenario(Id, Option<Id>),
}

#[derive(Clone, Copy)]
pub struct Arrivals<'a> {
    pub curve: Id,
    pub clock: Clock<'a>,
    pub unit: TimeUnit,
    /// Levels, each with the time at which it should be reached. Both rise.
    pub stops: &'a ByLevel,
}

pub struct Reshaped {
    /// It makes the curve one of typed-in points.
    pub change: Change,
    /// When each level is then reached.
    pub times: ByLevel,
    /// The first stop after which levels must take less XP than before it.
    pub falls_after: Option<u32>,
}

/// The levels from one stop to the next.
struct Stretch {
    /// Each with its place on a log scale, and the minutes that one XP takes in it.
    levels: Vec<(f64, f64)>,
    /// The minutes that they should take together.
    minutes: f64,
}

impl Stretch {
    fn ends(&self) -> (f64, f64) {
        (self.levels[0].0, self.levels[self.levels.len() - 1].0)
    }

    /// The logarithm of the XP that would do if all its levels had the same.
    fn level_height(&self) -> f64 {
        libm::log(self.minutes / self.levels.iter().map(|it| it.1).sum::<f64>())
    }
}

/// A monotone cubic through some points (Fritsch and Butland), which goes straight on beyond them.
fn through(points: &[(f64, f64)], x: f64) -> f64 {
    let secant = |at: usize| (points[at + 1].1 - points[at].1) / (points[at + 1].0 - points[at].0);
    let slope = |at: usize| match (at.checked_sub(1).map(secant), (at + 1 < points.len()).then(|| secant(at)))
    {
        (Some(before), Some(after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
        (Some(only), None) | (None, Some(only)) => only,
        // With one point, XP grows in step with the level.
        (None, None) => 1.0,
        _ => 0.0,
    };
    let next = points.partition_point(|it| it.0 < x);
    if next == 0 || next == points.len() {
        let end = next.min(points.len() - 1);
        return points[end].1 + slope(end) * (x - points[end].0);
    }
    let ((x0, y0), (x1, y1)) = (points[next - 1], points[next]);
    let (t, rise) = ((x - x0) / (x1 - x0), y1 - y0);
    let [first, last] = [next - 1, next].map(|at| slope(at) * (x1 - x0));
    y0 + t * (first + t * (3.0 * rise - 2.0 * first - last + t * (first + last - 2.0 * rise)))
}

/// The points, on log scales, of a curve whose stretches each take their minutes.
fn solve(stretches: &[Stretch], plateau: f64) -> Vec<(f64, f64)> {
    let points = |heights: &[f64]| {
        let mut points: Vec<(f64, f64)> = Vec::new();
        for (stretch, height) in stretches.iter().zip(heights) {
            let (low, high) = stretch.ends();
            // Most of a stretch's XP is in its later levels.
            let middle = libm::log(libm::exp(low).midpoint(libm::exp(high)));
            points.extend(
                [middle + (low - middle) * plateau, middle + (high - middle) * plateau].map(|x| (x, *height)),
            );
        }
        points.dedup_by(|a, b| a.0 - b.0 < 1e-12);
        points
    };
    let mut heights: Vec<f64> = stretches.iter().map(Stretch::level_height).collect();
    for _ in 0..60 {
        let curve = points(&heights);
        for (height, stretch) in heights.iter_mut().zip(stretches) {
            let minutes: f64 =
                stretch.levels.iter().map(|(x, per_xp)| libm::exp(through(&curve, *x)) * per_xp).sum();
            *height += 0.7 * libm::log(stretch.minutes / minutes);
        }
    }
    points(&heights)
}

impl Arrivals<'_> {
    /// When each level is reached. Those that a scenario does not reach are left out.
    pub fn times(&self, project: &Project) -> Result<ByLevel, Error> {
        let curve = self.pace().reader(project)?.curve;
        let levels = curve.levels().chain((!curve.cumulative).then_some(curve.end_level + 1));
        let all: Vec<(u32, Result<f64, Error>)> = match self.clock {
            Clock::Pacing(persona) => {
                let own = persona.map(|it| it.apply(project, self.curve)).transpose()?;
                let reader = self.pace().reader(own.as_ref().unwrap_or(project))?;
                levels
                    .map(|it| {
                        (
                            it,
                            if self.unit == TimeUnit::Hours {
                                reader.hours_to(it)
                            } else {
                                reader.days_to(it)
                            },
                        )
                    })
                    .collect()
            }
            Clock::Scenario(scenario, persona) => {
                let name = name::quote(project.name_of(scenario).unwrap_or_default());
                let of = persona
                    .and_then(|it| project.place(it))
                    .map(|it| format!(".of({})", it.label))
                    .unwrap_or_default();
                // Where players leave, the median one reaches nothing.
                let result =
                    if self.unit == TimeUnit::Hours { "hours_if_reached" } else { "days_if_reached" };
                let time = |level| {
                    Ok(project
                        .evaluate(&format!("{name}{of}.{result}({level})"))?
                        .number()
                        .unwrap_or_default())
                };
                levels.map(|it| (it, time(it))).collect()
            }
        };
        let known: ByLevel =
            all.iter().filter_map(|(level, it)| Some((*level, *it.as_ref().ok()?))).collect();
        match all.into_iter().find_map(|(_, it)| it.err()) {
            Some(error) if known.len() < 2 => Err(error),
            _ => Ok(known),
        }
    }

    fn pace(&self) -> Pace<'_> {
        Pace {
            curve: self.curve,
            scenario: if let Clock::Scenario(id, _) = self.clock { Some(id) } else { None },
            stops: self.stops,
        }
    }

    /// Each round shapes the curve by what one XP takes in each level, and then corrects each stretch by how far its
    /// time is off. If it is stopped, it gives the best curve so far.
    pub fn fit(&self, project: &Project, watch: &Watch<()>) -> Result<Reshaped, Error> {
        let (reader, is_simulated) =
            (self.pace().reader(project)?, matches!(self.clock, Clock::Scenario(..)));
        let (curve, mut times) = (reader.curve, self.times(project)?);
        let first = times.keys().next().copied().unwrap_or(curve.start_level);
        if let Some(stop) = self.stops.keys().next().filter(|it| **it <= first) {
            return Err(Error::new(format!(
                "Players begin at level {first}, so level {stop} takes no time."
            )));
        }
        let (place, least) = (
            |level: u32| libm::log(f64::from(level - curve.start_level + 1)),
            libm::pow(10.0, -f64::from(curve.decimals)),
        );
        let bounds: Vec<(u32, f64)> =
            [(first, 0.0)].into_iter().chain(self.stops.iter().map(|it| (*it.0, *it.1))).collect();
        // A scenario's minutes are noisy from level to level, and would make the curve as rough.
        let minutes = if is_simulated { ByLevel::new() } else { self.pace().minutes(project)? };
        let per_xp = |level: u32| {
            minutes
                .get(&level)
                .zip(reader.to_next(level).ok())
                .map(|(minutes, xp)| minutes / xp)
                .filter(|it| it.is_normal())
                .unwrap_or(1.0)
        };
        let stretch = |pair: &[(u32, f64)]| Stretch {
            levels: (pair[0].0..pair[1].0).map(|level| (place(level), per_xp(level))).collect(),
            minutes: (pair[0].0..pair[1].0)
                .map(|level| reader.to_next(level).unwrap_or(least).max(least) * per_xp(level))
                .sum(),
        };
        let mut stretches: Vec<Stretch> = bounds.windows(2).map(stretch).collect();
        let error = |times: &ByLevel| {
            self.stops
                .iter()
                .map(|(level, wanted)| times.get(level).map_or(f64::MAX, |it| (it / wanted - 1.0).abs()))
                .fold(0.0, f64::max)
        };
        let mut best: Option<Reshaped> = None;
        for round in 0..ROUNDS {
            for (stretch, pair) in stretches.iter_mut().zip(bounds.windows(2)) {
                let taken = times
                    .get(&pair[1].0)
                    .zip(times.get(&pair[0].0))
                    .map(|(to, from)| to - from)
                    .filter(|it| *it > 0.0);
                // A stretch that nobody gets through is too dear.
                stretch.minutes *= taken.map_or(0.5, |it| (pair[1].1 - pair[0].1) / it);
            }
            let falls =
                stretches.windows(2).position(|it| it[1].level_height() < it[0].level_height() - 1e-9);
            let mut tries = PLATEAUS.iter().map(|plateau| solve(&stretches, *plateau));
            let points = tries
                .find(|it| falls.is_some() || it.is_sorted_by(|a, b| a.1 <= b.1))
                .unwrap_or_else(|| solve(&stretches, 1.0));
            let xp = |level: u32| {
                project
                    .arithmetic()
                    .round(libm::exp(through(&points, place(level))), Rounding::Nearest, curve.decimals)
                    .max(least)
            };
            let change =
                with_steps(project, &reader, &steps(&reader).map(|level| (level, xp(level))).collect());
            let change = change.map_err(|error| Error::new(error.to_string()))?;
            let measured = self.times(&change.project);
            if (watch.is_stopped)() {
                break;
            }
            times = measured?;
            if best.as_ref().is_none_or(|it| error(&times) <= error(&it.times)) {
                best = Some(Reshaped {
                    change,
                    times: times.clone(),
                    falls_after: falls.map(|at| bounds[at + 1].0),
                });
            }
            (watch.report)((round + 1) as f64 / ROUNDS as f64, &());
            if error(&times) <= CLOSE[usize::from(is_simulated)] {
                break;
            }
        }
        best.ok_or_else(|| Error::new("No curve was found."))
    }
}
