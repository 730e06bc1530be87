//! The window's side of the engines `fight` and `arena`: making one, placing it, its results and its replays.

mod caption;
mod placing;
mod replay;
mod report;
mod roster;
mod starting;
mod starting_rules;
mod telling;

use prumo_engines::combat::{Cell, Grid, Side};

use crate::api::{FightSide, GridCell};

prumo_present::twins!(FightSide, Side: Allies, Enemies);

impl From<Cell> for GridCell {
    fn from(Cell { row, column }: Cell) -> Self {
        Self { row, column }
    }
}

impl From<Grid> for GridCell {
    fn from(Grid { rows, columns }: Grid) -> Self {
        Self { row: rows, column: columns }
    }
}
