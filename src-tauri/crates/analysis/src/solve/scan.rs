//! A search along one line that needs no slopes: for conditions, wide plateaus, turns and values that are missing.
//!
//! It samples outward, and then halves the intervals in which a goal is crossed or the cost is least.

use std::rc::Rc;

use super::slopes::PROBE;
use super::trials::{Trial, Trials, Tried};

/// Evenly spaced samples, where the range has two ends.
const GRID: u32 = 24;
/// Some hundreds of times a variable's value.
const CUT_REACH: f64 = 6.4;
const GOALS_FOLLOWED: usize = 4;

struct Line<'a, 'b> {
    trials: &'a mut Trials<'b>,
    from: Rc<Trial>,
    /// The variables that move together along the line.
    variables: &'a [usize],
    /// The trials so far, each with its distance along the line, sorted by that.
    samples: Vec<(f64, Rc<Trial>)>,
}

/// Looks from a trial, as far as `reach` on each side.
pub(super) fn scan(trials: &mut Trials, from: Rc<Trial>, variables: &[usize], reach: f64) -> Tried<()> {
    let unmet = trials.live(&from).filter(|(.., it)| !it.is_met()).map(|(goal, ..)| goal);
    let unmet: Vec<usize> = unmet.take(GOALS_FOLLOWED).collect();
    let halvings = if trials.is_costly { 7 } else { 40 };
    let mut line = Line { trials, samples: vec![(0.0, Rc::clone(&from))], from, variables };
    line.spread(&unmet, reach)?;
    unmet.iter().try_for_each(|goal| line.find_crossing(*goal, halvings))?;
    line.close_in(halvings)
}

impl Line<'_, '_> {
    fn sample(&mut self, along: f64) -> Tried {
        let trial =
            self.trials.moved(&self.from, self.variables.iter().map(|variable| (*variable, along)))?;
        if let Err(at) = self.samples.binary_search_by(|(other, _)| other.total_cmp(&along)) {
            self.samples.insert(at, (along, Rc::clone(&trial)));
        }
        Ok(trial)
    }

    fn spread(&mut self, unmet: &[usize], reach: f64) -> Tried<()> {
        let is_costly = self.trials.is_costly;
        let (mut along, factor) = if is_costly { (4.0 * PROBE, 4.0) } else { (PROBE / 8.0, 2.0) };
        // A result that is cut short does not say how far off it is, and simulating it further off costs no more.
        let is_cut = unmet.iter().any(|goal| !self.from.verdicts[*goal].caveats.is_empty());
        let (reach, factor) = if is_cut { (reach.max(CUT_REACH), 2.0) } else { (reach, factor) };
        let is_found = |line: &Self| unmet.iter().all(|goal| line.crossing(*goal).is_some());
        while along <= reach * 1.01 && !is_found(self) {
            [along, -along].into_iter().try_for_each(|along| self.sample(along).map(drop))?;
            along *= factor;
        }
        let &[at] = self.variables else { return Ok(()) };
        let (variable, ruler) = (&self.trials.task.variables[at], self.trials.rulers[at]);
        if (variable.high - variable.low).is_finite() && !is_found(self) {
            let steps = if is_costly { 2 } else { GRID };
            for step in 0..=steps {
                let value =
                    variable.low + (variable.high - variable.low) * f64::from(step) / f64::from(steps);
                self.sample(ruler.place(value) - ruler.place(self.from.values[at]))?;
            }
        }
        Ok(())
    }

    /// Under its aim, on it, or over it. No value at all is a side too.
    fn side(&self, at: usize, goal: usize) -> Option<std::cmp::Ordering> {
        self.trials.aims[goal].offset(&self.samples[at].1.verdicts[goal])?.partial_cmp(&0.0)
    }

    /// The first of the two neighbours, nearest the start, that a goal's aim lies between.
    fn crossing(&self, goal: usize) -> Option<usize> {
        let is_lost = self.trials.aims[goal].offset(&self.from.verdicts[goal]).is_none();
        let crosses = |at: &usize| match (self.side(*at, goal), self.side(at + 1, goal)) {
            (Some(a), Some(b)) => a != b,
            (a, b) => is_lost && a != b,
        };
        let distance = |at: &usize| self.between(*at, at + 1).abs();
        (0..self.samples.len() - 1).filter(crosses).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn find_crossing(&mut self, goal: usize, halvings: usize) -> Tried<()> {
        for _ in 0..halvings {
            let Some(at) = self.crossing(goal) else { break };
            let is_there = [at, at + 1].iter().any(|at| self.side(*at, goal).is_none_or(|side| side.is_eq()));
            let count = self.trials.all.len();
            if is_there {
                break;
            }
            self.sample(self.between(at, at + 1))?;
            if self.trials.all.len() == count && self.samples[at + 2].0 - self.samples[at].0 < 1e-4 {
                break;
            }
        }
        Ok(())
    }

    /// Between crossings, several goals can pull against one another, and one can turn back.
    fn close_in(&mut self, halvings: usize) -> Tried<()> {
        let mut patience = halvings / 8;
        for _ in 0..halvings / 3 {
            let best = self.best();
            let before = self.trials.cost(&self.samples[best].1);
            let is_flat = self.samples.iter().all(|(_, trial)| trial.is_level_with(&self.from));
            if is_flat || self.trials.is_met(&self.trials.best) {
                break;
            }
            let neighbours = [best.saturating_sub(1), (best + 1).min(self.samples.len() - 1)];
            neighbours
                .map(|other| self.between(best, other))
                .into_iter()
                .try_for_each(|it| self.sample(it).map(drop))?;
            if self.trials.cost(&self.samples[self.best()].1) > 0.99 * before {
                let Some(left) = patience.checked_sub(1) else { break };
                patience = left;
            }
        }
        Ok(())
    }

    fn best(&self) -> usize {
        let is_better =
            |at: usize, best: usize| self.trials.is_better(&self.samples[at].1, &self.samples[best].1);
        (0..self.samples.len()).fold(0, |best, at| if is_better(at, best) { at } else { best })
    }

    fn between(&self, a: usize, b: usize) -> f64 {
        self.samples[a].0.midpoint(self.samples[b].0)
    }
}
