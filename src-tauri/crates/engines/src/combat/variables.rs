//! What units and sides keep count of: numbers, lists and rows.

use arcstr::ArcStr;
use prumo_formula::{Error, Item, Output, Spot, Unpacked, Value, name, number_text};
use prumo_sim::{MappedRow, Outcome};
use serde::Serialize;
use ts_rs::TS;

use super::declaration::{self as role, ONE_UNIT};
use super::roster::{NO_ROW, Roster};
use super::rules::{CellRules, Given};
use super::{Combat, Side};

/// The name of the resource that every unit has. Its bounds are roles of the unit's row.
const READY_MADE: &str = "mana";
const MOST_VARIABLES: usize = 256;
const MOST_ITEMS: usize = 10_000;

pub(super) const SIDES: [(&str, [bool; 2]); 3] =
    [("everyone", [true, true]), ("allies", [true, false]), ("enemies", [false, true])];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    List,
    Row,
}

/// How a replay shows a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "VariableDisplay")]
pub enum Display {
    Bar,
    Number,
    List,
    Lane,
    Hidden,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: ArcStr,
    row_index: usize,
    pub kind: Kind,
    /// A whole side has one.
    pub is_shared: bool,
    pub sides: [bool; 2],
    pub lasts: bool,
    pub display: Display,
    /// Its least, its most and its start.
    given: [Option<Given>; 3],
}

/// One unit's or side's variable.
#[derive(Clone, Debug, Default)]
pub(super) struct Held {
    /// A number, or the [`Item`] of a row.
    pub value: f64,
    pub least: f64,
    pub most: f64,
    pub items: Vec<Item>,
}

impl<'a> Roster<'a> {
    pub(super) fn read_variables(&mut self, cells: &mut CellRules<'a>) -> Outcome<()> {
        let (project, rows) = (self.setup.project, self.rows_of("variables")?);
        if rows.len() >= MOST_VARIABLES {
            return Err(self
                .setup
                .fault_in("variables", format!("There can be at most {} variables.", MOST_VARIABLES - 1)));
        }
        self.variables.push(Variable {
            name: READY_MADE.into(),
            row_index: NO_ROW,
            kind: Kind::Number,
            is_shared: false,
            sides: [true; 2],
            lasts: false,
            display: Display::Bar,
            given: [None; 3],
        });
        for row in rows {
            let (row_index, mapped) = self.add_row(row)?;
            let variable = self.read_variable(row_index, &mapped, cells)?;
            let at = self.variable(&mapped.name).unwrap_or(self.variables.len());
            let absorbs = mapped.truth(project, &role::ABSORBS)?;
            if (at == 0 || absorbs) && variable.kind != Kind::Number {
                return Err(mapped.fault(project, &role::TYPE, "This must be a number."));
            }
            self.shields.extend(absorbs.then_some(at));
            self.variables.splice(at..self.variables.len().min(at + 1), [variable]);
        }
        Ok(())
    }

    fn read_variable(
        &mut self,
        row_index: usize,
        mapped: &MappedRow,
        cells: &mut CellRules<'a>,
    ) -> Outcome<Variable> {
        let project = self.setup.project;
        if super::members::is_reserved(&mapped.name) || super::changes::is_reserved(&mapped.name) {
            let cause = format!(
                "{}: Fights use this name themselves. Give the variable another.",
                mapped.path(project)
            );
            return Err(self.setup.fault_in("variables", cause));
        }
        let kinds = [("number", Kind::Number), ("list", Kind::List), ("row", Kind::Row)];
        let kind = mapped.choice(project, &role::TYPE, &kinds)?.unwrap_or(Kind::Number);
        let mut given = [None; 3];
        for (given, role) in given.iter_mut().zip([&role::MIN, &role::MAX, &role::START]) {
            *given =
                self.given((row_index, mapped), role, (ONE_UNIT, const { &[Output::item("value")] }), cells)?;
            if given.is_some() && kind != Kind::Number && !std::ptr::eq(role, &role::START) {
                return Err(mapped.fault(project, role, "Only a number has bounds."));
            }
        }
        let displays = [
            ("bar", Display::Bar),
            ("number", Display::Number),
            ("list", Display::List),
            ("lane", Display::Lane),
            ("hidden", Display::Hidden),
        ];
        let has_bar = given[1].is_some()
            || mapped.truth(project, &role::ABSORBS)?
            || name::same(&mapped.name, READY_MADE);
        let usual = if has_bar { Display::Bar } else { Display::Number };
        Ok(Variable {
            name: mapped.name.clone(),
            row_index,
            kind,
            is_shared: mapped
                .choice(project, &role::SCOPE, &[("unit", false), ("side", true)])?
                .unwrap_or(false),
            sides: mapped.choice(project, &role::HOLDERS, &SIDES)?.unwrap_or([true; 2]),
            lasts: mapped.truth(project, &role::LASTS)?,
            display: mapped.choice(project, &role::DISPLAY, &displays)?.unwrap_or(usual),
            given,
        })
    }

    /// `unit.shield` must mean one thing.
    pub(super) fn check_variables_against(&self, unit: &MappedRow) -> Outcome<()> {
        let project = self.setup.project;
        let Some(Variable { name, .. }) =
            self.variables[1..].iter().find(|it| unit.get(project, &it.name).is_some())
        else {
            return Ok(());
        };
        let cause = format!(
            "{} has a column or a step {name}, which is also a variable. Rename one: the column could be start_{name}, and the variable's start unit.start_{name}.",
            unit.path(project)
        );
        Err(self.setup.fault_in("variables", cause))
    }

    pub(super) fn variable(&self, wanted: &str) -> Option<usize> {
        self.variables.iter().position(|it| name::same(&it.name, wanted))
    }

    /// The place of a unit's variable among those that are held.
    #[inline(always)]
    pub(super) fn held_by(&self, unit: usize, side: Side, variable: usize) -> usize {
        (if self.variables[variable].is_shared { side as usize } else { 2 + unit }) * self.variables.len()
            + variable
    }
}

impl Combat<'_> {
    #[inline(always)]
    pub(super) fn held(&mut self, unit: usize, variable: usize) -> &mut Held {
        &mut self.state.held[self.roster.held_by(unit, self.units[unit].side, variable)]
    }

    /// Starts a unit's variables, in the order of their table. The first unit of a side starts the side's too.
    #[inline]
    pub(super) fn start_variables(
        &mut self,
        unit: usize,
        with_side: bool,
        keeps_lasting: bool,
    ) -> Outcome<()> {
        let count = self.roster.variables.len();
        if self.state.held.len() < (3 + unit) * count {
            self.state.held.resize((3 + unit) * count, Held::default());
        }
        let is_due = |it: &Variable| (with_side || !it.is_shared) && !(keeps_lasting && it.lasts);
        // All are cleared first, so that no start can read what an earlier fight left.
        for at in 0..count {
            let variable = &self.roster.variables[at];
            if !is_due(variable) {
                continue;
            }
            let ([start, most], is_row) = (self.units[unit].resource, variable.kind == Kind::Row);
            let (value, least, most) = match () {
                () if at == 0 => (start, 0.0, most),
                () if is_row => (self.blank()?.into(), 0.0, 0.0),
                () => (0.0, f64::NEG_INFINITY, f64::INFINITY),
            };
            let held = self.held(unit, at);
            (held.value, held.least, held.most) = (value, least, most);
            held.items.clear();
        }
        for at in 0..count {
            let variable = &self.roster.variables[at];
            if variable.row_index != NO_ROW
                && is_due(variable)
                && variable.sides[self.units[unit].side as usize]
            {
                self.start_variable(unit, at)?;
            }
        }
        Ok(())
    }

    fn blank(&mut self) -> Outcome<Item> {
        self.roster.heap.intern(&Value::Blank(Spot::NOWHERE), self.roster.setup.project)
    }

    fn start_variable(&mut self, unit: usize, at: usize) -> Outcome<()> {
        let Variable { kind, given: [least, most, start], .. } = self.roster.variables[at];
        if kind != Kind::Number {
            let Some(start) = start else { return Ok(()) };
            let start = self.ask_cell(start, [unit; 3])?;
            return self.store(unit, at, start.into(), true);
        }
        let &mut Held { least: low, most: high, value, .. } = self.held(unit, at);
        let mut numbers = [low, high, value];
        for (number, given) in numbers.iter_mut().zip([least, most, start]) {
            let Some(given) = given else { continue };
            *number = self.ask_cell(given, [unit; 3])?;
            if !number.is_finite() {
                return Err(self.variable_fault(unit, at, "Its start and its bounds must be numbers."));
            }
        }
        let [least, most, value] = numbers;
        if least > most {
            let cause = format!("Its min, {}, is over its max, {}.", number_text(least), number_text(most));
            return Err(self.variable_fault(unit, at, &cause));
        }
        let held = self.held(unit, at);
        (held.least, held.most, held.value) = (least, most, value.clamp(least, most));
        Ok(())
    }

    #[cold]
    fn variable_fault(&self, unit: usize, variable: usize, cause: &str) -> Error {
        let Variable { row_index, name, .. } = &self.roster.variables[variable];
        let path =
            self.roster.row(*row_index).map_or(name.to_string(), |it| it.path(self.roster.setup.project));
        Error::new(format!("{path}, for {}: {cause}", self.name_of(unit)))
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, unit: usize, variable: usize, amount: f64) {
        let (arithmetic, held) = (self.arithmetic, self.held(unit, variable));
        held.value = bounded(arithmetic.add(held.value, amount), held);
    }

    /// Adds to a variable, or with `replaces` sets it. A unit on a side that lacks the variable is left as it is.
    #[inline]
    pub(super) fn store(&mut self, unit: usize, variable: usize, item: Item, replaces: bool) -> Outcome<()> {
        let Variable { kind, sides, .. } = self.roster.variables[variable];
        match kind {
            _ if !sides[self.units[unit].side as usize] => {}
            Kind::Number if replaces => {
                let held = self.held(unit, variable);
                held.value = bounded(item.into(), held);
            }
            Kind::Number => self.gain(unit, variable, item.into()),
            _ => return self.store_items(unit, variable, item, replaces),
        }
        Ok(())
    }

    fn store_items(&mut self, unit: usize, variable: usize, item: Item, replaces: bool) -> Outcome<()> {
        let mut items = std::mem::take(&mut self.held(unit, variable).items);
        let is_row = self.roster.variables[variable].kind == Kind::Row;
        items.truncate(if replaces || is_row { 0 } else { items.len() });
        let start = items.len();
        items.extend_from_slice(self.roster.heap.items_of(item).unwrap_or(&[item]));
        let is_plain = |item: &Item| matches!(self.roster.heap.interned(*item), Some(Value::Row(_)));
        if !items[start..].iter().all(is_plain) {
            let added: Vec<_> =
                items.drain(start..).map(|it| self.storable(unit, variable, it)).collect::<Outcome<_>>()?;
            items.extend(added.into_iter().flatten());
        }
        if items.len() > if is_row { 1 } else { MOST_ITEMS } {
            let cause = if is_row {
                "It holds one row, but was given a list."
            } else {
                "A list can hold at most 10,000 items."
            };
            return Err(self.variable_fault(unit, variable, cause));
        }
        if is_row {
            self.held(unit, variable).value = items.pop().map_or_else(|| self.blank(), Ok)?.into();
        }
        self.held(unit, variable).items = items;
        Ok(())
    }

    /// A rule's `skill` is kept as its row, and a blank not at all.
    pub(super) fn storable(&mut self, unit: usize, variable: usize, item: Item) -> Outcome<Option<Item>> {
        let value = self.roster.heap.interned(item);
        match (value, value.and_then(|it| self.roster.row_behind(it))) {
            (_, Some(row)) => self.roster.heap.intern(&Value::Row(row), self.roster.setup.project).map(Some),
            (Some(Value::Blank(_)), _) => Ok(None),
            _ if self.roster.heap.items_of(item).is_some() || item.unpack() == Unpacked::Missing => {
                Err(self.variable_fault(unit, variable, "It cannot hold a list inside a list."))
            }
            _ => Ok(Some(item)),
        }
    }

    /// Takes damage from a unit's shields, and gives what is left of it.
    pub(super) fn absorb(&mut self, unit: usize, mut damage: f64) -> f64 {
        for at in 0..self.roster.shields.len() {
            let (arithmetic, held) = (self.arithmetic, self.held(unit, self.roster.shields[at]));
            let taken = damage.min(held.value - held.least.max(0.0)).max(0.0);
            (held.value, damage) = (arithmetic.add(held.value, -taken), arithmetic.add(damage, -taken));
        }
        damage
    }
}

/// A number that has overflowed stays finite, as all numbers in formulas are.
#[inline(always)]
fn bounded(number: f64, held: &Held) -> f64 {
    let number = if number > held.most { held.most } else { number };
    (if number < held.least { held.least } else { number }).clamp(f64::MIN, f64::MAX)
}
