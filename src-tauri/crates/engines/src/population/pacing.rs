//! A scenario's timeline of milestones, and the assumption about its players that a fit to playtests moves.

use prumo_formula::name;
use prumo_model::engine::Role;
use prumo_model::{Project, Scenario, Slot, Target};
use prumo_present::timeline::{
    Arrival, Evidence, OBSERVED, Observation, Timeline, Times, add_observations, day,
};
use prumo_present::{Answer, Failure, TimeUnit};
use prumo_sim::{Argument, ScenarioVariant};
use prumo_words::{Words, listed, title};

use super::{
    Mark, MilestoneTimes, PersonaTimes, Players, Timing, milestone_times, personas, segments, variant_of,
};

/// A share of players who never arrive is worth a sentence from here on.
const NOTABLE: f64 = 0.05;

pub(crate) fn variants(project: &Project, scenario: &Scenario) -> Vec<ScenarioVariant> {
    segments(project, scenario.id)
        .unwrap_or_default()
        .iter()
        .map(|it| variant_of(scenario.id, it.as_ref()))
        .collect()
}

/// The cell of the target's persona that has the role for the target's unit.
pub(crate) fn assumption(
    project: &Project,
    scenario: &Scenario,
    target: &Target,
    role: impl Fn(TimeUnit) -> &'static Role,
) -> Option<Slot> {
    let timing = Timing::of(scenario, target)?;
    let persona = personas(project, scenario.id).ok()?.into_iter().find(|it| timing.is_of(Some(it)))?;
    let (table, row) = project.row_of(persona.row)?;
    Some(Slot::new(row.id, project.connection(scenario, table, role(timing.unit).names)?.column?.id))
}

pub(crate) fn timeline<R: Players>(
    words: Words,
    project: &Project,
    scenario: &Scenario,
) -> Answer<Option<Timeline>> {
    let all = match milestone_times::<R>(project, scenario.id) {
        Ok(all) => all,
        Err(error) if error.is_unsimulated() => return Err(Failure::outdated()),
        Err(_) => return Ok(None),
    };
    let has_churn = all.iter().any(|it| it.has_churn);
    let arrival = |times: &MilestoneTimes| arrival::<R>(times, has_churn);
    let stop = |(at, it): (usize, &MilestoneTimes)| {
        (it.label.clone(), all.iter().filter_map(|it| it.milestones.get(at)).map(arrival).collect())
    };
    let mut stops: Vec<(String, Vec<Arrival>)> =
        all.iter().take(1).flat_map(|it| it.milestones.iter().enumerate()).map(stop).collect();
    let name =
        |it: &PersonaTimes| it.persona.as_ref().map_or_else(|| "All".to_owned(), |it| title(&it.label));
    let personas: Vec<String> = all.iter().map(name).collect();

    let lateness = |(_, arrivals): &&(String, Vec<Arrival>)| {
        arrivals.iter().filter_map(|it| it.hours).fold(0.0, f64::max)
    };
    let Some((last, arrivals)) = stops.iter().max_by(|a, b| lateness(a).total_cmp(&lateness(b))) else {
        return Ok(None);
    };
    let finding = finding::<R>(words, &personas, &all, last, arrivals);
    let habits = habits(words, &personas, arrivals).filter(|_| !R::IS_ELAPSED);
    let observations = observations::<R>(project, scenario, &all, &mut stops);
    let mut notes =
        vec!["Simulated. A dot is the typical player, and its bar holds 8 players in 10.".to_owned()];
    let is_cut = |it: &MilestoneTimes| it.days[1].is_some() && it.days[2].is_none();
    if has_churn {
        notes.push("Players leave, so the times are of those who get there.".to_owned());
    } else if all.iter().flat_map(|it| &it.milestones).any(is_cut) {
        notes.push("Where over 1 in 10 never get there, the bar stops at the dot.".to_owned());
    }
    notes.extend(habits);
    if add_observations(project, &mut stops, &observations) {
        notes.push(OBSERVED.to_owned());
    }
    Ok(Some(Timeline {
        id: scenario.id,
        title: title(&scenario.name),
        finding,
        note: notes.join(" "),
        basis: "Simulated",
        personas,
        stops,
    }))
}

/// Where players leave, the median one gets almost nowhere, so the times are of those who arrive.
fn arrival<R: Players>(times: &MilestoneTimes, has_churn: bool) -> Arrival {
    let all = Times { hours: times.hours, days: times.days };
    let (shown, finishers) =
        if has_churn { (times.finishers.unwrap_or(all), None) } else { (all, times.finishers) };
    Arrival {
        finishers,
        evidence: if R::IS_ELAPSED { Evidence::Elapsed } else { Evidence::Model },
        ..Arrival::of(shown)
    }
}

/// When the latest milestone is reached, and who never gets somewhere.
fn finding<R: Players>(
    words: Words,
    personas: &[String],
    all: &[PersonaTimes],
    last: &str,
    arrivals: &[Arrival],
) -> String {
    let players = |at: usize| {
        if personas.len() > 1 { format!("{} players", personas[at]) } else { "players".to_owned() }
    };
    if all.iter().any(|it| it.has_churn) {
        let share = |(at, it): (usize, &PersonaTimes)| {
            let times = it.milestones.iter().find(|it| it.label == last)?;
            Some(format!("{} of {}", words.amount(1.0 - times.never, "%"), players(at)))
        };
        let shares: Vec<String> = all.iter().enumerate().filter_map(share).collect();
        return format!("The milestone “{last}” is reached by {}.", listed(&shares, 4));
    }
    let on_day = |(at, it): (usize, &Arrival)| match R::IS_ELAPSED {
        true => Some(format!("{} {}", players(at), it.clause(words)?)),
        false => Some(format!("{} on day {}", players(at), words.number(day(it.days?)))),
    };
    let reached: Vec<String> = arrivals.iter().enumerate().filter_map(on_day).collect();
    let mut said = Vec::from_iter(match arrivals {
        [only] => only.clause(words).map(|it| format!("A typical player gets to “{last}” {it}.")),
        _ => (!reached.is_empty())
            .then(|| format!("The milestone “{last}” is reached by {}.", listed(&reached, 4))),
    });

    let misses = || all.iter().enumerate().flat_map(|(at, it)| it.milestones.iter().map(move |it| (at, it)));
    let share =
        |(at, it): (usize, &MilestoneTimes)| format!("{} of {}", words.amount(it.never, "%"), players(at));
    let is_unreached = |(_, it): &(usize, &MilestoneTimes)| it.label == last && it.days[1].is_none();
    let unreached: Vec<String> = misses().filter(is_unreached).map(share).collect();
    said.extend((!unreached.is_empty()).then(|| format!("{} never get to “{last}”.", listed(&unreached, 4))));
    let others = misses().filter(|it| !is_unreached(it) && it.1.never >= NOTABLE);
    let worst = others.max_by(|a, b| a.1.never.total_cmp(&b.1.never));
    said.extend(worst.map(|it| format!("{} never get to “{}”.", share(it), it.1.label)));
    said.join(" ")
}

/// What sets the personas' days apart.
fn habits(words: Words, personas: &[String], arrivals: &[Arrival]) -> Option<String> {
    let weekly = |(persona, it): (&String, &Arrival)| {
        let hours = 7.0 * it.hours? / it.days.filter(|days| *days >= 2.0)?;
        Some(format!("{persona} {}", words.rough_gap(hours, "h")))
    };
    let all: Vec<String> = personas.iter().zip(arrivals).map(weekly).collect::<Option<_>>()?;
    (all.len() > 1).then(|| format!("A week's play is about: {}.", all.join(", ")))
}

/// A level that was observed, and that no milestone is named after, is added to the stops.
fn observations<'a, R: Players>(
    project: &'a Project,
    scenario: &Scenario,
    all: &[PersonaTimes],
    stops: &mut Vec<(String, Vec<Arrival>)>,
) -> Vec<Observation<'a>> {
    let at_level = |level: f64, times: &PersonaTimes| {
        let results = R::of(project, &variant_of(scenario.id, times.persona.as_ref())).ok()?;
        let mark =
            Mark { arrival: results.arrival(&Argument::Number(level)).ok()?.clone(), ..Mark::default() };
        Some(arrival::<R>(&results.cohort().times_of(&mark), times.has_churn))
    };
    let observation = |target: &'a Target| {
        let timing = Timing::of(scenario, target)?;
        let persona = all.iter().position(|it| timing.is_of(it.persona.as_ref()))?;
        let stop = match timing.level() {
            None => all[persona].milestones.iter().position(|it| timing.is_to(&it.key))?,
            Some(level) => {
                let label = format!("Level {level}");
                if !stops.iter().any(|(it, _)| name::same(it, &label)) {
                    stops.push((
                        label.clone(),
                        all.iter().map(|it| at_level(level, it)).collect::<Option<_>>()?,
                    ));
                }
                stops.iter().position(|(it, _)| name::same(it, &label))?
            }
        };
        Some(Observation { target, unit: timing.unit, stop, persona })
    };
    project.targets().filter(|it| it.observed.is_some()).filter_map(observation).collect()
}
