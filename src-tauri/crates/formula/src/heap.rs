//! What [`Item`]s stand for, where eight bytes cannot hold it.

use std::collections::HashMap;
use std::ops::Range;

use arcstr::ArcStr;

use crate::error::Fault;
use crate::item::{INDIVIDUAL_RECORD, Item, LIST_BITS, STAND_IN_RECORD, Unpacked};
use crate::{Error, Row, State, Value, World, limits, name};

/// Interned values last; lists never change, and last until [`Heap::clear_lists`].
#[derive(Debug, Default)]
pub struct Heap {
    /// Each with its items, if it is a list or a table.
    values: Vec<(Value, Option<Box<[Item]>>)>,
    rows: HashMap<Row, Item>,
    texts: HashMap<ArcStr, Item>,
    keys: Vec<ArcStr>,
    pub(crate) items: Vec<Item>,
    /// Some of those may be no scalar.
    is_mixed: bool,
}

impl Heap {
    #[inline]
    pub fn clear_lists(&mut self) {
        self.items.clear();
        self.is_mixed = false;
    }

    /// How many items its lists have, those that are no longer wanted included.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.items.len()
    }

    /// Drops all lists but those that `visit` passes through the function that it is given, which moves them.
    pub fn keep_lists(&mut self, visit: impl FnOnce(&mut dyn FnMut(f64) -> f64)) {
        let old = std::mem::take(&mut self.items);
        visit(&mut |item| {
            let items = Item::from(item).range().and_then(|range| old.get(range));
            items.map_or(item, |items| self.list_of(items.iter().copied()).into())
        });
    }

    /// The length of a passing list, if it is known to hold only numbers, truths, rows and individuals.
    #[inline(always)]
    pub fn count_scalars(&self, list: Item) -> Option<usize> {
        list.range().filter(|_| !self.is_mixed).map(|it| it.end - it.start)
    }

    /// A small number for a member's name.
    pub fn key(&mut self, wanted: &str) -> u32 {
        self.keys.iter().position(|it| name::same(it, wanted)).unwrap_or_else(|| {
            self.keys.push(wanted.into());
            self.keys.len() - 1
        }) as u32
    }

    pub fn key_name(&self, key: u32) -> ArcStr {
        self.keys[key as usize].clone()
    }

    /// The value of an item that is neither a number, a truth, an individual nor a passing list.
    #[inline]
    pub fn interned(&self, item: Item) -> Option<&Value> {
        let Unpacked::Interned(at) = item.unpack() else { return None };
        Some(&self.values[at as usize].0)
    }

    /// An item that lasts, for a value that is the same in every call.
    pub fn intern(&mut self, value: &Value, world: &dyn World) -> Result<Item, Error> {
        let known = match value {
            Value::Number(number) => Some((*number).into()),
            Value::Boolean(truth) => Some(Item::truth(*truth)),
            Value::Record(record, _) if record & INDIVIDUAL_RECORD != 0 => {
                Some(Item::individual(record & !INDIVIDUAL_RECORD))
            }
            Value::Record(record, _) if record & STAND_IN_RECORD != 0 => return Err(Fault::Live.into()),
            Value::Row(row) => self.rows.get(row).copied(),
            Value::Text(text) => self.texts.get(text).copied(),
            _ => self.values.iter().position(|it| it.0 == *value).map(|at| Item::interned(at, false)),
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let items = match value {
            Value::List(list) => Some(list.items().iter().map(|it| self.intern(it, world)).collect()),
            Value::Table(table) => {
                Some(Value::rows(world, *table).map(|it| self.intern(&it, world)).collect())
            }
            _ => None,
        };
        let items: Option<Result<_, Error>> = items;
        let item = Item::interned(self.values.len(), matches!(value, Value::Row(_)));
        match value {
            Value::Text(_) if self.texts.len() >= limits::SIMULATED_TEXTS => {
                return Err(Fault::Misuse("A simulation can hold at most 10,000 different texts.").into());
            }
            Value::Text(text) => self.texts.insert(text.clone(), item),
            Value::Row(row) => self.rows.insert(*row, item),
            _ => None,
        };
        self.values.push((value.clone(), items.transpose()?));
        Ok(item)
    }

    /// As `intern`, for a value of this call alone.
    pub fn item(&mut self, value: &Value, world: &dyn World) -> Result<Item, Error> {
        let Value::List(list) = value else { return self.intern(value, world) };
        let items: Vec<Item> =
            list.items().iter().map(|it| self.item(it, world)).collect::<Result<_, _>>()?;
        Some(self.list_of(items)).filter(|it| *it != Item::MISSING).ok_or_else(|| Fault::ListTooLong.into())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: Item) {
        self.is_mixed |= !item.is_scalar();
        self.items.push(item);
    }

    #[inline]
    pub fn list_of(&mut self, items: impl IntoIterator<Item = Item>) -> Item {
        let start = self.items.len();
        items.into_iter().for_each(|item| self.push(item));
        self.list_from(start)
    }

    /// The items of two, as one list. What is neither a list nor a table is one item.
    #[inline(always)]
    pub fn append(&mut self, first: Item, second: Item) -> Item {
        first.joined(second).unwrap_or_else(|| self.append_copies(first, second))
    }

    #[inline(never)]
    fn append_copies(&mut self, first: Item, second: Item) -> Item {
        let (first, second) = (self.range_or_one(first), self.range_or_one(second));
        let both = match () {
            () if first.is_empty() => second,
            () if first.end == second.start => first.start..second.end,
            () => {
                let start = self.reopen(first);
                self.items.extend_from_within(second);
                start..self.items.len()
            }
        };
        if both.end >> LIST_BITS == 0 { Item::list(both) } else { Item::MISSING }
    }

    #[inline(always)]
    fn range_or_one(&mut self, item: Item) -> Range<usize> {
        self.range_of(item).unwrap_or_else(|| {
            self.push(item);
            self.items.len() - 1..self.items.len()
        })
    }

    /// The items of a passing list that pass a test, which is shown them from the last.
    #[inline]
    pub fn filter_back(&mut self, list: Item, mut passes: impl FnMut(&Item) -> bool) -> Item {
        let start = self.items.len();
        for at in list.range().unwrap_or_default().rev() {
            let item = self.items[at];
            self.items.extend(passes(&item).then_some(item));
        }
        self.items[start..].reverse();
        self.list_from(start)
    }

    /// The places of a new copy of a list or a table.
    #[inline(always)]
    pub(crate) fn copy_of(&mut self, list: Item) -> Option<Range<usize>> {
        let (items, start) = (self.range_of(list)?, self.items.len());
        self.items.extend_from_within(items);
        (self.items.len() >> LIST_BITS == 0).then_some(start..self.items.len())
    }

    #[inline]
    pub(crate) fn list_from(&self, start: usize) -> Item {
        if self.items.len() >> LIST_BITS == 0 { Item::list(start..self.items.len()) } else { Item::MISSING }
    }

    /// What is neither a list nor a table is one item.
    #[inline(always)]
    pub(crate) fn count(&self, list: Item) -> usize {
        list.range().map_or_else(|| self.items_of(list).map_or(1, <[_]>::len), |it| it.end - it.start)
    }

    /// A list or a table, as a passing list.
    #[inline(always)]
    pub(crate) fn passing(&mut self, list: Item) -> Option<Item> {
        if list.length().is_some() { Some(list) } else { self.unfold(list).map(Item::list) }
    }

    /// The items of a passing list, and of anything else none.
    #[inline(always)]
    pub fn listed(&self, list: Item) -> &[Item] {
        list.range().and_then(|range| self.items.get(range)).unwrap_or_default()
    }

    /// The items of a list or a table.
    #[inline]
    pub fn items_of(&self, list: Item) -> Option<&[Item]> {
        match list.unpack() {
            Unpacked::List(range) => self.items.get(range),
            Unpacked::Interned(at) => self.values[at as usize].1.as_deref(),
            _ => None,
        }
    }

    /// Where the items of a list or a table are, once they have been put among the passing ones.
    #[inline(always)]
    pub(crate) fn range_of(&mut self, list: Item) -> Option<Range<usize>> {
        list.range().or_else(|| if list.is_row() { None } else { self.unfold(list) })
    }

    #[cold]
    #[inline(never)]
    fn unfold(&mut self, list: Item) -> Option<Range<usize>> {
        let (Unpacked::Interned(at), start) = (list.unpack(), self.items.len()) else { return None };
        let items = self.values[at as usize].1.as_deref()?;
        self.is_mixed |= !items.iter().all(|it| it.is_scalar());
        self.items.extend_from_slice(items);
        (self.list_from(start) != Item::MISSING).then_some(start..self.items.len())
    }

    /// Where a list begins that ends at the last item, so that it can grow in place.
    #[inline]
    pub(crate) fn reopen(&mut self, range: Range<usize>) -> usize {
        if range.end != self.items.len() {
            self.items.extend_from_within(range.clone());
        }
        self.items.len() - range.len()
    }
}

impl dyn State + '_ {
    /// `None` for [`Item::MISSING`].
    pub fn value(&mut self, item: Item) -> Option<Value> {
        Some(match item.unpack() {
            Unpacked::Number(number) => Value::Number(number),
            Unpacked::Truth(truth) => Value::Boolean(truth),
            Unpacked::Interned(_) => self.heap().interned(item)?.clone(),
            Unpacked::Individual(index) => Value::Record(INDIVIDUAL_RECORD | index, self.name(index)),
            Unpacked::List(range) => {
                let value = |at: usize| self.heap().items.get(at).copied().and_then(|it| self.value(it));
                Value::checked_list(range.map(value).collect::<Option<_>>()?).ok()?
            }
            Unpacked::Missing => return None,
        })
    }

    /// As `==` in a formula. `None` if they are of kinds that never can be equal.
    #[inline(always)]
    pub(crate) fn equals(&mut self, a: Item, b: Item, world: &dyn World) -> Option<bool> {
        if a == b || (a.is_row() && b.is_row()) { Some(a == b) } else { self.equals_by_value(a, b, world) }
    }

    fn equals_by_value(&mut self, a: Item, b: Item, world: &dyn World) -> Option<bool> {
        match (a.unpack(), b.unpack()) {
            (Unpacked::Number(a), Unpacked::Number(b)) => Some(world.arithmetic().equal(a, b)),
            (Unpacked::Individual(_), Unpacked::Individual(_)) => Some(false),
            _ => self.value(a)?.equals(&self.value(b)?, world),
        }
    }
}
