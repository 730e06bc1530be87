//! From what a cell holds, or its formula gives, to the value that its column's type makes of it.

use std::collections::HashMap;

use prumo_formula::{Error, Handle, Program, Roll, Row, Spot, Value, Workspace, World, date, name};

use super::values::Cell;
use crate::catalog::Node;
use crate::chunks::Chunks;
use crate::{Column, ColumnType, Entry, Formula, Id, Project, Table, Thing, Typing};

/// A column, with all that is the same for each of its cells looked up once.
pub(super) struct ColumnComputer<'a> {
    project: &'a Project,
    pub table: &'a Table,
    rows: Handle,
    column: &'a Column,
    entries: &'a Chunks<Entry>,
    program: Option<Result<&'a Program, Error>>,
    /// The table that it refers to.
    other: Option<(&'a Table, Handle)>,
    /// For a column of child rows: those of each parent's slot.
    children: std::cell::OnceCell<HashMap<u32, Vec<Value>>>,
    /// Whether a value is taken as it comes, which is so for most columns.
    is_plain: bool,
}

pub(super) fn plain(entry: &Entry, spot: Spot) -> Value {
    match entry {
        Entry::Number(number) => Value::Number(*number),
        Entry::Boolean(truth) => Value::Boolean(*truth),
        Entry::Text(text) => Value::Text(text.clone()),
        Entry::Blank | Entry::Formula(_) => Value::Blank(spot),
    }
}

pub(super) fn doubted(project: &Project, value: Value, doubt: Option<String>, spot: Spot) -> Cell {
    match doubt {
        Some(doubt) => Cell::Doubtful((value, project.began_in(spot, Error::new(doubt))).into()),
        None => Cell::Ready(value),
    }
}

fn unknown<S: AsRef<str>>(
    owner: &str,
    what: &'static str,
    wanted: &str,
    choices: impl IntoIterator<Item = S>,
) -> Error {
    // The nearest name is looked for in small tables only: each of many broken cells would search them all.
    Error::new(crate::ModelError::unknown(owner, what, wanted, choices.into_iter().take(200)).to_string())
}

impl<'a> ColumnComputer<'a> {
    pub fn new(project: &'a Project, handle: Handle, table: Id, column: Id) -> Option<Self> {
        let with_handle = |id| project.content.table(id).zip(project.catalog.handle(&Node::Thing(id)));
        let (table, rows) = with_handle(table)?;
        let (entries, column) = (table.entries(column)?, table.column(column)?);
        let is_checked = column.min.is_some() || column.max.is_some() || table.key_column == Some(column.id);
        Some(Self {
            project,
            table,
            rows,
            column,
            entries,
            program: column.formula.as_ref().map(|_| project.program(handle)),
            other: column.references.and_then(with_handle),
            children: Default::default(),
            is_plain: !is_checked
                && matches!(
                    column.column_type,
                    ColumnType::Number | ColumnType::Percent | ColumnType::Text | ColumnType::Boolean
                ),
        })
    }

    #[inline]
    pub fn cell(&self, spot: Spot, workspace: &mut Workspace) -> Result<Cell, Error> {
        let entry = self.entries.get(spot.index).unwrap_or(&Entry::Blank);
        let mut run = |program: &Program| match self.column.is_callable() {
            true => Ok(Value::Formula(spot)),
            false => {
                program.run(self.project, Some(Row { table: self.rows, slot: spot.index }), &[], workspace)
            }
        };
        let value = match (entry, &self.program) {
            (Entry::Blank, _) if self.table.slots().at(spot.index).is_none() => {
                return Ok(Cell::Ready(Value::Blank(spot)));
            }
            (Entry::Blank, Some(Ok(program))) => run(program)?,
            (Entry::Blank, Some(Err(error))) => return Err(error.clone()),
            (Entry::Formula(_), _) => run(self.project.catalog.cell_program(spot)?)?,
            // What does not suit its column is kept as it was typed, and is an error until it is mended.
            _ if !self.column.column_type.suits(entry) => return Err(self.unsuited(&plain(entry, spot))),
            _ => plain(entry, spot),
        };
        let frozen = entry.formula().and_then(Formula::frozen_problem);
        if self.is_plain && frozen.is_none() {
            return Ok(Cell::Ready(value));
        }
        let value = self.meaning(value, spot)?;
        let doubt = frozen.or_else(|| self.doubt(&value, entry, spot));
        Ok(doubted(self.project, value, doubt, spot))
    }

    /// The numbers that the column's formula gives for a stretch of slots, with NaN where `cell` must decide.
    pub fn batch(&self, slots: std::ops::Range<u32>, workspace: &mut Workspace) -> Vec<f64> {
        let program = self
            .program
            .as_ref()
            .and_then(|program| program.as_ref().ok())
            .filter(|_| self.column.column_type.is_numeric());
        let mut numbers =
            program.and_then(|it| it.run_batch(self.project, slots.clone(), workspace)).unwrap_or_default();
        let Column { column_type, min, max, .. } = *self.column;
        let bounds = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
        for (number, slot) in numbers.iter_mut().zip(slots) {
            let is_computed = self.entries.get(slot).is_none_or(|entry| matches!(entry, Entry::Blank))
                && self.table.slots().at(slot).is_some();
            let is_sound = self.is_plain
                || (bounds.contains(number) && (column_type != ColumnType::Whole || number.fract() == 0.0));
            *number = if is_computed && is_sound { *number } else { f64::NAN };
        }
        numbers
    }

    fn unsuited(&self, value: &Value) -> Error {
        let found =
            if let Value::Text(text) = value { name::quote_text(text) } else { value.words(self.project) };
        Error::new(format!("Expected {}, but found {found}.", self.column.column_type.wanted_value()))
    }

    fn meaning(&self, value: Value, spot: Spot) -> Result<Value, Error> {
        let project = self.project;
        let other = || {
            self.other.ok_or_else(|| Error::new("The column refers to no table. Choose one in its settings."))
        };
        match (self.column.column_type, &value) {
            (ColumnType::Children, _) => {
                let (table, handle) = other()?;
                let children = self.children.get_or_init(|| self.group(table, handle));
                Value::list(children.get(&spot.index).cloned().unwrap_or_default())
            }
            (_, Value::Blank(_))
            | (ColumnType::Curve, Value::Object(_))
            | (ColumnType::Date, Value::Number(_)) => Ok(value),
            (ColumnType::Reference, Value::Row(row)) if row.table == other()?.1 => Ok(value),
            (ColumnType::Reference, Value::Text(_) | Value::Number(_)) => {
                let ((table, handle), key) = (other()?, value.words(project));
                let row = table.row_keyed(&key).map(|row| Value::Row(Row { table: handle, slot: row.slot }));
                row.ok_or_else(|| unknown(&table.name, "row", &key, table.rows().map(|row| row.key.as_str())))
            }
            (ColumnType::Enum, Value::Text(text)) => match self.column.label_named(text) {
                Some(label) if label.name == **text => Ok(value),
                Some(label) => Ok(Value::Text(label.name.as_str().into())),
                None => Err(unknown(
                    &self.column.name,
                    "label",
                    text,
                    self.column.labels.iter().map(|it| &it.name),
                )),
            },
            (ColumnType::Curve, Value::Text(text)) => {
                let curve = project
                    .catalog
                    .named(text)
                    .filter(|id| matches!(project.thing(*id), Some(Thing::Curve(_))));
                let curve = curve.and_then(|id| project.catalog.handle(&Node::Thing(id))).map(Value::Object);
                curve
                    .ok_or_else(|| unknown("The project", "curve", text, project.curves().map(|it| &it.name)))
            }
            (ColumnType::List, Value::Text(text)) => Value::list(crate::column::items(text)),
            (ColumnType::Date, Value::Text(text)) => {
                date::parse(text).map(Value::Number).ok_or_else(|| self.unsuited(&value))
            }
            (ColumnType::Reference | ColumnType::Enum | ColumnType::Curve | ColumnType::Date, _) => {
                Err(self.unsuited(&value))
            }
            (ColumnType::Whole, Value::Number(number)) => {
                Ok(project.arithmetic().whole(*number).map_or(value, Value::Number))
            }
            _ => Ok(value),
        }
    }

    fn group(&self, children: &Table, handle: Handle) -> HashMap<u32, Vec<Value>> {
        let mut groups: HashMap<u32, Vec<Value>> = HashMap::new();
        for child in children.rows() {
            if let Some(parent) = children.parent_key(child).and_then(|key| self.table.row_keyed(&key)) {
                groups
                    .entry(parent.slot)
                    .or_default()
                    .push(Value::Row(Row { table: handle, slot: child.slot }));
            }
        }
        groups
    }

    /// What is wrong with a value that can still be used.
    fn doubt(&self, value: &Value, entry: &Entry, spot: Spot) -> Option<String> {
        let Column { column_type, min, max, .. } = *self.column;
        let arithmetic = self.project.arithmetic();
        let (low, high) = match value {
            Value::Number(number) => (*number, *number),
            Value::Text(text) if matches!(column_type, ColumnType::Range | ColumnType::Dice) => {
                // Dice that explode pass any bound, so their mean is held to it.
                let Roll { min, max, mean, .. } = Roll::parse(text)?;
                let end = |end: f64| if end.is_finite() { end } else { mean };
                (end(min), end(max))
            }
            _ => (f64::NAN, f64::NAN),
        };
        let text = |number| column_type.text(&Entry::Number(number), Typing::Script);
        if let Some(min) = min.filter(|min| arithmetic.less(low, *min)) {
            return Some(format!("{} is under the column's lowest value, {}.", text(low), text(min)));
        }
        if let Some(max) = max.filter(|max| arithmetic.less(*max, high)) {
            return Some(format!("{} is over the column's highest value, {}.", text(high), text(max)));
        }
        if column_type == ColumnType::Whole && low.fract() != 0.0 && !low.is_nan() {
            return Some(format!("{} is not a whole number. Round it in the formula.", text(low)));
        }
        let row =
            self.table.slots().at(spot.index).filter(|_| self.table.key_column == Some(self.column.id))?;
        let key = entry.key().filter(|_| !matches!(entry, Entry::Text(text) if *text == row.key))?;
        let is_duplicate = self.table.row_keyed(&key).is_some_and(|holder| holder.slot != row.slot);
        is_duplicate
            .then(|| format!("Another row has the key {key}, so formulas know this one as {}.", row.key))
    }
}
