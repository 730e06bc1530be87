//! The ordered table of actions by which a unit chooses among its skills.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use prumo_formula::Test;
use prumo_sim::{MappedRow, Outcome};

use super::costs::{FixedPrice, Price};
use super::hand::{Cards, MOST_ACTIONS};
use super::members::Slot;
use super::roster::{NO_ROW, Roster};
use super::rules::{Binding, UNBOUND};
use super::scene::{Dice, HookArgs};
use super::skills::{Skill, TARGETS, Target};
use super::targets::Aim;
use super::unit::{Limits, Unit};
use super::{Combat, Side, declaration as role};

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

#[derive(Debug)]
pub(super) struct Action {
    /// Its place among its unit's, which is that of its timer too.
    pub place: usize,
    pub row_index: usize,
    pub skill: Option<Rc<Skill>>,
    /// The place of its skill's timer, which all the unit's actions of that skill share.
    skill_timer: usize,
    pub target: Target,
    pub reach: f64,
    limits: Limits,
    /// It or its skill has a cooldown or a number of uses, or summons.
    is_limited: bool,
    pub chance: f64,
    pub prices: RefCell<Vec<Price>>,
    /// Those are known to hold for good.
    pub is_priced: Cell<bool>,
    /// If it says all about when the action can be taken, but for its condition.
    pub price: OnceCell<FixedPrice>,
    /// It is one hit on one target, and no more.
    pub is_one_hit: bool,
    whom: Whom,
    ready: Binding,
    /// As that is bound: the condition, where it is one test.
    tests: [Cell<Option<Test>>; 16],
    pub score: Binding,
    /// On its main target, and on the others.
    pub hits: [Binding; 2],
}

/// The targets for which there may be no choice to make.
#[derive(Clone, Copy, Debug)]
enum Whom {
    /// Wherever it stands.
    AnyEnemy,
    Own,
    Other,
}

#[derive(PartialEq, Eq)]
enum Obstacle {
    Limits,
    Cost,
    Chance,
}

impl Action {
    pub fn is_unconditional(&self) -> bool {
        !self.is_limited && self.chance >= 1.0
    }
}

impl Roster<'_> {
    pub(super) fn read_actions(&mut self, unit: &MappedRow) -> Outcome<Vec<Action>> {
        let (project, home) = (self.setup.project, Some(("skills", self.skill_table)));
        let (rows, mut actions) = (unit.rows(&self.setup, &role::SKILLS, home)?, Vec::<Action>::new());
        let (level, is_scored) = (unit.level(project), self.setup.rule("action_score")?.is_some());
        for (place, row) in rows.iter().enumerate() {
            let (index, mapped) = self.add_row_for(*row, level)?;
            let names_skill =
                mapped.name_for(project, &role::SKILL).is_some() && Some(row.table) != self.skill_table;
            let skill = if names_skill {
                mapped.rows(&self.setup, &role::SKILL, home)?.first().copied()
            } else {
                Some(*row)
            };
            let skill = skill.map(|row| self.read_skill(row, level)).transpose()?;
            let own = skill.map(|skill| &self.skills[skill]);
            let is_same = |it: &Action| it.skill.as_ref().zip(own).is_some_and(|(a, b)| Rc::ptr_eq(a, b));
            let mut action = Action {
                place,
                row_index: index,
                skill: own.cloned(),
                skill_timer: rows.len() + actions.iter().position(is_same).unwrap_or(place),
                target: own.map_or(Target::Enemy(None), |it| it.target),
                reach: own.map_or(f64::INFINITY, |it| it.reach),
                limits: Limits::NONE,
                is_limited: own.is_some_and(|it| it.limits != Limits::NONE || !it.summons.is_empty()),
                chance: 1.0,
                prices: RefCell::default(),
                is_priced: Cell::default(),
                price: OnceCell::new(),
                is_one_hit: own.is_some_and(|it| it.is_one_hit()),
                whom: Whom::Other,
                ready: Binding::default(),
                tests: Default::default(),
                score: Binding::default(),
                hits: Default::default(),
            };
            if names_skill {
                self.named_skills.insert(index, own.map_or(NO_ROW, |it| it.row_index));
                action.target = mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(action.target);
                action.limits = self.limits(&mapped)?;
                action.is_limited |= action.limits != Limits::NONE;
                action.chance = mapped.number(project, &role::ACTION_CHANCE, 0.0)?.unwrap_or(1.0);
            }
            action.is_one_hit &= !action.target.is_all();
            action.whom = match action.target {
                Target::Enemy(_) if !is_scored && action.reach == f64::INFINITY => Whom::AnyEnemy,
                Target::Own if !is_scored => Whom::Own,
                _ => Whom::Other,
            };
            actions.push(action);
        }
        Ok(actions)
    }
}

impl Combat<'_> {
    /// Uses skills for as long as the unit has actions left, and a skill that it can and wants to use.
    #[inline(always)]
    pub(super) fn use_skills(&mut self, unit: &Unit, left: &mut u32) -> Outcome<Chosen> {
        let cards = unit.kind.cards.get().filter(|_| self.order == Order::Priority && !self.is_plain);
        loop {
            let chosen = match cards {
                Some(cards) => self.take_first(unit, cards)?,
                None => self.choose_otherwise(unit)?,
            };
            if matches!(chosen, Chosen::Attack(_)) || !self.goes_on(unit, left) {
                return Ok(chosen);
            }
        }
    }

    #[inline(always)]
    fn take_first(&mut self, unit: &Unit, cards: &Cards) -> Outcome<Chosen> {
        let found = self.find_possible(unit, cards, |action, target, _| Some((action, target)))?;
        let Some((action, target)) = found else { return Ok(Chosen::Attack(None)) };
        let (Some(price), Some(skill)) = (action.price.get(), &action.skill) else {
            return self.take(unit, action, target);
        };
        if self.rules.ready.is_given() {
            // It may have read the hand.
            cards.have_counted(unit, &self.roster.heap);
        }
        price.pay(unit);
        self.use_chosen_skill([unit, &target], skill, action).map(|()| Chosen::Skill)
    }

    #[cold]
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
        let (actions, mut lot) = (unit.kind.actions.as_slice(), 0);
        loop {
            let mut rest = cards.open_to(unit, lot, &self.roster.heap);
            while rest != 0 {
                let action = &actions[64 * lot + rest.trailing_zeros() as usize];
                let can_be_taken = match action.price.get() {
                    Some(price) => price.can_be_paid(unit),
                    None => self.obstacle(unit, action)?.is_none(),
                };
                if can_be_taken
                    && let Some((target, score)) = self.aim_with(unit, action)?
                    && let Some(found) = visit(action, target, score)
                {
                    return Ok(Some(found));
                }
                rest &= rest - 1;
            }
            lot += 1;
            if 64 * lot >= actions.len() {
                return Ok(None);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn take(&mut self, unit: &Unit, action: &Action, target: Rc<Unit>) -> Outcome<Chosen> {
        if action.is_limited {
            unit.start_timer(action.place, action.limits, self.clock(unit));
            action
                .skill
                .iter()
                .for_each(|it| unit.start_timer(action.skill_timer, it.limits, self.clock(unit)));
        }
        let Some(skill) = &action.skill else { return Ok(Chosen::Attack(Some(target))) };
        self.pay(unit, action)?;
        self.use_skill(unit, &target, skill, Some(action)).map(|()| Chosen::Skill)
    }

    /// What keeps a unit from an action, whatever its target.
    #[cold]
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

    /// As `target_for`, but quicker where there is no choice to make.
    #[inline(always)]
    fn aim_with(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let only = match (action.whom, self.state.living[unit.side.other() as usize].as_slice()) {
            (Whom::AnyEnemy, [only]) if !only.is_out_of_reach => only,
            (Whom::Own, _) => &self.state.units[unit.index],
            _ => {
                std::hint::cold_path();
                return self.target_for(unit, action);
            }
        };
        let (known, only) = match self.is_known_ready([unit, only], action) {
            Some(false) => return Ok(None),
            known => (known.is_some(), Rc::clone(only)),
        };
        Ok((known || self.is_ready([unit, &only], action, false)?).then_some((only, 0.0)))
    }

    pub(super) fn is_within_limits(&mut self, unit: &Unit, action: &Action) -> bool {
        let (now, arithmetic) = (self.clock(unit), self.arithmetic);
        unit.timer(action.place).is_ready(action.limits, now, arithmetic)
            && action.skill.as_ref().is_none_or(|skill| {
                unit.timer(action.skill_timer).is_ready(skill.limits, now, arithmetic)
                    && (skill.summons.is_empty() || self.has_room(unit))
            })
    }

    /// The best of those on whom the condition holds, with its score.
    #[inline(never)]
    pub(super) fn target_for(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let is_scored = self.rules.action_score.is_given()
            || (action.target.has_usual_aim() && self.rules.target_score.is_given());
        let chosen = match (self.aim_for(action.target), action.target.side_for(unit)) {
            (aim @ (Aim::First | Aim::LeastHp | Aim::MostWounded), Some(side)) if !is_scored => {
                self.lowest_wanted(unit, action, side, aim)?.map(|it| (it, 0.0))
            }
            (aim, _) => self.best_wanted(unit, action, aim, is_scored)?,
        };
        while let Some((stream, count)) = self.state.rewound.pop() {
            let drawn = &mut unit.drawn.borrow_mut()[stream];
            *drawn = count.max(*drawn);
        }
        Ok(chosen)
    }

    /// For an aim that neither draws nor scores, which needs no list of candidates.
    #[inline(always)]
    fn lowest_wanted(
        &mut self,
        unit: &Unit,
        action: &Action,
        side: Side,
        aim: Aim,
    ) -> Outcome<Option<Rc<Unit>>> {
        let (mut best, mut lowest) = (None, f64::INFINITY);
        let is_near = |other: &Unit| action.reach == f64::INFINITY || unit.is_within(other, action.reach);
        for at in 0..self.state.living[side as usize].len() {
            let other = &self.state.living[side as usize][at];
            let known = self.is_known_ready([unit, other], action);
            if known == Some(false) || (other.is_out_of_reach && side != unit.side) || !is_near(other) {
                continue;
            }
            let (key, other) = (aim.key(other), Rc::clone(other));
            if (best.is_none() || key < lowest) && (known.is_some() || self.wants([unit, &other], action)?) {
                (lowest, best) = (key, Some(other));
            }
        }
        Ok(best)
    }

    #[inline(never)]
    fn best_wanted(
        &mut self,
        unit: &Unit,
        action: &Action,
        aim: Aim,
        is_scored: bool,
    ) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let mut candidates = self.gather(unit, action.target, action.reach);
        let (chosen, score) = if is_scored {
            let mut kept = 0;
            for at in 0..candidates.len() {
                let wants = self.wants([unit, &candidates[at]], action)?;
                candidates.swap(kept, at);
                kept += usize::from(wants);
            }
            candidates.truncate(kept);
            let score = self.keep_highest(
                unit,
                &mut candidates,
                self.rules.action_score.is_given().then_some(action),
            )?;
            (self.aim_at(unit, &candidates, aim), score)
        } else {
            (self.first_wanted(unit, action, &mut candidates, aim)?, 0.0)
        };
        let chosen = chosen.map(|at| (candidates.swap_remove(at), score));
        self.candidates = candidates;
        Ok(chosen)
    }

    /// Gives a place among the candidates.
    fn first_wanted(
        &mut self,
        unit: &Unit,
        action: &Action,
        candidates: &mut Vec<Rc<Unit>>,
        aim: Aim,
    ) -> Outcome<Option<usize>> {
        while let Some(best) = self.aim_at(unit, candidates, aim) {
            if self.wants([unit, &candidates[best]], action)? {
                return Ok(Some(best));
            }
            candidates.remove(best);
        }
        Ok(None)
    }

    /// Winds its draws back, so that each target meets the same luck. Or more targets would make an action likelier.
    fn wants(&mut self, units: [&Unit; 2], action: &Action) -> Outcome<bool> {
        let wants =
            self.is_known_ready(units, action).map_or_else(|| self.is_ready(units, action, true), Ok)?;
        while let Some(stream) = self.state.draws.pop() {
            let drawn = &mut units[0].drawn.borrow_mut()[stream as usize];
            self.state.rewound.push((stream as usize, *drawn));
            *drawn -= 1;
        }
        Ok(wants)
    }

    /// Most conditions are one test, which needs no call.
    #[inline(always)]
    fn is_known_ready(&self, [unit, target]: [&Unit; 2], action: &Action) -> Option<bool> {
        if !self.rules.ready.is_given() {
            return Some(true);
        }
        let test = action.tests[usize::from(target.bound_as & UNBOUND)].get()?;
        Some(test.holds_for(self.state.live(
            test.slot,
            &HookArgs::about(unit, target, NO_ROW),
            &self.roster.members,
        )))
    }

    #[inline(never)]
    fn is_ready(&mut self, [unit, target]: [&Unit; 2], action: &Action, notes_draws: bool) -> Outcome<bool> {
        let args = HookArgs { notes_draws, ..HookArgs::about(unit, target, action.row_index) };
        let is_ready = self.consult(|rules| &mut rules.ready, Some(&action.ready), args)?.0.outputs[0] > 0.0;
        if let Some(plan) = self.rules.ready.plans.at(action.ready.place_for(target)) {
            action.tests[usize::from(target.bound_as)].set(plan.as_test(Slot::ANY.into()));
        }
        Ok(is_ready)
    }
}
