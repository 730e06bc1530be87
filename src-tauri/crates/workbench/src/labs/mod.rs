//! The labs of a fight (hits, the matrix, stat weights and the score check), and the odds of drops.

mod choices;
mod hit;
mod matrix;
mod odds;
mod picture;
mod score;
mod troop;
mod weights;

pub(crate) use hit::explain_stat;
use prumo_formula::{Row, name};
use prumo_model::{ColumnType, Project};

use crate::Answer;
use crate::api::{Failure, LabAxis};

impl LabAxis {
    fn new(label: impl Into<String>, unit: &str) -> Self {
        Self { label: label.into(), unit: unit.into() }
    }
}

fn row_with_id(project: &Project, id: &str) -> Answer<Row> {
    let row = id.parse().ok().and_then(|id| {
        let table = project.table_of(id)?;
        project.formula_row(table, table.row(id)?)
    });
    row.ok_or_else(|| Failure::invalid("That row is gone. Choose another."))
}

fn id_of(project: &Project, row: Row) -> Option<String> {
    project.row_of(row).map(|(_, row)| row.id.to_string())
}

/// A mapped stat has no type, so it is a share where any column of its name is.
fn is_percent(project: &Project, stat: &str) -> bool {
    let columns = project.tables().flat_map(|table| table.columns());
    let mut named = columns.filter(|column| name::same(&column.name, stat)).peekable();
    named.peek().is_some() && named.all(|column| column.column_type == ColumnType::Percent)
}
