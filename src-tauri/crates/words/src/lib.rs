//! Numbers, bands, plurals and names as people read them. Every crate words them through this one.

use prumo_formula::{number_text, percent_text, round_significant, rounded_text};

const DIGITS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

#[derive(Clone, Copy, Debug)]
pub struct Words(pub DecimalMark);

impl Words {
    /// Gives a plain number the user's marks.
    fn marked(self, plain: &str) -> String {
        let (point, separator) = if self.0 == DecimalMark::Comma { (",", '.') } else { (".", ',') };
        let (sign, size) = plain.strip_prefix('-').map_or(("", plain), |size| ("−", size));
        let (whole, rest) = size.split_at(size.find(['.', 'e']).unwrap_or(size.len()));
        let mut written = sign.to_owned();
        for (index, digit) in whole.chars().enumerate() {
            written.extend((index > 0 && (whole.len() - index).is_multiple_of(3)).then_some(separator));
            written.push(digit);
        }
        written + &rest.replace('.', point)
    }

    pub fn number(self, value: f64) -> String {
        self.amount(value, "")
    }

    pub fn amount_in(self, value: f64, unit: &str, digits: u32) -> String {
        let number =
            self.marked(&if unit == "%" { percent_text(value, digits) } else { rounded_text(value, digits) });
        match unit {
            "" | "%" | "×" => number + unit,
            _ if number == "1" => format!("1 {}", singular(unit)),
            _ => format!("{number} {unit}"),
        }
    }

    /// With the unit `%`, the value is a fraction.
    pub fn amount(self, value: f64, unit: &str) -> String {
        self.amount_in(value, unit, DIGITS)
    }

    /// A distance between two amounts. That between percentages is in points.
    pub fn gap(self, gap: f64, unit: &str) -> String {
        match unit {
            "%" => self.counted(gap.abs() * 100.0, "point"),
            _ => self.amount(gap.abs(), unit),
        }
    }

    /// Of a noisy difference, whose third digit would mean nothing.
    pub fn rough_gap(self, gap: f64, unit: &str) -> String {
        self.gap(round_significant(gap, 2), unit)
    }

    /// "1 row", "1,200 rows".
    pub fn counted(self, count: f64, noun: &str) -> String {
        let number = self.number(count);
        format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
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
        let bound = |value, unit| self.amount_in(value, unit, 12);
        match (min, max) {
            (Some(min), Some(max)) if min == max => bound(min, unit),
            (Some(min), Some(max)) => {
                format!("{} to {}", bound(min, if unit == "%" { "%" } else { "" }), bound(max, unit))
            }
            (Some(min), None) => format!("at least {}", bound(min, unit)),
            (None, Some(max)) => format!("at most {}", bound(max, unit)),
            (None, None) => String::new(),
        }
    }

    /// Text that was written with a decimal point, in the user's marks if it is one number.
    pub fn typed(self, text: &str) -> String {
        let is_number = text.trim_end_matches('%').parse().is_ok_and(|it| text.starts_with(&number_text(it)));
        if is_number && self.0 == DecimalMark::Comma { text.replace('.', ",") } else { text.to_owned() }
    }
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

/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
pub fn listed(items: &[String], most: usize) -> String {
    listed_of(items, most, items.len())
}

/// As `listed`, where the items are only the first of `count`.
pub fn listed_of(items: &[String], most: usize, count: usize) -> String {
    let named = most.min(items.len());
    match items {
        [] => String::new(),
        _ if count > named => format!("{} and {} more", items[..named].join(", "), count - named),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// `crit_damage` reads "Crit damage".
pub fn title(name: &str) -> String {
    capitalized(&spaced(name))
}

/// `hp_lost` reads "HP lost": a short word with no vowel is an abbreviation.
pub fn spaced(name: &str) -> String {
    let is_short = |word: &str| {
        (2..=3).contains(&word.len())
            && word.chars().all(|it| it.is_ascii_lowercase() && !"aeiouy".contains(it))
    };
    let words = name
        .trim()
        .split(['_', ' '])
        .map(|word| if is_short(word) { word.to_uppercase() } else { word.to_owned() });
    words.collect::<Vec<_>>().join(" ")
}

pub fn capitalized(text: &str) -> String {
    // A file's name keeps its case.
    if text.contains('.') {
        return text.to_owned();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// "1 row", "20 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_read_as_they_do_in_the_window() {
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
        assert_eq!(comma.amount(0.1234, "%"), "12,3%");
        assert_eq!(point.apart(45.004, [25.0, 45.0], "s"), "45.004 s");
        assert_eq!(
            [point.share(40.0, 48.0), point.share(-4.0, -5.0), point.share(0.0, 1.0)],
            ["+20%", "−25%", ""]
        );
    }
}
