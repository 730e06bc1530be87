//! Small files that ask for much, and large ones.

use prumo_exchange::ImportOptions;
use prumo_model::Json;
use serde_json::json;

use crate::workbooks::{book, sheet};
use crate::{Bench, assert_says, refusal};

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[track_caller]
fn is_over(file: impl AsRef<[u8]>, limit: &str) {
    assert_says(&refusal(file), &[&format!("more than {limit}")]);
}

#[test]
fn text_files_are_limited() {
    is_over(vec![0; 200_000_001], "200,000,000 bytes");
    is_over(format!("{}\n1", numbered(1001, |at| format!("c{at}"))), "1,000 columns");
    is_over(
        format!("{}\n{}", numbered(1000, |at| format!("c{at}")), "1,2\n".repeat(25_001)),
        "25,000,000 cells",
    );
    is_over(format!("[{}[]]", "[],".repeat(1_000_000)), "1,000,000 rows");
    assert_says(&refusal(format!("id,note\na,{}", "x".repeat(1_000_001))), &["t.a.note", "1,000,000 bytes"]);
}

#[test]
fn json_is_limited() {
    is_over("[".repeat(128) + &"]".repeat(128), "127 levels");
    is_over(format!("[[{}", ",".repeat(15_000_001)), "15,000,000 values");
    is_over(format!("{{{}}}", numbered(20_000, |at| format!(r#""t{at}":[{{"a":1}}]"#))), "500 tables");
    is_over(json!([{ "x".repeat(10_001): 1 }]).to_string(), "10,000 bytes in the name of a field");
}

#[test]
fn luban_does_not_repeat_its_owners_beyond_the_limits() {
    let more = |count: usize| ",,1\n".repeat(count);
    is_over(format!("##var,{},*list\n", numbered(5000, |at| format!("c{at}"))), "1,000 columns");
    is_over(format!("##var,id,*list\n,{},1\n{}", "x".repeat(100_000), more(5001)), "500,000,000 bytes");
}

fn castle(sheets: impl IntoIterator<Item = (String, Json, Json)>) -> String {
    let sheet = |(name, columns, lines)| json!({"name": name, "columns": columns, "lines": lines});
    json!({"sheets": sheets.into_iter().map(sheet).collect::<Json>()}).to_string()
}

#[test]
fn castledb_is_limited() {
    let column = |name: &str, kind: &str| json!({"name": name, "typeStr": kind});
    let one = |columns: Json, lines: usize| castle([("a".into(), columns, json!(vec![json!({}); lines]))]);
    is_over(one((0..1000).map(|at| column(&format!("c{at}"), "3")).collect(), 25_001), "25,000,000 cells");
    is_over(
        one(json!([column("c", &format!("5:{}", numbered(1001, |at| format!("l{at}"))))]), 1),
        "1,000 labels",
    );
    is_over(castle((0..501).map(|at| (format!("s{at}"), json!([]), json!([])))), "500 tables");
    // Each sheet is a list of both of the two before it, so the ways to reach the last grow as Fibonacci's numbers.
    let lists = json!([column("b", "8"), column("b@b", "8")]);
    is_over(
        castle((0..80).map(|depth| (format!("a{}", "@b".repeat(depth)), lists.clone(), json!([])))),
        "500 tables",
    );
}

#[test]
fn rpg_makers_lists_of_names_are_limited() {
    let system = json!({"elements": vec!["Fire"; 1001]}).to_string();
    let refusal = Bench::default()
        .import_path(&[("data/System.json", &system), ("data/Skills.json", "[null]")], "data");
    assert_says(&refusal.unwrap_err().to_string(), &["1,000 labels"]);
}

#[test]
fn a_workbooks_text_counts_once_for_each_cell_that_has_it() {
    let mut page = sheet(Json::from_iter((0..16_000).map(|row| json!(["", row]))));
    page.merge_range(0, 0, 15_999, 0, &"x".repeat(32_000), &Default::default()).unwrap();
    is_over(book([page]), "500,000,000 bytes");
}

#[test]
fn a_formula_that_doubles_at_each_depth_keeps_its_values() {
    let formula = |row: usize| format!("={}B{row}{}", "FLOOR(2,".repeat(60), ")".repeat(60));
    let file = book([sheet(json!([["id", "x", "y"], ["a", 2, [formula(2), 2]], ["b", 2, [formula(3), 2]]]))]);
    let bench = Bench::of(file);
    assert_says(&bench.0.problems()[0].error.cause(), &["would be too long"]);
    assert_eq!(bench.column("y"), json!([2, 2]));
}

#[test]
fn curves_and_constants_are_limited() {
    is_over(format!("---,1,2\n{}", "a,1,2\n".repeat(501)), "500 curves");
    is_over(json!(vec![json!({"preset": "linear", "startLevel": 1}); 501]).to_string(), "500 curves");
    let constants = format!("{{{}}}", numbered(5001, |at| format!(r#""k{at}":1"#)));
    let refusal = Bench::default().import_with(constants, &ImportOptions::default()).unwrap_err();
    assert_says(&refusal.to_string(), &["5,000 constants"]);
}

#[test]
fn an_xls_file_whose_last_text_is_cut_short_is_refused() {
    let mut file = include_bytes!("../../../../../tests/fixtures/percents.xls").to_vec();
    // The flags of the last shared text, which now promise more bytes than follow.
    file[1723] = 0xff;
    assert_says(&refusal(file), &["The workbook cannot be read"]);
}
