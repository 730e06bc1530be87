use serde_json::{Value, json};

use crate::project::{Project, mentions};

const WORKBOOK: &[u8] = include_bytes!("../fixtures/workbooks/functions.xlsx");

#[test]
fn the_map_gives_refs_that_set_and_eval_take_and_the_text_form_keeps_the_origins() {
    let project = Project::empty();
    project.write("book.xlsx", WORKBOOK);
    project.ok(&["import", "book.xlsx", "--map", "map.json"]);
    let map: Value = serde_json::from_slice(&project.read("map.json")).unwrap();
    let reference = |address: &str| map["cells"][address].as_str().unwrap();
    assert_eq!([&map["cells"]["Rates!I1"], &map["frozen"]], [&json!("tax"), &json!({})]);
    // K2 is the price times the weight, 3, plus the tax.
    project.ok(&["set", &format!("{}=20", reference("Items!D2")), "tax=1"]);
    assert_eq!(project.number(reference("Items!K2")), 61.0);

    project.ok(&["set", "tax.name=levy"]);
    project.ok(&["unpack", "text"]);
    assert_eq!(project.raw(&["pack", "text", "game.prumo", "--replace"]).status, 0);
    let items = project.json(&["import", "book.xlsx", "--map", "map.json"], 0)["items"].take();
    assert!(items.as_array().unwrap().iter().all(|it| it["new"] == false), "{items}");
    assert_eq!(project.number("levy"), 3.0);
}

#[test]
fn a_map_that_cannot_be_written_imports_nothing() {
    let project = Project::empty();
    project.write("book.xlsx", WORKBOOK);
    mentions(&project.refused(&["import", "book.xlsx", "--map", "book.xlsx"]), &["no map"]);
    mentions(&project.refused(&["import", "book.xlsx", "--map", "nowhere/map.json"]), &["nowhere/map.json"]);
    mentions(&project.refused(&["eval", "tax"]), &["Unknown name"]);
}

#[test]
fn a_dry_run_lists_the_formulas_that_would_change() {
    let project = Project::empty();
    project.write("crew.xlsx", include_bytes!("../fixtures/workbooks/crew.xlsx"));
    project.ok(&["import", "crew.xlsx"]);
    project.ok(&["set", "Crew.Mate.Health=1", "Crew.Share.formula="]);
    let changes = project.json(&["import", "crew.xlsx", "--dry-run"], 0)["changes"].to_string();
    mentions(
        &changes,
        &[
            r#"{"place":"Crew.Share.formula","old":"","new":"Grit / total_grit"}"#,
            r#"{"place":"Crew.Mate.Health","old":"1","new":"=Grit * Toughness"}"#,
        ],
    );
}
