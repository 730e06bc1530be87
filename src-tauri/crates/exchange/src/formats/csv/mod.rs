//! CSV and TSV, as spreadsheets save them and people type them.

pub(crate) mod clipboard;
mod guard;
mod separator;
mod split;
mod write;

use prumo_model::Draft;

pub(crate) use write::FORMAT;
pub use write::matrix_csv;

use crate::file::ImportFile;
use crate::sheet::Sheet;
use crate::{ImportError, ImportOptions, ImportReport, Shape, frame, limits, table};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let (separator, text) = separator::find(source.text()?);
    let separator = match options.separator {
        Some(sign) if sign.is_ascii() && !"\"\r\n".contains(sign) => Some(sign as u8),
        Some(sign) => return Err(ImportError::BadOption(format!("{sign:?} cannot be a separator."))),
        None => separator,
    };
    source.interpretation().separator = Some(separator.map_or(',', char::from));
    let (mut lines, mut cells) = (Vec::new(), 0);
    for line in split::Lines::new(text, separator) {
        let line = line?;
        cells += line.cells.len();
        limits::CELLS.check(cells)?;
        if lines.len() % 8192 == 0 {
            source.report("Reading the file", 0.0)?;
        }
        lines.push(line);
    }
    let sheet = Sheet { lines, favours_point: separator.is_none_or(|it| it == b','), ..Sheet::default() };
    if options.shape.is_none()
        && !options.transposed
        && let Some(report) = super::curve_table::read_sheet(draft, &sheet, options)?
    {
        source.interpretation().shape = Some(Shape::Curve);
        return Ok(Some(report));
    }
    let name = options
        .given_name()
        .or_else(|| source.name_in(draft.content()))
        .unwrap_or_else(|| "table".to_owned());
    let mut report = ImportReport::default();
    let frame = frame::of(sheet, source, options, &mut report.notes)?;
    table::merge_with_children(draft, &name, frame, source, options, &mut report)?;
    Ok(Some(report))
}
