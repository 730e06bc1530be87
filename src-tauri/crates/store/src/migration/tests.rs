//! With a made-up format 3, in which the constant `health` is called `hp`.

#[cfg(target_os = "linux")]
#[path = "../../../../../tests/faults.rs"]
mod faults;

use std::fs;
use std::path::PathBuf;

use prumo_model::{Project, Typing};
use tempfile::TempDir;

use super::*;
use crate::{Store, StoreError, text};

const WITH_3: Formats = Formats(&[|_| Ok(()), rename]);

fn rename(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(
        "UPDATE records SET fields = replace(fields, 'health', 'hp');
        UPDATE steps SET label = replace(label, 'health', 'hp');
        CREATE TABLE added_in_3 (anything)",
    )
}

fn set(store: &mut Store, name: &str, value: &str) -> Result<(), StoreError> {
    store.change(|project| {
        let (mut draft, slot) = (project.draft(), project.slot(name).unwrap());
        draft.enter(slot.id, &slot.field, value, Typing::Script).unwrap();
        Ok((format!("Set {name}"), draft.finish()))
    })
}

fn number(store: &Store, name: &str) -> f64 {
    store.project().evaluate(name).unwrap().number().unwrap()
}

/// A file of format 2, in which `health` was 10 and is 20.
struct Old {
    folder: TempDir,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Old {
    fn new() -> Self {
        let files = [
            ("project.toml", "format = 1"),
            ("constants.toml", "[[constants]]\nname = 'health'\nvalue = 10"),
        ];
        let content =
            text::read(&files.map(|(path, text)| (path.to_owned(), text.to_owned())).into()).unwrap();
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("game.prumo");
        set(&mut Store::create(&path, &Project::new(content)).unwrap(), "health", "20").unwrap();
        Self { bytes: fs::read(&path).unwrap(), folder, path }
    }

    fn original(&self) -> PathBuf {
        self.folder.path().join("game.format-2.prumo")
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert!(fs::read(&self.path).unwrap() == self.bytes);
        assert_eq!(fs::read_dir(self.folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn an_older_file_is_read_without_a_write() {
    let old = Old::new();
    let mut store = Store::open_in(WITH_3, &old.path).unwrap();
    assert_eq!((number(&store, "hp"), &*store.history().unwrap()[0].label), (20.0, "Set hp"));
    set(&mut store, "hp", "20").unwrap();
    old.assert_untouched();

    set(&mut Store::open(&old.path).unwrap(), "health", "25").unwrap();
    store.refresh().unwrap();
    assert_eq!(number(&store, "hp"), 25.0);
}

#[test]
fn the_first_change_upgrades_it_with_its_history_and_keeps_the_original() {
    let old = Old::new();
    let mut older_prumo = Store::open(&old.path).unwrap();
    let mut store = Store::open_in(WITH_3, &old.path).unwrap();
    set(&mut store, "hp", "30").unwrap();
    assert_eq!(store.history().unwrap().len(), 2);
    assert_eq!(number(&Store::open(&old.original()).unwrap(), "health"), 20.0);
    assert!(set(&mut older_prumo, "health", "1").unwrap_err().to_string().contains("format 3"));

    let mut store = Store::open_in(WITH_3, &old.path).unwrap();
    assert_eq!(number(&store, "hp"), 30.0);
    assert_eq!([store.undo().unwrap().unwrap(), store.undo().unwrap().unwrap()], ["Set hp", "Set hp"]);
    assert_eq!(number(&store, "hp"), 10.0);
    assert_eq!(fs::read_dir(old.folder.path()).unwrap().count(), 2);
}

#[test]
fn only_the_upgrades_that_a_file_lacks_are_run() {
    let old = Old::new();
    set(&mut Store::open_in(WITH_3, &old.path).unwrap(), "hp", "30").unwrap();
    // `rename` would fail a second time, since its table exists.
    let with_4 = Formats(&[
        |_| Ok(()),
        rename,
        |it| it.execute_batch("UPDATE records SET fields = replace(fields, 'hp', 'life')"),
    ]);
    assert_eq!(number(&Store::open_in(with_4, &old.path).unwrap(), "life"), 30.0);
    assert_eq!(number(&Store::open_in(with_4, &old.original()).unwrap(), "life"), 20.0);
}

#[test]
fn an_upgrade_that_fails_halfway_changes_nothing() {
    let old = Old::new();
    let fails_on_disk: Upgrade =
        |it| if it.path() == Some("") { Ok(()) } else { it.execute_batch("nonsense") };
    let formats = Formats(Vec::leak(vec![FORMATS.0[0], rename, fails_on_disk]));
    let mut store = Store::open_in(formats, &old.path).unwrap();
    set(&mut store, "hp", "30").unwrap_err();
    assert_eq!(number(&store, "hp"), 20.0);
    old.assert_untouched();
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_at_any_moment_leaves_one_format_or_the_other() {
    const FILE: &str = "PRUMO_FILE_TO_UPGRADE";
    // The test runs itself as the program that is cut short.
    if let Some(path) = std::env::var_os(FILE) {
        let is_done = set(&mut Store::open_in(WITH_3, path.as_ref()).unwrap(), "hp", "30").is_ok();
        std::process::exit(i32::from(!is_done));
    }
    let (old, name) = (Old::new(), std::thread::current().name().unwrap().to_owned());
    let prepare = || {
        fs::read_dir(old.folder.path()).unwrap().for_each(|it| fs::remove_file(it.unwrap().path()).unwrap());
        fs::write(&old.path, &old.bytes).unwrap();
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", &name]).env(FILE, &old.path);
        command
    };
    let mut seen = std::collections::BTreeSet::new();
    let mut check = |_: &std::process::Output| {
        let store = Store::open_in(WITH_3, &old.path).unwrap();
        database::check_whole(&database::connect(&old.path).unwrap()).unwrap();
        let is_upgraded = Store::open(&old.path).is_err();
        let expected = if is_upgraded { (30.0, 2) } else { (20.0, 1) };
        assert_eq!((number(&store, "hp"), store.history().unwrap().len()), expected);
        if is_upgraded || old.original().exists() {
            assert_eq!(number(&Store::open(&old.original()).unwrap(), "health"), 20.0);
        }
        seen.insert((old.original().exists(), is_upgraded));
    };
    faults::kill_at_every_moment(prepare, &mut check);
    faults::fill_disk_at_every_moment(prepare, &mut check);
    assert!(seen.contains(&(false, false)) && seen.contains(&(true, false)), "{seen:?}");
}
