//! Sums a log of events up by player.

use std::collections::HashMap;

use super::{Body, Function, identity, items, need, number, numbers, wrong_kind};
use crate::error::Fault;
use crate::{Spot, Value, World};

/// Without another, a longer gap between two events ends a session.
const USUAL_GAP_MINUTES: f64 = 30.0;

pub(super) static ALL: &[Function] = &[
    Function {
        name: "days_until",
        parameters: "players, times, conditions",
        help: "For each player in a log of events: the days from its first to the first that meets the condition, or a blank.",
        example: (r#"days_until(["a", "b", "a"], [10, 11, 12.5], [false, false, true])"#, "[2.5, blank]"),
        least: 3,
        most: 3,
        body: Body::Values(|values, world| {
            until(values, "days_until", world, |times| times[times.len() - 1] - times[0])
        }),
    },
    Function {
        name: "hours_played_until",
        parameters: "players, times, conditions, gap_minutes?",
        help: "The same in hours of play. A gap of over 30 minutes, or of another length, is a break.",
        example: (r#"hours_played_until([1, 1, 1], [0, 7, 7 + 1 / 96], [false, false, true])"#, "[0.25]"),
        least: 3,
        most: 4,
        body: Body::Values(|values, world| {
            let longest = values.get(3).map_or(Ok(USUAL_GAP_MINUTES), |it| number(it, world))? * 60_000.0;
            // In whole milliseconds, since a date's fraction of a day is not exact.
            let gaps = |times: &[f64]| -> Vec<f64> {
                times.windows(2).map(|it| ((it[1] - it[0]) * 86_400_000.0).round()).collect()
            };
            until(values, "hours_played_until", world, |times| {
                gaps(times).into_iter().filter(|it| *it <= longest).fold(0.0, |sum, it| sum + it)
                    / 3_600_000.0
            })
        }),
    },
    Function {
        name: "days_seen",
        parameters: "players, times",
        help: "For each player in a log of events: the calendar days from its first to its last.",
        example: (r#"days_seen(["a", "b", "a"], [10.9, 11, 12.5])"#, "[2, 0]"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| {
            let days =
                |events: Events| Value::Number(events[events.len() - 1].0.floor() - events[0].0.floor());
            Value::checked_list(by_player(values, "days_seen", world)?.into_iter().map(days).collect())
        }),
    },
];

/// One player's, in order of time. Each is its time, and its place in the log.
type Events = Vec<(f64, usize)>;

/// The players are in the order in which the log first names them.
fn by_player(values: &[Value], function: &'static str, world: &dyn World) -> Result<Vec<Events>, Fault> {
    let (players, times) = (items(&values[0], world)?, numbers(&values[1], world)?);
    need(times.len() == players.len(), function, "a time for each event", times.len() as f64)?;
    let (mut places, mut all) = (HashMap::new(), Vec::<Events>::new());
    for (at, (player, time)) in players.iter().zip(times).enumerate() {
        if let Value::Blank(_) = player {
            return Err(wrong_kind("a player", player, world));
        }
        let place = *places.entry(identity(player, world)).or_insert(all.len());
        all.resize(all.len().max(place + 1), Vec::new());
        all[place].push((time, at));
    }
    all.iter_mut().for_each(|events| events.sort_by(|a, b| a.0.total_cmp(&b.0)));
    Ok(all)
}

/// `measure` is given a player's times, up to the first at which the condition holds.
fn until(
    values: &[Value],
    function: &'static str,
    world: &dyn World,
    measure: impl Fn(&[f64]) -> f64,
) -> Result<Value, Fault> {
    let truth = |it: &Value| {
        if let Value::Boolean(truth) = it { Ok(*truth) } else { Err(wrong_kind("true or false", it, world)) }
    };
    let holds = items(&values[2], world)?.iter().map(truth).collect::<Result<Vec<bool>, _>>()?;
    need(
        holds.len() == items(&values[0], world)?.len(),
        function,
        "a condition for each event",
        holds.len() as f64,
    )?;
    let time = |events: Events| match events.iter().position(|it| holds[it.1]) {
        Some(last) => Value::Number(measure(&events[..=last].iter().map(|it| it.0).collect::<Vec<_>>())),
        None => Value::Blank(Spot::NOWHERE),
    };
    Value::checked_list(by_player(values, function, world)?.into_iter().map(time).collect())
}
