//! The types that a file states: in a row beside the headings, or in each heading, as `hp:int`.

use prumo_model::ColumnType::{self, Boolean, Date, List, Number, Percent, Text, Whole};
use prumo_words::capitalized;

use super::Heading;
use super::comments::{is_commented_out, texts};
use crate::Notes;
use crate::sheet::{Cell, Line};

/// Names, descriptions and types come in any order, but take no more lines than this.
const MOST_HEADER_LINES: usize = 4;

/// Types that are also everyday words: a bow's range may be `long`.
const WORDS: &[&str] =
    &["short", "long", "single", "double", "real", "number", "text", "date", "list", "set", "percent"];

/// The type for a programmer's name of one, such as `int32`, `float?`, `string[]` or `list<int>`.
pub(crate) fn named(text: &str) -> Option<ColumnType> {
    let text = text.trim().trim_start_matches('(').to_ascii_lowercase();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()));
    if !rest.is_empty() && !rest.starts_with(['[', '<', ',', '#', '?', '&', '!', '(']) {
        return None;
    }
    let of = match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "byte" | "short" | "int" | "integer" | "long" | "uint" | "ushort" | "ulong" => Whole,
        "i" | "u" if ["8", "16", "32", "64"].contains(&&word[1..]) => Whole,
        "f" if ["32", "64"].contains(&&word[1..]) => Number,
        "float" | "double" | "single" | "real" | "decimal" | "number" => Number,
        "percent" => Percent,
        "bool" | "boolean" => Boolean,
        "string" | "str" | "text" => Text,
        "date" | "datetime" => Date,
        "list" | "array" | "set" => List,
        _ => return None,
    };
    Some(if rest.starts_with('[') { List } else { of })
}

fn is_sure(text: &str) -> bool {
    named(text).is_some() && !WORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// It may be commented out, and some of its types may be the game's own, such as `Rarity`.
pub(crate) fn is_row_of_types(line: &Line<'_>) -> bool {
    let filled = || texts(line).filter(|it| !it.is_empty());
    let (known, all) = (filled().filter_map(named).count(), filled().count());
    let is_mostly = 2 * known >= all && filled().any(is_sure) && (known > 1 || all == 1);
    (is_mostly || (known == all && all > 1)) && !line.has_numbers()
}

/// The row of types among a table's first lines. What it calls a number must be one somewhere below.
fn find(lines: &[Line<'_>]) -> Option<usize> {
    let at =
        lines.iter().take(MOST_HEADER_LINES).take_while(|it| !it.has_numbers()).position(is_row_of_types)?;
    let numeric: Vec<usize> = texts(&lines[at])
        .enumerate()
        .filter(|(_, it)| named(it).is_some_and(ColumnType::is_numeric))
        .map(|it| it.0)
        .collect();
    let is_borne_out = lines[at + 1..].iter().any(|line| numeric.iter().any(|it| line.cell(*it).is_number()));
    // A table of a game's fields has `int` and `string` in its rows, but under other words.
    let is_only_types = texts(&lines[at]).all(|it| it.is_empty() || is_sure(it));
    (is_borne_out || (at <= 1 && is_only_types)).then_some(at)
}

/// Which of a table's first lines has the names, where descriptions or types may stand above them.
pub(super) fn line_of_names(lines: &[Line<'_>]) -> usize {
    let Some(types) = find(lines) else { return 0 };
    let is_name = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "_:.#".contains(c));
    let are_names = |at: &usize| {
        let is_full = |line: &Line<'_>| !line.has_numbers() && line.width() >= lines[types].width();
        lines.get(*at).is_some_and(|line| is_full(line) && texts(line).all(is_name))
    };
    (0..types).chain([types + 1]).find(|at| (*at < types || types == 0) && are_names(at)).unwrap_or(0)
}

/// Gives the headings their types, and takes the row of types out of the body, with any descriptions beside it.
/// `above` is the line above the headings.
pub(super) fn take(
    headings: &mut [Heading],
    above: Option<&Line<'_>>,
    body: &mut Vec<Line<'_>>,
    unit: &str,
    notes: &mut Notes,
) {
    for heading in headings.iter_mut() {
        let stated =
            heading.text.rsplit_once(':').filter(|(_, of)| !of.starts_with(' ') || is_sure(of.trim()));
        if let Some((name, Some(of))) = stated.map(|(name, of)| (name.trim().to_owned(), named(of))) {
            (heading.text, heading.declared) = (name, Some(of));
        }
    }
    let below = find(body);
    let Some(types) = below.map(|at| &body[at]).or(above.filter(|it| is_row_of_types(it))) else { return };
    headings.iter_mut().zip(texts(types)).for_each(|(heading, text)| heading.declared = named(text));
    notes.push(format!("{} {} gives the columns' types.", capitalized(unit), types.number));

    let numeric =
        || headings.iter().enumerate().filter(|(_, it)| it.declared.is_some_and(ColumnType::is_numeric));
    let is_words = |cell: &Cell<'_>| {
        !(cell.is_blank()
            || cell.is_placeholder()
            || cell.is_none()
            || cell.text.starts_with(|c: char| c.is_ascii_digit()))
    };
    let describes = |line: &Line<'_>| {
        !line.has_numbers()
            && numeric().next().is_some()
            && numeric().all(|(index, _)| is_words(line.cell(index)))
    };
    let start = below.map_or(0, |at| at + 1);
    let end = start + body[start..].iter().take(MOST_HEADER_LINES).take_while(|it| describes(it)).count();
    let others: Vec<Line<'_>> =
        body.drain(..end).enumerate().filter(|(at, _)| Some(*at) != below).map(|it| it.1).collect();
    if let Some(first) = others.first() {
        headings.iter_mut().zip(texts(first)).for_each(|(heading, text)| heading.note = text.to_owned());
    }
    for line in others.iter().filter(|line| !is_commented_out(line)) {
        notes.push(format!("Skipped {unit} {}, which describes the columns.", line.number));
    }
}
