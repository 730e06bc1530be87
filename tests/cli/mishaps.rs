//! Kills, full disks, read-only folders and several writers: a change is whole or absent, and nothing else is lost.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Output};

use crate::faults::{fill_disk_at_every_moment, kill_at_every_moment, through};
use crate::project::{Project, mentions};

/// The sum of the bestiary's HP, its count of rows, and the count of steps.
type State = (u64, u64, u64);
const BESTIARY: State = (235, 3, 1);

const EDIT: [&str; 4] = ["set", "game.prumo", "monsters.wolf.hp=50", "monsters.bear.hp=220"];
const EDITED: State = (345, 3, 2);
const IMPORT: [&str; 5] = ["import", "game.prumo", "more.csv", "--name", "monsters"];
/// 1 + 2 + … + 100 is 5050.
const IMPORTED: State = (235 + 5050, 103, 2);

fn bestiary() -> Project {
    let project = Project::bestiary();
    project.write("more.csv", (1..=100).fold("id,hp\n".to_owned(), |csv, n| csv + &format!("m{n},{n}\n")));
    project
}

/// As Prumo reads it. SQLite itself must then find the file sound.
fn state(project: &Project, file: &str) -> State {
    let ran = project.raw(&["export", file, "monsters", "--format", "json"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    let rows: Vec<serde_json::Value> = serde_json::from_str(&ran.out).unwrap();
    let database = rusqlite::Connection::open(project.path(file)).unwrap();
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let steps: u32 =
        database.query_row("SELECT count(*) FROM steps WHERE NOT undone", [], |row| row.get(0)).unwrap();
    (rows.iter().map(|row| row["hp"].as_u64().unwrap()).sum(), rows.len() as u64, steps.into())
}

/// Gives the command, each time on the file as it is now.
fn afresh<'a>(project: &'a Project, arguments: &'a [&str]) -> impl Fn() -> Command + 'a {
    let bytes = project.read("game.prumo");
    move || {
        fs::remove_file(project.path("game.prumo-journal")).ok();
        project.write("game.prumo", &bytes);
        project.command(arguments)
    }
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn names(project: &Project, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project.path(folder)).unwrap();
    BTreeSet::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()))
        .into_iter()
        .collect()
}

fn assert_all_or_nothing(project: &Project, arguments: &[&str], before: State, after: State) {
    let (mut seen, mut journals) = (BTreeSet::new(), 0);
    kill_at_every_moment(afresh(project, arguments), |_| {
        journals += u32::from(project.path("game.prumo-journal").exists());
        seen.insert(state(project, "game.prumo"));
    });
    assert_eq!(seen, [before, after].into());
    assert!(journals > 10, "only {journals} kills fell within the write");
    for backup in project.backups() {
        assert!([before, after].contains(&state(project, backup["path"].as_str().unwrap())));
    }
}

#[test]
fn an_edit_that_is_killed_at_any_moment_is_whole_or_absent() {
    assert_all_or_nothing(&bestiary(), &EDIT, BESTIARY, EDITED);
}

#[test]
fn an_import_that_is_killed_at_any_moment_is_whole_or_absent() {
    assert_all_or_nothing(&bestiary(), &IMPORT, BESTIARY, IMPORTED);
}

#[test]
fn a_restore_that_is_killed_at_any_moment_keeps_the_damaged_file_and_can_be_run_again() {
    let project = bestiary();
    project.write("game.prumo", "damaged");
    let (restore, mut kills) = (afresh(&project, &["backup", "restore", "game.prumo"]), 0);
    let prepare = || {
        fs::remove_file(project.path("game.damaged.prumo")).ok();
        restore()
    };
    kill_at_every_moment(prepare, |_| {
        project.ok(&["backup", "restore"]);
        assert_eq!(state(&project, "game.prumo"), BESTIARY);
        assert_eq!(project.read("game.damaged.prumo"), b"damaged");
        kills += 1;
    });
    assert!(kills > 5);
}

#[test]
fn the_journal_of_a_deleted_project_does_not_harm_a_new_one_of_its_name() {
    let project = bestiary();
    // Just before the journal is deleted, it is complete.
    let mut strace = Command::new("strace");
    strace.arg("--trace-path").arg(project.path("game.prumo-journal"));
    strace.args(["--trace=?unlink,unlinkat", "--inject=?unlink,unlinkat:signal=KILL"]);
    through(strace, &project.command(&IMPORT));
    assert!(project.path("game.prumo-journal").exists());
    fs::remove_file(project.path("game.prumo")).unwrap();
    project.ok(&["new", "--from", "starter"]);
    assert_eq!(project.value("monsters.rat.hp"), 30);
}

#[test]
fn a_journal_is_not_played_into_a_file_that_took_its_projects_place() {
    let project = bestiary();
    let first = project.read("game.prumo");
    project.ok(&["set", "monsters.ghoul.hp=1"]);
    let second = project.read("game.prumo");
    project.ok(&["set", "monsters.ghoul.hp=2"]);
    let third = project.read("game.prumo");
    // The edit begins from the second: one is before it, and one has gone another way from it.
    for (other, wanted) in [(first, BESTIARY), (third, (162, 3, 3))] {
        project.write("game.prumo", &second);
        kill_at_every_moment(afresh(&project, &EDIT), |_| {
            project.write("game.prumo", &other);
            assert_eq!(state(&project, "game.prumo"), wanted);
        });
    }
}

#[test]
fn a_disk_that_fills_at_any_moment_refuses_the_change_or_only_its_backup() {
    let (project, mut seen) = (bestiary(), BTreeSet::new());
    fill_disk_at_every_moment(afresh(&project, &EDIT), |output| {
        let state = state(&project, "game.prumo");
        mentions(&said(output), &["disk is full"]);
        if output.status.success() {
            mentions(&said(output), &["warning", "is stored", "backup"]);
        }
        seen.insert((output.status.code(), state));
    });
    assert_eq!(seen, [(Some(0), EDITED), (Some(2), BESTIARY)].into());
}

#[test]
fn a_file_that_cannot_grow_refuses_an_import_and_takes_it_once_there_is_room() {
    let project = bestiary();
    let before = project.read("game.prumo");
    let mut limited = Command::new("sh");
    // In blocks of 512 bytes. The signal would end the program, as a full disk does not.
    limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", before.len() / 512 + 1), "sh"]);
    let output = through(limited, &project.command(&IMPORT));
    assert_eq!(output.status.code(), Some(2));
    mentions(&said(&output), &["game.prumo", "no room", "nothing was written"]);
    assert_eq!(state(&project, "game.prumo"), BESTIARY);
    assert!(project.read("game.prumo") == before);
    assert_eq!(project.raw(&IMPORT).status, 0);
    assert_eq!(state(&project, "game.prumo"), IMPORTED);
}

#[test]
fn an_export_is_never_half_written() {
    let project = bestiary();
    let whole = project.ok(&["export", "monsters", "--format", "csv"]).out.into_bytes();
    let prepare = || {
        project.write("out.csv", "old");
        project.command(&["export", "game.prumo", "monsters", "--format", "csv", "-o", "out.csv"])
    };
    let mut refusals = 0;
    fill_disk_at_every_moment(prepare, |output| {
        assert_eq!(project.read("out.csv"), if output.status.success() { &whole[..] } else { b"old" });
        assert_eq!(names(&project, ""), ["game.prumo", "monsters.csv", "more.csv", "out.csv"]);
        refusals += u32::from(said(output).contains("out.csv: The disk is full"));
    });
    assert_eq!(refusals, 1);
    let mut seen = BTreeSet::new();
    kill_at_every_moment(prepare, |_| seen.extend([project.read("out.csv")]));
    assert_eq!(seen, [b"old".to_vec(), whole].into());
}

#[test]
fn a_full_disk_leaves_no_part_of_a_text_form_and_does_not_stop_the_next_try() {
    let (project, mut faults) = (bestiary(), 0);
    let prepare = || {
        fs::remove_dir_all(project.path("text")).ok();
        project.command(&["unpack", "game.prumo", "text"])
    };
    fill_disk_at_every_moment(prepare, |_| {
        assert_eq!([names(&project, "text"), names(&project, "text/tables")].concat(), ["tables"]);
        project.ok(&["unpack", "text"]);
        faults += 1;
    });
    assert_eq!(faults, 2);
}

#[test]
fn a_new_project_appears_whole_or_not_at_all() {
    let (project, mut kills) = (Project::empty(), 0);
    let prepare = || {
        fs::remove_file(project.path("game.prumo")).ok();
        project.command(&["new", "game.prumo"])
    };
    kill_at_every_moment(prepare, |_| {
        assert!(!project.path("game.prumo").exists() || project.run(&["check"]).status == 0);
        kills += 1;
    });
    assert!(kills > 5);
}

fn set_mode(project: &Project, name: &str, mode: u32) {
    fs::set_permissions(project.path(name), fs::Permissions::from_mode(mode)).unwrap();
}

/// Root gives up its right to ignore permissions.
fn as_a_user(project: &Project, arguments: &[&str]) -> Output {
    if project.path("").metadata().unwrap().uid() != 0 {
        return project.command(arguments).output().unwrap();
    }
    let mut setpriv = Command::new("setpriv");
    setpriv.args(["--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
    through(setpriv, &project.command(arguments))
}

#[test]
fn a_read_only_folder_or_file_can_be_read_and_refuses_changes() {
    for (name, mode) in [("", 0o555), ("game.prumo", 0o444)] {
        let project = bestiary();
        let before = project.read("game.prumo");
        set_mode(&project, name, mode);
        let run = |arguments: &[&str]| as_a_user(&project, arguments);
        let read = run(&["eval", "game.prumo", "monsters.wolf.hp", "--set", "monsters.wolf.hp=7"]);
        let refused = [run(&EDIT), run(&IMPORT), run(&["undo", "game.prumo"])];
        set_mode(&project, name, 0o755);
        assert_eq!(read.stdout, b"7\n", "{}", said(&read));
        for output in refused {
            assert_eq!(output.status.code(), Some(2));
            mentions(&said(&output), &["game.prumo", "cannot be written", "Save a copy"]);
        }
        assert!(project.read("game.prumo") == before);
    }
}

#[test]
fn nothing_is_made_in_a_read_only_folder_and_a_replaced_file_keeps_its_permissions() {
    let project = bestiary();
    let export =
        |path| as_a_user(&project, &["export", "game.prumo", "monsters", "--format", "csv", "-o", path]);
    fs::create_dir(project.path("locked")).unwrap();
    set_mode(&project, "locked", 0o555);
    set_mode(&project, "more.csv", 0o444);
    for output in
        [export("locked/a.csv"), export("more.csv"), as_a_user(&project, &["new", "locked/a.prumo"])]
    {
        assert_eq!(output.status.code(), Some(2));
        mentions(&said(&output), &["read-only"]);
    }
    assert!(names(&project, "locked").is_empty() && project.read("more.csv").ends_with(b"m100,100\n"));

    set_mode(&project, "more.csv", 0o600);
    assert!(export("more.csv").status.success());
    assert_eq!(project.path("more.csv").metadata().unwrap().mode() & 0o777, 0o600);
}

#[test]
fn writers_and_readers_at_once_lose_nothing_and_see_nothing_half_done() {
    let project = bestiary();
    project.ok(&["import", "more.csv", "--name", "monsters"]);
    std::thread::scope(|scope| {
        for writer in 0..6 {
            let project = &project;
            scope.spawn(move || {
                for row in (1..=3).map(|turn| writer * 3 + turn) {
                    // Each step moves 1 HP between two rows, so a reader always finds the same sum.
                    let gain = format!("monsters.m{row}.hp={}", row + 1);
                    let loss = format!("monsters.m{}.hp={}", row + 50, row + 49);
                    assert_eq!(project.ok(&["set", &gain, &loss]).err, "");
                    assert_eq!(project.value("sum(m.hp for m in monsters)"), IMPORTED.0);
                }
            });
        }
    });
    assert_eq!(state(&project, "game.prumo"), (IMPORTED.0, 103, 2 + 18));
    // 2 + 3 + … + 19.
    assert_eq!(
        project.value(&(1..=18).map(|row| format!("+monsters.m{row}.hp")).collect::<String>()[1..]),
        189
    );
    let newest = &project.backups()[0];
    assert_eq!((&newest["number"], state(&project, newest["path"].as_str().unwrap()).2), (&20.into(), 20));
}
