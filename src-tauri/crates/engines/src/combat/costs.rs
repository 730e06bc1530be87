//! What a skill takes of a unit's variables.

use prumo_formula::{Arithmetic, Item};
use prumo_sim::{MappedRow, Outcome, did_you_mean};

use super::changes::What;
use super::held::Held;
use super::roster::Roster;
use super::scene::HookArgs;
use super::unit::Unit;
use super::variables::{Kind, VariableId};
use super::{Combat, declaration as role};

#[derive(Clone, Copy, Debug)]
pub(super) enum Price {
    Amount {
        variable: VariableId,
        needs: f64,
        spends: f64,
    },
    /// So many copies of an item in a list.
    Items {
        variable: VariableId,
        item: Item,
        count: usize,
    },
}

impl Price {
    #[inline(always)]
    pub fn can_be_paid(self, unit: &Unit, held: &[Held], arithmetic: Arithmetic) -> bool {
        match self {
            Self::Amount { variable, needs, .. } => {
                !arithmetic.less(held[unit.place_of(variable)].value, needs)
            }
            Self::Items { variable, item, count } => {
                let held = &held[unit.place_of(variable)];
                held.bits & item.bit() != 0
                    && held.items.iter().filter(|it| **it == item).nth(count - 1).is_some()
            }
        }
    }
}

impl Roster<'_> {
    /// The variable that pays for a skill. Without a table of variables, a column of that name is the project's own affair.
    pub(super) fn resource_of(&self, skill: &MappedRow) -> Outcome<usize> {
        let project = self.setup.project;
        let named = if self.setup.table("variables")?.is_some() {
            skill.role(project, &role::RESOURCE)?
        } else {
            None
        };
        let Some(wanted) = named.map(|it| it.words(project)).filter(|it| !it.is_empty()) else {
            return Ok(0);
        };
        self.variable(&wanted).filter(|it| self.variables[*it].kind != Kind::Row).ok_or_else(|| {
            let hint = did_you_mean(&wanted, self.variables.iter().map(|it| &it.name));
            skill.fault(
                project,
                &role::RESOURCE,
                format!("No variable {wanted} is a number or a list.{hint}"),
            )
        })
    }
}

impl Combat<'_> {
    /// Fills one of the roster's lists of prices.
    #[inline(never)]
    pub(super) fn work_out_prices(&mut self, unit: usize, skill: usize, list: usize) -> Outcome<()> {
        let (own, from) = (&self.roster.skills[skill], self.state.changes.len());
        let (row_index, variable, cost) = (own.row_index, own.resource, own.cost);
        let args = HookArgs::about(unit, unit, row_index);
        let [needs, spends] = self.ask(|rules| &mut rules.cost, args)?;
        let mut prices = std::mem::take(&mut self.roster.prices[list]);
        prices.clear();
        let (kind, variable) = (self.roster.variables[variable].kind, self.roster.id_of(variable));
        if kind == Kind::List {
            let card = self.roster.row_item(row_index);
            self.add_items(unit, &mut prices, variable, card)?;
        } else {
            let needs = if needs.is_nan() { cost } else { needs };
            let spends = if spends.is_nan() { needs } else { spends };
            prices.extend((needs > 0.0 || spends != 0.0).then_some(Price::Amount {
                variable,
                needs,
                spends,
            }));
        }
        for at in from..self.state.changes.len() {
            let (change, value) = self.state.changes[at];
            let What::Needs(variable) = self.roster.numbered(change).what else { continue };
            match self.roster.variables[usize::from(variable.index)].kind {
                Kind::Number => match prices.first_mut() {
                    Some(Price::Amount { variable: own, needs, spends }) if *own == variable => {
                        (*needs, *spends) = (*needs + value, *spends + value);
                    }
                    _ => prices.push(Price::Amount { variable, needs: value, spends: value }),
                },
                _ => self.add_items(unit, &mut prices, variable, value.into())?,
            }
        }
        self.state.changes.truncate(from);
        self.roster.prices[list] = prices;
        Ok(())
    }

    /// Whether a skill always costs this kind of unit the same.
    #[cold]
    pub(super) fn has_fixed_price(&mut self, unit: usize, skill: usize) -> bool {
        self.is_constant(
            |rules| &mut rules.cost,
            &HookArgs::about(unit, unit, self.roster.skills[skill].row_index),
        )
    }

    fn add_items(
        &mut self,
        unit: usize,
        prices: &mut Vec<Price>,
        variable: VariableId,
        items: Item,
    ) -> Outcome<()> {
        for item in self.roster.heap.items_of(items).map_or_else(|| vec![items], <[_]>::to_vec) {
            let Some(item) = self.storable(unit, variable.index.into(), item)? else { continue };
            let known = prices.iter_mut().find_map(|price| match price {
                Price::Items { variable: own, item: same, count } if (*own, *same) == (variable, item) => {
                    Some(count)
                }
                _ => None,
            });
            match known {
                Some(count) => *count += 1,
                None => prices.push(Price::Items { variable, item, count: 1 }),
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn can_pay(&self, unit: usize, list: usize) -> bool {
        let unit = &self.units[unit];
        self.roster.prices[list]
            .iter()
            .all(|price| price.can_be_paid(unit, &self.state.held, self.arithmetic))
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, unit: usize, list: usize) {
        let (unit, held) = (&self.units[unit], &mut self.state.held);
        for price in &self.roster.prices[list] {
            match *price {
                Price::Amount { variable, spends, .. } => {
                    let held = &mut held[unit.place_of(variable)];
                    held.set(self.arithmetic.add(held.value, -spends));
                }
                Price::Items { variable, item, count } => held[unit.place_of(variable)].take(item, count),
            }
        }
    }
}
