use prumo_formula::{Example, functions};

use crate::world::{Game, gives};

#[test]
fn each_example_gives_what_it_says() {
    let game = Game::new();
    for function in functions() {
        let Example { formula: text, result: wanted, .. } = function.example();
        assert!(text.contains(function.name));
        assert_eq!(game.show(game.run_in_row(0, text)), wanted, "{text}");
    }
}

#[test]
fn maths() {
    gives(&[
        ("[round(x) for x in [2.5, -2.5, 0.5, -0.4, 2.4999]]", "[3, -3, 1, 0, 2]"),
        ("[floor(-1.5), ceil(-1.5), trunc(-1.5), trunc(1.5)]", "[-2, -1, -1, 1]"),
        (
            "[floor(1.239, 2), ceil(1201, -2), trunc(-1.239, 1), round(1e300, 20)]",
            "[1.23, 1300, -1.2, 1e300]",
        ),
        ("[mod(7, 3), mod(-7, 3), mod(7, -3), mod(-7, -3), mod(5.5, 2)]", "[1, 2, -2, -1, 1.5]"),
        ("[log(8, 2), log(81, 3), 0^0, sign(0), clamp(-1, 0, 1), lerp(0, 10, 2)]", "[3, 4, 1, 0, 0, 20]"),
    ]);
}

#[test]
fn aggregates() {
    gives(&[
        ("[sum([]), product([]), count([]), any([]), all([])]", "[0, 1, 0, false, true]"),
        ("[max(1, [7, 2], 3..4), min(-1, -2), sum(1, 2, 3), count(monsters)]", "[7, -2, 6, 3]"),
        ("[median(5, 1, 3), mean(1..4), stdev(2, 4, 4, 4, 5, 5, 7, 9)^2 * 7]", "[3, 2.5, 32]"),
        ("[percentile(1..5, p) for p in [0, 10%, 50%, 1]]", "[1, 1.4, 3, 5]"),
        ("percentile(m.hp for m in monsters, 50%)", "75"),
    ]);
}

#[test]
fn look_ups() {
    gives(&[
        ("[band(x, [1, 10], [5, 6]) for x in [1, 9.9, 10, 99]]", "[5, 5, 6, 6]"),
        (
            "[interpolate(x, [0, 10, 20], [0, 100, 0]) for x in [-5, 0, 5, 10, 12, 25]]",
            "[0, 0, 50, 100, 80, 0]",
        ),
        ("first((m.hp for m in monsters if m.hp > 500), -1)", "-1"),
        (r#"unique([1, "1", 1, 2])"#, r#"[1, "1", 2]"#),
        (r#"contains("firebolt", "bolt")"#, "true"),
        (r#"concat("a", monsters.ghoul.crit, 0.1 + 0.2)"#, "a0.3"),
    ]);
}
