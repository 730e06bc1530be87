use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{DecimalMark, Kind, Outline};

/// Reads a CSV file or an xpBalance document. It adds, or updates by key what has that name.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Import {
    pub path: String,
    /// Without it, the name comes from the file.
    #[ts(optional)]
    pub name: Option<String>,
    #[ts(optional)]
    pub decimal: Option<DecimalMark>,
    /// Reads an xpBalance preset as GDD Manager's engine does.
    pub legacy: bool,
    /// Reports what would change, and stores nothing.
    pub dry_run: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Imported {
    pub items: Vec<ImportedItem>,
    /// What was guessed or skipped.
    pub notes: Vec<String>,
    /// `legacy` would give other values.
    pub has_legacy_reading: bool,
    pub outline: Outline,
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
    pub new_columns: Vec<String>,
}
