use prumo_model::Kind;
use serde_json::json;

use crate::bench::{Bench, bestiary, load};

#[test]
fn every_kind_of_name_is_followed_everywhere() {
    let mut bench = bestiary();
    bench.add(Kind::Rule, "twice", json!({"parameters": ["x"], "formula": "x * scale"}));
    bench.add(Kind::Curve, "xp", json!({"preset": "expression", "expression": "twice(level)"}));
    bench.set(&["xp.rate_formula=monsters.wolf.hp"]);
    bench.column("monsters.worth", "xp(2) + hp + prev(hp, 0)");
    bench.add(Kind::Target, "goal", json!({"formula": "sum(m.worth for m in monsters) + xp.total(2)"}));
    let (before, value) = (bench.clone(), bench.value_of(bench.id("goal")));
    let edits = bench.set(&[
        "scale.name=Big Scale",
        "twice.name=double",
        "xp.name=exp",
        "monsters.wolf.name=3",
        "monsters.hp.name=HP",
        "monsters.worth.name=not",
        "monsters.name=foes",
    ]);
    for (reference, text) in [
        ("double.formula", "x * `Big Scale`"),
        ("exp.expression", "double(level)"),
        ("exp.rate_formula", "foes.`3`.HP"),
        ("foes.not.formula", "exp(2) + HP + prev(HP, 0)"),
        ("goal.formula", "sum(m.not for m in foes) + exp.total(2)"),
    ] {
        assert_eq!(bench.text(reference), text);
    }
    assert_eq!(
        (bench.value_of(bench.id("goal")), value.unwrap().number()),
        (Ok(prumo_formula::Value::Number(409.0)), Some(409.0))
    );
    bench.undo(&edits);
    assert!(bench.records().eq(before.records()));
}

#[test]
fn a_formula_is_qualified_rather_than_captured() {
    let mut bench = bestiary();
    bench.column("monsters.life", "max(hp * scale, 1)");
    bench.add(Kind::Curve, "xp", json!({"preset": "expression", "expression": "base * scale"}));
    bench.add(Kind::Column, "monsters.scale", json!({}));
    assert_eq!(bench.text("monsters.life.formula"), "max(hp * project.scale, 1)");
    bench.add(Kind::Rule, "max", json!({"formula": "0"}));
    bench.set(&["scale.name=base"]);
    assert_eq!(bench.text("monsters.life.formula"), "builtin.max(hp * project.base, 1)");
    assert_eq!(bench.text("xp.expression"), "base * project.base");
    bench.gives("[monsters.wolf.life, xp(1)]", "[80, 200]");
}

#[test]
fn a_deleted_column_does_not_give_way_to_a_constant_of_its_name() {
    let mut bench = bestiary();
    bench.constant("hp", "1");
    bench.column("monsters.life", "hp * scale");
    let edits = bench.remove("monsters.hp");
    bench.fails("monsters.wolf.life", "monsters has no column hp.");
    bench.undo(&edits);
    assert_eq!(bench.text("monsters.life.formula"), "hp * scale");
}

/// A constant `hp` beside the column, and a chart and a target that read the column.
fn with_two_hps() -> Bench {
    let mut bench = bestiary();
    let table = bench.id("monsters").to_string();
    bench.constant("hp", "1");
    bench.add(Kind::Chart, "bars", json!({"table": table, "y": "hp + project.hp"}));
    bench.add(Kind::Target, "tough", json!({"table": table, "formula": "crit", "filter": "hp > 50"}));
    bench
}

#[test]
fn charts_and_filters_fail_when_their_column_is_deleted_and_heal_with_it() {
    let mut bench = with_two_hps();
    let before = bench.clone();
    let edits = bench.remove("monsters.hp");
    let wanted = ["tough: monsters has no column hp.", "bars: monsters has no column hp."];
    assert_eq!(bench.causes(), wanted);
    assert_eq!(load(bench.records()).causes(), wanted);
    assert_eq!(bench.text("bars.y"), "this.hp + project.hp");

    let mut healed = bench.clone();
    healed.add(Kind::Column, "monsters.hp", json!({}));
    assert!(healed.problems().is_empty());
    bench.undo(&edits);
    assert!(bench.records().eq(before.records()));
}

#[test]
fn a_comparison_with_a_deleted_column_does_not_turn_to_a_constant() {
    let mut bench = bestiary();
    let table = bench.id("monsters").to_string();
    bench.add(Kind::Target, "exact", json!({"table": table, "formula": "crit", "filter": "hp = 40"}));
    bench.constant("hp", "40");
    bench.remove("monsters.hp");
    assert_eq!(bench.causes(), ["exact: monsters has no column hp."]);
}

#[test]
fn a_formula_that_changes_its_table_still_means_a_column() {
    let mut bench = with_two_hps();
    bench.add(Kind::Table, "heroes", json!({}));
    bench.set(&["bars.table=heroes"]);
    assert_eq!(bench.causes(), ["bars: heroes has no column hp."]);

    bench.remove("monsters");
    bench.add(Kind::Column, "heroes.hp", json!({}));
    bench.set(&["tough.table=heroes"]);
    assert_eq!(bench.text("tough.filter"), "this.hp > 50");
}

#[test]
fn what_is_deleted_does_not_give_way_to_a_built_in() {
    let mut bench = bestiary();
    bench.add(Kind::Rule, "round", json!({"parameters": ["x"], "formula": "floor(x)"}));
    bench.constant("pi", "3");
    bench.constant("max", "5");
    bench.constant("rounded", "round(2.7)");
    bench.constant("circle", "2 * pi");
    bench.constant("larger", "max(max, 1)");
    for name in ["round", "pi", "max"] {
        bench.remove(name);
    }
    assert_eq!(bench.troubles(), ["rounded ×1", "circle ×1", "larger ×1"]);
    let texts = ["rounded", "circle", "larger"].map(|name| bench.text(name));
    assert_eq!(texts, ["project.round(2.7)", "2 * project.pi", "max(max, 1)"]);
}

#[test]
fn a_curves_deleted_parameter_does_not_give_way_to_a_constant() {
    let mut bench = bestiary();
    bench.add(Kind::Curve, "xp", json!({}));
    bench.tune(&["params.scale=7", "expression=level * scale"]);
    bench.gives("xp(2)", "14");
    bench.tune(&["params.scale="]);
    bench.fails("xp(2)", "xp has no setting scale.");
}

#[test]
fn a_renamed_input_is_followed_and_hides_nothing() {
    let mut bench = bestiary();
    bench.add(Kind::Rule, "boost", json!({"parameters": ["scale"], "formula": "scale * 10"}));
    bench.set(&["boost.parameters=x"]);
    bench.gives("boost(7)", "70");
    bench.set(&["boost.formula=x * scale"]);
    bench.set(&["boost.parameters=scale"]);
    assert_eq!(bench.text("boost.formula"), "scale * project.scale");
    bench.gives("boost(7)", "14");
}

#[test]
fn a_rule_that_takes_rows_follows_a_column_unless_its_callers_disagree() {
    let mut bench = bestiary();
    bench.add(Kind::Rule, "bulk", json!({"parameters": ["unit"], "formula": r#"unit.hp + unit["hp"]"#}));
    bench.constant("wolf_bulk", "bulk(monsters.wolf)");
    bench.set(&["monsters.hp.name=life"]);
    assert_eq!(bench.text("bulk.formula"), r#"unit.life + unit["life"]"#);
    bench.gives("wolf_bulk", "80");
    bench.add(Kind::Table, "heroes", json!({}));
    bench.add(Kind::Column, "heroes.life", json!({}));
    bench.add(Kind::Row, "heroes.knight", json!({}));
    bench.constant("knight_bulk", "bulk(heroes.knight)");
    bench.set(&["monsters.life.name=hp"]);
    bench.fails("wolf_bulk", "In the rule bulk: monsters has no column life.");
}

#[test]
fn two_names_can_swap_in_one_step() {
    let mut bench = bestiary();
    bench.constant("gap", "monsters.bear.hp - monsters.wolf.hp");
    bench.set(&["monsters.wolf.name=x", "monsters.bear.name=wolf", "monsters.x.name=bear"]);
    assert_eq!(bench.text("gap"), "monsters.wolf.hp - monsters.bear.hp");
    bench.gives("gap", "80");
}

#[test]
fn a_rename_merged_with_a_new_use_is_healed_on_load() {
    let mut ours = bestiary();
    let mut theirs = ours.clone();
    ours.set(&["scale.name=size", "monsters.hp.name=life"]);
    ours.constant("scale", "1000");
    theirs.constant("total", "monsters.wolf.hp * scale");
    let merged = load(ours.records().chain(theirs.record(theirs.id("total"))));
    assert_eq!(merged.text("total"), "monsters.wolf.life * size");
    merged.gives("total", "80");
}

#[test]
fn users_are_listed() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    bench.constant("half", "scale / 2");
    let users: Vec<String> = bench.users(bench.id("scale")).into_iter().map(|place| place.label).collect();
    assert_eq!(users, ["half", "monsters.life"]);
}
