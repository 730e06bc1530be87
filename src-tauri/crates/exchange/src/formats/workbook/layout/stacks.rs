//! Finds the blocks that stand one below another in the same columns.

use std::collections::{HashSet, VecDeque};

use super::super::book::Book;
use super::row::{Row, rows};
use super::shape::runs_across;
use crate::sheet::Area;

/// How far below a title its table may begin.
const LOOKAHEAD: usize = 4;

/// A block, as far as it has been read.
struct Stack<'a> {
    area: Area,
    /// Its first row below any titles.
    first: Option<Row<'a>>,
    /// Its last row with values.
    last: Option<Row<'a>>,
    /// The fewest cells that a row with values has had.
    fewest: usize,
    value_columns: HashSet<usize>,
}

/// Each is without the titles above it.
pub(super) fn find(book: &Book, sheet: usize, area: Area, excluded: &[Area]) -> Vec<Area> {
    let finder = Finder { book, is_across: runs_across(book, sheet, area) };
    let (mut below, mut ahead) = (rows(book, sheet, area, excluded), VecDeque::new());
    let (mut found, mut open) = (Vec::new(), None::<Stack>);
    loop {
        ahead.extend(below.by_ref().take(LOOKAHEAD + 1 - ahead.len()));
        let Some(row) = ahead.pop_front() else { break };
        let next = ahead.make_contiguous();
        let ended = open
            .take_if(|stack| finder.starts_another(stack, &row, next, row.number > stack.area.bottom + 1));
        found.extend(ended.map(|it| it.area));
        open.get_or_insert_with(|| Stack::new(&row)).add(row);
    }
    found.extend(open.map(|it| it.area));
    found
}

impl<'a> Stack<'a> {
    fn new(row: &Row<'_>) -> Self {
        Self {
            area: row.first().at.area(),
            first: None,
            last: None,
            fewest: usize::MAX,
            value_columns: HashSet::new(),
        }
    }

    fn add(&mut self, row: Row<'a>) {
        let own = Area { top: row.number, bottom: row.number, left: row.left(), right: row.right() };
        let is_first = self.first.is_none() && !row.is_lone_words();
        // Lone words are titles, but for the heading of a single column.
        self.area = match is_first {
            true if row.items.len() > 1 || own.left != self.area.left || own.left != self.area.right => own,
            true => Area { top: self.area.bottom, ..own },
            _ => self.area.around(own),
        };
        if is_first {
            self.first = Some(row.clone());
        }
        if row.has_values() {
            self.value_columns.extend(row.values().map(|it| it.at.column));
            (self.fewest, self.last) = (self.fewest.min(row.items.len()), Some(row));
        }
    }

    fn headings(&self) -> Option<&Row<'a>> {
        self.first.as_ref().filter(|it| !it.has_values())
    }

    /// How many of a row's words stand where values were, or beside the block.
    fn misplaced_words(&self, row: &Row<'_>) -> usize {
        let columns = self.area.left..=self.area.right;
        row.words()
            .filter(|it| self.value_columns.contains(&it.at.column) || !columns.contains(&it.at.column))
            .count()
    }
}

struct Finder<'a> {
    book: &'a Book,
    is_across: bool,
}

impl Finder<'_> {
    /// `is_apart` says that an empty row or a title lies above it.
    fn starts_another(&self, stack: &Stack<'_>, row: &Row<'_>, next: &[Row<'_>], is_apart: bool) -> bool {
        if stack.first.is_none() {
            return is_apart
                && (row.number > stack.area.bottom + 2 || stack.area.bottom > stack.area.top + 1);
        }
        if row.is_lone_words() {
            return match next.iter().position(|it| !it.is_lone_words()) {
                _ if stack.area.left == stack.area.right => is_apart,
                Some(at) => {
                    let is_list = stack.headings().is_none() && next[at].items.len() == 2;
                    is_list || self.starts_another(stack, &next[at], &next[at + 1..], true)
                }
                None => is_apart || row.left() != stack.area.left,
            };
        }
        let misplaced = stack.misplaced_words(row);
        if !row.has_values() || (is_apart && misplaced > 2 * row.values().count()) {
            return self.are_new_headings(stack, row, next.first(), is_apart);
        }
        let repeats_label = || stack.first.as_ref().is_some_and(|first| row.shared_words(first) > 0);
        match &stack.last {
            Some(_) if row.counts_up() && (is_apart || repeats_label()) => true,
            Some(last) => is_apart && !self.goes_on(stack, last, row),
            None => is_apart && stack.headings().is_some_and(|headings| !row.is_under(headings)),
        }
    }

    fn are_new_headings(
        &self,
        stack: &Stack<'_>,
        row: &Row<'_>,
        next: Option<&Row<'_>>,
        is_apart: bool,
    ) -> bool {
        let (count, misplaced) = (row.items.len(), stack.misplaced_words(row));
        let is_over_values = next.is_some_and(|next| next.is_under(row));
        if stack.last.is_none() {
            return is_apart && (is_over_values || misplaced > 0);
        }
        let repeated = stack.headings().map_or(0, |headings| row.shared_words(headings));
        if misplaced == 0 || 2 * misplaced + 1 < count {
            return is_apart && 2 * repeated > count;
        }
        let are_different = row.words().map(|it| &it.cell.text).collect::<HashSet<_>>().len() == count;
        // Where items run across, a row of words is mostly one more of their fields.
        let is_labelled = stack.last.as_ref().is_some_and(|last| {
            last.first().is_words && self.book.formula(last.first().at).is_none() && last.left() == row.left()
        });
        let is_field = self.is_across && is_labelled && 2 * repeated < count;
        // So is a setting whose value is a word.
        let is_setting = matches!(&row.items[..], [_, value] if repeated == 0
            && ((!is_apart && stack.area.right <= stack.area.left + 2) || self.book.formula(value.at).is_some() || self.book.is_cell_read(value.at.sheet, value.at.area())));
        !is_setting && (is_apart || (is_over_values && are_different && repeated < count && !is_field))
    }

    /// Whether a row below an empty one is still of the same table.
    fn goes_on(&self, stack: &Stack<'_>, last: &Row<'_>, row: &Row<'_>) -> bool {
        let expression = |at| self.book.formula(at).map(|it| it.expression);
        let is_filled_down = row.values().any(|it| {
            expression(it.at).is_some()
                && last.at(it.at.column).is_some_and(|above| expression(above.at) == expression(it.at))
        });
        let is_setting = matches!(&row.items[..], [label, value] if label.is_words
            && stack.headings().is_some()
            && (self.book.is_fixed_in_formula(value.at) || expression(value.at).is_some() || stack.fewest > 2));
        let starts_alike = row.left() < last.left()
            || (row.left() == last.left() && row.first().is_words == last.first().is_words);
        let is_within = row.right() <= stack.area.right && 2 * row.items.len() >= stack.fewest;
        is_filled_down || (starts_alike && is_within && !is_setting)
    }
}
