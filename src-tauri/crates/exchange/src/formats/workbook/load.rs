//! A workbook's cells, by calamine.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};
use prumo_formula::{date, decimal_text};

use super::book::{Book, Formula, Page, Stored};
use super::named_tables;
use super::ods::{self, Percents};
use crate::file::ImportFile;
use crate::grid::without_noise;
use crate::sheet::{Area, Cell, Form, Line, Sheet};
use crate::{ImportError, limits};

type Bytes<'a> = Cursor<&'a [u8]>;

pub(super) fn broken(error: impl Display) -> ImportError {
    ImportError::BrokenWorkbook(error.to_string())
}

/// `None` if the file is no workbook. Its formulas are not parsed yet.
pub(super) fn book(source: &ImportFile<'_>) -> Result<Option<Book>, ImportError> {
    let Some((mut reader, percents)) = open(source.bytes())? else { return Ok(None) };
    let sheets = reader.sheets_metadata().iter().cloned().enumerate();
    let sheets: Vec<_> = sheets.filter(|(_, it)| it.typ == SheetType::WorkSheet).collect();
    limits::TABLES.check(sheets.len())?;
    let (mut pages, mut count, mut bytes) = (Vec::new(), 0, 0);
    for (index, calamine::Sheet { name, visible, .. }) in sheets {
        let page =
            Page { title: name.clone(), is_hidden: visible != SheetVisible::Visible, ..Page::default() };
        let mut cells = Cells { rows: BTreeMap::new(), page, count: &mut count, bytes: &mut bytes, source };
        let merged = cells.fill(&mut reader, &name, |(row, column)| {
            percents.contains(&(index, row as usize, column as usize))
        })?;
        let merged = cells.spread(&merged)?;
        let (lines, page): (Vec<_>, _) = (cells.rows.into_values().collect(), cells.page);
        let (bottom, width) =
            (lines.last().map_or(1, |it| it.number), lines.iter().map(|it| it.cells.len()).max());
        let used = Area { top: 1, bottom, left: 0, right: width.unwrap_or(1) - 1 };
        pages.push(Page {
            sheet: Sheet { lines, favours_point: false, is_grid: true, merged },
            used,
            ..page
        });
    }
    forget_uncomputed(&mut pages);
    let is_open_document = matches!(reader, Sheets::Ods(_));
    let names = reader.defined_names().iter().map(|(name, text)| match without_prefix(text) {
        // OpenDocument has a named range without the brackets that its formulas put around one.
        range if is_open_document && range.starts_with(['$', '\'']) => (name.clone(), format!("[{range}]")),
        formula => (name.clone(), formula.to_owned()),
    });
    let names = names.collect();
    let tables = if let Sheets::Xlsx(reader) = &mut reader {
        named_tables::read(source.bytes(), reader, &pages)
    } else {
        Vec::new()
    };
    limits::TABLES.check(tables.len())?;
    Ok(Some(Book::new(pages, names, tables, is_open_document)))
}

fn without_prefix(formula: &str) -> &str {
    formula.trim_start_matches("of:").trim_start_matches('=')
}

/// Libraries that write workbooks store 0 or nothing for every formula, and leave the computing to the spreadsheet.
fn forget_uncomputed(pages: &mut [Page]) {
    let is_zero = |page: &Page| {
        page.formulas
            .keys()
            .all(|&(row, column)| page.cell(row, column).is_some_and(|it| matches!(&*it.text, "0" | "")))
    };
    if pages.iter().all(is_zero) {
        pages
            .iter_mut()
            .for_each(|page| page.stored.extend(page.formulas.keys().map(|at| (*at, Stored::Missing))));
    }
}

fn open(bytes: &[u8]) -> Result<Option<(Sheets<Bytes<'_>>, Percents)>, ImportError> {
    let reader = Cursor::new(bytes);
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Ok(Some((Sheets::Xls(Xls::new(reader).map_err(broken)?), Percents::default())));
    } else if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    let mut zip = zip::ZipArchive::new(reader.clone()).map_err(|_| broken("it is damaged or cut short"))?;
    let mut total = 0usize;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(broken)?;
        let size = file.size();
        total = total.saturating_add(usize::try_from(size).unwrap_or(usize::MAX));
        limits::UNPACKED.check(total)?;
        // The size that a zip states may be a lie.
        if std::io::copy(&mut file.take(size + 1), &mut std::io::sink()).map_err(broken)? > size {
            return Err(broken("it is larger than it says"));
        }
    }
    if let Ok(content) = zip.by_name("content.xml") {
        let percents = ods::survey(BufReader::new(content))?;
        return Ok(Some((Sheets::Ods(Ods::new(reader).map_err(broken)?), percents)));
    }
    let has = |name| zip.index_for_name(name).is_some();
    if has("xl/workbook.bin") {
        Ok(Some((Sheets::Xlsb(Xlsb::new(reader).map_err(broken)?), Percents::default())))
    } else if has("[Content_Types].xml") && !has("word/document.xml") {
        Ok(Some((Sheets::Xlsx(Xlsx::new(reader).map_err(broken)?), Percents::default())))
    } else {
        Err(ImportError::Unsupported("a zip file that is not a workbook"))
    }
}

struct Cells<'a, 's> {
    rows: BTreeMap<usize, Line<'static>>,
    /// Without its cells.
    page: Page,
    /// Of the whole workbook, with the blanks between them.
    count: &'a mut usize,
    /// Of its text, of which the file may hold one copy for many cells.
    bytes: &'a mut usize,
    source: &'a ImportFile<'s>,
}

impl Cells<'_, '_> {
    fn put(&mut self, (number, index): (usize, usize), cell: Cell<'static>) -> Result<(), ImportError> {
        if cell.is_blank() {
            return Ok(());
        }
        let line = self.rows.entry(number).or_insert_with(|| Line { number, cells: Vec::new() });
        if line.cells.is_empty() && number % 2048 == 1 {
            self.source.report("Reading the workbook", 0.0)?;
        }
        *self.count += (index + 1).saturating_sub(line.cells.len()).max(1);
        limits::CELLS.check(*self.count)?;
        *self.bytes += cell.text.len();
        limits::UNPACKED.check(*self.bytes)?;
        line.put(index, cell);
        Ok(())
    }

    fn put_value(&mut self, at: (usize, usize), value: &Data, format: &str) -> Result<(), ImportError> {
        let cell = cell(value, format);
        let stored = match value {
            Data::Bool(truth) => Some(Stored::Truth(*truth)),
            Data::String(text) if text.len() > cell.text.len() => Some(Stored::Text(text.clone())),
            Data::DateTime(_) | Data::DateTimeIso(_) if cell.form == Form::Typed => {
                date::read(&cell.text, true).map(Stored::Date)
            }
            _ => None,
        };
        self.page.stored.extend(stored.map(|it| (at, it)));
        self.put(at, cell)
    }

    fn put_formula(&mut self, at: (usize, usize), formula: &str, has_value: bool) -> Result<(), ImportError> {
        let formula = without_prefix(formula);
        if formula.is_empty() {
            return Ok(());
        }
        *self.bytes += formula.len();
        limits::UNPACKED.check(*self.bytes)?;
        self.page.formulas.insert(at, Formula { text: formula.to_owned(), expression: 0 });
        if !has_value {
            self.page.stored.insert(at, Stored::Missing);
            return self.put(at, Cell::new(format!("={formula}"), Form::Unknown));
        }
        // A formula that gives an empty text is still a cell of its table.
        let is_empty = self.rows.get(&at.0).is_none_or(|line| line.cell(at.1).is_blank());
        if is_empty { self.put(at, Cell::new("", Form::Text)) } else { Ok(()) }
    }

    /// Gives the merged cells.
    fn fill(
        &mut self,
        book: &mut Sheets<Bytes<'_>>,
        name: &str,
        is_percent: impl Fn((u32, u32)) -> bool,
    ) -> Result<Vec<Dimensions>, ImportError> {
        let place = |(row, column): (u32, u32)| (row as usize + 1, column as usize);
        // Cell by cell, since a range is as large as its furthest cell makes it.
        if let Sheets::Xlsx(book) = book {
            let mut reader = book.worksheet_cells_reader(name).map_err(broken)?;
            let formats =
                reader.styles().iter().map(|it| it.number_format.as_ref().map(|it| it.format_code.clone()));
            let formats: Vec<String> = formats.map(Option::unwrap_or_default).collect();
            while let Some((it, style)) = reader.next_cell_with_style_id().map_err(broken)? {
                let format = formats.get(style).map_or("", String::as_str);
                self.put_value(place(it.get_position()), &it.get_value().clone().into(), format)?;
            }
            drop(reader);
            let mut reader = book.worksheet_cells_reader(name).map_err(broken)?;
            while let Some(it) = reader.next_cell_with_formula().map_err(broken)? {
                if let Some(formula) = &it.formula {
                    self.put_formula(place(it.pos), formula, it.value != calamine::DataRef::Empty)?;
                }
            }
            drop(reader);
            return book.merge_cells_by_sheet_name(name).map_err(broken);
        }
        let (values, formulas) =
            (book.worksheet_range(name).map_err(broken)?, book.worksheet_formula(name).unwrap_or_default());
        let within = |start: Option<(u32, u32)>, row: usize, column: usize| {
            let (top, left) = start.unwrap_or_default();
            (top + row as u32, left + column as u32)
        };
        for (row, column, value) in values.used_cells() {
            let at = within(values.start(), row, column);
            self.put_value(place(at), value, if is_percent(at) { "0%" } else { "" })?;
        }
        for (row, column, formula) in formulas.used_cells() {
            let at = within(formulas.start(), row, column);
            self.put_formula(place(at), formula, values.get_value(at).is_some_and(|it| *it != Data::Empty))?;
        }
        Ok(if let Sheets::Xls(book) = book {
            book.merge_cells_by_sheet_name(name).unwrap_or_default()
        } else {
            Vec::new()
        })
    }

    /// A cell that is merged downwards holds for each of its rows. Gives those that are merged sideways.
    fn spread(&mut self, merged: &[Dimensions]) -> Result<Vec<Area>, ImportError> {
        let mut areas = Vec::new();
        for Dimensions { start, end } in merged {
            let [top, bottom, left, right] = [start.0, end.0, start.1, end.1].map(|it| it as usize);
            let area = Area { top: top + 1, bottom: bottom + 1, left, right };
            let Some(cell) = self.rows.get(&area.top).map(|line| line.cell(left).clone()) else { continue };
            // To a formula the cells below are blank, and a number in each would be counted again.
            let is_spread = !cell.is_blank()
                && (self.page.formulas.is_empty()
                    || !(cell.is_stored_number() || self.page.formulas.contains_key(&(area.top, left))));
            let below = self
                .rows
                .range(area.top + 1..)
                .map(|(number, _)| *number)
                .take_while(|it| *it <= area.bottom && is_spread);
            below
                .collect::<Vec<_>>()
                .into_iter()
                .try_for_each(|number| self.put((number, left), cell.clone()))?;
            areas.extend((right > left).then_some(area));
        }
        Ok(areas)
    }
}

fn cell(value: &Data, format: &str) -> Cell<'static> {
    let typed = |text: String| Cell::new(text, Form::Typed);
    let days = |days: f64| Cell::new(decimal_text(days), Form::Time);
    match value {
        Data::Empty => Cell::default(),
        Data::Int(whole) => cell(&Data::Float(*whole as f64), format),
        Data::Float(number) if !number.is_finite() => Cell::new("#NUM!", Form::Unknown),
        Data::Float(number) => Cell::new(
            decimal_text(without_noise(*number)),
            if is_percent(format) { Form::Percent } else { Form::Number },
        ),
        Data::String(text) => typed(text.trim().to_owned()),
        Data::Bool(truth) => typed(truth.to_string()),
        Data::DateTime(time) if time.is_duration() || is_time(time.as_f64(), format) => days(time.as_f64()),
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => typed(format!("{year:04}-{month:02}-{day:02}")),
            (year, month, day, hour, minute, second, _) => {
                typed(format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"))
            }
        },
        Data::DateTimeIso(text) => typed(text.trim_end_matches("T00:00:00").replace('T', " ")),
        Data::DurationIso(text) => {
            let text = text.replace(['P', 'T'], "");
            match prumo_model::ColumnType::Duration.read(&text, prumo_model::Typing::Script) {
                prumo_model::Entry::Number(seconds) => days(seconds / crate::sheet::SECONDS_A_DAY),
                _ => typed(text),
            }
        }
        Data::Error(error) => Cell::new(error.to_string(), Form::Unknown),
    }
}

/// Under `h:mm`, 30 hours are stored as 1.25, which is also a moment in January 1900. xls and xlsb give no format.
fn is_time(days: f64, format: &str) -> bool {
    let shows_day = format.split(['"', '[', ']']).step_by(2).any(|part| part.contains(['d', 'D', 'y', 'Y']));
    days < if shows_day { 1.0 } else { 1000.0 }
}

/// A `%` that is quoted or escaped in a number format is only a sign after the number.
fn is_percent(format: &str) -> bool {
    format.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}
