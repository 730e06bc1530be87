//! Large numbers as idle games write them: `1.5K`, `2M`, `3B`.

use prumo_formula::{decimal_text, parse_decimal};
use prumo_model::{DecimalMark, read_number};

use super::columns::Incoming;
use super::guessing::looks_like_code;
use crate::sheet::{Cell, Form};

/// Each is a thousand times the one before.
const SUFFIXES: &str = "KMBT";

/// Which suffixes a column has.
#[derive(Clone, Copy)]
pub(super) struct Suffixes {
    /// `2m` is metres or minutes, unless a `5k` stands in the same column.
    in_any_case: bool,
}

impl Suffixes {
    pub fn of(column: &Incoming<'_>) -> Self {
        Self {
            in_any_case: !column.is_plain && column.cells().any(|(_, cell)| cell.text.ends_with(['k', 'K'])),
        }
    }

    /// The amount before a suffix, and the power of ten that the suffix stands for.
    pub fn split<'a>(self, cell: &'a Cell<'_>) -> Option<(&'a str, i32)> {
        if cell.text.as_bytes().last().is_none_or(u8::is_ascii_digit) {
            return None;
        }
        let text = cell.text.trim();
        let last = text.chars().next_back().filter(|_| cell.form == Form::Typed)?;
        let at = SUFFIXES.find(if self.in_any_case { last.to_ascii_uppercase() } else { last })?;
        let amount = text[..text.len() - 1].trim_end();
        let is_amount = amount.ends_with(|c: char| c.is_ascii_digit()) && !looks_like_code(amount);
        is_amount.then_some((amount, 3 * (at as i32 + 1)))
    }

    pub fn number(self, cell: &Cell<'_>, mark: DecimalMark) -> Option<f64> {
        let (amount, power) = self.split(cell)?;
        parse_decimal(&decimal_text(read_number(amount, mark)?), power)
    }
}
