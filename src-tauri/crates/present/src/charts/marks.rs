//! What the dots and bars of a table's chart stand for.

use std::fmt;

use prumo_chart::{LegendEntry, Spot};
use prumo_model::{Id, Project, Table, TableRow};
use prumo_words::{Words, counted};
use serde::Serialize;
use ts_rs::TS;

use super::data::{ChartData, Plotted};
use crate::show::{in_full, place};
use crate::{Place, Tooltip};

const ROWS_NAMED: usize = 30;

/// The rows behind a dot or a bar.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartMark {
    /// The first few.
    pub rows: Vec<ChartRow>,
    pub row_count: u32,
    /// The first number in its tooltip, unrounded.
    pub value: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartRow {
    pub id: String,
    /// Its display name, or else its key.
    pub name: String,
    pub icon: Option<String>,
    /// The plotted cell, or the row if a formula is plotted.
    pub place: Place,
    pub formula: String,
}

/// As it is plotted: with the unit `%`, 15 is 15%.
pub(super) struct MarkValue {
    pub label: String,
    pub value: f64,
    pub unit: String,
}

pub(super) struct Description {
    /// Without one, its row's name, or how many rows it has.
    pub title: Option<String>,
    pub values: Vec<MarkValue>,
    /// Places among the chart's rows.
    pub rows: Vec<usize>,
    column: Option<Id>,
    formula: String,
}

/// Is asked only about the items that are drawn, which may be few of many.
pub(super) type Describe = Box<dyn Fn(usize) -> Description + Send + Sync>;

pub struct TableMarks {
    project: Project,
    table: Id,
    rows: Vec<Id>,
    describe: Describe,
}

pub(super) fn description(rows: &[usize], plotted: &Plotted, values: Vec<MarkValue>) -> Description {
    Description {
        title: None,
        values,
        rows: rows.to_vec(),
        column: plotted.column_id(),
        formula: plotted.text.clone(),
    }
}

impl ChartRow {
    pub(super) fn new(
        project: &Project,
        table: &Table,
        row: &TableRow,
        column: Option<Id>,
        formula: &str,
    ) -> Self {
        let (name, icon) = (table.title(row).to_owned(), project.icon(table, row));
        let cell = prumo_model::Place {
            thing: table.id,
            column,
            row: Some(row.id),
            level: None,
            label: row.key.to_string(),
        };
        Self { id: row.id.to_string(), name, icon, place: place(project, cell), formula: formula.to_owned() }
    }
}

impl TableMarks {
    pub(super) fn new(data: &ChartData<'_>, describe: Describe) -> Self {
        let rows = data.rows.iter().map(|row| row.id).collect();
        Self { project: data.project.clone(), table: data.table.id, rows, describe }
    }

    pub(crate) fn at(&self, spot: &Spot, legend: &[LegendEntry], words: Words) -> (Tooltip, ChartMark) {
        let Description { title, values, rows, column, formula } = (self.describe)(spot.item as usize);
        let row = |at: &usize| {
            let table = self.project.table(self.table)?;
            Some(ChartRow::new(&self.project, table, table.row(self.rows[*at])?, column, &formula))
        };
        let named: Vec<ChartRow> = rows.iter().take(ROWS_NAMED).filter_map(row).collect();
        let title = title.unwrap_or_else(|| match named.as_slice() {
            [only] => only.name.clone(),
            _ => counted(rows.len(), "row"),
        });
        let series = legend.get(spot.series as usize).map(|entry| &entry.name);
        let group = series.filter(|name| !name.is_empty() && values.iter().all(|it| it.label != **name));
        let line = |MarkValue { label, value, unit }: &MarkValue| {
            (label.clone(), in_full(words, if unit == "%" { value / 100.0 } else { *value }, unit))
        };
        let lines =
            group.map(|name| (name.clone(), String::new())).into_iter().chain(values.iter().map(line));
        let mark =
            ChartMark { rows: named, row_count: rows.len() as u32, value: values.first().map(|it| it.value) };
        (Tooltip { title, lines: lines.collect() }, mark)
    }
}

impl fmt::Debug for TableMarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableMarks").field("table", &self.table).finish_non_exhaustive()
    }
}
