use serde_json::{Value, json};

use crate::window::{Window, named};

/// A journey of one activity: 122,500 XP at 100 for two minutes is 40.83 h, divided by a persona's skill.
/// Testers took 50, 60 and 75 h, and a target sets them beside the casual player, whose skill is 85%.
fn tested() -> (Window, Value) {
    let window = Window::starter();
    window.call("new_project", json!({}));
    window.call("new_journey", json!({"name": "journey", "like": null, "enemies": null, "curve": null}));
    let path = window.folder.path().join("tests.csv");
    std::fs::write(&path, "hours\n50\n60\n75\n").unwrap();
    window.call("import", json!({"path": path, "played_on": "2026-05-01"}));
    let target = window.call("add", json!({"kind": "target", "fields": {}}))["created"].take();
    window.set(&target, "formula", "journey.of(personas.casual).hours_to(50)".into());
    window.set(&target, "observed", "[p.hours for p in tests]".into());
    window.set(&target, "max", 55.into());
    (window, target)
}

fn canvas() -> Value {
    json!({"width": 600, "height": 300, "theme": "light"})
}

fn legend(drawing: &Value) -> Vec<&str> {
    let names = drawing["legend"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    names.filter(|it| !it.is_empty()).collect()
}

#[test]
fn observations_stand_on_their_personas_timeline_and_chart() {
    let (window, target) = tested();
    let times = |line: &str| {
        let timelines = window.call("timelines", json!({"ticket": 1}));
        named(&timelines[0]["milestones"], "name", line)["times"].clone()
    };
    assert_eq!(times("Level 50, observed"), json!(["60 h · n = 3", "", ""]));

    let chart = |persona: &str| {
        let (id, plot) = (window.id("scenarios", "journey"), json!({"type": "progress", "unit": "hours"}));
        let asked = json!({"id": id, "persona": persona, "first_look": true, "ticket": 2, "plot": plot, "canvas": canvas()});
        window.call("journey_chart", asked)
    };
    assert!(legend(&chart("casual")).contains(&"Observed (n = 3)"));
    assert!(!legend(&chart("regular")).contains(&"Observed (n = 3)"));

    // No milestone is named after this level.
    window.set(&target, "formula", "journey.of(personas.regular).days_to(49)".into());
    assert_eq!(times("Level 49, observed"), json!(["", "day 60 · n = 3", ""]));
}

#[test]
fn a_chart_shows_a_targets_goal_with_the_simulated_and_the_observed_value() {
    let (window, target) = tested();
    let table = window.id("tables", "tests");
    let id = window.call("shape_chart", json!({"table": table, "kind": "bars"}))["created"].take();
    window.set(&id, "x", "played_on".into());
    window.set(&id, "goal", target);
    window.set(&id, "pinned", true.into());

    let pinned = || window.call("overview", json!({}))["pinned"][0]["finding"].take();
    assert_eq!(pinned(), Value::Null, "the overview waits for no simulation");
    let finding = window.call("simulate_exhibit", json!({"id": id, "ticket": 1}))["finding"].take();
    assert!(finding.as_str().unwrap().contains("61.7 (2026-05-01, the mean of 3 rows)"), "{finding}");
    let drawing = window.call("figure", json!({"figure": {"type": "thing", "id": id}, "canvas": canvas()}));
    assert_eq!(legend(&drawing), ["Simulated (n = 100)", "Observed (n = 3)", "Wanted"]);
}

#[test]
fn a_fit_moves_the_skill_of_the_persona_that_was_observed() {
    let (window, target) = tested();
    let assumed = window.call("assumption", json!({"id": target}));
    assert_eq!(assumed["label"], "personas.casual.skill");
    let vary = json!({"id": assumed["id"], "field": assumed["field"], "each_row": false, "low": "", "high": "", "step": ""});
    let asked = json!({"ticket": 1, "vary": [vary], "targets": [target], "fitted": [target]});
    let proposal = window.call("propose", asked);
    window.call("set", json!({"changes": proposal["changes"]}));
    // 40.83 h / 60 h, within the fit's 0.5%.
    assert!((window.number("personas.casual.skill") - 0.6806).abs() < 0.004, "{proposal}");
    assert_eq!(window.number("personas.regular.skill"), 1.0);
}
