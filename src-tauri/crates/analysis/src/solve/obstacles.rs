//! Why a goal was not met, going by what was tried.

use prumo_sim::Caveat;

use super::slopes::PROBE;
use super::trials::{Trial, Trials};
use crate::Verdict;

/// What the search saw, which is no proof that there is no answer. Goals and variables are by their places in the
/// lists that were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No values that were tried changed it.
    Unmoved,
    /// A variable is at an end of its range, and the goal is worse off further in.
    Range { variable: usize, is_high: bool },
    /// A variable that moves it stayed outside its range, since the goal is worse off at the range's end.
    Outside { variable: usize },
    /// Some trials met it, but none met these as well.
    NotWith(Vec<usize>),
    /// It was found under its band and over it, but never in it.
    Leaps,
    /// With the reason, if some values left it with no result: a time to kill ends where the fight is lost.
    OutOfReach(Option<String>),
    /// Values that might have met it had their simulation cut short.
    CutShort(Caveat),
    /// Its verdict is unsure, and says why.
    Unsure,
    /// It was met while searching, but is missed with more runs.
    Noise,
    /// It is met on the scenario's own seed, but not surely on fresh ones.
    Unconfirmed,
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
        if !variable.is_in_range(answer.values[at]) {
            let mut values = answer.values.clone();
            values[at] = variable.on_step(values[at]);
            inward.extend(trials.at(&values).ok().map(|trial| (Obstacle::Outside { variable: at }, trial)));
        }
        for (is_high, end, by) in [(false, variable.low, 3.0 * PROBE), (true, variable.high, -3.0 * PROBE)] {
            if end.is_finite() && answer.values[at] == variable.allow(end) {
                let mut values = answer.values.clone();
                let ruler = trials.rulers[at];
                let far = (ruler.value(ruler.place(values[at]) + by) - values[at]).abs();
                values[at] += far.max(variable.step.unwrap_or(0.0)).copysign(by);
                let obstacle = Obstacle::Range { variable: at, is_high };
                inward.extend(trials.at(&values).ok().map(|trial| (obstacle, trial)));
            }
        }
    }
    let mut found = Vec::new();
    for goal in unmet {
        let cost = |trial: &Trial| trials.aims[goal].cost(&trial.verdicts[goal]);
        let binding = inward.iter().filter(|(.., trial)| cost(trial) > cost(answer));
        let ranges = binding.map(|(obstacle, _)| obstacle.clone());
        let mut own: Vec<Obstacle> = not_with(trials, goal).into_iter().chain(ranges).collect();
        own.extend(cut_short(trials, answer, goal));
        if own.is_empty() {
            own.push(otherwise(trials, goal));
        }
        found.extend(own.into_iter().map(|obstacle| (goal, obstacle)));
    }
    found
}

fn not_with(trials: &Trials, goal: usize) -> Option<Obstacle> {
    let meeting = trials.all.iter().filter(|trial| trial.verdicts[goal].is_met());
    let best = meeting.reduce(|best, trial| if trials.is_better(trial, best) { trial } else { best })?;
    let others: Vec<usize> =
        trials.live(best).filter(|(.., it)| !it.is_met()).map(|(other, ..)| other).collect();
    (!others.is_empty()).then_some(Obstacle::NotWith(others))
}

fn cut_short(trials: &Trials, answer: &Trial, goal: usize) -> Option<Obstacle> {
    let band = trials.task.goals[goal].band;
    let could_be_met = |verdict: &&Verdict| {
        let reaches =
            |(low, high)| band.min.is_none_or(|min| min <= high) && band.max.is_none_or(|max| low <= max);
        verdict.interval.is_none_or(reaches)
    };
    let others = trials.all.iter().map(|trial| &trial.verdicts[goal]).filter(could_be_met);
    let caveat = [&answer.verdicts[goal]].into_iter().chain(others).find_map(|it| it.caveats.first())?;
    Some(Obstacle::CutShort(caveat.clone()))
}

fn otherwise(trials: &Trials, goal: usize) -> Obstacle {
    let verdicts = || trials.all.iter().map(|trial| &trial.verdicts[goal]);
    let offsets = || verdicts().filter_map(|verdict| trials.aims[goal].offset(verdict));
    let leaps =
        !verdicts().any(Verdict::is_met) && offsets().any(|it| it < 0.0) && offsets().any(|it| it > 0.0);
    let why_never = verdicts().find_map(|verdict| verdict.value.as_ref().err()?.why_never());
    match trials.is_stuck[goal] {
        true if why_never.is_none() => Obstacle::Unmoved,
        false if leaps => Obstacle::Leaps,
        _ => Obstacle::OutOfReach(why_never.map(str::to_owned)),
    }
}
