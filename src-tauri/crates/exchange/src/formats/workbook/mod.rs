//! xlsx, xlsb, xls and ods. First every cell gets one home in the project, and then every formula is translated.

mod book;
mod checking;
mod expression;
mod framing;
mod homes;
mod kept_rows;
mod key_texts;
mod labelled;
mod layout;
mod load;
mod matching;
mod named_tables;
mod ods;
mod origin;
mod placing;
mod plan;
mod preview;
mod renaming;
mod tables;
mod translate;
mod writing;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use prumo_model::{Draft, Entry, Kind, Table};
use prumo_words::counted;

pub(crate) use self::key_texts::follow_renamed_rows;
pub use self::layout::{BlockChoice, BlockShape, Split};
pub use self::origin::at_address;
pub use self::preview::WorkbookPreview;

use self::book::{Address, Book};
use self::homes::{Home, Homes};
use self::plan::Plan;
use self::translate::Translations;
use self::writing::Writer;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportReport};

/// Where a workbook's cells went, each under an address such as `Mobs!B3`.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct CellMap {
    /// Each with its REF.
    pub cells: serde_json::Map<String, serde_json::Value>,
    /// The formulas that kept only their values, each with the cause.
    pub frozen: serde_json::Map<String, serde_json::Value>,
}

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    // Calamine panics on some damaged files. Nothing that it was working on is used again.
    let book = catch_unwind(AssertUnwindSafe(|| load::book(source)));
    let Some(mut book) = book.map_err(|_| load::broken("it is damaged"))?? else { return Ok(None) };
    book.parse_formulas(source)?;
    let file = source.name_in(draft.content()).unwrap_or_else(|| "table".to_owned());
    source.interpretation().sheets =
        book.pages.iter().filter(|it| !it.sheet.lines.is_empty()).map(|it| it.title.clone()).collect();
    let plan = plan::make(&book, draft.content(), &file, options)?;
    describe(&book, &plan, source, options);

    let mut report = ImportReport::default();
    plan.note_the_rest(&book, options, &mut report.notes);
    let mut homes = placing::place(draft, &book, &plan, source, options, &mut report)?;
    if report.items.is_empty() && options.blocks.is_none() {
        return Err(ImportError::Empty);
    }
    key_texts::link(draft, &book, &mut homes)?;
    let (mut translations, links) = translate::all(&book, &mut homes, draft.content(), source)?;
    key_texts::respell_all(draft.content(), &homes, &mut translations);
    links.store(draft, &homes)?;
    let unchecked = match translations.is_empty() {
        true => 0,
        false => checking::check(&book, &homes, draft.content(), &mut translations, source)?,
    };
    source.report("Writing the formulas", 0.9)?;
    write(draft, &Writer { book: &book, homes: &homes, translations: &translations }, &mut report)?;
    count_changes(draft, &homes, &mut report);
    kept_rows::note(draft.content(), &homes, &translations, &mut report.notes);

    let formulas: BTreeMap<Address, Option<&str>> = translations
        .iter()
        .map(|(home, it)| (homes.address(*home), it.as_ref().err().map(String::as_str)))
        .collect();
    if !formulas.is_empty() {
        report.summary = Some(preview::summary(formulas.values()));
    }
    if unchecked > 0 {
        report.notes.push(format!(
            "{} could not be checked, as the workbook has no stored value.",
            counted(unchecked, "formula")
        ));
    }
    let made =
        preview::Made { content: draft.content(), homes: &homes, formulas: &formulas, notes: &report.notes };
    source.interpretation().workbook = Some(preview::of(&book, &plan, Some(&made)));
    show_formulas(draft, &book, &homes, source);
    report.map = options.maps_cells.then(|| cell_map(draft, &book, &homes, &translations));
    Ok(Some(report))
}

/// Sets down the layout first, so that the window can offer it to be corrected even if the import is refused.
fn describe(book: &Book, plan: &Plan, source: &ImportFile<'_>, options: &ImportOptions) {
    let mut interpretation = source.interpretation();
    interpretation.sheet = Some(match plan.sheets(book, true)[..] {
        [only] => only.to_owned(),
        _ => options.sheet.clone().unwrap_or_else(|| ImportOptions::ALL_SHEETS.to_owned()),
    });
    interpretation.workbook = Some(preview::of(book, plan, None));
}

fn write(draft: &mut Draft<'_>, writer: &Writer<'_>, report: &mut ImportReport) -> Result<(), ImportError> {
    for (at, table) in writer.homes.tables.iter().enumerate() {
        let start = report.notes.count();
        for column in (0..table.columns.len()).filter(|it| table.columns[*it].is_exact) {
            writer.write_column(draft, at, column, &mut report.notes)?;
        }
        report.notes.attribute(start, &table.name);
    }
    Ok(writer.write_constants(draft, &mut report.notes)?)
}

/// The counts of rows were taken before the formulas and the constants' values were written.
fn count_changes(draft: &Draft<'_>, homes: &Homes, report: &mut ImportReport) {
    let (old, new) = (draft.base(), draft.content());
    let differ =
        |a: &Entry, b: &Entry| a.formula().zip(b.formula()).map_or(a != b, |(a, b)| a.text != b.text);
    for item in &mut report.items {
        if item.kind == Kind::Constant {
            let values = old.constant(item.id).zip(new.constant(item.id));
            item.count(item.is_new, values.is_some_and(|(old, new)| differ(&old.value, &new.value)));
        } else if let Some(placed) = homes.tables.iter().find(|it| it.id == item.id)
            && let Some((old, new)) = old.table(item.id).zip(new.table(item.id))
        {
            let rows = placed.rows.iter().filter_map(|it| old.row(it.id).zip(new.row(it.id)));
            let text =
                |table: &Table, id| table.column(id).and_then(|it| Some(it.formula.as_ref()?.text.clone()));
            let columns = placed.columns.iter().map(|it| it.id);
            let rewritten: Vec<_> = columns.filter(|id| text(old, *id) != text(new, *id)).collect();
            let changed = rows
                .filter(|(a, b)| {
                    new.columns().any(|it| differ(old.entry(a, it.id), new.entry(b, it.id)))
                        || rewritten.iter().any(|id| *new.entry(b, *id) == Entry::Blank)
                })
                .count() as u32;
            (item.changed, item.unchanged) =
                (changed, (item.changed + item.unchanged).saturating_sub(changed));
        }
    }
}

/// The preview of a single table's first rows was made while its formula cells were empty.
fn show_formulas(draft: &Draft<'_>, book: &Book, homes: &Homes, source: &ImportFile<'_>) {
    let Some(placed) = homes.shown.map(|at| &homes.tables[at]) else { return };
    for shown in &mut source.interpretation().columns {
        let Some(column) = placed.columns.iter().position(|it| it.is_exact && it.name == shown.name) else {
            continue;
        };
        let own = draft.content().table(placed.id).and_then(|it| it.column(placed.columns[column].id));
        shown.formula = own.and_then(|it| Some(it.formula.as_ref()?.text.clone()));
        for (row, cell) in shown.cells.iter_mut().enumerate().take(placed.rows.len()) {
            *cell = Entry::Text(book.shown(placed.address(row, column), usize::MAX).into());
        }
    }
}

fn cell_map(draft: &Draft<'_>, book: &Book, homes: &Homes, translations: &Translations) -> CellMap {
    let cells = homes.tables.iter().enumerate().flat_map(|(table, placed)| {
        (0..placed.rows.len()).flat_map(move |row| {
            (0..placed.columns.len()).map(move |column| Home::Cell { table, column, row })
        })
    });
    let mut all: Vec<(Address, Home)> = cells
        .chain((0..homes.constants.len()).map(Home::Constant))
        .map(|it| (homes.address(it), it))
        .collect();
    all.sort_unstable();
    let mut map = CellMap::default();
    for (at, home) in all {
        let (address, (id, field)) = (book.address_text(at), homes.slot(home));
        if let Some(Err(cause)) = translations.get(&home) {
            map.frozen.insert(address.clone(), cause.as_str().into());
        }
        map.cells.insert(address, draft.content().reference(id, &field).into());
    }
    map
}
