//! Where an arena's units stand.

use prumo_engines::combat::{Battle, Seat};
use prumo_model::{Id, Project};
use prumo_sim::{Effort, ScenarioVariant, Setup};

use crate::api::{ById, Edited, Failure, GridCell, MoveUnit, Placed, Placement};
use crate::editing::Done;
use crate::{Answer, Workbench};

fn placement(project: &Project, id: Id) -> Answer<Option<Placement>> {
    let (project, study) = (&project.simulated_by(None), ScenarioVariant::of(id));
    let mut battle = Battle::new(Setup::new(project, &study, Effort::default())?)?;
    let Some(grid) = battle.grid() else { return Ok(None) };
    let lineup = battle.lineup()?;
    let placed = |seats: &Vec<Seat>| {
        let name = |seat: &Seat| project.row_of(seat.row).map(|(_, row)| row.key.to_string());
        seats
            .iter()
            .map(|seat| Placed { name: name(seat).unwrap_or_default(), cell: seat.cell.into() })
            .collect()
    };
    let waves = lineup.waves.iter().map(placed).collect();
    Ok(Some(Placement { size: grid.into(), allies: placed(&lineup.allies), waves }))
}

impl Workbench {
    pub(crate) fn placement(&self, ById { id }: ById) -> Answer<Option<Placement>> {
        placement(&self.snapshot()?.project, id.parse()?)
    }

    pub fn move_unit(&self, MoveUnit { id, from, to }: MoveUnit) -> Answer<Edited> {
        let id = id.parse()?;
        self.edit(|draft| {
            let holds = |it: &Placement| {
                (0..it.size.row).contains(&to.row) && (0..it.size.column).contains(&to.column)
            };
            let Placement { allies, waves, .. } = placement(draft.base(), id)?
                .filter(holds)
                .ok_or_else(|| Failure::invalid("That cell is not on the grid."))?;
            let enemies = waves.into_iter().max_by_key(Vec::len).unwrap_or_default();
            let written = |unit: &Placed| {
                let GridCell { row, column } = match unit.cell {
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
            Ok(Done::labelled(format!("Move a unit of {}", draft.base().name_of(id).unwrap_or_default())))
        })
    }
}
