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
