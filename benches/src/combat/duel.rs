//! The reference duel, by hand.

use std::hint::black_box;

use super::Dice;

struct Duelist {
    max_hp: f64,
    damage: f64,
    defense: f64,
    absorption: f64,
    crit: f64,
    crit_damage: f64,
    speed: f64,
    lifesteal: f64,
}

const HERO: Duelist = Duelist {
    max_hp: 1200.0,
    damage: 64.0,
    defense: 20.0,
    absorption: 0.1,
    crit: 0.08,
    crit_damage: 1.6,
    speed: 1.25,
    lifesteal: 0.05,
};
const MONSTER: Duelist = Duelist {
    max_hp: 1500.0,
    damage: 70.0,
    defense: 12.0,
    absorption: 0.0,
    crit: 0.05,
    crit_damage: 1.5,
    speed: 1.1,
    lifesteal: 0.0,
};

/// Says whether the defender fell. With `FURY`, a wounded attacker hits up to 30% harder.
fn turn<const FURY: bool>(
    (a, a_hp): (&Duelist, &mut f64),
    (d, d_hp): (&Duelist, &mut f64),
    dice: &mut Dice,
) -> bool {
    for _ in 0..dice.times(a.speed) {
        let fury = if FURY { 1.3 - 0.3 * *a_hp / a.max_hp } else { 1.0 };
        let raw = a.damage * if dice.throw() < a.crit { a.crit_damage } else { 1.0 } * fury;
        let dealt = (raw - d.defense - raw * d.absorption).max(raw * 0.15).ceil().max(1.0);
        *d_hp -= dealt;
        *a_hp = a.max_hp.min(*a_hp + (dealt * a.lifesteal).ceil());
        if *d_hp <= 0.0 {
            return true;
        }
    }
    false
}

pub fn is_won<const FURY: bool>(dice: &mut Dice) -> bool {
    let (hero, monster) = black_box((&HERO, &MONSTER));
    let (mut hero_hp, mut monster_hp) = (hero.max_hp, monster.max_hp);
    loop {
        if turn::<FURY>((hero, &mut hero_hp), (monster, &mut monster_hp), dice) {
            return true;
        }
        if turn::<FURY>((monster, &mut monster_hp), (hero, &mut hero_hp), dice) {
            return false;
        }
    }
}
