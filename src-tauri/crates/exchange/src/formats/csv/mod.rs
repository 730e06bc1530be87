//! CSV and TSV, as spreadsheets save them and people type them.

pub(crate) mod clipboard;
mod guard;
mod separator;
mod split;
mod write;

use prumo_model::Draft;

pub(crate) use write::FORMAT;

use crate::sheet::Sheet;
use crate::source::Source;
use crate::{ImportError, ImportOptions, ImportReport, limits, table};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &Source<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let (separator, text) = separator::find(source.text()?);
    let (mut lines, mut cells) = (Vec::new(), 0);
    for line in split::Lines::new(text, separator) {
        let line = line?;
        cells += line.cells.len();
        limits::CELLS.check(cells)?;
        lines.push(line);
    }
    let sheet = Sheet { lines, favours_point: separator.is_none_or(|it| it == b',') };
    if let Some(report) = super::curve_table::read_sheet(draft, &sheet, options)? {
        return Ok(Some(report));
    }
    let name = options.given_name().or_else(|| source.name()).unwrap_or_else(|| "table".to_owned());
    let mut report = ImportReport::default();
    table::merge(draft, &name, &sheet, options, &mut report)?;
    Ok(Some(report))
}
