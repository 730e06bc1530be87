//! The number formats of an xls file's cells, from its BIFF8 records.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use super::percents::{BUILT_IN, Percents, is_percent, word};

const END: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041e;
const STYLE: u16 = 0x00e0;
/// A number, a packed number and a formula. Each begins with its row, its column and its style.
const CELLS: [u16; 3] = [0x0203, 0x027e, 0x0006];
/// A row and a first column, then six bytes for each packed number, which begin with its style.
const CELL_RUN: u16 = 0x00bd;

/// Each with its type, up to the end of the part that `stream` begins with.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let kind = word(stream, 0).filter(|kind| *kind != END)?;
        let (body, rest) = stream.get(4..)?.split_at_checked(word(stream, 2)?.into())?;
        stream = rest;
        Some((kind, body))
    })
}

/// `None` for a file from before Excel 97.
pub(super) fn percents(file: &[u8]) -> Option<Percents> {
    let mut stream = Vec::new();
    let mut compound = cfb::CompoundFile::open(Cursor::new(file)).ok()?;
    compound.open_stream("Workbook").ok()?.take(file.len() as u64).read_to_end(&mut stream).ok()?;

    let mut formats: HashMap<u16, bool> = BUILT_IN.map(|format| (format, true)).into();
    let (mut styles, mut sheets) = (Vec::new(), Vec::new());
    for (kind, body) in records(&stream) {
        match kind {
            SHEET => sheets.push(u32::from_le_bytes(*body.first_chunk()?) as usize),
            STYLE => styles.push(word(body, 2)?),
            FORMAT => {
                let letters = body.get(5..)?.chunks(if body.get(4)? & 1 == 1 { 2 } else { 1 });
                let plain = letters
                    .map(|it| if it.get(1).is_none_or(|high| *high == 0) { it[0].into() } else { '?' });
                formats.insert(word(body, 0)?, is_percent(&plain.collect::<String>()));
            }
            _ => {}
        }
    }
    crate::limits::TABLES.check(sheets.len()).ok()?;
    let has_percent_style =
        |cell: &[u8]| word(cell, 0).and_then(|it| formats.get(styles.get(usize::from(it))?)) == Some(&true);
    let mut percents = Percents::default();
    for start in sheets {
        percents.begin_sheet();
        for (kind, body) in records(stream.get(start..)?) {
            let count = if kind == CELL_RUN {
                body.len().saturating_sub(6) / 6
            } else {
                CELLS.contains(&kind).into()
            };
            for (at, cell) in body.get(4..).unwrap_or_default().chunks(6).take(count).enumerate() {
                if has_percent_style(cell) {
                    percents.add(word(body, 0)?.into(), usize::from(word(body, 2)?) + at);
                }
            }
        }
    }
    Some(percents)
}
