//! How ticks are written. Every digit of a tick is kept, so two labels never read the same.

use prumo_words::{DecimalMark, significant_digits};

use super::Round;
use crate::Notation;

const SUFFIXES: [&str; 5] = ["", "K", "M", "B", "T"];

pub fn labels(ticks: &[Round], notation: Notation, decimal_comma: bool) -> Vec<String> {
    // 1,000,010 reads better than 1.00001M.
    let in_full = notation != Notation::Scientific
        && ticks.iter().all(|tick| tick.magnitude() < 15)
        && ticks.iter().any(|tick| tick.magnitude() >= 3 && tick.magnitude() / 3 * 3 - tick.exponent > 2);
    let mark = if decimal_comma { DecimalMark::Comma } else { DecimalMark::Point };
    let write = |tick: &Round| {
        let (shift, suffix) = if in_full { (0, String::new()) } else { unit(tick.magnitude(), notation) };
        mark.marked(&decimal(tick.digits, tick.exponent - shift)) + &suffix
    };
    ticks.iter().map(write).collect()
}

/// A finite value in three digits.
pub fn brief(value: f64, notation: Notation, decimal_comma: bool) -> String {
    labels(&[rounded(value, 3)], notation, decimal_comma).concat()
}

/// Values in as few digits as tell neighbours apart, and at least four.
pub fn distinct(values: &[f64], decimal_comma: bool) -> Vec<String> {
    let written = |digits| {
        let values: Vec<Round> = values.iter().map(|value| rounded(*value, digits)).collect();
        labels(&values, Notation::Short, decimal_comma)
    };
    let are_apart = |labels: &Vec<String>| labels.windows(2).all(|pair| pair[0] != pair[1]);
    (4..10).map(written).find(are_apart).unwrap_or_else(|| written(4))
}

fn rounded(value: f64, digits: u32) -> Round {
    let (kept, exponent) = significant_digits(value, digits);
    Round::new(if value < 0.0 { -(kept as i64) } else { kept as i64 }, exponent)
}

/// The power of ten to divide by, and the suffix that stands for it.
fn unit(magnitude: i32, notation: Notation) -> (i32, String) {
    let thousands = magnitude / 3;
    match (magnitude, notation) {
        (-4..3, _) => (0, String::new()),
        (3..15, Notation::Short | Notation::Letters) => (thousands * 3, SUFFIXES[thousands as usize].into()),
        (15.., Notation::Letters) => {
            let index = (thousands - 5) as u8;
            (thousands * 3, [index / 26, index % 26].iter().map(|place| char::from(b'a' + place)).collect())
        }
        _ => (magnitude, format!("e{magnitude}").replace('-', "−")),
    }
}

/// `digits` times ten to the `exponent`, exactly.
fn decimal(digits: i64, exponent: i32) -> String {
    let (decimals, zeros) = (exponent.min(0).unsigned_abs() as usize, "0".repeat(exponent.max(0) as usize));
    let width = decimals + 1 + usize::from(digits < 0);
    let mut written = format!("{digits:0width$}{zeros}");
    if decimals > 0 {
        written.insert(written.len() - decimals, '.');
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(ticks: &[(i64, i32)], notation: Notation, decimal_comma: bool) -> String {
        let ticks: Vec<_> = ticks.iter().map(|&(digits, exponent)| Round::new(digits, exponent)).collect();
        labels(&ticks, notation, decimal_comma).join(" ")
    }

    #[test]
    fn each_notation_shortens_large_numbers() {
        let ticks = [(0, 9), (-25, -2), (500, 0), (12, 3), (34, 5), (6, 12), (1, 15), (25, 17), (1, 93)];
        assert_eq!(written(&ticks, Notation::Short, false), "0 −0.25 500 12K 3.4M 6T 1e15 2.5e18 1e93");
        assert_eq!(written(&ticks, Notation::Letters, true), "0 −0,25 500 12K 3,4M 6T 1aa 2,5ab 1ba");
        assert_eq!(written(&ticks[2..5], Notation::Scientific, false), "500 1.2e4 3.4e6");
    }

    #[test]
    fn a_half_is_rounded_away_from_zero() {
        assert_eq!([83.25, -1.005, 0.0].map(|it| brief(it, Notation::Short, false)), ["83.3", "−1.01", "0"]);
    }

    #[test]
    fn small_numbers_turn_scientific() {
        assert_eq!(written(&[(5, -4), (15, -8)], Notation::Short, false), "0.0005 1.5e−7");
    }

    #[test]
    fn a_narrow_range_is_written_in_full() {
        let ticks = [(1_000_000, 0), (1_000_050, 0)];
        assert_eq!(written(&ticks, Notation::Short, false), "1,000,000 1,000,050");
        assert_eq!(written(&ticks, Notation::Short, true), "1.000.000 1.000.050");
    }
}
