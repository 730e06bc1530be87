//! One against one by turns, where nothing but HP changes: each blow is looked up, and the rest of combat is skipped.
//!
//! It takes the random numbers that the whole of combat would, and leaves the units as that would.

use prumo_formula::{Arithmetic, Chance, Stream, Tree};

use super::roster::NO_ROW;
use super::rules::{MOST_IN_A_TURN, UnitNumber};
use super::scene::{Dice, HookArgs};
use super::unit::Unit;
use super::{Combat, Ending, Status};

#[derive(Clone, Copy, Debug, Default)]
struct Blow {
    damage: f64,
    drain: f64,
}

/// Most hit rules have one draw, such as a miss or a critical hit, and need no walk through a tree.
#[derive(Debug)]
enum Blows {
    Coin { chance: Chance, stream: usize, blows: [Blow; 2] },
    Tree(Tree<Blow>),
}

#[derive(Debug)]
struct Striker {
    attacks: u32,
    /// The chance of one more attack in a turn.
    chance: Chance,
    initiative: f64,
    blows: Blows,
    draws: bool,
}

#[derive(Debug)]
pub(crate) struct Duel {
    strikers: [Striker; 2],
    streams: Vec<Stream>,
    /// Each duelist's own copy of `streams` in the present fight.
    luck: [Vec<Stream>; 2],
}

/// What a turn changes of a unit, where the compiler can keep it in registers.
struct Standing<'a> {
    hp: f64,
    max_hp: f64,
    dealt: f64,
    drained: f64,
    attacks: u32,
    /// In its next turn. It is drawn a turn ahead, so that the processor learns early how long a turn is.
    has_one_more: bool,
    more_luck: Stream,
    coin: Stream,
    luck: &'a mut [Stream],
}

impl Combat<'_> {
    /// The kinds of the two, if the fight that is beginning may be a duel.
    pub fn duelists(&self) -> Option<[usize; 2]> {
        let is_simple = |unit: &Unit| {
            unit.timers.is_empty()
                && unit.effects.is_empty()
                && !unit.is_out_of_reach
                && unit.listens == 0
                && unit.is_fighting()
        };
        let [first, second] = &self.units[..self.state.count] else { return None };
        let is_duel =
            !self.is_plain && self.waves.len() == 1 && !self.has_upkeep() && first.side != second.side;
        (is_duel && is_simple(first) && is_simple(second)).then_some([first.kind, second.kind])
    }

    /// `None` if a rule reads something that changes, or does more than hurt and drain.
    pub fn duel(&mut self) -> Option<Duel> {
        if self.has(UnitNumber::Actions)
            || self.rules.target_score.is_given()
            || !self.roster.shields.is_empty()
        {
            return None;
        }
        let mut striker = |unit: usize| {
            let attacks = self.fixed_number(UnitNumber::Attacks, unit).filter(|it| *it <= MOST_IN_A_TURN)?;
            let initiative = self.fixed_number(UnitNumber::Initiative, unit)?;
            let args = HookArgs::about(unit, 1 - unit, NO_ROW);
            let key = self.key(&args);
            let (rule, mut scene) = self.staged(|rules| &mut rules.hit, &args);
            let blows = rule.plan(key, &mut scene)?.tree()?.map(|(hit, changes)| {
                let &[damage, heal, drain, own_damage, effects, own_effects, _, missed] = hit;
                let is_simple = heal <= 0.0 && own_damage <= 0.0 && effects == 0.0 && own_effects == 0.0;
                (is_simple && changes.is_empty()).then_some(Blow {
                    damage: if missed == 0.0 { damage.max(0.0) } else { 0.0 },
                    drain: drain.max(0.0),
                })
            })?;
            let mut draws = attacks.fract() > 0.0;
            blows.walk(|_| {
                draws = true;
                0.0
            });
            let blows = match blows.coin() {
                Some((chance, stream, sides)) => {
                    Blows::Coin { chance: chance.into(), stream: stream as usize, blows: sides.map(|it| *it) }
                }
                None => Blows::Tree(blows),
            };
            let whole = attacks as u32;
            Some(Striker {
                attacks: whole,
                chance: (attacks - f64::from(whole)).into(),
                initiative,
                blows,
                draws,
            })
        };
        let strikers = [striker(0)?, striker(1)?];
        let streams = self.roster.streams.all.clone();
        Some(Duel { strikers, luck: [streams.clone(), streams.clone()], streams })
    }
}

impl<'a> Standing<'a> {
    fn of(unit: &Unit, striker: &Striker, streams: &[Stream], luck: &'a mut [Stream]) -> Self {
        luck.iter_mut().zip(streams).for_each(|(own, stream)| *own = unit.stream.with(*stream));
        let coin = match striker.blows {
            Blows::Coin { stream, .. } => luck[stream],
            Blows::Tree(_) => Stream::default(),
        };
        let mut more_luck = luck[Dice::Attacks as usize];
        let has_one_more = more_luck.flip(striker.chance);
        let &Unit { hp, max_hp, .. } = unit;
        Self { hp, max_hp, dealt: 0.0, drained: 0.0, attacks: 0, has_one_more, more_luck, coin, luck }
    }

    #[inline(always)]
    fn random(&mut self, stream: usize) -> f64 {
        self.luck[stream].advance()
    }

    /// Says whether the other fell.
    #[inline(always)]
    fn strike(&mut self, other: &mut Self, striker: &Striker, arithmetic: Arithmetic) -> bool {
        let has_one_more = std::mem::replace(&mut self.has_one_more, self.more_luck.flip(striker.chance));
        for _ in 0..striker.attacks + u32::from(has_one_more) {
            let Blow { damage, drain } = match &striker.blows {
                Blows::Coin { chance, blows, .. } => blows[usize::from(self.coin.flip(*chance))],
                Blows::Tree(tree) => *tree.walk(|stream| self.random(stream as usize)),
            };
            self.attacks += 1;
            if drain > 0.0 {
                let has_room = self.hp + drain < self.max_hp;
                self.drained += if has_room { drain } else { self.max_hp - self.hp };
                self.hp = if has_room { self.hp + drain } else { self.max_hp };
            }
            let left = arithmetic.add(other.hp, -damage);
            if left <= 0.0 {
                (self.dealt, other.hp) = (self.dealt + other.hp, 0.0);
                return true;
            }
            (self.dealt, other.hp) = (self.dealt + damage, left);
        }
        false
    }
}

impl Duel {
    pub fn play(&mut self, combat: &mut Combat<'_>, ties_are_random: bool) -> Ending {
        let Self { strikers: [first, second], streams, luck: [own_luck, enemy_luck] } = self;
        let arithmetic = combat.arithmetic;
        let [ally, enemy, ..] = combat.units.as_slice() else { return Ending::Timeout };
        let (mut a, mut b) =
            (Standing::of(ally, first, streams, own_luck), Standing::of(enemy, second, streams, enemy_luck));
        let is_tied = arithmetic.equal(first.initiative, second.initiative);
        let (mut rounds, last_round, mut ending) = (0, combat.time_limit as u32, Ending::Timeout);
        while ending == Ending::Timeout && rounds < last_round {
            rounds += 1;
            let enemy_is_first = match is_tied {
                true => ties_are_random && b.random(Dice::Order as usize) > a.random(Dice::Order as usize),
                false => second.initiative > first.initiative,
            };
            if enemy_is_first && b.strike(&mut a, second, arithmetic) {
                ending = Ending::Loss;
            } else if a.strike(&mut b, first, arithmetic) {
                ending = Ending::Win;
            } else if !enemy_is_first && b.strike(&mut a, second, arithmetic) {
                ending = Ending::Loss;
            }
        }
        let ends = [(&a, b.dealt), (&b, a.dealt)]
            .map(|(it, taken)| (it.hp, it.dealt, it.drained, it.attacks, taken));
        for (unit, (hp, dealt, drained, attacks, taken)) in combat.units.iter_mut().zip(ends) {
            let stats = &mut unit.by_source[0];
            (unit.hp, unit.damage_taken) = (hp, taken);
            unit.status = if hp > 0.0 { Status::Fighting } else { Status::Fallen };
            (stats.damage, stats.healing, stats.uses) = (dealt, drained, attacks.into());
        }
        combat.time = rounds.into();
        combat.has_duel_drawn = first.draws || second.draws || (is_tied && ties_are_random);
        ending
    }
}
