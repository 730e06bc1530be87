//! The ordered table of actions by which a unit chooses among its skills.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use prumo_sim::{MappedRow, Outcome};

use super::costs::Price;
use super::roster::{NO_ROW, Roster};
use super::rules::Binding;
use super::scene::{Dice, HookArgs};
use super::skills::{Skill, TARGETS, Target};
use super::targets::Aim;
use super::unit::{Limits, Unit};
use super::{Combat, declaration as role};

pub(crate) enum Chosen {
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
    place: usize,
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
    /// Whether those hold for good, once that is known.
    is_priced: Cell<Option<bool>>,
    /// Its kind's [`Needs`](super::needs::Needs) say all about when it can be taken, but for its condition.
    is_simple: Cell<bool>,
    /// It is one hit on one target, and no more.
    pub is_one_hit: bool,
    ready: Binding,
    pub score: Binding,
    /// On its main target, and on the others.
    pub hits: [Binding; 2],
}

/// An action with its target.
type Choice<'u> = Option<(&'u Action, Rc<Unit>)>;

enum Obstacle {
    Limits,
    Cost,
    Chance,
}

impl Roster<'_> {
    pub(super) fn read_actions(&mut self, unit: &MappedRow) -> Outcome<Vec<Action>> {
        let (project, home) = (self.setup.project, Some(("skills", self.skill_table)));
        let (rows, mut actions) = (unit.rows(&self.setup, &role::SKILLS, home)?, Vec::<Action>::new());
        let level = unit.level(project);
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
                is_simple: Cell::default(),
                is_one_hit: own.is_some_and(|it| it.is_one_hit()),
                ready: Binding::default(),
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
            actions.push(action);
        }
        Ok(actions)
    }
}

impl Combat<'_> {
    /// Uses a skill, if the unit has one that it can and wants to.
    #[inline(always)]
    pub fn choose(&mut self, unit: &Unit) -> Outcome<Chosen> {
        if unit.kind.actions.is_empty() { Ok(Chosen::Attack(None)) } else { self.go_through_actions(unit) }
    }

    #[inline(never)]
    fn go_through_actions(&mut self, unit: &Unit) -> Outcome<Chosen> {
        let found = match self.order {
            Order::Priority if !self.is_plain => self.first_possible(unit)?,
            _ => self.other_choice(unit)?,
        };
        let Some((action, target)) = found else { return Ok(Chosen::Attack(None)) };
        if action.is_limited {
            self.start_timers(unit, action);
        }
        let Some(skill) = &action.skill else { return Ok(Chosen::Attack(Some(target))) };
        self.pay(unit, action)?;
        self.use_chosen_skill([unit, &target], skill, action).map(|()| Chosen::Skill)
    }

    #[inline(never)]
    fn other_choice<'u>(&mut self, unit: &'u Unit) -> Outcome<Choice<'u>> {
        if self.probe.is_some() {
            self.probe_actions(unit)?;
        }
        match self.order {
            Order::Priority => self.first_possible(unit),
            Order::Rotation => self.next_in_rotation(unit),
            Order::Score => self.best_scored(unit),
        }
    }

    /// Shows `visit` each action that can be taken, with its target and its score, until that gives something.
    #[inline(always)]
    fn find_possible<'u, T>(
        &mut self,
        unit: &'u Unit,
        mut visit: impl FnMut(&'u Action, Rc<Unit>, f64) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let mut first = 0;
        while first < unit.kind.actions.len() {
            let mut met = unit.kind.needs.borrow()[first / 64].met_by(unit, &self.roster.heap);
            while met != 0 {
                let action = &unit.kind.actions[first + met.trailing_zeros() as usize];
                if (action.is_simple.get() || self.obstacle(unit, action)?.is_none())
                    && let Some((target, score)) = self.aim_with(unit, action)?
                    && let Some(found) = visit(action, target, score)
                {
                    return Ok(Some(found));
                }
                met &= met - 1;
            }
            first += 64;
        }
        Ok(None)
    }

    #[inline(always)]
    fn first_possible<'u>(&mut self, unit: &'u Unit) -> Outcome<Choice<'u>> {
        self.find_possible(unit, |action, target, _| Some((action, target)))
    }

    fn best_scored<'u>(&mut self, unit: &'u Unit) -> Outcome<Choice<'u>> {
        let (mut best, mut highest, arithmetic) = (None, 0.0, self.arithmetic);
        self.find_possible(unit, |action, target, score| {
            if best.is_none() || arithmetic.less(highest, score) {
                (best, highest) = (Some((action, target)), score);
            }
            None::<()>
        })?;
        Ok(best)
    }

    fn next_in_rotation<'u>(&mut self, unit: &'u Unit) -> Outcome<Choice<'u>> {
        let (passed, due) = unit.kind.actions.split_at(unit.next_in_rotation.get());
        for action in due.iter().chain(passed) {
            match self.obstacle(unit, action)? {
                // Or a cheap skill would keep a dear one from ever having its turn.
                Some(Obstacle::Cost) => break,
                Some(_) => continue,
                None => {}
            }
            if let Some((target, _)) = self.aim_with(unit, action)? {
                unit.next_in_rotation.set(action.place + 1);
                return Ok(Some((action, target)));
            }
        }
        Ok(None)
    }

    /// What keeps a unit from an action, whatever its target.
    #[inline(never)]
    fn obstacle(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<Obstacle>> {
        if action.is_limited && !self.is_within_limits(unit, action) {
            return Ok(Some(Obstacle::Limits));
        }
        if let Some(skill) = action.skill.as_ref().filter(|_| action.is_priced.get() != Some(true)) {
            self.work_out_prices(unit, skill, action)?;
        }
        if action.is_priced.get().is_none() {
            self.learn_prices(unit, action);
        }
        Ok(match () {
            () if action.unpaid(unit, &self.roster.heap, self.arithmetic).is_some() => Some(Obstacle::Cost),
            () if action.chance < 1.0 && self.throw(unit, Dice::Action) >= action.chance => Some(Obstacle::Chance),
            () => None,
        })
    }

    /// Whether the action always costs this kind of unit the same.
    #[cold]
    fn learn_prices(&mut self, unit: &Unit, action: &Action) {
        let args = action.skill.as_ref().map(|it| HookArgs::about(unit, unit, it.row_index));
        let is_fixed = args.is_none_or(|args| self.is_constant(|rules| &mut rules.cost, args));
        let needs = &mut unit.kind.needs.borrow_mut()[action.place / 64];
        let is_known = is_fixed && needs.add(action.place, &action.prices.borrow(), self.arithmetic);
        action.is_priced.set(Some(is_fixed));
        action.is_simple.set(is_known && !action.is_limited && action.chance >= 1.0);
    }

    /// As `target_for`, but quicker where there is no choice to make.
    #[inline(always)]
    fn aim_with(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let only = match (action.target, self.state.living[unit.side.other() as usize].as_slice()) {
            _ if self.rules.action_score.is_given() => return self.target_for(unit, action),
            (Target::Enemy(_), [only]) if action.reach == f64::INFINITY && !only.is_out_of_reach => Rc::clone(only),
            (Target::Own, _) => self.unit(unit.index),
            _ => return self.target_for(unit, action),
        };
        let is_ready = !self.rules.ready.is_given() || self.is_ready([unit, &only], action, false)?;
        Ok(is_ready.then_some((only, 0.0)))
    }

    pub(super) fn is_within_limits(&mut self, unit: &Unit, action: &Action) -> bool {
        let (now, arithmetic) = (self.clock(unit), self.arithmetic);
        unit.timer(action.place).is_ready(action.limits, now, arithmetic)
            && action.skill.as_ref().is_none_or(|skill| {
                unit.timer(action.skill_timer).is_ready(skill.limits, now, arithmetic)
                    && (skill.summons.is_empty() || self.has_room(unit))
            })
    }

    #[inline(never)]
    fn start_timers(&self, unit: &Unit, action: &Action) {
        unit.start_timer(action.place, action.limits, self.clock(unit));
        action.skill.iter().for_each(|it| unit.start_timer(action.skill_timer, it.limits, self.clock(unit)));
    }

    /// The best of those on whom the condition holds, with its score.
    #[inline(never)]
    pub(super) fn target_for(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let (mut candidates, aim) = (self.gather(unit, action.target, action.reach), self.aim_for(action.target));
        let is_scored = self.rules.action_score.is_given();
        let (chosen, score) = if is_scored || (action.target.has_usual_aim() && self.rules.target_score.is_given()) {
            let mut kept = 0;
            for at in 0..candidates.len() {
                let wants = self.wants([unit, &candidates[at]], action)?;
                candidates.swap(kept, at);
                kept += usize::from(wants);
            }
            candidates.truncate(kept);
            let score = self.keep_highest(unit, &mut candidates, is_scored.then_some(action))?;
            (self.aim_at(unit, &candidates, aim), score)
        } else {
            (self.first_wanted(unit, action, &mut candidates, aim)?, 0.0)
        };
        while let Some((stream, count)) = self.state.rewound.pop() {
            let drawn = &mut unit.drawn.borrow_mut()[stream];
            *drawn = count.max(*drawn);
        }
        let chosen = chosen.map(|at| (candidates.swap_remove(at), score));
        self.candidates = candidates;
        Ok(chosen)
    }

    /// Gives a place among the candidates.
    #[inline(always)]
    fn first_wanted(&mut self, unit: &Unit, action: &Action, candidates: &mut Vec<Rc<Unit>>, aim: Aim) -> Outcome<Option<usize>> {
        if matches!(aim, Aim::Random | Aim::Nearest) {
            return self.draw_wanted(unit, action, candidates, aim);
        }
        let (mut best, mut lowest) = (None, f64::INFINITY);
        for (at, other) in candidates.iter().enumerate() {
            if (best.is_none() || aim.key(other) < lowest) && self.wants([unit, other], action)? {
                (best, lowest) = (Some(at), aim.key(other));
            }
        }
        Ok(best)
    }

    #[inline(never)]
    fn draw_wanted(&mut self, unit: &Unit, action: &Action, candidates: &mut Vec<Rc<Unit>>, aim: Aim) -> Outcome<Option<usize>> {
        while let Some(best) = self.aim_at(unit, candidates, aim) {
            if self.wants([unit, &candidates[best]], action)? {
                return Ok(Some(best));
            }
            candidates.remove(best);
        }
        Ok(None)
    }

    /// Winds its draws back, so that each target meets the same luck. Or more targets would make an action likelier.
    #[inline(always)]
    fn wants(&mut self, units: [&Unit; 2], action: &Action) -> Outcome<bool> {
        let wants = !self.rules.ready.is_given() || self.is_ready(units, action, true)?;
        while let Some(stream) = self.state.draws.pop() {
            let drawn = &mut units[0].drawn.borrow_mut()[stream as usize];
            self.state.rewound.push((stream as usize, *drawn));
            *drawn -= 1;
        }
        Ok(wants)
    }

    #[inline(always)]
    fn is_ready(&mut self, [unit, target]: [&Unit; 2], action: &Action, notes_draws: bool) -> Outcome<bool> {
        let args = HookArgs { notes_draws, ..HookArgs::about(unit, target, action.row_index) };
        Ok(self.consult(|rules| &mut rules.ready, Some(&action.ready), args)?.0.outputs[0] > 0.0)
    }
}
