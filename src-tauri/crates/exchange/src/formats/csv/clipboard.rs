//! The tab-separated text that Excel, LibreOffice and Google Sheets put on the clipboard.

use super::guard;
use super::split::Lines;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClipboardCell {
    pub text: String,
    /// It must not be read as a number or run as a formula.
    pub is_text: bool,
}

/// Blank lines are kept, since they are blank cells.
pub fn read_clipboard(text: &str) -> Vec<Vec<ClipboardCell>> {
    let own = |cell: crate::sheet::Cell<'_>| ClipboardCell {
        is_text: cell.is_text(),
        text: cell.text.into_owned(),
    };
    match Lines::new(text, Some(b'\t')).with_blanks() {
        Ok(lines) => lines.into_iter().map(|line| line.cells.into_iter().map(own).collect()).collect(),
        // Spreadsheets leave a cell such as `"Big sword` unquoted.
        Err(_) => text
            .lines()
            .map(|line| line.split('\t').map(|cell| own(guard::take_off(cell.into()))).collect())
            .collect(),
    }
}

pub fn write_clipboard(rows: impl Iterator<Item = Vec<ClipboardCell>>) -> String {
    write_separated(rows, "\t")
}

/// Rows that are no table of the project, such as a sweep's, as CSV or the like.
pub fn write_separated(rows: impl Iterator<Item = Vec<ClipboardCell>>, separator: &str) -> String {
    let cell = |ClipboardCell { text, is_text }| {
        let text = if is_text && guard::is_needed(&text) { format!("'{text}") } else { text };
        let needs_quotes =
            text.contains(['\n', '\r']) || text.contains(separator) || text.trim_start().starts_with('"');
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    rows.map(|row| row.into_iter().map(cell).collect::<Vec<_>>().join(separator) + "\n").collect()
}
