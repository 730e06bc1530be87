//! Actions that are paid with an item of a list, as cards are from a hand.
//!
//! The list is counted once when it changes. Which actions it allows is then one read, and paying is a subtraction. The
//! list itself is brought up to date only if something reads it.

use std::cell::Cell;

use prumo_formula::{Heap, Item};

use super::held::Held;
use super::unit::Unit;
use super::variables::VariableId;

/// Some of 64 actions, a bit each.
type Actions = u64;

/// Which of a kind's actions are cards.
#[derive(Debug)]
pub(super) struct Cards {
    /// The list that pays for them.
    variable: Option<VariableId>,
    /// By [`Item::hash`]: an item, and the place of its action.
    by_item: Box<[(Item, u8); 256]>,
    /// The actions that are no cards.
    pub others: Vec<Actions>,
}

/// A unit's count of its cards. It holds while the list's variable is marked as counted.
#[derive(Debug)]
pub(super) struct Hand {
    held: [Cell<Actions>; 4],
    /// By the action's place, for those that are held.
    copies: [Cell<u16>; 256],
}

impl Default for Hand {
    fn default() -> Self {
        Self { held: Default::default(), copies: [0; 256].map(Cell::new) }
    }
}

impl Held {
    /// A list has no least, so that serves as the mark.
    #[inline(always)]
    fn is_counted(self) -> bool {
        self.least.to_bits() != 0
    }
}

impl Cards {
    pub fn none_of(count: usize) -> Self {
        let all = |first: usize| Actions::MAX >> 64usize.saturating_sub(count - first);
        Self { variable: None, by_item: Box::new([(Item::MISSING, 0); 256]), others: (0..count).step_by(64).map(all).collect() }
    }

    /// Says whether the action can be one. Those of a second list, or of a side's, are paid the long way.
    pub fn add(&mut self, action: usize, variable: VariableId, item: Item) -> bool {
        let (Ok(place), known) = (u8::try_from(action), &mut self.by_item[usize::from(item.hash())]) else { return false };
        let fits = !variable.is_shared && known.0 == Item::MISSING && *self.variable.get_or_insert(variable) == variable;
        if fits {
            *known = (item, place);
            self.others[action / 64] &= !(1 << (action % 64));
        }
        fits
    }

    #[inline(always)]
    fn action_of(&self, item: Item) -> Option<usize> {
        let (known, place) = self.by_item[usize::from(item.hash())];
        (known == item).then_some(place.into())
    }

    /// Of one lot of 64 actions, the cards that a unit holds.
    #[inline(always)]
    pub fn held_by(&self, unit: &Unit, lot: usize, heap: &Heap) -> Actions {
        let Some(variable) = self.variable else { return 0 };
        if !unit.own(variable.index).get().is_counted() {
            self.count(unit, variable, heap);
        }
        unit.hand.held.get(lot).map_or(0, Cell::get)
    }

    #[inline(never)]
    fn count(&self, unit: &Unit, variable: VariableId, heap: &Heap) {
        let (list, Hand { held, copies }) = (unit.own(variable.index), &unit.hand);
        let items = heap.listed(list.get().value.into());
        held.iter().for_each(|it| it.set(0));
        // In lots, since a clearing of a fixed size is a few instructions.
        copies.as_chunks::<64>().0.iter().take(self.others.len()).for_each(|lot| lot.iter().for_each(|it| it.set(0)));
        for item in items {
            if let Some(action) = self.action_of(*item) {
                copies[action].update(|copies| copies + 1);
                held[action / 64].update(|held| held | 1 << (action % 64));
            }
        }
        list.update(|list| Held { least: 1.0, ..list });
    }

    /// Takes one copy of a card that the unit holds.
    #[inline(always)]
    pub fn play(&self, unit: &Unit, action: u8, heap: &Heap) {
        // A condition may have read the list since the card was chosen.
        self.held_by(unit, 0, heap);
        let (action, Hand { held, copies }) = (usize::from(action), &unit.hand);
        let left = copies[action].get() - 1;
        copies[action].set(left);
        held[action / 64].update(|held| held ^ u64::from(left == 0) << (action % 64));
    }
}

impl Unit {
    /// What a variable holds that is a list or a row.
    #[inline(always)]
    pub(super) fn item_in(&self, variable: VariableId, heap: &mut Heap) -> Item {
        if self.held(variable).get().is_counted() {
            self.drop_played(variable, heap);
        }
        self.value_of(variable).into()
    }

    /// The first copies of a card are those that were played.
    #[inline(never)]
    fn drop_played(&self, variable: VariableId, heap: &mut Heap) {
        let is_kept = |item: &Item| {
            let copies = self.kind.cards.get().and_then(|it| it.action_of(*item)).map(|it| &self.hand.copies[it]);
            copies.is_none_or(|it| it.replace(it.get().saturating_sub(1)) > 0)
        };
        self.put_item(variable, heap.filter_back(self.value_of(variable).into(), is_kept));
    }

    #[inline(always)]
    pub(super) fn put_item(&self, variable: VariableId, item: Item) {
        self.held(variable).update(|held| Held { value: item.into(), least: 0.0, ..held });
    }
}
