//! A database of plain tables, built in memory.

use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, params_from_iter};

use super::tree::Tree;
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Datum, Grid, GridColumn, Shape};

pub(crate) const FORMAT: Format = Format {
    name: "sqlite",
    label: "SQLite",
    summary: "A database with a plain table for each.",
    ending: "sqlite",
    is_text: false,
    write,
    ..Format::USUAL
};

impl From<rusqlite::Error> for ExportError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Refused(format!("SQLite cannot hold this: {error}."))
    }
}

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let mut database = Connection::open_in_memory()?;
    database.execute_batch("BEGIN")?;
    for grid in task.grids(Audience::Cells)?.into_iter().map(Grid::with_keys) {
        let (name, shapes) = (quoted(&table_name(task, &grid)), grid.columns.iter().map(GridColumn::shape));
        let columns: Vec<(&GridColumn, Shape)> = grid.columns.iter().zip(shapes).collect();
        let declared: Vec<String> =
            columns.iter().map(|(it, shape)| quoted(&it.name) + type_name(shape)).collect();
        database.execute(&format!("CREATE TABLE {name} ({})", declared.join(", ")), [])?;
        let marks = vec!["?"; columns.len()].join(", ");
        let mut insert = database.prepare(&format!("INSERT INTO {name} VALUES ({marks})"))?;
        for row in 0..grid.row_count() {
            insert
                .execute(params_from_iter(columns.iter().map(|(column, shape)| value(column, shape, row))))?;
            task.advance(1)?;
        }
    }
    database.execute_batch("COMMIT")?;
    let stem = task.stem();
    task.add_file(format!("{stem}.sqlite"), database.serialize(MAIN_DB)?.to_vec());
    Ok(())
}

fn table_name(task: &mut Task<'_>, grid: &Grid) -> String {
    if !grid.name.to_lowercase().starts_with("sqlite_") {
        return grid.name.clone();
    }
    let name = prumo_formula::name::unused(&format!("_{}", grid.name), |it| task.project.named(it).is_some());
    task.warnings.push(format!("{} is {name} in SQLite, which reserves names that begin so.", grid.name));
    name
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A column with no type keeps each value as it is given.
fn type_name(shape: &Shape) -> &'static str {
    match shape {
        Shape::Whole | Shape::Boolean => " INTEGER",
        Shape::Number => " REAL",
        Shape::Text | Shape::Enum | Shape::List(_) => " TEXT",
        Shape::Rows | Shape::Mixed => "",
    }
}

fn value(column: &GridColumn, shape: &Shape, row: usize) -> Value {
    match &column.values[row] {
        Datum::Blank | Datum::Rows(_) => Value::Null,
        Datum::Number(number) if *shape == Shape::Whole => Value::Integer(*number as i64),
        Datum::Number(number) => Value::Real(*number),
        Datum::Boolean(truth) => Value::from(*truth),
        Datum::Text(text) => Value::Text(text.to_string()),
        list @ Datum::List(_) => serde_json::to_string(&Tree::Cell(column, list)).ok().into(),
    }
}
