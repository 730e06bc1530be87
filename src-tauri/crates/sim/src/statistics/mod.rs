//! What many runs say about a number.

mod spread;

pub use spread::Spread;

/// For 95%.
const Z: f64 = 1.959_963_984_540_054;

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

    /// Wilson's interval, which is honest about none or all.
    pub fn rate(count: u64, of: u64) -> Self {
        let (n, value) = (of.max(1) as f64, count as f64 / of.max(1) as f64);
        let (middle, scale) = (value + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let (low, high) = ((middle - reach) / scale, (middle + reach) / scale);
        Self { value, low: if count == 0 { 0.0 } else { low }, high: if count == of { 1.0 } else { high } }
    }

    /// Where in a sample of this size a percentile lies, as shares of it.
    pub(crate) fn rank(share: f64, of: u64) -> Self {
        let rank = Self::around(share, (share * (1.0 - share) / of.max(1) as f64).sqrt());
        Self { value: share, low: rank.low.max(0.0), high: rank.high.min(1.0) }
    }

    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { value: change(self.value), low: change(self.low), high: change(self.high) }
    }
}
