use crate::project::{Project, mentions};

const MINE: &str = "// written by hand\n";

#[test]
fn a_file_that_prumo_did_not_write_is_replaced_only_if_asked() {
    for (arguments, file) in [
        ("--format unity -o monsters.json", "monsters.cs"),
        ("--format godot -o monsters.json", "monsters.gd"),
        ("--format json --option schema -o monsters.json", "monsters.schema.json"),
        ("--format lua -o .", "monsters.lua"),
        ("--format csv -o .", "monsters.csv"),
        ("--format unity -o .", "monsters.json"),
    ] {
        let (project, arguments) = (Project::bestiary(), format!("export monsters {arguments}"));
        let arguments: Vec<&str> = arguments.split(' ').collect();
        project.write(file, MINE);
        let before = project.listing("");
        mentions(&project.refused(&arguments), &[file, "--replace"]);
        assert_eq!((project.text(file), project.listing("")), (MINE.to_owned(), before));

        project.ok(&[&arguments[..], &["--replace"]].concat());
        assert_ne!(project.text(file), MINE);
        project.ok(&["add", "column", "monsters.gold"]);
        project.ok(&arguments);
        mentions(&project.text(file), &["gold"]);
    }
}

#[test]
fn a_profile_spares_others_files_and_knows_a_colleagues_export_by_its_code() {
    let (project, colleague) = (Project::bestiary(), Project::bestiary());
    project.ok(&["add", "profile", "game", "format=unity", "folder=."]);
    project.write("monsters.cs", MINE);
    mentions(&project.refused(&["export", "--profile", "game", "--allow-outside"]), &["monsters.cs"]);

    colleague.export("--format unity -o . --set monsters.wolf.hp=1");
    ["monsters.cs", "monsters.json"].iter().for_each(|file| project.write(file, colleague.read(file)));
    project.export("--profile game");
    assert_eq!(project.parsed("monsters.json")["items"][0]["hp"], 40);

    project.write("monsters.cs", MINE);
    mentions(&project.refused(&["export", "--profile", "game"]), &["monsters.cs"]);
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_users_folder() {
    let (project, user) = (Project::bestiary(), Project::empty());
    project.ok(&["add", "profile", "game", "folder=~/data"]);
    let mut export = project.command(&["export", "game.prumo", "--profile", "game"]);
    export.env("HOME", user.path(""));
    assert_eq!(export.output().unwrap().status.code(), Some(2));
    assert!(export.arg("--allow-outside").output().unwrap().status.success());
    assert_eq!(user.listing("data"), ["balance.json"]);
}

#[cfg(windows)]
#[test]
fn a_file_that_excel_has_open_is_named_and_no_other_is_replaced() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;

    let project = Project::empty();
    project.import("bats.csv", "id,hp\nbat,6\n");
    project.import("rats.csv", "id,hp\nrat,5\n");
    project.export("--format csv -o out/");
    project.ok(&["set", "bats.bat.hp=7", "rats.rat.hp=8"]);
    let excel = std::fs::File::options()
        .read(true)
        .share_mode(SHARE_READ)
        .open(project.path("out/rats.csv"))
        .unwrap();
    let said = project.refused(&["export", "--format", "csv", "-o", "out/"]);
    mentions(&said, &["rats.csv", "open in another program"]);
    assert!(project.text("out/bats.csv").contains("bat,6") && !said.contains(r"\\?\"), "{said}");
    drop(excel);
    project.export("--format csv -o out/");
    assert!(project.text("out/rats.csv").contains("rat,8"));
}
