//! A formula made ready for an engine, which will call it millions of times with the same fixed inputs.
//!
//! One that reads nothing live becomes a tree of its draws, with the answers at the leaves. Otherwise all that is
//! fixed is worked out, and the rest becomes a short program on numbers, which may remember its answers. What
//! neither can hold runs as written.
//! All three take the same random numbers and give the same answers.

mod item_code;
mod kernel;
mod memo;
mod partial_eval;
mod shortcut;
mod tree;

use std::borrow::Cow;

pub use self::kernel::Test;
use self::kernel::{Kernel, finite};
use self::memo::Memo;
use self::tree::Draws;
pub use self::tree::Tree;
use crate::eval::{Machine, Steps};
use crate::explain::Unobserved;
use crate::functions::wrong_kind;
use crate::{Error, Field, Item, Program, Row, Stage, Trace, Value, Workspace, World, name};

/// A step that an engine reads. The formula's result, if it has one, is the first.
#[derive(Clone, Debug)]
pub struct Output {
    pub name: Cow<'static, str>,
    kind: Kind,
    /// The output's value if the formula has no such step.
    otherwise: f64,
    is_nothing_at_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Number,
    Truth,
    Token,
    Item,
}

impl Output {
    const fn new(name: &'static str, kind: Kind, otherwise: f64) -> Self {
        Self { name: Cow::Borrowed(name), kind, otherwise, is_nothing_at_zero: false }
    }

    pub const fn number(name: &'static str, otherwise: f64) -> Self {
        Self::new(name, Kind::Number, otherwise)
    }

    /// It is given as 1 or 0.
    pub const fn truth(name: &'static str) -> Self {
        Self::new(name, Kind::Truth, 0.0)
    }

    /// Any value, given as the number that [`Stage::token`] has for it; 0 without the step.
    pub const fn token(name: &'static str) -> Self {
        Self::new(name, Kind::Token, 0.0)
    }

    /// Any value, given as an [`Item`].
    pub const fn item(name: &'static str) -> Self {
        Self::new(name, Kind::Item, 0.0)
    }

    /// For a change that does nothing at 0, and is then left out.
    pub fn unless_zero(self) -> Self {
        Self { is_nothing_at_zero: true, ..self }
    }

    /// The value at which a change is left out.
    fn absent(&self) -> Item {
        if self.is_nothing_at_zero { 0.0.into() } else { Item::MISSING }
    }

    pub fn otherwise(&self) -> f64 {
        self.otherwise
    }

    /// With `lasts`, the answer serves later calls too.
    fn read(
        &self,
        value: &Value,
        world: &dyn World,
        stage: &mut dyn Stage,
        lasts: bool,
    ) -> Result<f64, Error> {
        let read = match (self.kind, value) {
            (Kind::Item, _) => match stage.state().map(|it| it.heap()) {
                Some(heap) if lasts => heap.intern(value, world).map(f64::from),
                Some(heap) => heap.item(value, world).map(f64::from),
                None => Err(wrong_kind("a number", value, world).into()),
            },
            (Kind::Number, Value::Number(number)) => Ok(*number),
            (Kind::Truth, Value::Boolean(truth)) => Ok(f64::from(*truth)),
            (Kind::Token, _) => stage.token(&self.name, value),
            (Kind::Number, _) => Err(wrong_kind("a number", value, world).into()),
            (Kind::Truth, _) => Err(wrong_kind("a condition, such as x > 0", value, world).into()),
        };
        read.map_err(|error| error.in_step(&self.name))
    }
}

fn place_of(outputs: &[Output], step: &str) -> Option<usize> {
    outputs.iter().position(|output| name::same(&output.name, step))
}

/// Named as its step is, for its errors.
fn change_of(stage: &mut dyn Stage, step: &str) -> Option<(u32, Output)> {
    stage.change(step).map(|(change, output)| (change, Output { name: step.to_owned().into(), ..output }))
}

/// The steps of a call that change something besides its fixed outputs, each by [`Stage::change`], with their values.
pub type Changes = Vec<(u32, f64)>;

/// What one call gives.
#[derive(Clone, Debug)]
pub struct Answer<const N: usize> {
    pub outputs: [f64; N],
    pub changes: Changes,
    /// A bit for each output that may not be 0, so that one test can pass over many.
    pub nonzero: u32,
    /// The bits of all the changes' numbers, likewise.
    pub change_bits: u32,
}

impl<const N: usize> Answer<N> {
    pub fn new(outputs: [f64; N], changes: Changes) -> Self {
        let change_bits = changes.iter().fold(0, |bits, it| bits | it.0);
        Self { outputs, changes, nonzero: nonzero(&outputs), change_bits }
    }
}

#[inline(always)]
fn nonzero(outputs: &[f64]) -> u32 {
    outputs.iter().take(32).rfold(0, |bits, it| bits << 1 | u32::from(it.to_bits() != 0))
}

/// A formula with its inputs, and the steps that are wanted of it.
#[derive(Clone, Debug)]
pub struct Call<'a, const N: usize> {
    pub program: &'a Program,
    /// The row in which it stands, if it is a cell's.
    pub row: Option<Row>,
    pub inputs: Vec<Field>,
    pub outputs: &'a [Output; N],
}

impl<const N: usize> Call<'_, N> {
    pub fn arguments(&self, stage: &mut dyn Stage) -> Vec<Value> {
        self.inputs.iter().map(|input| input.now(stage)).collect()
    }

    fn answer(
        &self,
        steps: &Steps,
        world: &dyn World,
        stage: &mut dyn Stage,
        lasts: bool,
    ) -> Result<Answer<N>, Error> {
        let (mut answer, mut has_any) = (self.outputs.each_ref().map(|output| output.otherwise), false);
        let mut changes = Changes::new();
        for (step, value) in &steps.named {
            if let Some(at) = place_of(self.outputs, step) {
                (answer[at], has_any) = (self.outputs[at].read(value, world, stage, lasts)?, true);
            } else if let Some((change, output)) = change_of(stage, step) {
                changes.retain(|it| it.0 != change);
                let value = output.read(value, world, stage, lasts)?;
                changes.extend((output.absent() != value.into()).then_some((change, value)));
                has_any = true;
            }
        }
        let last_step = steps.named.last().filter(|_| !has_any).map(|(_, value)| value);
        if let Some(result) = steps.result.as_ref().or(last_step) {
            answer[0] = self.outputs[0].read(result, world, stage, lasts)?;
        }
        Ok(Answer::new(answer, changes))
    }

    /// Runs it as written.
    pub fn run(&self, world: &dyn World, stage: &mut dyn Stage) -> Result<Answer<N>, Error> {
        let steps = self.program.steps(world, self.row, &self.arguments(stage), Some(stage))?;
        self.answer(&steps, world, stage, false)
    }

    /// Runs it for Explain. It takes the random numbers that `run` would.
    pub fn trace(&self, world: &dyn World, stage: &mut dyn Stage) -> Trace {
        self.program.trace_on(world, self.row, &self.arguments(stage), Some(stage))
    }

    /// Every answer that it can give now, with its share, and whether those are exact.
    #[expect(clippy::type_complexity)]
    pub fn outcomes(
        &self,
        world: &dyn World,
        stage: &mut dyn Stage,
    ) -> Result<(Vec<(f64, [f64; N])>, bool), Error> {
        let (arguments, mut workspace) = (self.arguments(stage), Workspace::default());
        Machine::new(world, self.row, &mut workspace, Unobserved).on(Some(stage)).outcomes(&mut |machine| {
            let steps = machine.named_steps(self.program, &arguments)?;
            Ok(self.answer(&steps, world, machine.stage()?, false)?.outputs)
        })
    }
}

/// A call is in two halves: most answers are looked up, and the rest are worked out. Each gives a place among the answers.
pub struct Plan<'a, const N: usize> {
    strategy: Strategy<N>,
    answers: Vec<Answer<N>>,
    world: &'a dyn World,
    call: Call<'a, N>,
}

/// With a tag of its own, which is quicker to read than one hidden in a field.
#[derive(Debug)]
#[repr(u8)]
enum Strategy<const N: usize> {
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
        (Memo::of(kernel.into(), used).map_or_else(Self::Kernel, Self::Memo), blank)
    }
}

impl<'a, const N: usize> Plan<'a, N> {
    pub fn new(call: Call<'a, N>, world: &'a dyn World, stage: &mut dyn Stage) -> Self {
        let (strategy, answers) = Strategy::of(&call, world, stage);
        Self { strategy, answers, world, call }
    }

    /// Whether the answer is always the same.
    pub fn is_constant(&self) -> bool {
        matches!(&self.strategy, Strategy::Table(draws, _) if *draws == Draws::default())
    }

    /// A test that holds where the result is not 0, if that is all there is to it. A constant's reads any slot.
    pub fn as_test(&self, any_slot: u32) -> Option<Test> {
        let is_true = |place: usize| self.answers.get(place).map(|it| it.nonzero & 1 == 1);
        match self.strategy {
            Strategy::Test(test) if is_true(0) != is_true(1) => {
                Some(Test { is_negated: test.is_negated != is_true(0)?, ..test })
            }
            _ if self.is_constant() => {
                Some(Test { slot: any_slot, bounds: [f64::MIN, f64::MAX], is_negated: !is_true(0)? })
            }
            _ => None,
        }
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
            // A branch, which the processor guesses, so that what follows need not wait for the test.
            Strategy::Test(test) if test.holds(stage)? => {
                std::hint::black_box(());
                Some(1)
            }
            Strategy::Test(_) => Some(0),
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
