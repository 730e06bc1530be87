//! What many runs say about a number.

mod histogram;
mod readout;
mod sectioning;

pub use histogram::Histogram;
pub use readout::Evidence;
pub use readout::Readout;
pub use sectioning::Measured;
pub use sectioning::{Input, Probe, margin};

/// Independent batches into which every scenario's runs are dealt. With fewer, Student's t widens every interval.
pub const BATCHES: usize = 20;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Student's t for 95%, for the mean of so many numbers.
fn student(count: f64) -> f64 {
    const FIRST: [f64; 5] = [f64::INFINITY, 12.7062, 4.3027, 3.1824, 2.7764];
    let freedom = (count - 1.0).max(0.0);
    // The Cornish-Fisher series, which is right to 0.01 from 5 degrees of freedom on.
    let series = || Z + 2.372_27 / freedom + 2.8225 / freedom.powi(2) + 2.5558 / freedom.powi(3);
    FIRST.get(freedom as usize).copied().unwrap_or_else(series)
}

/// A number with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    pub fn around(value: f64, standard_error: f64) -> Self {
        Self { value, low: value - Z * standard_error, high: value + Z * standard_error }
    }

    /// Wilson's interval for a share of so many trials, which stays honest about none or all.
    fn rate(value: f64, trials: f64) -> Self {
        let (middle, scale) = (value + Z * Z / (2.0 * trials), 1.0 + Z * Z / trials);
        let reach = Z * (value * (1.0 - value) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let (low, high) = ((middle - reach) / scale, (middle + reach) / scale);
        Self { value, low: if value == 0.0 { 0.0 } else { low }, high: if value == 1.0 { 1.0 } else { high } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_intervals_agree_with_published_ones() {
        // Wilson's interval for 81 of 263, as in Newcombe (1998).
        let Estimate { low, high, .. } = Estimate::rate(81.0 / 263.0, 263.0);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
        for (count, t) in [(3.0, 4.303), (6.0, 2.571), (20.0, 2.093), (121.0, 1.980)] {
            assert!((student(count) - t).abs() < 0.005, "{count}");
        }
    }
}
