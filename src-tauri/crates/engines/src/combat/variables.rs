//! What units and sides keep count of: numbers, lists and rows.

use arcstr::ArcStr;
use prumo_formula::{Error, Item, Output, Unpacked, Value, name, number_text};
use prumo_sim::{MappedRow, Outcome};
use serde::Serialize;
use ts_rs::TS;

use super::Combat;
use super::declaration::{self as role, ONE_UNIT};
use super::roster::{NO_ROW, Roster};
use super::rules::{CellRules, Given};
use super::unit::Unit;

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
    /// By side: its value, its least and its most, before those that are given.
    blank: [[f64; 3]; 2],
}

/// One unit's or side's variable.
#[derive(Clone, Debug, Default)]
pub(super) struct Held {
    /// A number, or the [`Item`] of a row.
    pub value: f64,
    /// Both are finite, so that no gain can overflow.
    pub least: f64,
    pub most: f64,
    pub items: Vec<Item>,
    /// The [`Item::bit`] of each of the items.
    pub bits: u64,
}

/// Which variable, and whether a whole side has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VariableId {
    pub index: u8,
    pub is_shared: bool,
}

impl Unit {
    /// The place of its variable among those that are held.
    #[inline(always)]
    pub(super) fn place_of(&self, variable: VariableId) -> usize {
        self.variables_from[usize::from(variable.is_shared)] + usize::from(variable.index)
    }
}

impl Held {
    #[inline(always)]
    pub fn set(&mut self, number: f64) {
        let number = if number > self.most { self.most } else { number };
        self.value = if number < self.least { self.least } else { number };
    }

    /// Takes out so many copies of an item.
    #[inline]
    pub fn take(&mut self, item: Item, mut count: usize) {
        let (mut kept, mut bits) = (0, 0);
        for at in 0..self.items.len() {
            let own = self.items[at];
            let stays = own != item || count == 0;
            self.items[kept] = own;
            (kept, count, bits) = (
                kept + usize::from(stays),
                count - usize::from(!stays),
                bits | if stays { own.bit() } else { 0 },
            );
        }
        self.items.truncate(kept);
        self.bits = bits;
    }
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
            blank: [[0.0; 3]; 2],
        });
        for row in rows {
            let (row_index, mapped) = self.add_row(row)?;
            let variable = self.read_variable(row_index, &mapped, cells)?;
            let at = self.variable(&mapped.name).unwrap_or(self.variables.len());
            let absorbs = mapped.truth(project, &role::ABSORBS)?;
            if (at == 0 || absorbs) && variable.kind != Kind::Number {
                return Err(mapped.fault(project, &role::TYPE, "This must be a number."));
            }
            self.shields
                .extend(absorbs.then_some(VariableId { index: at as u8, is_shared: variable.is_shared }));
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
        let sides = mapped.choice(project, &role::HOLDERS, &SIDES)?.unwrap_or([true; 2]);
        let value = if kind == Kind::Row { self.row_item(NO_ROW).into() } else { 0.0 };
        Ok(Variable {
            // The bounds keep a side that lacks it at 0.
            blank: sides.map(|has_it| if has_it { [value, f64::MIN, f64::MAX] } else { [value, 0.0, 0.0] }),
            name: mapped.name.clone(),
            row_index,
            kind,
            is_shared: mapped
                .choice(project, &role::SCOPE, &[("unit", false), ("side", true)])?
                .unwrap_or(false),
            sides,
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

    #[inline]
    pub(super) fn id_of(&self, variable: usize) -> VariableId {
        VariableId { index: variable as u8, is_shared: self.variables[variable].is_shared }
    }
}

impl Combat<'_> {
    #[inline(always)]
    pub(super) fn held(&mut self, unit: usize, variable: VariableId) -> &mut Held {
        &mut self.state.held[self.units[unit].place_of(variable)]
    }

    /// Starts a unit's variables, in the order of their table. The first unit of a side starts the side's too.
    #[inline]
    pub(super) fn start_variables(
        &mut self,
        unit: usize,
        with_side: bool,
        keeps_lasting: bool,
    ) -> Outcome<()> {
        let (count, own) = (self.roster.variables.len(), &mut self.units[unit]);
        let side = own.side as usize;
        own.variables_from = [(2 + unit) * count, side * count];
        if self.state.held.len() < (3 + unit) * count {
            self.state.held.resize((3 + unit) * count, Held::default());
        }
        let is_due = |it: &Variable| (with_side || !it.is_shared) && !(keeps_lasting && it.lasts);
        // All are cleared first, so that no start can read what an earlier fight left.
        for (at, variable) in self.roster.variables.iter().enumerate().filter(|it| is_due(it.1)) {
            let held = &mut self.state.held[own.variables_from[usize::from(variable.is_shared)] + at];
            let [start, most] = own.resource;
            [held.value, held.least, held.most] = if at == 0 && variable.sides[side] {
                [start, 0.0, most.min(f64::MAX)]
            } else {
                variable.blank[side]
            };
            held.items.clear();
            held.bits = 0;
        }
        for at in 0..count {
            let variable = &self.roster.variables[at];
            if variable.sides[side] && variable.given.iter().any(Option::is_some) && is_due(variable) {
                self.start_variable(unit, at)?;
            }
        }
        Ok(())
    }

    fn start_variable(&mut self, unit: usize, at: usize) -> Outcome<()> {
        let Variable { kind, given: [least, most, start], .. } = self.roster.variables[at];
        let id = self.roster.id_of(at);
        if kind != Kind::Number {
            let Some(start) = start else { return Ok(()) };
            let start = self.ask_cell(start, [unit; 3])?;
            return self.store(unit, id, start.into(), true);
        }
        let &mut Held { least: low, most: high, value, .. } = self.held(unit, id);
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
        let held = self.held(unit, id);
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
    pub(super) fn gain(&mut self, unit: usize, variable: VariableId, amount: f64) {
        let (arithmetic, held) = (self.arithmetic, self.held(unit, variable));
        held.set(arithmetic.add(held.value, amount));
    }

    /// Adds to a list, or with `replaces` sets a list or a row. A unit on a side that lacks it is left as it is.
    pub(super) fn store(
        &mut self,
        unit: usize,
        variable: VariableId,
        item: Item,
        replaces: bool,
    ) -> Outcome<()> {
        let (own, at, one) = (&self.units[unit], usize::from(variable.index), [item]);
        let (Variable { kind, sides, .. }, held) =
            (&self.roster.variables[at], &mut self.state.held[own.place_of(variable)]);
        let (is_row, added) = (*kind == Kind::Row, self.roster.heap.items_of(item).unwrap_or(&one));
        if !sides[own.side as usize] {
            return Ok(());
        }
        if replaces || is_row {
            held.items.clear();
            held.bits = 0;
        }
        let (bits, are_rows) = added
            .iter()
            .fold((held.bits, true), |(bits, are_rows), it| (bits | it.bit(), are_rows & it.is_row()));
        if are_rows && !is_row && held.items.len() + added.len() <= MOST_ITEMS {
            held.items.extend_from_slice(added);
            held.bits = bits;
            return Ok(());
        }
        let added = added.to_vec();
        self.store_any(unit, variable, added, is_row)
    }

    fn store_any(
        &mut self,
        unit: usize,
        variable: VariableId,
        added: Vec<Item>,
        is_row: bool,
    ) -> Outcome<()> {
        let at = usize::from(variable.index);
        let added: Vec<_> =
            added.into_iter().map(|it| self.storable(unit, at, it)).collect::<Outcome<_>>()?;
        let (blank, held) = (self.roster.row_item(NO_ROW), self.held(unit, variable));
        held.items.extend(added.into_iter().flatten());
        match (is_row, held.items.len()) {
            (true, 2..) => {
                return Err(self.variable_fault(unit, at, "It holds one row, but was given a list."));
            }
            (true, _) => held.value = held.items.pop().unwrap_or(blank).into(),
            (false, ..=MOST_ITEMS) => held.bits = held.items.iter().fold(0, |bits, it| bits | it.bit()),
            (false, _) => return Err(self.variable_fault(unit, at, "A list can hold at most 10,000 items.")),
        }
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
    #[inline]
    pub(super) fn absorb(&mut self, unit: usize, mut damage: f64) -> f64 {
        for shield in &self.roster.shields {
            let held = &mut self.state.held[self.units[unit].place_of(*shield)];
            if held.value > 0.0 && damage > 0.0 {
                let room = if held.least > 0.0 { held.value - held.least } else { held.value };
                let taken = if room < damage { room } else { damage };
                (held.value, damage) =
                    (self.arithmetic.add(held.value, -taken), self.arithmetic.add(damage, -taken));
            }
        }
        damage
    }
}
