//! A timeline from the XP rate that was typed into a curve.

use prumo_model::curve::CurveReader;
use prumo_model::{Project, Target};
use prumo_words::Words;

use super::{Arrival, OBSERVED, Observation, Timeline, add_observations};
use crate::show::curve_title;

/// A curve is timed at about this many levels, besides those with a target.
const STOPS: u32 = 5;

/// None if the curve has no XP rate.
pub fn estimated(words: Words, project: &Project, reader: &CurveReader<'_>) -> Option<Timeline> {
    let curve = reader.curve;
    reader.hours_to(curve.start_level).ok()?;
    let span = (curve.end_level - curve.start_level).div_ceil(STOPS).max(1);
    let power = 10u32.pow(span.ilog10());
    let step = [1, 2, 5, 10].map(|it| it * power).into_iter().find(|it| *it >= span)?;
    let milestones =
        project.targets().filter_map(|it| project.milestone(it.id)).filter(|it| it.curve == curve.id);
    let round = (curve.start_level / step + 1..=curve.end_level / step).map(|it| it * step);
    let mut levels: Vec<u32> = round.chain([curve.end_level]).chain(milestones.map(|it| it.level)).collect();
    levels.sort_unstable();
    levels.dedup();
    let arrival = |level| Arrival {
        hours: reader.hours_to(level).ok(),
        days: reader.days_to(level).ok(),
        ..Arrival::default()
    };
    let observation = |target: &'_ Target| {
        let milestone = project.milestone(target.id).filter(|it| it.curve == curve.id)?;
        let stop = levels.iter().position(|it| *it == milestone.level)?;
        Some(Observation { target: project.target(target.id)?, unit: milestone.unit, stop, persona: 0 })
    };
    let observations: Vec<Observation> = project.targets().filter_map(observation).collect();
    let mut stops = levels.iter().map(|&level| (format!("Level {level}"), vec![arrival(level)])).collect();
    let observed = if add_observations(project, &mut stops, &observations) { OBSERVED } else { "" };
    let last = curve.end_level;
    Some(Timeline {
        id: curve.id,
        title: curve_title(reader),
        finding: match arrival(last).clause(words) {
            Some(clause) => format!("A player reaches level {last} {clause}."),
            None if reader.hours_to(last).is_err_and(|it| it.is_never()) => {
                format!("A player never reaches level {last}.")
            }
            None => format!("The time to level {last} cannot be worked out."),
        },
        note: format!("Estimated from the curve's XP rate. {observed}").trim_end().to_owned(),
        basis: "Estimated",
        personas: vec!["Estimated time".to_owned()],
        stops,
    })
}
