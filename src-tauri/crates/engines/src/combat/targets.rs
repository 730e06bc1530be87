//! Who is hit.

use std::hint::select_unpredictable;
use std::rc::Rc;

use prumo_sim::Outcome;

use super::actions::Action;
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

impl Aim {
    /// The lowest is chosen, where chance has no part.
    #[inline(always)]
    pub fn key(self, unit: &Unit) -> f64 {
        match self {
            Self::LeastHp => unit.hp.get(),
            Self::MostWounded => unit.hp_share(),
            _ => 0.0,
        }
    }
}

impl Combat<'_> {
    /// The unit's enemies that can be hit.
    #[inline]
    pub fn enemies_of(&self, unit: &Unit) -> impl Iterator<Item = &Rc<Unit>> + use<'_> {
        self.state.living[unit.side.other() as usize].iter().filter(|other| !other.is_out_of_reach)
    }

    /// The one that a basic attack goes to.
    #[inline(always)]
    pub fn enemy_for(&mut self, unit: &Unit, range: f64) -> Outcome<Option<Rc<Unit>>> {
        match (self.aim, self.state.living[unit.side.other() as usize].as_slice()) {
            (_, [only]) if range == f64::INFINITY && !only.is_out_of_reach => Ok(Some(Rc::clone(only))),
            _ if self.rules.target_score.is_given() => self.one_target(unit, Target::Enemy(None), range),
            (Aim::First, _) => Ok(self.enemies_of(unit).next().cloned()),
            (Aim::Nearest, enemies) => Ok(self.nearest_enemy(unit, enemies, range).cloned()),
            _ => self.one_target(unit, Target::Enemy(None), range),
        }
    }

    /// As `one_target`, with no list of candidates, since an arena asks this in every turn.
    #[inline(always)]
    fn nearest_enemy<'u>(&self, unit: &Unit, enemies: &'u [Rc<Unit>], range: f64) -> Option<&'u Rc<Unit>> {
        let from = unit.cell.get();
        let Nearest { distance, count, first } = nearest(from, enemies, true);
        (count > 0 && f64::from(distance) <= range + 1e-9).then_some(())?;
        enemies.get(if count == 1 {
            first
        } else {
            tied_at(from, enemies, true, (distance, self.any_place(unit, count)))
        })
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
    pub(super) fn gather(&mut self, unit: &Unit, target: Target, reach: f64) -> Vec<Rc<Unit>> {
        let mut all = std::mem::take(&mut self.candidates);
        all.clear();
        match target {
            Target::Own => all.push(self.unit(unit.index)),
            Target::Enemy(_) | Target::AllEnemies => {
                self.enemies_of(unit).for_each(|it| all.push(Rc::clone(it)))
            }
            Target::Ally | Target::AllAllies => all.extend_from_slice(&self.state.living[unit.side as usize]),
            Target::FallenAlly | Target::BenchedAlly => {
                let is_meant = |it: &&Rc<Unit>| it.side == unit.side && it.status.get() == target.status();
                all.extend(self.units().iter().filter(is_meant).cloned());
            }
        }
        if reach < f64::INFINITY && target != Target::BenchedAlly {
            all.retain(|other| unit.is_within(other, reach));
        }
        all
    }

    pub(super) fn one_target(
        &mut self,
        unit: &Unit,
        target: Target,
        reach: f64,
    ) -> Outcome<Option<Rc<Unit>>> {
        let mut candidates = self.gather(unit, target, reach);
        if target.has_usual_aim() && self.rules.target_score.is_given() && candidates.len() > 1 {
            self.keep_highest(unit, &mut candidates, None)?;
        }
        let chosen =
            self.aim_at(unit, &candidates, self.aim_for(target)).map(|at| candidates.swap_remove(at));
        self.candidates = candidates;
        Ok(chosen)
    }

    pub(super) fn all_targets(&mut self, unit: &Unit, target: Target) -> Outcome<Vec<Rc<Unit>>> {
        match target.is_all() {
            true => Ok(self.gather(unit, target, f64::INFINITY)),
            false => Ok(self.one_target(unit, target, f64::INFINITY)?.into_iter().collect()),
        }
    }

    /// Keeps those with the highest score, and gives it: an action's, or without one the target's.
    #[inline(never)]
    pub(super) fn keep_highest(
        &mut self,
        unit: &Unit,
        candidates: &mut Vec<Rc<Unit>>,
        action: Option<&Action>,
    ) -> Outcome<f64> {
        let (mut highest, mut kept) = (f64::MIN, 0);
        let (binding, subject) =
            action.map_or((&unit.kind.target_score, NO_ROW), |it| (&it.score, it.row_index));
        for at in 0..candidates.len() {
            let [score] = self
                .call(
                    move |rules| {
                        if subject == NO_ROW { &mut rules.target_score } else { &mut rules.action_score }
                    },
                    Some(binding),
                    HookArgs::about(unit, &candidates[at], subject),
                )?
                .0
                .outputs;
            if self.arithmetic.less(highest, score) {
                (highest, kept) = (score, 0);
            }
            candidates.swap(kept, at);
            kept += usize::from(self.arithmetic.equal(score, highest));
        }
        candidates.truncate(kept);
        Ok(highest)
    }

    /// Gives a place among the candidates.
    #[inline(always)]
    pub(super) fn aim_at(&self, unit: &Unit, candidates: &[Rc<Unit>], aim: Aim) -> Option<usize> {
        match aim {
            _ if candidates.len() < 2 || aim == Aim::First => (!candidates.is_empty()).then_some(0),
            Aim::Random => Some(self.any_place(unit, candidates.len())),
            Aim::Nearest => {
                let Nearest { distance, count, .. } = nearest(unit.cell.get(), candidates, false);
                Some(tied_at(unit.cell.get(), candidates, false, (distance, self.any_place(unit, count))))
            }
            _ => candidates
                .iter()
                .map(|it| aim.key(it))
                .enumerate()
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|it| it.0),
        }
    }

    #[inline(always)]
    fn any_place(&self, unit: &Unit, count: usize) -> usize {
        if count > 1 { (self.throw(unit, Dice::Target) * count as f64) as u32 as usize } else { 0 }
    }

    /// The free cell nearest to one. Without a grid, any will do.
    #[inline]
    pub(super) fn room_near(&self, wanted: Cell, side: Side) -> Option<Cell> {
        let is_free = |cell: &Cell| self.state.living.iter().flatten().all(|unit| unit.cell.get() != *cell);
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

/// Each with its place.
#[inline(always)]
fn distances(from: Cell, others: &[Rc<Unit>], only_in_reach: bool) -> impl Iterator<Item = (usize, i32)> {
    let in_reach = others.iter().enumerate().filter(move |(_, it)| !(only_in_reach && it.is_out_of_reach));
    in_reach.map(move |(at, other)| (at, other.cell.get().distance(from)))
}

/// Without a branch, as which is nearer cannot be foreseen.
#[inline(always)]
fn nearest(from: Cell, others: &[Rc<Unit>], only_in_reach: bool) -> Nearest {
    let (mut least, mut count, mut first) = (i32::MAX, 0, 0);
    for (other, distance) in distances(from, others, only_in_reach) {
        first = select_unpredictable(distance < least, other, first);
        count = select_unpredictable(distance < least, 0, count) + usize::from(distance <= least);
        least = least.min(distance);
    }
    Nearest { distance: least, count, first }
}

/// The one at a place among those at a distance.
#[inline(always)]
fn tied_at(from: Cell, others: &[Rc<Unit>], only_in_reach: bool, (wanted, place): (i32, usize)) -> usize {
    let (mut passed, mut found) = (0, 0);
    for (other, distance) in distances(from, others, only_in_reach) {
        found = select_unpredictable(passed == place, other, found);
        passed += usize::from(distance == wanted);
    }
    found
}
