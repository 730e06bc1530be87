//! Unreal's DataTable, as CSV or JSON. The row's struct is the game's own, so types are only warned about.

use std::collections::HashSet;

use prumo_model::{Column, ColumnType, Fields, Json, Kind, Project, Table, TableRow};

use super::code::{self, is_name_part};
use super::json::to_bytes;
use super::losses::{self, fits_float, fits_int, has_misfit};
use super::tree::{Layout, Tree};
use crate::export::names::{Names, Spelling};
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Datum, Grid, GridColumn, Shape};

pub(crate) const CSV: Format = Format {
    name: "unreal-csv",
    label: "Unreal DataTable, CSV",
    summary: "A DataTable for each, to import against your row struct.",
    ending: "csv",
    is_file_each: true,
    write: write_csv,
    ..Format::USUAL
};

pub(crate) const JSON: Format = Format {
    name: "unreal-json",
    label: "Unreal DataTable, JSON",
    summary: "A DataTable for each, with child rows as arrays of structs.",
    ending: "json",
    write: write_json,
    ..CSV
};

pub(super) const ROW_NAME: Spelling = Spelling {
    target: "Unreal",
    allows: |c| !c.is_whitespace() && !"\"',".contains(c),
    allows_first: |_| true,
    reserved: "none",
    ignores_case: true,
    longest: 1000,
};
/// For a name that came from Unreal, which a Blueprint's struct lets hold spaces and dots.
pub(super) const IMPORTED_NAME: Spelling =
    Spelling { allows: |c| !c.is_control() && !"\",".contains(c), ..ROW_NAME };
const PROPERTY: Spelling = Spelling { allows: is_name_part, ..ROW_NAME };

fn write_csv(task: &mut Task<'_>) -> Result<(), ExportError> {
    for grid in task.grids(Audience::Program)? {
        let (stem, grid) = (task.stem_for(&grid.name), task.flatten(grid));
        let origin = table_of(task.project, &grid).and_then(name_column);
        let grid = conform(task, grid, origin.map_or("---", Column::heading));
        let mut out = grid.columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(",") + "\n";
        for row in 0..grid.row_count() {
            out += &(grid.columns.iter().map(|it| csv_cell(&it.values[row])).collect::<Vec<_>>().join(",")
                + "\n");
            task.advance(1)?;
        }
        task.add_file(format!("{stem}.csv"), out);
    }
    Ok(())
}

fn write_json(task: &mut Task<'_>) -> Result<(), ExportError> {
    for grid in task.grids(Audience::Program)? {
        let stem = task.stem_for(&grid.name);
        let grid = conform(task, if grid.kind == Kind::Constant { grid.transposed() } else { grid }, "Name");
        let rows = nested(serde_json::to_value(Tree::Grid(&grid, Layout::Rows))?);
        task.add_file(format!("{stem}.json"), to_bytes(&rows)?);
        task.advance(grid.row_count())?;
    }
    Ok(())
}

/// Import made the column `Stats.Health` of a struct's field. This puts it back into its struct.
fn nested(value: Json) -> Json {
    match value {
        Json::Array(items) => items.into_iter().map(nested).collect(),
        Json::Object(fields) => {
            let plain: HashSet<String> = fields.keys().filter(|name| !name.contains('.')).cloned().collect();
            let mut grouped = Fields::new();
            for (name, value) in fields {
                match name.split_once('.').filter(|(outer, _)| !plain.contains(*outer)) {
                    Some((outer, inner)) => grouped.entry(outer).or_insert(Json::Null)[inner] = value,
                    None => drop(grouped.insert(name, value)),
                }
            }
            grouped.into_iter().map(|(name, value)| (name, nested(value))).collect()
        }
        other => other,
    }
}

fn table_of<'a>(project: &'a Project, grid: &Grid) -> Option<&'a Table> {
    project.table(project.named(&grid.name)?.id())
}

/// The column of row names, in a table that came from a DataTable. A spreadsheet's `Name` is told from one by its spaces.
fn name_column(table: &Table) -> Option<&Column> {
    let first = table.columns().next()?;
    let mut seen = HashSet::new();
    let is_name = |key: String| key.chars().all(ROW_NAME.allows) && seen.insert(key.to_lowercase());
    let has_names =
        || table.rows().map(|row| table.entry(row, first.id).key().unwrap_or_default()).all(is_name);
    (first.label == "---" || (first.heading() == "Name" && has_names())).then_some(first)
}

fn row_names(table: &Table, warnings: &mut Vec<String>) -> Vec<String> {
    let (own, mut names) = (name_column(table), Names::new(&ROW_NAME));
    let name = |row: &TableRow| {
        let typed = own.and_then(|column| table.entry(row, column.id).key());
        names.take(typed.as_deref().unwrap_or(&row.key), &table.name, warnings)
    };
    table.rows().map(name).collect()
}

/// Puts the rows' names first, under `heading`. A table that came from Unreal gets back the names that it had there.
fn conform(task: &mut Task<'_>, mut grid: Grid, heading: &str) -> Grid {
    let table = table_of(task.project, &grid);
    let names = match table {
        Some(table) => row_names(table, &mut task.warnings),
        None => {
            let mut rows = Names::new(&ROW_NAME);
            grid.keys.iter().map(|key| rows.take(key, &grid.name, &mut task.warnings)).collect()
        }
    };
    let names = names.into_iter().map(|name| Datum::Text(name.into())).collect();
    let origin = table.and_then(name_column);
    grid.columns.retain(|column| origin.is_none_or(|it| it.id != column.source.id));
    conform_columns(task, &mut grid, Some(heading), origin.is_some());
    grid.columns.insert(0, GridColumn::made_up(heading, ColumnType::Text, names));
    grid
}

fn conform_columns(task: &mut Task<'_>, grid: &mut Grid, taken: Option<&str>, is_imported: bool) {
    let mut properties = Names::new(if is_imported { &IMPORTED_NAME } else { &PROPERTY });
    if let Some(heading) = taken {
        properties.take(heading, "", &mut Vec::new());
    }
    let mut columns = std::mem::take(&mut grid.columns);
    for column in &mut columns {
        if let Some(children) = &mut column.children {
            conform_columns(task, children, None, is_imported);
        }
        follow_row_names(task.project, column);
        let shape = column.shape();
        let (fits, effect): (fn(f64) -> bool, _) =
            match if let Shape::List(item) = &shape { item } else { &shape } {
                Shape::Whole => (fits_int, "overflows an int32: make the property an int64"),
                _ => (fits_float, "changes as a 32-bit float: make the property a double"),
            };
        task.warnings.extend(losses::warning(grid, column, |it| has_misfit(it, fits), effect));
        let blank = match shape {
            Shape::Whole | Shape::Number => Datum::Number(0.0),
            Shape::Boolean => Datum::Boolean(false),
            Shape::List(_) => Datum::List([].into()),
            _ => Datum::Text("".into()),
        };
        if matches!(shape, Shape::Whole | Shape::Number | Shape::Boolean | Shape::Enum) {
            let effect = "is blank, and Unreal has no null: it becomes 0, false or the enum's default";
            task.warnings.extend(losses::warning(grid, column, |it| *it == Datum::Blank, effect));
        }
        column.values.iter_mut().filter(|it| **it == Datum::Blank).for_each(|it| *it = blank.clone());
        let name = if is_imported { column.source.heading() } else { &column.name };
        column.name = properties.take(name, &grid.name, &mut task.warnings);
    }
    grid.columns = columns;
}

/// A reference gets the name that its row has in Unreal.
fn follow_row_names(project: &Project, column: &mut GridColumn) {
    let other = column.source.references.filter(|_| column.is(ColumnType::Reference));
    let Some(table) = other.and_then(|other| project.table(other)) else { return };
    let names = row_names(table, &mut Vec::new());
    for datum in &mut column.values {
        if let Some(row) = table.row_keyed(&datum.text()) {
            *datum = Datum::Text(names[table.index_of(row) as usize].as_str().into());
        }
    }
}

fn csv_cell(datum: &Datum) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    match datum {
        Datum::Text(text) => quoted(text),
        Datum::List(_) => quoted(&property_text(datum)),
        other => other.text().into_owned(),
    }
}

/// As the editor copies a property: `(1,2)`, `("a","b")`.
fn property_text(datum: &Datum) -> String {
    match datum {
        Datum::Text(text) => code::string(text, |code| String::from_iter(char::from_u32(code))),
        Datum::List(items) => format!("({})", items.iter().map(property_text).collect::<Vec<_>>().join(",")),
        other => other.text().into_owned(),
    }
}
