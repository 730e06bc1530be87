use serde_json::{Value, json};

use crate::window::Window;

fn view(window: &Window, id: &Value) -> Value {
    window.call("chart", json!({"id": id, "canvas": {"width": 600, "height": 400, "theme": "light"}}))
}

fn texts(window: &Window, id: &Value) -> Vec<String> {
    let settings = window.call("chart_settings", json!({"id": id}));
    settings["channels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["text"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_starters_charts_draw_and_its_cost_curve_finds_the_dear_hammer() {
    let window = Window::starter();
    for chart in window.call("outline", json!({}))["charts"].as_array().unwrap() {
        assert_eq!(view(&window, &chart["id"])["problem"], Value::Null, "{}", chart["name"]);
    }
    let cost = view(&window, &window.id("charts", "Item prices"))["cost"].take();
    let names_hammer =
        |list: &Value| list.as_array().unwrap().iter().any(|it| it["row"]["key"] == "war_hammer");
    assert!(names_hammer(&cost["fit"]["far"]) && names_hammer(&cost["outclassed"]), "{cost}");
}

#[test]
fn every_kind_starts_with_columns_that_draw_and_filters_that_work() {
    let window = Window::starter();
    for table in ["items", "monsters"].map(|name| window.id("tables", name)) {
        for kind in ["scatter", "line", "bars", "histogram", "cost"] {
            let id = window.call("shape_chart", json!({"table": table, "kind": kind}))["created"].take();
            assert_eq!(view(&window, &id)["problem"], Value::Null, "{kind}");
        }
    }
    let id = window.call("shape_chart", json!({"table": window.id("tables", "items")}))["created"].take();
    let settings = window.call("chart_settings", json!({"id": id}));
    let filters = settings["channels"][3]["options"].as_array().unwrap();
    let legendary = filters.iter().find(|it| it["label"] == "rarity is legendary").unwrap();
    window.set(&id, "filter", legendary["alone"].clone());
    assert_eq!(view(&window, &id)["marks"].as_array().unwrap().len(), 3);
}

#[test]
fn a_chart_follows_renames_in_its_own_table_and_outlives_it() {
    let window = Window::starter();
    let (id, items) = (window.id("charts", "Monster HP by level"), window.id("tables", "items"));
    window.set(&window.cell("wolf", "level").1.into(), "name", json!("rank"));
    assert_eq!(texts(&window, &id), ["rank", "hp", "kind", ""]);

    window.call("shape_chart", json!({"id": id, "table": items, "kind": "scatter"}));
    assert_eq!(texts(&window, &id), ["level", "budget", "slot", ""]);
    window.call("remove", json!({"ids": [items]}));
    assert_eq!(view(&window, &id)["problem"], "Choose the table to chart.");
}
