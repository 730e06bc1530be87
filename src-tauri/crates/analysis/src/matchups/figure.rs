//! A chance with what is known of its error, and sums of such chances.

use prumo_sim::{BATCHES, margin};

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    /// The 95% interval from chance alone.
    pub noise: (f64, f64),
    /// The same, with what was cut short.
    pub interval: (f64, f64),
    /// How far it is from its value in each batch of runs, if that tells all of its noise.
    pub(super) shifts: Option<[f64; BATCHES]>,
}

impl Figure {
    pub(super) fn exactly(value: f64) -> Self {
        Self { value, noise: (value, value), interval: (value, value), shifts: Some([0.0; BATCHES]) }
    }

    /// A half, plus each figure times its weight. Luck that they share adds up or cancels in each batch.
    pub(super) fn half_plus<'a>(terms: impl IntoIterator<Item = (f64, &'a Self)>) -> Self {
        let (mut value, mut shifts, mut is_batched) = (0.0, [0.0; BATCHES], true);
        let (mut sparse, mut cut) = ((0.0, 0.0), (0.0, 0.0));
        for (weight, it) in terms {
            let add = |sum: &mut (f64, f64), (down, up): (f64, f64)| {
                let (down, up) = if weight > 0.0 { (down, up) } else { (up, down) };
                *sum = (sum.0 + weight.abs() * down, sum.1 + weight.abs() * up);
            };
            value += weight * it.value;
            match &it.shifts {
                Some(own) => shifts.iter_mut().zip(own).for_each(|(sum, shift)| *sum += weight * shift),
                None => add(&mut sparse, (it.value - it.noise.0, it.noise.1 - it.value)),
            }
            is_batched &= it.shifts.is_some();
            add(&mut cut, (it.noise.0 - it.interval.0, it.interval.1 - it.noise.1));
        }
        let (value, margin) = (0.5 + value, margin(shifts.into_iter()));
        let noise = (value - margin - sparse.0, value + margin + sparse.1);
        let interval = (noise.0 - cut.0, noise.1 + cut.1);
        Self {
            value,
            noise: within_bounds(noise),
            interval: within_bounds(interval),
            shifts: is_batched.then_some(shifts),
        }
    }

    /// The highest or the lowest of several.
    pub fn extreme<'a>(all: impl IntoIterator<Item = &'a Self>, pick: fn(f64, f64) -> f64) -> Self {
        let ends = |a: (f64, f64), b: (f64, f64)| (pick(a.0, b.0), pick(a.1, b.1));
        let both = |a: Self, b: Self| Self {
            value: pick(a.value, b.value),
            noise: ends(a.noise, b.noise),
            interval: ends(a.interval, b.interval),
            shifts: None,
        };
        all.into_iter().cloned().reduce(both).unwrap_or(Self::exactly(0.0))
    }

    /// Whether it is over a half, beyond chance and whatever was cut short.
    pub fn is_surely_over_half(&self) -> bool {
        self.interval.0 > 0.5 + super::TIE
    }
}

pub(super) fn within_bounds((low, high): (f64, f64)) -> (f64, f64) {
    (low.clamp(0.0, 1.0), high.clamp(0.0, 1.0))
}
