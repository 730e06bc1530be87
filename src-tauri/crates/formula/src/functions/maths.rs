//! `libm` gives the same bits on every platform, which the standard library does not.

use super::{Body, Function, need};
use crate::error::Fault;
use crate::{Arithmetic, Rounding};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "abs",
        parameters: "x",
        help: "The number without its sign.",
        example: ("abs(-3)", "3"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(x[0].abs())),
    },
    Function {
        name: "sign",
        parameters: "x",
        help: "−1, 0 or 1.",
        example: ("sign(-7)", "-1"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, arithmetic| Ok(if arithmetic.equal(x[0], 0.0) { 0.0 } else { x[0].signum() })),
    },
    Function {
        name: "sqrt",
        parameters: "x",
        help: "The square root.",
        example: ("sqrt(10000)", "100"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| {
            need(x[0] >= 0.0, "sqrt", "a number of 0 or more", x[0]).map(|()| x[0].sqrt())
        }),
    },
    Function {
        name: "pow",
        parameters: "x, exponent",
        help: "The same as x^exponent.",
        example: ("pow(2, 10)", "1024"),
        least: 2,
        most: 2,
        body: Body::Maths(|x, _| power(x[0], x[1])),
    },
    Function {
        name: "exp",
        parameters: "x",
        help: "e to the power of x.",
        example: ("exp(0)", "1"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(libm::exp(x[0]))),
    },
    Function {
        name: "ln",
        parameters: "x",
        help: "The natural logarithm.",
        example: ("ln(exp(2))", "2"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| need(x[0] > 0.0, "ln", "a number above 0", x[0]).map(|()| libm::log(x[0]))),
    },
    Function {
        name: "log",
        parameters: "x, base",
        help: "The logarithm to a base.",
        example: ("log(1000, 10)", "3"),
        least: 2,
        most: 2,
        body: Body::Maths(|x, _| log(x[0], x[1])),
    },
    Function {
        name: "mod",
        parameters: "x, divisor",
        help: "The remainder, with the sign of the divisor.",
        example: ("mod(-1, 5)", "4"),
        least: 2,
        most: 2,
        body: Body::Maths(|x, arithmetic| {
            if x[1] == 0.0 { Err(Fault::DivisionByZero) } else { Ok(arithmetic.modulo(x[0], x[1])) }
        }),
    },
    Function {
        name: "clamp",
        parameters: "x, low, high",
        help: "The number, held between two bounds.",
        example: ("clamp(12, 0, 10)", "10"),
        least: 3,
        most: 3,
        body: Body::Maths(clamp),
    },
    Function {
        name: "lerp",
        parameters: "from, to, share",
        help: "The number a share of the way from one to another.",
        example: ("lerp(10, 20, 25%)", "12.5"),
        least: 3,
        most: 3,
        body: Body::Maths(|x, arithmetic| Ok(arithmetic.add(x[0], (x[1] - x[0]) * x[2]))),
    },
    Function {
        name: "floor",
        parameters: "x, decimals?",
        help: "Rounds down.",
        example: ("floor(90 * (1 - 30%))", "63"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, arithmetic| round(x, Rounding::Down, arithmetic)),
    },
    Function {
        name: "ceil",
        parameters: "x, decimals?",
        help: "Rounds up.",
        example: ("ceil(1.231, 2)", "1.24"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, arithmetic| round(x, Rounding::Up, arithmetic)),
    },
    Function {
        name: "trunc",
        parameters: "x, decimals?",
        help: "Rounds toward zero.",
        example: ("trunc(-1.7)", "-1"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, arithmetic| round(x, Rounding::TowardZero, arithmetic)),
    },
    Function {
        name: "round_up",
        parameters: "x, decimals?",
        help: "Rounds away from zero.",
        example: ("round_up(-1.2)", "-2"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, arithmetic| {
            round(x, if x[0] < 0.0 { Rounding::Down } else { Rounding::Up }, arithmetic)
        }),
    },
    Function {
        name: "round",
        parameters: "x, decimals?",
        help: "Rounds to the nearest, and halves away from zero. Decimals may be negative.",
        example: ("round(1250, -2)", "1300"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, arithmetic| round(x, Rounding::Nearest, arithmetic)),
    },
    Function {
        name: "pi",
        parameters: "",
        help: "3.14159…, with or without brackets.",
        example: ("round(pi, 2)", "3.14"),
        least: 0,
        most: 0,
        body: Body::Maths(|_, _| Ok(std::f64::consts::PI)),
    },
    Function {
        name: "sin",
        parameters: "radians",
        help: "The sine.",
        example: ("sin(pi / 2)", "1"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(libm::sin(x[0]))),
    },
    Function {
        name: "cos",
        parameters: "radians",
        help: "The cosine.",
        example: ("cos(0)", "1"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(libm::cos(x[0]))),
    },
    Function {
        name: "tan",
        parameters: "radians",
        help: "The tangent.",
        example: ("round(tan(pi / 4), 9)", "1"),
        least: 1,
        most: 1,
        body: Body::Maths(|x, _| Ok(libm::tan(x[0]))),
    },
    Function {
        name: "atan",
        parameters: "y, x?",
        help: "The angle in radians whose tangent is y, or that of the point (x, y).",
        example: ("atan(1, -1) / pi", "0.75"),
        least: 1,
        most: 2,
        body: Body::Maths(|x, _| Ok(libm::atan2(x[0], x.get(1).copied().unwrap_or(1.0)))),
    },
];

#[inline]
pub(crate) fn power(base: f64, exponent: f64) -> Result<f64, Fault> {
    if exponent == 2.0 {
        return Ok(base * base);
    }
    if base == 0.0 && exponent < 0.0 {
        return Err(Fault::DivisionByZero);
    }
    need(
        base >= 0.0 || exponent.fract() == 0.0,
        "A power of a negative number",
        "a whole exponent",
        exponent,
    )?;
    Ok(libm::pow(base, exponent))
}

fn log(x: f64, base: f64) -> Result<f64, Fault> {
    need(x > 0.0, "log", "a number above 0", x)?;
    need(base > 0.0 && base != 1.0, "log", "a base above 0, other than 1", base)?;
    Ok(match base {
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        _ => libm::log(x) / libm::log(base),
    })
}

fn clamp(x: &[f64], arithmetic: Arithmetic) -> Result<f64, Fault> {
    need(!arithmetic.less(x[2], x[1]), "clamp", "a high bound that is not under the low one", x[2])?;
    Ok(x[0].max(x[1]).min(x[2]))
}

#[inline]
fn round(x: &[f64], rounding: Rounding, arithmetic: Arithmetic) -> Result<f64, Fault> {
    let Some(&given) = x.get(1) else { return Ok(arithmetic.round(x[0], rounding, 0)) };
    let decimals = arithmetic.whole(given).filter(|decimals| decimals.abs() <= 308.0);
    let needs = "a whole number of decimals, from −308 to 308";
    let decimals = decimals.ok_or(Fault::Domain { function: "Rounding", needs, given })?;
    Ok(arithmetic.round(x[0], rounding, decimals as i32))
}
