//! Who is hit.

use std::hint::select_unpredictable;

use prumo_sim::Outcome;

use super::roster::NO_ROW;
use super::scene::{Dice, HookArgs};
use super::skills::Target;
use super::unit::Unit;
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
    pub fn enemy_for(&mut self, unit: usize, range: f64) -> Outcome<Option<usize>> {
        match self.aim {
            _ if self.rules.target_score.is_given() => self.one_target(unit, Target::Enemy(None), range),
            Aim::First => Ok(self.enemies_of(unit).next()),
            Aim::Nearest => Ok(self.nearest_enemy(unit, range)),
            _ => self.one_target(unit, Target::Enemy(None), range),
        }
    }

    /// As `one_target`, with no list of candidates, since an arena asks this in every turn.
    #[inline(always)]
    fn nearest_enemy(&mut self, unit: usize, range: f64) -> Option<usize> {
        let (from, side) = (self.units[unit].cell, self.units[unit].side.other() as usize);
        let Nearest { distance, count, first } = nearest(&self.units, from, &self.living[side], true);
        (count > 0 && f64::from(distance) <= range + 1e-9).then_some(())?;
        if count == 1 {
            return Some(first);
        }
        let place = self.any_place(unit, count);
        Some(tied_at(&self.units, from, &self.living[side], true, (distance, place)))
    }

    #[inline(always)]
    pub(super) fn aim_for(&self, target: Target) -> Aim {
        match target {
            Target::Enemy(aim) => aim.unwrap_or(self.aim),
            Target::AllEnemies => self.aim,
            Target::BenchedAlly => Aim::First,
            _ => Aim::MostWounded,
        }
    }

    /// Takes the buffer of candidates, which the caller should put back.
    #[inline(always)]
    pub(super) fn gather(&mut self, unit: usize, target: Target, reach: f64) -> Vec<usize> {
        let (mut all, side) = (std::mem::take(&mut self.candidates), self.units[unit].side);
        all.clear();
        match target {
            Target::Own => all.push(unit),
            Target::Enemy(_) | Target::AllEnemies => self.enemies_of(unit).for_each(|it| all.push(it)),
            Target::Ally | Target::AllAllies => all.extend(&self.living[side as usize]),
            Target::FallenAlly | Target::BenchedAlly => {
                let is_meant =
                    |it: &usize| self.units[*it].side == side && self.units[*it].status == target.status();
                all.extend((0..self.state.count).filter(is_meant));
            }
        }
        if reach.is_finite() && target != Target::BenchedAlly {
            all.retain(|other| self.is_within(unit, *other, reach));
        }
        all
    }

    pub(super) fn one_target(&mut self, unit: usize, target: Target, reach: f64) -> Outcome<Option<usize>> {
        let mut candidates = self.gather(unit, target, reach);
        if target.has_usual_aim() && self.rules.target_score.is_given() && candidates.len() > 1 {
            self.keep_highest(unit, &mut candidates, None)?;
        }
        let chosen = self.aim_at(unit, &candidates, self.aim_for(target));
        self.candidates = candidates;
        Ok(chosen)
    }

    pub(super) fn all_targets(&mut self, unit: usize, target: Target) -> Outcome<Vec<usize>> {
        match target.is_all() {
            true => Ok(self.gather(unit, target, f64::INFINITY)),
            false => Ok(self.one_target(unit, target, f64::INFINITY)?.into_iter().collect()),
        }
    }

    /// Keeps those with the highest score, and gives it: an action's, or without one the target's.
    #[inline(never)]
    pub(super) fn keep_highest(
        &mut self,
        unit: usize,
        candidates: &mut Vec<usize>,
        action: Option<usize>,
    ) -> Outcome<f64> {
        let (mut highest, mut kept) = (f64::MIN, 0);
        for at in 0..candidates.len() {
            let args = HookArgs::about(unit, candidates[at], action.unwrap_or(NO_ROW));
            let [score] = self.ask(
                |rules| if action.is_some() { &mut rules.action_score } else { &mut rules.target_score },
                args,
            )?;
            if self.arithmetic.less(highest, score) {
                (highest, kept) = (score, 0);
            }
            candidates[kept] = candidates[at];
            kept += usize::from(self.arithmetic.equal(score, highest));
        }
        candidates.truncate(kept);
        Ok(highest)
    }

    #[inline(always)]
    pub(super) fn aim_at(&mut self, unit: usize, candidates: &[usize], aim: Aim) -> Option<usize> {
        let units = &self.units;
        let lowest = |key: fn(&Unit) -> f64| {
            candidates.iter().copied().min_by(|a, b| key(&units[*a]).total_cmp(&key(&units[*b])))
        };
        match aim {
            _ if candidates.len() < 2 => candidates.first().copied(),
            Aim::First => candidates.first().copied(),
            Aim::LeastHp => lowest(|it| it.hp),
            Aim::MostWounded => lowest(|it| it.hp / it.max_hp),
            Aim::Random => Some(candidates[self.any_place(unit, candidates.len())]),
            Aim::Nearest => {
                let from = units[unit].cell;
                let Nearest { distance, count, .. } = nearest(units, from, candidates, false);
                let place = self.any_place(unit, count);
                Some(tied_at(&self.units, from, candidates, false, (distance, place)))
            }
        }
    }

    #[inline(always)]
    fn any_place(&mut self, unit: usize, count: usize) -> usize {
        if count > 1 { (self.throw(unit, Dice::Target) * count as f64) as u32 as usize } else { 0 }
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

/// Equally near ones are chosen from at random, so that no place in a line-up is favoured.
struct Nearest {
    distance: i32,
    count: usize,
    first: usize,
}

#[inline(always)]
fn distances<'u>(
    units: &'u [Unit],
    from: Cell,
    others: &'u [usize],
    only_in_reach: bool,
) -> impl Iterator<Item = (usize, i32)> + 'u {
    let in_reach = others.iter().filter(move |it| !(only_in_reach && units[**it].is_out_of_reach));
    in_reach.map(move |other| (*other, units[*other].cell.distance(from)))
}

/// Without a branch, as which is nearer cannot be foreseen.
#[inline(always)]
fn nearest(units: &[Unit], from: Cell, others: &[usize], only_in_reach: bool) -> Nearest {
    let (mut least, mut count, mut first) = (i32::MAX, 0, 0);
    for (other, distance) in distances(units, from, others, only_in_reach) {
        first = select_unpredictable(distance < least, other, first);
        count = select_unpredictable(distance < least, 0, count) + usize::from(distance <= least);
        least = least.min(distance);
    }
    Nearest { distance: least, count, first }
}

/// The one at a place among those at a distance.
#[inline(always)]
fn tied_at(
    units: &[Unit],
    from: Cell,
    others: &[usize],
    only_in_reach: bool,
    (wanted, place): (i32, usize),
) -> usize {
    let (mut passed, mut found) = (0, 0);
    for (other, distance) in distances(units, from, others, only_in_reach) {
        found = select_unpredictable(passed == place, other, found);
        passed += usize::from(distance == wanted);
    }
    found
}
