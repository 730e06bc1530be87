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
        &["No values that were tried bring", "the allies win none of the fights"],
    );
}

#[test]
fn a_goal_that_only_a_timeout_or_an_estimate_meets_is_not_solved() {
    let project = Project::bestiary();
    project.ok(&["set", "monsters.wolf.hp=1000000", "monsters.bear.hp=12000"]);
    project.ok(&["add", "scenario", "raid", "allies=monsters.wolf", "enemies=monsters.bear", "hit=10"]);
    let ran = project.run(&["solve", "--vary", "monsters.bear.hp=9000..", "--goal", "raid.seconds = 600"]);
    mentions(&ran.err, &["time limit", "Not solved"]);
    let goal = "expected(sqrt(uniform(0, 1))) * monsters.bear.hp = 2000";
    mentions(
        &project.run(&["solve", "--vary", "monsters.bear.hp", "--goal", goal]).err,
        &["estimate", "Not solved"],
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
fn the_range_that_binds_and_the_goals_not_met_together_are_named() {
    let project = Project::bestiary();
    let ran = project.run(&["solve", "--vary", "monsters.wolf.hp=1..50", "--goal", "monsters.wolf.hp = 80"]);
    mentions(&ran.err, &["monsters.wolf.hp at 50, the top of its range", "Not solved"]);
    let goals = ["--goal", "monsters.wolf.hp = 80", "--goal", "2 * monsters.wolf.hp = 80"];
    let ran = project.run(&[&["solve", "--vary", "monsters.wolf.hp"], &goals[..]].concat());
    mentions(
        &ran.err,
        &["No values were found that meet “monsters.wolf.hp” together with “2 * monsters.wolf.hp”"],
    );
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
fn a_column_of_whole_numbers_stays_whole_unless_a_step_says_otherwise() {
    let project = Project::bestiary();
    project.ok(&["set", "monsters.wolf.hp=4"]);
    let wolf = |flag, vary, goal, status| {
        project.json(&["solve", flag, vary, "--goal", goal], status)["values"]["monsters.wolf.hp"].take()
    };
    assert_eq!(wolf("--scale", "monsters.hp", "monsters.bear.hp = 160", 0), 5.0);
    assert_eq!(wolf("--vary", "monsters.hp=..:0.5", "monsters.wolf.hp = 7.5", 0), 7.5);
    let ran = project.run(&["solve", "--vary", "monsters.hp", "--goal", "monsters.wolf.hp = 7.5"]);
    mentions(&ran.err, &["a smaller step than the 1 of monsters.wolf.hp", "Not solved"]);
}

#[test]
fn the_fewest_changes_and_just_inside_can_be_chosen() {
    let project = Project::bestiary();
    project.ok(&["add", "target", "total", "formula=sum(m.hp for m in monsters)", "min=300", "max=400"]);
    // The bear's 120 of 235 is the one that needs the smallest share of itself.
    for (aim, bear) in [("middle", 235.0), ("inside", 185.0)] {
        let solved = project.json(&["solve", "--vary", "monsters.hp", "--change", "fewest", "--aim", aim], 0);
        let values = &solved["values"];
        assert_eq!([&values["monsters.wolf.hp"], &values["monsters.ghoul.hp"]], [40.0, 75.0]);
        assert!((0.0..=5.0).contains(&(values["monsters.bear.hp"].as_f64().unwrap() - bear)), "{values}");
    }
}

#[test]
fn twelve_duellists_are_evened_out_without_chasing_their_shared_luck() {
    let project = Project::empty();
    let hp = [100, 120, 85, 140, 95, 110, 70, 130, 105, 90, 150, 80];
    let attack = [20, 19, 21, 18, 24, 16, 25, 20, 17, 26, 15, 22];
    let rows: Vec<String> = (0..12).map(|at| format!("d{at},{},{}\n", hp[at], attack[at])).collect();
    project.write("d.csv", format!("id,hp,attack\n{}", rows.concat()));
    project.ok(&["import", "d.csv"]);
    let duel =
        ["allies=d.d0", "enemies=d.d1", "ties=random", "runs=400", "hit=attacker.attack * uniform(0, 4)"];
    project.ok(&[&["add", "scenario", "duel"], &duel[..]].concat());
    let formula = "formula=mean(duel.with(this).against(o).win_rate for o in d if o != this)";
    project.ok(&["add", "target", "fair", "table=d", formula, "min=47%", "max=53%"]);

    let solved = project.json(&["solve", "--vary", "d.hp"], 0);
    assert_eq!(solved["confirmed"], true);
    // Two are even when their HP over their foe's attack is the same, which HP × attack = 2,070 does for all.
    // That is the geometric mean, and takes 13.8% on average.
    let new = |at: usize| solved["values"][format!("d.d{at}.hp")].as_f64().unwrap();
    let change = (0..12).map(|at| (new(at) / f64::from(hp[at]) - 1.0).abs()).sum::<f64>() / 12.0;
    assert!(change < 0.15 && (0..12).all(|at| new(at).fract() == 0.0), "{change}: {}", solved["values"]);
}

#[test]
fn a_sweep_follows_its_step_from_its_lower_end() {
    let project = Project::bestiary();
    let values = |range: &str| {
        let vary = format!("monsters.wolf.hp={range}");
        let points = project.json(&["sweep", "monsters.wolf.hp", "--vary", &vary], 0)["points"].take();
        points.as_array().unwrap().iter().map(|point| point["value"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(values("1..11:3"), [1.0, 4.0, 7.0, 10.0]);
    assert_eq!(values("-0.3..0.1:0.1"), [-0.3, -0.2, -0.1, 0.0, 0.1]);
    // Half of 40 to each side.
    assert_eq!(values("..:15"), [30.0, 45.0, 60.0]);
    mentions(&project.refused(&["sweep", "1", "--vary", "monsters.wolf.hp=1..1e9:1"]), &["at most 10,201"]);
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

#[test]
fn the_fewest_changes_are_one_shared_cell_rather_than_one_in_each_row() {
    let project = Project::empty();
    project.write("fauna.csv", "id,air\neel,95\nshark,200\n");
    project.write("divers.csv", "id,harpoon\nmara,10\n");
    project.ok(&["import", "fauna.csv"]);
    project.ok(&["import", "divers.csv"]);
    project.ok(&[
        "add",
        "target",
        "stabs",
        "table=fauna",
        "formula=ceil(air / divers.mara.harpoon)",
        "min=3",
        "max=6",
    ]);
    let solve = ["solve", "--vary", "fauna.air", "--vary", "divers.mara.harpoon", "--change", "fewest"];
    let values = project.json(&solve, 0)["values"].take();
    assert_eq!([&values["fauna.eel.air"], &values["fauna.shark.air"]], [95.0, 200.0]);
    assert!((33.4..47.5).contains(&values["divers.mara.harpoon"].as_f64().unwrap()), "{values}");

    let scaled = ["solve", "--scale", "fauna.air", "--vary", "divers.mara.harpoon", "--change", "fewest"];
    let values = project.json(&scaled, 0)["values"].take();
    assert!(values["fauna.shark.air"].as_f64().is_none_or(|air| air == 200.0), "{values}");
}
