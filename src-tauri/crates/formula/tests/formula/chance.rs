use prumo_formula::{Estimated, Stream};

use crate::world::{Game, gives};

/// The number, and whether it is exact.
fn weigh(text: &str) -> (f64, bool) {
    let (value, estimated) = Estimated::watch(|| Game::new().run(text));
    (value.unwrap().number().unwrap(), estimated.is_none())
}

#[test]
fn exact_averages() {
    gives(&[
        ("probability(roll(1, 6) + roll(1, 6) >= 10) * 36", "6"),
        (r#"[expected(dice(d)) for d in ["10d6", "d20 - 1d4 + 2", "100d100"]]"#, "[35, 10, 5050]"),
        // 3d6 gives 10 in 27 of its 216 ways.
        (r#"probability(dice("3d6") == 10) * 216"#, "27"),
        (r#"expected(roll("16–26"))"#, "21"),
        // 11 + 11 + 12 + 13 + 14 + 14 + 15 + 16 + 16 + 17 + 18
        ("expected(floor(roll(16, 26) * (1 - 30%))) * 11", "157"),
        ("[probability(chance(p)) for p in [-1, 0, 120%]]", "[0, 0, 1]"),
        ("expected(pick(monsters, [1, 0, 1]).hp)", "57.5"),
        // As many d6 as a d4 shows.
        ("expected(sum(roll(1, 6) for throw in 1..roll(1, 4)))", "8.75"),
        ("expected(roll(1, 2) * expected(roll(1, 3)))", "3"),
        ("expected(if(chance(0), 1 / 0, 5))", "5"),
    ]);
}

#[test]
fn a_step_draws_once() {
    let game = Game::new().with_rule("squared", &[], "x = roll(1, 2)\nx * x");
    game.gives(&[("expected(squared())", "2.5"), ("expected(roll(1, 2) * roll(1, 2))", "2.25")]);
}

#[test]
fn what_cannot_be_exact_says_so() {
    assert_eq!(weigh("expected(roll(1, 1000) * roll(1, 100))"), (500.5 * 50.5, true));
    for (text, wanted, tolerance) in [
        ("expected(uniform(0, 1)^2)", 1.0 / 3.0, 1e-6),
        ("probability(uniform(0, 1) + uniform(0, 1) < 0.5)", 0.125, 1e-3),
        ("expected(roll(1, 1e9))", 5e8, 1e3),
        ("expected(sum(roll(1, 6) for throw in 1..12))", 42.0, 0.15),
    ] {
        let (value, is_exact) = weigh(text);
        assert!(!is_exact && (value - wanted).abs() <= tolerance, "{text} is {value}");
    }
}

#[test]
fn misuse_is_explained() {
    for (text, words) in [
        ("10 + roll(1, 6)", "inside expected"),
        ("chance(100%)", "inside expected"),
        ("expected(roll(1.5, 3))", "whole numbers"),
        ("expected(roll(6, 1))", "not under the low one"),
        (r#"expected(dice("2d"))"#, "2d6+3"),
        (r#"expected(dice("9999999d9999999"))"#, "1,000,000"),
        ("expected(pick([1, 2], [1]))", "a weight for each item"),
        ("expected(pick([1, 2], [0, 0]))", "a weight above 0"),
        ("expected(1 / roll(0, 1))", "Division by zero"),
        ("probability(roll(0, 1))", "a condition"),
    ] {
        let message = Game::new().run(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_flip_takes_the_next_number_and_passes_only_above_it() {
    let mut stream = Stream::new(7);
    for _ in 0..1000 {
        let before = stream;
        let number = stream.advance();
        for (chance, passes) in [(number, false), (number.next_up(), true), (-1.0, false), (1.0, true)] {
            let mut flipped = before;
            assert_eq!((flipped.flip(chance.into()), flipped), (passes, stream), "{chance}");
        }
    }
}
