//! The answers of a formula that reads nothing live, worked out once for each way that its draws can fall.

use super::Call;
use super::residue::{Planner, begin};
use crate::draw::Draw;
use crate::eval::Machine;
use crate::trail::Trail;
use crate::{Stage, Workspace, World};

/// Beyond this, working out the leaves would cost more than it saves.
const LEAVES: usize = 256;

#[derive(Clone, Debug)]
enum Branch<const N: usize> {
    Unreached,
    Leaf([f64; N]),
    /// Its outcomes follow one another from `first`.
    Fork {
        draw: Draw,
        stream: u32,
        first: usize,
    },
}

#[derive(Debug)]
pub(super) struct Tree<const N: usize>(Vec<Branch<N>>);

impl<const N: usize> Tree<N> {
    pub fn grow(call: &Call<'_, N>, world: &dyn World, stage: &mut dyn Stage) -> Option<Self> {
        let mut workspace = Workspace::default();
        let mut machine = Machine::new(world, None, &mut workspace, Planner::default()).on(Some(stage));
        let arguments = begin(&mut machine, &call.inputs);
        let (mut branches, mut trail) = (vec![Branch::Unreached], Trail::every());
        for _ in 0..LEAVES {
            machine.trail = Some(trail);
            let steps = machine.named_steps(call.program, &arguments).ok()?;
            trail = machine.trail.take()?;
            let (stage, mut at) = (machine.stage().ok()?, 0);
            for fork in trail.forks() {
                if let Branch::Unreached = branches[at] {
                    let (first, count) = (branches.len(), fork.draw.count().filter(|it| *it <= LEAVES)?);
                    let stream = stage.stream(fork.step.as_deref());
                    branches[at] = Branch::Fork { draw: fork.draw.clone(), stream, first };
                    branches.resize(first + count, Branch::Unreached);
                }
                let Branch::Fork { first, .. } = branches[at] else { return None };
                at = first + fork.outcome;
            }
            branches[at] = Branch::Leaf(call.answer(&steps, world, stage).ok()?);
            if !trail.advance() {
                return Some(Self(branches));
            }
        }
        None
    }

    pub fn constant(&self) -> Option<[f64; N]> {
        if let [Branch::Leaf(answer)] = self.0.as_slice() { Some(*answer) } else { None }
    }

    #[inline]
    pub fn walk(&self, stage: &mut impl Stage) -> [f64; N] {
        let mut at = 0;
        loop {
            at = match &self.0[at] {
                Branch::Leaf(answer) => return *answer,
                Branch::Fork { draw: Draw::Chance(chance), stream, first } => {
                    first + usize::from(stage.random(*stream) < *chance)
                }
                Branch::Fork { draw, stream, first } => first + draw.pick(stage.random(*stream)) as usize,
                // Only outcomes that cannot be drawn are left out.
                Branch::Unreached => return [0.0; N],
            }
        }
    }
}
