#![allow(clippy::unwrap_used)]

use std::path::Path;

use proptest::prelude::*;
use prumo_model::{Content, Draft, Entry, Fields, Gap, Id, Kind, Project, Record, Typing};
use prumo_store::text::{self, Files};
use prumo_store::{Backups, Store, StoreError};
use serde_json::json;
use tempfile::TempDir;

const TABLE: &str = r#"
name = "monsters"
key_column = "id"
columns = [{ name = "id", type = "text" }, { name = "hp" }, { name = "note", type = "text" }, { name = "big", formula = "hp * scale" }]
rows = [{ cells = { id = "wolf", hp = 40, note = "" } }, { cells = { id = "bear", hp = 120 }, overrides = { big = 1 } }]
"#;

fn files(extra: &[(&str, &str)]) -> Files {
    let usual = [
        ("project.toml", "format = 1"),
        ("constants.toml", "[[constants]]\nname = 'scale'\nvalue = 2"),
        ("tables/monsters.toml", TABLE),
    ];
    usual.iter().chain(extra).map(|(path, text)| (path.to_string(), text.to_string())).collect()
}

fn project() -> Project {
    Project::new(text::read(&files(&[])).unwrap())
}

fn records(content: &Content) -> Vec<Record> {
    content.records().collect()
}

fn change(store: &mut Store, edit: impl FnOnce(&mut Draft<'_>)) {
    let make = |project: &Project| {
        let mut draft = project.draft();
        edit(&mut draft);
        Ok::<_, StoreError>(("a step".to_owned(), draft.finish()))
    };
    store.change(make).unwrap();
}

fn enter(draft: &mut Draft<'_>, reference: &str, text: &str) {
    let slot = draft.content().slot(reference).unwrap();
    draft.enter(slot.id, &slot.field, text, Typing::Script).unwrap();
}

fn number(project: &Project, formula: &str) -> f64 {
    project.evaluate(formula).unwrap().number().unwrap()
}

fn create(folder: &Path) -> Store {
    Store::create(&folder.join("game.prumo"), &project()).unwrap()
}

#[test]
fn history_outlives_the_program_and_a_new_step_ends_redo() {
    let folder = TempDir::new().unwrap();
    let mut store = create(folder.path());
    change(&mut store, |draft| enter(draft, "scale", "3"));
    change(&mut store, |draft| draft.remove(draft.content().id_at("monsters").unwrap()).unwrap());

    let mut store = Store::open(store.path()).unwrap();
    store.undo().unwrap();
    assert_eq!(number(Store::open(store.path()).unwrap().project(), "monsters.wolf.big"), 120.0);
    store.undo().unwrap();
    assert_eq!(records(Store::open(store.path()).unwrap().project()), records(&project()));
    assert_eq!(store.undo().unwrap(), None);

    store.redo().unwrap();
    change(&mut store, |draft| enter(draft, "scale", "5"));
    assert_eq!((store.redo().unwrap(), store.history().unwrap().len()), (None, 2));
}

/// What to do, and two numbers that choose what to do it to.
fn act(draft: &mut Draft<'_>, (what, x, y): (u8, usize, usize)) -> Option<()> {
    let table = draft.content().tables().next()?;
    let (columns, rows): (Vec<Id>, Vec<Id>) =
        (table.columns().map(|it| it.id).collect(), table.rows().map(|it| it.id).collect());
    let (table, column, row) = (table.id, columns.get(x % 6).copied(), rows.get(y % 4).copied());
    let value = [json!(null), json!(x), json!(0.1), json!(""), json!(true), json!({"text": "scale"})];
    let done = match what {
        0..=2 => draft.set(row?, &column?.to_string(), value[y % 6].clone()),
        3 => draft.remove(column?),
        4 => draft.move_to(&[column?], Gap::First),
        5 | 6 => {
            let name = draft.free_name(Kind::Column, table, "new");
            draft.add(Kind::Column, table, column, &name, Fields::new()).map(drop)
        }
        7 => draft.remove(row?),
        8 => draft.duplicate_rows(&[row?], Gap::First).map(drop),
        _ => {
            let key = draft.free_name(Kind::Row, table, "row");
            draft.append_row(table, &key, vec![(column?, Entry::Number(y as f64))])
        }
    };
    done.map(Some).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A row's cells are stored by place, and a new column takes the place of a deleted one.
    #[test]
    fn cells_stay_with_their_columns_through_steps_and_their_undoing(
        steps in prop::collection::vec(prop::collection::vec((0..10_u8, 0..60_usize, 0..60_usize), 1..8), 6),
    ) {
        let folder = TempDir::new().unwrap();
        let mut store = create(folder.path());
        let stored = |store: &Store| records(Store::open(store.path()).unwrap().project());
        let mut states = vec![records(store.project())];
        for step in steps {
            change(&mut store, |draft| step.into_iter().for_each(|action| _ = act(draft, action)));
            states.truncate(store.history().unwrap().len());
            states.push(records(store.project()));
            prop_assert_eq!(Some(&stored(&store)), states.last());
        }
        for state in states.iter().rev().skip(1) {
            store.undo().unwrap();
            prop_assert_eq!(&stored(&store), state);
        }
        for state in &states[1..] {
            store.redo().unwrap();
            prop_assert_eq!(&stored(&store), state);
        }
    }
}

#[test]
fn a_step_of_many_rows_is_undone_and_redone_whole() {
    let folder = TempDir::new().unwrap();
    let mut store = create(folder.path());
    let [table, hp] = ["monsters", "monsters.hp"].map(|it| store.project().id_at(it).unwrap());
    change(&mut store, |draft| {
        for row in 1..=2500 {
            draft.append_row(table, &format!("r{row}"), vec![(hp, Entry::Number(row.into()))]).unwrap();
        }
    });
    let total =
        |store: &Store| number(Store::open(store.path()).unwrap().project(), "sum(m.hp for m in monsters)");
    store.undo().unwrap();
    assert_eq!(total(&store), 160.0);
    store.redo().unwrap();
    assert_eq!(total(&store), 160.0 + 2500.0 * 2501.0 / 2.0);
}

#[test]
fn a_row_or_a_column_that_makes_no_sense_is_damage() {
    for (sql, cause) in [
        ("UPDATE table_rows SET cells = '[1, 2, 3, 4, 5]'", "a cell of no column"),
        ("UPDATE table_rows SET cells = '[[1]]'", "a part of it cannot be read"),
        ("UPDATE table_rows SET position = 9e999", "is damaged"),
        ("UPDATE records SET place = 4000000000 WHERE place = 1", "out of place"),
        ("UPDATE records SET place = NULL WHERE place = 1", "a cell of no column"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = create(folder.path()).path().to_owned();
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        let error = Store::open(&path).err().unwrap();
        assert!(error.is_loss() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_change_of_nothing_is_no_step() {
    let folder = TempDir::new().unwrap();
    let mut store = create(folder.path());
    change(&mut store, |draft| enter(draft, "scale", "2"));
    change(&mut store, |draft| enter(draft, "monsters.big.formula", "hp * scale"));
    assert_eq!(store.history().unwrap(), []);
}

#[test]
fn a_writer_builds_on_what_another_has_written() {
    let folder = TempDir::new().unwrap();
    let mut first = create(folder.path());
    let mut second = Store::open(first.path()).unwrap();
    change(&mut first, |draft| enter(draft, "monsters.wolf.hp", "50"));
    change(&mut second, |draft| enter(draft, "monsters.wolf.note", "grey"));
    first.refresh().unwrap();
    assert_eq!(number(first.project(), r#"if(monsters.wolf.note == "grey", monsters.wolf.hp, 0)"#), 50.0);
}

#[test]
fn a_file_that_was_replaced_is_read_again() {
    let folder = TempDir::new().unwrap();
    let (mut store, copy) = (create(folder.path()), folder.path().join("copy.prumo"));
    store.copy_to(&copy).unwrap();
    change(&mut Store::open(&copy).unwrap(), |draft| enter(draft, "scale", "7"));
    std::fs::rename(&copy, store.path()).unwrap();
    change(&mut store, |draft| enter(draft, "monsters.wolf.hp", "1"));
    assert_eq!(number(Store::open(store.path()).unwrap().project(), "monsters.wolf.big"), 7.0);
}

#[test]
fn a_trigger_in_someone_elses_file_does_not_run() {
    let folder = TempDir::new().unwrap();
    let path = create(folder.path()).path().to_owned();
    let trap = "CREATE TRIGGER trap AFTER INSERT ON steps BEGIN DELETE FROM records; END";
    rusqlite::Connection::open(&path).unwrap().execute_batch(trap).unwrap();
    change(&mut Store::open(&path).unwrap(), |draft| enter(draft, "scale", "3"));
    assert_eq!(number(Store::open(&path).unwrap().project(), "monsters.wolf.big"), 120.0);
}

#[test]
fn awkward_text_and_numbers_survive_both_forms() {
    let awkward = "'); DROP TABLE records; -- \"\"\" ''' \\ \t \u{7f} \u{1} poção\r\n[[rows]]\n";
    let base = project();
    let mut draft = base.draft();
    for reference in ["monsters.wolf.note", "monsters.note", "project.note"] {
        enter(&mut draft, reference, awkward);
    }
    enter(&mut draft, "scale.note", "two\nlines'");
    enter(&mut draft, "monsters.hp.name", "a.b \"c\" = `d`");
    enter(&mut draft, "monsters.name", "../con");
    let curve = draft.add(Kind::Curve, Id::PROJECT, None, "CON", Fields::new()).unwrap();
    let ranges = json!([{"from_level": 1, "to_level": 2, "xp_per_minute": 0.1}]);
    let fields = [
        ("base", json!(1e300)),
        ("growth", json!(5e-324)),
        ("points.3", json!(0.1 + 0.2)),
        ("params.ä b", json!(-1)),
    ];
    for (field, value) in
        fields.into_iter().chain([("document", json!({"a": null})), ("rate_ranges", ranges)])
    {
        draft.set(curve, field, value).unwrap();
    }
    let project = draft.finish().project;

    let written = text::write(&project);
    assert_eq!(
        written.keys().collect::<Vec<_>>(),
        ["constants.toml", "curves/con_curve.toml", "project.toml", "tables/con_table.toml"]
    );
    assert_eq!(records(&Project::new(text::read(&written).unwrap())), records(&project));
    let folder = TempDir::new().unwrap();
    assert_eq!(
        records(Store::create(&folder.path().join("a.prumo"), &project).unwrap().project()),
        records(&project)
    );
}

#[test]
fn the_text_form_tells_blank_empty_formula_and_override_apart() {
    let table = &text::write(&project())["tables/monsters.toml"];
    let (wolf, bear) = table.split_once("key = \"wolf\"").unwrap().1.split_once("key = \"bear\"").unwrap();
    assert!(table.contains("formula.text = \"hp * scale\""));
    assert!(wolf.contains("cells.note = \"\"") && !wolf.contains("big"));
    assert!(bear.contains("overrides.big = 1") && !bear.contains("note"));
}

#[test]
fn a_rename_on_one_branch_meets_a_new_use_on_another() {
    let base = project();
    let branch = |reference, text| {
        let mut draft = base.draft();
        enter(&mut draft, reference, text);
        text::write(&draft.finish().project)
    };
    let mut merged = branch("monsters.big.formula", "hp + scale * 10");
    merged.insert("constants.toml".to_owned(), branch("scale.name", "toughness")["constants.toml"].clone());
    let merged = Project::new(text::read(&merged).unwrap());
    assert_eq!(number(&merged, "monsters.wolf.big"), 60.0);
    assert!(text::write(&merged)["tables/monsters.toml"].contains("\"hp + toughness * 10\""));
}

#[test]
fn a_fault_in_a_text_form_names_its_file_and_cause() {
    for (path, text, cause) in [
        ("project.toml", "format = 99", "newer Prumo"),
        ("rules.toml", "[[rules]]\nname = \"a\nformula = 1", "line 2"),
        ("rules.toml", "[[rules]]\nname = 'SCALE'", "already a constant"),
        ("targets.toml", "[[targets]]\nname = 't'\nmaxx = 1", "Did you mean max?"),
        ("curves/xp.toml", "name = 'xp'\ngrowth = 'fast'", "xp.growth: Expected a number"),
        ("curves/xp.toml", "name = 'xp'\ngrowth = inf", "inf"),
        ("tables/t.toml", "name = 't'\nrows = [{ key = 'a', cells.hp = 1 }]", "no column hp"),
    ] {
        let message = text::read(&files(&[(path, text)])).unwrap_err().to_string();
        assert!(message.starts_with(path) && message.contains(cause), "{message}");
    }
}

#[test]
fn snapshots_variants_and_comments_survive_the_file_and_the_text_form() {
    let asides = [
        ("variants.toml", "[[variants]]\nname = 'Hard mode'\nset.scale = 3\nset.'monsters.bear.big' = {}"),
        ("comments.toml", "[[comments]]\nabout = 'monsters.wolf'\ntext = 'Too weak?'"),
    ];
    let (folder, project) = (TempDir::new().unwrap(), Project::new(text::read(&files(&asides)).unwrap()));
    let mut store = Store::create(&folder.path().join("game.prumo"), &project).unwrap();
    change(&mut store, |draft| assert!(draft.take_snapshot("Build 1", Fields::new()).is_ok()));
    change(&mut store, |draft| enter(draft, "monsters.wolf.hp", "50"));

    let reopened = Store::open(store.path()).unwrap();
    text::unpack(reopened.project(), &folder.path().join("text")).unwrap();
    let packed = Project::new(text::pack(&folder.path().join("text")).unwrap());
    assert_eq!(records(&packed), records(store.project()));

    let kept = Project::new(packed.unpacked(packed.snapshots().next().unwrap()).unwrap());
    assert_eq!(number(&kept, "monsters.wolf.big"), 80.0);
    assert_eq!(packed.name_of(packed.comments().next().unwrap().about), Some("wolf"));
    let mut draft = packed.draft();
    draft.lay_over(packed.variants().next().unwrap().overrides()).unwrap();
    assert_eq!(number(&draft.finish().project, "monsters.bear.big"), 360.0);
}

#[test]
fn the_history_is_bounded_in_steps_and_in_bytes_and_keeps_its_newest_step() {
    let folder = TempDir::new().unwrap();
    let mut store = create(folder.path());
    let database = rusqlite::Connection::open(store.path()).unwrap();
    let count = |query: &str| database.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    let edit = |store: &mut Store, sql: &str, text: &str| {
        database.execute_batch(sql).unwrap();
        change(store, |draft| enter(draft, "scale.note", text));
        (count("SELECT min(step) FROM steps"), count("SELECT max(step) FROM steps"))
    };
    assert_eq!(edit(&mut store, "", &"a".repeat(5000)), (1, 1));
    assert!((5000..5100).contains(&count("SELECT bytes FROM steps")));

    let up_to_1000 = "WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < 1000)
        INSERT INTO steps SELECT i, 'filler', 0, 0, 0, 0 FROM n";
    assert_eq!(edit(&mut store, up_to_1000, "b"), (2, 1001));
    // Two steps of 100 MiB fit in 256 MiB, and three do not.
    assert_eq!(edit(&mut store, "UPDATE steps SET bytes = 100 << 20", "c"), (1000, 1002));
    assert_eq!(edit(&mut store, "UPDATE steps SET bytes = 300 << 20", "d"), (1003, 1003));
    assert_eq!(count("SELECT count(*) FROM edits"), 1);
    assert!(store.undo().unwrap().is_some() && store.undo().unwrap().is_none());
    assert_eq!(store.project().record(store.project().id_at("scale").unwrap()).unwrap().fields["note"], "c");
}

/// Windows lets nobody replace a file that is open.
#[cfg(target_os = "linux")]
#[test]
fn the_file_is_not_held_open_between_calls() {
    let folder = TempDir::new().unwrap();
    let mut store = create(folder.path());
    change(&mut store, |draft| enter(draft, "scale", "3"));
    let mut open = std::fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|it| it.path().read_link());
    assert!(!open.any(|path| path == prumo_store::resolved(store.path())));
}

#[test]
fn an_emptied_project_is_not_backed_up() {
    let folder = TempDir::new().unwrap();
    let (store, backups) = (create(folder.path()), Backups::new(folder.path().join("backups")));
    std::fs::write(store.path(), "").unwrap();
    assert!(backups.take(store.path()).unwrap_err().is_loss() && backups.list(store.path()).is_empty());
}

#[test]
fn a_damaged_project_is_not_backed_up() {
    let folder = TempDir::new().unwrap();
    let (path, backups) =
        (create(folder.path()).path().to_owned(), Backups::new(folder.path().join("backups")));
    backups.take(&path).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[4096..].fill(0xff);
    std::fs::write(&path, bytes).unwrap();
    assert!(backups.take(&path).unwrap_err().is_loss());
    let [only] = &backups.list(&path)[..] else { panic!() };
    assert_eq!(number(Store::open(&only.path).unwrap().project(), "monsters.wolf.big"), 80.0);
}

#[test]
fn the_backups_of_only_a_hundred_lost_projects_are_kept() {
    let folder = TempDir::new().unwrap();
    let (path, backups) =
        (create(folder.path()).path().to_owned(), Backups::new(folder.path().join("backups")));
    let pretend = |project: &Path, time: u32| {
        let own = backups.folder_of(project);
        std::fs::create_dir_all(&own).unwrap();
        std::fs::write(own.join("project.txt"), project.to_str().unwrap()).unwrap();
        std::fs::write(own.join(format!("1-{time}.prumo-backup")), "").unwrap();
    };
    let lost = |time: u32| folder.path().join(format!("lost{time}.prumo"));
    (1..=101).for_each(|time| pretend(&lost(time), time));
    let idle = folder.path().join("idle.prumo");
    std::fs::copy(&path, &idle).unwrap();
    pretend(&idle, 0);
    backups.take(&path).unwrap();
    assert_eq!([&idle, &lost(1), &lost(2)].map(|it| backups.folder_of(it).exists()), [true, false, true]);
}
