use prumo_model::{Json, Kind};
use serde_json::json;

use crate::{Bench, assert_says, document, object};

/// The values that a tool gets which knows nothing of the `prumo` object.
fn values_elsewhere(bench: &Bench) -> Json {
    let mut document = object(bench.json("xpbalance"));
    document.shift_remove("prumo");
    Bench::of(Json::from(document).to_string()).column("value")
}

#[test]
fn a_document_leaves_as_it_came() {
    let params = json!({
        "base": 80, "growth": 1.5, "offset": 1, "tierStep": 0, "tierMultiplier": 1, "capValue": 0, "capStrength": 0,
        "plateauStartLevel": 0, "plateauFactor": 1, "step": 3, "plateauEndLevel": 2, "boss": 7, "by": "Ana",
    });
    let file = document(json!({
        "mode": "advanced", "preset": "tiered", "expression": "Math.log(level) * boss", "params": params,
        "profile": "rpg", "clampMin": null, "clampMax": 900, "studio": {"tags": [1, null]},
        "comparisonBaseline": [{"level": 1, "value": 90, "from": "v1"}, {"level": 2, "value": 95.5}],
        "simulationInput": {
            "mode": "continuous", "xpPerMinute": 5, "winRate": 0.8, "bonusMultiplier": 1, "sessionsPerDay": 2, "seed": 4,
            "xpRateMode": "byLevelRange", "xpRanges": [{"id": "r1", "fromLevel": 1, "toLevel": 2, "xpPerMinute": 9}],
        },
        "target": {"targetLevel": 3, "targetValue": 0.7, "targetUnit": "hours", "why": "demo"},
    }));
    let bench = Bench::of(&file);
    assert_eq!(bench.json("xpbalance"), file.parse::<Json>().unwrap());
    assert_eq!(bench.export("xpbalance").unwrap().warnings, [""; 0]);
}

#[test]
fn what_the_format_lacks_comes_back_whole() {
    for (fields, values) in [
        (json!({"preset": "power", "exponent": 2}), [100, 400, 900, 1600]),
        (json!({"overrides.2": 7}), [100, 7, 400, 800]),
        (json!({"preset": "points", "points.1": 10, "points.4": 40}), [10, 20, 30, 40]),
        (json!({"preset": "expression", "expression": "ln(exp(level)) * tier_step"}), [2, 4, 6, 8]),
        (
            json!({"cumulative": true, "loss_share": 0.5, "minutes_per_day": 60, "xp_cap_per_day": 9}),
            [100, 200, 400, 800],
        ),
        (json!({"rate_mode": "formula", "rate_formula": "level * 5", "note": "Draft"}), [100, 200, 400, 800]),
    ] {
        let mut bench = Bench::of(document(json!({})));
        bench.set(fields.clone());
        let copy = Bench::of(bench.text("xpbalance"));
        assert_eq!(
            (values_elsewhere(&bench), copy.column("value")),
            (json!(values), json!(values)),
            "{fields}"
        );
        for (field, value) in object(fields) {
            let back = copy.0.value(copy.id(), &field).unwrap();
            assert_eq!(*back.get("text").unwrap_or(&back), value);
        }
        assert_eq!(copy.text("xpbalance"), bench.text("xpbalance"));
    }
}

#[test]
fn a_formula_that_names_the_project_keeps_its_values_in_another() {
    let mut bench = Bench::of(document(json!({})));
    bench.add(Kind::Constant, "scale", json!({"value": 3}));
    bench.set(json!({"preset": "expression", "expression": "scale * level", "end_level": 1000}));
    let file = bench.text("xpbalance");
    assert_eq!(Bench::of(&file).column("value"), (1..=1000).map(|level| 3 * level).collect::<Json>());
    bench.import(&file).unwrap();
    assert_eq!(bench.0.value(bench.id(), "expression").unwrap()["text"], "scale * level");
}

#[test]
fn an_edit_in_another_tool_wins() {
    let mut bench = Bench::of(document(json!({})));
    bench.set(json!({"preset": "power", "minutes_per_day": 60}));
    assert_says(&bench.export("xpbalance").unwrap().warnings.concat(), &["minutes per day"]);
    let mut edited = bench.json("xpbalance");
    edited["expression"] = "level".into();
    bench.import(edited.to_string()).unwrap();
    assert_eq!(bench.column("value"), json!([1, 2, 3, 4]));
}
