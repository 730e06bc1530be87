//! Tables, a page of rows at a time.

use prumo_formula::Value;
use prumo_model::{Column, Entry, Outcome, Project, Typing};

use crate::api::{ById, CellView, ColumnView, Page, RowView, Rows, TableView};
use crate::show::{require, shown};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn table(&self, ById { id }: ById) -> Answer<TableView> {
        let project = &self.snapshot()?.project;
        let table = require(&id, |id| project.table(id))?;
        let problems = project.problems();
        let column = |column: &Column| ColumnView {
            id: column.id.to_string(),
            name: column.name.clone(),
            heading: column.heading().to_owned(),
            column_type: column.column_type.into(),
            is_key: table.key_column == Some(column.id),
            formula: column.formula.as_ref().map(|formula| formula.text.clone()),
            decimals: column.decimals,
            unit: column.unit.clone(),
            note: column.note.clone(),
            has_problem: problems.iter().any(|problem| problem.place.column == Some(column.id)),
        };
        Ok(TableView {
            id,
            name: table.name.clone(),
            note: table.note.clone(),
            columns: table.columns().map(column).collect(),
            row_count: table.row_count() as u32,
        })
    }

    pub fn rows(&self, Page { id, start, count }: Page) -> Answer<Rows> {
        let snapshot = self.snapshot()?;
        let project = &*snapshot.project;
        let table = require(&id, |id| project.table(id))?;
        let columns: Vec<_> =
            table.columns().map(|column| (column, project.cells(table, column.id))).collect();
        let rows = table.rows_from(start as usize).take(count as usize).map(|row| {
            let cells = columns
                .iter()
                .map(|(it, values)| cell(project, it, table.entry(row, it.id), &values(row), self.typing()));
            RowView { id: row.id.to_string(), key: row.key.to_string(), cells: cells.collect() }
        });
        Ok(Rows { revision: snapshot.revision, rows: rows.collect() })
    }
}

fn cell(project: &Project, column: &Column, entry: &Entry, value: &Outcome, typing: Typing) -> CellView {
    let text = match (entry, value) {
        (Entry::Blank, Ok(Value::Number(number))) => column.column_type.text(&Entry::Number(*number), typing),
        (Entry::Blank, Ok(Value::Blank(_)) | Err(_)) => String::new(),
        (Entry::Blank, Ok(other)) => other.words(project),
        (typed, _) => column.column_type.text(typed, typing),
    };
    CellView {
        shown: shown(project, value),
        text,
        overridden: column.formula.is_some() && *entry != Entry::Blank,
    }
}
