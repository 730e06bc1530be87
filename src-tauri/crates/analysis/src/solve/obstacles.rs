//! Why a goal was not met, going by what was tried.

use super::slopes::PROBE;
use super::trials::{Trial, Trials};

/// Goals and variables are by their places in the lists that were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Nothing that may move changed it.
    Unmoved,
    /// A variable is at an end of its range, and would help if it could go on.
    Range { variable: usize, is_high: bool },
    /// It was met, but only while these were not.
    Conflict(Vec<usize>),
    /// It was found under its band and over it, but never in it.
    Leaps,
    /// With the reason, if some values left it with no result: a time to kill ends where the fight is lost.
    OutOfReach(Option<String>),
    /// It was met while searching, but not with more runs or on fresh seeds.
    Noise,
    /// The new values bring a row through its target's filter, and that row does not hold.
    Filter,
}

/// Each with the goal that it stands in the way of.
pub(super) fn obstacles(trials: &mut Trials, answer: &Trial) -> Vec<(usize, Obstacle)> {
    let unmet: Vec<usize> =
        (0..answer.verdicts.len()).filter(|goal| !answer.verdicts[*goal].is_met()).collect();
    if unmet.is_empty() {
        return Vec::new();
    }
    trials.budget = trials.all.len() + answer.values.len();
    let mut inward = Vec::new();
    for (at, variable) in trials.task.variables.iter().enumerate() {
        for (is_high, end, by) in [(false, variable.low, 3.0 * PROBE), (true, variable.high, -3.0 * PROBE)] {
            if end.is_finite() && answer.values[at] == variable.allow(end) {
                inward.extend(trials.moved(answer, [(at, by)]).ok().map(|trial| (at, is_high, trial)));
            }
        }
    }
    let mut found = Vec::new();
    for goal in unmet {
        let cost = |trial: &Trial| trials.aims[goal].cost(&trial.verdicts[goal]);
        let binding = inward.iter().filter(|(.., trial)| cost(trial) > cost(answer));
        let ranges = binding.map(|&(variable, is_high, _)| Obstacle::Range { variable, is_high });
        let mut own: Vec<Obstacle> = conflict(trials, goal).into_iter().chain(ranges).collect();
        if own.is_empty() {
            own.push(otherwise(trials, goal));
        }
        found.extend(own.into_iter().map(|obstacle| (goal, obstacle)));
    }
    found
}

fn conflict(trials: &Trials, goal: usize) -> Option<Obstacle> {
    let meeting = trials.all.iter().filter(|trial| trial.verdicts[goal].is_met());
    let best = meeting.reduce(|best, trial| if trials.is_better(trial, best) { trial } else { best })?;
    let others: Vec<usize> =
        trials.live(best).filter(|(.., it)| !it.is_met()).map(|(other, ..)| other).collect();
    (!others.is_empty()).then_some(Obstacle::Conflict(others))
}

fn otherwise(trials: &Trials, goal: usize) -> Obstacle {
    let offsets = || trials.all.iter().filter_map(|trial| trials.aims[goal].offset(&trial.verdicts[goal]));
    let why_never =
        trials.all.iter().find_map(|trial| trial.verdicts[goal].value.as_ref().err()?.why_never());
    match trials.is_stuck[goal] {
        true => Obstacle::Unmoved,
        false if offsets().any(|it| it < 0.0) && offsets().any(|it| it > 0.0) => Obstacle::Leaps,
        false => Obstacle::OutOfReach(why_never.map(str::to_owned)),
    }
}
