//! What the user has corrected in a workbook's layout.

use prumo_formula::name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::super::book::{Address, Book};
use super::{Block, MOST_BLOCKS};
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
    fn parts(self, area: Area) -> Option<[Area; 2]> {
        match self {
            Self::Rows(count @ 1..) => Some(area.top + count as usize)
                .filter(|top| *top <= area.bottom)
                .map(|top| [Area { bottom: top - 1, ..area }, Area { top, ..area }]),
            Self::Columns(count @ 1..) => Some(area.left + count as usize)
                .filter(|left| *left <= area.right)
                .map(|left| [Area { right: left - 1, ..area }, Area { left, ..area }]),
            _ => None,
        }
    }
}

/// Splits the blocks. A split that no longer fits its block is passed over.
pub(in super::super) fn apply(book: &Book, blocks: &mut Vec<Block>, choices: &[BlockChoice]) {
    let (mut at, most) = (0, blocks.len() + MOST_BLOCKS);
    while at < blocks.len().min(most) {
        let splits = choices.iter().find(|it| it.is_for(book, &blocks[at])).map_or(&[][..], |it| &it.splits);
        for split in splits {
            let Block { sheet, area, id, title, .. } = blocks[at].clone();
            let filled = |area| {
                let cells = book.pages[sheet].cells_in(area);
                cells.map(|(row, column, _)| Address { sheet, row, column }.area()).reduce(Area::around)
            };
            if let Some([Some(first), Some(second)]) = split.parts(area).map(|parts| parts.map(filled)) {
                let other = name::unused(&id, |id| {
                    blocks.iter().any(|it| it.sheet == sheet && name::same(&it.id, id))
                });
                blocks[at] = Block { id, title, ..Block::new(book, sheet, first, true) };
                blocks.insert(at + 1, Block { id: other, ..Block::new(book, sheet, second, true) });
            }
        }
        at += 1;
    }
}
