use prumo_formula::{Read, Spot, compile, name};

use crate::world::{Game, HP, IN_ROW, MONSTERS, gives};

#[test]
fn cells_curves_and_constants() {
    gives(&[
        ("monsters.wolf.hp", "40"),
        (r#"monsters["bear"]["crit"]"#, "0.1"),
        ("MONSTERS.Wolf.HP", "40"),
        (r#"monsters[concat("be", "ar")][concat("h", "p")]"#, "120"),
        ("xp(3) + xp.base + xp.at(1)", "500"),
        ("poção", "4"),
        ("POC\u{327}A\u{303}O", "4"),
        ("`max level`", "50"),
        ("`if` = 2\n`if`", "2"),
    ]);
}

#[test]
fn a_number_in_square_brackets_is_a_key() {
    let mut game = Game::new();
    game.keys = ["3", "1", "for"];
    game.gives(&[
        ("monsters[3].hp", "40"),
        ("monsters[0.1 * 3 * 10].hp", "40"),
        ("monsters.for.hp", "75"),
        ("monsters[2].hp", "monsters has no row `2`."),
    ]);
}

#[test]
fn a_bare_name_is_a_step_then_a_column_then_the_projects() {
    let mut game = Game::new().constant("hp", 7.0).constant("pi", 3.0);
    game.columns = ["hp", "max", "xp"];
    for (text, wanted) in [
        ("hp", "120"),
        ("hp = 1\n[hp, this.hp, project.hp]", "[1, 120, 7]"),
        ("max(max, 0)", "0.1"),
        ("pi", "3"),
        ("[xp, xp(2), xp.at(3)]", r#"["beast", 200, 300]"#),
        ("prev(hp, 0)", "40"),
        ("this", "bear"),
    ] {
        assert_eq!(game.show(game.run_in_row(1, text)), wanted, "{text}");
    }
}

#[test]
fn rules_hide_built_ins_and_keep_their_own_names() {
    let game = Game::new()
        .with_rule("abs", &["x"], "x + 100")
        .with_rule("twice", &["x"], "y = x * 2\ny")
        .with_rule("toughness", &["m"], r#"m.hp + m["hp"]"#)
        .with_rule("factorial", &["n"], "if(n <= 1, 1, n * factorial(n - 1))");
    game.gives(&[
        ("abs(-1)", "99"),
        ("builtin.abs(-1)", "1"),
        ("y = 1\ntwice(twice(y)) + y", "5"),
        ("sum(twice(x) + x for x in 1..3)", "18"),
        ("max(toughness(m) for m in monsters)", "240"),
        ("factorial(10)", "3628800"),
    ]);
}

#[test]
fn reads_are_as_narrow_as_the_formula_allows() {
    let reads = |text| compile(text, IN_ROW, &Game::new()).reads;
    assert_eq!(reads("hp + this.hp"), [Read::OwnRow(HP)]);
    assert_eq!(reads("monsters.bear.hp"), [Read::Whole(MONSTERS), Read::One(Spot { series: HP, index: 1 })]);
    assert_eq!(reads("sum(m.hp for m in monsters)"), [Read::Whole(MONSTERS), Read::Whole(HP)]);
}

#[test]
fn names_are_written_so_that_they_read_back() {
    for written in ["hp", "poção", "max hp", "if", "3", "a`b", "a.b"] {
        let path = format!("{}.{}", name::quote(written), name::quote_member(written));
        assert_eq!(name::path(&path).unwrap(), [written, written]);
    }
    assert_eq!(name::path("a + b"), None);
    assert_eq!(["Max HP (%)", "2nd hit", "Dano"].map(name::from_label), ["max_hp", "_2nd_hit", "Dano"]);
    assert_eq!(name::unused("a", |it| it == "a" || it == "a_2"), "a_3");
}
