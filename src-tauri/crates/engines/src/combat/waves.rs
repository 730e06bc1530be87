//! The end of a wave, and what is kept from one fight of a series to the next.

use prumo_sim::Outcome;

use super::events::Facts;
use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::triggers::On;
use super::unit::Timer;
use super::{Combat, Ending, EventKind, Side, Status};

impl Combat<'_> {
    /// Brings in the bench, or the next wave if it is time for one.
    #[inline(always)]
    pub fn ending(&mut self) -> Outcome<Option<Ending>> {
        if self.has_bench {
            self.fill_slots()?;
        }
        match self.standing {
            [0, _] => Ok(Some(Ending::Loss)),
            [_, 0] => self.next_wave(),
            _ => Ok(None),
        }
    }

    /// For an event that is every unit's. Those that are off the field have only their records taken.
    #[inline]
    pub(super) fn fire_for_all(&mut self, on: On, is_meant: impl Fn(&Self, usize) -> bool) -> Outcome<()> {
        for unit in 0..self.state.count {
            if self.listens(unit, on) && is_meant(self, unit) {
                self.react(on, unit, unit, Facts::default())?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn next_wave(&mut self) -> Outcome<Option<Ending>> {
        while self.standing[1] == 0 {
            let first = self.first_of_wave;
            self.fire_for_all(On::WaveEnd, |this, unit| {
                unit >= first || this.units[unit].side == Side::Allies
            })?;
            if self.standing[0] == 0 || self.standing[1] > 0 {
                break;
            }
            if self.state.waves_entered == self.waves.len() {
                return Ok(Some(Ending::Win));
            }
            // Before the rest, so that the effects and summons which that gives are there in the next fight.
            if self.is_series {
                self.end_fight()?;
            }
            self.rest()?;
            self.state.waves_entered += 1;
            self.first_of_wave = self.state.count;
            self.has_new_wave = true;
            if self.is_series {
                self.begin_again()?;
            }
            let waves = std::sync::Arc::clone(&self.waves);
            self.enter_all(Side::Enemies, &waves[self.state.waves_entered - 1])?;
            self.announce(if self.is_series { 0 } else { self.first_of_wave })?;
            if self.standing[0] == 0 {
                break;
            }
        }
        Ok((self.standing[0] == 0).then_some(Ending::Loss))
    }

    pub fn is_series(&self) -> bool {
        self.is_series
    }

    fn goes_on(&self, unit: usize) -> bool {
        let unit = &self.units[unit];
        unit.side == Side::Allies && matches!(unit.status, Status::Fighting | Status::Benched)
    }

    fn end_fight(&mut self) -> Outcome<()> {
        // Summons end with their fight, as do enemies that nothing could hit.
        for at in 0..self.state.count {
            let unit = &self.units[at];
            if (unit.is_summoned || unit.side == Side::Enemies)
                && matches!(unit.status, Status::Fighting | Status::Benched)
            {
                self.take_out(at, Status::Left);
            }
        }
        (0..self.state.count).try_for_each(|unit| self.drop_passing_effects(unit))
    }

    fn rest(&mut self) -> Outcome<()> {
        for unit in 0..if self.rules.between_waves.is_given() { self.state.count } else { 0 } {
            if !self.goes_on(unit) {
                continue;
            }
            let from = self.state.changes.len();
            let [heal] = self.ask(|rules| &mut rules.between_waves, HookArgs::about(unit, unit, NO_ROW))?;
            // Rest is nobody's healing in the results.
            let own = &mut self.units[unit];
            let healed = heal.clamp(0.0, own.max_hp - own.hp);
            own.hp = (own.hp + healed).min(own.max_hp);
            self.change_variables(from, [unit; 2])?;
            self.note(unit, unit, |_| EventKind::Rests { healed });
            self.carry_out(from, [unit; 2], NO_ROW)?;
            self.state.changes.truncate(from);
        }
        Ok(())
    }

    /// Leaves the allies with their wounds and with what lasts.
    fn begin_again(&mut self) -> Outcome<()> {
        self.state.began_at = self.time;
        let mut is_first = true;
        for at in 0..self.state.count {
            // The fallen too, as they may be brought back.
            if !self.goes_on(at)
                && (self.units[at].side, self.units[at].status) != (Side::Allies, Status::Fallen)
            {
                continue;
            }
            let unit = &mut self.units[at];
            let turns = if self.counts_turns { unit.turns } else { 0.0 };
            unit.effects
                .iter_mut()
                .for_each(|it| (it.ends_at, it.pulses_at) = (it.ends_at - turns, it.pulses_at - turns));
            (unit.turns, unit.cell, unit.next_in_rotation, unit.acts_at) = (0.0, unit.home, 0, f64::NAN);
            unit.timers.fill(Timer::default());
            unit.trigger_timers.clear();
            self.start_variables(at, std::mem::take(&mut is_first), true)?;
            self.put_on(at, at, self.roster.kinds[self.units[at].kind].start_effects)?;
        }
        self.line_up_again();
        Ok(())
    }
}
