//! One against one by turns, where nothing but HP changes: each blow is looked up or asked of its plan, and the rest of combat is skipped.
//!
//! It takes the random numbers that the whole of combat would, and leaves the units as that would.

use std::rc::Rc;

use prumo_formula::{Arithmetic, Chance, Field, Stage, Stream, Tree, Value};
use prumo_sim::{Outcome, plan_failed};

use super::roster::NO_ROW;
use super::rules::{MOST_IN_A_TURN, UnitNumber};
use super::scene::{Dice, HookArgs};
use super::slots::Slot;
use super::unit::Unit;
use super::{Combat, Ending, Status};

#[derive(Clone, Copy, Debug, Default)]
struct Blow {
    damage: f64,
    drain: f64,
}

impl Blow {
    /// `None` if the hit does more than hurt and drain.
    #[inline(always)]
    fn of(&[damage, heal, drain, own_damage, effects, own_effects, _, missed]: &[f64; 8]) -> Option<Self> {
        let is_simple = heal <= 0.0 && own_damage <= 0.0 && effects == 0.0 && own_effects == 0.0;
        is_simple.then_some(Self { damage: if missed == 0.0 && damage > 0.0 { damage } else { 0.0 }, drain })
    }
}

/// Most hit rules have one draw, such as a miss or a critical hit, and need no walk through a tree.
#[derive(Debug)]
enum Blows {
    Coin {
        chance: Chance,
        stream: usize,
        blows: [Blow; 2],
    },
    Tree(Tree<Blow>),
    /// The rule reads something that changes.
    Planned(u32),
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

/// What a plan sees of a duel. It fails if it reads more than the two units' HP.
struct Health<'a> {
    /// The attacker's HP and its most, and the defender's.
    units: [(f64, f64); 2],
    luck: &'a mut [Stream],
    has_drawn: bool,
    has_changes: bool,
}

impl Stage for Health<'_> {
    #[inline(always)]
    fn live(&self, slot: u32) -> f64 {
        let Slot { which, field, .. } = slot.into();
        let (hp, max_hp) = if which == 0 { self.units[0] } else { self.units[1] };
        match field {
            Slot::HP => hp,
            Slot::HP_SHARE => hp / max_hp,
            _ => f64::NAN,
        }
    }

    #[inline(always)]
    fn random(&mut self, stream: u32) -> f64 {
        self.has_drawn = true;
        self.luck[stream as usize].advance()
    }

    fn emit(&mut self, _: u32, _: f64) {
        self.has_changes = true;
    }

    // Only a rule that runs as written asks for the rest.
    fn field(&mut self, _: u32, _: &str) -> Outcome<Field> {
        Err(plan_failed())
    }

    fn stream(&mut self, _: Option<&str>) -> u32 {
        0
    }

    fn token(&mut self, _: &str, _: &Value) -> Outcome<f64> {
        Err(plan_failed())
    }
}

/// Gives a planned blow, from the two units' HP and the attacker's luck.
trait Ask: FnMut(u32, [(f64, f64); 2], &mut [Stream]) -> Option<Blow> {}
impl<F: FnMut(u32, [(f64, f64); 2], &mut [Stream]) -> Option<Blow>> Ask for F {}

impl Combat<'_> {
    /// The kinds of the two, if the fight that is beginning may be a duel.
    pub fn duelists(&self) -> Option<[usize; 2]> {
        let is_simple = |unit: &Unit| {
            unit.kind.actions.is_empty()
                && !unit.has_effects()
                && !unit.is_out_of_reach
                && unit.listens == 0
                && unit.is_fighting()
        };
        let [first, second] = self.units() else { return None };
        let is_duel =
            !self.is_plain && self.waves.len() == 1 && !self.has_upkeep() && first.side != second.side;
        (is_duel && is_simple(first) && is_simple(second)).then_some([first.kind.index, second.kind.index])
    }

    /// `None` if a rule is known to need the whole of combat.
    pub fn duel(&mut self) -> Option<Duel> {
        if self.has(UnitNumber::Actions)
            || self.rules.target_score.is_given()
            || self.roster.variables.iter().any(|it| it.absorbs)
        {
            return None;
        }
        let mut striker = |at: usize| {
            let (unit, other) = (&self.unit(at), self.unit(1 - at));
            let attacks = self.fixed_number(UnitNumber::Attacks, unit).filter(|it| *it <= MOST_IN_A_TURN)?;
            let initiative = self.fixed_number(UnitNumber::Initiative, unit)?;
            let args = HookArgs::about(unit, &other, NO_ROW);
            let key = args.key();
            let (rule, mut scene) = self.staged(|rules| &mut rules.hit, args);
            let index = rule.index_of(key).or_else(|| rule.add_plan(key, &mut scene))?;
            let plan = rule.plans.at(index).filter(|it| it.is_quick())?;
            let mut draws = attacks.fract() > 0.0;
            let blows = match plan.tree() {
                None => Blows::Planned(index),
                Some(tree) => {
                    let blows = tree.map(|place| {
                        Blow::of(&plan.answer(*place).filter(|it| it.changes.is_empty())?.outputs)
                    })?;
                    blows.walk(|_| {
                        draws = true;
                        0.0
                    });
                    match blows.coin() {
                        Some((chance, stream, sides)) => Blows::Coin {
                            chance: chance.into(),
                            stream: stream as usize,
                            blows: sides.map(|it| *it),
                        },
                        None => Blows::Tree(blows),
                    }
                }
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
            _ => Stream::default(),
        };
        let mut more_luck = luck[Dice::Attacks as usize];
        let has_one_more = more_luck.flip(striker.chance);
        let (hp, max_hp) = (unit.hp.get(), unit.max_hp.get());
        Self { hp, max_hp, dealt: 0.0, drained: 0.0, attacks: 0, has_one_more, more_luck, coin, luck }
    }

    #[inline(always)]
    fn random(&mut self, stream: usize) -> f64 {
        self.luck[stream].advance()
    }

    /// Says whether the other fell.
    #[inline(always)]
    fn strike(
        &mut self,
        other: &mut Self,
        striker: &Striker,
        arithmetic: Arithmetic,
        ask: &mut impl Ask,
    ) -> Option<bool> {
        let has_one_more = std::mem::replace(&mut self.has_one_more, self.more_luck.flip(striker.chance));
        for _ in 0..striker.attacks + u32::from(has_one_more) {
            let Blow { damage, drain } = match &striker.blows {
                Blows::Coin { chance, blows, .. } => blows[usize::from(self.coin.flip(*chance))],
                Blows::Tree(tree) => *tree.walk(|stream| self.random(stream as usize)),
                Blows::Planned(plan) => {
                    ask(*plan, [(self.hp, self.max_hp), (other.hp, other.max_hp)], self.luck)?
                }
            };
            self.attacks += 1;
            if drain > 0.0 {
                let has_room = self.hp + drain < self.max_hp;
                self.drained += if has_room { drain } else { self.max_hp - self.hp };
                self.hp = if has_room { self.hp + drain } else { self.max_hp };
            }
            let Some(left) = arithmetic.surplus(other.hp, damage) else {
                (self.dealt, other.hp) = (self.dealt + other.hp, 0.0);
                return Some(true);
            };
            (self.dealt, other.hp) = (self.dealt + damage, left);
        }
        Some(false)
    }
}

impl Duel {
    /// `None` if a plan turns out to need the whole of combat. Nothing has changed then.
    pub fn play(&mut self, combat: &mut Combat<'_>, ties_are_random: bool) -> Option<Ending> {
        let rule = &mut combat.rules.hit;
        let (units, rounds, mut has_drawn) =
            (combat.state.units.first_chunk()?, combat.time_limit as u32, false);
        let settings = (combat.arithmetic, rounds, ties_are_random);
        let (ending, rounds) = if self.strikers.iter().any(|it| matches!(it.blows, Blows::Planned(_))) {
            self.exchange(
                units,
                settings,
                #[inline(always)]
                |plan, units, luck: &mut [Stream]| {
                    let mut stage = Health { units, luck, has_drawn, has_changes: false };
                    let blow = Blow::of(rule.plans.at(plan)?.run(&mut stage)?);
                    has_drawn = stage.has_drawn;
                    blow.filter(|_| !stage.has_changes)
                },
            )
        } else {
            // A loop with no call in it keeps its numbers in registers.
            self.exchange(units, settings, |_, _, _: &mut [Stream]| None)
        }?;
        let [first, second] = &self.strikers;
        let is_tossed = ties_are_random && combat.arithmetic.equal(first.initiative, second.initiative);
        combat.state.time = rounds.into();
        combat.has_duel_drawn = has_drawn || first.draws || second.draws || is_tossed;
        Some(ending)
    }

    /// Gives the rounds too.
    #[inline(never)]
    fn exchange(
        &mut self,
        units: &[Rc<Unit>; 2],
        (arithmetic, last_round, ties_are_random): (Arithmetic, u32, bool),
        mut ask: impl Ask,
    ) -> Option<(Ending, u32)> {
        let Self { strikers: [first, second], streams, luck: [own_luck, enemy_luck] } = self;
        let [ally, enemy] = units;
        let (mut a, mut b) =
            (Standing::of(ally, first, streams, own_luck), Standing::of(enemy, second, streams, enemy_luck));
        let is_tied = arithmetic.equal(first.initiative, second.initiative);
        let (mut rounds, mut ending) = (0, Ending::Timeout);
        while ending == Ending::Timeout && rounds < last_round {
            rounds += 1;
            let enemy_is_first = match is_tied {
                true => ties_are_random && b.random(Dice::Order as usize) > a.random(Dice::Order as usize),
                false => second.initiative > first.initiative,
            };
            if enemy_is_first && b.strike(&mut a, second, arithmetic, &mut ask)? {
                ending = Ending::Loss;
            } else if a.strike(&mut b, first, arithmetic, &mut ask)? {
                ending = Ending::Win;
            } else if !enemy_is_first && b.strike(&mut a, second, arithmetic, &mut ask)? {
                ending = Ending::Loss;
            }
        }
        let ends = [(&a, b.dealt), (&b, a.dealt)]
            .map(|(it, taken)| (it.hp, it.dealt, it.drained, it.attacks, taken));
        for (unit, (hp, dealt, drained, attacks, taken)) in units.iter().zip(ends) {
            unit.hp.set(hp);
            unit.damage_taken.set(taken);
            unit.status.set(if hp > 0.0 { Status::Fighting } else { Status::Fallen });
            let stats = unit.sources.of(NO_ROW);
            stats.damage.set(dealt);
            stats.healing.set(drained);
            stats.uses.set(attacks.into());
        }
        Some((ending, rounds))
    }
}
