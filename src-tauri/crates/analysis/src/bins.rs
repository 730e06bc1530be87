//! Cutting a spread of values into ranges, as a histogram does.

use prumo_formula::Arithmetic;

/// Ranges that touch. Each holds its lower edge, and the last its upper edge too.
#[derive(Clone, Debug, PartialEq)]
pub struct Bins {
    pub edges: Vec<f64>,
}

impl Bins {
    /// Exactly `count` equal ranges from the least value to the greatest.
    /// With `log`, equal in ratio, and the values must be above 0.
    pub fn even(values: &[f64], count: usize, log: bool) -> Self {
        let (low, high) = span(values);
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        let edge = |index: usize| {
            let share = index as f64 / count as f64;
            match log {
                true => libm::pow(low, 1.0 - share) * libm::pow(high, share),
                false => low * (1.0 - share) + high * share,
            }
        };
        Self { edges: [low].into_iter().chain((1..count).map(edge)).chain([high]).collect() }
    }

    /// At most `most` ranges, or one more, with round edges. Whole values get whole edges.
    pub fn round(values: &[f64], most: usize) -> Self {
        let (low, high) = span(values);
        let least = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
        let rough = ((high - low) / most as f64).max(least);
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0, 10.0].into_iter().map(|it| it * power).find(|step| *step >= rough);
        let Some(step) = step.filter(|step| step.is_normal() && (low / step).abs() < 1e12) else {
            return Self::even(values, 1, false);
        };
        let (first, last) = ((low / step).floor() as i64, (high / step).floor() as i64 + 1);
        Self { edges: (first..=last).map(|index| index as f64 * step).collect() }
    }

    /// The range that holds a value. 0.3 is on the edge 3 × 0.1, whatever the binary noise.
    pub fn index_of(&self, value: f64) -> usize {
        let inner = &self.edges[1..self.edges.len() - 1];
        inner.partition_point(|edge| *edge <= value || Arithmetic::Paper.equal(*edge, value))
    }
}

fn span(values: &[f64]) -> (f64, f64) {
    let end = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(1.0);
    (end(f64::min), end(f64::max))
}
