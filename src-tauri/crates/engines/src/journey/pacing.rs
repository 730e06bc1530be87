//! A journey's timeline of milestones, and the assumption about its players that a fit to playtests moves.

use prumo_formula::name;
use prumo_model::{Project, Scenario, Slot, Target};
use prumo_present::show::curve_title;
use prumo_present::timeline::{Arrival, OBSERVED, Observation, Timeline, Times, add_observations, day};
use prumo_present::{Answer, Failure, TimeUnit};
use prumo_sim::{Effort, ScenarioVariant, Setup};
use prumo_words::{Words, listed, title};

use super::{
    JourneyResults, Mark, MilestoneTimes, PersonaTimes, Timing, milestone_times, personas, xp_curve,
};
use crate::Pacing;

pub(super) const PACING: Pacing = Pacing { variants, timeline, assumption };

/// A share of players who never arrive, or by which two answers differ, is worth a sentence from here on.
const NOTABLE: f64 = 0.05;

fn variants(project: &Project, journey: &Scenario) -> Vec<ScenarioVariant> {
    personas(project, journey.id).unwrap_or_default().iter().map(|it| it.variant(journey.id)).collect()
}

/// A persona's skill sets its hours, and the length of its sessions how many days those take.
fn assumption(project: &Project, journey: &Scenario, target: &Target) -> Option<Slot> {
    let timing = Timing::of(journey, target)?;
    let persona = personas(project, journey.id).ok()?.into_iter().find(|it| timing.is_of(Some(it)))?;
    let (table, row) = project.row_of(persona.row)?;
    let role = if timing.unit == TimeUnit::Hours { "skill" } else { "session_minutes" };
    Some(Slot::new(row.id, table.column_named(role)?.id))
}

fn timeline(words: Words, project: &Project, scenario: &Scenario) -> Answer<Option<Timeline>> {
    let all = match milestone_times(project, scenario.id) {
        Ok(all) => all,
        Err(error) if error.is_unsimulated() => return Err(Failure::outdated()),
        Err(_) => return Ok(None),
    };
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
    let finding = finding(words, &personas, &all, last, arrivals);
    let habits = habits(words, &personas, arrivals);
    let observations = observations(project, scenario, &all, &mut stops);
    let mut notes =
        vec!["Simulated. A dot is the typical player, and its bar holds 8 players in 10.".to_owned()];
    let is_cut = |it: &MilestoneTimes| it.days[1].is_some() && it.days[2].is_none();
    if all.iter().flat_map(|it| &it.milestones).any(is_cut) {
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
        note: [notes.join(" ")]
            .into_iter()
            .chain(against_the_curve(words, project, scenario, &all))
            .collect::<Vec<_>>()
            .join("\n"),
        basis: "Simulated",
        personas,
        stops,
    }))
}

fn arrival(times: &MilestoneTimes) -> Arrival {
    Arrival { finishers: times.finishers, ..Arrival::of(Times { hours: times.hours, days: times.days }) }
}

/// When the latest milestone is reached, and who never gets somewhere.
fn finding(
    words: Words,
    personas: &[String],
    all: &[PersonaTimes],
    last: &str,
    arrivals: &[Arrival],
) -> String {
    let players = |at: usize| {
        if personas.len() > 1 { format!("{} players", personas[at]) } else { "players".to_owned() }
    };
    let on_day =
        |(at, it): (usize, &Arrival)| Some(format!("{} on day {}", players(at), words.number(day(it.days?))));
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
fn observations<'a>(
    project: &'a Project,
    journey: &Scenario,
    all: &[PersonaTimes],
    stops: &mut Vec<(String, Vec<Arrival>)>,
) -> Vec<Observation<'a>> {
    let at_level = |level: f64, times: &PersonaTimes| {
        let variant = times
            .persona
            .as_ref()
            .map_or_else(|| ScenarioVariant::of(journey.id), |it| it.variant(journey.id));
        let results = JourneyResults::of(project, &variant).ok()?;
        let reached = results.levels.iter().find(|it| it.level as f64 == level)?.arrival.clone();
        Some(arrival(&results.times_of(&Mark { key: String::new(), label: String::new(), arrival: reached })))
    };
    let observation = |target: &'a Target| {
        let timing = Timing::of(journey, target)?;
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

/// A curve's XP rate answers the same question, and the reader should not be left with two answers.
fn against_the_curve(
    words: Words,
    project: &Project,
    journey: &Scenario,
    all: &[PersonaTimes],
) -> Option<String> {
    let (plain, variant) = (project.simulated_by(None), ScenarioVariant::of(journey.id));
    let reader = project.curve(xp_curve(&Setup::new(&plain, &variant, Effort::default()).ok()?)?)?;
    let results = JourneyResults::of(project, &variant).ok()?;
    let (first, last) = (results.levels.first()?, results.levels.last()?);
    let played = results.within(&last.arrival.hours, 0.5)?;
    let guessed = reader.hours_to(last.level as u32).ok()? - reader.hours_to(first.level as u32).ok()?;
    let persona = all.iter().filter_map(|it| it.persona.as_ref()).find(|it| it.is_default);
    ((guessed / played - 1.0).abs() > NOTABLE).then(|| {
        format!(
            "Reaching level {} takes simulated {}players {}, with the XP that their play earns. The curve {} estimates \
             {}, from an XP rate that was typed in. Every time that is called “estimated” rests on that rate.",
            last.level,
            persona.map(|it| format!("{} ", title(&it.label))).unwrap_or_default(),
            words.amount(played, "h"),
            curve_title(&reader),
            words.amount(guessed, "h"),
        )
    })
}
