//! xlsx, xlsb, xls and ods.

mod computed;
mod load;
mod ods;
mod percents;
mod translate;
mod xls;

use prumo_formula::name;
use prumo_model::{DecimalMark, Draft, Entry};

use crate::frame::{self, Frame};
use crate::parts::{self, Part};
use crate::source::Source;
use crate::{ImportError, ImportOptions, ImportReport, constants, table};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &Source<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let Some(mut pages) = load::pages(source)? else { return Ok(None) };
    let part = |page: &load::Page| Part {
        title: page.title.clone(),
        is_plain: frame::is_one_table(&page.sheet.lines),
        size: if page.is_hidden {
            0
        } else {
            page.sheet.lines.iter().map(|line| line.filled().count()).sum()
        },
    };
    let parts: Vec<Part> = pages.iter().map(part).collect();
    let mut report = ImportReport::default();
    let chosen = parts::choose(draft, source, options, &parts, &mut report.notes)?;
    let inputs = computed::inputs(&pages, chosen.iter().map(|(at, _)| *at));
    for (at, name) in &chosen {
        let (page, start) = (&mut pages[*at], report.notes.len());
        let mut import = || {
            let frame = frame::of(std::mem::take(&mut page.sheet), source, options, &mut report.notes)?;
            if chosen.len() > 1 && holds_constants(draft, name, &frame) {
                return store_constants(draft, &frame, &mut report);
            }
            match table::merge(draft, name, &frame, source, options, &mut report)? {
                Some(merged) if !options.transposed => {
                    computed::adopt(draft, page, &frame, &merged, &inputs, source, &mut report)
                }
                _ => Ok(()),
            }
        };
        if chosen.len() > 1 {
            import().map_err(|error| error.within(&parts[*at].title))?;
            parts::attribute(&mut report.notes, start, name);
        } else {
            import()?;
        }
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
