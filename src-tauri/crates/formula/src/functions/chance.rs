use super::{Body, Form, Function};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Random {
    Chance,
    /// Between two whole numbers; or a range or dice.
    Roll,
    Uniform,
    Pick,
}

pub(super) static ALL: &[Function] = &[
    Function {
        name: "chance",
        parameters: "share",
        help: "True this share of the time.",
        example: ("expected(if(chance(25%), 20, 10))", "12.5"),
        least: 1,
        most: 1,
        body: Body::Random(Random::Chance),
    },
    Function {
        name: "roll",
        parameters: "low, high?",
        help: "A whole number between two, both included; or from a damage range.",
        example: ("expected(roll(16, 26))", "21"),
        least: 1,
        most: 2,
        body: Body::Random(Random::Roll),
    },
    Function {
        name: "dice",
        parameters: "text",
        help: "A throw of dice.",
        example: (r#"expected(dice("2d6+3"))"#, "10"),
        least: 1,
        most: 1,
        body: Body::Random(Random::Roll),
    },
    Function {
        name: "uniform",
        parameters: "low, high",
        help: "Any number between two, fractions included.",
        example: ("round(expected(uniform(80%, 120%)), 3)", "1"),
        least: 2,
        most: 2,
        body: Body::Random(Random::Uniform),
    },
    Function {
        name: "pick",
        parameters: "items, weights?",
        help: "One of the items, by their weights or else evenly.",
        example: ("expected(pick([10, 50], [3, 1]))", "20"),
        least: 1,
        most: 2,
        body: Body::Random(Random::Pick),
    },
    Function {
        name: "shuffle",
        parameters: "items",
        help: "The items in a random order.",
        example: ("probability(shuffle(1..4)[1] == 4)", "0.25"),
        least: 1,
        most: 1,
        body: Body::Special(Form::Shuffle),
    },
    Function {
        name: "expected",
        parameters: "number",
        help: "The average over every way that the chances inside can fall.",
        example: ("expected(max(roll(1, 2), roll(1, 2)))", "1.75"),
        least: 1,
        most: 1,
        body: Body::Special(Form::Expected { of_truth: false }),
    },
    Function {
        name: "probability",
        parameters: "condition",
        help: "How likely it is, over every way that the chances inside can fall.",
        example: ("probability(roll(1, 4) >= 2)", "0.75"),
        least: 1,
        most: 1,
        body: Body::Special(Form::Expected { of_truth: true }),
    },
];
