//! Pasted text with one value for each level.

use std::collections::BTreeMap;

use prumo_model::{DecimalMark, read_number};
use prumo_words::excerpt;

use super::totals::Candidate;
use crate::{ImportError, limits};

/// A line's number, and its text.
type Line<'a> = (usize, &'a str);

struct Point<'a> {
    line: usize,
    level: Option<&'a str>,
    value: &'a str,
}

/// The surest first: the later ones can also stand inside a number.
const SEPARATORS: [&str; 5] = ["\t", ";", ", ", " ", ","];

/// Values alone start at `first_level`.
pub(super) fn read(text: &str, decimal: DecimalMark, first_level: u32) -> Result<Candidate, ImportError> {
    let text = text.replace('"', "");
    let lines: Vec<Line<'_>> =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect();
    let points = lay_out(&lines, decimal);
    limits::ROWS.check(points.len())?;
    let reads_all = |mark: &DecimalMark| points.iter().all(|it| read_number(it.value, *mark).is_some());
    let mark = [decimal, decimal.other()].into_iter().find(reads_all).unwrap_or(decimal);

    let mut values = BTreeMap::new();
    for (index, point) in (0..).zip(&points) {
        let bad = |cause| bad_line(point.line, cause);
        let expected = |wanted, found| bad(format!("Expected {wanted}, but found {}.", excerpt(found)));
        let level = point.level.map_or(first_level.checked_add(index), level);
        let level =
            level.ok_or_else(|| expected("a whole level, from 0", point.level.unwrap_or_default()))?;
        let value = read_number(point.value, mark).ok_or_else(|| expected("one number", point.value))?;
        if values.insert(level, value).is_some() {
            return Err(bad(format!("Level {level} is there twice.")));
        }
    }
    let headings = lines.iter().take(2).map(|(_, line)| *line).filter(|line| is_heading(line));
    let heading = headings.collect::<Vec<_>>().join(" ");
    if values.is_empty() { Err(ImportError::Empty) } else { Ok(Candidate { heading, values, fault: None }) }
}

pub(super) fn bad_line(line: usize, cause: String) -> ImportError {
    ImportError::BadValue { place: format!("Line {line}"), cause }
}

pub(super) fn level(text: &str) -> Option<u32> {
    let text = text.trim().trim_end_matches([':', '.']);
    text.parse().ok().or_else(|| {
        let is_grouped = text.rsplit([',', '.', ' ', '\u{a0}']).next().is_some_and(|last| last.len() == 3);
        let whole = [DecimalMark::Point, DecimalMark::Comma]
            .map(|mark| read_number(text, mark))
            .into_iter()
            .flatten();
        whole.reduce(f64::max).filter(|it| is_grouped && f64::from(*it as u32) == *it).map(|it| it as u32)
    })
}

fn is_number(text: &str) -> bool {
    read_number(text, DecimalMark::Point).or_else(|| read_number(text, DecimalMark::Comma)).is_some()
}

pub(super) fn is_heading(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '#')
}

/// `050` is no value, but the rest of `1,050`.
pub(super) fn is_group(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn lay_out<'a>(lines: &[Line<'a>], decimal: DecimalMark) -> Vec<Point<'a>> {
    if let [(_, levels), (line, values)] = *lines {
        let (levels, values) = (row(levels, decimal), row(values, decimal));
        let rises = levels.iter().map(|it| level(it)).is_sorted_by(|a, b| a.is_some() && a < b);
        if levels.len() > 2 && levels.len() == values.len() && rises {
            return levels
                .into_iter()
                .zip(values)
                .map(|(level, value)| Point { line, level: Some(level), value })
                .collect();
        }
    }
    let (heading, lines) = match lines {
        [(_, first), rest @ ..] if is_heading(first) && !rest.is_empty() => (*first, rest),
        _ => ("", lines),
    };
    let alone = |(line, value)| Point { line, level: None, value };
    if let [(line, text)] = *lines {
        let values = row(text, decimal);
        if values.len() != 2 || row_length(heading) != 2 {
            return values.into_iter().map(|value| alone((line, value))).collect();
        }
    }
    let pairs = |separator: &str| -> Vec<Point<'a>> {
        let pair = |&(line, text): &Line<'a>| {
            let (level, value) = text.split_once(separator).unwrap_or((text, ""));
            Point { line, level: Some(level), value: value.trim().trim_end_matches([';', ',']) }
        };
        lines.iter().map(pair).collect()
    };
    let is_sound = |point: &&Point<'_>| {
        point.level.and_then(level).is_some() && is_number(point.value) && !is_group(point.value)
    };
    let sound = |separator: &&str| pairs(separator).iter().filter(is_sound).count();
    let separator = SEPARATORS.into_iter().rev().max_by_key(sound).unwrap_or_default();
    let (points, numbers) = (pairs(separator), lines.iter().filter(|(_, text)| is_number(text)).count());

    // `1,100` may be level 1 or eleven hundred. Two headings, or levels that count up, make it a level.
    let counts_up = points
        .iter()
        .map(|it| it.level.and_then(level))
        .is_sorted_by(|a, b| a.and_then(|a| a.checked_add(1)) == *b);
    let is_decimal = separator == "," && decimal == DecimalMark::Comma;
    let wins_tie = (separator != " " && heading.contains(separator)) || (counts_up && !is_decimal);
    match sound(&separator) {
        sound if sound > numbers || (sound == numbers && sound > 0 && wins_tie) => points,
        _ => lines.iter().copied().map(alone).collect(),
    }
}

fn row_length(heading: &str) -> usize {
    SEPARATORS.iter().find(|it| heading.contains(**it)).map_or(1, |it| heading.split(it).count())
}

/// The values of one line, after its heading if it has one.
fn row(text: &str, decimal: DecimalMark) -> Vec<&str> {
    let Some(separator) = SEPARATORS.into_iter().find(|it| text.contains(it)) else { return vec![text] };
    let cells = text.split(separator).map(|cell| cell.trim().trim_end_matches(','));
    let cells: Vec<&str> =
        cells.filter(|cell| separator != " " || !cell.is_empty()).skip_while(|it| is_heading(it)).collect();
    let is_decimal = separator == "," && decimal == DecimalMark::Comma;
    let is_one = is_number(text) && (is_decimal || cells.iter().any(|cell| is_group(cell)));
    if is_one || cells.is_empty() { vec![text] } else { cells }
}
