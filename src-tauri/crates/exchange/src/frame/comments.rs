//! Lines that are commented out with `#` or `//`.

use prumo_words::counted;

use super::is_row_of_types;
use crate::Notes;
use crate::sheet::{Cell, Form, Line};

/// `#FF0000`, `#1` and `#N/A` are values.
pub(crate) fn is_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let is_hex = [3, 4, 6, 8].contains(&rest.len()) && rest.bytes().all(|it| it.is_ascii_hexdigit());
    // `#bee` and `#dead` are words, and `#fff` is not.
    let is_word = rest.len() < 6
        && !rest.contains(|c: char| c.is_ascii_digit())
        && rest.contains(['a', 'e'])
        && rest.bytes().any(|it| it != rest.as_bytes()[0]);
    let is_colour = is_hex && !is_word;
    !is_colour
        && !rest.starts_with(|c: char| c.is_ascii_digit())
        && !Cell::new(text, Form::Typed).is_placeholder()
}

/// Such as `#1402`, which is a comment among ids such as `1401`, and otherwise a rank.
pub(crate) fn is_hash_and_number(text: &str) -> bool {
    let is_colour = |rest: &str| {
        [3, 4, 6, 8].contains(&rest.len())
            && rest.bytes().all(|it| it.is_ascii_hexdigit())
            && rest.contains(char::is_alphabetic)
    };
    text.strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && !is_colour(rest))
}

/// Whether the first column's cells start with digits, but for blanks and what may be comments.
pub(crate) fn are_numbered<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let mut others =
        texts.map(str::trim).filter(|it| !it.is_empty() && !is_comment(it) && !is_hash_and_number(it));
    let is_numbered = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    others.next().is_some_and(is_numbered) && others.all(is_numbered)
}

pub(crate) fn is_commented_out(line: &Line<'_>) -> bool {
    line.cell(0).form == Form::Typed && is_comment(&line.cell(0).text)
}

/// A line's cells, without the sign that comments it out.
pub(super) fn texts<'a>(line: &'a Line<'_>) -> impl Iterator<Item = &'a str> {
    let mut texts = line.cells.iter().map(|cell| cell.text.trim());
    let first = texts
        .next()
        .map(|it| if is_commented_out(line) { it.trim_start_matches(['#', '/', ' ']) } else { it });
    first.into_iter().chain(texts)
}

/// Which of the comments that lead a file holds its headings, if the first other line does not.
pub(super) fn heading_line(comments: &[Line<'_>], body: &[Line<'_>]) -> Option<usize> {
    let first = body.first()?;
    let is_data = first.has_numbers() || is_row_of_types(first) || comments.iter().any(is_row_of_types);
    let is_under_word = |line: &Line<'_>| {
        let is_word = |cell: &Cell<'_>| !cell.is_blank() && !cell.is_placeholder();
        first.cells.iter().zip(&line.cells).any(|(above, cell)| is_word(above) && cell.is_number())
    };
    if !is_data && body.iter().take(10).any(is_under_word) {
        return None;
    }
    let could_be = |line: &Line<'_>| {
        let is_wide = line.width() >= first.width() && line.filled().count() > 1;
        let is_full = line.filled().count() == first.width();
        is_wide
            && !is_row_of_types(line)
            && (line.cell(0).text == "#" || (!line.has_numbers() && (is_data || is_full)))
    };
    // Names have fewer spaces than a title or descriptions.
    let phrases = |line: &Line<'_>| texts(line).filter(|it| it.contains(' ')).count();
    let candidates = comments.iter().enumerate().filter(|(_, line)| could_be(line));
    candidates.min_by_key(|(_, line)| (line.has_numbers(), phrases(line))).map(|(at, _)| at)
}

/// A `#` by itself stays, as the heading of a column that numbers the rows.
pub(super) fn uncomment(lines: &mut [Line<'_>]) {
    let [header, body @ ..] = lines else { return };
    let text = texts(header).next().unwrap_or_default().to_owned();
    let is_used = || body.iter().any(|line| !line.cell(0).is_blank() && !is_commented_out(line));
    if is_commented_out(header) && !(text.is_empty() && is_used()) {
        header.put(0, Cell::new(text, Form::Typed));
    }
}

pub(super) fn drop_all(body: &mut Vec<Line<'_>>, unit: &str, notes: &mut Notes) {
    // If every row starts so, as tags and channels do, `#word` is a value.
    let are_tags = body.iter().all(|line| line.cell(0).text.starts_with('#'));
    let has_ids = are_numbered(body.iter().map(|line| &*line.cell(0).text));
    let is_dropped = |line: &Line<'_>| {
        let Cell { text, form } = line.cell(0);
        (is_commented_out(line) && !(are_tags && text[1..].starts_with(char::is_alphanumeric)))
            || (has_ids && *form == Form::Typed && is_hash_and_number(text))
    };
    let is_row = |line: &Line<'_>| {
        let has_key = texts(line).next().is_some_and(|it| !it.is_empty());
        has_key && (line.has_numbers() || line.filled().count() > 2)
    };
    let has_keys = body.iter().any(|line| !line.cell(0).is_blank() && !is_dropped(line));
    let (before, mut first, mut is_in_row) = (body.len(), None, false);
    body.retain(|line| {
        // The continuation rows of a row that is commented out would otherwise go to the row above it.
        let continues = is_in_row && line.cell(0).is_blank();
        is_in_row = continues || (has_keys && is_dropped(line) && is_row(line));
        let drops = continues || is_dropped(line);
        first = first.or(drops.then_some(line.number));
        !drops
    });
    notes.extend(first.map(|first| {
        format!("Skipped {} of comments, from {unit} {first}.", counted(before - body.len(), unit))
    }));
}
