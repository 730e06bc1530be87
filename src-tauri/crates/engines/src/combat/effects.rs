//! Timed effects: damage and healing over time, stuns, and changed stats.

use arcstr::ArcStr;
use prumo_formula::{Program, Row, Value, name};
use prumo_model::Scenario;
use prumo_model::engine::Role;
use prumo_sim::{Outcome, did_you_mean};

use super::changes::PIERCES;
use super::events::Facts;
use super::roster::{MAX_HP, Roster};
use super::scene::{Dice, HookArgs};
use super::triggers::On;
use super::unit::{ActiveEffect, Unit};
use super::{Combat, EventKind, declaration as role};

/// Separate instances on one unit.
const MOST_ACTIVE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stacking {
    Refresh,
    Stack,
    Extend,
    Separate,
    Ignore,
}

#[derive(Debug)]
pub(super) struct Effect {
    pub row_index: usize,
    duration: f64,
    period: f64,
    chance: f64,
    stuns: bool,
    /// Each stat with its flat and its percent change.
    changes: Vec<(usize, f64, f64)>,
    stacking: Stacking,
    max_stacks: f64,
    lasts: bool,
    pub triggers: Vec<usize>,
}

impl Roster<'_> {
    fn stats_called(&mut self, name: String) -> Vec<usize> {
        if let Some(known) = self.changed.get(&name) {
            return known.clone();
        }
        let mut stats: Vec<usize> =
            super::stats::changed_by(&self.setup, &name).iter().map(|it| self.add_stat(it)).collect();
        stats.sort_unstable();
        stats.dedup();
        self.changed.entry(name).or_insert(stats).clone()
    }

    pub(super) fn read_effect(&mut self, row: Row) -> Outcome<Effect> {
        let ((index, mapped), project) = (self.add_row(row)?, self.setup.project);
        let list = |role: &Role| -> Outcome<Vec<Value>> {
            Ok(match mapped.role(project, role)? {
                Some(Value::List(list)) => list.items().to_vec(),
                other => other.into_iter().collect(),
            })
        };
        let mut stats = list(&role::STAT)?;
        stats.retain(|stat| !stat.words(project).is_empty());
        let amount = |role: &Role, at: usize| match list(role)?.as_slice() {
            [] => Ok(0.0),
            [Value::Number(only)] => Ok(*only),
            amounts => (amounts.get(at).and_then(Value::number).filter(|_| amounts.len() == stats.len()))
                .ok_or_else(|| mapped.fault(project, role, "Expected one number, or one for each stat.")),
        };
        let mut changes = Vec::new();
        for (at, stat) in stats.iter().enumerate() {
            for stat in self.stats_called(stat.words(project)) {
                self.stats[stat].has_effects = true;
                changes.push((stat, amount(&role::FLAT, at)?, amount(&role::PERCENT, at)?));
            }
        }
        let stackings = [
            ("refresh", Stacking::Refresh),
            ("stack", Stacking::Stack),
            ("extend", Stacking::Extend),
            ("separate", Stacking::Separate),
            ("ignore", Stacking::Ignore),
        ];
        let triggers = self.triggers_of(&mapped)?;
        triggers.iter().for_each(|it| self.effects_listen |= self.triggers[*it].occasion.on.bit());
        Ok(Effect {
            lasts: self.setup.text("waves_are") == "fights" && mapped.truth(project, &role::LASTS)?,
            triggers,
            row_index: index,
            duration: mapped.number(project, &role::DURATION, 0.0)?.unwrap_or(f64::INFINITY),
            period: mapped.number(project, &role::PERIOD, 0.001)?.unwrap_or(1.0),
            chance: mapped.number(project, &role::CHANCE, 0.0)?.unwrap_or(1.0),
            stuns: mapped.truth(project, &role::STUNS)?,
            changes,
            stacking: mapped.choice(project, &role::STACKING, &stackings)?.unwrap_or(Stacking::Refresh),
            max_stacks: mapped.number(project, &role::MAX_STACKS, 1.0)?.unwrap_or(f64::INFINITY),
        })
    }
}

impl Roster<'_> {
    /// A misspelt stat would change nothing, silently. One that only absent units have is no fault.
    pub(super) fn check_effects(&self) -> Outcome<()> {
        let project = self.setup.project;
        let is_present = |stat: &str| self.kinds.iter().any(|kind| kind.mapped.get(project, stat).is_some());
        let changes =
            self.effects.iter().flat_map(|effect| effect.changes.iter().map(move |it| (effect, it.0)));
        for (effect, stat) in
            changes.filter(|(_, stat)| *stat != MAX_HP && !is_present(&self.stats[*stat].name))
        {
            let (stat, mut known) = (self.stats[stat].name.as_str(), Vec::new());
            for table in project.tables() {
                let mapping = self.setup.rule(&Scenario::mapping_field(table.id))?;
                known.extend(
                    table
                        .columns()
                        .map(|it| it.name.as_str())
                        .chain(mapping.into_iter().flat_map(Program::step_names)),
                );
            }
            if let Some(mapped) =
                self.row(effect.row_index).filter(|_| !known.iter().any(|it| name::same(it, stat)))
            {
                return Err(mapped.fault(
                    project,
                    &role::STAT,
                    format!("No unit has a stat {stat}.{}", did_you_mean(stat, known)),
                ));
            }
        }
        Ok(())
    }
}

impl Combat<'_> {
    /// By turns, a unit's effects and cooldowns count its own, so a stun of one turn costs exactly one.
    #[inline]
    pub(super) fn clock(&self, unit: &Unit) -> f64 {
        if self.counts_turns { unit.turns.get() } else { self.state.time }
    }

    #[inline]
    fn has_come(&self, unit: &Unit, moment: f64) -> bool {
        moment < f64::INFINITY && !self.arithmetic.less(self.clock(unit), moment)
    }

    pub(super) fn put_on(&mut self, source: &Unit, target: &Unit, list: usize) -> Outcome<()> {
        for at in 0..self.roster.effect_lists[list].len() {
            let index = self.roster.effect_lists[list][at];
            let Effect { chance, row_index, .. } = self.roster.effects[index];
            let takes_hold =
                target.is_present() && (chance >= 1.0 || self.throw(source, Dice::Effect) < chance);
            if takes_hold && let Some(stacks) = self.stack(source.index, target, index) {
                source.count_use(row_index);
                self.restate(target, index)?;
                self.note(source, target, |roster| EventKind::Affects {
                    effect: roster.title(row_index),
                    stacks,
                });
                self.fire(On::EffectGained, target, source, Facts { effect: row_index, ..Facts::default() })?;
            }
        }
        Ok(())
    }

    pub(super) fn take_off(&mut self, source: &Unit, target: &Unit, list: usize) -> Outcome<()> {
        for at in 0..self.roster.effect_lists[list].len() {
            let effect = self.roster.effect_lists[list][at];
            if target.stacks(effect) > 0.0 {
                target.effects.borrow_mut().retain(|it| it.effect != effect);
                // By intervals, an action that a stun has put off is due again.
                if target.acts_at == target.put_off_to {
                    target.acts_at.set(self.state.time);
                }
                self.lose(source, target, effect, |effect| EventKind::Removes { effect })?;
            }
        }
        Ok(())
    }

    fn lose(
        &mut self,
        source: &Unit,
        unit: &Unit,
        effect: usize,
        kind: fn(ArcStr) -> EventKind,
    ) -> Outcome<()> {
        let row_index = self.roster.effects[effect].row_index;
        self.restate(unit, effect)?;
        self.note(source, unit, |roster| kind(roster.title(row_index)));
        self.fire(On::EffectLost, unit, source, Facts { effect: row_index, ..Facts::default() })
    }

    /// As a fight of a series ends. No trigger hears of it.
    pub(super) fn drop_passing_effects(&mut self, unit: &Unit) -> Outcome<()> {
        while let Some(effect) = unit.take_effect(|it| !self.roster.effects[it.effect].lasts) {
            self.restate(unit, effect)?;
        }
        Ok(())
    }

    /// Gives the stacks that it then has, unless it changes nothing.
    fn stack(&mut self, source: usize, target: &Unit, index: usize) -> Option<f64> {
        let (effect, now) = (&self.roster.effects[index], self.clock(target));
        let (ends_at, mut active) = (now + effect.duration, target.effects.borrow_mut());
        let pulses_at = if self.rules.pulse.is_given() { now + effect.period } else { f64::INFINITY };
        let (count, is_full) =
            (active.iter().filter(|it| it.effect == index).count() as f64, active.len() >= MOST_ACTIVE);
        if is_full && effect.stacking == Stacking::Separate && count < effect.max_stacks {
            self.cap = Some(&role::EFFECTS_CAP);
        }
        let soonest =
            active.iter_mut().filter(|it| it.effect == index).min_by(|a, b| a.ends_at.total_cmp(&b.ends_at));
        let Some(old) = soonest
            .filter(|_| effect.stacking != Stacking::Separate || count >= effect.max_stacks || is_full)
        else {
            active.push(ActiveEffect { effect: index, source, stacks: 1.0, ends_at, pulses_at });
            return Some(count + 1.0);
        };
        match effect.stacking {
            Stacking::Ignore => return None,
            Stacking::Extend => old.ends_at += effect.duration,
            Stacking::Stack => {
                (old.stacks, old.ends_at) = ((old.stacks + 1.0).min(effect.max_stacks), ends_at)
            }
            Stacking::Refresh | Stacking::Separate => old.ends_at = ends_at,
        }
        old.source = source;
        Some(old.stacks.max(count))
    }

    /// Works out again what an effect that came or went has a say in.
    fn restate(&mut self, unit: &Unit, changed: usize) -> Outcome<()> {
        let (mut stacks, mut is_stunned) = (0.0, false);
        for active in unit.effects.borrow().iter() {
            stacks += if active.effect == changed { active.stacks } else { 0.0 };
            is_stunned |= self.roster.effects[active.effect].stuns;
        }
        *prumo_sim::grown(&mut unit.stacks.borrow_mut(), changed) = stacks;
        unit.is_stunned.set(is_stunned);
        unit.has_effects.set(!unit.effects.borrow().is_empty());
        for change in 0..self.roster.effects[changed].changes.len() {
            let (stat, ..) = self.roster.effects[changed].changes[change];
            let (mut given, mut is_changed) = ([unit.base[stat], 0.0, 0.0], false);
            for active in unit.effects.borrow().iter() {
                for (_, flat, percent) in
                    self.roster.effects[active.effect].changes.iter().filter(|it| it.0 == stat)
                {
                    given[1] = self.arithmetic.add(given[1], flat * active.stacks);
                    given[2] = self.arithmetic.add(given[2], percent * active.stacks);
                    is_changed = true;
                }
            }
            self.state.given = given;
            let [mut value] = match is_changed && !given[0].is_nan() {
                true => self.ask(|rules| &mut rules.combine, None, HookArgs::about(unit, unit, stat))?,
                false => [given[0]],
            };
            if stat == MAX_HP {
                // An effect alone does not kill.
                value = value.max(unit.base[MAX_HP].min(1.0));
                unit.max_hp.set(value);
                unit.hp.update(|hp| hp.min(value));
            }
            unit.stats[stat].set(value);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn pulse(&mut self, unit: &Unit) -> Outcome<()> {
        while unit.is_fighting()
            && let Some(due) = self.next_pulse(unit)
        {
            let (source, row_index) = (self.unit(due.source), self.roster.effects[due.effect].row_index);
            self.state.given[0] = due.stacks;
            // Bound by the source's kind, which is the third unit's.
            let args = HookArgs { units: [&source, unit, &source], ..HookArgs::about(unit, unit, row_index) };
            let (answer, _, state) =
                self.call(|rules| &mut rules.pulse, unit.kind.pulses.get(due.effect), args)?;
            let ([damage, heal], from) =
                (answer.outputs.map(|it| if it > 0.0 { it } else { 0.0 }), state.changes.len());
            let (pierces, mut does_more) = (answer.change_bits & PIERCES != 0, damage + heal > 0.0);
            let has_changes = answer.changes.len() > usize::from(pierces);
            if has_changes {
                does_more |=
                    answer.changes.iter().any(|(change, value)| change & PIERCES == 0 && *value != 0.0);
                state.changes.extend_from_slice(&answer.changes);
            }
            let wound =
                if does_more { self.wound(&source, unit, row_index, damage, pierces) } else { (0.0, 0.0) };
            let healed = if heal > 0.0 && unit.is_alive() {
                unit.heal(heal, source.sources.of(row_index))
            } else {
                0.0
            };
            if has_changes {
                self.change_variables(from, [&source, unit])?;
                self.state.changes.truncate(from);
            }
            if does_more {
                self.note(&source, unit, |roster| EventKind::Pulses {
                    effect: roster.title(row_index),
                    damage,
                    healed,
                });
                self.after_damage(&source, unit, row_index, wound)?;
                self.after_healing(&source, unit, row_index, healed)?;
            }
        }
        Ok(())
    }

    /// The first effect that is due, whose next pulse is then a period later. A trigger may have taken others off.
    #[inline(always)]
    fn next_pulse(&self, unit: &Unit) -> Option<ActiveEffect> {
        let (mut effects, now) = (unit.effects.borrow_mut(), self.clock(unit));
        let due = effects.iter_mut().find(|it| {
            !self.arithmetic.less(now, it.pulses_at) && !self.arithmetic.less(it.ends_at, it.pulses_at)
        })?;
        due.pulses_at += self.roster.effects[due.effect].period;
        Some(*due)
    }

    #[inline(always)]
    pub(super) fn expire(&mut self, unit: &Unit) -> Outcome<()> {
        let is_due =
            unit.has_effects() && unit.effects.borrow().iter().any(|it| self.has_come(unit, it.ends_at));
        if is_due { self.end_effects(unit) } else { Ok(()) }
    }

    #[inline(never)]
    fn end_effects(&mut self, unit: &Unit) -> Outcome<()> {
        // Counted, since a trigger on losing one may put on another that has no time either.
        for _ in 0..MOST_ACTIVE {
            let Some(effect) = unit.take_effect(|it| self.has_come(unit, it.ends_at)) else { break };
            self.lose(unit, unit, effect, |effect| EventKind::WearsOff { effect })?;
        }
        Ok(())
    }

    /// By intervals: when the last of its stuns ends, if it has any.
    pub fn stunned_until(&mut self, unit: &Unit) -> Option<f64> {
        let stun = |it: &ActiveEffect| self.roster.effects[it.effect].stuns.then_some(it.ends_at);
        let until = unit.effects.borrow().iter().filter_map(stun).reduce(f64::max)?;
        unit.put_off_to.set(until);
        self.note(unit, unit, |_| EventKind::IsStunned);
        Some(until)
    }
}

impl Unit {
    /// Takes off the first that is meant, and says which effect it was.
    fn take_effect(&self, is_meant: impl Fn(&ActiveEffect) -> bool) -> Option<usize> {
        let mut effects = self.effects.borrow_mut();
        effects.iter().position(is_meant).map(|at| effects.remove(at).effect)
    }
}
