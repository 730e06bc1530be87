//! Parts each sheet into blocks of cells, and guesses what each is.

mod choices;
mod naming;
mod row;
mod shape;
mod stacks;

pub(super) use choices::apply;
pub use choices::{BlockChoice, BlockShape, Split};
pub(super) use naming::{identify, name_for};
pub(super) use shape::{has_headings, is_form};

use super::book::{Address, Book};
use crate::frame;
use crate::sheet::Area;

/// A sheet in more pieces than this has no layout that anyone would recognise, and comes in as one grid.
const MOST_BLOCKS: usize = 300;
const DEEPEST_CUT: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub sheet: usize,
    pub area: Area,
    pub shape: BlockShape,
    /// Its name by the workbook alone, by which choices and later imports know it.
    pub id: String,
    /// The words above it.
    pub title: Option<String>,
    /// For a part that was split off with no headings: the way that its table ran, and the line of that one's headings.
    pub headings: Option<(BlockShape, usize)>,
    /// How many of its cells are filled.
    pub size: usize,
}

impl Block {
    pub fn new(book: &Book, sheet: usize, area: Area, is_alone: bool) -> Self {
        let (shape, size) =
            (shape::guess(book, sheet, area, is_alone), book.pages[sheet].cells_in(area).count());
        Self { sheet, area, shape, id: String::new(), title: None, headings: None, size }
    }

    pub fn corner(&self) -> Address {
        Address { sheet: self.sheet, row: self.area.top, column: self.area.left }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.shape, BlockShape::Down | BlockShape::Across | BlockShape::Grid)
    }
}

/// Sheet by sheet, and from the top left.
pub(super) fn find(book: &Book) -> Vec<Block> {
    (0..book.pages.len()).flat_map(|sheet| on_sheet(book, sheet)).collect()
}

fn on_sheet(book: &Book, sheet: usize) -> Vec<Block> {
    let page = &book.pages[sheet];
    let cutter = Cutter { book, sheet, named: Vec::new() };
    let Some(all) = cutter.bounds(page.used) else { return Vec::new() };
    let whole = |shape| vec![Block { shape, ..Block::new(book, sheet, all, true) }];
    if frame::is_marked(&page.sheet.lines) {
        return whole(if frame::is_turned(&page.sheet.lines) {
            BlockShape::Across
        } else {
            BlockShape::Down
        });
    }
    let mut named: Vec<Area> = Vec::new();
    for table in book.tables.iter().filter(|it| it.sheet == sheet) {
        named.extend(cutter.bounds(table.area).filter(|area| !named.iter().any(|it| it.meets(*area))));
    }
    let (cutter, mut areas) = (Cutter { named, ..cutter }, Vec::new());
    cutter.cut(all, 0, &mut areas);
    if areas.len() + cutter.named.len() > MOST_BLOCKS {
        return whole(BlockShape::Grid);
    }
    let is_alone = areas.iter().filter(|it| it.right > it.left).count() <= 1 && cutter.named.is_empty();
    let mut blocks: Vec<Block> = areas.iter().map(|area| Block::new(book, sheet, *area, is_alone)).collect();
    blocks.sort_by_key(|it| (it.area.top, it.area.left));
    join_across_spacers(book, &mut blocks);
    let as_table = |area: &Area| Block { shape: BlockShape::Down, ..Block::new(book, sheet, *area, true) };
    blocks.extend(cutter.named.iter().map(as_table));
    blocks.sort_by_key(|it| (it.area.top, it.area.left));
    blocks
}

struct Cutter<'a> {
    book: &'a Book,
    sheet: usize,
    /// The tables that the workbook itself marks out.
    named: Vec<Area>,
}

impl Cutter<'_> {
    fn cells(&self, area: Area) -> impl Iterator<Item = Address> {
        let cells = self.book.pages[self.sheet].cells_in(area);
        let addresses = cells.map(|(row, column, _)| Address { sheet: self.sheet, row, column });
        addresses.filter(|at| !self.named.iter().any(|it| it.meets(at.area())))
    }

    fn bounds(&self, area: Area) -> Option<Area> {
        self.cells(area).map(Address::area).reduce(Area::around)
    }

    /// Empty columns part an area, and so do the headings of a new table, and then each part is cut again.
    fn cut(&self, area: Area, depth: usize, found: &mut Vec<Area>) {
        let mut is_used = vec![false; area.right - area.left + 1];
        self.cells(area).for_each(|at| is_used[at.column - area.left] = true);
        let (mut parts, mut left) = (Vec::new(), area.left);
        for run in is_used.chunk_by(|a, b| a == b) {
            parts.extend(run[0].then_some(Area { left, right: left + run.len() - 1, ..area }));
            left += run.len();
        }
        if let [only] = parts[..]
            && let Some(left) = shape::next_table(self.book, self.sheet, only, &self.named)
        {
            parts = vec![Area { right: left - 1, ..only }, Area { left, ..only }];
        } else if let [only] = parts[..] {
            parts = stacks::find(self.book, self.sheet, only, &self.named);
        }
        for part in parts.into_iter().filter_map(|part| self.bounds(part)) {
            match part == area || depth == DEEPEST_CUT || found.len() > MOST_BLOCKS {
                true => found.extend(self.around_named(part)),
                false => self.cut(part, depth + 1, found),
            }
        }
    }

    /// An area without the named tables that reach into it.
    fn around_named(&self, area: Area) -> Vec<Area> {
        let Some(table) = self.named.iter().find(|it| it.meets(area)) else { return vec![area] };
        let beside = Area { top: table.top.max(area.top), bottom: table.bottom.min(area.bottom), ..area };
        let sides = [
            (table.top > area.top).then(|| Area { bottom: table.top - 1, ..area }),
            (table.left > area.left).then(|| Area { right: table.left - 1, ..beside }),
            (table.right < area.right).then(|| Area { left: table.right + 1, ..beside }),
            (table.bottom < area.bottom).then(|| Area { top: table.bottom + 1, ..area }),
        ];
        sides
            .into_iter()
            .flatten()
            .filter_map(|it| self.bounds(it))
            .flat_map(|it| self.around_named(it))
            .collect()
    }
}

/// An empty column may be only a spacer inside one table.
fn join_across_spacers(book: &Book, blocks: &mut Vec<Block>) {
    let mut at = 0;
    while let [left, right, ..] = &blocks[at.min(blocks.len())..] {
        let both = left.area.around(right.area);
        let is_clear = blocks.iter().all(|it| !it.area.meets(both) || both.around(it.area) == both);
        if is_clear && shape::continues(book, left, right) {
            let joined = Block { shape: BlockShape::Down, ..Block::new(book, left.sheet, both, true) };
            blocks.retain(|it| !it.area.meets(both));
            blocks.insert(at, joined);
        } else {
            at += 1;
        }
    }
}
