//! A column's cells as the grid shows, sorts and totals them.

use std::cmp::Ordering;

use prumo_formula::{Arithmetic, Roll, Rounding, Value, name};
use prumo_model::{Column, ColumnType, Entry, Outcome, Project, Table, TableRow, Typing};
use prumo_present::show::shown;
use prumo_words::counted;

use super::layout::Grouped;
use crate::api::{CellView, Group, RowView, Shown};

pub(crate) struct Reader<'a> {
    project: &'a Project,
    pub table: &'a Table,
    pub column: &'a Column,
    values: Box<dyn Fn(&TableRow) -> Outcome + 'a>,
    typing: Typing,
    /// The smallest and largest number, if the column is a heat map.
    pub heat: Option<(f64, f64)>,
}

/// What a cell sorts by. Blanks and errors come last.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Rank {
    Number(f64),
    Text(String),
    Error,
    Blank,
}

impl Eq for Rank {}

#[expect(clippy::derive_ord_xor_partial_ord, reason = "a value is never NaN")]
impl Ord for Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl<'a> Reader<'a> {
    pub fn new(project: &'a Project, table: &'a Table, column: &'a Column, typing: Typing) -> Self {
        Self { project, table, column, values: Box::new(project.cells(table, column.id)), typing, heat: None }
    }

    pub fn all(project: &'a Project, table: &'a Table, typing: Typing) -> Vec<Self> {
        table.columns().map(|column| Self::new(project, table, column, typing)).collect()
    }

    pub fn value(&self, row: &TableRow) -> Outcome {
        (self.values)(row)
    }

    pub fn typed(&self, row: &TableRow) -> &'a Entry {
        self.table.entry(row, self.column.id)
    }

    /// The entry that would give the cell's value; for a cell in error, what was typed.
    pub fn as_entry(&self, row: &TableRow) -> Entry {
        self.value(row)
            .map_or_else(|_| self.typed(row).clone(), |value| self.column.entry_for(&value, self.project))
    }

    pub fn write(&self, entry: &Entry) -> String {
        self.column.column_type.text(entry, self.typing)
    }

    /// The value as text.
    pub fn label(&self, row: &TableRow) -> String {
        self.write(&self.as_entry(row))
    }

    /// What an editor starts with.
    pub fn text(&self, row: &TableRow) -> String {
        if *self.typed(row) == Entry::Blank { self.label(row) } else { self.write(self.typed(row)) }
    }

    /// A range or dice counts as its mean.
    pub fn number(&self, row: &TableRow) -> Option<f64> {
        match self.value(row).ok()? {
            Value::Text(text) if matches!(self.column.column_type, ColumnType::Range | ColumnType::Dice) => {
                Roll::parse(&text).map(|roll| roll.mean)
            }
            other => other.number(),
        }
    }

    pub fn rank(&self, row: &TableRow) -> Rank {
        match self.value(row) {
            Ok(Value::Number(number)) => Rank::Number(number),
            Ok(Value::Boolean(truth)) => Rank::Number(f64::from(u8::from(truth))),
            Ok(Value::Blank(_)) => Rank::Blank,
            Ok(Value::List(rows)) if self.column.column_type == ColumnType::Children => {
                Rank::Number(rows.items().len() as f64)
            }
            Ok(Value::Text(text)) if self.column.column_type == ColumnType::Enum => Rank::Number(
                self.column.labels.iter().position(|label| label.name == *text).unwrap_or_default() as f64,
            ),
            Ok(other) => self.number(row).map_or_else(
                || Rank::Text(name::fold(&other.words(self.project)).into_owned()),
                Rank::Number,
            ),
            Err(_) => Rank::Error,
        }
    }

    fn show(&self, value: &Outcome) -> Shown {
        let text = |entry| Shown::Text { value: self.write(&entry) };
        match (self.column.column_type, value) {
            (ColumnType::Children, Ok(Value::List(rows))) => {
                Shown::Text { value: counted(rows.items().len(), "row") }
            }
            (ColumnType::Duration, Ok(Value::Number(seconds))) => {
                let decimals =
                    self.column.decimals.map_or(if seconds.abs() < 60.0 { 2 } else { 0 }, i32::from);
                // Beside hours, seconds are clutter.
                let unit = if seconds.abs() >= 3600.0 && self.column.decimals.is_none() { 60.0 } else { 1.0 };
                text(Entry::Number(
                    Arithmetic::Paper.round(*seconds / unit, Rounding::Nearest, decimals) * unit,
                ))
            }
            (ColumnType::Date | ColumnType::List, Ok(value @ (Value::Number(_) | Value::List(_)))) => {
                text(self.column.entry_for(value, self.project))
            }
            _ => shown(self.project, value),
        }
    }

    fn cell(&self, row: &TableRow) -> CellView {
        let heat = |(low, high): (f64, f64)| {
            Some(if low < high {
                (self.number(row)? - low) / (high - low)
            } else {
                self.number(row).and(Some(0.5))?
            })
        };
        CellView {
            shown: self.show(&self.value(row)),
            text: self.text(row),
            overridden: self.column.formula.is_some() && *self.typed(row) != Entry::Blank,
            has_formula: self.typed(row).formula().is_some(),
            warning: self.project.doubt(self.table, self.column.id, row).map(|doubt| doubt.cause()),
            estimate: self.project.approximation(self.column.id, Some(row)).map(|it| it.to_string()),
            heat: self.heat.and_then(heat).map(|heat| heat as f32),
        }
    }

    /// Amounts are added up; shares, which do not add, are averaged.
    fn total(&self, rows: impl Iterator<Item = &'a TableRow>) -> CellView {
        let adds = self.column.column_type.is_numeric() && self.table.key_column != Some(self.column.id);
        let (numbers, approximation): (Vec<f64>, _) = self
            .project
            .watch_estimates(|| rows.take_while(|_| adds).filter_map(|row| self.number(row)).collect());
        let is_mean = self.column.column_type == ColumnType::Percent;
        let total = numbers.iter().sum::<f64>() / if is_mean { numbers.len() as f64 } else { 1.0 };
        let total = Some(total).filter(|total| !numbers.is_empty() && total.is_finite());
        CellView {
            shown: total.map_or(Shown::Blank, |total| self.show(&Ok(Value::Number(total)))),
            text: total.map(|total| self.write(&Entry::Number(total))).unwrap_or_default(),
            overridden: false,
            has_formula: false,
            warning: total.map(|_| {
                format!("{} of {}", if is_mean { "Average" } else { "Sum" }, counted(numbers.len(), "row"))
            }),
            estimate: approximation.map(|it| it.to_string()),
            heat: None,
        }
    }
}

pub(super) fn row(readers: &[Reader<'_>], row: &TableRow) -> RowView {
    let cells = readers.iter().map(|reader| reader.cell(row)).collect();
    let icon = readers.first().and_then(|it| it.project.icon(it.table, row));
    RowView { id: row.id.to_string(), key: row.key.to_string(), icon, group: None, cells }
}

pub(super) fn heading<'a>(readers: &[Reader<'a>], table: &'a Table, group: &Grouped) -> RowView {
    RowView {
        id: String::new(),
        key: group.label.clone(),
        icon: None,
        group: Some(Group { row_count: group.rows.len() as u32, collapsed: group.collapsed }),
        cells: readers
            .iter()
            .map(|it| it.total(group.rows.iter().filter_map(|index| table.row_at(*index))))
            .collect(),
    }
}
