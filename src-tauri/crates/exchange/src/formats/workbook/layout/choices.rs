//! What the user has corrected in a workbook's layout.

use std::cmp::Reverse;

use prumo_formula::name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::super::book::{Address, Book};
use super::super::homes::{address, spans};
use super::{Block, MOST_BLOCKS, has_headings};
use crate::sheet::Area;

/// What a block of a sheet becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BlockShape {
    /// A table with an item in each row.
    Down,
    /// A table with an item in each column.
    Across,
    Constants,
    /// A table with the sheet's own row numbers and column letters.
    Grid,
    LeftOut,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct BlockChoice {
    pub sheet: String,
    /// The block's id, as the preview gives it.
    pub block: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<BlockShape>,
    /// Each cuts a new block off what the earlier ones have left.
    pub splits: Vec<Split>,
    /// For each split, the first cells of the lines before and after it, by which a later import finds its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split_between: Option<Vec<[String; 2]>>,
}

/// A cut after so many of a block's rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Rows(u32),
    Columns(u32),
}

impl BlockChoice {
    pub(in super::super) fn is_for(&self, book: &Book, block: &Block) -> bool {
        self.sheet == book.pages[block.sheet].title && self.block == block.id
    }
}

impl Split {
    /// Whether the lines that it parts are columns, and how many come before it.
    fn place(self) -> (bool, usize) {
        match self {
            Self::Rows(count) => (false, count as usize),
            Self::Columns(count) => (true, count as usize),
        }
    }

    fn parts(self, area: Area) -> Option<[Area; 2]> {
        let (is_across, count) = self.place();
        let [first, last] = spans(area, is_across).0;
        let line = Some(first + count).filter(|it| count > 0 && *it <= last)?;
        Some(match is_across {
            true => [Area { right: line - 1, ..area }, Area { left: line, ..area }],
            false => [Area { bottom: line - 1, ..area }, Area { top: line, ..area }],
        })
    }

    /// Moves it to where the lines that it was between are now. Gives those that it is between then.
    fn follow(&mut self, book: &Book, block: &Block, between: Option<&[String; 2]>) -> [String; 2] {
        let (is_across, old) = self.place();
        let ([first, last], [start, _]) = spans(block.area, is_across);
        let label = |count: usize| {
            book.cell(address(block.sheet, is_across, first + count, start)).map_or("", |it| it.text.as_ref())
        };
        let found = between.and_then(|[before, after]| {
            let marks = |count| {
                [(after, count), (before, count - 1)].map(|(it, at)| !it.is_empty() && it == label(at))
            };
            let places = (1..=last - first).filter(|count| marks(*count).contains(&true));
            places.max_by_key(|count| (marks(*count), Reverse(count.abs_diff(old))))
        });
        let count = found.unwrap_or(old);
        *self = if is_across { Self::Columns(count as u32) } else { Self::Rows(count as u32) };
        [count.saturating_sub(1), count].map(|it| label(it).to_owned())
    }
}

/// Splits the blocks. A split that no longer fits its block is passed over.
pub(in super::super) fn apply(book: &Book, blocks: &mut Vec<Block>, choices: &mut [BlockChoice]) {
    let (mut at, most) = (0, blocks.len() + MOST_BLOCKS);
    while at < blocks.len().min(most) {
        if let Some(choice) =
            choices.iter_mut().find(|it| it.is_for(book, &blocks[at]) && !it.splits.is_empty())
        {
            let (old, mut between) = (choice.split_between.take().unwrap_or_default(), Vec::new());
            for (index, split) in choice.splits.iter_mut().enumerate() {
                between.push(split.follow(book, &blocks[at], old.get(index)));
                let Some([first, second]) = cut(book, &blocks[at], *split, choice.shape) else { continue };
                let id = name::unused(&first.id, |id| {
                    blocks.iter().any(|it| it.sheet == first.sheet && name::same(&it.id, id))
                });
                blocks.splice(at..=at, [first, Block { id, ..second }]);
            }
            choice.split_between = Some(between);
        }
        at += 1;
    }
}

/// `shape` is the one that was chosen for the block.
fn cut(book: &Book, block: &Block, split: Split, shape: Option<BlockShape>) -> Option<[Block; 2]> {
    let (sheet, is_across) = (block.sheet, split.place().0);
    let part = |area| {
        let cells = book.pages[sheet].cells_in(area);
        let area =
            cells.map(|(row, column, _)| Address { sheet, row, column }.area()).reduce(Area::around)?;
        Some(Block::new(book, sheet, area, true))
    };
    let [first, second] = split.parts(block.area)?.map(part);
    let (mut first, mut second) = (first?, second?);
    (first.id, first.title) = (block.id.clone(), block.title.clone());
    if block.headings.is_some() {
        (first.shape, first.headings) = (block.shape, block.headings);
    }

    let is_headed = |area: Area| match is_across {
        true => (book.pages[sheet].cells_in(Area { right: area.left, ..area }))
            .all(|(row, column, _)| book.words(Address { sheet, row, column }).is_some()),
        false => has_headings(book, sheet, area),
    };
    let way = if is_across { BlockShape::Across } else { BlockShape::Down };
    let own = is_headed(block.area).then_some((way, spans(block.area, is_across).0[0]));
    let is_along = [shape.unwrap_or(block.shape), block.shape].contains(&way);
    second.headings = block.headings.or(own).filter(|it| it.0 == way && is_along && !is_headed(second.area));
    // A single label with its value is a constant sooner than a table.
    if second.headings.is_some() && second.size > 2 {
        second.shape = way;
    }
    Some([first, second])
}
