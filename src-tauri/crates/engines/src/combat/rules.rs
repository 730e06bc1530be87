//! Calls the rules of a fight. Each is planned once for a pair of kinds and a skill.

use std::cell::Cell;

use prumo_formula::{Answer, Error, Item, Output, Value, number_text};
use prumo_model::engine::{Role, Word};
use prumo_sim::{MappedRow, Outcome, PlanKey, Rule, Setup, plan_failed};

use super::Combat;
use super::members::Slot;
use super::roster::{NO_ROW, Roster};
use super::scene::{Dice, HookArgs, Scene, State};
use super::unit::Unit;

/// The most actions, attacks or steps that a unit can make in one turn.
pub(super) const MOST_IN_A_TURN: f64 = 1000.0;

pub(super) const HIT: [Output; 8] = [
    Output::number("damage", 0.0),
    Output::number("heal", 0.0),
    Output::number("attacker_heal", 0.0),
    Output::number("attacker_damage", 0.0),
    Output::token("effects"),
    Output::token("attacker_effects"),
    Output::truth("critical"),
    Output::truth("missed"),
];

/// The rules that give one number for one unit.
#[derive(Clone, Copy)]
pub(crate) enum UnitNumber {
    Actions,
    Attacks,
    Initiative,
    Interval,
    Range,
    Steps,
    EntryTime,
}

impl UnitNumber {
    pub(super) const COUNT: usize = 7;
    /// Each one's setting and output.
    const ALL: &[(&str, [Output; 1]); Self::COUNT] = &[
        ("actions_per_turn", [Output::number("actions", 1.0)]),
        ("attacks", [Output::number("attacks", 1.0)]),
        ("initiative", [Output::number("initiative", 0.0)]),
        ("interval", [Output::number("interval", 1.0)]),
        ("range", [Output::number("range", 1.0)]),
        ("steps", [Output::number("steps", 1.0)]),
        ("entry_time", [Output::number("entry_time", 0.0)]),
    ];
}

pub(super) struct Rules<'a> {
    pub hit: Rule<'a, 8>,
    pub skill_hit: Rule<'a, 8>,
    pub numbers: Vec<Rule<'a, 1>>,
    pub upkeep: Rule<'a, 1>,
    pub between_waves: Rule<'a, 1>,
    pub ready: Rule<'a, 1>,
    pub action_score: Rule<'a, 1>,
    pub target_score: Rule<'a, 1>,
    pub cost: Rule<'a, 2>,
    pub pulse: Rule<'a, 2>,
    pub combine: Rule<'a, 1>,
    pub cells: CellRules<'a>,
}

/// The formulas in the cells of variables, triggers and records.
pub(super) type CellRules<'a> = Vec<CellRule<'a>>;

pub(super) struct CellRule<'a> {
    pub rule: Rule<'a, 1>,
    row_index: usize,
    /// Which of a call's units it reads. The others' kinds need no plans of their own.
    reads: [bool; 3],
}

impl CellRule<'_> {
    /// Whether one of its plans depends on a slot alone, whoever the other unit is.
    #[inline]
    pub fn reads_only(&mut self, slot: Slot, plan: u32) -> bool {
        !self.reads[2] && self.rule.plans.at(plan).is_some_and(|it| it.reads_only(slot.into()))
    }
}

/// What a row gives for a role.
#[derive(Clone, Copy, Debug)]
pub(super) enum Given {
    Fixed(Item),
    /// A place among the [`CellRules`].
    Formula(usize),
}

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

impl<'a> Rules<'a> {
    pub fn new(setup: &Setup<'a>, cells: CellRules<'a>) -> Outcome<Self> {
        const HEAL: &[Output; 1] = &[Output::number("heal", 0.0)];
        const SCORE: &[Output; 1] = &[Output::number("score", 0.0)];
        const COST: &[Output; 2] = &[Output::number("needs", f64::NAN), Output::number("spends", f64::NAN)];
        const PULSE: &[Output; 2] = &[Output::number("damage", 0.0), Output::number("heal", 0.0)];
        let numbers = UnitNumber::ALL.iter().map(|(name, output)| Rule::new(setup, name, output));
        Ok(Self {
            hit: Rule::new(setup, "hit", const { &HIT })?,
            skill_hit: Rule::new(setup, "skill_hit", const { &HIT })?,
            numbers: numbers.collect::<Outcome<_>>()?,
            upkeep: Rule::new(setup, "upkeep", HEAL)?,
            between_waves: Rule::new(setup, "between_waves", HEAL)?,
            ready: Rule::new(setup, "ready", const { &[Output::truth("ready")] })?,
            action_score: Rule::new(setup, "action_score", SCORE)?,
            target_score: Rule::new(setup, "target_score", SCORE)?,
            cost: Rule::new(setup, "cost", COST)?,
            pulse: Rule::new(setup, "pulse", PULSE)?,
            combine: Rule::new(setup, "combine", const { &[Output::number("value", 0.0)] })?,
            cells,
        })
    }
}

impl<'a> Roster<'a> {
    /// `None` if the role is blank.
    pub(super) fn given(
        &mut self,
        (row_index, mapped): (usize, &MappedRow),
        role: &'static Role,
        (inputs, output): (&'static [Word], &'static [Output; 1]),
        cells: &mut CellRules<'a>,
    ) -> Outcome<Option<Given>> {
        let project = self.setup.project;
        Ok(Some(match mapped.role(project, role)? {
            None => return Ok(None),
            Some(Value::Formula(cell)) => {
                let rule = Rule::of_cell(&self.setup, (mapped, role, cell), inputs, output)?;
                let reads = [0, 1, 2].map(|input| rule.reads(input));
                cells.push(CellRule { rule, row_index, reads });
                Given::Formula(cells.len() - 1)
            }
            Some(value) => Given::Fixed(
                self.heap.intern(&value, project).map_err(|it| mapped.in_role(project, role, it))?,
            ),
        }))
    }
}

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
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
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
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N> + Copy,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
    ) -> Outcome<[f64; N]> {
        let own = rule(&mut self.rules);
        if !own.is_given() {
            return Ok(own.defaults);
        }
        let (answer, _, state) = self.consult(rule, binding, args)?;
        answer.changes.iter().for_each(|change| state.changes.push(*change));
        Ok(answer.outputs)
    }

    /// A rule's answer, where it lies, with the rest of the fight.
    #[inline(always)]
    pub(super) fn consult<'s, const N: usize>(
        &'s mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N> + Copy,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
    ) -> Outcome<(&'s Answer<N>, &'s mut Roster<'a>, &'s mut State)> {
        self.consult_by(rule, binding, args, |_, args| args.key())
    }

    /// As `consult`, for a cell's formula.
    #[inline(always)]
    pub(super) fn consult_cell<'s>(
        &'s mut self,
        cell: usize,
        binding: Option<&Binding>,
        units: [&Unit; 3],
    ) -> Outcome<(&'s Answer<1>, &'s mut Roster<'a>, &'s mut State)> {
        let args =
            HookArgs { units, ..HookArgs::about(units[0], units[0], self.rules.cells[cell].row_index) };
        let key = move |rules: &Rules<'a>, args: &HookArgs<'_>| {
            [0, 1, 2].map(|at| if rules.cells[cell].reads[at] { args.units[at].kind.index } else { 0 })
        };
        self.consult_by(move |rules| &mut rules.cells[cell].rule, binding, args, key)
    }

    /// A plan that fails gives no cause: the fight is then played again plainly, to find it.
    #[inline(always)]
    fn consult_by<'s, const N: usize>(
        &'s mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N> + Copy,
        binding: Option<&Binding>,
        args: HookArgs<'_>,
        key: impl Fn(&Rules<'a>, &HookArgs<'_>) -> PlanKey,
    ) -> Outcome<(&'s Answer<N>, &'s mut Roster<'a>, &'s mut State)> {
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
                state.tidy(&mut roster.heap)?;
                plan.work_out(&mut Scene { roster, state, rule: *name, args }).ok_or_else(plan_failed)?
            }
        };
        Ok((plan.answer(place).ok_or_else(plan_failed)?, roster, state))
    }

    /// Gives the place of a plan, and binds it. Where no plan is wanted, it keeps the answer instead.
    #[inline(never)]
    fn find_plan<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N> + Copy,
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
            Given::Formula(cell) => Ok(self.consult_cell(cell, binding, [unit, unit, other])?.0.outputs[0]),
        }
    }

    /// Whether a rule's answer is always the same for these kinds.
    pub(super) fn is_constant<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: HookArgs<'_>,
    ) -> bool {
        let (rule, mut scene) = self.staged(rule, args);
        rule.plan(args.key(), &mut scene).is_none_or(|plan| plan.is_constant())
    }

    #[cold]
    fn ask_plainly<const N: usize>(
        &mut self,
        pick: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N> + Copy,
        args: &HookArgs<'_>,
    ) -> Outcome<()> {
        self.state.tidy(&mut self.roster.heap)?;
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

    #[cold]
    pub fn fault(&self, rule: UnitNumber, unit: &Unit, cause: String) -> Error {
        self.rules.numbers[rule as usize].fault(Error::new(cause), &unit.kind.mapped.name)
    }

    #[inline(always)]
    pub fn throw(&self, unit: &Unit, dice: Dice) -> f64 {
        unit.draw(dice as usize, self.roster.streams.all[dice as usize], 1).advance()
    }

    #[inline(always)]
    pub fn has(&self, rule: UnitNumber) -> bool {
        self.rules.numbers[rule as usize].is_given()
    }

    #[inline(always)]
    pub fn number(&mut self, rule: UnitNumber, unit: &Unit) -> Outcome<f64> {
        match unit.kind.numbers[rule as usize].get() {
            known if known < f64::INFINITY => Ok(known),
            _ => self.ask_number(rule as usize, unit),
        }
    }

    /// Whether an answer that it has given is known to be the only one.
    #[inline]
    pub fn is_settled(&self, rule: UnitNumber, unit: &Unit) -> bool {
        !self.has(rule) || unit.kind.numbers[rule as usize].get() < f64::INFINITY
    }

    /// The answer, if it is always the same.
    pub(super) fn fixed_number(&mut self, rule: UnitNumber, unit: &Unit) -> Option<f64> {
        let args = HookArgs::about(unit, unit, NO_ROW);
        self.is_constant(|rules| &mut rules.numbers[rule as usize], args)
            .then(|| self.number(rule, unit).ok())?
    }

    #[inline(never)]
    fn ask_number(&mut self, rule: usize, unit: &Unit) -> Outcome<f64> {
        let (args, known) = (HookArgs::about(unit, unit, NO_ROW), &unit.kind.numbers[rule]);
        let [number] = self.ask(move |rules| &mut rules.numbers[rule], None, args)?;
        if known.get().is_nan() {
            // Infinity stands for a rule that must be asked each time.
            known.set(if self.is_constant(|rules| &mut rules.numbers[rule], args) {
                number
            } else {
                f64::INFINITY
            });
        }
        Ok(number)
    }

    /// How many actions or attacks a unit makes now, and whether its rate is above 0.
    #[inline(always)]
    pub fn count(&mut self, rule: UnitNumber, unit: &Unit, dice: Dice) -> Outcome<(u32, bool)> {
        match unit.kind.counts[rule as usize].get() {
            Some(count) => Ok((count, count > 0)),
            None => self.count_by_rate(rule, unit, dice),
        }
    }

    #[inline(always)]
    fn count_by_rate(&mut self, rule: UnitNumber, unit: &Unit, dice: Dice) -> Outcome<(u32, bool)> {
        let rate = self.number(rule, unit)?;
        let count = self.times(rule, unit, rate, dice)?;
        if rate == f64::from(count) && rate == unit.kind.numbers[rule as usize].get() {
            unit.kind.counts[rule as usize].set(Some(count));
        }
        Ok((count, rate > 0.0))
    }

    /// The whole part of a rate, and one more by the chance that the fraction gives.
    #[inline(always)]
    pub fn times(&self, rule: UnitNumber, unit: &Unit, rate: f64, dice: Dice) -> Outcome<u32> {
        if rate > MOST_IN_A_TURN {
            return Err(self.too_many(rule, unit, rate));
        }
        let whole = rate as u16;
        let fraction = rate - f64::from(whole);
        Ok(u32::from(whole) + u32::from(fraction > 0.0 && self.throw(unit, dice) < fraction))
    }

    #[cold]
    fn too_many(&self, rule: UnitNumber, unit: &Unit, rate: f64) -> Error {
        self.fault(rule, unit, format!("This can be at most {MOST_IN_A_TURN}, but is {}.", number_text(rate)))
    }

    #[inline]
    pub fn has_upkeep(&self) -> bool {
        self.rules.upkeep.is_given()
    }
}
