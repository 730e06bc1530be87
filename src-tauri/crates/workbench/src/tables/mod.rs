//! Tables: their columns, and their rows a page at a time.

pub(crate) mod api;
mod cells;
mod columns;
mod converting;
mod layout;
mod order;
mod shapes;
mod views;

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Table, TableRow};
use prumo_words::counted;

pub(crate) use cells::Reader;
pub(crate) use columns::suit_formula;
pub(crate) use layout::{Layout, Line};
pub(crate) use views::Views;

use crate::api::{ById, CellChoice, ColumnView, RowRef, Rows, TableView, View};
use crate::{Answer, Workbench};
use prumo_present::show::require;

/// A list to choose from is narrowed by typing, not by scrolling.
const CHOICES_LISTED: usize = 200;

pub(crate) fn require_column<'a>(
    content: &'a prumo_model::Content,
    id: &str,
) -> Answer<(&'a Table, &'a Column)> {
    require(id, |id| content.find_column(id))
}

impl Workbench {
    pub fn table(&self, ById { id }: ById) -> Answer<TableView> {
        let project = &self.state()?.project;
        let table = require(&id, |id| project.table(id))?;
        let problems = project.problems();
        let column = |column: &Column| ColumnView {
            id: column.id.to_string(),
            name: column.name.clone(),
            heading: column.heading().to_owned(),
            column_type: column.column_type,
            is_key: table.key_column == Some(column.id),
            holds_icons: column.icons && column.column_type == ColumnType::Text,
            formula: column.formula.as_ref().map(|formula| formula.text.clone()),
            references: column.other_table().map(|id| id.to_string()),
            labels: column.labels.iter().map(|label| label.name.clone()).collect(),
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
            holds_troops: prumo_exchange::holds_troops(table),
            row_count: table.row_count() as u32,
            parent_column: project.parent_table(table).and(table.parent_column).map(|id| id.to_string()),
        })
    }

    /// A stretch of a view's lines, counted from 0. `heat` lists the columns that are heat maps.
    pub fn rows(&self, view: View, start: u32, count: u32, heat: Vec<String>) -> Answer<Rows> {
        let state = self.state()?;
        let (table, layout) = self.views.layout(&state, &view)?;
        let mut readers = Reader::all(&state.project, table, self.typing());
        readers
            .iter_mut()
            .filter(|it| heat.contains(&it.column.id.to_string()))
            .for_each(|it| it.heat = state.extent(it));
        let line = |at| match layout.line(at)? {
            Line::Row(row) => Some(cells::row(&readers, row)),
            Line::Heading(group) => Some(cells::heading(&readers, table, group)),
        };
        Ok(Rows {
            revision: state.revision,
            line_count: layout.line_count,
            row_count: layout.row_count,
            filter_error: layout.filter_error.clone(),
            is_outdated: layout.is_outdated,
            names: views::names(&state.project, table, &view),
            rows: (start..start.saturating_add(count)).map_while(line).collect(),
        })
    }

    pub fn locate(&self, view: View, row: RowRef) -> Answer<Option<u32>> {
        let state = self.state()?;
        let (table, layout) = self.views.layout(&state, &view)?;
        let index = match row {
            RowRef::Index(index) => Some(index),
            RowRef::Key { key } => table.row_keyed(&key).map(|row| table.index_of(row)),
            RowRef::Id(id) => table.row(id.parse()?).map(|row| table.index_of(row)),
        };
        Ok(index.and_then(|index| layout.line_of(index)))
    }

    /// Only those that hold the text.
    pub fn choices(&self, column: String, text: String) -> Answer<Vec<CellChoice>> {
        let project = &self.state()?.project;
        let (_, column) = require_column(project, &column)?;
        let choice =
            |value: &str, detail: &str| CellChoice { value: value.to_owned(), detail: detail.to_owned() };
        let all: Box<dyn Iterator<Item = CellChoice>> =
            match (column.column_type, column.references.and_then(|id| project.table(id))) {
                (ColumnType::Enum, _) => Box::new(column.labels.iter().map(|label| choice(&label.name, ""))),
                (ColumnType::Curve, _) => {
                    Box::new(project.curves().map(|curve| choice(&curve.name, &curve.label)))
                }
                (ColumnType::Reference, Some(table)) => {
                    Box::new(table.rows().map(|row| choice(&row.key, title(table, row))))
                }
                _ => Box::new(std::iter::empty()),
            };
        Ok(narrowed(all, &text, true))
    }

    pub fn values(&self, column: String, text: String) -> Answer<Vec<CellChoice>> {
        let project = &self.state()?.project;
        let (table, column) = require_column(project, &column)?;
        let reader = Reader::new(project, table, column, self.typing());
        let mut counts = BTreeMap::new();
        for row in table.rows() {
            counts.entry(reader.rank(row)).or_insert_with(|| (reader.label(row), 0)).1 += 1;
        }
        Ok(narrowed(
            counts.into_values().map(|(value, count)| CellChoice { value, detail: counted(count, "row") }),
            &text,
            false,
        ))
    }
}

fn narrowed(choices: impl Iterator<Item = CellChoice>, text: &str, by_detail: bool) -> Vec<CellChoice> {
    let wanted = name::fold(text.trim());
    let holds = |text: &str| name::fold(text).contains(wanted.as_ref());
    choices.filter(|it| holds(&it.value) || (by_detail && holds(&it.detail))).take(CHOICES_LISTED).collect()
}

/// A row's first text other than its key, which is usually its name.
fn title<'a>(table: &'a Table, row: &TableRow) -> &'a str {
    let mut texts =
        table.columns().filter(|it| it.column_type == ColumnType::Text && !it.icons).map(|it| it.id);
    let is_beside_key = |id: &prumo_model::Id| table.key_column != Some(*id);
    table
        .text(row, table.title_column().filter(is_beside_key).or_else(|| texts.find(is_beside_key)))
        .unwrap_or_default()
}
