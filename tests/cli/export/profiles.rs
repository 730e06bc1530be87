use serde_json::json;

use crate::project::{Project, mentions};

const RUN: [&str; 3] = ["export", "--profile", "game"];

fn with_profile() -> Project {
    let project = Project::bestiary();
    let choice =
        ["things=monsters", "columns=monsters.hp, monsters.kind", "options=keyed", "folder=data/balance"];
    project.ok(&[&["add", "profile", "game"], &choice[..]].concat());
    project
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn the_starter_has_a_profile_that_runs() {
    let project = Project::starter();
    assert_eq!(project.json(&["export", "--profile", "Game data"], 0)["warnings"], json!([]));
    let faults = project.read_by_python(&["schema", "export/balance.schema.json", "export/balance.json"]);
    assert_eq!((faults, &project.parsed("export/balance.json")["xp"][0]["value"]), (json!([]), &json!(100)));
}

#[test]
fn a_profile_outlives_renames_and_the_text_form_and_writes_beside_its_project() {
    let (project, copy) = (with_profile(), Project::empty());
    project.ok(&["set", "monsters.hp.name=health", "monsters.name=beasts"]);
    project.ok(&["unpack", "text"]);
    let file = copy.path("copy.prumo").display().to_string();
    assert_eq!(project.raw(&["pack", "text", &file]).status, 0);
    assert_eq!(
        project.raw(&["export", &file, "--profile", "game", "--set", "beasts.wolf.health=41"]).status,
        0
    );
    assert_eq!(copy.parsed("data/balance/beasts.json")["wolf"], json!({"health": 41, "kind": "beast"}));
}

#[test]
fn deleting_never_makes_a_profile_export_more() {
    let project = with_profile();
    project.ok(&["remove", "monsters.kind"]);
    project.ok(&RUN);
    assert_eq!(project.parsed("data/balance/monsters.json")["wolf"], json!({"hp": 40}));
    for last in ["monsters.hp", "monsters"] {
        project.ok(&["remove", last]);
        mentions(&project.refused(&RUN), &["game", "was deleted"]);
        project.ok(&["undo"]);
    }
    project.ok(&RUN);
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let project = with_profile();
    mentions(&project.refused(&["add", "profile", "p", "format=yaml"]), &["yaml", "unity"]);
    mentions(&project.refused(&["add", "profile", "p", "things=monster"]), &["monsters"]);
    mentions(&project.refused(&["set", "game.format=csv"]), &["keyed", "semicolons"]);
    mentions(&project.refused(&["export", "--profile", "monsters"]), &["not an export profile"]);
    project.ok(&["add", "profile", "twin", "things=monsters", "folder=data/../data/balance"]);
    mentions(&project.refused(&[&RUN[..], &["--profile", "twin"]].concat()), &["both write"]);
}

#[test]
fn a_profile_leaves_the_folder_only_if_allowed() {
    let (project, other) = (with_profile(), Project::empty());
    let outside = other.path("new").display().to_string();
    let beside = format!("../{}/new", other.path("").file_name().unwrap().display());
    for (folder, why) in [
        (".git/hooks", "hidden"),
        ("data/.config", "hidden"),
        (&outside, "outside"),
        (&beside.replace('/', "\\"), "outside"),
        (&format!("nothing/../{beside}"), "outside"),
    ] {
        project.ok(&["set", &format!("game.folder={folder}")]);
        mentions(&project.refused(&RUN), &[why, "--allow-outside"]);
    }
    assert_eq!(project.listing(""), ["game.prumo", "monsters.csv"]);
    assert_eq!(other.listing(""), ["game.prumo"]);
    project.ok(&[&RUN[..], &["--allow-outside"]].concat());
    assert_eq!(other.listing("new"), ["monsters.json"]);
}

#[cfg(unix)]
#[test]
fn links_lead_a_profile_nowhere_unasked_and_never_over_the_project() {
    use std::os::unix::fs::symlink;
    let (project, other) = (with_profile(), Project::empty());
    symlink(other.path(""), project.path("data")).unwrap();
    mentions(&project.refused(&RUN), &["outside"]);

    project.ok(&["set", "game.folder=."]);
    other.write("notes.txt", "mine");
    for target in [other.path("notes.txt"), other.path("missing.txt"), project.path("monsters.csv")] {
        symlink(target, project.path("monsters.json")).unwrap();
        mentions(&project.refused(&RUN), &["through a link"]);
        std::fs::remove_file(project.path("monsters.json")).unwrap();
    }
    assert_eq!((other.listing("").len(), other.text("notes.txt")), (2, "mine".to_owned()));

    symlink("game.prumo", project.path("monsters.json")).unwrap();
    mentions(&project.refused(&[&RUN[..], &["--allow-outside"]].concat()), &["the project itself"]);
}
