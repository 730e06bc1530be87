//! The answers of a formula that reads nothing live, worked out once for each way that its draws can fall.

use super::partial_eval::{Planner, begin};
use super::{Answer, Call, Changes};
use crate::draw::Draw;
use crate::eval::Machine;
use crate::trail::Trail;
use crate::{Stage, Workspace, World};

/// Beyond this, working out the leaves would cost more than it saves.
const LEAVES: usize = 256;

#[derive(Clone, Debug)]
#[repr(u8)]
enum Branch<T> {
    Leaf(T),
    /// Its outcomes follow one another from `first`.
    Fork {
        draw: Draw,
        stream: u32,
        first: usize,
    },
}

#[derive(Debug)]
pub struct Tree<T>(Vec<Branch<T>>);

impl<const N: usize> Tree<Answer<N>> {
    pub(super) fn grow(call: &Call<'_, N>, world: &dyn World, stage: &mut dyn Stage) -> Option<Self> {
        let mut workspace = Workspace::default();
        let mut machine = Machine::new(world, call.row, &mut workspace, Planner::default()).on(Some(stage));
        let arguments = begin(&mut machine, &call.inputs);
        // Outcomes that cannot be drawn stay as this.
        let unreached =
            Branch::Leaf(Answer::new(call.outputs.each_ref().map(|output| output.otherwise), Changes::new()));
        let (mut branches, mut trail) = (vec![unreached.clone()], Trail::every());
        for _ in 0..LEAVES {
            machine.trail = Some(trail);
            let steps = machine.named_steps(call.program, &arguments).ok()?;
            trail = machine.trail.take()?;
            let (stage, mut at) = (machine.stage().ok()?, 0);
            for fork in trail.forks() {
                if let Branch::Leaf(_) = branches[at] {
                    let (first, count) = (branches.len(), fork.draw.count().filter(|it| *it <= LEAVES)?);
                    let stream = stage.stream(fork.step.as_deref());
                    branches[at] = Branch::Fork { draw: fork.draw.clone(), stream, first };
                    branches.resize(first + count, unreached.clone());
                }
                let Branch::Fork { first, .. } = branches[at] else { return None };
                at = first + fork.outcome;
            }
            branches[at] = Branch::Leaf(call.answer(&steps, world, stage, true).ok()?);
            if !trail.advance() {
                return Some(Self(branches));
            }
        }
        None
    }
}

impl<T> Tree<T> {
    pub(super) fn constant(&self) -> Option<&T> {
        if let [Branch::Leaf(answer)] = self.0.as_slice() { Some(answer) } else { None }
    }

    /// The same draws with other answers, if there is one for each.
    pub fn map<U>(&self, change: impl Fn(&T) -> Option<U>) -> Option<Tree<U>> {
        let branch = |branch: &Branch<T>| match branch {
            Branch::Leaf(answer) => change(answer).map(Branch::Leaf),
            Branch::Fork { draw, stream, first } => {
                Some(Branch::Fork { draw: draw.clone(), stream: *stream, first: *first })
            }
        };
        self.0.iter().map(branch).collect::<Option<_>>().map(Tree)
    }

    /// The chance, the stream and the answers for no and for yes, if that one draw is all there is.
    pub fn coin(&self) -> Option<(f64, u32, [&T; 2])> {
        match self.0.as_slice() {
            [
                Branch::Fork { draw: Draw::Chance(chance), stream, .. },
                Branch::Leaf(no),
                Branch::Leaf(yes),
            ] => Some((*chance, *stream, [no, yes])),
            _ => None,
        }
    }

    /// `random` gives the next number of a stream.
    #[inline(always)]
    pub fn walk(&self, mut random: impl FnMut(u32) -> f64) -> &T {
        let mut at = 0;
        loop {
            let (draw, random, first) = match &self.0[at] {
                Branch::Leaf(answer) => return answer,
                Branch::Fork { draw, stream, first } => (draw, random(*stream), *first),
            };
            at = first + draw.outcome(random);
        }
    }
}
