//! Whether a file writes 1.5 or 1,5.

use prumo_model::DecimalMark::{self, Comma, Point};
use prumo_model::{ColumnType, read_number};
use prumo_words::capitalized;

use super::columns::Incoming;
use super::guessing::{fraction, is_durations};
use super::keys::is_identifier;
use super::lists;
use super::suffixes::Suffixes;
use crate::frame::Frame;
use crate::sheet::Form;
use crate::{ImportError, Notes};

/// What the cells of columns that could hold numbers say.
#[derive(Default)]
struct Evidence<'a> {
    points: usize,
    commas: usize,
    /// Those of `commas` that could be a list of two, such as `1,5`, with their lines.
    pairs: Vec<(usize, &'a str)>,
    /// Cells such as `1.500`, with their lines.
    either: Vec<(usize, &'a str)>,
}

pub(super) fn decide(
    columns: &[Incoming<'_>],
    frame: &Frame<'_>,
    chosen: Option<DecimalMark>,
    notes: &mut Notes,
) -> Result<DecimalMark, ImportError> {
    if let Some(mark) = chosen {
        return Ok(mark);
    }
    let favours_point = frame.favours_point;
    // A workbook stores its decimals as numbers, so a comma in its text is as doubtful as one between commas.
    let doubts_commas = favours_point || frame.unit == "row";
    let mut all = Evidence::default();
    for evidence in columns.iter().filter_map(|it| weigh(it, doubts_commas)) {
        all.pairs.extend(evidence.pairs);
        all.points += evidence.points;
        all.commas += evidence.commas;
        all.either.extend(evidence.either);
    }
    // A program writes 1.125 between commas, as Prumo's export does, but has no reason to write 1.500.
    let is_from_program = favours_point && all.either.iter().all(|(_, text)| is_shortest_decimal(text));
    match (all.points, all.commas, all.either.iter().min()) {
        (1.., 0, _) | (0, 0, None) => Ok(Point),
        (0, commas @ 1.., _) => {
            if let Some((line, value)) =
                all.pairs.iter().min().filter(|_| doubts_commas && all.pairs.len() == commas)
            {
                notes.offer("--type COLUMN=list", format!(
                    "{} {line}: {value} was read with a decimal comma. If it is a list, change its column's type.",
                    capitalized(frame.unit)
                ));
            }
            Ok(Comma)
        }
        (points, commas, None) => Ok(if favours_point || points > commas { Point } else { Comma }),
        (_, commas, Some((line, value))) if is_from_program && (commas == 0 || all.points > 0) => {
            notes.offer("--decimal comma", format!(
                "Line {line}: {value} was read with a decimal point. If it has thousands, change the number style."
            ));
            Ok(Point)
        }
        (_, _, Some((line, value))) => {
            Err(ImportError::AmbiguousNumbers { line: *line, value: (*value).to_owned() })
        }
    }
}

fn is_shortest_decimal(text: &str) -> bool {
    text.contains('.') && !text.trim_end_matches('%').ends_with('0')
}

/// `None` for a column of text, where `1.2` may be a version and `1,2` a list.
fn weigh<'a>(column: &Incoming<'a>, doubts_commas: bool) -> Option<Evidence<'a>> {
    let is_numeric = column.column_type.is_some_and(ColumnType::is_numeric);
    if !is_numeric && (column.column_type.is_some() || is_identifier(&column.heading)) {
        return None;
    }
    let holds_no_numbers = match column.column_type.or(column.declared) {
        Some(ColumnType::Whole) if !is_numeric => lists::are_ids(column),
        Some(known) => !known.is_numeric(),
        None => {
            lists::are_ids(column)
                || lists::are_stages(column)
                || (doubts_commas && lists::start_with_ids(column))
        }
    };
    if holds_no_numbers {
        return None;
    }
    let suffixes = Suffixes::of(column);
    let is_duration = column.column_type == Some(ColumnType::Duration) || is_durations(column, Point);
    let mut evidence = Evidence::default();
    for (line, cell) in column.values() {
        // The amount in `1,5 s` or `1,5K`.
        let text = suffixes.split(cell).map_or(&*cell.text, |(amount, _)| amount);
        let text = text.trim_end_matches(|c: char| is_duration && c.is_alphabetic()).trim();
        if cell.form != Form::Typed || text.bytes().all(|byte| byte.is_ascii_digit()) {
            continue;
        }
        match (read_number(text, Point), read_number(text, Comma)) {
            (Some(point), Some(comma)) if point != comma => evidence.either.push((line, text)),
            (Some(_), None) => evidence.points += 1,
            (None, Some(_)) => {
                evidence.commas += 1;
                evidence
                    .pairs
                    .extend((!is_numeric && lists::could_be_ids(&cell.text)).then_some((line, text)));
            }
            (None, None) if !is_numeric && !is_duration && fraction(text).is_none() => return None,
            _ => {}
        }
    }
    Some(evidence)
}
