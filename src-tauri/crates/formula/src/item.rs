//! Values that change as a simulation runs, each in the eight bytes of a number, so that no call allocates.

use std::collections::HashMap;
use std::ops::Range;

use arcstr::ArcStr;

use crate::error::Fault;
use crate::{Error, Row, State, Value, World, limits, name};

/// A number as itself, and anything else inside the bits of a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item(u64);

const NAN: u64 = 0x7ff8 << 48;
const TRUTH: u64 = 0x7ff9;
const INTERNED: u64 = 0x7ffa;
/// Interned too.
const ROW: u64 = 0x7ffd;
const INDIVIDUAL: u64 = 0x7ffb;
const LIST: u64 = 0x7ffc;
/// The bits for a list's start, and as many for its length.
const LIST_BITS: u32 = 24;

/// Marks the number of a [`Value::Record`] that is one particular thing, such as the second of two orcs.
pub const INDIVIDUAL_RECORD: u32 = 1 << 31;
/// Marks the number of a record that a plan knows by its fixed fields, and that is another individual in each call.
pub const STAND_IN_RECORD: u32 = 1 << 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Unpacked {
    Number(f64),
    Truth(bool),
    /// A place among the values of a [`Heap`].
    Interned(u32),
    Individual(u32),
    /// Places among the items of a [`Heap`].
    List(Range<usize>),
    Missing,
}

impl Item {
    pub const MISSING: Self = Self(NAN);
    pub const EMPTY: Self = Self(LIST << 48);

    #[inline]
    pub fn truth(truth: bool) -> Self {
        Self(TRUTH << 48 | u64::from(truth))
    }

    #[inline]
    pub fn individual(index: u32) -> Self {
        Self(INDIVIDUAL << 48 | u64::from(index))
    }

    #[inline]
    pub(crate) fn list(range: Range<usize>) -> Self {
        Self(LIST << 48 | (range.start as u64) << LIST_BITS | range.len() as u64)
    }

    #[inline]
    pub fn is_row(self) -> bool {
        self.0 >> 48 == ROW
    }

    /// One of 64, which is the same for equal items. A set of these can tell that a list lacks an item.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }

    #[inline(always)]
    pub fn unpack(self) -> Unpacked {
        let field = |shift: u32| (self.0 >> shift) as usize & ((1 << LIST_BITS) - 1);
        match self.0 >> 48 {
            LIST => Unpacked::List(field(LIST_BITS)..field(LIST_BITS) + field(0)),
            INTERNED | ROW => Unpacked::Interned(self.0 as u32),
            INDIVIDUAL => Unpacked::Individual(self.0 as u32),
            TRUTH => Unpacked::Truth(self.0 & 1 == 1),
            _ if f64::from(self).is_finite() => Unpacked::Number(self.into()),
            _ => Unpacked::Missing,
        }
    }
}

impl From<f64> for Item {
    #[inline]
    fn from(number: f64) -> Self {
        Self(number.to_bits())
    }
}

impl From<Item> for f64 {
    #[inline]
    fn from(item: Item) -> Self {
        Self::from_bits(item.0)
    }
}

/// What items stand for. Interned values last; lists last until [`Heap::clear_lists`].
#[derive(Debug, Default)]
pub struct Heap {
    /// Each with its items, if it is a list or a table.
    values: Vec<(Value, Option<Box<[Item]>>)>,
    rows: HashMap<Row, Item>,
    texts: HashMap<ArcStr, Item>,
    keys: Vec<ArcStr>,
    pub(crate) items: Vec<Item>,
}

impl Heap {
    #[inline]
    pub fn clear_lists(&mut self) {
        self.items.clear();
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
            _ => self.values.iter().position(|it| it.0 == *value).map(|at| Item(INTERNED << 48 | at as u64)),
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
        let tag = if let Value::Row(_) = value { ROW } else { INTERNED };
        let item = Item(tag << 48 | self.values.len() as u64);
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

    #[inline]
    pub fn copy_of(&mut self, items: &[Item]) -> Item {
        let start = self.items.len();
        self.items.extend_from_slice(items);
        self.list_from(start)
    }

    #[inline]
    pub fn list_of(&mut self, items: impl IntoIterator<Item = Item>) -> Item {
        let start = self.items.len();
        self.items.extend(items);
        self.list_from(start)
    }

    #[inline]
    pub(crate) fn list_from(&self, start: usize) -> Item {
        if self.items.len() >> LIST_BITS == 0 { Item::list(start..self.items.len()) } else { Item::MISSING }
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
        match list.unpack() {
            Unpacked::List(range) => Some(range),
            Unpacked::Interned(at) => self.unfold(at as usize),
            _ => None,
        }
    }

    fn unfold(&mut self, interned: usize) -> Option<Range<usize>> {
        let start = self.items.len();
        self.items.extend_from_slice(self.values[interned].1.as_deref()?);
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
    #[inline]
    pub(crate) fn equals(&mut self, a: Item, b: Item, world: &dyn World) -> Option<bool> {
        match (a.unpack(), b.unpack()) {
            _ if a == b => Some(true),
            (Unpacked::Number(a), Unpacked::Number(b)) => Some(world.arithmetic().equal(a, b)),
            (Unpacked::Individual(_), Unpacked::Individual(_)) => Some(false),
            _ if a.is_row() && b.is_row() => Some(false),
            _ => self.value(a)?.equals(&self.value(b)?, world),
        }
    }
}
