//! Luban's headers: column A marks `##var` names, `##type` types, and other `##` rows as comments.

use prumo_formula::name;
use prumo_words::counted;

use super::{Heading, turning, types};
use crate::sheet::{Cell, Form, Line};
use crate::{ImportError, Notes, limits};

const TURNED: [&str; 2] = ["column", "vertical"];

/// `##var#column` has two.
fn attributes<'a>(line: &'a Line<'_>) -> Option<impl Iterator<Item = &'a str>> {
    Some(line.cell(0).text.trim().strip_prefix("##")?.split(['#', '&']).filter(|it| !it.is_empty()))
}

fn mark<'a>(line: &'a Line<'_>) -> Option<&'a str> {
    Some(attributes(line)?.find(|it| *it != "row" && !TURNED.contains(it)).unwrap_or_default())
}

/// Whether the sheet says that it has one item per column.
pub(crate) fn is_turned(lines: &[Line<'_>]) -> bool {
    lines.first().and_then(attributes).is_some_and(|mut all| all.any(|it| TURNED.contains(&it)))
}

pub(super) fn turn(mut lines: Vec<Line<'_>>, left: usize) -> Result<Vec<Line<'_>>, ImportError> {
    // A mark that is alone on its row would be dropped as a title.
    if let Some(marks) = lines.first_mut().filter(|line| line.width() == 1) {
        marks.put(1, Cell::new("", Form::Text));
    }
    turning::transpose(lines, left)
}

pub(crate) fn is_marked(lines: &[Line<'_>]) -> bool {
    is_turned(lines)
        || lines
            .first()
            .is_some_and(|line| matches!(mark(line), Some("" | "var" | "type")) && line.width() > 1)
}

/// Takes the marked rows out, and gives the number of the row of names, and the headings.
pub(super) fn split(
    lines: &mut Vec<Line<'_>>,
    notes: &mut Notes,
) -> Result<(usize, Vec<Heading>), ImportError> {
    let width = lines.iter().map(Line::width).max().unwrap_or_default();
    limits::COLUMNS.check(width)?;
    limits::CELLS.check(width * lines.len())?;
    let top = lines.iter().take_while(|line| mark(line).is_some()).count();
    let marked: Vec<Line<'_>> = lines.drain(..top).collect();
    let having = |wanted: &'static [&str]| {
        marked.iter().filter(move |it| mark(it).is_some_and(|it| wanted.contains(&it)))
    };
    // Older files mark the names with a bare `##`, like the comments below them.
    let first = having(&["var"]).next().filter(|_| mark(&marked[0]) != Some("")).unwrap_or(&marked[0]);
    let names: Vec<&Line<'_>> =
        [first].into_iter().chain(having(&["var", "+"]).filter(|it| it.number > first.number)).collect();
    let comments = having(&["", "comment", "desc"]).find(|it| it.number != first.number);

    let mut headings = vec![Heading::default()];
    let mut path: Vec<String> = Vec::new();
    for index in 1..width {
        // A name reaches to the right until the next one on its row or above.
        let texts = names.iter().map(|line| name::normalize(&line.cell(index).text));
        if let Some(depth) = texts.clone().position(|text| !text.is_empty()) {
            path.resize(depth, String::new());
            path.extend(texts.skip(depth));
        }
        let words: Vec<&str> =
            path.iter().map(|it| it.trim_start_matches('*')).filter(|it| !it.is_empty()).collect();
        let note = comments.map(|line| line.cell(index).text.trim().to_owned()).unwrap_or_default();
        let is_used = lines.iter().any(|line| !line.cell(index).is_blank());
        let is_named = names.iter().any(|line| !line.cell(index).is_blank());
        let declared = having(&["type"]).next().and_then(|line| types::named(&line.cell(index).text));
        let text = if is_used || is_named { words.join(".") } else { String::new() };
        headings.push(Heading { text, declared: declared.filter(|_| words.len() == 1), note });
    }
    number_spans(&mut headings);

    if let Some(first) = lines.iter().find(|line| mark(line).is_some()).map(|line| line.number) {
        let before = lines.len();
        lines.retain(|line| mark(line).is_none());
        notes.push(format!("Skipped {} marked ##, from row {first}.", counted(before - lines.len(), "row")));
    }
    let has_tags = lines.iter().any(|line| !line.cell(0).text.is_empty());
    notes.push(format!(
        "Read with Luban's headers{}.",
        if has_tags { ", without the tags in the first column" } else { "" }
    ));
    lines.iter_mut().for_each(|line| line.put(0, Cell::default()));
    lines.retain(|line| line.width() > 0);
    if let Some(list) = first.cells.iter().position(|cell| cell.text.starts_with('*')) {
        repeat_owners(lines, list)?;
    }
    Ok((first.number, headings))
}

/// A field that spans columns gives `bonus.1`, `bonus.2`…
fn number_spans(headings: &mut [Heading]) {
    let spans = headings.chunk_by_mut(|a, b| a.text == b.text && !a.text.is_empty());
    for span in spans.filter(|span| span.len() > 1) {
        for (number, heading) in (1..).zip(span) {
            (heading.text, heading.declared) = (format!("{}.{number}", heading.text), None);
        }
    }
}

/// A `*` field runs over several rows, which leave the cells before it blank.
fn repeat_owners(lines: &mut [Line<'_>], list: usize) -> Result<(), ImportError> {
    let mut bytes = 0;
    for at in 1..lines.len() {
        if (0..list).all(|index| lines[at].cell(index).is_blank()) {
            (0..list).for_each(|index| lines[at].put(index, lines[at - 1].cell(index).clone()));
            bytes += (0..list).map(|index| lines[at].cell(index).text.len()).sum::<usize>();
            limits::UNPACKED.check(bytes)?;
        }
    }
    Ok(())
}
