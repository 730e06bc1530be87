//! Finds the line of headings, below any title.

use prumo_formula::name;
use prumo_model::{DecimalMark, read_number};

use crate::sheet::{Cell, Line};
use crate::wording::{counted, excerpt};
use crate::{ImportError, limits};

const MOST_TITLE_LINES: usize = 20;

/// A heading for each column, though it may be empty, and the lines below them.
pub(super) fn split<'a>(
    lines: &'a [Line<'a>],
    notes: &mut Vec<String>,
) -> Result<(Vec<String>, &'a [Line<'a>]), ImportError> {
    let is_header =
        |at: &usize| lines[..*at].iter().all(|above| is_title(above, &lines[*at], lines.get(at + 1)));
    let at = (0..lines.len().min(MOST_TITLE_LINES + 1)).rfind(is_header).ok_or(ImportError::Empty)?;
    let (header, body) = (&lines[at], &lines[at + 1..]);
    let width = lines[at..].iter().map(Line::width).max().unwrap_or_default();
    limits::COLUMNS.check(width)?;
    limits::ROWS.check(body.len())?;
    limits::CELLS.check(width * body.len())?;

    if let Some(title) = lines[..at].first().and_then(|line| line.filled().next()) {
        let (count, title) = (counted(at, "line"), excerpt(&title.text));
        notes.push(format!(
            "Skipped {count} above the headings of line {}, starting with {title}.",
            header.number
        ));
    }
    if header.filled().any(is_number) {
        notes.push(format!(
            "Line {} was taken for the headings, though it holds numbers. If it is a row, add headings above it.",
            header.number
        ));
    }
    note_odd_lines(header, body, notes);
    Ok(((0..width).map(|index| name::normalize(&header.cell(index).text)).collect(), body))
}

fn is_number(cell: &Cell<'_>) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| read_number(&cell.text, mark).is_some())
}

/// Whether a line is a title, a comment or a line of group names above `header`.
fn is_title(line: &Line<'_>, header: &Line<'_>, below: Option<&Line<'_>>) -> bool {
    let (filled, headings) = (line.filled().count(), header.filled().count());
    let is_shorter = line.cells.len() < header.cells.len();
    let is_comment = |line: &Line<'_>| line.cell(0).text.starts_with("# ");
    if filled >= headings {
        return is_comment(line) && !is_comment(header) && line.cells.len() > header.cells.len();
    }
    let is_set_apart = header.number > line.number + 1;
    if header.filled().any(|cell| is_number(cell) || cell.is_placeholder()) {
        // Levels or years can be headings, but then the line above must plainly be a title.
        let is_plain_title = filled == 1 && !line.cell(0).is_blank() && (is_shorter || is_set_apart);
        return is_plain_title && headings > 2;
    }
    let is_over_numbers = below.is_some_and(|below| below.filled().any(is_number));
    let is_sparse = 2 * filled <= headings && (filled == 1 || line.cells.len() == header.cells.len());
    is_comment(line)
        || is_sparse
        || (is_over_numbers && (filled <= 2 || !is_shorter))
        || (is_set_apart && is_shorter)
}

fn note_odd_lines(header: &Line<'_>, body: &[Line<'_>], notes: &mut Vec<String>) {
    let mut note = |is_odd: &dyn Fn(&Line<'_>) -> bool, what: &str| {
        let mut odd = body.iter().filter(|line| is_odd(line));
        if let Some(first) = odd.next() {
            notes.push(format!("{}, from line {}: {what}.", counted(1 + odd.count(), "row"), first.number));
        }
    };
    note(&|line| line.cells.len() < header.width(), "fewer cells than headings. The rest are blank");
    note(
        &|line| line.width() > header.cells.len(),
        "more cells than headings. They are kept in extra columns; look for a separator that needs quotes",
    );
    let is_total =
        |cell: &Cell<'_>| ["total", "totals", "sum"].iter().any(|word| name::same(word, &cell.text));
    if let Some(last) = body.last().filter(|line| line.filled().next().is_some_and(is_total)) {
        notes.push(format!(
            "Line {} looks like totals, but is kept as a row: sums will count it.",
            last.number
        ));
    }
}
