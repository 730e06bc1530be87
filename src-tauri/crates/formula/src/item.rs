//! Values that change as a simulation runs, each in the eight bytes of a number, so that no call allocates.

use std::ops::Range;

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
pub(crate) const LIST_BITS: u32 = 24;
const LIST_MASK: u32 = (1 << LIST_BITS) - 1;

/// Marks the number of a [`Value::Record`](crate::Value::Record) that is one particular thing, such as the second of two orcs.
pub const INDIVIDUAL_RECORD: u32 = 1 << 31;
/// Marks the number of a record that a plan knows by its fixed fields, and that is another individual in each call.
pub const STAND_IN_RECORD: u32 = 1 << 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Unpacked {
    Number(f64),
    Truth(bool),
    /// A place among the values of a [`Heap`](crate::Heap).
    Interned(u32),
    Individual(u32),
    /// Places among the items of a [`Heap`](crate::Heap).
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

    pub(crate) fn interned(at: usize, is_row: bool) -> Self {
        Self((if is_row { ROW } else { INTERNED }) << 48 | at as u64)
    }

    #[inline]
    pub(crate) fn list(range: Range<usize>) -> Self {
        Self(LIST << 48 | (range.start as u64) << LIST_BITS | (range.end - range.start) as u64)
    }

    #[inline]
    pub(crate) fn is_row(self) -> bool {
        self.0 >> 48 == ROW
    }

    /// Whether it is a number, a truth, a row or an individual.
    #[inline(always)]
    pub(crate) fn is_scalar(self) -> bool {
        !matches!(self.0 >> 48, LIST | INTERNED) && self != Self::MISSING
    }

    /// The same for equal items, and seldom for the rows of one table.
    #[inline(always)]
    pub fn hash(self) -> u8 {
        self.0 as u8
    }

    /// The places of a passing list.
    #[inline(always)]
    pub(crate) fn range(self) -> Option<Range<usize>> {
        let field = |shift: u32| ((self.0 >> shift) as u32 & LIST_MASK) as usize;
        (self.0 >> 48 == LIST).then(|| field(LIST_BITS)..field(LIST_BITS) + field(0))
    }

    /// The length of a passing list.
    #[inline(always)]
    pub(crate) fn length(self) -> Option<u32> {
        (self.0 >> 48 == LIST).then_some(self.0 as u32 & LIST_MASK)
    }

    /// The items of a passing list from one place up to another.
    #[inline(always)]
    pub(crate) fn part(self, [from, to]: [u32; 2]) -> Self {
        let length = self.0 as u32 & LIST_MASK;
        let (from, cut) = (u64::from(from.min(length)), u64::from(length.saturating_sub(to)));
        Self(self.0 + (from << LIST_BITS) - from - cut)
    }

    /// Two passing lists as one, if that takes no copying.
    #[inline(always)]
    pub(crate) fn joined(self, second: Self) -> Option<Self> {
        let (own, added) = (u64::from(self.length()?), u64::from(second.length()?));
        match own {
            0 => Some(second),
            _ => (self.0 + (own << LIST_BITS) - own == second.0 - added).then_some(Self(self.0 + added)),
        }
    }

    #[inline(always)]
    pub fn unpack(self) -> Unpacked {
        if f64::from(self).is_finite() {
            return Unpacked::Number(self.into());
        }
        if let Some(range) = self.range() {
            return Unpacked::List(range);
        }
        match self.0 >> 48 {
            INTERNED | ROW => Unpacked::Interned(self.0 as u32),
            INDIVIDUAL => Unpacked::Individual(self.0 as u32),
            TRUTH => Unpacked::Truth(self.0 & 1 == 1),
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
