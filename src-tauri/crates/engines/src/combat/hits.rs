//! What a hit does: damage, healing, falling and rising again.

use prumo_sim::Outcome;

use super::changes::{What, is_sum};
use super::events::Facts;
use super::roster::NO_ROW;
use super::rules::UnitNumber;
use super::scene::{Dice, HookArgs};
use super::triggers::On;
use super::{Combat, EventKind, Status};

const OF_A_HIT: u32 = On::BeforeHit.bit()
    | On::BeforeBeingHit.bit()
    | On::AfterHit.bit()
    | On::AfterBeingHit.bit()
    | On::Damaged.bit();

#[derive(Clone, Copy)]
pub(super) struct Landed {
    pub has_hit: bool,
    pub retargets: bool,
}

impl Combat<'_> {
    /// Makes a turn's basic attacks. Says whether the unit has any.
    #[inline(always)]
    pub fn attack(&mut self, unit: usize, target: Option<usize>, range: f64) -> Outcome<bool> {
        let rate = self.number(UnitNumber::Attacks, unit)?;
        let count = self.times(UnitNumber::Attacks, unit, rate, Dice::Attacks)?;
        self.strike(unit, target, range, count).map(|()| rate > 0.0)
    }

    /// Those left when the target falls go to another within range.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        unit: usize,
        mut target: Option<usize>,
        range: f64,
        count: u32,
    ) -> Outcome<()> {
        let status = self.units[unit].status;
        for number in 0..count {
            if target.is_none_or(|it| !self.units[it].is_fighting()) {
                target = self.enemy_for(unit, range)?;
            }
            let Some(other) = target.filter(|_| self.units[unit].status == status) else { break };
            self.units[unit].hit_number = number + 1;
            self.units[unit].by_source[0].uses += 1.0;
            if self.hit(&HookArgs::about(unit, other, NO_ROW))?.retargets {
                target = None;
            }
        }
        Ok(())
    }

    /// Asks the rule of a hit, and does what it says.
    #[inline(always)]
    pub(super) fn hit(&mut self, args: &HookArgs) -> Outcome<Landed> {
        let ([unit, target, _], row_index, from) = (args.units, args.subject, self.state.changes.len());
        let hit = self.ask_hit(args)?;
        let &[damage, heal, drain, own_damage, effects, own_effects, critical, missed] = hit;
        if heal.to_bits()
            | own_damage.to_bits()
            | effects.to_bits()
            | own_effects.to_bits()
            | missed.to_bits()
            != 0
        {
            let hit = *hit;
            return self.land([unit, target], row_index, &hit, from);
        }
        // Most hits only hurt, drain and change numbers, with nobody listening, which takes far fewer steps.
        let is_heard = (self.units[unit].listens | self.units[target].listens) & OF_A_HIT != 0;
        if is_heard || self.is_plain || !self.state.changes[from..].iter().all(|it| is_sum(it.0)) {
            let hit = [damage, 0.0, drain, 0.0, 0.0, 0.0, critical, 0.0];
            return self.land([unit, target], row_index, &hit, from);
        }
        if damage > 0.0 {
            self.wound(unit, target, row_index, damage, false);
        }
        if drain > 0.0 && self.units[unit].is_alive() {
            self.heal(unit, unit, row_index, drain);
        }
        if self.state.changes.len() > from {
            self.do_sums(from..self.state.changes.len(), [unit, target]);
            self.state.changes.truncate(from);
        }
        self.settle(target, unit).map(|()| Landed { has_hit: true, retargets: false })
    }

    /// The hit's other changes are those from a place on.
    #[inline(never)]
    fn land(&mut self, units: [usize; 2], row_index: usize, hit: &[f64; 8], from: usize) -> Outcome<Landed> {
        let ([unit, target], &[damage, heal, own_heal, own_damage, effects, own_effects, critical, missed]) =
            (units, hit);
        let (is_critical, is_missed) = (critical != 0.0, missed != 0.0);
        let mut damage = if damage > 0.0 && !is_missed { damage } else { 0.0 };
        let (has_changes, was) = (self.state.changes.len() > from, self.units[target].status);
        // An ally's heal or buff is no blow, or thorns would hurt the healer.
        let is_blow = damage > 0.0 || self.units[unit].side != self.units[target].side;
        let is_heard = is_blow && (self.units[unit].listens | self.units[target].listens) & OF_A_HIT != 0;
        let facts = |damage| Facts { damage, is_critical, is_missed, skill: row_index, ..Facts::default() };
        if is_heard {
            let own = self.units[unit].status;
            damage = self.before_hit(units, facts(damage))?;
            if self.units[target].status != was || self.units[unit].status != own {
                self.state.changes.truncate(from);
                return Ok(Landed { has_hit: false, retargets: false });
            }
        }
        let pierces = has_changes && !self.roster.shields.is_empty() && self.says(from, What::IgnoresShields);
        let (lost, absorbed) = self.wound(unit, target, row_index, damage, pierces);
        let can_heal = heal > 0.0 && (self.units[target].is_alive() || was == Status::Fallen);
        let healed = if can_heal { self.heal(unit, target, row_index, heal) } else { 0.0 };
        let drains = own_heal > 0.0 && self.units[unit].is_alive();
        let drained = if drains { self.heal(unit, unit, row_index, own_heal) } else { 0.0 };
        let has_others = has_changes && self.change_variables(from, units)?;
        self.note(unit, target, move |roster| {
            let skill = roster.row(row_index).map(|_| roster.title(row_index));
            EventKind::Hits { skill, damage, absorbed, healed, drained, is_critical, is_missed }
        });
        self.settle(target, unit)?;
        let mut landed = Landed { has_hit: !is_missed, retargets: false };
        if own_damage > 0.0 && self.units[target].is_alive() && self.units[unit].is_alive() {
            self.hurt(target, unit, NO_ROW, own_damage, false)?;
        }
        if effects != 0.0 && !is_missed {
            self.put_on(unit, target, effects as usize)?;
        }
        if own_effects != 0.0 {
            self.put_on(unit, unit, own_effects as usize)?;
        }
        if has_others {
            landed.retargets = self.says(from, What::Retarget);
            if !is_missed {
                self.carry_out(from, units, row_index)?;
            }
        }
        self.state.changes.truncate(from);
        if is_heard {
            self.after_hit(units, Facts { absorbed, healed, ..facts(lost) })?;
        }
        self.after_healing(unit, target, row_index, healed).map(|()| landed)
    }

    /// Gives the damage that the hit does after the triggers.
    fn before_hit(&mut self, [unit, target]: [usize; 2], mut facts: Facts) -> Outcome<f64> {
        let call = self.log.as_ref().map(|it| it.last_call);
        for (on, unit, other) in [(On::BeforeHit, unit, target), (On::BeforeBeingHit, target, unit)] {
            if self.listens(unit, on) {
                facts.damage = self.react(on, unit, other, facts)?;
            }
        }
        self.log.iter_mut().zip(call).for_each(|(log, call)| log.last_call = call);
        Ok(if facts.is_missed { 0.0 } else { facts.damage })
    }

    fn after_hit(&mut self, [unit, target]: [usize; 2], facts: Facts) -> Outcome<()> {
        if facts.damage > 0.0 {
            self.fire(On::Damaged, target, unit, facts)?;
        }
        self.fire(On::AfterHit, unit, target, facts)?;
        self.fire(On::AfterBeingHit, target, unit, facts)
    }

    /// Damage that is no hit: a trigger's, or what is returned to an attacker.
    pub(super) fn hurt(
        &mut self,
        source: usize,
        target: usize,
        row_index: usize,
        damage: f64,
        pierces: bool,
    ) -> Outcome<()> {
        if !matches!(self.units[target].status, Status::Fighting | Status::Benched) {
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

    pub(super) fn after_damage(
        &mut self,
        source: usize,
        target: usize,
        row_index: usize,
        (lost, absorbed): (f64, f64),
    ) -> Outcome<()> {
        self.settle(target, source)?;
        if lost > 0.0 && self.listens(target, On::Damaged) {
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
        source: usize,
        target: usize,
        row_index: usize,
        healed: f64,
    ) -> Outcome<()> {
        if healed > 0.0 && self.listens(target, On::Healed) {
            self.react(On::Healed, target, source, Facts { healed, ..self.facts_of(row_index) })?;
        }
        Ok(())
    }

    /// Gives the HP that is lost, and what shields took.
    #[inline(always)]
    pub(super) fn wound(
        &mut self,
        source: usize,
        target: usize,
        row_index: usize,
        full: f64,
        pierces: bool,
    ) -> (f64, f64) {
        let damage = if self.roster.shields.is_empty() || pierces { full } else { self.absorb(target, full) };
        let unit = &mut self.units[target];
        let left = self.arithmetic.add(unit.hp, -damage);
        let (lost, left) = if left > 0.0 { (damage, left) } else { (unit.hp, 0.0) };
        (unit.hp, unit.damage_taken) = (left, unit.damage_taken + lost);
        self.units[source].stats_of(row_index).damage += lost;
        (lost, full - damage)
    }

    /// Gives the HP that was missing, and is restored.
    #[inline(always)]
    pub(super) fn heal(&mut self, source: usize, target: usize, row_index: usize, heal: f64) -> f64 {
        let unit = &mut self.units[target];
        let (gained, hp) = if unit.hp + heal < unit.max_hp {
            (heal, unit.hp + heal)
        } else {
            (unit.max_hp - unit.hp, unit.max_hp)
        };
        unit.hp = hp;
        self.units[source].stats_of(row_index).healing += gained;
        gained
    }

    /// Takes a unit off the field, or back onto it, if its HP now says so.
    #[inline(always)]
    pub(super) fn settle(&mut self, unit: usize, source: usize) -> Outcome<()> {
        match (self.units[unit].status == Status::Fallen, self.units[unit].is_alive()) {
            (false, false) => self.fall(unit, source),
            (true, true) => self.rise(unit),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn fall(&mut self, at: usize, killer: usize) -> Outcome<()> {
        self.take_out(at, Status::Fallen);
        // Its effects may have triggers for this, and stay if one of those saves it.
        let keeps_effects = self.listens(at, On::Death);
        if !keeps_effects {
            self.clear_effects(at);
        }
        self.note(at, at, |_| EventKind::Falls);
        let acts_at = self.units[at].acts_at;
        self.fire(On::Death, at, killer, Facts::default())?;
        if self.units[at].status != Status::Fallen {
            self.units[at].acts_at = acts_at;
            return Ok(());
        }
        self.clear_effects(at);
        if killer != at {
            self.fire(On::Kill, killer, at, Facts::default())?;
        }
        if self.roster.triggers.is_empty() && self.roster.records.is_empty() {
            return Ok(());
        }
        for other in 0..self.state.count {
            let on =
                if self.units[other].side == self.units[at].side { On::AllyDeath } else { On::EnemyDeath };
            if self.units[other].is_fighting() {
                self.fire(on, other, at, Facts::default())?;
            }
        }
        Ok(())
    }

    fn rise(&mut self, at: usize) -> Outcome<()> {
        let Some(cell) = self.room_near(self.units[at].cell, self.units[at].side) else {
            self.units[at].hp = 0.0;
            return Ok(());
        };
        let (has_slot, unit) = (self.has_slot(self.units[at].side), &mut self.units[at]);
        self.standing[unit.side as usize] += u32::from(!unit.is_out_of_reach);
        (unit.cell, unit.acts_at) = (cell, f64::NAN);
        if has_slot || unit.is_summoned {
            let living = &mut self.living[unit.side as usize];
            living.insert(living.partition_point(|other| *other < at), at);
            unit.status = Status::Fighting;
        } else {
            (unit.status, self.has_bench) = (Status::Benched, true);
        }
        self.arrivals += 1;
        self.note(at, at, |_| EventKind::Rises);
        Ok(())
    }
}
