//! Cells as a file has them, before anything is known of headings, types or keys.

use std::borrow::Cow;

pub(crate) struct Sheet<'a> {
    /// Those with something in them.
    pub lines: Vec<Line<'a>>,
    /// Commas part the cells, so a decimal comma is unlikely.
    pub favours_point: bool,
}

pub(crate) struct Line<'a> {
    /// Where it starts in the file, from 1.
    pub number: usize,
    pub cells: Vec<Cell<'a>>,
}

pub(crate) struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// The file says that it is text, whatever it looks like.
    pub is_text: bool,
}

static BLANK: Cell<'static> = Cell { text: Cow::Borrowed(""), is_text: false };

impl<'a> Line<'a> {
    /// Blank beyond the end of a short line.
    pub fn cell(&self, index: usize) -> &Cell<'a> {
        self.cells.get(index).unwrap_or(&BLANK)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    /// How many cells it has, up to the last filled one.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }
}

impl Cell<'_> {
    pub fn is_blank(&self) -> bool {
        !self.is_text && self.text.trim().is_empty()
    }

    /// What people type for "no value" among numbers.
    pub fn is_placeholder(&self) -> bool {
        let text = self.text.trim();
        !self.is_text && ["-", "–", "—", "n/a", "#n/a"].iter().any(|mark| text.eq_ignore_ascii_case(mark))
    }
}
