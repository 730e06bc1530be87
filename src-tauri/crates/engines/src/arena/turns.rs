//! The `arena` engine: turns in a shuffled order, on a grid with one unit to a cell.

use prumo_sim::Outcome;

use crate::combat::{Cell, Chosen, Combat, Dice, Ending, Grid, UnitNumber};

/// A set of cells: a word for each row, and a bit for each column.
type Cells = [u32; 32];

#[derive(Debug, Default)]
pub(crate) struct Arena {
    /// The turn's order: each entry packs a random number above the unit's index, so sorting shuffles.
    order: Vec<u64>,
    sorted: Vec<usize>,
}

impl Arena {
    pub fn play(&mut self, combat: &mut Combat<'_>, grid: Grid) -> Outcome<Ending> {
        while combat.begin_round()? {
            self.order.clear();
            for side in 0..2 {
                for at in 0..combat.living[side].len() {
                    let unit = combat.living[side][at];
                    self.order.push(((combat.throw(unit, Dice::Order) * 2e9) as u64) << 32 | unit as u64);
                }
            }
            // Each is put by how many come before it, which unlike a sort takes no branch on chance.
            self.sorted.resize(self.order.len(), 0);
            for key in &self.order {
                self.sorted[self.order.iter().filter(|other| *other < key).count()] = *key as u32 as usize;
            }
            for &unit in &self.sorted {
                if let Some(ending) = combat.take_turn(unit, |combat, unit| act(combat, unit, grid))? {
                    return Ok(ending);
                }
                if combat.has_new_wave {
                    break;
                }
            }
        }
        Ok(Ending::Timeout)
    }
}

fn act(combat: &mut Combat<'_>, unit: usize, grid: Grid) -> Outcome<bool> {
    let Chosen::Attack(wanted) = combat.choose(unit)? else { return Ok(true) };
    let target = if wanted.is_some() { wanted } else { combat.enemy_for(unit, f64::INFINITY)? };
    let (Some(target), range) = (target, combat.number(UnitNumber::Range, unit)?) else { return Ok(false) };
    if combat.is_within(unit, target, range) {
        return combat.attack(unit, Some(target), range);
    }
    let rate = combat.number(UnitNumber::Steps, unit)?;
    for _ in 0..combat.times(UnitNumber::Steps, unit, rate, Dice::Steps)? {
        let Some(cell) = next_step(combat, unit, target, range, grid) else { break };
        combat.move_unit(unit, cell);
        if combat.is_within(unit, target, range) {
            break;
        }
    }
    Ok(true)
}

/// The first cell of a shortest free way into range of the target; or, if that is walled in, of any enemy.
fn next_step(combat: &mut Combat<'_>, unit: usize, target: usize, range: f64, grid: Grid) -> Option<Cell> {
    let mut free: Cells = [0; 32];
    free[..grid.rows as usize].fill(u32::MAX >> (32 - grid.columns));
    for other in combat.living.iter().flatten() {
        let cell = combat.units[*other].cell;
        free[cell.row as usize] &= !(1 << cell.column);
    }
    let (from, range) = (combat.units[unit].cell, (range + 1e-9).min(64.0) as i32);
    let around = |goals: &mut Cells, other: usize| {
        let cell = combat.units[other].cell;
        for row in (cell.row - range).max(0)..(cell.row + range + 1).min(grid.rows) {
            let reach = range - (row - cell.row).abs();
            let (first, last) = ((cell.column - reach).max(0), (cell.column + reach).min(31));
            goals[row as usize] |= (u32::MAX << first) & (u32::MAX >> (31 - last)) & free[row as usize];
        }
    };
    let mut goals = [0; 32];
    around(&mut goals, target);
    let steps = steps_toward(from, goals, &free, grid).or_else(|| {
        combat.enemies_of(unit).for_each(|enemy| around(&mut goals, enemy));
        // One that is in range already stays.
        combat.enemies_of(unit).all(|enemy| !combat.is_within(unit, enemy, range.into())).then_some(())?;
        steps_toward(from, goals, &free, grid)
    });
    let (steps, count) = steps?;
    Some(steps[if count > 1 { (combat.throw(unit, Dice::Path) * count as f64) as usize } else { 0 }])
}

/// Floods outward from the goals until it touches a neighbour of `from`, and gives those that it touches.
fn steps_toward(from: Cell, mut reached: Cells, free: &Cells, grid: Grid) -> Option<([Cell; 4], usize)> {
    let rows = grid.rows as usize;
    loop {
        let (mut steps, mut count) = ([from; 4], 0);
        for cell in from.neighbours() {
            if grid.holds(cell) && reached[cell.row as usize] >> cell.column & 1 == 1 {
                steps[count] = cell;
                count += 1;
            }
        }
        if count > 0 {
            return Some((steps, count));
        }
        let (mut above, mut has_grown) = (0, false);
        for row in 0..rows {
            let (own, below) = (reached[row], if row + 1 < rows { reached[row + 1] } else { 0 });
            reached[row] = (own | own << 1 | own >> 1 | above | below) & free[row];
            has_grown |= reached[row] != own;
            above = own;
        }
        if !has_grown {
            return None;
        }
    }
}
