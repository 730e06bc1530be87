//! Finds the smallest change to some inputs that meets goals.
//!
//! A trial may be a simulation, so it makes few. `descent` follows `slopes` by the steps that `stride` plans
//! toward each goal's `aim`. Where slopes fail, `scan` samples along lines. `search` puts those in order, `tidy`
//! takes out needless change, and `obstacles` says what stood in the way. Nothing in it is random.
//!
//! Every trial has the scenarios' own seeds, so two differ by their values and not by luck. An answer that
//! suits only those seeds is caught on fresh ones, and is then searched for again with more runs.

mod aim;
mod descent;
mod fixes;
mod obstacles;
mod parts;
mod scan;
mod search;
mod slopes;
mod stride;
mod tidy;
mod trials;

use prumo_model::{Id, Project};
use prumo_sim::Lab;

pub use fixes::{Fix, Fixes, fixes};
pub use obstacles::Obstacle;
use parts::Part;
use search::search;
use trials::{Task, Trial};

use crate::{Goal, Status, Variable, Verdict, Watch, judge, what_if};

/// For each attempt, how many times its runs a scenario gets.
const EFFORTS: [f64; 2] = [1.0, 4.0];

#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Every goal is met. Otherwise `values` are the nearest that were found.
    pub solved: bool,
    /// Some goals are simulated, and they held on seeds that the search did not see.
    pub is_confirmed: bool,
    /// One for each variable.
    pub values: Vec<f64>,
    /// One for each goal, at `values`. None if it was stopped before it had looked at them all.
    pub verdicts: Vec<Verdict>,
    /// Each with the place of a goal that is not met.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How many sets of values were tried.
    pub trials: usize,
}

struct Solver<'a> {
    project: &'a Project,
    variables: &'a [Variable],
    goals: Vec<Goal>,
    watch: &'a Watch<'a, Solution>,
    solution: Solution,
}

pub fn solve(project: &Project, variables: &[Variable], goals: &[Goal], watch: &Watch<Solution>) -> Solution {
    let solution =
        Solution { values: variables.iter().map(|it| it.allow(it.start)).collect(), ..Solution::default() };
    let mut solver = Solver { project, variables, goals: goals.to_vec(), watch, solution };
    solver.solution.solved = solver.run() == Some(true);
    solver.solution
}

/// Each step gives `None` if it was stopped.
impl Solver<'_> {
    fn run(&mut self) -> Option<bool> {
        self.solution.verdicts = self.judge_all(self.project, Goal::judge)?;
        let mut is_due: Vec<bool> = self.solution.verdicts.iter().map(|it| !it.is_met()).collect();
        for (fresh_seed, runs) in (1..).zip(EFFORTS) {
            self.goals.iter_mut().zip(&is_due).for_each(|(goal, is_due)| goal.is_doubted |= is_due);
            self.attempt(&Lab::vary(self.project, |lab| lab.effort.runs *= runs), &is_due)?;
            let is_found = self.solution.verdicts.iter().all(Verdict::is_met);
            self.solution.verdicts = self.judge_all(self.project, Goal::judge)?;
            is_due =
                self.goals.iter().zip(&self.solution.verdicts).map(|(goal, it)| !goal.accepts(it)).collect();
            if !is_due.contains(&true) {
                let fresh = Lab::vary(self.project, |lab| {
                    lab.effort.reseed = lab.effort.reseed.wrapping_add(fresh_seed)
                });
                let fresh = self.judge_all(&fresh, Goal::confirm)?;
                is_due = fresh.iter().map(|it| it.status >= Status::Missed).collect();
                self.solution.is_confirmed = !is_due.contains(&true) && fresh.iter().any(|it| it.runs > 0);
            }
            if !is_found || !is_due.contains(&true) {
                break;
            }
        }
        let obstacles = &mut self.solution.obstacles;
        obstacles.retain(|(goal, _)| is_due[*goal]);
        let unexplained =
            (0..is_due.len()).filter(|goal| is_due[*goal] && obstacles.iter().all(|it| it.0 != *goal));
        let noisy: Vec<_> = unexplained.filter(|goal| self.solution.verdicts[*goal].runs > 0).collect();
        obstacles.extend(noisy.into_iter().map(|goal| (goal, Obstacle::Noise)));
        Some(!is_due.contains(&true) && self.filters_hold())
    }

    fn attempt(&mut self, project: &Project, is_due: &[bool]) -> Option<()> {
        self.solution.obstacles.clear();
        let rows = Part::rows(self.variables, &self.goals);
        let due: Vec<&Part> = rows.iter().filter(|row| row.goals.iter().any(|goal| is_due[*goal])).collect();
        for (done, row) in due.iter().enumerate() {
            self.solve_part(project, row, false)?;
            (self.watch.report)((done + 1) as f64 / due.len() as f64, &self.solution);
        }
        if !rows.is_empty() {
            let together = self.judge_all(project, Goal::glance)?;
            let apart = std::mem::replace(&mut self.solution.verdicts, together);
            let mut is_explained = vec![false; is_due.len()];
            for &goal in due.iter().flat_map(|row| &row.goals) {
                is_explained[goal] =
                    apart[goal].value.as_ref().ok() == self.solution.verdicts[goal].value.as_ref().ok();
            }
            // What a row's own cells could not do, nothing else can, unless more may move or rows read each other.
            let is_all_moved =
                rows.iter().map(|row| row.variables.len()).sum::<usize>() == self.variables.len();
            let mut goals = self.solution.verdicts.iter().zip(is_explained);
            if goals.all(|(verdict, is_explained)| verdict.is_met() || (is_explained && is_all_moved)) {
                return Some(());
            }
        }
        self.solve_together(project, is_due)
    }

    /// A goal that holds, and would cost each trial a simulation of its own, joins the search only once it is broken.
    fn solve_together(&mut self, project: &Project, is_due: &[bool]) -> Option<()> {
        let is_pressing = |goal: &usize| is_due[*goal] || !self.solution.verdicts[*goal].is_met();
        let pressing: Vec<usize> = (0..is_due.len()).filter(is_pressing).collect();
        let mut part = Part::around(project, self.variables, &self.goals, &pressing);
        loop {
            self.solution.obstacles.clear();
            self.solve_part(project, &part, true)?;
            if part.goals.len() == self.goals.len() {
                return Some(());
            }
            self.solution.verdicts = self.judge_all(project, Goal::glance)?;
            let is_broken =
                |goal: &usize| !self.solution.verdicts[*goal].is_met() && !part.goals.contains(goal);
            let broken: Vec<usize> = (0..self.goals.len()).filter(is_broken).collect();
            if broken.is_empty() {
                return Some(());
            }
            part = Part::around(project, self.variables, &self.goals, &[part.goals, broken].concat());
        }
    }

    /// Goes on from the present values, with the variables of other parts as they were at the start.
    fn solve_part(&mut self, project: &Project, part: &Part, reports: bool) -> Option<()> {
        let variables: Vec<Variable> = part.variables.iter().map(|at| self.variables[*at].clone()).collect();
        let goals: Vec<Goal> = part.goals.iter().map(|at| self.goals[*at].clone()).collect();
        let hint: Vec<f64> = part.variables.iter().map(|at| self.solution.values[*at]).collect();
        let report = |spent: f64, Trial { values, verdicts }: &Trial| {
            if reports {
                let mut best = Solution { values: values.clone(), ..self.solution.clone() };
                part.goals.iter().zip(verdicts).for_each(|(at, it)| best.verdicts[*at] = it.clone());
                // Most searches end well within their trials.
                (self.watch.report)(spent.sqrt(), &best);
            }
        };
        let is_stopped = self.watch.is_stopped;
        let found = search(
            Task { project, variables: &variables, goals: &goals, is_stopped, report: &report },
            &hint,
        )?;
        let solution = &mut self.solution;
        solution.trials += found.trials;
        part.variables.iter().zip(&found.trial.values).for_each(|(at, value)| solution.values[*at] = *value);
        part.goals.iter().zip(&found.trial.verdicts).for_each(|(at, it)| solution.verdicts[*at] = it.clone());
        solution.obstacles.extend(found.obstacles.into_iter().map(|obstacle| part.widen(obstacle)));
        (!is_stopped()).then_some(())
    }

    fn judge_all(&self, project: &Project, judge: fn(&Goal, &Project) -> Verdict) -> Option<Vec<Verdict>> {
        let (project, is_stopped) =
            (what_if(project, self.variables, &self.solution.values), self.watch.is_stopped);
        let judge = |goal| project.as_ref().map_or_else(Verdict::broken, |project| judge(goal, project));
        let verdicts = self.goals.iter().take_while(|_| !is_stopped()).map(judge).collect();
        (!is_stopped()).then_some(verdicts)
    }

    /// The new values may bring other rows through a filter, so those targets are judged afresh.
    fn filters_hold(&mut self) -> bool {
        let Some(project) = what_if(self.project, self.variables, &self.solution.values) else {
            return false;
        };
        let goal_of = |id: Id| self.goals.iter().position(|goal| goal.target == Some(id));
        let filtered =
            project.targets().filter(|it| it.filter.is_some()).filter_map(|it| Some((goal_of(it.id)?, it)));
        let missed = filtered.filter(|(_, target)| judge(&project, target).status >= Status::Missed);
        self.solution.obstacles.extend(missed.map(|(goal, _)| (goal, Obstacle::Filter)));
        self.solution.obstacles.is_empty()
    }
}
