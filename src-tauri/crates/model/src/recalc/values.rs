//! The computed values, by handle and index.

use prumo_formula::{Error, Handle, Spot, Value};

use crate::chunks::Chunks;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Cell {
    #[default]
    Pending,
    Ready(Value),
    Failed(Error),
    /// Usable, but a problem, as a value out of bounds is.
    Doubtful(std::sync::Arc<(Value, Error)>),
}

impl Cell {
    fn is_failed(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Doubtful(_))
    }

    fn is_formula(&self) -> bool {
        matches!(self, Self::Ready(Value::Formula(_)))
    }

    fn may_hold_rows(&self) -> bool {
        matches!(self, Self::Ready(Value::Row(_) | Value::Table(_) | Value::List(_)))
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
    /// A row or a table stays the same value when its keys or rows change, but what reads it does not.
    pub holding_rows: u32,
    pub holding_formulas: u32,
}

impl Cells {
    pub fn empty(count: Result<u32, Error>) -> Self {
        Self { count: *count.as_ref().unwrap_or(&0), broken: count.err(), ..Self::default() }
    }

    pub fn of(chunks: impl Iterator<Item = Vec<Cell>>) -> Self {
        let mut all = Self::default();
        let tally = |chunk: &Vec<Cell>| {
            all.count += chunk.len() as u32;
            for cell in chunk.iter().filter(|cell| !matches!(cell, Cell::Ready(Value::Number(_)))) {
                all.failed += u32::from(cell.is_failed());
                all.holding_rows += u32::from(cell.may_hold_rows());
                all.holding_formulas += u32::from(cell.is_formula());
            }
        };
        all.cells = chunks.inspect(tally).collect();
        all
    }

    #[inline]
    pub fn get(&self, index: u32) -> &Cell {
        self.cells.get(index).unwrap_or(&Cell::Pending)
    }

    pub fn set(&mut self, index: u32, cell: Cell) {
        self.failed += u32::from(cell.is_failed());
        self.holding_rows += u32::from(cell.may_hold_rows());
        self.holding_formulas += u32::from(cell.is_formula());
        let old = self.cells.replace(index, cell);
        self.holding_formulas -= u32::from(old.is_formula());
        self.failed -= u32::from(old.is_failed());
        self.holding_rows -= u32::from(old.may_hold_rows());
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Values(pub Vec<Cells>);

impl Values {
    #[inline]
    pub fn of(&self, handle: Handle) -> &Cells {
        &self.0[handle.0 as usize]
    }

    pub fn of_mut(&mut self, handle: Handle) -> &mut Cells {
        &mut self.0[handle.0 as usize]
    }

    pub fn count(&self, handle: Handle) -> Result<u32, Error> {
        let cells = self.of(handle);
        cells.broken.clone().map_or(Ok(cells.count), Err)
    }

    #[inline]
    pub fn read(&self, spot: Spot) -> Result<Value, Error> {
        match self.of(spot.series).get(spot.index) {
            Cell::Ready(value) => Ok(value.clone()),
            Cell::Doubtful(doubtful) => Ok(doubtful.0.clone()),
            Cell::Failed(error) => Err(error.clone()),
            Cell::Pending => Err(Error::pending(spot)),
        }
    }
}
