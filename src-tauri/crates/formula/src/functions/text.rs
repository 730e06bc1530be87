//! Functions of text. Each takes any value as the text that `concat` would make of it, and counts in characters from 1.

use super::{Body, Function, items, need, number};
use crate::error::Fault;
use crate::{Rounding, Value, World, limits};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "lower",
        parameters: "text",
        help: "In small letters, as for comparing without case.",
        example: (r#"lower("Fire") == "fire""#, "true"),
        least: 1,
        most: 1,
        body: Body::Values(|values, world| made(text(&values[0], world).to_lowercase())),
    },
    Function {
        name: "upper",
        parameters: "text",
        help: "In capitals.",
        example: (r#"upper("Fire")"#, "FIRE"),
        least: 1,
        most: 1,
        body: Body::Values(|values, world| made(text(&values[0], world).to_uppercase())),
    },
    Function {
        name: "proper",
        parameters: "text",
        help: "With a capital at the start of each word.",
        example: (r#"proper("dire WOLF")"#, "Dire Wolf"),
        least: 1,
        most: 1,
        body: Body::Values(proper),
    },
    Function {
        name: "trim",
        parameters: "text",
        help: "Without spaces at its ends, and with one between words.",
        example: (r#"trim(" dire  wolf ")"#, "dire wolf"),
        least: 1,
        most: 1,
        body: Body::Values(trim),
    },
    Function {
        name: "length",
        parameters: "text",
        help: "How many characters it has.",
        example: (r#"length("wolf")"#, "4"),
        least: 1,
        most: 1,
        body: Body::Values(|values, world| Ok(Value::Number(text(&values[0], world).chars().count() as f64))),
    },
    Function {
        name: "left",
        parameters: "text, count",
        help: "Its first characters.",
        example: (r#"left("Dual Laser", 4)"#, "Dual"),
        least: 2,
        most: 2,
        body: Body::Values(|values, world| part(&values[0], 0, count(&values[1], world)?, world)),
    },
    Function {
        name: "right",
        parameters: "text, count",
        help: "Its last characters.",
        example: (r#"right("tier_12", 2)"#, "12"),
        least: 2,
        most: 2,
        body: Body::Values(right),
    },
    Function {
        name: "mid",
        parameters: "text, start, count",
        help: "Its characters from a place on.",
        example: (r#"mid("a2d6", 2, 3)"#, "2d6"),
        least: 3,
        most: 3,
        body: Body::Values(mid),
    },
    Function {
        name: "find",
        parameters: "part, text, start?",
        help: "The place where a part first comes in a text.",
        example: (r#"find("d", "12d6")"#, "3"),
        least: 2,
        most: 3,
        body: Body::Values(find),
    },
    Function {
        name: "matches",
        parameters: "text, pattern",
        help: "Whether it fits a pattern, whatever the case: * is any text, ? one character, and ~ takes the next as it is.",
        example: (r#"matches("Dire Wolf", "*wolf")"#, "true"),
        least: 2,
        most: 2,
        body: Body::Values(matches),
    },
    Function {
        name: "replace",
        parameters: "text, old, new",
        help: "With each old part replaced.",
        example: (r#"replace("dire wolf", " ", "_")"#, "dire_wolf"),
        least: 3,
        most: 3,
        body: Body::Values(replace),
    },
    Function {
        name: "repeat",
        parameters: "text, times",
        help: "So many copies, joined. Of a distribution, the sum of so many draws, where the times may be one too.",
        example: (r#"repeat("*", 3)"#, "***"),
        least: 2,
        most: 2,
        body: Body::Values(repeat),
    },
    Function {
        name: "join",
        parameters: "items, separator",
        help: "The items as one text, with the separator between them.",
        example: (r#"join(1..3, "/")"#, "1/2/3"),
        least: 2,
        most: 2,
        body: Body::Values(join),
    },
    Function {
        name: "fixed",
        parameters: "x, decimals, digits?",
        help: "A number as text, with so many decimals and at least so many digits before them.",
        example: ("fixed(7.25, 1, 3)", "007.3"),
        least: 2,
        most: 3,
        body: Body::Values(fixed),
    },
];

/// The longest pattern of `matches`, whose work is this times the length of the text.
const PATTERN_LENGTH: usize = 255;

fn text(value: &Value, world: &dyn World) -> String {
    if let Value::Blank(_) = value { String::new() } else { value.words(world) }
}

fn fits(bytes: usize) -> Result<(), Fault> {
    if bytes <= limits::TEXT_BYTES { Ok(()) } else { Err(Fault::TooLong) }
}

fn made(text: String) -> Result<Value, Fault> {
    fits(text.len()).map(|()| Value::Text(text.into()))
}

fn count(value: &Value, world: &dyn World) -> Result<usize, Fault> {
    let given = number(value, world)?;
    need(given >= 0.0, "A function of text", "a count of 0 or more", given)?;
    Ok(world.arithmetic().round(given, Rounding::Down, 0) as usize)
}

/// From 0.
fn start(value: &Value, world: &dyn World) -> Result<usize, Fault> {
    let needs = "a start of 1 or more";
    count(value, world)?.checked_sub(1).ok_or(Fault::Domain {
        function: "A function of text",
        needs,
        given: 0.0,
    })
}

fn part(whole: &Value, start: usize, count: usize, world: &dyn World) -> Result<Value, Fault> {
    made(text(whole, world).chars().skip(start).take(count).collect())
}

fn right(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (length, count) = (text(&values[0], world).chars().count(), count(&values[1], world)?);
    part(&values[0], length.saturating_sub(count), count, world)
}

fn mid(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    part(&values[0], start(&values[1], world)?, count(&values[2], world)?, world)
}

fn proper(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let mut result = String::new();
    for letter in text(&values[0], world).chars() {
        match result.ends_with(char::is_alphabetic) {
            true => result.extend(letter.to_lowercase()),
            false => result.extend(letter.to_uppercase()),
        }
    }
    made(result)
}

fn trim(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    made(text(&values[0], world).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

fn find(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let skipped = values.get(2).map_or(Ok(0), |it| start(it, world))?;
    let rest: String = text(&values[1], world).chars().skip(skipped).collect();
    let missing = Fault::Misuse("The text does not hold that part. Test for it with contains.");
    let at = rest.find(&text(&values[0], world)).ok_or(missing)?;
    Ok(Value::Number(skipped as f64 + rest[..at].chars().count() as f64 + 1.0))
}

fn matches(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let [letters, pattern] =
        [0, 1].map(|at| text(&values[at], world).to_lowercase().chars().collect::<Vec<char>>());
    let needs = "a pattern of at most 255 characters";
    need(pattern.len() <= PATTERN_LENGTH, "matches", needs, pattern.len() as f64)?;
    // For each length, whether the text up to it fits the pattern so far.
    let mut fitting: Vec<bool> = (0..=letters.len()).map(|length| length == 0).collect();
    let mut signs = pattern.into_iter();
    while let Some(sign) = signs.next() {
        if sign == '*' {
            let shortest = fitting.iter().position(|it| *it).unwrap_or(fitting.len());
            fitting[shortest..].fill(true);
            continue;
        }
        let wanted =
            if sign == '~' { signs.next().or(Some(sign)) } else { Some(sign).filter(|_| sign != '?') };
        for (at, letter) in letters.iter().enumerate().rev() {
            fitting[at + 1] = fitting[at] && wanted.is_none_or(|wanted| wanted == *letter);
        }
        fitting[0] = false;
    }
    Ok(Value::Boolean(fitting[letters.len()]))
}

fn replace(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let [whole, old, new] = [0, 1, 2].map(|at| text(&values[at], world));
    if old.is_empty() {
        return made(whole);
    }
    fits(whole.matches(&old).count().saturating_mul(new.len()))?;
    made(whole.replace(&old, &new))
}

fn repeat(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    if values.iter().any(|it| matches!(it, Value::Distribution(_))) {
        return super::distributions::repeat(&values[0], &values[1], world);
    }
    let (once, times) = (text(&values[0], world), count(&values[1], world)?);
    fits(once.len().saturating_mul(times))?;
    made(once.repeat(times))
}

fn join(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (items, separator) = (items(&values[0], world)?, text(&values[1], world));
    fits(items.len().saturating_mul(separator.len()))?;
    made(items.iter().map(|item| text(item, world)).collect::<Vec<_>>().join(&separator))
}

fn fixed(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (decimals, digits) = (count(&values[1], world)?, values.get(2).map_or(Ok(1), |it| count(it, world))?);
    need(decimals.max(digits) <= 30, "fixed", "at most 30 digits", decimals.max(digits) as f64)?;
    let rounded = world.arithmetic().round(number(&values[0], world)?, Rounding::Nearest, decimals as i32);
    let (sign, width) = (if rounded < 0.0 { "-" } else { "" }, digits + decimals + usize::from(decimals > 0));
    made(format!("{sign}{:0width$.decimals$}", rounded.abs()))
}
