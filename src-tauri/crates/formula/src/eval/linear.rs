//! Numbers that depend on draws which have not been made, and the questions that narrow those draws down.
//!
//! `roll(1, 1000000) <= 10` forks once, into the ranges 1–10 and the rest, instead of a million times.

use super::{Machine, Outcome};
use crate::draw::Draw;
use crate::error::Fault;
use crate::explain::Observer;
use crate::functions::Total;
use crate::{Arithmetic, Span, limits};

/// A constant, plus a multiple of the outcome of each of some draws.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    constant: f64,
    /// Each is a place in [`Draws`], and a factor that is not 0.
    terms: Vec<(usize, f64)>,
}

impl From<f64> for Linear {
    fn from(constant: f64) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

impl Linear {
    pub fn known(&self) -> Option<f64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn map(mut self, scale: impl Fn(f64) -> f64) -> Self {
        self.terms.iter_mut().for_each(|(_, factor)| *factor = scale(*factor));
        self.terms.retain(|(_, factor)| *factor != 0.0);
        Self { constant: scale(self.constant), ..self }
    }

    /// Adds another, or with a `sign` of −1 takes it away.
    pub fn plus(mut self, sign: f64, other: &Self, arithmetic: Arithmetic) -> Self {
        for (draw, factor) in &other.terms {
            match self.terms.iter_mut().find(|(own, _)| own == draw) {
                Some((_, own)) => *own += sign * factor,
                None => self.terms.push((*draw, sign * factor)),
            }
        }
        self.terms.retain(|(_, factor)| *factor != 0.0);
        Self { constant: arithmetic.add(self.constant, sign * other.constant), ..self }
    }

    pub fn size(&self) -> usize {
        self.terms.len()
    }

    fn at(&self, outcome: impl Fn(usize, f64) -> f64) -> f64 {
        self.terms
            .iter()
            .fold(self.constant, |total, (draw, factor)| total + factor * outcome(*draw, *factor))
    }
}

/// The outcomes that a draw may still have: from `start`, up to but without `end`.
#[derive(Clone, Debug)]
struct Remaining {
    draw: Draw,
    start: f64,
    end: f64,
}

impl Remaining {
    fn is_continuous(&self) -> bool {
        matches!(self.draw, Draw::Uniform)
    }

    fn last(&self) -> f64 {
        if self.is_continuous() { self.end } else { self.end - 1.0 }
    }

    fn count(&self) -> f64 {
        if self.is_continuous() { f64::INFINITY } else { self.end - self.start }
    }

    fn shares(&self, start: f64, end: f64) -> Option<&[f64]> {
        Some(&self.draw.shares()?[start as usize..end as usize])
    }

    fn weight(&self, start: f64, end: f64) -> f64 {
        self.shares(start, end).map_or(end - start, |shares| sum(shares.iter().copied()))
    }

    fn mean(&self) -> f64 {
        let Some(shares) = self.shares(self.start, self.end) else { return self.start.midpoint(self.last()) };
        // From the middle, so that the rounding on one side cancels that on the other.
        let middle = (shares.len() - 1) as f64 / 2.0;
        let moment = sum(shares.iter().zip(0..).map(|(share, at)| share * (f64::from(at) - middle)));
        self.start + middle + moment / self.weight(self.start, self.end)
    }

    /// The steps of work that going through its shares once takes.
    fn work(&self) -> u64 {
        4 + self.shares(self.start, self.end).map_or(0, |shares| shares.len() as u64 / 4)
    }
}

fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut total = Total::default();
    numbers.for_each(|number| total.add_exactly(number));
    total.get()
}

/// The draws of one run. They are independent, and stay so as each is narrowed.
#[derive(Default)]
pub(super) struct Draws(Vec<Remaining>);

impl Draws {
    /// A new draw, which stands for `low` and `step` more for each outcome.
    pub fn add(&mut self, draw: Draw, low: f64, step: f64) -> Linear {
        let end = draw.count().map_or(1.0, |count| count as f64);
        self.0.push(Remaining { draw, start: 0.0, end });
        Linear { constant: low, terms: vec![(self.0.len() - 1, step)] }.map(|same| same)
    }

    pub fn mean(&self, x: &Linear) -> f64 {
        x.at(|draw, _| self.0[draw].mean())
    }

    pub fn bounds(&self, x: &Linear) -> (f64, f64) {
        let end = |sign: f64| {
            x.at(|at, factor| if sign * factor > 0.0 { self.0[at].last() } else { self.0[at].start })
        };
        (end(-1.0), end(1.0))
    }

    /// The ways for its draws to fall.
    pub fn count(&self, x: &Linear) -> f64 {
        x.terms.iter().map(|(draw, _)| self.0[*draw].count()).product()
    }

    pub fn is_whole(&self, x: &Linear) -> bool {
        let is_whole =
            |(draw, factor): &(usize, f64)| factor.fract() == 0.0 && !self.0[*draw].is_continuous();
        x.constant.fract() == 0.0 && x.terms.iter().all(is_whole)
    }

    pub fn work(&self, x: &Linear) -> u64 {
        x.terms.iter().map(|(draw, _)| self.0[*draw].work()).sum()
    }
}

/// Under this, a difference is no noise in either arithmetic.
const SURELY_NEGATIVE: f64 = -1e-5;

impl<O: Observer> Machine<'_, O> {
    /// Makes the draws that a number depends on, and gives it.
    pub(super) fn settle(&mut self, draws: &mut Draws, x: &Linear, span: Span) -> Outcome<f64> {
        self.settle_all(draws, x.terms.iter().map(|(draw, _)| *draw).collect(), span)?;
        Ok(x.at(|draw, _| draws.0[draw].start))
    }

    fn settle_all(&mut self, draws: &mut Draws, which: Vec<usize>, span: Span) -> Outcome<()> {
        if which.iter().map(|at| draws.0[*at].count()).product::<f64>() > limits::OUTCOMES as f64 {
            return Err(Fault::Countless.into());
        }
        for at in which {
            let left = &mut draws.0[at];
            let draw = match left.shares(left.start, left.end) {
                Some(_) if left.draw.count() == Some(left.count() as usize) => left.draw.clone(),
                Some(shares) if shares.len() > 1 => {
                    self.spend(shares.len() as u64, span)?;
                    Draw::weighted(shares)
                }
                _ => Draw::Among(left.count()),
            };
            left.start += self.draw(&draw, span)?;
            left.end = left.start + 1.0;
        }
        Ok(())
    }

    /// Narrows the draws down until `a < b` has one answer, and gives that.
    pub(super) fn is_less(&mut self, draws: &mut Draws, a: &Linear, b: &Linear, span: Span) -> Outcome<bool> {
        let arithmetic = self.arithmetic;
        if let (Some(a), Some(b)) = (a.known(), b.known()) {
            return Ok(arithmetic.less(a, b));
        }
        self.spend(8 + ((a.size() + 1) * (b.size() + 1)) as u64, span)?;
        let gap = a.clone().plus(-1.0, b, Arithmetic::Double);
        let (lowest, highest) = draws.bounds(&gap);
        if lowest >= 0.0 || highest < SURELY_NEGATIVE {
            return Ok(highest < 0.0);
        }
        // Only one draw can be cut in two, so the others are made.
        let mut others: Vec<usize> = gap.terms.iter().map(|(draw, _)| *draw).collect();
        others.sort_by(|a, b| draws.0[*a].count().total_cmp(&draws.0[*b].count()));
        let widest = others.pop();
        self.settle_all(draws, others, span)?;
        let sides = |outcome: f64| {
            let side =
                |x: &Linear| x.at(|draw, _| if Some(draw) == widest { outcome } else { draws.0[draw].start });
            (side(a), side(b))
        };
        let holds = |outcome: f64| {
            let (a, b) = sides(outcome);
            arithmetic.less(a, b)
        };
        let Some(widest) = widest else { return Ok(holds(0.0)) };
        let left = &draws.0[widest];
        let (cut, holds_below) = if left.is_continuous() {
            // A sliver that only rounding left must not count as an outcome.
            let gap = |(a, b): (f64, f64)| Arithmetic::Paper.add(a, -b);
            let (first, last) = (gap(sides(left.start)), gap(sides(left.end)));
            if first.min(last) >= 0.0 || first.max(last) <= 0.0 {
                return Ok(first.min(last) < 0.0);
            }
            (left.start + (left.end - left.start) * (first / (first - last)), first < 0.0)
        } else {
            let (mut below, mut above, holds_below) = (left.start, left.last(), holds(left.start));
            if holds(above) == holds_below {
                return Ok(holds_below);
            }
            while above - below > 1.0 {
                let middle = below.midpoint(above).floor();
                *(if holds(middle) == holds_below { &mut below } else { &mut above }) = middle;
            }
            (above, holds_below)
        };
        Ok(self.falls_below(&mut draws.0[widest], cut, span)? == holds_below)
    }

    fn falls_below(&mut self, left: &mut Remaining, cut: f64, span: Span) -> Outcome<bool> {
        self.spend(left.work(), span)?;
        let (below, above) = (left.weight(left.start, cut), left.weight(cut, left.end));
        // The chance is that of the smaller part, whose digits 1 − x would lose.
        let is_smaller = self.draw(&Draw::Chance(below.min(above) / (below + above)), span)? != 0.0;
        let is_below = is_smaller == (below < above);
        *(if is_below { &mut left.end } else { &mut left.start }) = cut;
        Ok(is_below)
    }
}
