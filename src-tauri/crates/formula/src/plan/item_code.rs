//! A kernel's operations on lists, units and whatever else is an [`Item`].

use std::cell::RefCell;

use arcstr::ArcStr;

use super::Output;
use super::kernel::{REGISTERS, Register, draw};
use crate::draw::Draw;
use crate::functions::{Body, Fold, Function, Total};
use crate::{Field, Handle, Item, Spot, Stage, State, Unpacked, Value, World};

#[derive(Debug)]
#[repr(u8)]
pub(super) enum ItemCode {
    Individual(u32),
    FromTruth(Register),
    ToTruth(Register),
    /// The item at the place that a register gives.
    OneOf(Register, Box<[Item]>),
    /// With what was found for each interned owner, since that never changes.
    Member(Register, Member, RefCell<Vec<Item>>),
    /// With the answers so far for interned items, which are slow to compare.
    Equal(Register, Register, RefCell<Vec<([Item; 2], bool)>>),
    IsBlank(Register),
    /// A list or a table, as a list that `Next` can go through.
    Open(Register),
    Push(Register, Register),
    Fold(&'static Fold, Register),
    /// In a list of keys and items in turn, the first item with the lowest key, after a sign.
    Lowest(Register, f64),
    Index(Register, Register),
    Take(Register, Register),
    Drop(Register, Register),
    Contains(Register, Register),
    Pick(Register, u32),
    /// Any other function of values, which is slower.
    Function(&'static Function, Box<[Register]>),
    /// An output's number for an item.
    Read(Register, Output),
}

#[derive(Debug)]
pub(super) enum Member {
    Named(ArcStr, u32),
    Column(Handle),
}

impl Member {
    /// Of a row or a record that is the same in every call.
    fn of(&self, owner: &Value, world: &dyn World, stage: &mut dyn Stage) -> Option<Item> {
        let cell = |series, index| world.read(Spot { series, index }).ok();
        let value = match (self, owner) {
            (Self::Column(column), Value::Row(row)) => cell(*column, row.slot)?,
            (Self::Named(name, _), Value::Row(row)) => cell(world.column(row.table, name)?.0, row.slot)?,
            (Self::Named(name, _), Value::Record(record, _)) => match stage.field(*record, name).ok()? {
                Field::Fixed(value) => value,
                _ => return None,
            },
            _ => return None,
        };
        stage.state()?.heap().intern(&value, world).ok()
    }
}

/// How many items `take` or `drop` is given.
fn place(count: f64, world: &dyn World) -> Option<u32> {
    world.arithmetic().whole(count).filter(|it| *it >= 0.0).map(|it| it as u32)
}

/// A copy of a list, in which each item from the last is swapped with one up to it.
#[inline(never)]
pub(super) fn shuffled(list: Item, stream: u32, stage: &mut (impl Stage + ?Sized)) -> Option<Item> {
    let copy = stage.state()?.heap().copy_of(list)?;
    if let Some(mut numbers) = stage.numbers(stream, copy.len().max(1) as u32 - 1) {
        let mut items = &mut stage.state()?.heap().items[copy.clone()];
        while let last @ 1.. = items.len().saturating_sub(1) {
            items.swap(last, numbers.below(last + 1));
            items = &mut items[..last];
        }
    } else {
        for last in (1..copy.len()).rev() {
            let other = Draw::Among(last as f64 + 1.0).outcome(stage.random(stream));
            stage.state()?.heap().items[copy.clone()].swap(last, other);
        }
    }
    Some(Item::list(copy))
}

impl ItemCode {
    /// Whether it always gives the same lasting item for the same ones.
    pub fn is_pure(&self) -> bool {
        use ItemCode::{Equal, FromTruth, IsBlank, Member, OneOf, ToTruth};
        matches!(self, FromTruth(_) | ToTruth(_) | OneOf(..) | Member(..) | Equal(..) | IsBlank(_))
    }

    /// `None` wherever the formula as written would fail, and in a few rare cases where it would not.
    #[inline(never)]
    pub fn run(
        &self,
        registers: &[f64; REGISTERS],
        world: &dyn World,
        stage: &mut (impl Stage + ?Sized),
    ) -> Option<f64> {
        let number = |register: &Register| registers[usize::from(*register)];
        let get = |register: &Register| Item::from(number(register));
        let state = stage.state()?;
        let item = match self {
            Self::Individual(stand_in) => Item::individual(state.individual(*stand_in)),
            Self::FromTruth(a) => Item::truth(number(a) != 0.0),
            Self::ToTruth(a) => {
                let Unpacked::Truth(truth) = get(a).unpack() else { return None };
                f64::from(truth).into()
            }
            Self::OneOf(a, items) => *items.get(number(a) as usize)?,
            Self::Member(a, member, known) => match (get(a).unpack(), member) {
                (Unpacked::Individual(index), Member::Named(_, key)) => state.member(index, *key),
                (Unpacked::Interned(at), _) => {
                    let (at, known) = (at as usize, &mut *known.borrow_mut());
                    if known.get(at).is_none_or(|it| *it == Item::MISSING) {
                        let owner = state.heap().interned(get(a))?.clone();
                        known.resize(known.len().max(at + 1), Item::MISSING);
                        known[at] = member.of(&owner, world, stage.as_dyn())?;
                    }
                    known[at]
                }
                _ => return None,
            },
            Self::Equal(a, b, known) => {
                let (pair, mut known) = ([get(a), get(b)], known.borrow_mut());
                let found = known.iter().find(|it| it.0 == pair).map(|it| it.1);
                let is_equal = found.or_else(|| state.equals(pair[0], pair[1], world))?;
                if found.is_none()
                    && known.len() < 32
                    && pair.iter().all(|it| state.heap().interned(*it).is_some())
                {
                    known.push((pair, is_equal));
                }
                f64::from(is_equal).into()
            }
            Self::IsBlank(a) => {
                f64::from(matches!(state.heap().interned(get(a)), Some(Value::Blank(_)))).into()
            }
            Self::Open(a) => state.heap().passing(get(a))?,
            Self::Push(list, item) => {
                let heap = state.heap();
                let start = heap.range_of(get(list)).map(|range| heap.reopen(range))?;
                heap.push(get(item));
                heap.list_from(start)
            }
            Self::Fold(fold, a) => {
                let mut total: Option<Total> = None;
                for item in state.heap().items_of(get(a))? {
                    let Unpacked::Number(number) = item.unpack() else { return None };
                    match &mut total {
                        Some(total) => (fold.step)(total, number, world.arithmetic()),
                        None => total = Some(Total::of(number)),
                    }
                }
                total.map(Total::get).or(fold.of_nothing).filter(|it| it.is_finite())?.into()
            }
            Self::Lowest(a, sign) => {
                let (pairs, arithmetic) =
                    (state.heap().items_of(get(a))?.chunks_exact(2), world.arithmetic());
                let keyed = pairs.map(|pair| (*sign * arithmetic.rank(pair[0].into()), pair[1]));
                keyed.reduce(|best, next| if next.0 < best.0 { next } else { best })?.1
            }
            Self::Index(list, place) => {
                let place = world.arithmetic().whole(number(place)).filter(|it| *it >= 1.0)?;
                // A table's rows are found by their keys.
                let heap = state.heap();
                heap.interned(get(list)).is_none_or(|it| matches!(it, Value::List(_))).then_some(())?;
                *heap.items_of(get(list))?.get(place as usize - 1)?
            }
            Self::Take(list, count) => {
                state.heap().passing(get(list))?.part([0, place(number(count), world)?])
            }
            Self::Drop(list, count) => {
                state.heap().passing(get(list))?.part([place(number(count), world)?, u32::MAX])
            }
            Self::Contains(list, wanted) => {
                let Unpacked::List(mut range) = get(list).unpack() else {
                    return call(
                        crate::functions::find("contains")?,
                        &[get(list), get(wanted)],
                        state,
                        world,
                    );
                };
                let is_it = |at: usize| {
                    let item = state.heap().items[at];
                    state.equals(item, get(wanted), world) == Some(true)
                };
                Item::truth(range.any(is_it))
            }
            Self::Pick(a, stream) => {
                let range = state.heap().range_of(get(a)).filter(|it| !it.is_empty())?;
                let at = draw(&Draw::Among(range.len() as f64), *stream, stage) as usize;
                stage.state()?.heap().items[range.start + at]
            }
            Self::Function(function, arguments) => {
                return call(function, &arguments.iter().map(get).collect::<Vec<_>>(), state, world);
            }
            Self::Read(a, output) => {
                let value = state.value(get(a))?;
                return output.read(&value, world, stage.as_dyn(), false).ok();
            }
        };
        (item != Item::MISSING).then(|| item.into())
    }
}

fn call(function: &Function, arguments: &[Item], state: &mut dyn State, world: &dyn World) -> Option<f64> {
    let Body::Values(function) = function.body else { return None };
    let values: Vec<Value> = arguments.iter().map(|it| state.value(*it)).collect::<Option<_>>()?;
    let item = state.heap().item(&function(&values, world).ok()?, world).ok()?;
    (item.unpack() != Unpacked::Missing).then(|| item.into())
}
