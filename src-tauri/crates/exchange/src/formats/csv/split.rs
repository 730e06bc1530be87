//! Text to cells, by the `csv` crate's parser. Asked for one cell at a time, it tells how much text each takes,
//! so that cells can borrow from the file, and padding is told from spaces inside quotes.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::guard;
use crate::sheet::Line;
use crate::{ImportError, limits};

/// No UTF-8 text has this byte.
const NO_SEPARATOR: u8 = 0xff;

/// The lines that have something in them. It ends after an error.
pub(super) struct Lines<'a> {
    rest: &'a str,
    separator: char,
    reader: Reader,
    /// Where the reader copies each cell.
    scratch: Vec<u8>,
    number: usize,
    last_width: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, separator: Option<u8>) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator.unwrap_or(NO_SEPARATOR)).build();
        let (separator, scratch) = (separator.map_or('\n', char::from), vec![0; text.len() + 1]);
        Self { rest: text, separator, reader, scratch, number: 1, last_width: 0 }
    }

    pub fn with_blanks(mut self) -> Result<Vec<Line<'a>>, ImportError> {
        std::iter::from_fn(|| (!self.rest.is_empty()).then(|| self.line())).collect()
    }

    fn line(&mut self) -> Result<Line<'a>, ImportError> {
        let mut line = Line { number: self.number, cells: Vec::with_capacity(self.last_width) };
        loop {
            let (typed, is_last) = self.next_cell();
            let text = if typed.starts_with('"') { self.unquote(typed.trim())? } else { typed.trim().into() };
            line.cells.push(guard::take_off(text));
            limits::CELLS.check(line.cells.len())?;
            if is_last {
                (self.number, self.last_width) = (self.number + 1, line.cells.len());
                return Ok(line);
            }
        }
    }

    /// A cell as the file has it, and whether it ends its line.
    fn next_cell(&mut self) -> (&'a str, bool) {
        let text = if self.separator == ' ' { self.rest } else { self.rest.trim_start_matches(' ') };
        let (result, length, _) = match text.as_bytes().first() {
            // The reader would skip a blank line uncounted.
            Some(b'\r' | b'\n') => (ReadFieldResult::Field { record_end: true }, 1, 0),
            _ => self.reader.read_field(text.as_bytes(), &mut self.scratch),
        };
        let has_end = length > 0 && matches!(result, ReadFieldResult::Field { .. });
        let (typed, end) = text.split_at(length - usize::from(has_end));
        self.rest = end.strip_prefix("\r\n").unwrap_or(&text[length..]);
        (typed, result != ReadFieldResult::Field { record_end: false })
    }

    /// The reader takes an unclosed quote to the next quote or the end of the file, which would swallow rows.
    fn unquote(&mut self, typed: &'a str) -> Result<Cow<'a, str>, ImportError> {
        let has_lone_quote = |text: &str| text.split("\"\"").any(|it| it.contains('"'));
        let text = match typed[1..].strip_suffix('"') {
            Some(inside) if !inside.contains('"') => inside.into(),
            Some(inside) if !has_lone_quote(inside) => inside.replace("\"\"", "\"").into(),
            // Text such as `"Big" Joe`.
            _ if has_lone_quote(&typed[1..]) && !typed.contains(['\r', '\n', self.separator]) => typed.into(),
            _ => return Err(ImportError::UnclosedQuote { line: self.number }),
        };
        self.number += typed.matches(['\n', '\r']).count() - typed.matches("\r\n").count();
        Ok(text)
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
