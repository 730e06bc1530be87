use prumo_model::{ColumnType, Named};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Shown;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableView {
    pub id: String,
    pub name: String,
    pub note: String,
    pub columns: Vec<ColumnView>,
    pub row_count: u32,
    /// For a table of child rows: the column that names each row's parent. Hide it under a parent.
    pub parent_column: Option<String>,
    /// Each row is a troop of an imported game, which opens as a fight.
    pub holds_troops: bool,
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
    pub holds_icons: bool,
    /// A computed column's formula.
    pub formula: Option<String>,
    /// The table of a reference, or of child rows.
    pub references: Option<String>,
    /// An enum's labels, in order.
    pub labels: Vec<String>,
    /// Places to show; without it, as many as are needed.
    pub decimals: Option<u8>,
    pub unit: String,
    pub note: String,
    pub has_problem: bool,
}

/// A way of looking at a table, which leaves its data alone. The window keeps it, with frozen and hidden columns.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
pub struct View {
    pub table: String,
    /// Columns that no longer exist are passed over, here and in `group_by`.
    pub sort: Vec<Sort>,
    /// A condition on the row, such as `level > 10`. Empty shows all.
    pub filter: String,
    /// Keeps the rows in which each of these columns has one of its values, as `values` lists them.
    pub only: Vec<Only>,
    pub group_by: Option<String>,
    /// The labels of the groups whose rows are left out.
    pub collapsed: Vec<String>,
    /// For a table of child rows: only those of this parent row. New rows become its children.
    pub parent: Option<String>,
    /// What the names in `filter`, `only` and `collapsed` meant, as `rows` last gave them, so that they follow renames.
    #[serde(default)]
    pub named: Vec<Named>,
    /// With it, rows keep their lines through edits. Without it, the view is applied each time.
    #[serde(default)]
    pub held: Option<Held>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Held {
    /// Tells one grid on screen from all others.
    pub grid: String,
    /// A new number applies the view again.
    pub applied: u32,
}

/// The parts of a view that hold names, as things are called now.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ViewNames {
    pub filter: String,
    pub only: Vec<Only>,
    pub collapsed: Vec<String>,
    pub named: Vec<Named>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Sort {
    pub column: String,
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Only {
    pub column: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Rows {
    pub revision: u32,
    /// All of the view's lines, group headings included.
    pub line_count: u32,
    /// The rows that pass the filter.
    pub row_count: u32,
    /// Why the filter cannot be applied. All rows are then shown.
    pub filter_error: Option<String>,
    /// Applying the view again would show other rows, or in another order.
    pub is_outdated: bool,
    /// For the window to keep in place of those that it sent.
    pub names: ViewNames,
    pub rows: Vec<RowView>,
}

/// A line of a view: a row, or the heading of a group, whose cells are totals.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RowView {
    /// Empty for a heading.
    pub id: String,
    /// A heading's label.
    pub key: String,
    pub icon: Option<String>,
    pub group: Option<Group>,
    /// In the order of the columns.
    pub cells: Vec<CellView>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Group {
    pub row_count: u32,
    pub collapsed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CellView {
    pub shown: Shown,
    /// What an editor starts with, in the user's locale: what was typed (a formula after `=`), or else the value.
    pub text: String,
    /// Typed over a computed column. Clearing it brings the formula back.
    pub overridden: bool,
    /// It holds a formula of its own.
    pub has_formula: bool,
    /// What is wrong with a value that is still used, such as one out of bounds. For a total, how it is made.
    pub warning: Option<String>,
    /// Why the value is not exact.
    pub estimate: Option<String>,
    /// For a heat map: from 0 at the column's smallest number to 1 at its largest.
    pub heat: Option<f32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CellChoice {
    pub value: String,
    /// For a row, its name; for a value in use, how many rows have it.
    pub detail: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct LabelChange {
    pub old: Option<String>,
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct TypeChange {
    pub column: String,
    pub column_type: ColumnType,
    /// For a percent column: 20 stands for 20%, and not for 2000%.
    #[serde(default)]
    pub as_points: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FormulaPreview {
    /// The cells that hold something typed.
    pub typed: u32,
    /// Why the formula fails, if it does in any row.
    pub error: Option<String>,
    /// The first few typed cells, with what the formula gives there.
    pub examples: Vec<CellExample>,
}

/// The two things that a number can mean in a column that becomes a percent one.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PercentChoice {
    /// One of the column's numbers, and what it would become either way.
    pub example: String,
    pub as_points: String,
    pub as_fraction: String,
    pub is_likely_points: bool,
}

/// What setting a column's `type` would do.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TypePreview {
    pub converted: u32,
    /// These keep what was typed, and become problems.
    pub failing: u32,
    /// The first few of them.
    pub examples: Vec<CellExample>,
    /// What else would happen: the labels made, the table chosen, the formulas that would break.
    pub notes: Vec<String>,
    pub percent: Option<PercentChoice>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CellExample {
    pub key: String,
    pub text: String,
    /// The new text, or why there is none.
    pub outcome: String,
}

/// A starting shape for a new table.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TableShape {
    pub name: String,
    pub title: String,
    pub summary: String,
    pub columns: Vec<String>,
    /// It has a row for each level, and takes `levels`.
    pub has_levels: bool,
}
