//! A workbook with a sheet for each table and curve. It holds values only: text is never a formula.

use prumo_model::ColumnType;
use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format as Style, FormatBorder, Workbook, Worksheet,
    XlsxError,
};

use super::losses;
use crate::export::names::{Names, Spelling};
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Datum, Grid, GridColumn, Shape};

pub(crate) const FORMAT: Format = Format {
    name: "xlsx",
    label: "Excel workbook",
    summary: "A formatted sheet for each. It imports back.",
    ending: "xlsx",
    is_text: false,
    write,
    ..Format::USUAL
};

const SHEET: Spelling = Spelling {
    target: "Excel",
    allows: |c| !"[]:*?/\\'".contains(c) && c.len_utf16() == 1,
    allows_first: |_| true,
    reserved: "history",
    ignores_case: true,
    longest: 31,
};
const HEADING_FILL: u32 = 0xE9_ECF2;
const COMPUTED_INK: u32 = 0x5B_6472;
/// Columns are as wide as their first rows need, within these bounds.
const WIDTHS: (usize, usize) = (8, 48);
const ROWS_MEASURED: usize = 200;

impl From<XlsxError> for ExportError {
    fn from(error: XlsxError) -> Self {
        Self::Refused(format!("A workbook cannot hold this: {error}"))
    }
}

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (mut workbook, mut names) = (Workbook::new(), Names::new(&SHEET));
    // Left alone, this would be the time of the export.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    for grid in task.grids(Audience::Sheet)? {
        let sheet = workbook.add_worksheet().set_name(names.take(&grid.name, "", &mut task.warnings))?;
        fill(task, sheet, &grid)?;
    }
    let stem = task.stem();
    task.add_file(format!("{stem}.xlsx"), workbook.save_to_buffer()?);
    Ok(())
}

fn fill(task: &mut Task<'_>, sheet: &mut Worksheet, grid: &Grid) -> Result<(), ExportError> {
    let heading =
        Style::new().set_bold().set_background_color(HEADING_FILL).set_border_bottom(FormatBorder::Thin);
    let (last_row, styles) = (grid.row_count() as u32, Vec::from_iter(grid.columns.iter().map(style)));
    for (column, at) in grid.columns.iter().zip(0..) {
        sheet.write_string_with_format(0, at, &column.heading, &heading)?;
        let lengths = column.values.iter().take(ROWS_MEASURED).map(|datum| datum.text().chars().count());
        let longest = lengths.fold(column.heading.chars().count() + 2, usize::max);
        sheet.set_column_width(at, (longest + 2).clamp(WIDTHS.0, WIDTHS.1) as f64)?;
        if let Some(choices) = choices(column).filter(|_| last_row > 0) {
            sheet.add_data_validation(1, at, last_row, at, &choices)?;
        }
        let is_long = |it: &Datum| matches!(it, Datum::Number(number) if (1e15..1e21).contains(&number.abs()) && number % 10.0 != 0.0);
        task.warnings.extend(losses::warning(
            grid,
            column,
            is_long,
            "has more digits than the 15 that Excel keeps",
        ));
    }
    for row in 0..grid.row_count() {
        for ((column, style), at) in grid.columns.iter().zip(&styles).zip(0..) {
            write_cell(sheet, (row as u32 + 1, at), column, &column.values[row], style).map_err(|error| {
                ExportError::Refused(format!("{}: {error}", losses::place(grid, column, row)))
            })?;
        }
        task.advance(1)?;
    }
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, last_row, grid.columns.len().saturating_sub(1) as u16)?;
    Ok(())
}

fn write_cell(
    sheet: &mut Worksheet,
    (row, at): (u32, u16),
    column: &GridColumn,
    datum: &Datum,
    style: &Style,
) -> Result<(), XlsxError> {
    // Excel's calendar is right only from March 1900.
    let date = |text: &str| ExcelDateTime::parse_from_str(text).ok().filter(|_| text >= "1900-03");
    match datum {
        Datum::Blank => return Ok(()),
        Datum::Number(number) => sheet.write_number_with_format(row, at, *number, style),
        Datum::Boolean(truth) => sheet.write_boolean_with_format(row, at, *truth, style),
        other => match column.is(ColumnType::Date).then(|| date(&other.text())).flatten() {
            Some(date) => sheet.write_datetime_with_format(row, at, date, style),
            None => sheet.write_string_with_format(row, at, other.text(), style),
        },
    }
    .map(drop)
}

fn style(column: &GridColumn) -> Style {
    let digits =
        |places: u8| if places == 0 { "0".to_owned() } else { format!("0.{}", "0".repeat(places.into())) };
    let is_whole_percent = |it: &Datum| !matches!(it, Datum::Number(share) if (share * 100.0 - (share * 100.0).round()).abs() > 1e-9);
    let pattern = match (column.source.column_type, column.source.decimals) {
        (ColumnType::Percent, places) => {
            digits(places.unwrap_or(if column.values.iter().all(is_whole_percent) { 0 } else { 2 })) + "%"
        }
        (ColumnType::Date, _) if column.has_times() => "yyyy-mm-dd hh:mm:ss".to_owned(),
        (ColumnType::Date, _) => "yyyy-mm-dd".to_owned(),
        (column_type, Some(places)) if column_type.is_numeric() => digits(places),
        // What is typed over text stays text: 1-4 would otherwise turn into a date.
        _ if matches!(column.shape(), Shape::Text | Shape::Enum | Shape::List(_)) => "@".to_owned(),
        _ => "General".to_owned(),
    };
    let style = Style::new().set_num_format(pattern);
    if column.source.formula.is_some() { style.set_italic().set_font_color(COMPUTED_INK) } else { style }
}

/// An enum's drop-down list, where Excel has room for it and would run none of it.
fn choices(column: &GridColumn) -> Option<DataValidation> {
    let labels: Vec<&str> = column.source.labels.iter().map(|label| label.name.as_str()).collect();
    let is_plain =
        |label: &&str| label.starts_with(char::is_alphanumeric) && !label.contains([',', '"', '\n']);
    let has_list = column.is(ColumnType::Enum) && !labels.is_empty() && labels.iter().all(is_plain);
    has_list.then(|| DataValidation::new().allow_list_strings(&labels).ok())?
}
