//! From the project's values to grids.

use std::cell::RefCell;
use std::collections::HashMap;

use prumo_formula::{Arithmetic, Error, Handle, Value, decimal_text, name, parse_decimal};
use prumo_model::curve::CurveReader;
use prumo_model::{Column, ColumnType, Entry, Id, Kind, Project, Table, TableRow, Thing};

use super::{Audience, Datum, Grid, GridColumn, without_noise};
use crate::ExportError;

/// Below this, child rows are listed by their keys. Unity reads no deeper than ten levels.
pub(crate) const DEEPEST_NESTING: usize = 4;

/// Reads values, and keeps count of those in error so that one refusal covers them all.
pub(crate) struct Collector<'a> {
    project: &'a Project,
    refusal: Option<ExportError>,
    /// The tables whose child rows are being read.
    parents: Vec<Id>,
    /// Whether a table has numeric keys, which takes a look at all of its rows.
    numbered: RefCell<HashMap<Handle, bool>>,
}

impl<'a> Collector<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, refusal: None, parents: Vec::new(), numbered: RefCell::default() }
    }

    pub fn finish(self) -> Result<(), ExportError> {
        self.refusal.map_or(Ok(()), Err)
    }

    pub fn check<T>(&mut self, outcome: Result<T, Error>, place: impl FnOnce() -> String) -> Option<T> {
        match (&outcome, &mut self.refusal) {
            (Ok(_), _) => {}
            (Err(_), Some(ExportError::InError { count, .. })) => *count += 1,
            (Err(error), _) => {
                let (place, cause) = (place(), error.cause());
                let cause = cause.strip_prefix(&format!("{place}: ")).unwrap_or(&cause).to_owned();
                self.refusal = Some(ExportError::InError { place, cause, count: 1 });
            }
        }
        outcome.ok()
    }

    pub fn constants(&mut self, things: &[&Thing]) -> Option<Grid> {
        let project = self.project;
        let column = |constant: &prumo_model::Constant| {
            let value = self.check(project.value_of(constant.id), || constant.name.clone());
            let datum = value.map(|value| self.datum(value, constant.value.formula().is_some()));
            GridColumn::made_up(&constant.name, ColumnType::Number, vec![datum.unwrap_or_default()])
        };
        let columns: Vec<_> = things.iter().filter_map(|it| project.constant(it.id())).map(column).collect();
        let name = constants_name(project);
        (!columns.is_empty()).then(|| Grid { name, kind: Kind::Constant, keys: vec!["".into()], columns })
    }

    /// The grid of a table or a curve.
    pub fn grid(&mut self, thing: &Thing, chosen: &[Id], audience: Audience) -> Option<Grid> {
        if let Thing::Table(table) = thing {
            return Some(self.table(table, chosen, audience));
        }
        let levels = self.levels(self.project.curve(thing.id())?);
        let numbers = |pick: fn(&(u32, f64)) -> f64| levels.iter().map(pick).map(Datum::Number).collect();
        let is_whole = levels.iter().all(|(_, value)| value.fract() == 0.0);
        let value_type = if is_whole { ColumnType::Whole } else { ColumnType::Number };
        Some(Grid {
            name: thing.name().to_owned(),
            kind: Kind::Curve,
            keys: levels.iter().map(|(level, _)| level.to_string().into()).collect(),
            columns: vec![
                GridColumn::made_up("level", ColumnType::Whole, numbers(|it| it.0.into())),
                GridColumn::made_up("value", value_type, numbers(|it| it.1)),
            ],
        })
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

    fn table(&mut self, table: &Table, chosen: &[Id], audience: Audience) -> Grid {
        let keeps_all = !table.columns().any(|column| chosen.contains(&column.id));
        // A child row that sits inside its parent need not name it.
        let implied = table.parent_column.filter(|_| !self.parents.is_empty());
        let kept =
            table.columns().filter(|it| (keeps_all || chosen.contains(&it.id)) && implied != Some(it.id));
        self.parents.push(table.id);
        let columns = kept.map(|column| self.column(table, column, chosen, audience)).collect();
        self.parents.pop();
        let keys = table.rows().map(|row| row.key.clone()).collect();
        Grid { name: table.name.clone(), kind: Kind::Table, keys, columns }
    }

    fn column(&mut self, table: &Table, column: &Column, chosen: &[Id], audience: Audience) -> GridColumn {
        let project = self.project;
        let other = column.other_table().and_then(|other| project.table(other));
        let children = other.filter(|_| column.column_type == ColumnType::Children).and_then(|other| {
            if audience != Audience::Program {
                let name = other.name.clone();
                return Some(Grid { name, kind: Kind::Table, keys: Vec::new(), columns: Vec::new() });
            }
            let nests = !self.parents.contains(&other.id) && self.parents.len() < DEEPEST_NESTING;
            nests.then(|| self.table(other, chosen, audience))
        });
        let cells = project.cells(table, column.id);
        let values = table.rows().map(|row| {
            let value = self.check(cells(row), || project.reference(row.id, &column.id.to_string()));
            match (column.column_type, value) {
                (_, None) => Datum::Blank,
                (ColumnType::Children, Some(Value::List(rows))) if children.is_some() => {
                    let place =
                        |row: &Value| Some(other?.index_of(other?.row_keyed(&row.words(project))?) as usize);
                    Datum::Rows(rows.items().iter().filter_map(place).collect())
                }
                (ColumnType::Date, Some(Value::Number(day))) => {
                    column.date_text(day).map_or(Datum::Number(day), |text| Datum::Text(text.into()))
                }
                (_, Some(value)) => self.cell(table, column, row, value, audience),
            }
        });
        let is_origin = name::from_label(&column.label) == column.name;
        GridColumn {
            name: column.name.clone(),
            heading: if is_origin { &column.label } else { &column.name }.clone(),
            values: values.collect(),
            source: column.clone(),
            children: children.map(Box::new),
        }
    }

    fn cell(
        &self,
        table: &Table,
        column: &Column,
        row: &TableRow,
        value: Value,
        audience: Audience,
    ) -> Datum {
        let is_formula_wanted = column.column_type == ColumnType::Formula && audience == Audience::Sheet;
        // Most cells are whole numbers or text, which need no look at what was typed.
        let is_clean = matches!(value, Value::Text(_)) || value.number().is_some_and(|it| it.fract() == 0.0);
        if is_clean && !is_formula_wanted {
            return self.datum(value, false);
        }
        match table.entry(row, column.id) {
            Entry::Formula(formula) if is_formula_wanted => Datum::Text(formula.text.as_str().into()),
            entry => self.datum(value, matches!(entry, Entry::Blank | Entry::Formula(_))),
        }
    }

    fn is_numbered(&self, table: Handle) -> bool {
        let find = || self.project.table_at(table).is_some_and(has_numeric_keys);
        *self.numbered.borrow_mut().entry(table).or_insert_with(find)
    }

    fn datum(&self, value: Value, is_computed: bool) -> Datum {
        let hides_noise = is_computed && self.project.content().arithmetic() == Arithmetic::Paper;
        match value {
            Value::Number(number) => Datum::Number(if hides_noise { without_noise(number) } else { number }),
            Value::Boolean(truth) => Datum::Boolean(truth),
            Value::Text(text) => Datum::Text(text),
            Value::Blank(_) => Datum::Blank,
            Value::List(list) => {
                Datum::List(list.items().iter().map(|item| self.datum(item.clone(), is_computed)).collect())
            }
            Value::Row(row) if self.is_numbered(row.table) => {
                parse_decimal(&value.words(self.project), 0).map_or(Datum::Blank, Datum::Number)
            }
            other => Datum::Text(other.words(self.project).into()),
        }
    }
}

/// What the grid of the constants is called.
pub(crate) fn constants_name(project: &Project) -> String {
    name::unused("constants", |name| project.named(name).is_some())
}

/// A reference to such a table is a number, so that it equals the id that it points at.
pub(crate) fn has_numeric_keys(table: &Table) -> bool {
    let is_number = |key: &str| parse_decimal(key, 0).is_some_and(|number| decimal_text(number) == key);
    let key_column = table.key_column.and_then(|column| table.column(column));
    key_column.is_some_and(|it| it.column_type.is_numeric()) && table.rows().all(|row| is_number(&row.key))
}
