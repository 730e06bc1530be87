use prumo_model::Kind;
use serde_json::json;

use crate::bench::{Bench, bestiary};

/// The bear is the boss, and the target `t` is for each monster.
fn with_target() -> Bench {
    let mut bench = bestiary();
    bench.add(Kind::Column, "monsters.boss", json!({"type": "boolean", "formula": "hp > 100"}));
    let table = bench.id("monsters").to_string();
    bench.add(Kind::Target, "t", json!({"table": table, "formula": "hp"}));
    bench
}

fn values(bench: &Bench) -> String {
    bench.value_of(bench.id("t")).map_or_else(|error| error.to_string(), |value| value.words(&bench.0))
}

#[test]
fn one_equals_sign_compares_in_a_filter() {
    let mut bench = with_target();
    for (filter, wanted) in [
        ("boss = true", "[120]"),
        ("BOSS = false and hp > 50 # small fry", "[75]"),
        ("hp = 40 or hp = 75", "[40, 75]"),
        ("scale = hp / 20", "[40]"),
        ("limit = 75\nhp = limit", "[75]"),
        ("boss = hp > 50", "[40, 120]"),
        ("ok = hp > 50", "[120, 75]"),
        ("bos = true", "Unknown name bos. Did you mean boss?"),
    ] {
        bench.set(&[&format!("t.filter={filter}")]);
        assert_eq!(values(&bench), wanted, "{filter}");
    }
}

#[test]
fn a_target_is_a_condition_unless_it_has_a_band() {
    let mut bench = with_target();
    bench.set(&["t.formula=hp = 20 * scale"]);
    assert_eq!(values(&bench), "[true, false, false]");
    bench.set(&["t.max=50"]);
    assert_eq!(values(&bench), "[40, 40, 40]");
    bench.set(&["t.formula=hp = 75"]);
    assert_eq!(values(&bench), "[false, false, true]");
}

#[test]
fn a_column_of_true_or_false_is_a_condition() {
    let mut bench = with_target();
    for formula in ["hp = 20 * scale", "boss = not is_blank(crit)"] {
        bench.set(&[&format!("monsters.boss.formula={formula}")]);
        bench.gives("[m.boss for m in monsters]", "[true, false, false]");
    }
}

#[test]
fn a_scenarios_condition_compares_but_may_name_its_output() {
    prumo_engines::install();
    let mut bench = bestiary();
    bench.add(Kind::Constant, "ready", json!({"value": 1}));
    bench.add(Kind::Scenario, "duel", json!({}));
    for (rule, steps) in [("scale = 1 + 1", 0), ("time = scale", 0), ("ready = true", 1)] {
        bench.set(&[&format!("duel.ready={rule}")]);
        let program = bench.scenario_formula(bench.scenario(bench.id("duel")).unwrap(), "ready");
        assert_eq!(program.unwrap().unwrap().step_names().count(), steps, "{rule}");
    }
}

#[test]
fn the_left_side_follows_a_rename() {
    let mut bench = with_target();
    bench.set(&["t.filter=boss = false", "t.formula=scale = hp / 20"]);
    bench.set(&["monsters.boss.name=is boss", "scale.name=size", "monsters.hp.name=life"]);
    assert_eq!([bench.text("t.filter"), bench.text("t.formula")], ["`is boss` = false", "size = life / 20"]);
    assert_eq!(values(&bench), "[true, false]");
}

#[test]
fn other_names_do_not_turn_a_comparison_into_a_step_nor_the_reverse() {
    let mut bench = with_target();
    bench.set(&["t.filter=ok = hp > 50", "t.formula=scale = hp / 60"]);
    bench.column("monsters.ok", "hp > 50");
    assert_eq!(values(&bench), "[true, false]");
    let edits = bench.remove("scale");
    assert_eq!(values(&bench), "Unknown name scale.");
    bench.undo(&edits);
    assert_eq!(bench.text("t.formula"), "scale = hp / 60");
}
