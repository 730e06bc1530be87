//! Cells as a file has them, before anything is known of headings, types or keys.

use std::borrow::Cow;

use prumo_model::{DecimalMark, read_number};

#[derive(Default)]
pub(crate) struct Sheet<'a> {
    /// Those with something in them.
    pub lines: Vec<Line<'a>>,
    /// Commas part the cells, so a decimal comma is unlikely.
    pub favours_point: bool,
    /// It is a workbook's: an open field that may hold several tables, and whose lines are called rows.
    pub is_grid: bool,
    /// The cells that are merged sideways.
    pub merged: Vec<Area>,
}

#[derive(Clone)]
pub(crate) struct Line<'a> {
    /// Where it starts in the file, from 1.
    pub number: usize,
    pub cells: Vec<Cell<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub form: Form,
}

/// What the file itself says of a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// Nothing: its meaning is read from its text.
    #[default]
    Typed,
    /// It is text, whatever it looks like.
    Text,
    /// A number, written with a decimal point whatever the file's other cells use.
    Number,
    /// As `Number`, and shown as a percentage.
    Percent,
    /// As `Number`, and shown as hours, minutes or seconds. It counts days, as a workbook's formulas do.
    Time,
    /// A formula whose value is an error, or was not stored.
    Unknown,
}

/// A block of cells, such as `B2:D9`. Rows count from 1 and columns from 0; both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

pub(crate) const SECONDS_A_DAY: f64 = 86_400.0;

static BLANK: Cell<'static> = Cell { text: Cow::Borrowed(""), form: Form::Typed };

impl<'a> Line<'a> {
    /// Blank beyond the end of a short line.
    pub fn cell(&self, index: usize) -> &Cell<'a> {
        self.cells.get(index).unwrap_or(&BLANK)
    }

    pub fn put(&mut self, index: usize, cell: Cell<'a>) {
        if self.cells.len() <= index {
            self.cells.resize_with(index + 1, Cell::default);
        }
        self.cells[index] = cell;
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    pub fn has_numbers(&self) -> bool {
        self.filled().any(Cell::is_number)
    }

    /// How many cells it has, up to the last filled one.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }
}

impl<'a> Cell<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, form: Form) -> Self {
        Self { text: text.into(), form }
    }

    pub fn is_text(&self) -> bool {
        self.form == Form::Text
    }

    pub fn is_stored_number(&self) -> bool {
        matches!(self.form, Form::Number | Form::Percent | Form::Time)
    }

    pub fn is_blank(&self) -> bool {
        self.form == Form::Typed && !self.starts_with_digit() && self.text.trim().is_empty()
    }

    /// Most cells of a large file do, which spares them the slower questions.
    fn starts_with_digit(&self) -> bool {
        self.text.as_bytes().first().is_some_and(u8::is_ascii_digit)
    }

    /// What people and programs write for "no value" among numbers.
    pub fn is_placeholder(&self) -> bool {
        const MARKS: &[&str] = &[
            "-", "--", "–", "—", "n/a", "na", "null", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#num!",
            "#name?",
        ];
        match self.form {
            Form::Typed => {
                !self.starts_with_digit()
                    && MARKS.iter().any(|mark| self.text.trim().eq_ignore_ascii_case(mark))
            }
            form => form == Form::Unknown,
        }
    }

    /// What stands for "no value" among numbers, but is a value among words.
    pub fn is_none(&self) -> bool {
        self.form == Form::Typed
            && ["false", "none", "nil"].iter().any(|it| self.text.trim().eq_ignore_ascii_case(it))
    }

    /// The seconds of a `Form::Time`, to the millisecond.
    pub fn seconds(&self) -> Option<f64> {
        let days: f64 = (self.form == Form::Time).then(|| self.text.parse().ok())??;
        Some((days * SECONDS_A_DAY * 1000.0).round() / 1000.0)
    }

    pub fn is_percent(&self) -> bool {
        self.form == Form::Percent || self.text.trim_end().ends_with('%')
    }

    pub fn number(&self, mark: DecimalMark) -> Option<f64> {
        if self.is_stored_number() { self.text.parse().ok() } else { read_number(&self.text, mark) }
    }

    /// Whether it is a number with either decimal mark.
    pub fn is_number(&self) -> bool {
        self.number(DecimalMark::Point).or_else(|| self.number(DecimalMark::Comma)).is_some()
    }
}

impl Area {
    pub fn meets(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    /// The smallest that holds both.
    pub fn around(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }

    /// Reads `B2:D9`, `B:D`, `2:9`, `B2:D` or `B2`, which runs to the end.
    pub fn parse(text: &str) -> Option<Self> {
        let corner = |text: &str| {
            let text = text.trim().replace('$', "");
            let (letters, digits) =
                text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
            let column = if letters.is_empty() { None } else { Some(column_index(letters)?) };
            let row = if digits.is_empty() { None } else { Some(digits.parse::<usize>().ok()?) };
            Some((row, column))
        };
        let (start, end) = text.split_once(':').unwrap_or((text, ""));
        let ((top, left), (bottom, right)) = (corner(start)?, corner(end)?);
        let area = Self {
            top: top.unwrap_or(1),
            bottom: bottom.unwrap_or(usize::MAX),
            left: left.unwrap_or(0),
            right: right.unwrap_or(usize::MAX - 1),
        };
        (area.top <= area.bottom && area.left <= area.right).then_some(area)
    }
}

impl std::fmt::Display for Area {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}:{}{}", column_letters(self.left), self.top, column_letters(self.right), self.bottom)
    }
}

/// `A` is 0, and `AA` is 26.
pub(crate) fn column_index(letters: &str) -> Option<usize> {
    let is_sound = (1..=3).contains(&letters.len()) && letters.bytes().all(|it| it.is_ascii_alphabetic());
    let digit = |byte: u8| usize::from(byte.to_ascii_uppercase() - b'A') + 1;
    is_sound.then(|| letters.bytes().fold(0, |total, byte| total * 26 + digit(byte)) - 1)
}

pub(crate) fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", column_letters(index / 26 - 1)) }
}
