//! Sets off the triggers and the records of an event.

use std::rc::Rc;

use prumo_formula::{Error, Item, Value};
use prumo_sim::Outcome;

use super::changes::What;
use super::roster::NO_ROW;
use super::scene::{Dice, unit_in};
use super::triggers::{Occasion, On, Trigger, Whom};
use super::unit::Timer;
use super::{Combat, EventKind, Status, declaration as role};

/// Triggers inside one another. A burst can run through both sides of the largest fight.
const LONGEST_CHAIN: usize = 1000;
/// Triggers that one trigger leads to in all.
const MOST_FIRED: u32 = 200_000;

/// What rules read after `event.`. A skill and an effect are row indexes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facts {
    pub damage: f64,
    pub absorbed: f64,
    pub healed: f64,
    pub is_critical: bool,
    pub is_missed: bool,
    pub skill: usize,
    pub effect: usize,
}

impl Combat<'_> {
    #[inline(always)]
    pub(super) fn listens(&self, unit: usize, on: On) -> bool {
        self.units[unit].listens & on.bit() != 0
    }

    #[inline(always)]
    pub(super) fn fire(&mut self, on: On, unit: usize, other: usize, facts: Facts) -> Outcome<()> {
        if self.listens(unit, on) { self.react(on, unit, other, facts).map(drop) } else { Ok(()) }
    }

    /// A unit's own triggers come first, then those of its effects, then the records. Gives the event's damage after them.
    #[inline(never)]
    pub(super) fn react(&mut self, on: On, unit: usize, other: usize, facts: Facts) -> Outcome<f64> {
        let outer = std::mem::replace(&mut self.state.event, facts);
        let (kind, side) = (self.units[unit].kind, self.units[unit].side as usize);
        let listening = Rc::clone(&self.roster.kinds[kind].listeners[side].by_event[on as usize]);
        for (index, trigger) in &listening.triggers {
            self.set_off(*index, trigger, unit, other)?;
        }
        if self.roster.effects_listen & on.bit() != 0 {
            self.set_off_effects(on, unit, other)?;
        }
        for (index, record) in &listening.records {
            // A unit that a trigger brought back has not died.
            if (on != On::Death || self.units[unit].status == Status::Fallen)
                && self.holds(&record.occasion, unit, other)?
            {
                self.record(*index, record, unit, other)?;
            }
        }
        Ok(std::mem::replace(&mut self.state.event, outer).damage)
    }

    /// An effect's trigger on gaining or losing one is about that effect itself.
    #[inline(never)]
    fn set_off_effects(&mut self, on: On, unit: usize, other: usize) -> Outcome<()> {
        let effects = &self.roster.effects;
        let borne: Vec<_> = match on {
            On::EffectGained | On::EffectLost => {
                effects.iter().filter(|it| it.row_index == self.state.event.effect).collect()
            }
            _ => self.units[unit].effects.iter().map(|it| &effects[it.effect]).collect(),
        };
        let triggers =
            borne.into_iter().flat_map(|it| &it.triggers).map(|it| (*it, self.roster.triggers[*it]));
        let due: Vec<_> = triggers.filter(|it| it.1.occasion.on == on).collect();
        due.iter().try_for_each(|(index, trigger)| self.set_off(*index, trigger, unit, other))
    }

    #[inline]
    fn holds(&mut self, &Occasion { when, .. }: &Occasion, unit: usize, other: usize) -> Outcome<bool> {
        when.map_or(Ok(true), |when| Ok(self.ask_cell(when, [unit, unit, other])? != 0.0))
    }

    #[inline(always)]
    fn set_off(&mut self, index: usize, trigger: &Trigger, unit: usize, other: usize) -> Outcome<()> {
        let &Trigger { ref occasion, chance, limits, .. } = trigger;
        let can_react = match (occasion.on, self.units[unit].status) {
            (On::Death, status) => status == Status::Fallen,
            (on, status) => on == On::Leave || status == Status::Fighting,
        };
        if !can_react
            || limits.is_some_and(|limits| {
                !self.trigger_timer(unit, index).is_ready(limits, self.clock(unit), self.arithmetic)
            })
        {
            return Ok(());
        }
        if !self.holds(occasion, unit, other)? || (chance < 1.0 && self.throw(unit, Dice::Trigger) >= chance)
        {
            return Ok(());
        }
        if let Some(limits) = limits {
            let now = self.clock(unit);
            self.trigger_timer(unit, index).start(limits, now);
        }
        self.fired = if self.chain.is_empty() { 0 } else { self.fired + 1 };
        self.chain.push(index);
        match self.chain.len() {
            long if long > LONGEST_CHAIN || self.fired > MOST_FIRED => return Err(self.endless()),
            ..8 => self.happen(trigger, unit, other)?,
            _ => stacker::maybe_grow(256 << 10, 4 << 20, || self.happen(trigger, unit, other))?,
        }
        self.chain.pop();
        Ok(())
    }

    fn trigger_timer(&mut self, unit: usize, trigger: usize) -> &mut Timer {
        let timers = &mut self.units[unit].trigger_timers;
        timers.resize(timers.len().max(trigger + 1), Timer::default());
        &mut timers[trigger]
    }

    /// Names the triggers since the last one was under way before.
    #[cold]
    fn endless(&self) -> Error {
        let (last, earlier) = self.chain.split_last().unwrap_or((&0, &[]));
        let start = earlier.iter().rposition(|it| it == last).unwrap_or(0);
        let name = |trigger: &usize| self.roster.name(self.roster.triggers[*trigger].row_index).to_string();
        let names: Vec<String> = self.chain[start..].iter().map(name).collect();
        let cause = format!(
            "Triggers set one another off without end: {}. Give one of them a condition, a cooldown or a number of uses.",
            names.join(" → ")
        );
        match self.roster.row(self.roster.triggers[*last].row_index) {
            Some(mapped) => mapped.fault(self.roster.setup.project, &role::THEN, cause),
            None => Error::new(cause),
        }
    }

    #[inline]
    fn happen(&mut self, trigger: &Trigger, unit: usize, other: usize) -> Outcome<()> {
        self.units[unit].stats_of(trigger.row_index).uses += 1.0;
        let targets = match trigger.whom {
            Whom::Own => return self.happen_to(trigger, [unit, unit, other]),
            Whom::Other => return self.happen_to(trigger, [unit, other, other]),
            Whom::Chosen(target) => self.all_targets(unit, target)?,
            Whom::Formula(formula) => {
                let item = self.ask_cell(formula, [unit, unit, other])?;
                self.units_in(item.into(), trigger.row_index)?
            }
        };
        targets.into_iter().try_for_each(|target| self.happen_to(trigger, [unit, target, other]))
    }

    fn units_in(&self, item: Item, row_index: usize) -> Outcome<Vec<usize>> {
        let heap = &self.roster.heap;
        let items = heap.items_of(item).map_or_else(|| vec![item], <[_]>::to_vec);
        let present = items.into_iter().filter(|it| !matches!(heap.interned(*it), Some(Value::Blank(_))));
        present.map(unit_in).collect::<Option<_>>().ok_or_else(|| {
            let cause = "Expected a unit of the fight or a list of them, such as unit.living_enemies.";
            let fault =
                |it: &prumo_sim::MappedRow| it.fault(self.roster.setup.project, &role::TRIGGER_TARGET, cause);
            self.roster.row(row_index).map_or_else(|| Error::new(cause), fault)
        })
    }

    fn happen_to(&mut self, &Trigger { row_index, then, .. }: &Trigger, units: [usize; 3]) -> Outcome<()> {
        let ([unit, target, _], from) = (units, self.state.changes.len());
        let damage = self.ask_cell(then, units)?;
        let has_others = self.change_variables(from, [unit, target])?;
        self.note(unit, target, |roster| EventKind::Triggers { trigger: roster.title(row_index) });
        if damage > 0.0 {
            let (source, row_index) = self.credited(from, [unit, target], row_index);
            self.hurt(source, target, row_index, damage, self.says(from, What::IgnoresShields))?;
        }
        if has_others {
            self.carry_out(from, [unit, target], row_index)?;
        }
        self.state.changes.truncate(from);
        Ok(())
    }

    /// What an event knows of the skill or the effect that has a row index.
    pub(super) fn facts_of(&self, row_index: usize) -> Facts {
        let skill =
            if self.roster.skills.iter().any(|it| it.row_index == row_index) { row_index } else { NO_ROW };
        let effect =
            if self.roster.effects.iter().any(|it| it.row_index == row_index) { row_index } else { NO_ROW };
        Facts { skill, effect, ..Facts::default() }
    }
}
