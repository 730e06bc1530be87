//! What the window draws of a workbook: its sheets with their blocks, and how many formulas stay live.

use std::collections::{BTreeMap, BTreeSet};

use prumo_model::{Content, Id};
use prumo_words::shorten;
use serde::Serialize;
use ts_rs::TS;

use super::book::{Address, Book};
use super::homes::Homes;
use super::layout::{BlockChoice, BlockShape};
use super::plan::{Plan, Planned};
use crate::Notes;
use crate::sheet::{Area, column_letters};

/// Of a long or a wide block, the start and the last line are drawn.
const ROWS_OF_BLOCK: usize = 40;
const COLUMNS_OF_BLOCK: usize = 30;
const MOST_ROWS: usize = 250;
const MOST_COLUMNS: usize = 80;
const MOST_CELLS: usize = 100_000;
const LONGEST_TEXT: usize = 40;
const LONGEST_FORMULA: usize = 300;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct WorkbookPreview {
    pub sheets: Vec<SheetPreview>,
    /// Such as "1,240 of 1,251 formulas stay live". Empty if there are none.
    pub summary: String,
    pub has_frozen: bool,
    /// Those that were given, or else those of the last import.
    pub choices: Vec<BlockChoice>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SheetPreview {
    pub title: String,
    /// The numbers of the rows that are drawn.
    pub rows: Vec<u32>,
    /// The columns that are drawn, from 0, with their letters.
    pub columns: Vec<(u32, String)>,
    pub cells: Vec<CellPreview>,
    pub blocks: Vec<BlockPreview>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CellPreview {
    pub row: u32,
    pub column: u32,
    pub text: String,
    pub is_number: bool,
    pub formula: Option<String>,
    /// Why its formula keeps only its value.
    pub frozen: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BlockPreview {
    pub id: String,
    pub name: String,
    pub shape: BlockShape,
    /// Such as `B2:F40`.
    pub range: String,
    /// Its first and its last.
    pub rows: [u32; 2],
    pub columns: [u32; 2],
    pub is_update: bool,
    pub summary: String,
    pub has_frozen: bool,
    /// Its computed columns and its constants, each with its formula or its value.
    pub made: Vec<(String, String)>,
    pub notes: Vec<String>,
}

/// What the import made.
pub(super) struct Made<'a> {
    pub content: &'a Content,
    pub homes: &'a Homes,
    /// Each formula, with the cause if it is frozen.
    pub formulas: &'a BTreeMap<Address, Option<&'a str>>,
    pub notes: &'a Notes,
}

pub(super) fn summary<'a>(formulas: impl Iterator<Item = &'a Option<&'a str>>) -> String {
    let (live, all) =
        formulas.fold((0, 0), |(live, all), frozen| (live + usize::from(frozen.is_none()), all + 1));
    match all {
        0 => String::new(),
        _ => format!(
            "{} of {} {} live",
            prumo_words::grouped(live),
            prumo_words::counted(all, "formula"),
            if live == 1 || all == 1 { "stays" } else { "stay" }
        ),
    }
}

/// Without `made`, as when the import is refused, it has only the layout.
pub(super) fn of(book: &Book, plan: &Plan, made: Option<&Made<'_>>) -> WorkbookPreview {
    let sheets = plan.blocks.chunk_by(|a, b| a.block.sheet == b.block.sheet);
    let share = MOST_CELLS / sheets.clone().count().max(1);
    WorkbookPreview {
        sheets: sheets.map(|blocks| sheet(book, blocks, made, share)).collect(),
        summary: made.map(|it| summary(it.formulas.values())).unwrap_or_default(),
        has_frozen: made.is_some_and(|it| it.formulas.values().any(Option::is_some)),
        choices: plan.choices.clone(),
    }
}

fn sheet(book: &Book, blocks: &[Planned], made: Option<&Made<'_>>, most_cells: usize) -> SheetPreview {
    let (sheet, areas) = (blocks[0].block.sheet, || blocks.iter().map(|it| it.block.area));
    let drawn = |spans: Vec<[usize; 2]>, lowest: usize, each: usize, most: usize| -> Vec<usize> {
        let each = each.min(most / spans.len()).max(3);
        let lines = spans.iter().flat_map(|&[first, last]| {
            (first.saturating_sub(2).max(lowest)..=last.min(first + each)).chain([last])
        });
        // Where all of it fits, nothing is left out.
        let last = spans.iter().map(|it| it[1]).max().filter(|last| *last < most);
        last.map_or_else(
            || lines.collect::<BTreeSet<_>>().into_iter().take(most).collect(),
            |last| (lowest..=last).collect(),
        )
    };
    let columns = drawn(areas().map(|it| [it.left, it.right]).collect(), 0, COLUMNS_OF_BLOCK, MOST_COLUMNS);
    let mut rows = drawn(areas().map(|it| [it.top, it.bottom]).collect(), 1, ROWS_OF_BLOCK, MOST_ROWS);
    rows.truncate((most_cells / columns.len().max(1)).max(3));
    let cell = |at: Address| {
        let cell = book.cell(at)?;
        let frozen = made.and_then(|it| *it.formulas.get(&at)?);
        Some(CellPreview {
            row: at.row as u32,
            column: at.column as u32,
            text: book.shown(at, LONGEST_TEXT),
            is_number: cell.is_stored_number(),
            formula: book.formula(at).map(|it| shorten(&book.formula_text(it), LONGEST_FORMULA)),
            frozen: frozen.map(str::to_owned),
        })
    };
    let addresses =
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| Address { sheet, row, column }));
    SheetPreview {
        title: book.pages[sheet].title.clone(),
        cells: addresses.filter_map(cell).collect(),
        rows: rows.iter().map(|it| *it as u32).collect(),
        columns: columns.iter().map(|it| (*it as u32, column_letters(*it))).collect(),
        blocks: blocks.iter().filter_map(|it| block(book, it, made)).collect(),
    }
}

/// `None` for words that give nothing, such as a note.
fn block(book: &Book, planned: &Planned, made: Option<&Made<'_>>) -> Option<BlockPreview> {
    let (block, Area { top, bottom, left, right }) = (&planned.block, planned.block.area);
    let addresses = book.pages[block.sheet].formulas_in(block.area).map(|(&(row, column), _)| Address {
        sheet: block.sheet,
        row,
        column,
    });
    let formulas: Vec<&Option<&str>> = addresses.filter_map(|at| made?.formulas.get(&at)).collect();
    let things = made.map(|it| things_in(book, planned, it)).unwrap_or_default();
    let is_empty =
        made.is_some() && block.shape == BlockShape::Constants && things.is_empty() && block.size == 1;
    (!is_empty).then(|| BlockPreview {
        id: block.id.clone(),
        name: planned.name.clone(),
        shape: if planned.is_taken { block.shape } else { BlockShape::LeftOut },
        range: block.area.to_string(),
        rows: [top as u32, bottom as u32],
        columns: [left as u32, right as u32],
        is_update: planned.found.is_some(),
        has_frozen: formulas.iter().any(|it| it.is_some()),
        summary: summary(formulas.into_iter()),
        made: things,
        notes: made.filter(|_| block.is_table()).map(|it| it.notes.about(&planned.name)).unwrap_or_default(),
    })
}

fn things_in(
    book: &Book,
    Planned { block, name, is_taken, .. }: &Planned,
    made: &Made<'_>,
) -> Vec<(String, String)> {
    let table = made
        .content
        .named(name)
        .and_then(|it| made.content.table(it.id()))
        .filter(|_| *is_taken && block.is_table());
    let columns = table
        .iter()
        .flat_map(|it| it.columns())
        .filter_map(|it| Some((it.name.clone(), it.formula.as_ref()?.text.clone())));
    let constant = |(at, id): (Address, Id)| {
        let constant = made.content.constant(id)?;
        Some((
            constant.name.clone(),
            constant.value.formula().map_or_else(|| book.shown(at, LONGEST_TEXT), |it| it.text.clone()),
        ))
    };
    let within =
        made.homes.constants.iter().filter(|it| it.at.sheet == block.sheet && block.area.meets(it.at.area()));
    let all = columns.chain(within.map(|it| (it.at, it.id)).filter_map(constant));
    all.map(|(name, text)| (name, shorten(&text, LONGEST_FORMULA))).collect()
}
