//! What a table offers to a chart, and which of it makes a good start.

use std::collections::BTreeSet;

use prumo_formula::{Value, name};
use prumo_model::{ChartKind, Column, ColumnType, Outcome, Project, Table};

use super::groups::{MOST_COLORS, words};

/// Enough rows to tell what a column is like.
const SAMPLE: usize = 500;
const MOST_FILTERS_EACH: usize = 12;
const USUAL_STATS: usize = 6;

pub(super) struct Offer {
    pub label: String,
    pub formula: String,
}

pub(super) struct Columns<'a> {
    table: &'a Table,
    sampled: Vec<Sampled<'a>>,
}

struct Sampled<'a> {
    column: &'a Column,
    /// The formula that reads it as a number, if it holds numbers.
    number: Option<String>,
    filled: usize,
    distinct: BTreeSet<String>,
}

impl<'a> Columns<'a> {
    pub fn of(project: &Project, table: &'a Table) -> Self {
        let sample = |column: &'a Column| {
            let is_filled = |value: &Outcome| !matches!(value, Ok(Value::Blank(_)) | Err(_));
            let cells = table.rows().take(SAMPLE).map(project.cells(table, column.id));
            let values: Vec<Outcome> = cells.filter(is_filled).collect();
            let quoted = name::quote(&column.name).into_owned();
            let number = match column.column_type {
                ColumnType::Number | ColumnType::Whole | ColumnType::Percent | ColumnType::Duration => {
                    Some(quoted)
                }
                ColumnType::Range | ColumnType::Dice => Some(format!("{quoted}.mean")),
                ColumnType::Formula => matches!(values.first(), Some(Ok(Value::Number(_)))).then_some(quoted),
                _ => None,
            };
            let distinct = values.iter().map(|value| words(project, value)).collect();
            Sampled { column, number, filled: values.len(), distinct }
        };
        Self { table, sampled: table.columns().map(sample).collect() }
    }

    pub fn numbers(&self) -> Vec<Offer> {
        self.sampled.iter().filter_map(|it| Some(it.offer(it.number.clone()?))).collect()
    }

    /// Those that name a sort of row come first.
    pub fn groupings(&self) -> Vec<Offer> {
        let dates = self.sampled.iter().filter(|it| it.column.column_type == ColumnType::Date);
        self.sorts().chain(dates).map(|it| it.offer(it.quoted())).chain(self.numbers()).collect()
    }

    fn sorts(&self) -> impl Iterator<Item = &Sampled<'a>> {
        use ColumnType::{Boolean, Enum, Reference, Text};
        self.sampled.iter().filter(|it| matches!(it.column.column_type, Enum | Reference | Boolean | Text))
    }

    pub fn filters(&self) -> Vec<Offer> {
        let mut offers = Vec::new();
        for sort in self.sorts() {
            let (heading, quoted) = (sort.column.heading(), sort.quoted());
            if sort.column.column_type == ColumnType::Boolean {
                offers.push(Offer { label: format!("not {heading}"), formula: format!("not {quoted}") });
                offers.push(sort.offer(quoted));
            } else if sort.repeats(MOST_FILTERS_EACH) {
                offers.extend(sort.distinct.iter().map(|value| Offer {
                    label: format!("{heading} is {value}"),
                    formula: format!("{quoted} == {}", name::quote_text(value)),
                }));
            }
        }
        offers
    }

    pub fn usual_color(&self) -> String {
        let fitting = self.sorts().filter(|it| it.distinct.len() > 1 && it.repeats(MOST_COLORS));
        fitting
            .min_by_key(|it| it.column.column_type != ColumnType::Enum)
            .map(Sampled::quoted)
            .unwrap_or_default()
    }

    pub fn usual_kind(&self) -> ChartKind {
        match self.telling().as_slice() {
            [first, _, ..] if Some(first.column.id) == self.table.key_column => ChartKind::Line,
            [_] if self.table.row_count() > 50 => ChartKind::Histogram,
            [_] => ChartKind::Bars,
            _ => ChartKind::Scatter,
        }
    }

    /// The columns of numbers that vary and are mostly filled in, or failing those, all of numbers.
    fn telling(&self) -> Vec<&Sampled<'a>> {
        let numbers = || self.sampled.iter().filter(|it| it.number.is_some());
        let rows = self.table.row_count().min(SAMPLE);
        let telling: Vec<_> = numbers().filter(|it| it.distinct.len() > 1 && it.filled * 2 > rows).collect();
        if telling.is_empty() { numbers().collect() } else { telling }
    }

    /// `x` and `y`. `measure` is what the chart showed until now, if anything.
    pub fn usual_axes(&self, kind: ChartKind, measure: Option<String>) -> (String, String) {
        let telling = self.telling();
        let formulas: Vec<String> = telling.iter().filter_map(|it| it.number.clone()).collect();
        let measure = measure.or(formulas.get(1).or(formulas.first()).cloned()).unwrap_or_default();
        match kind {
            ChartKind::Scatter | ChartKind::Line => {
                let other = formulas.iter().find(|it| **it != measure).unwrap_or(&measure).clone();
                (other, measure)
            }
            ChartKind::Bars | ChartKind::Ranking => (String::new(), measure),
            ChartKind::Histogram => (measure, String::new()),
            // A price tends to have a unit, and to come after the stats.
            ChartKind::Cost => {
                let with_unit = telling.iter().skip(1).position(|it| !it.column.unit.is_empty());
                let price = with_unit.map_or(formulas.len().saturating_sub(1), |place| place + 1);
                (list(&formulas[..price.min(USUAL_STATS)]), formulas.get(price).cloned().unwrap_or_default())
            }
        }
    }
}

impl Sampled<'_> {
    fn quoted(&self) -> String {
        name::quote(&self.column.name).into_owned()
    }

    fn offer(&self, formula: String) -> Offer {
        Offer { label: self.column.heading().to_owned(), formula }
    }

    /// Whether its values name a few sorts of rows, not each row.
    fn repeats(&self, most: usize) -> bool {
        let is_sorting = self.column.column_type == ColumnType::Enum || self.distinct.len() < self.filled;
        is_sorting && self.distinct.len() <= most
    }
}

pub(super) fn list(items: &[String]) -> String {
    if items.len() > 1 { format!("[{}]", items.join(", ")) } else { items.concat() }
}
