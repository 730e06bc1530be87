//! The values that were tried, and which of them is best.

use std::collections::HashMap;
use std::rc::Rc;

use prumo_model::Project;

use super::Preferences;
use super::aim::{Aim, Ambition, Ruler};
use super::slopes::Slopes;
use crate::{Goal, Variable, Verdict, what_if};

/// Verdicts kept at the most, which limits the trials of a search with very many goals.
const VERDICTS_KEPT: usize = 2_000_000;

/// Why no more is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    Spent,
}

pub(super) type Tried<T = Rc<Trial>> = Result<T, Halt>;

#[derive(Debug)]
pub(super) struct Trial {
    pub values: Vec<f64>,
    pub verdicts: Vec<Verdict>,
}

impl Trial {
    /// Whether a goal came out the same in both.
    pub fn agrees(&self, other: &Self, goal: usize) -> bool {
        self.verdicts[goal].value.as_ref().ok() == other.verdicts[goal].value.as_ref().ok()
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (0..self.verdicts.len()).all(|goal| self.agrees(other, goal))
    }

    /// How many goals have no value, or only one that was cut short.
    pub fn gaps(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.value.is_err() || !verdict.caveats.is_empty()).count()
    }
}

/// What is solved as one: some variables, and the goals that they are to meet.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub project: &'a Project,
    pub variables: &'a [Variable],
    pub goals: &'a [Goal],
    pub preferences: Preferences,
    /// An earlier answer failed on a closer look, so one that only just meets its goals will not do.
    pub is_retry: bool,
    pub is_stopped: &'a dyn Fn() -> bool,
    /// Gets the share of the trials that is spent, and the best so far.
    pub report: &'a dyn Fn(f64, &Trial),
}

pub(super) struct Trials<'a> {
    pub task: Task<'a>,
    /// For each variable. A step of 1 is a change by about its own size.
    pub rulers: Vec<Ruler>,
    /// The variables that must stay at their starts.
    pub is_held: Vec<bool>,
    pub ambition: Ambition,
    pub aims: Vec<Aim>,
    /// The slopes that the last descent ended with.
    pub slopes: Option<Slopes>,
    /// The goals that nothing moves, which must not hide how the others do.
    pub is_stuck: Vec<bool>,
    /// Each trial is a simulation, so few are made.
    pub is_costly: bool,
    pub start: Rc<Trial>,
    pub best: Rc<Trial>,
    pub all: Vec<Rc<Trial>>,
    pub budget: usize,
    known: HashMap<Vec<u64>, Rc<Trial>>,
    /// Values that break more of the project than is broken already are no answer.
    problems: usize,
}

fn ruler(variable: &Variable) -> Ruler {
    let Variable { start, low, high, size, .. } = *variable;
    let span = if low < 0.0 && high > 0.0 && (high - low).is_finite() { (high - low) / 8.0 } else { 0.0 };
    match start {
        0.0 => Ruler { knee: size.max(span), unit: 1.0 },
        _ => Ruler { knee: (start.abs() / 50.0).max(span), unit: size / start.abs() },
    }
}

impl<'a> Trials<'a> {
    pub fn new(task: Task<'a>) -> Tried<Self> {
        let nothing = Rc::new(Trial { values: Vec::new(), verdicts: Vec::new() });
        let mut trials = Self {
            task,
            rulers: task.variables.iter().map(ruler).collect(),
            is_held: vec![false; task.variables.len()],
            ambition: Ambition::new(task.preferences.aim_at),
            aims: Vec::new(),
            slopes: None,
            is_stuck: vec![false; task.goals.len()],
            is_costly: task.project.scenarios().next().is_some()
                && task.goals.iter().any(|goal| goal.noise.is_some() || goal.is_simulated(task.project)),
            start: Rc::clone(&nothing),
            best: nothing,
            all: Vec::new(),
            budget: 0,
            known: HashMap::new(),
            problems: task.project.problems().len(),
        };
        let start = trials.evaluate(task.variables.iter().map(|it| it.allow(it.start)).collect())?;
        (trials.budget, trials.start) = (trials.usual_budget(), start);
        trials.take_aim(trials.ambition);
        Ok(trials)
    }

    pub fn usual_budget(&self) -> usize {
        let count = self.rulers.len();
        let budget = if self.is_costly { 40 + 20 * count } else { (600 + 400 * count).min(20_000) };
        budget.min(VERDICTS_KEPT / self.task.goals.len().max(1)).max(30)
    }

    pub fn aims_with(&self, ambition: Ambition) -> Vec<Aim> {
        let goals = self.task.goals.iter().zip(&self.start.verdicts);
        goals.map(|(goal, start)| Aim::new(goal, start, self.rulers.len(), ambition)).collect()
    }

    pub fn take_aim(&mut self, ambition: Ambition) {
        (self.ambition, self.aims) = (ambition, self.aims_with(ambition));
        self.rank_again();
    }

    /// Holds all the other variables at their starts. Trials that moved one no longer count.
    pub fn free_only(&mut self, free: &[usize]) {
        self.is_held.fill(true);
        free.iter().for_each(|at| self.is_held[*at] = false);
        self.rank_again();
    }

    /// Sets aside the goals that no trial has moved.
    pub fn drop_stuck_goals(&mut self) {
        let is_stuck =
            |goal| self.all.iter().all(|it| it.agrees(&self.start, goal) || it.verdicts[goal].value.is_err());
        self.is_stuck = (0..self.aims.len()).map(is_stuck).collect();
        self.rank_again();
    }

    fn rank_again(&mut self) {
        let allowed = self.all.iter().filter(|it| self.changed(it).iter().all(|at| !self.is_held[*at]));
        let best = allowed.fold(&self.start, |best, it| if self.is_better(it, best) { it } else { best });
        self.best = Rc::clone(best);
    }

    /// Tries the nearest values that are allowed.
    pub fn at(&mut self, values: &[f64]) -> Tried {
        let allow = |(at, value): (usize, &f64)| match self.is_held[at] {
            true => self.start.values[at],
            false => self.task.variables[at].allow(*value),
        };
        let values: Vec<f64> = values.iter().enumerate().map(allow).collect();
        if let Some(known) = self.known.get(&key(&values)) {
            return Ok(Rc::clone(known));
        }
        if self.all.len() >= self.budget {
            return Err(Halt::Spent);
        }
        let trial = self.evaluate(values)?;
        if self.is_better(&trial, &self.best) {
            self.best = Rc::clone(&trial);
        }
        (self.task.report)(self.all.len() as f64 / self.budget as f64, &self.best);
        Ok(trial)
    }

    /// Tries a trial's values with some of them moved along their rulers.
    pub fn moved(&mut self, from: &Trial, moves: impl IntoIterator<Item = (usize, f64)>) -> Tried {
        let mut values = from.values.clone();
        for (variable, by) in moves.into_iter().filter(|(_, by)| *by != 0.0) {
            let ruler = self.rulers[variable];
            values[variable] = ruler.value(ruler.place(values[variable]) + by);
        }
        self.at(&values)
    }

    fn evaluate(&mut self, values: Vec<f64>) -> Tried {
        let Task { project, variables, goals, is_stopped, .. } = self.task;
        let project = what_if(project, variables, &values).filter(|it| it.problems().len() <= self.problems);
        let judge =
            |goal: &Goal| project.as_ref().map_or_else(Verdict::broken, |project| goal.estimate(project));
        let verdicts = goals.iter().take_while(|_| !is_stopped()).map(judge).collect();
        // A simulation that was cut short says nothing about these values.
        if is_stopped() {
            return Err(Halt::Stopped);
        }
        let trial = Rc::new(Trial { values, verdicts });
        self.known.insert(key(&trial.values), Rc::clone(&trial));
        self.all.push(Rc::clone(&trial));
        Ok(trial)
    }

    /// How far each variable is from where it was in another trial.
    pub fn moves(&self, from: &Trial, to: &Trial) -> Vec<f64> {
        let places = self.rulers.iter().zip(from.values.iter().zip(&to.values));
        places.map(|(ruler, (from, to))| ruler.place(*to) - ruler.place(*from)).collect()
    }

    /// The variables that are not at their starts.
    pub fn changed(&self, trial: &Trial) -> Vec<usize> {
        (0..trial.values.len()).filter(|at| trial.values[*at] != self.start.values[*at]).collect()
    }

    pub fn change(&self, trial: &Trial) -> f64 {
        self.moves(&self.start, trial).iter().map(|by| by * by).sum::<f64>().sqrt()
    }

    /// The goals that count, each with its place in the list.
    pub fn live<'t>(&'t self, trial: &'t Trial) -> impl Iterator<Item = (usize, &'t Aim, &'t Verdict)> {
        let all = self.aims.iter().zip(&trial.verdicts).enumerate();
        all.filter(|(goal, _)| !self.is_stuck[*goal]).map(|(goal, (aim, verdict))| (goal, aim, verdict))
    }

    pub fn cost(&self, trial: &Trial) -> f64 {
        self.live(trial).map(|(_, aim, verdict)| aim.cost(verdict)).sum()
    }

    pub fn is_met(&self, trial: &Trial) -> bool {
        trial.gaps() <= self.start.gaps() && self.live(trial).all(|(.., verdict)| verdict.is_met())
    }

    pub fn is_clear(&self, trial: &Trial) -> bool {
        self.is_met(trial) && self.live(trial).all(|(_, aim, verdict)| aim.is_clear(verdict))
    }

    pub fn is_on_aim(&self, trial: &Trial) -> bool {
        self.is_met(trial) && self.live(trial).all(|(_, aim, verdict)| aim.offset(verdict) == Some(0.0))
    }

    /// Having values comes first, then meeting every goal, then being near the aims, then the smaller change.
    pub fn is_better(&self, trial: &Trial, other: &Trial) -> bool {
        let rank = |it: &Trial| {
            (
                it.gaps(),
                !self.is_met(it),
                if self.is_on_aim(it) { 0.0 } else { self.cost(it) },
                self.change(it),
            )
        };
        rank(trial) < rank(other)
    }
}

fn key(values: &[f64]) -> Vec<u64> {
    values.iter().map(|value| value.to_bits()).collect()
}
