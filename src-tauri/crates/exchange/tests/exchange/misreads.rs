//! Cells and rows that look like something that they are not.

use prumo_exchange::ImportOptions;
use prumo_formula::Value;
use prumo_model::ColumnType::{self, Date, Dice, Duration, List, Number, Percent, Text, Whole};
use prumo_model::Json;
use rust_xlsxwriter::Format;
use serde_json::json;

use crate::workbooks::{book, sheet};
use crate::{Bench, assert_says, named, notes};

fn file(cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(at, cell)| format!("r{at},\"{cell}\"\n"));
    format!("id,x\n{}", rows.collect::<String>())
}

fn read(bench: &Bench, column: &str) -> (ColumnType, Json) {
    (bench.0.table(bench.id()).unwrap().column_named(column).unwrap().column_type, bench.column(column))
}

/// Also that importing the file again, or its export, changes nothing.
#[track_caller]
fn reads_as(cells: &[&str], column_type: ColumnType, values: Json) {
    let mut bench = Bench::of(file(cells));
    assert_eq!(read(&bench, "x"), (column_type, values), "{cells:?}");
    let workbook = bench.export("xlsx").unwrap().files.remove(0).bytes;
    for again in [file(cells).into_bytes(), bench.text("csv").into_bytes(), workbook] {
        assert_eq!(bench.import(again).unwrap().items[0].unchanged as usize, cells.len(), "{cells:?}");
    }
}

#[test]
fn several_numbers_are_a_list() {
    reads_as(&["1401,1202", "1201"], List, json!([[1401, 1202], [1201]]));
    reads_as(&["101,102", "101,103,104"], List, json!([[101, 102], [101, 103, 104]]));
    reads_as(&["1001,5", "2001,10"], List, json!([[1001, 5], [2001, 10]]));
    reads_as(&["1,2", "3,4,5"], List, json!([[1, 2], [3, 4, 5]]));
    reads_as(&["1|2|3", "4"], List, json!([[1, 2, 3], [4]]));
    reads_as(&["1;2.5;", "4;5"], List, json!([[1, 2.5], [4, 5]]));
    reads_as(&["1001,5;1002,3", "1,2"], Text, json!(["1001,5;1002,3", "1,2"]));

    let beside_decimals = Bench::of("id;crit;skills\nrat;0,25;1401,1202\n");
    assert_eq!(beside_decimals.rows(), json!([{"id": "rat", "crit": 0.25, "skills": [1401, 1202]}]));
    let page = sheet(json!([["id", "a", "b"], ["rat", "1401,1202", "101,103,104"], ["wolf", 1201, 101]]));
    let bench = Bench::of(book([page]));
    assert_eq!(bench.column("a"), json!([[1401, 1202], [1201]]));
    assert_eq!(bench.column("b"), json!([[101, 103, 104], [101]]));
}

#[test]
fn decimal_commas_and_thousands_are_still_numbers() {
    reads_as(&["1,5", "2,25"], Number, json!([1.5, 2.25]));
    assert_says(&notes(file(&["1,5", "2,25"])), &["Line 2", "decimal comma", "=list"]);
    reads_as(&["1250,5", "0,25"], Number, json!([1250.5, 0.25]));
    reads_as(&["125,000,000", "1,234,567"], Number, json!([125_000_000, 1_234_567]));
    assert_eq!(Bench::of("id;x\na;1250,5\n").column("x"), json!([1250.5]));
    assert_says(&notes("id,x,y\na,\"250,500\",0.5\n"), &["250,500", "one number", "--type x=list"]);
}

#[test]
fn stages_stay_apart() {
    assert_eq!(Bench::of("stage,hp\n1.1,10\n1.2,20\n1.10,50\n").keys(), ["1.1", "1.2", "1.10"]);
    reads_as(&["2.10", "2.1"], Text, json!(["2.10", "2.1"]));
    reads_as(&["1.9", "1.10"], Text, json!(["1.9", "1.10"]));
    reads_as(&["1.10", "1.20"], Number, json!([1.1, 1.2]));
    reads_as(&["1.5", "1.50", "0.10", "0.1"], Number, json!([1.5, 1.5, 0.1, 0.1]));
}

#[test]
fn stages_stay_apart_in_yaml() {
    let mut bench = Bench::default();
    let list = "- {stage: 1.1, cost: 1.50}\n- {stage: 1.9, cost: 2.10}\n- {stage: 1.10, cost: 3}\n";
    bench.import_path(&[("t.yaml", list)], "t.yaml").unwrap();
    assert_eq!(bench.keys(), ["1.1", "1.9", "1.10"]);
    assert_eq!(bench.column("cost"), json!([1.5, 2.1, 3]));

    let mut bench = Bench::default();
    bench.import_path(&[("t/a.yaml", "stage: 1.1\nhp: 1"), ("t/b.yaml", "stage: 1.10\nhp: 2")], "t").unwrap();
    assert_eq!(bench.column("stage"), json!(["1.1", "1.10"]));
}

#[test]
fn a_hash_comments_out_an_id_but_not_a_rank_or_a_colour() {
    for types in ["", "int,string,int\n"] {
        let file = format!("id,name,hp\n{types}1401,imp,10\n#1402,orc,5\n1403,ogre,40\n");
        assert_eq!(Bench::of(&file).column("id"), json!([1401, 1403]));
        assert_says(&notes(&file), &["1 line of comments"]);
    }
    assert_eq!(Bench::of("stage,hp\n1.1,1\n#1.2,2\n1.10,3\n").keys(), ["1.1", "1.10"]);
    assert_eq!(Bench::of("rank,hp\n#1,1\n#2,2\n#3,3\n").keys(), ["#1", "#2", "#3"]);
    assert_eq!(Bench::of("id,hp\n#112233,1\n#00ff00,2\n").keys(), ["#112233", "#00ff00"]);

    let guarded = Bench::of("id,hp\n'#1,1\n2,2\n");
    assert_eq!(Bench::of(guarded.text("csv")).keys(), ["#1", "2"]);
}

#[test]
fn amounts_are_read_as_games_write_them() {
    reads_as(&["15", "false", "None"], Number, json!([15, null, null]));
    reads_as(&["1|2", "false"], List, json!([[1, 2], null]));
    reads_as(&["fire", "none"], Text, json!(["fire", "none"]));
    reads_as(&["1.5K", "2.3M", "3B", "900"], Number, json!([1500, 2_300_000, 3_000_000_000_u64, 900]));
    reads_as(&["1,5k", "2m"], Number, json!([1500, 2_000_000]));
    reads_as(&["10m", "2m"], Text, json!(["10m", "2m"]));
    reads_as(&["2d20kh1", "4d6dl1", "1d6!"], Dice, json!(["2d20kh1", "4d6dl1", "1d6!"]));
    let json = r#"[{"id": "wand", "cd": 15}, {"id": "ring", "cd": false}]"#;
    assert_eq!(Bench::of(json).column("cd"), json!([15, null]));
    assert_says(&notes(json), &["cd", "blank", "false"]);
}

#[test]
fn nearly_numbers_become_text_only_with_a_note() {
    for odd in ["5 kg", "10m", "~20", "x2", "R$ 5", "1.5Qa", "4d6r1", "12+", "2026-03-01T25:00", "1,2|3,4"] {
        assert_says(&notes(file(&[odd, odd])), &["x is kept as text", odd, "line 2"]);
    }
}

#[test]
fn a_timestamp_keeps_its_time() {
    let cells = ["2026-03-01T06:00:00Z", "2026-03-02T20:00:00+02:00", "2026-03-03"];
    reads_as(&cells, Date, json!(["2026-03-01 06:00:00", "2026-03-02 18:00:00", "2026-03-03"]));
    assert_eq!(Bench::of(file(&cells)).0.evaluate("t.r1.x - t.r0.x"), Ok(Value::Number(1.5)));
}

#[test]
fn a_workbooks_number_stays_one_whatever_its_format() {
    let mut page = sheet(json!([["id", "rank", "build"], ["hut"], ["keep"]]));
    for (row, rank, days) in [(1, 7, 0.0625), (2, 12, 1.25)] {
        page.write_with_format(row, 1, rank, &Format::new().set_num_format("00")).unwrap();
        page.write_with_format(row, 2, days, &Format::new().set_num_format("h:mm")).unwrap();
    }
    let bench = Bench::of(book([page]));
    assert_eq!(read(&bench, "rank"), (Number, json!([7, 12])));
    assert_eq!(read(&bench, "build"), (Duration, json!([5400, 108_000])));
}

#[test]
fn rows_that_are_commented_out_are_no_data() {
    let commented = "// Mobs\nname,hp\nrat,10\n#wolf,9999\n# Cave,\n//bat,5\n#bee,1\nbear,90\n";
    assert_eq!(Bench::of(commented).keys(), ["rat", "bear"]);
    assert_says(&notes(commented), &["4 lines of comments", "line 4"]);
    assert_eq!(Bench::of("id,hp\n#FF0000,1\n#1,2\n#fff,3\nred,4\n").keys(), ["#FF0000", "#1", "#fff", "red"]);
    assert_eq!(Bench::of("id,hp\n#trade,1\n#help,2\n").keys(), ["#trade", "#help"]);

    let guarded = Bench::of("id,hp\n'#wolf,1\nrat,2\n");
    assert_eq!(Bench::of(guarded.text("csv")).keys(), ["#wolf", "rat"]);
}

#[test]
fn headings_and_types_are_found_however_they_are_laid_out() {
    for top in [
        "id,code,hp\nint,string,float\n",
        "id:int,code:string,hp:float\n",
        "#id,code,hp\n#int,string,float\n",
        "# Mobs, by Ana, for review\n// id,code,hp\nint32,str,double\n",
        "int,string,float\nid,code,hp\n",
        "id,code,hp\nint,string,float\nThe number,Its code,Health\n",
        "id,code,hp\nThe number,Its code,Health\nint,string,float\n",
        "编号,代码,生命\nid,code,hp\nint,string,float\n",
    ] {
        let bench = Bench::of(format!("{top}1,12,10\n2,34,40\n"));
        let rows = json!([{"id": 1, "code": "12", "hp": 10}, {"id": 2, "code": "34", "hp": 40}]);
        assert_eq!(bench.rows(), rows, "{top}");
    }
    let bench = Bench::of("#\tMobs\t\n#\tId\tMaxHp\n#\tint\tint\n#\tthe number\tits health\n\t1\t10\n");
    assert_eq!(read(&bench, "MaxHp"), (Whole, json!([10])));
    assert_eq!(Bench::of("#,name\n1,rat\n").column("name"), json!(["rat"]));
    assert_eq!(Bench::of("#,1,2\nrat,5,6\nbat,7,8\n").keys(), ["rat", "bat"]);
    assert_eq!(Bench::of("# name,kind\nrat,beast\n").keys(), ["rat"]);
    assert_eq!(Bench::of("range,blade\nlong,short\nshort,long\n").keys(), ["long", "short"]);
}

#[test]
fn lubans_column_sheets_are_turned() {
    let rows = json!([{"id": 1, "hp": 10}, {"id": 2, "hp": 40}]);
    assert_eq!(Bench::of("##column#var,##type,,\nid,int,1,2\nhp,int,10,40\n").rows(), rows);
    let page = sheet(json!([["##column"], ["id", 1, 2], ["hp", 10, 40]]));
    assert_eq!(Bench::of(book([page])).rows(), rows);
}

#[test]
fn continuation_rows_are_child_rows() {
    let file = "id,hp,drop,chance\nrat,10,tail,0.5\n,,tooth,0.1\nbat,5,,\nwolf,40,pelt,0.3\n";
    let drops = |bench: &Bench| {
        bench.0.evaluate(r#"[[d.chance for d in it.drop] for it in t] == [[0.5, 0.2, 0.4], [], [0.3]]"#)
    };
    let mut bench = Bench::default();
    let types = vec![("chance".into(), Some(Percent))];
    bench.import_with(file, &ImportOptions { types, ..named() }).unwrap();
    assert_eq!((bench.keys(), bench.column("hp")), (vec!["rat", "bat", "wolf"], json!([10, 5, 40])));

    let mut counts = |file: &str| -> Vec<_> {
        bench.import(file).unwrap().items.iter().map(|it| [it.added, it.changed, it.unchanged]).collect()
    };
    assert_eq!(counts(&file.replace("0.1\n", "0.2\n,,claw,0.4\n")), [[0, 0, 3], [1, 1, 2]]);
    assert_eq!(counts("id,drop,chance\nwolf,pelt,0.3\n"), [[0, 0, 1], [0, 0, 1]]);
    assert_eq!(counts("id,chance\nwolf,0.9\n"), [[0, 1, 0]]);
    assert_eq!(drops(&bench), Ok(Value::Boolean(true)));
    assert_eq!(bench.import(bench.text("csv")).unwrap().items.len(), 1);

    let commented = Bench::of(file.replace("bat,5,,", "#bat,5,wing,0.2\n,,fang,0.3"));
    assert_eq!(commented.0.evaluate("count(t.rat.drop)"), Ok(Value::Number(2.0)));

    let mut flat = Bench::default();
    flat.import_with(file, &ImportOptions { key: Some(Vec::new()), ..named() }).unwrap();
    assert_eq!(flat.keys().len(), 4);
}

#[test]
fn totals_groups_and_missing_keys_continue_nothing() {
    for (file, count) in [
        ("id,kind,hp\nrat,beast,10\nwolf,beast,40\n,,50\n", 3),
        ("id,kind,note,hp\nrat,beast,small,10\n,,Total,10\nwolf,beast,grey,40\n", 3),
        ("zone,tier,name,hp\ncave,1,rat,10\n,,bat,5\nwood,2,wolf,40\n", 3),
        ("id,kind,hp\nrat,beast,10\n,beast,20\nwolf,beast,40\n", 3),
    ] {
        assert_eq!(Bench::of(file).keys().len(), count, "{file}");
    }
}
