use prumo_exchange::{BlockChoice, BlockShape, ImportOptions, Split, at_address};
use prumo_model::Json;
use serde_json::json;

use crate::assert_says;
use crate::workbooks::{Game, titled};

#[test]
fn tables_side_by_side_stacked_and_across_each_come_in() {
    let game = Game::of(json!({"Units": [
        ["Melee", "", "", "", "Gold per kill", 5],
        ["name", "hp", "atk", "", "Mode", "Hard"],
        ["rat", 10, 2, "", "Crit", 0.1],
        ["wolf", 40, 6],
        ["Ranged", "hp", "range"],
        ["archer", 20, 7],
        ["mage", 15, 9],
        [],
        ["Towers"],
        ["stat", "arrow", "cannon", "frost"],
        ["damage", 4, 12, 2],
        ["kind", "pierce", "blast", "cold"],
        ["rate", 2, 0.5, 1],
        ["dps", ["=B11*B13", 8], ["=C11*C13", 6], ["=D11*D13", 2]],
    ]}));
    assert_eq!(game.names(), "gold_per_kill Mode Crit Melee Units Towers");
    assert_eq!(
        game.value("[Melee.wolf.atk, Units.mage.range, Towers.cannon.kind, Mode, Crit]"),
        r#"[6, 9, "blast", "Hard", 0.1]"#
    );
    assert_eq!(game.formula("Towers.dps.formula"), "damage * rate");
}

#[test]
fn section_titles_and_totals_are_no_rows() {
    let mut game = Game::of(json!({"Loot": [
        ["item", "weight", "chance"],
        ["Common"],
        ["coin", 60, ["=B3/$B$8", 0.6]],
        ["pelt", 30, ["=B4/$B$8", 0.3]],
        [],
        ["Rare"],
        ["gem", 10, ["=B7/$B$8", 0.1]],
        ["All", ["=SUM(B3:B7)", 100]],
    ]}));
    assert_eq!(
        game.value("[[r, r.section] for r in game]"),
        r#"[[coin, "Common"], [pelt, "Common"], [gem, "Rare"]]"#
    );
    game.set("game.coin.weight", "160");
    assert_eq!(game.value("[all_weight, game.coin.chance]"), "[200, 0.8]");
}

#[test]
fn every_number_has_one_home_even_where_nothing_is_regular() {
    let cells =
        json!([[3, 5, ["=A1*B1", 15]], [7, "x", ["=A2*B1", 35]], [11, 13, 17], [], ["", "", "", "", 19]]);
    let mut game = Game::of(json!({"Scratch": cells}));
    let places = ["A1", "B1", "C1", "A2", "C2", "A3", "B3", "C3", "E5"].map(|it| format!("Scratch!{it}"));
    assert_eq!(places.clone().map(|it| game.value(&it)), ["3", "5", "15", "7", "35", "11", "13", "17", "19"]);
    assert_eq!(game.reference("Scratch!C2"), "game[2].C");
    game.set("Scratch!B1", "6");
    game.set("Scratch!A1", "4");
    assert_eq!(places.map(|it| game.value(&it)), ["4", "6", "24", "7", "42", "11", "13", "17", "19"]);
}

#[test]
fn a_threshold_can_be_tuned_without_renaming_its_row() {
    let mut game = Game::of(json!({
        "Tiers": [["level", "bonus"], [1, 0], [10, 5], [25, 20]],
        "Now": [["Hero level", 12], ["Bonus", ["=VLOOKUP(B1,Tiers!A2:B4,2)", 5]]],
    }));
    game.set("Tiers!A3", "15");
    assert_eq!(["Now!B2", "Tiers!B3"].map(|it| game.value(it)), ["0", "5"]);
}

#[test]
fn one_sheet_brings_what_its_formulas_read_and_no_more() {
    let file = titled(json!({
        "Mobs": [["name", "hp"], ["rat", ["=10*Settings!B1", 20]], ["wolf", ["=40*Settings!B1", 80]]],
        "Settings": [["scale", 2]],
        "Shop": [["item", "price"], ["axe", 3]],
    }));
    let mut game = Game::default();
    game.import_file("game.xlsx", &file, ImportOptions { sheet: Some("mobs".into()), ..Default::default() });
    assert_eq!(game.names(), "scale Mobs");
    game.import_file("game.xlsx", &file, ImportOptions::default());
    assert_eq!(game.names(), "scale Mobs");
    assert_says(&game.notes(), &["and not Shop"]);
}

#[test]
fn blocks_are_renamed_turned_split_and_left_out_and_stay_so() {
    let sheets = |hp: u32| {
        titled(json!({
            "A": [["stat", "rat", "wolf"], ["hp", hp, 40], ["atk", 2, 6]],
            "B": [["item", "price"], ["axe", 3], ["bow", 4], ["tax", 9]],
            "C": [["task", "days"], ["art", 3], ["sound", 8]],
            "D": [["longest", ["=MAX(C!B2:B3)", 8]]],
        }))
    };
    let choice = |sheet: &str| BlockChoice { sheet: sheet.into(), block: sheet.into(), ..Default::default() };
    let blocks = Some(vec![
        BlockChoice { name: Some("mobs".into()), shape: Some(BlockShape::Across), ..choice("A") },
        BlockChoice { splits: vec![Split::Rows(3)], ..choice("B") },
        BlockChoice { shape: Some(BlockShape::LeftOut), ..choice("C") },
    ]);
    let mut game = Game::default();
    game.import_file("game.xlsx", &sheets(10), ImportOptions { blocks, ..Default::default() });
    assert_eq!(game.report.map.as_ref().unwrap().frozen["D!B1"], "it reads C!B2:B3, which was left out");
    game.import_file("game.xlsx", &sheets(12), ImportOptions::default());
    assert_eq!(game.names(), "tax longest mobs B");
    assert_eq!(game.value("[mobs.rat.hp, count(B), tax]"), "[12, 2, 9]");
}

#[test]
fn a_cell_is_found_by_its_old_address_under_any_name() {
    let mut game = Game::of(json!({
        "Base stats": [["name", "hp", "", "scale", 2], ["rat", 10], [], ["wolf", 40]],
        "Across": [["stat", "a", "b", "c"], ["hp", 1, 2, 3], ["max", ["=B2*2", 2], ["=C2*2", 4], ["=D2*2", 6]]],
    }));
    game.set("base_stats.name", "mobs");
    game.set("mobs.wolf.name", "dog");
    let found = |text| {
        at_address(&game.project, text)
            .into_iter()
            .map(|(address, place)| format!("{address} {}", place.label))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("'base stats'!$B$4"), ["Base stats!B4 mobs.dog.hp"]);
    assert_eq!(found("b2"), ["Base stats!B2 mobs.rat.hp", "Across!B2 Across.a.hp"]);
    assert_eq!([found("E1"), found("Across!D3")].concat(), ["Base stats!E1 scale", "Across!D3 Across.c.max"]);
    assert!(["Base stats!B3", "B", "wolf", "Other!B2"].map(found).concat().is_empty());
}

#[test]
fn a_split_stays_between_its_rows_and_lends_its_headings() {
    let sheets = |added: &[Json]| {
        let top = [json!(["item", "price", "weight"]), json!(["rope", 5, 2])];
        let rest = [json!(["canvas", 20, 6]), json!(["swivel", 150, 40]), json!(["carronade", 400, 300])];
        titled(json!({"Shop": ([&top, added, &rest].concat())}))
    };
    let (sheet, block) = ("Shop".into(), "game".into());
    let blocks = Some(vec![BlockChoice { sheet, block, splits: vec![Split::Rows(3)], ..Default::default() }]);
    let mut game = Game::default();
    game.import_file("game.xlsx", &sheets(&[]), ImportOptions { blocks, ..Default::default() });
    game.import_file("game.xlsx", &sheets(&[json!(["tar", 8, 4])]), ImportOptions::default());
    assert_eq!(game.value("[sum(r.price for r in game), [r.weight for r in game_2]]"), "[33, [40, 300]]");
}

#[test]
fn a_constant_keeps_the_remark_beside_it() {
    let game = Game::of(json!({"Knobs": [["Levy", 0.08, "of each sale"], ["Net", ["=1-B1", 0.92]]]}));
    assert_eq!(game.project.constants().map(|it| &*it.note).collect::<Vec<_>>(), ["of each sale", ""]);
}

#[test]
fn a_constant_that_was_typed_as_text_is_its_number() {
    let game = Game::of(json!({"Knobs": [
        ["scale", "３"], ["rate", "2.5"], ["code", "007"], ["both", ["=B1*B2", 7.5]],
    ]}));
    assert_eq!(game.value("[scale, rate, code, both]"), r#"[3, 2.5, "007", 7.5]"#);
}

#[test]
fn a_comment_above_a_table_is_not_its_title() {
    let game = Game::of(json!({"Mobs": [
        ["# Source: wiki"], ["name", "hp"], ["rat", 1], ["bat", 2], [],
        ["Loot"], ["item", "price"], ["axe", 3], ["bow", 4],
    ]}));
    assert_eq!(game.names(), "Mobs Loot");
}
