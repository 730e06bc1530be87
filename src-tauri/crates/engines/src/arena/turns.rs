//! The `arena` engine: turns in a shuffled order, on a grid with one unit to a cell.

use std::rc::Rc;

use prumo_sim::Outcome;

use super::paths::next_step;
use crate::combat::{Combat, Dice, Ending, Grid, Unit, UnitNumber};

/// Random numbers that are compared at once.
const LANES: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Arena {
    /// A random number for each living unit, padded with the highest.
    luck: Vec<[i32; LANES]>,
    order: Vec<usize>,
}

impl Arena {
    /// Orders the living by their luck.
    #[inline(always)]
    fn shuffle(&mut self, combat: &Combat<'_>) {
        let living = combat.living();
        let count = living[0].len() + living[1].len();
        self.luck.resize(count.div_ceil(LANES), [0; LANES]);
        self.luck.last_mut().into_iter().for_each(|last| *last = [i32::MAX; LANES]);
        let mut luck = self.luck.as_flattened_mut().iter_mut();
        for side in living {
            for (unit, luck) in side.iter().zip(&mut luck) {
                *luck = (combat.throw(unit, Dice::Order) * 2e9) as i32;
            }
        }
        self.rank(living, |unit| unit.index);
    }

    /// Each is put by how many come before it, which unlike a sort takes no branch on chance.
    #[inline(always)]
    fn rank<T>(&mut self, living: &[Vec<T>; 2], index: impl Fn(&T) -> usize) {
        let count = living[0].len() + living[1].len();
        self.order.resize(count, 0);
        let (mut luck, mut places) = (self.luck.as_flattened().iter(), 0);
        for side in living {
            for (unit, own) in side.iter().zip(&mut luck) {
                let before = self.luck.iter().fold([0; LANES], |before, others| {
                    std::array::from_fn(|lane| before[lane] + u32::from(others[lane] < *own))
                });
                let place = before.iter().sum::<u32>() as usize;
                (self.order[place], places) = (index(unit), places + place);
            }
        }
        if 2 * places + count != count * count {
            self.break_ties(living.iter().flatten().map(index));
        }
    }

    #[cold]
    fn break_ties(&mut self, units: impl Iterator<Item = usize>) {
        let mut all: Vec<_> = self.luck.as_flattened().iter().zip(units).collect();
        all.sort_unstable();
        self.order = all.into_iter().map(|(_, unit)| unit).collect();
    }

    pub fn play(&mut self, combat: &mut Combat<'_>, grid: Grid) -> Outcome<Ending> {
        while combat.begin_round()? {
            self.shuffle(combat);
            for &unit in &self.order {
                if let Some(ending) = combat.take_turn(&combat.unit(unit), |combat, unit, wanted| {
                    attack(combat, unit, wanted, grid)
                })? {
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

/// Or moves towards its target.
fn attack(combat: &mut Combat<'_>, unit: &Unit, wanted: Option<Rc<Unit>>, grid: Grid) -> Outcome<bool> {
    let target = if wanted.is_some() { wanted } else { combat.enemy_for(unit, f64::INFINITY)? };
    let (Some(target), range) = (target, combat.number(UnitNumber::Range, unit)?) else { return Ok(false) };
    if unit.is_within(&target, range) {
        return combat.attack(unit, Some(target), range);
    }
    for _ in 0..combat.count(UnitNumber::Steps, unit, Dice::Steps)?.0 {
        let Some(cell) = next_step(combat, unit, &target, range, grid) else { break };
        combat.move_unit(unit, cell);
        if unit.is_within(&target, range) {
            break;
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::Arena;

    #[test]
    fn units_with_the_same_luck_each_get_a_turn() {
        let order = |luck| {
            let mut arena = Arena { luck, order: Vec::new() };
            arena.rank(&[vec![0, 2], vec![3, 4, 6]], |it| *it);
            arena.order
        };
        let last = |luck| [luck, i32::MAX, i32::MAX, i32::MAX];
        assert_eq!(order(vec![[7, 3, 9, 1], last(5)]), [4, 2, 6, 0, 3]);
        assert_eq!(order(vec![[7, 3, 7, 1], last(3)]), [4, 2, 6, 0, 3]);
    }
}
