use prumo_exchange::{ImportOptions, ImportReport};
use prumo_model::{Kind, Typing};
use serde_json::json;

use crate::{Bench, assert_says, document, said};

fn bestiary() -> Bench {
    let mut bench = Bench::of("id,name,Max HP,crit\nwolf,Grey Wolf,40,5%\ndire_bear,Cave Bear,120,10%\n");
    bench.add(Kind::Column, "tough", json!({"formula": "max_hp * 1.1"}));
    bench
}

fn counts(report: &ImportReport) -> [u32; 3] {
    [report.items[0].added, report.items[0].changed, report.items[0].unchanged]
}

#[test]
fn an_export_with_one_cell_changed_is_one_edit() {
    let bench = bestiary();
    let file = bench.text("csv").replace(",40,", ",50,");
    let mut draft = bench.0.draft();
    let report =
        prumo_exchange::import(&mut draft, "t.csv", file.as_bytes(), &ImportOptions::default()).unwrap();
    assert_eq!(
        (counts(&report), draft.edit_count(), report.notes.for_command_line().len()),
        ([0, 1, 1], 1, 0)
    );
    assert_eq!(Bench(draft.finish().project).column("tough"), json!([55, 132]));
}

#[test]
fn rows_and_columns_are_added_and_none_removed() {
    let mut bench = bestiary();
    let report = bench.import("maxHp,ID,gold,tough\n45,Wolf,3,999\n10,bat,1,\n").unwrap();
    assert_eq!((counts(&report), &report.items[0].new_columns[..]), ([1, 1, 0], &["gold".to_owned()][..]));
    assert_says(&report.notes.for_command_line().join("\n"), &["tough is computed", "line 2", "name, crit"]);
    assert_eq!(bench.column("id"), json!(["wolf", "dire_bear", "bat"]));
    assert_eq!(bench.column("tough"), json!([49.5, 132, 11]));
    assert_eq!(bench.column("crit"), json!([0.05, 0.1, null]));
}

#[test]
fn another_column_can_stand_in_for_the_key() {
    for file in [
        "Monster,Max HP\nDire Bear,7\nbat,8\n",
        "Name,Max HP\nCave Bear,7\nbat,8\n",
        "Max HP,key\n7,dire_bear\n8,bat\n",
    ] {
        let mut bench = bestiary();
        assert_eq!(counts(&bench.import(file).unwrap()), [1, 1, 0], "{file}");
        assert_eq!(bench.column("id"), json!(["wolf", "dire_bear", "bat"]));
        assert_eq!(bench.column("max_hp"), json!([40, 7, 8]));
    }
    assert_says(&bestiary().import("Max HP\n7\n").unwrap_err().to_string(), &["which row", "id"]);
}

#[test]
fn a_cell_must_suit_its_column() {
    let refusal = |file| bestiary().import(file).unwrap_err().to_string();
    assert_says(&refusal("id,Max HP\nwolf,4\nbat,lots\n"), &["Line 3", "Max HP", "a number", "lots"]);
    assert_says(&refusal("id,crit\nwolf,5\n"), &["Line 2", "% sign"]);
    let mut bench = bestiary();
    bench.import("id,Crit (%),name\nwolf,7,12\n").unwrap();
    assert_eq!((&bench.rows()[0]["crit"], &bench.rows()[0]["name"]), (&json!(0.07), &json!("12")));
}

#[test]
fn a_column_that_came_empty_takes_the_type_of_its_first_values() {
    let mut bench = Bench::of("id,hp\n");
    bench.import("id,hp\nwolf,40\n").unwrap();
    assert_eq!(bench.rows(), json!([{"id": "wolf", "hp": 40}]));
}

#[test]
fn a_table_never_replaces_a_curve() {
    let refusal = Bench::of(document(json!({}))).import("id,hp\nwolf,5\n").unwrap_err();
    assert_says(&said(&refusal), &["t is a curve", "--name"]);
}

#[test]
fn an_older_file_finds_renamed_labels() {
    let file = "id,slot\nsword,hand\ncap,head\n";
    let mut bench = Bench::of(file);
    let slot = bench.0.table(bench.id()).unwrap().column_named("slot").unwrap().id;
    bench.edit(|draft, _| draft.enter(slot, "type", "enum", Typing::Script).unwrap());
    for (old, new) in [("hand", "arm"), ("arm", "weapon")] {
        bench.edit(|draft, _| {
            draft.set_labels(slot, &[(Some(old), new), (Some("head"), "head")]).unwrap();
            prumo_exchange::remember_renames(draft).unwrap();
        });
    }
    let report = bench.import(format!("{file}axe,Arm\n")).unwrap();
    assert_eq!((counts(&report), bench.column("slot")), ([1, 0, 2], json!(["weapon", "head", "weapon"])));
    assert_says(&report.notes.for_command_line().join("\n"), &["2 cells", "renamed"]);
}

#[test]
fn a_bare_number_among_percentages_is_read_by_the_tables_values() {
    let import = |bare: &str| {
        let mut bench = Bench::of("id,Tip %\na,20%\nb,40%\nc,0.6%\n");
        let report = bench.import(format!("id,Tip %\na,25%\n{bare}\n")).map_err(|it| it.to_string())?;
        Ok::<_, String>((bench.column("tip"), report.notes.for_window().join("\n")))
    };
    for (bare, values, note) in [
        ("b,26", json!([0.25, 0.26, 0.006]), "\"26\" on line 3 is 26%"),
        ("b,0.5", json!([0.25, 0.5, 0.006]), "\"0.5\" on line 3 is 50%"),
        ("c,0.5", json!([0.25, 0.4, 0.005]), "\"0.5\" on line 3 is 0.5%"),
    ] {
        let (stored, notes) = import(bare).unwrap();
        assert_eq!(stored, values);
        assert_says(&notes, &["no % sign", note]);
    }
    assert_says(&import("b,0.01").unwrap_err(), &["Line 3", "0.01% or 1%"]);
}

#[test]
fn a_new_rows_computed_value_is_noted_only_if_the_formula_gives_another() {
    let notes =
        |rows| bestiary().import(format!("id,Max HP,tough\n{rows}")).unwrap().notes.for_window().concat();
    assert!(!notes("bat,10,11\n").contains("Ignored"));
    assert_says(&notes("bat,10,11\nrat,10,12\n"), &["Ignored 1 other value", "line 3"]);
}

#[test]
fn only_the_command_line_is_told_of_flags_and_a_files_own_text_stays() {
    let notes = Bench::of("id,hp\na (--b),1\n").import("id,hp\nc,2\n").unwrap().notes;
    let text = "Kept 1 row that the file does not have: a (--b). You can remove such rows";
    assert_eq!(notes.for_window(), [format!("{text}.")]);
    assert_eq!(notes.for_command_line(), [format!("{text} (--remove-missing).")]);
}
