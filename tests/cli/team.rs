//! `diff`, `merge`, real git, and what `check` writes for a build server.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::project::{Project, Ran, mentions};

/// `base.prumo`, `theirs.prumo` and the project itself, each side with one `set`.
fn parted(ours: &[&str], theirs: &[&str]) -> Project {
    let project = Project::bestiary();
    project.ok(&["add", "constant", "a", "value=1"]);
    project.ok(&["add", "constant", "b", "value=2"]);
    project.ok(&["add", "target", "tough", "formula=monsters.wolf.hp", "max=45"]);
    for copy in ["base.prumo", "theirs.prumo"] {
        fs::copy(project.path("game.prumo"), project.path(copy)).unwrap();
    }
    project.ok(&[&["set"], ours].concat());
    assert_eq!(project.raw(&[&["set", "theirs.prumo"], theirs].concat()).status, 0);
    project
}

fn merge(project: &Project, flags: &[&str]) -> Ran {
    project.raw(&[&["merge", "base.prumo", "game.prumo", "theirs.prumo"], flags].concat())
}

fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn diff_lists_what_was_typed_and_then_the_targets() {
    let project = parted(&["monsters.wolf.hp=50", "monsters.ghoul.crit=7%"], &["a=1"]);
    assert_eq!(
        squeezed(&project.raw(&["diff", "base.prumo", "game.prumo"]).out),
        [
            "Change Where Before After",
            "changed monsters.wolf.hp 40 50",
            "changed monsters.ghoul.crit (blank) 7%",
            "",
            "Target Before After Wanted Status",
            "tough 40 50 at most 45 MISSED, was met",
        ]
    );
    let back = project.json(&["diff", "base.prumo"], 0);
    let change =
        json!({"change": "changed", "of": "row", "place": "monsters.ghoul.crit", "old": 0.07, "new": null});
    assert_eq!((&back["changes"][1], &back["targets"][0]["new"]["status"]), (&change, &json!("met")));
    mentions(&project.ok(&["diff", "game.prumo"]).out, &["Nothing was typed differently"]);
}

#[test]
fn a_merge_is_one_undo_step_and_writes_only_ours() {
    let project = parted(&["monsters.wolf.hp=41"], &["monsters.wolf.crit=9%", "a=5"]);
    let others = || [project.read("base.prumo"), project.read("theirs.prumo")];
    let before = others();
    assert_eq!(merge(&project, &[]).status, 0);
    assert_eq!(project.value("[monsters.wolf.hp, monsters.wolf.crit, a]"), json!([41, 0.09, 5]));
    mentions(&project.ok(&["undo"]).out, &["Merge theirs.prumo"]);
    assert_eq!(project.value("[monsters.wolf.hp, monsters.wolf.crit, a]"), json!([41, 0.05, 1]));
    assert!(others() == before);
}

#[test]
fn a_conflict_changes_nothing_until_a_side_is_preferred() {
    for (side, hp) in [("ours", 41), ("theirs", 42)] {
        let project = parted(&["monsters.wolf.hp=41"], &["monsters.wolf.hp=42", "a=5"]);
        let (before, ran) = (project.read("game.prumo"), merge(&project, &[]));
        assert_eq!((ran.status, squeezed(&ran.out)[1].as_str()), (1, "monsters.wolf.hp 40 41 42"));
        assert!(project.read("game.prumo") == before);
        assert_eq!(merge(&project, &["--prefer", side]).status, 0);
        assert_eq!(project.value("[monsters.wolf.hp, a]"), json!([hp, 5]));
    }
}

#[test]
fn a_merge_that_breaks_a_formula_needs_force() {
    let project = parted(&["a==b"], &["b==a"]);
    let ran = merge(&project, &[]);
    mentions(&ran.err, &["error: ", "--force"]);
    assert_eq!((ran.status, project.number("a")), (1, 2.0));
    assert_eq!((merge(&project, &["--force"]).status, project.run(&["eval", "a"]).status), (0, 2));
    project.write("theirs.prumo", "not a project");
    assert_eq!(merge(&project, &[]).status, 2);
}

/// Away from the user's own settings, and from any repository that the tests run in.
fn isolated(project: &Project, mut command: Command) -> (bool, String) {
    command.current_dir(project.path("."));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        command.env_remove(name);
    }
    let output = command
        .env("GIT_CONFIG_GLOBAL", project.path("none"))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("PRUMO_BACKUPS", "")
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn try_git(project: &Project, arguments: &str) -> (bool, String) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    isolated(project, git)
}

#[track_caller]
fn git(project: &Project, arguments: &str) -> String {
    let (is_done, said) = try_git(project, arguments);
    assert!(is_done, "git {arguments}: {said}");
    said
}

fn prumo_git(project: &Project, arguments: &[&str]) -> (bool, String) {
    isolated(project, project.command(&[&["git"], arguments].concat()))
}

/// `main` is checked out, and `other` is ready to be merged.
fn branches(ours: &[&str], theirs: &[&str]) -> Project {
    let project = Project::bestiary();
    git(&project, "init -b main");
    project.write(".gitattributes", "*.png binary");
    assert!(prumo_git(&project, &["setup"]).0 && prumo_git(&project, &["setup"]).0);
    git(&project, "add .");
    git(&project, "commit -m base");
    for (branch, edit) in [("-b other", theirs), ("main", ours)] {
        git(&project, &format!("checkout {branch}"));
        project.ok(edit);
        git(&project, "commit -am edit");
    }
    project
}

#[test]
fn git_merges_by_cell_and_shows_changes_as_text() {
    let project = branches(&["set", "monsters.wolf.id=dog"], &["set", "monsters.wolf.hp=42"]);
    assert_eq!(project.read(".gitattributes"), b"*.png binary\n*.prumo -text diff=prumo merge=prumo\n");
    let shown = git(&project, "diff -U0 other~ other");
    let changed: Vec<&str> =
        shown.lines().filter(|line| line.starts_with("- ") || line.starts_with("+ ")).collect();
    assert_eq!(changed, ["-    monsters.wolf.hp = 40", "+    monsters.wolf.hp = 42"]);
    git(&project, "merge other");
    assert_eq!(project.number("monsters.dog.hp"), 42.0);
    assert_eq!(git(&project, "status --short"), "");
}

#[test]
fn a_conflict_in_git_is_named_and_then_resolved() {
    let project =
        branches(&["set", "monsters.wolf.hp=41"], &["set", "monsters.wolf.hp=42", "monsters.bear.hp=7"]);
    mentions(&prumo_git(&project, &["resolve", "game.prumo"]).1, &["no other version"]);
    let (is_done, said) = try_git(&project, "merge other");
    mentions(&said, &["monsters.wolf.hp", "41", "42", "prumo git resolve \"game.prumo\"", "CONFLICT"]);
    assert!(!is_done && !prumo_git(&project, &["resolve", "game.prumo"]).0);
    assert!(prumo_git(&project, &["resolve", "game.prumo", "--prefer", "ours"]).0);
    git(&project, "commit -am merged");
    assert_eq!(project.value("[monsters.wolf.hp, monsters.bear.hp]"), json!([41, 7]));
}

#[test]
fn conflicts_that_are_committed_lose_nothing_and_fail_the_check_until_they_are_settled() {
    let project =
        branches(&["remove", "monsters.ghoul"], &["set", "monsters.ghoul.hp=1", "monsters.bear.hp=7"]);
    assert!(!try_git(&project, "merge other").0);
    git(&project, "commit -am unsettled");
    project.ok(&["set", "monsters.bear.hp=120"]);
    let problems = || project.json(&["check"], 1)["problems"].to_string();
    mentions(&problems(), &["monsters.ghoul", "merge conflict"]);
    mentions(&project.refused(&["unpack", "text"]), &["conflicts"]);

    assert!(prumo_git(&project, &["resolve", "game.prumo", "--prefer", "theirs"]).0);
    assert_eq!(project.value("[monsters.ghoul.hp, monsters.bear.hp]"), json!([1, 120]));
    project.ok(&["check"]);
    project.ok(&["undo"]);
    project.ok(&["undo"]);
    mentions(&problems(), &["merge conflict"]);
    assert_eq!(project.number("monsters.bear.hp"), 7.0);
    project.ok(&["undo"]);
    project.ok(&["check"]);
}

#[test]
fn a_criss_cross_merge_conflicts_and_an_older_set_up_is_mended() {
    for is_old_set_up in [false, true] {
        let project = branches(&["set", "monsters.wolf.hp=41"], &["set", "monsters.wolf.hp=42"]);
        git(&project, "tag first");
        for (other, next) in [("other", "other"), ("first", "main")] {
            assert!(!try_git(&project, &format!("merge {other}")).0);
            assert!(prumo_git(&project, &["resolve", "game.prumo", "--prefer", "ours"]).0);
            git(&project, "commit -am merged");
            git(&project, &format!("checkout {next}"));
        }
        if is_old_set_up {
            git(&project, "config --unset merge.prumo.recursive");
        }
        assert!(!try_git(&project, "merge --no-edit other").0);
        assert_eq!(project.json(&["check"], 1)["problems"].as_array().unwrap().len(), 1);
        let asked = prumo_git(&project, &["resolve", "game.prumo"]).1;
        assert!(squeezed(&asked).contains(&"monsters.wolf.hp (none) 41 42".to_owned()), "{asked}");
        assert_eq!(git(&project, "config merge.prumo.recursive"), "binary\n");
    }
}

#[test]
fn a_cherry_pick_leaves_the_earlier_commits_to_a_later_merge() {
    let project = branches(&["set", "monsters.wolf.hp=41"], &["set", "monsters.bear.hp=7"]);
    git(&project, "checkout other");
    project.ok(&["set", "monsters.ghoul.hp=8"]);
    git(&project, "commit -am second");
    git(&project, "checkout main");
    git(&project, "cherry-pick other");
    assert_eq!(project.value("[m.hp for m in monsters]"), json!([41, 120, 8]));
    git(&project, "merge --no-edit other");
    assert_eq!(project.value("[m.hp for m in monsters]"), json!([41, 7, 8]));
}

#[test]
fn a_merge_with_the_first_base_again_begins_from_the_last_merge() {
    let project = parted(&["a=3"], &["a=4", "b=5"]);
    assert_eq!(merge(&project, &["--prefer", "ours"]).status, 0);
    assert_eq!(project.raw(&["set", "theirs.prumo", "b=2"]).status, 0);
    assert_eq!((merge(&project, &[]).status, project.value("[a, b]")), (0, json!([3, 2])));
}

#[test]
fn a_merge_can_be_made_again_after_going_back_to_a_backup() {
    let project = parted(&["a=3"], &["b=5"]);
    let before = project.backups()[0]["number"].to_string();
    merge(&project, &[]);
    project.ok(&["backup", "restore", &before]);
    assert_eq!(project.number("b"), 2.0);
    assert_eq!((merge(&project, &[]).status, project.number("b")), (0, 5.0));
}

#[test]
fn a_damaged_version_does_not_end_the_log() {
    let project = branches(&["set", "monsters.wolf.hp=41"], &["set", "monsters.wolf.hp=42"]);
    project.write("game.prumo", &project.read("game.prumo")[..5000]);
    git(&project, "commit -am cut");
    mentions(&git(&project, "log -p"), &["of 5000 bytes, cannot be read", "+    monsters.wolf.hp = 40"]);
}

#[test]
fn set_up_refuses_projects_in_lfs() {
    for pattern in ["*.prumo", "game.prumo"] {
        let project = Project::bestiary();
        git(&project, "init -b main");
        project.write(".gitattributes", format!("{pattern} filter=lfs diff=lfs merge=lfs -text\n"));
        let (is_done, said) = prumo_git(&project, &["setup"]);
        mentions(&said, &["LFS", "Nothing was set up"]);
        assert!(!is_done && !try_git(&project, "config merge.prumo.driver").0);
    }
}

#[cfg(unix)]
#[test]
fn a_strangers_repository_gets_no_file_written_and_no_program_run() {
    let project = Project::bestiary();
    git(&project, "init -b main");
    project.write("notes.txt", "mine");
    std::os::unix::fs::symlink("notes.txt", project.path(".gitattributes")).unwrap();
    mentions(&prumo_git(&project, &["setup"]).1, &["is a link"]);
    assert_eq!(project.read("notes.txt"), b"mine");

    // Their version is an object that the repository lacks, and says to fetch from itself by a program.
    let config = "[remote \"origin\"]\nurl = .\npromisor = true\nuploadpack = touch ran && git-upload-pack\n";
    project.write(".git/config", [project.read(".git/config"), config.into()].concat());
    project.write("stages", format!("100644 {} 3\tgame.prumo\n", "1".repeat(40)));
    let mut stage = Command::new("git");
    stage.args(["update-index", "--index-info"]).stdin(std::fs::File::open(project.path("stages")).unwrap());
    assert!(isolated(&project, stage).0);
    mentions(&prumo_git(&project, &["resolve", "game.prumo"]).1, &["git says"]);
    assert!(!project.path("ran").exists());
}

#[test]
fn check_writes_junit_and_markdown_even_when_it_fails() {
    let project = parted(&["monsters.wolf.hp=50"], &["a=1"]);
    project.ok(&["add", "target", "<b>a | b</b> & \"c\"", "formula=a", "min=1", "owner=Design"]);
    let check = ["check", "--junit", "out/check.xml", "--summary", "out/check.md"];
    assert_eq!(project.run(&check).status, 1);
    let text = |name| String::from_utf8(project.read(name)).unwrap();
    mentions(
        &text("out/check.xml"),
        &[
            r#"<testsuite name="game" tests="3" failures="1" errors="0" skipped="0">"#,
            r#"name="tough"><failure message="missed: 50, wanted at most 45.">"#,
            "name=\"&#60;b&#62;a | b&#60;/b&#62; &#38; &#34;c&#34;\"",
        ],
    );
    mentions(
        &text("out/check.md"),
        &[
            "check failed",
            "| **MISSED** | tough | 50 | at most 45 |",
            r#"| met | \<b\>a \| b\</b\> \& "c" | 1 |"#,
        ],
    );
    project.ok(&[&check[..], &["--set", "monsters.wolf.hp=45"]].concat());
    mentions(&text("out/check.md"), &["check passed", "2 of 2"]);
    mentions(&project.refused(&["check", "--junit", "game.prumo"]), &["the project itself"]);
}

#[test]
fn an_open_conflict_is_told_everywhere_as_it_is_today() {
    let project = branches(&["set", "monsters.wolf.hp=41"], &["set", "monsters.wolf.hp=42"]);
    assert!(!try_git(&project, "merge other").0);
    project.ok(&["set", "monsters.wolf.hp=43", "monsters.wolf.id=hound"]);
    mentions(&project.run(&["check"]).err, &["monsters.hound.hp", "ours: 43; theirs: 42"]);
    let asked = prumo_git(&project, &["resolve", "game.prumo"]).1;
    assert!(squeezed(&asked).contains(&"monsters.hound.hp 40 43 42".to_owned()), "{asked}");
    mentions(&project.ok(&["export", "monsters", "--format", "csv"]).err, &["1 conflict to settle"]);
    project.ok(&["report", "-o", "report.html"]);
    mentions(&String::from_utf8(project.read("report.html")).unwrap(), &["A merge conflict is open"]);
    assert!(prumo_git(&project, &["resolve", "game.prumo", "--prefer", "ours"]).0);
    assert_eq!(project.number("monsters.hound.hp"), 43.0);
}
