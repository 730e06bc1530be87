use super::{Body, Function, need, number};
use crate::error::Fault;
use crate::odds::{Ladder, Tries};
use crate::{Rounding, Value, World};

/// A number that took more work than its arguments show.
pub(crate) struct Worked {
    pub number: f64,
    pub work: u64,
    pub is_exact: bool,
}

const LONGEST_PITY: f64 = 100_000.0;

pub(super) static ALL: &[Function] = &[
    Function {
        name: "pity",
        parameters: "chance, rise, from_try?",
        help: "The chance of each try until one is sure, when it rises with each failure: from the second try, or a later one.",
        example: ("pity(25%, 50%, 3)", "[0.25, 0.25, 0.75, 1]"),
        least: 2,
        most: 3,
        body: Body::Values(pity),
    },
    Function {
        name: "tries_needed",
        parameters: "chance, share?",
        help: "The tries to a first success: on average, or enough for a share of players.",
        example: ("tries_needed(1%, 95%)", "299"),
        least: 1,
        most: 2,
        body: Body::Values(tries_needed),
    },
    Function {
        name: "chance_within",
        parameters: "chance, tries",
        help: "The chance of a success in so many tries; or of a distribution, the chance of that much or less.",
        example: ("chance_within(50%, 3)", "0.875"),
        least: 2,
        most: 2,
        body: Body::Values(chance_within),
    },
    Function {
        name: "ladder_cost",
        parameters: "chances, costs, share?",
        help: "The cost of passing every step, each tried until it succeeds: on average, or enough for a share of players.",
        example: ("ladder_cost([100%, 50%, 25%], [10, 20, 30])", "170"),
        least: 2,
        most: 3,
        body: Body::Worked(ladder_cost),
    },
    Function {
        name: "ladder_chance",
        parameters: "chances, costs, budget",
        help: "The chance of passing every step within a budget.",
        example: ("ladder_chance([50%, 50%], [10, 20], 40)", "0.375"),
        least: 3,
        most: 3,
        body: Body::Worked(ladder_chance),
    },
];

fn pity(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (chance, rise) = (number(&values[0], world)?, number(&values[1], world)?);
    let from = values.get(2).map_or(Ok(2.0), |from| number(from, world))?;
    need(chance >= 0.0, "pity", "a chance of 0% or more", chance)?;
    need(rise >= 0.0, "pity", "a rise of 0 or more", rise)?;
    need(from >= 2.0 && from.fract() == 0.0, "pity", "a whole try from 2 on", from)?;
    if rise == 0.0 || chance >= 1.0 {
        return Value::checked_list(vec![Value::Number(chance.min(1.0))]);
    }
    let sure = from - 1.0 + ((1.0 - chance) / rise - 1e-9).ceil();
    need(sure <= LONGEST_PITY, "pity", "a sure success within 100,000 tries", sure)?;
    let rising = (1..sure as u32).map(|at| chance + rise * (f64::from(at) - from + 1.0).max(0.0));
    Value::checked_list(rising.chain([1.0]).map(Value::Number).collect())
}

fn share(value: Option<&Value>, function: &'static str, world: &dyn World) -> Result<Option<f64>, Fault> {
    let Some(value) = value else { return Ok(None) };
    let share = number(value, world)?;
    need((0.0..=1.0).contains(&share), function, "a share from 0% to 100%", share)?;
    Ok(Some(share))
}

pub(super) const ENDLESS: Fault =
    Fault::Misuse("Without a sure try, no amount is enough for 100% of players. Ask for 99%.");

fn tries_needed(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let tries = Tries::read(&values[0], "tries_needed", world)?;
    match share(values.get(1), "tries_needed", world)? {
        Some(share) => tries.at(share).map(Value::Number).ok_or(ENDLESS),
        None => Ok(Value::Number(tries.mean())),
    }
}

fn chance_within(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    if let Value::Distribution(distribution) = &values[0] {
        return Ok(Value::Number(distribution.within(number(&values[1], world)?)));
    }
    let count = world.arithmetic().round(number(&values[1], world)?, Rounding::Down, 0);
    Ok(Value::Number(Tries::read(&values[0], "chance_within", world)?.within(count)))
}

fn ladder_cost(values: &[Value], world: &dyn World) -> Result<Worked, Fault> {
    let ladder = Ladder::read(&values[0], &values[1], "ladder_cost", world)?;
    let number = match share(values.get(2), "ladder_cost", world)? {
        None => ladder.mean(),
        Some(1.0) => ladder.most().ok_or(ENDLESS)?,
        Some(share) => {
            let costs = ladder.costs_for(share)?;
            let number = costs.at(share).ok_or(Fault::TooMuchWork)?;
            return Ok(Worked { number, work: costs.work, is_exact: costs.is_exact });
        }
    };
    Ok(Worked { number, work: 0, is_exact: true })
}

fn ladder_chance(values: &[Value], world: &dyn World) -> Result<Worked, Fault> {
    let ladder = Ladder::read(&values[0], &values[1], "ladder_chance", world)?;
    // Past this a budget adds nothing that a double can show.
    let budget = number(&values[2], world)?.min(ladder.mean() * 50.0);
    let costs = ladder.costs_up_to(budget)?;
    let number = costs.shares.iter().sum::<f64>().min(1.0);
    Ok(Worked { number, work: costs.work, is_exact: costs.is_exact })
}
