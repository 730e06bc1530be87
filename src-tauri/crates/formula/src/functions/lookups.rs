use std::collections::HashSet;

use super::{Body, Form, Function, MANY, identity, items, need, number, numbers, wrong_kind};
use crate::error::Fault;
use crate::{Value, World, limits, parse_decimal};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "first",
        parameters: "items, otherwise?",
        help: "The first item, such as the first row that matches.",
        example: ("first(m for m in monsters if m.hp > 50).hp", "120"),
        least: 1,
        most: 2,
        body: Body::Special(Form::First),
    },
    Function {
        name: "last",
        parameters: "items, otherwise?",
        help: "The last item, such as the last row whose threshold is reached.",
        example: ("last(m for m in monsters if m.hp < 100).hp", "75"),
        least: 1,
        most: 2,
        body: Body::Special(Form::Last),
    },
    Function {
        name: "band",
        parameters: "x, starts, values",
        help: "The value of the last band that starts at or under x.",
        example: (r#"band(25, [1, 10, 30], ["low", "mid", "high"])"#, "mid"),
        least: 3,
        most: 3,
        body: Body::Values(band),
    },
    Function {
        name: "interpolate",
        parameters: "x, xs, ys",
        help: "Reads x off straight lines between points; level beyond the ends.",
        example: ("interpolate(15, [10, 20], [100, 300])", "200"),
        least: 3,
        most: 3,
        body: Body::Values(interpolate),
    },
    Function {
        name: "unique",
        parameters: "items",
        help: "Each different item once, in order: the groups to loop over.",
        example: (
            "[count(m for m in monsters if m.kind == k) for k in unique(m.kind for m in monsters)]",
            "[2, 1]",
        ),
        least: 1,
        most: 1,
        body: Body::Values(unique),
    },
    Function {
        name: "sort",
        parameters: "numbers",
        help: "The numbers from smallest to largest.",
        example: ("sort([3, 1, 2])", "[1, 2, 3]"),
        least: 1,
        most: 1,
        body: Body::Values(sort),
    },
    Function {
        name: "numbers",
        parameters: "values",
        help: "The numbers among values and lists, without the blanks and the text.",
        example: ("numbers(m.crit for m in monsters)", "[0.05, 0.1]"),
        least: 1,
        most: MANY,
        body: Body::Values(only_numbers),
    },
    Function {
        name: "contains",
        parameters: "items, item",
        help: "Whether a list holds an item, or a text holds another.",
        example: (r#"contains(["fire", "ice"], "ice")"#, "true"),
        least: 2,
        most: 2,
        body: Body::Values(contains),
    },
    Function {
        name: "date",
        parameters: "text",
        help: "A date as the count of days that a date column holds.",
        example: (r#"date("2026-03-01") - date("2026-02-01")"#, "28"),
        least: 1,
        most: 1,
        body: Body::Values(date),
    },
    Function {
        name: "number",
        parameters: "text, otherwise?",
        help: "The number that a text or a row's key spells, with a decimal point.",
        example: (r#"number("15%") + number("n/a", 1)"#, "1.15"),
        least: 1,
        most: 2,
        body: Body::Values(read_number),
    },
    Function {
        name: "concat",
        parameters: "values",
        help: "Joins values into one text.",
        example: (r#"concat("tier_", 3)"#, "tier_3"),
        least: 1,
        most: MANY,
        body: Body::Values(concat),
    },
];

/// The rising numbers of the second argument, which pair with the items of the third.
fn marks(function: &'static str, values: &[Value], world: &dyn World) -> Result<Vec<f64>, Fault> {
    let marks = numbers(&values[1], world)?;
    if marks.is_empty() {
        return Err(Fault::NoItems(function));
    }
    let paired = items(&values[2], world)?.len();
    need(paired == marks.len(), function, "as many values as there are in its second list", paired as f64)?;
    marks
        .windows(2)
        .try_for_each(|pair| need(pair[0] <= pair[1], function, "a second list in rising order", pair[1]))?;
    Ok(marks)
}

fn band(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (x, starts) = (number(&values[0], world)?, marks("band", values, world)?);
    let reached = starts.partition_point(|start| !world.arithmetic().less(x, *start));
    need(reached > 0, "band", "a number that is not under the first start", x)?;
    Ok(items(&values[2], world)?[reached - 1].clone())
}

fn interpolate(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let (x, xs) = (number(&values[0], world)?, marks("interpolate", values, world)?);
    let ys = numbers(&values[2], world)?;
    let next = xs.partition_point(|mark| !world.arithmetic().less(x, *mark));
    Ok(Value::Number(match next.checked_sub(1) {
        None => ys[0],
        Some(last) if next == xs.len() => ys[last],
        Some(last) => ys[last] + (ys[next] - ys[last]) * (x - xs[last]) / (xs[next] - xs[last]),
    }))
}

fn unique(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let mut seen = HashSet::new();
    let is_new = |item: &&Value| seen.insert(identity(item, world));
    Value::checked_list(items(&values[0], world)?.iter().filter(is_new).cloned().collect())
}

fn sort(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let mut numbers = numbers(&values[0], world)?;
    numbers.sort_by(f64::total_cmp);
    Value::checked_list(numbers.into_iter().map(Value::Number).collect())
}

fn only_numbers(values: &[Value], _: &dyn World) -> Result<Value, Fault> {
    let all = values.iter().flat_map(|value| match value {
        Value::List(list) => list.items(),
        other => std::slice::from_ref(other),
    });
    Value::checked_list(all.filter_map(Value::number).map(Value::Number).collect())
}

fn contains(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    Ok(Value::Boolean(match (&values[0], &values[1]) {
        (Value::Text(text), Value::Text(part)) => text.contains(part.as_str()),
        (Value::Text(_), other) => return Err(wrong_kind("text", other, world)),
        (Value::Blank(_), _) => false,
        (list, wanted) => items(list, world)?.iter().any(|item| item.equals(wanted, world) == Some(true)),
    }))
}

fn concat(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let mut text = String::new();
    for value in values.iter().filter(|value| !matches!(value, Value::Blank(_))) {
        text += &value.words(world);
        if text.len() > limits::TEXT_BYTES {
            return Err(Fault::TooLong);
        }
    }
    Ok(Value::Text(text.into()))
}

fn date(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let day = if let Value::Text(text) = &values[0] { crate::date::parse(text) } else { None };
    day.map(Value::Number).ok_or_else(|| wrong_kind(r#"a date such as "2026-03-01""#, &values[0], world))
}

/// A comma is refused, since 1,500 is another number in another country.
fn read_number(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let read = |text: &str| {
        let text = text.trim().replace('−', "-");
        let (digits, power) = text.strip_suffix('%').map_or((text.as_str(), 0), |rest| (rest.trim_end(), -2));
        parse_decimal(digits, power)
    };
    let number = match &values[0] {
        Value::Text(text) => read(text),
        Value::Row(row) => read(world.key_of(*row)),
        other => other.number(),
    };
    let wanted = r#"text that is a number, such as "12.5" or "15%""#;
    number.map(Value::Number).or(values.get(1).cloned()).ok_or_else(|| wrong_kind(wanted, &values[0], world))
}
