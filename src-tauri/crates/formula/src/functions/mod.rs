//! The built-in functions. Each is one entry in the list of its family.

mod aggregates;
mod chance;
mod choice;
pub(crate) mod distributions;
mod events;
mod keyed;
mod lists;
mod lookups;
mod maths;
mod odds;
mod statistics;
mod text;

use crate::error::Fault;
use crate::{Arithmetic, Example, Spot, Value, World};

pub(crate) use aggregates::{Fold, Total};
pub(crate) use chance::Random;
pub(crate) use keyed::ByKey;
pub(crate) use lists::listed;

/// `builtin.max(…)` reaches a built-in that a rule or a curve hides.
pub(crate) const PREFIX: &str = "builtin";

const MANY: usize = usize::MAX;

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// As in "x, low, high".
    pub parameters: &'static str,
    pub help: &'static str,
    /// A formula and what it gives.
    example: (&'static str, &'static str),
    pub(crate) least: usize,
    pub(crate) most: usize,
    pub(crate) body: Body,
}

pub(crate) type Maths = fn(&[f64], Arithmetic) -> Result<f64, Fault>;

#[derive(Debug)]
pub(crate) enum Body {
    /// Up to three numbers to a number.
    Maths(Maths),
    /// Any numbers, taken one by one.
    Fold(Fold),
    /// Any numbers, of which there is at least one, all at once.
    Statistic(fn(&mut [f64], Arithmetic) -> Result<f64, Fault>),
    Values(fn(&[Value], &dyn World) -> Result<Value, Fault>),
    Worked(fn(&[Value], &dyn World) -> Result<odds::Worked, Fault>),
    /// Of a comprehension, whose formula gives a key to each of its items.
    ByKey(ByKey),
    Random(Random),
    Special(Form),
}

/// Functions that do not compute all of their arguments.
#[derive(Debug)]
pub(crate) enum Form {
    Choose,
    Previous,
    Default,
    /// With no fallback, it says whether there was an error.
    IfError,
    First,
    Last,
    Count,
    Shuffle,
    Expected {
        of_truth: bool,
    },
    /// Conditions, up to the first that is `stop`.
    Logic {
        stop: bool,
    },
}

impl Function {
    pub fn example(&self) -> Example {
        let (formula, result) = self.example;
        let given = match () {
            () if formula.contains("monsters") => {
                "The monsters are two beasts of 40 and 120 hp, and a ghoul of 75 hp with no crit."
            }
            () if formula.contains("hp") => "This is the first row, and its hp is 40.",
            () => "",
        };
        Example { formula, result, given }
    }

    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters)
    }

    pub(crate) fn draws(&self) -> bool {
        matches!(self.body, Body::Random(_) | Body::Special(Form::Shuffle))
    }

    /// Whether it goes through a list, so that a result is worth keeping for other rows.
    pub(crate) fn is_slow(&self) -> bool {
        let is_of_one_value = choice::ALL.contains(self)
            || (text::ALL.contains(self) && self.name != "join")
            || matches!(self.name, "concat" | "date" | "number");
        matches!(self.body, Body::Values(_) | Body::Worked(_)) && !is_of_one_value
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub fn functions() -> impl Iterator<Item = &'static Function> {
    [
        choice::ALL,
        maths::ALL,
        aggregates::ALL,
        statistics::ALL,
        lookups::ALL,
        lists::ALL,
        text::ALL,
        keyed::ALL,
        chance::ALL,
        odds::ALL,
        distributions::ALL,
        events::ALL,
    ]
    .into_iter()
    .flatten()
}

pub(crate) fn find(name: &str) -> Option<&'static Function> {
    functions().find(|function| function.name.eq_ignore_ascii_case(name))
}

pub(crate) use maths::power;

/// The fault for a value of the wrong kind.
#[cold]
pub(crate) fn wrong_kind(wanted: &'static str, value: &Value, world: &dyn World) -> Fault {
    let text = match value {
        Value::Blank(Spot::NOWHERE) => return Fault::Blank("This value".into()),
        Value::Blank(spot) => return Fault::Blank(world.describe(*spot).into()),
        Value::Text(text)
            if wanted == "a number"
                && text.contains(['d', '-', '–'])
                && crate::Roll::parse(text).is_some() =>
        {
            return Fault::Misuse("This is a range or dice, not one number. Add .min, .max or .mean.");
        }
        Value::Text(text) => Some(crate::name::quote_text(&text.chars().take(40).collect::<String>()).into()),
        _ => None,
    };
    Fault::Kind { wanted, found: value.kind(), text }
}

fn number(value: &Value, world: &dyn World) -> Result<f64, Fault> {
    value.number().ok_or_else(|| wrong_kind("a number", value, world))
}

fn items<'a>(value: &'a Value, world: &dyn World) -> Result<&'a [Value], Fault> {
    if let Value::List(list) = value { Ok(list.items()) } else { Err(wrong_kind("a list", value, world)) }
}

/// The same for values that count as one in `unique` and `group_by`.
fn identity(value: &Value, world: &dyn World) -> impl Eq + std::hash::Hash + use<> {
    let table = if let Value::Row(row) = value { Some(row.table) } else { None };
    let individual = match value {
        Value::Record(record, _) if record & crate::INDIVIDUAL_RECORD != 0 => Some(*record),
        _ => None,
    };
    (value.kind(), table, individual, value.words(world))
}

pub(crate) fn numbers(value: &Value, world: &dyn World) -> Result<Vec<f64>, Fault> {
    items(value, world)?.iter().map(|item| number(item, world)).collect()
}

pub(crate) fn need(
    holds: bool,
    function: &'static str,
    needs: &'static str,
    given: f64,
) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Domain { function, needs, given }) }
}
