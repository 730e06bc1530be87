//! Seeded changes to bytes and to JSON.

use prumo_formula::Stream;
use serde_json::{Value, json};

pub struct Dice {
    stream: Stream,
    thrown: u64,
    /// Whether to print the input.
    pub tells: bool,
}

const NUMBERS: [&str; 18] = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "-0.0",
    "255",
    "1e-320",
    "1e308",
    "-1e308",
    "2147483647",
    "-2147483648",
    "4294967295",
    "4294967296",
    "9007199254740993",
    "9223372036854775807",
    "18446744073709551615",
    "1e19",
];

#[rustfmt::skip]
pub const TEXTS: [&str; 40] = [
    "", " ", "\"", "'", ",", ";", "\t", "\n", "\r", "\0", "=", "%", ".", "-", "(", ")", "[", "]", "{", "}", "##", "*", "@", "$", ":",
    "é", "İ", "ß", "🐉", "\u{feff}", "\u{301}", "\u{a0}", "−", "1,5", "2d6", "NaN", "level", "id", "0000-00-00", "<a>",
];

impl Dice {
    pub fn new(name: &str, case: u64) -> Self {
        Self { stream: Stream::new(case).named(name), thrown: 0, tells: false }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.thrown += 1;
        (self.stream.at(self.thrown) * count as f64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn tell(&self, input: impl std::fmt::Display) {
        if self.tells {
            println!("{input}");
        }
    }

    pub fn number(&mut self) -> &'static str {
        NUMBERS[self.below(NUMBERS.len())]
    }

    pub fn bytes(&mut self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for _ in 0..=self.below(3) {
            let start = self.below(bytes.len() + 1);
            let end = bytes.len().min(start + self.below(24));
            let (range, new) = match self.below(12) {
                0 => (start..end, Vec::new()),
                1 => (start..start, bytes[start..end].repeat(*self.pick(&[1, 2, 300]))),
                2 => (start..bytes.len().min(start + 1), vec![self.below(256) as u8]),
                3 => (start..bytes.len(), Vec::new()),
                4..8 => (start..start, self.pick(&TEXTS).as_bytes().to_vec()),
                // The next word or number gives way, which often leaves the syntax whole.
                kind => {
                    let is_in = if kind == 8 { u8::is_ascii_alphanumeric } else { u8::is_ascii_digit };
                    let start = start + bytes[start..].iter().take_while(|it| !is_in(it)).count();
                    let end = start + bytes[start..].iter().take_while(|it| is_in(it)).count();
                    (start..end, if kind == 8 { *self.pick(&TEXTS) } else { self.number() }.into())
                }
            };
            bytes.splice(range, new);
        }
        bytes
    }

    pub fn text(&mut self, original: &str) -> String {
        String::from_utf8_lossy(&self.bytes(original.as_bytes())).into_owned()
    }

    /// Changes one value somewhere inside, perhaps to one of `others`.
    pub fn json(&mut self, value: &mut Value, others: &[Value]) {
        let inner = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if !inner.is_empty() && self.below(8) > 0 {
            let at = self.below(inner.len());
            return inner.into_iter().skip(at).take(1).for_each(|it| self.json(it, others));
        }
        *value = match (self.below(10), &*value) {
            (0..6, Value::Number(_)) | (6, _) => serde_json::from_str(self.number()).unwrap(),
            (0..4, Value::String(text)) => self.text(text).into(),
            (0..4, Value::Array(items)) => [items.as_slice(), items].concat().into(),
            (0..4, Value::Object(fields)) => {
                let at = self.below(fields.len());
                let field = |(index, (name, it)): (usize, (&String, &Value))| {
                    (if index == at { self.text(name) } else { name.clone() }, it.clone())
                };
                Value::Object(fields.iter().enumerate().map(field).collect())
            }
            (7, _) => {
                self.pick(&[json!(null), json!(true), json!([]), json!({}), json!([[]]), json!([{}])]).clone()
            }
            (8, _) => (*self.pick(&TEXTS)).into(),
            _ => self.pick(others).clone(),
        };
    }
}

/// Every value inside one, and itself.
pub fn parts(value: &Value) -> Vec<Value> {
    let inner: Vec<Value> = match value {
        Value::Array(items) => items.iter().flat_map(parts).collect(),
        Value::Object(fields) => fields.values().flat_map(parts).collect(),
        _ => Vec::new(),
    };
    [vec![value.clone()], inner].concat()
}
