//! The ordered table of actions by which a unit chooses among its skills.

use std::cell::Cell;
use std::rc::Rc;

use prumo_sim::{MappedRow, Outcome};

use super::roster::{NO_ROW, Roster};
use super::scene::{Dice, HookArgs};
use super::skills::{TARGETS, Target};
use super::targets::Aim;
use super::unit::Limits;
use super::{Combat, declaration as role};

pub(crate) enum Chosen {
    Skill,
    /// On a target of the action table's choosing, or else on the usual one.
    Attack(Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Priority,
    Rotation,
    Score,
}

#[derive(Debug)]
pub(super) struct Action {
    pub row_index: usize,
    /// The indexes of the skill and of its timer, which all the unit's actions of that skill share.
    pub skill: Option<(usize, usize)>,
    pub target: Target,
    pub reach: f64,
    limits: Limits,
    /// It or its skill has a cooldown or a number of uses, or summons.
    is_limited: bool,
    pub chance: f64,
    /// Its list among the roster's prices, and whether that holds for good, once that is known.
    pub prices: usize,
    is_priced: Cell<Option<bool>>,
}

enum Attempt {
    /// With the target and its score.
    Possible(usize, f64),
    TooDear,
    Passed,
}

impl Roster<'_> {
    pub(super) fn read_actions(&mut self, unit: &MappedRow) -> Outcome<Vec<Action>> {
        let (project, home) = (self.setup.project, Some(("skills", self.skill_table)));
        let (rows, mut actions) = (unit.rows(&self.setup, &role::SKILLS, home)?, Vec::<Action>::new());
        let level = unit.level(project);
        for row in &rows {
            let (index, mapped) = self.add_row_for(*row, level)?;
            let names_skill =
                mapped.name_for(project, &role::SKILL).is_some() && Some(row.table) != self.skill_table;
            let skill = if names_skill {
                mapped.rows(&self.setup, &role::SKILL, home)?.first().copied()
            } else {
                Some(*row)
            };
            let skill = skill.map(|row| self.read_skill(row, level)).transpose()?;
            let shared = actions.iter().find_map(|it| it.skill.filter(|(other, _)| Some(*other) == skill));
            let own = skill.map(|skill| &self.skills[skill]);
            let mut action = Action {
                row_index: index,
                skill: shared.or(skill.map(|skill| (skill, rows.len() + actions.len()))),
                target: own.map_or(Target::Enemy(None), |it| it.target),
                reach: own.map_or(f64::INFINITY, |it| it.reach),
                limits: Limits::NONE,
                is_limited: own.is_some_and(|it| it.limits != Limits::NONE || !it.summons.is_empty()),
                chance: 1.0,
                prices: self.prices.len(),
                is_priced: skill.is_none().then_some(true).into(),
            };
            if names_skill {
                self.named_skills.insert(index, own.map_or(NO_ROW, |it| it.row_index));
                action.target = mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(action.target);
                action.limits = self.limits(&mapped)?;
                action.is_limited |= action.limits != Limits::NONE;
                action.chance = mapped.number(project, &role::ACTION_CHANCE, 0.0)?.unwrap_or(1.0);
            }
            self.prices.push(Vec::new());
            actions.push(action);
        }
        Ok(actions)
    }
}

impl Combat<'_> {
    /// Uses a skill, if the unit has one that it can and wants to.
    #[inline(always)]
    pub fn choose(&mut self, unit: usize) -> Outcome<Chosen> {
        if self.units[unit].timers.is_empty() {
            Ok(Chosen::Attack(None))
        } else {
            self.go_through_actions(unit)
        }
    }

    fn go_through_actions(&mut self, unit: usize) -> Outcome<Chosen> {
        if self.probe.is_some() {
            self.probe_actions(unit)?;
        }
        let (actions, first) =
            (Rc::clone(&self.roster.kinds[self.units[unit].kind].actions), self.units[unit].next_in_rotation);
        let (mut best, mut turn, count) = (None::<(usize, usize, f64)>, first, actions.len());
        while turn < first + count {
            if self.order != Order::Rotation {
                turn += self.count_too_dear(unit, &actions[turn..]);
            }
            let at = if turn < count { turn } else { turn - count };
            let Some(action) = actions.get(at).filter(|_| turn < first + count) else { break };
            turn += 1;
            match self.attempt(unit, at, action)? {
                Attempt::Possible(target, score)
                    if best.is_none_or(|it| self.arithmetic.less(it.2, score)) =>
                {
                    best = Some((at, target, score));
                    if self.order != Order::Score {
                        break;
                    }
                }
                // Or a cheap skill would keep a dear one from ever having its turn.
                Attempt::TooDear if self.order == Order::Rotation => break,
                _ => {}
            }
        }
        let Some((at, target, _)) = best else { return Ok(Chosen::Attack(None)) };
        if self.order == Order::Rotation {
            self.units[unit].next_in_rotation = (at + 1) % count;
        }
        self.take(unit, at, &actions[at], target)
    }

    /// How many of the first actions are known to cost too much. Most of a deck does, so this is one tight loop.
    #[inline(always)]
    fn count_too_dear(&self, unit: usize, actions: &[Action]) -> usize {
        let (unit, held, prices) =
            (&self.units[unit], self.state.held.as_slice(), self.roster.prices.as_slice());
        let is_too_dear = |action: &&Action| {
            action.is_priced.get() == Some(true)
                && !prices[action.prices].iter().all(|it| it.can_be_paid(unit, held, self.arithmetic))
        };
        actions.iter().take_while(is_too_dear).count()
    }

    #[inline(always)]
    fn attempt(&mut self, unit: usize, at: usize, action: &Action) -> Outcome<Attempt> {
        if action.is_limited && !self.is_within_limits(unit, at, action) {
            return Ok(Attempt::Passed);
        }
        let is_priced = action.is_priced.get();
        if let (None | Some(false), Some((skill, _))) = (is_priced, action.skill) {
            self.work_out_prices(unit, skill, action.prices)?;
            action.is_priced.set(is_priced.or_else(|| Some(self.has_fixed_price(unit, skill))));
        }
        let is_checked = is_priced == Some(true) && self.order != Order::Rotation;
        if !is_checked && !self.can_pay(unit, action.prices) {
            return Ok(Attempt::TooDear);
        }
        if action.chance < 1.0 && self.throw(unit, Dice::Action) >= action.chance {
            return Ok(Attempt::Passed);
        }
        let chosen = match self.only_candidate(unit, action).filter(|_| !self.rules.action_score.is_given()) {
            Some(only) => (!self.rules.ready.is_given() || self.is_ready(unit, only, action, false)?)
                .then_some((only, 0.0)),
            None => self.target_for(unit, action)?,
        };
        Ok(chosen.map_or(Attempt::Passed, |(target, score)| Attempt::Possible(target, score)))
    }

    /// The target, where there is no choice to make.
    #[inline(always)]
    fn only_candidate(&self, unit: usize, action: &Action) -> Option<usize> {
        match (action.target, self.living[self.units[unit].side.other() as usize].as_slice()) {
            (Target::Own, _) => Some(unit),
            (Target::Enemy(_), &[only])
                if action.reach == f64::INFINITY && !self.units[only].is_out_of_reach =>
            {
                Some(only)
            }
            _ => None,
        }
    }

    pub(super) fn is_within_limits(
        &mut self,
        unit: usize,
        at: usize,
        &Action { skill, limits, .. }: &Action,
    ) -> bool {
        let is_ready = |timer: usize, limits| {
            self.units[unit].timers[timer].is_ready(limits, self.clock(unit), self.arithmetic)
        };
        let Some((skill, timer)) = skill else { return is_ready(at, limits) };
        let skill = &self.roster.skills[skill];
        is_ready(at, limits)
            && is_ready(timer, skill.limits)
            && (skill.summons.is_empty() || self.has_room(unit))
    }

    #[inline(always)]
    fn take(&mut self, unit: usize, at: usize, action: &Action, target: usize) -> Outcome<Chosen> {
        if action.is_limited {
            let now = self.clock(unit);
            self.units[unit].timers[at].start(action.limits, now);
            if let Some((skill, timer)) = action.skill {
                self.units[unit].timers[timer].start(self.roster.skills[skill].limits, now);
            }
        }
        let Some((skill, _)) = action.skill else { return Ok(Chosen::Attack(Some(target))) };
        self.pay(unit, action.prices);
        self.use_skill(unit, target, skill, action.target, Some(action)).map(|()| Chosen::Skill)
    }

    /// The best of those on whom the condition holds, with its score.
    #[inline(never)]
    pub(super) fn target_for(&mut self, unit: usize, action: &Action) -> Outcome<Option<(usize, f64)>> {
        let (mut candidates, aim) =
            (self.gather(unit, action.target, action.reach), self.aim_for(action.target));
        let is_scored = self.rules.action_score.is_given();
        let chosen = if is_scored || (action.target.has_usual_aim() && self.rules.target_score.is_given()) {
            let mut kept = 0;
            for at in 0..candidates.len() {
                candidates[kept] = candidates[at];
                kept += usize::from(self.wants(unit, candidates[at], action)?);
            }
            candidates.truncate(kept);
            let score = self.keep_highest(unit, &mut candidates, is_scored.then_some(action.row_index))?;
            self.aim_at(unit, &candidates, aim).map(|target| (target, score))
        } else {
            self.first_wanted(unit, action, &mut candidates, aim)?.map(|target| (target, 0.0))
        };
        while let Some((stream, count)) = self.state.rewound.pop() {
            let drawn = &mut self.units[unit].drawn[stream];
            *drawn = count.max(*drawn);
        }
        self.candidates = candidates;
        Ok(chosen)
    }

    #[inline(always)]
    fn first_wanted(
        &mut self,
        unit: usize,
        action: &Action,
        candidates: &mut Vec<usize>,
        aim: Aim,
    ) -> Outcome<Option<usize>> {
        while let Some(best) = self.aim_at(unit, candidates, aim) {
            if self.wants(unit, best, action)? {
                return Ok(Some(best));
            }
            candidates.retain(|other| *other != best);
        }
        Ok(None)
    }

    /// Winds its draws back, so that each target meets the same luck. Or more targets would make an action likelier.
    #[inline(always)]
    fn wants(&mut self, unit: usize, target: usize, action: &Action) -> Outcome<bool> {
        let wants = !self.rules.ready.is_given() || self.is_ready(unit, target, action, true)?;
        while let Some(stream) = self.state.draws.pop() {
            let drawn = &mut self.units[unit].drawn[stream as usize];
            self.state.rewound.push((stream as usize, *drawn));
            *drawn -= 1;
        }
        Ok(wants)
    }

    #[inline(always)]
    fn is_ready(&mut self, unit: usize, target: usize, action: &Action, notes_draws: bool) -> Outcome<bool> {
        let args = HookArgs { notes_draws, ..HookArgs::about(unit, target, action.row_index) };
        Ok(self.ask(|rules| &mut rules.ready, args)? != [0.0])
    }
}
