//! One against one by turns, where nothing but HP changes: each blow is looked up, and the rest of combat is skipped.
//!
//! It takes the random numbers that the whole of combat would, and leaves the units as that would.

use prumo_formula::{Arithmetic, Stream, Tree};

use super::cast::NO_PART;
use super::rules::MOST_IN_A_TURN;
use super::scene::{Asking, Dice};
use super::unit::Unit;
use super::{Combat, Ending};

#[derive(Clone, Copy, Debug, Default)]
struct Blow {
    damage: f64,
    drain: f64,
}

#[derive(Debug)]
struct Striker {
    attacks: f64,
    initiative: f64,
    blows: Tree<Blow>,
}

#[derive(Debug)]
pub(crate) struct Duel {
    strikers: [Striker; 2],
    streams: Vec<Stream>,
}

/// What a turn changes of a unit, where the compiler can keep it in registers.
struct Standing<'a> {
    hp: f64,
    max_hp: f64,
    dealt: f64,
    drained: f64,
    attacks: u32,
    stream: Stream,
    drawn: &'a mut [u64],
}

impl Combat<'_> {
    /// The kinds of the two, if the fight that is beginning may be a duel.
    pub fn duelists(&self) -> Option<[usize; 2]> {
        let is_simple =
            |unit: &Unit| unit.timers.is_empty() && unit.effects.is_empty() && !unit.is_out_of_reach;
        let [first, second] = &self.units[..self.count] else { return None };
        let is_duel =
            !self.is_plain && self.waves.len() == 1 && !self.has_upkeep() && first.side != second.side;
        (is_duel && is_simple(first) && is_simple(second)).then_some([first.kind, second.kind])
    }

    /// `None` if a rule reads something that changes, or does more than hurt and drain.
    pub fn duel(&mut self) -> Option<Duel> {
        let mut striker = |unit: usize| {
            let own = Asking::about(unit, unit, NO_PART);
            let [attacks] =
                self.constant(|rules| &mut rules.attacks, &own).filter(|[it]| *it <= MOST_IN_A_TURN)?;
            let [initiative] = self.constant(|rules| &mut rules.initiative, &own)?;
            let asking = Asking::about(unit, 1 - unit, NO_PART);
            let (rule, mut scene) = self.staged(|rules| &mut rules.hit, &asking);
            let blows = rule.plan(&mut scene)?.tree()?.map(|hit| {
                let &[damage, heal, drain, own_damage, _, _, effects, own_effects, _, missed] = hit;
                let is_simple = heal <= 0.0 && own_damage <= 0.0 && effects == 0.0 && own_effects == 0.0;
                is_simple.then_some(Blow {
                    damage: if missed == 0.0 { damage.max(0.0) } else { 0.0 },
                    drain: drain.max(0.0),
                })
            })?;
            Some(Striker { attacks, initiative, blows })
        };
        let strikers = [striker(0)?, striker(1)?];
        Some(Duel { strikers, streams: self.cast.streams.iter().map(|(.., stream)| *stream).collect() })
    }
}

impl<'a> Standing<'a> {
    fn of(unit: &'a mut Unit, streams: usize) -> Self {
        unit.drawn.resize(unit.drawn.len().max(streams), 0);
        let Unit { hp, max_hp, stream, .. } = *unit;
        Self { hp, max_hp, dealt: 0.0, drained: 0.0, attacks: 0, stream, drawn: &mut unit.drawn }
    }

    #[inline(always)]
    fn random(&mut self, streams: &[Stream], index: usize) -> f64 {
        self.drawn[index] += 1;
        self.stream.with(streams[index]).at(self.drawn[index])
    }

    /// Says whether the other fell.
    #[inline(always)]
    fn strike(
        &mut self,
        other: &mut Self,
        striker: &Striker,
        streams: &[Stream],
        arithmetic: Arithmetic,
    ) -> bool {
        let whole = striker.attacks as u32;
        let fraction = striker.attacks - f64::from(whole);
        for _ in
            0..whole + u32::from(fraction > 0.0 && self.random(streams, Dice::Attacks as usize) < fraction)
        {
            let Blow { damage, drain } = *striker.blows.walk(|stream| self.random(streams, stream as usize));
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
    pub fn play(&self, combat: &mut Combat<'_>, ties_are_random: bool) -> Ending {
        let ([first, second], streams, arithmetic) =
            (&self.strikers, self.streams.as_slice(), combat.arithmetic);
        let [ally, enemy, ..] = combat.units.as_mut_slice() else { return Ending::Timeout };
        let (mut a, mut b) = (Standing::of(ally, streams.len()), Standing::of(enemy, streams.len()));
        let is_tied = arithmetic.equal(first.initiative, second.initiative);
        let (mut rounds, mut ending) = (0, Ending::Timeout);
        while ending == Ending::Timeout && rounds < combat.time_limit as u32 {
            rounds += 1;
            let enemy_is_first = match is_tied {
                true => {
                    ties_are_random
                        && b.random(streams, Dice::Order as usize) > a.random(streams, Dice::Order as usize)
                }
                false => second.initiative > first.initiative,
            };
            if enemy_is_first && b.strike(&mut a, second, streams, arithmetic) {
                ending = Ending::Loss;
            } else if a.strike(&mut b, first, streams, arithmetic) {
                ending = Ending::Win;
            } else if !enemy_is_first && b.strike(&mut a, second, streams, arithmetic) {
                ending = Ending::Loss;
            }
        }
        let ends = [(&a, b.dealt), (&b, a.dealt)]
            .map(|(it, taken)| (it.hp, it.dealt, it.drained, it.attacks, taken));
        for (unit, (hp, dealt, drained, attacks, taken)) in combat.units.iter_mut().zip(ends) {
            let deeds = &mut unit.deeds[0];
            (unit.hp, unit.damage_taken) = (hp, taken);
            (deeds.damage, deeds.healing, deeds.uses) = (dealt, drained, attacks.into());
        }
        combat.time = rounds.into();
        ending
    }
}
