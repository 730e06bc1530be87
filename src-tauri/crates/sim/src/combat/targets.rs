//! Who is hit.

use super::scene::Dice;
use super::{Cell, Combat, Side};

/// How one is chosen from several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    First,
    Random,
    LeastHp,
    MostWounded,
    Nearest,
}

impl Combat<'_> {
    #[inline]
    pub fn is_within(&self, unit: usize, other: usize, range: f64) -> bool {
        f64::from(self.units[unit].cell.distance(self.units[other].cell)) <= range + 1e-9
    }

    /// Those that can be hit.
    #[inline]
    pub fn enemies_of(&self, unit: usize) -> impl Iterator<Item = usize> {
        let side = self.units[unit].side.other();
        self.living[side as usize].iter().copied().filter(|other| !self.units[*other].is_out_of_reach)
    }

    /// The one that a basic attack goes to.
    #[inline(always)]
    pub fn enemy_for(&mut self, unit: usize, range: f64) -> Option<usize> {
        if self.aim == Aim::First { self.enemies_of(unit).next() } else { self.aimed_enemy(unit, range) }
    }

    fn aimed_enemy(&mut self, unit: usize, range: f64) -> Option<usize> {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        candidates.extend(self.enemies_of(unit).filter(|other| self.is_within(unit, *other, range)));
        let chosen = self.aim_at(unit, &candidates, self.aim);
        self.candidates = candidates;
        chosen
    }

    /// Equally near ones are chosen at random, so that no place in a line-up is favoured.
    #[inline]
    pub(super) fn aim_at(&mut self, unit: usize, candidates: &[usize], aim: Aim) -> Option<usize> {
        let (units, from) = (&self.units, self.units[unit].cell);
        let lowest = |key: fn(&super::unit::Unit) -> f64| {
            candidates.iter().copied().min_by(|a, b| key(&units[*a]).total_cmp(&key(&units[*b])))
        };
        match aim {
            _ if candidates.len() < 2 => candidates.first().copied(),
            Aim::First => candidates.first().copied(),
            Aim::LeastHp => lowest(|it| it.hp),
            Aim::MostWounded => lowest(|it| it.hp / it.max_hp),
            Aim::Random => {
                Some(candidates[(self.throw(unit, Dice::Target) * candidates.len() as f64) as usize])
            }
            Aim::Nearest => {
                let (mut least, mut count) = (i32::MAX, 0);
                for distance in candidates.iter().map(|it| units[*it].cell.distance(from)) {
                    count = if distance < least { 1 } else { count + u32::from(distance == least) };
                    least = least.min(distance);
                }
                let place =
                    if count > 1 { (self.throw(unit, Dice::Target) * f64::from(count)) as usize } else { 0 };
                candidates
                    .iter()
                    .copied()
                    .filter(|it| self.units[*it].cell.distance(from) == least)
                    .nth(place)
            }
        }
    }

    /// The free cell nearest to one. Without a grid, any will do.
    pub(super) fn room_near(&self, wanted: Cell, side: Side) -> Option<Cell> {
        let is_free = |cell: &Cell| self.living.iter().flatten().all(|unit| self.units[*unit].cell != *cell);
        match self.grid {
            Some(grid) if !is_free(&wanted) => {
                grid.cells_from(side).filter(is_free).min_by_key(|cell| cell.distance(wanted))
            }
            _ => Some(wanted),
        }
    }
}
