//! xlsx, xlsb, xls and ods.

mod computed;
mod load;
mod lookup;
mod ods;
mod translate;

use std::panic::{AssertUnwindSafe, catch_unwind};

use prumo_formula::name;
use prumo_model::{DecimalMark, Draft, Entry};

use self::lookup::Imported;
use crate::choosing::{self, FoundTable};
use crate::file::ImportFile;
use crate::frame::{self, Frame};
use crate::{ImportError, ImportOptions, ImportReport, constants, table};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    // Calamine panics on some damaged files. Nothing that it was working on is used again.
    let pages = catch_unwind(AssertUnwindSafe(|| load::pages(source)));
    let Some(mut pages) = pages.map_err(|_| load::broken("it is damaged"))?? else { return Ok(None) };
    let table = |page: &load::Page| FoundTable {
        title: page.title.clone(),
        is_plain: frame::is_one_table(&page.sheet.lines),
        size: if page.is_hidden {
            0
        } else {
            page.sheet.lines.iter().map(|line| line.filled().count()).sum()
        },
    };
    let found: Vec<FoundTable> = pages.iter().map(table).collect();
    let mut report = ImportReport::default();
    let chosen = choosing::choose(draft, source, options, &found, &mut report.notes)?;
    let inputs = computed::inputs(&pages, chosen.iter().map(|(at, _)| *at));
    let mut in_sheet =
        |at: usize, name: &str, work: &mut dyn FnMut(&mut ImportReport) -> Result<(), ImportError>| {
            if chosen.len() == 1 {
                return work(&mut report);
            }
            let start = report.notes.count();
            work(&mut report).map_err(|error| error.within(&found[at].title))?;
            report.notes.attribute(start, name);
            Ok(())
        };
    let mut tables = Vec::new();
    for (at, name) in &chosen {
        in_sheet(*at, name, &mut |report| {
            let frame = frame::of(std::mem::take(&mut pages[*at].sheet), source, options, &mut report.notes)?;
            if chosen.len() > 1 && holds_constants(draft, name, &frame) {
                return store_constants(draft, &frame, report);
            }
            let merged = table::merge(draft, name, &frame, source, options, report)?;
            tables.extend(merged.filter(|_| !options.transposed).map(|merged| (*at, name, frame, merged)));
            Ok(())
        })?;
    }
    // Formulas come last, since one may look something up on a later sheet.
    let sheets =
        tables.iter().map(|(at, name, frame, merged)| Imported { page: &pages[*at], name, frame, merged });
    let sheets: Vec<Imported> = sheets.collect();
    for (sheet, (at, ..)) in sheets.iter().zip(&tables) {
        in_sheet(*at, sheet.name, &mut |report| {
            computed::adopt(draft, sheet, &sheets, &inputs, source, report)
        })?;
    }
    Ok(Some(report))
}

/// The sheet in which an exported project has its constants.
fn holds_constants(draft: &Draft<'_>, name: &str, frame: &Frame<'_>) -> bool {
    let is_headed = |at: usize, text| frame.headings.get(at).is_some_and(|it| name::same(&it.text, text));
    name::same(name, "constants")
        && draft.content().named(name).is_none()
        && is_headed(0, "name")
        && is_headed(1, "value")
}

fn store_constants(
    draft: &mut Draft<'_>,
    frame: &Frame<'_>,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    for line in frame.lines.iter().filter(|line| !line.cell(0).is_blank() && !line.cell(1).is_placeholder()) {
        let cell = line.cell(1);
        let value = match cell.number(DecimalMark::Point).filter(|_| cell.is_stored_number()) {
            Some(number) => Entry::Number(number),
            None if cell.is_blank() => Entry::Blank,
            None => cell.text.parse().map_or_else(|_| Entry::Text(cell.text.as_ref().into()), Entry::Boolean),
        };
        constants::store(draft, &line.cell(0).text, &value, report)?;
    }
    Ok(())
}
