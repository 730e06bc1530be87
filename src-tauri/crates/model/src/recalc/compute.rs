//! How one value of a node comes about.

use prumo_formula::{Error, Estimated, Handle, Program, Spot, Value, Workspace};

use super::cells::{ColumnComputer, doubted, plain};
use super::values::Cell;
use crate::catalog::Node;
use crate::chunks::CHUNK;
use crate::curve::{CurveReader, Series};
use crate::fields::HasFields;
use crate::place::WHOLE;
use crate::{Entry, Project};

/// A node, with all that is the same for each of its values looked up once.
pub(super) struct Computer<'a> {
    project: &'a Project,
    handle: Handle,
    source: ComputedFrom<'a>,
    /// Its workspace has less than the usual budget, since other formulas took the project's.
    is_rationed: bool,
}

enum ComputedFrom<'a> {
    /// A table, rule, target or function: others depend on it, but it keeps no values.
    Nothing,
    Single(Entry),
    Column(ColumnComputer<'a>),
    Levels(CurveReader<'a>, Series),
}

impl<'a> Computer<'a> {
    pub fn new(project: &'a Project, handle: Handle) -> Self {
        Self {
            project,
            handle,
            source: Self::source(project, handle).unwrap_or(ComputedFrom::Nothing),
            is_rationed: false,
        }
    }

    pub fn rationed(self, is_rationed: bool) -> Self {
        Self { is_rationed, ..self }
    }

    fn source(project: &'a Project, handle: Handle) -> Option<ComputedFrom<'a>> {
        let Project { content, catalog, .. } = project;
        Some(match catalog.node(handle) {
            Node::Thing(id) => ComputedFrom::Single(content.constant(*id)?.value.clone()),
            Node::Setting(id, field) => ComputedFrom::Single(match content.scenario(*id) {
                Some(it) if it.engine().setting(field)?.is_formula() => return None,
                Some(it) => content.setting_of(it, field),
                None => Entry::from_json(&content.curve(*id)?.value(field)?).ok()?,
            }),
            Node::Series(id, series) => ComputedFrom::Levels(project.curve(*id)?, *series),
            Node::Function(..) | Node::Result(..) | Node::Record(..) => ComputedFrom::Nothing,
            Node::Column { table, column } => {
                ComputedFrom::Column(ColumnComputer::new(project, handle, *table, *column)?)
            }
        })
    }

    /// `None` if it keeps no values.
    pub fn count(&self) -> Option<Result<u32, Error>> {
        match &self.source {
            ComputedFrom::Nothing => None,
            ComputedFrom::Single(_) => Some(Ok(1)),
            ComputedFrom::Column(column) => Some(Ok(column.table.slots().slot_count())),
            ComputedFrom::Levels(curve, series) => Some(curve.count(*series).and_then(|count| {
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
        matches!(self.source, ComputedFrom::Levels(_, Series::Total | Series::MinutesTo | Series::DaysTo))
    }

    /// Every value of a node that is in no loop, a chunk at a time.
    pub fn compute_all(&self, count: u32, workspace: &mut Workspace) -> impl Iterator<Item = Vec<Cell>> {
        (0..count).step_by(CHUNK).map(move |start| {
            let slots = start..count.min(start + CHUNK as u32);
            let batch = Estimated::isolate(|| match &self.source {
                ComputedFrom::Column(column) => column.batch(slots.clone(), workspace),
                _ => Vec::new(),
            });
            // A batch cannot tell which of its rows rest on an estimate.
            let numbers = if let (numbers, None) = batch { numbers } else { Vec::new() };
            let cell = |index: u32| match numbers.get((index - start) as usize) {
                Some(number) if !number.is_nan() => Cell::Ready(Value::Number(*number)),
                _ => self.compute(index, workspace).unwrap_or_default(),
            };
            slots.map(cell).collect()
        })
    }

    /// The value, or the spot that has to be computed first.
    #[inline]
    pub fn compute(&self, index: u32, workspace: &mut Workspace) -> Result<Cell, Spot> {
        let spot = Spot { series: self.handle, index };
        match Estimated::isolate(|| self.cell_or_failure(spot, workspace)) {
            (Ok(cell), Some(Estimated { origin })) => {
                Ok(Cell::Estimated((cell, origin.unwrap_or(spot)).into()))
            }
            (cell, _) => cell,
        }
    }

    #[inline]
    fn cell_or_failure(&self, spot: Spot, workspace: &mut Workspace) -> Result<Cell, Spot> {
        match self.cell(spot, workspace) {
            Ok(cell) => Ok(cell),
            Err(error) => match error.pending_on() {
                Some(needed) => Err(needed),
                None => {
                    let is_starved = self.is_rationed && error.is_out_of_work() && error.origin().is_none();
                    let error = if is_starved { super::budget::spent() } else { error };
                    Ok(Cell::Failed(self.project.began_in(spot, error)))
                }
            },
        }
    }

    #[inline]
    fn cell(&self, spot: Spot, workspace: &mut Workspace) -> Result<Cell, Error> {
        Ok(Cell::Ready(match &self.source {
            ComputedFrom::Column(column) => return column.cell(spot, workspace),
            ComputedFrom::Nothing => Value::Blank(spot),
            ComputedFrom::Single(Entry::Formula(formula)) => {
                let value = self.project.program(self.handle)?.run(self.project, None, &[], workspace)?;
                return Ok(doubted(self.project, value, formula.frozen_problem(), spot));
            }
            ComputedFrom::Single(entry) => plain(entry, spot),
            ComputedFrom::Levels(curve, series) => {
                Value::Number(curve.compute(*series, spot.index, workspace)?)
            }
        }))
    }
}

impl Project {
    /// A node's program. If it does not compile, the error is the node's as a whole, not one cell's.
    pub(crate) fn program(&self, handle: Handle) -> Result<&Program, Error> {
        let whole = Spot { series: handle, index: WHOLE };
        self.catalog.program(handle).map_err(|error| self.began_in(whole, error))
    }
}
