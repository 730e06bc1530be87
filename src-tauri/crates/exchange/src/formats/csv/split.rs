//! Text to cells. The `csv` crate would read an unclosed quote to the end of the file without a word,
//! and cannot tell padding around a cell from spaces inside its quotes.

use std::borrow::Cow;

use super::guard;
use crate::sheet::Line;
use crate::{ImportError, limits};

/// The lines that have something in them. It ends after an error.
pub(super) struct Lines<'a> {
    rest: &'a str,
    separator: Option<u8>,
    number: usize,
    last_width: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, separator: Option<u8>) -> Self {
        Self { rest: text, separator, number: 1, last_width: 0 }
    }

    pub fn with_blanks(mut self) -> Result<Vec<Line<'a>>, ImportError> {
        std::iter::from_fn(|| (!self.rest.is_empty()).then(|| self.line())).collect()
    }

    fn line(&mut self) -> Result<Line<'a>, ImportError> {
        let mut line = Line { number: self.number, cells: Vec::with_capacity(self.last_width) };
        loop {
            line.cells.push(guard::take_off(self.cell()?));
            limits::CELLS.check(line.cells.len())?;
            let end = self.rest.bytes().next();
            self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or_default();
            if end.is_none() || end != self.separator {
                (self.number, self.last_width) = (self.number + 1, line.cells.len());
                return Ok(line);
            }
        }
    }

    fn cell_length(&self, text: &str) -> usize {
        let is_end = |byte| byte == b'\n' || byte == b'\r' || Some(byte) == self.separator;
        text.bytes().position(is_end).unwrap_or(text.len())
    }

    fn cell(&mut self) -> Result<Cow<'a, str>, ImportError> {
        if let Some(quoted) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let unclosed = ImportError::UnclosedQuote { line: self.number };
            let Some(length) = closing_quote(quoted) else { return Err(unclosed) };
            let (inside, after) = (&quoted[..length], &quoted[length + 1..]);
            let (tail, rest) = after.split_at(self.cell_length(after));
            let breaks = inside.matches(['\n', '\r']).count() - inside.matches("\r\n").count();
            if tail.trim().is_empty() {
                (self.rest, self.number) = (rest, self.number + breaks);
                return Ok(if inside.contains('"') {
                    inside.replace("\"\"", "\"").into()
                } else {
                    inside.into()
                });
            }
            // What seemed to close it opens a later cell. Otherwise it is text such as `"Big" Joe`.
            if breaks > 0 || self.cell_length(inside) < inside.len() {
                return Err(unclosed);
            }
        }
        let (text, rest) = self.rest.split_at(self.cell_length(self.rest));
        self.rest = rest;
        Ok(text.trim().into())
    }
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, ImportError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.line() {
                Ok(line) if line.width() == 0 => {}
                line => {
                    self.rest = if line.is_ok() { self.rest } else { "" };
                    return Some(line);
                }
            }
        }
        None
    }
}
