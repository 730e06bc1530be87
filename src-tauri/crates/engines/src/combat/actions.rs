//! The ordered table of actions by which a unit chooses among its skills.

use prumo_sim::{MappedRow, Outcome};

use super::roster::Roster;
use super::scene::{Dice, HookArgs};
use super::skills::{TARGETS, Target};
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    row_index: usize,
    /// The indexes of the skill and of its timer, which all the unit's actions of that skill share.
    skill: Option<(usize, usize)>,
    pub target: Target,
    pub reach: f64,
    limits: Limits,
    /// It or its skill has a cooldown or a number of uses, or summons.
    is_limited: bool,
    chance: f64,
    /// Its list among the roster's prices, and whether that holds for good, once that is known.
    prices: usize,
    is_priced: Option<bool>,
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
        for row in &rows {
            let (index, mapped) = self.add_row(*row)?;
            let names_skill =
                mapped.name_for(project, &role::SKILL).is_some() && Some(row.table) != self.skill_table;
            let skill = if names_skill {
                mapped.rows(&self.setup, &role::SKILL, home)?.first().copied()
            } else {
                Some(*row)
            };
            let skill = skill.map(|row| self.read_skill(row)).transpose()?;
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
                is_priced: skill.is_none().then_some(true),
            };
            if names_skill {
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
        let (count, first) = (self.units[unit].timers.len() / 2, self.units[unit].next_in_rotation);
        let mut best: Option<(usize, usize, f64)> = None;
        for turn in first..first + count {
            let at = if turn < count { turn } else { turn - count };
            match self.attempt(unit, at)? {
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
        self.units[unit].next_in_rotation = if self.order == Order::Rotation { (at + 1) % count } else { 0 };
        self.take(unit, at, target)
    }

    #[inline(always)]
    fn attempt(&mut self, unit: usize, at: usize) -> Outcome<Attempt> {
        let kind = self.units[unit].kind;
        let &Action { skill, is_limited, is_priced, prices, .. } = &self.roster.kinds[kind].actions[at];
        if is_limited && !self.is_within_limits(unit, at) {
            return Ok(Attempt::Passed);
        }
        if let (None | Some(false), Some((skill, _))) = (is_priced, skill) {
            self.work_out_prices(unit, skill, prices)?;
            if is_priced.is_none() {
                self.roster.kinds[kind].actions[at].is_priced = Some(self.has_fixed_price(unit, skill));
            }
        }
        if !self.can_pay(unit, prices) {
            return Ok(Attempt::TooDear);
        }
        let action = self.roster.kinds[kind].actions[at];
        if action.chance < 1.0 && self.throw(unit, Dice::Action) >= action.chance {
            return Ok(Attempt::Passed);
        }
        Ok(self
            .target_for(unit, &action)?
            .map_or(Attempt::Passed, |(target, score)| Attempt::Possible(target, score)))
    }

    fn is_within_limits(&mut self, unit: usize, at: usize) -> bool {
        let Action { skill, limits, .. } = self.roster.kinds[self.units[unit].kind].actions[at];
        let is_ready = |timer: usize, limits| {
            self.units[unit].timers[timer].is_ready(limits, self.clock(unit), self.arithmetic)
        };
        let Some((skill, timer)) = skill else { return is_ready(at, limits) };
        let skill = &self.roster.skills[skill];
        is_ready(at, limits)
            && is_ready(timer, skill.limits)
            && (skill.summons.is_empty() || self.has_room(unit))
    }

    fn take(&mut self, unit: usize, at: usize, target: usize) -> Outcome<Chosen> {
        let (action, now) = (self.roster.kinds[self.units[unit].kind].actions[at], self.clock(unit));
        self.units[unit].timers[at].start(action.limits, now);
        let Some((skill, timer)) = action.skill else { return Ok(Chosen::Attack(Some(target))) };
        self.units[unit].timers[timer].start(self.roster.skills[skill].limits, now);
        self.pay(unit, action.prices);
        self.use_skill(unit, target, skill, action.target, Some(&action)).map(|()| Chosen::Skill)
    }

    /// The best of those on whom the condition holds, with its score.
    pub(super) fn target_for(&mut self, unit: usize, action: &Action) -> Outcome<Option<(usize, f64)>> {
        let (mut candidates, aim) =
            (self.gather(unit, action.target, action.reach), self.aim_for(action.target));
        let is_scored = self.rules.action_score.is_given();
        let chosen = if is_scored || (action.target.has_usual_aim() && self.rules.target_score.is_given()) {
            self.with_one_roll(unit, |this, roll| {
                let mut kept = 0;
                for at in 0..candidates.len() {
                    candidates[kept] = candidates[at];
                    kept += usize::from(this.wants(unit, candidates[at], action, roll)?);
                }
                candidates.truncate(kept);
                Ok(())
            })?;
            let score = self.keep_highest(unit, &mut candidates, is_scored.then_some(action.row_index))?;
            self.aim_at(unit, &candidates, aim).map(|target| (target, score))
        } else if self.rules.ready.is_given() {
            self.with_one_roll(unit, |this, roll| {
                while let Some(best) = this.aim_at(unit, &candidates, aim) {
                    if this.wants(unit, best, action, roll)? {
                        return Ok(Some((best, 0.0)));
                    }
                    candidates.retain(|other| *other != best);
                }
                Ok(None)
            })?
        } else {
            self.aim_at(unit, &candidates, aim).map(|target| (target, 0.0))
        };
        self.candidates = candidates;
        Ok(chosen)
    }

    /// Lets every call of `wants` inside take the same random numbers, or more targets would make an action likelier.
    #[inline(always)]
    fn with_one_roll<T>(
        &mut self,
        unit: usize,
        work: impl FnOnce(&mut Self, &mut Roll) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut roll = Roll::new();
        self.state.draws = Some(Vec::new());
        let result = work(self, &mut roll);
        self.state.draws = None;
        for (stream, count) in roll {
            let drawn = &mut self.units[unit].drawn[stream];
            *drawn = count.max(*drawn);
        }
        result
    }

    #[inline(always)]
    fn wants(&mut self, unit: usize, target: usize, action: &Action, roll: &mut Roll) -> Outcome<bool> {
        if !self.rules.ready.is_given() {
            return Ok(true);
        }
        let [wants] = self.ask(|rules| &mut rules.ready, HookArgs::about(unit, target, action.row_index))?;
        while let Some(stream) = self.state.draws.as_mut().and_then(Vec::pop) {
            let drawn = &mut self.units[unit].drawn[stream as usize];
            roll.push((stream as usize, *drawn));
            *drawn -= 1;
        }
        Ok(wants != 0.0)
    }
}

/// Streams that were drawn from and wound back, each with how far it had got.
type Roll = Vec<(usize, u64)>;
