use crate::project::{Project, mentions};

#[test]
fn a_file_that_is_not_a_sound_project_is_named_and_left_alone() {
    let project = Project::starter();
    let whole = project.read("game.prumo");
    let database = |name: &str, sql: &str| {
        rusqlite::Connection::open(project.path(name)).unwrap().execute_batch(sql).unwrap()
    };
    project.write("text.prumo", "hello");
    project.write("empty.prumo", "");
    project.write("cut.prumo", &whole[..whole.len() / 2]);
    database("foreign.prumo", "CREATE TABLE notes (text)");
    project.write("newer.prumo", &whole);
    database("newer.prumo", "PRAGMA user_version = 99");
    project.write("garbled.prumo", &whole);
    database("garbled.prumo", "UPDATE records SET fields = '{' WHERE kind = 'rule'");

    for (name, cause) in [
        ("text.prumo", "not a Prumo project"),
        ("empty.prumo", "not a Prumo project"),
        ("foreign.prumo", "not a Prumo project"),
        ("cut.prumo", "damaged"),
        ("garbled.prumo", "damaged"),
        ("newer.prumo", "newer Prumo"),
    ] {
        let before = project.read(name);
        let (set, new) = (project.raw(&["set", name, "crit_damage=2"]), project.raw(&["new", name]));
        assert_eq!((set.status, new.status), (2, 2));
        mentions(&set.err, &[name, cause]);
        assert!(project.read(name) == before, "{name} was changed");
    }
    mentions(&project.raw(&["list", "missing.prumo"]).err, &["missing.prumo", "no such file"]);
    assert!(!project.path("missing.prumo").exists());
}

#[test]
fn an_export_never_replaces_the_project() {
    mentions(
        &Project::starter().refused(&["export", "xp", "--format", "csv", "-o", "./game.prumo"]),
        &["the project itself"],
    );
}

#[test]
fn a_curve_that_overflows_is_not_imported() {
    let project = Project::empty();
    project.write("xp.json", r#"{"mode": "preset", "preset": "exponential", "startLevel": 1, "endLevel": 400, "params": {"base": 1, "growth": 10}}"#);
    mentions(&project.refused(&["import", "xp.json", "--name", "xp"]), &["xp.json", "xp(310)", "Overflow"]);
}

#[test]
fn the_text_form_goes_out_and_comes_back() {
    let project = Project::starter();
    project.ok(&["unpack", "text"]);
    let monsters = String::from_utf8(project.read("text/tables/monsters.toml")).unwrap();
    project.write("text/tables/monsters.toml", monsters.replacen("cells.hp = 30", "cells.hp = 31", 1));

    assert_eq!(project.raw(&["pack", "text", "game.prumo"]).status, 2);
    assert_eq!(project.raw(&["pack", "text", "copy.prumo"]).status, 0);
    assert_eq!(project.raw(&["eval", "copy.prumo", "monsters.rat.fight_hp"]).out, "31\n");

    assert_eq!(project.raw(&["pack", "text", "game.prumo", "--replace"]).status, 0);
    assert_eq!(project.value("monsters.rat.fight_hp"), 31);
    project.ok(&["undo"]);
    assert_eq!(project.value("monsters.rat.fight_hp"), 30);
}

#[test]
fn unpack_keeps_out_of_other_peoples_folders() {
    let project = Project::starter();
    mentions(&project.refused(&["unpack", "."]), &["holds other files"]);
    project.ok(&["unpack", "text"]);
    project.write("text/README.md", "ours");
    project.ok(&["set", "hero_hp.name=hero_health"]);
    project.ok(&["unpack", "text"]);
    let exists = |path| project.path(path).exists();
    assert_eq!(
        (
            exists("text/curves/hero_hp.toml"),
            exists("text/curves/hero_health.toml"),
            exists("text/README.md")
        ),
        (false, true, true)
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn bash_completes_commands_and_flags() {
    let project = Project::empty();
    project.write("prumo.bash", project.raw(&["completions", "bash"]).out);
    let completed = |words: &str| {
        let script = format!(
            "source prumo.bash; COMP_WORDS=(prumo {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _prumo prumo ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[*]}}"
        );
        std::process::Command::new("bash")
            .args(["-c", &script])
            .current_dir(project.path(""))
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(completed("sol"), b"solve\n");
    assert_eq!(completed("solve game.prumo --go"), b"--goal\n");
}
