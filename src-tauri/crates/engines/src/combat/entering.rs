//! Coming onto the field and going off it: line-ups, summons, the bench, and units whose time has not come.

use std::rc::Rc;

use prumo_formula::Row;
use prumo_sim::{Outcome, plan_failed};

use super::calls::UNBOUND;
use super::events::Facts;
use super::held::Renewal;
use super::rules::UnitNumber;
use super::triggers::{IS_WATCHED, On};
use super::unit::Unit;
use super::{Cell, Combat, Entrant, EventKind, Seat, Side, Status, declaration as role};

/// Units on the field on one side without a grid, summons included.
pub(super) const MOST_ON_A_SIDE: usize = 256;
/// Units in one fight, the fallen included.
const MOST_UNITS: usize = 4096;

impl Combat<'_> {
    /// Adds a unit that is not on the field yet. `place` is that in its line-up, or 0 for a summons.
    #[inline]
    fn add_unit(&mut self, side: Side, entrant: &Entrant, cell: Cell, place: u32) -> Outcome<Rc<Unit>> {
        let (at, units, entered) =
            (self.state.count, &mut self.state.units, &mut self.entered[side as usize]);
        let (kind, team) = (&self.roster.kinds[entrant.kind], &self.state.teams[side as usize]);
        // The units of the last fight are used again, unless something still holds one.
        if units.get(at).is_none_or(|it| Rc::strong_count(it) > 1) {
            units.truncate(at);
            units.push(Unit::new(at, kind, team, self.arithmetic));
        }
        let unit = Rc::get_mut(&mut units[at]).ok_or_else(plan_failed)?;
        unit.reset(entrant, kind, team);
        (unit.cell, unit.home, unit.lineup_place) = (cell.into(), cell, place);
        unit.stream = self.stream.keyed(2 * *entered + side as u64);
        (unit.bound_as, unit.listens) = if self.is_plain {
            (UNBOUND, unit.listens | IS_WATCHED)
        } else {
            (kind.index.min(UNBOUND.into()) as u8, unit.listens)
        };
        self.listens |= unit.listens;
        self.in_wave.push(at);
        self.state.count += 1;
        *entered += 1;
        self.standing[side as usize] += u32::from(!kind.is_out_of_reach);
        // The first unit of a side starts the side's variables, and so does the first foe of each fight of a series.
        let shared = match (*entered, place) {
            (1, _) => Renewal::ALL,
            (_, 1) if self.is_series => Renewal::PASSING,
            _ => Renewal::NONE,
        };
        let unit = self.unit(at);
        self.start_variables(&unit, Renewal::ALL.with_shared(shared)).map(|()| unit)
    }

    /// The caller announces them, once both sides are there.
    pub(super) fn enter_all(&mut self, side: Side, seats: &[Seat]) -> Outcome<()> {
        for (seat, place) in seats.iter().zip(1..) {
            let unit = self.add_unit(side, &seat.entrant, seat.cell, place)?;
            let wait = if self.has(UnitNumber::EntryTime) {
                self.number(UnitNumber::EntryTime, &unit)?
            } else {
                0.0
            };
            if wait > 0.0 {
                unit.enters_at.set(self.state.time + wait);
                self.next_entry = self.next_entry.min(self.state.time + wait);
            } else {
                self.arrive(&unit)?;
            }
        }
        // A side that nothing can hit never loses.
        self.standing[side as usize] = self.standing[side as usize].max(1);
        Ok(())
    }

    /// Sets off the triggers on entering, of the units on the field from an index on.
    #[inline]
    pub(super) fn announce(&mut self, from: usize) -> Outcome<()> {
        self.fire_for_all(On::Enter, |unit| unit.index >= from && unit.is_fighting())
    }

    /// Onto the field if there is room, and else onto the bench.
    #[inline(always)]
    fn arrive(&mut self, unit: &Rc<Unit>) -> Outcome<()> {
        if !((unit.is_summoned() || self.has_slot(unit.side)) && self.take_field(unit, None)) {
            unit.status.set(Status::Benched);
            self.has_bench = true;
        }
        self.put_on_start_effects(unit)
    }

    #[inline(always)]
    pub(super) fn put_on_start_effects(&mut self, unit: &Unit) -> Outcome<()> {
        if unit.kind.start_effects == 0 { Ok(()) } else { self.put_on(unit, unit, unit.kind.start_effects) }
    }

    #[inline]
    pub(super) fn has_slot(&self, side: Side) -> bool {
        let (living, slots) = (&self.state.living[side as usize], self.slots[side as usize]);
        living.len() < slots || living.iter().filter(|it| !it.is_summoned()).count() < slots
    }

    /// At a place in its side's line, or else at the end. False if the grid is full.
    #[inline(always)]
    fn take_field(&mut self, unit: &Rc<Unit>, place: Option<usize>) -> bool {
        if self.grid.is_some() {
            let Some(cell) = self.room_near(unit.cell.get(), unit.side) else { return false };
            unit.cell.set(cell);
        }
        unit.status.set(Status::Fighting);
        unit.acts_at.set(f64::NAN);
        // The pulses that it missed on the bench are not made up for.
        unit.effects.borrow_mut().iter_mut().for_each(|it| it.pulses_at = it.pulses_at.max(self.clock(unit)));
        let living = &mut self.state.living[unit.side as usize];
        match place {
            Some(place) => living.insert(place, Rc::clone(unit)),
            None => living.push(Rc::clone(unit)),
        }
        self.arrivals += 1;
        self.note(unit, unit, |_| EventKind::Enters);
        true
    }

    /// Lets in those whose time has come.
    #[inline(never)]
    pub(super) fn admit(&mut self) -> Outcome<()> {
        self.next_entry = f64::INFINITY;
        for at in 0..self.state.count {
            if self.state.units[at].status.get() != Status::Waiting {
                continue;
            }
            let unit = self.unit(at);
            if self.arithmetic.less(self.state.time, unit.enters_at.get()) {
                self.next_entry = self.next_entry.min(unit.enters_at.get());
            } else {
                self.arrive(&unit)?;
                if unit.is_fighting() {
                    self.fire(On::Enter, &unit, &unit, Facts::default())?;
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
            if self.state.units[at].status.get() != Status::Benched {
                continue;
            }
            let unit = self.unit(at);
            if self.has_slot(unit.side) && self.take_field(&unit, None) {
                self.fire(On::Enter, &unit, &unit, Facts::default())?;
            } else {
                self.has_bench = true;
            }
        }
        Ok(())
    }

    /// Gives the allies' slots to the first of their line-up, whoever had them last.
    pub(super) fn line_up_again(&mut self) {
        let slots = self.slots[Side::Allies as usize];
        if slots == usize::MAX {
            return;
        }
        let is_listed = |it: &&Rc<Unit>| it.side == Side::Allies && !it.is_summoned() && it.is_present();
        let listed: Vec<_> = self.units().iter().filter(is_listed).cloned().collect();
        self.state.living[Side::Allies as usize].retain(|it| it.is_summoned());
        listed.iter().for_each(|it| it.status.set(Status::Benched));
        for (place, unit) in listed.iter().enumerate().take(slots) {
            self.take_field(unit, Some(place.min(self.state.living[Side::Allies as usize].len())));
        }
        self.has_bench = true;
    }

    /// Has an enemy count as an ally, to try a friendly skill on. It keeps its place among the enemies.
    pub(super) fn befriend(&mut self, index: usize) {
        // A unit's side can change only while nothing else holds the unit.
        let living: Vec<usize> = self.state.living[1].drain(..).map(|it| it.index).collect();
        self.candidates.clear();
        Rc::get_mut(&mut self.state.units[index]).into_iter().for_each(|it| it.side = Side::Allies);
        self.state.living[1] = living.into_iter().map(|it| self.unit(it)).collect();
    }

    /// For a unit that falls or leaves.
    pub(super) fn take_out(&mut self, unit: &Unit, status: Status) {
        self.state.living[unit.side as usize].retain(|other| other.index != unit.index);
        self.standing[unit.side as usize] -= u32::from(!unit.is_out_of_reach);
        unit.status.set(status);
    }

    pub(super) fn leave(&mut self, unit: &Unit) -> Outcome<()> {
        if matches!(unit.status.get(), Status::Fallen | Status::Left) {
            return Ok(());
        }
        self.take_out(unit, Status::Left);
        self.note(unit, unit, |_| EventKind::Leaves);
        self.fire(On::Leave, unit, unit, Facts::default())
    }

    /// A unit on the bench takes the place of an ally that is on the field, or that has just fallen or left.
    pub(super) fn switch(&mut self, out: &Unit, into: &Unit) -> Outcome<()> {
        let place = self.state.living[out.side as usize].iter().position(|it| it.index == out.index);
        if into.side != out.side
            || into.status.get() != Status::Benched
            || (place.is_none() && !self.has_slot(out.side))
        {
            return Ok(());
        }
        if let Some(place) = place {
            self.state.living[out.side as usize].remove(place);
            out.status.set(Status::Benched);
            self.note(out, into, |_| EventKind::Switches);
        }
        into.cell.set(out.cell.get());
        if self.take_field(&self.unit(into.index), place) {
            if place.is_some() {
                self.fire(On::Leave, out, into, Facts::default())?;
            }
            self.fire(On::Enter, into, out, Facts::default())?;
        }
        Ok(())
    }

    pub(super) fn has_room(&mut self, unit: &Unit) -> bool {
        let living = &self.state.living;
        let fits = match self.grid {
            Some(grid) => living[0].len() + living[1].len() < (grid.rows * grid.columns) as usize,
            None => living[unit.side as usize].len() < MOST_ON_A_SIDE,
        };
        // A full grid is the game's own limit; the others are the engine's.
        if self.state.count >= MOST_UNITS || (!fits && self.grid.is_none()) {
            self.cap = Some(&role::UNITS_CAP);
        }
        fits && self.state.count < MOST_UNITS
    }

    /// Calls units to the side of one, and beside it.
    pub(super) fn summon(&mut self, unit: &Unit, rows: &[Row]) -> Outcome<()> {
        for row in rows {
            if self.has_room(unit) {
                let entrant = self.roster.plain_entrant(*row)?;
                let summoned = self.add_unit(unit.side, &entrant, unit.cell.get(), 0)?;
                self.arrive(&summoned)?;
                self.fire(On::Enter, &summoned, unit, Facts::default())?;
            }
        }
        Ok(())
    }
}
