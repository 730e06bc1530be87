use std::fmt::Write;

use prumo_formula::decimal_text;
use prumo_model::ColumnType;

use super::guard;
use super::separator::SEPARATORS;
use crate::export::{ExportError, Format, FormatOption, Task};
use crate::frame::{are_numbered, is_comment, is_hash_and_number};
use crate::grid::{Audience, Datum, Grid};
use crate::table::is_too_long;

pub(crate) const FORMAT: Format = Format {
    name: "csv",
    label: "CSV",
    summary: "For spreadsheets. It imports back.",
    ending: "csv",
    options: &[FormatOption {
        label: "Style",
        choices: &[("commas", "Commas, 0.25"), ("semicolons", "Semicolons, 0,25")],
    }],
    is_file_each: true,
    write,
    ..Format::USUAL
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    for grid in task.grids(Audience::Sheet)? {
        let (stem, text) = (task.stem_for(&grid.name), text(task, &grid)?);
        task.add_file(format!("{stem}.csv"), text);
    }
    Ok(())
}

fn text(task: &mut Task<'_>, grid: &Grid) -> Result<String, ExportError> {
    let has_semicolons = task.has("semicolons");
    // This style is for Excel, which reads UTF-8 only after a byte order mark.
    let (mut out, separator) =
        if has_semicolons { ("\u{feff}".to_owned(), ';') } else { (String::new(), ',') };
    let firsts = grid.columns.iter().take(1).flat_map(|it| &it.values);
    let has_ids = are_numbered(firsts.map(|it| match it {
        Datum::Text(text) => text.as_str(),
        Datum::Number(_) => "0",
        _ => "",
    }));
    for row in [None].into_iter().chain((0..grid.row_count()).map(Some)) {
        for (index, column) in grid.columns.iter().enumerate() {
            if index > 0 {
                out.push(separator);
            }
            match row.map(|row| &column.values[row]) {
                None => push_text(&mut out, &column.heading),
                Some(Datum::Number(number)) => {
                    push_number(&mut out, *number, column.is(ColumnType::Percent), has_semicolons);
                }
                Some(Datum::Text(text))
                    if index == 0 && (is_comment(text) || (has_ids && is_hash_and_number(text))) =>
                {
                    push_guarded(&mut out, "'", text)
                }
                Some(other) => push_text(&mut out, &other.text()),
            }
        }
        out.push('\n');
        task.advance(1)?;
    }
    Ok(out)
}

fn push_number(out: &mut String, number: f64, is_percent: bool, has_comma: bool) {
    if !is_percent && f64::from(number as i32) == number {
        write!(out, "{}", number as i32).ok();
        return;
    }
    let text = if is_percent { percent_text(number) } else { number_text(number) };
    let Some((whole, rest)) = text.split_once('.').filter(|_| has_comma) else { return out.push_str(&text) };
    // 1,125 could be read as thousands, and 1,1250 cannot.
    let (decimals, end) = rest.split_at(rest.find(['e', '%']).unwrap_or(rest.len()));
    out.extend([whole, ",", decimals, if decimals.len() == 3 { "0" } else { "" }, end]);
}

fn push_text(out: &mut String, text: &str) {
    push_guarded(out, if guard::is_needed(text) { "'" } else { "" }, text);
}

/// Quotes more than RFC 4180 asks for, so that import neither trims the text nor finds another separator in it.
fn push_guarded(out: &mut String, guard: &str, text: &str) {
    let is_special = |byte: u8| SEPARATORS.contains(&byte) || byte == b'"' || byte.is_ascii_control();
    if text.bytes().any(is_special) || text.trim().len() < text.len() {
        out.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        out.extend([guard, text]);
    }
}

/// A long run of digits would be taken for an identifier.
fn number_text(number: f64) -> String {
    let text = decimal_text(number);
    if is_too_long(&text) { format!("{number:e}") } else { text }
}

/// Moves the point in the text, as multiplying by 100 would change the last digits.
fn percent_text(number: f64) -> String {
    let text = number_text(number.abs());
    let sign = if number < 0.0 { "-" } else { "" };
    if let Some((digits, exponent)) = text.split_once('e') {
        return format!("{sign}{digits}e{}%", exponent.parse::<i32>().unwrap_or_default() + 2);
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let fraction = format!("{fraction:0<2}");
    let (moved, fraction) = fraction.split_at(2);
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{:0>1}{point}{fraction}%", format!("{whole}{moved}").trim_start_matches('0'))
}

/// Numbers under named columns and beside named rows. With a decimal comma, it has the style for Excel.
pub fn matrix_csv(
    corner: &str,
    columns: &[String],
    rows: &[String],
    cells: &[Option<f64>],
    is_percent: bool,
    has_comma: bool,
) -> String {
    let (mut out, separator) = if has_comma { ("\u{feff}".to_owned(), ';') } else { (String::new(), ',') };
    push_text(&mut out, corner);
    for column in columns {
        out.push(separator);
        push_text(&mut out, column);
    }
    for (row, cells) in rows.iter().zip(cells.chunks(columns.len().max(1))) {
        out.push('\n');
        push_text(&mut out, row);
        for cell in cells {
            out.push(separator);
            cell.iter().for_each(|number| push_number(&mut out, *number, is_percent, has_comma));
        }
    }
    out + "\n"
}
