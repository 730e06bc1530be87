//! Which of its actions a unit takes.

use std::hint::cold_path;
use std::rc::Rc;

use prumo_sim::Outcome;

use super::Combat;
use super::actions::Action;
use super::hand::{Cards, MOST_ACTIONS};
use super::scene::Dice;
use super::unit::Unit;

pub(super) enum Chosen {
    Skill,
    /// On a target of the action table's choosing, or else on the usual one.
    Attack(Option<Rc<Unit>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Priority,
    Rotation,
    Score,
}

#[derive(PartialEq, Eq)]
enum Obstacle {
    Limits,
    Cost,
    Chance,
}

impl Combat<'_> {
    /// Uses skills for as long as the unit has actions left, and a skill that it can and wants to use.
    #[inline(always)]
    pub(super) fn use_skills(&mut self, unit: &Unit, left: &mut u32) -> Outcome<Chosen> {
        let cards = unit.kind.cards.get().filter(|_| self.order == Order::Priority && !self.is_plain);
        loop {
            let chosen = match cards {
                Some(cards)
                    if *left > 1
                        && let Some(chosen) = self.use_simple_skills(unit, cards, left)? =>
                {
                    chosen
                }
                Some(cards) => self.take_first(unit, cards)?,
                None => {
                    cold_path();
                    self.choose_otherwise(unit)?
                }
            };
            if matches!(chosen, Chosen::Attack(_)) || !self.goes_on(unit, left) {
                return Ok(chosen);
            }
        }
    }

    /// By priority, which is the usual order.
    #[inline(always)]
    fn take_first(&mut self, unit: &Unit, cards: &Cards) -> Outcome<Chosen> {
        let found = self.find_possible(unit, cards, |action, target, _| Some((action, target)))?;
        let Some((action, target)) = found else { return Ok(Chosen::Attack(None)) };
        let (Some(price), Some(skill)) = (action.price.get(), &action.skill) else {
            cold_path();
            return self.take(unit, action, target);
        };
        price.pay(unit, cards, &self.roster.heap);
        self.use_chosen_skill([unit, &target], skill, action).map(|()| Chosen::Skill)
    }

    /// In any order, and before the kind's prices are known.
    #[inline(never)]
    fn choose_otherwise(&mut self, unit: &Unit) -> Outcome<Chosen> {
        if self.probe.is_some() {
            self.probe_actions(unit)?;
        }
        let cards = (!self.is_plain && unit.kind.actions.len() <= MOST_ACTIONS)
            .then(|| unit.kind.cards.get_or_init(|| self.learn_prices(unit)));
        let (mut best, mut highest, arithmetic, order) = (None, 0.0, self.arithmetic, self.order);
        let mut visit = |action, target, score| {
            if best.is_none() || arithmetic.less(highest, score) {
                (best, highest) = (Some((action, target)), score);
            }
            (order != Order::Score).then_some(())
        };
        match cards {
            Some(cards) if order != Order::Rotation => self.find_possible(unit, cards, &mut visit)?,
            _ => self.try_each(unit, &mut visit)?,
        };
        let Some((action, target)) = best else { return Ok(Chosen::Attack(None)) };
        unit.next_in_rotation.set(if order == Order::Rotation { action.place + 1 } else { 0 });
        self.take(unit, action, target)
    }

    /// Shows `visit` each action that can be taken, with its target and its score, until that gives something.
    fn try_each<'u, T>(
        &mut self,
        unit: &'u Unit,
        mut visit: impl FnMut(&'u Action, Rc<Unit>, f64) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let (passed, due) = unit.kind.actions.split_at(unit.next_in_rotation.get());
        for action in due.iter().chain(passed) {
            let obstacle = self.obstacle(unit, action)?;
            // Or a cheap skill would keep a dear one from ever having its turn.
            if obstacle == Some(Obstacle::Cost) && self.order == Order::Rotation {
                break;
            }
            if obstacle.is_none()
                && let Some((target, score)) = self.aim_with(unit, action)?
                && let Some(found) = visit(action, target, score)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// As `try_each`, by what is known of the prices. It passes over the cards that are not held, which most are not.
    #[inline(always)]
    fn find_possible<'u, T>(
        &mut self,
        unit: &'u Unit,
        cards: &Cards,
        mut visit: impl FnMut(&'u Action, Rc<Unit>, f64) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let (actions, mut word) = (unit.kind.actions.as_slice(), 0);
        loop {
            let mut rest = cards.open_to(unit, word, &self.roster.heap);
            while rest != 0 {
                let action = &actions[64 * word + rest.trailing_zeros() as usize];
                let can_be_taken = match action.price.get() {
                    Some(price) => price.can_be_paid(unit),
                    None => {
                        cold_path();
                        self.obstacle(unit, action)?.is_none()
                    }
                };
                if can_be_taken
                    && let Some((target, score)) = self.aim_with(unit, action)?
                    && let Some(found) = visit(action, target, score)
                {
                    return Ok(Some(found));
                }
                rest &= rest - 1;
            }
            word += 1;
            if 64 * word >= actions.len() {
                return Ok(None);
            }
        }
    }

    #[inline(never)]
    fn take(&mut self, unit: &Unit, action: &Action, target: Rc<Unit>) -> Outcome<Chosen> {
        if action.is_limited {
            unit.start_timer(action.place, action.limits, self.clock(unit));
            if let Some(skill) = &action.skill {
                unit.start_timer(action.skill_timer, skill.limits, self.clock(unit));
            }
        }
        let Some(skill) = &action.skill else { return Ok(Chosen::Attack(Some(target))) };
        self.pay(unit, action)?;
        self.use_skill(unit, &target, skill, Some(action)).map(|()| Chosen::Skill)
    }

    /// What keeps a unit from an action, whatever its target.
    #[inline(never)]
    fn obstacle(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<Obstacle>> {
        if action.is_limited && !self.is_within_limits(unit, action) {
            return Ok(Some(Obstacle::Limits));
        }
        if let Some(skill) = action.skill.as_ref().filter(|_| !action.is_priced.get()) {
            self.work_out_prices(unit, skill, action)?;
        }
        Ok(match () {
            () if self.unpaid(unit, action).is_some() => Some(Obstacle::Cost),
            () if action.chance < 1.0 && self.throw(unit, Dice::Action) >= action.chance => {
                Some(Obstacle::Chance)
            }
            () => None,
        })
    }

    pub(super) fn is_within_limits(&mut self, unit: &Unit, action: &Action) -> bool {
        let (now, arithmetic) = (self.clock(unit), self.arithmetic);
        unit.timer(action.place).is_ready(action.limits, now, arithmetic)
            && action.skill.as_ref().is_none_or(|skill| {
                unit.timer(action.skill_timer).is_ready(skill.limits, now, arithmetic)
                    && (skill.summons.is_empty() || self.has_room(unit))
            })
    }
}
