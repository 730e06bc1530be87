//! The order in which ways of searching are tried, from the one that takes the fewest trials.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Change;
use super::aim::Ambition;
use super::descent::{descend, economise};
use super::fewest::move_fewer;
use super::obstacles::{Obstacle, obstacles};
use super::scan::scan;
use super::tidy::tidy;
use super::trials::{Halt, Task, Trial, Trials, Tried};

/// On a variable's ruler: about five times its value, and beyond any number in a game.
pub(super) const NEAR: f64 = 1.6;
const FAR: f64 = 52.0;
const RESTARTS: u32 = 12;
/// A change counts as large from here on: about as much as doubling one variable.
const LARGE_CHANGE: f64 = 0.7;
const MOST_TRIED_ALONE: usize = 8;
const TRIALS_ALONE: usize = 12;

pub(super) struct Found {
    pub trial: Rc<Trial>,
    pub obstacles: Vec<(usize, Obstacle)>,
    pub trials: usize,
}

/// `hint` is values to go on from. `None` if it was stopped before its first trial.
pub(super) fn search(task: Task<'_>, hint: &[f64]) -> Option<Found> {
    let mut trials = Trials::new(task).ok()?;
    if trials.at(hint).and_then(|_| explore(&mut trials)).and_then(|()| economise(&mut trials))
        == Err(Halt::Spent)
    {
        trials.drop_stuck_goals();
    }
    if task.preferences.change == Change::Fewest {
        move_fewer(&mut trials);
    }
    let trial = tidy(&mut trials);
    let obstacles = if (task.is_stopped)() { Vec::new() } else { obstacles(&mut trials, &trial) };
    Some(Found { trial, obstacles, trials: trials.all.len() })
}

fn explore(trials: &mut Trials) -> Tried<()> {
    descend_from_best(trials)?;
    if is_done(trials) {
        return Ok(());
    }
    look_around(trials)?;
    try_each_alone(trials)
}

/// Where the slopes lead nowhere.
fn look_around(trials: &mut Trials) -> Tried<()> {
    sweep_lines(trials, NEAR)?;
    if !is_done(trials) && trials.live(&trials.best).count() > 1 {
        // Aiming at the middles may be what keeps one of them out of its band.
        trials.take_aim(Ambition { is_modest: true, ..trials.ambition });
        descend_from_best(trials)?;
    }
    // A goal that nothing near moves gets its chance before it is set aside.
    let is_unmoved = |goal| trials.all.iter().all(|trial| trial.agrees(&trials.start, goal));
    if !trials.is_costly && trials.live(&trials.best).any(|(goal, _, it)| !it.is_met() && is_unmoved(goal)) {
        sweep_lines(trials, FAR)?;
    }
    if is_done(trials) {
        return Ok(());
    }
    trials.drop_stuck_goals();
    if is_done(trials) {
        // The others can have their middles after all.
        trials.take_aim(Ambition { is_modest: false, ..trials.ambition });
        return descend_from_best(trials);
    }
    restart(trials)?;
    if trials.is_costly { Ok(()) } else { sweep_lines(trials, FAR) }
}

/// A search that crossed a plateau can end far from the start, where one variable alone would have done.
fn try_each_alone(trials: &mut Trials) -> Tried<()> {
    let count = trials.rulers.len();
    for variable in (0..count).filter(|_| (2..=MOST_TRIED_ALONE).contains(&count)) {
        if is_done(trials) && trials.change(&trials.best) > LARGE_CHANGE {
            trials.budget += TRIALS_ALONE;
            scan(trials, Rc::clone(&trials.start), &[variable], NEAR)?;
        }
    }
    Ok(())
}

fn is_done(trials: &Trials) -> bool {
    trials.is_met(&trials.best)
}

fn descend_from_best(trials: &mut Trials) -> Tried<()> {
    descend(trials, Rc::clone(&trials.best))
}

/// Scans the cells of each column together, each variable, and all of them. Moving together gets past a tie for a
/// `min` or `max`.
fn sweep_lines(trials: &mut Trials, reach: f64) -> Tried<()> {
    let mut columns: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, variable) in trials.task.variables.iter().enumerate() {
        variable.cell().into_iter().for_each(|(_, column)| columns.entry(column).or_default().push(at));
    }
    let mut lines: Vec<Vec<usize>> = columns.into_values().filter(|cells| cells.len() > 1).collect();
    // Ids are random, and the answer must not depend on them.
    lines.sort();
    let all: Vec<usize> = (0..trials.rulers.len()).collect();
    lines.extend(all.iter().map(|variable| vec![*variable]));
    // Far away, that would only find answers such as two factors that are both negative.
    if reach < FAR && !all.is_empty() && !lines.contains(&all) {
        lines.push(all);
    }
    while !is_done(trials) {
        let before = Rc::clone(&trials.best);
        for line in &lines {
            let unit = trials.rulers[line[0]].unit;
            if !is_done(trials) {
                scan(trials, Rc::clone(&trials.best), line, if reach == FAR { reach / unit } else { reach })?;
            }
        }
        if trials.best.is_level_with(&before) {
            break;
        }
        descend_from_best(trials)?;
        if trials.best.gaps() == before.gaps() && trials.cost(&trials.best) > 0.8 * trials.cost(&before) {
            break;
        }
    }
    Ok(())
}

/// Descends from points that are spread evenly around the start, by the R2 sequence of low discrepancy.
fn restart(trials: &mut Trials) -> Tried<()> {
    let (count, start) = (trials.rulers.len(), Rc::clone(&trials.start));
    let ratio = (0..30).fold(2.0, |ratio, _| libm::pow(1.0 + ratio, 1.0 / (count + 1) as f64));
    for round in (1..=RESTARTS).filter(|_| count > 1) {
        if is_done(trials) {
            break;
        }
        let spread = 0.4 + 0.1 * f64::from(round);
        let share = |at: usize| (0.5 + f64::from(round) * 7.0 / libm::pow(ratio, (at + 1) as f64)).fract();
        let from = trials.moved(&start, (0..count).map(|at| (at, (2.0 * share(at) - 1.0) * spread)))?;
        descend(trials, from)?;
    }
    Ok(())
}
