//! Tables with one item per column.

use super::Frame;
use crate::sheet::{Cell, Line};
use crate::table::promises_key;
use crate::{ImportError, limits};

/// Each new line has the number of the column that it was.
pub(super) fn transpose(mut lines: Vec<Line<'_>>, left: usize) -> Result<Vec<Line<'_>>, ImportError> {
    let width = lines.iter().map(Line::width).max().unwrap_or_default();
    limits::COLUMNS.check(lines.len())?;
    limits::CELLS.check(width * lines.len())?;
    // A title would become a column.
    let titles = lines.iter().take_while(|line| width > 2 && line.width() == 1).count();
    let turned = (0..width).map(|index| {
        let cells = lines[titles..].iter_mut().map(|line| line.cells.get_mut(index).map(std::mem::take));
        Line { number: left + index + 1, cells: cells.map(Option::unwrap_or_default).collect() }
    });
    Ok(turned.filter(|line| line.width() > 0).collect())
}

/// Either each line is of one kind while the lines differ, or a few named lines of numbers run very wide.
pub(super) fn looks_transposed(Frame { headings, lines, .. }: &Frame<'_>) -> bool {
    if headings.len() < 3 || !(2..=200).contains(&lines.len()) {
        return false;
    }
    let is_numbers = |line: &Line<'_>| {
        let mut values = line.cells.iter().skip(1).filter(|it| !it.is_blank() && !it.is_placeholder());
        let first = values.next()?.is_number();
        (line.width() > 2 && !line.cell(0).is_number() && values.all(|it| Cell::is_number(it) == first))
            .then_some(first)
    };
    let Some(kinds) = lines.iter().map(is_numbers).collect::<Option<Vec<bool>>>() else { return false };
    let is_wide = headings.len() >= (4 * lines.len()).max(16)
        && headings[0].text != "---"
        && promises_key(&headings[0].text);
    kinds.contains(&true) && (kinds.contains(&false) || is_wide)
}
