use serde_json::{Value, json};

use super::{INJECTION, TEXT, hostile, orc_but};
use crate::project::Project;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn csv_is_safe_in_a_spreadsheet_in_both_styles() {
    let project = hostile();
    for (style, separator, numbers) in
        [("commas", ",", ["0.1", "1.125"]), ("semicolons", ";", ["0,1", "1,1250"])]
    {
        project.export(&format!("units --format csv --option {style} -o units.csv"));
        let rows = project.read_by_python(&["table", "units.csv", separator]);
        assert_eq!(json!([rows[0]["speed"], rows[1]["speed"]]), json!(numbers));
        assert_eq!(
            json!(["name", "poção", "crit", "cooldown", "steps", "born"].map(|column| &rows[0][column])),
            json!([format!("'{TEXT}"), "'@home", "7%", "90", "1, 2.5", "2026-03-01"])
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn openpyxl_opens_the_workbook() {
    let project = hostile();
    project.export("--format xlsx -o all.xlsx");
    let book = project.read_by_python(&["xlsx", "all.xlsx"]);
    let sheets = book["sheets"].as_object().unwrap();
    assert_eq!(Vec::from_iter(sheets.keys()), ["constants", ".._drops", "units", "xp"]);
    let units = &sheets["units"];
    let [headings, cells] = [0, 1].map(|row| units["rows"][row].as_array().unwrap().clone());
    let orc: Value = headings.iter().map(|it| it.as_str().unwrap()).zip(cells).collect();
    let flat =
        json!({"steps": "1, 2.5", "tags": "fire, \"ice\"", "born": {"date": "2026-03-01"}, "drops": null});
    assert_eq!(orc, orc_but(flat));
    assert_eq!(
        json!([units["frozen"], units["bold"], units["formats"][4], book["year"]]),
        json!(["B2", true, "0%", 2000])
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn sqlite_holds_plain_tables() {
    let project = hostile();
    project.export("--format sqlite -o all.db");
    let tables = project.read_by_python(&["sqlite", "all.db"]);
    let flat = json!({"steps": "[1,2.5]", "tags": r#"["fire","\"ice\""]"#, "boss": 1, "cooldown": 90.0, "drops": null});
    assert_eq!(tables["units"][0], orc_but(flat));
    assert_eq!(tables["units"][1]["gold"], json!(null));
    assert_eq!(tables["../drops"], json!([{"id": "axe", "unit": "big orc", INJECTION: 2}]));
    assert_eq!(tables["constants"][0], json!({"name": "crit", "value": 1.5}));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_markdown_parser_finds_only_text_in_the_cells() {
    let project = hostile();
    project.export("units --format markdown -o units.md");
    let texts = project.read_by_python(&["markdown", "units.md"]);
    // A title, then three rows of 20 cells.
    let texts = texts.as_array().unwrap();
    assert_eq!(texts.len(), 61);
    assert_eq!(json!([texts[19], texts[22], texts[25]]), json!(["__proto__", TEXT, "7%"]));
}

#[test]
fn sheets_import_back_as_they_were() {
    let rows = |project: &Project, table| project.json(&["export", table, "--format", "json"], 0);
    for (format, file) in [("csv", "t.csv"), ("csv --option semicolons", "t.csv"), ("xlsx", "t.xlsx")] {
        for (project, table) in [(hostile(), "units"), (Project::starter(), "items")] {
            let before = rows(&project, table);
            project.export(&format!("{table} --format {format} -o {file}"));
            let item = project.json(&["import", file, "--name", table], 0)["items"][0].take();
            assert_eq!(
                json!([item["added"], item["changed"], item["new_columns"]]),
                json!([0, 0, []]),
                "{format}"
            );
            assert_eq!(rows(&project, table), before, "{format}");
        }
        let (project, fresh) = (Project::bestiary(), Project::empty());
        project.export(&format!("monsters --format {format} -o {file}"));
        fresh.ok(&["import", project.path(file).to_str().unwrap(), "--name", "monsters"]);
        assert_eq!(rows(&fresh, "monsters"), rows(&project, "monsters"), "{format}");
    }
}
