//! The passing of time.

use prumo_sim::Outcome;

use super::events::Facts;
use super::roster::NO_ROW;
use super::rules::UnitNumber;
use super::scene::{Dice, HookArgs};
use super::triggers::On;
use super::{Cell, Combat, Ending, EventKind};

impl Combat<'_> {
    /// How many units have entered, or wait to.
    #[inline]
    pub fn count(&self) -> usize {
        self.state.count
    }

    pub fn move_unit(&mut self, unit: usize, cell: Cell) {
        self.units[unit].cell = cell;
        self.note(unit, unit, |_| EventKind::Moves);
    }

    /// False at the time limit.
    #[inline(always)]
    pub fn begin_round(&mut self) -> Outcome<bool> {
        if self.time + 1.0 > self.state.began_at + self.time_limit {
            return Ok(false);
        }
        (self.time, self.has_new_wave) = (self.time + 1.0, false);
        if self.next_entry <= self.time + 1e-6 {
            self.admit()?;
        }
        Ok(true)
    }

    /// False at the time limit.
    pub fn move_to(&mut self, time: f64) -> bool {
        let limit = self.state.began_at + self.time_limit;
        (self.time, self.has_new_wave) = (time.min(limit), false);
        time.is_finite() && !self.arithmetic.less(limit, time)
    }

    /// `act` makes one action, and says whether there was any to make.
    #[inline(always)]
    pub fn take_turn(
        &mut self,
        unit: usize,
        act: impl FnMut(&mut Self, usize) -> Outcome<bool>,
    ) -> Outcome<Option<Ending>> {
        if !self.units[unit].is_fighting() {
            return Ok(None);
        }
        self.units[unit].turns += 1.0;
        if !self.units[unit].effects.is_empty() {
            self.pulse(unit)?;
            if !self.units[unit].is_fighting() {
                return self.ending();
            }
        }
        if self.has_upkeep() {
            self.keep_up(unit)?;
        }
        self.act(unit, act)?;
        if !self.units[unit].effects.is_empty() {
            self.expire(unit)?;
        }
        self.ending()
    }

    /// A unit's actions, between the triggers on the start and the end of its turn.
    #[inline(always)]
    pub fn act(
        &mut self,
        unit: usize,
        mut act: impl FnMut(&mut Self, usize) -> Outcome<bool>,
    ) -> Outcome<()> {
        self.fire(On::TurnStart, unit, unit, Facts::default())?;
        let mut left = 1;
        if self.units[unit].is_stunned {
            self.note(unit, unit, |_| EventKind::IsStunned);
            left = 0;
        } else if self.has(UnitNumber::Actions) {
            let rate = self.number(UnitNumber::Actions, unit)?;
            left = self.times(UnitNumber::Actions, unit, rate, Dice::Actions)?;
        }
        while left > 0 && self.units[unit].is_fighting() && act(self, unit)? {
            left -= 1;
            if left > 0 && (self.units[unit].is_stunned || self.standing.contains(&0)) {
                break;
            }
        }
        if self.listens(unit, On::TurnEnd) && self.units[unit].is_fighting() {
            self.react(On::TurnEnd, unit, unit, Facts::default())?;
        }
        Ok(())
    }

    /// By intervals: what is due before anyone acts.
    pub fn pass_time(&mut self, is_upkeep_due: bool) -> Outcome<Option<Ending>> {
        if self.next_entry <= self.time + 1e-6 {
            self.admit()?;
        }
        for unit in 0..self.state.count {
            if !self.units[unit].effects.is_empty() && self.units[unit].is_fighting() {
                self.pulse(unit)?;
                self.expire(unit)?;
            }
            if is_upkeep_due && self.units[unit].is_fighting() {
                self.keep_up(unit)?;
            }
        }
        match self.standing {
            // Both sides fell at one moment, and neither has won.
            [0, 0] => Ok(Some(Ending::Timeout)),
            _ => self.ending(),
        }
    }

    fn keep_up(&mut self, unit: usize) -> Outcome<()> {
        let from = self.state.changes.len();
        let [heal] = self.ask(|rules| &mut rules.upkeep, HookArgs::about(unit, unit, NO_ROW))?;
        let healed = if heal > 0.0 { self.heal(unit, unit, NO_ROW, heal) } else { 0.0 };
        self.change_variables(from, [unit; 2])?;
        self.state.changes.truncate(from);
        self.note(unit, unit, |_| EventKind::Regenerates { healed });
        Ok(())
    }
}
