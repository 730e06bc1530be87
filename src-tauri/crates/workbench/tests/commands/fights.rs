//! The scenario page's commands, on a fight that is worked out by hand.

use prumo_workbench::api::FailureCode;
use serde_json::{Value, json};

use crate::reports::{cell, find, texts};
use crate::window::Window;

/// A table with these columns, which are whole numbers unless they say otherwise, as `hp:dice` does.
fn table(window: &Window, name: &str, columns: &[&str], rows: Value) {
    let add = |kind: &str, table: Value, fields: Value| {
        window.call("add", json!({"kind": kind, "table": table, "fields": fields}))["created"].take()
    };
    let table = add("table", Value::Null, json!({"name": name}));
    for column in columns {
        let (column, kind) = column.split_once(':').unwrap_or((column, "whole"));
        add("column", table.clone(), json!({"name": column, "type": kind}));
    }
    for row in rows.as_array().unwrap() {
        add("row", table.clone(), row.clone());
    }
}

/// The knight does 12 - 2 = 10 a turn to the wolf's 30, and takes 7 - 4 = 3. It goes first, so it is hit twice.
fn duel(engine: &str) -> (Window, Value) {
    let window = Window::starter();
    window.call("new_project", json!({}));
    let wolves = json!([{"id": "wolf", "hp": 30, "damage": 7, "def": 2}, {"id": "rat", "hp": 5, "damage": 5, "def": 0}]);
    table(&window, "beasts", &["hp", "damage", "def"], wolves);
    let knight = json!([{"id": "knight", "hp_regen": 1, "Health": 50, "base_atk": 12, "armor": 4}]);
    table(&window, "squad", &["hp_regen", "Health", "base_atk", "armor"], knight);
    let id = first_fight(&window, engine);
    (window, id)
}

/// With all that the form guesses.
fn first_fight(window: &Window, engine: &str) -> Value {
    let id = window.new_scenario(engine, "duel", json!({}));
    window.set(&id, "ties", json!("listed"));
    window.set(&id, "runs", json!(20));
    id
}

fn setting(window: &Window, id: &Value, key: &str) -> Option<Value> {
    let form = window.call("scenario_form", json!({"id": id}));
    let mut settings =
        form["sections"].as_array().unwrap().iter().flat_map(|it| it["settings"].as_array().unwrap());
    settings.find(|it| it["field"]["key"] == key).cloned()
}

fn all<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|it| it[field].as_str().unwrap()).collect()
}

#[test]
fn a_first_fight_guesses_its_columns_and_every_number_has_the_formula_that_reads_it() {
    let (window, id) = duel("fight");
    let form = window.call("scenario_form", json!({"id": id}));
    let squad = &form["mappings"][1];
    assert_eq!(squad["setting"]["field"]["value"], "attack = base_atk\ndefense = armor");
    assert_eq!(squad["part"], "Units");

    let lineup = window.tab(&id, "lineup", json!({}));
    assert_eq!(texts(find(&lineup, "key", "Unit")), ["Unit", "Side", "HP", "attack", "defense"]);
    assert_eq!([2, 3, 4].map(|at| &cell(&lineup, "wolf", at)["value"]["value"]), [30.0, 7.0, 2.0]);

    let report = window.report(&id, "results", json!({}));
    let reading = |name| find(&report, "name", name);
    let expected = [
        (reading("win_rate"), 1.0),
        (reading("time_to_kill"), 3.0),
        (reading("hp_left"), 44.0 / 50.0),
        (cell(&report, "knight", 1), 30.0),
        (cell(&report, "wolf", 1), 6.0),
        (cell(&report, "wolf", 4), 1.0),
    ];
    for (reading, value) in expected {
        assert_eq!(reading["value"]["value"], value, "{reading}");
        assert_eq!(window.number(reading["formula"].as_str().unwrap()), value);
    }
}

#[test]
fn a_first_fight_throws_the_dice_of_an_attack_and_averages_those_of_hp() {
    // The rat has 4 HP and kills with one bite. The knight goes first, and wins if it throws 4 or more.
    for (own, blow, other, bite, wins) in [
        ("attack:dice", "1d4", "damage", json!(9), 0.25),
        ("attack_dice:range", "1-6", "damage:dice", json!("1d2+8"), 0.5),
        ("atk", "3", "damage:range", json!("9-12"), 0.0),
    ] {
        let window = Window::starter();
        window.call("new_project", json!({}));
        table(&window, "beasts", &["hp:dice", other], json!([{"id": "rat", "hp": "1d3+2", "damage": bite}]));
        let (column, blow) = (own.split(':').next().unwrap(), blow.parse().unwrap_or(json!(blow)));
        table(&window, "heroes", &["hp", own], json!([{"id": "knight", "hp": 9, column: blow}]));
        let id = first_fight(&window, "fight");
        window.set(&id, "runs", json!(2000));
        let report = window.report(&id, "results", json!({}));
        let reading = |name| find(&report, "name", name)["value"]["value"].as_f64().unwrap();
        assert!((reading("win_rate") - wins).abs() < 0.04, "{own}: {report}");
        assert_eq!(reading("seconds"), 1.0);
    }
}

#[test]
fn each_starting_formula_runs() {
    let (window, id) = duel("fight");
    let questions =
        window.call("scenario_questions", json!({"engine": "fight", "options": {"rules": "own"}}));
    for hit in find(&questions, "key", "hit")["choices"].as_array().unwrap() {
        window.set(&id, "hit", hit["value"].clone());
        assert_eq!(find(&window.report(&id, "results", json!({})), "key", "time")["value"], "time_to_kill");
    }
}

#[test]
fn a_distribution_holds_every_fight() {
    let (window, id) = duel("fight");
    // A quarter of the fights end in the first turn, and the rest in the second.
    window.set(&id, "hit", json!("if(attacker == beasts.wolf, 0, if(time > 1 or chance(25%), 30, 0))"));
    window.set(&id, "runs", json!(2000));
    let report = window.report(&id, "results", json!({}));
    let [[first, quick], [second, slow]] = &window.read_outs(&report, "Time to kill")[..] else {
        panic!("{report}")
    };
    let [quick, slow] = [quick, slow].map(|it| it.trim_end_matches('%').parse::<f64>().unwrap());
    assert_eq!((&**first, &**second, (quick + slow).round()), ("1 s", "2 s", 100.0));
    assert!((quick - 25.0).abs() < 4.0);
    let low = find(&report, "label", "10th percentile");
    assert_eq!((&low["formula"], &low["value"]["value"]), (&json!("duel.time_to_kill_at(10%)"), &json!(1.0)));
}

#[test]
fn a_replay_is_told_in_sentences_that_explain_themselves() {
    let (window, id) = duel("fight");
    window.set(&id, "enemies", json!("[beasts.rat, beasts.rat]"));
    let replay = window.call("fight_replay", json!({"id": id, "fight": {"type": "typical"}}));
    let told = [
        "knight hits rat 1 for 12.",
        "rat 1 falls.",
        "rat 2 hits knight for 1.",
        "knight hits rat 2 for 12.",
        "rat 2 falls.",
    ];
    assert_eq!(all(&replay["events"], "text")[3..], told);
    assert_eq!(replay["ending"], "The allies win in 2 turns.");
    assert_eq!(replay["events"][5]["changes"][0]["hp"], 49.0);
    let line = window.call("explain", json!({"type": "fight_event", "scenario": id, "fight": 1, "event": 5}));
    assert_eq!((&line["text"], &line["value"]["value"]), (&json!("duel.hit"), &json!(1.0)));
}

#[test]
fn a_line_is_explained_by_its_own_call_and_its_own_number() {
    let (window, id) = duel("fight");
    for (setting, rule) in
        [("initiative", "unit.attack"), ("attacks", "1"), ("hit", "damage = time\ncritical = false")]
    {
        window.set(&id, setting, json!(rule));
    }
    let replay = window.call("fight_replay", json!({"id": id, "fight": {"type": "number", "number": 1}}));
    let events = replay["events"].as_array().unwrap().iter().enumerate();
    let hits: Vec<_> = events.filter(|(_, it)| it["has_rule"] == true).collect();
    assert!(hits.len() > 4);
    for (at, hit) in hits {
        let line =
            window.call("explain", json!({"type": "fight_event", "scenario": id, "fight": 1, "event": at}));
        assert_eq!((&line["text"], &line["value"]["value"]), (&json!("duel.hit"), &hit["time"]));
    }
}

#[test]
fn a_failure_leads_to_its_cause_and_a_stopped_study_has_no_answer() {
    let (window, id) = duel("fight");
    let run = || window.try_report(&id, "results", json!({})).unwrap_err();
    let asked = json!({"id": id, "key": "results", "options": {}});
    assert_eq!(window.stopped("scenario_report", asked).unwrap_err().code, FailureCode::Stale);

    window.set(&id, "hit", json!("10 / (2 - time)"));
    let place = run().place.unwrap();
    assert_eq!((place.label.as_str(), place.field.as_deref()), ("duel.hit", Some("hit")));

    let mapping = format!("mapping.{}", window.id("tables", "beasts").as_str().unwrap());
    window.set(&id, &mapping, json!("max_hp = hp / 0"));
    assert_eq!(run().place.unwrap().field, Some(mapping));
}

#[test]
fn the_form_hides_what_does_not_apply_and_says_what_is_inherited() {
    let (window, id) = duel("fight");
    assert!(setting(&window, &id, "interval").is_none() && setting(&window, &id, "turn_seconds").is_some());
    window.set(&id, "timing", json!("intervals"));
    let like = window.call("add", json!({"kind": "scenario", "fields": {"like": id}}))["created"].take();
    assert!(
        setting(&window, &like, "interval").is_some() && setting(&window, &like, "turn_seconds").is_none()
    );
    let hit = setting(&window, &like, "hit").unwrap();
    assert_eq!((&hit["giver"]["name"], &hit["is_own"]), (&json!("duel"), &json!(false)));
    assert_eq!(hit["field"]["value"], "max(1, attacker.attack - defender.defense)");
    let allies = setting(&window, &like, "allies").unwrap();
    assert_eq!(allies["field"]["error"], "This side is empty. Give it at least one row.");
}

#[test]
fn a_line_up_is_picked_only_while_its_formula_is_a_plain_list() {
    let (window, id) = duel("fight");
    let side = json!({"id": id, "field": "enemies"});
    let wolf = window.call("lineup", side.clone())["waves"][0][0].take();
    let mut rats =
        window.call("lineup_choices", json!({"id": id, "field": "enemies", "text": "bea ra"}))[0].take();
    rats["count"] = json!(2);
    let waves = json!([[rats], [wolf]]);
    let horde = json!({"id": id, "field": "enemies", "waves": [vec![&rats; 513]]});
    assert!(window.attempt("set_lineup", horde).unwrap_err().message.contains("at most 1,024 rows"));
    window.call("set_lineup", json!({"id": id, "field": "enemies", "waves": waves}));
    let formula = setting(&window, &id, "enemies").unwrap()["field"]["value"].take();
    assert_eq!(formula, "[\n  [beasts.rat, beasts.rat],\n  [beasts.wolf]\n]");
    assert_eq!(
        window.call("lineup", side.clone()),
        json!({"waves": waves, "is_plain": true, "counts": true})
    );
    assert_eq!(window.number("duel.waves_cleared"), 2.0);

    for typed in ["[b for b in beasts if b.hp > 9]", "beasts.wolf # the usual one"] {
        window.set(&id, "enemies", json!(typed));
        assert_eq!(
            window.call("lineup", side.clone()),
            json!({"waves": [[waves[1][0]]], "is_plain": false, "counts": true})
        );
    }
}

#[test]
fn units_that_meet_on_a_cell_change_places() {
    let (window, id) = duel("arena");
    let cell = |row: i32, column: i32| json!({"row": row, "column": column});
    let shift = |from, to| window.attempt("move_unit", json!({"id": id, "from": from, "to": to}));
    let cells = || {
        ["ally_cells", "enemy_cells"].map(|key| setting(&window, &id, key).unwrap()["field"]["value"].take())
    };
    shift(cell(2, 0), cell(0, 3)).unwrap();
    assert_eq!(cells(), ["1:4", ""]);
    shift(cell(0, 3), cell(2, 9)).unwrap();
    assert_eq!(cells(), ["3:10", "1:4"]);
    assert_eq!(shift(cell(0, 3), cell(6, 0)).unwrap_err().message, "That cell is not on the grid.");
}

#[test]
fn completion_knows_what_a_rule_is_given_and_what_a_changed_fight_has() {
    let window = Window::starter();
    let duel = window.id("scenarios", "duel");
    let offers = |rule: &str, text: &str| {
        let owner = setting(&window, &duel, rule).map(|it| it["home"].clone());
        let found = window.call("complete", json!({"owner": owner, "text": text, "cursor": text.len()}));
        all(&found["options"], "label").join(" ") + " "
    };
    let has =
        |offers: &str, names: &[&str]| names.iter().all(|it| offers.split(' ').any(|offer| offer == *it));
    let (unit, skill) = (offers("hit", "max(1, attacker."), offers("skill_hit", "skill.co"));
    assert!(has(&unit, &["hp_share", "crit", "might"]) && !has(&unit, &["unlock_level"]), "{unit}");
    assert!(has(&skill, &["unlock_level"]) && !has(&skill, &["hp_share"]), "{skill}");
    assert!(has(&offers("hit", "critical = true\nattacker_h"), &["attacker", "attacker_heal"]));
    assert!(has(&offers("", "1 + duel.against(first(monsters)).at_level(3)."), &["win_rate", "seconds_at"]));
    assert!(!has(&offers("", "duel.seconds_at(50%)."), &["win_rate"]));
}

#[test]
fn the_html_report_gives_a_scenarios_main_results() {
    let (window, _) = duel("fight");
    let path = window.folder.path().join("report.html");
    let asked = json!({"path": path, "of": {"type": "current"}, "against": null, "runs_factor": 1});
    window.call("report", asked);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains(r#"HP left <span class="value">88%</span>"#), "{page}");
}

#[test]
fn a_trigger_that_only_changes_variables_has_no_number_of_its_own() {
    let window = Window::sample("deck-builder");
    let id = window.id("scenarios", "run");
    let replay = window.call("fight_replay", json!({"id": id, "fight": {"type": "number", "number": 1}}));
    let draw = replay["events"].as_array().unwrap().iter().position(|it| it["has_rule"] == true).unwrap();
    let line =
        window.call("explain", json!({"type": "fight_event", "scenario": id, "fight": 1, "event": draw}));
    assert_eq!((&line["text"], &line["value"]["value"]), (&json!("triggers.draw.then"), &json!("Set off")));
}
