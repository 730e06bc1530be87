//! Grids as nested objects and arrays.

use prumo_model::{Kind, json_number};
use serde::{Serialize, Serializer};

use crate::export::{FormatOption, Task};
use crate::grid::{Datum, Grid, GridColumn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Rows,
    Keyed,
    Columns,
}

impl Layout {
    pub const ANY: FormatOption = FormatOption {
        label: "Layout",
        choices: &[("rows", "Rows"), ("keyed", "By key"), ("columns", "Columns")],
    };

    pub const BY_ROW: FormatOption = FormatOption { choices: Self::ANY.choices.split_at(2).0, ..Self::ANY };

    pub fn of(task: &Task<'_>) -> Self {
        match () {
            () if task.has("keyed") => Self::Keyed,
            () if task.has("columns") => Self::Columns,
            () => Self::Rows,
        }
    }
}

/// Written as it is walked: a tree of objects would repeat each column's name in memory for every row.
#[derive(Clone)]
pub(super) enum Tree<'a> {
    Cell(&'a GridColumn, &'a Datum),
    Column(&'a GridColumn),
    Row(&'a Grid, usize),
    Grid(&'a Grid, Layout),
    Named(Vec<(&'a str, Tree<'a>)>),
}

impl<'a> Tree<'a> {
    /// Each constant, table and curve under its name.
    pub fn members(grids: &'a [Grid], layout: Layout) -> Vec<(&'a str, Self)> {
        let members = |grid: &'a Grid| match grid.kind {
            Kind::Constant => {
                grid.columns.iter().map(|it| (&*it.name, Self::Cell(it, &it.values[0]))).collect()
            }
            _ => vec![(&*grid.name, Self::Grid(grid, layout))],
        };
        grids.iter().flat_map(members).collect()
    }

    /// As `members`, but a thing that was asked for by name stands alone.
    pub fn root(task: &Task<'_>, grids: &'a [Grid]) -> Self {
        let members = Self::members(grids, Layout::of(task));
        match &members[..] {
            [(_, only)] if task.named_one().is_some() => only.clone(),
            _ => Self::Named(members),
        }
    }
}

impl Serialize for Tree<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Cell(column, datum) => match datum {
                Datum::Blank => out.serialize_none(),
                Datum::Number(number) => json_number(*number).serialize(out),
                Datum::Boolean(truth) => out.serialize_bool(*truth),
                Datum::Text(text) => out.serialize_str(text),
                Datum::List(items) => out.collect_seq(items.iter().map(|item| Tree::Cell(column, item))),
                Datum::Rows(rows) => out.collect_seq(
                    rows.iter().filter_map(|row| Some(Tree::Row(column.children.as_ref()?, *row))),
                ),
            },
            Self::Column(column) => out.collect_seq(column.values.iter().map(|it| Tree::Cell(column, it))),
            Self::Row(grid, row) => {
                out.collect_map(grid.columns.iter().map(|it| (&it.name, Tree::Cell(it, &it.values[row]))))
            }
            Self::Grid(grid, Layout::Rows) => {
                out.collect_seq((0..grid.row_count()).map(|row| Tree::Row(grid, row)))
            }
            Self::Grid(grid, Layout::Keyed) => {
                out.collect_map(grid.keys.iter().enumerate().map(|(row, key)| (key, Tree::Row(grid, row))))
            }
            Self::Grid(grid, Layout::Columns) => {
                out.collect_map(grid.columns.iter().map(|it| (&it.name, Tree::Column(it))))
            }
            Self::Named(ref members) => out.collect_map(members.iter().map(|(name, tree)| (name, tree))),
        }
    }
}
