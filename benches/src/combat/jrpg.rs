//! The boss fight of the `jrpg` sample, by hand.

use std::hint::black_box;

use super::Dice;

const ROGUE: usize = 1;
const MAGE: usize = 2;
const CLERIC: usize = 3;
const KNIGHT: usize = 0;
const BOSS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Unit {
    hp: f64,
    max_hp: f64,
    attack: f64,
    defense: f64,
    mp: f64,
    shield: f64,
    gauge: f64,
    is_poisoned: bool,
}

#[derive(Default)]
struct Fight {
    units: [Unit; 5],
    potions: u32,
    taunt: u32,
    boss_turns: u32,
    is_charged: bool,
    is_enraged: bool,
    has_raged: bool,
}

impl Fight {
    fn hurt(&mut self, at: usize, damage: f64) {
        let unit = &mut self.units[at];
        let lost = damage - damage.min(unit.shield);
        (unit.shield, unit.hp) = (unit.shield - (damage - lost), unit.hp - lost);
        unit.gauge = (unit.gauge + (150.0 * lost / unit.max_hp).floor()).min(100.0);
    }

    fn strike(&mut self, from: usize, at: usize, power: f64, dice: &mut Dice) {
        let attack = self.units[from].attack * if from == BOSS && self.is_enraged { 1.5 } else { 1.0 };
        let base = (attack * 4.0 - self.units[at].defense * 2.0).max(0.0);
        self.hurt(at, (base * power * (80 + dice.below(41)) as f64 / 100.0 + 0.5 + 1e-9).floor());
    }

    fn heal(&mut self, at: usize, amount: f64) {
        self.units[at].hp = (self.units[at].hp + amount).min(self.units[at].max_hp);
    }

    fn pays(&mut self, at: usize, mp: f64) -> bool {
        let can = self.units[at].mp >= mp;
        self.units[at].mp -= if can { mp } else { 0.0 };
        can
    }

    fn heroes(&self) -> impl Iterator<Item = usize> {
        (0..BOSS).filter(|it| self.units[*it].hp > 0.0)
    }

    fn neediest(&self, is_meant: fn(&Unit) -> bool) -> Option<usize> {
        let share = |at: &usize| self.units[*at].hp / self.units[*at].max_hp;
        self.heroes().filter(|it| is_meant(&self.units[*it])).min_by(|a, b| share(a).total_cmp(&share(b)))
    }

    fn cleric_acts(&mut self) -> bool {
        if let Some(ally) = self.neediest(|it| it.hp < it.max_hp / 2.0).filter(|_| self.pays(CLERIC, 12.0)) {
            self.heal(ally, 300.0);
        } else if let Some(ally) = self.neediest(|it| it.is_poisoned).filter(|_| self.pays(CLERIC, 6.0)) {
            self.units[ally].is_poisoned = false;
        } else if let Some(ally) = self.neediest(|it| it.shield == 0.0).filter(|_| self.pays(CLERIC, 15.0)) {
            self.units[ally].shield = 200.0;
        } else {
            return false;
        }
        true
    }

    fn hero_acts(&mut self, at: usize, dice: &mut Dice) {
        let hero = self.units[at];
        if hero.hp < 0.3 * hero.max_hp && self.potions > 0 {
            self.potions -= 1;
            self.heal(at, 400.0);
        } else if hero.gauge >= 100.0 {
            self.units[at].gauge = 0.0;
            self.strike(at, BOSS, 4.0, dice);
        } else if at == KNIGHT && self.taunt == 0 && self.pays(at, 8.0) {
            self.taunt = 4;
        } else if at == ROGUE && !self.units[BOSS].is_poisoned && self.pays(at, 8.0) {
            self.strike(at, BOSS, 1.0, dice);
            self.units[BOSS].is_poisoned = dice.throw() < 0.5;
        } else if at == MAGE && self.is_enraged && self.pays(at, 10.0) {
            self.is_enraged = false;
        } else if at == MAGE && self.pays(at, 12.0) {
            self.strike(at, BOSS, 2.25, dice);
        } else if at != CLERIC || !self.cleric_acts() {
            self.strike(at, BOSS, 1.0, dice);
        }
        self.taunt -= u32::from(at == KNIGHT && self.taunt > 0);
    }

    fn boss_acts(&mut self, dice: &mut Dice) {
        self.boss_turns += 1;
        if std::mem::take(&mut self.is_charged) {
            for hero in 0..BOSS {
                if self.units[hero].hp > 0.0 {
                    self.strike(BOSS, hero, 1.6, dice);
                }
            }
        } else if self.units[BOSS].hp < self.units[BOSS].max_hp / 2.0 && !self.has_raged {
            (self.is_enraged, self.has_raged) = (true, true);
        } else if self.boss_turns.is_multiple_of(3) {
            self.is_charged = true;
        } else {
            let is_taunted = self.taunt > 0 && self.units[KNIGHT].hp > 0.0;
            let place = if is_taunted { 0 } else { dice.below(self.heroes().count()) };
            let target = self.heroes().nth(place).unwrap_or(KNIGHT);
            self.strike(BOSS, target, 1.0, dice);
            self.units[target].is_poisoned |= dice.throw() < 0.3;
            if target == KNIGHT && self.units[KNIGHT].hp > 0.0 && dice.throw() < 0.3 {
                self.units[BOSS].hp -= self.units[KNIGHT].attack * 4.0 - self.units[BOSS].defense * 2.0;
            }
        }
    }
}

pub fn is_won(dice: &mut Dice) -> bool {
    let stats =
        [[900, 50, 40, 40], [600, 55, 25, 40], [480, 60, 20, 100], [560, 35, 25, 120], [7800, 78, 30, 0]];
    let units = black_box(stats).map(|it| it.map(f64::from));
    let units = units.map(|[hp, attack, defense, mp]| Unit {
        hp,
        max_hp: hp,
        attack,
        defense,
        mp,
        ..Unit::default()
    });
    let mut fight = Fight { units, potions: 3, ..Fight::default() };
    for at in [ROGUE, MAGE, CLERIC, BOSS, KNIGHT].into_iter().cycle() {
        let unit = &mut fight.units[at];
        unit.hp -= if unit.is_poisoned { 40.0 } else { 0.0 };
        match at {
            _ if unit.hp <= 0.0 => {}
            BOSS => fight.boss_acts(dice),
            _ => fight.hero_acts(at, dice),
        }
        if fight.units[BOSS].hp <= 0.0 || fight.heroes().next().is_none() {
            break;
        }
    }
    fight.heroes().any(|hero| fight.units[hero].hp + fight.units[hero].shield > 150.0)
}
