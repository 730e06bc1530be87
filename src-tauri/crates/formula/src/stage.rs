//! What a formula needs from an engine that calls it.

use crate::{Error, Value};

/// An input, or what stands after a record's dot.
#[derive(Clone, Debug)]
pub enum Field {
    /// The same in every call of one [`Plan`](crate::Plan).
    Fixed(Value),
    /// It changes as the simulation runs, and is read by this number.
    Number(u32),
    /// A truth that changes as the simulation runs. [`Stage::live`] gives 1 for true.
    Truth(u32),
}

pub trait Stage {
    /// A field of a [`Value::Record`] that the engine made.
    fn field(&mut self, record: u32, name: &str) -> Result<Field, Error>;
    /// NaN if there is no such number now.
    fn live(&self, slot: u32) -> f64;
    /// The stream for the draws of a step, or for those outside any.
    fn stream(&mut self, step: Option<&str>) -> u32;
    /// From 0 up to 1.
    fn random(&mut self, stream: u32) -> f64;
    /// The number by which the engine will know a value of an [`Output::token`](crate::Output::token).
    fn token(&mut self, output: &str, value: &Value) -> Result<f64, Error>;
    /// Where to keep what loops and rules make of a record, if its fields are all fixed and the formula has no chance.
    fn terms(&mut self, _record: u32) -> Option<&mut Terms> {
        None
    }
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
    pub fn now(&self, stage: &dyn Stage) -> Value {
        match self {
            Self::Fixed(value) => value.clone(),
            Self::Number(slot) => Value::Number(stage.live(*slot)),
            Self::Truth(slot) => Value::Boolean(stage.live(*slot) != 0.0),
        }
    }
}
