//! Calls the rules of a fight. Each is planned once for a pair of kinds and a skill.

use prumo_formula::{Error, Item, Output, Value, number_text};
use prumo_model::engine::{Role, Word};
use prumo_sim::{MappedRow, Outcome, PlanKey, Rule, Setup, plan_failed};

use super::Combat;
use super::roster::{NO_ROW, Roster};
use super::scene::{Dice, HookArgs, Scene};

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

/// What a row gives for a role.
#[derive(Clone, Copy, Debug)]
pub(super) enum Given {
    Fixed(Item),
    /// A place among the [`CellRules`].
    Formula(usize),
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

impl<'a> Combat<'a> {
    /// The rule, and the scene that it is to be run on.
    #[inline(always)]
    pub(super) fn staged<'s, const N: usize>(
        &'s mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &'s HookArgs,
    ) -> (&'s mut Rule<'a, N>, Scene<'s, 'a>) {
        let rule = rule(&mut self.rules);
        let (roster, units, living) = (&mut self.roster, self.units.as_mut_slice(), &self.living);
        let scene =
            Scene { roster, units, living, state: &mut self.state, time: self.time, rule: rule.name, args };
        (rule, scene)
    }

    /// The two units' kinds and the subject, which decide all of a rule's fixed inputs.
    #[inline(always)]
    pub(super) fn key(&self, &HookArgs { units, subject, is_secondary, .. }: &HookArgs) -> PlanKey {
        [self.units[units[0]].kind, self.units[units[1]].kind, 2 * subject + usize::from(is_secondary)]
    }

    /// The rule's other steps are added to the state's changes, for the caller to carry out.
    #[inline(always)]
    pub(super) fn ask<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: HookArgs,
    ) -> Outcome<[f64; N]> {
        let own = rule(&mut self.rules);
        if own.is_given() { self.ask_by(self.key(&args), rule, &args).copied() } else { Ok(own.defaults) }
    }

    /// As `ask`, but quicker: it spares the answer a copy.
    #[inline(always)]
    pub(super) fn ask_hit(&mut self, args: &HookArgs) -> Outcome<&[f64; 8]> {
        let (key, is_skill) = (self.key(args), args.subject != NO_ROW);
        self.ask_by(key, |rules| if is_skill { &mut rules.skill_hit } else { &mut rules.hit }, args)
    }

    /// A plan that fails gives no cause: the fight is then played again plainly, to find it.
    #[inline(always)]
    fn ask_by<const N: usize>(
        &mut self,
        key: PlanKey,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &HookArgs,
    ) -> Outcome<&[f64; N]> {
        if self.state.changes.is_empty() {
            self.roster.heap.clear_lists();
        }
        if self.is_plain || !rule(&mut self.rules).is_given() {
            let answer = self.ask_plainly(rule, args)?;
            self.answer[..N].copy_from_slice(&answer);
            return self.answer.first_chunk().ok_or_else(plan_failed);
        }
        let (rule, roster, state) = (rule(&mut self.rules), &mut self.roster, &mut self.state);
        let (units, living) = (self.units.as_mut_slice(), &self.living);
        let mut scene = Scene { roster, units, living, state, time: self.time, rule: rule.name, args };
        rule.run(key, &mut scene)
    }

    #[inline]
    pub(super) fn ask_cell(&mut self, given: Given, units: [usize; 3]) -> Outcome<f64> {
        let index = match given {
            Given::Fixed(item) => return Ok(item.into()),
            Given::Formula(index) => index,
        };
        let CellRule { row_index, reads, .. } = self.rules.cells[index];
        let kind = |at: usize| if reads[at] { self.units[units[at]].kind } else { 0 };
        let key = [kind(0), kind(1), kind(2)];
        let args = HookArgs { units, ..HookArgs::about(0, 0, row_index) };
        Ok(self.ask_by(key, |rules| &mut rules.cells[index].rule, &args)?[0])
    }

    /// Whether a rule's answer is always the same for these kinds.
    pub(super) fn is_constant<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &HookArgs,
    ) -> bool {
        let key = self.key(args);
        let (rule, mut scene) = self.staged(rule, args);
        rule.plan(key, &mut scene).is_none_or(|plan| plan.constant().is_some())
    }

    #[inline(never)]
    fn ask_plainly<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &HookArgs,
    ) -> Outcome<[f64; N]> {
        let (project, explains) =
            (self.roster.setup.project, self.log.as_mut().is_some_and(|log| log.count_call()));
        let (rule, mut scene) = self.staged(rule, args);
        let call = if explains { rule.call(&mut scene) } else { None };
        let trace = call.map(|call| {
            // The trace takes random numbers, which the real call must take again.
            let drawn = scene.units[args.units[0]].drawn.clone();
            let trace = call.trace(project, &mut scene);
            scene.units[args.units[0]].drawn = drawn;
            (rule.place(), trace)
        });
        let (outputs, name, declared) = (rule.run_as_written(&mut scene), rule.name, rule.outputs());
        if let (Some(probe), Ok(values)) = (&mut self.probe, &outputs) {
            probe.note_outputs(name, declared, values);
        }
        if let (Some(log), Some(_)) = (&mut self.log, &trace) {
            log.trace = trace;
        }
        outputs
    }

    pub(super) fn name_of(&self, unit: usize) -> &arcstr::ArcStr {
        &self.roster.kinds[self.units[unit].kind].mapped.name
    }

    pub fn fault(&self, rule: UnitNumber, unit: usize, cause: String) -> Error {
        self.rules.numbers[rule as usize].fault(Error::new(cause), self.name_of(unit))
    }

    #[inline(always)]
    pub fn throw(&mut self, unit: usize, dice: Dice) -> f64 {
        self.units[unit].random(dice as usize, self.roster.streams.all[dice as usize])
    }

    #[inline(always)]
    pub fn has(&self, rule: UnitNumber) -> bool {
        self.rules.numbers[rule as usize].is_given()
    }

    #[inline(always)]
    pub fn number(&mut self, rule: UnitNumber, unit: usize) -> Outcome<f64> {
        match self.roster.kinds[self.units[unit].kind].numbers[rule as usize] {
            known if known < f64::INFINITY => Ok(known),
            _ => self.ask_number(rule as usize, unit),
        }
    }

    /// Whether an answer that it has given is known to be the only one.
    #[inline]
    pub fn is_settled(&self, rule: UnitNumber, unit: usize) -> bool {
        !self.has(rule) || self.roster.kinds[self.units[unit].kind].numbers[rule as usize].is_finite()
    }

    /// The answer, if it is always the same.
    pub(super) fn fixed_number(&mut self, rule: UnitNumber, unit: usize) -> Option<f64> {
        let args = HookArgs::about(unit, unit, NO_ROW);
        self.is_constant(|rules| &mut rules.numbers[rule as usize], &args)
            .then(|| self.number(rule, unit).ok())?
    }

    #[inline(never)]
    fn ask_number(&mut self, rule: usize, unit: usize) -> Outcome<f64> {
        let (args, kind) = (HookArgs::about(unit, unit, NO_ROW), self.units[unit].kind);
        let [number] = self.ask(|rules| &mut rules.numbers[rule], args)?;
        if self.roster.kinds[kind].numbers[rule].is_nan() {
            // Infinity stands for a rule that must be asked each time.
            let is_constant = self.is_constant(|rules| &mut rules.numbers[rule], &args);
            self.roster.kinds[kind].numbers[rule] = if is_constant { number } else { f64::INFINITY };
        }
        Ok(number)
    }

    /// The whole part of a rate, and one more by the chance that the fraction gives.
    #[inline(always)]
    pub fn times(&mut self, rule: UnitNumber, unit: usize, rate: f64, dice: Dice) -> Outcome<u32> {
        if rate > MOST_IN_A_TURN {
            let cause = format!("This can be at most {MOST_IN_A_TURN}, but is {}.", number_text(rate));
            return Err(self.fault(rule, unit, cause));
        }
        let whole = (rate as i32).max(0);
        let fraction = rate - f64::from(whole);
        Ok(whole as u32 + u32::from(fraction > 0.0 && self.throw(unit, dice) < fraction))
    }

    #[inline]
    pub fn has_upkeep(&self) -> bool {
        self.rules.upkeep.is_given()
    }
}
