//! Names each block by what the workbook says of it.

use prumo_formula::name;

use super::super::book::{Address, Book};
use super::Block;
use crate::frame::is_comment;
use crate::sheet::{Area, Cell};
use crate::table::promises_key;

const NAME_LENGTH: usize = 48;
/// Longer words above a block are a note on it.
const TITLE_LENGTH: usize = 60;
/// What spreadsheets call a new sheet or table, before its number.
const UNNAMED: &[&str] = &[
    "sheet",
    "table",
    "hoja",
    "tabla",
    "feuil",
    "feuille",
    "tableau",
    "tabelle",
    "planilha",
    "folha",
    "tabela",
    "foglio",
    "blad",
    "arkusz",
    "munka",
    "list",
    "sayfa",
    "лист",
    "таблица",
    "工作表",
    "シート",
    "시트",
];

/// A name for a label, cut after a whole word. `None` if it has no letters.
pub(in super::super) fn name_for(label: &str) -> Option<String> {
    let name = name::from_label(label);
    let cut =
        name.char_indices().nth(NAME_LENGTH).map(|(end, _)| &name[..name[..end].rfind('_').unwrap_or(end)]);
    Some(cut.unwrap_or(&name).to_owned()).filter(|it| it.contains(char::is_alphabetic))
}

fn is_unnamed(title: &str) -> bool {
    let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < title.len() && UNNAMED.contains(&name::fold(stem.trim_end()).as_ref())
}

/// Gives each block its title, and an id that no other on its sheet has. `file` is the name that the file's own gives.
pub(in super::super) fn identify(book: &Book, blocks: &mut [Block], file: &str) {
    let ranges: Vec<_> = book.named_ranges().collect();
    let is_one_sheet = blocks.iter().all(|it| it.sheet == blocks[0].sheet);
    for blocks in blocks.chunk_by_mut(|a, b| a.sheet == b.sheet) {
        let taken: Vec<Area> = blocks.iter().filter(|it| it.size > 1).map(|it| it.area).collect();
        blocks.iter_mut().for_each(|block| block.title = title(book, block, &taken));
        let (sheet_title, tables) =
            (&book.pages[blocks[0].sheet].title, blocks.iter().filter(|it| it.is_table()).count());
        let is_after_file = is_one_sheet && (tables == 1 || is_unnamed(sheet_title));
        let sheet = name_for(sheet_title).filter(|_| !is_after_file).unwrap_or_else(|| file.to_owned());
        // Numbers names a sheet after its table, as in "Sheet 2 - Prices".
        let is_short_for_sheet =
            |name: &str| sheet.ends_with(&format!("_{}", name::fold(name))) && !is_after_file;
        let own = |block: &Block| {
            let mut named =
                book.tables.iter().filter(|it| it.sheet == block.sheet && it.area.meets(block.area));
            let rows = Area { top: block.area.top + 1, ..block.area };
            let range = ranges
                .iter()
                .find(|(_, sheet, area)| *sheet == block.sheet && [block.area, rows].contains(area));
            let names = [
                named.find(|it| !is_unnamed(&it.name)).map(|it| &*it.name),
                block.title.as_deref(),
                range.map(|it| it.0),
            ];
            names
                .into_iter()
                .flatten()
                .find_map(name_for)
                .filter(|name| tables > 1 || !block.is_table() || is_short_for_sheet(name))
        };
        let corner =
            |block: &Block| first_heading(book, block).filter(|it| !promises_key(it)).and_then(name_for);
        let untitled: Vec<Option<String>> =
            blocks.iter().filter(|it| it.is_table() && own(it).is_none()).map(corner).collect();
        let by_corner = |block: &Block| {
            let is_distinct = |name: &String| untitled.iter().flatten().filter(|it| *it == name).count() == 1;
            corner(block).filter(|name| untitled.len() > 1 && is_distinct(name))
        };
        let mut ids: Vec<String> = Vec::new();
        for block in blocks.iter() {
            let plain = match block.is_table() {
                true => own(block).or_else(|| by_corner(block)).unwrap_or_else(|| sheet.clone()),
                false => format!("{}_constants", own(block).unwrap_or_else(|| sheet.clone())),
            };
            ids.push(name::unused(&plain, |id| ids.iter().any(|it| name::same(it, id))));
        }
        blocks.iter_mut().zip(ids).for_each(|(block, id)| block.id = id);
    }
}

/// The only words in one of the two rows above a block.
fn title(book: &Book, &Block { sheet, area, .. }: &Block, taken: &[Area]) -> Option<String> {
    (area.top.saturating_sub(2).max(1)..area.top).rev().find_map(|row| {
        let mut cells = book.pages[sheet].cells_in(Area { top: row, bottom: row, ..area });
        let at = cells.next().filter(|_| cells.next().is_none()).map(|(row, column, _)| Address {
            sheet,
            row,
            column,
        })?;
        let words = book.words(at).filter(|it| it.chars().count() <= TITLE_LENGTH && !is_comment(it))?;
        (!taken.iter().any(|it| it.meets(at.area()))).then(|| words.to_owned())
    })
}

/// That of the first column, or of the second where the first only numbers the rows.
fn first_heading<'a>(book: &'a Book, block: &Block) -> Option<&'a str> {
    let corner = block.corner();
    let is_numbered =
        book.cell(Address { row: corner.row + 1, ..corner }).is_some_and(Cell::is_stored_number);
    book.words(corner)
        .or_else(|| book.words(Address { column: corner.column + 1, ..corner }).filter(|_| is_numbered))
}
