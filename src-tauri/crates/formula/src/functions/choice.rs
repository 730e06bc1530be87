use super::{Body, Form, Function, MANY};
use crate::Value;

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
];
