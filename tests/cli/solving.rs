use serde_json::json;

use crate::project::{Project, mentions};

#[test]
fn a_goal_is_met_and_only_stored_on_request() {
    let project = Project::bestiary();
    let solved = project
        .json(&["solve", "--vary", "monsters.wolf.hp", "--goal", "sum(m.hp for m in monsters) = 300"], 0);
    assert_eq!(solved["values"]["monsters.wolf.hp"], 105.0);
    assert_eq!(project.value("monsters.wolf.hp"), 40);
}

#[test]
fn an_unreachable_goal_gives_the_nearest_value_and_stores_nothing() {
    let project = Project::bestiary();
    let solved = project.json(
        &["solve", "--vary", "monsters.wolf.hp=1..50", "--goal", "monsters.wolf.hp = 80", "--apply"],
        1,
    );
    assert_eq!((&solved["solved"], &solved["values"]["monsters.wolf.hp"]), (&false.into(), &50.0.into()));
    assert_eq!(project.value("monsters.wolf.hp"), 40);
}

#[test]
fn a_goal_beyond_a_lost_fight_says_so() {
    let project = Project::bestiary();
    project.ok(&["set", "monsters.bear.hp=20"]);
    project.ok(&[
        "add",
        "scenario",
        "brawl",
        "allies=monsters.wolf",
        "enemies=monsters.bear",
        "hit=10",
        "ties=listed",
    ]);
    // The wolf falls to the fourth blow, so no fight that it wins lasts longer.
    let solved =
        project.json(&["solve", "--vary", "monsters.bear.hp", "--goal", "brawl.time_to_kill = 9"], 1);
    assert_eq!(solved["goals"][0]["value"], 4.0);
    mentions(
        solved["obstacles"][0].as_str().unwrap(),
        &["comes no nearer", "the allies win none of the fights"],
    );
}

#[test]
fn without_a_goal_the_stored_targets_are_met() {
    let project = Project::starter();
    project.ok(&["set", "monster_hp_scale=1.8"]);
    project.json(&["check"], 1);
    project.json(&["solve", "--vary", "monster_hp_scale", "--apply"], 0);
    project.json(&["check"], 0);
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    let project = Project::bestiary();
    for (vary, goal, word) in [
        ("monsters.wolf.kind", "1 = 1", "not a typed-in number"),
        ("monsters.wolf.hp=9..1", "1 = 1", "not a range"),
        ("monsters.wolf.hp", "monsters.wolf.hp", "not a goal"),
        ("monsters.wolf.hp", "monstrs = 1", "monsters"),
    ] {
        mentions(&project.refused(&["solve", "--vary", vary, "--goal", goal]), &[word]);
    }
    mentions(&project.refused(&["solve", "--vary", "monsters.wolf.hp"]), &["no targets"]);
}

#[test]
fn two_settings_meet_two_goals() {
    let project = Project::empty();
    project.ok(&["add", "curve", "xp", "preset=linear", "xp_per_minute=10"]);
    // Level 1 takes the base, and level 2 a step more.
    let goals = ["--goal", "xp.minutes_in(1) = 30", "--goal", "xp.hours_to(3) * 60 = 100"];
    let solved =
        project.json(&[&["solve", "--vary", "xp.base", "--vary", "xp.step"], &goals[..]].concat(), 0);
    assert_eq!(solved["values"], json!({"xp.base": 300.0, "xp.step": 400.0}));
}

#[test]
fn a_column_is_solved_row_by_row_in_steps_and_stored_as_one_step() {
    let project = Project::bestiary();
    project.ok(&["add", "target", "hits", "table=monsters", "formula=hp / 11", "min=4.8", "max=5.3"]);
    project.ok(&["add", "target", "other", "formula=0", "min=1"]);
    project.json(&["solve", "--vary", "monsters.hp=..:5", "--target", "hits", "--apply"], 0);
    assert_eq!(project.value("[m.hp for m in monsters]"), json!([55, 55, 55]));
    project.ok(&["undo"]);
    assert_eq!(project.value("[m.hp for m in monsters]"), json!([40, 120, 75]));
}

#[test]
fn a_scaled_column_keeps_its_proportions() {
    let solved = Project::bestiary()
        .json(&["solve", "--scale", "monsters.hp", "--goal", "sum(m.hp for m in monsters) = 470"], 0);
    let wanted = json!({"monsters.wolf.hp": 80.0, "monsters.bear.hp": 240.0, "monsters.ghoul.hp": 150.0});
    assert_eq!(solved["values"], wanted);
}

#[test]
fn the_range_that_binds_and_the_goals_that_conflict_are_named() {
    let project = Project::bestiary();
    let ran = project.run(&["solve", "--vary", "monsters.wolf.hp=1..50", "--goal", "monsters.wolf.hp = 80"]);
    mentions(&ran.err, &["needs monsters.wolf.hp above 50", "Not solved"]);
    let goals = ["--goal", "monsters.wolf.hp = 80", "--goal", "2 * monsters.wolf.hp = 80"];
    let ran = project.run(&[&["solve", "--vary", "monsters.wolf.hp"], &goals[..]].concat());
    mentions(&ran.err, &["“monsters.wolf.hp” conflicts with “2 * monsters.wolf.hp”"]);
    mentions(
        &project.refused(&[
            "solve",
            "--vary",
            "monsters.hp",
            "--vary",
            "monsters.wolf.hp",
            goals[0],
            goals[1],
        ]),
        &["twice"],
    );
}

#[test]
fn a_sweep_has_at_most_10_201_points() {
    let sweep = ["sweep", "monsters.wolf.hp", "--vary", "monsters.wolf.hp=1..9", "--points", "10202"];
    mentions(&Project::bestiary().refused(&sweep), &["at most 10,201 points"]);
}

#[test]
fn a_sweep_lists_every_point_and_exports() {
    let project = Project::bestiary();
    let sweep =
        ["sweep", "-monsters.wolf.hp / min(1, monsters.bear.hp)", "--vary", "monsters.wolf.hp=10..30:10"];
    let csv = project.ok(&[&sweep[..], &["-o", "-"]].concat()).out;
    assert_eq!(
        csv,
        "monsters.wolf.hp,\"'-monsters.wolf.hp / min(1, monsters.bear.hp)\"\n10,-10\n20,-20\n30,-30\n"
    );
    let grid = [&sweep[..], &["--vary", "monsters.bear.hp=0..1:1"]].concat();
    let points = project.json(&grid, 0)["points"].take();
    assert_eq!((&points[0]["value"], &points[4]["value"]), (&json!(null), &json!(-20.0)));
    assert_eq!(points[4]["inputs"], json!({"monsters.wolf.hp": 20.0, "monsters.bear.hp": 1.0}));
    project.ok(&[&grid[..], &["-o", "map.png"]].concat());
    assert!(project.read("map.png").starts_with(b"\x89PNG"));
    mentions(&project.refused(&[&sweep[..], &["--points", "99999"]].concat()), &["at most"]);
}
