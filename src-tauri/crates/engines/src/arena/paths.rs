//! Finds a unit's way across the grid.

use std::array::from_fn;

use crate::combat::{Cell, Combat, Dice, Grid, Unit};

/// A set of cells: a word for each row, and a bit for each column.
type Cells<const ROWS: usize> = [u32; ROWS];

/// The first cell of a shortest free way into range of the target; or, if that is walled in, of any enemy.
#[inline(always)]
pub(super) fn next_step(
    combat: &Combat<'_>,
    unit: &Unit,
    target: &Unit,
    range: f64,
    grid: Grid,
) -> Option<Cell> {
    let range = (range + 1e-9).min(64.0) as i32;
    // Most boards are small enough to stay in registers.
    let (steps, count) = match grid.rows {
        ..=8 => best_steps::<8>(combat, unit, target, range, grid),
        _ => best_steps::<32>(combat, unit, target, range, grid),
    }?;
    Some(steps[if count > 1 { (combat.throw(unit, Dice::Path) * count as f64) as u32 as usize } else { 0 }])
}

#[inline(never)]
fn best_steps<const ROWS: usize>(
    combat: &Combat<'_>,
    unit: &Unit,
    target: &Unit,
    range: i32,
    grid: Grid,
) -> Option<([Cell; 4], usize)> {
    let full = u32::MAX >> (32 - grid.columns);
    let mut free: Cells<ROWS> = from_fn(|row| if (row as i32) < grid.rows { full } else { 0 });
    for side in combat.living() {
        for cell in side.iter().map(|other| other.cell.get()) {
            free[cell.row as usize % ROWS] &= !(1 << cell.column);
        }
    }
    let around = |mut goals: Cells<ROWS>, other: &Unit| {
        let cell = other.cell.get();
        for row in (cell.row - range).max(0)..(cell.row + range + 1).min(grid.rows) {
            let reach = range - (row - cell.row).abs();
            let (first, last) = ((cell.column - reach).max(0), (cell.column + reach).min(31));
            goals[row as usize % ROWS] |= (u32::MAX << first) & (u32::MAX >> (31 - last));
        }
        goals
    };
    let from = unit.cell.get();
    steps_toward(from, around([0; ROWS], target), &free).or_else(|| {
        // One that is in range already stays.
        combat.enemies_of(unit).all(|enemy| !unit.is_within(enemy, range.into())).then_some(())?;
        steps_toward(from, combat.enemies_of(unit).fold([0; ROWS], |goals, it| around(goals, it)), &free)
    })
}

/// The cells with their neighbours.
#[inline(always)]
fn spread<const ROWS: usize>(cells: &Cells<ROWS>) -> Cells<ROWS> {
    let row = |at: usize| cells.get(at).copied().unwrap_or(0);
    from_fn(|at| row(at) | row(at) << 1 | row(at) >> 1 | row(at.wrapping_sub(1)) | row(at + 1))
}

/// Floods outward from the free goals until it touches a neighbour of `from`, and gives those that it touches.
#[inline(always)]
fn steps_toward<const ROWS: usize>(
    from: Cell,
    goals: Cells<ROWS>,
    free: &Cells<ROWS>,
) -> Option<([Cell; 4], usize)> {
    let keep_free = |cells: Cells<ROWS>| -> Cells<ROWS> { from_fn(|row| cells[row] & free[row]) };
    let mut reached = keep_free(goals);
    loop {
        let more = spread(&reached);
        if more[from.row as usize % ROWS] >> from.column & 1 == 1 {
            break;
        }
        let more = keep_free(more);
        if more.iter().zip(reached).fold(0, |grown, (more, own)| grown | (more ^ own)) == 0 {
            return None;
        }
        reached = more;
    }
    let (mut steps, mut count) = ([from; 4], 0);
    for cell in from.neighbours() {
        let row = reached.get(cell.row as usize).copied().unwrap_or(0);
        steps[count] = cell;
        count += (row.checked_shr(cell.column as u32).unwrap_or(0) & 1) as usize;
    }
    Some((steps, count))
}
