//! Cells that hold several numbers, and could pass for one: `1401,1202`, `1|2|3`, or the stage `1.10`.

use std::collections::HashSet;

use prumo_model::{DecimalMark, read_number};

use super::columns::{Incoming, letters};
use super::guessing::looks_like_code;
use crate::sheet::Cell;

/// No chapter has more stages, whereas `1.5` beside `1.50` is only untidy.
const MOST_STAGES: u32 = 40;

fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit()) && !looks_like_code(text)
}

/// Whether a cell could be whole numbers with commas between them. `0,5` and `1,05` could not.
pub(super) fn could_be_ids(text: &str) -> bool {
    text.split(',').all(is_whole) && !(text.starts_with("0,") && text.matches(',').count() == 1)
}

/// Whether the column has commas, and `holds` for the items of each cell that has some.
fn all_with_commas(column: &Incoming<'_>, holds: impl Fn(&[&str]) -> bool) -> bool {
    let mut joined = column.values().filter(|(_, cell)| cell.text.contains(',')).peekable();
    !column.is_plain
        && column.values().all(|(_, cell)| could_be_ids(&cell.text))
        && joined.peek().is_some()
        && joined.all(|(_, cell)| holds(&cell.text.split(',').collect::<Vec<_>>()))
}

/// Ids are of one length, while the digits before a decimal comma or the first thousands seldom match those after it.
pub(super) fn are_ids(column: &Incoming<'_>) -> bool {
    let are_alike = |items: &[&str]| items.iter().all(|it| it.len() >= 3 && it.len() == items[0].len());
    // `250,500` is as likely an amount, but `101,102` is not.
    let is_sure = |(_, cell): (usize, &Cell<'_>)| {
        cell.text.split_once(',').is_some_and(|(first, rest)| rest.len() > 3 || first[..1] == rest[..1])
    };
    all_with_commas(column, are_alike) && column.values().any(is_sure)
}

/// Such as `1001,5`, an item and a count. It takes other cells to show that this is a decimal comma.
pub(super) fn start_with_ids(column: &Incoming<'_>) -> bool {
    all_with_commas(column, |items| items[0].len() >= 4)
}

/// Whether `250,500` and its like could as well be pairs of ids.
pub(super) fn could_be_pairs(column: &Incoming<'_>) -> bool {
    all_with_commas(column, |items| items.iter().all(|it| it.len() == 3))
}

pub(super) fn are_lists(column: &Incoming<'_>, mark: DecimalMark) -> bool {
    let is_item =
        |item: &str| !item.contains(',') && !looks_like_code(item) && read_number(item, mark).is_some();
    let are_parted_by = |separator: char| {
        let is_list = |text: &str| text.split_terminator(separator).map(str::trim).all(is_item);
        column.values().all(|(_, cell)| is_list(&cell.text))
            && column.values().any(|(_, cell)| cell.text.contains(separator))
    };
    are_ids(column)
        || (all_with_commas(column, |_| true) && column.values().any(|(_, cell)| cell.number(mark).is_none()))
        || (!column.is_plain && ['|', ';'].into_iter().any(are_parted_by))
}

/// Whether a cell is a list of lists, such as `1001,5;1002,3`, whose commas a list would take for decimal ones.
pub(super) fn is_nested(cell: &Cell<'_>) -> bool {
    cell.text.contains(',') && cell.text.contains([';', '|'])
}

/// Whether the column numbers stages or versions, where `1.10` follows `1.9` and is not `1.1`.
pub(super) fn are_stages(column: &Incoming<'_>) -> bool {
    are_spelled_as_stages(&column.heading, column.index == 0, column.values().map(|(_, cell)| &*cell.text))
}

/// `is_first` says that it is the first column, and so likely names the rows.
pub(crate) fn are_spelled_as_stages<'a>(
    heading: &str,
    is_first: bool,
    texts: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let stage = |text: &str| {
        let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
        (is_whole(major) && is_whole(minor))
            .then(|| major.parse::<u32>().ok().zip(minor.parse::<u32>().ok()))?
    };
    if !texts.clone().any(|it| it.ends_with('0') && it.contains('.')) {
        return false;
    }
    let Some(stages) = texts.map(stage).collect::<Option<HashSet<_>>>() else { return false };
    let mut tens = stages.iter().filter(|(_, minor)| *minor > 0 && minor % 10 == 0);
    let heading = letters(heading);
    if ["stage", "version", "chapter", "patch"].iter().any(|it| heading.ends_with(it)) {
        return tens.next().is_some();
    }
    let is_counted = |(major, minor): &(u32, u32)| *major > 0 && *minor <= MOST_STAGES;
    (is_first || stages.iter().all(is_counted))
        && tens.any(|&(major, minor)| {
            stages.contains(&(major, minor / 10)) || (minor == 10 && stages.contains(&(major, 9)))
        })
}
