//! Variables that hold a list or a row: what they can be given, and dropping the lists that they no longer hold.

use prumo_formula::{Error, Heap, Item, Unpacked, Value};
use prumo_sim::Outcome;

use super::Combat;
use super::roster::NO_ROW;
use super::scene::State;
use super::unit::Unit;
use super::variables::{Kind, Variable, VariableId};

/// In one list.
pub(super) const MOST_ITEMS: f64 = 10_000.0;
/// In all the lists of a fight. Twice as many leave a heap room for any one call.
const MOST_ITEMS_IN_ALL: usize = 2_000_000;
/// A smaller heap is not worth collecting.
pub(super) const HEAP_LIMIT: usize = 1 << 14;

impl State {
    /// Drops the lists that neither a variable nor a change holds. Nothing else may hold one then.
    #[inline(always)]
    pub fn collect_garbage(&mut self, heap: &mut Heap) -> Outcome<()> {
        if heap.size() > self.heap_limit { self.keep_lists(heap) } else { Ok(()) }
    }

    #[cold]
    fn keep_lists(&mut self, heap: &mut Heap) -> Outcome<()> {
        let (count, own) =
            (self.teams[0].blanks.len(), self.units[..self.count].iter().map(|it| &it.variables));
        let held = own.chain(self.teams.iter().map(|it| &it.variables)).flat_map(|it| &it.0[..count]);
        heap.keep_lists(|keep| {
            held.for_each(|it| it.value.set(keep(it.value.get())));
            self.changes.iter_mut().for_each(|(_, value)| *value = keep(*value));
        });
        self.heap_limit = HEAP_LIMIT + 2 * heap.size();
        if heap.size() > MOST_ITEMS_IN_ALL {
            return Err(Error::new("The lists of a fight can hold at most 2,000,000 items in all."));
        }
        Ok(())
    }
}

impl Combat<'_> {
    /// Adds to a list, or with `replaces` sets a list or a row. A unit on a side that lacks it is left as it is.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        unit: &Unit,
        variable: VariableId,
        item: Item,
        replaces: bool,
    ) -> Outcome<()> {
        let is_set = replaces && unit.held(variable).set_list(item, &self.roster.heap);
        if is_set { Ok(()) } else { self.store_checked(unit, variable, item, replaces) }
    }

    fn store_checked(
        &mut self,
        unit: &Unit,
        variable: VariableId,
        item: Item,
        replaces: bool,
    ) -> Outcome<()> {
        let Variable { kind, sides, .. } = self.roster.variables[usize::from(variable.index)];
        if !sides[unit.side as usize] {
            return Ok(());
        }
        let old = if replaces || kind == Kind::Row {
            Item::EMPTY
        } else {
            unit.item_in(variable, &mut self.roster.heap)
        };
        let mut list = self.roster.heap.append(old, item);
        if self.roster.heap.count_scalars(list).is_none() {
            let added = self.roster.heap.items_of(item).map_or_else(|| vec![item], <[_]>::to_vec);
            let added: Vec<_> =
                added.into_iter().map(|it| self.storable(unit, variable, it)).collect::<Outcome<_>>()?;
            let added = self.roster.heap.list_of(added.into_iter().flatten());
            list = self.roster.heap.append(old, added);
        }
        let value = match (kind, self.roster.heap.items_of(list)) {
            (Kind::Row, Some([])) => self.roster.row_item(NO_ROW),
            (Kind::Row, Some([row])) => *row,
            (Kind::Row, _) => {
                return Err(self.variable_fault(unit, variable, "It holds one row, but was given a list."));
            }
            (_, Some(items)) if items.len() <= MOST_ITEMS as usize => list,
            _ => return Err(self.variable_fault(unit, variable, "A list can hold at most 10,000 items.")),
        };
        unit.held(variable).set_item(value);
        self.state.collect_garbage(&mut self.roster.heap)
    }

    /// A rule's `skill` is kept as its row, and a blank not at all.
    pub(super) fn storable(
        &mut self,
        unit: &Unit,
        variable: VariableId,
        item: Item,
    ) -> Outcome<Option<Item>> {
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
}
