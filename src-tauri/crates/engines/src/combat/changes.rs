//! The steps of a rule that change a fight, besides its fixed outputs: what their names mean, and doing them.

use std::rc::Rc;

use prumo_formula::{Error, Heap, Output, Program, Value, World, name};
use prumo_sim::{MappedRow, Outcome, did_you_mean};

use super::roster::Roster;
use super::rules::{HIT, MOST_IN_A_TURN, UnitNumber};
use super::scene::Dice;
use super::unit::Unit;
use super::variables::{Kind, READY_MADE, VariableId};
use super::{Combat, EventKind, Status};
use crate::place_in;
use crate::wiring::Wiring;

/// Whatever can stand before a variable's name in a step's.
pub(super) const VARIABLE_PREFIXES: &[&str] =
    &["", "set_", "attacker_", "set_attacker_", "defender_", "set_defender_", "unit_", "set_unit_", "needs_"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    Gain(VariableId),
    Set(VariableId),
    /// Of a list or a row, with whether they take the place of what it holds.
    Store(VariableId, bool),
    Needs(VariableId),
    Damage,
    Heal,
    Effects,
    RemoveEffects,
    UseSkill,
    Attacks,
    Summons,
    Leaves,
    Switches,
    HitDamage,
    CountsAs,
    Retarget,
    IgnoresShields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    /// 0 for the rule's first unit, and 1 for its second.
    pub which: u8,
    pub what: What,
}

/// A change's number is its place in the roster's list. That of one to a number or a list also says all that it does,
/// since looking that up takes longer than doing it.
const PLACE: u32 = 0xffff;
/// It does more than add to a number, or set one.
pub(super) const NO_SUM: u32 = 1 << 16;
const SETS: u32 = 1 << 17;
const IS_SECOND: u32 = 1 << 18;
const IS_SHARED: u32 = 1 << 19;
const SETS_LIST: u32 = 1 << 20;
pub(super) const PIERCES: u32 = 1 << 21;
const VARIABLE_AT: u32 = 24;

/// Adds 0 to the variable that every unit has.
pub(super) const NO_CHANGE: (u32, f64) = (0, 0.0);

impl Change {
    fn number(self, place: usize) -> u32 {
        let (variable, does) = match self.what {
            What::Gain(variable) => (variable, 0),
            What::Set(variable) => (variable, SETS),
            What::Store(variable, true) => (variable, NO_SUM | SETS_LIST),
            What::IgnoresShields => return place as u32 | NO_SUM | PIERCES,
            _ => return place as u32 | NO_SUM,
        };
        let whose = (u32::from(self.which) * IS_SECOND) | (u32::from(variable.is_shared) * IS_SHARED);
        place as u32 | does | whose | u32::from(variable.index) << VARIABLE_AT
    }
}

/// The unit and the variable that a change is to.
#[inline(always)]
fn changed(change: u32, [first, second]: [&Unit; 2]) -> (&Unit, VariableId) {
    let variable = VariableId { index: (change >> VARIABLE_AT) as u8, is_shared: change & IS_SHARED != 0 };
    (std::hint::select_unpredictable(change & IS_SECOND == 0, first, second), variable)
}

#[inline(always)]
pub(super) fn do_sum((change, value): (u32, f64), units: [&Unit; 2]) {
    match changed(change, units) {
        (unit, variable) if change & SETS == 0 => unit.gain(variable, value),
        (unit, variable) => unit.held(variable).set(value),
    }
}

/// Does a change if it is a sum, or sets a list that needs no checking. Says whether it did.
#[inline(always)]
pub(super) fn do_at_once((change, value): (u32, f64), units: [&Unit; 2], heap: &Heap) -> bool {
    if change & NO_SUM == 0 {
        do_sum((change, value), units);
        return true;
    }
    let (unit, variable) = changed(change, units);
    change & SETS_LIST != 0 && unit.held(variable).set_list(value.into(), heap)
}

type Deeds = &'static [(&'static str, What)];

const REMOVE_EFFECTS: (&str, What) = ("remove_effects", What::RemoveEffects);
const IGNORES_SHIELDS: (&str, What) = ("ignores_shields", What::IgnoresShields);
const SWITCHES: (&str, What) = ("switches", What::Switches);
const OF_HIT: Deeds = &[REMOVE_EFFECTS, IGNORES_SHIELDS, SWITCHES, ("retarget", What::Retarget)];
const OF_TRIGGER: Deeds = &[
    ("damage", What::Damage),
    ("heal", What::Heal),
    ("effects", What::Effects),
    REMOVE_EFFECTS,
    ("summons", What::Summons),
    ("leaves", What::Leaves),
    // From here on, the trigger's unit does it to the target.
    ("use_skill", What::UseSkill),
    ("attacks", What::Attacks),
    SWITCHES,
    IGNORES_SHIELDS,
    ("hit_damage", What::HitDamage),
    ("counts_as", What::CountsAs),
];

/// Each prefix that a rule's steps can have, with the unit that it means, whether variables can follow, and what else.
fn prefixes(rule: &str) -> &'static [(&'static str, u8, bool, Deeds)] {
    match rule {
        "hit" | "skill_hit" => {
            &[("attacker_", 0, true, &[REMOVE_EFFECTS]), ("defender_", 1, true, &[]), ("", 1, false, OF_HIT)]
        }
        "upkeep" => &[("", 1, true, &[])],
        "pulse" => &[("", 1, true, &[IGNORES_SHIELDS])],
        "then" | "between_waves" => {
            const { &[("", 1, true, OF_TRIGGER), ("unit_", 0, true, OF_TRIGGER.split_at(6).0)] }
        }
        _ => &[],
    }
}

/// All that a rule's steps can be called, besides its fixed outputs.
fn steps_of<'v>(rule: &str, variables: impl Iterator<Item = &'v str> + Clone) -> Vec<String> {
    let mut steps: Vec<String> =
        variables.clone().filter(|_| rule == "cost").map(|it| format!("needs_{it}")).collect();
    for (prefix, _, has_variables, deeds) in prefixes(rule) {
        steps.extend(deeds.iter().map(|(it, _)| format!("{prefix}{it}")));
        let variables = variables.clone().filter(|_| *has_variables);
        steps.extend(variables.flat_map(|it| ["", "set_"].map(|set| format!("{set}{prefix}{it}"))));
    }
    steps
}

pub(super) fn step_names(wiring: &Wiring<'_>, rule: &str) -> Vec<String> {
    let rows = wiring.parts_of("variable").flat_map(|it| it.table.rows()).map(|it| it.key.as_str());
    steps_of(rule, [READY_MADE].into_iter().chain(rows))
}

pub(super) fn is_reserved(wanted: &str) -> bool {
    OF_TRIGGER.iter().chain(OF_HIT).any(|(it, _)| name::same(it, wanted))
}

impl Roster<'_> {
    /// What a step of a rule changes, if anything.
    pub(super) fn meaning(&self, rule: &str, step: &str) -> Option<Change> {
        let step = name::fold(step);
        let variable = |name: &str| self.variable(name).map(|it| self.id_of(it));
        if rule == "cost" {
            return Some(Change { which: 0, what: What::Needs(variable(step.strip_prefix("needs_")?)?) });
        }
        prefixes(rule).iter().find_map(|&(prefix, which, has_variables, deeds)| {
            let of = |step: &str| variable(step.strip_prefix(prefix).filter(|_| has_variables)?);
            let deed = || deeds.iter().find(|(it, _)| step.strip_prefix(prefix) == Some(it)).map(|it| it.1);
            let set = || of(step.strip_prefix("set_")?).map(What::Set);
            Some(Change { which, what: of(&step).map(What::Gain).or_else(deed).or_else(set)? })
        })
    }

    /// A step that nothing reads and that changes nothing is misspelt.
    pub(super) fn check_steps<'s>(
        &self,
        rule: &str,
        mut unread: impl Iterator<Item = &'s str>,
    ) -> Outcome<()> {
        let Some(step) = unread.find(|it| self.meaning(rule, it).is_none()) else { return Ok(()) };
        let known = steps_of(rule, self.variables.iter().map(|it| it.name.as_str()));
        let hint = did_you_mean(step, known);
        Err(Error::new(format!(
            "The step {step} does nothing: it is no variable and no output, and no later line reads it.{hint}"
        )))
    }

    /// A hit may have idle steps, so only one that is plainly meant for a variable counts as misspelt.
    fn check_hit_steps(&self, program: &Program) -> Outcome<()> {
        let is_for_variable = |step: &&str| {
            !HIT.iter().any(|it| name::same(&it.name, step))
                && ["attacker_", "defender_", "set_"].iter().any(|it| name::fold(step).starts_with(it))
        };
        self.check_steps("hit", program.unread_steps().filter(is_for_variable))
    }

    /// A skill's hit is often a formula in one of its cells.
    pub(super) fn check_cells_of(&self, skill: &MappedRow) -> Outcome<()> {
        let project = self.setup.project;
        for column in if self.variables.len() > 1 { skill.names(project) } else { Vec::new() } {
            if let Some(Ok(Value::Formula(cell))) = skill.get(project, &column)
                && let Some((program, _)) = project.cell_formula(cell)
            {
                let place = |error| Error::new(format!("{}.{column}: {error}", skill.path(project)));
                self.check_hit_steps(program).map_err(place)?;
            }
        }
        Ok(())
    }

    pub(super) fn change(&mut self, rule: &str, step: &str) -> Option<(u32, Output)> {
        let mut change = self.meaning(rule, step)?;
        let is_number = |id: VariableId| self.variables[usize::from(id.index)].kind == Kind::Number;
        change.what = match change.what {
            What::Gain(id) if !is_number(id) => What::Store(id, false),
            What::Set(id) if !is_number(id) => What::Store(id, true),
            other => other,
        };
        let output = match change.what {
            What::Store(..) => Output::item(""),
            What::Needs(id) if !is_number(id) => Output::item(""),
            What::CountsAs => Output::token(""),
            What::Effects | What::RemoveEffects | What::UseSkill | What::Summons => {
                Output::token("").unless_zero()
            }
            What::Leaves | What::Switches | What::Retarget | What::IgnoresShields => {
                Output::truth("").unless_zero()
            }
            What::Set(_) | What::Needs(_) | What::HitDamage => Output::number("", 0.0),
            What::Gain(_) | What::Damage | What::Heal | What::Attacks => {
                Output::number("", 0.0).unless_zero()
            }
        };
        Some((change.number(place_in(&mut self.changes, change)), output))
    }

    #[inline(always)]
    pub(super) fn numbered(&self, change: u32) -> Change {
        self.changes[(change & PLACE) as usize]
    }

    /// The number for the rows that a step gives. 0 stands for none.
    pub(super) fn token(&mut self, rule: &str, step: &str, value: &Value) -> Outcome<usize> {
        match self.meaning(rule, step).map(|it| it.what) {
            Some(What::UseSkill) => match self.rows_in(value, Some(("skills", self.skill_table)))?.as_slice()
            {
                [] => Ok(0),
                [skill] => self.read_skill(*skill, None).map(|it| it + 1),
                _ => Err(Error::new("Expected one skill, but found several.")),
            },
            Some(What::Summons) => {
                let rows = self.rows_in(value, None)?;
                Ok(place_in(&mut self.summons, rows) + 1)
            }
            _ => self.effect_list(value),
        }
    }
}

impl Combat<'_> {
    /// Refuses the steps that can only be misspelt. Where there are no variables to misspell, idle steps are only warned of.
    pub(super) fn check_rules(&self) -> Outcome<()> {
        let (rules, roster) = (&self.rules, &self.roster);
        let check = |rule: &str, program: Option<&Program>, outputs: &[&str]| {
            let unread = program.into_iter().flat_map(Program::unread_steps);
            let others = unread.filter(|step| !outputs.iter().any(|it| name::same(it, step)));
            roster.check_steps(rule, others).map_err(|error| roster.setup.in_setting(error, rule))
        };
        check("between_waves", rules.between_waves.program(), &[])?;
        if roster.variables.len() == 1 {
            return Ok(());
        }
        check("upkeep", rules.upkeep.program(), &["heal"])?;
        check("pulse", rules.pulse.program(), &["damage", "heal"])?;
        check("cost", rules.cost.program(), &["needs", "spends"])?;
        [&rules.hit, &rules.skill_hit].into_iter().try_for_each(|rule| {
            let checked = rule.program().map_or(Ok(()), |it| roster.check_hit_steps(it));
            checked.map_err(|error| roster.setup.in_setting(error, rule.name))
        })
    }

    /// Whether the changes from a place on have one that is true.
    #[inline]
    pub(super) fn says(&self, from: usize, what: What) -> bool {
        self.state.changes[from..]
            .iter()
            .any(|(change, value)| self.roster.numbered(*change).what == what && *value != 0.0)
    }

    /// Does the changes to variables from a place on. Says whether there are others.
    #[inline(always)]
    pub(super) fn change_variables(&mut self, from: usize, units: [&Unit; 2]) -> Outcome<bool> {
        let mut has_others = false;
        for at in from..self.state.changes.len() {
            let (change, value) = self.state.changes[at];
            if do_at_once((change, value), units, &self.roster.heap) {
                continue;
            }
            if let Change { which, what: What::Store(variable, replaces) } = self.roster.numbered(change) {
                self.store(units[usize::from(which & 1)], variable, value.into(), replaces)?;
            } else {
                has_others = true;
            }
        }
        Ok(has_others)
    }

    /// The unit and the row that the damage and the healing of these changes count for.
    pub(super) fn credited(
        &self,
        from: usize,
        [unit, target]: [&Unit; 2],
        row_index: usize,
    ) -> (Rc<Unit>, usize) {
        let is_it = |it: &&(u32, f64)| self.roster.numbered(it.0).what == What::CountsAs;
        let Some((_, list)) = self.state.changes[from..].iter().find(is_it) else {
            return (self.unit(unit.index), row_index);
        };
        let borne = |effect: &usize| target.effects.borrow().iter().find(|it| it.effect == *effect).copied();
        let found = self.roster.effect_lists[*list as usize].iter().find_map(borne);
        let (source, row_index) = found
            .map_or((target.index, row_index), |it| (it.source, self.roster.effects[it.effect].row_index));
        (self.unit(source), row_index)
    }

    /// Does the other changes from a place on, in the order in which they are written.
    pub(super) fn carry_out(&mut self, from: usize, units: [&Unit; 2], row_index: usize) -> Outcome<()> {
        let ([unit, target], pierces) = (units, self.says(from, What::IgnoresShields));
        let (source, row_index) = self.credited(from, units, row_index);
        let aimed = (target.index != unit.index).then_some(target);
        for at in from..self.state.changes.len() {
            let (change, value) = self.state.changes[at];
            let Change { which, what } = self.roster.numbered(change);
            let whom = units[usize::from(which & 1)];
            match what {
                What::HitDamage => self.state.event.damage = value.max(0.0),
                _ if value <= 0.0 => {}
                What::Damage => self.hurt(&source, whom, row_index, value, pierces)?,
                What::Heal => self.restore(&source, whom, row_index, value)?,
                What::Effects => self.put_on(unit, whom, value as usize)?,
                What::RemoveEffects => self.take_off(unit, whom, value as usize)?,
                What::UseSkill => self.use_skill_freely(unit, aimed, value as usize - 1)?,
                What::Attacks => {
                    let count =
                        self.times(UnitNumber::Attacks, unit, value.min(MOST_IN_A_TURN), Dice::Attacks)?;
                    self.strike(unit, aimed.map(|it| self.unit(it.index)), f64::INFINITY, count)?;
                }
                What::Summons => self.summon(whom, &self.roster.summons[value as usize - 1].clone())?,
                What::Leaves => self.leave(whom)?,
                What::Switches => self.switch(unit, target)?,
                What::Gain(_)
                | What::Set(_)
                | What::Store(..)
                | What::Needs(_)
                | What::CountsAs
                | What::Retarget
                | What::IgnoresShields => {}
            }
        }
        Ok(())
    }

    /// Healing that is no hit's. It brings a fallen unit back.
    pub(super) fn restore(
        &mut self,
        source: &Unit,
        target: &Unit,
        row_index: usize,
        heal: f64,
    ) -> Outcome<()> {
        if target.status.get() == Status::Left {
            return Ok(());
        }
        let healed = target.heal(heal, source.sources.of(row_index));
        if healed > 0.0 {
            self.note(source, target, |roster| EventKind::Heals { cause: roster.title(row_index), healed });
        }
        self.settle(target, source)?;
        self.after_healing(source, target, row_index, healed)
    }
}
