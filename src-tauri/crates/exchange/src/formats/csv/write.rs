use prumo_formula::decimal_text;
use prumo_model::{Entry, Id, Kind, Project};

use super::guard;
use super::separator::SEPARATORS;
use crate::export::Capacity;
use crate::grid::Collector;
use crate::table::is_too_long;
use crate::{ExportError, Exported};

const CAPACITY: Capacity =
    Capacity { format: "CSV", holds: "one table or curve", kinds: &[Kind::Table, Kind::Curve] };

pub(crate) fn write(project: &Project, id: Option<Id>) -> Result<Exported, ExportError> {
    let mut collector = Collector::new(project);
    let grid = collector.grid(CAPACITY.one(project, id)?);
    collector.finish()?;
    let mut out = String::new();
    for row in [None].into_iter().chain((0..grid.row_count()).map(Some)) {
        for (index, column) in grid.columns.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            match row.map(|row| &column.values[row]) {
                None => push_text(&mut out, &column.heading),
                Some(Entry::Text(text)) => push_text(&mut out, text),
                Some(Entry::Number(number)) if column.is_percent => out += &percent_text(*number),
                Some(Entry::Number(number)) => out += &number_text(*number),
                Some(Entry::Boolean(truth)) => out += if *truth { "true" } else { "false" },
                Some(Entry::Blank | Entry::Formula(_)) => {}
            }
        }
        out.push('\n');
    }
    Ok(Exported { bytes: out.into_bytes(), warnings: Vec::new() })
}

/// Quotes more than RFC 4180 asks for, so that import neither trims the text nor finds another separator in it.
fn push_text(out: &mut String, text: &str) {
    let guard = if guard::is_needed(text) { "'" } else { "" };
    let is_special = |byte: u8| SEPARATORS.contains(&byte) || b"\"\r\n".contains(&byte);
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
