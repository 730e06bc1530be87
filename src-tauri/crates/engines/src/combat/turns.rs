//! Entering, the passing of time, and the end of a fight.

use prumo_sim::Outcome;

use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::unit::Unit;
use super::{Cell, Combat, Ending, Entrant, EventKind, Seat, Side};

impl Combat<'_> {
    pub(super) fn enter(
        &mut self,
        side: Side,
        entrant: &Entrant,
        wanted: Cell,
        is_summoned: bool,
    ) -> Outcome<()> {
        let Some(cell) = self.room_near(wanted, side) else { return Ok(()) };
        let (at, kind) = (self.count, &self.roster.kinds[entrant.kind]);
        if at == self.units.len() {
            self.units.push(Unit::default());
        }
        let unit = &mut self.units[at];
        unit.reset(entrant, kind.actions.len());
        (unit.side, unit.cell, unit.is_summoned, unit.is_out_of_reach) =
            (side, cell, is_summoned, kind.is_out_of_reach);
        unit.stream = self.stream.keyed(2 * self.entered[side as usize] + side as u64);
        self.count += 1;
        self.entered[side as usize] += 1;
        self.living[side as usize].push(at);
        self.standing[side as usize] += u32::from(!kind.is_out_of_reach);
        let effects = kind.start_effects;
        self.note(at, at, |_| EventKind::Enters);
        if effects == 0 { Ok(()) } else { self.put_on(at, at, effects) }
    }

    pub(super) fn enter_all(&mut self, side: Side, seats: &[Seat]) -> Outcome<()> {
        seats.iter().try_for_each(|seat| self.enter(side, &seat.entrant, seat.cell, false))?;
        // A side that nothing can hit never loses.
        self.standing[side as usize] = self.standing[side as usize].max(1);
        Ok(())
    }

    pub fn move_unit(&mut self, unit: usize, cell: Cell) {
        self.units[unit].cell = cell;
        self.note(unit, unit, |_| EventKind::Moves);
    }

    /// Brings in the next wave, if it is time for one.
    #[inline(always)]
    pub fn ending(&mut self) -> Outcome<Option<Ending>> {
        match self.standing {
            [0, _] => Ok(Some(Ending::Loss)),
            [_, 0] => self.next_wave(),
            _ => Ok(None),
        }
    }

    fn next_wave(&mut self) -> Outcome<Option<Ending>> {
        if self.waves_entered == self.waves.len() {
            return Ok(Some(Ending::Win));
        }
        let waves = std::sync::Arc::clone(&self.waves);
        self.waves_entered += 1;
        self.enter_all(Side::Enemies, &waves[self.waves_entered - 1]).map(|()| None)
    }

    /// False at the time limit.
    #[inline]
    pub fn begin_round(&mut self) -> bool {
        let goes_on = self.time + 1.0 <= self.time_limit;
        self.time += f64::from(goes_on);
        goes_on
    }

    /// False at the time limit.
    pub fn move_to(&mut self, time: f64) -> bool {
        let goes_on = time.is_finite() && !self.arithmetic.less(self.time_limit, time);
        self.time = time.min(self.time_limit);
        goes_on
    }

    #[inline(always)]
    pub fn take_turn(
        &mut self,
        unit: usize,
        act: impl FnOnce(&mut Self, usize) -> Outcome<()>,
    ) -> Outcome<Option<Ending>> {
        if !self.units[unit].is_alive() {
            return Ok(None);
        }
        self.units[unit].turns += 1.0;
        if !self.units[unit].effects.is_empty() {
            self.pulse(unit)?;
            if !self.units[unit].is_alive() {
                return self.ending();
            }
        }
        if self.has_upkeep() {
            self.keep_up(unit)?;
        }
        if self.units[unit].is_stunned {
            self.note(unit, unit, |_| EventKind::IsStunned);
        } else {
            act(self, unit)?;
        }
        if !self.units[unit].effects.is_empty() {
            self.expire(unit)?;
        }
        self.ending()
    }

    /// By intervals: what is due before anyone acts.
    pub fn pass_time(&mut self, is_upkeep_due: bool) -> Outcome<Option<Ending>> {
        for unit in 0..self.count {
            if !self.units[unit].effects.is_empty() {
                self.pulse(unit)?;
                self.expire(unit)?;
            }
            if is_upkeep_due && self.units[unit].is_alive() {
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
        let [heal, mana] = self.ask(|rules| &mut rules.upkeep, HookArgs::about(unit, unit, NO_ROW))?;
        let before = self.units[unit].mana;
        let healed = if heal > 0.0 { self.heal(unit, unit, NO_ROW, heal) } else { 0.0 };
        self.units[unit].gain_mana(mana, self.arithmetic);
        let mana = self.units[unit].mana - before;
        if healed > 0.0 || mana != 0.0 {
            self.note(unit, unit, |_| EventKind::Regenerates { healed, mana });
        }
        Ok(())
    }
}
