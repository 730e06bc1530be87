//! A spreadsheet's habits. The window says what is selected, and all else happens here.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{CellExample, View};

/// A block of a view. Group headings in it are passed over.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Selection {
    pub view: View,
    /// That of the lines which the user saw: the selection means the rows that stood there then. Null is the newest.
    pub revision: Option<u32>,
    /// Lines, both included.
    pub top: u32,
    pub bottom: u32,
    /// From left to right, as they are on screen.
    pub columns: Vec<String>,
}

/// Clipboard text goes in from the selection's first cell, and is repeated to fill a larger selection.
/// Rows are added where it runs past the last one.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Paste {
    pub selection: Selection,
    /// The columns on screen to the right of the selection. Columns are added where it runs past them.
    pub further_columns: Vec<String>,
    pub text: String,
    /// Cells that were copied in this window give their values, and not their own formulas.
    #[serde(default)]
    pub values_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FillMode {
    /// Copies the first row.
    Down,
    /// Carries on from the first `seeds` rows: 10, 20 or `wolf_1` or dates. One number counts up by 1.
    /// Without `seeds`, each column goes on from its filled cells at the top, into its empty ones only.
    Series { seeds: Option<u32> },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BulkPreview {
    pub count: u32,
    /// Of those, the computed cells that would be set by hand.
    pub overrides: u32,
    pub examples: Vec<CellExample>,
}

/// Of the selection, ready to show. All but `cells` are null where it holds no numbers.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Summary {
    /// Those that are not blank.
    pub cells: u32,
    pub sum: Option<String>,
    pub average: Option<String>,
    pub min: Option<String>,
    pub max: Option<String>,
}

/// A row's id, its place in the table as `Place` gives it, or its key as a reference holds it.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged)]
pub enum RowRef {
    Id(String),
    Index(u32),
    Key { key: String },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FindCells {
    pub view: View,
    /// From left to right, as they are on screen.
    pub columns: Vec<String>,
    pub text: String,
    pub match_case: bool,
    pub whole_cell: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundCells {
    pub count: u32,
    /// The first few thousand, line by line.
    pub cells: Vec<CellAt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CellAt {
    pub line: u32,
    pub row: String,
    pub column: String,
}
