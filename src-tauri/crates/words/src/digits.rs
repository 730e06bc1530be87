//! The one way in which a number is rounded to be shown.

use prumo_formula::{decimal_text, parse_decimal};

/// A double is trusted to this many digits. The rest is the noise of binary floats.
const TRUSTED: u32 = 15;

/// A number's size as `digits` significant digits and their power of ten: 83.25 to three is 833 and −1.
///
/// Halves go away from zero, as on paper and in spreadsheets. Rust's `{:.1}` would give 83.2.
pub fn significant_digits(number: f64, digits: u32) -> (u64, i32) {
    let text = format!("{:.*e}", TRUSTED as usize - 1, number.abs()).replace('.', "");
    let parts =
        text.split_once('e').and_then(|(all, power)| all.parse::<u64>().ok().zip(power.parse::<i32>().ok()));
    let (all, power) = parts.unwrap_or_default();
    let digits = digits.clamp(1, TRUSTED);
    let dropped = 10u64.pow(TRUSTED - digits);
    ((all + dropped / 2) / dropped, power + 1 - digits as i32)
}

/// Rounds to so many significant digits.
pub fn round_significant(number: f64, digits: u32) -> f64 {
    let (kept, power) = significant_digits(number, digits);
    let rounded = parse_decimal(&kept.to_string(), power).filter(|_| number.is_finite());
    rounded.map_or(number, |size| size.copysign(number))
}

/// A number to read at a glance: at least `digits` significant digits, and all of its whole ones.
/// It has a decimal point and no separators, and an exponent only if it is huge or tiny.
pub fn rounded_text(number: f64, digits: u32) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-7..1e15 => {
            let whole_digits = (size as u64).checked_ilog10().map_or(0, |power| power + 1);
            decimal_text(round_significant(number, digits.max(whole_digits)))
        }
        _ => format!("{:e}", round_significant(number, digits)),
    }
}

/// A share as a percentage, without the sign. One that is short of all is not rounded up to 100.
pub fn percent_text(share: f64, digits: u32) -> String {
    let is_short = |digits: &u32| round_significant(share, *digits).abs() < 1.0;
    rounded_text(share * 100.0, (digits..=6).find(is_short).unwrap_or(digits))
}
