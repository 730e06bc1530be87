//! What a skill takes of a unit's variables.

use prumo_formula::{Heap, Item};
use prumo_sim::{MappedRow, Outcome, did_you_mean};

use super::actions::Action;
use super::changes::What;
use super::hand::Cards;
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

/// A price that is always the same, of some of one number and perhaps a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FixedPrice {
    variable: VariableId,
    /// The least that will do.
    least: f64,
    spends: f64,
    /// The action's place.
    card: Option<u8>,
}

impl FixedPrice {
    /// But for its card.
    #[inline(always)]
    pub fn can_be_paid(&self, unit: &Unit) -> bool {
        unit.value_of(self.variable) >= self.least
    }

    #[inline(always)]
    pub fn pay(&self, unit: &Unit, cards: &Cards, heap: &Heap) {
        self.spend(unit);
        if let Some(card) = self.card {
            // A condition or another action's price may have read the list, which ends its count.
            cards.have_counted(unit, heap);
            unit.hand.play(card);
        }
    }

    /// Pays all but its card.
    #[inline(always)]
    pub fn spend(&self, unit: &Unit) {
        unit.gain(self.variable, -self.spends);
    }

    #[inline(always)]
    pub fn is_card(&self) -> bool {
        self.card.is_some()
    }
}

impl Combat<'_> {
    /// Finds which of a kind's actions always cost the same. A fault is left for when the action is tried.
    #[cold]
    pub(super) fn learn_prices(&mut self, unit: &Unit) -> Box<Cards> {
        let (mut cards, from) = (Cards::none_of(unit.kind.actions.len()), self.state.changes.len());
        for action in &unit.kind.actions {
            let is_fixed = action.skill.as_ref().is_none_or(|skill| {
                self.is_constant(|rules| &mut rules.cost, HookArgs::about(unit, unit, skill.row_index))
                    && self.work_out_prices(unit, skill, action).is_ok()
            });
            self.state.changes.truncate(from);
            action.is_priced.set(is_fixed);
            if let Some(price) = self.fixed_price(action, &mut cards) {
                _ = action.price.set(price);
            }
        }
        cards.into()
    }

    fn fixed_price(&self, action: &Action, cards: &mut Cards) -> Option<FixedPrice> {
        (action.is_priced.get() && action.is_unconditional()).then_some(())?;
        let mut fixed =
            FixedPrice { variable: self.roster.id_of(0), least: f64::MIN, spends: 0.0, card: None };
        let prices = action.prices.borrow();
        let (amount, card) = match *prices.as_slice() {
            [] => (None, None),
            [amount @ Price::Amount { .. }] => (Some(amount), None),
            [card] => (None, Some(card)),
            [amount @ Price::Amount { .. }, card] | [card, amount @ Price::Amount { .. }] => {
                (Some(amount), Some(card))
            }
            _ => return None,
        };
        if let Some(Price::Amount { variable, needs, spends }) = amount {
            fixed = FixedPrice { variable, least: self.arithmetic.equals_of(needs)[0], spends, card: None };
        }
        match card {
            None => Some(fixed),
            Some(Price::Items { variable, item, count: 1 }) if cards.add(action.place, variable, item) => {
                Some(FixedPrice { card: Some(action.place as u8), ..fixed })
            }
            Some(_) => None,
        }
    }

    /// The first of an action's prices that a unit cannot pay, with its place.
    pub(super) fn unpaid(&mut self, unit: &Unit, action: &Action) -> Option<(usize, Price)> {
        let heap = &mut self.roster.heap;
        action.prices.borrow().iter().copied().enumerate().find(|(_, price)| match *price {
            Price::Amount { variable, needs, .. } => self.arithmetic.less(unit.value_of(variable), needs),
            Price::Items { variable, item, count } => {
                let list = unit.item_in(variable, heap);
                heap.listed(list).iter().filter(|it| **it == item).count() < count
            }
        })
    }

    /// Fills an action's list of prices.
    #[inline(never)]
    pub(super) fn work_out_prices(&mut self, unit: &Unit, skill: &Skill, action: &Action) -> Outcome<()> {
        let (from, args) = (self.state.changes.len(), HookArgs::about(unit, unit, skill.row_index));
        let [needs, spends] = self.ask(|rules| &mut rules.cost, None, args)?;
        let mut prices = action.prices.borrow_mut();
        prices.clear();
        let (kind, variable) =
            (self.roster.variables[skill.resource].kind, self.roster.id_of(skill.resource));
        if kind == Kind::List {
            let card = self.roster.row_item(skill.row_index);
            self.add_items(unit, &mut prices, variable, card)?;
        } else {
            let needs = if needs.is_nan() { skill.cost } else { needs };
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
        Ok(())
    }

    fn add_items(
        &mut self,
        unit: &Unit,
        prices: &mut Vec<Price>,
        variable: VariableId,
        items: Item,
    ) -> Outcome<()> {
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

    pub(super) fn pay(&mut self, unit: &Unit, action: &Action) -> Outcome<()> {
        let heap = &mut self.roster.heap;
        for price in action.prices.borrow().iter() {
            match *price {
                Price::Amount { variable, spends, .. } => unit.gain(variable, -spends),
                Price::Items { variable, item, count } => {
                    // The first copies go.
                    let list = unit.item_in(variable, heap);
                    let mut kept =
                        heap.listed(list).iter().filter(|it| **it == item).count().saturating_sub(count);
                    let is_kept =
                        |it: &Item| *it != item || kept.checked_sub(1).inspect(|left| kept = *left).is_some();
                    unit.held(variable).set_item(heap.filter_back(list, is_kept));
                    self.state.collect_garbage(heap)?;
                }
            }
        }
        Ok(())
    }
}
