//! The end of a wave, and what is kept from one fight of a series to the next.

use std::rc::Rc;

use prumo_sim::Outcome;

use super::held::Renewal;
use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::triggers::On;
use super::unit::Unit;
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
    pub(super) fn fire_for_all(&mut self, on: On, is_meant: impl Fn(&Unit) -> bool) -> Outcome<()> {
        if self.listens & on.bit() == 0 {
            return Ok(());
        }
        // No event is under way, so there are no facts to put aside.
        self.visit(|unit| unit.listens(on) && is_meant(unit), |this, unit| this.dispatch(on, unit, unit))
    }

    /// Goes through some of the allies and of this wave's enemies. Those that join meanwhile are left out.
    #[inline(always)]
    fn visit(
        &mut self,
        is_meant: impl Fn(&Unit) -> bool,
        mut visit: impl FnMut(&mut Self, &Unit) -> Outcome<()>,
    ) -> Outcome<()> {
        for at in 0..self.in_wave.len() {
            let unit = &self.state.units[self.in_wave[at]];
            if is_meant(unit) {
                let unit = Rc::clone(unit);
                visit(self, &unit)?;
            }
        }
        Ok(())
    }

    /// It is the event of earlier waves' units too.
    pub(super) fn announce_end(&mut self) -> Outcome<()> {
        if self.listens & On::FightEnd.bit() != 0 {
            self.in_wave.clear();
            self.in_wave.extend(0..self.state.count);
        }
        self.fire_for_all(On::FightEnd, |_| true)
    }

    #[inline(never)]
    fn next_wave(&mut self) -> Outcome<Option<Ending>> {
        while self.standing[1] == 0 {
            self.fire_for_all(On::WaveEnd, |_| true)?;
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
            if self.rules.between_waves.is_given() {
                self.visit(|unit| unit.side == Side::Allies && unit.is_present(), Self::rest)?;
            }
            self.state.waves_entered += 1;
            self.in_wave.retain(|it| self.state.units[*it].side == Side::Allies);
            self.has_new_wave = true;
            if self.is_series {
                self.begin_again()?;
            }
            let (waves, first) = (Rc::clone(&self.waves), self.state.count);
            self.enter_all(Side::Enemies, &waves[self.state.waves_entered - 1])?;
            self.announce(if self.is_series { 0 } else { first })?;
            if self.standing[0] == 0 {
                break;
            }
        }
        Ok((self.standing[0] == 0).then_some(Ending::Loss))
    }

    pub fn is_series(&self) -> bool {
        self.is_series
    }

    fn end_fight(&mut self) -> Outcome<()> {
        // Summons end with their fight, as do enemies that nothing could hit.
        self.visit(
            |unit| unit.is_present() && (unit.is_summoned() || unit.side == Side::Enemies),
            |this, unit| {
                this.take_out(unit, Status::Left);
                Ok(())
            },
        )?;
        if self.roster.effects.is_empty() {
            Ok(())
        } else {
            self.visit(Unit::has_effects, Self::drop_passing_effects)
        }
    }

    fn rest(&mut self, unit: &Unit) -> Outcome<()> {
        let (from, args) = (self.state.changes.len(), HookArgs::about(unit, unit, NO_ROW));
        let [heal] = self.ask(|rules| &mut rules.between_waves, Some(&unit.kind.between_waves), args)?;
        // Rest is nobody's healing in the results.
        let (hp, most) = (unit.hp.get(), unit.max_hp.get());
        let healed = heal.clamp(0.0, most - hp);
        unit.hp.set((hp + healed).min(most));
        let has_others = self.change_variables(from, [unit; 2])?;
        self.note(unit, unit, |_| EventKind::Rests { healed });
        if has_others {
            self.carry_out(from, [unit; 2], NO_ROW)?;
        }
        self.state.changes.truncate(from);
        Ok(())
    }

    /// Leaves the allies with their wounds and with what lasts.
    fn begin_again(&mut self) -> Outcome<()> {
        self.state.began_at = self.state.time;
        let mut shared = Renewal::PASSING;
        // The fallen too, as they may be brought back.
        let goes_on = |unit: &Unit| {
            unit.side == Side::Allies && (unit.is_present() || unit.status.get() == Status::Fallen)
        };
        self.visit(goes_on, |this, unit| {
            let turns = if this.counts_turns { unit.turns.get() } else { 0.0 };
            for effect in unit.effects.borrow_mut().iter_mut() {
                (effect.ends_at, effect.pulses_at) = (effect.ends_at - turns, effect.pulses_at - turns);
            }
            unit.begin_turns();
            unit.cell.set(unit.home);
            this.start_variables(
                unit,
                Renewal::PASSING.with_shared(std::mem::replace(&mut shared, Renewal::NONE)),
            )?;
            this.put_on_start_effects(unit)
        })?;
        self.line_up_again();
        Ok(())
    }
}
