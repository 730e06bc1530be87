//! The XP curve that makes each level take the minutes that are wanted.

use std::collections::BTreeMap;

use prumo_formula::{Error, Rounding, World, name};
use prumo_model::curve::{CurveReader, POINTS};
use prumo_model::{Change, Id, Json, ModelError, Project, Scenario};

use crate::Watch;

const MOST_LEVELS: usize = 10_000;
const ROUNDS: usize = 6;
/// The relative error at which a simulated pace is left alone.
const CLOSE: f64 = 0.01;

/// A number for each level.
pub type ByLevel = BTreeMap<u32, f64>;

#[derive(Clone, Copy)]
pub struct Pace<'a> {
    pub curve: Id,
    /// The scenario that says how long levels take. Without one, the curve's own pacing does.
    pub scenario: Option<Id>,
    /// Minutes at some levels. Those between follow straight lines, and those outside keep their XP.
    pub stops: &'a ByLevel,
}

pub struct Paced {
    /// It makes the curve one of typed-in points.
    pub change: Change,
    pub wanted: ByLevel,
    /// What each level then takes.
    pub minutes: ByLevel,
}

impl Pace<'_> {
    /// What each level takes now. The levels that a scenario does not finish are left out.
    pub fn minutes(&self, project: &Project) -> Result<ByLevel, Error> {
        let curve = self.reader(project)?;
        let function = self.scenario.and_then(|id| project.scenario(id)).map(hours_function).transpose()?;
        let hours_to = |function: &str, level: u32| {
            Ok::<_, Error>(project.evaluate(&format!("{function}({level})"))?.number().unwrap_or_default())
        };
        let minutes = |level: u32| match &function {
            Some(function) => Ok((hours_to(function, level + 1)? - hours_to(function, level)?) * 60.0),
            None => curve.minutes_in(level),
        };
        let all: Vec<(u32, Result<f64, Error>)> =
            steps(&curve).map(|level| (level, minutes(level))).collect();
        let known: ByLevel =
            all.iter().filter_map(|(level, it)| Some((*level, *it.as_ref().ok()?))).collect();
        match all.into_iter().find_map(|(_, it)| it.err()) {
            Some(error) if known.is_empty() => Err(error),
            _ => Ok(known),
        }
    }

    pub(crate) fn reader<'p>(&self, project: &'p Project) -> Result<CurveReader<'p>, Error> {
        let curve = project.curve(self.curve).ok_or_else(|| Error::new("The curve was deleted."))?;
        match curve.curve.levels().count() > MOST_LEVELS {
            true => Err(Error::new("A pace can shape a curve of up to 10,000 levels.")),
            false => Ok(curve),
        }
    }

    /// Scales each level's XP by how far its time is off, and again for as long as that helps: a rate may
    /// depend on the XP, and a scenario's does. If it is stopped, it gives the best curve so far.
    pub fn fit(&self, project: &Project, watch: &Watch<()>) -> Result<Paced, Error> {
        let curve = self.reader(project)?;
        let wanted: ByLevel = steps(&curve)
            .filter_map(|level| Some((level, prumo_model::curve::between(self.stops, level)?)))
            .collect();
        let mut xp = steps(&curve)
            .map(|level| Ok((level, curve.to_next(level)?)))
            .collect::<Result<ByLevel, Error>>()?;
        let least = libm::pow(10.0, -f64::from(curve.curve.decimals));
        // A scenario ends on reaching the last level, so that one has no time to be off.
        let mut timed = wanted.clone();
        timed.retain(|level, _| self.scenario.is_none() || *level < curve.curve.end_level);
        let error = |minutes: &ByLevel| {
            let off = |(level, wanted): (&u32, &f64)| {
                minutes.get(level).map_or(1.0, |it| (it / wanted - 1.0).abs())
            };
            timed.iter().map(off).sum::<f64>() / timed.len().max(1) as f64
        };
        let (mut minutes, mut best) = (self.minutes(project)?, None::<(Change, ByLevel)>);
        for round in 0..ROUNDS {
            let mut ratio = 1.0;
            for (level, xp) in xp.iter_mut().filter(|(level, _)| wanted.contains_key(level)) {
                // A level that has no time yet follows the one before it.
                ratio = minutes.get(level).filter(|it| **it > 0.0).map_or(ratio, |it| wanted[level] / it);
                *xp = project
                    .arithmetic()
                    .round(*xp * ratio, Rounding::Nearest, curve.curve.decimals)
                    .max(least);
            }
            let change = with_steps(project, &curve, &xp).map_err(|error| Error::new(error.to_string()))?;
            let measured = self.minutes(&change.project);
            if (watch.is_stopped)() {
                best.get_or_insert((change, ByLevel::new()));
                break;
            }
            minutes = measured?;
            if best.as_ref().is_some_and(|(_, best)| error(best) <= error(&minutes)) {
                break;
            }
            best = Some((change, minutes.clone()));
            (watch.report)((round + 1) as f64 / ROUNDS as f64, &());
            if self.scenario.is_some() && error(&minutes) <= CLOSE {
                break;
            }
        }
        let (change, minutes) = best.ok_or_else(|| Error::new("No curve was found."))?;
        Ok(Paced { change, wanted: timed, minutes })
    }
}

/// How a formula asks a scenario for the hours to a level, up to the opening bracket.
fn hours_function(scenario: &Scenario) -> Result<String, Error> {
    let name = name::quote(&scenario.name);
    let arrivals = scenario.engine().arrivals.as_ref();
    let arrivals =
        arrivals.ok_or_else(|| Error::new(format!("{name} does not say how long levels take.")))?;
    Ok(format!("{name}.{}", arrivals.hours.any))
}

/// The levels that lead to a next one.
pub(crate) fn steps(curve: &CurveReader<'_>) -> impl Iterator<Item = u32> + use<> {
    let last = curve.curve.cumulative.then_some(curve.curve.end_level);
    curve.curve.levels().filter(move |level| Some(*level) != last)
}

pub(crate) fn with_steps(
    project: &Project,
    reader: &CurveReader<'_>,
    steps: &ByLevel,
) -> Result<Change, ModelError> {
    let (curve, mut draft, mut points) = (reader.curve, project.draft(), steps.clone());
    if curve.cumulative {
        let mut total = reader.value(curve.start_level).unwrap_or_default();
        points.insert(curve.start_level, total);
        for (level, step) in steps {
            total = project.arithmetic().round(total + step, Rounding::Nearest, curve.decimals.max(0));
            points.insert(level + 1, total);
        }
    }
    draft.set_levels(curve.id, "points", &points)?;
    draft.set_levels(curve.id, "overrides", &ByLevel::new())?;
    ["clamp_min", "clamp_max"].into_iter().try_for_each(|field| draft.set(curve.id, field, Json::Null))?;
    draft.set(curve.id, "preset", POINTS)?;
    Ok(draft.finish())
}
