use serde_json::json;

use crate::project::{Project, mentions};

#[test]
fn a_value_is_read_by_the_type_of_what_it_sets() {
    let project = Project::bestiary();
    project.ok(&[
        "set",
        "monsters.wolf.crit=0.25",
        "monsters.bear.crit=7%",
        "monsters.wolf.kind=12",
        "monsters.ghoul.hp=",
    ]);
    let values =
        project.value("[monsters.wolf.crit, monsters.bear.crit, monsters.wolf.kind, monsters.ghoul.hp]");
    assert_eq!(values, json!([0.25, 0.07, "12", null]));
}

#[test]
fn what_cannot_work_is_refused_with_its_place_and_cause() {
    let project = Project::starter();
    for (assignment, words) in [
        ("monsters.wolf.hp=lots", &["monsters.wolf.hp", "number", "lots"][..]),
        ("monsters.wolf.hp=1,5", &["monsters.wolf.hp", "1,5"]),
        ("monsters.wlof.hp=1", &["no row wlof", "wolf"]),
        ("xp.grwth=1", &["grwth", "growth"]),
        ("crit_damage=big", &["crit_damage", "number"]),
        ("crit_damage==crit_damage + 1", &["cycle", "crit_damage → crit_damage"]),
        ("monsters.fight_hp.formula=hp * scal", &["monsters.fight_hp", "scal"]),
        ("monsters.fight_hp.formula=hits_to_kill", &["cycle", "monsters.rat.fight_hp"]),
        // 100 × 1.115^n passes 1.8e308 at n = 6479.
        ("xp.end_level=7000", &["xp(6480)", "Overflow"]),
        ("xp.end_level=1e12", &["xp.end_level"]),
        ("xp.win_rate=80", &["win_rate", "100%"]),
        ("xp.preset=cubic", &["xp.preset", "linear"]),
        ("monsters.name=Items", &["already a table"]),
        ("xp.growth", &["REF=VALUE"]),
    ] {
        mentions(&project.refused(&["set", "monsters.wolf.gold=9", assignment]), words);
    }
}

#[test]
fn a_rename_rewrites_formulas_and_is_one_step() {
    let project = Project::starter();
    project.ok(&["set", "monsters.hp.name=health", "monster_hp_scale.name=toughness"]);
    project.ok(&["set", "toughness=2"]);
    assert_eq!(project.value("[monsters.wolf.health, monsters.wolf.fight_hp]"), json!([55, 110]));
    project.ok(&["undo"]);
    project.ok(&["undo"]);
    assert_eq!(
        project.value("[monsters.wolf.hp, monsters.wolf.fight_hp, monster_hp_scale]"),
        json!([55, 55, 1])
    );
    mentions(&project.refused(&["undo"]), &["nothing to undo"]);
}

#[test]
fn a_project_can_be_built_from_nothing() {
    let project = Project::empty();
    project.ok(&["add", "table", "heroes"]);
    project.ok(&["add", "column", "heroes.attack"]);
    project.ok(&["add", "row", "heroes.knight", "attack=12"]);
    project.ok(&["add", "rule", "twice", "parameters=x", "formula=x * 2"]);
    project.ok(&["add", "column", "heroes.is_strong", "formula=twice(attack) > 20"]);
    let rows: serde_json::Value = project.ok(&["export", "heroes", "--format", "json"]).out.parse().unwrap();
    assert_eq!(rows, json!([{"id": "knight", "attack": 12, "is_strong": true}]));
}

#[test]
fn a_level_and_a_computed_cell_can_be_overridden_and_reset() {
    let project = Project::starter();
    project.ok(&["set", "xp(2)=500", "monsters.wolf.fight_hp=1"]);
    assert_eq!(project.value("[xp.total(3), monsters.wolf.hits_to_kill]"), json!([600, 1]));
    project.ok(&["set", "xp(2)=", "monsters.wolf.fight_hp="]);
    assert_eq!(project.value("[xp.total(3), monsters.wolf.hits_to_kill]"), json!([212, 4]));
}

#[test]
fn removing_what_is_in_use_lists_its_users() {
    let project = Project::starter();
    mentions(&project.refused(&["remove", "monster_hp_scale"]), &["monsters.fight_hp", "--force"]);
    mentions(
        &project.ok(&["remove", "monster_hp_scale", "--force"]).err,
        &["monsters.fight_hp is now in error"],
    );
    project.ok(&["undo"]);
    project.ok(&["remove", "monsters.dragon"]);
    assert_eq!(project.value("count(monsters)"), 19);
    let labels = project.json(&["history"], 0)["steps"].clone();
    assert_eq!(
        (labels.as_array().unwrap().len(), &labels[0]["label"]),
        (1, &json!("Delete the row Elder Dragon"))
    );
}

#[test]
fn writers_at_once_wait_for_one_another() {
    let project = Project::bestiary();
    let add = |n| {
        project.command(&["add", "game.prumo", "row", &format!("monsters.m{n}"), "hp=100"]).spawn().unwrap()
    };
    let writers: Vec<_> = (0..8).map(add).collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert_eq!(project.value("sum(m.hp for m in monsters)"), 235 + 800);
}

#[test]
fn a_new_row_keeps_its_key_apart_from_its_name_cell() {
    let project = Project::bestiary();
    project.ok(&["add", "column", "monsters.name", "type=text"]);
    project.ok(&["add", "row", "monsters.rat", "name=Coal Rat"]);
    assert_eq!(project.value("monsters.rat.name"), "Coal Rat");
}
