//! Damage ranges (`16–26`) and dice (`2d6+3`). They are text, whose `min`, `max` and `mean` a formula can read.

use crate::{name, parse_decimal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub min: f64,
    pub max: f64,
}

/// Dice of one size. A plain number is that many dice with one side.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub is_taken: bool,
    pub count: u32,
    pub sides: u32,
}

impl Roll {
    pub(crate) const MEMBERS: [&str; 3] = ["min", "max", "mean"];

    /// `16-26`, with any dash or `..`; or one number.
    pub fn range(text: &str) -> Option<Self> {
        let number = |text: &str| parse_decimal(&text.trim().replace('−', "-"), 0);
        let split = |(at, sign): (usize, &str)| {
            Some(Self { min: number(&text[..at])?, max: number(&text[at + sign.len()..])? })
        };
        let range =
            text.match_indices("..").chain(text.match_indices(['-', '–', '—', '~'])).take(4).find_map(split);
        range.or_else(|| number(text).map(|only| Self { min: only, max: only })).filter(|it| it.min <= it.max)
    }

    /// Dice and whole numbers, added and taken away: `d20`, `2d6 + 1d4 - 1`.
    pub fn dice(text: &str) -> Option<Self> {
        let mut roll = Self { min: 0.0, max: 0.0 };
        for Term { is_taken, count, sides } in Self::terms(text)? {
            let (min, max) = (f64::from(count), f64::from(count) * f64::from(sides));
            roll.min += if is_taken { -max } else { min };
            roll.max += if is_taken { -min } else { max };
        }
        Some(roll)
    }

    pub fn terms(text: &str) -> Option<Vec<Term>> {
        let whole = |digits: &str| {
            digits.bytes().all(|it| it.is_ascii_digit()).then(|| digits.parse::<u32>().ok())?
        };
        let text = text.replace('−', "-").replace('-', "+-");
        let term = |term: &str| {
            let (is_taken, term) = term.strip_prefix('-').map_or((false, term), |rest| (true, rest.trim()));
            let (count, sides) = match term.split_once(['d', 'D']) {
                Some(("", sides)) => (1, whole(sides)?),
                Some((count, sides)) => (whole(count)?, whole(sides)?),
                None => (whole(term)?, 1),
            };
            (sides >= 1).then_some(Term { is_taken, count, sides })
        };
        text.trim().strip_prefix('+').unwrap_or(&text).split('+').map(str::trim).map(term).collect()
    }

    pub fn parse(text: &str) -> Option<Self> {
        if text.contains(['d', 'D']) { Self::dice(text) } else { Self::range(text) }
    }

    /// Both kinds are symmetric.
    pub fn mean(self) -> f64 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn member(self, wanted: &str) -> Option<f64> {
        let mut members = Self::MEMBERS.into_iter().zip([self.min, self.max, self.mean()]);
        members.find(|(member, _)| name::same(member, wanted)).map(|(_, value)| value)
    }
}
