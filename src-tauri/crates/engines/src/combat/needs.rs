//! Tells at once which of many actions a unit can pay for. Most of a deck is not in the hand.

use prumo_formula::{Arithmetic, Heap, Item};

use super::costs::Price;
use super::unit::Unit;
use super::variables::VariableId;

/// Some of up to 64 actions, a bit each.
type Actions = u64;

/// The fixed prices of up to 64 actions, by what they ask for.
#[derive(Debug)]
pub(super) struct Needs {
    all: Actions,
    /// A variable, the least of it that will do, and the actions that need that.
    amounts: Vec<(VariableId, f64, Actions)>,
    lists: Vec<ListNeeds>,
}

#[derive(Debug)]
struct ListNeeds {
    variable: VariableId,
    /// Those that need none of its items.
    others: Actions,
    /// By [`Item::hash`]: an item, and the actions that need it.
    items: Box<[(Item, Actions); 256]>,
}

impl Needs {
    pub fn for_actions(count: usize) -> Vec<Self> {
        let all = |first: usize| Actions::MAX >> 64usize.saturating_sub(count - first);
        (0..count).step_by(64).map(|first| Self { all: all(first), amounts: Vec::new(), lists: Vec::new() }).collect()
    }

    /// Says whether that is all there is to an action's prices. Several items of one list are not.
    pub fn add(&mut self, action: usize, prices: &[Price], arithmetic: Arithmetic) -> bool {
        let bit = 1 << (action % 64);
        prices.iter().fold(true, |is_all, price| match *price {
            Price::Amount { variable, needs, .. } => {
                let [least, _] = arithmetic.equals_of(needs);
                match self.amounts.iter_mut().find(|it| (it.0, it.1) == (variable, least)) {
                    Some((.., actions)) => *actions |= bit,
                    None => self.amounts.push((variable, least, bit)),
                }
                is_all
            }
            Price::Items { variable, item, count } => self.add_item(bit, variable, item) && count == 1 && is_all,
        })
    }

    fn add_item(&mut self, bit: Actions, variable: VariableId, item: Item) -> bool {
        let at = self.lists.iter().position(|it| it.variable == variable).unwrap_or_else(|| {
            self.lists.push(ListNeeds { variable, others: self.all, items: Box::new([(Item::MISSING, 0); 256]) });
            self.lists.len() - 1
        });
        let list = &mut self.lists[at];
        let (known, actions) = &mut list.items[usize::from(item.hash())];
        let fits = list.others & bit != 0 && (*actions == 0 || *known == item);
        if fits {
            (*known, *actions, list.others) = (item, *actions | bit, list.others & !bit);
        }
        fits
    }

    /// The actions whose needs a unit meets, and those whose needs are not known.
    #[inline(always)]
    pub fn met_by(&self, unit: &Unit, heap: &Heap) -> Actions {
        let mut met = self.all;
        for &(variable, least, actions) in &self.amounts {
            met &= !std::hint::select_unpredictable(unit.value_of(variable) < least, actions, 0);
        }
        for list in &self.lists {
            met &= heap.listed(unit.value_of(list.variable).into()).iter().fold(list.others, |met, item| {
                let (known, actions) = list.items[usize::from(item.hash())];
                met | std::hint::select_unpredictable(known == *item, actions, 0)
            });
        }
        met
    }
}
