use prumo_exchange::ImportOptions;
use serde_json::json;

use crate::{Bench, assert_says, document, named, refusal};

#[test]
fn presets_have_two_readings() {
    for (preset, documented, legacy) in [
        ("linear", [100, 102, 104, 106], [102, 104, 106, 108]),
        ("exponential", [100, 200, 400, 800], [100, 400, 900, 1600]),
        ("tiered", [100, 102, 312, 318], [102, 104, 318, 324]),
        ("softCap", [100, 200, 400, 500], [91, 275, 417, 480]),
        ("hardCap", [100, 200, 400, 500], [100, 400, 500, 500]),
        ("diminishingReturns", [100, 300, 400, 450], [4, 8, 12, 16]),
        ("piecewise", [100, 102, 103, 105], [100, 400, 600, 700]),
    ] {
        for (is_legacy, values) in [(false, documented), (true, legacy)] {
            let mut bench = Bench::default();
            let options = ImportOptions { legacy: is_legacy, ..named() };
            let report = bench.import_with(document(json!({"preset": preset})), &options).unwrap();
            assert_eq!(bench.column("value"), json!(values), "{preset}");
            assert!(report.has_legacy_reading);
            assert_eq!(report.notes.for_command_line().concat().contains("--legacy"), !is_legacy);
        }
    }
}

#[test]
fn expressions_may_be_javascript() {
    for (expression, values) in [
        ("Math.floor(params.base * level ** 2 / tierStep)", [50, 200, 450, 800]),
        ("log(Math.E ** level) + log(8, 2)", [4, 5, 6, 7]),
        ("Math.log10(base * (10 ** level)) + log2(4)", [5, 6, 7, 8]),
        ("bossBonus * level", [7, 14, 21, 28]),
    ] {
        let params = json!({"base": "100", "tierStep": 2, "bossBonus": 7, "offset": null});
        let fields = json!({"mode": "advanced", "expression": expression, "params": params, "endLevel": "4", "clampMin": null});
        assert_eq!(Bench::of(document(fields)).column("value"), json!(values), "{expression}");
    }
}

#[test]
fn faults_are_named_in_the_documents_words() {
    let linear = |params| json!({"preset": "linear", "params": params});
    for (fields, words) in [
        (
            json!({"preset": "tiered", "params": {"base": 1, "step": 1, "tierStep": 0, "tierMultiplier": 1}}),
            "tierStep must be above 0",
        ),
        (json!({"clampMin": 9, "clampMax": 1}), "clampMax must be at least clampMin"),
        (json!({"endLevel": 2.5}), "endLevel: Expected a whole level"),
        (json!({"preset": "cubic"}), "preset: Expected one of linear"),
        (json!({"mode": "advanced"}), "expression: It is missing"),
        (json!({"simulationInput": {"winRate": 80}}), "winRate must be"),
        (json!({"simulationInput": {"xpRanges": [{"fromLevel": 1}]}}), "simulationInput.xpRanges[0].toLevel"),
        (linear(json!({"base": "lots", "step": 1})), "params.base: Expected a number"),
        (linear(json!({"step": 1})), "params.base: It is missing"),
    ] {
        assert_says(&refusal(document(fields)), &[words]);
    }
    assert_says(&refusal("{\n\"mode\": \"preset\",\n\"id\"}"), &["Line 3", "JSON is broken"]);
}

#[test]
fn importing_again_follows_the_document() {
    let paced =
        |target| document(json!({"clampMax": 300, "simulationInput": {"xpPerMinute": 5}, "target": target}));
    let bands = |bench: &Bench| -> Vec<_> {
        bench.0.targets().map(|it| (it.formula.text.clone(), it.min, it.max)).collect()
    };
    let file = paced(json!({"targetLevel": 3, "targetHours": 20}));
    let mut bench = Bench::of(&file);
    assert_eq!(bench.import(&file).unwrap().items[0].unchanged, 1);
    assert_eq!(bands(&bench), [("t.hours_to(3)".to_owned(), Some(19.0), Some(21.0))]);
    assert_eq!(bench.0.evaluate("t.hours_to(3)").unwrap().number(), Some(1.0));

    bench.import(paced(json!({"targetLevel": 4, "targetValue": 100, "targetUnit": "days"}))).unwrap();
    assert_eq!(bands(&bench), [("t.days_to(4)".to_owned(), Some(95.0), Some(105.0))]);

    bench.import(document(json!({}))).unwrap();
    assert_eq!((bands(&bench), bench.column("value")), (vec![], json!([100, 200, 400, 800])));
    assert!(!bench.0.curve(bench.id()).unwrap().curve.has_pacing());
}

#[test]
fn a_backup_gives_a_curve_for_each_document() {
    let add_on = |id| format!(r#"{{"type": "xpBalance", "data": {}}}"#, document(json!({"id": id})));
    let backup = format!(
        r#"{{"project": {{"sections": [{{"addons": [{}, {{"type": "notes", "data": {{}}}}]}}, {{"addons": [{}]}}]}}}}"#,
        add_on("a"),
        add_on("b")
    );
    let mut bench = Bench::default();
    for is_new in [true, false] {
        let items = bench.import_with(&backup, &ImportOptions::default()).unwrap().items;
        let items: Vec<_> = items.iter().map(|item| (item.name.as_str(), item.is_new)).collect();
        assert_eq!(items, [("curva_do_herói", is_new), ("curva_do_herói_2", is_new)]);
    }
}
