//! Pasted text with several columns beside its levels, as a wiki gives the total and the XP to the next level.

use std::collections::{BTreeMap, HashSet};

use prumo_model::{DecimalMark, read_number};
use prumo_words::excerpt;

use super::lines::{bad_line, is_group, is_heading, level};
use super::totals::{Candidate, MOST_COLUMNS, pair, under_best_mark};
use crate::table::is_level;
use crate::{ImportError, limits};

/// The surest first. The last two can also stand inside a number.
const SEPARATORS: [&str; 7] = ["\t", "|", ";", ", ", "  ", ",", " "];

struct Row<'a> {
    line: usize,
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn cell(&self, index: usize) -> &'a str {
        self.cells.get(index).copied().unwrap_or_default()
    }

    fn has_digits(&self) -> bool {
        self.cells.iter().any(|cell| !is_heading(cell) && has_digits(cell))
    }
}

fn has_digits(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// `None` if the text is no such table.
pub(super) fn read(text: &str, decimal: DecimalMark) -> Result<Option<Vec<Candidate>>, ImportError> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let count = lines().count();
    limits::ROWS.check(count.saturating_sub(1))?;
    let parts_most = |separator: &&str| {
        let parted = lines().filter(|(_, line)| has_digits(line) && split(line, separator).len() > 1);
        parted.count() * 2 > count
    };
    let Some(separator) = SEPARATORS.into_iter().find(parts_most).filter(|_| count >= 3) else {
        return Ok(None);
    };
    let rows = upright(lines().map(|(line, text)| Row { line, cells: split(text, separator) }).collect());
    let (rows, headings): (Vec<Row<'_>>, Vec<Row<'_>>) = rows.into_iter().partition(Row::has_digits);
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width < 3 {
        return Ok(None);
    }
    let is_own = |row: &&Row<'_>| row.cells.len() == width && row.cells.iter().any(|it| is_heading(it));
    let headings = headings.iter().find(is_own);
    let Some(levels) = level_column(&rows, headings, width.min(MOST_COLUMNS)) else { return Ok(None) };

    let by_level = by_level(&rows, levels)?;
    let others = (0..width.min(MOST_COLUMNS)).filter(|index| *index != levels);
    let read_by =
        |mark| others.clone().filter_map(|index| column(&by_level, headings, index, mark)).collect();
    let (columns, _) = under_best_mark(decimal, read_by);
    // `1 1 200` may be three columns, or a level and twelve hundred.
    let is_sure = !matches!(separator, "," | " ")
        || pair(&columns, None).is_some()
        || (headings.is_some()
            && rows.iter().all(|it| it.cells.len() == width && !it.cells.iter().any(|it| is_group(it))));
    Ok((is_sure && !columns.is_empty()).then_some(columns))
}

/// A line's cells. A separator in quotes is part of its cell.
fn split<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut cells, mut start, mut is_quoted, mut seen) = (Vec::new(), 0, false, 0);
    for (at, _) in line.match_indices(separator) {
        is_quoted ^= line[seen..at].matches('"').count() % 2 == 1;
        seen = at;
        if !is_quoted {
            cells.push(&line[start..at]);
            start = at + separator.len();
        }
    }
    cells.push(&line[start..]);
    let cells = cells.into_iter().map(|cell| cell.trim().trim_matches('"').trim());
    cells.filter(|cell| !cell.is_empty() || !separator.trim_matches(' ').is_empty()).collect()
}

/// Turns a table whose levels run across its first line.
fn upright(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let Some(top) = rows.first().filter(|_| rows.len() <= MOST_COLUMNS) else { return rows };
    let levels: Vec<Option<u32>> =
        top.cells.iter().skip_while(|it| is_heading(it)).map(|it| level(it)).collect();
    if levels.len() <= 3
        || !levels.is_sorted_by(|a, b| a.is_some() && a.and_then(|it| it.checked_add(1)) == *b)
    {
        return rows;
    }
    let turned = |index| Row { line: top.line, cells: rows.iter().map(|row| row.cell(index)).collect() };
    (0..top.cells.len()).map(turned).collect()
}

/// The one that is headed so, or else the column of different whole numbers that lie closest together.
fn level_column(rows: &[Row<'_>], headings: Option<&Row<'_>>, width: usize) -> Option<usize> {
    let spread = |index: usize| {
        let levels: HashSet<u32> = rows.iter().filter_map(|row| level(row.cell(index))).collect();
        let (first, last) = (levels.iter().min()?, levels.iter().max()?);
        (levels.len() == rows.len()).then(|| (last - first, *first, index))
    };
    let headed = headings.and_then(|row| row.cells.iter().position(|it| is_level(it)));
    headed.or_else(|| (0..width).filter_map(spread).min().map(|(.., index)| index))
}

fn by_level<'r, 'a>(rows: &'r [Row<'a>], levels: usize) -> Result<BTreeMap<u32, &'r Row<'a>>, ImportError> {
    let mut by_level = BTreeMap::new();
    for row in rows {
        let found = row.cell(levels);
        let expected =
            || bad_line(row.line, format!("Expected a whole level, from 0, but found {}.", excerpt(found)));
        let level = level(found).ok_or_else(expected)?;
        if by_level.insert(level, row).is_some() {
            return Err(bad_line(row.line, format!("Level {level} is there twice.")));
        }
    }
    Ok(by_level)
}

/// `None` unless it is mostly numbers. At the first or last level, a cell such as a dash or "Max" is blank.
fn column(
    rows: &BTreeMap<u32, &Row<'_>>,
    headings: Option<&Row<'_>>,
    index: usize,
    mark: DecimalMark,
) -> Option<Candidate> {
    let (mut values, mut fault) = (BTreeMap::new(), None);
    for (at, (level, row)) in rows.iter().enumerate() {
        let (cell, is_end) = (row.cell(index), at == 0 || at + 1 == rows.len());
        match read_number(cell, mark) {
            Some(value) => drop(values.insert(*level, value)),
            None if cell.is_empty() || (is_end && !has_digits(cell)) || fault.is_some() => {}
            None => {
                fault = Some(bad_line(row.line, format!("Expected one number, but found {}.", excerpt(cell))))
            }
        }
    }
    let heading = headings.map(|row| row.cell(index)).filter(|it| !it.is_empty());
    let heading = heading.map_or_else(|| format!("column {}", index + 1), str::to_owned);
    (values.len() * 2 > rows.len()).then_some(Candidate { heading, values, fault })
}
