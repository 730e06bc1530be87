use prumo_exchange::ImportOptions;
use prumo_formula::Value;
use serde_json::json;

use crate::{Bench, assert_says, refusal};

#[test]
fn a_table_is_the_same_in_every_layout() {
    for file in [
        r#"[null, {"id": "wolf", "hp": 1.5}, {"id": "bear", "hp": 120}]"#,
        r#"[{"id": "wolf", "hp": "1.5"}, {"id": "bear", "hp": "120"}]"#,
        r#"{"wolf": {"hp": 1.5}, "bear": {"hp": 120}}"#,
        r#"{"version": 3, "data": {"items": [{"id": "wolf", "hp": 1.5}, {"id": "bear", "hp": 120}]}}"#,
        r#"{"id": ["wolf", "bear"], "hp": [1.5, 120]}"#,
        r#"[["id", "hp"], ["wolf", 1.5], ["bear", 120]]"#,
        "{\"id\": \"wolf\", \"hp\": 1.5}\n{\"id\": \"bear\", \"hp\": 120}\n",
    ] {
        assert_eq!(
            Bench::of(file).rows(),
            json!([{"id": "wolf", "hp": 1.5}, {"id": "bear", "hp": 120}]),
            "{file}"
        );
    }
}

#[test]
fn nested_values_become_columns_lists_and_child_rows() {
    let file = r#"[{"id": "wolf", "stats": {"hp": 40}, "rolls": [1, 2], "steam": 9007199254740993, "version": "1.10",
        "drops": [{"item": "pelt", "count": 2}, {"item": "fang", "count": 3}]}]"#;
    let mut bench = Bench::of(file);
    assert_eq!(
        (bench.column("steam"), bench.column("version")),
        (json!(["9007199254740993"]), json!(["1.10"]))
    );
    let total = "t.wolf.stats_hp + sum(t.wolf.rolls) + sum(d.count for d in t.wolf.drops)";
    assert_eq!(bench.0.evaluate(total), Ok(Value::Number(48.0)));

    let report = bench.import(file.replace(": 3}", ": 13}")).unwrap();
    assert_eq!(report.items.iter().map(|it| (it.added, it.changed)).collect::<Vec<_>>(), [(0, 0), (0, 1)]);
    assert_eq!(bench.0.evaluate(total), Ok(Value::Number(58.0)));
}

#[test]
fn a_whole_project_has_constants_tables_and_curves() {
    let file = json!({
        "scale": 2, "beasts": [{"id": "wolf", "hp": 40, "drops": [{"count": 2}]}],
        "drops": [{"beast": "wolf", "count": 2}], "xp": [{"level": 1, "value": 5}, {"level": 2, "value": 9}],
    });
    let mut bench = Bench::default();
    bench.import_with(file.to_string(), &ImportOptions::default()).unwrap();
    assert_eq!(bench.0.evaluate("scale * beasts.wolf.hp + xp(2)"), Ok(Value::Number(89.0)));
    assert_eq!(bench.0.tables().count(), 2);
}

#[test]
fn deep_nesting_is_refused() {
    assert_says(&refusal("[".repeat(500)), &["127 levels of nesting"]);
}
