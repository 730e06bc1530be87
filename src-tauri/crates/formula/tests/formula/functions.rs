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

#[test]
fn by_a_key() {
    gives(&[
        (
            "[argmax(m.hp for m in monsters).hp, argmin(m.hp for m in monsters if m != \"wolf\")]",
            "[120, ghoul]",
        ),
        (
            "[argmax([3, 9, 9]), argmin([0.1 + 0.2, 0.3]), argmax(a * b for a in 1..2 for b in [5, 4])]",
            "[2, 1, [2, 5]]",
        ),
        ("argmax(m.hp for m in monsters if m.hp > 500)", "argmax was given no items."),
        ("sort_by([m.kind, -m.hp] for m in monsters)", "[bear, wolf, ghoul]"),
        ("sort_by(m.kind for m in monsters)[2].hp", "120"),
        (r#"sort_by(["b", "C", "a"])"#, r#"["a", "b", "C"]"#),
        (r#"sort_by([1, "a"])"#, r#"Expected a number, but this is the text "a"."#),
        ("group_by(m.kind for m in monsters)", "[[wolf, bear], [ghoul]]"),
        ("group_by(mod(n, 3) for n in 1..5)", "[[1, 4], [2, 5], [3]]"),
        ("argmax(mean(m.hp for m in g) for g in group_by(m.kind for m in monsters))[1].kind", "beast"),
    ]);
    let blank = Game::new().run("sort_by(m.crit for m in monsters)").unwrap_err().to_string();
    assert!(blank.starts_with("monsters.ghoul.crit is blank"), "{blank}");
}

#[test]
fn text_as_a_number() {
    gives(&[
        (r#"[number(t) for t in [" 12 ", "-1.5", "−2", "7%", "1e3", 4]]"#, "[12, -1.5, -2, 0.07, 1000, 4]"),
        (
            r#"[number(t, -1) for t in ["", "1,500", "inf", "1e999", "12 gold", monsters.ghoul.crit]]"#,
            "[-1, -1, -1, -1, -1, -1]",
        ),
        (
            r#"number("ten")"#,
            r#"Expected text that is a number, such as "12.5" or "15%", but this is the text "ten"."#,
        ),
    ]);
}
