//! The values of a table or curve, ready for any format to write.

use prumo_formula::{Arithmetic, Error, Value, decimal_text, name, number_text, parse_decimal};
use prumo_model::curve::CurveReader;
use prumo_model::{ColumnType, Entry, Project, Table, Thing};

use crate::ExportError;

pub(crate) struct Grid {
    pub columns: Vec<GridColumn>,
}

pub(crate) struct GridColumn {
    pub name: String,
    /// The heading that the name was made from, so that a file leaves as it came; otherwise the name.
    pub heading: String,
    pub is_percent: bool,
    /// Never a formula.
    pub values: Vec<Entry>,
}

impl Grid {
    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }
}

/// Reads values, and keeps count of those in error so that one refusal covers them all.
pub(crate) struct Collector<'a> {
    project: &'a Project,
    refusal: Option<ExportError>,
}

impl<'a> Collector<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, refusal: None }
    }

    pub fn finish(self) -> Result<(), ExportError> {
        self.refusal.map_or(Ok(()), Err)
    }

    pub fn check<T>(&mut self, outcome: Result<T, Error>, place: impl FnOnce() -> String) -> Option<T> {
        match (&outcome, &mut self.refusal) {
            (Ok(_), _) => {}
            (Err(_), Some(ExportError::InError { count, .. })) => *count += 1,
            (Err(error), _) => {
                self.refusal = Some(ExportError::InError { place: place(), cause: error.cause(), count: 1 });
            }
        }
        outcome.ok()
    }

    /// Has no columns for a thing that is neither table nor curve.
    pub fn grid(&mut self, thing: &Thing) -> Grid {
        let columns = match (thing, self.project.curve(thing.id())) {
            (Thing::Table(table), _) => self.table(table),
            (_, Some(curve)) => {
                let (levels, values) = (self.levels(curve).into_iter())
                    .map(|(level, value)| (Entry::Number(level.into()), Entry::Number(value)))
                    .unzip();
                let column = |(name, values): (&str, _)| GridColumn {
                    name: name.to_owned(),
                    heading: name.to_owned(),
                    is_percent: false,
                    values,
                };
                [("level", levels), ("value", values)].map(column).into()
            }
            _ => Vec::new(),
        };
        Grid { columns }
    }

    pub fn levels(&mut self, reader: CurveReader<'_>) -> Vec<(u32, f64)> {
        let (curve, called) = (reader.curve, name::quote(&reader.curve.name));
        // Settings that give no values may also give no sensible range of levels.
        if curve.fault().is_some()
            && self.check(reader.value(curve.start_level), || called.to_string()).is_none()
        {
            return Vec::new();
        }
        let read = |level| Some((level, self.check(reader.value(level), || format!("{called}({level})"))?));
        curve.levels().filter_map(read).collect()
    }

    fn table(&mut self, table: &Table) -> Vec<GridColumn> {
        let project = self.project;
        let mut columns = Vec::new();
        for column in table.columns() {
            let cells = project.cells(table, column.id);
            let values = table.rows().map(|row| {
                let value = self.check(cells(row), || project.reference(row.id, &column.id.to_string()));
                let is_computed = column.formula.is_some() && *table.entry(row, column.id) == Entry::Blank;
                value.map_or(Entry::Blank, |value| self.entry(value, is_computed))
            });
            let is_origin = name::from_label(&column.label) == column.name;
            columns.push(GridColumn {
                name: column.name.clone(),
                heading: if is_origin { &column.label } else { &column.name }.clone(),
                is_percent: column.column_type == ColumnType::Percent,
                values: values.collect(),
            });
        }
        columns
    }

    pub fn entry(&self, value: Value, is_computed: bool) -> Entry {
        let hides_noise = is_computed && self.project.content().arithmetic() == Arithmetic::Paper;
        match value {
            Value::Number(number) => Entry::Number(if hides_noise { without_noise(number) } else { number }),
            Value::Boolean(truth) => Entry::Boolean(truth),
            Value::Text(text) => Entry::Text(text),
            Value::Blank(_) => Entry::Blank,
            other => Entry::Text(other.words(self.project).into()),
        }
    }
}

/// 0.30000000000000004 is 0.3, while a third keeps all of its digits.
pub(crate) fn without_noise(number: f64) -> f64 {
    if number.fract() == 0.0 || significant_digits(&decimal_text(number)) < 16 {
        return number;
    }
    let short = number_text(number);
    parse_decimal(&short, 0).filter(|_| significant_digits(&short) <= 12).unwrap_or(number)
}

pub(crate) fn significant_digits(text: &str) -> usize {
    let digits = text.split('e').next().unwrap_or(text).trim_matches(|c| !matches!(c, '1'..='9'));
    digits.bytes().filter(u8::is_ascii_digit).count()
}
