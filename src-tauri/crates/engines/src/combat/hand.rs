//! Actions that are paid with an item of a list, as cards are from a hand.
//!
//! The list is counted once when it changes. Which actions it allows is then one read, and paying is a subtraction. The
//! list itself is brought up to date only if something reads it.

use std::cell::Cell;

use prumo_formula::{Heap, Item};

use super::unit::Unit;
use super::variables::VariableId;

/// One word of a set of actions, which has a bit for each.
type Actions = u64;
const WORDS: usize = 4;
/// A kind with more has them all tried in turn.
pub(super) const MOST_ACTIONS: usize = 64 * WORDS;

/// Which of a kind's actions are cards.
#[derive(Debug)]
pub(super) struct Cards {
    /// The list that pays for them.
    variable: Option<VariableId>,
    /// By [`Item::hash`]: an item, and the place of its action.
    by_item: [(Item, u8); 256],
    /// The actions that are no cards.
    others: [Actions; WORDS],
    /// Of all actions.
    count: usize,
}

/// A unit's count of its cards. It holds while the list's variable is marked as counted.
#[derive(Debug)]
pub(super) struct Hand {
    held: [Cell<Actions>; WORDS],
    /// By the action's place, for those that are held.
    copies: [Cell<u16>; 256],
}

impl Default for Hand {
    fn default() -> Self {
        Self { held: Default::default(), copies: [0; 256].map(Cell::new) }
    }
}

impl Cards {
    pub fn none_of(count: usize) -> Self {
        let all = |word: usize| {
            Actions::MAX.checked_shr(64u32.saturating_sub(count.saturating_sub(64 * word) as u32))
        };
        let others = std::array::from_fn(|word| all(word).unwrap_or(0));
        Self { variable: None, by_item: [(Item::MISSING, 0); 256], others, count }
    }

    /// Says whether the action can be one. Those of a second list, or of a side's, are paid the long way.
    pub fn add(&mut self, action: usize, variable: VariableId, item: Item) -> bool {
        let (Ok(place), known) = (u8::try_from(action), &mut self.by_item[usize::from(item.hash())]) else {
            return false;
        };
        let fits = !variable.is_shared
            && known.0 == Item::MISSING
            && *self.variable.get_or_insert(variable) == variable;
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

    /// Of one word, the actions but for the cards that a unit does not hold.
    #[inline(always)]
    pub fn open_to(&self, unit: &Unit, word: usize, heap: &Heap) -> Actions {
        self.have_counted(unit, heap);
        self.others[word % WORDS] | unit.hand.held[word % WORDS].get()
    }

    #[inline(always)]
    pub fn have_counted(&self, unit: &Unit, heap: &Heap) {
        if let Some(variable) = self.variable.filter(|it| !unit.own(it.index).is_counted.get()) {
            self.count(unit, variable, heap);
        }
    }

    #[inline(never)]
    fn count(&self, unit: &Unit, variable: VariableId, heap: &Heap) {
        let (list, Hand { held, copies }) = (unit.own(variable.index), &unit.hand);
        unit.hand.clear();
        // Few kinds have more actions than two instructions can clear.
        let (few, others) = copies.split_at(16);
        few.iter().for_each(|it| it.set(0));
        others.iter().take(self.count.saturating_sub(16)).for_each(|it| it.set(0));
        let mut first_word = 0;
        for item in heap.listed(list.value.get().into()) {
            if let Some(action) = self.action_of(*item) {
                copies[action].update(|copies| copies + 1);
                match action / 64 {
                    0 => first_word |= 1 << action,
                    word => held[word].update(|held| held | 1 << (action % 64)),
                }
            }
        }
        held[0].set(first_word);
        list.is_counted.set(true);
    }
}

impl Hand {
    /// Takes one copy of a card that is held. Gives its bit if that was the last.
    #[inline(always)]
    pub fn play(&self, action: u8) -> Actions {
        let (action, Self { held, copies }) = (usize::from(action), self);
        let left = copies[action].get() - 1;
        copies[action].set(left);
        let gone = u64::from(left == 0) << (action % 64);
        held[action / 64].update(|held| held ^ gone);
        gone
    }

    pub fn clear(&self) {
        self.held.iter().for_each(|it| it.set(0));
    }
}

impl Unit {
    /// What a variable holds that is a list or a row.
    #[inline(always)]
    pub(super) fn item_in(&self, variable: VariableId, heap: &mut Heap) -> Item {
        if self.held(variable).is_counted.get() {
            self.drop_played(variable, heap);
        }
        self.value_of(variable).into()
    }

    /// The first copies of a card are those that were played.
    #[inline(never)]
    fn drop_played(&self, variable: VariableId, heap: &mut Heap) {
        let is_kept = |item: &Item| {
            let copies =
                self.kind.cards.get().and_then(|it| it.action_of(*item)).map(|it| &self.hand.copies[it]);
            copies.is_none_or(|it| it.replace(it.get().saturating_sub(1)) > 0)
        };
        self.held(variable).set_item(heap.filter_back(self.value_of(variable).into(), is_kept));
    }
}
