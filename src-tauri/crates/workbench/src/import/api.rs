use prumo_exchange::{BlockChoice, CellMap, WorkbookPreview};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{ColumnType, DecimalMark, Kind, Outline, Place};

/// Adds what a file holds, or updates by key what has that name. What is not given is guessed.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Import {
    pub path: String,
    pub name: Option<String>,
    /// `*` is all of them.
    pub sheet: Option<String>,
    /// Such as `B2:F40`.
    pub range: Option<String>,
    /// From 1. With 0, the file has no headings.
    pub header_row: Option<u32>,
    /// The columns that name the rows. With none in the list, rows go by their order.
    pub key: Option<Vec<String>>,
    pub encoding: Option<String>,
    pub separator: Option<char>,
    pub decimal: Option<DecimalMark>,
    pub day_first: Option<bool>,
    pub shape: Option<ImportShape>,
    pub types: Vec<ImportType>,
    pub transposed: bool,
    pub remove_missing: bool,
    /// Makes the table playtest data, and dates the lines if the file does not.
    pub played_on: Option<String>,
    /// Reads an xpBalance preset as GDD Manager's engine does.
    pub legacy: bool,
    /// Corrects a workbook's layout. Without it, the corrections of the last import hold.
    pub blocks: Option<Vec<BlockChoice>>,
    /// Asks for [`Imported::map`].
    #[ts(skip)]
    pub maps_cells: bool,
    /// Reports what would change, and stores nothing.
    pub dry_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ImportShape {
    Table,
    Curve,
    /// A curve of running totals.
    Totals,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ImportType {
    pub column: String,
    /// Without one, the column is left out.
    pub column_type: Option<ColumnType>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Imported {
    pub items: Vec<ImportedItem>,
    /// What was guessed or skipped.
    pub notes: Vec<String>,
    /// Only a dry run lists them.
    pub changes: ImportChanges,
    pub outline: Outline,
    #[serde(skip)]
    pub map: Option<CellMap>,
}

/// What an import would do. A guess that is null does not apply to the file, or the reading stopped before it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportPreview {
    pub items: Vec<ImportedItem>,
    pub notes: Vec<String>,
    /// Why the file cannot be imported like this.
    pub refusal: Option<String>,
    /// The option that would answer the refusal.
    pub question: Option<ImportQuestion>,
    /// `legacy` would give other values.
    pub has_legacy_reading: bool,
    pub encoding: Option<String>,
    pub separator: Option<char>,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub range: Option<String>,
    pub workbook: Option<WorkbookPreview>,
    pub header_row: Option<u32>,
    pub decimal: Option<DecimalMark>,
    pub shape: Option<ImportShape>,
    /// The date that new rows of playtest data get.
    pub played_on: Option<String>,
    pub key: Vec<String>,
    pub columns: Vec<ImportColumn>,
    pub row_count: u32,
    /// Where the file's own columns cannot be shown, as for a folder of several tables.
    pub first_table: Option<ImportSample>,
    pub changes: ImportChanges,
    /// The project's tables whose columns match the file's, the closest first.
    pub similar_tables: Vec<String>,
}

/// The first rows of a table, as the import would leave them.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportSample {
    pub name: String,
    pub key: Vec<String>,
    pub columns: Vec<ImportColumn>,
    pub row_count: u32,
}

/// The values that an import replaces, and the rows that it removes.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ImportChanges {
    /// The first of them, if there are more than anyone would read.
    pub listed: Vec<ImportChange>,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportChange {
    pub place: String,
    pub old: String,
    /// Null for a row that is removed.
    pub new: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ImportQuestion {
    Decimal,
    DayFirst,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportColumn {
    pub name: String,
    pub heading: String,
    /// Without one, the column is left out.
    pub column_type: Option<ColumnType>,
    pub is_numeric: bool,
    pub formula: Option<String>,
    /// Its first cells, as they would be read.
    pub cells: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportedItem {
    pub id: String,
    pub kind: Kind,
    pub name: String,
    /// It did not exist before.
    pub is_new: bool,
    /// Rows of a table, or levels of a curve.
    pub added: u32,
    pub changed: u32,
    pub unchanged: u32,
    pub removed: u32,
    pub new_columns: Vec<String>,
}

/// What stood in a cell of a workbook that was imported.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AtAddress {
    /// Such as `Mobs!B3`.
    pub address: String,
    pub place: Place,
}
