//! Numbers, bands, plurals and names as people read them. Every crate words them through this one.

mod digits;
mod text;

pub use digits::{percent_text, round_significant, rounded_text, significant_digits};
use prumo_formula::number_text;
use serde::{Deserialize, Serialize};
pub use text::{MOST_NAMED, capitalized, excerpt, listed, listed_of, shorten, spaced, title};
use ts_rs::TS;

const DIGITS: u32 = 3;
/// Enough to show a band as it was typed.
pub const BAND_DIGITS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    pub fn sign(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    /// Writes a plain number for reading: `-1234.5` becomes `−1,234.5` or `−1.234,5`.
    pub fn marked(self, plain: &str) -> String {
        let (sign, size) = plain.strip_prefix('-').map_or(("", plain), |size| ("−", size));
        let (whole, rest) = size.split_at(size.find(['.', 'e']).unwrap_or(size.len()));
        let mut written = sign.to_owned();
        for (index, digit) in whole.chars().enumerate() {
            let starts_group = index > 0 && (whole.len() - index).is_multiple_of(3);
            written.extend(starts_group.then_some(self.other().sign()));
            written.push(digit);
        }
        written + &rest.replace('.', &self.sign().to_string())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Words(pub DecimalMark);

impl Words {
    pub fn number(self, value: f64) -> String {
        self.amount(value, "")
    }

    pub fn amount_in(self, value: f64, unit: &str, digits: u32) -> String {
        with_unit(self.0.marked(&plain_number(value, unit, digits)), unit)
    }

    /// With the unit `%`, the value is a fraction.
    pub fn amount(self, value: f64, unit: &str) -> String {
        self.amount_in(value, unit, DIGITS)
    }

    /// A time on the wall clock, in the unit that suits it: "45 s", "3.5 h", "12 days".
    pub fn duration(self, seconds: f64) -> String {
        match seconds {
            ..60.0 => self.amount(seconds, "s"),
            ..3600.0 => self.amount(seconds / 60.0, "min"),
            ..172_800.0 => self.amount(seconds / 3600.0, "h"),
            _ => self.amount(seconds / 86_400.0, "days"),
        }
    }

    /// A duration that tells moments of one day apart: "2 days 15 min".
    pub fn clock(self, seconds: f64) -> String {
        let rest = seconds % 86_400.0;
        match seconds >= 172_800.0 && rest >= 1.0 {
            true => format!("{} {}", self.duration(seconds - rest), self.duration(rest)),
            false => self.duration(seconds),
        }
    }

    /// A distance between two amounts. That between percentages is in points.
    pub fn gap(self, gap: f64, unit: &str) -> String {
        match unit {
            "%" => self.counted(gap.abs() * 100.0, "point"),
            _ => self.amount(gap.abs(), unit),
        }
    }

    /// "+6.4 h", "−27 points".
    pub fn change(self, change: f64, unit: &str) -> String {
        format!("{}{}", if change > 0.0 { '+' } else { '−' }, self.gap(change, unit))
    }

    /// Of a noisy difference, whose third digit would mean nothing.
    pub fn rough_gap(self, gap: f64, unit: &str) -> String {
        self.gap(round_significant(gap, 2), unit)
    }

    /// "1 row", "1,200 rows".
    pub fn counted(self, count: f64, noun: &str) -> String {
        with_noun(&self.number(count), noun)
    }

    /// With as many digits as it takes to tell it from each of the others.
    pub fn apart(self, value: f64, others: impl IntoIterator<Item = f64> + Clone, unit: &str) -> String {
        let differs = |digits: &u32| {
            let mut others = others.clone().into_iter().filter(|other| *other != value);
            others.all(|other| self.amount_in(other, unit, *digits) != self.amount_in(value, unit, *digits))
        };
        self.amount_in(value, unit, (DIGITS..12).find(differs).unwrap_or(DIGITS))
    }

    /// "+20%". Empty from 0, of which there is no share.
    pub fn share(self, old: f64, new: f64) -> String {
        match (new - old) / old.abs() {
            share if !share.is_finite() || share == 0.0 => String::new(),
            share => format!("{}{}", if share > 0.0 { "+" } else { "" }, self.amount_in(share, "%", 2)),
        }
    }

    pub fn range(self, low: f64, high: f64, unit: &str) -> String {
        format!("{} to {}", self.amount(low, if unit == "%" { unit } else { "" }), self.amount(high, unit))
    }

    /// "25 to 45 s", "at most 40%". Empty if any value will do.
    pub fn band(self, min: Option<f64>, max: Option<f64>, unit: &str) -> String {
        band_with(min, max, " to ", unit, |value, unit| self.amount_in(value, unit, BAND_DIGITS))
    }

    /// For a narrow place: "25–45 s". After a negative number a dash would be taken for a minus.
    pub fn short_band(self, min: Option<f64>, max: Option<f64>, unit: &str) -> String {
        let between = if min < Some(0.0) { " to " } else { "–" };
        band_with(min, max, between, unit, |value, unit| self.amount_in(value, unit, BAND_DIGITS))
    }

    /// Text that was written with a decimal point, in the user's marks if it is one number.
    pub fn typed(self, text: &str) -> String {
        let is_number = text.trim_end_matches('%').parse().is_ok_and(|it| text.starts_with(&number_text(it)));
        if is_number && self.0 == DecimalMark::Comma { text.replace('.', ",") } else { text.to_owned() }
    }
}

/// An amount for the command line, whose numbers can be pasted into a formula: "-1234.5 s".
pub fn plain_amount(value: f64, unit: &str, digits: u32) -> String {
    with_unit(plain_number(value, unit, digits), unit)
}

/// As [`Words::band`], in plain amounts.
pub fn plain_band(min: Option<f64>, max: Option<f64>, unit: &str, digits: u32) -> String {
    band_with(min, max, " to ", unit, |value, unit| plain_amount(value, unit, digits))
}

fn plain_number(value: f64, unit: &str, digits: u32) -> String {
    if unit == "%" { percent_text(value, digits) } else { rounded_text(value, digits) }
}

fn band_with(
    min: Option<f64>,
    max: Option<f64>,
    between: &str,
    unit: &str,
    bound: impl Fn(f64, &str) -> String,
) -> String {
    match (min, max) {
        (Some(min), Some(max)) if min == max => bound(min, unit),
        (Some(min), Some(max)) => {
            format!("{}{between}{}", bound(min, if unit == "%" { "%" } else { "" }), bound(max, unit))
        }
        (Some(min), None) => format!("at least {}", bound(min, unit)),
        (None, Some(max)) => format!("at most {}", bound(max, unit)),
        (None, None) => String::new(),
    }
}

/// Puts a unit after a number that is already written.
pub fn with_unit(number: String, unit: &str) -> String {
    match unit {
        "" | "%" | "×" => number + unit,
        _ if number == "1" => format!("1 {}", singular(unit)),
        _ => format!("{number} {unit}"),
    }
}

fn with_noun(number: &str, noun: &str) -> String {
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "hit" for "hits". A unit that is no plain plural, such as "ms" or "hits/s", stays as it is.
fn singular(unit: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|it| unit.ends_with(it));
    let is_word = unit.len() > 3 && unit.bytes().all(|it| it.is_ascii_lowercase());
    match () {
        () if !is_word || !ends(&["s"]) || ends(&["ss", "us", "ives", "lves"]) => unit.to_owned(),
        () if ends(&["ies"]) => format!("{}y", &unit[..unit.len() - 3]),
        () if ends(&["ches", "shes", "sses", "xes", "oes"]) => unit[..unit.len() - 2].to_owned(),
        () => unit[..unit.len() - 1].to_owned(),
    }
}

/// "1,200".
pub fn grouped(count: usize) -> String {
    DecimalMark::Point.marked(&count.to_string())
}

/// "1 row", "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    with_noun(&grouped(count), noun)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_rounded_as_on_paper() {
        let cases = include_str!("../../../../tests/fixtures/numbers.json");
        for (value, unit, text) in serde_json::from_str::<Vec<(f64, String, String)>>(cases).unwrap() {
            assert_eq!(Words(DecimalMark::Point).amount(value, &unit), text);
        }
    }

    #[test]
    fn numbers_are_short_but_never_confused() {
        let (point, comma) = (Words(DecimalMark::Point), Words(DecimalMark::Comma));
        assert_eq!(
            [1234567.8, -26.44, 0.5, 999.9].map(|it| point.number(it)),
            ["1,234,568", "−26.4", "0.5", "1,000"]
        );
        assert_eq!([counted(1, "row"), counted(1200, "row")], ["1 row", "1,200 rows"]);
        assert_eq!(plain_band(Some(-1234.5), Some(2000.0), "s", 6), "-1234.5 to 2000 s");
        assert_eq!(comma.amount(0.1234, "%"), "12,3%");
        assert_eq!([point.change(-6.4, "h"), point.change(0.27, "%")], ["−6.4 h", "+27 points"]);
        assert_eq!(point.apart(45.004, [25.0, 45.0], "s"), "45.004 s");
        assert_eq!(
            [point.share(40.0, 48.0), point.share(-4.0, -5.0), point.share(0.0, 1.0)],
            ["+20%", "−25%", ""]
        );
    }
}
