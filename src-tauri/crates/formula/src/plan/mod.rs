//! A formula made ready for an engine, which will call it millions of times with the same fixed inputs.
//!
//! One that reads nothing live becomes a tree of its draws, with the answers at the leaves. Otherwise all that is
//! fixed is worked out, and the rest becomes a kernel: a short program on numbers. That is replaced by one test where
//! it is no more, and may remember its answers. What neither can hold runs as written.
//! All of them take the same random numbers and give the same answers.

mod call;
mod fusion;
mod item_code;
mod kernel;
mod memo;
mod partial_eval;
mod shortcut;
mod tree;

pub use self::call::{Answer, Call, Changes, Output};
use self::call::{Kind, change_of, nonzero, place_of};
pub use self::kernel::Test;
use self::kernel::{Kernel, finite};
use self::memo::Memo;
use self::tree::Draws;
pub use self::tree::Tree;
use crate::{Stage, World};

/// A call is in two halves: most answers are looked up, and the rest are worked out. Each gives a place among the answers.
pub struct Plan<'a, const N: usize> {
    strategy: Strategy<N>,
    answers: Vec<Answer<N>>,
    world: &'a dyn World,
    call: Box<Call<'a, N>>,
}

/// With a tag of its own, which is quicker to read than one hidden in a field.
#[derive(Debug)]
#[repr(u8)]
enum Strategy<const N: usize> {
    /// Its answers are for a number outside the bounds, and for one within them.
    Test(Test),
    /// A tree with the same draws on every way through it.
    Table(Draws, Tree<usize>),
    Tree(Tree<usize>),
    Reading(u32),
    Memo(Memo<N>),
    Kernel(Box<Kernel<N>>),
    AsWritten,
}

impl<const N: usize> Strategy<N> {
    fn of(call: &Call<'_, N>, world: &dyn World, stage: &mut dyn Stage) -> (Self, Vec<Answer<N>>) {
        match Tree::grow(call, world, stage) {
            Some((tree, answers, Some(draws))) => return (Self::Table(draws, tree), answers),
            Some((tree, answers, None)) => return (Self::Tree(tree), answers),
            None => {}
        }
        let Some((mut kernel, used)) = partial_eval::of(call, world, stage) else {
            return (Self::AsWritten, Vec::new());
        };
        if let Some((slot, answer)) = kernel.as_reading() {
            return (Self::Reading(slot), vec![answer]);
        }
        if let Some((test, answers)) = kernel.as_test(world, stage) {
            return (Self::Test(test), answers.into());
        }
        let blank = vec![kernel.blank_answer()];
        (Memo::of(kernel.into(), used).map_or_else(|it| Self::Kernel(it.fused()), Self::Memo), blank)
    }
}

impl<'a, const N: usize> Plan<'a, N> {
    pub fn new(call: Call<'a, N>, world: &'a dyn World, stage: &mut dyn Stage) -> Self {
        let (strategy, answers) = Strategy::of(&call, world, stage);
        Self { strategy, answers, world, call: call.into() }
    }

    /// Whether the answer is always the same.
    pub fn is_constant(&self) -> bool {
        matches!(&self.strategy, Strategy::Table(draws, _) if *draws == Draws::default())
    }

    /// That answer.
    pub fn constant(&self) -> Option<&Answer<N>> {
        self.answer(0).filter(|_| self.is_constant())
    }

    /// The test that chooses between two answers, if that is all there is to it. A constant's reads any slot.
    pub fn as_choice(&self, any_slot: u32) -> Option<(Test, [&Answer<N>; 2])> {
        let always = Test { slot: any_slot, bounds: [f64::MIN, f64::MAX], is_negated: false };
        match (&self.strategy, self.answers.as_slice()) {
            (Strategy::Test(test), [outside, within]) => Some((*test, [outside, within])),
            _ => self.constant().map(|only| (always, [only; 2])),
        }
    }

    /// A test that holds where the result is not 0, likewise.
    pub fn as_test(&self, any_slot: u32) -> Option<Test> {
        let (test, answers) = self.as_choice(any_slot)?;
        let [outside, within] = answers.map(|it| it.nonzero & 1 == 1);
        (outside != within || self.is_constant()).then_some(Test { is_negated: !within, ..test })
    }

    /// Whether the answer is known to depend on one slot's item alone.
    pub fn reads_only(&self, slot: u32) -> bool {
        matches!(&self.strategy, Strategy::Memo(memo) if memo.reads_only(slot))
    }

    /// The places of its answers, if it reads nothing live.
    pub fn tree(&self) -> Option<&Tree<usize>> {
        if let Strategy::Table(_, tree) | Strategy::Tree(tree) = &self.strategy { Some(tree) } else { None }
    }

    /// Whether it is spared from running as written.
    pub fn is_quick(&self) -> bool {
        !matches!(self.strategy, Strategy::AsWritten)
    }

    /// Gives the changes to [`Stage::emit`]. `None` if it fails: [`Call::run`], from the same random numbers, says why.
    #[inline(always)]
    pub fn run(&mut self, stage: &mut impl Stage) -> Option<&[f64; N]> {
        let place = self.look_up(stage).or_else(|| self.work_out(stage))?;
        let Answer { outputs, changes, .. } = self.answer(place)?;
        changes.iter().for_each(|(change, value)| stage.emit(*change, *value));
        Some(outputs)
    }

    /// It only reads and draws.
    #[inline(always)]
    pub fn look_up(&mut self, stage: &mut impl Stage) -> Option<usize> {
        match &mut self.strategy {
            Strategy::Test(test) => test.side_of(stage.live(test.slot)),
            Strategy::Table(draws, _) => Some(draws.make(stage)),
            Strategy::Tree(tree) => Some(*tree.walk(
                #[inline(always)]
                |stream| stage.random(stream),
            )),
            Strategy::Reading(slot) => {
                *self.answers.first_mut()?.outputs.first_mut()? = finite(stage.live(*slot))?;
                Some(0)
            }
            Strategy::Memo(memo) => memo.look_up(stage),
            Strategy::Kernel(_) | Strategy::AsWritten => None,
        }
    }

    /// For when `look_up` has found nothing. `None` if it fails.
    #[inline(always)]
    pub fn work_out(&mut self, stage: &mut impl Stage) -> Option<usize> {
        match &mut self.strategy {
            Strategy::Kernel(kernel) => kernel.run(self.answers.first_mut()?, self.world, stage).map(|()| 0),
            _ => self.work_out_otherwise(stage),
        }
    }

    #[inline(never)]
    fn work_out_otherwise(&mut self, stage: &mut impl Stage) -> Option<usize> {
        match &mut self.strategy {
            Strategy::Memo(memo) => memo.work_out(&mut self.answers, self.world, stage),
            Strategy::AsWritten => {
                self.call.run(self.world, stage).map(|it| self.answers = vec![it]).ok().map(|()| 0)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn answer(&self, place: usize) -> Option<&Answer<N>> {
        self.answers.get(place)
    }
}
