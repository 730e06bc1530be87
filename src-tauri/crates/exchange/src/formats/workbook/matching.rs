//! Finds what an earlier import made of a workbook's blocks, whatever has been renamed since.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Column, Content, Id, Kind};

use super::book::Book;
use super::layout::{Block, BlockChoice, BlockShape, name_for};
use super::origin::Origin;
use crate::renames::was_called;
use crate::sheet::Area;

/// The table or the curve that a block updates.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub id: Id,
    pub shape: BlockShape,
    /// It came from this block, and does not merely have its name.
    pub is_by_origin: bool,
}

/// The origins of the project's tables and constants.
pub(super) struct Known {
    /// The name that the file's own gives.
    pub file: String,
    pub tables: Vec<(Id, Origin)>,
    pub constants: Vec<(Id, Origin)>,
    /// The names that this workbook has been imported under.
    books: HashSet<String>,
    sheets: HashSet<String>,
}

impl Known {
    pub fn new(book: &Book, content: &Content, file: &str) -> Self {
        Self {
            file: file.to_owned(),
            tables: content.tables().filter_map(|it| Some((it.id, Origin::of(&it.origin)?))).collect(),
            constants: content.constants().filter_map(|it| Some((it.id, Origin::of(&it.origin)?))).collect(),
            books: HashSet::from([file.to_owned()]),
            sheets: book.pages.iter().map(|it| it.title.clone()).collect(),
        }
    }

    pub fn is_of_this_book(&self, origin: &Origin) -> bool {
        self.books.contains(&origin.book)
    }

    /// Whether its sheet has been renamed or removed.
    pub fn has_lost_its_sheet(&self, origin: &Origin) -> bool {
        self.is_of_this_book(origin) && !self.sheets.contains(&origin.sheet)
    }

    /// What the user corrected when this workbook was last imported.
    pub fn choices(&self, book: &Book, blocks: &[Block]) -> Vec<BlockChoice> {
        let is_here = |origin: &Origin| {
            blocks.iter().any(|it| origin.sheet == book.pages[it.sheet].title && origin.block == it.id)
        };
        let mut origins = self.tables.iter().map(|it| &it.1);
        origins
            .find(|it| !it.choices.is_empty() && (it.book == self.file || is_here(it)))
            .map(|it| it.choices.clone())
            .unwrap_or_default()
    }

    /// Whether an earlier import was of other sheets only.
    pub fn was_passed_over(&self, sheet: &str) -> bool {
        let origins = || {
            self.tables.iter().chain(&self.constants).map(|it| &it.1).filter(|it| self.is_of_this_book(it))
        };
        origins().any(|it| it.other_sheets.iter().any(|it| it == sheet))
            && origins().all(|it| it.sheet != sheet)
    }

    /// For a table that the user names: its workbook is this one.
    pub fn adopt(&mut self, id: Id, shape: BlockShape) -> Match {
        self.books.extend(self.tables.iter().find(|it| it.0 == id).map(|it| it.1.book.clone()));
        Match { id, shape, is_by_origin: false }
    }

    /// Surer signs go first, so that a loose one never takes the table that another block made.
    pub fn match_tables(&mut self, book: &Book, content: &Content, blocks: &[Block]) -> Vec<Option<Match>> {
        let (mut found, mut claimed) = (vec![None; blocks.len()], HashSet::new());
        for pass in 0..3 {
            for (block, found) in blocks.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
                let (sheet, corner) = (&book.pages[block.sheet].title, block.corner().cell());
                let is_it = |(id, origin): &&(Id, Origin)| {
                    let is_alike = || direction(book, content, block, *id).is_some();
                    let is_here = self.is_of_this_book(origin) && origin.sheet == *sheet;
                    origin.shape.is_some()
                        && !claimed.contains(id)
                        && match pass {
                            0 => {
                                origin.sheet == *sheet && origin.block == block.id && (is_here || is_alike())
                            }
                            1 => is_here && origin.cell == corner && is_alike(),
                            _ => {
                                self.has_lost_its_sheet(origin)
                                    && (origin.block == block.id || origin.cell == corner)
                                    && is_alike()
                            }
                        }
                };
                if let Some((id, origin)) = self.tables.iter().find(is_it) {
                    *found = Some(Match {
                        id: *id,
                        shape: origin.shape.unwrap_or(block.shape),
                        is_by_origin: true,
                    });
                    claimed.insert(*id);
                    self.books.insert(origin.book.clone());
                }
            }
        }
        let mut largest: HashMap<usize, &Block> = HashMap::new();
        for block in blocks {
            let best = largest.entry(block.sheet).or_insert(block);
            *best = if (block.is_table(), block.size) > (best.is_table(), best.size) { block } else { best };
        }
        for (block, found) in blocks.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            let title = &book.pages[block.sheet].title;
            let of_sheet =
                [Some(title.clone()), name_for(title), (largest.len() == 1).then(|| self.file.clone())];
            let of_sheet =
                of_sheet.into_iter().flatten().filter(|_| largest[&block.sheet].area == block.area);
            *found = of_sheet.map(|name| (name, true)).chain([(block.id.clone(), false)]).find_map(
                |(name, is_of_sheet)| {
                    let thing =
                        content.named(&name).filter(|it| matches!(it.kind(), Kind::Table | Kind::Curve))?;
                    let shape = direction(book, content, block, thing.id());
                    let shape = shape.or(is_of_sheet.then_some(if block.is_table() {
                        block.shape
                    } else {
                        BlockShape::Down
                    }))?;
                    claimed.insert(thing.id()).then_some(Match { id: thing.id(), shape, is_by_origin: false })
                },
            );
        }
        found
    }
}

/// The way that a block runs if most of its headings name columns of a table.
fn direction(book: &Book, content: &Content, block: &Block, table: Id) -> Option<BlockShape> {
    let (table, area) = (content.table(table)?, block.area);
    let is_column = |text: &str| table.columns().any(|it| is_heading_of(it, text));
    let edges = [
        (BlockShape::Across, Area { right: area.left, ..area }),
        (BlockShape::Down, Area { bottom: area.top, ..area }),
    ];
    let counts = edges.map(|(shape, edge)| {
        let texts: Vec<&str> =
            book.pages[block.sheet].cells_in(edge).take(100).map(|it| it.2.text.as_ref()).collect();
        (shape, texts.iter().filter(|it| is_column(it)).count(), texts.len())
    });
    counts
        .into_iter()
        .filter(|(_, known, all)| *known > 0 && 2 * known > *all)
        .max_by_key(|it| it.1)
        .map(|it| it.0)
}

pub(super) fn is_heading_of(column: &Column, heading: &str) -> bool {
    let name = name::from_label(heading);
    name::same(column.heading(), heading) || name::same(&column.name, &name) || was_called(column, &name)
}
