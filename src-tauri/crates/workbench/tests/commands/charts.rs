use serde_json::{Value, json};

use crate::window::Window;

fn view(window: &Window, id: &Value) -> Value {
    window.call("chart", json!({"id": id}))
}

fn drawn(window: &Window, id: &Value) -> Value {
    window.try_drawing(json!({"type": "chart", "id": id}), 400).unwrap()
}

fn problem(window: &Window, id: &Value) -> Option<String> {
    window.try_drawing(json!({"type": "chart", "id": id}), 400).err().map(|it| it.message)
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
        assert_eq!(problem(&window, &chart["id"]), None, "{}", chart["name"]);
    }
    let cost = view(&window, &window.id("charts", "Item prices"))["cost"].take();
    let names_hammer =
        |list: &Value| list.as_array().unwrap().iter().any(|it| it["row"]["name"] == "War Hammer");
    assert!(names_hammer(&cost["fit"]["far"]) && names_hammer(&cost["outclassed"]), "{cost}");
}

#[test]
fn every_kind_starts_with_columns_that_draw_and_filters_that_work() {
    let window = Window::starter();
    for table in ["items", "monsters"].map(|name| window.id("tables", name)) {
        for kind in ["scatter", "line", "bars", "ranking", "histogram", "cost"] {
            let id = window.call("shape_chart", json!({"table": table, "kind": kind}))["created"].take();
            assert_eq!(problem(&window, &id), None, "{kind}");
        }
    }
    let id = window.call("shape_chart", json!({"table": window.id("tables", "items")}))["created"].take();
    let settings = window.call("chart_settings", json!({"id": id}));
    let filters = settings["channels"][3]["options"].as_array().unwrap();
    let legendary = filters.iter().find(|it| it["label"] == "rarity is legendary").unwrap();
    window.set(&id, "filter", legendary["alone"].clone());
    assert_eq!(drawn(&window, &id)["marks"].as_array().unwrap().len(), 3);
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
    assert_eq!(problem(&window, &id).unwrap(), "Choose the table to chart.");
}

/// Each bar's name and value, from the top.
fn bars(drawn: &Value) -> Vec<(&str, f64)> {
    let spots = drawn["tooltips"].as_array().unwrap().iter().zip(drawn["marks"].as_array().unwrap());
    spots
        .map(|(tooltip, mark)| (tooltip["title"].as_str().unwrap(), mark["value"].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_ranking_of_battles_is_run_as_a_job_that_can_be_stopped_and_is_then_recalled() {
    let window = Window::sample("army-battle");
    let id = window.id("charts", "Best troop mix");
    assert_eq!(view(&window, &id)["needs_simulation"], true);
    assert_eq!(
        window.stopped("simulate_chart", json!({"id": id})).unwrap_err().code,
        prumo_workbench::api::FailureCode::Stale
    );
    assert_eq!(view(&window, &id)["needs_simulation"], true);

    let simulated = window.call("simulate_chart", json!({"id": id}));
    let ranked = drawn(&window, &id);
    // From a separate program.
    let wanted = [
        ("60 inf, 10 cav, 30 arch", 37.35),
        ("70 inf, 10 cav, 20 arch", 31.37),
        ("60 inf, 20 cav, 20 arch", 29.22),
    ];
    for ((name, margin), wanted) in bars(&ranked).into_iter().zip(wanted) {
        assert!(name == wanted.0 && (margin - wanted.1).abs() < 1e-6, "{name} {margin}");
    }
    assert_eq!(view(&window, &id), simulated);
    window.set(&id, "lowest_first", json!(true));
    let turned = drawn(&window, &id);
    assert!(bars(&turned).is_sorted_by(|a, b| a.1 <= b.1) && bars(&turned)[0].1 < -80.0);
}

#[test]
fn a_ranking_takes_the_mean_of_a_group() {
    let window = Window::sample("tower-defense");
    let id = window.call("shape_chart", json!({"table": window.id("tables", "towers"), "kind": "ranking"}))["created"].take();
    window.set(&id, "x", json!("type"));
    window.set(&id, "y", json!("price"));
    window.set(&id, "color", json!("type"));
    let ranked = drawn(&window, &id);
    assert_eq!(bars(&ranked)[..2], [("true", 380.0), ("explosive: mean of 3 rows", 665.0 / 3.0)]);
    // A label that reads as a condition keeps its name.
    assert_eq!(ranked["drawing"]["legend"][2]["name"], "true");
}

#[test]
fn a_ranking_grows_past_a_low_canvas_to_show_every_row() {
    let window = Window::starter();
    let shape = json!({"table": window.id("tables", "monsters"), "kind": "ranking"});
    let id = window.call("shape_chart", shape)["created"].take();
    let ranked = window.try_drawing(json!({"type": "chart", "id": id}), 200).unwrap();
    assert_eq!(ranked["marks"].as_array().unwrap().len() as f64, window.number("count(monsters)"));
}

#[test]
fn every_chart_of_the_three_games_draws_whole() {
    for sample in ["tower-defense", "army-battle", "power-score"] {
        let window = Window::sample(sample);
        for chart in window.call("outline", json!({}))["charts"].as_array().unwrap() {
            let view = window.call("simulate_chart", json!({"id": chart["id"]}));
            let notes = format!("{} {}", view["notes"], drawn(&window, &chart["id"])["drawing"]["note"]);
            assert!(!notes.contains("left out") && !notes.contains("cannot"), "{}: {notes}", chart["name"]);
        }
    }
}

#[test]
fn lines_of_another_table_are_drawn_behind_until_they_are_gone() {
    let window = Window::sample("power-score");
    let id = window.id("charts", "Power against the gates");
    let behind = || {
        let legend = drawn(&window, &id)["drawing"]["legend"].take();
        legend.as_array().unwrap().iter().filter(|it| it["role"] == "baseline").count()
    };
    assert_eq!(behind(), 7);
    window.call("remove", json!({"ids": [window.id("charts", "Power by level")]}));
    assert_eq!(behind(), 0);
}
