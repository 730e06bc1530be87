//! The part of a sheet's row that lies in a block, as words and values.

use super::super::book::{Address, Book};
use crate::sheet::{Area, Cell};

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub at: Address,
    pub cell: &'a Cell<'static>,
    pub is_words: bool,
}

/// It has one item at least.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub number: usize,
    pub items: Vec<Item<'a>>,
}

/// The rows that have something in an area, outside those that are `excluded`.
pub(super) fn rows<'a>(
    book: &'a Book,
    sheet: usize,
    area: Area,
    excluded: &[Area],
) -> impl Iterator<Item = Row<'a>> {
    let page = &book.pages[sheet];
    page.lines_in(area).iter().filter_map(move |line| {
        let cells = line.cells.iter().enumerate().take(area.right + 1).skip(area.left);
        let items = cells.filter(|(_, cell)| !cell.is_blank()).map(|(column, cell)| Item {
            at: Address { sheet, row: line.number, column },
            cell,
            is_words: page.is_words(line.number, column, cell),
        });
        let items: Vec<Item> =
            items.filter(|item| !excluded.iter().any(|it| it.meets(item.at.area()))).collect();
        (!items.is_empty()).then_some(Row { number: line.number, items })
    })
}

impl<'a> Row<'a> {
    pub fn first(&self) -> &Item<'a> {
        &self.items[0]
    }

    pub fn left(&self) -> usize {
        self.first().at.column
    }

    pub fn right(&self) -> usize {
        self.items[self.items.len() - 1].at.column
    }

    pub fn words(&self) -> impl Iterator<Item = &Item<'a>> + Clone {
        self.items.iter().filter(|it| it.is_words)
    }

    pub fn values(&self) -> impl Iterator<Item = &Item<'a>> + Clone {
        self.items.iter().filter(|it| !it.is_words)
    }

    pub fn has_values(&self) -> bool {
        self.values().next().is_some()
    }

    /// As a title is.
    pub fn is_lone_words(&self) -> bool {
        matches!(self.items[..], [Item { is_words: true, .. }])
    }

    pub fn at(&self, column: usize) -> Option<&Item<'a>> {
        self.items.binary_search_by_key(&column, |it| it.at.column).ok().map(|at| &self.items[at])
    }

    /// Whether it has a value below one of the other row's words.
    pub fn is_under(&self, headings: &Self) -> bool {
        self.values().any(|it| headings.at(it.at.column).is_some_and(|above| above.is_words))
    }

    /// Whether it is a label and then levels: 1, 2, 3…
    pub fn counts_up(&self) -> bool {
        let numbers =
            self.items.iter().skip_while(|it| it.is_words).map(|it| it.cell.text.parse::<u32>().ok());
        self.words().count() <= 1
            && self.values().count() > 2
            && numbers.is_sorted_by(|a, b| a.is_some() && a.and_then(|a| a.checked_add(1)) == *b)
    }

    /// The words that it has in common with another row.
    pub fn shared_words(&self, other: &Self) -> usize {
        self.words()
            .filter(|it| other.at(it.at.column).is_some_and(|other| other.cell.text == it.cell.text))
            .count()
    }
}
