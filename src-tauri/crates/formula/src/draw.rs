//! One act of chance: its outcomes are numbered, so that it can be sampled or gone through.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Draw {
    /// Outcome 1 with this chance, and otherwise 0.
    Chance(f64),
    /// So many, all as likely.
    Among(f64),
    Weighted(Arc<Weights>),
    /// Any number from 0 up to 1.
    Uniform,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Weights {
    shares: Vec<f64>,
    /// Where each outcome ends, from 0 to 1.
    ends: Vec<f64>,
}

impl Draw {
    /// The weights are not negative, and not all 0.
    pub fn weighted(weights: &[f64]) -> Self {
        let total: f64 = weights.iter().sum();
        let shares: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let last = shares.iter().rposition(|share| *share > 0.0).unwrap_or(0);
        let mut end = 0.0;
        let ends = shares.iter().enumerate().map(|(at, share)| {
            end += share;
            if at >= last { 1.0 } else { end }
        });
        Self::Weighted(Weights { ends: ends.collect(), shares }.into())
    }

    /// A sure thing takes no random number.
    #[inline]
    pub fn sure(&self) -> Option<f64> {
        match *self {
            Self::Chance(chance) if chance <= 0.0 => Some(0.0),
            Self::Chance(chance) if chance >= 1.0 => Some(1.0),
            Self::Among(count) if count <= 1.0 => Some(0.0),
            _ => None,
        }
    }

    /// The outcome for a random number from 0 up to 1.
    #[inline]
    pub fn pick(&self, random: f64) -> f64 {
        match self {
            Self::Chance(chance) => f64::from(u8::from(random < *chance)),
            Self::Among(count) => (random * count) as i64 as f64,
            Self::Weighted(weights) => weights.ends.partition_point(|end| *end <= random) as f64,
            Self::Uniform => random,
        }
    }

    /// As `pick`, for a draw whose outcomes are few.
    #[inline(always)]
    pub fn outcome(&self, random: f64) -> usize {
        match self {
            Self::Chance(chance) => usize::from(random < *chance),
            Self::Among(count) => (random * count) as i64 as usize,
            _ => {
                std::hint::cold_path();
                self.pick(random) as usize
            }
        }
    }

    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Chance(_) => Some(2),
            Self::Among(count) => Some(*count as usize),
            Self::Weighted(weights) => Some(weights.shares.len()),
            Self::Uniform => None,
        }
    }

    /// The probability of each outcome, unless all are equally likely.
    pub fn shares(&self) -> Option<&[f64]> {
        if let Self::Weighted(weights) = self { Some(&weights.shares) } else { None }
    }

    pub fn share(&self, outcome: usize) -> f64 {
        match self {
            Self::Chance(chance) if outcome == 1 => *chance,
            Self::Chance(chance) => 1.0 - chance,
            Self::Among(count) => 1.0 / count,
            Self::Weighted(weights) => weights.shares[outcome],
            Self::Uniform => 0.0,
        }
    }

    /// The first outcome from `start` on that can happen.
    pub fn possible_from(&self, start: usize) -> Option<usize> {
        (start..self.count()?).find(|outcome| self.share(*outcome) > 0.0)
    }
}
