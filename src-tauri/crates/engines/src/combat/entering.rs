//! Coming onto the field and going off it: line-ups, summons, the bench, and units whose time has not come.

use prumo_formula::Row;
use prumo_sim::Outcome;

use super::events::Facts;
use super::rules::UnitNumber;
use super::triggers::On;
use super::unit::Unit;
use super::{Cell, Combat, Entrant, EventKind, Seat, Side, Status, declaration as role};

/// Units on the field on one side without a grid, summons included.
pub(super) const MOST_ON_A_SIDE: usize = 256;
/// Units in one fight, the fallen included.
const MOST_UNITS: usize = 4096;

impl Combat<'_> {
    /// Adds a unit that is not on the field yet. `place` is that in its line-up, or 0 for a summons.
    #[inline]
    fn add_unit(&mut self, side: Side, entrant: &Entrant, cell: Cell, place: u32) -> Outcome<usize> {
        let (at, kind) = (self.state.count, &self.roster.kinds[entrant.kind]);
        if at == self.units.len() {
            self.units.push(Unit::default());
        }
        let (unit, entered) = (&mut self.units[at], &mut self.entered[side as usize]);
        unit.reset(entrant, kind.actions.len());
        (unit.side, unit.cell, unit.home, unit.lineup_place) = (side, cell, cell, place);
        (unit.is_summoned, unit.is_out_of_reach) = (place == 0, kind.is_out_of_reach);
        (unit.stream, unit.listens) =
            (self.stream.keyed(2 * *entered + side as u64), kind.listeners[side as usize].events);
        self.state.count += 1;
        *entered += 1;
        self.standing[side as usize] += u32::from(!kind.is_out_of_reach);
        let is_first = *entered == 1;
        self.start_variables(at, is_first, false).map(|()| at)
    }

    /// The caller announces them, once both sides are there.
    pub(super) fn enter_all(&mut self, side: Side, seats: &[Seat]) -> Outcome<()> {
        for (seat, place) in seats.iter().zip(1..) {
            let at = self.add_unit(side, &seat.entrant, seat.cell, place)?;
            // The first foe of each later fight of a series starts its side's variables anew.
            if self.is_series && place == 1 && self.state.waves_entered > 1 {
                self.start_variables(at, true, true)?;
            }
            let wait =
                if self.has(UnitNumber::EntryTime) { self.number(UnitNumber::EntryTime, at)? } else { 0.0 };
            if wait > 0.0 {
                self.units[at].enters_at = self.time + wait;
                self.next_entry = self.next_entry.min(self.time + wait);
            } else {
                self.arrive(at)?;
            }
        }
        // A side that nothing can hit never loses.
        self.standing[side as usize] = self.standing[side as usize].max(1);
        Ok(())
    }

    /// Sets off the triggers on entering, of the units on the field from an index on.
    #[inline]
    pub(super) fn announce(&mut self, from: usize) -> Outcome<()> {
        for unit in from..self.state.count {
            if self.listens(unit, On::Enter) && self.units[unit].is_fighting() {
                self.react(On::Enter, unit, unit, Facts::default())?;
            }
        }
        Ok(())
    }

    /// Onto the field if there is room, and else onto the bench.
    #[inline(always)]
    fn arrive(&mut self, at: usize) -> Outcome<()> {
        let Unit { side, is_summoned, kind, .. } = self.units[at];
        if !((is_summoned || self.has_slot(side)) && self.take_field(at, None)) {
            (self.units[at].status, self.has_bench) = (Status::Benched, true);
        }
        let effects = self.roster.kinds[kind].start_effects;
        if effects == 0 { Ok(()) } else { self.put_on(at, at, effects) }
    }

    #[inline]
    pub(super) fn has_slot(&self, side: Side) -> bool {
        let (living, slots) = (&self.living[side as usize], self.slots[side as usize]);
        living.len() < slots || living.iter().filter(|it| !self.units[**it].is_summoned).count() < slots
    }

    /// At a place in its side's line, or else at the end. False if the grid is full.
    #[inline(always)]
    fn take_field(&mut self, at: usize, place: Option<usize>) -> bool {
        let Some(cell) = self.room_near(self.units[at].cell, self.units[at].side) else { return false };
        let (now, unit) = (self.clock(at), &mut self.units[at]);
        (unit.cell, unit.status, unit.acts_at) = (cell, Status::Fighting, f64::NAN);
        // The pulses that it missed on the bench are not made up for.
        unit.effects.iter_mut().for_each(|it| it.pulses_at = it.pulses_at.max(now));
        let living = &mut self.living[unit.side as usize];
        match place {
            Some(place) => living.insert(place, at),
            None => living.push(at),
        }
        self.arrivals += 1;
        self.note(at, at, |_| EventKind::Enters);
        true
    }

    /// Lets in those whose time has come.
    #[inline(never)]
    pub(super) fn admit(&mut self) -> Outcome<()> {
        self.next_entry = f64::INFINITY;
        for at in 0..self.state.count {
            let Unit { status, enters_at, .. } = self.units[at];
            if status == Status::Waiting && self.arithmetic.less(self.time, enters_at) {
                self.next_entry = self.next_entry.min(enters_at);
            } else if status == Status::Waiting {
                self.arrive(at)?;
                if self.units[at].is_fighting() {
                    self.fire(On::Enter, at, at, Facts::default())?;
                }
            }
        }
        Ok(())
    }

    /// Fills the free places from the bench, in the order of the line-up.
    #[inline(never)]
    pub(super) fn fill_slots(&mut self) -> Outcome<()> {
        self.has_bench = false;
        for at in 0..self.state.count {
            if self.units[at].status != Status::Benched {
                continue;
            }
            if self.has_slot(self.units[at].side) && self.take_field(at, None) {
                self.fire(On::Enter, at, at, Facts::default())?;
            } else {
                self.has_bench = true;
            }
        }
        Ok(())
    }

    /// Gives the allies' slots to the first of their line-up, whoever had them last.
    pub(super) fn line_up_again(&mut self) {
        let slots = self.slots[Side::Allies as usize];
        let is_listed = |it: &Unit| {
            it.side == Side::Allies
                && !it.is_summoned
                && matches!(it.status, Status::Fighting | Status::Benched)
        };
        if slots == usize::MAX {
            return;
        }
        let listed: Vec<usize> = (0..self.state.count).filter(|it| is_listed(&self.units[*it])).collect();
        self.living[Side::Allies as usize].retain(|it| !listed.contains(it));
        listed.iter().for_each(|it| self.units[*it].status = Status::Benched);
        for (place, &at) in listed.iter().enumerate().take(slots) {
            self.take_field(at, Some(place.min(self.living[Side::Allies as usize].len())));
        }
        self.has_bench = true;
    }

    /// For a unit that falls or leaves.
    pub(super) fn take_out(&mut self, at: usize, status: Status) {
        let unit = &mut self.units[at];
        self.living[unit.side as usize].retain(|other| *other != at);
        self.standing[unit.side as usize] -= u32::from(!unit.is_out_of_reach);
        unit.status = status;
    }

    pub(super) fn leave(&mut self, at: usize) -> Outcome<()> {
        if matches!(self.units[at].status, Status::Fallen | Status::Left) {
            return Ok(());
        }
        self.take_out(at, Status::Left);
        self.note(at, at, |_| EventKind::Leaves);
        self.fire(On::Leave, at, at, Facts::default())
    }

    /// A unit on the bench takes the place of an ally that is on the field, or that has just fallen or left.
    pub(super) fn switch(&mut self, out: usize, into: usize) -> Outcome<()> {
        let Unit { side, cell, .. } = self.units[out];
        let place = self.living[side as usize].iter().position(|it| *it == out);
        if self.units[into].side != side
            || self.units[into].status != Status::Benched
            || (place.is_none() && !self.has_slot(side))
        {
            return Ok(());
        }
        if let Some(place) = place {
            self.living[side as usize].remove(place);
            self.units[out].status = Status::Benched;
            self.note(out, into, |_| EventKind::Switches);
        }
        self.units[into].cell = cell;
        if self.take_field(into, place) {
            if place.is_some() {
                self.fire(On::Leave, out, into, Facts::default())?;
            }
            self.fire(On::Enter, into, out, Facts::default())?;
        }
        Ok(())
    }

    pub(super) fn has_room(&mut self, unit: usize) -> bool {
        let fits = match self.grid {
            Some(grid) => self.living[0].len() + self.living[1].len() < (grid.rows * grid.columns) as usize,
            None => self.living[self.units[unit].side as usize].len() < MOST_ON_A_SIDE,
        };
        // A full grid is the game's own limit; the others are the engine's.
        if self.state.count >= MOST_UNITS || (!fits && self.grid.is_none()) {
            self.cap = Some(&role::UNITS_CAP);
        }
        fits && self.state.count < MOST_UNITS
    }

    /// Calls units to the side of one, and beside it.
    pub(super) fn summon(&mut self, unit: usize, rows: &[Row]) -> Outcome<()> {
        for row in rows {
            if self.has_room(unit) {
                let entrant = self.roster.plain_entrant(*row)?;
                let at = self.add_unit(self.units[unit].side, &entrant, self.units[unit].cell, 0)?;
                self.arrive(at)?;
                self.fire(On::Enter, at, unit, Facts::default())?;
            }
        }
        Ok(())
    }
}
