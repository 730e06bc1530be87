use serde_json::json;

use crate::project::{Project, mentions};

/// The bestiary with a computed column, a curve of 100 XP a level at 10 a minute, a target, and a snapshot.
fn reviewed() -> Project {
    let project = Project::bestiary();
    project.ok(&["add", "constant", "scale", "value=2"]);
    project.ok(&["add", "column", "monsters.big", "formula=hp * scale"]);
    project.ok(&["add", "curve", "xp", "preset=linear", "step=0", "end_level=13", "xp_per_minute=10"]);
    project.ok(&["add", "target", "Wolf bulk", "formula=monsters.wolf.big", "min=70", "max=90", "unit=HP"]);
    project.ok(&["snapshot", "take", "Build 1", "--note", "First playable"]);
    project
}

fn report(project: &Project, flags: &[&str]) -> String {
    project.ok(&[&["report", "-o", "report.html"], flags].concat());
    String::from_utf8(project.read("report.html")).unwrap()
}

#[test]
fn a_snapshot_is_restored_whole_or_in_part_and_that_can_be_undone() {
    let project = reviewed();
    project.ok(&["set", "monsters.wolf.hp=50", "monsters.bear.hp=1", "scale=3"]);
    let values = || project.value("[monsters.wolf.hp, monsters.bear.hp, scale]");

    project.ok(&["snapshot", "restore", "Build 1", "monsters.wolf.hp"]);
    assert_eq!(values(), json!([40, 1, 3]));
    project.ok(&["snapshot", "restore", "build 1"]);
    assert_eq!(values(), json!([40, 120, 2]));
    assert_eq!(project.json(&["undo"], 0)["step"], "Restore Build 1");
    assert_eq!(values(), json!([40, 1, 3]));

    mentions(&project.refused(&["snapshot", "restore", "Build 2"]), &["Did you mean Build 1?"]);
    mentions(&project.refused(&["snapshot", "take", "BUILD 1"]), &["already a snapshot"]);
}

#[test]
fn a_variant_is_tried_without_storing_and_follows_a_rename() {
    let project = reviewed();
    project.ok(&["variant", "set", "Hard", "scale=3", "monsters.wolf.hp=50"]);
    project.ok(&["set", "scale.name=factor"]);
    let before = project.read("game.prumo");

    let big =
        |flags: &[&str]| project.json(&[&["eval", "monsters.wolf.big"], flags].concat(), 0)["value"].take();
    assert_eq!(
        [big(&[]), big(&["--variant", "hard"]), big(&["--variant", "Hard", "--set", "factor=4"])],
        [80, 150, 200]
    );
    assert_eq!(project.run(&["check", "--variant", "Hard"]).status, 1);
    mentions(&project.ok(&["export", "monsters", "--format", "csv", "--variant", "Hard"]).out, &["wolf,50"]);
    assert!(project.read("game.prumo") == before);
    assert_eq!(
        project.json(&["variant", "list"], 0)["variants"][0]["set"],
        json!({"factor": "3", "monsters.wolf.hp": "50"})
    );
    mentions(&project.refused(&["variant", "set", "Hard", "monsters.wolf.hp=lots"]), &["monsters.wolf.hp"]);

    project.ok(&["remove", "monsters.wolf", "--force"]);
    mentions(&project.ok(&["variant", "apply", "Hard"]).err, &["skips 1 value"]);
    assert_eq!(project.value("monsters.bear.big"), 360);
}

#[test]
fn patch_notes_hold_what_players_would_notice() {
    let project = reviewed();
    project.ok(&["set", "monsters.wolf.hp=48", "monsters.wolf.kind=*pack*", "xp.base=150", "xp.note=Ours"]);
    project.ok(&["set", "`Wolf bulk`.max=100", "xp.folder=Pacing", "monsters.folder=Foes"]);
    project.ok(&["add", "table", "playtests", "observed=true"]);
    let notes = "# Changes since Build 1

## Monsters

- **wolf**: hp 40 → 48 (+20%), kind beast → \\*pack\\*

## XP

- Base 100 → 150 (+50%)

## As a result

- **XP**. Rises at all 13 levels, by 50%.
- **Monsters: big**. Rises for wolf, by 20%.
";
    assert_eq!(project.ok(&["patch-notes", "--against", "Build 1"]).out, notes);
}

#[test]
fn patch_notes_give_values_names_and_units_as_players_know_them() {
    let project = Project::starter();
    project.ok(&["add", "column", "monsters.bounty", "formula=level * 10", "unit=gold"]);
    project.ok(&["set", "monsters.wolf.level=3", "monsters.boar.level=5", "monsters.boar.bounty=70"]);
    project.ok(&["snapshot", "take", "Before"]);
    project.ok(&["set", "monsters.wolf.bounty=45", "monsters.boar.bounty==20 * 4", "drops[2].chance=35%"]);
    project.ok(&["set", "hero_attack_interval=3", "monsters.slime.id=blob"]);
    project.ok(&["set", "personas.casual.session_minutes=25", "xp.bonus_multiplier=2"]);
    let notes = project.ok(&["patch-notes", "--against", "Before"]).out;
    mentions(
        &notes,
        &[
            "**Wolf**: bounty 30 gold → 45 gold (+50%)",
            "bounty 70 gold → 80 gold (+14%)",
            "**Wolf, Pelt**: chance 50% → 35% (−30%)",
            "1.5 s → 3 s (+100%)",
        ],
    );
    for unseen in ["Casual", "Bonus", "play time", "blob"] {
        assert!(!notes.contains(unseen), "{unseen} in {notes}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows does not read TZ")]
fn a_report_begins_with_what_changed_and_is_dated_in_local_time() {
    let project = reviewed();
    project.ok(&["set", "monsters.wolf.hp=48"]);
    let page = report(&project, &["--against", "Build 1"]);
    mentions(page.split("</section>").next().unwrap(), &["Monsters, wolf: hp 40 → 48 (+20%)"]);

    // These clocks are 26 hours apart, so their dates always differ.
    let [east, west] = ["<+14>-14", "<-12>12"].map(|zone| {
        let arguments = ["report", "game.prumo", "-o", "report.html"];
        assert!(project.command(&arguments).env("TZ", zone).output().unwrap().status.success());
        let page = String::from_utf8(project.read("report.html")).unwrap();
        page.split_once("Balance report · ").unwrap().1[..10].to_owned()
    });
    assert!(east > west, "{east} and {west}");
}

#[test]
fn playtests_are_appended_shown_with_their_size_and_never_exported() {
    let project = reviewed();
    project.write("may.csv", "player,date,hours\nana,2026-05-01,1\nbo,2026-05-01,2.5\n");
    project.write("june.csv", "player,date,hours\nana,2026-06-01,4\nbo,2026-05-01,2.5\n");
    project.ok(&["import", "may.csv", "--name", "playtests"]);
    project.ok(&["set", "playtests.observed=true"]);
    for _ in 0..2 {
        project.ok(&["import", "june.csv", "--name", "playtests"]);
    }
    assert_eq!(project.value("[p.hours for p in playtests]"), json!([1, 2.5, 4]));

    let observed = "observed=[p.hours for p in playtests]";
    project.ok(&["add", "target", "The end", "formula=xp.hours_to(13)", "max=2.25", "unit=h", observed]);
    let finding = "Playtests show 2.5 h (the median of 3 observations): 0.25 h over the goal.";
    mentions(
        &report(&project, &[]),
        &["Reaching level 13 takes 2 h, estimated from the XP rate. The goal is at most 2.25 h.", finding],
    );

    // 1,200 XP in 150 minutes.
    let fitted = project.json(&["solve", "--vary", "xp.xp_per_minute", "--fit", "The end"], 0);
    assert!((fitted["values"]["xp.xp_per_minute"].as_f64().unwrap() - 8.0).abs() < 0.05, "{fitted}");
    mentions(&project.refused(&["solve", "--vary", "scale", "--fit", "Wolf bulk"]), &["no playtest data"]);

    assert!(!project.ok(&["export", "--format", "json"]).out.contains("playtests"));
    project.ok(&["snapshot", "restore", "Build 1"]);
    assert_eq!(project.value("count(playtests)"), 3);
}

#[test]
fn playtest_lines_without_a_date_get_one_and_only_that_days_rows_count_as_repeats() {
    let project = Project::empty();
    project.write("boss.csv", "won\ntrue\ntrue\nfalse\n");
    for day in ["2026-05-01", "2026-05-08", "2026-05-08"] {
        project.ok(&["import", "boss.csv", "--played-on", day]);
    }
    let days = || project.value(r#"[p.played_on - date("2026-05-01") for p in boss]"#);
    assert_eq!(days(), json!([0, 0, 0, 7, 7, 7]));
    mentions(&project.ok(&["import", "boss.csv"]).err, &["Skipped 3 lines", "give its date (--played-on)"]);
    mentions(&project.refused(&["import", "boss.csv", "--played-on", "May"]), &["such as 2026-03-01"]);

    project.write("boss.csv", "won\nfalse\nfalse\nfalse\n");
    mentions(&project.ok(&["import", "boss.csv"]).err, &["gains 1 row, dated 2"]);
    assert_eq!(project.value("count(p for p in boss if not is_blank(p.played_on))"), 7);
}

#[test]
fn the_report_says_what_changed_since_the_latest_snapshot_and_keeps_text_as_text() {
    let project = reviewed();
    project.ok(&["set", "monsters.wolf.hp=50"]);
    project.ok(&["comment", "add", "monsters.wolf", "<img src=x> Too strong?", "--by", "QA"]);
    project.ok(&["snapshot", "mark", "Build 1", "needs-work", "--by", "Production"]);
    let page = report(&project, &[]);
    mentions(
        &page,
        &[
            "Wolf bulk: 100 HP. That is 10 HP over the goal of 70 to 90 HP.",
            "1 change typed in, and 1 of 1 target moved. “Wolf bulk” no longer holds.",
            "&lt;img src=x&gt; Too strong?",
            "Needs work (Production)",
        ],
    );
    assert!(!page.contains("<img") && !page.contains("<script"));

    let before = project.read("game.prumo");
    mentions(
        &report(&project, &["--set", "scale=1.6"]),
        &["what-ifs that are not stored", "“Wolf bulk” now holds."],
    );
    assert!(project.read("game.prumo") == before);
    mentions(&project.refused(&["report", "-o", "game.prumo"]), &["the project itself"]);
    mentions(
        &project.refused(&["report", "-o", "r.html", "--against", "Bild 1"]),
        &["Did you mean Build 1?"],
    );
}

#[test]
fn a_merge_keeps_a_new_snapshot_whose_parts_the_other_side_deleted() {
    let project = reviewed();
    for copy in ["base.prumo", "theirs.prumo"] {
        project.write(copy, project.read("game.prumo"));
    }
    project.ok(&["snapshot", "remove", "Build 1"]);
    project.ok(&["set", "monsters.wolf.hp=1"]);
    assert_eq!(project.raw(&["snapshot", "take", "theirs.prumo", "Build 2"]).status, 0);
    assert_eq!(project.raw(&["merge", "base.prumo", "game.prumo", "theirs.prumo"]).status, 0);
    project.ok(&["snapshot", "restore", "Build 2"]);
    assert_eq!(project.value("monsters.wolf.hp"), 40);
}

/// The hero wins by striking first, which is a toss, and landing the blow, with the chance `aim`.
fn with_a_coin_toss() -> Project {
    let project = Project::empty();
    project.write("units.csv", "id,hp,attack_interval\nhero,1,1\nfoe,1,1.5\n");
    project.ok(&["import", "units.csv"]);
    project.ok(&["add", "constant", "aim", "value=0.5"]);
    let hit = "hit=if(attacker.id == \"foe\" or chance(aim), 1, 0)";
    project.ok(&[
        "add",
        "scenario",
        "toss",
        "allies=units.hero",
        "enemies=units.foe",
        hit,
        "runs=4000",
        "seed=7",
    ]);
    project.ok(&["add", "target", "Wins", "formula=toss.win_rate", "min=0.1", "unit=%"]);
    project.ok(&["snapshot", "take", "Build 1"]);
    project
}

#[test]
fn noise_is_called_noise_and_pairing_finds_a_change_smaller_than_it() {
    let project = with_a_coin_toss();
    let reseeded = report(&project, &["--set", "toss.seed=8"]);
    mentions(
        &reseeded,
        &[
            "no target clearly moved. The change in 1 target is too small to tell at this many runs.",
            "<td>4,000</td><td>8</td>",
        ],
    );

    // Each side's own interval is ±1.3 points. Paired, the difference is 1 ± 1.96 × √(0.01 × 0.99 / 4000) = 0.3.
    let page = report(&project, &["--set", "aim=0.52"]);
    let finding = page.split("Up ").nth(1).unwrap();
    let numbers: Vec<f64> = finding.split(' ').take(7).filter_map(|word| word.parse().ok()).collect();
    assert!((0.5..1.5).contains(&numbers[0]) && (0.1..0.6).contains(&numbers[1]), "{numbers:?}");
    mentions(&page, &["1 of 1 target moved.", "From 4,000 simulated runs; likely"]);
}

#[test]
fn a_row_is_restored_with_its_child_rows_and_a_cell_in_todays_names() {
    let project = Project::starter();
    let drops = || project.value("[d.chance for d in drops if d.monster == monsters.wolf]");
    project.ok(&["snapshot", "take", "old"]);
    project.ok(&["remove", "monsters.wolf", "--force"]);
    project.ok(&["set", "materials.pelt.id=fur", "drops[5].material=ruby"]);
    project.ok(&["snapshot", "restore", "old", "monsters.wolf", "drops[5].material"]);
    assert_eq!(drops(), json!([0.5, 0.05]));
    assert_eq!(project.value("[drops[2].material.id, drops[5].material.id]"), json!(["fur", "fur"]));

    project.ok(&["set", "drops[2].chance=1%"]);
    project.ok(&["add", "row", "drops.`99`", "monster=wolf"]);
    project.ok(&["snapshot", "restore", "old", "monsters.wolf"]);
    assert_eq!(drops(), json!([0.5, 0.05]));
}

#[test]
fn restoring_everything_leaves_playtests_tied_to_their_targets() {
    let project = reviewed();
    project.ok(&["set", "`Wolf bulk`.observed=[70, 80]", "`Wolf bulk`.max=95"]);
    project.ok(&["snapshot", "restore", "Build 1"]);
    let text = project.raw(&["git", "text", "game.prumo"]).out;
    mentions(&text, &["observed = [70, 80]", "max = 90"]);
}

#[test]
fn after_a_merge_the_last_snapshot_is_the_latest() {
    let project = reviewed();
    for copy in ["base.prumo", "theirs.prumo"] {
        project.write(copy, project.read("game.prumo"));
    }
    assert_eq!(project.raw(&["snapshot", "take", "theirs.prumo", "Earlier"]).status, 0);
    // Times are in whole seconds.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    project.ok(&["snapshot", "take", "Later"]);
    assert_eq!(project.raw(&["merge", "base.prumo", "game.prumo", "theirs.prumo"]).status, 0);
    let listed = project.json(&["snapshot", "list"], 0);
    let names: Vec<_> = listed["snapshots"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Build 1", "Earlier", "Later"]);
}

#[test]
fn a_table_is_restored_with_the_child_rows_of_rows_that_come_or_go() {
    let project = Project::starter();
    let chances = || project.value("[d.chance for d in drops]");
    let before = chances();
    project.ok(&["snapshot", "take", "old"]);
    project.ok(&["remove", "monsters.wolf", "--force"]);
    project.ok(&["add", "row", "monsters.newt"]);
    project.ok(&["add", "row", "drops.`99`", "monster=newt", "chance=1%"]);
    project.ok(&["snapshot", "restore", "old", "monsters"]);
    assert_eq!(chances(), before);
}

#[test]
fn parts_are_restored_by_todays_names() {
    let project = Project::bestiary();
    project.ok(&["snapshot", "take", "old"]);
    project.ok(&["remove", "monsters.bear"]);
    project.ok(&[
        "set",
        "monsters.wolf.hp=1",
        "monsters.wolf.id=hound",
        "monsters.hp.name=life",
        "monsters.name=foes",
    ]);
    project.ok(&["snapshot", "restore", "old", "foes.hound.life", "foes.bear"]);
    assert_eq!(project.value("[foes.hound.life, foes.bear.life]"), json!([40, 120]));
}
