//! Which sign parts the cells.

use prumo_model::{DecimalMark, read_number};

use super::split::Lines;
use crate::frame::is_commented_out;

/// A later one wins a tie: commas are the likeliest to be part of a cell.
pub(super) const SEPARATORS: [u8; 4] = *b"|,;\t";
const SAMPLE_LINES: usize = 100;

/// The separator (none for a single column), and the text without its `sep=` line.
pub(super) fn find(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    if let Some((start, [separator, ..])) = first.trim_start_matches('"').as_bytes().split_at_checked(4)
        && start.eq_ignore_ascii_case(b"sep=")
        && separator.is_ascii()
    {
        return (Some(*separator), rest);
    }
    let fits = SEPARATORS.into_iter().filter_map(|separator| Some((fit(text, separator)?, separator)));
    let best = fits.max_by_key(|(fit, _)| *fit).map(|(_, separator)| separator);
    (best.filter(|separator| *separator != b',' || !is_one_column_of_numbers(text)), text)
}

/// The share of lines that it splits, the share that it splits alike, and into how many cells.
fn fit(text: &str, separator: u8) -> Option<(usize, usize, usize)> {
    let lines = Lines::new(text, Some(separator)).take(SAMPLE_LINES);
    let (comments, rows): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.as_ref().is_ok_and(is_commented_out));
    let lines = if rows.is_empty() { comments } else { rows };
    let widths: Vec<usize> = lines.into_iter().map(|line| line.map_or(1, |line| line.cells.len())).collect();
    if widths.is_empty() {
        // The file is nothing but this sign, and so is empty.
        return Some((0, 0, 0));
    }
    let split = || widths.iter().filter(|width| **width > 1);
    let (alike, width) = split().map(|width| (split().filter(|it| *it == width).count(), *width)).max()?;
    let is_table = widths[0] > 1 || (alike > 1 && 5 * alike >= 2 * widths.len());
    let percent = |count: usize| 100 * count / widths.len();
    // A pipe is a separator only by exception, and often parts the items of a list.
    let width = if separator == b'|' { 0 } else { width };
    is_table.then_some((percent(split().count()), percent(alike), width))
}

/// A heading above `1,5` and `2,25`.
fn is_one_column_of_numbers(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    let is_number =
        |line| [DecimalMark::Comma, DecimalMark::Point].iter().any(|it| read_number(line, *it).is_some());
    lines.next().is_some_and(|heading| !heading.contains(',')) && lines.all(is_number)
}
