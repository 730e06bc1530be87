//! Calls the rules of a fight. Each is planned once for a pair of kinds and a skill.

use std::cell::Cell;

use prumo_formula::Answer;
use prumo_sim::{Outcome, PlanKey, Rule, plan_failed};

use super::Combat;
use super::roster::Roster;
use super::rules::{Given, Rules};
use super::scene::{Dice, HookArgs, Scene, State};
use super::unit::Unit;

/// The plans of one rule for one kind of unit and one subject, by the other unit's kind. Later kinds are looked up.
#[derive(Clone, Debug)]
pub(super) struct Binding([Cell<u32>; 16]);

/// The last place, which stays empty.
pub(super) const UNBOUND: u8 = 15;

impl Binding {
    /// That of no plan, unless one is bound.
    pub fn place_for(&self, other: &Unit) -> u32 {
        self.0[usize::from(other.bound_as & UNBOUND)].get()
    }
}

impl Default for Binding {
    fn default() -> Self {
        Self([u32::MAX; 16].map(Cell::new))
    }
}

/// Picks one of the rules.
pub(super) trait Pick<'a, const N: usize>:
    Copy + for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>
{
}
impl<'a, const N: usize, F: Copy + for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>> Pick<'a, N> for F {}

/// An answer, with what its caller can change while it holds that.
type Called<'s, 'a, const N: usize> = (&'s Answer<N>, &'s mut Roster<'a>, &'s mut State);

impl HookArgs<'_> {
    /// The two units' kinds and the subject, which decide all of a rule's fixed inputs.
    #[inline(always)]
    pub fn key(&self) -> PlanKey {
        [
            self.units[0].kind.index,
            self.units[1].kind.index,
            2 * self.subject + usize::from(self.is_secondary),
        ]
    }
}

impl<'a> Combat<'a> {
    /// The rule, and the scene that it is to be run on.
    #[inline(always)]
    pub(super) fn staged<'s, const N: usize>(
        &'s mut self,
        rule: impl Pick<'a, N>,
        args: HookArgs<'s>,
    ) -> (&'s mut Rule<'a, N>, Scene<'s, 'a>) {
        let rule = rule(&mut self.rules);
        let scene = Scene { roster: &mut self.roster, state: &mut self.state, rule: rule.name, args };
        (rule, scene)
    }

    /// The rule's other steps are added to the state's changes, for the caller to carry out.
    #[inline(always)]
    pub(super) fn ask<const N: usize>(
        &mut self,
        rule: impl Pick<'a, N>,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
    ) -> Outcome<[f64; N]> {
        let own = rule(&mut self.rules);
        if !own.is_given() {
            return Ok(own.defaults);
        }
        let (answer, _, state) = self.call(rule, binding, args)?;
        answer.changes.iter().for_each(|change| state.changes.push(*change));
        Ok(answer.outputs)
    }

    /// As `ask`, but it lends the answer, and copies nothing.
    #[inline(always)]
    pub(super) fn call<'s, const N: usize>(
        &'s mut self,
        rule: impl Pick<'a, N>,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
    ) -> Outcome<Called<'s, 'a, N>> {
        self.call_by(rule, binding, args, |_, args| args.key())
    }

    /// As `call`, for a cell's formula.
    #[inline(always)]
    pub(super) fn call_cell<'s>(
        &'s mut self,
        cell: usize,
        binding: Option<&Binding>,
        units: [&Unit; 3],
    ) -> Outcome<Called<'s, 'a, 1>> {
        let args =
            HookArgs { units, ..HookArgs::about(units[0], units[0], self.rules.cells[cell].row_index) };
        let key = move |rules: &Rules<'a>, args: &HookArgs<'_>| {
            [0, 1, 2].map(|at| if rules.cells[cell].reads[at] { args.units[at].kind.index } else { 0 })
        };
        self.call_by(move |rules| &mut rules.cells[cell].rule, binding, args, key)
    }

    /// A plan that fails gives no cause: the fight is then played again plainly, to find it.
    #[inline(always)]
    fn call_by<'s, const N: usize>(
        &'s mut self,
        rule: impl Pick<'a, N>,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
        key: impl Fn(&Rules<'a>, &HookArgs<'_>) -> PlanKey,
    ) -> Outcome<Called<'s, 'a, N>> {
        let bound = binding.map(|it| &it.0[usize::from(args.units[2].bound_as & UNBOUND)]);
        let index = match bound.map(Cell::get) {
            Some(index) if rule(&mut self.rules).plans.at(index).is_some() => Some(index),
            _ => {
                std::hint::cold_path();
                self.find_plan(rule, bound, &{ args }, key)?
            }
        };
        let (rule, roster, state) = (rule(&mut self.rules), &mut self.roster, &mut self.state);
        let Some(index) = index else {
            return Ok((&rule.kept, roster, state));
        };
        let (name, plan) = (&rule.name, rule.plans.at(index).ok_or_else(plan_failed)?);
        let place = match plan.look_up(&mut Scene { roster, state, rule: "", args }) {
            Some(place) => place,
            // A scene of its own, so that the other can stay in registers.
            None => {
                state.collect_garbage(&mut roster.heap)?;
                plan.work_out(&mut Scene { roster, state, rule: name, args }).ok_or_else(plan_failed)?
            }
        };
        Ok((plan.answer(place).ok_or_else(plan_failed)?, roster, state))
    }

    /// Gives the place of a plan, and binds it. Where no plan is wanted, it keeps the answer instead.
    #[inline(never)]
    fn find_plan<const N: usize>(
        &mut self,
        rule: impl Pick<'a, N>,
        bound: Option<&Cell<u32>>,
        args: &HookArgs<'_>,
        key: impl Fn(&Rules<'a>, &HookArgs<'_>) -> PlanKey,
    ) -> Outcome<Option<u32>> {
        if self.is_plain || !rule(&mut self.rules).is_given() {
            return self.ask_plainly(rule, args).map(|()| None);
        }
        let key = key(&self.rules, args);
        let add = |this: &mut Self| {
            let (rule, mut scene) = this.staged(rule, *args);
            rule.add_plan(key, &mut scene)
        };
        let index = rule(&mut self.rules).index_of(key).or_else(|| add(self)).ok_or_else(plan_failed)?;
        bound.into_iter().filter(|_| args.units[2].bound_as != UNBOUND).for_each(|it| it.set(index));
        Ok(Some(index))
    }

    /// For a cell about a unit and the other one, whose formula changes nothing.
    #[inline(always)]
    pub(super) fn ask_cell(
        &mut self,
        given: Given,
        binding: Option<&Binding>,
        [unit, other]: [&Unit; 2],
    ) -> Outcome<f64> {
        match given {
            Given::Fixed(item) => Ok(item.into()),
            Given::Formula(cell) => Ok(self.call_cell(cell, binding, [unit, unit, other])?.0.outputs[0]),
        }
    }

    /// Whether a rule's answer is always the same for these kinds.
    pub(super) fn is_constant<const N: usize>(&mut self, rule: impl Pick<'a, N>, args: HookArgs<'_>) -> bool {
        let (rule, mut scene) = self.staged(rule, args);
        rule.plan(args.key(), &mut scene).is_none_or(|plan| plan.is_constant())
    }

    #[cold]
    fn ask_plainly<const N: usize>(&mut self, pick: impl Pick<'a, N>, args: &HookArgs<'_>) -> Outcome<()> {
        self.state.collect_garbage(&mut self.roster.heap)?;
        let (project, explains) =
            (self.roster.setup.project, self.log.as_mut().is_some_and(|log| log.count_call()));
        let (rule, mut scene) = self.staged(pick, *args);
        let call = if explains { rule.call(&mut scene) } else { None };
        let trace = call.map(|call| {
            // The trace takes random numbers, which the real call must take again.
            let drawn = args.units[0].drawn.borrow().clone();
            let trace = call.trace(project, &mut scene);
            args.units[0].drawn.replace(drawn);
            (rule.place(), trace)
        });
        let (answer, name, declared) = (rule.answer_as_written(&mut scene), rule.name, rule.outputs());
        if let (Some(log), Some(_)) = (&mut self.log, &trace) {
            log.trace = trace;
        }
        let answer = answer?;
        self.probe.iter_mut().for_each(|probe| probe.note_outputs(name, declared, &answer.outputs));
        pick(&mut self.rules).kept = answer;
        Ok(())
    }

    #[inline(always)]
    pub fn throw(&self, unit: &Unit, dice: Dice) -> f64 {
        unit.draw(dice as usize, self.roster.streams.all[dice as usize], 1).advance()
    }

    #[inline]
    pub fn has_upkeep(&self) -> bool {
        self.rules.upkeep.is_given()
    }
}
