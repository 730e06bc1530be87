//! Unreal's DataTable, as CSV or JSON. The row's struct is the game's own, so types are only warned about.

use prumo_model::{ColumnType, Kind, Project};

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
const PROPERTY: Spelling = Spelling { allows: is_name_part, ..ROW_NAME };

fn write_csv(task: &mut Task<'_>) -> Result<(), ExportError> {
    for grid in task.grids(Audience::Program)? {
        let (stem, grid) = (task.stem_for(&grid.name), task.flatten(grid));
        let grid = conform(task, grid, "---");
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
        task.add_file(format!("{stem}.json"), to_bytes(&Tree::Grid(&grid, Layout::Rows))?);
        task.advance(grid.row_count())?;
    }
    Ok(())
}

/// Puts the rows' names first, under `heading`.
fn conform(task: &mut Task<'_>, mut grid: Grid, heading: &str) -> Grid {
    let (mut rows, mut properties) = (Names::new(&ROW_NAME), Names::new(&PROPERTY));
    let names =
        grid.keys.iter().map(|key| Datum::Text(rows.take(key, &grid.name, &mut task.warnings).into()));
    let names = GridColumn::made_up(heading, ColumnType::Text, names.collect());
    properties.take(heading, "", &mut Vec::new());
    conform_columns(task, &mut grid, properties);
    grid.columns.insert(0, names);
    grid
}

fn conform_columns(task: &mut Task<'_>, grid: &mut Grid, mut properties: Names) {
    let mut columns = std::mem::take(&mut grid.columns);
    for column in &mut columns {
        if let Some(children) = &mut column.children {
            conform_columns(task, children, Names::new(&PROPERTY));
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
        column.name = properties.take(&column.name, &grid.name, &mut task.warnings);
    }
    grid.columns = columns;
}

/// A reference gets the name that its row has in Unreal.
fn follow_row_names(project: &Project, column: &mut GridColumn) {
    let other = column.source.references.filter(|_| column.is(ColumnType::Reference));
    let Some(table) = other.and_then(|other| project.table(other)) else { return };
    let mut rows = Names::new(&ROW_NAME);
    let names: Vec<String> = table.rows().map(|row| rows.take(&row.key, "", &mut Vec::new())).collect();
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
