use serde_json::json;

use crate::project::{Project, mentions};

#[test]
fn list_names_each_kind() {
    let project = Project::bestiary();
    project.ok(&["add", "curve", "xp"]);
    project.ok(&["add", "constant", "luck", "value=3"]);
    let listed = json!({"tables": ["monsters"], "curves": ["xp"], "constants": ["luck"], "rules": [], "scenarios": [], "targets": [], "charts": [], "profiles": [], "searches": [], "matchups": []});
    assert_eq!(project.json(&["list"], 0), listed);
    mentions(&project.ok(&["list"]).out, &["monsters", "3 rows", "levels 1–100"]);
}

#[test]
fn eval_gives_every_kind_of_value_as_json() {
    let values = Project::bestiary().value(r#"[1 / 4, "a", 1 < 2, monsters.ghoul.crit, monsters.wolf, [2]]"#);
    assert_eq!(values, json!([0.25, "a", true, null, "wolf", [2]]));
}

#[test]
fn a_formula_may_begin_with_a_sign_and_is_warned_about() {
    let ran = Project::empty().ok(&["eval", "-2^2"]);
    assert_eq!(ran.out, "-4\n");
    mentions(&ran.err, &["warning", "-(2^2)"]);
}

#[test]
fn an_error_points_at_its_place() {
    let message = Project::bestiary().refused(&["eval", "1 + monsters.wolf.hpp"]);
    mentions(&message, &["monsters has no column hpp", "Did you mean hp?", "1 + monsters.wolf.hpp", "^^^"]);
}

#[test]
fn explain_reaches_the_typed_in_values() {
    let project = Project::bestiary();
    project.ok(&["add", "constant", "scale", "value=3"]);
    project.ok(&["add", "column", "monsters.big", "formula=hp * scale"]);
    let lines = project.ok(&["eval", "monsters.wolf.big", "--explain"]).out;
    assert_eq!(
        lines,
        "monsters.wolf.big = hp * scale = 120\n  hp = 40  (typed in)\n  scale = 3  (typed in)\n"
    );
}

#[test]
fn reading_and_what_ifs_never_write() {
    let project = Project::starter();
    let before = project.read("game.prumo");
    assert_eq!(
        project.json(&["eval", "monsters.wolf.fight_hp", "--set", "monster_hp_scale=2"], 0)["value"],
        110
    );
    project.json(&["check", "--set", "monster_hp_scale=2"], 1);
    mentions(
        &project.ok(&["export", "monsters", "--format", "csv", "--set", "monsters.wolf.hp=777"]).out,
        &[",777,"],
    );
    project.json(&["solve", "--vary", "xp.base", "--goal", "xp(1) = 50"], 0);
    assert!(project.read("game.prumo") == before);
}

#[test]
fn check_tells_missed_from_broken() {
    let project = Project::bestiary();
    project.ok(&["add", "curve", "xp", "xp_per_minute=0"]);
    for (name, formula) in [
        ("near", "0.1 + 0.2"),
        ("far", "1"),
        ("never", "xp.hours_to(2)"),
        ("blank", "monsters.ghoul.crit * 2"),
        ("true", "1 < 2"),
    ] {
        project.ok(&["add", "target", name, &format!("formula={formula}"), "max=0.3"]);
    }
    let checked = project.json(&["check"], 1);
    let statuses: Vec<_> =
        checked["targets"].as_array().unwrap().iter().map(|it| it["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["met", "missed", "missed", "error", "met"]);
    mentions(&project.run(&["check"]).out, &["never", "monsters.ghoul.crit is blank"]);
}

#[test]
fn check_fails_on_an_error_in_the_content() {
    let project = Project::bestiary();
    project.ok(&["add", "column", "monsters.share", "formula=1 / hp"]);
    mentions(&project.ok(&["set", "monsters.bear.hp=0"]).err, &["warning", "monsters.bear.share", "zero"]);
    assert_eq!(project.json(&["check"], 1)["problems"][0]["place"], "monsters.bear.share");
}
