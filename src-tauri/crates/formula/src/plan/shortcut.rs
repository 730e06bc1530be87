//! The commonest rules of all, which need no kernel: one live number, perhaps compared with a fixed one.

use super::kernel::{Code, Kernel};
use crate::{Arithmetic, Stage};

#[derive(Clone, Copy, Debug)]
enum Test {
    None,
    Under(f64),
    Over(f64),
    Equals(f64),
}

#[derive(Debug)]
pub(super) struct Shortcut<const N: usize> {
    slot: u32,
    test: Test,
    is_negated: bool,
    arithmetic: Arithmetic,
    answer: [f64; N],
}

impl<const N: usize> Shortcut<N> {
    pub fn of(kernel: &Kernel<N>) -> Option<Self> {
        let [(live, Code::Live(slot)), rest @ .., (0, Code::Copy(result))] = kernel.code.as_slice() else {
            return None;
        };
        let (rest, last, is_negated) = match rest {
            [rest @ .., (own, Code::Not(operand))] if own == result => (rest, operand, true),
            _ => (rest, result, false),
        };
        // With no other code, any register but the live one is fixed.
        let fixed = |register: &u8| (register != live).then_some(kernel.registers[usize::from(*register)]);
        let test = match rest {
            [] if last == live => Test::None,
            [(own, Code::Less(a, b))] if own == last && a == live => Test::Under(fixed(b)?),
            [(own, Code::Less(a, b))] if own == last && b == live => Test::Over(fixed(a)?),
            [(own, Code::Equal(a, b))] if own == last && a == live => Test::Equals(fixed(b)?),
            _ => return None,
        };
        Some(Self { slot: *slot, test, is_negated, arithmetic: kernel.arithmetic, answer: kernel.otherwise })
    }

    #[inline(always)]
    pub fn run(&mut self, stage: &impl Stage) -> Option<&[f64; N]> {
        let number = stage.live(self.slot);
        let result = match self.test {
            Test::None => number,
            Test::Under(fixed) => self.arithmetic.less(number, fixed).into(),
            Test::Over(fixed) => self.arithmetic.less(fixed, number).into(),
            Test::Equals(fixed) => self.arithmetic.equal(number, fixed).into(),
        };
        *self.answer.first_mut()? = if self.is_negated { 1.0 - result } else { result };
        number.is_finite().then_some(&self.answer)
    }
}
