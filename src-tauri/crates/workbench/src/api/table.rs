use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Shown;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableView {
    pub id: String,
    pub name: String,
    pub note: String,
    pub columns: Vec<ColumnView>,
    pub row_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ColumnView {
    pub id: String,
    pub name: String,
    /// The heading that people read: the label, or else the name.
    pub heading: String,
    pub column_type: ColumnType,
    /// The rows' keys follow this column. A table with none shows each row's `key` in its own right.
    pub is_key: bool,
    /// A computed column's formula.
    pub formula: Option<String>,
    /// Places to show; without it, as many as are needed.
    pub decimals: Option<u8>,
    pub unit: String,
    pub note: String,
    pub has_problem: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColumnType {
    Number,
    Percent,
    Text,
    Boolean,
}

/// A stretch of a table's rows or a curve's levels, counted from 0.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Page {
    pub id: String,
    pub start: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Rows {
    pub revision: u32,
    pub rows: Vec<RowView>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowView {
    pub id: String,
    pub key: String,
    /// In the order of the columns.
    pub cells: Vec<CellView>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CellView {
    pub shown: Shown,
    /// What an editor starts with, in the user's locale. For a cell in error, what was typed.
    pub text: String,
    /// Typed over a computed column. Clearing it brings the formula back.
    pub overridden: bool,
}
