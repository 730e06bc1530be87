//! The commonest rules of all, which need no kernel: one live number, and two answers that one test chooses between.

use super::kernel::{Code, Kernel, Test};
use super::{Answer, Changes};
use crate::{Stage, World};

impl<const N: usize> Kernel<N> {
    /// The slot, if the result is a live number and that is all.
    pub fn as_reading(&self) -> Option<(u32, Answer<N>)> {
        let [(live, Code::Live(slot)), (0, Code::Copy(result))] = self.code.as_slice() else { return None };
        let mut answer = Answer::new(self.otherwise, Changes::new());
        answer.nonzero |= 1;
        (live == result && self.emitted.is_empty()).then_some((*slot, answer))
    }

    /// The test with the answers for a number outside its bounds and for one within them, if nothing else is live.
    pub fn as_test(&mut self, world: &dyn World, stage: &mut dyn Stage) -> Option<(Test, [Answer<N>; 2])> {
        let mut live = self.code.iter().enumerate().filter(|(_, (_, code))| code.needs_stage());
        let (Some((at, &(register, Code::Test(test)))), None) = (live.next(), live.next()) else {
            return None;
        };
        let mut answer = |truth: bool| {
            (self.code[at].1, self.registers[usize::from(register)]) = (Code::Copy(register), truth.into());
            let mut answer = self.blank_answer();
            let has_run = self.run(&mut answer, world, stage);
            self.code[at].1 = Code::Test(test);
            has_run.map(|()| answer)
        };
        Some((test, [answer(test.is_negated)?, answer(!test.is_negated)?]))
    }
}
