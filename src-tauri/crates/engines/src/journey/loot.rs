//! Drop tables: chances, weights, tables inside tables, and pity.

use prumo_formula::{Roll, Term, Value};
use prumo_sim::Outcome;

use super::game::Game;
use super::player::FlowKind;
use super::travel::Traveller;
use crate::journey::declaration::role;

/// Rolls and pieces from one enemy. Tables that repeat one another multiply.
const MOST_ROLLS: u32 = 10_000;
const DEEPEST: usize = 16;

pub(super) struct DropTable {
    owner: usize,
    /// Drops that are each rolled by their own chance.
    each: Vec<Drop>,
    /// Drops of which one is drawn, by weight.
    weighted: Vec<(f64, Drop)>,
    total_weight: f64,
    rolls: usize,
    stream: usize,
}

struct Drop {
    prize: Prize,
    chance: f64,
    amount: Amount,
    pity_from: f64,
    pity_step: f64,
    sure_at: f64,
    /// Also where its tries are counted, so a row has one count however many tables it is in.
    stream: usize,
    amount_stream: usize,
}

#[derive(Clone, Copy)]
enum Prize {
    Nothing,
    Good(usize),
    Table(usize),
}

enum Amount {
    Fixed(f64),
    Between(Roll),
    Dice(Vec<Term>),
}

/// The place of the weight that a number from 0 up to their total falls on.
pub(super) fn drawn(weights: impl Iterator<Item = f64>, mut number: f64) -> usize {
    let mut last = 0;
    for (at, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
        (last, number) = (at, number - weight);
        if number < 0.0 {
            break;
        }
    }
    last
}

impl Game<'_> {
    /// `within` are the owners of the tables that lead to it.
    pub fn drop_table(&mut self, owner: usize, within: &mut Vec<usize>) -> Outcome<Option<usize>> {
        if let Some(known) = self.drop_tables.iter().position(|it| it.owner == owner) {
            return Ok(Some(known));
        }
        if within.contains(&owner) || within.len() > DEEPEST {
            let cause = format!("A drop table cannot hold itself, or lie over {DEEPEST} deep.");
            return Err(self.mapped[owner].fault(self.project, &role::DROPS, cause));
        }
        let rows = self.rows(owner, &role::DROPS)?;
        if rows.is_empty() {
            return Ok(None);
        }
        let (mut each, mut weighted) = (Vec::new(), Vec::new());
        within.push(owner);
        for row in rows {
            let row_index = self.add_row(row)?;
            let givers = [&role::ITEM, &role::MATERIAL, &role::CURRENCY];
            let is_itself = self.has(row_index, &role::SLOT)
                || !givers.iter().chain([&&role::TABLE]).any(|it| self.has(row_index, it));
            let (good, table) = match is_itself {
                true if self.has(row_index, &role::DROPS) => (None, Some(row)),
                true => (Some(row), None),
                false => (self.row_in(row_index, &givers)?, self.row_in(row_index, &[&role::TABLE])?),
            };
            let prize = match (good, table) {
                (Some(good), _) => Prize::Good(self.good(good)?),
                (_, Some(table)) => {
                    let table = self.add_row(table)?;
                    self.drop_table(table, within)?.map_or(Prize::Nothing, Prize::Table)
                }
                _ => Prize::Nothing,
            };
            let drop = self.drop(row_index, prize)?;
            match self.mapped[row_index]
                .number(self.project, &role::WEIGHT, 0.0)?
                .or(is_itself.then_some(1.0))
            {
                Some(weight) => weighted.push((weight, Drop { chance: 1.0, ..drop })),
                None => each.push(drop),
            }
        }
        within.pop();
        let (total_weight, stream) = (weighted.iter().map(|it| it.0).sum(), self.stream("draw", owner));
        let rolls = self.count(owner, &role::ROLLS, 100.0)?;
        self.drop_tables.push(DropTable { owner, each, weighted, total_weight, rolls, stream });
        Ok(Some(self.drop_tables.len() - 1))
    }

    fn drop(&mut self, row_index: usize, prize: Prize) -> Outcome<Drop> {
        let amount = match self.mapped[row_index].role(self.project, &role::AMOUNT)? {
            Some(Value::Text(text)) => {
                let dice = Roll::terms(&text).filter(|_| text.contains(['d', 'D']));
                let dice = dice.filter(|terms| terms.iter().all(|it| it.sides == 1 || it.count <= 1000));
                let range = || {
                    Roll::range(&text)
                        .map(|it| if it.min == it.max { Amount::Fixed(it.min) } else { Amount::Between(it) })
                };
                let cause = || format!("Expected a number, a range or up to 1,000 dice, but found {text}.");
                dice.map(Amount::Dice)
                    .or_else(range)
                    .ok_or_else(|| self.mapped[row_index].fault(self.project, &role::AMOUNT, cause()))?
            }
            _ => Amount::Fixed(self.number(row_index, &role::AMOUNT, 1.0)?),
        };
        Ok(Drop {
            prize,
            amount,
            chance: self.number(row_index, &role::CHANCE, 1.0)?,
            pity_from: self.number(row_index, &role::PITY_FROM, 2.0)?,
            pity_step: self.number(row_index, &role::PITY_STEP, 0.0)?,
            sure_at: self.number(row_index, &role::SURE_AT, f64::INFINITY)?,
            stream: self.stream("drop", row_index),
            amount_stream: self.stream("amount", row_index),
        })
    }
}

impl Traveller<'_> {
    #[inline]
    pub fn loot(&mut self, table: Option<usize>) -> Outcome<()> {
        table.map_or(Ok(()), |table| self.roll_table(table, &mut 0))
    }

    fn roll_table(&mut self, table: usize, rolls: &mut u32) -> Outcome<()> {
        let table = &self.game.drop_tables[table];
        (0..table.rolls).try_for_each(|_| self.roll_once(table, rolls))
    }

    fn roll_once(&mut self, table: &DropTable, rolls: &mut u32) -> Outcome<()> {
        let one = (table.total_weight > 0.0).then(|| {
            let number = self.random(table.stream) * table.total_weight;
            if table.weighted.len() > 1 {
                table.weighted.iter().for_each(|(_, drop)| self.leave_to_chance(drop.prize));
            }
            &table.weighted[drawn(table.weighted.iter().map(|it| it.0), number)].1
        });
        for drop in table.each.iter().chain(one) {
            let tries = self.player.tries[drop.stream] + 1.0;
            let chance = drop.chance * self.player.clock.drop_factor
                + drop.pity_step * (tries - drop.pity_from + 1.0).max(0.0);
            let falls = self.random(drop.stream) < chance || tries >= drop.sure_at;
            if (chance > 0.0 && chance < 1.0) || !matches!(drop.amount, Amount::Fixed(_)) {
                self.leave_to_chance(drop.prize);
            }
            self.player.tries[drop.stream] = if falls { 0.0 } else { tries };
            if !falls {
                continue;
            }
            let amount = self.amount(drop).max(0.0);
            if let Prize::Good(good) = drop.prize
                && self.game.goods[good].slot.is_none()
            {
                self.player.gain(good, amount * self.player.clock.factor(good), FlowKind::Drops as usize);
                continue;
            }
            for _ in 0..amount as u64 {
                *rolls += 1;
                if *rolls > MOST_ROLLS {
                    let cause = "It makes over 10,000 rolls at once.";
                    return Err(self.game.mapped[table.owner].fault(self.game.project, &role::DROPS, cause));
                }
                match drop.prize {
                    Prize::Nothing => break,
                    Prize::Good(item) => self.find(item)?,
                    Prize::Table(inner) => self.roll_table(inner, rolls)?,
                }
            }
        }
        Ok(())
    }

    fn leave_to_chance(&mut self, prize: Prize) {
        self.player.has_chance = true;
        let mut mark = |prize: Prize| {
            if let Prize::Good(good) = prize {
                self.player.left_to_chance[good] = true;
            }
        };
        mark(prize);
        if let Prize::Table(inner) = prize {
            let DropTable { each, weighted, .. } = &self.game.drop_tables[inner];
            each.iter().chain(weighted.iter().map(|it| &it.1)).for_each(|drop| mark(drop.prize));
        }
    }

    fn amount(&mut self, drop: &Drop) -> f64 {
        let mut random = || self.random(drop.amount_stream);
        match &drop.amount {
            Amount::Fixed(amount) => *amount,
            Amount::Between(range) => {
                range.min + (random() * ((range.max - range.min).floor() + 1.0)).floor()
            }
            Amount::Dice(terms) => terms.iter().fold(0.0, |sum, term| sum + term.throw(&mut random)),
        }
    }
}
