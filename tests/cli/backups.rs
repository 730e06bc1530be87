use std::fs;

use crate::project::{Project, mentions};

impl Project {
    pub fn backups(&self) -> Vec<serde_json::Value> {
        serde_json::from_value(self.json(&["backup", "list"], 0)["backups"].take()).unwrap()
    }
}

/// Backup 1 has a wolf of 40 HP, backup 2 of 41, and backup 3 of 42.
fn edited_twice() -> Project {
    let project = Project::bestiary();
    project.ok(&["set", "monsters.wolf.hp=41"]);
    project.ok(&["set", "monsters.wolf.hp=42"]);
    project
}

#[test]
fn only_a_change_makes_a_backup_and_never_beside_the_project() {
    let project = edited_twice();
    let before = project.read("game.prumo");
    project.ok(&["check"]);
    project.ok(&["solve", "--vary", "monsters.wolf.hp", "--goal", "monsters.wolf.hp * 2 = 100"]);
    project.ok(&["set", "monsters.wolf.hp=42"]);
    project.refused(&["set", "monsters.wolf.hp=many"]);
    assert!(project.read("game.prumo") == before);
    assert_eq!(project.backups().iter().map(|it| &it["number"]).collect::<Vec<_>>(), [3, 2, 1]);
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
    mentions(&project.ok(&["backup", "list"]).out, &["Last change", "monsters.wolf.hp", "kB"]);
}

#[test]
fn backups_rotate() {
    let project = edited_twice();
    (43..53).for_each(|hp| drop(project.ok(&["set", &format!("monsters.wolf.hp={hp}")])));
    let backups = project.backups();
    // The newest three, and the last of any ten minutes that ended meanwhile.
    assert!((3..=4).contains(&backups.len()), "{backups:?}");
    assert_eq!(backups[..3].iter().map(|it| &it["number"]).collect::<Vec<_>>(), [13, 12, 11]);
}

#[test]
fn restoring_a_sound_project_is_one_undo_step() {
    let project = edited_twice();
    mentions(&project.refused(&["backup", "restore", "9"]), &["game.prumo", "no backup 9"]);
    project.ok(&["backup", "restore", "1"]);
    assert_eq!(project.value("monsters.wolf.hp"), 40);
    assert_eq!(project.ok(&["undo"]).out, "Undone: Restore backup 1\n");
    assert_eq!(project.value("monsters.wolf.hp"), 42);
}

#[test]
fn a_damaged_project_is_restored_with_its_history_and_the_damaged_file_is_kept() {
    let project = edited_twice();
    let whole = project.read("game.prumo");
    let cut = |bytes: usize| whole[..whole.len() - bytes].to_vec();
    for (damaged, kept) in [
        (cut(1), "game.damaged.prumo"),
        (cut(4096), "game.damaged-2.prumo"),
        (vec![0; whole.len()], "game.damaged-3.prumo"),
        (Vec::new(), "game.damaged-4.prumo"),
    ] {
        project.write("game.prumo", &damaged);
        mentions(&project.refused(&["list"]), &["prumo backup restore \"game.prumo\""]);
        mentions(&project.ok(&["backup", "restore"]).err, &[kept]);
        assert!(project.read(kept) == damaged);
        assert_eq!(project.value("monsters.wolf.hp"), 42);
    }
    project.ok(&["undo"]);
    assert_eq!(project.value("monsters.wolf.hp"), 41);
}

#[test]
fn a_project_with_a_damaged_history_can_be_read_and_restored() {
    let project = edited_twice();
    let query = "SELECT rootpage FROM sqlite_schema WHERE name = 'edits'";
    let database = rusqlite::Connection::open(project.path("game.prumo")).unwrap();
    let page: u32 = database.query_row(query, [], |row| row.get(0)).unwrap();
    drop(database);
    let mut bytes = project.read("game.prumo");
    bytes[(page as usize - 1) * 4096..][..4096].fill(0xff);
    project.write("game.prumo", bytes);

    assert_eq!(project.value("monsters.wolf.hp"), 42);
    mentions(&project.refused(&["undo"]), &["damaged"]);
    project.ok(&["backup", "restore"]);
    project.ok(&["undo"]);
    assert_eq!(project.value("monsters.wolf.hp"), 41);
}

#[test]
fn a_deleted_project_is_restored_and_a_newer_one_is_left_alone() {
    let project = edited_twice();
    fs::remove_file(project.path("game.prumo")).unwrap();
    assert_eq!(project.ok(&["backup", "restore", "2"]).err, "");
    assert_eq!(project.value("monsters.wolf.hp"), 41);
    project.ok(&["undo"]);
    assert_eq!(project.value("monsters.wolf.hp"), 42, "the newest backup is not lost");

    let database = rusqlite::Connection::open(project.path("game.prumo")).unwrap();
    database.execute_batch("PRAGMA user_version = 9999").unwrap();
    mentions(&project.refused(&["backup", "restore"]), &["newer Prumo"]);
}

#[test]
fn backups_can_be_turned_off_and_one_that_fails_is_only_a_warning() {
    let project = Project::bestiary();
    let set = |folder: &str, assignment: &str| {
        let output =
            project.command(&["set", "game.prumo", assignment]).env("PRUMO_BACKUPS", folder).output();
        assert!(output.as_ref().unwrap().status.success());
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    assert_eq!(set("", "monsters.wolf.hp=1"), "");
    mentions(&set("monsters.csv", "monsters.wolf.hp=2"), &["warning", "is stored", "backup", "monsters.csv"]);
    assert_eq!((project.backups().len(), project.value("monsters.wolf.hp")), (1, 2.into()));
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
}
