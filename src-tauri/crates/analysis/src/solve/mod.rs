//! Finds the smallest change to some inputs that meets goals.
//!
//! A trial may be a simulation, so it makes few. `descent` follows `slopes` by the steps that `stride` plans
//! toward each goal's `aim`. Where slopes fail, `scan` samples along lines. `search` puts those in order, `tidy`
//! takes out needless change, and `obstacles` says what stood in the way. Nothing in it is random.

mod aim;
mod descent;
mod fixes;
mod obstacles;
mod scan;
mod search;
mod slopes;
mod stride;
mod tidy;
mod trials;

use std::collections::HashMap;

use prumo_model::{Id, Project};

pub use fixes::{Fix, Fixes, fixes};
pub use obstacles::Obstacle;
use search::search;
use trials::{Task, Trial};

use crate::{Goal, Variable, Verdict, Watch, judge, what_if};

#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Every goal is met. Otherwise `values` are the nearest that were found.
    pub solved: bool,
    /// One for each variable.
    pub values: Vec<f64>,
    /// One for each goal, at `values`. Fewer, if it was stopped before it had looked at them all.
    pub verdicts: Vec<Verdict>,
    /// Each with the place of a goal that is not met.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How many sets of values were tried.
    pub trials: usize,
}

/// Some of the variables and goals, by their places.
#[derive(Default)]
struct Part {
    variables: Vec<usize>,
    goals: Vec<usize>,
}

struct Solver<'a> {
    project: &'a Project,
    variables: &'a [Variable],
    goals: &'a [Goal],
    watch: &'a Watch<'a, Solution>,
    solution: Solution,
}

pub fn solve(project: &Project, variables: &[Variable], goals: &[Goal], watch: &Watch<Solution>) -> Solution {
    let values = variables.iter().map(|it| it.allow(it.start)).collect();
    let mut solver =
        Solver { project, variables, goals, watch, solution: Solution { values, ..Solution::default() } };
    if solver.judge_all().is_some() && solver.run().is_some() {
        solver.solution.solved = solver.holds();
    }
    solver.solution
}

impl Solver<'_> {
    /// `None` if it was stopped.
    fn run(&mut self) -> Option<()> {
        let rows = self.rows();
        for (done, row) in rows.iter().enumerate() {
            self.solve_part(row, None)?;
            (self.watch.report)((done + 1) as f64 / rows.len() as f64, &self.solution);
        }
        let apart = self.solution.verdicts.clone();
        self.judge_all()?;
        let together = &self.solution.verdicts;
        let in_rows = |count: fn(&Part) -> usize| rows.iter().map(count).sum::<usize>();
        let are_independent =
            apart.iter().zip(together).all(|(a, b)| a.value.as_ref().ok() == b.value.as_ref().ok());
        let is_unmet = |goal: &usize| !together[*goal].is_met();
        let unmet = (0..together.len()).filter(is_unmet).count();
        // What a row's own cells could not do, nothing else can, unless more may move or the rows read each other.
        let is_final = are_independent
            && in_rows(|row| row.variables.len()) == self.variables.len()
            && rows.iter().flat_map(|row| &row.goals).filter(|goal| is_unmet(goal)).count() == unmet;
        if rows.is_empty() || (unmet > 0 && !is_final) {
            let all = Part {
                variables: (0..self.variables.len()).collect(),
                goals: (0..self.goals.len()).collect(),
            };
            self.solution.obstacles.clear();
            self.solve_part(&all, Some(&self.solution.values.clone()))?;
        }
        Some(())
    }

    /// The rows that have both cells to move and goals of their own.
    fn rows(&self) -> Vec<Part> {
        let (mut rows, mut places) = (Vec::<Part>::new(), HashMap::<Id, usize>::new());
        for (goal, row) in self.goals.iter().enumerate().filter_map(|(at, goal)| Some((at, goal.row?))) {
            let place = *places.entry(row).or_insert(rows.len());
            rows.resize_with(rows.len().max(place + 1), Part::default);
            rows[place].goals.push(goal);
        }
        for (at, variable) in self.variables.iter().enumerate() {
            if let Some(place) = variable.cell().and_then(|(row, _)| places.get(&row)) {
                rows[*place].variables.push(at);
            }
        }
        rows.retain(|row| !row.variables.is_empty());
        rows
    }

    /// Searches with the other variables as they were at the start. Only the search of everything has a hint.
    fn solve_part(&mut self, part: &Part, hint: Option<&[f64]>) -> Option<()> {
        let variables: Vec<Variable> = part.variables.iter().map(|at| self.variables[*at].clone()).collect();
        let goals: Vec<Goal> = part.goals.iter().map(|at| self.goals[*at].clone()).collect();
        let report = |spent: f64, Trial { values, verdicts }: &Trial| {
            if hint.is_some() {
                let best =
                    Solution { values: values.clone(), verdicts: verdicts.clone(), ..Solution::default() };
                // Most searches end well within their trials.
                (self.watch.report)(spent.sqrt(), &best);
            }
        };
        let is_stopped = self.watch.is_stopped;
        let task =
            Task { project: self.project, variables: &variables, goals: &goals, is_stopped, report: &report };
        let found = search(task, hint)?;
        let solution = &mut self.solution;
        solution.trials += found.trials;
        part.variables.iter().zip(&found.trial.values).for_each(|(at, value)| solution.values[*at] = *value);
        part.goals.iter().zip(&found.trial.verdicts).for_each(|(at, it)| solution.verdicts[*at] = it.clone());
        solution.obstacles.extend(found.obstacles.into_iter().map(|(goal, obstacle)| {
            let obstacle = match obstacle {
                Obstacle::Range { variable, is_high } => {
                    Obstacle::Range { variable: part.variables[variable], is_high }
                }
                Obstacle::Conflict(others) => {
                    Obstacle::Conflict(others.iter().map(|it| part.goals[*it]).collect())
                }
                other => other,
            };
            (part.goals[goal], obstacle)
        }));
        (!is_stopped()).then_some(())
    }

    fn supposed(&self) -> Option<Project> {
        what_if(self.project, self.variables, &self.solution.values)
    }

    fn judge_all(&mut self) -> Option<()> {
        let (project, is_stopped) = (self.supposed(), self.watch.is_stopped);
        let judge =
            |goal: &Goal| project.as_ref().map_or_else(Verdict::broken, |project| goal.judge(project));
        let verdicts = self.goals.iter().take_while(|_| !is_stopped()).map(judge).collect();
        (!is_stopped()).then(|| self.solution.verdicts = verdicts)
    }

    /// The new values may bring other rows through a filter, so those targets are judged afresh.
    fn holds(&self) -> bool {
        let Some(project) = self.supposed() else { return false };
        let counts = |id: Id| self.goals.iter().any(|goal| goal.target == Some(id));
        let mut filtered = project.targets().filter(|it| it.filter.is_some() && counts(it.id));
        self.solution.verdicts.iter().all(Verdict::is_met) && filtered.all(|it| judge(&project, it).is_met())
    }
}
