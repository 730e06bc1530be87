//! What a hit does: damage, healing, falling and rising again.

use prumo_sim::Outcome;

use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::{Combat, EventKind};

impl Combat<'_> {
    /// Makes a turn's basic attacks. Those left when the target falls go to another within range.
    #[inline]
    pub fn attack(&mut self, unit: usize, mut target: Option<usize>, range: f64) -> Outcome<()> {
        for _ in 0..self.attacks(unit)? {
            target = target.filter(|it| self.units[*it].is_alive()).or_else(|| self.enemy_for(unit, range));
            let Some(target) = target.filter(|_| self.units[unit].is_alive()) else { break };
            let hit = self.ask(|rules| &mut rules.hit, HookArgs::about(unit, target, NO_ROW))?;
            self.units[unit].by_source[0].uses += 1.0;
            self.land(unit, target, NO_ROW, &hit)?;
        }
        Ok(())
    }

    /// Says whether it hit.
    #[inline(always)]
    pub(super) fn land(
        &mut self,
        unit: usize,
        target: usize,
        row_index: usize,
        hit: &[f64; 10],
    ) -> Outcome<bool> {
        let &[
            damage,
            heal,
            own_heal,
            own_damage,
            own_mana,
            their_mana,
            effects,
            own_effects,
            critical,
            missed,
        ] = hit;
        let (is_critical, is_missed) = (critical != 0.0, missed != 0.0);
        let damage = if damage > 0.0 && !is_missed { damage } else { 0.0 };
        let (was_alive, arithmetic) = (self.units[target].is_alive(), self.arithmetic);
        self.wound(unit, target, row_index, damage);
        let healed = if heal > 0.0 && (self.units[target].is_alive() || !was_alive) {
            self.heal(unit, target, row_index, heal)
        } else {
            0.0
        };
        let drained = if own_heal > 0.0 && self.units[unit].is_alive() {
            self.heal(unit, unit, row_index, own_heal)
        } else {
            0.0
        };
        self.units[unit].gain_mana(own_mana, arithmetic);
        self.units[target].gain_mana(their_mana, arithmetic);
        self.note(unit, target, |roster| {
            let skill = roster.row(row_index).map(|it| it.name.clone());
            EventKind::Hits { skill, damage, healed, drained, is_critical, is_missed }
        });
        self.settle(target, was_alive);
        if own_damage > 0.0 && self.units[target].is_alive() && self.units[unit].is_alive() {
            self.wound(target, unit, NO_ROW, own_damage);
            self.note(target, unit, |_| EventKind::Reflects { damage: own_damage });
            self.settle(unit, true);
        }
        if effects != 0.0 && !is_missed {
            self.put_on(unit, target, effects as usize)?;
        }
        if own_effects != 0.0 {
            self.put_on(unit, unit, own_effects as usize)?;
        }
        Ok(!is_missed)
    }

    #[inline(always)]
    pub(super) fn wound(&mut self, source: usize, target: usize, row_index: usize, damage: f64) {
        let unit = &mut self.units[target];
        let left = self.arithmetic.add(unit.hp, -damage);
        let (lost, left) = if left > 0.0 { (damage, left) } else { (unit.hp, 0.0) };
        (unit.hp, unit.damage_taken) = (left, unit.damage_taken + lost);
        self.units[source].stats_of(row_index).damage += lost;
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
    pub(super) fn settle(&mut self, unit: usize, was_alive: bool) {
        match (was_alive, self.units[unit].is_alive()) {
            (true, false) => self.fall(unit),
            (false, true) => self.rise(unit),
            _ => {}
        }
    }

    fn fall(&mut self, at: usize) {
        let unit = &mut self.units[at];
        self.living[unit.side as usize].retain(|other| *other != at);
        self.standing[unit.side as usize] -= u32::from(!unit.is_out_of_reach);
        if !unit.effects.is_empty() {
            unit.effects.clear();
            unit.stats.copy_from_slice(&unit.base);
            (unit.is_stunned, unit.max_hp) = (false, unit.base[super::roster::MAX_HP]);
        }
        self.note(at, at, |_| EventKind::Falls);
    }

    fn rise(&mut self, at: usize) {
        let Some(cell) = self.room_near(self.units[at].cell, self.units[at].side) else {
            self.units[at].hp = 0.0;
            return;
        };
        let unit = &mut self.units[at];
        (unit.cell, unit.acts_at) = (cell, f64::NAN);
        let living = &mut self.living[unit.side as usize];
        living.insert(living.partition_point(|other| *other < at), at);
        self.standing[unit.side as usize] += u32::from(!unit.is_out_of_reach);
        self.note(at, at, |_| EventKind::Rises);
    }
}
