//! The rules of a fight, with their outputs.

use prumo_formula::{Item, Output, Plan, Value};
use prumo_model::engine::{Role, Word};
use prumo_sim::{MappedRow, Outcome, Rule, Setup};

use super::roster::Roster;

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
    pub row_index: usize,
    /// Which of a call's units it reads. The others' kinds need no plans of their own.
    pub reads: [bool; 3],
}

impl<'a> CellRule<'a> {
    /// One of its plans, if that serves whoever the other unit is.
    #[inline]
    pub fn plan_for_all(&mut self, place: u32) -> Option<&Plan<'a, 1>> {
        self.rule.plans.at(place).filter(|_| !self.reads[2]).map(|it| &*it)
    }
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
