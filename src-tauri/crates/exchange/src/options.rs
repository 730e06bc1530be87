//! What an import can be told, and what it says it made of a file. Each guess in one has an option in the other.

use prumo_formula::name;
use prumo_model::{ColumnType, DecimalMark, Entry};

use crate::sheet::Area;
use crate::{BlockChoice, ImportError, WorkbookPreview};

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The table or curve to make or update. Without it, the file gives the name.
    pub name: Option<String>,
    /// Settles numbers such as `1.500`.
    pub decimal: Option<DecimalMark>,
    /// Settles dates such as `01/02/2026`.
    pub day_first: Option<bool>,
    /// Reads an xpBalance preset as GDD Manager computes it.
    pub legacy: bool,
    /// A workbook's sheet or one of a JSON file's tables, or [`ImportOptions::ALL_SHEETS`].
    pub sheet: Option<String>,
    /// Such as `B2:F40`.
    pub range: Option<String>,
    /// From 1. With 0, the file has no headings.
    pub header_row: Option<usize>,
    /// The columns that name the rows. With none in the list, rows go by their order.
    pub key: Option<Vec<String>>,
    /// A label such as `windows-1252`.
    pub encoding: Option<String>,
    pub separator: Option<char>,
    /// The file has one item per column.
    pub transposed: bool,
    pub shape: Option<Shape>,
    /// Columns by name or heading, each with its type, or with `None` to leave it out.
    pub types: Vec<(String, Option<ColumnType>)>,
    /// Removes the rows that the file does not have.
    pub remove_missing: bool,
    /// Makes the table playtest data, and dates the lines if the file does not.
    pub played_on: Option<String>,
    /// As a day's number. It dates playtest data that has no other date.
    pub today: Option<f64>,
    /// Corrects a workbook's layout. Without it, the corrections of the last import hold.
    pub blocks: Option<Vec<BlockChoice>>,
    /// Asks for [`ImportReport::map`](crate::ImportReport::map).
    pub maps_cells: bool,
}

impl ImportOptions {
    pub const ALL_SHEETS: &str = "*";

    pub(crate) fn given_name(&self) -> Option<String> {
        self.name.as_deref().map(name::normalize).filter(|name| !name.is_empty())
    }

    pub(crate) fn area(&self) -> Result<Option<Area>, ImportError> {
        let parse = |text: &str| {
            let cause = format!("{text} is not a range of cells. Write one such as B2:F40.");
            Area::parse(text).ok_or(ImportError::BadOption(cause))
        };
        self.range.as_deref().filter(|text| !text.trim().is_empty()).map(parse).transpose()
    }

    pub(crate) fn speaks_of_one_table(&self) -> bool {
        self.range.is_some() || self.key.is_some() || self.shape.is_some() || !self.types.is_empty()
    }

    /// Those that hold for a whole file, without those that speak of one table.
    pub(crate) fn for_any_table(&self) -> Self {
        let &Self { decimal, day_first, remove_missing, today, .. } = self;
        Self {
            decimal,
            day_first,
            remove_missing,
            today,
            played_on: self.played_on.clone(),
            ..Self::default()
        }
    }
}

/// What a table of the file becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Table,
    /// A curve whose value at a level is what it takes to leave it.
    Curve,
    /// A curve whose value at a level is the total to reach it.
    Totals,
}

/// How a file was read, as far as the reading got. What is absent does not apply to the file.
#[derive(Clone, Debug, Default)]
pub struct Interpretation {
    pub encoding: Option<&'static str>,
    /// For text that is split into cells. A file of one column has a comma.
    pub separator: Option<char>,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub range: Option<String>,
    pub workbook: Option<WorkbookPreview>,
    pub header_row: Option<usize>,
    pub decimal: Option<DecimalMark>,
    pub shape: Option<Shape>,
    pub key: Vec<String>,
    pub columns: Vec<ReadColumn>,
    pub row_count: usize,
    /// The project's tables whose columns match the file's, the closest first.
    pub similar_tables: Vec<String>,
    /// The date that new rows of playtest data get.
    pub played_on: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ReadColumn {
    /// As the options name it.
    pub name: String,
    pub heading: String,
    /// `None` if it is left out.
    pub column_type: Option<ColumnType>,
    pub formula: Option<String>,
    /// Its first few cells.
    pub cells: Vec<Entry>,
}
