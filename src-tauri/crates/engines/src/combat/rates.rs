//! The rules that give one number for one unit, such as its attacks in a turn. Most give each kind always the same.

use prumo_formula::{Error, number_text};
use prumo_sim::Outcome;

use super::Combat;
use super::roster::NO_ROW;
use super::rules::{MOST_IN_A_TURN, UnitNumber};
use super::scene::{Dice, HookArgs};
use super::unit::Unit;

impl Combat<'_> {
    #[cold]
    pub fn fault(&self, rule: UnitNumber, unit: &Unit, cause: String) -> Error {
        self.rules.numbers[rule as usize].fault(Error::new(cause), &unit.kind.mapped.name)
    }

    #[inline(always)]
    pub fn has(&self, rule: UnitNumber) -> bool {
        self.rules.numbers[rule as usize].is_given()
    }

    #[inline(always)]
    pub fn number(&mut self, rule: UnitNumber, unit: &Unit) -> Outcome<f64> {
        match unit.kind.numbers[rule as usize].get() {
            known if known < f64::INFINITY => Ok(known),
            _ => self.ask_number(rule as usize, unit),
        }
    }

    /// Whether an answer that it has given is known to be the only one.
    #[inline]
    pub fn is_settled(&self, rule: UnitNumber, unit: &Unit) -> bool {
        !self.has(rule) || unit.kind.numbers[rule as usize].get() < f64::INFINITY
    }

    /// The answer, if it is always the same.
    pub(super) fn fixed_number(&mut self, rule: UnitNumber, unit: &Unit) -> Option<f64> {
        let args = HookArgs::about(unit, unit, NO_ROW);
        self.is_constant(|rules| &mut rules.numbers[rule as usize], args)
            .then(|| self.number(rule, unit).ok())?
    }

    #[inline(never)]
    fn ask_number(&mut self, rule: usize, unit: &Unit) -> Outcome<f64> {
        let (args, known) = (HookArgs::about(unit, unit, NO_ROW), &unit.kind.numbers[rule]);
        let [number] = self.ask(move |rules| &mut rules.numbers[rule], None, args)?;
        if known.get().is_nan() {
            // Infinity stands for a rule that must be asked each time.
            let is_constant = self.is_constant(|rules| &mut rules.numbers[rule], args);
            known.set(if is_constant { number } else { f64::INFINITY });
        }
        Ok(number)
    }

    /// How many actions, attacks or steps a unit makes now, and whether its rate is above 0.
    #[inline(always)]
    pub fn count(&mut self, rule: UnitNumber, unit: &Unit, dice: Dice) -> Outcome<(u32, bool)> {
        match unit.kind.counts[rule as usize].get() {
            Some(count) => Ok((count, count > 0)),
            None => self.count_by_rate(rule, unit, dice),
        }
    }

    #[inline(always)]
    fn count_by_rate(&mut self, rule: UnitNumber, unit: &Unit, dice: Dice) -> Outcome<(u32, bool)> {
        let rate = self.number(rule, unit)?;
        let count = self.times(rule, unit, rate, dice)?;
        if rate == f64::from(count) && rate == unit.kind.numbers[rule as usize].get() {
            unit.kind.counts[rule as usize].set(Some(count));
        }
        Ok((count, rate > 0.0))
    }

    /// The whole part of a rate, and one more by the chance that the fraction gives.
    #[inline(always)]
    pub fn times(&self, rule: UnitNumber, unit: &Unit, rate: f64, dice: Dice) -> Outcome<u32> {
        if rate > MOST_IN_A_TURN {
            return Err(self.too_many(rule, unit, rate));
        }
        let whole = rate as u16;
        let fraction = rate - f64::from(whole);
        Ok(u32::from(whole) + u32::from(fraction > 0.0 && self.throw(unit, dice) < fraction))
    }

    #[cold]
    fn too_many(&self, rule: UnitNumber, unit: &Unit, rate: f64) -> Error {
        self.fault(rule, unit, format!("This can be at most {MOST_IN_A_TURN}, but is {}.", number_text(rate)))
    }
}
