//! Every later version must open this file whole. It is never made again: a new format gets a fixture of its own.

use serde_json::{Value, json};

use crate::project::{Project, mentions};

const FILE: &[u8] = include_bytes!("../fixtures/format-1.prumo");

fn fixture() -> Project {
    let project = Project::empty();
    project.write("game.prumo", FILE);
    project
}

#[track_caller]
fn assert_holds(project: &Project, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(project.value(condition), true, "{condition}");
    }
}

fn fields(list: &Value, names: &[&str]) -> Value {
    let pick = |item: &Value| names.iter().map(|name| item[name].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(pick).collect()
}

#[test]
fn a_project_of_format_1_has_its_values_and_results() {
    let project = fixture();
    assert_holds(
        &project,
        &[
            "toughness == 2 and half_scale == 1 and strike(10, 4) == 8",
            // It doubles from 100, and level 3 is overridden.
            "xp(1) == 100 and xp(3) == 450 and xp(4) == 800 and xp.minutes_in(2) == 20",
            "monsters.wolf.hp == 40 and monsters.wolf.tough_hp == 80 and monsters.wolf.crit == 0.15",
            "monsters.lich.hp == 200 and monsters.lich.tough_hp == 999 and monsters.lich.attack == 7.5",
            r#"monsters.wolf.note == "" and monsters.lich.note == "=1+1" and default(monsters.lich.crit, 7) == 7"#,
            r#"monsters.lich.boss and not monsters.wolf.boss and monsters.lich.kind == "undead""#,
            "monsters.wolf.rival.hp == 100 and monsters.wolf.growth(2) == 200 and monsters.wolf.rage(4) == 12",
            r#"contains(monsters.wolf.tags, "ice") and monsters.wolf.added - date("2026-02-01") == 28"#,
            "monsters.wolf.bite.max == 6 and monsters.wolf.gold.mean == 10 and monsters.wolf.respawn == 90",
            "sum(l.price for l in monsters.wolf.loot) == 11 and mean(p.minutes for p in playtests) == 15",
            // The knight strikes first and needs 8 hits, so takes 7 of 3.
            "duel.win_rate == 1 and duel.hp_left == 0.79 and pit.win_rate == 1",
            // Each side loses 10 a round, from 100 and 50.
            "siege.rounds == 5 and siege.attackers_left == 50",
            // 100 + 200 + 300 XP, at 100 in 6 minutes.
            "journey.hours == 0.6",
        ],
    );
    let check = project.json(&["check"], 1);
    assert_eq!(check["problems"], json!([]));
    assert_eq!(
        fields(&check["targets"], &["name", "status"]),
        json!([["Duel is won", "met"], ["Wolf is tough", "missed"]])
    );
    assert!(project.read("game.prumo") == FILE);
}

#[test]
fn a_project_of_format_1_has_its_snapshot_variant_comment_chart_and_profile() {
    let project = fixture();
    let listed = |kind: &str, names| fields(&project.json(&[kind, "list"], 0)[format!("{kind}s")], names);
    assert_eq!(
        listed("snapshot", &["name", "note", "approval", "reviewer"]),
        json!([["Build 1", "Before the playtest", "approved", "Lead"]])
    );
    assert_eq!(
        listed("comment", &["about", "author", "text"]),
        json!([["monsters.wolf", "Design", "Too weak?"]])
    );
    assert_eq!(
        project.ok(&["eval", "monsters.wolf.tough_hp + xp(2)", "--variant", "Hard mode"]).out,
        "420\n"
    );

    project.ok(&["report", "-o", "report.html"]);
    mentions(&String::from_utf8(project.read("report.html")).unwrap(), &["HP by attack", "Poção, 薬"]);
    project.ok(&["export", "--profile", "Game data"]);
    assert_eq!(std::fs::read_dir(project.path("export")).unwrap().count(), 2, "the data and its schema");

    project.ok(&["snapshot", "restore", "Build 1"]);
    assert_holds(
        &project,
        &["monsters.wolf.hp == 30 and monsters.rat.hp == 5 and scale == 2 and playtests.bo.minutes == 18"],
    );
}

#[test]
fn the_history_of_a_project_of_format_1_can_be_walked_both_ways() {
    let project = fixture();
    let everything = || project.ok(&["export", "--format", "json"]).out;
    project.ok(&["redo"]);
    assert_eq!(project.value("heroes.knight.attack"), 20);
    let newest = everything();

    (0..10).for_each(|_| drop(project.ok(&["undo"])));
    mentions(&project.refused(&["undo"]), &["nothing to undo"]);
    assert_holds(
        &project,
        &["monsters.wolf.tough_hp == 60 and monsters.rat.hp == 5 and scale == 2 and xp(3) == 400"],
    );
    assert_eq!(project.json(&["snapshot", "list"], 0)["snapshots"], json!([]));

    (0..10).for_each(|_| drop(project.ok(&["redo"])));
    assert_eq!(everything(), newest);
}
