//! Numbers as people and spreadsheets write them.

use prumo_formula::{decimal_text, number_text, parse_decimal};
pub use prumo_words::DecimalMark;

use crate::Json;

/// How typed text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    /// The same in every locale: a decimal point, no separators, and 0.25 for 25%.
    Script,
    /// As in a spreadsheet: the user's own marks, and 25 for 25% where a percentage is asked for.
    Person(DecimalMark),
}

impl Typing {
    pub fn number(self, text: &str, is_percent: bool) -> Option<f64> {
        let text = text.trim();
        match self {
            Self::Script if text.contains(',') => None,
            Self::Script => read_number(text, DecimalMark::Point),
            Self::Person(_) if is_percent && !text.contains('%') => self.number(&format!("{text}%"), false),
            Self::Person(mark) => read_number(text, mark).or_else(|| read_number(text, mark.other())),
        }
    }

    /// Text that `number` reads back.
    pub fn text(self, number: f64, is_percent: bool) -> String {
        let text = match is_percent {
            true => format!("{}%", number_text(parse_decimal(&decimal_text(number), 2).unwrap_or(number))),
            false => number_text(number),
        };
        if self == Self::Person(DecimalMark::Comma) { text.replace('.', ",") } else { text }
    }
}

/// Reads `-1,234.5`, `1 234,5`, `1e6` or `15%`. Separators count only between groups of three digits.
pub fn read_number(text: &str, mark: DecimalMark) -> Option<f64> {
    let text = text.trim();
    // An import asks about millions of cells, nearly all of them plain numbers or words.
    let is_plain = |byte: u8| byte.is_ascii_digit() || (byte == b'.' && mark == DecimalMark::Point);
    if text.len() < 16 && text.bytes().all(is_plain) {
        return text.parse().ok();
    }
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    // A Japanese or Chinese keyboard types ASCII's digits and signs at full width.
    let narrow = |c: char| ('！'..='～').contains(&c).then(|| char::from((u32::from(c) - 0xfee0) as u8));
    if !text.is_ascii() && text.contains(|c| narrow(c).is_some()) {
        return read_number(&text.chars().map(|c| narrow(c).unwrap_or(c)).collect::<String>(), mark);
    }
    let (text, power) = text.strip_suffix('%').map_or((text, 0), |rest| (rest.trim_end(), -2));
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once(mark.sign()).unwrap_or((digits, ""));
    let is_separator = |c: char| c == mark.other().sign() || " '’\u{a0}\u{202f}\u{2009}".contains(c);
    let mut groups = whole.split(is_separator);
    let first = groups.next()?;
    if first.len() < whole.len()
        && (!(1..=3).contains(&first.len())
            || first.starts_with('0')
            || !groups.all(|group| group.len() == 3))
    {
        return None;
    }
    let whole = whole.replace(is_separator, "");
    let are_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !are_digits || whole.len() + fraction.len() == 0 {
        return None;
    }
    parse_decimal(&format!("{sign}{whole}.{fraction}{exponent}"), power).map(|number| number + 0.0)
}

impl crate::Project {
    /// A row is its key.
    pub fn json_of(&self, value: &prumo_formula::Value) -> Json {
        use prumo_formula::Value;
        match value {
            Value::Blank(_) => Json::Null,
            Value::Number(number) => json_number(*number),
            Value::Boolean(truth) => Json::Bool(*truth),
            Value::List(list) => list.items().iter().map(|item| self.json_of(item)).collect(),
            other => other.words(self).into(),
        }
    }
}

/// A whole number is written without `.0`, as a person would.
pub fn json_number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() <= 9_007_199_254_740_992.0 {
        Json::from(number as i64)
    } else {
        Json::from(number)
    }
}
