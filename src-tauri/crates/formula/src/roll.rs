//! Damage ranges (`16–26`) and dice (`2d6+3`). They are text, whose `min`, `max` and `mean` a formula can read.

use crate::{Term, name, parse_decimal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub min: f64,
    /// Infinite for dice that explode.
    pub max: f64,
    pub mean: f64,
    /// The steps that working out the mean took.
    pub(crate) work: u64,
}

impl Roll {
    pub(crate) const MEMBERS: [&str; 3] = ["min", "max", "mean"];

    /// `16-26`, with any dash or `..`; or one number.
    pub fn range(text: &str) -> Option<Self> {
        let number = |text: &str| parse_decimal(&text.trim().replace('−', "-"), 0);
        let between = |min: f64, max| Self { min, max, mean: min.midpoint(max), work: 0 };
        let split = |(at, sign): (usize, &str)| {
            Some(between(number(&text[..at])?, number(&text[at + sign.len()..])?))
        };
        let range =
            text.match_indices("..").chain(text.match_indices(['-', '–', '—', '~'])).take(4).find_map(split);
        range.or_else(|| number(text).map(|only| between(only, only))).filter(|it| it.min <= it.max)
    }

    /// Dice and whole numbers, added and taken away: `d20`, `2d6 + 1d4 - 1`, `2d20kh1`, `1d6!`.
    pub fn dice(text: &str) -> Option<Self> {
        let mut roll = Self { min: 0.0, max: 0.0, mean: 0.0, work: 0 };
        for term in Self::terms(text).filter(|terms| Term::are_within_limit(terms))? {
            let min = f64::from(term.kept());
            let max = if term.explodes() { f64::INFINITY } else { term.highest() };
            roll.min += if term.is_taken { -max } else { min };
            roll.max += if term.is_taken { -min } else { max };
            roll.mean += if term.is_taken { -term.mean() } else { term.mean() };
            roll.work += 8 * term.pool_size();
        }
        Some(roll)
    }

    pub fn terms(text: &str) -> Option<Vec<Term>> {
        let text = text.replace('−', "-").replace('-', "+-");
        text.trim().strip_prefix('+').unwrap_or(&text).split('+').map(str::trim).map(Term::parse).collect()
    }

    pub fn parse(text: &str) -> Option<Self> {
        if text.contains(['d', 'D']) { Self::dice(text) } else { Self::range(text) }
    }

    pub(crate) fn member(self, wanted: &str) -> Option<f64> {
        let mut members = Self::MEMBERS.into_iter().zip([self.min, self.max, self.mean]);
        members.find(|(member, _)| name::same(member, wanted)).map(|(_, value)| value)
    }
}
