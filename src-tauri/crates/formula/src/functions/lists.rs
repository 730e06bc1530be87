//! Lists made from other lists, as when cards are drawn.

use super::{Body, Function, MANY, need, number, wrong_kind};
use crate::error::Fault;
use crate::{Value, World};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "take",
        parameters: "items, count",
        help: "The first so many items; all of them, if there are fewer.",
        example: ("take([5, 6, 7], 2)", "[5, 6]"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| Value::checked_list(split("take", values, world)?.0)),
    },
    Function {
        name: "drop",
        parameters: "items, count",
        help: "What is left after the first so many items.",
        example: ("drop([5, 6, 7], 2)", "[7]"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| Value::checked_list(split("drop", values, world)?.1)),
    },
    Function {
        name: "append",
        parameters: "items",
        help: "One list of lists and single items, in order.",
        example: ("append([1, 2], 3, [4])", "[1, 2, 3, 4]"),
        least: 1,
        most: MANY,
        body: Body::Values(|values, world| {
            Value::checked_list(values.iter().flat_map(|it| one_or_all(it, world)).collect())
        }),
    },
    Function {
        name: "without",
        parameters: "items, taken",
        help: "The items, less the first copy of an item, or of each item in a list.",
        example: ("without([1, 2, 1, 3], [1, 3])", "[2, 1]"),
        least: 2,
        most: 2,
        body: Body::Values(without),
    },
];

/// The items of a list, or the rows of a table.
pub(crate) fn listed(value: &Value, world: &dyn World) -> Result<Vec<Value>, Fault> {
    match value {
        Value::List(list) => Ok(list.items().to_vec()),
        &Value::Table(table) => Ok(Value::rows(world, table).collect()),
        other => Err(wrong_kind("a list or a table", other, world)),
    }
}

fn one_or_all(value: &Value, world: &dyn World) -> Vec<Value> {
    match value {
        Value::List(_) | Value::Table(_) => listed(value, world).unwrap_or_default(),
        one => vec![one.clone()],
    }
}

fn split(
    function: &'static str,
    values: &[Value],
    world: &dyn World,
) -> Result<(Vec<Value>, Vec<Value>), Fault> {
    let (mut items, given) = (listed(&values[0], world)?, number(&values[1], world)?);
    let count = world.arithmetic().whole(given).unwrap_or(-1.0);
    need(count >= 0.0, function, "a whole number of 0 or more", given)?;
    let rest = items.split_off(items.len().min(count as usize));
    Ok((items, rest))
}

fn without(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (mut items, taken) = (listed(&values[0], world)?, one_or_all(&values[1], world));
    // Each item that is taken is searched for, which the budget of work does not count.
    if items.len().saturating_mul(taken.len()) > crate::limits::LIST_ITEMS {
        return Err(Fault::TooMuchWork);
    }
    for taken in taken {
        if let Some(at) = items.iter().position(|it| it.equals(&taken, world) == Some(true)) {
            items.remove(at);
        }
    }
    Value::checked_list(items)
}
