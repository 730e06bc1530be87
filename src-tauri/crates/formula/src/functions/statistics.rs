//! Counting, distributions and trends.

use std::f64::consts::SQRT_2;

use super::{Body, Function, MANY, need, numbers};
use crate::error::Fault;
use crate::{Arithmetic, Value, World};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "stdevp",
        parameters: "numbers",
        help: "The standard deviation of a whole population.",
        example: ("stdevp([2, 4, 4, 4, 5, 5, 7, 9])", "2"),
        least: 1,
        most: MANY,
        body: Body::Statistic(|numbers, _| Ok(covariance(numbers, numbers).sqrt())),
    },
    Function {
        name: "mode",
        parameters: "numbers",
        help: "The most frequent one; of several, the one that comes first.",
        example: ("mode([3, 1, 1, 3, 2])", "3"),
        least: 1,
        most: MANY,
        body: Body::Statistic(mode),
    },
    Function {
        name: "slope",
        parameters: "ys, xs",
        help: "The slope of the straight line that fits the points best.",
        example: ("slope([3, 5, 7], [1, 2, 3])", "2"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| trend("slope", values, world, |_, xx| xx)),
    },
    Function {
        name: "correlation",
        parameters: "ys, xs",
        help: "How closely the points lie on a line, from −1 to 1.",
        example: ("correlation([1, 3, 2], [1, 2, 3])", "0.5"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| trend("correlation", values, world, |yy, xx| (yy * xx).sqrt())),
    },
    Function {
        name: "factorial",
        parameters: "n",
        help: "The number of orders that n things can be in.",
        example: ("factorial(5)", "120"),
        least: 1,
        most: 1,
        body: Body::Maths(factorial),
    },
    Function {
        name: "combinations",
        parameters: "n, k",
        help: "The number of ways to choose k of n things; 0 if there is none.",
        example: ("combinations(52, 5)", "2598960"),
        least: 2,
        most: 2,
        body: Body::Maths(combinations),
    },
    Function {
        name: "binomial",
        parameters: "successes, tries, chance",
        help: "The chance of exactly so many successes.",
        example: ("binomial(2, 4, 50%)", "0.375"),
        least: 3,
        most: 3,
        body: Body::Maths(binomial),
    },
    Function {
        name: "normal_cdf",
        parameters: "z",
        help: "The share of a normal distribution that lies under z standard deviations from its mean.",
        example: ("round(normal_cdf(1.96), 3)", "0.975"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(normal_cdf(x[0]))),
    },
    Function {
        name: "normal_inverse",
        parameters: "share",
        help: "The z under which that share lies.",
        example: ("round(normal_inverse(97.5%), 2)", "1.96"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| normal_inverse(x[0])),
    },
];

fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let count = xs.len() as f64;
    let [x_mean, y_mean] = [xs, ys].map(|it| it.iter().sum::<f64>() / count);
    xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum::<f64>() / count
}

/// The covariance, divided by what `divisor` makes of the two variances.
fn trend(
    function: &'static str,
    values: &[Value],
    world: &dyn World,
    divisor: fn(f64, f64) -> f64,
) -> Result<Value, Fault> {
    let (ys, xs) = (numbers(&values[0], world)?, numbers(&values[1], world)?);
    need(
        xs.len() == ys.len() && xs.len() > 1,
        function,
        "two lists of one length, 2 or more",
        xs.len() as f64,
    )?;
    match divisor(covariance(&ys, &ys), covariance(&xs, &xs)) {
        0.0 => Err(Fault::DivisionByZero),
        divisor => Ok(Value::Number(covariance(&xs, &ys) / divisor)),
    }
}

fn mode(numbers: &mut [f64], _: Arithmetic) -> Result<f64, Fault> {
    let mut places: Vec<usize> = (0..numbers.len()).collect();
    places.sort_by(|a, b| numbers[*a].total_cmp(&numbers[*b]));
    let runs = places.chunk_by(|a, b| numbers[*a] == numbers[*b]);
    let longest = runs.max_by_key(|run| (run.len(), std::cmp::Reverse(run[0])));
    longest.map(|run| numbers[run[0]]).ok_or(Fault::NoItems("mode"))
}

fn counting(function: &'static str, given: f64, arithmetic: Arithmetic) -> Result<f64, Fault> {
    let whole = arithmetic.whole(given).filter(|whole| *whole >= 0.0);
    whole.ok_or(Fault::Domain { function, needs: "whole numbers of 0 or more", given })
}

fn factorial(x: &[f64], arithmetic: Arithmetic) -> Result<f64, Fault> {
    // 171! is past the largest number already.
    let last = counting("factorial", x[0], arithmetic)?.min(171.0) as u32;
    Ok((1..=last).map(f64::from).product())
}

fn ln_combinations(n: f64, k: f64) -> f64 {
    libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0)
}

/// Multiplies out what is short enough, which keeps small counts exact.
fn ways(n: f64, k: f64) -> f64 {
    match k.min(n - k) {
        ..0.0 => 0.0,
        fewer @ ..=64.0 => {
            (1..=fewer as u32).map(f64::from).fold(1.0, |ways, i| ways * (n - fewer + i) / i).round()
        }
        _ => libm::exp(ln_combinations(n, k)),
    }
}

fn combinations(x: &[f64], arithmetic: Arithmetic) -> Result<f64, Fault> {
    Ok(ways(counting("combinations", x[0], arithmetic)?, counting("combinations", x[1], arithmetic)?))
}

fn binomial(x: &[f64], arithmetic: Arithmetic) -> Result<f64, Fault> {
    let (k, n, chance) =
        (counting("binomial", x[0], arithmetic)?, counting("binomial", x[1], arithmetic)?, x[2]);
    need((0.0..=1.0).contains(&chance), "binomial", "a chance from 0% to 100%", chance)?;
    Ok(match () {
        () if k > n => 0.0,
        () if chance == 0.0 || chance == 1.0 => f64::from(k == n * chance),
        () if n <= 64.0 => ways(n, k) * libm::pow(chance, k) * libm::pow(1.0 - chance, n - k),
        // The count of ways overflows long before the chance does.
        () => libm::exp(ln_combinations(n, k) + k * libm::log(chance) + (n - k) * libm::log1p(-chance)),
    })
}

fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// Newton's method on the logarithm of the lower tail, which is concave, so that it cannot overshoot.
fn normal_inverse(share: f64) -> Result<f64, Fault> {
    need(share > 0.0 && share < 1.0, "normal_inverse", "a share between 0% and 100%", share)?;
    let tail = share.min(1.0 - share);
    let mut z = -(-2.0 * libm::log(2.0 * tail)).sqrt();
    for _ in 0..8 {
        let (below, density) = (normal_cdf(z), libm::exp(-z * z / 2.0) / std::f64::consts::TAU.sqrt());
        z -= libm::log(below / tail) * below / density;
    }
    Ok(if share > 0.5 { -z } else { z })
}
