//! The computed values, by handle and index.

use std::sync::Arc;

use prumo_formula::{Error, Estimated, Handle, Spot, Value};

use crate::chunks::Chunks;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Cell {
    #[default]
    Pending,
    Ready(Value),
    Failed(Error),
    /// Usable, but a problem, as a value out of bounds is.
    Doubtful(std::sync::Arc<(Value, Error)>),
    /// One of the others, with the value whose formula made the estimate that it rests on.
    Estimated(Arc<(Cell, Spot)>),
}

impl Cell {
    #[inline]
    fn unmarked(&self) -> &Self {
        if let Self::Estimated(marked) = self { &marked.0 } else { self }
    }

    fn is_estimated(&self) -> bool {
        matches!(self, Self::Estimated(_))
    }

    fn is_failed(&self) -> bool {
        matches!(self.unmarked(), Self::Failed(_) | Self::Doubtful(_))
    }

    fn is_formula(&self) -> bool {
        matches!(self.unmarked(), Self::Ready(Value::Formula(_)))
    }

    fn may_hold_rows(&self) -> bool {
        matches!(self.unmarked(), Self::Ready(Value::Row(_) | Value::Table(_) | Value::List(_)))
    }
}

/// The values of one node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    cells: Chunks<Cell>,
    pub count: u32,
    /// Why it has no values at all.
    pub broken: Option<Error>,
    pub failed: u32,
    pub estimated: u32,
    /// A row or a table stays the same value when its keys or rows change, but what reads it does not.
    pub holding_rows: u32,
    pub holding_formulas: u32,
    /// No less than the work of computing them all afresh, as opening the project will.
    pub work: u64,
}

impl Cells {
    pub fn empty(count: Result<u32, Error>) -> Self {
        Self { count: *count.as_ref().unwrap_or(&0), broken: count.err(), ..Self::default() }
    }

    pub fn of(chunks: impl Iterator<Item = Vec<Cell>>) -> Self {
        let mut all = Self::default();
        let count_chunk = |chunk: &Vec<Cell>| {
            all.count += chunk.len() as u32;
            for cell in chunk.iter().filter(|cell| !matches!(cell, Cell::Ready(Value::Number(_)))) {
                all.failed += u32::from(cell.is_failed());
                all.estimated += u32::from(cell.is_estimated());
                all.holding_rows += u32::from(cell.may_hold_rows());
                all.holding_formulas += u32::from(cell.is_formula());
            }
        };
        all.cells = chunks.inspect(count_chunk).collect();
        all
    }

    /// Without the mark of an estimate.
    #[inline]
    pub fn get(&self, index: u32) -> &Cell {
        self.marked(index).unmarked()
    }

    #[inline]
    pub fn marked(&self, index: u32) -> &Cell {
        self.cells.get(index).unwrap_or(&Cell::Pending)
    }

    pub fn set(&mut self, index: u32, cell: Cell) {
        self.failed += u32::from(cell.is_failed());
        self.estimated += u32::from(cell.is_estimated());
        self.holding_rows += u32::from(cell.may_hold_rows());
        self.holding_formulas += u32::from(cell.is_formula());
        let old = self.cells.replace(index, cell);
        self.holding_formulas -= u32::from(old.is_formula());
        self.failed -= u32::from(old.is_failed());
        self.estimated -= u32::from(old.is_estimated());
        self.holding_rows -= u32::from(old.may_hold_rows());
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Values(Arc<Vec<Cells>>);

impl Values {
    pub fn resize(&mut self, nodes: usize) {
        Arc::make_mut(&mut self.0).resize_with(nodes, Cells::default);
    }

    #[inline]
    pub fn of(&self, handle: Handle) -> &Cells {
        &self.0[handle.0 as usize]
    }

    pub fn of_mut(&mut self, handle: Handle) -> &mut Cells {
        &mut Arc::make_mut(&mut self.0)[handle.0 as usize]
    }

    pub fn count(&self, handle: Handle) -> Result<u32, Error> {
        let cells = self.of(handle);
        cells.broken.clone().map_or(Ok(cells.count), Err)
    }

    #[inline]
    pub fn read(&self, spot: Spot) -> Result<Value, Error> {
        let mut cell = self.of(spot.series).marked(spot.index);
        loop {
            match cell {
                Cell::Ready(value) => return Ok(value.clone()),
                Cell::Doubtful(doubtful) => return Ok(doubtful.0.clone()),
                Cell::Failed(error) => return Err(error.clone()),
                Cell::Pending => return Err(Error::pending(spot)),
                Cell::Estimated(marked) => {
                    Estimated { origin: Some(marked.1) }.note();
                    cell = &marked.0;
                }
            }
        }
    }
}
