//! From values to pixels.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    pub(crate) const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY };

    /// NaN changes nothing.
    pub fn include(&mut self, value: f64) {
        self.min = self.min.min(value);
        self.max = self.max.max(value);
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn contains(self, value: f64) -> bool {
        self.min <= value && value <= self.max
    }

    /// The whole span can overflow.
    pub(crate) fn half_span(self) -> f64 {
        self.max / 2.0 - self.min / 2.0
    }

    /// A little wider, so that no dot sits on the edge.
    pub(crate) fn padded(self, log: bool) -> Self {
        let (ratio, margin) = ((self.max / self.min).powf(0.03), self.half_span() * 0.06);
        let (min, max) =
            if log { (self.min / ratio, self.max * ratio) } else { (self.min - margin, self.max + margin) };
        if self.is_empty() || !(max - min).is_finite() || (log && min <= 0.0) {
            self
        } else {
            Self { min, max }
        }
    }

    /// A range with room for ticks: an empty or flat one is opened up.
    pub fn opened(self, log: bool, whole: bool) -> Self {
        if self.is_empty() {
            return Self { min: 1.0, max: 10.0 };
        }
        let size = self.min.abs().max(self.max.abs());
        if self.half_span() > (size * 1e-13).max(1e-305) {
            return self;
        }
        let (min, max) = if log {
            ((self.min / 2.0).max(f64::from_bits(1)), (self.max * 2.0).max(1e-304))
        } else {
            let pad = if size < 1e-302 || (whole && size < 1e6) { 1.0 } else { size / 10.0 };
            (if self.min >= 0.0 { (self.min - pad).max(0.0) } else { self.min - pad }, self.max + pad)
        };
        Self { min: min.max(f64::MIN), max: max.min(f64::MAX) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub range: Range,
    log: bool,
    start: f64,
    span: f64,
    pixels: (f64, f64),
}

impl Scale {
    /// `pixels` are the places of the range's least and greatest value.
    pub fn new(range: Range, log: bool, pixels: (f64, f64)) -> Self {
        let start = flatten(range.min, log);
        let span = (flatten(range.max, log) - start).max(f64::MIN_POSITIVE);
        Self { range, log, start, span, pixels }
    }

    pub fn pixel(&self, value: f64) -> f64 {
        let share = ((flatten(value, self.log) - self.start) / self.span).clamp(0.0, 1.0);
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }
}

/// Halving keeps the difference of any two values finite.
fn flatten(value: f64, log: bool) -> f64 {
    if log { value.log10() } else { value / 2.0 }
}
