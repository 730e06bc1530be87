use prumo_model::Kind;
use serde_json::json;

use crate::bench::{bestiary, curve};

#[test]
fn a_constant_out_of_its_range_is_a_problem_and_is_still_used() {
    let mut bench = bestiary();
    bench.add(Kind::Constant, "chance", json!({"value": 1, "min": 0, "max": 1, "unit": "%"}));
    assert!(bench.problems().is_empty());
    bench.set(&["chance=250%"]);
    assert_eq!(bench.causes(), ["chance: 250% is over its highest value, 100%."]);
    bench.gives("chance * 2", "5");
    bench.set(&["chance.max=", "chance.min=300%"]);
    assert_eq!(bench.causes(), ["chance: 250% is under its lowest value, 300%."]);
}

#[test]
fn a_computed_constant_leaves_its_range_by_an_edit_elsewhere() {
    let mut bench = bestiary();
    bench.add(Kind::Constant, "share", json!({"value": {"text": "0.1 * monsters.wolf.hp"}, "max": 0.3}));
    // In doubles this is 0.30000000000000004.
    bench.set(&["monsters.wolf.hp=3"]);
    assert!(bench.problems().is_empty());
    bench.set(&["monsters.wolf.hp=40"]);
    assert_eq!(bench.causes(), ["share: 4 is over its highest value, 0.3."]);
}

#[test]
fn a_backward_range_is_one_problem_wherever_it_is() {
    prumo_engines::install();
    let mut bench = bestiary();
    bench.add(Kind::Target, "goal", json!({"formula": "1"}));
    bench.add(Kind::Scenario, "duel", json!({}));
    for (owner, ends, cause) in [
        ("scale", ["min=9", "max=1"], "The range runs backward, from 9 down to 1."),
        ("monsters.hp", ["min=100", "max=50"], "The range runs backward, from 100 down to 50."),
        ("monsters.crit", ["min=20%", "max=5%"], "The range runs backward, from 20% down to 5%."),
        ("goal", ["min=3", "max=2"], "The band runs backward, from 3 down to 2."),
        ("duel", ["matrix_min=6", "matrix_max=2"], "The band of its matrix runs backward, from 6 down to 2."),
    ] {
        let mut bench = bench.clone();
        let [min, max] = ends.map(|end| format!("{owner}.{end}"));
        bench.set(&[&min, &max]);
        assert_eq!(bench.causes(), [format!("{owner}: {cause} Swap its ends, or change one.")]);
    }
    let clamped = curve(&["clamp_min=9", "clamp_max=1"]);
    assert_eq!(clamped.causes(), ["xp: clamp_max must be at least clamp_min, which is 9."]);
}
