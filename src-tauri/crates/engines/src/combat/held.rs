//! The values of variables in a fight: starting them, changing them, and shields.

use prumo_formula::{Error, Item, Unpacked, Value, number_text};
use prumo_sim::Outcome;

use super::Combat;
use super::roster::NO_ROW;
use super::unit::Unit;
use super::variables::{Kind, Variable, VariableId};

const MOST_ITEMS: usize = 10_000;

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
