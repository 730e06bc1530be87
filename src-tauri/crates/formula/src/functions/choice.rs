use super::{Body, Form, Function, MANY, number, wrong_kind};
use crate::error::Fault;
use crate::{Row, Spot, Value, World};

pub(super) static ALL: &[Function] = &[
    Function {
        name: "if",
        parameters: "condition, then, otherwise",
        help: "One of two values. Only the chosen one is computed.",
        example: (r#"if(2 > 1, "yes", "no")"#, "yes"),
        least: 3,
        most: 3,
        body: Body::Special(Form::Choose),
    },
    Function {
        name: "ifs",
        parameters: "condition, then, …, otherwise",
        help: "The value after the first condition that holds.",
        example: ("ifs(5 < 3, 10, 5 < 8, 20, 30)", "20"),
        least: 3,
        most: MANY,
        body: Body::Special(Form::Choose),
    },
    Function {
        name: "default",
        parameters: "value, fallback",
        help: "The value, or the fallback if it is blank.",
        example: ("default(monsters.ghoul.crit, 0)", "0"),
        least: 2,
        most: 2,
        body: Body::Special(Form::Default),
    },
    Function {
        name: "is_blank",
        parameters: "value",
        help: "Whether a cell is empty.",
        example: ("is_blank(monsters.ghoul.crit)", "true"),
        least: 1,
        most: 1,
        body: Body::Values(|values, _| Ok(Value::Boolean(matches!(values[0], Value::Blank(_))))),
    },
    Function {
        name: "prev",
        parameters: "column, first",
        help: "The column in the row above; in the first row, the second argument.",
        example: ("prev(hp, 0) + hp", "40"),
        least: 2,
        most: 2,
        body: Body::Special(Form::Previous),
    },
    Function {
        name: "is_number",
        parameters: "value",
        help: "Whether it is a number, and not a blank or text.",
        example: ("is_number(monsters.ghoul.crit)", "false"),
        least: 1,
        most: 1,
        body: Body::Values(|values, _| Ok(Value::Boolean(matches!(values[0], Value::Number(_))))),
    },
    Function {
        name: "is_text",
        parameters: "value",
        help: "Whether it is text.",
        example: (r#"is_text("12")"#, "true"),
        least: 1,
        most: 1,
        body: Body::Values(|values, _| Ok(Value::Boolean(matches!(values[0], Value::Text(_))))),
    },
    Function {
        name: "blank",
        parameters: "",
        help: "A blank, for a cell that its column's formula must leave empty.",
        example: ("default(blank(), 5)", "5"),
        least: 0,
        most: 0,
        body: Body::Values(|_, _| Ok(Value::Blank(Spot::NOWHERE))),
    },
    Function {
        name: "if_error",
        parameters: "value, fallback",
        help: "The value, or the fallback if it is an error. A blank used as a number stays one.",
        example: ("if_error(10 / 0, 0)", "0"),
        least: 2,
        most: 2,
        body: Body::Special(Form::IfError),
    },
    Function {
        name: "is_error",
        parameters: "value",
        help: "Whether it is an error that if_error would replace.",
        example: ("is_error(sqrt(-1))", "true"),
        least: 1,
        most: 1,
        body: Body::Special(Form::IfError),
    },
    Function {
        name: "error",
        parameters: "message",
        help: "An error with this message, for a case that must not happen.",
        example: (r#"if(2 > 1, 1, error("Out of order."))"#, "1"),
        least: 1,
        most: 1,
        body: Body::Values(|values, world| {
            let message = Some(values[0].words(world)).filter(|it| !it.trim().is_empty());
            Err(Fault::Project(
                message.unwrap_or_else(|| "The formula gives an error here.".to_owned()).into(),
            ))
        }),
    },
    Function {
        name: "row_number",
        parameters: "row",
        help: "The place of a row in its table, from 1.",
        example: ("row_number(monsters.bear)", "2"),
        least: 1,
        most: 1,
        body: Body::Values(row_number),
    },
    Function {
        name: "row_at",
        parameters: "table, place",
        help: "The row at a place in its table, from 1.",
        example: ("row_at(monsters, 3).hp", "75"),
        least: 2,
        most: 2,
        body: Body::Values(row_at),
    },
];

fn row_number(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let Value::Row(row) = values[0] else { return Err(wrong_kind("a row", &values[0], world)) };
    Ok(Value::Number(f64::from(world.row_index(row)) + 1.0))
}

fn row_at(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let Value::Table(table) = values[0] else { return Err(wrong_kind("a table", &values[0], world)) };
    let given = number(&values[1], world)?;
    let place = world.arithmetic().whole(given).filter(|place| *place >= 1.0);
    let slot = place.and_then(|place| world.rows(table).get(place as usize - 1));
    let needs = "a whole number from 1 to the number of rows";
    slot.map(|&slot| Value::Row(Row { table, slot })).ok_or(Fault::Domain {
        function: "row_at",
        needs,
        given,
    })
}
