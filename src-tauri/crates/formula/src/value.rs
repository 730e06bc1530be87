use std::sync::Arc;

use arcstr::ArcStr;

use crate::error::Fault;
use crate::{
    Distribution, Handle, INDIVIDUAL_RECORD, Row, STAND_IN_RECORD, Spot, World, limits, name, number_text,
};

pub(crate) const DISTRIBUTION: &str = "a distribution: ask for its mean, median or percentile";

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Always finite.
    Number(f64),
    Boolean(bool),
    Text(ArcStr),
    /// It remembers where it is from, so that an error can name the empty cell.
    Blank(Spot),
    List(List),
    Distribution(Arc<Distribution>),
    Row(Row),
    Table(Handle),
    Object(Handle),
    /// A cell's own formula, waiting for its arguments.
    Formula(Spot),
    /// Something of an engine's, such as a unit in a fight, with its name.
    Record(u32, ArcStr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct List(Arc<Items>);

/// Lists share the lists inside them, so the size that they would print at is kept count of.
#[derive(Debug, PartialEq)]
struct Items {
    values: Vec<Value>,
    weight: usize,
    depth: usize,
}

impl List {
    pub fn items(&self) -> &[Value] {
        &self.0.values
    }

    /// The same for all copies of a list, and for no other while one of them lives.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl Value {
    /// A list, unless it is past the limits.
    pub fn list(values: Vec<Value>) -> Result<Self, crate::Error> {
        Self::checked_list(values).map_err(crate::Error::from)
    }

    pub(crate) fn checked_list(values: Vec<Value>) -> Result<Self, Fault> {
        let (mut weight, mut depth) = (0, 1);
        for value in &values {
            weight += value.weight();
            if let Self::List(inner) = value {
                depth = depth.max(inner.0.depth + 1);
            }
        }
        match () {
            () if weight > limits::LIST_ITEMS => Err(Fault::ListTooLong),
            () if depth > limits::NESTING => Err(Fault::TooDeep),
            () => Ok(Self::List(List(Arc::new(Items { values, weight, depth })))),
        }
    }

    /// About how many numbers' worth of work it is to compare or print.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::List(list) => list.0.weight.max(1),
            Self::Text(text) => 1 + text.len() / 64,
            Self::Distribution(it) => 1 + it.size() / 2,
            _ => 1,
        }
    }

    /// A table's rows, in order.
    pub fn rows(world: &dyn World, table: Handle) -> impl ExactSizeIterator<Item = Self> {
        world.rows(table).iter().map(move |&slot| Self::Row(Row { table, slot }))
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(crate) fn stand_in(&self) -> Option<u32> {
        match self {
            Self::Record(record, _) if record & STAND_IN_RECORD != 0 => Some(*record),
            _ => None,
        }
    }

    pub(crate) fn holds_stand_in(&self) -> bool {
        match self {
            Self::List(list) => list.items().iter().any(Self::holds_stand_in),
            other => other.stand_in().is_some(),
        }
    }

    /// The key that this value stands for in `table[key]`.
    pub(crate) fn key(&self) -> Option<ArcStr> {
        match self {
            Self::Text(text) | Self::Record(_, text) => Some(text.clone()),
            Self::Number(number) => Some(number_text(*number).into()),
            _ => None,
        }
    }

    /// The work of printing this as a key, and of folding its case.
    pub(crate) fn key_work(&self) -> u64 {
        match self {
            Self::Text(text) if text.is_ascii() => text.len() as u64,
            Self::Text(text) => 8 * text.len() as u64,
            Self::Number(_) => 50,
            _ => 0,
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Boolean(_) => "true or false",
            Self::Text(_) => "text",
            Self::Blank(_) => "a blank",
            Self::List(_) => "a list",
            Self::Distribution(_) => DISTRIBUTION,
            Self::Row(_) => "a row",
            Self::Table(_) => "a table",
            Self::Object(_) => "a curve or a scenario",
            Self::Record(..) => "part of a simulation",
            Self::Formula(_) => "a formula that needs its arguments",
        }
    }

    /// Whether two values are equal; `None` if they are of kinds that never can be.
    pub(crate) fn equals(&self, other: &Self, world: &dyn World) -> Option<bool> {
        Some(match (self, other) {
            (Self::Number(a), Self::Number(b)) => world.arithmetic().equal(*a, *b),
            (Self::Blank(_), Self::Blank(_)) => true,
            (Self::Blank(_), _) | (_, Self::Blank(_)) => false,
            (Self::List(a), Self::List(b)) => {
                a.items().len() == b.items().len()
                    && a.items().iter().zip(b.items()).all(|(a, b)| a.equals(b, world) == Some(true))
            }
            (Self::Record(a, _), Self::Record(b, _)) if a & b & INDIVIDUAL_RECORD != 0 => a == b,
            (Self::Record(_, own), key @ (Self::Text(_) | Self::Record(..)))
            | (key @ Self::Text(_), Self::Record(_, own)) => name::same(own, &key.key()?),
            (Self::Row(row), key @ (Self::Text(_) | Self::Number(_) | Self::Record(..)))
            | (key @ (Self::Text(_) | Self::Number(_) | Self::Record(..)), Self::Row(row)) => {
                name::same(world.key_of(*row), &key.key()?)
            }
            _ if std::mem::discriminant(self) == std::mem::discriminant(other) => self == other,
            _ => return None,
        })
    }

    /// The value for people to read. Text is quoted only inside a list.
    pub fn words(&self, world: &dyn World) -> String {
        match self {
            Self::Number(number) => number_text(*number),
            Self::Boolean(truth) => truth.to_string(),
            Self::Text(text) | Self::Record(_, text) => text.to_string(),
            Self::Blank(_) => "blank".to_owned(),
            Self::List(list) => {
                let item = |value: &Value| match value {
                    Self::Text(text) => name::quote_text(text),
                    other => other.words(world),
                };
                format!("[{}]", list.items().iter().map(item).collect::<Vec<_>>().join(", "))
            }
            Self::Distribution(it) => {
                let [half, most] =
                    [0.5, 0.95].map(|share| it.percentile(share).map(number_text).unwrap_or_default());
                format!(
                    "{} on average, {half} for half, {most} for 95%",
                    number_text((it.mean() * 1e3).round() / 1e3)
                )
            }
            Self::Row(row) => world.key_of(*row).to_owned(),
            Self::Formula(cell) => {
                world.cell_formula(*cell).map(|(it, _)| it.text().to_owned()).unwrap_or_default()
            }
            Self::Table(handle) | Self::Object(handle) => world.name_of(*handle),
        }
    }
}
