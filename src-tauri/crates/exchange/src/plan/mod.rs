//! Tables from another editor, whose files say what each column holds, so that nothing is guessed.
//!
//! A format describes its tables, and `store` makes or updates them. They are known by their `source`,
//! so the designer may rename them, and a table of the designer's own is never taken for one.

mod columns;
mod keys;
mod rows;

use prumo_model::{Column, ColumnType, Content, Draft, Entry, Id, Kind, Label, Table, Typing};

pub(crate) use keys::Keys;

use crate::{ImportError, ImportReport, ImportedItem, limits};

/// The sources of the two columns that place a child row: its parent, and its number in the parent's list.
pub(crate) const PARENT: &str = "@parent";
pub(crate) const SLOT: &str = "@slot";

#[derive(Default)]
pub(crate) struct TablePlan {
    pub source: String,
    pub name: String,
    pub columns: Vec<ColumnPlan>,
    pub rows: Vec<RowPlan>,
}

#[derive(Default)]
pub(crate) struct ColumnPlan {
    pub source: String,
    pub name: String,
    pub column_type: ColumnType,
    pub is_key: bool,
    pub labels: Vec<Label>,
    /// The editor knows a label by its number, and not by its name.
    pub has_fixed_numbers: bool,
    /// The source of the table of a reference, or of child rows.
    pub references: Option<String>,
    pub parameters: &'static [&'static str],
    pub formula: Option<String>,
    pub note: &'static str,
}

pub(crate) struct RowPlan {
    pub key: String,
    /// One for each column. `None` leaves the cell as it is.
    pub cells: Vec<Option<Entry>>,
}

impl TablePlan {
    /// Starts with the columns `PARENT` and `SLOT`.
    pub fn children(source: String, name: String, parent: &str) -> Self {
        let parent =
            ColumnPlan { source: PARENT.into(), ..ColumnPlan::link("parent", ColumnType::Reference, parent) };
        let note = "Its place in the parent's list, from 1.";
        let slot = ColumnPlan { source: SLOT.into(), note, ..ColumnPlan::new("slot", ColumnType::Whole) };
        Self { source, name, columns: vec![parent, slot], rows: Vec::new() }
    }
}

impl ColumnPlan {
    pub fn new(name: &str, column_type: ColumnType) -> Self {
        Self { source: name.to_owned(), name: name.to_owned(), column_type, ..Self::default() }
    }

    pub fn link(name: &str, column_type: ColumnType, table: &str) -> Self {
        Self { references: Some(table.to_owned()), ..Self::new(name, column_type) }
    }
}

impl RowPlan {
    /// Starts with the cells of `PARENT` and `SLOT`.
    pub fn child(keys: &mut Keys, parent: &str, slot: usize) -> Self {
        let cells = vec![Some(reference(parent)), Some(Entry::Number(slot as f64))];
        Self { key: keys.of_child(parent, slot), cells }
    }
}

pub(crate) fn reference(key: &str) -> Entry {
    ColumnType::Reference.read(key, Typing::Script)
}

pub(crate) fn text(text: &str) -> Entry {
    ColumnType::Text.read(text, Typing::Script)
}

pub(crate) fn table_from<'a>(content: &'a Content, source: &str) -> Option<&'a Table> {
    content.tables().find(|table| table.source == source)
}

pub(crate) fn column_from<'a>(table: &'a Table, source: &str) -> Option<&'a Column> {
    table.columns().find(|column| column.source == source)
}

/// A parent's plan comes before those of its children.
pub(crate) fn store(
    draft: &mut Draft<'_>,
    plans: &[TablePlan],
    removes_missing: bool,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    limits::CELLS.check(plans.iter().map(|plan| plan.rows.len() * plan.columns.len()).sum())?;
    // All are opened first, as a column may refer to a later one.
    let items: Vec<_> = plans.iter().map(|plan| open(draft, plan, report)).collect::<Result<_, _>>()?;
    for (plan, mut item) in plans.iter().zip(items) {
        limits::ROWS.check(plan.rows.len())?;
        limits::COLUMNS.check(plan.columns.len())?;
        let columns = columns::store(draft, plan, &mut item)?;
        rows::store(draft, plan, &columns, &mut item)?;
        rows::settle_missing(draft, plan, plans, removes_missing, &mut item, &mut report.notes)?;
        report.items.push(item);
    }
    Ok(())
}

fn open(
    draft: &mut Draft<'_>,
    plan: &TablePlan,
    report: &mut ImportReport,
) -> Result<ImportedItem, ImportError> {
    if let Some(name) = table_from(draft.content(), &plan.source).map(|table| table.name.clone()) {
        return ImportedItem::open(draft, Kind::Table, &name);
    }
    let name = draft.free_name(Kind::Table, Id::PROJECT, &plan.name);
    if name != plan.name {
        report.notes.push(format!("The name {} is taken, so that table is called {name}.", plan.name));
    }
    let item = ImportedItem::open(draft, Kind::Table, &name)?;
    draft.set(item.id, "source", plan.source.as_str())?;
    Ok(item)
}

/// Sets a curve by `change`, and counts it as added, changed or unchanged.
pub(crate) fn store_curve(
    draft: &mut Draft<'_>,
    name: &str,
    change: impl FnOnce(&mut Draft<'_>, &ImportedItem) -> Result<(), prumo_model::ModelError>,
) -> Result<ImportedItem, ImportError> {
    let mut item = ImportedItem::open(draft, Kind::Curve, name)?;
    let before = draft.edit_count();
    change(draft, &item)?;
    match (item.is_new, draft.edit_count() > before) {
        (true, _) => item.added = 1,
        (false, true) => item.changed = 1,
        (false, false) => item.unchanged = 1,
    }
    Ok(item)
}

/// The first few of a list that may be long.
pub(crate) fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 8;
    match names.split_at_checked(SHOWN) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
