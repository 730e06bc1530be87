//! The fight of `benches/arena`, by hand. The grid of 6 × 10 is one word, with 10 bits to a row.

use super::Dice;

#[derive(Clone, Copy)]
struct Unit {
    hp: f64,
    damage: f64,
    defense: f64,
    crit: f64,
    speed: f64,
    range: i32,
    mana: f64,
    cell: i32,
}

const fn unit([hp, damage, defense, crit, speed]: [f64; 5], range: i32, row: i32, column: i32) -> Unit {
    Unit { hp, damage, defense, crit, speed, range, mana: 0.0, cell: (row - 1) * 10 + column - 1 }
}

const BRUTE: [f64; 5] = [760.0, 62.0, 15.0, 0.05, 1.0];
const SHOOTER: [f64; 5] = [420.0, 58.0, 5.0, 0.05, 1.1];
const MAGE: usize = 3;
const UNITS: [Unit; 10] = [
    unit([1500.0, 60.0, 25.0, 0.08, 1.0], 1, 3, 2),
    unit([1000.0, 80.0, 15.0, 0.08, 1.1], 1, 4, 2),
    unit([700.0, 70.0, 8.0, 0.12, 1.25], 4, 3, 1),
    unit([600.0, 40.0, 5.0, 0.08, 1.0], 4, 4, 1),
    unit(BRUTE, 1, 2, 9),
    unit(BRUTE, 1, 3, 9),
    unit(BRUTE, 1, 4, 9),
    unit(BRUTE, 1, 5, 9),
    unit(SHOOTER, 4, 3, 10),
    unit(SHOOTER, 4, 4, 10),
];

const ALL: u64 = (1 << 60) - 1;
const FIRST_COLUMN: u64 = ALL / 1023;

fn spread(cells: u64) -> u64 {
    (cells | (cells << 1) & !FIRST_COLUMN | (cells & !FIRST_COLUMN) >> 1 | cells << 10 | cells >> 10) & ALL
}

fn distance(a: &Unit, b: &Unit) -> i32 {
    (a.cell / 10 - b.cell / 10).abs() + (a.cell % 10 - b.cell % 10).abs()
}

struct Fight([Unit; 10]);

impl Fight {
    fn enemies(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        (if at < 4 { 4..10 } else { 0..4 }).filter(|other| self.0[*other].hp > 0.0)
    }

    fn nearest(&self, at: usize, dice: &mut Dice) -> Option<usize> {
        let (mut least, mut tied, mut count) = (i32::MAX, [0; 6], 0);
        for other in self.enemies(at) {
            let distance = distance(&self.0[at], &self.0[other]);
            count = if distance < least { 0 } else { count };
            if distance <= least {
                (least, tied[count], count) = (distance, other, count + 1);
            }
        }
        (count > 0).then(|| tied[dice.below(count)])
    }

    fn strike(&mut self, target: usize, raw: f64) {
        let unit = &mut self.0[target];
        unit.hp -= (raw - unit.defense).max(raw * 0.15).ceil().max(1.0);
        unit.mana += 8.0;
    }

    fn step(&mut self, at: usize, target: usize, dice: &mut Dice) {
        let free = self.0.iter().filter(|it| it.hp > 0.0).fold(ALL, |free, it| free & !(1 << it.cell));
        let Unit { cell, range, .. } = self.0[at];
        let around = |cells| (0..range).fold(cells, |cells, _| spread(cells));
        let toward = |goals: u64| {
            let mut reached = goals & free;
            while reached & spread(1 << cell) == 0 {
                reached = Some(spread(reached) & free).filter(|more| *more != reached)?;
            }
            Some(reached & spread(1 << cell))
        };
        let any = || around(self.enemies(at).fold(0, |cells, it| cells | 1 << self.0[it].cell));
        let steps = toward(around(1 << self.0[target].cell))
            .or_else(|| toward(Some(any()).filter(|it| it >> cell & 1 == 0)?));
        if let Some(steps) = steps {
            let chosen =
                (0..dice.below(steps.count_ones() as usize)).fold(steps, |steps, _| steps & (steps - 1));
            self.0[at].cell = chosen.trailing_zeros() as i32;
        }
    }

    fn act(&mut self, at: usize, dice: &mut Dice) {
        let Some(mut target) = self.nearest(at, dice) else { return };
        let Unit { range, speed, damage, crit, mana, .. } = self.0[at];
        let is_in_range = |fight: &Self, target: usize| distance(&fight.0[at], &fight.0[target]) <= range;
        if at == MAGE && mana >= 60.0 {
            self.0[at].mana = 0.0;
            for other in 4..10 {
                if self.0[other].hp > 0.0 && distance(&self.0[target], &self.0[other]) <= 1 {
                    self.strike(other, 220.0);
                }
            }
        } else if is_in_range(self, target) {
            for _ in 0..dice.times(speed) {
                if self.0[target].hp <= 0.0 {
                    let Some(next) = self.nearest(at, dice).filter(|it| is_in_range(self, *it)) else {
                        return;
                    };
                    target = next;
                }
                self.strike(target, damage * if dice.throw() < crit { 1.6 } else { 1.0 });
                self.0[at].mana += 10.0;
            }
        } else {
            self.step(at, target, dice);
            if range == 1 && !is_in_range(self, target) {
                self.step(at, target, dice);
            }
        }
    }
}

pub fn is_won(dice: &mut Dice) -> bool {
    let (mut fight, mut order) = (Fight(std::hint::black_box(UNITS)), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    loop {
        (1..10).for_each(|at| order.swap(at, dice.below(at + 1)));
        for at in order {
            if fight.0[at].hp > 0.0 {
                fight.act(at, dice);
                if fight.enemies(at).next().is_none() {
                    return at < 4;
                }
            }
        }
    }
}
