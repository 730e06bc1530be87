use serde_json::json;

use crate::reports::{cell, chosen, find, texts};
use crate::window::Window;

#[test]
fn a_new_journey_fills_its_zones_from_the_enemies_and_runs() {
    let window = Window::starter();
    window.set(&window.id("tables", "zones"), "name", "lands".into());
    window.set(&window.id("tables", "milestones"), "name", "deeds".into());
    let questions = window.call("scenario_questions", json!({"engine": "journey", "options": {}}));
    assert!(texts(&questions)[0].ends_with("with rows to start from: milestones, zones."));
    assert_eq!(
        ["like", "Table of enemies", "curve"].map(|key| chosen(&questions, key)),
        ["duel", "monsters", "xp"]
    );
    let id = &window.new_scenario("journey", "", json!({}));

    // Each of the 20 monsters is met once, three to a zone at most. The fourth weakest is the goblin, of level 5.
    assert_eq!(
        ["count(zones_encounters)", "max(count(z.encounters) for z in zones)", "zones.zone_2.min_level"]
            .map(|it| window.number(it)),
        [20.0, 3.0, 5.0]
    );
    assert_eq!(window.warnings(), [""; 0]);
    assert_eq!(chosen(&window.tab(id, "progress", json!({})), "persona"), "Casual");
    find(&window.report(id, "walls", json!({})), "label", "Use these rates in xp");
    let economy = window.report(id, "economy", json!({}));
    assert!(find(&economy, "name", "earned")["value"]["value"].as_f64().unwrap() > 0.0);
    let table = window.report(id, "milestones", json!({"time_unit": "days"}));
    let median = cell(&table, "Level 5", 5);
    assert_eq!(median["formula"], "journey_2.of(personas.regular).days_to(\"level_5\")");
}

#[test]
fn players_who_are_stuck_are_reported_with_their_wall() {
    let window = Window::starter();
    let id = window.id("scenarios", "journey");
    window.set(&id, "appeal", "if(player.level < 3, 1, -1)".into());
    let report = window.report(&id, "walls", json!({}));
    let stuck = "8 of 8 players are stuck at level 3, because no zone can be entered.";
    assert_eq!(find(&report, "style", "banner")["text"], stuck);
    let wall = texts(find(&report, "label", "Walls"))[0];
    assert!(wall.starts_with("Level 3: ") && wall.ends_with(" 100% of players stop here."), "{wall}");
}

#[test]
fn a_target_on_a_milestone_is_marked_where_one_on_its_level_is() {
    let window = Window::starter();
    let id = window.id("scenarios", "journey");
    let target = window.id("targets", "Level 50 in play");
    let drawn = |goal: &str| {
        window.set(&target, "formula", format!("journey.hours_to({goal})").into());
        let report = window.report(&id, "progress", json!({}));
        window.drawn(&report, "Time to each level")["drawing"]["svg"].as_str().unwrap().to_owned()
    };
    let at_level = drawn("20");
    assert!(at_level.contains("Level 50 in play"));
    assert!(drawn("milestones.level_20") == at_level && drawn("\"level_20\"") == at_level);
    assert!(drawn("milestones.level_30") != at_level);
}

#[test]
fn a_first_look_is_an_estimate_until_all_players_have_been_run() {
    let window = Window::empty();
    let id = window.new_scenario("journey", "", json!({}));
    window.set(&id, "runs", json!(12));
    let players = |report: serde_json::Value| (texts(&report)[0].to_owned(), report["is_estimate"] == true);
    let first_look = || players(window.report(&id, "progress", json!({})));
    assert_eq!(first_look(), ("First estimate, from 8 players".into(), true));
    window.call("scenario_report", json!({"id": id, "key": "progress", "options": {}}));
    assert_eq!(first_look(), ("From 12 players".into(), false));
}
