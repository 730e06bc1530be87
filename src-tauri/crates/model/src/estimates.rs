//! Which values rest on an `expected`, `probability` or ladder that could not be exact.

use std::collections::HashSet;
use std::fmt;

use prumo_formula::{Estimated, Handle, Spot};

use crate::catalog::Node;
use crate::curve::{CurveReader, Series};
use crate::recalc::Cell;
use crate::{Id, Outcome, Place, Project, ResultSource};

/// Why a value is not exact. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Approximation {
    /// The cell, constant or level that was estimated. `None` if it is the value's own formula.
    pub source: Option<Place>,
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(Place { label, .. }) => {
                write!(f, "It rests on {label}, an estimate: that has too many outcomes to go through.")
            }
            None => write!(f, "It is an estimate: it has too many outcomes to go through."),
        }
    }
}

/// The stored values of a column, curve or constant that are not exact.
#[derive(Clone, Debug)]
pub struct Approximated {
    pub first: Place,
    /// Why the first of the values is only an estimate.
    pub reason: Approximation,
    pub count: u32,
}

impl CurveReader<'_> {
    /// Why a level's value is not exact.
    pub fn approximation(&self, level: u32) -> Option<Approximation> {
        let index = level.checked_sub(self.curve.start_level)?;
        self.project.approximation_at(Spot { series: self.series[Series::Value as usize], index })
    }
}

impl Project {
    /// Runs any evaluation of this project on this thread, and tells whether its result rests on an estimate: in
    /// its own formula, in a stored value that it reads, or in one that a scenario which it reads could use.
    pub fn watch_estimates<T>(&self, evaluate: impl FnOnce() -> T) -> (T, Option<Approximation>) {
        let (result, estimated) = Estimated::watch(evaluate);
        let source = |it: Estimated| it.origin.and_then(|origin| self.place_of(origin));
        (result, estimated.map(|it| Approximation { source: source(it) }))
    }

    /// Why the value of a cell, or of a constant (which is its own `column`), is not exact.
    pub fn approximation(&self, column: Id, row: Option<&crate::TableRow>) -> Option<Approximation> {
        let series = self.has_estimates.then(|| self.stored_values(column))??;
        self.approximation_at(Spot { series, index: row.map_or(0, |row| row.slot) })
    }

    pub(crate) fn approximation_at(&self, spot: Spot) -> Option<Approximation> {
        let Cell::Estimated(marked) = self.values.of(spot.series).marked(spot.index) else { return None };
        Some(Approximation {
            source: Some(marked.1).filter(|it| *it != spot).and_then(|it| self.place_of(it)),
        })
    }

    /// Of a column, a curve or a constant.
    pub fn approximated(&self, id: Id) -> Option<Approximated> {
        let series = self.has_estimates.then(|| self.stored_values(id))??;
        let (first, count) = (self.first_estimate(series)?, self.values.of(series).estimated);
        Some(Approximated { first: self.place_of(first)?, reason: self.approximation_at(first)?, count })
    }

    fn stored_values(&self, id: Id) -> Option<Handle> {
        self.catalog.handle(&match self.table_of(id) {
            Some(table) => Node::Column { table: table.id, column: id },
            None if self.content.curve(id).is_some() => Node::Series(id, Series::Value),
            None => Node::Thing(id),
        })
    }

    fn first_estimate(&self, series: Handle) -> Option<Spot> {
        let cells = Some(self.values.of(series)).filter(|cells| cells.estimated > 0)?;
        let index = self.indexes(series).find(|index| matches!(cells.marked(*index), Cell::Estimated(_)))?;
        Some(Spot { series, index })
    }

    /// A simulation may be recalled, or run on other threads, so what it reads cannot be watched. What it could
    /// read counts instead.
    pub(crate) fn note_estimates_behind(&self, result: Handle) {
        if !self.has_estimates {
            return;
        }
        let (mut queue, mut seen) = (vec![result], HashSet::new());
        while let Some(handle) = queue.pop() {
            if let Some(spot) = self.first_estimate(handle) {
                return drop(self.values.read(spot));
            }
            queue.extend(self.catalog.needs(handle).iter().map(|it| it.0).filter(|it| seen.insert(*it)));
        }
    }

    /// Keeps a simulation that runs on this thread from being marked otherwise than one that is recalled.
    pub(crate) fn simulate(&self, ask: impl FnOnce(&dyn ResultSource) -> Outcome) -> Outcome {
        let simulator = self.simulation.simulator()?;
        Estimated::isolate(|| ask(simulator)).0
    }
}
