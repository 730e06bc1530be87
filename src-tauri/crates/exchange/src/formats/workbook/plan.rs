//! Which blocks of a workbook are imported, and into what.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{Content, Id, Kind, Thing};
use prumo_words::{MOST_NAMED, listed};

use super::book::{Address, Book};
use super::layout::{self, Block, BlockChoice, BlockShape, name_for};
use super::matching::{Known, Match};
use crate::sheet::Area;
use crate::{ImportError, ImportOptions, Notes};

pub(super) struct Planned {
    pub block: Block,
    /// That of its table.
    pub name: String,
    pub found: Option<Match>,
    pub is_taken: bool,
    /// The options that speak of one table are for this one.
    pub is_main: bool,
}

pub(super) struct Plan {
    /// Sheet by sheet.
    pub blocks: Vec<Planned>,
    pub choices: Vec<BlockChoice>,
    pub known: Known,
    /// Only one table was asked for.
    pub is_partial: bool,
}

impl Planned {
    pub fn table(&self) -> Option<Id> {
        self.found.map(|it| it.id)
    }
}

/// `file` is the name that the file's own gives.
pub(super) fn make(
    book: &Book,
    content: &Content,
    file: &str,
    options: &ImportOptions,
) -> Result<Plan, ImportError> {
    let mut blocks = layout::find(book);
    layout::identify(book, &mut blocks, file);
    let mut known = Known::new(book, content, file);
    let (is_all, given) = (options.sheet.as_deref() == Some(ImportOptions::ALL_SHEETS), options.given_name());
    let sheet = options
        .sheet
        .as_deref()
        .filter(|_| !is_all)
        .map(|wanted| find_sheet(book, &blocks, wanted))
        .transpose()?;
    let wants_one = !is_all && (given.is_some() || options.speaks_of_one_table());

    let mut choices = options.blocks.clone().unwrap_or_else(|| known.choices(book, &blocks));
    if options.blocks.is_none() && (wants_one || options.sheet.is_some()) {
        choices.iter_mut().for_each(|it| it.shape = it.shape.filter(|shape| *shape != BlockShape::LeftOut));
    }
    layout::apply(book, &mut blocks, &mut choices);
    let matches = known.match_tables(book, content, &blocks);
    let planned =
        |(block, found)| Planned { block, name: String::new(), found, is_taken: false, is_main: false };
    let mut blocks: Vec<Planned> = blocks.into_iter().zip(matches).map(planned).collect();
    let is_chosen =
        |it: &Planned| choices.iter().find(|choice| choice.is_for(book, &it.block)).and_then(|it| it.shape);
    for planned in &mut blocks {
        planned.block.shape =
            is_chosen(planned).or(planned.found.map(|it| it.shape)).unwrap_or(planned.block.shape);
    }

    let tables = blocks.iter().filter(|it| it.block.is_table()).count();
    let is_partial = wants_one && (tables > 1 || given.is_some() || options.range.is_some());
    if wants_one {
        let target = given.as_deref().and_then(|it| content.named(it)).map(Thing::id);
        let sheet = sheet.or_else(|| find_sheet(book, &blocks_of(&blocks), given.as_deref()?).ok());
        let rank = |it: &Planned| {
            (
                target.is_some() && it.table() == target,
                it.block.is_table(),
                !book.pages[it.block.sheet].is_hidden,
                it.block.size,
            )
        };
        let main = (0..blocks.len())
            .filter(|at| sheet.is_none_or(|it| it == blocks[*at].block.sheet))
            .rev()
            .max_by_key(|at| rank(&blocks[*at]));
        make_main(book, &mut blocks, main.ok_or(ImportError::Empty)?, options)?;
    } else if options.speaks_of_one_table() || options.header_row.is_some() || options.transposed {
        for sheet in 0..book.pages.len() {
            let on_sheet = (0..blocks.len()).filter(|at| blocks[*at].block.sheet == sheet);
            let main = on_sheet.rev().max_by_key(|at| (blocks[*at].block.is_table(), blocks[*at].block.size));
            main.map_or(Ok(()), |main| make_main(book, &mut blocks, main, options))?;
        }
    }
    for planned in &mut blocks {
        let is_asked_for = match sheet {
            _ if is_partial => planned.is_main,
            Some(sheet) => planned.block.sheet == sheet,
            None => is_all || !known.was_passed_over(&book.pages[planned.block.sheet].title),
        };
        planned.is_taken = planned.block.shape != BlockShape::LeftOut
            && (is_asked_for || (options.blocks.is_some() && is_chosen(planned).is_some()));
    }
    take_what_is_read(book, &mut blocks);
    name_tables(book, content, &mut blocks, &choices, given.filter(|_| wants_one), &mut known);
    Ok(Plan { blocks, choices, known, is_partial })
}

fn blocks_of(planned: &[Planned]) -> Vec<Block> {
    planned.iter().map(|it| it.block.clone()).collect()
}

fn find_sheet(book: &Book, blocks: &[Block], wanted: &str) -> Result<usize, ImportError> {
    let mut sheets: Vec<usize> = blocks.iter().map(|it| it.sheet).collect();
    sheets.dedup();
    let title = |sheet: &usize| book.pages[*sheet].title.as_str();
    let is_close = |sheet: &&usize| name::same(&name::from_label(title(sheet)), &name::from_label(wanted));
    sheets.iter().find(|it| title(it) == wanted).or_else(|| sheets.iter().find(is_close)).copied().ok_or_else(
        || {
            let titles = listed(&sheets.iter().map(title).collect::<Vec<_>>(), MOST_NAMED);
            ImportError::BadOption(format!(
                "There is no sheet {wanted} with anything in it. The file has {titles}."
            ))
        },
    )
}

/// Makes a block the table that the options speak of, with the cells and the direction that they give.
fn make_main(
    book: &Book,
    blocks: &mut Vec<Planned>,
    at: usize,
    options: &ImportOptions,
) -> Result<(), ImportError> {
    let Block { sheet, area: own, shape, .. } = blocks[at].block;
    let area = match options.area()? {
        Some(area) => {
            let cells = book.pages[sheet]
                .cells_in(area)
                .map(|(row, column, _)| Address { sheet, row, column }.area());
            cells
                .reduce(Area::around)
                .ok_or_else(|| ImportError::BadOption("That range of cells is empty.".to_owned()))?
        }
        None => match options.header_row.filter(|row| *row > 0 && !options.transposed) {
            Some(row) => Area { top: own.top.min(row), ..own },
            None => own,
        },
    };
    let is_across =
        options.transposed || (shape == BlockShape::Across && area == own && options.header_row.is_none());
    let main = &mut blocks[at];
    (main.is_main, main.block.area) = (true, area);
    main.block.shape = if is_across { BlockShape::Across } else { BlockShape::Down };
    main.found = main.found.filter(|it| !it.is_by_origin || area.meets(own));
    blocks.retain(|it| it.is_main || it.block.sheet != sheet || !it.block.area.meets(area));
    Ok(())
}

/// A formula stays live only if what it reads comes along.
fn take_what_is_read(book: &Book, blocks: &mut [Planned]) {
    let (mut waiting, mut others): (Vec<usize>, Vec<usize>) =
        (0..blocks.len()).partition(|at| blocks[*at].is_taken);
    others.retain(|at| blocks[*at].block.shape != BlockShape::LeftOut);
    while let Some(at) = waiting.pop().filter(|_| !others.is_empty()) {
        let Block { sheet, area, .. } = blocks[at].block;
        for (&(row, column), formula) in book.pages[sheet].formulas_in(area) {
            for reference in book.references(formula) {
                let read = reference.area(Address { sheet, row, column });
                let is_read = |at: &mut usize| {
                    blocks[*at].block.sheet == reference.sheet && blocks[*at].block.area.meets(read)
                };
                waiting.extend(others.extract_if(.., is_read));
            }
        }
        waiting.iter().for_each(|at| blocks[*at].is_taken = true);
    }
}

fn name_tables(
    book: &Book,
    content: &Content,
    blocks: &mut [Planned],
    choices: &[BlockChoice],
    given: Option<String>,
    known: &mut Known,
) {
    let asked = |it: &Planned| {
        let chosen =
            choices.iter().find(|choice| choice.is_for(book, &it.block)).and_then(|it| it.name.as_deref());
        given.clone().filter(|_| it.is_main).or(chosen.map(name::normalize)).filter(|name| !name.is_empty())
    };
    let mut taken: HashSet<String> =
        blocks.iter().filter_map(asked).map(|it| name::fold(&it).into()).collect();
    let mut claimed = HashSet::new();
    for at in 0..blocks.len() {
        let Planned { block, found, .. } = &blocks[at];
        let (name, found) = match (asked(&blocks[at]), found) {
            (Some(name), _) if claimed.insert(name::fold(&name).into_owned()) => {
                let existing =
                    content.named(&name).filter(|it| matches!(it.kind(), Kind::Table | Kind::Curve));
                let by_name = existing.map(|it| known.adopt(it.id(), block.shape));
                (name, found.filter(|it| Some(it.id) == existing.map(Thing::id)).or(by_name))
            }
            (None, Some(found))
                if let Some(name) =
                    content.name_of(found.id).filter(|it| !taken.contains(&*name::fold(it))) =>
            {
                (name.to_owned(), Some(*found))
            }
            (asked, _) => {
                let is_shared = blocks
                    .iter()
                    .any(|it| it.block.sheet != block.sheet && name::same(&it.block.id, &block.id));
                let sheet = name_for(&book.pages[block.sheet].title)
                    .filter(|it| is_shared && !name::same(it, &block.id));
                let plain = asked.unwrap_or_else(|| {
                    sheet.map_or_else(|| block.id.clone(), |it| format!("{it}_{}", block.id))
                });
                (
                    name::unused(&plain, |name| {
                        content.named(name).is_some() || taken.contains(&*name::fold(name))
                    }),
                    None,
                )
            }
        };
        taken.extend(blocks[at].block.is_table().then(|| name::fold(&name).into()));
        (blocks[at].name, blocks[at].found) = (name, found);
    }
}

impl Plan {
    pub fn taken(&self) -> impl Iterator<Item = &Planned> {
        self.blocks.iter().filter(|it| it.is_taken)
    }

    /// The titles of the sheets with something in them that are imported, or else of the others.
    pub fn sheets<'a>(&self, book: &'a Book, are_taken: bool) -> Vec<&'a str> {
        let sheets = self.blocks.chunk_by(|a, b| a.block.sheet == b.block.sheet);
        let wanted = sheets.filter(|blocks| blocks.iter().any(|it| it.is_taken) == are_taken);
        wanted.map(|blocks| book.pages[blocks[0].block.sheet].title.as_str()).collect()
    }

    /// Names what was not asked for.
    pub fn note_the_rest(&self, book: &Book, options: &ImportOptions, notes: &mut Notes) {
        let others = self.sheets(book, false);
        if !others.is_empty() && options.sheet.is_none() && options.blocks.is_none() {
            let (read, others) = (listed(&self.sheets(book, true), MOST_NAMED), listed(&others, MOST_NAMED));
            let text =
                format!("Read {read}, and not {others}. You can choose another sheet, or all of them.");
            notes.offer("--sheet NAME or --sheet '*'", text);
        }
        let Some(main) = self.taken().find(|it| it.is_main && self.is_partial && options.range.is_none())
        else {
            return;
        };
        let beside = self
            .blocks
            .iter()
            .filter(|it| !it.is_taken && it.block.sheet == main.block.sheet && it.block.size > 1);
        let beside: Vec<String> = beside.map(|it| it.block.area.to_string()).collect();
        if !beside.is_empty() {
            let (area, beside) = (main.block.area, listed(&beside, MOST_NAMED));
            notes.offer(
                "--range",
                format!(
                    "Read the cells {area}, and not those apart from them: {beside}. You can choose others."
                ),
            );
        }
    }
}
