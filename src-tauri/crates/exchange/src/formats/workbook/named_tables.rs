//! What Excel calls tables. Calamine tells a table's cells only by laying them all out, however many the file claims.

use std::io::{BufRead, BufReader, Cursor};

use calamine::Xlsx;
use quick_xml::events::Event;

use super::book::{NamedTable, Page};
use super::ods::attribute;
use crate::sheet::Area;

pub(super) fn read(bytes: &[u8], book: &mut Xlsx<Cursor<&[u8]>>, pages: &[Page]) -> Vec<NamedTable> {
    let (Ok(mut zip), Ok(())) = (zip::ZipArchive::new(Cursor::new(bytes)), book.load_tables()) else {
        return Vec::new();
    };
    let sheet_of = |name: &str| {
        pages.iter().position(|page| book.table_names_in_sheet(&page.title).iter().any(|it| *it == name))
    };
    let count = zip.len();
    let read = |index| {
        let file =
            zip.by_index(index).ok().filter(|it| it.name().is_ok_and(|it| it.starts_with("xl/tables/")))?;
        table(BufReader::new(file), sheet_of)
    };
    (0..count).filter_map(read).collect()
}

fn table(part: impl BufRead, sheet_of: impl Fn(&str) -> Option<usize>) -> Option<NamedTable> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(part), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Eof => return None,
            Event::Start(table) => {
                let has = |count| attribute(&table, count).map(|it| usize::from(it != "0"));
                let name = attribute(&table, "displayName")?;
                return Some(NamedTable {
                    sheet: sheet_of(&name)?,
                    name,
                    area: Area::parse(&attribute(&table, "ref")?)?,
                    heading_rows: has("headerRowCount").unwrap_or(1),
                    total_rows: has("totalsRowCount").unwrap_or(0),
                });
            }
            _ => {}
        }
    }
}
