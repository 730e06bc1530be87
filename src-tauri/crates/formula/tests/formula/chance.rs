use prumo_formula::{Arithmetic, Estimated, Stream};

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
        (
            r#"[expected(dice(d)) for d in ["2d20kh1", "2d20kl", "1d6!", "10 - 2d6!"]] == [13.825, 7.175, 4.2, 1.6]"#,
            "true",
        ),
        (
            r#"[d.mean for d in ["2d20kh1", "2d20kl", "1d6!", "10 - 2d6!"]] == [13.825, 7.175, 4.2, 1.6]"#,
            "true",
        ),
        // The 1,296 throws of four dice add up to 15,869 without their lowest, and 21 of them give 18.
        (r#"[expected(dice("4d6dl1")) * 1296, "4d6dl1".mean * 1296] == [15869, 15869]"#, "true"),
        (
            r#"[probability(dice("4d6dl1") == 18), probability(dice("-4d6dh1") == -3)] == [21 / 1296, 21 / 1296]"#,
            "true",
        ),
        (r#"[probability(dice("1d6!") == n) * 216 for n in [5, 6, 7, 13]] == [36, 0, 6, 1]"#, "true"),
        (r#"["4d6dl1+2".min, "4d6dl1+2".max, "1d6!".min]"#, "[5, 20, 1]"),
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
        ("expected(mod(roll(1, 1e9), 1e8))", 5e7, 1e5),
        ("probability(sum(roll(1, 6) for throw in 1..13) > 45)", 0.5, 0.02),
    ] {
        let (value, is_exact) = weigh(text);
        assert!(!is_exact && (value - wanted).abs() <= tolerance, "{text} is {value}");
    }
}

#[test]
fn large_and_uniform_draws_are_exact() {
    for (text, wanted) in [
        ("probability(roll(1, 1000000) <= 10)", 1e-5),
        ("probability(999990 < roll(1, 1000000))", 1e-5),
        ("probability(roll(1, 1e12) == 7)", 1e-12),
        ("probability(roll(1, 1000000) == 7.5)", 0.0),
        ("probability(roll(1, 1000000) / 10 != 0.3)", 0.999999),
        (r#"probability(dice("1d1000000") <= 10)"#, 1e-5),
        // The sums from 1,501 to 2,000 fall in 500, 499, … 1 ways.
        ("probability(roll(1, 1000) + roll(1, 1000) > 1500)", 0.12525),
        (r#"probability(dice("d1000") > dice("d1000"))"#, 0.4995),
        ("probability(uniform(0, 1) < 0.00001)", 1e-5),
        ("probability(uniform(10, 0) * 2 + 1 >= 16)", 0.25),
        ("probability(uniform(0, 1) == 0.5)", 0.0),
        ("probability(abs(uniform(-1, 3)) < 0.5 and chance(50%))", 0.125),
        ("probability(any(roll(1, 1000000) <= 1000 for kill in 1..2))", 0.001999),
        ("expected(count(kill for kill in 1..5 if uniform(0, 1) < 0.001))", 0.005),
        ("expected(roll(1, 1e9))", 500_000_000.5),
        ("expected(sum(roll(1, 6) for throw in 1..100))", 350.0),
        ("expected(roll(16, 26) * uniform(80%, 120%) * if(chance(25%), 2, 1))", 26.25),
        // 90 to 109 are all as likely; rounded, 90 and 110 share one part.
        ("expected(floor(100 * uniform(0.9, 1.1)))", 99.5),
        ("expected(round(100 * uniform(0.9, 1.1)))", 100.0),
        ("expected(ceil(uniform(0, 1), 1))", 0.55),
        ("expected(floor(roll(0, 999999) / 1000))", 499.5),
        // Half the time it is 1, and otherwise 1.5 on average.
        ("expected(max(1, uniform(0, 2)))", 1.25),
        ("expected(clamp(uniform(0, 4), 1, 2))", 1.625),
        ("expected(band(roll(1, 1000000), [1, 11], [1e6, 0]))", 10.0),
    ] {
        let (value, is_exact) = weigh(text);
        assert!(is_exact && (value - wanted).abs() <= 1e-12 * wanted, "{text} is {value}");
    }
}

#[test]
fn a_step_keeps_one_large_draw_for_all_that_read_it() {
    let game = Game::new().with_rule("within", &["x", "low", "high"], "x > low and x <= high").with_rule(
        "loot",
        &[],
        "r = roll(1, 1000000)\nifs(within(r, 0, 10), 1e6, r <= 30, mod(r, 2), r - r)",
    );
    let (value, estimated) = Estimated::watch(|| game.run("expected(loot())"));
    assert_eq!((game.show(value).as_str(), estimated), ("10.00001", None));
}

#[test]
fn splitting_ranges_agrees_with_going_through_every_outcome() {
    let bodies = [
        "floor(a * 0.37 - b) + ceil(a / 50) - trunc((a - 700) / 90) + round(a / 40)",
        "max(a / 10, 30 * b, 12.3) - min(a, b) + abs(a - 900) + clamp(a, 100, 100 * b)",
        "if(a * 0.1 <= 0.3 or a * 0.1 + b == 70.7, a * b, a / b)",
        "if(a + b > 1000 and not a >= 1200, sqrt(a), round(a / 1000, 1))",
    ];
    for (body, arithmetic) in
        bodies.into_iter().flat_map(|it| [(it, Arithmetic::Paper), (it, Arithmetic::Double)])
    {
        let mut game = Game::new().with_rule("f", &["a", "b"], body);
        game.arithmetic = arithmetic;
        let number = |text| game.run(text).unwrap().number().unwrap();
        let split = number("expected(f(roll(1, 1500), roll(1, 4)))");
        let listed = number("mean(f(a, b) for a in 1..1500 for b in 1..4)");
        assert!((split / listed - 1.0).abs() < 1e-12, "{body}: {split} against {listed}");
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
        (r#"expected(dice("2d6kh3"))"#, "2d6+3"),
        (r#"expected(dice("1d1!"))"#, "2d6+3"),
        (r#"expected(dice("101d100kh1"))"#, "100d100"),
        (r#"expected(dice("1d999999!"))"#, "1,000,000"),
        (r#""1d6!".max"#, "no highest"),
        ("expected(pick([1, 2], [1]))", "a weight for each item"),
        ("expected(pick([1, 2], [0, 0]))", "a weight above 0"),
        ("expected(1 / roll(0, 1))", "Division by zero"),
        ("expected(1 / floor(roll(0, 1e6) / 1e5))", "Division by zero"),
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
