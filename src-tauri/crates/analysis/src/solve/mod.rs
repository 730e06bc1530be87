//! Finds the smallest change to some inputs that meets goals.
//!
//! A trial may be a simulation, so it makes few. `descent` follows `slopes` by the steps that `stride` plans
//! toward each goal's `aim`. Where slopes fail, `scan` samples along lines. `search` puts those in order, `tidy`
//! and `fewest` take out needless change, and `obstacles` says what stood in the way. Nothing in it is random.
//!
//! Every trial has the scenarios' own seeds, so two differ by their values and not by luck, and `noise` takes off
//! the luck that they share. An answer counts only if its verdicts are sure, on those seeds and on fresh ones.

mod aim;
mod descent;
mod fewest;
mod fixes;
mod noise;
mod obstacles;
mod preferences;
mod scan;
mod search;
mod shortlists;
mod slopes;
mod stride;
mod subproblem;
mod tidy;
mod trials;

use std::collections::HashSet;

use prumo_model::{Id, Project};
use prumo_sim::Simulator;

use descent::MOST_ECONOMISED;
pub use fixes::{Fix, Fixes, fixes};
pub use obstacles::Obstacle;
pub use preferences::{AimAt, Change, Preferences};
use search::search;
pub use shortlists::solve;
use subproblem::{Subproblem, covered};
use trials::{Task, Trial};

use crate::{Goal, Status, Variable, Verdict, Watch, judge, what_if};

/// For each attempt, how many times its runs a scenario gets. Each knows the luck that misled the last.
const EFFORTS: [f64; 4] = [1.0, 1.0, 4.0, 4.0];

#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Every goal is surely met. Otherwise `values` are the nearest that were found.
    pub solved: bool,
    /// It is solved, and its simulated goals are surely met on seeds that the search did not see.
    pub is_confirmed: bool,
    /// One for each variable.
    pub values: Vec<f64>,
    /// One for each goal, at `values`. None if it was stopped before it had looked at them all.
    pub verdicts: Vec<Verdict>,
    /// What stands in the way of each unmet goal, with the goal's index.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How many sets of values were tried.
    pub trials: usize,
}

struct Solver<'a> {
    project: &'a Project,
    variables: &'a [Variable],
    /// The places of the variables that may move.
    covered: Vec<usize>,
    goals: Vec<Goal>,
    preferences: Preferences,
    watch: &'a Watch<'a, Solution>,
    solution: Solution,
    /// How many times its runs a scenario gets in this attempt.
    effort: f64,
    /// The goals that an earlier attempt left unsure or missed.
    is_misled: Vec<bool>,
    /// Solving the rows one by one showed that they read each other.
    are_rows_linked: bool,
    /// Several variables served several goals. Such a search stops short of their middles, so no second one seeks them.
    is_joint: bool,
    /// Each goal's verdicts at the last answer that was confirmed: on its own seeds, and on fresh ones.
    last_confirmed: Vec<(Verdict, Verdict)>,
}

fn solve_once(
    project: &Project,
    variables: &[Variable],
    goals: &[Goal],
    preferences: Preferences,
    watch: &Watch<Solution>,
) -> Solution {
    let values = variables.iter().map(|it| it.allow(it.start)).collect();
    let mut solver = Solver {
        project,
        variables,
        covered: covered(project, variables, goals),
        goals: goals.to_vec(),
        preferences,
        watch,
        solution: Solution { values, ..Solution::default() },
        effort: 1.0,
        is_misled: vec![false; goals.len()],
        are_rows_linked: false,
        is_joint: false,
        last_confirmed: Vec::new(),
    };
    let solved = solver.run() == Some(true);
    Solution { solved, is_confirmed: solved && solver.solution.is_confirmed, ..solver.solution }
}

fn unmet(verdicts: &[Verdict]) -> Vec<bool> {
    verdicts.iter().map(|it| !it.is_met()).collect()
}

fn is_same(a: &Verdict, b: &Verdict) -> bool {
    a.value.as_ref().ok() == b.value.as_ref().ok()
}

/// An answer that turns out to be cut short tells the next attempt what to look out for, and to keep clear of.
fn note_cuts(goals: &mut [Goal], verdicts: &[Verdict]) {
    for (goal, verdict) in goals.iter_mut().zip(verdicts) {
        if goal.is_spoiled(verdict) {
            goal.may_be_cut = true;
            goal.back_away(verdict);
        }
    }
}

/// Each step gives `None` if it was stopped.
impl Solver<'_> {
    fn run(&mut self) -> Option<bool> {
        let first = self.judge_all(self.project, Goal::judge)?;
        self.solution.verdicts.clone_from(&first);
        let (mut is_due, mut off_middle) = (unmet(&first), None);
        for (attempt, effort) in (1..).zip(EFFORTS) {
            for (goal, is_due) in self.goals.iter_mut().zip(&is_due) {
                (goal.is_doubted, goal.luck) = (goal.is_doubted || *is_due, 0.0);
            }
            let before = self.solution.values.clone();
            self.effort = effort;
            self.attempt(
                &Simulator::vary(self.project, |simulator| simulator.effort.runs *= effort),
                &is_due,
            )?;
            let knew_cuts: Vec<bool> = self.goals.iter().map(|goal| goal.may_be_cut).collect();
            let is_lost = unmet(&self.solution.verdicts);
            self.solution.verdicts = self.judge_all(self.project, Goal::judge)?;
            is_due = unmet(&self.solution.verdicts);
            note_cuts(&mut self.goals, &self.solution.verdicts);
            if !is_due.contains(&true) {
                let fresh;
                (is_due, fresh) = self.confirm(attempt, &first)?;
                if attempt == 1 && !is_due.contains(&true) {
                    (is_due, off_middle) = (self.off_middle(&first, &fresh), Some(self.solution.clone()));
                }
            }
            let is_worth_retrying = |goal: usize| {
                let verdict = &self.solution.verdicts[goal];
                let is_new_cut = self.goals[goal].may_be_cut && !knew_cuts[goal];
                is_due[goal] && verdict.runs > 0 && (!is_lost[goal] || verdict.is_noisy || is_new_cut)
            };
            let is_stalled = attempt > 1 && (self.solution.values == before || is_lost.contains(&true));
            if is_stalled || !(0..is_due.len()).any(is_worth_retrying) {
                break;
            }
            self.is_misled.iter_mut().zip(&is_due).for_each(|(is_misled, is_due)| *is_misled |= is_due);
        }
        // An answer that is only off the middle beats none.
        if let Some(kept) = off_middle.filter(|_| is_due.contains(&true)) {
            self.solution = Solution { trials: self.solution.trials, ..kept };
            is_due.fill(false);
        }
        self.explain(&is_due);
        Some(!is_due.contains(&true) && self.filters_hold())
    }

    /// Judges the answer on fresh seeds, and gives the goals that fail there, and the verdicts.
    fn confirm(&mut self, seed: u64, first: &[Verdict]) -> Option<(Vec<bool>, Vec<Verdict>)> {
        let fresh = Simulator::vary(self.project, |simulator| {
            simulator.effort.reseed = simulator.effort.reseed.wrapping_add(seed)
        });
        // One row that is solved again would otherwise have all the others run again.
        let unmoved = |at: usize| {
            let (own, fresh) = self.last_confirmed.get(at)?;
            // A condition, or a rate of 100%, can be the same at other values.
            let is_same = own.noise() > 0.0 && is_same(own, &self.solution.verdicts[at]);
            (fresh.is_met() && is_same).then(|| fresh.clone())
        };
        let fresh = self.judge_each(&fresh, |at, project| {
            unmoved(at).unwrap_or_else(|| self.goals[at].confirm(project))
        })?;
        self.last_confirmed = self.solution.verdicts.iter().cloned().zip(fresh.clone()).collect();
        note_cuts(&mut self.goals, &fresh);
        self.solution.is_confirmed = fresh.iter().all(Verdict::is_met) && fresh.iter().any(|it| it.runs > 0);
        let fails = |((fresh, first), now): ((&Verdict, &Verdict), &Verdict)| match fresh.status {
            Status::Met => false,
            // A goal that held all along was not fitted to its seed.
            Status::Unsure => !is_same(first, now),
            Status::Missed | Status::Error => true,
        };
        Some((fresh.iter().zip(first).zip(&self.solution.verdicts).map(fails).collect(), fresh))
    }

    /// The goals that were aimed at their middles, and that only their seed's luck put there.
    fn off_middle(&self, first: &[Verdict], fresh: &[Verdict]) -> Vec<bool> {
        let is_off = |(at, goal): (usize, &Goal)| {
            let (min, max) =
                goal.wanted.min.zip(goal.wanted.max).filter(|_| !goal.is_exact && !first[at].is_met())?;
            let distance =
                |verdict: &Verdict| Some((verdict.number()? - min.midpoint(max)).abs() / (max - min));
            let (own, fresh) = (distance(&self.solution.verdicts[at])?, distance(&fresh[at])?);
            Some(fresh > 0.25 && own <= 0.25 && fresh - own > 0.125)
        };
        let aims = self.preferences.aim_at == AimAt::Middle && !self.is_joint;
        self.goals.iter().enumerate().map(|it| aims && is_off(it) == Some(true)).collect()
    }

    /// Adds to the search's obstacles what only judging its answer showed.
    fn explain(&mut self, is_due: &[bool]) {
        let Solution { obstacles, verdicts, .. } = &mut self.solution;
        obstacles.retain(|(goal, _)| is_due[*goal]);
        let mut is_explained = vec![false; is_due.len()];
        obstacles.iter().for_each(|(goal, _)| is_explained[*goal] = true);
        for (goal, verdict) in verdicts.iter().enumerate().filter(|(goal, _)| is_due[*goal]) {
            let obstacle = match verdict.status {
                Status::Unsure if verdict.is_noisy || verdict.approximation.is_some() => Obstacle::Unsure,
                _ if is_explained[goal] => continue,
                Status::Unsure => Obstacle::Unsure,
                Status::Met => Obstacle::Unconfirmed,
                _ if verdict.runs > 0 => Obstacle::Noise,
                _ => Obstacle::OutOfReach(None),
            };
            obstacles.push((goal, obstacle));
        }
    }

    fn attempt(&mut self, project: &Project, is_due: &[bool]) -> Option<()> {
        self.solution.obstacles.clear();
        let rows = Subproblem::rows(self.variables, &self.goals);
        if !rows.is_empty() && !self.are_rows_linked && self.solve_rows(project, &rows, is_due)? {
            return self.try_shared(project, &rows);
        }
        let mut is_due = is_due.to_vec();
        if self.are_rows_linked {
            rows.iter().flat_map(|row| &row.goals).for_each(|goal| is_due[*goal] = true);
        }
        self.solve_together(project, &is_due)
    }

    /// Solves each row alone, and says whether that is all there is to do.
    fn solve_rows(&mut self, project: &Project, rows: &[Subproblem], is_due: &[bool]) -> Option<bool> {
        let due: Vec<&Subproblem> =
            rows.iter().filter(|row| row.goals.iter().any(|goal| is_due[*goal])).collect();
        for (done, row) in due.iter().enumerate() {
            self.solve_subproblem(project, row, false)?;
            (self.watch.report)((done + 1) as f64 / due.len() as f64, &self.solution);
        }
        let together = self.judge_all(project, Goal::estimate)?;
        let apart = std::mem::replace(&mut self.solution.verdicts, together);
        let mut is_explained = vec![false; is_due.len()];
        for &goal in due.iter().flat_map(|row| &row.goals) {
            is_explained[goal] = is_same(&apart[goal], &self.solution.verdicts[goal]);
            self.are_rows_linked |= !is_explained[goal];
        }
        // What a row's own cells could not do, nothing else can, unless more may move or rows read each other.
        let is_all_moved = rows.iter().map(|row| row.variables.len()).sum::<usize>() == self.covered.len();
        let mut goals = self.solution.verdicts.iter().zip(is_explained);
        let is_settled =
            goals.all(|(verdict, is_explained)| verdict.is_met() || (is_explained && is_all_moved));
        // Linked rows each make up for the others' old values, which is rarely the smallest change.
        Some(is_settled && !(self.are_rows_linked && self.covered.len() <= MOST_ECONOMISED))
    }

    /// Rows that were solved alone cost a cell each, where one number that they all read might do.
    fn try_shared(&mut self, project: &Project, rows: &[Subproblem]) -> Option<()> {
        let variables = self.variables;
        let starts: Vec<f64> = variables.iter().map(|it| it.allow(it.start)).collect();
        let cells = |values: &[f64]| -> usize {
            let moved = (0..starts.len()).filter(|at| values[*at] != starts[*at]);
            moved.map(|at| variables[at].cell_count(project)).sum()
        };
        let own: HashSet<usize> = rows.iter().flat_map(|row| row.variables.iter().copied()).collect();
        let shared: Vec<usize> = self.covered.iter().copied().filter(|at| !own.contains(at)).collect();
        if self.preferences.change != Change::Fewest || shared.is_empty() || cells(&self.solution.values) < 2
        {
            return Some(());
        }
        let by_rows = self.solution.clone();
        self.solution.values.clone_from(&starts);
        let problem = Subproblem { variables: shared, goals: (0..self.goals.len()).collect() };
        let ended = self.solve_subproblem(project, &problem, false);
        let is_met = ended.is_some() && self.solution.verdicts.iter().all(Verdict::is_met);
        if !is_met || cells(&self.solution.values) >= cells(&by_rows.values) {
            self.solution = Solution { trials: self.solution.trials, ..by_rows };
        }
        ended
    }

    /// A goal that holds, and would cost each trial a simulation of its own, joins the search only once it is broken.
    fn solve_together(&mut self, project: &Project, is_due: &[bool]) -> Option<()> {
        let is_pressing = |goal: &usize| is_due[*goal] || !self.solution.verdicts[*goal].is_met();
        let pressing: Vec<usize> = (0..is_due.len()).filter(is_pressing).collect();
        let mut problem = Subproblem::around(project, &self.covered, &self.goals, &pressing);
        loop {
            self.solution.obstacles.clear();
            self.is_joint = problem.variables.len() > 1 && problem.goals.len() > 1;
            self.solve_subproblem(project, &problem, true)?;
            if problem.goals.len() == self.goals.len() {
                return Some(());
            }
            self.solution.verdicts = self.judge_all(project, Goal::estimate)?;
            let is_broken = |goal: &usize| {
                (self.is_misled[*goal] || !self.solution.verdicts[*goal].is_met())
                    && !problem.goals.contains(goal)
            };
            let broken: Vec<usize> = (0..self.goals.len()).filter(is_broken).collect();
            if broken.is_empty() {
                return Some(());
            }
            problem =
                Subproblem::around(project, &self.covered, &self.goals, &[problem.goals, broken].concat());
        }
    }

    /// Goes on from the present values, with the variables of other subproblems as they were at the start.
    fn solve_subproblem(&mut self, project: &Project, problem: &Subproblem, reports: bool) -> Option<()> {
        let variables: Vec<Variable> =
            problem.variables.iter().map(|at| self.variables[*at].clone()).collect();
        let mut goals: Vec<Goal> = problem.goals.iter().map(|at| self.goals[*at].clone()).collect();
        let hint: Vec<f64> = problem.variables.iter().map(|at| self.solution.values[*at]).collect();
        let is_simulated = goals.iter().any(|goal| goal.is_simulated(project));
        if let Some(here) = is_simulated.then(|| what_if(project, &variables, &hint)).flatten() {
            let is_misled: Vec<bool> = problem.goals.iter().map(|at| self.is_misled[*at]).collect();
            noise::measure(&mut goals, &here, self.effort, variables.len(), &is_misled);
            problem.goals.iter().zip(&goals).for_each(|(at, goal)| self.goals[*at] = goal.clone());
        }
        let report = |spent: f64, Trial { values, verdicts }: &Trial| {
            if reports {
                let mut best = Solution { values: values.clone(), ..self.solution.clone() };
                problem.goals.iter().zip(verdicts).for_each(|(at, it)| best.verdicts[*at] = it.clone());
                // Most searches end well within their trials.
                (self.watch.report)(spent.sqrt(), &best);
            }
        };
        let (is_stopped, preferences) = (self.watch.is_stopped, self.preferences);
        let is_retry = problem.goals.iter().any(|at| self.is_misled[*at]);
        let found = search(
            Task {
                project,
                variables: &variables,
                goals: &goals,
                preferences,
                is_retry,
                is_stopped,
                report: &report,
            },
            &hint,
        )?;
        let solution = &mut self.solution;
        solution.trials += found.trials;
        problem
            .variables
            .iter()
            .zip(&found.trial.values)
            .for_each(|(at, value)| solution.values[*at] = *value);
        problem
            .goals
            .iter()
            .zip(&found.trial.verdicts)
            .for_each(|(at, it)| solution.verdicts[*at] = it.clone());
        solution.obstacles.extend(found.obstacles.into_iter().map(|obstacle| problem.widen(obstacle)));
        (!is_stopped()).then_some(())
    }

    fn judge_all(&self, project: &Project, judge: fn(&Goal, &Project) -> Verdict) -> Option<Vec<Verdict>> {
        self.judge_each(project, |at, project| judge(&self.goals[at], project))
    }

    fn judge_each(
        &self,
        project: &Project,
        judge: impl Fn(usize, &Project) -> Verdict,
    ) -> Option<Vec<Verdict>> {
        let (project, is_stopped) =
            (what_if(project, self.variables, &self.solution.values), self.watch.is_stopped);
        let judge = |goal| project.as_ref().map_or_else(Verdict::broken, |project| judge(goal, project));
        let verdicts = (0..self.goals.len()).take_while(|_| !is_stopped()).map(judge).collect();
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
        let missed = filtered.filter(|(_, target)| !judge(&project, target).is_met());
        self.solution.obstacles.extend(missed.map(|(goal, _)| (goal, Obstacle::Filter)));
        self.solution.obstacles.is_empty()
    }
}
