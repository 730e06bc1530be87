//! What a skill takes of a unit's variables.

use prumo_formula::{Arithmetic, Heap, Item};
use prumo_sim::{MappedRow, Outcome, did_you_mean};

use super::actions::Action;
use super::changes::What;
use super::roster::Roster;
use super::scene::HookArgs;
use super::skills::Skill;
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

impl Action {
    /// The first of its prices that a unit cannot pay.
    pub fn unpaid(&self, unit: &Unit, heap: &Heap, arithmetic: Arithmetic) -> Option<Price> {
        self.prices.borrow().iter().copied().find(|price| match *price {
            Price::Amount { variable, needs, .. } => arithmetic.less(unit.value_of(variable), needs),
            Price::Items { variable, item, count } => {
                heap.listed(unit.value_of(variable).into()).iter().filter(|it| **it == item).count() < count
            }
        })
    }
}

impl Combat<'_> {
    /// Fills an action's list of prices.
    #[inline(never)]
    pub(super) fn work_out_prices(&mut self, unit: &Unit, skill: &Skill, action: &Action) -> Outcome<()> {
        let (from, args) = (self.state.changes.len(), HookArgs::about(unit, unit, skill.row_index));
        let [needs, spends] = self.ask(|rules| &mut rules.cost, None, args)?;
        let mut prices = action.prices.borrow_mut();
        prices.clear();
        let (kind, variable) = (self.roster.variables[skill.resource].kind, self.roster.id_of(skill.resource));
        if kind == Kind::List {
            let card = self.roster.row_item(skill.row_index);
            self.add_items(unit, &mut prices, variable, card)?;
        } else {
            let needs = if needs.is_nan() { skill.cost } else { needs };
            let spends = if spends.is_nan() { needs } else { spends };
            prices.extend((needs > 0.0 || spends != 0.0).then_some(Price::Amount { variable, needs, spends }));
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
        Ok(())
    }

    fn add_items(&mut self, unit: &Unit, prices: &mut Vec<Price>, variable: VariableId, items: Item) -> Outcome<()> {
        for item in self.roster.heap.items_of(items).map_or_else(|| vec![items], <[_]>::to_vec) {
            let Some(item) = self.storable(unit, variable, item)? else { continue };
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
    pub(super) fn pay(&mut self, unit: &Unit, action: &Action) -> Outcome<()> {
        for price in action.prices.borrow().iter() {
            match *price {
                Price::Amount { variable, spends, .. } => unit.gain(variable, -spends, self.arithmetic),
                Price::Items { variable, item, count } => {
                    unit.put(variable, self.roster.heap.without(unit.value_of(variable).into(), item, count).into());
                    self.state.tidy(&mut self.roster.heap)?;
                }
            }
        }
        Ok(())
    }
}
