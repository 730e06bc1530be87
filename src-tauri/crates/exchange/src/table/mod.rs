//! From a frame to a table or curve of the project, whatever format it came in.

pub(crate) mod children;
mod columns;
mod curve;
mod dates;
mod decimals;
mod guessing;
mod keeping;
mod keys;
mod lists;
mod matching;
mod percents;
mod playtests;
mod recalling;
mod rows;
mod similar;
mod storing;
mod suffixes;
mod types;

use prumo_model::{ColumnType, DecimalMark, Draft, Entry, Id, Kind, ModelError, Table};
use prumo_words::{MOST_NAMED, listed};

pub(crate) use children::{child_columns, child_table, merge_children, merge_with_children};
use columns::Incoming;
pub(crate) use guessing::is_too_long;
pub use guessing::looks_like_code;
pub(crate) use keys::{is_identifier, is_level, promises_key};
pub(crate) use lists::are_spelled_as_stages;

use crate::file::ImportFile;
use crate::frame::Frame;
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem, Notes, ReadColumn, Shape};

/// Where a frame went, for what a format adds afterwards.
pub(crate) struct Merged {
    pub table: Id,
    /// The key of the row of each line.
    pub keys: Vec<String>,
    pub columns: Vec<MergedColumn>,
}

pub(crate) struct MergedColumn {
    /// Among the frame's headings.
    pub index: usize,
    pub id: Id,
}

/// Makes the table or curve, or updates it by key. Types and formulas stay. A curve gives `None`.
pub(crate) fn merge(
    draft: &mut Draft<'_>,
    name: &str,
    frame: &Frame<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<Option<Merged>, ImportError> {
    source.interpretation().row_count = frame.lines.len();
    if options.played_on.is_none() && curve::is_wanted(draft, name, frame, options) {
        return curve::merge(draft, name, frame, source, options, report).map(|()| None);
    }
    source.interpretation().shape = Some(Shape::Table);
    if report.items.is_empty() {
        source.interpretation().similar_tables = similar::tables(draft.base(), frame);
    }
    let notes = &mut report.notes;
    let mut item = ImportedItem::open(draft, Kind::Table, name)?;
    if options.played_on.is_some() {
        draft.set(item.id, "observed", true)?;
    }
    // A player or a date comes again in the next playtest, so no column can name the rows.
    let appends = options.key.is_none() && draft.content().table(item.id).is_some_and(|it| it.observed);
    if appends {
        draft.set(item.id, "key_column", None::<String>)?;
    }
    let table = draft.content().table(item.id).ok_or(ModelError::Missing(item.id))?.clone();
    let mut columns = select(Some(&table), frame, source, options)?;
    let known_key = if appends { Some(Vec::new()) } else { known_key(&table, &mut columns, options, notes)? };
    let mark = read(&mut columns, frame, source, options, notes)?;

    let key = known_key.unwrap_or_else(|| keys::choose(&columns));
    // With repeats, a key column would be a problem in every one of them.
    let is_fresh = table.key_column.is_none() && table.parent_column.is_none() && table.row_count() == 0;
    let has_no_repeats =
        |at: &usize| matches!(keys::tally(&columns, &[*at]), (all, different) if all == different);
    let key_column = key.first().copied().filter(|at| is_fresh && key.len() == 1 && has_no_repeats(at));
    if let Some(column) = key_column.map(|at| &mut columns[at]) {
        make_whole(column, options);
    }
    show(&columns, source);
    source.interpretation().key = key.iter().map(|at| columns[*at].name.clone()).collect();
    if key.len() > 1 && is_fresh {
        notes.push(format!(
            "Rows are named by {} together.",
            listed(&source.interpretation().key, MOST_NAMED)
        ));
    }

    let ids = storing::store(draft, &table, &columns, &mut item, notes)?;
    if let Some(at) = key_column {
        draft.set(table.id, "key_column", ids[at].to_string())?;
    }
    let by: Vec<&Incoming<'_>> = key.iter().map(|at| &columns[*at]).collect();
    let own = position(&columns, table.key_column).map(|at| &columns[at]);
    let stamp = if appends { playtests::Stamp::of(&table, &columns, options)? } else { None };
    source.interpretation().played_on = stamp.as_ref().map(|it| it.day.clone());
    let count = frame.lines.len();
    let matched = (!appends).then(|| matching::destinations(&table, &by, own, count, notes));
    for column in &mut columns {
        percents::settle(&table, column, matched.as_deref().unwrap_or_default(), mark, notes)?;
    }
    show(&columns, source);
    let destinations =
        matched.unwrap_or_else(|| playtests::appended(&table, &columns, count, stamp.as_ref()));
    let added = destinations.iter().filter(|it| matches!(it, matching::Destination::New(_))).count();
    if appends {
        playtests::note(name, added, destinations.len() - added, stamp.as_ref(), notes);
    }
    // What one playtest's file lacks is the other playtests, which is no news.
    if !appends || options.remove_missing {
        rows::remove_missing(draft, &table, &destinations, options, &mut item, notes)?;
    }
    let date = stamp.filter(|_| added > 0).map(|it| it.cell(draft, table.id, &mut item.new_columns));
    let date = date.transpose()?;
    let writer = rows::Writer { table: &table, columns: &columns, ids: &ids, key: &key, date, source };
    writer.store(draft, &destinations, &mut item, notes)?;
    storing::link(draft, &columns, &ids)?;
    report.items.push(item);

    let merged = columns.iter().zip(ids).map(|(column, id)| MergedColumn { index: column.index, id });
    let keys = destinations.iter().map(|it| it.key().to_owned()).collect();
    Ok(Some(Merged { table: table.id, keys, columns: merged.collect() }))
}

fn position(columns: &[Incoming<'_>], id: Option<Id>) -> Option<usize> {
    columns.iter().position(|column| column.existing.is_some_and(|it| Some(it.id) == id))
}

/// The file's columns, with the types that were asked for, and without those that are left out.
fn select<'a>(
    table: Option<&'a Table>,
    frame: &'a Frame<'a>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Vec<Incoming<'a>>, ImportError> {
    let mut columns = columns::pair(table, frame);
    if table.is_some_and(|table| keys::repeats_row_names(table, &columns)) {
        columns.remove(0);
    }
    // Child rows are edited in their own table.
    columns.retain(|it| it.column_type != Some(ColumnType::Children));
    source.interpretation().columns =
        columns.iter().map(|it| ReadColumn { column_type: None, ..it.shown() }).collect();
    let mut left_out = Vec::new();
    for (wanted, column_type) in &options.types {
        let at = columns::find(&columns, wanted)?;
        columns[at].column_type = *column_type;
        left_out.extend(column_type.is_none().then_some(columns[at].index));
    }
    columns.retain(|it| !left_out.contains(&it.index));
    show(&columns, source);
    if columns.is_empty() { Err(ImportError::Empty) } else { Ok(columns) }
}

fn show(columns: &[Incoming<'_>], source: &ImportFile<'_>) {
    for shown in &mut source.interpretation().columns {
        if let Some(column) = columns.iter().find(|it| it.name == shown.name) {
            *shown = column.shown();
        }
    }
}

fn read(
    columns: &mut [Incoming<'_>],
    frame: &Frame<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    notes: &mut Notes,
) -> Result<DecimalMark, ImportError> {
    columns.iter_mut().for_each(Incoming::survey);
    let mark = decimals::decide(columns, frame, options.decimal, notes)?;
    source.interpretation().decimal = Some(mark);
    let mut refusal = None;
    let count = columns.len() as f64;
    for (done, column) in columns.iter_mut().enumerate() {
        source.report("Reading the cells", 0.1 + 0.2 * done as f64 / count)?;
        // The other columns are read all the same, for the preview.
        refusal = refusal.or(types::read(column, mark, options.day_first, notes).err());
    }
    show(columns, source);
    refusal.map_or(Ok(mark), Err)
}

/// The columns to find rows by, if the user or the table says. `None` leaves it to a guess.
fn known_key<'a>(
    table: &'a Table,
    columns: &mut [Incoming<'a>],
    options: &ImportOptions,
    notes: &mut Notes,
) -> Result<Option<Vec<usize>>, ImportError> {
    if let Some(wanted) = &options.key {
        return wanted.iter().map(|it| columns::find(columns, it)).collect::<Result<_, _>>().map(Some);
    }
    if let Some(at) = position(columns, table.key_column.or(table.parent_column)) {
        return Ok(Some(vec![at]));
    }
    let recalled = match (table.key_column, table.row_count()) {
        (None, 0) => return Ok(None),
        (None, _) => recalling::recall(table, columns)?,
        _ => None,
    };
    match recalled {
        Some(key) => Ok(Some(key)),
        None => Ok(Some(keys::find_stand_in(table, columns, notes)?.into_iter().collect())),
    }
}

/// Only keys are guessed to be whole: a stat that happens to be so may well be tuned to 1.5 later.
fn make_whole(column: &mut Incoming<'_>, options: &ImportOptions) {
    let is_whole = |entry: &Entry| ColumnType::Whole.suits(entry);
    let was_guessed = column.existing.is_none()
        && options.types.iter().all(|(it, _)| columns::find(std::slice::from_ref(column), it).is_err());
    if was_guessed && column.column_type == Some(ColumnType::Number) && column.entries.iter().all(is_whole) {
        column.column_type = Some(ColumnType::Whole);
    }
}
