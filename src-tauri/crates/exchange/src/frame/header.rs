//! Finds the line of headings, below any title.

use prumo_formula::name;
use prumo_words::{capitalized, counted, excerpt};

use super::comments::{self, is_commented_out};
use super::{Heading, types};
use crate::sheet::{Cell, Line, Sheet};
use crate::{ImportError, Notes};

const MOST_TITLE_LINES: usize = 20;

/// Takes the headings and all above them out. Gives the number of their line, and a heading for each column.
pub(super) fn split(
    sheet: &mut Sheet<'_>,
    chosen: Option<usize>,
    unit: &str,
    notes: &mut Notes,
) -> Result<(usize, Vec<Heading>), ImportError> {
    let lines = &sheet.lines;
    let widest = |lines: &[Line<'_>]| lines.iter().map(Line::width).max().unwrap_or_default();
    let at = match chosen {
        Some(0) => {
            comments::drop_all(&mut sheet.lines, unit, notes);
            return Ok((0, (0..widest(&sheet.lines)).map(|_| Heading::default()).collect()));
        }
        Some(number) => lines.iter().position(|line| line.number == number).ok_or_else(|| {
            ImportError::BadOption(format!(
                "{} {number} is empty, so it cannot hold the headings.",
                capitalized(unit)
            ))
        })?,
        None => find(lines).ok_or(ImportError::Empty)?,
    };
    let (width, number) = (widest(&lines[at..]), lines[at].number);
    crate::limits::COLUMNS.check(width)?;
    if let Some(title) = lines[..at].first().and_then(|line| line.filled().next()) {
        let (count, title) = (counted(at, unit), excerpt(&title.text));
        notes.push(format!("Skipped {count} above the headings of {unit} {number}, starting with {title}."));
    }
    if chosen.is_none() && lines[at].has_numbers() {
        notes.offer(
            "--header-row 0",
            format!(
                "{} {number} was taken for the headings, though it holds numbers. If there are none, say so.",
                capitalized(unit)
            ),
        );
    }
    comments::uncomment(&mut sheet.lines[at..]);
    let mut headings = headings(sheet, at, width);
    let mut above: Vec<Line<'_>> = sheet.lines.drain(..=at).collect();
    let header = above.pop().ok_or(ImportError::Empty)?;
    types::take(&mut headings, above.last(), &mut sheet.lines, unit, notes);
    comments::drop_all(&mut sheet.lines, unit, notes);
    if chosen.is_none() {
        drop_units(&mut sheet.lines, unit, notes);
    }
    drop_repeats(&header, &mut sheet.lines, unit, notes);
    // A workbook has no short lines, and its totals are taken out of the rows.
    if !sheet.is_grid {
        note_odd_lines(&header, &sheet.lines, unit, notes);
    }
    Ok((number, headings))
}

fn find(lines: &[Line<'_>]) -> Option<usize> {
    let start = lines.iter().position(|line| !is_commented_out(line)).unwrap_or(0);
    let (leading, lines) = lines.split_at(start);
    let is_header =
        |at: &usize| lines[..*at].iter().all(|above| is_title(above, &lines[*at], lines.get(at + 1)));
    comments::heading_line(leading, lines).or_else(|| {
        let at = (0..lines.len().min(MOST_TITLE_LINES + 1)).rfind(is_header)?;
        // A line of names with gaps in it passes for a title above its types.
        let is_below_names =
            at > 0 && types::is_row_of_types(&lines[at]) && lines[at - 1].filled().count() > 1;
        let at = at - usize::from(is_below_names);
        Some(start + at + types::line_of_names(&lines[at..]))
    })
}

/// Headings that repeat or are missing borrow from the line of group names above: `Damage Min`, `Range Min`.
fn headings(sheet: &Sheet<'_>, at: usize, width: usize) -> Vec<Heading> {
    let header = &sheet.lines[at];
    let own = |index: usize| {
        let mut merged = sheet.merged.iter().filter(|it| (it.top..=it.bottom).contains(&header.number));
        let start = merged.find(|it| (it.left..=it.right).contains(&index)).map_or(index, |it| it.left);
        name::normalize(&header.cell(start).text)
    };
    let own: Vec<String> = (0..width).map(own).collect();
    let groups = sheet.lines[..at].last().filter(|it| {
        it.number + 1 == header.number
            && it.filled().count() > 1
            && !is_commented_out(it)
            && !types::is_row_of_types(it)
    });
    let full = |(index, text): (usize, &String)| {
        let is_repeated = own.iter().filter(|it| *it == text).count() > 1;
        let group = groups.and_then(|groups| match text.is_empty() {
            true => Some(groups.cell(index)),
            false => (0..=index).rev().map(|at| groups.cell(at)).find(|it| is_repeated && !it.is_blank()),
        });
        let group = group.map_or("", |cell| &cell.text);
        Heading::from(if group == text { text.clone() } else { name::normalize(&format!("{group} {text}")) })
    };
    own.iter().enumerate().map(full).collect()
}

/// A line of units below the headings names no row, and has words or dashes where the next one has numbers.
fn drop_units(body: &mut Vec<Line<'_>>, unit: &str, notes: &mut Notes) {
    let [first, next, ..] = &body[..] else { return };
    let is_unnamed = first.cell(0).is_blank()
        || first.cell(0).is_placeholder()
        || first.cell(0).text.starts_with(['(', '[']);
    let is_over_number =
        first.cells.iter().zip(&next.cells).any(|(above, below)| !above.is_blank() && below.is_number());
    let is_unit = |cell: &Cell<'_>| !cell.is_number() && cell.text.chars().count() <= 12;
    if is_unnamed && is_over_number && first.filled().count() > 1 && first.filled().all(is_unit) {
        notes.offer(
            "--header-row",
            format!(
                "Skipped {unit} {}, which looks like units. To keep it, name the row of the headings.",
                first.number
            ),
        );
        body.remove(0);
    }
}

/// Headings that come again, as where files were joined, would turn columns of numbers into text.
fn drop_repeats(header: &Line<'_>, body: &mut Vec<Line<'_>>, unit: &str, notes: &mut Notes) {
    let is_stray =
        |line: &Line<'_>| header.cells.iter().enumerate().all(|(at, cell)| line.cell(at).text == cell.text);
    if let Some(first) = body.iter().find(|line| header.width() > 1 && is_stray(line)).map(|line| line.number)
    {
        let before = body.len();
        body.retain(|line| !is_stray(line));
        notes.push(format!(
            "Skipped {} of repeated headings, from {unit} {first}.",
            counted(before - body.len(), unit)
        ));
    }
}

/// Whether a line is a title, a comment or a line of group names above `header`.
fn is_title(line: &Line<'_>, header: &Line<'_>, below: Option<&Line<'_>>) -> bool {
    let (filled, headings) = (line.filled().count(), header.filled().count());
    let is_shorter = line.cells.len() < header.cells.len();
    if filled >= headings {
        return is_commented_out(line) && !is_commented_out(header) && line.cells.len() > header.cells.len();
    }
    let is_set_apart = header.number > line.number + 1;
    if header.filled().any(|cell| cell.is_number() || cell.is_placeholder()) {
        // Levels or years can be headings, but then the line above must plainly be a title.
        let is_plain_title = filled == 1 && !line.cell(0).is_blank() && (is_shorter || is_set_apart);
        return is_plain_title && headings > 2;
    }
    let is_over_numbers = below.is_some_and(|below| below.has_numbers());
    let is_sparse = 2 * filled <= headings && (filled == 1 || line.cells.len() == header.cells.len());
    is_commented_out(line)
        || is_sparse
        || (is_over_numbers && (filled <= 2 || !is_shorter))
        || (is_set_apart && is_shorter)
}

pub(crate) fn is_total(cell: &Cell<'_>) -> bool {
    ["total", "totals", "sum"].iter().any(|word| name::same(word, &cell.text))
}

fn note_odd_lines(header: &Line<'_>, body: &[Line<'_>], unit: &str, notes: &mut Notes) {
    let mut note = |is_odd: &dyn Fn(&Line<'_>) -> bool, what: &str| {
        let mut odd = body.iter().filter(|line| is_odd(line));
        if let Some(first) = odd.next() {
            notes.push(format!("{}, from {unit} {}: {what}.", counted(1 + odd.count(), "row"), first.number));
        }
    };
    note(&|line| line.cells.len() < header.width(), "fewer cells than headings. The rest are blank");
    note(
        &|line| line.width() > header.cells.len(),
        "more cells than headings. They are kept in extra columns; look for a separator that needs quotes",
    );
    if let Some(last) = body.last().filter(|line| line.filled().next().is_some_and(is_total)) {
        notes.offer(
            "--range",
            format!(
                "{} {} looks like totals, but is kept as a row: sums will count it. You can leave it out.",
                capitalized(unit),
                last.number
            ),
        );
    }
}
