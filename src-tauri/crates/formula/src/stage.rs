//! What a formula needs from an engine that calls it.

use arcstr::ArcStr;

use crate::{Error, Heap, INDIVIDUAL_RECORD, Item, Output, Spot, Stream, Value};

/// An input, or what stands after a record's dot.
#[derive(Clone, Debug)]
pub enum Field {
    /// The same in every call of one [`Plan`](crate::Plan).
    Fixed(Value),
    /// It changes as the simulation runs, and is read by this number.
    Number(u32),
    /// A truth that changes as the simulation runs. [`Stage::live`] gives 1 for true.
    Truth(u32),
    /// Any other value that changes, such as a list of units. [`State::item`] gives it.
    Item(u32),
}

/// Lets code that is made for each kind of stage call code that is not.
pub trait AsStage {
    fn as_dyn(&mut self) -> &mut dyn Stage;
}

impl<S: Stage> AsStage for S {
    fn as_dyn(&mut self) -> &mut dyn Stage {
        self
    }
}

pub trait Stage: AsStage {
    /// A field of a [`Value::Record`] that the engine made.
    fn field(&mut self, record: u32, name: &str) -> Result<Field, Error>;
    /// NaN if there is no such number now.
    fn live(&self, slot: u32) -> f64;
    /// The stream for the draws of a step, or for those outside any.
    fn stream(&mut self, step: Option<&str>) -> u32;
    /// From 0 up to 1.
    fn random(&mut self, stream: u32) -> f64;
    /// Takes so many of the numbers that `random` would give at once, if they are the next of a [`Stream`].
    #[inline(always)]
    fn numbers(&mut self, _stream: u32, _count: u32) -> Option<Stream> {
        None
    }
    /// The number by which the engine will know a value of an [`Output::token`](crate::Output::token).
    fn token(&mut self, output: &str, value: &Value) -> Result<f64, Error>;
    /// Where to keep what loops and rules make of a record, if its fields are all fixed and the formula has no chance.
    fn terms(&mut self, _record: u32) -> Option<&mut Terms> {
        None
    }
    /// What a step that is none of a rule's fixed outputs changes, if anything: a number for that, and its kind.
    fn change(&mut self, _step: &str) -> Option<(u32, Output)> {
        None
    }
    /// Takes the value that a call gives for such a step.
    fn emit(&mut self, _change: u32, _value: f64) {}
    fn state(&mut self) -> Option<&mut dyn State> {
        None
    }
}

/// What an engine adds whose rules read lists and individuals that change.
pub trait State {
    fn heap(&mut self) -> &mut Heap;
    fn item(&mut self, slot: u32) -> Item;
    /// The individual that a stand-in is in this call.
    fn individual(&self, stand_in: u32) -> u32;
    fn name(&self, individual: u32) -> ArcStr;
    /// By a [`Heap::key`]. [`Item::MISSING`] if [`Stage::field`] would fail.
    fn member(&mut self, individual: u32, key: u32) -> Item;
}

/// What one record gave each comprehension and rule, so a sum over gear works out only the piece that changed.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The addresses of the loops and the rules, which a stage does not outlive.
    makers: Vec<usize>,
    /// `None` where a loop's filter left the record out.
    values: Vec<Option<Value>>,
}

impl Terms {
    /// For when the record's fields change.
    pub fn clear(&mut self) {
        self.makers.clear();
        self.values.clear();
    }

    #[inline]
    pub(crate) fn of<T>(&self, maker: &T) -> Option<&Option<Value>> {
        self.values.get(self.makers.iter().position(|known| *known == std::ptr::from_ref(maker).addr())?)
    }

    pub(crate) fn keep<T>(&mut self, maker: &T, value: Option<Value>) {
        self.makers.push(std::ptr::from_ref(maker).addr());
        self.values.push(value);
    }
}

impl Field {
    pub fn now(&self, stage: &mut dyn Stage) -> Value {
        match self {
            Self::Fixed(value) => match (value, value.stand_in().zip(stage.state())) {
                (Value::Record(_, name), Some((record, state))) => {
                    Value::Record(INDIVIDUAL_RECORD | state.individual(record), name.clone())
                }
                _ => value.clone(),
            },
            Self::Item(slot) => {
                let value = stage.state().and_then(|state| {
                    let item = state.item(*slot);
                    state.value(item)
                });
                value.unwrap_or(Value::Blank(Spot::NOWHERE))
            }
            Self::Number(slot) => Value::Number(stage.live(*slot)),
            Self::Truth(slot) => Value::Boolean(stage.live(*slot) != 0.0),
        }
    }
}
