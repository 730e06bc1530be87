//! Where the ticks fall.

use super::{Range, Round};
use crate::{Axis, Notation};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    /// The axis ends where the data does.
    Tight,
    /// The axis grows to the next tick.
    Round,
}

/// Ticks that cut an opened range into about `parts`, and the range that the axis then covers.
pub fn ticks(axis: &Axis, mut range: Range, parts: u32, ends: Ends) -> (Range, Vec<Round>) {
    let parts = f64::from(parts.max(1));
    // Under one decade, a log scale is nearly straight and holds too few round powers.
    let mut ticks = if axis.log && range.max / range.min >= 10.0 {
        logarithmic(range, parts, axis.notation)
    } else {
        linear(range, parts, axis.whole)
    };
    ticks.retain(|tick| {
        let value = tick.value();
        value.is_finite() && (!axis.log || value > 0.0) && (!axis.whole || tick.exponent >= 0)
    });
    if ends == Ends::Round {
        let values = || ticks.iter().map(|tick| tick.value());
        range = Range {
            min: values().rfind(|&value| value <= range.min).unwrap_or(range.min),
            max: values().find(|&value| value >= range.max).unwrap_or(range.max),
        };
    }
    ticks.retain(|tick| range.contains(tick.value()));
    (range, ticks)
}

/// Multiples of 1, 2 or 5 times a power of ten, from below the range to above it.
fn linear(range: Range, parts: f64, whole: bool) -> Vec<Round> {
    let rough = (range.half_span() / parts * 2.0).clamp(if whole { 1.0 } else { 1e-307 }, 1e308).log10();
    let exponent = rough.floor() as i32;
    let factor = match 10f64.powf(rough - rough.floor()) {
        ..1.42 => 1,
        ..3.17 => 2,
        ..7.08 => 5,
        _ => 10,
    };
    let step = Round::new(factor, exponent).value();
    let (first, last) = ((range.min / step).floor() as i64, (range.max / step).ceil() as i64);
    (first - 1..=last + 1).map(|index| Round::new(index * factor, exponent)).collect()
}

/// Powers of ten, with 2 and 5 between them or some skipped, from below the range to above it.
fn logarithmic(range: Range, parts: f64, notation: Notation) -> Vec<Round> {
    let (low, high) = (range.min.log10(), range.max.log10());
    let decades_per_part = (high - low) / parts;
    let factors: &[i64] = if decades_per_part <= 0.5 { &[1, 2, 5] } else { &[1] };
    // Suffixes go by thousands: 1M, 1T reads better than 100K, 10B.
    let suffixed = notation == Notation::Letters || (notation == Notation::Short && high <= 15.0);
    let strides = if suffixed { [1, 2, 3, 6, 9, 15, 30, 60] } else { [1, 2, 3, 5, 10, 20, 50, 100] };
    let stride =
        strides.into_iter().find(|&stride| decades_per_part <= f64::from(stride) * 1.4).unwrap_or(150);
    let (first, last) = ((low / f64::from(stride)).floor() as i32, (high / f64::from(stride)).ceil() as i32);
    (first..=last).flat_map(|index| factors.iter().map(move |&f| Round::new(f, index * stride))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(axis: &Axis, min: f64, max: f64, ends: Ends) -> Vec<f64> {
        ticks(axis, Range { min, max }, 5, ends).1.iter().map(|tick| tick.value()).collect()
    }

    #[test]
    fn linear_ticks_are_round() {
        let axis = Axis::default();
        assert_eq!(values(&axis, 0.0, 87.0, Ends::Round), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        assert_eq!(values(&axis, 0.1, 0.55, Ends::Tight), [0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(values(&axis, -7.0, 12.0, Ends::Round), [-10.0, -5.0, 0.0, 5.0, 10.0, 15.0]);
    }

    #[test]
    fn a_whole_axis_has_no_fractions() {
        assert_eq!(values(&Axis { whole: true, ..Axis::default() }, 1.0, 3.0, Ends::Tight), [1.0, 2.0, 3.0]);
    }

    #[test]
    fn log_ticks_suit_the_number_of_decades() {
        let axis = Axis { log: true, ..Axis::default() };
        assert_eq!(values(&axis, 3.0, 80.0, Ends::Round), [2.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
        assert_eq!(values(&axis, 30.0, 4e5, Ends::Round), [10.0, 100.0, 1e3, 1e4, 1e5, 1e6]);
        assert_eq!(
            values(&axis, 1e-300, 1e308, Ends::Round),
            [1e-300, 1e-200, 1e-100, 1.0, 1e100, 1e200, 1e300]
        );
    }
}
