//! Works out builds: whether they are legal, what they cost, and their value.

use std::cmp::Ordering;

use parking_lot::Mutex;
use prumo_formula::{BuildKernel, Builds, Compiled, Error, Program, Value, Workspace};
use prumo_model::{Direction, Project, Search, Slot};
use prumo_sim::{Control, Effort, Measured, Outcome, Simulator};

use super::build::no_formula;
use super::leaders::Entry;
use super::space::Space;
use super::{NoBuild, stretch};

/// Builds that one thread takes at a time.
const SHARE: usize = 2048;
/// A simulated condition gets each of these shares of its runs in turn, while chance could turn it.
const CONDITION_RUNS: [f64; 3] = [0.25, 1.0, 4.0];

/// From the quickest to the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pace {
    Kernel,
    Formula,
    Simulation,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    /// 0 if it is legal. Otherwise the number of checks after the one that it fails, plus up to 1 for how badly.
    pub shortfall: f64,
    /// Higher is better, whichever the direction. Minus infinity if it has none.
    pub value: f64,
    /// NaN without a cost.
    pub cost: f64,
}

impl Score {
    const UNKNOWN: Self = Self { shortfall: 0.0, value: f64::NEG_INFINITY, cost: f64::NAN };

    pub fn is_legal(self) -> bool {
        self.shortfall == 0.0
    }

    pub fn has_value(self) -> bool {
        self.value > f64::NEG_INFINITY
    }

    /// The better is less.
    pub fn rank(self, other: Self) -> Ordering {
        self.shortfall.total_cmp(&other.shortfall).then(other.value.total_cmp(&self.value))
    }
}

/// A formula of the picks.
struct Part {
    field: &'static str,
    program: Program,
    kernel: Option<BuildKernel>,
    pace: Pace,
}

pub(super) struct Scorer<'a> {
    pub space: &'a Space,
    search: &'a Search,
    /// Without a simulator.
    project: Project,
    value: Part,
    /// Those that need no simulation are checked first, then the budget, then the others.
    conditions: Vec<Part>,
    simulated_conditions: Vec<Part>,
    cost: Option<Part>,
    budget: Option<Part>,
    /// The reason of the least build without a value, so that the threads cannot change which is told.
    never: Mutex<Option<(Vec<u32>, Error)>>,
}

impl<'a> Scorer<'a> {
    pub fn new(project: &Project, search: &'a Search, space: &'a Space) -> Outcome<Self> {
        let project = project.simulated_by(None);
        let part = |field: &'static str, compiled: Compiled| {
            let is_simulated = matches!(field, "formula" | "condition") && project.may_simulate(&compiled);
            let program = compiled.program?;
            let kernel = (!is_simulated).then(|| program.build_kernel(&project, &space.picks)).flatten();
            let kernel = kernel.filter(|it| it.is_condition() == (field == "condition"));
            let pace = if is_simulated {
                Pace::Simulation
            } else {
                kernel.as_ref().map_or(Pace::Formula, |_| Pace::Kernel)
            };
            Outcome::Ok(Part { field, program, kernel, pace })
        };
        let stored = |field| project.search_formula(search.id, field).transpose();
        let whole = |field| {
            stored(field)?.map(|it| part(field, project.compile(Some(search.id), it.text()))).transpose()
        };
        let condition = |text: &str| part("condition", project.compile_filter(search.id, text));
        let conditions = match stored("condition")? {
            None => Vec::new(),
            Some(all) => match all
                .conjunct_texts()
                .and_then(|it| it.into_iter().map(|it| condition(it).ok()).collect())
            {
                Some(parts) => parts,
                None => vec![condition(all.text())?],
            },
        };
        let (simulated_conditions, conditions) =
            conditions.into_iter().partition(|it| it.pace == Pace::Simulation);
        let (value, cost, budget) =
            (whole("formula")?.ok_or_else(|| no_formula(search))?, whole("cost")?, whole("budget")?);
        if budget.is_some() && cost.is_none() {
            return Err(Slot::new(search.id, "cost")
                .blame(Error::new("There is a budget, so choose what a build costs.")));
        }
        Ok(Self {
            space,
            search,
            project,
            value,
            conditions,
            simulated_conditions,
            cost,
            budget,
            never: Mutex::default(),
        })
    }

    /// Of the checks that need no simulation.
    pub fn pace_of_conditions(&self) -> Pace {
        self.conditions
            .iter()
            .chain(&self.cost)
            .chain(&self.budget)
            .map(|it| it.pace)
            .max()
            .unwrap_or(Pace::Kernel)
    }

    pub fn pace(&self) -> Pace {
        self.simulated_conditions
            .iter()
            .map(|it| it.pace)
            .fold(self.value.pace.max(self.pace_of_conditions()), Pace::max)
    }

    /// Whether a build met the checks that need no simulation.
    pub fn has_passed_screening(&self, score: Score) -> bool {
        score.shortfall <= self.simulated_conditions.len() as f64
    }

    pub fn first_never(&self) -> Option<Error> {
        self.never.lock().as_ref().map(|it| it.1.clone())
    }

    /// With no values, and by the checks that need no simulation.
    pub fn screen(&self, builds: &[u32], control: &Control) -> Outcome<Vec<Score>> {
        self.in_shares(builds, false, control)
    }

    pub fn score(&self, builds: &[u32], effort: Effort, control: &Control) -> Outcome<Vec<Score>> {
        if self.pace() != Pace::Simulation {
            return self.in_shares(builds, true, control);
        }
        let (width, mut scores) = (self.space.width, self.screen(builds, &stretch(control, 0.0, 0.0))?);
        let legal: Vec<usize> = (0..scores.len()).filter(|at| scores[*at].is_legal()).collect();
        let simulate = |(): &mut (), turn: u64, done: &mut Vec<Score>| {
            let (at, share) = (legal[turn as usize], turn as f64 / legal.len() as f64);
            done.push(self.simulate(
                &builds[at * width..][..width],
                scores[at],
                effort,
                &stretch(control, share, share),
            )?);
            Ok(())
        };
        let simulated = control.tally(0..legal.len() as u64, 1, || Ok(()), simulate)?;
        legal.into_iter().zip(simulated).for_each(|(at, score)| scores[at] = score);
        Ok(scores)
    }

    fn in_shares(&self, builds: &[u32], with_values: bool, control: &Control) -> Outcome<Vec<Score>> {
        let shares: Vec<&[u32]> = builds.chunks(SHARE * self.space.width).collect();
        control.tally(
            0..shares.len() as u64,
            1,
            || Ok(()),
            |(), at, scores: &mut Vec<Score>| {
                *scores = self.plain_scores(shares[at as usize], with_values)?;
                Ok(())
            },
        )
    }

    fn plain_scores(&self, builds: &[u32], with_values: bool) -> Outcome<Vec<Score>> {
        let width = self.space.width;
        let mut scores = vec![Score::UNKNOWN; builds.len() / width];
        let mut legal = Survivors { width, places: (0..scores.len()).collect(), builds: builds.to_vec() };
        for (check, condition) in self.conditions.iter().enumerate() {
            legal.thin(&self.numbers(condition, &legal.builds)?, self.checks_after(check), &mut scores);
        }
        if let Some(cost) = &self.cost {
            let costs = self.numbers(cost, &legal.builds)?;
            legal.places.iter().zip(&costs).for_each(|(at, cost)| scores[*at].cost = *cost);
            if let Some(budget) = &self.budget {
                let arithmetic = self.project.arithmetic();
                let over = |(budget, cost): (f64, f64)| match arithmetic.less(budget, cost) {
                    true => (cost - budget) / (cost - budget + budget.abs() + 1.0),
                    false => 0.0,
                };
                let overs: Vec<f64> =
                    self.numbers(budget, &legal.builds)?.into_iter().zip(costs).map(over).collect();
                legal.thin(&overs, self.checks_after(self.conditions.len()), &mut scores);
            }
        }
        if with_values {
            let values = self.numbers(&self.value, &legal.builds)?;
            legal.places.iter().zip(values).for_each(|(at, value)| scores[*at].value = self.signed(value));
        }
        Ok(scores)
    }

    /// The budget counts as a check, whether there is one or not.
    fn checks_after(&self, check: usize) -> f64 {
        (self.conditions.len() + self.simulated_conditions.len() - check) as f64
    }

    fn signed(&self, value: f64) -> f64 {
        match self.search.direction {
            _ if value.is_nan() => f64::NEG_INFINITY,
            Direction::Maximize => value,
            Direction::Minimize => 0.0 - value,
        }
    }

    /// For a condition, its shortfall in each build.
    fn numbers(&self, part: &Part, builds: &[u32]) -> Outcome<Vec<f64>> {
        let (width, mut workspace) = (self.space.width, Workspace::default());
        let mut numbers = match &part.kernel {
            Some(kernel) if kernel.is_condition() => kernel.shortfalls(Builds { places: builds, width }),
            Some(kernel) => kernel.values(Builds { places: builds, width }),
            None => vec![f64::NAN; builds.len() / width],
        };
        for (at, number) in numbers.iter_mut().enumerate() {
            if number.is_nan() {
                let build = &builds[at * width..][..width];
                workspace.renew_budget();
                *number = self.read(
                    part,
                    build,
                    part.program.run(&self.project, None, &self.space.arguments(build)?, &mut workspace),
                )?;
            }
        }
        Ok(numbers)
    }

    /// A value that never comes is NaN, and fails a condition. Any other error ends the search: leaving that build
    /// out might hide the best.
    fn read(&self, part: &Part, build: &[u32], value: Outcome<Value>) -> Outcome<f64> {
        let found = |wanted: &str, value: Value| {
            Error::new(format!("Expected {wanted}, but found {}.", value.words(&self.project)))
        };
        let error = match (part.field, value) {
            ("condition", Ok(Value::Boolean(holds))) => return Ok(if holds { 0.0 } else { 1.0 }),
            ("condition", Ok(other)) => found("true or false", other),
            ("condition", Err(error)) if error.is_never() => return Ok(1.0),
            ("formula", Err(error)) if error.is_never() => {
                let mut never = self.never.lock();
                if never.as_ref().is_none_or(|it| build < &it.0[..]) {
                    *never = Some((build.to_vec(), error));
                }
                return Ok(f64::NAN);
            }
            (_, Ok(Value::Number(number))) => return Ok(number),
            (_, Ok(other)) => found("a number", other),
            (_, Err(error)) if error.is_unsimulated() => return Err(error),
            (_, Err(error)) => error,
        };
        let build = self.space.named(&self.project, build).words();
        Err(Slot::new(self.search.id, part.field).blame(error).within(format!("For the build {build}")))
    }

    fn simulating(&self, effort: Effort, control: &Control) -> Project {
        let mut simulator = Simulator::default().for_trials();
        (simulator.effort, simulator.control) = (effort, control.clone());
        simulator.attach(&self.project)
    }

    fn simulate(&self, build: &[u32], score: Score, effort: Effort, control: &Control) -> Outcome<Score> {
        let (project, arguments) = (self.simulating(effort, control), self.space.arguments(build)?);
        let run = |part: &Part, project: &Project| {
            part.program.run(project, None, &arguments, &mut Workspace::default())
        };
        for (check, condition) in self.simulated_conditions.iter().enumerate() {
            let measure = |runs| {
                Simulator::measure(&Simulator::vary(&project, |it| it.effort.runs = runs), &|it| {
                    run(condition, it)
                })
            };
            let is_sure = |it: &Measured| it.noise.is_none_or(|(low, high)| low == high);
            let longer = CONDITION_RUNS.into_iter().filter(|runs| *runs > effort.runs);
            let measured =
                longer.fold(measure(effort.runs), |it, runs| if is_sure(&it) { it } else { measure(runs) });
            if self.read(condition, build, measured.value)? > 0.0 {
                return Ok(Score {
                    shortfall: self.checks_after(self.conditions.len() + 1 + check) + 0.5,
                    ..score
                });
            }
        }
        Ok(Score { value: self.signed(self.read(&self.value, build, run(&self.value, &project))?), ..score })
    }

    /// Whether the simulated conditions hold on seeds that the search did not see.
    pub fn holds_on_own_seeds(&self, build: &[u32], control: &Control) -> Outcome<bool> {
        let effort = Effort::default();
        Ok(self.simulated_conditions.is_empty()
            || self.simulate(build, Score::UNKNOWN, effort, control)?.is_legal())
    }

    /// What stopped the build that came nearest to being legal.
    pub fn obstacle(&self, nearest: &Entry, sampled: Option<usize>) -> Outcome<NoBuild> {
        let check = (self.checks_after(0) - nearest.score.shortfall.floor()) as usize;
        let checks = self.conditions.iter().chain([self.budget.as_ref().unwrap_or(&self.value)]);
        let part = checks.chain(&self.simulated_conditions).nth(check).unwrap_or(&self.value);
        Ok(match part.field {
            "budget" => NoBuild::Budget {
                cheapest: nearest.score.cost,
                budget: self.numbers(part, &nearest.build)?[0],
                sampled,
            },
            _ => {
                let is_first = check == usize::from(self.conditions.is_empty() && self.budget.is_none());
                NoBuild::Condition { text: part.program.text().to_owned(), is_first, sampled }
            }
        })
    }
}

/// The builds that have passed every check so far.
struct Survivors {
    width: usize,
    /// Among all the builds.
    places: Vec<usize>,
    builds: Vec<u32>,
}

impl Survivors {
    fn thin(&mut self, shortfalls: &[f64], checks_after: f64, scores: &mut [Score]) {
        let (width, mut kept) = (self.width, 0);
        for (at, shortfall) in shortfalls.iter().enumerate() {
            if *shortfall > 0.0 {
                scores[self.places[at]].shortfall = checks_after + shortfall.clamp(1e-9, 1.0 - 1e-9);
            } else {
                self.places[kept] = self.places[at];
                self.builds.copy_within(at * width..(at + 1) * width, kept * width);
                kept += 1;
            }
        }
        self.places.truncate(kept);
        self.builds.truncate(kept * width);
    }
}
