use serde_json::{Value, json};

use crate::window::Window;

/// Levels cost 300, 600, 1,800 and 3,800.
const TOTALS: &str = "1\t0\n2\t300\n3\t900\n4\t2,700\n5\t6,500";

/// A window with a new curve `c`, which is 100 × 1.15^(level − 1), and the curve's id.
fn with_curve(settings: Value) -> (Window, Value) {
    let window = Window::starter();
    let id = window.call("add", json!({"kind": "curve", "fields": {"name": "c"}}))["created"].take();
    for (field, input) in settings.as_object().unwrap() {
        window.set(&id, field, input.clone());
    }
    (window, id)
}

fn paste(window: &Window, id: &Value, list: &str, text: &str) {
    window.call("paste_points", json!({"id": id, "list": list, "text": text}));
}

/// One of the numbers of each level, where it has one.
fn column(window: &Window, id: &Value, name: &str) -> Vec<f64> {
    let page = window.call("levels", json!({"id": id, "start": 0, "count": 200, "what_if": []}));
    page.as_array().unwrap().iter().filter_map(|it| it[name]["value"].as_f64()).collect()
}

fn fits(window: &Window, id: &Value, text: &str) -> Vec<Value> {
    window.call("fit", json!({"id": id, "to": {"type": "pasted", "text": text}})).as_array().unwrap().clone()
}

#[test]
fn applying_a_fit_sets_aside_the_old_rounding_clamps_overrides_and_levels() {
    let (window, id) = with_curve(json!({"clamp_min": 1, "overrides.2": 7, "cumulative": false}));
    let best = fits(&window, &id, "0.05\n0.10\n0.15").remove(0);
    assert_eq!((&best["name"], &best["worst_error"]), (&json!("linear"), &json!(0.0)));
    let also = "sets the levels to 1–3, sets the decimals to 2, clears the lowest value, resets 1 override";
    assert_eq!(best["also"], format!("Applying a fit also {also}."));
    window.call("set", json!({"changes": best["changes"]}));
    assert_eq!(column(&window, &id, "value"), [0.05, 0.1, 0.15]);
}

#[test]
fn each_fit_gives_the_errors_that_it_states() {
    let (window, id) = with_curve(json!({"clamp_max": 500, "overrides.3": 1, "decimals": -2}));
    let wanted = [0.0, 300.0, 900.0, 2700.0, 6500.0];
    let all = fits(&window, &id, TOTALS);
    assert!(all.len() >= 4, "{all:?}");
    for fit in all {
        window.call("set", json!({"changes": fit["changes"]}));
        let totals = column(&window, &id, "total");
        assert!(totals.len() == 5 && totals[0] == 0.0 && totals.is_sorted(), "{totals:?}");
        let errors = totals.iter().zip(wanted).skip(1).map(|(got, wanted)| (got - wanted).abs() / wanted);
        assert!((errors.sum::<f64>() / 5.0 - fit["average_error"].as_f64().unwrap()).abs() < 1e-12, "{fit}");
        window.call("undo", json!({}));
    }
}

#[test]
fn pasted_totals_are_told_from_values_per_level_and_the_user_has_the_last_word() {
    let (window, id) = with_curve(json!({"xp_per_minute": 10, "clamp_max": 1000, "overrides.2": 5}));
    let preview = window.call("preview_points", json!({"id": id, "list": "points", "text": TOTALS}));
    assert_eq!(preview["cumulative"], true);
    assert_eq!(preview["levels"][2], json!({"level": 3, "to_next": 1800.0, "total": 900.0}));
    paste(&window, &id, "points", TOTALS);
    assert_eq!(column(&window, &id, "to_next"), [300.0, 600.0, 1800.0, 3800.0]);
    assert_eq!(window.number("c.hours_to(4)"), 4.5);

    window.call("paste_points", json!({"id": id, "list": "points", "text": TOTALS, "cumulative": false}));
    assert_eq!(window.number("c.hours_to(4)"), 2.0);
}

#[test]
fn a_baseline_means_the_same_in_either_form_of_the_curve() {
    let (window, id) = with_curve(json!({}));
    paste(&window, &id, "baseline", TOTALS);
    assert_eq!(column(&window, &id, "baseline"), [300.0, 600.0, 1800.0, 3800.0]);
    window.set(&id, "cumulative", json!(true));
    window.set(&id, "overrides.1", json!(0));
    assert_eq!(column(&window, &id, "baseline"), [0.0, 300.0, 900.0, 2700.0, 6500.0]);
    paste(&window, &id, "baseline", "10\n20");
    assert_eq!(column(&window, &id, "baseline"), [0.0, 10.0, 30.0]);
}

#[test]
fn pasted_overrides_join_those_that_are_there() {
    let (window, id) = with_curve(json!({"end_level": 4, "overrides.1": 7, "overrides.3": 8}));
    paste(&window, &id, "overrides", "3\t30\n5\t50");
    assert_eq!(column(&window, &id, "value"), [7.0, 115.0, 30.0, 152.0, 50.0]);
    paste(&window, &id, "overrides", "Level\tTotal\n2\t100\n3\t140");
    assert_eq!(column(&window, &id, "value"), [7.0, 40.0, 30.0, 152.0, 50.0]);
    let sparse = json!({"id": id, "list": "overrides", "text": "Level\tTotal\n1\t0\n4\t900"});
    assert!(window.attempt("paste_points", sparse).unwrap_err().message.contains("skip levels"));
}

#[test]
fn a_fit_of_rounded_values_finds_the_round_parameters() {
    let window = Window::starter();
    let line = |level: u32| format!("{level},{}\n", (120.0 * f64::from(level).powf(1.7)).round());
    let to = json!({"type": "pasted", "text": (1..=20).map(line).collect::<String>(), "cumulative": false});
    let best = window.call("fit", json!({"id": window.id("curves", "xp"), "to": to}))[0].take();
    let values: Vec<_> =
        best["parameters"].as_array().unwrap().iter().map(|it| it["value"].as_f64().unwrap()).collect();
    assert_eq!((&values[..2], best["worst_error"].as_f64()), (&[120.0, 1.7][..], Some(0.0)), "{best}");
}
