//! The number formats of an xlsb file's cells, from its BIFF12 records.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::ops::RangeInclusive;

use quick_xml::events::Event;
use zip::ZipArchive;

use super::ods::attribute;
use super::percents::{BUILT_IN, Percents, is_percent, word};

const ROW: usize = 0x0000;
const FORMAT: usize = 0x002c;
const STYLE: usize = 0x002f;
const SHEET: usize = 0x009c;
/// The styles before it are named ones, which cells do not refer to.
const CELL_STYLES: usize = 0x0269;
/// Each begins with its column and its style.
const CELLS: RangeInclusive<usize> = 0x0001..=0x000b;
/// Each is in the column after the last cell's, and begins with its style.
const NEXT_CELLS: RangeInclusive<usize> = 0x000c..=0x0012;

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// UTF-16, after its length.
fn text(bytes: &[u8], at: usize) -> Option<String> {
    let letters = (0..long(bytes, at)?).map(|index| word(bytes, at + 4 + 2 * index));
    Some(String::from_utf16_lossy(&letters.collect::<Option<Vec<_>>>()?))
}

/// Each with its type. The type and the length take seven bits from a byte, for as long as its top bit is set.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let number = |stream: &mut &[u8]| {
        let (bytes, rest) = stream.split_at(stream.iter().take(4).position(|byte| *byte < 0x80)? + 1);
        *stream = rest;
        Some(bytes.iter().rev().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    };
    std::iter::from_fn(move || {
        let (kind, length) = (number(&mut stream)?, number(&mut stream)?);
        let (body, rest) = stream.split_at_checked(length)?;
        stream = rest;
        Some((kind, body))
    })
}

/// For each of the cells' styles, whether it is a percentage.
fn styles(stream: &[u8]) -> Option<Vec<bool>> {
    let mut formats: HashMap<u16, bool> = BUILT_IN.map(|format| (format, true)).into();
    let mut styles = Vec::new();
    for (kind, body) in records(stream) {
        match kind {
            FORMAT => drop(formats.insert(word(body, 0)?, is_percent(&text(body, 2)?))),
            CELL_STYLES => styles.clear(),
            STYLE => styles.push(formats.get(&word(body, 2)?) == Some(&true)),
            _ => {}
        }
    }
    Some(styles)
}

/// The path of each part of the workbook, by its id.
fn paths(relations: &[u8]) -> Option<HashMap<String, String>> {
    let (mut reader, mut paths) = (quick_xml::Reader::from_reader(relations), HashMap::new());
    loop {
        match reader.read_event().ok()? {
            Event::Start(it) | Event::Empty(it) => {
                let path =
                    |to: String| to.strip_prefix('/').map_or_else(|| format!("xl/{to}"), str::to_owned);
                paths.extend(attribute(&it, "Id").zip(attribute(&it, "Target").map(path)));
            }
            Event::Eof => return Some(paths),
            _ => {}
        }
    }
}

/// The sizes of the zip's files must have been checked.
pub(super) fn percents(zip: &mut ZipArchive<impl Read + Seek>) -> Option<Percents> {
    let mut read = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name).ok()?.read_to_end(&mut bytes).ok().map(|_| bytes)
    };
    let (styles, book) = (styles(&read("xl/styles.bin")?)?, read("xl/workbook.bin")?);
    let (mut paths, mut percents) = (paths(&read("xl/_rels/workbook.bin.rels")?)?, Percents::default());
    for id in records(&book).filter(|(kind, _)| *kind == SHEET).filter_map(|(_, body)| text(body, 8)) {
        percents.begin_sheet();
        let (sheet, mut row, mut column) = (read(&paths.remove(&id)?)?, 0, 0);
        for (kind, body) in records(&sheet) {
            let style;
            (row, column, style) = match kind {
                ROW => (long(body, 0)?, column, None),
                _ if CELLS.contains(&kind) => (row, long(body, 0)?, long(body, 4)),
                _ if NEXT_CELLS.contains(&kind) => (row, column + 1, long(body, 0)),
                _ => continue,
            };
            // The top byte of a style holds flags.
            if style.and_then(|it| styles.get(it & 0x00ff_ffff)) == Some(&true) {
                percents.add(row, column);
            }
        }
    }
    Some(percents)
}
