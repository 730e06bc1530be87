//! The values of variables in a fight: starting them, changing them, and shields.

use std::cell::Cell;

use prumo_formula::{Error, Heap, Item, number_text};
use prumo_sim::Outcome;

use super::calls::Binding;
use super::unit::Unit;
use super::variables::{Kind, Variable, VariableId};
use super::{Combat, Side};

/// A variable's value, with its bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Held {
    /// A number, or the [`Item`] of a row or a list.
    pub value: f64,
    /// Both are finite, so that no gain can overflow. The most of a list is its length.
    pub least: f64,
    pub most: f64,
}

/// A variable as a fight changes it.
#[derive(Debug, Default)]
pub(super) struct VariableCell {
    pub value: Cell<f64>,
    bounds: Cell<[f64; 2]>,
    /// Of a list: its unit's [`Hand`](super::hand::Hand) stands for it, and it may hold cards that have been played.
    pub is_counted: Cell<bool>,
}

/// One for each variable that there can be, so that no index needs checking.
#[derive(Debug)]
pub(super) struct VariableCells(pub [VariableCell; 256]);

/// What the units of a side have in common.
#[derive(Debug)]
pub(super) struct Team {
    pub side: Side,
    pub variables: VariableCells,
    /// The variables that absorb damage, in order.
    pub shields: Vec<VariableId>,
    /// Of all variables. Those that the side lacks never change from these.
    pub blanks: Vec<Held>,
    /// Of those that it has, by [`Renewal`].
    starts: [Vec<Start>; 16],
    /// Those that have formulas to ask, for their least, their most and their start.
    asked: Vec<(Start, [Binding; 3])>,
}

#[derive(Clone, Copy, Debug)]
struct Start {
    variable: VariableId,
    /// Its bit in a [`Renewal`].
    bit: u8,
    blank: Held,
}

/// Which variables start anew: a bit for a unit's own that do not last, one for those that do, and two more for its side's.
#[derive(Clone, Copy)]
pub(super) struct Renewal(u8);

impl Renewal {
    pub const NONE: Self = Self(0);
    pub const PASSING: Self = Self(1);
    pub const ALL: Self = Self(3);

    pub fn with_shared(self, shared: Self) -> Self {
        Self(self.0 | shared.0 << 2)
    }
}

impl Held {
    #[inline(always)]
    pub fn with(self, number: f64) -> Self {
        let number = if number > self.most { self.most } else { number };
        Self { value: if number < self.least { self.least } else { number }, ..self }
    }
}

impl Default for VariableCells {
    fn default() -> Self {
        Self(std::array::from_fn(|_| VariableCell::default()))
    }
}

impl VariableCell {
    #[inline(always)]
    pub fn get(&self) -> Held {
        let [least, most] = self.bounds.get();
        Held { value: self.value.get(), least, most }
    }

    #[inline(always)]
    fn start(&self, Held { value, least, most }: Held) {
        self.set_item(value.into());
        self.bounds.set([least, most]);
    }

    /// Within its bounds.
    #[inline(always)]
    pub fn set(&self, number: f64) {
        self.value.set(self.get().with(number).value);
    }

    #[inline(always)]
    pub fn set_item(&self, item: Item) {
        self.value.set(item.into());
        self.is_counted.set(false);
    }

    /// Says whether it could, which it can if the list needs no checking.
    #[inline(always)]
    pub fn set_list(&self, list: Item, heap: &Heap) -> bool {
        // The most of a row, and of a list that a side lacks, is 0.
        let fits = heap.count_scalars(list).is_some_and(|count| f64::from(count as i32) < self.get().most);
        if fits {
            self.set_item(list);
        }
        fits
    }
}

impl Team {
    pub fn new(side: Side, variables: &[Variable]) -> Self {
        let all = || variables.iter().zip(0..=u8::MAX);
        let id = |(it, index): (&Variable, u8)| VariableId { index, is_shared: it.is_shared };
        let start = |(it, index): (&Variable, u8)| Start {
            variable: id((it, index)),
            bit: 1 << (u8::from(it.lasts) + 2 * u8::from(it.is_shared)),
            blank: it.blank[side as usize],
        };
        let team = Self {
            side,
            variables: VariableCells::default(),
            blanks: variables.iter().map(|it| it.blank[side as usize]).collect(),
            shields: all().filter(|(it, _)| it.absorbs && it.sides[side as usize]).map(id).collect(),
            starts: std::array::from_fn(|due| {
                let own = all().filter(|(it, _)| it.sides[side as usize]).map(start);
                own.filter(|it| usize::from(it.bit) & due != 0).collect()
            }),
            asked: all()
                .filter(|(it, _)| it.is_asked[side as usize])
                .map(|it| (start(it), Default::default()))
                .collect(),
        };
        team.blank(&team.variables);
        team
    }

    /// For the cells of a unit that is new to the side.
    #[cold]
    pub fn blank(&self, cells: &VariableCells) {
        self.blanks.iter().zip(&cells.0).for_each(|(blank, cell)| cell.start(*blank));
    }
}

impl Unit {
    #[inline(always)]
    pub(super) fn own(&self, variable: u8) -> &VariableCell {
        &self.variables.0[usize::from(variable)]
    }

    #[inline(always)]
    pub(super) fn held(&self, variable: VariableId) -> &VariableCell {
        let cells = if variable.is_shared {
            std::hint::cold_path();
            &self.team.variables
        } else {
            &self.variables
        };
        &cells.0[usize::from(variable.index)]
    }

    #[inline(always)]
    pub(super) fn value_of(&self, variable: VariableId) -> f64 {
        self.held(variable).value.get()
    }

    #[inline(always)]
    pub(super) fn gain(&self, variable: VariableId, amount: f64) {
        let cell = self.held(variable);
        cell.set(self.arithmetic.add(cell.value.get(), amount));
    }

    /// Takes damage from its shields, and gives what is left of it.
    #[inline(always)]
    pub(super) fn absorb(&self, mut damage: f64) -> f64 {
        for shield in &self.team.shields {
            let Held { value, least, .. } = self.held(*shield).get();
            if value > 0.0 && damage > 0.0 {
                let room = if least > 0.0 { value - least } else { value };
                let taken = if room < damage { room } else { damage };
                self.held(*shield).value.set(self.arithmetic.add(value, -taken));
                damage = self.arithmetic.add(damage, -taken);
            }
        }
        damage
    }
}

impl Combat<'_> {
    /// In the order of their table.
    #[inline]
    pub(super) fn start_variables(&mut self, unit: &Unit, Renewal(due): Renewal) -> Outcome<()> {
        // All are cleared first, so that no start can read what an earlier fight left.
        let mut starts = unit.team.starts[usize::from(due & 15)].as_slice();
        if let [Start { variable: variable @ VariableId { index: 0, .. }, .. }, others @ ..] = starts {
            unit.held(*variable).start(unit.resource);
            starts = others;
        }
        starts.iter().for_each(|it| unit.held(it.variable).start(it.blank));
        let mut asked = unit.team.asked.iter().filter(|(it, _)| it.bit & due != 0);
        asked.try_for_each(|(it, bindings)| self.start_variable(unit, it.variable, bindings))
    }

    #[inline(never)]
    fn start_variable(&mut self, unit: &Unit, id: VariableId, bindings: &[Binding; 3]) -> Outcome<()> {
        let Variable { kind, given: [least, most, start], .. } = self.roster.variables[usize::from(id.index)];
        if kind != Kind::Number {
            let Some(start) = start else { return Ok(()) };
            let start = self.ask_cell(start, Some(&bindings[2]), [unit; 2])?;
            return self.store(unit, id, start.into(), true);
        }
        let blank = unit.held(id).get();
        let mut numbers = [blank.least, blank.most, blank.value];
        for ((number, given), binding) in numbers.iter_mut().zip([least, most, start]).zip(bindings) {
            let Some(given) = given else { continue };
            *number = self.ask_cell(given, Some(binding), [unit; 2])?;
            if !number.is_finite() {
                return Err(self.variable_fault(
                    unit,
                    id,
                    "Its start and its bounds must be numbers, unless its type is list or row.",
                ));
            }
        }
        let [least, most, value] = numbers;
        if least > most {
            let cause = format!("Its min, {}, is over its max, {}.", number_text(least), number_text(most));
            return Err(self.variable_fault(unit, id, &cause));
        }
        unit.held(id).start(Held { value, least, most }.with(value));
        Ok(())
    }

    #[cold]
    pub(super) fn variable_fault(&self, unit: &Unit, variable: VariableId, cause: &str) -> Error {
        let Variable { row_index, name, .. } = &self.roster.variables[usize::from(variable.index)];
        let path =
            self.roster.row(*row_index).map_or(name.to_string(), |it| it.path(self.roster.setup.project));
        Error::new(format!("{path}, for {}: {cause}", unit.kind.mapped.name))
    }
}
