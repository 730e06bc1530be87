use prumo_exchange::{ImportOptions, Request, export};
use prumo_model::Json;
use serde_json::json;

use crate::assert_says;
use crate::workbooks::{Game, titled};

/// Each monster's hp is its base times `scale`, plus `extra`. The total runs down.
fn mobs(scale: u32, extra: u32, mobs: &[(&str, u32)]) -> Json {
    let mut rows = vec![json!(["name", "base", "hp", "total"])];
    let mut total = 0;
    for ((name, base), row) in mobs.iter().zip(2..) {
        let hp = base * scale + extra;
        total += hp;
        rows.push(json!([
            name,
            base,
            [format!("=B{row}*Settings!$B$2+{extra}"), hp],
            [format!("=SUM($C$2:C{row})"), total]
        ]));
    }
    json!({"Settings": [["parameter", "value"], ["hp scale", scale], ["gold", 3]], "Mobs": rows})
}

const TWO: &[(&str, u32)] = &[("rat", 10), ("wolf", 40)];

#[test]
fn the_same_workbook_again_changes_nothing() {
    let game = Game::of(mobs(2, 0, TWO));
    let mut draft = game.project.draft();
    let report =
        prumo_exchange::import(&mut draft, "game.xlsx", &titled(mobs(2, 0, TWO)), &ImportOptions::default())
            .unwrap();
    assert_eq!(draft.edit_count(), 0);
    assert_eq!(
        report.items.iter().map(|it| (it.changed, it.unchanged)).collect::<Vec<_>>(),
        [(0, 2), (0, 1), (0, 1)]
    );
}

#[test]
fn constants_rows_and_formulas_follow_the_workbook_whatever_was_renamed() {
    let mut game = Game::of(mobs(2, 0, TWO));
    game.set("Mobs.base.name", "vigour");
    game.set("Mobs.name", "beasts");
    game.set("hp_scale.name", "toughness");
    let edited = titled(mobs(5, 1, &[("rat", 10), ("bat", 20), ("wolf", 30)]));
    game.import_file("game v2.xlsx", &edited, ImportOptions::default());
    assert_eq!(game.names(), "toughness gold beasts");
    assert_eq!(
        game.value("[[b, b.hp, b.total] for b in beasts]"),
        "[[rat, 51, 51], [bat, 101, 152], [wolf, 151, 303]]"
    );
    assert!(game.project.problems().is_empty());
}

#[test]
fn a_renamed_row_and_a_renamed_sheet_are_found_again() {
    let mut game = Game::of(mobs(2, 0, TWO));
    game.set("Mobs.wolf.name", "dog");
    game.import(mobs(2, 0, TWO));
    let mut edited = mobs(2, 0, &[("rat", 10), ("wolf", 50)]);
    edited["Beasts"] = edited.as_object_mut().unwrap().remove("Mobs").unwrap();
    game.import(edited);
    assert_eq!(game.value("[[m, m.hp] for m in Mobs]"), "[[rat, 20], [dog, 100]]");
}

#[test]
fn what_the_designer_wrote_or_added_in_prumo_stays() {
    let mut game = Game::of(mobs(2, 0, &[("rat", 10), ("bat", 20), ("wolf", 40)]));
    game.set("Mobs.hp.formula", "base * hp_scale * 10");
    game.set("Mobs.rat.total", "=7");
    game.set("gold", "=hp_scale * 2");
    game.import(mobs(3, 0, TWO));
    assert_eq!(game.value("[gold, Mobs.rat.hp, Mobs.rat.total, Mobs.wolf.total]"), "[6, 300, 7, 2100]");
    assert_says(
        &game.notes(),
        &[
            "hp keeps its formula",
            "total keeps the formula in 1 cell",
            "gold keeps its formula",
            "Kept 1 row",
        ],
    );
    assert_eq!(game.preview.summary, "4 of 4 formulas stay live");
}

#[test]
fn an_export_of_the_values_does_not_replace_the_formulas() {
    let mut game = Game::of(json!({"Mobs": [
        ["name", "base", "hp", "", "all", ["=SUM(C2:C4)", 900]],
        ["rat", 10, ["=B2*2", 20]], ["wolf", 40, ["=B3*2", 80]], ["boss", 100, ["=B4*8", 800]],
    ]}));
    let exported = export(&game.project, &Request { format: "xlsx", ..Request::default() })
        .unwrap()
        .files
        .remove(0)
        .bytes;
    game.import_file("game.xlsx", &exported, ImportOptions::default());
    game.set("game.boss.base", "1");
    assert_eq!((game.names(), game.value("all")), ("all game".to_owned(), "108".to_owned()));
}

#[test]
fn another_workbook_takes_no_constant_or_table_that_merely_has_its_label() {
    let mut game = Game::default();
    for (file, scale) in [("mobs.xlsx", 2), ("bosses.xlsx", 5), ("mobs (1).xlsx", 3)] {
        let rows = json!([
            ["name", "base", "hp", "", "scale", scale],
            ["a", 10, ["=B2*$F$1", 10 * scale]],
            ["b", 1, ["=B3*$F$1", scale]]
        ]);
        game.import_file(file, &titled(json!({"Sheet1": rows})), ImportOptions::default());
    }
    assert_eq!(game.names(), "scale scale_2 mobs bosses");
    assert_eq!(game.value("[mobs.a.hp, bosses.a.hp]"), "[30, 50]");
}

/// Runs look up their hull, and so does a setting. `hands` is a heading.
fn fleet(hands: &str, runs: &[(&str, &str)]) -> Json {
    let crew = |hull: &str| if hull == "Dhow" { 8 } else { 3 };
    let mut rows = vec![json!(["run", "hull", "wages", "bonus", "title"])];
    for ((run, hull), row) in runs.iter().zip(2..) {
        rows.push(json!([
            run,
            hull,
            [format!("=VLOOKUP(B{row},Hulls!$A$2:$C$3,2,FALSE)*2"), crew(hull) * 2],
            [format!(r#"=IF("Dhow"=B{row},5,0)"#), if *hull == "Dhow" { 5 } else { 0 }],
            [format!(r#"=B{row}&"!""#), format!("{hull}!")],
        ]));
    }
    let total: u32 = runs.iter().map(|it| crew(it.1) * 2).sum();
    json!({
        "Hulls": [["hull", hands, "tuns"], ["Skiff", 3, 10], ["Dhow", 8, 35]],
        "Runs": rows,
        "Settings": [
            ["flagship", "Dhow"],
            ["cargo", ["=INDEX(Hulls!C2:C3,MATCH(B1,Hulls!A2:A3,0))", 35]],
            ["bill", [format!("=SUM(Runs!C2:C{})", runs.len() + 1), total]],
        ],
    })
}

const RUNS: &[(&str, &str)] = &[("salt", "Skiff"), ("fig", "Dhow"), ("wool", "Dhow")];

#[test]
fn the_texts_that_look_up_a_row_follow_its_rename() {
    let mut game = Game::of(fleet("hands", RUNS));
    game.set("Hulls.Dhow.name", "Baghlah");
    let all = "[Runs.fig.hull, Runs.fig.wages, Runs.fig.bonus, Runs.fig.title, flagship, cargo, bill]";
    assert_eq!(game.value(all), r#"["Baghlah", 16, 5, "Baghlah!", "Baghlah", 35, 38]"#);

    game.import(fleet("hands", &[RUNS, &[("silk", "Dhow")]].concat()));
    assert_eq!(game.preview.summary, "14 of 14 formulas stay live");
    assert_eq!(game.value(all), r#"["Baghlah", 16, 5, "Baghlah!", "Baghlah", 35, 54]"#);
    game.set("Hulls.Baghlah.hands", "10");
    assert_eq!(game.value("bill"), "66");
}

#[test]
fn a_heading_and_a_row_that_the_workbook_renames_are_renamed() {
    let mut game = Game::of(fleet("hands", RUNS));
    game.set("cargo", "=Hulls.Dhow.hands + Runs.fig.wages");
    game.import(fleet("crew", &[RUNS[0], ("date", "Dhow"), RUNS[2]]));
    assert_says(&game.notes(), &["The heading hands is now crew", "The row fig is now date"]);
    assert_eq!(game.project.tables().next().unwrap().columns().count(), 3);
    assert_eq!(game.formula("cargo"), "Hulls.Dhow.crew + Runs.date.wages");
    game.set("Hulls.Dhow.crew", "10");
    assert_eq!(game.value("[count(Runs), bill, cargo]"), "[3, 46, 30]");
}

#[test]
fn a_kept_row_that_changes_a_total_is_told() {
    let mut game = Game::of(fleet("hands", RUNS));
    game.import(fleet("hands", &[RUNS[0], ("tin", "Skiff"), RUNS[2]]));
    assert_says(&game.notes(), &["kept (fig) make 1 value differ", "bill is 44, and would be 28"]);
}

#[test]
fn a_changed_formula_changes_its_rows() {
    let mut game = Game::of(mobs(2, 0, TWO));
    game.import(mobs(2, 1, TWO));
    assert_eq!(game.report.items[0].changed, 2);
}
