use prumo_workbench::api::FailureCode;
use serde_json::json;

use crate::window::{Window, named};

#[test]
fn a_cancel_ends_the_simulations_of_each_review_command() {
    let window = Window::starter();
    let fields = json!({"name": "Hours", "formula": "journey.hours_to(50)", "min": 1});
    let target = window.call("add", json!({"kind": "target", "fields": fields}))["created"].take();
    let snapshot = window.call("take_snapshot", json!({"name": "Before", "note": ""}))["created"].take();
    let versions = json!({"old": {"type": "snapshot", "id": snapshot}, "new": {"type": "current"}});
    let (path, canvas) =
        (window.folder.path().join("report.html"), json!({"width": 600, "height": 300, "theme": "light"}));
    for (command, arguments) in [
        ("effects", json!({"versions": versions, "runs_factor": 1})),
        ("variant_targets", json!({})),
        ("target_history", json!({"id": target})),
        ("draw", json!({"source": {"type": "playtest", "id": target}, "canvas": canvas})),
        ("report", json!({"path": path, "of": {"type": "current"}, "against": null, "runs_factor": 1})),
    ] {
        assert_eq!(window.stopped(command, arguments).unwrap_err().code, FailureCode::Stale, "{command}");
    }
    assert_eq!(named(&window.call("outline", json!({}))["targets"], "name", "Hours")["is_stale"], true);
    assert!(!path.exists());
}

#[test]
fn a_time_that_never_comes_is_worded_from_its_reason() {
    let window = Window::empty();
    let curve = window.call("add", json!({"kind": "curve", "fields": {"name": "xp"}}))["created"].take();
    window.set(&curve, "xp_per_minute", json!(0));
    window.call(
        "add",
        json!({"kind": "target", "fields": {"name": "Pace", "formula": "xp.hours_to(2)", "max": 1}}),
    );
    assert_eq!(
        window.call("overview", json!({}))["findings"][0]["sentence"],
        "Pace: never reached, as the XP rate is 0 at level 1."
    );
}
