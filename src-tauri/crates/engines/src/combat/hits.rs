//! What a hit does: damage, healing, falling and rising again.

use std::rc::Rc;

use prumo_formula::Answer;
use prumo_sim::Outcome;

use super::calls::Binding;
use super::changes::{NO_SUM, What, do_sum};
use super::events::Facts;
use super::roster::NO_ROW;
use super::rules::UnitNumber;
use super::scene::{Dice, HookArgs};
use super::triggers::{IS_WATCHED, On};
use super::unit::Unit;
use super::{Combat, EventKind, Status};

const AFTER_HIT: u32 = On::AfterBeingHit.bit() | On::Damaged.bit();

/// Bits for some of a hit's outputs, by their places.
const DAMAGE: u32 = 1;
const DRAIN: u32 = 1 << 2;
const CRITICAL: u32 = 1 << 6;

#[derive(Clone, Copy)]
pub(super) struct Landed {
    pub has_hit: bool,
    pub retargets: bool,
}

/// Whether a trigger or a record may take up a hit that only hurts.
pub(super) fn is_heard([unit, target]: [&Unit; 2]) -> bool {
    unit.listens & (On::BeforeHit.bit() | On::AfterHit.bit()) != 0
        || target.listens & (On::BeforeBeingHit.bit() | AFTER_HIT) != 0
}

/// The damage of a hit that does nothing else but change numbers.
pub(super) fn only_damage(answer: &Answer<8>) -> Option<f64> {
    let is_all = answer.nonzero & !(DAMAGE | CRITICAL) == 0 && answer.change_bits & NO_SUM == 0;
    is_all.then_some(if answer.outputs[0] > 0.0 { answer.outputs[0] } else { 0.0 })
}

/// For a hit that only hurts, drains and changes numbers. Gives the HP that is lost, and what shields took.
#[inline(always)]
fn land_simply(
    answer: &Answer<8>,
    HookArgs { units: [unit, target, _], subject, .. }: HookArgs<'_>,
) -> (f64, f64) {
    let (source, [damage, _, drain, ..]) = (unit.sources.of(subject), &answer.outputs);
    let damage = if *damage > 0.0 { *damage } else { 0.0 };
    let rest = target.absorb(damage);
    let wound = (target.wound(rest, source), damage - rest);
    if answer.nonzero & DRAIN != 0 && *drain > 0.0 && unit.is_alive() {
        unit.heal(*drain, source);
    }
    for change in &answer.changes {
        do_sum(*change, [unit, target]);
    }
    wound
}

impl Combat<'_> {
    /// Makes a turn's basic attacks. Says whether the unit has any.
    #[inline(always)]
    pub fn attack(&mut self, unit: &Unit, target: Option<Rc<Unit>>, range: f64) -> Outcome<bool> {
        let (count, has_any) = self.count(UnitNumber::Attacks, unit, Dice::Attacks)?;
        self.strike(unit, target, range, count).map(|()| has_any)
    }

    /// Those left when the target falls go to another within range.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        unit: &Unit,
        mut target: Option<Rc<Unit>>,
        range: f64,
        count: u32,
    ) -> Outcome<()> {
        let status = unit.status.get();
        for number in 0..count {
            if target.as_ref().is_none_or(|it| !it.is_fighting()) {
                target = self.enemy_for(unit, range)?;
            }
            let Some(other) = target.as_ref().filter(|_| unit.status.get() == status) else { break };
            unit.hit_number.set(number + 1);
            unit.count_use(NO_ROW);
            if self.hit(false, Some(&unit.kind.hit), HookArgs::about(unit, other, NO_ROW))?.retargets {
                target = None;
            }
        }
        Ok(())
    }

    /// Asks the rule of a hit, and does what it says.
    #[inline(always)]
    pub(super) fn hit(
        &mut self,
        is_skill: bool,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
    ) -> Outcome<Landed> {
        let [unit, target, _] = args.units;
        let (answer, _, state) = self.call(
            move |rules| if is_skill { &mut rules.skill_hit } else { &mut rules.hit },
            binding,
            args,
        )?;
        if unit.listens & (On::BeforeHit.bit() | IS_WATCHED) != 0
            || target.listens(On::BeforeBeingHit)
            || answer.nonzero & !(DAMAGE | DRAIN | CRITICAL) != 0
            || answer.change_bits & NO_SUM != 0
        {
            std::hint::cold_path();
            let (hit, from) = (answer.outputs, state.changes.len());
            answer.changes.iter().for_each(|change| state.changes.push(*change));
            return self.land(unit, target, args.subject, &hit, from);
        }
        // Most hits are simple, with nobody to alter them, which takes far fewer steps.
        if unit.listens(On::AfterHit) || target.listens & AFTER_HIT != 0 {
            std::hint::cold_path();
            let (is_critical, is_blow) =
                (answer.nonzero & CRITICAL != 0, answer.outputs[0] > 0.0 || unit.side != target.side);
            let (damage, absorbed) = land_simply(answer, args);
            self.settle(target, unit)?;
            if is_blow {
                let facts = Facts { damage, absorbed, is_critical, skill: args.subject, ..Facts::default() };
                self.after_hit(unit, target, &facts)?;
            }
        } else {
            land_simply(answer, args);
            if !target.is_alive() {
                self.settle(target, unit)?;
            }
        }
        Ok(Landed { has_hit: true, retargets: false })
    }

    /// The hit's other changes are those from a place on.
    #[inline(never)]
    fn land(
        &mut self,
        unit: &Unit,
        target: &Unit,
        row_index: usize,
        hit: &[f64; 8],
        from: usize,
    ) -> Outcome<Landed> {
        let (units, &[damage, heal, own_heal, own_damage, effects, own_effects, critical, missed]) =
            ([unit, target], hit);
        let (is_critical, is_missed) = (critical != 0.0, missed != 0.0);
        let mut damage = if damage > 0.0 && !is_missed { damage } else { 0.0 };
        let (has_changes, was) = (self.state.changes.len() > from, target.status.get());
        // An ally's heal or buff is no blow, or thorns would hurt the healer.
        let is_blow = damage > 0.0 || unit.side != target.side;
        let facts = |damage| Facts { damage, is_critical, is_missed, skill: row_index, ..Facts::default() };
        if is_blow && (unit.listens(On::BeforeHit) || target.listens(On::BeforeBeingHit)) {
            let own = unit.status.get();
            damage = self.before_hit(units, facts(damage))?;
            if target.status.get() != was || unit.status.get() != own {
                self.state.changes.truncate(from);
                return Ok(Landed { has_hit: false, retargets: false });
            }
        }
        let pierces = has_changes && self.says(from, What::IgnoresShields);
        let (lost, absorbed) = self.wound(unit, target, row_index, damage, pierces);
        let can_heal = heal > 0.0 && (target.is_alive() || was == Status::Fallen);
        let healed = if can_heal { target.heal(heal, unit.sources.of(row_index)) } else { 0.0 };
        let drained = if own_heal > 0.0 && unit.is_alive() {
            unit.heal(own_heal, unit.sources.of(row_index))
        } else {
            0.0
        };
        let has_others = has_changes && self.change_variables(from, units)?;
        self.note(unit, target, move |roster| {
            let skill = roster.row(row_index).map(|_| roster.title(row_index));
            EventKind::Hits { skill, damage, absorbed, healed, drained, is_critical, is_missed }
        });
        self.settle(target, unit)?;
        let mut landed = Landed { has_hit: !is_missed, retargets: false };
        if own_damage > 0.0 && target.is_alive() && unit.is_alive() {
            self.hurt(target, unit, NO_ROW, own_damage, false)?;
        }
        if effects > 0.0 && !is_missed {
            self.put_on(unit, target, effects as usize)?;
        }
        if own_effects > 0.0 {
            self.put_on(unit, unit, own_effects as usize)?;
        }
        if has_others {
            landed.retargets = self.says(from, What::Retarget);
            if !is_missed {
                self.carry_out(from, units, row_index)?;
            }
        }
        self.state.changes.truncate(from);
        if is_blow {
            self.after_hit(unit, target, &Facts { absorbed, healed, ..facts(lost) })?;
        }
        self.after_healing(unit, target, row_index, healed).map(|()| landed)
    }

    /// Gives the damage that the hit does after the triggers.
    #[inline(never)]
    fn before_hit(&mut self, [unit, target]: [&Unit; 2], mut facts: Facts) -> Outcome<f64> {
        let call = self.log.as_ref().map(|it| it.last_call);
        for (on, unit, other) in [(On::BeforeHit, unit, target), (On::BeforeBeingHit, target, unit)] {
            if unit.listens(on) {
                facts.damage = self.react(on, unit, other, facts)?;
            }
        }
        self.log.iter_mut().zip(call).for_each(|(log, call)| log.last_call = call);
        Ok(if facts.is_missed { 0.0 } else { facts.damage })
    }

    #[inline(never)]
    fn after_hit(&mut self, unit: &Unit, target: &Unit, facts: &Facts) -> Outcome<()> {
        if facts.damage > 0.0 {
            self.fire(On::Damaged, target, unit, *facts)?;
        }
        self.fire(On::AfterHit, unit, target, *facts)?;
        self.fire(On::AfterBeingHit, target, unit, *facts)
    }

    /// Damage that is no hit: a trigger's, or what is returned to an attacker.
    pub(super) fn hurt(
        &mut self,
        source: &Unit,
        target: &Unit,
        row_index: usize,
        damage: f64,
        pierces: bool,
    ) -> Outcome<()> {
        if !target.is_present() {
            return Ok(());
        }
        let (lost, absorbed) = self.wound(source, target, row_index, damage, pierces);
        self.note(source, target, |roster| EventKind::Harms {
            cause: roster.row(row_index).map(|_| roster.title(row_index)),
            damage,
            absorbed,
        });
        self.after_damage(source, target, row_index, (lost, absorbed))
    }

    #[inline]
    pub(super) fn after_damage(
        &mut self,
        source: &Unit,
        target: &Unit,
        row_index: usize,
        (lost, absorbed): (f64, f64),
    ) -> Outcome<()> {
        self.settle(target, source)?;
        if lost > 0.0 && target.listens(On::Damaged) {
            self.react(
                On::Damaged,
                target,
                source,
                Facts { damage: lost, absorbed, ..self.facts_of(row_index) },
            )?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn after_healing(
        &mut self,
        source: &Unit,
        target: &Unit,
        row_index: usize,
        healed: f64,
    ) -> Outcome<()> {
        if target.listens(On::Healed) && healed > 0.0 {
            self.react(On::Healed, target, source, Facts { healed, ..self.facts_of(row_index) })?;
        }
        Ok(())
    }

    /// Gives the HP that is lost, and what shields took.
    #[inline(always)]
    pub(super) fn wound(
        &self,
        source: &Unit,
        target: &Unit,
        row_index: usize,
        full: f64,
        pierces: bool,
    ) -> (f64, f64) {
        let damage = if pierces { full } else { target.absorb(full) };
        (target.wound(damage, source.sources.of(row_index)), full - damage)
    }

    /// Takes a unit off the field, or back onto it, if its HP now says so.
    #[inline(always)]
    pub(super) fn settle(&mut self, unit: &Unit, source: &Unit) -> Outcome<()> {
        match (unit.status.get() == Status::Fallen, unit.is_alive()) {
            (false, false) => self.fall(unit, source),
            (true, true) => self.rise(unit),
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn fall(&mut self, unit: &Unit, killer: &Unit) -> Outcome<()> {
        self.take_out(unit, Status::Fallen);
        // Its effects may have triggers for this, and stay if one of those saves it.
        if !unit.listens(On::Death) && unit.has_effects() {
            unit.restore();
        }
        self.note(unit, unit, |_| EventKind::Falls);
        let acts_at = unit.acts_at.get();
        self.fire(On::Death, unit, killer, Facts::default())?;
        if unit.status.get() != Status::Fallen {
            unit.acts_at.set(acts_at);
            return Ok(());
        }
        if unit.has_effects() {
            unit.restore();
        }
        if killer.index != unit.index {
            self.fire(On::Kill, killer, unit, Facts::default())?;
        }
        let is_heard = self.listens & (On::AllyDeath.bit() | On::EnemyDeath.bit()) != 0;
        for other in 0..if is_heard { self.state.count } else { 0 } {
            let other = self.unit(other);
            if other.is_fighting() {
                let on = if other.side == unit.side { On::AllyDeath } else { On::EnemyDeath };
                self.fire(on, &other, unit, Facts::default())?;
            }
        }
        Ok(())
    }

    #[cold]
    fn rise(&mut self, unit: &Unit) -> Outcome<()> {
        let Some(cell) = self.room_near(unit.cell.get(), unit.side) else {
            unit.hp.set(0.0);
            return Ok(());
        };
        self.standing[unit.side as usize] += u32::from(!unit.is_out_of_reach);
        unit.cell.set(cell);
        unit.acts_at.set(f64::NAN);
        if self.has_slot(unit.side) || unit.is_summoned() {
            let (own, living) = (self.unit(unit.index), &mut self.state.living[unit.side as usize]);
            living.insert(living.partition_point(|other| other.index < unit.index), own);
            unit.status.set(Status::Fighting);
        } else {
            unit.status.set(Status::Benched);
            self.has_bench = true;
        }
        self.arrivals += 1;
        self.note(unit, unit, |_| EventKind::Rises);
        Ok(())
    }
}
