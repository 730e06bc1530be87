use prumo_workbench::api::FailureCode;
use serde_json::json;

use crate::window::{Window, named, page};

#[test]
fn the_bindings_are_up_to_date() {
    let committed = include_str!("../../../../../ui/src/backend/bindings.ts").replace("\r\n", "\n");
    assert!(committed.trim_end() == prumo_workbench::typescript().trim_end(), "run scripts/bindings");
}

#[test]
fn every_sample_opens_whole_with_its_targets_met() {
    let window = Window::starter();
    for sample in window.call("start_screen", json!({}))["samples"].as_array().unwrap() {
        let mut outline = window.call("new_project", json!({"sample": sample["name"]}));
        while outline["targets"].as_array().unwrap().iter().any(|target| target["is_stale"] == true) {
            outline = window.call("simulate_target", json!({}));
        }
        assert_eq!(outline["problems"], json!([]));
        assert!(outline["targets"].as_array().unwrap().iter().all(|target| target["status"] == "met"));
        let name = sample["name"].as_str().unwrap().replace("starter", "starter_2");
        assert_eq!(window.call("start_screen", json!({}))["recent"][0]["name"], name);
    }
}

#[test]
fn the_window_stores_what_cannot_work_and_says_where() {
    let window = Window::starter();
    let (wolf, hp) = window.cell("wolf", "hp");
    let problems = window.set(&wolf, &hp, json!("lots"))["problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 1);
    assert_eq!(
        (&problems[0]["place"]["label"], &problems[0]["place"]["row"]),
        (&json!("monsters.wolf.hp"), &json!(2))
    );
    let cells = window.call("rows", page(&window.id("tables", "monsters"), 2, 1))["rows"][0]["cells"].take();
    assert_eq!((&cells[4]["text"], &cells[4]["shown"]["type"]), (&json!("lots"), &json!("error")));
    assert_eq!(window.number("monsters.bear.fight_hp"), 350.0);
}

#[test]
fn typing_follows_the_locale_and_percent_cells_take_points() {
    let window = Window::starter();
    window.call("set_locale", json!({"decimal": "comma"}));
    let ((wolf, hp), (_, ferocity)) = (window.cell("wolf", "hp"), window.cell("wolf", "ferocity"));
    window.set(&wolf, &hp, json!("1.234,5"));
    window.set(&wolf, &ferocity, json!("7,5"));
    assert_eq!((window.number("monsters.wolf.hp"), window.number("monsters.wolf.ferocity")), (1234.5, 0.075));
}

#[test]
fn a_formula_replaces_typed_cells_and_leaves_its_values_when_it_goes() {
    let window = Window::starter();
    let gold = json!(window.cell("wolf", "gold").1);
    window.set(&gold, "formula", json!("level * 10"));
    assert_eq!(window.number("monsters.wolf.gold"), 30.0);
    window.set(&gold, "formula", json!(""));
    let (wolf, level) = window.cell("wolf", "level");
    window.set(&wolf, &level, json!(4));
    assert_eq!(window.number("monsters.wolf.gold"), 30.0);
}

#[test]
fn a_what_if_moves_the_view_and_stores_nothing() {
    let window = Window::starter();
    let view = window.curve(json!([{"id": window.id("curves", "xp"), "field": "growth", "input": 2}]));
    // 100 and 200 XP, at 34.2 and 38.4 a minute.
    assert!(
        (view["stops"][0]["hours"]["value"].as_f64().unwrap() - (100.0 / 34.2 + 200.0 / 38.4) / 60.0).abs()
            < 1e-12
    );
    let moved = named(&view["targets"], "name", "Hours to level 10");
    assert_eq!(
        (&moved["status"], moved["before"].as_f64()),
        (&json!("missed"), Some(window.number("xp.hours_to(10)")))
    );
    assert_eq!(window.call("history", json!({})), json!([]));
}

#[test]
fn a_kept_baseline_gives_the_difference_at_each_level() {
    let window = Window::starter();
    let xp = window.id("curves", "xp");
    window.call("pin_baseline", json!({"id": xp}));
    window.set(&xp, "base", json!(150));
    let first = window.call("levels", json!({"id": xp, "start": 0, "count": 1, "what_if": []}))[0].take();
    let shown = ["value", "baseline", "difference", "difference_share"]
        .map(|field| first[field]["value"].as_f64().unwrap());
    assert_eq!(shown, [150.0, 100.0, 50.0, 0.5]);
    // The baseline's 100 + 112 XP, timed at the curve's 34.2 and 38.4 a minute.
    let look = json!({"plot": "hours", "log": false, "notation": "short"});
    let source = json!({"type": "curve", "id": window.id("curves", "xp"), "look": look, "what_if": []});
    let hours =
        window.try_drawing(source, 300).unwrap()["drawing"]["hover"][2]["values"][1]["y"].as_f64().unwrap();
    assert!((hours - (100.0 / 34.2 + 112.0 / 38.4) / 60.0).abs() < 1e-12, "{hours}");
}

#[test]
fn a_curves_form_holds_only_what_its_shape_reads() {
    let window = Window::starter();
    let xp = window.id("curves", "xp");
    assert_eq!(window.keys(&xp, "shape"), ["preset", "profile", "base", "growth", "offset"]);
    window.set(&xp, "expression", json!("base * level + tierStep + hero_hp.growth"));
    assert_eq!(window.keys(&xp, "shape"), ["preset", "profile", "expression", "base", "tier_step"]);
}

#[test]
fn a_fix_meets_its_milestone() {
    let window = Window::starter();
    let asked = json!({"curve": window.id("curves", "xp"), "level": 50, "amount": "20", "unit": "hours"});
    let target = window.call("set_milestone", asked)["created"].take();
    let fixes = window.call("fixes", json!({"id": target}));
    window.call("set", json!({"changes": [named(&fixes["fixes"], "label", "Hero XP: Growth")["change"]]}));
    assert!((window.number("xp.hours_to(50)") - 20.0).abs() <= 0.02);
}

#[test]
fn the_editor_counts_utf_16_units() {
    let window = Window::starter();
    let text = "concat(\"🐺\", crit_damag)";
    let found = window.call("inspect", json!({"text": text, "cursor": 0}))["diagnostics"][0].take();
    assert_eq!(
        (&found["from"], &found["to"], &found["replacement"]),
        (&json!(13), &json!(23), &json!("crit_damage"))
    );
    let completions = window.call("complete", json!({"text": "concat(\"🐺\", monsters.wo", "cursor": 24}));
    assert_eq!(
        (&completions["from"], &named(&completions["options"], "label", "wolf")["kind"]),
        (&json!(22), &json!("row"))
    );
}

#[test]
fn a_file_that_will_not_open_leaves_the_project_open() {
    let window = Window::starter();
    let path = window.folder.path().join("notes.prumo");
    std::fs::write(&path, "notes").unwrap();
    assert_eq!(window.attempt("open_project", json!({"path": path})).unwrap_err().code, FailureCode::File);
    assert_eq!(window.number("monsters.wolf.hp"), 55.0);
}

#[test]
fn changes_that_are_overwritten_twice_all_come_back() {
    for looks_between in [true, false] {
        let window = Window::starter();
        let path = window.call("outline", json!({}))["path"].as_str().unwrap().to_owned();
        let original = std::fs::read(&path).unwrap();
        for (key, hp) in [("wolf", 901), ("slime", 902)] {
            let (row, column) = window.cell(key, "hp");
            window.set(&row, &column, json!(hp));
            std::fs::write(&path, &original).unwrap();
            window.call(if looks_between { "file_state" } else { "outline" }, json!({}));
        }
        window.call("file_state", json!({}));
        window.call("merge", json!({"source": {"from": "displaced"}, "choices": {}}));
        assert_eq!([window.number("monsters.wolf.hp"), window.number("monsters.slime.hp")], [901.0, 902.0]);
    }
}

#[test]
fn a_target_that_is_one_result_takes_its_unit() {
    let window = Window::starter();
    let id = window.call("add", json!({"kind": "target", "fields": {"name": "t"}}))["created"].take();
    let unit = |field, text: &str| {
        named(&window.set(&id, field, json!(text))["targets"], "name", "t")["unit"].clone()
    };
    assert_eq!(unit("formula", "xp.hours_to(20) * 60"), "");
    assert_eq!(unit("formula", "xp.hours_to(20)"), "h");
    assert_eq!(unit("formula", "xp.days_to(20)"), "days");
    unit("unit", "evenings");
    assert_eq!(unit("formula", "xp.hours_to(20)"), "evenings");
}

#[test]
fn a_target_is_worded_with_the_digits_that_miss_and_a_condition_is_wanted_true() {
    let window = Window::starter();
    let id = window.call("add", json!({"kind": "target", "fields": {"name": "t"}}))["created"].take();
    let set = |field, value| named(&window.set(&id, field, value)["targets"], "name", "t").clone();
    assert_eq!(set("formula", json!("1 > 2"))["band_text"], "true");
    set("unit", json!("h"));
    set("min", json!(20));
    assert_eq!(set("formula", json!("19.99996"))["text"], "19.99996 h");
    assert_eq!(set("formula", json!("20.996"))["text"], "21 h");
}

#[test]
fn a_target_that_is_run_longer_has_not_moved_and_is_explained_at_those_runs() {
    let window = Window::starter();
    let add = |kind, fields| window.call("add", json!({"kind": kind, "fields": fields}))["created"].take();
    let hit = "uniform(0, 10)";
    add(
        "scenario",
        json!({"name": "toss", "allies": "monsters.wolf", "enemies": "monsters.wolf", "hit": hit, "runs": "200"}),
    );
    let id = add("target", json!({"name": "t", "formula": "toss.seconds"}));
    let settled = || loop {
        let targets = window.call("simulate_target", json!({}))["targets"].take();
        if named(&targets, "name", "t")["is_stale"] == false {
            break named(&targets, "name", "t").clone();
        }
    };
    let first = settled()["value"].take();
    window.set(&id, "min", first["value"].clone());
    let target = settled();
    assert!(target["effort"].as_f64().unwrap() > 1.0 && target["value"] != first, "{target}");
    assert_eq!(target["before"], json!(null));
    assert_eq!(window.call("explain", json!({"type": "thing", "id": id}))["value"], target["value"]);
    let inspected = window.call("inspect", json!({"owner": id, "text": "toss.seconds", "cursor": 0}));
    assert_eq!(inspected["preview"][0]["value"], target["value"]);
}

#[test]
fn a_renamed_row_is_no_new_result() {
    let window = Window::starter();
    let fields =
        json!({"name": "toughest", "value": "=argmax(m.hp for m in monsters if m == monsters.wolf)"});
    window.call("add", json!({"kind": "constant", "fields": fields}));
    let fields = json!({"name": "foe", "formula": "argmax(m.hp for m in monsters if m == monsters.wolf)"});
    window.call("add", json!({"kind": "column", "table": window.id("tables", "monsters"), "fields": fields}));
    let id = window.call("take_snapshot", json!({"name": "old", "note": ""}))["created"].take();
    let (row, column) = window.cell("wolf", "id");
    window.set(&row, &column, json!("hound"));
    assert_eq!([window.shown("toughest"), window.shown("monsters.hound.foe")], ["hound"; 2]);
    let versions = json!({"old": {"type": "snapshot", "id": id}, "new": {"type": "current"}});
    assert_eq!(window.call("compare", versions)["followed"], json!([]));
}

#[test]
fn an_icon_is_a_small_picture_and_is_named_from_the_project_s_folder() {
    let window = Window::empty();
    let project = window.call("outline", json!({}))["path"].take();
    let art = std::path::Path::new(project.as_str().unwrap()).with_file_name("art");
    std::fs::create_dir(&art).unwrap();
    let choose = |name: &str, size: usize| {
        std::fs::write(art.join(name), vec![0; size]).unwrap();
        window.attempt("icon_path", json!({"path": art.join(name)})).map_err(|it| it.message)
    };
    assert_eq!(choose("rat.PNG", 9), Ok(json!("art/rat.PNG")));
    assert!(choose("notes.txt", 9).unwrap_err().contains("PNG, JPEG"));
    assert!(choose("map.png", 5 << 20).unwrap_err().contains("at most 4 MB"));
}
