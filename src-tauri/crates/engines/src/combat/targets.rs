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

    /// The unit's enemies that can be hit.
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
        candidates.extend(self.enemies_of(unit));
        if range.is_finite() {
            candidates.retain(|other| self.is_within(unit, *other, range));
        }
        let chosen = self.aim_at(unit, &candidates, self.aim);
        self.candidates = candidates;
        chosen
    }

    #[inline(always)]
    pub(super) fn aim_at(&mut self, unit: usize, candidates: &[usize], aim: Aim) -> Option<usize> {
        let units = &self.units;
        let lowest = |key: fn(&super::unit::Unit) -> f64| {
            candidates.iter().copied().min_by(|a, b| key(&units[*a]).total_cmp(&key(&units[*b])))
        };
        match aim {
            _ if candidates.len() < 2 => candidates.first().copied(),
            Aim::First => candidates.first().copied(),
            Aim::LeastHp => lowest(|it| it.hp),
            Aim::MostWounded => lowest(|it| it.hp / it.max_hp),
            Aim::Random => Some(self.any_of(unit, candidates)),
            Aim::Nearest => self.nearest(unit, candidates.iter().copied()),
        }
    }

    #[inline(always)]
    fn any_of(&mut self, unit: usize, candidates: &[usize]) -> usize {
        let place =
            if candidates.len() > 1 { self.throw(unit, Dice::Target) * candidates.len() as f64 } else { 0.0 };
        candidates[place as u32 as usize]
    }

    /// Equally near ones are chosen at random, so that no place in a line-up is favoured.
    #[inline(always)]
    fn nearest(&mut self, unit: usize, others: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut tied, mut least) = (std::mem::take(&mut self.tied), i32::MAX);
        tied.resize(tied.len().max(self.count + 1), 0);
        let (from, mut count) = (self.units[unit].cell, 0);
        // Without a branch, as which is nearer cannot be foreseen.
        for other in others {
            let distance = self.units[other].cell.distance(from);
            count = if distance < least { 0 } else { count };
            tied[count] = other;
            count += usize::from(distance <= least);
            least = least.min(distance);
        }
        let chosen = (count > 0).then(|| self.any_of(unit, &tied[..count]));
        self.tied = tied;
        chosen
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
