//! The answers of a formula that reads nothing live, worked out once for each way that its draws can fall.

use super::partial_eval::{Planner, begin};
use super::{Answer, Call};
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

/// Draws that are all made in every call. None waits for another.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Draws(Vec<Digit>);

/// One of them, whose outcome is a digit in the number of the way that they fall.
#[derive(Debug, PartialEq)]
struct Digit {
    draw: Draw,
    /// Of its outcomes.
    count: usize,
    stream: u32,
    /// How many in a row have this stream, if it is the first of those; else 0.
    in_a_row: u32,
}

impl Draws {
    /// False if that would make too many outcomes.
    pub fn add(&mut self, draw: &Draw, stream: u32, most: usize) -> bool {
        let Some(count) = draw.count().filter(|count| count.saturating_mul(self.count()) <= most) else {
            return false;
        };
        let first = self.0.iter_mut().rfind(|it| it.in_a_row > 0).filter(|it| it.stream == stream);
        let in_a_row = first.map(|it| it.in_a_row += 1).is_none().into();
        self.0.push(Digit { draw: draw.clone(), count, stream, in_a_row });
        true
    }

    /// Of the ways that they can fall.
    pub fn count(&self) -> usize {
        self.0.iter().map(|it| it.count).product()
    }

    /// Gives the number of the way that they fall, in which the last draw's outcome is the last digit.
    #[inline(always)]
    pub fn make(&self, stage: &mut impl Stage) -> usize {
        let (mut way, mut numbers) = (0, None);
        for &Digit { ref draw, count, stream, in_a_row } in &self.0 {
            if in_a_row > 0 {
                numbers = stage.numbers(stream, in_a_row);
            }
            way = way * count
                + match (&mut numbers, draw) {
                    (Some(numbers), Draw::Among(_)) => numbers.below(count),
                    (Some(numbers), _) => draw.outcome(numbers.advance()),
                    (None, _) => draw.outcome(stage.random(stream)),
                };
        }
        way
    }

    /// Of a way, from the last draw to the first.
    pub fn outcomes(&self, mut way: usize) -> impl Iterator<Item = usize> {
        self.0.iter().rev().map(move |Digit { count, .. }| {
            let outcome = way % count;
            way /= count;
            outcome
        })
    }
}

impl Tree<usize> {
    /// Its leaves are places among the answers. With its draws too, if they are the same on the way to each.
    pub(super) fn grow<const N: usize>(
        call: &Call<'_, N>,
        world: &dyn World,
        stage: &mut dyn Stage,
    ) -> Option<(Self, Vec<Answer<N>>, Option<Draws>)> {
        let mut workspace = Workspace::default();
        let mut machine = Machine::new(world, call.row, &mut workspace, Planner::default()).on(Some(stage));
        let arguments = begin(&mut machine, &call.inputs);
        let (mut branches, mut trail, mut answers, mut ways) =
            (vec![Branch::Leaf(0)], Trail::every(), Vec::new(), Vec::new());
        for _ in 0..LEAVES {
            machine.trail = Some(trail);
            let steps = machine.named_steps(call.program, &arguments).ok()?;
            trail = machine.trail.take()?;
            let (stage, mut at, mut draws) = (machine.stage().ok()?, 0, Draws::default());
            for fork in trail.forks() {
                if let Branch::Leaf(_) = branches[at] {
                    let (first, count) = (branches.len(), fork.draw.count().filter(|it| *it <= LEAVES)?);
                    let stream = stage.stream(fork.step.as_deref());
                    branches[at] = Branch::Fork { draw: fork.draw.clone(), stream, first };
                    // Outcomes that cannot be drawn stay as this.
                    branches.resize(first + count, Branch::Leaf(0));
                }
                let Branch::Fork { first, stream, .. } = branches[at] else { return None };
                draws.add(&fork.draw, stream, usize::MAX);
                at = first + fork.outcome;
            }
            branches[at] = Branch::Leaf(answers.len());
            answers.push(call.answer(&steps, world, stage, true).ok()?);
            ways.push(draws);
            if !trail.advance() {
                ways.dedup();
                let draws = ways.pop().filter(|it| ways.is_empty() && it.count() == answers.len());
                return Some((Self(branches), answers, draws));
            }
        }
        None
    }
}

impl<T> Tree<T> {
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
