//! Turns an answer into one that moves fewer variables: one alone if that will do, or else without the least useful.

use std::rc::Rc;

use super::aim::Ambition;
use super::descent::{descend, economise, follow};
use super::scan::scan;
use super::search::NEAR;
use super::slopes::{PROBE, Slopes};
use super::stride::{LONG_REACH, plan};
use super::trials::{Trial, Trials, Tried};

/// How many variables are each tried alone, those that moved most first.
const TRIED_ALONE: usize = 16;
/// No simulation is spent on a choice that the slopes say leaves the goals this far off, in half bands squared.
const HOPELESS: f64 = 0.25;

struct Reducer<'a, 'b> {
    trials: &'a mut Trials<'b>,
    /// The answer that moves the fewest so far.
    kept: Rc<Trial>,
    /// That of the first answer. A choice that fails may have lowered the search's own.
    ambition: Ambition,
    /// Where trials are costly, they are measured once for all the choices.
    slopes: Option<Slopes>,
}

/// Leaves the answer as the best trial, with the variables that it does not move held.
pub(super) fn move_fewer(trials: &mut Trials) {
    let kept = Rc::clone(&trials.best);
    if !trials.is_met(&kept) || cells(trials, &kept) < 2 {
        return;
    }
    trials.budget = trials.all.len() + 2 * trials.usual_budget();
    let mut reducer = Reducer { ambition: trials.ambition, trials, kept, slopes: None };
    // Whatever ends it early, what is kept is sound.
    reducer.run().ok();
    let Reducer { trials, kept, ambition, .. } = reducer;
    trials.take_aim(ambition);
    trials.free_only(&trials.changed(&kept));
    trials.best = kept;
    economise(trials).ok();
}

/// A column that is scaled is one variable, but changes each of its cells.
fn cells(trials: &Trials, trial: &Trial) -> usize {
    trials.changed(trial).iter().map(|at| trials.task.variables[*at].cell_count(trials.task.project)).sum()
}

impl Reducer<'_, '_> {
    fn run(&mut self) -> Tried<()> {
        if self.trials.is_costly {
            self.slopes = Slopes::near(self.trials, &self.kept, PROBE)?;
        }
        let moves = self.trials.moves(&self.trials.start, &self.kept);
        let mut by_use: Vec<usize> = (0..moves.len()).collect();
        by_use.sort_by(|a, b| moves[*b].abs().total_cmp(&moves[*a].abs()));
        self.try_each_alone(&by_use)?;
        by_use.retain(|at| moves[*at] != 0.0);
        self.leave_out(by_use)
    }

    fn try_each_alone(&mut self, by_use: &[usize]) -> Tried<()> {
        let found = Rc::clone(&self.kept);
        for &variable in by_use.iter().take(TRIED_ALONE) {
            let answer = self.answer_with(&[variable], &found)?;
            let is_gain = |it: &Rc<Trial>| {
                let order = cells(self.trials, it).cmp(&cells(self.trials, &self.kept));
                order.is_lt() || (order.is_eq() && self.trials.is_better(it, &self.kept))
            };
            if let Some(answer) = answer.filter(is_gain) {
                self.kept = answer;
            }
        }
        Ok(())
    }

    /// Takes variables off the end of the list, many at a time for as long as that works.
    fn leave_out(&mut self, mut by_use: Vec<usize>) -> Tried<()> {
        let mut count = by_use.len() / 2;
        while !by_use.is_empty() && self.trials.changed(&self.kept).len() > 2 {
            count = count.clamp(1, by_use.len());
            let rest = by_use.len() - count;
            let mut free = self.trials.changed(&self.kept);
            free.retain(|at| !by_use[rest..].contains(at));
            match self.answer_with(&free, &Rc::clone(&self.kept))? {
                Some(answer) => self.kept = answer,
                None if count > 1 => {
                    count /= 2;
                    continue;
                }
                None => {}
            }
            by_use.truncate(rest);
        }
        Ok(())
    }

    /// Goes on from an answer with all but `free` put back.
    fn answer_with(&mut self, free: &[usize], from: &Trial) -> Tried<Option<Rc<Trial>>> {
        let trials = &mut *self.trials;
        trials.free_only(free);
        trials.take_aim(self.ambition);
        if let Some(slopes) = &self.slopes {
            let stride = plan(trials, from, slopes, LONG_REACH);
            if stride.shortfall > HOPELESS {
                return Ok(None);
            }
            let here = trials.moved(from, stride.moves.into_iter().enumerate())?;
            follow(trials, here, &mut slopes.clone(), PROBE)?;
        } else {
            let here = trials.at(&from.values)?;
            descend(trials, Rc::clone(&here))?;
            if !trials.is_met(&trials.best) && !free.is_empty() {
                scan(trials, here, free, 4.0 * NEAR)?;
            }
        }
        Ok(trials.is_clear(&trials.best).then(|| Rc::clone(&trials.best)))
    }
}
