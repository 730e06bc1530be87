use prumo_exchange::{ImportError, ImportOptions, Shape, import_watched};
use prumo_formula::Value;
use prumo_model::{ColumnType, Kind, Typing};
use serde_json::json;

use crate::{Bench, assert_says, document, named, notes};

fn with(file: impl AsRef<[u8]>, options: ImportOptions) -> Bench {
    let mut bench = Bench::default();
    bench.import_with(file, &options).unwrap();
    bench
}

fn type_of(bench: &Bench, column: &str) -> ColumnType {
    bench.0.table(bench.id()).unwrap().column_named(column).unwrap().column_type
}

#[test]
fn a_type_is_guessed_only_where_the_cells_leave_no_doubt() {
    for ([a, b], column_type, values) in [
        (["4", "7"], ColumnType::Number, json!([4, 7])),
        (["1/4", "2"], ColumnType::Number, json!([0.25, 2])),
        (["3/2", "1/4"], ColumnType::Text, json!(["3/2", "1/4"])),
        (["16-26", "5"], ColumnType::Range, json!(["16-26", "5"])),
        (["2d6 + 3", "1"], ColumnType::Dice, json!(["2d6 + 3", "1"])),
        (["90s", "1h 30m"], ColumnType::Duration, json!([90, 5400])),
        (["15 Mar 2026", "2026-04-01"], ColumnType::Date, json!(["2026-03-15", "2026-04-01"])),
        (["4", "#DIV/0!"], ColumnType::Number, json!([4, null])),
        (["1h", "2h"], ColumnType::Text, json!(["1h", "2h"])),
        (["01/02/2026", "13/02/2026"], ColumnType::Date, json!(["2026-02-01", "2026-02-13"])),
        (["01/02/2026", "03/02/2026"], ColumnType::Text, json!(["01/02/2026", "03/02/2026"])),
    ] {
        let bench = Bench::of(format!("id,x\n1,{a}\n2,{b}\n"));
        assert_eq!((type_of(&bench, "x"), bench.column("x")), (column_type, values));
        assert_eq!(type_of(&bench, "id"), ColumnType::Whole);
    }
}

#[test]
fn a_date_that_could_be_either_is_a_question() {
    let (mut bench, file) = (Bench::of("id,x\na,2026-03-01\n"), "id,x\na,01/02/2026\n");
    assert_says(&crate::said(&bench.import(file).unwrap_err()), &["Line 2", "--dates"]);
    bench.import_with(file, &ImportOptions { day_first: Some(false), ..named() }).unwrap();
    assert_eq!(bench.column("x"), json!(["2026-01-02"]));
}

#[test]
fn each_guess_can_be_corrected() {
    let turned = "id,wolf,bear\nhp,40,120\nkind,beast,beast\n";
    assert_says(&notes(turned), &["--transposed"]);
    assert_eq!(with(turned, ImportOptions { transposed: true, ..named() }).column("hp"), json!([40, 120]));

    let options =
        ImportOptions { range: Some("B1:C2".into()), header_row: Some(0), separator: Some(':'), ..named() };
    assert_eq!(with("x:a:1\nx:b:2\nx:c:3\n", options).column("column_2"), json!([1, 2]));

    let types = vec![("hp".into(), Some(ColumnType::Text)), ("id".into(), None)];
    let options = ImportOptions {
        key: Some(vec!["Who".into()]),
        encoding: Some("windows-1251".into()),
        types,
        ..named()
    };
    let bench = with(b"id,hp,who\n1,40,\xdf\n", options);
    assert_eq!((bench.rows(), bench.keys()), (json!([{"hp": "40", "who": "Я"}]), vec!["Я"]));
}

#[test]
fn a_long_table_is_keyed_by_its_columns_together() {
    let mut bench = Bench::of("unit_id,stat,value\n1,hp,40\n1,atk,3\n2,hp,90\n2,atk,8\n");
    assert!(bench.0.problems().is_empty());
    bench.import("unit_id,stat,value\n2,atk,9\n").unwrap();
    assert_eq!(
        (bench.keys(), bench.column("value")),
        (vec!["1_hp", "1_atk", "2_hp", "2_atk"], json!([40, 3, 90, 9]))
    );
}

#[test]
fn importing_again_keeps_formulas_labels_and_defaults() {
    let types = vec![("kind".into(), Some(ColumnType::Enum))];
    let mut bench = with("id,hp,kind\nwolf,40,beast\nrat,5,beast\n", ImportOptions { types, ..named() });
    bench.add(Kind::Column, "gold", json!({"default": 7}));
    let table = bench.0.table(bench.id()).unwrap().clone();
    let (wolf, hp) = (table.row_keyed("wolf").unwrap().id, table.column_named("hp").unwrap().id.to_string());
    bench.edit(|draft, _| draft.enter(wolf, &hp, "=6 * 7", Typing::Script).unwrap());

    let options = ImportOptions { remove_missing: true, ..named() };
    let report = bench.import_with("id,hp,kind\nwolf,42,BEAST\nghoul,75,undead\n", &options).unwrap();
    let item = &report.items[0];
    assert_eq!([item.added, item.changed, item.unchanged, item.removed], [1, 0, 1, 1]);
    assert_says(&report.notes.for_command_line().join("\n"), &["1 new label: undead", "does not have: rat"]);
    assert_eq!((bench.column("gold"), bench.column("kind")), (json!([null, 7]), json!(["beast", "undead"])));
    assert_eq!(bench.0.value(wolf, &hp).unwrap()["text"], "6 * 7");
}

#[test]
fn levels_and_values_make_a_curve() {
    let bench = with("Lv,XP\n1,0\n2,300\n3,900\n", ImportOptions { shape: Some(Shape::Totals), ..named() });
    assert_eq!(bench.0.evaluate("t(3)"), Ok(Value::Number(900.0)));
    assert!(bench.0.curve(bench.id()).unwrap().curve.cumulative);

    // The preset gives 100, 200, 400 and 800.
    let mut bench = Bench::of(document(json!({})));
    assert_eq!(bench.import("level,value\n1,100\n2,250\n").unwrap().items[0].changed, 1);
    bench.set(json!({"base": 10}));
    assert_eq!(bench.column("value"), json!([10, 250, 40, 80]));
}

#[test]
fn units_and_repeated_headings_are_no_rows() {
    assert_eq!(Bench::of("id,mass\n-,kg\na,1\nid,mass\nb,2\n").column("mass"), json!([1, 2]));
}

#[test]
fn luban_headers_give_names_and_types() {
    let bench = Bench::of(
        "##var,id,code,bonus,\n##type,int,string,float,\n##,Number,Code,Bonus,\n,1,12,1,2\n##,2,x,0,0\n",
    );
    assert_eq!(bench.rows(), json!([{"id": 1, "code": "12", "bonus_1": 1, "bonus_2": 2}]));
}

#[test]
fn an_import_can_be_cancelled() {
    let bench = Bench::default();
    let (_, outcome) =
        import_watched(&mut bench.0.draft(), "t.csv", b"id\na\n", &named(), &|_, share| share < 0.3);
    assert_eq!(outcome.unwrap_err(), ImportError::Cancelled);
}
