//! Where a timeline's numbers come from: a journey's simulated players, or a curve's XP rate.

use prumo_model::curve::CurveReader;
use prumo_model::{Project, Scenario};
use prumo_sim::journey::{MilestoneTimes, PersonaTimes, milestone_times};

use super::overview::curve_title;
use super::timeline::{Arrival, Course, day};
use super::versions::stopped;
use super::{Words, listed, title};
use crate::Answer;
use crate::api::TargetView;

/// A curve is timed at about this many levels, besides those with a target.
const STOPS: u32 = 5;
/// A share of players who never arrive is worth a sentence from here on.
const NOTABLE: f64 = 0.05;

/// None for another engine's scenario, or one that cannot run, which the problems then say.
pub(super) fn simulated(words: Words, project: &Project, scenario: &Scenario) -> Answer<Option<Course>> {
    let all = match (scenario.engine().name == "journey").then(|| milestone_times(project, scenario.id)) {
        Some(Err(error)) if error.is_unsimulated() => return Err(stopped()),
        Some(Ok(all)) => all,
        _ => return Ok(None),
    };
    let arrival = |MilestoneTimes { hours, days: [quick, days, slow], .. }: &MilestoneTimes| Arrival {
        hours: hours[1],
        days: *days,
        spread: quick.zip(slow.or(*days)),
    };
    let stop = |(at, it): (usize, &MilestoneTimes)| {
        (it.label.clone(), all.iter().filter_map(|it| it.milestones.get(at)).map(arrival).collect())
    };
    let stops: Vec<(String, Vec<Arrival>)> =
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
    let when = |(persona, it): (&String, &Arrival)| match it.days {
        Some(days) => format!("{persona} players on day {}", words.number(day(days))),
        None => format!("most {persona} players never"),
    };
    let mut said = vec![match arrivals.as_slice() {
        [only] => only.clause(words).map_or_else(
            || format!("Most players never get to “{last}”."),
            |it| format!("A typical player gets to “{last}” {it}."),
        ),
        _ => format!(
            "The milestone “{last}” is reached by {}.",
            listed(&personas.iter().zip(arrivals).map(when).collect::<Vec<_>>(), 4)
        ),
    }];
    let misses = personas
        .iter()
        .zip(&all)
        .flat_map(|(persona, times)| times.milestones.iter().map(move |it| (persona, it)));
    if let Some((persona, worst)) =
        misses.filter(|(_, it)| it.never >= NOTABLE).max_by(|a, b| a.1.never.total_cmp(&b.1.never))
    {
        let persona = if personas.len() > 1 { format!("{persona} ") } else { String::new() };
        said.push(format!(
            "{} of {persona}players never get to “{}”.",
            words.amount(worst.never, "%"),
            worst.label
        ));
    }
    Ok(Some(Course {
        id: scenario.id,
        title: title(&scenario.name),
        finding: said.join(" "),
        note: "Simulated. A dot is the typical player, and its bar holds 8 players in 10.".to_owned(),
        basis: "Simulated",
        personas,
        stops,
    }))
}

pub(super) fn estimated(words: Words, reader: &CurveReader<'_>, targets: &[TargetView]) -> Option<Course> {
    let (curve, id) = (reader.curve, reader.curve.id.to_string());
    reader.hours_to(curve.start_level).ok()?;
    let span = (curve.end_level - curve.start_level).div_ceil(STOPS).max(1);
    let power = 10u32.pow(span.ilog10());
    let step = [1, 2, 5, 10].map(|it| it * power).into_iter().find(|it| *it >= span)?;
    let milestones = targets.iter().filter_map(|it| it.milestone.as_ref()).filter(|it| it.curve == id);
    let round = (curve.start_level / step + 1..=curve.end_level / step).map(|it| it * step);
    let mut levels: Vec<u32> = round.chain([curve.end_level]).chain(milestones.map(|it| it.level)).collect();
    levels.sort_unstable();
    levels.dedup();
    let arrival = |level| Arrival {
        hours: reader.hours_to(level).ok(),
        days: reader.days_to(level).ok(),
        spread: None,
    };
    let last = curve.end_level;
    Some(Course {
        id: curve.id,
        title: curve_title(reader),
        finding: match arrival(last).clause(words) {
            Some(clause) => format!("A player reaches level {last} {clause}."),
            None => format!("A player never reaches level {last}."),
        },
        note: "Estimated from the curve's XP rate.".to_owned(),
        basis: "Estimated",
        personas: vec!["Estimated time".to_owned()],
        stops: levels.into_iter().map(|level| (format!("Level {level}"), vec![arrival(level)])).collect(),
    })
}
