//! Makes one code of a common pair, since passing from one code to the next takes longer than most of them do.

use super::kernel::{Code, Kernel};

impl<const N: usize> Kernel<N> {
    /// The second of a pair stays where it is, for the jumps that lead to it.
    pub fn fused(mut self: Box<Self>) -> Box<Self> {
        for at in 0..self.code.len() {
            self.code[at] = match self.code[at..] {
                [(count, Code::Count(list)), (target, Code::Less(a, b)), ..] if a == count && b != count => {
                    (target, Code::CountLess(list, count, b))
                }
                [(first, Code::Part(list, [0, to])), (second, Code::Part(same, [from, u32::MAX])), ..]
                    if (list, to) == (same, from) && ![list, second].contains(&first) =>
                {
                    (first, Code::Split(list, to, second))
                }
                [(_, Code::JumpUnless(truth, to)), ..]
                    if let Some(&(target, Code::Copy(value))) = self.code.get(to) =>
                {
                    (target, Code::CopyUnless(truth, value, to + 1))
                }
                _ => continue,
            };
        }
        self
    }
}
