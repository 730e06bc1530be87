//! One term of a throw of dice, such as `2d6`, `4d6dl1` or `1d6!`, with its exact odds.

use crate::limits;

/// Dice of one size. A plain number is that many dice with one side.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub is_taken: bool,
    pub count: u32,
    pub sides: u32,
    modifier: Modifier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Modifier {
    Plain,
    /// A die that shows its highest face is thrown again, and the throws are added.
    Explode,
    /// Only so many count: at least one, and not all.
    Keep {
        kept: u32,
        highest: bool,
    },
}

/// A die stops exploding where the chance of going on is under 2 to the minus this, which a double cannot tell from 0.
const EXPLOSION_BITS: f64 = 60.0;

fn whole(digits: &str) -> Option<u32> {
    digits.bytes().all(|it| it.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl Modifier {
    fn parse(text: &str, count: u32, sides: u32) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let number = if digits.is_empty() { 1 } else { whole(digits)? };
        let (kept, highest) = match letters.to_ascii_lowercase().as_str() {
            "" => return Some(Self::Plain),
            "!" if digits.is_empty() && sides > 1 => return Some(Self::Explode),
            "kh" | "k" => (number, true),
            "kl" => (number, false),
            "dl" => (count.checked_sub(number)?, true),
            "dh" => (count.checked_sub(number)?, false),
            _ => return None,
        };
        let modifier = if kept == count { Self::Plain } else { Self::Keep { kept, highest } };
        (1..=count).contains(&kept).then_some(modifier)
    }
}

impl Term {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (is_taken, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest.trim()));
        let Some((count, rest)) = text.split_once(['d', 'D']) else {
            return Some(Self { is_taken, count: whole(text)?, sides: 1, modifier: Modifier::Plain });
        };
        let (sides, modifier) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let (count, sides) = (if count.is_empty() { 1 } else { whole(count)? }, whole(sides)?);
        (sides >= 1).then_some(Self {
            is_taken,
            count,
            sides,
            modifier: Modifier::parse(modifier, count, sides)?,
        })
    }

    /// How many dice count toward the total, which is also the lowest total.
    pub(crate) fn kept(&self) -> u32 {
        if let Modifier::Keep { kept, .. } = self.modifier { kept } else { self.count }
    }

    pub(crate) fn explodes(&self) -> bool {
        self.modifier == Modifier::Explode && self.count > 0
    }

    /// The most times that one die is thrown.
    fn throws(&self) -> u32 {
        if self.explodes() { (EXPLOSION_BITS / libm::log2(self.sides.into())).ceil() as u32 } else { 1 }
    }

    /// The highest total that is ever drawn.
    pub(crate) fn highest(&self) -> f64 {
        f64::from(self.kept()) * f64::from(self.sides) * f64::from(self.throws())
    }

    /// The faces of all its dice, if some are dropped. The work of `mean` grows with them.
    pub(crate) fn pool_size(&self) -> u64 {
        let sides = u64::from(self.sides).max(u64::from(self.count));
        if self.kept() < self.count { u64::from(self.count) * sides } else { 0 }
    }

    /// Whether the terms that drop dice are small enough to be worked out.
    pub(crate) fn are_within_limit(terms: &[Self]) -> bool {
        terms.iter().map(Self::pool_size).fold(0, u64::saturating_add) <= limits::DICE_POOL
    }

    pub(crate) fn mean(&self) -> f64 {
        let (count, sides) = (f64::from(self.count), f64::from(self.sides));
        match self.modifier {
            Modifier::Plain => count * (sides + 1.0) / 2.0,
            Modifier::Explode => count * (sides + 1.0) * sides / (2.0 * (sides - 1.0)),
            Modifier::Keep { kept, highest } => {
                // The total is the sum, over the faces, of how many kept dice show at least that face.
                let reaching = |face: u32| {
                    let shares = binomial(self.count, f64::from(face) / sides).into_iter().zip(0..);
                    shares.map(|(share, dice)| share * f64::from(kept.min(dice))).sum::<f64>()
                };
                let best: f64 = (1..=self.sides).map(reaching).sum();
                if highest { best } else { f64::from(kept) * (sides + 1.0) - best }
            }
        }
    }

    /// The steps of work that `parts` takes.
    pub(crate) fn work(&self) -> u64 {
        let (kept, sides) = (u64::from(self.kept()), u64::from(self.sides));
        if self.kept() < self.count { kept * (self.pool_size() * 8 + (kept * sides).pow(2) / 8) } else { 0 }
    }

    /// The term as a sum of like parts: the weights of one part's values from its lowest up, their total, and how
    /// many parts there are.
    pub(crate) fn parts(&self) -> (Vec<f64>, f64, u32) {
        let sides = f64::from(self.sides);
        let (mut weights, total, count) = match self.modifier {
            Modifier::Keep { kept, .. } => (self.shares_of_highest(kept as usize), 1.0, 1),
            _ => {
                let (mut weights, mut weight) = (vec![1.0; self.sides as usize], 1.0);
                for _ in 1..self.throws() {
                    weight /= sides;
                    weights.pop();
                    weights.push(0.0);
                    weights.extend(std::iter::repeat_n(weight, self.sides as usize));
                }
                (weights, sides, self.count)
            }
        };
        if self.is_taken != matches!(self.modifier, Modifier::Keep { highest: false, .. }) {
            weights.reverse();
        }
        (weights, total, count)
    }

    /// Goes through the faces from the highest down, and asks how many of the dice that are left show each.
    fn shares_of_highest(&self, kept: usize) -> Vec<f64> {
        let top = self.sides as usize - 1;
        // By how many dice are settled, then by their total above the lowest.
        let mut shares: Vec<Vec<f64>> = (0..=kept).map(|dice| vec![0.0; dice * top + 1]).collect();
        shares[0][0] = 1.0;
        for face in (0..=top).rev() {
            for settled in (0..kept).rev() {
                let fresh = vec![0.0; shares[settled].len()];
                let before = std::mem::replace(&mut shares[settled], fresh);
                let mut showing = binomial(self.count - settled as u32, 1.0 / (face + 1) as f64);
                let enough: f64 = showing.drain(kept - settled..).sum();
                for (dice, chance) in showing.into_iter().chain([enough]).enumerate() {
                    let after = &mut shares[settled + dice][dice * face..];
                    after.iter_mut().zip(&before).for_each(|(it, share)| *it += share * chance);
                }
            }
        }
        shares.swap_remove(kept)
    }

    /// Throws its dice one by one. `random` gives a number from 0 up to 1.
    pub fn throw(&self, mut random: impl FnMut() -> f64) -> f64 {
        let sides = f64::from(self.sides);
        let mut die = |_| {
            let mut total = 0.0;
            for _ in 0..self.throws() {
                let face = (random() * sides).floor() + 1.0;
                total += face;
                if face < sides {
                    break;
                }
            }
            total
        };
        let total = match self.modifier {
            _ if self.sides == 1 => f64::from(self.kept()),
            Modifier::Keep { kept, highest } => {
                let mut faces: Vec<f64> = (0..self.count).map(&mut die).collect();
                faces.sort_by(|a, b| if highest { b.total_cmp(a) } else { a.total_cmp(b) });
                faces[..kept as usize].iter().sum()
            }
            _ => (0..self.count).map(die).sum(),
        };
        if self.is_taken { -total } else { total }
    }
}

/// The chance of each count of successes, from none to all.
fn binomial(tries: u32, chance: f64) -> Vec<f64> {
    let mut ways = 1.0;
    let share = |successes: u32| {
        let (hits, misses) = (f64::from(successes), f64::from(tries - successes));
        let share = ways * libm::pow(chance, hits) * libm::pow(1.0 - chance, misses);
        ways = ways * misses / (hits + 1.0);
        share
    };
    (0..=tries).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_throw_keeps_and_explodes_the_dice_that_fell() {
        for (text, faces, total) in [
            ("3d6", &[2, 6, 1][..], 9.0),
            ("4d6dl1", &[2, 6, 1, 4], 12.0),
            ("-3d6kl2", &[5, 6, 1], -6.0),
            ("2d6!", &[6, 6, 1, 4], 17.0),
            ("7", &[], 7.0),
        ] {
            let mut faces = faces.iter();
            let thrown = Term::parse(text).unwrap().throw(|| (f64::from(*faces.next().unwrap()) - 0.5) / 6.0);
            assert_eq!((thrown, faces.len()), (total, 0), "{text}");
        }
    }
}
