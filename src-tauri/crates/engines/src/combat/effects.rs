//! Timed effects: damage and healing over time, stuns, and changed stats.

use arcstr::ArcStr;
use prumo_formula::{Program, Row, Value, name};
use prumo_model::Scenario;
use prumo_model::engine::Role;
use prumo_sim::{Outcome, did_you_mean};

use super::changes::What;
use super::events::Facts;
use super::roster::{MAX_HP, Roster};
use super::scene::{Dice, HookArgs};
use super::triggers::On;
use super::unit::ActiveEffect;
use super::{Combat, EventKind, Status, declaration as role};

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
    pub(super) fn clock(&self, unit: usize) -> f64 {
        if self.counts_turns { self.units[unit].turns } else { self.time }
    }

    fn has_come(&self, unit: usize, moment: f64) -> bool {
        moment < f64::INFINITY && !self.arithmetic.less(self.clock(unit), moment)
    }

    pub(super) fn put_on(&mut self, source: usize, target: usize, list: usize) -> Outcome<()> {
        for at in 0..self.roster.effect_lists[list].len() {
            let index = self.roster.effect_lists[list][at];
            let Effect { chance, row_index, .. } = self.roster.effects[index];
            let can_bear = matches!(self.units[target].status, Status::Fighting | Status::Benched);
            let takes_hold = can_bear && (chance >= 1.0 || self.throw(source, Dice::Effect) < chance);
            if takes_hold && let Some(stacks) = self.stack(source, target, index) {
                self.units[source].stats_of(row_index).uses += 1.0;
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

    pub(super) fn take_off(&mut self, source: usize, target: usize, list: usize) -> Outcome<()> {
        for at in 0..self.roster.effect_lists[list].len() {
            let (effect, borne) = (self.roster.effect_lists[list][at], self.units[target].effects.len());
            self.units[target].effects.retain(|it| it.effect != effect);
            if self.units[target].effects.len() < borne {
                // By intervals, an action that a stun has put off is due again.
                if self.units[target].acts_at == self.units[target].put_off_to {
                    self.units[target].acts_at = self.time;
                }
                self.lose(source, target, effect, |effect| EventKind::Removes { effect })?;
            }
        }
        Ok(())
    }

    fn lose(
        &mut self,
        source: usize,
        unit: usize,
        effect: usize,
        kind: fn(ArcStr) -> EventKind,
    ) -> Outcome<()> {
        let row_index = self.roster.effects[effect].row_index;
        self.restate(unit, effect)?;
        self.note(source, unit, |roster| kind(roster.title(row_index)));
        self.fire(On::EffectLost, unit, source, Facts { effect: row_index, ..Facts::default() })
    }

    pub(super) fn clear_effects(&mut self, at: usize) {
        let unit = &mut self.units[at];
        if !unit.effects.is_empty() {
            unit.effects.clear();
            unit.stats.copy_from_slice(&unit.base);
            (unit.is_stunned, unit.max_hp) = (false, unit.base[MAX_HP]);
        }
    }

    /// As a fight of a series ends. No trigger hears of it.
    pub(super) fn drop_passing_effects(&mut self, unit: usize) -> Outcome<()> {
        while let Some(at) =
            self.units[unit].effects.iter().position(|it| !self.roster.effects[it.effect].lasts)
        {
            let effect = self.units[unit].effects.remove(at).effect;
            self.restate(unit, effect)?;
        }
        Ok(())
    }

    /// Gives the stacks that it then has, unless it changes nothing.
    fn stack(&mut self, source: usize, target: usize, index: usize) -> Option<f64> {
        let (effect, now) = (&self.roster.effects[index], self.clock(target));
        let (ends_at, active) = (now + effect.duration, &mut self.units[target].effects);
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
    fn restate(&mut self, at: usize, changed: usize) -> Outcome<()> {
        self.units[at].is_stunned =
            self.units[at].effects.iter().any(|it| self.roster.effects[it.effect].stuns);
        for change in 0..self.roster.effects[changed].changes.len() {
            let (stat, ..) = self.roster.effects[changed].changes[change];
            let (mut given, mut is_changed) = ([self.units[at].base[stat], 0.0, 0.0], false);
            for active in &self.units[at].effects {
                for (_, flat, percent) in
                    self.roster.effects[active.effect].changes.iter().filter(|it| it.0 == stat)
                {
                    given[1] = self.arithmetic.add(given[1], flat * active.stacks);
                    given[2] = self.arithmetic.add(given[2], percent * active.stacks);
                    is_changed = true;
                }
            }
            let [value] = match is_changed && !given[0].is_nan() {
                true => {
                    self.ask(|rules| &mut rules.combine, HookArgs { given, ..HookArgs::about(at, at, stat) })?
                }
                false => [given[0]],
            };
            let unit = &mut self.units[at];
            unit.stats[stat] = value;
            if stat == MAX_HP {
                // An effect alone does not kill.
                unit.max_hp = value.max(unit.base[MAX_HP].min(1.0));
                (unit.hp, unit.stats[stat]) = (unit.hp.min(unit.max_hp), unit.max_hp);
            }
        }
        Ok(())
    }

    pub(super) fn pulse(&mut self, unit: usize) -> Outcome<()> {
        let mut at = 0;
        while let Some(&ActiveEffect { effect, source, stacks, ends_at, pulses_at }) =
            self.units[unit].effects.get(at)
        {
            if !self.units[unit].is_fighting() {
                break;
            }
            if !self.has_come(unit, pulses_at)
                || (ends_at.is_finite() && self.arithmetic.less(ends_at, pulses_at))
            {
                at += 1;
                continue;
            }
            let Effect { row_index, period, .. } = self.roster.effects[effect];
            self.units[unit].effects[at].pulses_at += period;
            let args = HookArgs { given: [stacks, 0.0, 0.0], ..HookArgs::about(source, unit, row_index) };
            let from = self.state.changes.len();
            let [damage, heal] = self.ask(|rules| &mut rules.pulse, args)?;
            let is_change = |&(change, value): &(u32, f64)| {
                value != 0.0 && self.roster.numbered(change).what != What::IgnoresShields
            };
            if damage > 0.0 || heal > 0.0 || self.state.changes[from..].iter().any(is_change) {
                let wound = self.wound(
                    source,
                    unit,
                    row_index,
                    damage.max(0.0),
                    self.says(from, What::IgnoresShields),
                );
                let healed = if self.units[unit].is_alive() {
                    self.heal(source, unit, row_index, heal.max(0.0))
                } else {
                    0.0
                };
                self.change_variables(from, [source, unit])?;
                self.note(source, unit, |roster| EventKind::Pulses {
                    effect: roster.title(row_index),
                    damage: damage.max(0.0),
                    healed,
                });
                self.state.changes.truncate(from);
                self.after_damage(source, unit, row_index, wound)?;
                self.after_healing(source, unit, row_index, healed)?;
                // A trigger may have taken effects off. Those that have pulsed are not due again.
                at = 0;
            } else {
                self.change_variables(from, [source, unit])?;
                self.state.changes.truncate(from);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn expire(&mut self, unit: usize) -> Outcome<()> {
        let is_due = self.units[unit].effects.iter().any(|it| self.has_come(unit, it.ends_at));
        if is_due { self.end_effects(unit) } else { Ok(()) }
    }

    fn end_effects(&mut self, unit: usize) -> Outcome<()> {
        // Counted, since a trigger on losing one may put on another that has no time either.
        for _ in 0..MOST_ACTIVE {
            let Some(at) = self.units[unit].effects.iter().position(|it| self.has_come(unit, it.ends_at))
            else {
                break;
            };
            let effect = self.units[unit].effects.remove(at).effect;
            self.lose(unit, unit, effect, |effect| EventKind::WearsOff { effect })?;
        }
        Ok(())
    }

    /// By intervals: when the last of its stuns ends, if it has any.
    pub fn stunned_until(&mut self, unit: usize) -> Option<f64> {
        let stuns = self.units[unit].effects.iter().filter(|it| self.roster.effects[it.effect].stuns);
        let until = stuns.map(|it| it.ends_at).reduce(f64::max)?;
        self.units[unit].put_off_to = until;
        self.note(unit, unit, |_| EventKind::IsStunned);
        Some(until)
    }
}
