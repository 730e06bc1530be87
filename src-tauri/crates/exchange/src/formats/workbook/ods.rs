//! Holds an ods file to the size limits before calamine lays out its repeated rows and cells, which for a file of
//! one kilobyte can take gigabytes. The same pass finds its percentages, which calamine gives as plain numbers.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use super::load::broken;
use crate::{ImportError, limits};

/// As wide as a sheet can be. A table with one item per column may use all of it.
const WIDEST: usize = 16_384;

/// The bytes of a tag that are taken for its markup, and not for text that it holds.
const MARKUP: usize = 100;

/// The cells that are shown as percentages, by sheet, row and column, each from 0.
pub(super) type Percents = HashSet<(usize, usize, usize)>;

/// A cell or a row that stands for several.
#[derive(Default)]
struct Run {
    start: usize,
    length: usize,
}

impl Run {
    fn next(&mut self, element: &BytesStart<'_>, repeats: &str) {
        // A count that is too long to parse is too large as well.
        let length = attribute(element, repeats).map_or(1, |count| count.parse().unwrap_or(usize::MAX));
        *self = Self { start: self.end(), length };
    }

    fn end(&self) -> usize {
        self.start.saturating_add(self.length)
    }
}

pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

fn is_filled(cell: &BytesStart<'_>) -> bool {
    cell.attributes().flatten().any(|it| it.key.0.starts_with("office:") || it.key.0 == "table:formula")
}

/// `content` is the file's `content.xml`.
pub(super) fn survey(content: impl BufRead) -> Result<Percents, ImportError> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut percents, mut row, mut cell) = (Percents::default(), Run::default(), Run::default());
    let (mut earlier_cells, mut width, mut height, mut bytes, mut copies) = (0, 0, 0, 0usize, 0);
    let mut sheets = 0usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(broken)? {
            Event::Eof => return Ok(percents),
            Event::Start(element) => match element.name().0 {
                "table:table" => {
                    sheets += 1;
                    (earlier_cells, width, height, row) =
                        (earlier_cells + width * height, 0, 0, Run::default());
                }
                "table:table-row" => {
                    row.next(&element, "table:number-rows-repeated");
                    cell = Run::default();
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cell.next(&element, "table:number-columns-repeated");
                    // Sheets end in a million empty rows, which cost nothing.
                    if is_filled(&element) {
                        (width, height) = (cell.end().max(width), row.end());
                        limits::ROWS.check(height)?;
                        if width > WIDEST {
                            return Err(limits::COLUMNS.refusal());
                        }
                        limits::CELLS.check(earlier_cells + width * height)?;
                        copies = row.length * cell.length;
                    }
                    if attribute(&element, "office:value-type").is_some_and(|it| it == "percentage") {
                        for at in row.start..row.end() {
                            percents.extend(
                                (cell.start..cell.end()).map(|column| (sheets.saturating_sub(1), at, column)),
                            );
                        }
                    }
                }
                _ => {}
            },
            Event::End(element) if element.name().0.ends_with("table-cell") => copies = 0,
            _ => {}
        }
        // A cell's text is copied for each repeat.
        bytes = bytes.saturating_add(buffer.len().saturating_sub(MARKUP).saturating_mul(copies));
        limits::UNPACKED.check(bytes)?;
    }
}
