//! Several skills in a row against a lone enemy, as when a hand of cards is played.
//!
//! A skill is simple if its price is fixed, nothing listens to it, and it is one hit that only hurts and changes numbers,
//! by amounts that are fixed or go by one test. All that it does is then copied to one place, since following it from
//! action to plan to answer takes longer than doing it.

use std::cell::OnceCell;
use std::hint::cold_path;
use std::rc::Rc;

use prumo_formula::{Answer, Test};
use prumo_sim::{Outcome, plan_failed};

use super::Combat;
use super::actions::{Action, OnlyTarget};
use super::calls::UNBOUND;
use super::changes::{NO_CHANGE, do_sum};
use super::choosing::Chosen;
use super::costs::FixedPrice;
use super::hand::Cards;
use super::hits::{is_heard, only_damage};
use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::slots::Slot;
use super::triggers::On;
use super::unit::Unit;

/// Those of a kind on one side, by the enemy's kind as a binding is.
#[derive(Debug, Default)]
pub(super) struct SimpleSkills([OnceCell<ByAction>; UNBOUND as usize]);

type ByAction = Rc<[Option<SimpleSkill>]>;

#[derive(Debug, PartialEq)]
struct SimpleSkill {
    price: FixedPrice,
    row_index: usize,
    is_on_self: bool,
    test: Test,
    /// By [`Test::side_of`].
    hits: [SimpleHit; 2],
}

#[derive(Debug, PartialEq)]
struct SimpleHit {
    damage: f64,
    /// Done even if there is none, which is quicker than a branch that cannot be foreseen.
    first_sum: (u32, f64),
    other_sums: Box<[(u32, f64)]>,
}

impl SimpleHit {
    fn of(answer: &Answer<8>) -> Option<Self> {
        let (first_sum, others) = answer.changes.split_first().unwrap_or((&NO_CHANGE, &[]));
        Some(Self { damage: only_damage(answer)?, first_sum: *first_sum, other_sums: others.into() })
    }
}

impl Combat<'_> {
    /// Goes on as `use_skills` would, and leaves the last action that it takes for that to count off. `None` where the
    /// next action may be no simple skill.
    #[inline(never)]
    pub(super) fn use_simple_skills(
        &mut self,
        unit: &Unit,
        cards: &Cards,
        left: &mut u32,
    ) -> Outcome<Option<Chosen>> {
        let [enemy] = self.state.living[unit.side.other() as usize].as_slice() else { return Ok(None) };
        let known = unit.kind.simple_skills[unit.side as usize].0.get(usize::from(enemy.bound_as));
        let Some(known) = known.filter(|_| !self.standing.contains(&0)) else { return Ok(None) };
        let Some(skills) = known.get().map(Rc::as_ref) else {
            _ = known.set(self.simple_skills([unit, &Rc::clone(enemy)]));
            return Ok(None);
        };
        let (enemy, mut open) = (&**enemy, cards.open_to(unit, 0, &self.roster.heap));
        let mut untried = open;
        while untried != 0 {
            let place = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let Some(Some(skill)) = skills.get(place) else { return Ok(None) };
            if !skill.price.can_be_paid(unit) {
                continue;
            }
            let units @ [_, target] = [unit, if skill.is_on_self { unit } else { enemy }];
            if self.rules.ready.is_given() {
                cold_path();
                match self.is_known_ready(units, &unit.kind.actions[place]) {
                    Some(true) => {}
                    Some(false) => continue,
                    None => return Ok(None),
                }
            }
            skill.price.spend(unit);
            if skill.price.is_card() {
                open ^= unit.hand.play(place as u8);
            }
            self.use_simple_skill(skill, units)?;
            if !target.is_alive() {
                return self.settle(&self.unit(target.index), unit).map(|()| Some(Chosen::Skill));
            }
            if *left == 1 {
                return Ok(Some(Chosen::Skill));
            }
            (*left, untried) = (*left - 1, open);
        }
        // Only the first word of actions has been tried.
        Ok((skills.len() <= 64).then_some(Chosen::Attack(None)))
    }

    #[inline(always)]
    fn use_simple_skill(&self, skill: &SimpleSkill, units @ [unit, target]: [&Unit; 2]) -> Outcome<()> {
        let (source, args) = (unit.sources.of(skill.row_index), HookArgs::about(unit, target, NO_ROW));
        source.uses.update(|uses| uses + 1.0);
        unit.hit_number.set(1);
        let side = skill.test.side_of(self.state.live(skill.test.slot, &args, &self.roster.members));
        let hit = &skill.hits[side.ok_or_else(plan_failed)?];
        target.wound(target.absorb(hit.damage), source);
        do_sum(hit.first_sum, units);
        hit.other_sums.iter().for_each(|sum| do_sum(*sum, units));
        Ok(())
    }

    #[cold]
    fn simple_skills(&mut self, units @ [unit, _]: [&Unit; 2]) -> ByAction {
        let skills = unit.kind.actions.iter().map(|action| self.simple_skill(units, action)).collect();
        // They are mostly the same for every enemy, and one copy stays in the processor's cache.
        let mut known = unit.kind.simple_skills[unit.side as usize].0.iter().filter_map(OnceCell::get);
        known.find(|it| **it == skills).cloned().unwrap_or(skills)
    }

    fn simple_skill(&mut self, [unit, enemy]: [&Unit; 2], action: &Action) -> Option<SimpleSkill> {
        let (price, skill) = (*action.price.get()?, action.skill.as_ref().filter(|_| action.is_one_hit)?);
        let target = match action.only_target {
            OnlyTarget::Enemy if !enemy.is_out_of_reach => enemy,
            OnlyTarget::Own => unit,
            _ => return None,
        };
        if unit.listens(On::SkillUsed) || is_heard([unit, target]) {
            return None;
        }
        let args = HookArgs::about(unit, target, skill.row_index);
        let (rule, mut scene) = self.staged(|rules| &mut rules.skill_hit, args);
        let (test, [outside, within]) = rule.plan(args.key(), &mut scene)?.as_choice(Slot::ANY.into())?;
        Some(SimpleSkill {
            price,
            row_index: skill.row_index,
            is_on_self: target.index == unit.index,
            test,
            hits: [SimpleHit::of(outside)?, SimpleHit::of(within)?],
        })
    }
}
