//! The exact odds of trying until it works: a drop, or a ladder of upgrades.

use crate::error::Fault;
use crate::functions::{need, numbers, wrong_kind};
use crate::{Arithmetic, Error, Value, World};

/// Shares this near count as reached, so that 50% + 25% is 75%.
pub(crate) const NOISE: f64 = 1e-12;
/// Different totals that are told apart, and the additions that this may take.
const MOST_TOTALS: f64 = 2_000_000.0;
const MOST_WORK: f64 = 60_000_000.0;
/// How far, as a share of the average, rounded costs may move an answer.
const MOST_DRIFT: f64 = 0.001;

/// The chance of each try in turn. The last holds from then on.
#[derive(Clone, Debug)]
pub(crate) struct Tries {
    /// The share that succeeds at each try before the last chance is reached.
    early: Vec<f64>,
    /// The share that is still trying then.
    left: f64,
    last: f64,
}

impl Tries {
    pub fn read(value: &Value, function: &'static str, world: &dyn World) -> Result<Self, Fault> {
        let mut chances = match value {
            Value::Number(chance) => vec![*chance],
            Value::List(_) => numbers(value, world)?,
            other => return Err(wrong_kind("a chance, or a list of chances", other, world)),
        };
        if let Some(sure) = chances.iter().position(|it| !Arithmetic::Paper.less(*it, 1.0)) {
            chances.truncate(sure);
            chances.push(1.0);
        }
        need(chances.iter().all(|it| *it >= 0.0), function, "chances of 0% or more", lowest(&chances))?;
        let last = chances.pop().ok_or(Fault::NoItems(function))?;
        need(last > 0.0, function, "a last chance above 0%", last)?;
        let (mut early, mut left) = (Vec::new(), 1.0);
        for chance in chances {
            early.push(left * chance);
            left *= 1.0 - chance;
        }
        Ok(Self { early, left, last })
    }

    pub fn mean(&self) -> f64 {
        let early: f64 = self.early.iter().zip(1..).map(|(share, tries)| share * f64::from(tries)).sum();
        early + self.left * (self.early.len() as f64 + 1.0 / self.last)
    }

    fn variance(&self) -> f64 {
        let mean = self.mean();
        let off = |tries: f64| (tries - mean) * (tries - mean);
        let early: f64 = self.early.iter().zip(1..).map(|(share, tries)| share * off(f64::from(tries))).sum();
        let late = off(self.early.len() as f64 + 1.0 / self.last) + (1.0 - self.last) / self.last / self.last;
        early + self.left * late
    }

    /// The chance of a success in so many tries or fewer.
    pub fn within(&self, tries: f64) -> f64 {
        let late = tries - self.early.len() as f64;
        if late <= 0.0 {
            return self.early.iter().take(tries.max(0.0) as usize).sum();
        }
        1.0 - self.left - self.left * libm::expm1(late * libm::log1p(-self.last))
    }

    /// The fewest tries that are enough for a share of the players. `None` if no number is.
    pub fn at(&self, share: f64) -> Option<f64> {
        if share >= 1.0 {
            return (self.last >= 1.0).then_some(self.early.len() as f64 + 1.0);
        }
        let mut done = 0.0;
        for (early, tries) in self.early.iter().zip(1..) {
            done += early;
            if done > 0.0 && done >= share - NOISE {
                return Some(f64::from(tries));
            }
        }
        let late = libm::log((1.0 - share) / self.left) / libm::log1p(-self.last);
        Some(self.early.len() as f64 + (late - 1e-9).ceil().max(1.0))
    }

    fn is_sure(&self) -> bool {
        self.early.is_empty() && self.last >= 1.0
    }

    /// Adds this step's failed tries, each `stride` places long, to the totals so far.
    fn add_to(&self, totals: &[f64], stride: usize) -> Vec<f64> {
        let mut sums = vec![0.0; totals.len()];
        let start = self.early.len().saturating_mul(stride);
        for at in start..totals.len() {
            let again = if at >= stride { sums[at - stride] * (1.0 - self.last) } else { 0.0 };
            sums[at] = totals[at - start] * self.left * self.last + again;
        }
        for (share, shift) in self.early.iter().zip((0..totals.len()).step_by(stride)) {
            sums[shift..].iter_mut().zip(totals).for_each(|(sum, total)| *sum += total * share);
        }
        sums
    }
}

fn lowest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(0.0, f64::min)
}

/// Steps that are each tried until they succeed, with what a try of each costs.
#[derive(Clone, Debug)]
pub struct Ladder {
    steps: Vec<(Tries, f64)>,
}

/// The share of players at each total cost: `least`, `least + unit`, and so on.
#[derive(Clone, Debug)]
pub struct Costs {
    pub least: f64,
    pub unit: f64,
    pub shares: Vec<f64>,
    /// Not if the costs had to be rounded.
    pub is_exact: bool,
    pub(crate) work: u64,
}

impl Costs {
    pub fn total(&self, place: usize) -> f64 {
        self.least + self.unit * place as f64
    }

    /// The least that is enough for a share of the players, if the totals reach that far.
    pub fn at(&self, share: f64) -> Option<f64> {
        let mut done = 0.0;
        let place = self.shares.iter().position(|next| {
            done += next;
            done > 0.0 && done >= share - NOISE
        });
        place.map(|place| self.total(place))
    }
}

impl Ladder {
    /// `chances` has an item for each step. `costs` has one too, or is a number for them all.
    pub fn new(chances: &Value, costs: &Value, world: &dyn World) -> Result<Self, Error> {
        Ok(Self::read(chances, costs, "A ladder", world)?)
    }

    pub(crate) fn read(
        chances: &Value,
        costs: &Value,
        function: &'static str,
        world: &dyn World,
    ) -> Result<Self, Fault> {
        let Value::List(chances) = chances else {
            return Err(wrong_kind("a list with a chance for each step", chances, world));
        };
        let count = chances.items().len();
        let costs = costs.number().map_or_else(|| numbers(costs, world), |cost| Ok(vec![cost; count]))?;
        need(costs.len() == count, function, "a cost for each step", costs.len() as f64)?;
        need(lowest(&costs) >= 0.0, function, "costs of 0 or more", lowest(&costs))?;
        let step = |(chance, cost)| Ok((Tries::read(chance, function, world)?, cost));
        Ok(Self { steps: chances.items().iter().zip(costs).map(step).collect::<Result<_, Fault>>()? })
    }

    /// The average tries and cost of each step.
    pub fn steps(&self) -> impl Iterator<Item = (f64, f64)> {
        self.steps.iter().map(|(tries, cost)| (tries.mean(), tries.mean() * cost))
    }

    pub fn mean(&self) -> f64 {
        self.steps().map(|(_, cost)| cost).sum()
    }

    /// What the unluckiest pay, if there is a limit.
    pub fn most(&self) -> Option<f64> {
        let paid = self.steps.iter().filter(|(_, cost)| *cost > 0.0);
        paid.map(|(tries, cost)| Some(tries.at(1.0)? * cost)).sum()
    }

    /// The totals, far enough to hold a share of the players, which is under 100%.
    pub fn costs(&self, share: f64) -> Result<Costs, Error> {
        Ok(self.costs_for(share)?)
    }

    pub(crate) fn costs_for(&self, share: f64) -> Result<Costs, Fault> {
        let variance: f64 = self.steps.iter().map(|(tries, cost)| tries.variance() * cost * cost).sum();
        let (mut reach, mut work) = (variance.sqrt() * (1.0 - libm::log1p(-share)), 0);
        for _ in 0..8 {
            let costs = self.costs_up_to(self.mean() + reach)?;
            work += costs.work;
            if costs.at(share).is_some() {
                return Ok(Costs { work, ..costs });
            }
            reach *= 2.0;
        }
        Err(Fault::TooMuchWork)
    }

    pub(crate) fn costs_up_to(&self, budget: f64) -> Result<Costs, Fault> {
        let least: f64 = self.steps.iter().map(|(_, cost)| cost).sum();
        let risky = || self.steps.iter().filter(|(tries, cost)| *cost > 0.0 && !tries.is_sure());
        let passes: f64 = risky().map(|(tries, _)| tries.early.len() as f64 + 1.0).sum();
        let range = budget.min(self.most().unwrap_or(budget)) - least;
        let finest = range.max(0.0) / MOST_TOTALS.min(MOST_WORK / passes);
        let exact = common_unit(risky().map(|(_, cost)| *cost)).filter(|unit| *unit >= finest);
        let unit = exact.unwrap_or(finest.max(least * 1e-12));
        let stride = |cost: f64| (cost / unit).round().max(1.0);
        let drift: f64 =
            risky().map(|(tries, cost)| (tries.mean() - 1.0) * (stride(*cost) * unit - cost).abs()).sum();
        if !range.is_finite() || drift > MOST_DRIFT * self.mean() {
            return Err(Fault::Misuse("There are too many different totals to go through."));
        }
        let mut shares = vec![0.0; (range / unit + 1e-6 + 1.0).max(0.0) as usize];
        if let Some(first) = shares.first_mut() {
            *first = 1.0;
        }
        for (tries, cost) in risky() {
            shares = tries.add_to(&shares, stride(*cost) as usize);
        }
        Ok(Costs {
            least,
            unit,
            work: (shares.len() as f64 * passes) as u64,
            shares,
            is_exact: exact.is_some(),
        })
    }
}

/// The largest amount that divides every cost, if they have at most six decimals.
fn common_unit(costs: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    [1.0, 1e2, 1e4, 1e6].into_iter().find_map(|scale| {
        let mut divisor = 0.0;
        for cost in costs.clone() {
            let mut other = Arithmetic::Paper.whole(cost * scale).filter(|whole| *whole > 0.0)?;
            while other > 0.0 {
                (divisor, other) = (other, divisor % other);
            }
        }
        Some(divisor.max(1.0) / scale)
    })
}
