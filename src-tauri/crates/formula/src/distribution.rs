//! The chance of each amount, as a value that formulas add, mix and repeat.

use rustfft::FftPlannerScalar;
use rustfft::num_complex::Complex;

use crate::error::Fault;
use crate::odds::{NOISE, Tries};

/// Different amounts that one distribution tells apart.
const MOST_AMOUNTS: usize = 1 << 22;
/// The multiplications that repeating one by another may take.
const MOST_WORK: f64 = 4e8;
/// An endless tail is followed until this share is left.
const TAIL: f64 = 1e-14;
/// A transform leaves noise of about this size where there should be 0.
const SPECK: f64 = 4e-16;
/// A sum is taken to end this many standard deviations above its mean, and one more of its terms.
const DEVIATIONS: f64 = 40.0;
const TOO_MANY: Fault = Fault::Misuse(
    "There are too many different totals to go through. Count tries, and multiply by their price last.",
);

/// Amounts at equal steps: `least`, `least + step`, and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    least: f64,
    /// 0 if there is one amount.
    step: f64,
    shares: Vec<f64>,
    mean: f64,
    /// Infinite if there is no end to it.
    most: f64,
}

/// The largest step of which both are multiples.
fn common_step(mut a: f64, mut b: f64) -> f64 {
    let noise = a.max(b) * 1e-9;
    while b > noise {
        let rest = a % b;
        (a, b) = (b, if b - rest <= noise { 0.0 } else { rest });
    }
    a
}

fn length(count: f64) -> Result<usize, Fault> {
    Some(count).filter(|it| *it <= MOST_AMOUNTS as f64).map(|it| it.round() as usize).ok_or(TOO_MANY)
}

/// The scalar planner gives the same bits on every processor.
fn transform(shares: &[f64], size: usize) -> Vec<Complex<f64>> {
    let mut spectrum: Vec<Complex<f64>> = shares.iter().map(Complex::from).collect();
    spectrum.resize(size, Complex::default());
    FftPlannerScalar::new().plan_fft_forward(size).process(&mut spectrum);
    spectrum
}

fn transform_back(mut spectrum: Vec<Complex<f64>>) -> Vec<f64> {
    let size = spectrum.len();
    FftPlannerScalar::new().plan_fft_inverse(size).process(&mut spectrum);
    let mut shares: Vec<f64> =
        spectrum.iter().map(|it| it.re / size as f64).map(|it| if it < SPECK { 0.0 } else { it }).collect();
    shares.truncate(shares.iter().rposition(|it| *it > 0.0).map_or(1, |last| last + 1));
    shares
}

impl Distribution {
    pub(crate) fn of(amount: f64) -> Self {
        Self { least: amount, step: 0.0, shares: vec![1.0], mean: amount, most: amount }
    }

    /// From the chance of being done within each number of tries.
    fn of_tries(within: impl Fn(f64) -> f64, last: f64, mean: f64, is_sure: bool) -> Result<Self, Fault> {
        let mut done = 0.0;
        let share = |tries: usize| {
            let now = within(tries as f64).clamp(done, 1.0);
            now - std::mem::replace(&mut done, now)
        };
        let shares = (1..=length(last)?).map(share).collect();
        Ok(Self { least: 1.0, step: 1.0, shares, mean, most: if is_sure { last } else { f64::INFINITY } })
    }

    pub(crate) fn until_success(tries: &Tries) -> Result<Self, Fault> {
        let last = tries.at(1.0).or_else(|| tries.at(1.0 - TAIL)).ok_or(TOO_MANY)?;
        Self::of_tries(|count| tries.within(count), last, tries.mean(), tries.at(1.0).is_some())
    }

    /// The tries until each of so many equally likely prizes has come.
    pub(crate) fn until_all_of(prizes: usize) -> Result<Self, Fault> {
        let count = prizes as f64;
        // By how many different ones have come.
        let (mut have, mut within) = (vec![0.0; prizes + 1], vec![0.0]);
        have[0] = 1.0;
        while have[..prizes].iter().sum::<f64>() > TAIL {
            for seen in (0..prizes).rev() {
                let new = have[seen] * (count - seen as f64) / count;
                (have[seen], have[seen + 1]) = (have[seen] - new, have[seen + 1] + new);
            }
            within.push(have[prizes]);
        }
        let mean = (1..=prizes).map(|it| count / it as f64).sum();
        Self::of_tries(|tries| within[tries as usize], within.len() as f64 - 1.0, mean, prizes == 1)
    }

    /// The same for prizes with chances of their own, by inclusion and exclusion.
    pub(crate) fn until_all(chances: &[f64]) -> Result<Self, Fault> {
        let mut terms = vec![(1.0, 0.0)];
        for chance in chances {
            terms.extend(
                terms.clone().into_iter().map(|(sign, share): (f64, f64)| (-sign, (share + chance).min(1.0))),
            );
        }
        let rarest = chances.iter().copied().fold(1.0, f64::min);
        let last = (libm::log(TAIL / chances.len() as f64) / libm::log1p(-rarest)).ceil().max(1.0);
        if last * terms.len() as f64 > MOST_WORK / 20.0 {
            return Err(TOO_MANY);
        }
        let within = |tries: f64| match tries < chances.len() as f64 {
            true => 0.0,
            false => terms.iter().map(|(sign, share)| sign * libm::pow(1.0 - share, tries)).sum(),
        };
        Self::of_tries(
            within,
            last,
            terms[1..].iter().map(|(sign, share)| -sign / share).sum(),
            rarest == 1.0,
        )
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn deviation(&self) -> f64 {
        self.amounts()
            .map(|(amount, share)| share * (amount - self.mean) * (amount - self.mean))
            .sum::<f64>()
            .sqrt()
    }

    /// Each with its share, from the lowest.
    pub fn amounts(&self) -> impl Iterator<Item = (f64, f64)> {
        self.shares.iter().enumerate().map(|(at, share)| (self.least + self.step * at as f64, *share))
    }

    pub(crate) fn size(&self) -> usize {
        self.shares.len()
    }

    /// The least that is enough for a share of the players. `None` if no amount is.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        if share >= 1.0 {
            return self.most.is_finite().then_some(self.most);
        }
        let mut done = 0.0;
        let is_enough = |(_, next): &(f64, f64)| {
            done += next;
            done > 0.0 && done >= share - NOISE
        };
        self.amounts().find(is_enough).map(|it| it.0)
    }

    /// The chance of an amount or less.
    pub fn within(&self, amount: f64) -> f64 {
        let edge = amount + self.step * 1e-6;
        if edge >= self.most {
            1.0
        } else {
            self.amounts().take_while(|it| it.0 <= edge).map(|it| it.1).sum::<f64>().min(1.0) + 0.0
        }
    }

    /// `factor` is 0 or more.
    pub(crate) fn times(&self, factor: f64) -> Self {
        if factor == 0.0 {
            return Self::of(0.0);
        }
        let [least, step, mean, most] = [self.least, self.step, self.mean, self.most].map(|it| it * factor);
        Self { least, step, shares: self.shares.clone(), mean, most }
    }

    /// Its shares at finer steps, from a lower amount.
    fn spread(&self, from: f64, step: f64) -> Result<Vec<f64>, Fault> {
        let place = |amount: f64| if step == 0.0 { 0.0 } else { (amount - from) / step };
        let mut shares = vec![0.0; length(place(self.least + self.step * (self.size() - 1) as f64))? + 1];
        self.amounts().for_each(|(amount, share)| shares[place(amount).round() as usize] += share);
        Ok(shares)
    }

    /// The two are drawn apart from one another.
    pub(crate) fn plus(&self, other: &Self) -> Result<Self, Fault> {
        let step = common_step(self.step, other.step);
        let [first, second] = [self, other].map(|it| it.spread(it.least, step));
        let shares = match (first?, second?) {
            (one, shares) | (shares, one) if one.len() == 1 => shares,
            (first, second) => {
                let size = length((first.len() + second.len()) as f64)?.next_power_of_two();
                transform_back(
                    transform(&first, size)
                        .iter()
                        .zip(transform(&second, size))
                        .map(|(a, b)| a * b)
                        .collect(),
                )
            }
        };
        Ok(Self {
            least: self.least + other.least,
            step,
            shares,
            mean: self.mean + other.mean,
            most: self.most + other.most,
        })
    }

    /// One of some parts, each with its share. The shares are above 0, and add up to 1.
    pub(crate) fn mix(parts: &[(&Self, f64)]) -> Result<Self, Fault> {
        let least = parts.iter().map(|it| it.0.least).fold(f64::INFINITY, f64::min);
        let step = parts.iter().flat_map(|it| [it.0.step, it.0.least - least]).fold(0.0, common_step);
        let mut mixed = Self { least, step, shares: Vec::new(), mean: 0.0, most: least };
        for (part, weight) in parts {
            let place = |amount: f64| if step == 0.0 { Ok(0) } else { length((amount - least) / step) };
            for (amount, share) in part.amounts() {
                let at = place(amount)?;
                mixed.shares.resize(mixed.shares.len().max(at + 1), 0.0);
                mixed.shares[at] += share * weight;
            }
            (mixed.mean, mixed.most) = (mixed.mean + part.mean * weight, mixed.most.max(part.most));
        }
        Ok(mixed)
    }

    /// The sum of so many draws of it, where that count is drawn too.
    pub(crate) fn repeated(&self, counts: &Self) -> Result<Self, Fault> {
        if self.least < 0.0 || counts.least < 0.0 || counts.least.fract() != 0.0 || counts.step.fract() != 0.0
        {
            return Err(Fault::Misuse("repeat needs amounts of 0 or more, and a whole number of times."));
        }
        // A fixed count only shifts the least amount, which then needs no place among the steps.
        let from = if counts.size() == 1 { self.least } else { 0.0 };
        let step = common_step(self.step, self.least - from);
        if step == 0.0 || counts.most == 0.0 {
            return Ok(Self::of(self.least * counts.least));
        }
        let (shares, mean) = (self.spread(from, step)?, self.mean * counts.mean);
        let variance = counts.mean * self.deviation().powi(2) + (self.mean * counts.deviation()).powi(2);
        let most_times = counts.least + counts.step * (counts.size() - 1) as f64;
        let likely = (mean - from * counts.least + DEVIATIONS * variance.sqrt()) / step + shares.len() as f64;
        let size = length(likely.min(most_times * shares.len() as f64))?.next_power_of_two();
        if size as f64 * counts.size() as f64 > MOST_WORK || most_times > f64::from(u32::MAX) {
            return Err(TOO_MANY);
        }
        let generated = |point: Complex<f64>| {
            let (stride, mut sum) = (point.powu(counts.step as u32), Complex::<f64>::default());
            for share in counts.shares.iter().rev() {
                sum = sum * stride + share;
            }
            sum * point.powu(counts.least as u32)
        };
        let shares = transform_back(transform(&shares, size).into_iter().map(generated).collect());
        Ok(Self { least: from * counts.least, step, shares, mean, most: self.most * counts.most })
    }
}
