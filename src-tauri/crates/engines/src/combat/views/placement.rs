//! Where an arena's units stand.

use prumo_model::{Draft, Id, Project};
use prumo_present::{Answer, Failure};
use prumo_sim::{Effort, ScenarioVariant, Setup};
use serde::Serialize;
use ts_rs::TS;

use crate::combat::{Battle, Cell, Grid, Seat};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Placement {
    /// The numbers of rows and of columns.
    pub size: Cell,
    pub allies: Vec<Placed>,
    /// The first of each wave stands on the same cell, and so on.
    pub waves: Vec<Vec<Placed>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Placed {
    pub name: String,
    pub cell: Cell,
}

impl From<Grid> for Cell {
    fn from(Grid { rows, columns }: Grid) -> Self {
        Self { row: rows, column: columns }
    }
}

/// None where there is no grid.
pub fn placement(project: &Project, id: Id) -> Answer<Option<Placement>> {
    let (project, variant) = (&project.simulated_by(None), ScenarioVariant::of(id));
    let mut battle = Battle::new(Setup::new(project, &variant, Effort::default())?)?;
    let Some(grid) = battle.grid() else { return Ok(None) };
    let lineup = battle.lineup()?;
    let placed = |seats: &Vec<Seat>| {
        seats
            .iter()
            .map(|seat| Placed { name: project.title_of(seat.row).to_owned(), cell: seat.cell })
            .collect()
    };
    let waves = lineup.waves.iter().map(placed).collect();
    Ok(Some(Placement { size: grid.into(), allies: placed(&lineup.allies), waves }))
}

/// Whoever stands on `to` changes places with the one on `from`.
pub fn move_unit(draft: &mut Draft<'_>, id: Id, from: Cell, to: Cell) -> Answer<()> {
    let holds =
        |it: &Placement| (0..it.size.row).contains(&to.row) && (0..it.size.column).contains(&to.column);
    let Placement { allies, waves, .. } = placement(draft.base(), id)?
        .filter(holds)
        .ok_or_else(|| Failure::invalid("That cell is not on the grid."))?;
    let enemies = waves.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let written = |unit: &Placed| {
        let Cell { row, column } = match unit.cell {
            cell if cell == from => to,
            cell if cell == to => from,
            cell => cell,
        };
        format!("{}:{}", row + 1, column + 1)
    };
    // A side that is not touched keeps lining up by itself.
    for (setting, side) in [("ally_cells", &allies), ("enemy_cells", &enemies)] {
        if side.iter().any(|unit| [from, to].contains(&unit.cell)) {
            draft.set(id, setting, side.iter().map(written).collect::<Vec<_>>().join(", "))?;
        }
    }
    Ok(())
}
