use serde_json::{Value, json};

use crate::window::Window;

/// The starter, with a target that wants `crit_damage * 100` from 190 to 210.
fn with_target() -> (Window, Value) {
    let window = Window::starter();
    let fields = json!({"name": "Crits", "formula": "crit_damage * 100", "min": 190, "max": 210});
    let target = window.call("add", json!({"kind": "target", "fields": fields}))["created"].take();
    (window, target)
}

fn vary(window: &Window, constant: &str, [low, high, step]: [&str; 3]) -> Value {
    let id = window.id("constants", constant);
    json!({"id": id, "field": "value", "each_row": true, "low": low, "high": high, "step": step})
}

#[test]
fn a_job_that_is_stopped_is_not_solved() {
    let (window, target) = with_target();
    let vary = [vary(&window, "crit_damage", ["", "", ""])];
    let request =
        json!({"vary": vary, "targets": [target], "fitted": [], "change": "smallest", "aim": "middle"});
    let proposal = window.stopped("propose", request).unwrap();
    assert_eq!([&proposal["is_stopped"], &proposal["solved"]], [true, false]);
    assert_eq!(proposal["changes"], json!([]));
}

#[test]
fn limits_are_read_as_the_user_types_them() {
    let (window, _) = with_target();
    window.call("set_locale", json!({"decimal": "comma"}));
    let sweep = |limits| {
        let vary = [vary(&window, "sell_share", limits)];
        window.attempt("sweep", json!({"vary": vary, "points": 3, "target": null, "formula": "sell_share"}))
    };
    assert_eq!(sweep(["12,5", "37,5", ""]).unwrap()["axes"][0]["values"], json!([0.125, 0.25, 0.375]));
    assert_eq!(sweep(["5", "40", "10"]).unwrap()["axes"][0]["values"], json!([0.05, 0.15, 0.25, 0.35]));
    for (limits, words) in [
        (["ten", "", ""], "sell_share: ten is not a number"),
        (["30", "20", ""], "lower end"),
        (["", "", "0"], "above 0"),
        (["11", "14", "5"], "larger than its range"),
    ] {
        let message = sweep(limits).unwrap_err().message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn hits_to_kill_is_solved_by_hp_although_the_level_moves_it_more() {
    let window = Window::starter();
    let table = window.id("tables", "monsters");
    let column = |name: &str| {
        let found = window.call("tunables", json!({"text": format!("monsters.{name}"), "targets": []}));
        found[0]["id"].clone()
    };
    // As an import leaves it: a plain number with no top.
    window.set(&column("level"), "max", json!(""));
    window.set(&column("level"), "type", json!("number"));
    for (name, formula, table, wanted) in [
        ("All", "hp / 1.2^level", json!(table), "monsters.hp"),
        ("One", "monsters.ghoul.hp / 1.2^monsters.ghoul.level", json!(null), "monsters.ghoul.hp"),
    ] {
        let fields = json!({"name": name, "formula": formula, "table": table, "min": 3, "max": 6});
        let target = window.call("add", json!({"kind": "target", "fields": fields}))["created"].take();
        let found = window.call("influences", json!({"target": target, "for_solve": false}));
        assert!(
            found["inputs"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["label"].as_str().unwrap().ends_with("level"))
        );
        let suggested: Vec<_> =
            found["suggested"].as_array().unwrap().iter().map(|it| &it["label"]).collect();
        assert_eq!((suggested, &found["suggested"][0]["step"]), (vec![&json!(wanted)], &json!(1.0)));
    }
}

#[test]
fn a_rows_name_finds_its_cells() {
    let found = Window::starter().call("tunables", json!({"text": "wolf", "targets": []}));
    let labels: Vec<&Value> = found.as_array().unwrap().iter().map(|it| &it["label"]).collect();
    assert!(labels.contains(&&json!("monsters.wolf.hp")), "{labels:?}");
    assert!(!labels.contains(&&json!("monsters.wolf.hits_to_kill")), "{labels:?}");
    let found = Window::starter().call("tunables", json!({"text": "giant r", "targets": []}));
    let hp = found.as_array().unwrap().iter().find(|it| it["label"] == "monsters.rat.hp").unwrap();
    assert_eq!(hp["row"], "Giant Rat");
}

#[test]
fn a_seed_has_the_numbers_unit_and_a_free_name() {
    let window = Window::starter();
    let seed =
        window.call("target_seed", json!({"type": "thing", "id": window.id("constants", "sell_share")}));
    assert_eq!([&seed["name"], &seed["unit"], &seed["formula"]], ["Sell share", "%", "sell_share"]);
    let seed = window.call("target_seed", json!({"type": "formula", "text": "monsters.wolf.hp"}));
    assert_eq!(seed["each_row"]["formula"], "hp");
    assert!(window.attempt("target_seed", json!({"type": "formula", "text": "monsters.wolf.name"})).is_err());
}

#[test]
fn a_pace_can_be_timed_by_a_journey() {
    let window = Window::starter();
    let (curve, journey) = (window.id("curves", "xp"), window.id("scenarios", "journey"));
    window.set(&journey, "runs", json!("8"));
    // With the smith, a level's pace depends on the gold that earlier levels gave.
    window.set(&journey, "upgrade", json!(null));
    let stops = [(1, 10.0), (49, 10.0)];
    let pace = window.call("pace", json!({"curve": curve, "scenario": journey, "stops": stops}));
    window.call("set", json!({"changes": pace["changes"]}));
    // 49 levels of 10 minutes, where the sample's own curve takes about 15 hours.
    let hours = window.number("journey.hours_to(50)");
    assert!((hours / (49.0 / 6.0) - 1.0).abs() < 0.03, "{hours}");
}

#[test]
fn a_pace_tells_the_time_to_the_last_level_that_is_reached() {
    let window = Window::starter();
    let (curve, journey) = (window.id("curves", "xp"), window.id("scenarios", "journey"));
    let level = |scenario| {
        window.call("pace", json!({"curve": curve, "scenario": scenario, "stops": []}))["level"].take()
    };
    window.set(&journey, "runs", json!("8"));
    window.set(&journey, "kill_reward", json!("xp = if(player.level < 4, enemy.xp_reward, 0)"));
    assert_eq!([level(json!(null)), level(json!(journey))], [50, 4]);
}

#[test]
fn a_sweeps_picture_is_worded_and_can_be_saved_as_csv() {
    let window = Window::starter();
    let vary =
        [vary(&window, "sell_share", ["10", "30", ""]), vary(&window, "crit_damage", ["100%", "200%", ""])];
    let sweep = window
        .call("sweep", json!({"vary": vary, "points": 2, "target": null, "formula": "sell_share * 10"}));
    let source = json!({"type": "kept", "id": sweep["picture"]["id"]});
    let tooltip = window.try_drawing(source.clone(), 300).unwrap()["tooltips"][1].take();
    assert_eq!((&tooltip["title"], &tooltip["lines"][0]), (&json!("3"), &json!(["sell_share", "30%"])));

    let (path, canvas) =
        (window.folder.path().join("sweep.csv"), json!({"width": 1, "height": 1, "theme": "light"}));
    window.call("save_picture", json!({"source": source, "canvas": canvas, "path": path}));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("sell_share,crit_damage,sell_share * 10\n0.1,1,1\n0.3,1,3\n"), "{text}");
}

#[test]
fn a_program_s_target_depends_on_the_constants() {
    let window = Window::empty();
    let add =
        |kind: &str, fields| window.call("add", json!({"kind": kind, "fields": fields}))["created"].take();
    add("constant", json!({"name": "skill", "value": 0.4}));
    add("scenario", json!({"name": "game", "engine": "program", "command": "python3 sim.py"}));
    let target = add("target", json!({"name": "Wins", "formula": "game.won", "min": 0.5}));
    let found = window.call("influences", json!({"target": target, "for_solve": false}));
    assert!(found["idle"].as_array().unwrap().iter().any(|it| it["label"] == "skill"), "{found}");
}

#[test]
fn a_fit_moves_the_bonus_where_a_formula_gives_the_xp_rate() {
    let window = Window::starter();
    let fields = json!({"name": "End", "formula": "xp.hours_to(50)", "max": 20});
    let target = window.call("add", json!({"kind": "target", "fields": fields}))["created"].take();
    assert_eq!(window.call("assumption", json!({"id": target}))["label"], "xp.bonus_multiplier");
    assert!(!window.keys(&window.id("curves", "xp"), "pacing").contains(&"xp_per_minute".to_owned()));
}
