//! How one value of a node comes about.

use prumo_formula::{Error, Handle, Program, Row, Spot, Value, Workspace, World, name};

use super::values::Cell;
use crate::catalog::Node;
use crate::chunks::Chunks;
use crate::curve::{CurveReader, Series};
use crate::fields::HasFields;
use crate::place::WHOLE;
use crate::{ColumnType, Entry, Project, Table};

/// A node, with all that is the same for each of its values looked up once.
pub(super) struct Computer<'a> {
    project: &'a Project,
    handle: Handle,
    source: Source<'a>,
}

enum Source<'a> {
    /// A table, rule, target or function: others depend on it, but it keeps no values.
    Nothing,
    Single(Entry),
    Column {
        table: &'a Table,
        rows: Handle,
        entries: &'a Chunks<Entry>,
        column_type: ColumnType,
        program: Formula<'a>,
    },
    Levels(CurveReader<'a>, Series),
}

type Formula<'a> = Option<Result<&'a Program, Error>>;

impl<'a> Computer<'a> {
    pub fn new(project: &'a Project, handle: Handle) -> Self {
        Self { project, handle, source: Self::source(project, handle).unwrap_or(Source::Nothing) }
    }

    fn source(project: &'a Project, handle: Handle) -> Option<Source<'a>> {
        let Project { content, catalog, .. } = project;
        Some(match catalog.node(handle) {
            Node::Thing(id) => Source::Single(content.constant(*id)?.value.clone()),
            Node::Setting(id, field) => {
                Source::Single(Entry::from_json(&content.curve(*id)?.value(field)?).ok()?)
            }
            Node::Series(id, series) => Source::Levels(project.curve(*id)?, *series),
            Node::Function(..) => Source::Nothing,
            Node::Column { table, column } => {
                let (rows, table) = (catalog.handle(&Node::Thing(*table))?, content.table(*table)?);
                let (entries, column) = (table.entries(*column)?, table.column(*column)?);
                let program = column.formula.as_ref().map(|_| project.program(handle));
                Source::Column { table, rows, entries, column_type: column.column_type, program }
            }
        })
    }

    /// `None` if it keeps no values.
    pub fn count(&self) -> Option<Result<u32, Error>> {
        match &self.source {
            Source::Nothing => None,
            Source::Single(_) => Some(Ok(1)),
            Source::Column { table, .. } => Some(Ok(table.slots().slot_count())),
            Source::Levels(curve, series) => Some(curve.count(*series).and_then(|count| {
                let runs_formula = match series {
                    Series::Value => curve.curve.preset == crate::curve::EXPRESSION,
                    Series::Rate => curve.curve.rate_mode == crate::curve::RateMode::Formula,
                    _ => false,
                };
                if runs_formula { self.project.program(self.handle).map(|_| count) } else { Ok(count) }
            })),
        }
    }

    /// A running total reads its own value before, which the order of levels provides.
    pub fn reads_itself(&self) -> bool {
        matches!(self.source, Source::Levels(_, Series::Total | Series::MinutesTo | Series::DaysTo))
    }

    /// The value, or the spot that has to be computed first.
    #[inline]
    pub fn compute(&self, index: u32, workspace: &mut Workspace) -> Result<Cell, Spot> {
        let spot = Spot { series: self.handle, index };
        match self.value(spot, workspace) {
            Ok(value) => Ok(Cell::Ready(value)),
            Err(error) => match error.pending_on() {
                Some(needed) => Err(needed),
                None => Ok(Cell::Failed(error.began_in(spot, || self.project.describe(spot)))),
            },
        }
    }

    #[inline]
    fn value(&self, spot: Spot, workspace: &mut Workspace) -> Result<Value, Error> {
        match &self.source {
            Source::Nothing => Ok(Value::Blank(spot)),
            Source::Single(Entry::Formula(_)) => {
                self.project.program(self.handle)?.run(self.project, None, &[], workspace)
            }
            Source::Single(entry) => Ok(plain(entry, spot)),
            Source::Levels(curve, series) => curve.compute(*series, spot.index, workspace).map(Value::Number),
            Source::Column { table, rows, entries, column_type, program } => {
                match (entries.get(spot.index).unwrap_or(&Entry::Blank), program) {
                    (Entry::Blank, Some(program)) if table.slots().at(spot.index).is_some() => {
                        let row = Row { table: *rows, slot: spot.index };
                        program.clone()?.run(self.project, Some(row), &[], workspace)
                    }
                    (entry, _) => typed(entry, *column_type, spot),
                }
            }
        }
    }
}

impl Project {
    /// A node's program. If it does not compile, the error is the node's as a whole, not one cell's.
    pub(crate) fn program(&self, handle: Handle) -> Result<&Program, Error> {
        let whole = Spot { series: handle, index: WHOLE };
        self.catalog.program(handle).map_err(|error| error.began_in(whole, || self.describe(whole)))
    }
}

fn plain(entry: &Entry, spot: Spot) -> Value {
    match entry {
        Entry::Number(number) => Value::Number(*number),
        Entry::Boolean(truth) => Value::Boolean(*truth),
        Entry::Text(text) => Value::Text(text.clone()),
        Entry::Blank | Entry::Formula(_) => Value::Blank(spot),
    }
}

/// What does not suit its column is kept as it was typed, and is an error until it is mended.
fn typed(entry: &Entry, column_type: ColumnType, spot: Spot) -> Result<Value, Error> {
    if column_type.suits(entry) {
        return Ok(plain(entry, spot));
    }
    let found = match entry {
        Entry::Text(text) => name::quote_text(text),
        other => other.to_json().to_string(),
    };
    Err(Error::new(format!("Expected {}, but found {found}.", column_type.wanted_value())))
}
