//! One call of a formula by an engine: its inputs, the steps that are wanted of it, and its answer.

use std::borrow::Cow;

use crate::eval::{Machine, Steps};
use crate::explain::Unobserved;
use crate::functions::wrong_kind;
use crate::{Error, Field, Item, Program, Row, Stage, Trace, Value, Workspace, World, name};

/// A step that an engine reads. The formula's result, if it has one, is the first.
#[derive(Clone, Debug)]
pub struct Output {
    pub name: Cow<'static, str>,
    pub(super) kind: Kind,
    /// The output's value if the formula has no such step.
    pub(super) otherwise: f64,
    is_nothing_at_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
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
    pub(super) fn absent(&self) -> Item {
        if self.is_nothing_at_zero { 0.0.into() } else { Item::MISSING }
    }

    pub fn otherwise(&self) -> f64 {
        self.otherwise
    }

    /// With `lasts`, the answer serves later calls too.
    pub(super) fn read(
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

pub(super) fn place_of(outputs: &[Output], step: &str) -> Option<usize> {
    outputs.iter().position(|output| name::same(&output.name, step))
}

/// Named as its step is, for its errors.
pub(super) fn change_of(stage: &mut dyn Stage, step: &str) -> Option<(u32, Output)> {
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
pub(super) fn nonzero(outputs: &[f64]) -> u32 {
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

    pub(super) fn answer(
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
