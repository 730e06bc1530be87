//! Guesses whether a block is a table, which way it runs, or a list of labelled values.

use prumo_formula::name;

use super::super::book::{Address, Book};
use super::row::{Row, rows};
use super::{Block, BlockShape};
use crate::sheet::Area;

/// The first rows of a block tell what it is.
const SAMPLE: usize = 200;
/// Items that run across rarely have more fields than this, and tables that run down often have more rows.
const MOST_FIELDS: usize = 40;
/// Words of this length, on average, are sentences.
const SENTENCE: usize = 40;

const SETTING_WORDS: &[&str] = &[
    "param",
    "const",
    "variable",
    "setting",
    "config",
    "tunable",
    "parâm",
    "parám",
    "variáve",
    "einstellung",
    "параметр",
    "переменн",
    "констант",
    "настройк",
    "参数",
    "常量",
    "パラメ",
    "定数",
];
const VALUE_WORDS: &[&str] =
    &["value", "val", "valor", "valeur", "valore", "wert", "wartość", "значение", "值", "値", "数值", "값"];

fn sample(book: &Book, sheet: usize, area: Area) -> Vec<Row<'_>> {
    rows(book, sheet, area, &[]).take(SAMPLE).collect()
}

pub(in super::super) fn has_headings(book: &Book, sheet: usize, area: Area) -> bool {
    let rows: Vec<Row> = rows(book, sheet, area, &[]).take(2).collect();
    match &rows[..] {
        [first, ..] if matches!(&first.items[..], [_, value] if book.formula(value.at).is_some()) => false,
        [first, ..] if !first.has_values() => true,
        [first, next] => {
            let over_values = first.words().filter(|it| next.at(it.at.column).is_some_and(|it| !it.is_words));
            let is_typed = first.values().all(|it| book.formula(it.at).is_none());
            over_values.count() > first.values().count()
                || (first.first().is_words && first.counts_up() && is_typed)
        }
        _ => false,
    }
}

/// `is_alone` says that its sheet has no other block of several columns.
pub(super) fn guess(book: &Book, sheet: usize, area: Area, is_alone: bool) -> BlockShape {
    let rows = sample(book, sheet, area);
    let Some(first) = rows.first() else { return BlockShape::Constants };
    let is_headed = has_headings(book, sheet, area);
    let body = &rows[usize::from(is_headed)..];
    let values = body.iter().flat_map(Row::values).count();
    let is_labelled = !body.is_empty() && body.iter().all(|it| it.left() == area.left && it.first().is_words);
    let is_searched = || book.is_read_as_range(sheet, Area { right: area.left, ..area });
    let is_short = rows.len() < SAMPLE;

    let are_pairs = is_labelled && body.iter().flat_map(Row::values).all(|it| it.at.column == area.left + 1);
    if are_pairs && area.right > area.left && is_headed && lists_settings(book, first, area) && !is_searched()
    {
        return BlockShape::Constants;
    }
    if book.has_formulas() && is_form(book, sheet, area) {
        return BlockShape::Constants;
    }
    if values == 0 && !first.has_values() {
        let length: usize = rows.iter().flat_map(Row::words).map(|it| it.cell.text.chars().count()).sum();
        let is_table = match area.right > area.left {
            true => is_alone || rows.len() > 1,
            false => rows.len() > 2 && length < SENTENCE * rows.len(),
        };
        return if is_table { BlockShape::Down } else { BlockShape::Constants };
    }
    let each_has_label = rows.iter().all(|row| {
        row.values()
            .all(|it| it.at.column > area.left && row.at(it.at.column - 1).is_some_and(|it| it.is_words))
    });
    let is_one_record =
        matches!(body, [only] if !only.first().is_words && (!is_alone || area.left == area.right));
    let is_few = !is_headed && ((each_has_label && is_short && !is_searched()) || values <= 2);
    if is_few || (is_headed && is_one_record) {
        return BlockShape::Constants;
    }
    let has_labels =
        rows.iter().filter(|it| it.left() == area.left && it.first().is_words).count() * 4 >= body.len() * 3;
    let is_across = runs_across(book, sheet, area)
        || (rows.len() <= MOST_FIELDS
            && !runs_down(book, sheet, area)
            && (first.counts_up() || has_kinds_by_row(body)));
    match () {
        () if has_labels && is_across && is_short => BlockShape::Across,
        () if is_headed || has_labels => BlockShape::Down,
        () => BlockShape::Grid,
    }
}

/// Whether two columns are headed as settings and their values are, and not as items with one stat.
fn lists_settings(book: &Book, headings: &Row<'_>, area: Area) -> bool {
    let ([label, value, ..], sheet) = (&headings.items[..], headings.first().at.sheet) else { return false };
    let speaks_of_settings = |text: &str| SETTING_WORDS.iter().any(|word| name::fold(text).contains(word));
    let is_value = VALUE_WORDS.contains(&name::fold(&value.cell.text).as_ref());
    let are_read = book.is_cell_read(sheet, Area { left: value.at.column, right: value.at.column, ..area });
    let is_named_so = speaks_of_settings(&label.cell.text) || speaks_of_settings(&book.pages[sheet].title);
    // Where a formula reads the second heading, it is the value of the first setting.
    (is_value && (are_read || is_named_so))
        || (is_named_so && are_read)
        || book.is_cell_read(sheet, value.at.area())
}

/// How many formulas are the same as the next one to the right, and as the next one below. Totals do not count.
fn fills(book: &Book, sheet: usize, area: Area) -> (usize, usize) {
    let page = &book.pages[sheet];
    let (mut across, mut down) = (0, 0);
    for (&(row, column), formula) in page.formulas_in(area) {
        let ranges = || {
            let ranges = book.references(formula).iter().filter(|it| !it.is_cell() && it.sheet == sheet);
            ranges.map(|it| it.area(Address { sheet, row, column }))
        };
        let is_same = |row, column| page.expression_at(row, column) == Some(formula.expression);
        across += usize::from(
            is_same(row, column + 1) && !ranges().any(|it| (it.left, it.right) == (column, column)),
        );
        down +=
            usize::from(is_same(row + 1, column) && !ranges().any(|it| (it.top, it.bottom) == (row, row)));
    }
    (across, down)
}

pub(super) fn runs_across(book: &Book, sheet: usize, area: Area) -> bool {
    let (across, down) = fills(book, sheet, area);
    across > 2 * down
}

fn runs_down(book: &Book, sheet: usize, area: Area) -> bool {
    let (across, down) = fills(book, sheet, area);
    down > 2 * across
}

/// Each row is all words or all values, and words follow values, so that they are no more headings.
fn has_kinds_by_row(body: &[Row<'_>]) -> bool {
    let is_words = |row: &Row<'_>| match &row.items[1..] {
        fields @ [first, _, ..] if fields.iter().all(|it| it.is_words == first.is_words) => {
            Some(first.is_words)
        }
        _ => None,
    };
    let kinds = body.iter().map(is_words).collect::<Option<Vec<bool>>>();
    kinds.is_some_and(|kinds| kinds.windows(2).any(|pair| pair == [false, true]))
}

/// Whether the block on the right is more columns of the table on the left, beyond an empty one.
pub(super) fn continues(book: &Book, left: &Block, right: &Block) -> bool {
    let sheet = left.sheet;
    let is_beside = right.area.top == left.area.top && right.area.bottom <= left.area.bottom;
    let is_headed = |block: &Block| block.shape == BlockShape::Down && has_headings(book, sheet, block.area);
    if !is_beside || !is_headed(left) || !is_headed(right) {
        return false;
    }
    let reads_same_row = |from: &Block, other: &Block| {
        book.pages[sheet].formulas_in(from.area).take(SAMPLE).any(|(&(row, column), formula)| {
            let cells =
                book.references(formula).iter().filter(|it| it.sheet == sheet && !it.rows[0].is_fixed());
            cells
                .map(|it| it.area(Address { sheet, row, column }))
                .any(|it| it.top == row && it.meets(other.area))
        })
    };
    let (ours, theirs) = (sample(book, sheet, left.area), sample(book, sheet, right.area));
    let repeats = theirs[0].words().any(|it| ours[0].words().any(|our| our.cell.text == it.cell.text));
    let firsts = || theirs[1..].iter().map(Row::first);
    let is_rising =
        firsts().map(|it| it.cell.text.parse::<f64>().ok()).is_sorted_by(|a, b| a.is_some() && a < b);
    let has_own_key = right.area.right > right.area.left && (firsts().all(|it| it.is_words) || is_rising);
    let has_same_rows = theirs.iter().map(|it| it.number).eq(ours.iter().map(|it| it.number));
    let is_linked = reads_same_row(left, right) || reads_same_row(right, left);
    let is_searched = || book.is_read_as_range(sheet, right.area) && has_own_key;
    let is_one_column = right.area.left == right.area.right && theirs.iter().any(Row::has_values);
    !repeats && (is_linked || is_one_column || (has_same_rows && !is_searched()))
}

/// The column at which another table begins with no empty one before it: it has no heading, and the next has labels
/// that stand in other rows than those on the left.
pub(super) fn next_table(book: &Book, sheet: usize, area: Area, excluded: &[Area]) -> Option<usize> {
    let rows: Vec<Row> =
        rows(book, sheet, area, excluded).skip_while(Row::is_lone_words).take(SAMPLE).collect();
    let (headings, body) =
        rows.split_first().filter(|(first, body)| !first.has_values() && body.len() > 1)?;
    let filled = |column: usize| body.iter().map(move |row| row.at(column).is_some());
    let gaps = headings.items.windows(2).skip(1).filter(|pair| pair[1].at.column == pair[0].at.column + 2);
    let starts_table = |labels: &usize| {
        let are_labels = body[..2].iter().all(|row| row.at(*labels).is_some_and(|it| it.is_words));
        are_labels && headings.at(labels + 1).is_some() && !filled(*labels).eq(filled(area.left))
    };
    gaps.map(|pair| pair[1].at.column).find(starts_table).map(|labels| labels - 1)
}

/// Whether labels and values take turns down the block, each label above its value.
pub(in super::super) fn is_form(book: &Book, sheet: usize, area: Area) -> bool {
    let is_label = |at: Address| {
        book.words(at).is_some() && book.formula(at).is_none() && !book.is_cell_read(sheet, at.area())
    };
    let rows = sample(book, sheet, area);
    let values: Vec<Address> =
        rows.iter().flat_map(|row| &row.items).map(|it| it.at).filter(|at| !is_label(*at)).collect();
    let labelled = values.iter().filter(|at| is_label(Address { row: at.row - 1, ..**at }));
    let is_searched = || book.is_read_as_range(sheet, area);
    rows.len() < SAMPLE
        && labelled.clone().any(|at| at.row > area.top + 1)
        && 3 * labelled.count() > 2 * values.len()
        && !is_searched()
}
