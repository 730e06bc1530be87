//! Keeps the search from tuning the game to its seed.
//!
//! Trials share their dice, so they share much of their luck. One long run measures that luck, and it is taken
//! off every trial: the search sees nearly what the long run would, at the cost of a short one.

use prumo_model::Project;
use prumo_sim::Simulator;

use crate::Goal;

/// How many times its runs a scenario gets for measuring luck: the most that judging a target gives it.
const LONG_RUN: f64 = 16.0;
/// Luck matters once the 95% interval takes up this much of the band.
const TIGHT: f64 = 1.0 / 3.0;

/// Measures each goal's noise in `project`, which has the search's effort: `runs` times the usual.
///
/// A long run is spent on goals that luck has `misled` already, and on tight goals that several variables serve
/// together, where a bias that they all share could be chased a long way.
pub(super) fn measure(goals: &mut [Goal], project: &Project, runs: f64, variables: usize, misled: &[bool]) {
    let mut short = Vec::new();
    for goal in &mut *goals {
        goal.luck = 0.0;
        let verdict = goal.glance(project);
        goal.noise = (verdict.runs > 0).then(|| verdict.noise());
        goal.may_be_cut |= goal.is_spoiled(&verdict);
        short.push(verdict.number());
    }
    let is_tight = |goal: &Goal| {
        let width = goal.band.max.zip(goal.band.min).map(|(max, min)| max - min);
        !goal.is_exact && width.zip(goal.noise).is_some_and(|(width, noise)| 2.0 * noise > TIGHT * width)
    };
    let is_shared = variables > 1 && goals.iter().filter(|goal| is_tight(goal)).count() > 1;
    let long = Simulator::vary(project, |simulator| simulator.effort.runs *= LONG_RUN / runs);
    for ((goal, short), is_misled) in goals.iter_mut().zip(short).zip(misled) {
        let is_noisy = !goal.is_exact && goal.noise.is_some();
        if (is_noisy && *is_misled) || (is_shared && is_tight(goal)) {
            let long =
                Some(goal.estimate(&long)).filter(|it| it.caveats.is_empty()).and_then(|it| it.number());
            goal.luck = short.zip(long).map_or(0.0, |(short, long)| short - long);
        }
    }
}
