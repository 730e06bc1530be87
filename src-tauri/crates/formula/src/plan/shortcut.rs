//! The commonest rules of all, which need no kernel: one live number, and two answers that one test chooses between.

use super::kernel::{Code, Kernel, NoStage, Test, finite};
use super::{Answer, Changes};
use crate::{Stage, World};

/// The result is a live number.
#[derive(Debug)]
pub(super) struct Reading<const N: usize> {
    slot: u32,
    answer: Answer<N>,
}

impl<const N: usize> Reading<N> {
    pub fn of(kernel: &Kernel<N>) -> Option<Self> {
        let [(live, Code::Live(slot)), (0, Code::Copy(result))] = kernel.code.as_slice() else { return None };
        let mut answer = Answer::new(kernel.otherwise, Changes::new());
        answer.nonzero |= 1;
        (live == result && kernel.emitted.is_empty()).then_some(Self { slot: *slot, answer })
    }

    #[inline(always)]
    pub fn answer(&mut self, stage: &impl Stage) -> Option<&Answer<N>> {
        *self.answer.outputs.first_mut()? = finite(stage.live(self.slot))?;
        Some(&self.answer)
    }
}

#[derive(Debug)]
pub(super) struct Fork<const N: usize> {
    test: Test,
    /// For no and for yes.
    answers: [Answer<N>; 2],
}

impl<const N: usize> Fork<N> {
    pub fn of(kernel: &mut Kernel<N>, world: &dyn World) -> Option<Self> {
        let mut live = kernel.code.iter().enumerate().filter(|(_, (_, code))| code.needs_stage());
        let (Some((at, &(_, Code::Test(test)))), None) = (live.next(), live.next()) else { return None };
        let mut answer = |truth: bool| {
            let (register, _) = kernel.code[at];
            (kernel.code[at].1, kernel.registers[usize::from(register)]) = (Code::Copy(register), truth.into());
            let has_run = kernel.run(world, &mut NoStage);
            kernel.code[at].1 = Code::Test(test);
            has_run.map(|()| kernel.gathered(Changes::new()))
        };
        Some(Self { test, answers: [answer(false)?, answer(true)?] })
    }

    #[inline(always)]
    pub fn answer(&self, stage: &impl Stage) -> Option<&Answer<N>> {
        Some(&self.answers[usize::from(self.test.holds(stage)?)])
    }
}
