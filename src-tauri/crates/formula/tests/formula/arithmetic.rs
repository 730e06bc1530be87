use prumo_formula::*;

use crate::world::{Game, gives};

/// A formula over `a` and `b`, compiled once.
fn of_two(text: &str) -> impl Fn(i64, i64) -> f64 {
    let (game, parameters) = (Game::new(), ["a".to_owned(), "b".to_owned()]);
    let program =
        compile(text, Context { parameters: &parameters, ..Context::default() }, &game).program.unwrap();
    move |a, b| {
        let arguments = [a, b].map(|it| Value::Number(it as f64));
        program.run(&game, None, &arguments, &mut Workspace::default()).unwrap().number().unwrap()
    }
}

#[track_caller]
fn agrees(text: &str, exact: fn(i64, i64) -> i64) {
    let formula = of_two(text);
    for a in (-300..=300).chain(99_990..100_010) {
        for b in 1..=100 {
            assert_eq!(formula(a, b), exact(a, b) as f64, "{text} with a = {a}, b = {b}");
        }
    }
}

fn nearest(numerator: i64, denominator: i64) -> i64 {
    numerator.signum() * ((2 * numerator.abs() + denominator) / (2 * denominator))
}

#[test]
fn rounding_agrees_with_whole_numbers() {
    agrees("floor(a * (1 - b / 100))", |a, b| (a * (100 - b)).div_euclid(100));
    agrees("ceil(a * (b / 100))", |a, b| -(-a * b).div_euclid(100));
    agrees("trunc(a * (1 + b / 100))", |a, b| a * (100 + b) / 100);
    agrees("round(a * (b / 100))", |a, b| nearest(a * b, 100));
}

#[test]
fn rounding_to_decimals_agrees_with_whole_numbers() {
    agrees("round(100 * round(a / 10 * (b / 100), 2))", |a, b| nearest(a * b, 10));
    agrees("round(100 * floor(a / 10 * (b / 100), 2))", |a, b| (a * b).div_euclid(10));
    agrees("round(a * (b / 10), -1)", |a, b| 10 * nearest(a * b, 100));
}

#[test]
fn remainders_and_comparisons_agree_with_whole_numbers() {
    agrees("round(10 * mod(a / 10, b / 10))", |a, b| a.rem_euclid(b));
    agrees("if(a / 10 + b / 10 == (a + b) / 10 and a * 0.1 <= a / 10 and a * 0.1 >= a / 10, 1, 0)", |_, _| 1);
    agrees("a * 0.1 * b - a * b / 10", |_, _| 0);
}

#[test]
fn noise_is_seen_through() {
    gives(&[
        ("floor(90 * (1 - 30%))", "63"),
        ("ceil(100 * 7%)", "7"),
        ("ceil(100 * 7% - 7)", "0"),
        ("round(1.005, 2)", "1.01"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("0.1 + 0.2 > 0.3", "false"),
        ("mod(0.3, 0.1)", "0"),
        ("ceil(sqrt(200) * sqrt(200))", "200"),
        ("floor(log(243, 3))", "5"),
        ("sum(0.1, 0.2, -0.3)", "0"),
        ("ceil(10000.1 - 10000, 2)", "0.1"),
        ("1 / (0.1 + 0.2 - 0.3)", "Division by zero."),
    ]);
    assert_eq!(Game::new().run("sum(0.1 for x in 1..1e6)"), Ok(Value::Number(100_000.0)));
}

#[test]
fn real_differences_stay() {
    gives(&[
        ("floor(999999.9999)", "999999"),
        ("ceil(1e12 + 0.25)", "1000000000001"),
        ("1e12 + 1 > 1e12", "true"),
        ("1 + 1e-11 == 1", "false"),
        ("1 + 1e-13 == 1", "true"),
        ("1e9 + 1e-5 == 1e9", "false"),
        ("1e9 + 5e-7 == 1e9", "true"),
        ("floor(0.12345678901236, 13)", "0.1234567890123"),
        ("round(2^53)", "9007199254740992"),
        ("mod(1e15 + 1, 2)", "1"),
    ]);
}

#[test]
fn doubles_keep_their_noise() {
    let mut game = Game::new();
    game.arithmetic = Arithmetic::Double;
    game.gives(&[
        ("floor(90 * (1 - 30%))", "62"),
        ("ceil(100 * 7%)", "8"),
        ("0.1 + 0.2 == 0.3", "false"),
        ("round(1.005, 2)", "1"),
        ("round(-2.5)", "-3"),
        ("round(0.49999999999999994)", "0"),
    ]);
    assert_eq!(game.run("0.1 + 0.2 - 0.3"), Ok(Value::Number(0.1 + 0.2 - 0.3)));
    assert_eq!(game.run("mod(0.3, 0.1)"), Ok(Value::Number(0.3 % 0.1)));
    assert_eq!(game.run("sum(0.1 for x in 1..10)"), Ok(Value::Number([0.1; 10].iter().sum())));
}

#[test]
fn numbers_as_text() {
    assert_eq!([0.1 + 0.2, -0.0, 1e21, 1e-8].map(number_text), ["0.3", "0", "1e21", "1e-8"]);
    assert_eq!(decimal_text(0.1 + 0.2), "0.30000000000000004");
    assert_eq!(parse_decimal("7", -2), Some(0.07));
    assert_eq!(["inf", "NaN", "1e999", ""].map(|text| parse_decimal(text, 0)), [None; 4]);
}

#[test]
fn the_numbers_that_equal_one_end_where_equality_does() {
    use prumo_formula::Arithmetic::{Double, Paper};
    for number in [0.0, 0.3, -7.0, 1e-13, 123_456_789.5, 1e17, f64::MAX] {
        let [low, high] = Paper.equals_of(number);
        assert!(Paper.equal(low, number) && Paper.less(low.next_down(), number), "{number}");
        assert!(Paper.equal(high, number) && !Paper.equal(high.next_up(), number), "{number}");
        assert_eq!(Double.equals_of(number), [number; 2]);
    }
}
