use prumo_model::*;
use serde_json::json;

use crate::bench::{Bench, bestiary};

/// The bestiary, with the column `c` of a type.
fn with_column(column_type: &str) -> Bench {
    let mut bench = bestiary();
    bench.add(Kind::Column, "monsters.c", json!({}));
    bench.set(&[&format!("monsters.c.type={column_type}")]);
    bench
}

/// Monsters that refer to `items`, by the column `c`.
fn armed() -> Bench {
    let mut bench = with_column("reference");
    bench.add(Kind::Table, "items", json!({}));
    bench.add(Kind::Column, "items.attack", json!({}));
    for row in ["items.claw", "items.fang"] {
        bench.add(Kind::Row, row, json!({}));
    }
    bench.set(&[
        "monsters.c.references=items",
        "items.claw.attack=7",
        "monsters.wolf.c=CLAW",
        "monsters.bear.c=claw",
    ]);
    bench
}

fn typed(bench: &Bench, reference: &str) -> Json {
    let slot = bench.slot(reference).unwrap();
    bench.value(slot.id, &slot.field).unwrap()
}

#[test]
fn each_type_reads_its_own_forms() {
    for (column_type, text, formula, wanted) in [
        ("whole", "1e3", "c", "1000"),
        ("range", "16–26", "[c.min, c.max, c.mean]", "[16, 26, 21]"),
        ("range", "-5--1.5", "[c.min, c.max]", "[-5, -1.5]"),
        ("dice", "2d6 + 3", "[c.min, c.max, c.mean]", "[5, 15, 10]"),
        ("dice", "d20-1d4", "[c.min, c.max]", "[-3, 19]"),
        ("duration", "1h 30m", "c", "5400"),
        ("duration", "1:30", "c", "90"),
        ("duration", "2 days 0.5s", "c", "172800.5"),
        // Spreadsheets number 2026-01-01 as 46023.
        ("date", "31.1.2026", "c", "46053"),
        ("date", "1/31/2026", r#"c - date("2025-12-31")"#, "31"),
        ("list", "[1, 2.5, 10%]", "sum(c)", "3.6"),
        ("list", "fire; ice", r#"contains(c, "ice")"#, "true"),
        ("formula", "hp * scale", "c", "80"),
        ("number", "=hp + 1", "c", "41"),
        ("text", "=hp + 1", "c", "=hp + 1"),
    ] {
        let mut bench = with_column(column_type);
        bench.column("monsters.read", formula);
        bench.set(&[&format!("monsters.wolf.c={text}")]);
        bench.gives("monsters.wolf.read", wanted);
    }
}

#[test]
fn what_does_not_suit_is_kept_and_named() {
    for (column_type, text, words) in [
        ("whole", "1.5", "a whole number"),
        ("range", "26-16", "a range such as"),
        ("dice", "2d0", "dice such as"),
        ("duration", "soon", "a duration"),
        ("date", "2026-02-30", "a date"),
        ("date", "1/2/2026", "a date"),
        ("curve", "xp", "no curve xp"),
        ("enum", "beast", "no label beast"),
        ("formula", "hpp", "Did you mean hp?"),
    ] {
        let mut bench = with_column(column_type);
        bench.set(&[&format!("monsters.wolf.c={text}")]);
        bench.fails("monsters.wolf.c", words);
        assert_eq!(bench.troubles(), ["monsters.wolf.c ×1"]);
        assert!(typed(&bench, "monsters.wolf.c").to_string().contains(text));
    }
}

#[test]
fn an_editor_gets_back_the_text_that_it_gave() {
    let comma = Typing::Person(DecimalMark::Comma);
    for (column_type, text) in [
        (ColumnType::Duration, "26h 3m 4,5s"),
        (ColumnType::List, "1,5; 2"),
        (ColumnType::List, "1, 2"),
        (ColumnType::Percent, "7,5%"),
    ] {
        assert_eq!(column_type.text(&column_type.read(text, comma), comma), text);
    }
}

#[test]
fn a_reference_is_read_through_and_follows_a_rename() {
    let mut bench = armed();
    bench.column("monsters.bite", r#"if(c == "claw", c.attack * 2, 0)"#);
    bench.gives("[monsters.wolf.bite, monsters.ghoul.bite]", "[14, 0]");
    let before = bench.clone();
    let edits = bench.set(&["items.claw.name=talon", "items.attack.name=power", "items.talon.power=8"]);
    assert_eq!(
        (typed(&bench, "monsters.bear.c"), bench.text("monsters.bite.formula")),
        (json!("talon"), r#"if(c == "talon", c.power * 2, 0)"#.into())
    );
    bench.gives("monsters.wolf.bite", "16");
    bench.undo(&edits);
    assert!(bench.records().eq(before.records()));
}

#[test]
fn a_row_in_use_lists_its_users_and_leaves_broken_references() {
    let mut bench = armed();
    let users: Vec<String> = bench.users(bench.id("items.claw")).into_iter().map(|it| it.label).collect();
    assert_eq!(users, ["monsters.wolf.c", "monsters.bear.c"]);
    bench.remove("items.claw");
    bench.fails("monsters.wolf.c", "items has no row claw");
    assert_eq!(bench.troubles(), ["monsters.wolf.c ×2"]);
    bench.set(&["items.fang.name=claw"]);
    assert_eq!(bench.troubles(), [""; 0]);
}

#[test]
fn a_label_keeps_its_number_and_takes_cells_and_formulas_along() {
    let mut bench = with_column("text");
    bench.set(&[
        "monsters.wolf.c=beast",
        "monsters.bear.c=Beast",
        "monsters.ghoul.c=undead",
        "monsters.c.type=enum",
    ]);
    bench.add(Kind::Rule, "is_wild", json!({"parameters": ["kind"], "formula": r#"kind == "beast""#}));
    bench.column("monsters.wild", r#"is_wild(c) and contains(["beast"], c) and "beast" != "tame""#);
    let column = bench.id("monsters.c");
    bench
        .edit(|draft| {
            draft.set_labels(column, &[(None, "ooze"), (Some("beast"), "animal"), (Some("undead"), "undead")])
        })
        .unwrap();

    assert_eq!(
        typed(&bench, "monsters.c.labels"),
        json!([{"name": "ooze", "number": 2}, {"name": "animal", "number": 0}, {"name": "undead", "number": 1}])
    );
    assert_eq!(
        bench.text("monsters.wild.formula"),
        r#"is_wild(c) and contains(["animal"], c) and "beast" != "tame""#
    );
    assert_eq!(bench.text("is_wild.formula"), r#"kind == "animal""#);
    bench.gives("[m.wild for m in monsters]", "[true, true, false]");
    assert!(
        bench.compile(None, r#"monsters.wolf.c == "anmal""#).warnings[0]
            .replacement
            .as_ref()
            .unwrap()
            .contains("animal")
    );
}

#[test]
fn a_rules_parameter_follows_the_table_that_its_callers_give_it() {
    let mut bench = armed();
    bench.add(Kind::Column, "items.hp", json!({}));
    bench.add(Kind::Rule, "inner", json!({"parameters": ["unit"], "formula": "unit.hp"}));
    bench.add(Kind::Rule, "outer", json!({"parameters": ["it"], "formula": "inner(it) * 2"}));
    bench.column("monsters.big", "outer(this)");
    bench.set(&["items.hp.name=durability"]);
    assert_eq!(bench.text("inner.formula"), "unit.hp");
    bench.set(&["monsters.hp.name=health"]);
    assert_eq!(bench.text("inner.formula"), "unit.health");
    bench.gives("monsters.wolf.big", "80");
}

#[test]
fn a_column_of_curves_is_called_and_follows_a_rename() {
    let mut bench = with_column("curve");
    bench.add(Kind::Curve, "slow", json!({"growth": 2}));
    bench.column("monsters.need", "this.c(3) + c.total(3)");
    bench.set(&["monsters.wolf.c=slow"]);
    bench.gives("monsters.wolf.need", "700");
    bench.set(&["slow.name=steep", "steep.growth=3"]);
    bench.gives("[monsters.wolf.c, monsters.wolf.need]", "[steep, 1300]");
}

#[test]
fn a_cells_formula_is_called_in_its_own_row() {
    let mut bench = with_column("formula");
    bench.set(&["monsters.c.parameters=attack", "monsters.wolf.c=attack * scale + hp"]);
    bench.constant("hit", "monsters.wolf.c(10)");
    bench.gives("hit", "60");
    bench.set(&["scale.name=boost", "boost=3", "monsters.wolf.hp=1"]);
    bench.gives("[hit, monsters.wolf.c]", "[31, attack * boost + hp]");
    bench.fails("monsters.wolf.c(1, 2)", "takes 1 argument");
    bench.fails("monsters.wolf.c + 1", "needs its arguments");
}

#[test]
fn child_rows_are_summed_copied_and_deleted_with_their_parent() {
    let mut bench = with_column("children");
    let (wolf, drops) = (bench.id("monsters.wolf"), bench.id("monsters_c"));
    bench.add(Kind::Column, "monsters_c.gold", json!({"default": 5}));
    bench.edit(|draft| draft.add_rows(drops, Gap::Last, 2, Some(wolf)).map(drop)).unwrap();
    bench.column("monsters.loot", "sum(d.gold for d in c)");
    bench.edit(|draft| draft.duplicate_rows(&[wolf], Gap::After(wolf)).map(drop)).unwrap();
    bench.set(&["monsters_c[1].gold=1", "monsters.wolf.name=dog"]);
    bench.gives("[[m, m.loot] for m in monsters]", "[[dog, 6], [wolf_copy, 10], [bear, 0], [ghoul, 0]]");

    let edits = bench.remove("monsters.dog");
    bench.gives("[d.parent for d in monsters_c]", "[wolf_copy, wolf_copy]");
    bench.undo(&edits);
    bench.gives("monsters.dog.loot", "6");
    bench.remove("monsters");
    assert_eq!(bench.tables().count(), 0);
}

#[test]
fn a_value_out_of_bounds_is_a_problem_but_is_still_used() {
    let mut bench = bestiary();
    bench.set(&["monsters.hp.min=50", "monsters.hp.max=100"]);
    bench.gives("sum(m.hp for m in monsters)", "235");
    let causes: Vec<String> = bench.problems_up_to(9).iter().map(|it| it.error.to_string()).collect();
    assert_eq!(
        causes,
        [
            "monsters.wolf.hp: 40 is under the column's lowest value, 50.",
            "monsters.bear.hp: 120 is over the column's highest value, 100."
        ]
    );
}

#[test]
fn a_duplicate_key_is_a_problem_until_the_other_row_goes() {
    let mut bench = with_column("text");
    bench.set(&["monsters.key_column=c", "monsters.wolf.c=wolf", "monsters.bear.c=Wolf"]);
    assert_eq!(bench.troubles(), ["monsters.Wolf_2.c ×1"]);
    bench.remove("monsters.wolf");
    assert_eq!(bench.troubles(), [""; 0]);
    bench.gives("monsters.wolf.hp", "120");
}

#[test]
fn the_values_on_which_the_arithmetics_differ_are_listed() {
    let mut bench = bestiary();
    // Of 40, 120 and 75, only 75 × 0.28 comes out over its whole number in doubles: 21.000000000000004.
    bench.column("monsters.cut", "ceil(hp * 28%)");
    bench.column("monsters.noisy", "hp * 28%");
    let (differences, count) = bench.arithmetic_differences(10);
    let number = |outcome: &Outcome| outcome.as_ref().unwrap().number().unwrap();
    assert_eq!((count, differences[0].place.label.as_str()), (1, "monsters.ghoul.cut"));
    assert_eq!((number(&differences[0].on_paper), number(&differences[0].as_doubles)), (21.0, 22.0));
}

#[test]
fn rows_go_into_any_gap_however_often() {
    let mut bench = bestiary();
    let (table, wolf, ghoul) = (bench.id("monsters"), bench.id("monsters.wolf"), bench.id("monsters.ghoul"));
    for _ in 0..70 {
        bench.edit(|draft| draft.add_rows(table, Gap::After(wolf), 1, None).map(drop)).unwrap();
    }
    bench.edit(|draft| draft.move_to(&[ghoul], Gap::First)).unwrap();
    let keys: Vec<String> = bench.table(table).unwrap().rows().map(|row| row.key.to_string()).collect();
    let wanted =
        ["ghoul".to_owned(), "wolf".to_owned()].into_iter().chain((1..=70).rev().map(|it| it.to_string()));
    assert_eq!(keys, wanted.chain(["bear".to_owned()]).collect::<Vec<_>>());
}
