//! A short program on numbers. True is 1, and any other value is its place in a list, or an [`Item`].

use super::item_code::{ItemCode, shuffled};
use super::{Answer, nonzero};
use crate::draw::Draw;
use crate::eval::whole_numbers;
use crate::functions::{Fold, Maths, Total, power};
use crate::{Arithmetic, Item, Rounding, Stage, World};

/// One byte, so that no index needs checking.
pub(super) type Register = u8;
pub(super) const REGISTERS: usize = 256;

/// With a tag of its own, which is quicker to read than one hidden in a field.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Code {
    Copy(Register),
    Live(u32),
    Test(Test),
    Add(Register, Register),
    Subtract(Register, Register),
    Multiply(Register, Register),
    Divide(Register, Register),
    Power(Register, Register),
    Negate(Register),
    Min(Register, Register),
    Max(Register, Register),
    Floor(Register),
    Ceil(Register),
    Maths(Maths, [Register; 3], u8),
    Fold(&'static Fold, Box<[Register]>),
    Less(Register, Register),
    Equal(Register, Register),
    Not(Register),
    Lookup(Register, Box<[f64]>),
    /// The place of a number among these.
    Find(Register, Box<[f64]>),
    /// It is no sure thing.
    Draw(Draw, u32),
    Chance(Register, u32),
    Roll(Register, Register, u32),
    Uniform(Register, Register, u32),
    /// The register, if it holds a number.
    Number(Register),
    Item(u32),
    Count(Register),
    /// The items of a list from one place up to another.
    Part(Register, [u32; 2]),
    Append(Register, Register),
    Shuffle(Register, u32),
    Items(Box<ItemCode>),
    /// Takes the first item off the list in a register; or jumps, if there is none.
    Next(Register, usize),
    /// This and the codes below write no register.
    Jump(usize),
    JumpUnless(Register, usize),
    JumpIf(Register, usize),
    Fail,
    /// This and the codes below each do the work of two. See [`Kernel::fused`].
    CountLess(Register, Register, Register),
    Split(Register, u32, Register),
    CopyUnless(Register, Register, usize),
}

impl Code {
    /// The place that it may jump to.
    pub fn destination(&mut self) -> Option<&mut usize> {
        match self {
            Self::Jump(to) | Self::JumpIf(_, to) | Self::JumpUnless(_, to) | Self::Next(_, to) => Some(to),
            _ => None,
        }
    }

    /// The longer codes are kept out of the kernel's loop, so that its own numbers can stay in registers.
    #[inline(never)]
    fn run_long(
        &self,
        registers: &[f64; REGISTERS],
        arithmetic: Arithmetic,
        stage: &mut (impl Stage + ?Sized),
    ) -> Option<f64> {
        let get = |register: &Register| registers[usize::from(*register)];
        Some(match self {
            Self::Power(a, b) => finite(power(get(a), get(b)).ok()?)?,
            Self::Maths(function, [a, b, c], count) => {
                finite((*function)(&[get(a), get(b), get(c)][..usize::from(*count)], arithmetic).ok()?)?
            }
            Self::Fold(fold, operands) => {
                let mut total = Total::of(get(operands.first()?));
                operands[1..].iter().for_each(|it| (fold.step)(&mut total, get(it), arithmetic));
                finite(total.get())?
            }
            Self::Find(a, keys) => keys.iter().position(|key| *key == get(a))? as f64,
            Self::Chance(a, stream) => draw(&Draw::Chance(get(a)), *stream, stage),
            Self::Roll(a, b, stream) => {
                let (among, low) = whole_numbers(get(a), get(b), arithmetic).ok()?;
                low + draw(&among, *stream, stage)
            }
            Self::Uniform(a, b, stream) => finite(get(a) + (get(b) - get(a)) * stage.random(*stream))?,
            _ => return None,
        })
    }

    pub fn needs_stage(&self) -> bool {
        use Code::{
            Append, Chance, Count, Draw, Item, Items, Live, Next, Part, Roll, Shuffle, Test, Uniform,
        };
        matches!(
            self,
            Live(_)
                | Test(_)
                | Draw(..)
                | Chance(..)
                | Roll(..)
                | Uniform(..)
                | Item(_)
                | Count(_)
                | Part(..)
                | Append(..)
                | Shuffle(..)
                | Items(_)
                | Next(..)
        )
    }
}

/// Whether a live number is within bounds, or with `is_negated` outside them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub slot: u32,
    pub(super) bounds: [f64; 2],
    pub(super) is_negated: bool,
}

/// A register that holds the value of a change once the kernel has run, unless it holds `absent`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Emitted {
    pub change: u32,
    pub register: Register,
    pub absent: Item,
}

#[derive(Debug)]
pub(super) struct Kernel<const N: usize> {
    /// Each with the register that it writes.
    pub code: Vec<(Register, Code)>,
    /// The outputs are in the first of them. Fixed numbers stay where they were put.
    pub registers: Box<[f64; REGISTERS]>,
    pub otherwise: [f64; N],
    pub emitted: Vec<Emitted>,
    /// None of those can be absent.
    pub emits_all: bool,
    pub arithmetic: Arithmetic,
}

impl Test {
    #[inline(always)]
    pub(super) fn holds(&self, stage: &(impl Stage + ?Sized)) -> Option<bool> {
        finite(stage.live(self.slot)).map(|number| self.holds_for(number))
    }

    /// 1 for a number within the bounds, and 0 for one outside them.
    #[inline(always)]
    pub fn side_of(&self, number: f64) -> Option<usize> {
        if self.bounds[0] <= number && number <= self.bounds[1] {
            // Kept a branch, which the processor guesses, so that what follows need not wait for the test.
            std::hint::black_box(());
            return Some(1);
        }
        finite(number).map(|_| 0)
    }

    #[inline(always)]
    pub fn holds_for(&self, number: f64) -> bool {
        (self.bounds[0] <= number) & (number <= self.bounds[1]) != self.is_negated
    }
}

#[inline(always)]
fn present(item: Item) -> Option<Item> {
    (item != Item::MISSING).then_some(item)
}

/// `is_finite` would move the number out of its register, and this is asked at nearly every step.
#[inline(always)]
pub(super) fn finite(number: f64) -> Option<f64> {
    (!(number * 0.0).is_nan()).then_some(number)
}

#[inline(always)]
pub(super) fn draw(draw: &Draw, stream: u32, stage: &mut (impl Stage + ?Sized)) -> f64 {
    match draw.sure() {
        Some(outcome) => outcome,
        None => draw.pick(stage.random(stream)),
    }
}

impl<const N: usize> Kernel<N> {
    pub fn blank_answer(&self) -> Answer<N> {
        Answer::new(
            self.otherwise,
            self.emitted.iter().map(|it| (it.change, self.registers[usize::from(it.register)])).collect(),
        )
    }

    /// Fills in an answer that was blank, or that it filled in before.
    #[inline(never)]
    pub fn run(
        &mut self,
        answer: &mut Answer<N>,
        world: &dyn World,
        stage: &mut (impl Stage + ?Sized),
    ) -> Option<()> {
        let (registers, arithmetic, all) = (&mut *self.registers, self.arithmetic, self.code.as_slice());
        let mut rest = all.iter();
        registers[..N].copy_from_slice(&self.otherwise);
        while let Some((target, code)) = rest.next() {
            let get = |register: &Register| registers[usize::from(*register)];
            // Stored where it is made, an item need not pass through a register for floats, which is slow.
            macro_rules! put {
                ($item:expr) => {{
                    registers[usize::from(*target)] = $item.into();
                    continue;
                }};
            }
            registers[usize::from(*target)] = match code {
                Code::Live(slot) => finite(stage.live(*slot))?,
                Code::Test(test) => test.holds(stage)?.into(),
                Code::Add(a, b) => finite(arithmetic.add(get(a), get(b)))?,
                Code::Subtract(a, b) => finite(arithmetic.add(get(a), -get(b)))?,
                Code::Multiply(a, b) => finite(get(a) * get(b))?,
                Code::Divide(a, b) => finite(get(a) / get(b))?,
                Code::Negate(a) => 0.0 - get(a),
                Code::Min(a, b) => {
                    if get(b) < get(a) {
                        get(b)
                    } else {
                        get(a)
                    }
                }
                Code::Max(a, b) => {
                    if get(b) > get(a) {
                        get(b)
                    } else {
                        get(a)
                    }
                }
                Code::Floor(a) => arithmetic.round(get(a), Rounding::Down, 0),
                Code::Ceil(a) => arithmetic.round(get(a), Rounding::Up, 0),
                Code::Less(a, b) => f64::from(arithmetic.less(get(a), get(b))),
                Code::Equal(a, b) => f64::from(arithmetic.equal(get(a), get(b))),
                Code::Not(a) => 1.0 - get(a),
                Code::Lookup(a, numbers) => finite(*numbers.get(get(a) as usize)?)?,
                Code::Draw(it, stream) => it.pick(stage.random(*stream)),
                Code::Number(a) => finite(get(a))?,
                Code::Count(a) => f64::from(stage.state()?.heap().count(get(a).into()) as i32),
                Code::Copy(a) => put!(Item::from(get(a))),
                Code::Item(slot) => put!(present(stage.state()?.item(*slot))?),
                Code::Part(a, places) => put!(stage.state()?.heap().passing(get(a).into())?.part(*places)),
                Code::CountLess(list, count, b) => {
                    rest.next();
                    let length = f64::from(stage.state()?.heap().count(get(list).into()) as i32);
                    let is_less = arithmetic.less(length, get(b));
                    registers[usize::from(*count)] = length;
                    is_less.into()
                }
                Code::Split(list, place, second) => {
                    rest.next();
                    let list = stage.state()?.heap().passing(get(list).into())?;
                    registers[usize::from(*second)] = list.part([*place, u32::MAX]).into();
                    put!(list.part([0, *place]))
                }
                Code::CopyUnless(a, ..) if get(a) > 0.0 => continue,
                Code::CopyUnless(_, b, to) => {
                    rest = all.get(*to..)?.iter();
                    put!(Item::from(get(b)))
                }
                Code::Shuffle(a, stream) => put!(shuffled(get(a).into(), *stream, stage)?),
                Code::Append(a, b) => {
                    put!(present(stage.state()?.heap().append(get(a).into(), get(b).into()))?)
                }
                Code::Items(code) => code.run(registers, world, stage)?,
                Code::Next(list, to) => {
                    let range = Item::from(get(list)).range()?;
                    if range.is_empty() {
                        rest = all.get(*to..)?.iter();
                        continue;
                    }
                    registers[usize::from(*list)] = Item::list(range.start + 1..range.end).into();
                    stage.state()?.heap().items[range.start].into()
                }
                Code::Jump(to) => {
                    rest = all.get(*to..)?.iter();
                    continue;
                }
                Code::JumpUnless(a, to) => {
                    if get(a) <= 0.0 {
                        rest = all.get(*to..)?.iter();
                    }
                    continue;
                }
                Code::JumpIf(a, to) => {
                    if get(a) > 0.0 {
                        rest = all.get(*to..)?.iter();
                    }
                    continue;
                }
                Code::Power(..)
                | Code::Maths(..)
                | Code::Fold(..)
                | Code::Find(..)
                | Code::Chance(..)
                | Code::Roll(..)
                | Code::Uniform(..)
                | Code::Fail => code.run_long(registers, arithmetic, stage)?,
            };
        }
        answer.outputs.copy_from_slice(&registers[..N]);
        answer.nonzero = nonzero(&answer.outputs);
        let value = |it: &Emitted| registers[usize::from(it.register)];
        if self.emits_all {
            answer.changes.iter_mut().zip(&self.emitted).for_each(|(change, it)| change.1 = value(it));
        } else {
            answer.changes.clear();
            answer.change_bits = 0;
            for emitted in self.emitted.iter().filter(|it| it.absent != value(it).into()) {
                answer.changes.push((emitted.change, value(emitted)));
                answer.change_bits |= emitted.change;
            }
        }
        Some(())
    }
}
