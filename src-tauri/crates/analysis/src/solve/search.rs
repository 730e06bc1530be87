use std::cmp::Ordering;

use prumo_formula::Error;
use prumo_model::Project;

use super::{Cancelled, Goal, Variable};
use crate::{Status, Verdict};

/// Steps outward are shares of the starting value that double from the first to the last.
const NEAREST_STEP: f64 = 1.0 / 256.0;
const DOUBLINGS: i32 = 48;
/// Evenly spaced samples, where the range has two ends.
const GRID: u32 = 32;
const HALVINGS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub input: f64,
    pub verdicts: Vec<Verdict>,
    /// From each goal's aim; `None` where the goal has no value.
    offsets: Vec<Option<f64>>,
    /// The furthest that any goal which can move is from its aim.
    distance: f64,
}

impl Sample {
    pub fn is_met(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.status == Status::Met)
    }
}

pub(super) struct Search<'a> {
    project: &'a Project,
    variable: &'a Variable,
    goals: &'a [Goal],
    is_cancelled: &'a dyn Fn() -> bool,
    /// A value that breaks more of the project than is broken already is no answer.
    problems: usize,
    /// In order of input.
    samples: Vec<Sample>,
}

impl<'a> Search<'a> {
    pub fn new(
        project: &'a Project,
        variable: &'a Variable,
        goals: &'a [Goal],
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            project,
            variable,
            goals,
            is_cancelled,
            problems: project.problems().len(),
            samples: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Result<Sample, Cancelled> {
        let start = self.sample(self.variable.start)?;
        self.spread(&start)?;
        for goal in 0..self.goals.len() {
            self.find_crossing(goal)?;
        }
        // Between crossings, several goals can pull against one another, and one can turn back.
        for _ in 0..HALVINGS {
            let (at, count) = (self.best(), self.samples.len());
            if self.is_on_aim(&self.samples[at]) {
                break;
            }
            let inputs = [at.saturating_sub(1), (at + 1).min(count - 1)].map(|other| self.between(at, other));
            inputs.into_iter().try_for_each(|input| self.sample(input).map(drop))?;
            if self.samples.len() == count {
                break;
            }
        }
        let best = &self.samples[self.best()];
        Ok(if self.is_as_good(&start, best) { start } else { best.clone() })
    }

    pub fn sample(&mut self, input: f64) -> Result<Sample, Cancelled> {
        let input = self.variable.allow(input);
        let at = match self.samples.binary_search_by(|sample| sample.input.total_cmp(&input)) {
            Ok(known) => return Ok(self.samples[known].clone()),
            Err(at) => at,
        };
        if (self.is_cancelled)() {
            return Err(Cancelled);
        }
        let project =
            self.variable.what_if(self.project, input).filter(|it| it.problems().len() <= self.problems);
        let broken = || Verdict::new(Err(Error::new("This value breaks the project.")), Status::Error);
        let judge = |goal: &Goal| project.as_ref().map_or_else(broken, |project| goal.judge(project));
        let verdicts: Vec<Verdict> = self.goals.iter().map(judge).collect();
        let offset = |(goal, verdict): (&Goal, &Verdict)| match (&verdict.value, verdict.number()) {
            (_, Some(number)) => Some(goal.offset(number)),
            // A condition has no distance, only a side.
            (Ok(_), None) => Some(if verdict.status == Status::Met { 0.0 } else { 2.0 }),
            (Err(_), None) => None,
        };
        let offsets = self.goals.iter().zip(&verdicts).map(offset).collect();
        self.samples.insert(at, Sample { input, verdicts, offsets, distance: 0.0 });
        self.measure();
        Ok(self.samples[at].clone())
    }

    /// A goal that the input does not move must not hide how near the others are.
    fn measure(&mut self) {
        let moves = |goal: usize| {
            let mut offsets = self.samples.iter().filter_map(|sample| sample.offsets[goal]);
            offsets.next().is_some_and(|first| self.goals.len() == 1 || offsets.any(|other| other != first))
        };
        let moving: Vec<usize> = (0..self.goals.len()).filter(|goal| moves(*goal)).collect();
        for sample in &mut self.samples {
            let distance = |goal: &usize| match sample.offsets[*goal] {
                Some(offset) if self.goals[*goal].is_past_aim(offset) => 0.0,
                Some(offset) => offset.abs(),
                None => f64::INFINITY,
            };
            sample.distance = moving.iter().map(distance).fold(0.0, f64::max);
        }
    }

    fn spread(&mut self, start: &Sample) -> Result<(), Cancelled> {
        let Variable { low, high, .. } = *self.variable;
        if low.is_finite() && high.is_finite() {
            (0..=GRID).try_for_each(|step| {
                self.sample(low + (high - low) * f64::from(step) / f64::from(GRID)).map(drop)
            })?;
        }
        let size = if start.input == 0.0 { 1.0 } else { start.input.abs() };
        for doubling in 0..=DOUBLINGS {
            let step = NEAREST_STEP * libm::pow(2.0, f64::from(doubling));
            // Dividing nears zero without crossing it, as a rate or a growth must.
            for input in [start.input + size * step, start.input / (1.0 + step), start.input - size * step] {
                self.sample(input)?;
            }
            let is_found = |goal| self.crossing(goal).is_some() || start.verdicts[goal].status == Status::Met;
            if doubling >= 6 && (0..self.goals.len()).all(is_found) {
                break;
            }
        }
        Ok(())
    }

    /// The first of the two neighbours, nearest the start, that a goal's aim lies between.
    fn crossing(&self, goal: usize) -> Option<usize> {
        let crosses = |at: &usize| match (self.samples[*at].offsets[goal], self.samples[at + 1].offsets[goal])
        {
            (Some(a), Some(b)) => (a < 0.0) != (b < 0.0) || (a == 0.0) != (b == 0.0),
            _ => false,
        };
        let from_start = |at: &usize| (self.between(*at, at + 1) - self.variable.start).abs();
        (0..self.samples.len() - 1).filter(crosses).min_by(|a, b| from_start(a).total_cmp(&from_start(b)))
    }

    fn find_crossing(&mut self, goal: usize) -> Result<(), Cancelled> {
        for _ in 0..HALVINGS {
            let (Some(at), count) = (self.crossing(goal), self.samples.len()) else { break };
            let is_near = |at: usize| {
                self.samples[at].offsets[goal].is_some_and(|it| it.abs() < self.goals[goal].precision() / 4.0)
            };
            if is_near(at) && is_near(at + 1) {
                break;
            }
            self.sample(self.between(at, at + 1))?;
            if self.samples.len() == count {
                break;
            }
        }
        Ok(())
    }

    fn between(&self, a: usize, b: usize) -> f64 {
        self.samples[a].input.midpoint(self.samples[b].input)
    }

    /// Meeting every goal comes first, then being near the aims, then the smaller change.
    fn compare(&self, a: &Sample, b: &Sample) -> Ordering {
        let key = |sample: &Sample| {
            let distance = if self.is_on_aim(sample) { 0.0 } else { sample.distance };
            (!sample.is_met(), distance, (sample.input - self.variable.start).abs())
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    fn best(&self) -> usize {
        (0..self.samples.len()).min_by(|a, b| self.compare(&self.samples[*a], &self.samples[*b])).unwrap_or(0)
    }

    fn precision(&self) -> f64 {
        self.goals.iter().map(Goal::precision).filter(|it| *it > 0.0).reduce(f64::min).unwrap_or(0.0)
    }

    fn is_on_aim(&self, sample: &Sample) -> bool {
        sample.is_met() && sample.distance <= self.precision() / 4.0
    }

    pub fn is_as_good(&self, sample: &Sample, best: &Sample) -> bool {
        let known =
            |sample: &Sample| self.samples.iter().find(|it| it.input == sample.input).map(|it| it.distance);
        let (Some(distance), Some(least)) = (known(sample), known(best)) else { return false };
        // Past the end of an open band every value is on the aim, however far it has moved.
        let change = |sample: &Sample| (sample.input - self.variable.start).abs();
        sample.is_met() == best.is_met()
            && distance <= least.max(self.precision())
            && change(sample) <= 1.1 * change(best)
    }
}
