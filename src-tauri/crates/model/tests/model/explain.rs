use prumo_model::{Explanation, Kind};
use serde_json::json;

use crate::bench::{Bench, bestiary, curve};

fn lines(line: &Explanation) -> Vec<&Explanation> {
    [line].into_iter().chain(line.parts.iter().flat_map(lines)).collect()
}

fn inputs(bench: &Bench, name: &str) -> Vec<String> {
    let mut inputs: Vec<_> =
        bench.inputs(bench.id(name)).iter().map(|it| bench.reference(it.id, &it.field)).collect();
    inputs.sort();
    inputs
}

#[test]
fn a_cell_is_explained_down_to_what_was_typed() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    let whole = bench.explain("monsters.wolf.life");
    assert_eq!((whole.formula.as_deref(), whole.value.unwrap().number()), (Some("hp * scale"), Some(80.0)));
    let parts: Vec<_> = whole
        .parts
        .iter()
        .map(|it| (it.place.as_ref().unwrap().label.as_str(), it.note.as_deref()))
        .collect();
    assert_eq!(parts, [("monsters.wolf.hp", Some("typed in")), ("scale", Some("typed in"))]);
    bench.set(&["monsters.wolf.life=1"]);
    assert_eq!(bench.explain("monsters.wolf.life").note.unwrap(), "set by hand, over the formula");
}

#[test]
fn a_level_says_what_was_done_to_it() {
    let bench = curve(&["clamp_max=150"]);
    assert_eq!(bench.explain("xp(3)").note.unwrap(), "rounded from 132.25");
    assert_eq!(bench.explain("xp(4)").note.unwrap(), "clamped from 152.0875");
    assert!(bench.explain("xp(500)").parts.is_empty());
}

#[test]
fn each_curve_function_agrees_with_its_working() {
    for (name, more) in [
        ("xp", "decimals=0"),
        ("xp", "cumulative=true"),
        ("xp", "rate_ranges=2-3:7"),
        ("level", "minutes_per_day=45"),
    ] {
        let mut bench = curve(&["profile=roguelite", more]);
        bench.tune(&[&format!("name={name}")]);
        for function in ["total", "to_next", "minutes_in", "matches_in", "hours_to", "days_to"] {
            let whole = bench.explain(&format!("{name}.{function}(5)"));
            let working = whole.formula.as_ref().unwrap_or_else(|| &whole.parts[0].text);
            let program = bench.compile(Some(bench.id(name)), working).program.unwrap();
            let worked = program.trace(&bench.0, None, &[prumo_formula::Value::Number(5.0)]).value.unwrap();
            let ratio = worked.number().unwrap() / whole.value.unwrap().number().unwrap();
            assert!((ratio - 1.0).abs() < 1e-12, "{more} {function}: {working}");
        }
    }
}

#[test]
fn a_cycle_is_explained_only_so_far() {
    let mut bench = bestiary();
    bench.constant("a", "b + 1");
    bench.constant("b", "a + 1");
    let whole = bench.explain("a");
    assert!(whole.value.is_err() && lines(&whole).last().unwrap().more.is_some());
}

#[test]
fn inputs_are_the_typed_numbers_behind_a_value() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    bench.add(Kind::Curve, "xp", json!({"xp_per_minute": 5}));
    bench.add(Kind::Target, "tough", json!({"formula": "monsters.bear.life"}));
    bench.add(Kind::Target, "slow", json!({"formula": "xp.hours_to(9)"}));
    assert_eq!(inputs(&bench, "tough"), ["monsters.bear.hp", "scale"]);
    assert_eq!(inputs(&bench, "xp"), ["xp.base", "xp.growth", "xp.offset"]);
    assert_eq!(
        inputs(&bench, "slow").join(" "),
        "xp.base xp.bonus_multiplier xp.growth xp.loss_share xp.offset xp.win_rate xp.xp_per_minute"
    );
}
