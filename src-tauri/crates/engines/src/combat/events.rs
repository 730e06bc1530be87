//! Sets off the triggers and the records of an event.

use std::hint::cold_path;
use std::rc::Rc;

use prumo_formula::{Error, Item, Plan, Value};
use prumo_sim::Outcome;

use super::calls::Binding;
use super::changes::{NO_SUM, What, do_at_once, do_sum};
use super::roster::NO_ROW;
use super::rules::Given;
use super::scene::{Dice, HookArgs, unit_in};
use super::slots::Slot;
use super::triggers::{Listener, On, Trigger, Whom};
use super::unit::Unit;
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

impl Facts {
    /// Its skill's bit in [`Listener::ignored_skills`]. Later rows have none.
    #[inline(always)]
    fn skill_bit(&self) -> u64 {
        u64::from(self.skill < 64) << (self.skill % 64)
    }
}

impl Unit {
    #[inline(always)]
    pub(super) fn listens(&self, on: On) -> bool {
        self.listens & on.bit() != 0
    }

    #[inline(always)]
    fn can_react(&self, on: On) -> bool {
        on == On::Leave
            || self.status.get() == if on == On::Death { Status::Fallen } else { Status::Fighting }
    }
}

impl Combat<'_> {
    #[inline(always)]
    pub(super) fn fire(&mut self, on: On, unit: &Unit, other: &Unit, facts: Facts) -> Outcome<()> {
        if unit.listens(on) { self.react(on, unit, other, facts).map(drop) } else { Ok(()) }
    }

    /// Gives the event's damage after the triggers.
    #[inline(always)]
    pub(super) fn react(&mut self, on: On, unit: &Unit, other: &Unit, facts: Facts) -> Outcome<f64> {
        let outer = std::mem::replace(&mut self.state.event, facts);
        self.dispatch(on, unit, other)?;
        Ok(std::mem::replace(&mut self.state.event, outer).damage)
    }

    /// A unit's own triggers come first, then those of its effects, then the records.
    #[inline(always)]
    pub(super) fn dispatch(&mut self, on: On, unit: &Unit, other: &Unit) -> Outcome<()> {
        let listening = &unit.kind.listeners[unit.side as usize].by_event[on as usize];
        let skill = self.state.event.skill_bit();
        for listener in listening.triggers.iter().filter(|it| unit.can_react(on) && !it.ignores(skill)) {
            match listener.sums.get() {
                Some(Some(sums)) if !self.is_plain => {
                    unit.count_use(listener.row.row_index);
                    sums.iter().for_each(|sum| do_sum(*sum, [unit; 2]));
                }
                _ => self.set_off(listener, unit, other)?,
            }
        }
        if self.roster.effects_listen & on.bit() != 0 {
            cold_path();
            self.set_off_effects(on, unit, other)?;
        }
        // A unit that a trigger brought back has not died.
        if on != On::Death || unit.status.get() == Status::Fallen {
            for listener in listening.records.iter().filter(|it| !it.ignores(skill)) {
                self.record(listener, unit, other)?;
            }
        }
        Ok(())
    }

    /// An effect's trigger on gaining or losing one is about that effect itself.
    #[inline(never)]
    fn set_off_effects(&mut self, on: On, unit: &Unit, other: &Unit) -> Outcome<()> {
        let effects = &self.roster.effects;
        let borne: Vec<_> = match on {
            On::EffectGained | On::EffectLost => {
                effects.iter().filter(|it| it.row_index == self.state.event.effect).collect()
            }
            _ => unit.effects.borrow().iter().map(|it| &effects[it.effect]).collect(),
        };
        let triggers =
            borne.into_iter().flat_map(|it| &it.triggers).map(|it| (*it, self.roster.triggers[*it]));
        let due: Vec<_> = triggers.filter(|it| it.1.occasion.on == on).collect();
        let mut due = due.into_iter().filter(|_| unit.can_react(on));
        due.try_for_each(|(index, trigger)| self.set_off(&Listener::new(index, trigger), unit, other))
    }

    #[inline(always)]
    pub(super) fn holds<T>(
        &mut self,
        listener: &Listener<T>,
        when: Option<Given>,
        [unit, other]: [&Unit; 2],
    ) -> Outcome<bool> {
        let Some(when) = when else { return Ok(true) };
        let Some(test) = listener.test.get().filter(|_| !self.is_plain) else {
            return self.ask_condition(listener, when, [unit, other]);
        };
        let args = HookArgs::about(unit, unit, NO_ROW);
        Ok(test.holds_for(self.state.live(test.slot, &args, &self.roster.members)))
    }

    /// Notes what will spare the next call.
    #[inline(never)]
    fn ask_condition<T>(&mut self, listener: &Listener<T>, when: Given, units: [&Unit; 2]) -> Outcome<bool> {
        let holds = self.ask_cell(when, Some(&listener.when), units)? > 0.0;
        if let Given::Formula(cell) = when
            && let Some(plan) = self.rules.cells[cell].plan_for_all(listener.when.place_for(units[1]))
        {
            listener.test.set(plan.as_test(Slot::ANY.into()));
            // Most conditions that name a skill hold for that one alone.
            if !holds && plan.reads_only(Slot::EVENT_SKILL.into()) {
                listener.ignored_skills.update(|it| it | self.state.event.skill_bit());
            }
        }
        Ok(holds)
    }

    #[inline(never)]
    fn set_off(&mut self, listener: &Listener<Trigger>, unit: &Unit, other: &Unit) -> Outcome<()> {
        let trigger = &listener.row;
        if !trigger.is_sure && !self.passes_checks(listener, unit, other)? {
            return Ok(());
        }
        unit.count_use(trigger.row_index);
        let target = match trigger.whom {
            Whom::Own => unit,
            Whom::Other => other,
            _ => {
                cold_path();
                return self.happen_to_each(listener, unit, other);
            }
        };
        self.happen(listener, Some(&listener.formula), [unit, target, other])?;
        if listener.sums.get().is_none() && !self.is_plain {
            self.learn_sums(listener, other);
        }
        Ok(())
    }

    /// After a trigger has first been set off by its plan.
    #[cold]
    fn learn_sums(&mut self, listener: &Listener<Trigger>, other: &Unit) {
        let Trigger { is_sure, whom, then, .. } = listener.row;
        let plan = self.rules.cells[then].plan_for_all(listener.formula.place_for(other));
        let answer = plan.filter(|_| is_sure && matches!(whom, Whom::Own)).and_then(Plan::constant);
        let sums = answer.filter(|it| it.outputs[0] <= 0.0 && it.change_bits & NO_SUM == 0);
        _ = listener.sums.set(sums.map(|it| it.changes.clone()));
    }

    /// Its limits, its condition and its chance. Passing them counts as a use.
    #[inline(never)]
    fn passes_checks(&mut self, listener: &Listener<Trigger>, unit: &Unit, other: &Unit) -> Outcome<bool> {
        let (Trigger { occasion, chance, limits, .. }, timer) =
            (&listener.row, 2 * unit.kind.actions.len() + listener.index);
        let passes = limits
            .is_none_or(|limits| unit.timer(timer).is_ready(limits, self.clock(unit), self.arithmetic))
            && self.holds(listener, occasion.when, [unit, other])?
            && (*chance >= 1.0 || self.throw(unit, Dice::Trigger) < *chance);
        if let Some(limits) = limits.filter(|_| passes) {
            unit.start_timer(timer, limits, self.clock(unit));
        }
        Ok(passes)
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

    #[inline(never)]
    fn happen_to_each(&mut self, listener: &Listener<Trigger>, unit: &Unit, other: &Unit) -> Outcome<()> {
        let targets = match listener.row.whom {
            Whom::Own => vec![self.unit(unit.index)],
            Whom::Other => vec![self.unit(other.index)],
            Whom::Chosen(target) => self.all_targets(unit, target)?,
            Whom::Formula(formula) => {
                let item = self.ask_cell(formula, None, [unit, other])?;
                self.units_in(item.into(), listener.row.row_index)?
            }
        };
        targets.iter().try_for_each(|target| self.happen(listener, None, [unit, target, other]))?;
        self.candidates = targets;
        Ok(())
    }

    fn units_in(&self, item: Item, row_index: usize) -> Outcome<Vec<Rc<Unit>>> {
        let heap = &self.roster.heap;
        let items = heap.items_of(item).map_or_else(|| vec![item], <[_]>::to_vec);
        let present = items.into_iter().filter(|it| !matches!(heap.interned(*it), Some(Value::Blank(_))));
        present.map(|it| unit_in(it).map(|at| self.unit(at))).collect::<Option<_>>().ok_or_else(|| {
            let cause = "Expected a unit of the fight or a list of them, such as unit.living_enemies.";
            let fault =
                |it: &prumo_sim::MappedRow| it.fault(self.roster.setup.project, &role::TRIGGER_TARGET, cause);
            self.roster.row(row_index).map_or_else(|| Error::new(cause), fault)
        })
    }

    /// Most triggers only change variables, and lead to nothing else.
    #[inline(always)]
    fn happen(
        &mut self,
        listener: &Listener<Trigger>,
        binding: Option<&Binding>,
        units: [&Unit; 3],
    ) -> Outcome<()> {
        let ([unit, target, _], trigger) = (units, &listener.row);
        let (answer, roster, state) = self.call_cell(trigger.then, binding, units)?;
        let ([damage], mut changes) = (answer.outputs, answer.changes.as_slice());
        while let [change, rest @ ..] = changes
            && do_at_once(*change, [unit, target], &roster.heap)
        {
            changes = rest;
        }
        if changes.is_empty() && damage <= 0.0 {
            self.note(unit, target, |roster| EventKind::Triggers {
                trigger: roster.title(trigger.row_index),
            });
            return Ok(());
        }
        let from = state.changes.len();
        state.changes.extend_from_slice(changes);
        cold_path();
        self.follow_up(listener.index, unit, target, damage, from)
    }

    /// The rest of what a trigger does, which may set off others. Its changes are those from a place on.
    #[inline(never)]
    fn follow_up(
        &mut self,
        index: usize,
        unit: &Unit,
        target: &Unit,
        damage: f64,
        from: usize,
    ) -> Outcome<()> {
        self.fired = if self.chain.is_empty() { 0 } else { self.fired + 1 };
        self.chain.push(index);
        let (row_index, units) = (self.roster.triggers[index].row_index, [unit, target]);
        match self.chain.len() {
            long if long > LONGEST_CHAIN || self.fired > MOST_FIRED => return Err(self.endless()),
            ..8 => self.finish(row_index, units, damage, from)?,
            _ => stacker::maybe_grow(256 << 10, 4 << 20, || self.finish(row_index, units, damage, from))?,
        }
        self.chain.pop();
        Ok(())
    }

    fn finish(
        &mut self,
        row_index: usize,
        [unit, target]: [&Unit; 2],
        damage: f64,
        from: usize,
    ) -> Outcome<()> {
        let has_others = self.change_variables(from, [unit, target])?;
        self.note(unit, target, |roster| EventKind::Triggers { trigger: roster.title(row_index) });
        if damage > 0.0 {
            let (source, row_index) = self.credited(from, [unit, target], row_index);
            self.hurt(&source, target, row_index, damage, self.says(from, What::IgnoresShields))?;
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
