use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Side;

/// Counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "GridCell")]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub rows: i32,
    pub columns: i32,
}

impl Cell {
    #[inline]
    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.row - other.row).abs() + (self.column - other.column).abs()
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .map(|(down, right)| Self { row: self.row + down, column: self.column + right })
    }
}

impl Grid {
    pub fn holds(self, cell: Cell) -> bool {
        (0..self.rows).contains(&cell.row) && (0..self.columns).contains(&cell.column)
    }

    /// Every cell, column by column from a side's own edge and from the middle row outward, so the sides mirror each other.
    pub(super) fn cells_from(self, side: Side) -> impl Iterator<Item = Cell> {
        let middle = (self.rows - 1) / 2;
        (0..self.columns).flat_map(move |depth| {
            let column = if side == Side::Allies { depth } else { self.columns - 1 - depth };
            (0..self.rows).map(move |at| Cell {
                row: if at % 2 == 0 { middle - at / 2 } else { middle + (at + 1) / 2 },
                column,
            })
        })
    }
}
