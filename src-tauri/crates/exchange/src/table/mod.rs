//! From a sheet to a table of the project, whatever format the sheet came in.

mod columns;
mod decimals;
mod header;
mod keys;
mod matching;
mod rows;
mod types;

use prumo_model::{Draft, Kind, ModelError};

pub(crate) use types::is_too_long;

use crate::sheet::Sheet;
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem};

/// Makes the table, or updates it by key. Nothing is removed, and types and formulas stay.
pub(crate) fn merge(
    draft: &mut Draft<'_>,
    name: &str,
    sheet: &Sheet<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    let notes = &mut report.notes;
    let mut item = ImportedItem::open(draft, Kind::Table, name)?;
    let table = draft.content().table(item.id).ok_or(ModelError::Missing(item.id))?.clone();

    let (headings, lines) = header::split(&sheet.lines, notes)?;
    let mut columns = columns::pair(&table, headings, lines);
    let stand_in = keys::find_stand_in(&table, &mut columns, notes)?;
    let mark = decimals::decide(&columns, sheet.favours_point, options.decimal, notes)?;
    for column in &mut columns {
        types::read(column, mark, notes)?;
    }

    let is_fresh = table.key_column.is_none() && table.row_count() == 0;
    let own =
        columns.iter().position(|column| column.existing.is_some_and(|it| Some(it.id) == table.key_column));
    let key = if is_fresh { keys::choose(&columns) } else { own.or(stand_in) };
    let ids = columns::store(draft, &table, &columns, &mut item, notes)?;
    if let Some(key) = key.filter(|_| is_fresh) {
        draft.set(table.id, "key_column", ids[key].to_string())?;
    }
    let destinations = matching::destinations(&table, key.map(|key| &columns[key]), lines.len(), notes);
    rows::store(draft, &table, &columns, &ids, destinations, &mut item, notes)?;
    report.items.push(item);
    Ok(())
}
