use serde_json::{Value, json};

use crate::window::Window;

fn asking(id: &Value) -> Value {
    json!({"id": id, "persona": null, "first_look": true})
}

#[test]
fn a_new_journey_fills_its_zones_from_the_enemies_and_runs() {
    let window = Window::starter();
    for (table, name) in [("zones", "old_zones"), ("milestones", "old_milestones")] {
        window.set(&window.id("tables", table), "name", name.into());
    }
    let starts = window.call("journey_starts", json!({}));
    assert_eq!(starts["adds"], json!(["milestones", "zones"]));
    let [like, enemies, curve] = ["fights", "enemies", "curves"].map(|it| &starts[it][0]);
    assert_eq!([&like["label"], &enemies["label"], &curve["label"]], ["duel", "monsters", "xp"]);
    let wanted =
        json!({"name": "", "like": like["value"], "enemies": enemies["value"], "curve": curve["value"]});
    let id = &window.call("new_journey", wanted)["created"];

    // 20 monsters, three to a zone. The fourth weakest is the goblin, of level 5.
    assert_eq!([window.number("count(zones)"), window.number("zones.zone_2.min_level")], [7.0, 5.0]);
    let report = window.call("journey_report", asking(id));
    assert_eq!((&report["persona"], &report["curve"]), (&"casual".into(), &"xp".into()));
    assert!(report["stocks"][0]["earned"]["value"]["value"].as_f64().unwrap() > 0.0);
    let table = window.call("journey_milestones", asking(id));
    let median = &table["milestones"][0]["cells"][1]["days"][1];
    assert_eq!(median["formula"], "journey_2.of(personas.regular).days_to(\"level_5\")");
}

#[test]
fn players_who_are_stuck_are_reported_with_their_wall() {
    let window = Window::starter();
    let id = window.id("scenarios", "journey");
    window.set(&id, "appeal", "if(player.level < 3, 1, -1)".into());
    let report = window.call("journey_report", asking(&id));
    assert_eq!(
        report["stuck"],
        json!(["8 of 8 players are stuck at level 3, because no zone can be entered."])
    );
    assert_eq!(
        (&report["walls"][0]["level"], report["walls"][0]["stuck_share"].as_f64()),
        (&3.into(), Some(1.0))
    );
}

#[test]
fn a_target_on_a_milestone_is_marked_where_one_on_its_level_is() {
    let window = Window::starter();
    let mut asked = asking(&window.id("scenarios", "journey"));
    asked["plot"] = json!({"type": "progress", "unit": "hours"});
    asked["canvas"] = json!({"width": 800, "height": 400, "theme": "light"});
    let target = window.id("targets", "Level 50 in play");
    let drawn = |goal: &str| {
        window.set(&target, "formula", format!("journey.hours_to({goal})").into());
        window.call("journey_chart", asked.clone())["svg"].as_str().unwrap().to_owned()
    };
    let at_level = drawn("20");
    assert!(at_level.contains("Level 50 in play"));
    assert!(drawn("milestones.level_20") == at_level && drawn("\"level_20\"") == at_level);
    assert!(drawn("milestones.level_30") != at_level);
}
