//! On whom an action's condition holds, and which of those is its target.

use std::rc::Rc;

use prumo_sim::Outcome;

use super::Combat;
use super::actions::{Action, OnlyTarget};
use super::calls::UNBOUND;
use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::slots::Slot;
use super::targets::Aim;
use super::unit::Unit;

impl Combat<'_> {
    /// As `target_for`, but quicker where there is no choice to make.
    #[inline(always)]
    pub(super) fn aim_with(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let only = match (action.only_target, self.state.living[unit.side.other() as usize].as_slice()) {
            (OnlyTarget::Enemy, [only]) if !only.is_out_of_reach => only,
            (OnlyTarget::Own, _) => &self.state.units[unit.index],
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

    /// The best of those on whom the condition holds, with its score.
    #[inline(never)]
    pub(super) fn target_for(&mut self, unit: &Unit, action: &Action) -> Outcome<Option<(Rc<Unit>, f64)>> {
        let is_scored = self.rules.action_score.is_given()
            || (action.target.has_usual_aim() && self.rules.target_score.is_given());
        let aim = self.aim_for(action.target);
        if !is_scored && let Some(chosen) = self.lowest_known(unit, action, aim) {
            return Ok(chosen.map(|it| (Rc::clone(it), 0.0)));
        }
        let chosen = self.best_wanted(unit, action, aim, is_scored)?;
        while let Some((stream, count)) = self.state.rewound.pop() {
            let drawn = &mut unit.drawn.borrow_mut()[stream];
            *drawn = count.max(*drawn);
        }
        Ok(chosen)
    }

    /// `None` if the aim draws, or if the condition has to be called: the order of its calls then matters.
    #[inline(always)]
    fn lowest_known(&self, unit: &Unit, action: &Action, aim: Aim) -> Option<Option<&Rc<Unit>>> {
        let side = action.target.side_for(unit).filter(|_| !matches!(aim, Aim::Random | Aim::Nearest))?;
        let is_near = |other: &Unit| action.reach == f64::INFINITY || unit.is_within(other, action.reach);
        let mut best: Option<&Rc<Unit>> = None;
        for other in &self.state.living[side as usize] {
            if (side == unit.side || !other.is_out_of_reach)
                && is_near(other)
                && best.is_none_or(|it| aim.key(other) < aim.key(it))
                && self.is_known_ready([unit, other], action)?
            {
                best = Some(other);
            }
        }
        Some(best)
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
    pub(super) fn is_known_ready(&self, [unit, target]: [&Unit; 2], action: &Action) -> Option<bool> {
        if !self.rules.ready.is_given() {
            return Some(true);
        }
        let test = action.tests[usize::from(target.bound_as & UNBOUND)].get()?;
        let args = HookArgs::about(unit, target, NO_ROW);
        Some(test.holds_for(self.state.live(test.slot, &args, &self.roster.members)))
    }

    #[inline(never)]
    fn is_ready(&mut self, [unit, target]: [&Unit; 2], action: &Action, notes_draws: bool) -> Outcome<bool> {
        let args = HookArgs { notes_draws, ..HookArgs::about(unit, target, action.row_index) };
        let is_ready = self.call(|rules| &mut rules.ready, Some(&action.ready), args)?.0.outputs[0] > 0.0;
        if let Some(plan) = self.rules.ready.plans.at(action.ready.place_for(target)) {
            action.tests[usize::from(target.bound_as)].set(plan.as_test(Slot::ANY.into()));
        }
        Ok(is_ready)
    }
}
