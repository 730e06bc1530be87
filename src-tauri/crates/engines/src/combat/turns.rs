//! The passing of time.

use std::rc::Rc;

use prumo_sim::Outcome;

use super::choosing::Chosen;
use super::roster::NO_ROW;
use super::rules::UnitNumber;
use super::scene::{Dice, HookArgs};
use super::triggers::On;
use super::unit::Unit;
use super::{Cell, Combat, Ending, EventKind};

impl Combat<'_> {
    /// Those that have entered, or wait to.
    #[inline]
    pub fn units(&self) -> &[Rc<Unit>] {
        &self.state.units[..self.state.count]
    }

    #[inline(always)]
    pub fn unit(&self, index: usize) -> Rc<Unit> {
        Rc::clone(&self.state.units[index])
    }

    /// By side: the units that are on the field, in order.
    #[inline(always)]
    pub fn living(&self) -> &[Vec<Rc<Unit>>; 2] {
        &self.state.living
    }

    #[inline]
    pub fn time(&self) -> f64 {
        self.state.time
    }

    pub fn move_unit(&mut self, unit: &Unit, cell: Cell) {
        unit.cell.set(cell);
        self.note(unit, unit, |_| EventKind::Moves);
    }

    /// False at the time limit.
    #[inline(always)]
    pub fn begin_round(&mut self) -> Outcome<bool> {
        if self.state.time + 1.0 > self.state.began_at + self.time_limit {
            return Ok(false);
        }
        (self.state.time, self.has_new_wave) = (self.state.time + 1.0, false);
        if self.next_entry <= self.state.time + 1e-6 {
            self.admit()?;
        }
        Ok(true)
    }

    /// False at the time limit.
    pub fn move_to(&mut self, time: f64) -> bool {
        let limit = self.state.began_at + self.time_limit;
        (self.state.time, self.has_new_wave) = (time.min(limit), false);
        time.is_finite() && !self.arithmetic.less(limit, time)
    }

    /// `attack` makes an action that is no skill, perhaps on a chosen target, and says whether there was any to make.
    #[inline(always)]
    pub fn take_turn(
        &mut self,
        unit: &Unit,
        attack: impl FnMut(&mut Self, &Unit, Option<Rc<Unit>>) -> Outcome<bool>,
    ) -> Outcome<Option<Ending>> {
        if !unit.is_fighting() {
            return Ok(None);
        }
        unit.turns.update(|turns| turns + 1.0);
        if unit.has_effects() {
            std::hint::cold_path();
            self.pulse(unit)?;
            if !unit.is_fighting() {
                return self.ending();
            }
        }
        if self.has_upkeep() {
            std::hint::cold_path();
            self.keep_up(unit)?;
        }
        self.act(unit, attack)?;
        self.expire(unit)?;
        self.ending()
    }

    /// A unit's actions, between the triggers on the start and the end of its turn.
    #[inline(always)]
    pub fn act(
        &mut self,
        unit: &Unit,
        mut attack: impl FnMut(&mut Self, &Unit, Option<Rc<Unit>>) -> Outcome<bool>,
    ) -> Outcome<()> {
        // No event is under way, so there are no facts to put aside.
        if unit.listens(On::TurnStart) {
            self.dispatch(On::TurnStart, unit, unit)?;
        }
        let mut left = 0;
        if unit.is_stunned.get() {
            self.note(unit, unit, |_| EventKind::IsStunned);
        } else {
            (left, _) = self.count(UnitNumber::Actions, unit, Dice::Actions)?;
        }
        let mut goes_on = left > 0 && unit.is_fighting();
        while goes_on {
            let chosen = if unit.kind.actions.is_empty() {
                Chosen::Attack(None)
            } else {
                self.use_skills(unit, &mut left)?
            };
            let Chosen::Attack(target) = chosen else { break };
            goes_on = attack(self, unit, target)? && self.goes_on(unit, &mut left);
        }
        if unit.listens(On::TurnEnd) && unit.is_fighting() {
            self.dispatch(On::TurnEnd, unit, unit)?;
        }
        Ok(())
    }

    /// Counts an action off, and says whether another follows.
    #[inline(always)]
    pub(super) fn goes_on(&self, unit: &Unit, left: &mut u32) -> bool {
        *left -= 1;
        *left > 0 && unit.is_fighting() && !unit.is_stunned.get() && !self.standing.contains(&0)
    }

    /// By intervals: what is due before anyone acts.
    pub fn pass_time(&mut self, is_upkeep_due: bool) -> Outcome<Option<Ending>> {
        if self.next_entry <= self.state.time + 1e-6 {
            self.admit()?;
        }
        for at in 0..self.state.count {
            let unit = &self.unit(at);
            if unit.has_effects() && unit.is_fighting() {
                self.pulse(unit)?;
                self.expire(unit)?;
            }
            if is_upkeep_due && unit.is_fighting() {
                self.keep_up(unit)?;
            }
        }
        match self.standing {
            // Both sides fell at one moment, and neither has won.
            [0, 0] => Ok(Some(Ending::Timeout)),
            _ => self.ending(),
        }
    }

    #[inline(never)]
    fn keep_up(&mut self, unit: &Unit) -> Outcome<()> {
        let from = self.state.changes.len();
        let [heal] = self.ask(
            |rules| &mut rules.upkeep,
            Some(&unit.kind.upkeep),
            HookArgs::about(unit, unit, NO_ROW),
        )?;
        let healed = if heal > 0.0 { unit.heal(heal, unit.sources.of(NO_ROW)) } else { 0.0 };
        self.change_variables(from, [unit; 2])?;
        self.state.changes.truncate(from);
        self.note(unit, unit, |_| EventKind::Regenerates { healed });
        Ok(())
    }
}
