//! A curve from the times at which players should reach some levels.

use prumo_analysis::{Arrivals, ByLevel, Clock, Goal, Input, Solution, Variable, Watch, curve_personas};
use prumo_formula::name;
use prumo_model::curve::POINTS;
use prumo_model::{Curve, Id, Project, TimeUnit};
use prumo_words::Words;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Measured;
use super::overlays::{Overlay, of_values};
use super::paces::{assignment, clocks};
use crate::naming::row_name;
use crate::show::require;
use crate::{Answer, Assignment, Choice, Failure, Picture};

/// A stop that is missed by more than this share is pointed out.
const NOTABLE: f64 = 0.02;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ArrivalRequest {
    pub curve: String,
    /// It times the levels. Without one, the curve's pacing does.
    pub scenario: Option<String>,
    /// A row's key.
    pub persona: Option<String>,
    pub unit: TimeUnit,
    /// Each is a level and its time. With none, the answer only has the present times.
    pub stops: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArrivalView {
    /// Give these to `set` to take the curve.
    pub changes: Vec<Assignment>,
    /// The stops to start from: the curve's milestones, or else some of its present times.
    pub usual: Vec<(u32, f64)>,
    /// When each stop is then reached.
    #[serde(skip)]
    pub reached: Vec<(u32, Option<f64>)>,
    pub times: Picture,
    pub xp: Picture,
    pub warnings: Vec<String>,
}

/// Each is a row's id and its key.
fn personas(project: &Project, curve: &Curve, scenario: Option<Id>) -> Vec<(Id, String)> {
    let table = match scenario.and_then(|id| project.scenario(id)) {
        Some(scenario) => project.scenario_table(scenario, "personas"),
        None => curve.persona_table.and_then(|id| project.table(id)),
    };
    table.into_iter().flat_map(|it| it.rows()).map(|row| (row.id, row.key.to_string())).collect()
}

pub fn arrival_personas(project: &Project, curve: &str, scenario: Option<&str>) -> Answer<Vec<Choice>> {
    let (curve, scenario) =
        (require(curve, |id| project.curve(id))?.curve, scenario.map(str::parse).transpose()?);
    Ok(personas(project, curve, scenario)
        .into_iter()
        .map(|(id, key)| Choice::new(key, row_name(project, id)))
        .collect())
}

fn vet(curve: &Curve, stops: &[(u32, f64)], unit: TimeUnit, words: Words) -> Answer<()> {
    let (first, last) = (curve.start_level + 1, curve.end_level + u32::from(!curve.cumulative));
    let refuse = |cause: String| Err(Failure::invalid(cause));
    if let Some((level, _)) = stops.iter().find(|(level, _)| !(first..=last).contains(level)) {
        return refuse(format!(
            "Level {level} cannot be a stop: players reach the levels {first} to {last}."
        ));
    }
    if let Some((level, _)) = stops.iter().find(|(_, time)| !(time.is_finite() && *time > 0.0)) {
        return refuse(format!("The time to level {level} must be above 0."));
    }
    match stops.windows(2).find(|it| it[1].1 <= it[0].1 || it[1].0 == it[0].0) {
        Some(&[(a, _), (b, _)]) if a == b => refuse(format!("Level {a} has two times.")),
        Some(&[(a, before), (b, _)]) => refuse(format!(
            "Level {b} must come later than level {a}, which comes after {}.",
            words.amount(before, if unit == TimeUnit::Hours { "h" } else { "days" })
        )),
        _ => Ok(()),
    }
}

pub fn arrivals(
    words: Words,
    project: &Project,
    mut request: ArrivalRequest,
    watch: &Watch<()>,
) -> Answer<ArrivalView> {
    let (curve, unit) = (require(&request.curve, |id| project.curve(id))?.curve, request.unit);
    let scenario =
        request.scenario.as_deref().map(|id| require(id, |id| project.scenario(id))).transpose()?;
    if let Some(other) = scenario.filter(|own| clocks(project).all(|it| it.id != own.id)) {
        return Err(Failure::invalid(format!("{} has no levels to time.", other.name)));
    }
    request.stops.sort_by_key(|it| it.0);
    vet(curve, &request.stops, unit, words)?;
    let (scenario, stops) = (scenario.map(|it| it.id), request.stops.iter().copied().collect::<ByLevel>());
    let row = |wanted: &String| {
        let all = personas(project, curve, scenario);
        all.iter().find(|it| name::same(&it.1, wanted)).map(|it| it.0).ok_or_else(|| {
            let hint = if all.is_empty() {
                " Give its pacing a table of personas first.".to_owned()
            } else {
                prumo_sim::did_you_mean(wanted, all.iter().map(|it| &it.1))
            };
            Failure::invalid(format!("There is no persona {wanted}.{hint}"))
        })
    };
    let row = request.persona.as_ref().map(row).transpose()?;
    let own = if scenario.is_none() && row.is_some() { curve_personas(project, curve)? } else { Vec::new() };
    let clock = scenario
        .map_or(Clock::Pacing(own.iter().find(|it| Some(it.row) == row)), |it| Clock::Scenario(it, row));
    let arrivals = Arrivals { curve: curve.id, clock, unit, stops: &stops };
    let now = arrivals.times(project)?;
    let reshaped = (!stops.is_empty()).then(|| arrivals.fit(project, watch)).transpose()?;

    let (noun, symbol) = if unit == TimeUnit::Hours { ("play time", "h") } else { ("calendar time", "days") };
    let points = |values: &ByLevel| values.iter().map(|(level, value)| (f64::from(*level), *value)).collect();
    let overlay = Overlay {
        measured: Measured::named(
            format!("{} {noun} to a level", if scenario.is_some() { "Simulated" } else { "Estimated" }),
            symbol,
        ),
        now: points(&now),
        proposed: reshaped.as_ref().map(|it| points(&it.times)).unwrap_or_default(),
        stops: points(&stops),
        rows: Vec::new(),
    };
    let reached: Vec<_> = stops
        .keys()
        .map(|level| (*level, reshaped.as_ref().and_then(|it| it.times.get(level).copied())))
        .collect();
    let missed = reached.iter().filter_map(|(level, time)| match time {
        Some(time) if (time / stops[level] - 1.0).abs() <= NOTABLE => None,
        Some(time) => Some(format!(
            "Level {level} comes at {}, and not at {}.",
            words.amount(*time, symbol),
            words.amount(stops[level], symbol)
        )),
        None => Some(format!("Players do not reach level {level}.")),
    });
    let falls = reshaped.as_ref().and_then(|it| it.falls_after).map(|level| {
        format!("No rising curve meets these times: the levels after {level} must take less XP than those before. Give them more time.")
    });
    Ok(ArrivalView {
        changes: reshaped.iter().flat_map(|it| &it.change.edits).filter_map(assignment).collect(),
        usual: usual_stops(project, curve, unit, &now),
        times: overlay.picture(words).keep(),
        xp: of_values([project, reshaped.as_ref().map_or(project, |it| &it.change.project)], curve.id)
            .picture(words)
            .keep(),
        warnings: falls.into_iter().chain(missed).collect(),
        reached,
    })
}

fn usual_stops(project: &Project, curve: &Curve, unit: TimeUnit, now: &ByLevel) -> Vec<(u32, f64)> {
    let wanted = project.targets().filter_map(|target| {
        let milestone = project.milestone(target.id).filter(|it| it.curve == curve.id && it.unit == unit)?;
        Some((milestone.level, target.min.or(target.max)?.midpoint(target.max.or(target.min)?)))
    });
    let mut stops: ByLevel = wanted.collect();
    if stops.is_empty() {
        let last = now.keys().next_back().map_or(0, |it| curve.end_level.min(*it));
        let present = [10, 25, 50, 100]
            .map(|share| last * share / 100)
            .into_iter()
            .filter_map(|it| Some((it, *now.get(&it)?)));
        stops.extend(present.map(|(level, time)| (level, prumo_words::round_significant(time, 2))));
    }
    let mut latest = 0.0;
    stops.into_iter().filter(|it| it.1 > latest && std::mem::replace(&mut latest, it.1) < it.1).collect()
}

/// The curve whose preset keeps a solve from meeting its milestones, with their unit.
pub fn rigid_curve(
    project: &Project,
    (variables, goals): (&[Variable], &[Goal]),
    solution: &Solution,
) -> Option<(Id, TimeUnit)> {
    let milestone = |goal: &Goal| project.milestone(goal.target?);
    let missed = solution.obstacles.iter().find_map(|(goal, _)| milestone(&goals[*goal]))?;
    let levels: std::collections::HashSet<u32> =
        goals.iter().filter_map(milestone).filter(|it| it.curve == missed.curve).map(|it| it.level).collect();
    let is_varied =
        variables.iter().any(|it| matches!(&it.input, Input::Number(slot) if slot.id == missed.curve));
    (is_varied && levels.len() > 1 && project.content().curve(missed.curve)?.preset != POINTS)
        .then_some((missed.curve, missed.unit))
}
