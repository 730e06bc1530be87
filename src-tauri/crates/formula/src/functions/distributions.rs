use std::sync::Arc;

use super::{Body, Function, items, need, number, numbers, wrong_kind};
use crate::error::Fault;
use crate::odds::Tries;
use crate::syntax::Operator;
use crate::{Distribution, Value, World};

const MOST_EQUAL_PRIZES: f64 = 1000.0;
const MOST_UNEQUAL_PRIZES: usize = 12;

pub(super) static ALL: &[Function] = &[
    Function {
        name: "tries",
        parameters: "chance",
        help: "The distribution of the tries to a first success.",
        example: ("percentile(tries(50%) + tries(50%), 90%)", "7"),
        least: 1,
        most: 1,
        body: Body::Values(|values, world| {
            made(Distribution::until_success(&Tries::read(&values[0], "tries", world)?))
        }),
    },
    Function {
        name: "collection",
        parameters: "prizes",
        help: "The distribution of the tries until every prize has come: so many equally likely ones, or a list of their chances.",
        example: ("mean(collection(3))", "5.5"),
        least: 1,
        most: 1,
        body: Body::Values(collection),
    },
    Function {
        name: "mix",
        parameters: "parts, weights?",
        help: "The distribution that is one of some numbers or distributions, by their weights or else evenly.",
        example: ("chance_within(repeat(mix([0, 1]), 3), 1)", "0.5"),
        least: 1,
        most: 2,
        body: Body::Values(mix),
    },
];

fn made(distribution: Result<Distribution, Fault>) -> Result<Value, Fault> {
    let distribution =
        distribution.and_then(|it| if it.mean().is_finite() { Ok(it) } else { Err(Fault::Overflow) });
    Ok(Value::Distribution(distribution?.into()))
}

/// A number is a distribution of one amount.
fn distribution(value: &Value, world: &dyn World) -> Result<Arc<Distribution>, Fault> {
    match value {
        Value::Distribution(it) => Ok(it.clone()),
        Value::Number(amount) => Ok(Distribution::of(*amount).into()),
        other => Err(wrong_kind("a number or a distribution", other, world)),
    }
}

fn collection(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    if let Value::Number(prizes) = values[0] {
        let is_sound = prizes.fract() == 0.0 && (1.0..=MOST_EQUAL_PRIZES).contains(&prizes);
        need(is_sound, "collection", "a whole number of prizes from 1 to 1,000", prizes)?;
        return made(Distribution::until_all_of(prizes as usize));
    }
    let chances = numbers(&values[0], world)?;
    let (lowest, total) = (chances.iter().copied().fold(1.0, f64::min), chances.iter().sum::<f64>());
    need(
        (1..=MOST_UNEQUAL_PRIZES).contains(&chances.len()),
        "collection",
        "1 to 12 chances",
        chances.len() as f64,
    )?;
    need(lowest > 0.0, "collection", "chances above 0%", lowest)?;
    need(total <= 1.0 + 1e-9, "collection", "chances that add up to 100% or less", total)?;
    made(Distribution::until_all(&chances))
}

fn mix(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let parts =
        items(&values[0], world)?.iter().map(|it| distribution(it, world)).collect::<Result<Vec<_>, _>>()?;
    let weights = values.get(1).map_or(Ok(vec![1.0; parts.len()]), |it| numbers(it, world))?;
    let (lowest, total) = (weights.iter().copied().fold(0.0, f64::min), weights.iter().sum::<f64>());
    need(weights.len() == parts.len(), "mix", "a weight for each part", weights.len() as f64)?;
    need(lowest >= 0.0, "mix", "weights of 0 or more", lowest)?;
    need(total > 0.0 && total.is_finite(), "mix", "a weight above 0", 0.0)?;
    let weighted =
        parts.iter().zip(weights).filter(|it| it.1 > 0.0).map(|(part, weight)| (&**part, weight / total));
    made(Distribution::mix(&weighted.collect::<Vec<_>>()))
}

pub(super) fn repeat(once: &Value, times: &Value, world: &dyn World) -> Result<Value, Fault> {
    made(distribution(once, world)?.repeated(&*distribution(times, world)?))
}

pub(super) fn percentile(distribution: &Distribution, share: f64) -> Result<f64, Fault> {
    distribution.percentile(share).ok_or(super::odds::ENDLESS)
}

/// What `mean`, `median` and `stdev` make of one.
pub(crate) fn statistic(function: &str, distribution: &Distribution) -> Option<Result<f64, Fault>> {
    match function {
        "mean" => Some(Ok(distribution.mean())),
        "median" => Some(percentile(distribution, 0.5)),
        "stdev" | "stdevp" => Some(Ok(distribution.deviation())),
        _ => None,
    }
}

/// Of two values of which at least one is a distribution.
pub(crate) fn operate(
    left: &Value,
    operator: Operator,
    right: &Value,
    world: &dyn World,
) -> Result<Value, Fault> {
    let scaled = |value: &Value, factor: f64| {
        need(factor >= 0.0, "A distribution", "a factor of 0 or more", factor)?;
        made(Ok(distribution(value, world)?.times(factor)))
    };
    match (operator, left, right) {
        (Operator::Add, ..) => made(distribution(left, world)?.plus(&*distribution(right, world)?)),
        (Operator::Subtract, _, Value::Number(amount)) => {
            made(distribution(left, world)?.plus(&Distribution::of(-amount)))
        }
        (Operator::Multiply, Value::Number(factor), other)
        | (Operator::Multiply, other, Value::Number(factor)) => scaled(other, *factor),
        (Operator::Divide, _, Value::Number(0.0)) => Err(Fault::DivisionByZero),
        (Operator::Divide, _, Value::Number(_)) => scaled(left, number(right, world)?.recip()),
        _ => Err(Fault::Misuse("Distributions can be added, and multiplied or divided by a number.")),
    }
}
