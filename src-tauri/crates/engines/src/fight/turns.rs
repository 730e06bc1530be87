//! The `fight` engine: who acts when, with no map.

use prumo_formula::{Error, number_text};
use prumo_sim::{Outcome, Setup};

use crate::combat::{Combat, Dice, Duel, Ending, Unit, UnitNumber};

/// Moments at which something happens, in one fight by intervals.
const MOMENTS: u32 = 2_000_000;

#[derive(Debug)]
pub(crate) struct Fight {
    by_intervals: bool,
    ties_are_random: bool,
    opens_at_once: bool,
    /// Those who are about to act, each with its initiative and its luck.
    order: Vec<(f64, f64, usize)>,
    /// The last two kinds of unit that met one against one, with their fast path if they have one.
    duel: Option<([usize; 2], Option<Box<Duel>>)>,
}

impl Fight {
    pub fn new(setup: &Setup<'_>) -> Self {
        Self {
            by_intervals: setup.text("timing") == "intervals",
            ties_are_random: setup.text("ties") == "random",
            opens_at_once: setup.text("opening") == "at_once",
            order: Vec::new(),
            duel: None,
        }
    }

    pub fn counts_turns(&self) -> bool {
        !self.by_intervals
    }

    pub fn play(&mut self, combat: &mut Combat<'_>) -> Outcome<Ending> {
        if self.by_intervals { self.by_intervals(combat) } else { self.by_turns(combat) }
    }

    #[inline]
    fn line_up(&mut self, combat: &mut Combat<'_>, is_due: impl Fn(&Unit) -> bool) -> Outcome<()> {
        self.order.clear();
        for side in combat.living() {
            self.order.extend(side.iter().filter(|unit| is_due(unit)).map(|unit| (0.0, 0.0, unit.index)));
        }
        if self.order.len() > 1 && (self.ties_are_random || combat.has(UnitNumber::Initiative)) {
            for (initiative, luck, unit) in &mut self.order {
                let unit = combat.unit(*unit);
                *initiative = combat.number(UnitNumber::Initiative, &unit)?;
                *luck = if self.ties_are_random { combat.throw(&unit, Dice::Order) } else { 0.0 };
            }
            let arithmetic = combat.arithmetic;
            // Sorted by hand, as numbers that are equal on paper make no total order.
            for next in 1..self.order.len() {
                let (entry, mut at) = (self.order[next], next);
                let goes_before = |other: (f64, f64, usize)| {
                    if arithmetic.equal(entry.0, other.0) { entry.1 > other.1 } else { entry.0 > other.0 }
                };
                while at > 0 && goes_before(self.order[at - 1]) {
                    self.order[at] = self.order[at - 1];
                    at -= 1;
                }
                self.order[at] = entry;
            }
        }
        Ok(())
    }

    fn by_turns(&mut self, combat: &mut Combat<'_>) -> Outcome<Ending> {
        if let Some(kinds) = combat.duelists() {
            self.duel.take_if(|(known, _)| *known != kinds);
            let (_, duel) = self.duel.get_or_insert_with(|| (kinds, combat.duel().map(Box::new)));
            match duel.as_mut().and_then(|it| it.play(combat, self.ties_are_random)) {
                Some(ending) => return Ok(ending),
                None => *duel = None,
            }
        }
        // An order that cannot change is kept until somebody arrives. Those who are gone are passed over.
        let mut kept_since = None;
        while combat.begin_round()? {
            if kept_since != Some(combat.arrivals) {
                self.line_up(combat, |_| true)?;
                let is_fixed = !self.ties_are_random
                    && self
                        .order
                        .iter()
                        .all(|it| combat.is_settled(UnitNumber::Initiative, &combat.units()[it.2]));
                kept_since = is_fixed.then_some(combat.arrivals);
            }
            for &(.., unit) in &self.order {
                if let Some(ending) = combat.take_turn(
                    &combat.unit(unit),
                    #[inline(always)]
                    |combat, unit, target| combat.attack(unit, target, f64::INFINITY),
                )? {
                    return Ok(ending);
                }
                if combat.has_new_wave {
                    break;
                }
            }
        }
        Ok(Ending::Timeout)
    }

    fn wait(combat: &mut Combat<'_>, unit: &Unit) -> Outcome<f64> {
        let interval = combat.number(UnitNumber::Interval, unit)?;
        if interval < 0.001 {
            let cause = format!("An interval must be 0.001 or more, but is {}.", number_text(interval));
            return Err(combat.fault(UnitNumber::Interval, unit, cause));
        }
        Ok(combat.time() + interval)
    }

    fn by_intervals(&mut self, combat: &mut Combat<'_>) -> Outcome<Ending> {
        let mut next_upkeep = if combat.has_upkeep() { 1.0 } else { f64::INFINITY };
        for _ in 0..MOMENTS {
            if combat.has_new_wave && combat.is_series() && combat.has_upkeep() {
                next_upkeep = combat.time() + 1.0;
            }
            let mut now = next_upkeep.min(combat.next_entry);
            for at in 0..combat.units().len() {
                let unit = combat.unit(at);
                if unit.is_fighting() {
                    if unit.acts_at.get().is_nan() {
                        unit.acts_at.set(if self.opens_at_once {
                            combat.time()
                        } else {
                            Self::wait(combat, &unit)?
                        });
                    }
                    now = now.min(unit.next_moment());
                }
            }
            // An effect may have run out while its bearer was on the bench.
            now = now.max(combat.time());
            if !combat.move_to(now) {
                return Ok(Ending::Timeout);
            }
            let is_upkeep_due = !combat.arithmetic.less(now, next_upkeep) && next_upkeep.is_finite();
            next_upkeep += f64::from(is_upkeep_due);
            if let Some(ending) = combat.pass_time(is_upkeep_due)? {
                return Ok(ending);
            }
            let arithmetic = combat.arithmetic;
            self.line_up(combat, |unit| {
                unit.acts_at.get().is_finite() && !arithmetic.less(now, unit.acts_at.get())
            })?;
            for &(.., unit) in &self.order {
                let unit = &combat.unit(unit);
                if !unit.is_fighting() {
                    continue;
                }
                unit.acts_at.set(match combat.stunned_until(unit) {
                    Some(until) => until,
                    None => {
                        unit.turns.update(|turns| turns + 1.0);
                        combat
                            .act(unit, |combat, unit, target| combat.attack(unit, target, f64::INFINITY))?;
                        Self::wait(combat, unit)?
                    }
                });
                if let Some(ending) = combat.ending()? {
                    return Ok(ending);
                }
                // A wave that acts at once takes its place in this moment's order.
                if combat.has_new_wave && (self.opens_at_once || combat.is_series()) {
                    break;
                }
            }
        }
        Err(Error::new(
            "The fight has over 2,000,000 actions. Lengthen the intervals, or shorten the time limit.",
        ))
    }
}
