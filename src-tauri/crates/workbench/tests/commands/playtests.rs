use serde_json::{Value, json};

use crate::window::{Window, named};

/// A journey of one activity: 122,500 XP at 100 for two minutes is 40.83 h, divided by a persona's skill.
/// Testers took 50, 60 and 75 h, and a target sets them beside the casual player, whose skill is 85%.
fn tested() -> (Window, Value) {
    let (window, target) = observed("hours,days\n50,50\n60,60\n75,75\n", "hours");
    window.set(&target, "max", 55.into());
    (window, target)
}

fn observed(csv: &str, column: &str) -> (Window, Value) {
    let window = Window::starter();
    window.call("new_project", json!({}));
    window.new_scenario("journey", "journey", json!({}));
    let path = window.folder.path().join("tests.csv");
    std::fs::write(&path, csv).unwrap();
    window.call("import", json!({"path": path, "played_on": "2026-05-01"}));
    let target = window.call("add", json!({"kind": "target", "fields": {}}))["created"].take();
    window.set(&target, "formula", "journey.of(personas.casual).hours_to(50)".into());
    window.set(&target, "observed", format!("[p.{column} for p in tests]").into());
    (window, target)
}

fn said(window: &Window) -> String {
    window.call("simulate_target", json!({}));
    window.call("overview", json!({}))["findings"][0]["observed"].as_str().unwrap().to_owned()
}

fn timeline(window: &Window, line: &str) -> Value {
    let rows = &window.call("timelines", json!({}))[0]["times"]["rows"];
    let time = |cell: &Value| {
        let parts = cell["content"]["blocks"].as_array().unwrap().iter();
        parts.map(|it| it["text"].as_str().unwrap()).collect::<Vec<_>>().join(" · ")
    };
    named(rows, "key", line)["cells"].as_array().unwrap()[1..].iter().map(time).collect()
}

fn legend(drawing: &Value) -> Vec<&str> {
    let names = drawing["legend"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    names.filter(|it| !it.is_empty()).collect()
}

#[test]
fn observations_stand_on_their_personas_timeline_and_chart() {
    let (window, target) = tested();
    let times = |line: &str| timeline(&window, line);
    assert_eq!(times("Level 50, observed"), json!(["60 h · n = 3", "", ""]));

    let chart = |persona: &str| {
        let report =
            window.report(&window.id("scenarios", "journey"), "progress", json!({"persona": persona}));
        window.drawn(&report, "Time to each level")["drawing"].take()
    };
    assert!(legend(&chart("casual")).contains(&"Observed (n = 3)"));
    assert!(!legend(&chart("regular")).contains(&"Observed (n = 3)"));

    // No milestone is named after this level.
    window.set(&target, "formula", "journey.of(personas.regular).days_to(49)".into());
    window.set(&target, "observed", "[p.days for p in tests]".into());
    assert_eq!(times("Level 49, observed"), json!(["", "day 60 · n = 3", ""]));
}

#[test]
fn a_chart_shows_a_targets_goal_with_the_simulated_and_the_observed_value() {
    let (window, target) = tested();
    let table = window.id("tables", "tests");
    let id = window.call("shape_chart", json!({"table": table, "kind": "bars"}))["created"].take();
    window.set(&id, "x", "played_on".into());
    window.set(&id, "y", "hours".into());
    window.set(&id, "goal", target);
    window.set(&id, "pinned", true.into());

    let pinned = || window.call("overview", json!({}))["pinned"][0]["finding"].take();
    assert_eq!(pinned(), Value::Null, "the overview waits for no simulation");
    let finding = window.call("simulate_card", json!({"id": id}))["finding"].take();
    assert!(finding.as_str().unwrap().contains("61.7 (2026-05-01, the mean of 3 rows)"), "{finding}");
    let drawing = window.try_drawing(json!({"type": "card", "id": id}), 220).unwrap()["drawing"].take();
    assert_eq!(legend(&drawing), ["Simulated (n = 100)", "Observed (n = 3)", "Wanted"]);
}

#[test]
fn a_fit_moves_the_skill_of_the_persona_that_was_observed() {
    let (window, target) = tested();
    let assumed = window.call("assumption", json!({"id": target}));
    assert_eq!(assumed["label"], "personas.casual.skill");
    let vary = json!({"id": assumed["id"], "field": assumed["field"], "each_row": false, "low": "", "high": "", "step": ""});
    let asked = json!({"vary": [vary], "targets": [target], "fitted": [target], "change": "smallest", "aim": "middle"});
    let proposal = window.call("propose", asked);
    window.call("set", json!({"changes": proposal["changes"]}));
    // 40.83 h / 60 h, within the fit's 0.5%.
    assert!((window.number("personas.casual.skill") - 0.6806).abs() < 0.004, "{proposal}");
    assert_eq!(window.number("personas.regular.skill"), 1.0);
}

const LOGGED: &str = "time,play_minutes,days,wins_pct,score,won,beat,days_taken\n\
    14:00:00,840,9,40,40,1,true,1d 6h\n15:10:00,910,14,45,45,1,true,2d 12h\n17:30:00,1050,21,70,70,0,false,3d\n";

#[test]
fn observations_are_converted_to_the_targets_unit() {
    let (window, target) = observed(LOGGED, "time");
    assert_eq!(
        said(&window),
        "Playtests show 15.2 h (the median of 3 observations; converted from durations)."
    );
    assert_eq!(timeline(&window, "Level 50, observed")[0], "15.2 h · n = 3");
    for (formula, unit, item, shown) in [
        (
            "journey.hours",
            "",
            "p.play_minutes",
            "15.2 h (the median of 3 observations; converted from minutes)",
        ),
        ("journey.hours", "h", "p.time / 3600", "15.2 h (the median of 3 observations)"),
        (
            "journey.hours",
            "h",
            "p.time - 600",
            "15 h (the median of 3 observations; converted from durations)",
        ),
        (
            "journey.hours * 60",
            "min",
            "p.time",
            "910 min (the median of 3 observations; converted from durations)",
        ),
        (
            "journey.days",
            "",
            "p.days_taken",
            "2.5 days (the median of 3 observations; converted from durations)",
        ),
        ("3", "weeks", "p.days", "2 weeks (the median of 3 observations; converted from days)"),
        (
            "journey.hours_to(50, 90%)",
            "h",
            "p.time",
            "17.5 h (the 90th percentile of 3 observations; converted from durations)",
        ),
        (
            "journey.finish_rate",
            "%",
            "p.wins_pct",
            "45% (the median of 3 observations; converted from percent)",
        ),
        ("journey.finish_rate", "%", "p.won", "66.7% (in 3 observations)"),
    ] {
        window.set(&target, "formula", formula.into());
        window.set(&target, "unit", unit.into());
        window.set(&target, "observed", format!("[{item} for p in tests]").into());
        assert_eq!(said(&window), format!("Playtests show {shown}."), "{item} beside {formula}");
    }
}

#[test]
fn observations_that_cannot_match_are_refused_with_their_column() {
    let (window, target) = observed(LOGGED, "time");
    for (formula, unit, column, cause) in [
        ("journey.days", "days", "time", "holds durations, but the target measures calendar days"),
        ("journey.hours", "h", "days", "holds days, but the target measures time played"),
        ("journey.hours", "h", "beat", "holds true and false, but the target is in hours"),
        ("journey.hours", "h", "played_on", "holds dates"),
        ("journey.finish_rate", "%", "score", "holds 40, but the target is a share"),
        ("journey.fights", "fights", "time", "is in seconds, but the target is in fights"),
        ("3", "", "time", "holds durations. Give the target a unit"),
    ] {
        window.set(&target, "formula", formula.into());
        window.set(&target, "unit", unit.into());
        window.set(&target, "observed", format!("[p.{column} for p in tests]").into());
        let said = said(&window);
        assert!(
            said.starts_with(&format!("The playtest data cannot be used. tests.{column} {cause}")),
            "{said}"
        );
        assert_eq!(window.call("overview", json!({}))["playtests"], json!([]));
    }
}

#[test]
fn testers_who_did_not_finish_count_as_the_slowest_as_simulated_players_do() {
    let (window, target) = observed("who,hours\na,50\nb,60\nc,75\nd,\ne,\n", "hours");
    window.set(&target, "max", 70.into());
    let all = "Playtests show 75 h (the median of all 5 testers, counting 2 who did not get there): 5 h over the goal.";
    assert_eq!(said(&window), all);
    assert_eq!(timeline(&window, "Level 50, observed")[0], "75 h · n = 5");

    window.set(&target, "observed", "[p.hours for p in tests if p.who != \"a\" and p.who != \"b\"]".into());
    assert_eq!(said(&window), "In playtests only 1 of 3 testers got there, which is too few for a median.");
}

/// Level 2 takes one win of 100 XP, which comes with half of the tries of 2 minutes, and players give up after two.
/// So 3 in 4 get there, and 2 in 3 of those at once: their 60th percentile is 2 minutes, and that of all players is 4.
#[test]
fn testers_who_all_finished_are_set_beside_the_simulated_players_who_do() {
    let (window, target) = observed("minutes\n2\n3\n3\n", "minutes");
    let journey = window.id("scenarios", "journey");
    for (field, value) in [
        ("persona", "personas.regular"),
        ("last_level", "2"),
        ("runs", "4000"),
        ("xp_needed", "100"),
        ("give_up_hours", "0.05"),
        ("zone_reward", "xp = if(chance(50%), 100, 0)"),
    ] {
        window.set(&journey, field, value.into());
    }
    window.set(&target, "formula", "journey.hours_to(2, 60%) * 60".into());
    window.set(&target, "unit", "min".into());
    let said = said(&window);
    let start =
        "Playtests show 3 min (the 60th percentile of 3 testers who got there), against 2 min for the 7";
    assert!(said.starts_with(start) && said.ends_with("% of simulated players who get there."), "{said}");
    assert!((window.number("journey.hours_to(2, 60%) * 60") - 4.0).abs() < 1e-9);

    window.set(&target, "formula", "journey.hours_to(2)".into());
    window.set(&target, "unit", "h".into());
    assert_eq!(timeline(&window, "Level 2, simulated finishers")[1], "day 1 · 2 min");
    assert_eq!(timeline(&window, "Level 2, observed")[1], "3 min · n = 3");
}

#[test]
fn raw_events_are_summed_up_by_player() {
    let log = "user,at,level
a,2026-05-01 10:00,1
b,2026-05-02 08:00,1
a,2026-05-03 10:00,50
c,2026-05-02 09:00,1
b,2026-05-06 08:00,51
b,2026-05-09 08:00,52
c,2026-05-03 09:00,7
";
    let (window, target) = observed(log, "level");
    window.set(&target, "formula", "journey.days_to(50)".into());
    window.set(&target, "observed", "".into());
    let form = window.call("form", json!({"id": target}));
    let offer = crate::reports::find(&form, "label", "Days until level 50, for each user in tests");
    window.set(&target, "observed", offer["value"].clone());
    // 2 days, 4 days and never.
    assert!(said(&window).contains("4 days"), "{}", said(&window));
}
