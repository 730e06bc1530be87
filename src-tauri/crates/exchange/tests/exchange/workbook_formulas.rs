use prumo_exchange::ImportOptions;
use prumo_model::Json;
use serde_json::json;

use crate::assert_says;
use crate::workbooks::Game;

/// `tests/fixtures/workbooks/make.py` had LibreOffice compute some 150 different formulas, before and after the edits.
#[test]
fn formulas_follow_edits_as_libreoffice_does() {
    let case: Json =
        serde_json::from_str(include_str!("../../../../../tests/fixtures/workbooks/functions.json")).unwrap();
    for file in [
        &include_bytes!("../../../../../tests/fixtures/workbooks/functions.xlsx")[..],
        include_bytes!("../../../../../tests/fixtures/workbooks/functions.ods"),
    ] {
        let mut game = Game::default();
        game.import_file("functions", file, ImportOptions::default());
        assert_eq!(json!(game.report.map.as_ref().unwrap().frozen), json!({}));
        for (address, value) in case["inputs"].as_object().unwrap() {
            game.set(
                address,
                &value.as_str().map_or_else(
                    || value.as_f64().map(|it| it.to_string()).unwrap_or_default(),
                    str::to_owned,
                ),
            );
        }
        let differs = |(address, wanted): &(&String, &Json)| {
            let (outcome, got) = (game.project.evaluate(&game.reference(address)), game.value(address));
            match wanted {
                Json::Number(it) => !got
                    .parse()
                    .is_ok_and(|got: f64| (got - it.as_f64().unwrap()).abs() <= 1e-9 * got.abs().max(1.0)),
                Json::String(error) if error.starts_with('#') => outcome.is_ok(),
                Json::String(text) => got != *text,
                other => got != other.to_string(),
            }
        };
        let outputs = case["outputs"].as_object().unwrap();
        let wrong: Vec<_> = outputs
            .iter()
            .filter(differs)
            .map(|(address, wanted)| (address, game.value(address), wanted))
            .collect();
        assert!(wrong.is_empty() && outputs.len() > 600, "{wrong:?}");
    }
}

#[test]
fn a_formula_that_is_filled_down_is_the_columns_and_a_row_that_differs_has_its_own() {
    let mut game = Game::of(json!({"Mobs": [
        ["name", "base", "hp", "ratio", "total", "", "start", 50],
        ["rat", 10, ["=B2*2", 20], ["=B2/$B$2", 1], ["=H1+B2", 60]],
        ["wolf", 40, ["=B3*2", 80], ["=B3/$B$2", 4], ["=E2+B3", 100]],
        ["bear", 90, 200, ["=B4/$B$2", 9], ["=E3+B4", 190]],
        ["boss", 100, ["=B5*8", 800], ["=B5/$B$2", 10], ["=E4+B5", 290]],
    ]}));
    let formulas = ["game.hp.formula", "game.boss.hp", "game.ratio.formula", "game.total.formula"];
    assert_eq!(
        formulas.map(|it| game.formula(it)),
        ["base * 2", "base * 8", "base / game.rat.base", "prev(total, start) + base"]
    );
    game.set("Mobs!B5", "200");
    game.set("start", "0");
    assert_eq!(
        game.value("[[m.hp, m.total] for m in game]"),
        "[[20, 10], [80, 50], [200, 140], [1600, 340]]"
    );
}

#[test]
fn a_cleared_cell_is_passed_over_by_sums_and_hidden_by_nothing() {
    let mut game = Game::of(json!({"Cards": [
        ["name", "fire", "ice", "both", "ratio", "", "mean", ["=AVERAGE(B2:B4)", 3]],
        ["a", 1, 2, ["=SUM(B2:C2)", 3], ["=IFERROR(B2/C2,-1)", 0.5]],
        ["b", 3, 0, ["=SUM(B3:C3)", 3], ["=IFERROR(B3/C3,-1)", -1]],
        ["c", 5, 5, ["=SUM(B4:C4)", 10], ["=IFERROR(B4/C4,-1)", 1]],
    ]}));
    game.set("Cards!B2", "");
    assert_eq!(["Cards!D2", "Cards!H1"].map(|it| game.value(it)), ["2", "4"]);
    // The workbook would give 0, so -1 would be wrong.
    assert_says(&game.value("Cards!E2"), &["fire is blank"]);
}

#[test]
fn the_same_row_of_another_sheet_is_followed_through_renames_and_moves() {
    let mut game = Game::of(json!({
        "Base": [["name", "hp"], ["rat", 10], ["wolf", 40], ["bear", 90]],
        "Elite": [["title", "hp"], ["Big", ["=Base!B2*3", 30]], ["Huge", ["=Base!B3*3", 120]], ["Vast", ["=Base!B4*3", 270]]],
    }));
    assert_eq!(game.formula("Elite.hp.formula"), "Base_row.hp * 3");
    game.set("Base.wolf.name", "dog");
    let mut draft = game.project.draft();
    draft.move_to(&[game.project.id_at("Base.bear").unwrap()], prumo_model::Gap::First).unwrap();
    game.project = draft.finish().project;
    game.set("Base.dog.hp", "50");
    assert_eq!(game.value("[e.hp for e in Elite]"), "[30, 150, 270]");
}

#[test]
fn what_has_no_translation_keeps_its_value_and_is_a_problem_until_it_is_typed_over() {
    let mut game = Game::of(json!({"Mobs": [
        ["name", "hp", "roll", "twice", "", "when", ["=WEEKDAY(46000)", 3]],
        ["rat", 10, ["=RANDBETWEEN(1,B2)", 7], ["=C2*2", 14]],
        ["wolf", 40, ["=[1]Other!B3", 22], ["=C3*2", 44]],
    ]}));
    let frozen = json!({
        "Mobs!G1": "WEEKDAY has no translation",
        "Mobs!C2": "RANDBETWEEN gives another value each time",
        "Mobs!C3": "it reads another workbook",
    });
    assert_eq!(json!(game.report.map.as_ref().unwrap().frozen), frozen);
    assert_eq!(game.preview.summary, "2 of 5 formulas stay live");
    assert_eq!(game.value("[when, game.rat.twice, game.wolf.roll]"), "[3, 14, 22]");
    let problems = |game: &Game| {
        game.project.problems_up_to(9).iter().map(|it| it.error.to_string()).collect::<Vec<_>>()
    };
    assert_says(
        &problems(&game).join("\n"),
        &["when: ", "game.rat.roll: ", "=RANDBETWEEN(1,B2)", "game.wolf.roll: "],
    );
    game.set("game.rat.roll", "=hp / 2");
    game.set("when", "3");
    assert_eq!((problems(&game).len(), game.value("game.rat.twice")), (1, "10".to_owned()));
}

#[test]
fn a_workbook_with_no_stored_values_is_computed() {
    for stored in [json!(""), json!(0)] {
        let cell = |formula: &str| json!([formula, stored]);
        let game = Game::of(json!({"Mobs": [
            ["name", "hp", "size", "cost"],
            ["rat", 10, cell(r#"=IF(B2>20,"Big","Small")"#), cell(r#"=IF(C2="big",B2*2,1)"#)],
            ["wolf", 40, cell(r#"=IF(B3>20,"Big","Small")"#), cell(r#"=IF(C3="big",B3*2,1)"#)],
        ]}));
        assert_eq!(game.value("[m.cost for m in game]"), "[1, 80]");
    }
}

#[test]
fn names_that_would_hide_each_other_and_text_that_looks_like_code_are_harmless() {
    let game = Game::of(json!({
        "Settings": [["hp", 3], ["r", 2]],
        "for": [
            ["name", "hp", "i", "if", "share", "said"],
            ["a.b", 10, 1, ["=B2*Settings!$B$1", 30], ["=B2/SUM($B$2:$B$3)*Settings!$B$2", 0.5], ["=A2&\"\"\"$0@\"", "a.b\"$0@"]],
            ["`x`", 30, 2, ["=B3*Settings!$B$1", 90], ["=B3/SUM($B$2:$B$3)*Settings!$B$2", 1.5], ["=A3&\"\"\"$0@\"", "`x`\"$0@"]],
        ],
    }));
    assert_eq!(game.preview.summary, "6 of 6 formulas stay live");
    assert_eq!(["for!D3", "for!E2", "for!F3"].map(|it| game.value(it)), ["90", "0.5", "`x`\"$0@"]);
}

#[test]
fn a_frozen_formula_that_is_filled_down_is_one_problem() {
    let game = Game::of(json!({"Mobs": [
        ["name", "day", "weekday"], ["rat", 1, ["=WEEKDAY(B2)", 1]], ["bat", 2, ["=WEEKDAY(B3)", 2]],
    ]}));
    assert_eq!(game.project.problems_up_to(9).iter().map(|it| it.count).collect::<Vec<_>>(), [2]);
}

#[test]
fn an_ods_formula_is_shown_with_the_addresses_that_its_designer_sees() {
    let (mut game, file) =
        (Game::default(), include_bytes!("../../../../../tests/fixtures/workbooks/functions.ods"));
    game.import_file("functions.ods", file, Default::default());
    let cells = game.preview.sheets.iter().flat_map(|it| &it.cells);
    let formulas: Vec<&str> = cells.filter_map(|it| it.formula.as_deref()).collect();
    assert!(formulas.iter().any(|it| it.contains(':')));
    assert_eq!(formulas.iter().find(|it| it.contains("[.") || it.contains("[$") || it.contains(":.")), None);
}
