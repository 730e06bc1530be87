use serde_json::{Value, json};

use crate::sheet::Sheet;
use crate::window::Window;

#[test]
fn a_block_with_headings_makes_typed_columns_in_one_step() {
    let sheet = Sheet::animals();
    assert_eq!(sheet.text(), "wolf|beast|40|5% ghoul|undead|75| bear|beast|120|15%");
    assert_eq!(sheet.window.number("t.bear.crit * t.bear.hp"), 18.0);
    sheet.window.call("undo", json!({}));
    assert_eq!(
        sheet.window.call("table", json!({"id": sheet.view["table"]}))["columns"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn a_paste_repeats_over_the_selection_and_keeps_blank_lines() {
    let sheet = Sheet::animals();
    sheet.paste(0, 2, &["hp"], "7\n");
    sheet.paste(0, 0, &["crit"], "1\n\n3\n");
    assert_eq!(sheet.text(), "wolf|beast|7|1% ghoul|undead|7| bear|beast|7|3%");
}

#[test]
fn copied_text_stays_text_there_and_back() {
    let sheet = Sheet::pasted("id\tnote\tbonus\na\t'=1+1\t-5\nb\t\"two\nlines\"\t2\n");
    let copied = sheet.window.call(
        "copy_cells",
        json!({"selection": sheet.select(0, 1, &["note", "bonus"]), "with_headings": true}),
    );
    assert_eq!(copied, "note\tbonus\n'=1+1\t-5\n\"two\nlines\"\t2\n");
    assert_eq!(sheet.text(), "a|=1+1|-5 b|two\nlines|2");
}

#[test]
fn pasting_computed_values_back_makes_no_overrides() {
    let sheet = Sheet::starter("monsters");
    let columns = ["hp", "fight_hp", "hp_lost"];
    let copied = sheet
        .window
        .call("copy_cells", json!({"selection": sheet.select(0, 19, &columns), "with_headings": false}));
    sheet.paste(0, 19, &columns, copied.as_str().unwrap());
    assert_eq!(sheet.window.call("history", json!({})), json!([]));
}

#[test]
fn a_series_carries_on_numbers_ratios_dates_and_names() {
    let sheet = Sheet::pasted(
        "id\tstep\tratio\tday\tword\nw_08\t0.1\t2\t2026-02-26\tx\nw_09\t0.2\t6\t2026-02-27\ty\nw_10\t0.3\t18\t2026-02-28\tz\n",
    );
    sheet.window.call("insert_rows", json!({"view": sheet.view, "before": null, "count": 2}));
    let all = sheet.select(0, 4, &["id", "step", "ratio", "day", "word"]);
    sheet.window.call("fill", json!({"selection": all, "mode": {"type": "series", "seeds": 3}}));
    assert!(
        sheet.text().ends_with(" w_11|0.4|54|2026-03-01|x w_12|0.5|162|2026-03-02|y"),
        "{}",
        sheet.text()
    );
    sheet.window.call("fill", json!({"selection": sheet.select(3, 4, &["ratio"]), "mode": {"type": "down"}}));
    assert_eq!(sheet.window.number("t.w_12.ratio"), 54.0);
}

#[test]
fn a_bulk_change_takes_short_forms_and_formulas() {
    for (change, column, wanted) in [
        ("× 1.1", "hp", "[44, 82.5, 132]"),
        ("/2", "hp", "[20, 37.5, 60]"),
        ("-10%", "hp", "[36, 67.5, 108]"),
        ("+ 5", "hp", "[45, 80, 125]"),
        ("round to 50", "hp", "[50, 100, 100]"),
        ("round down to 50", "hp", "[0, 50, 100]"),
        ("x - 1", "hp", "[39, 74, 119]"),
        (r#"if(kind == "beast", x * 2, x)"#, "hp", "[80, 75, 240]"),
        ("+5%", "crit", "[0.1, blank, 0.2]"),
    ] {
        let sheet = Sheet::animals();
        sheet.window.call("bulk", json!({"selection": sheet.select(0, 2, &[column]), "change": change}));
        assert_eq!(sheet.window.shown(&format!("[r.{column} for r in t]")), wanted, "{change}");
    }
    let sheet = Sheet::animals();
    let failure = sheet
        .window
        .attempt("bulk", json!({"selection": sheet.select(0, 2, &["hp"]), "change": "1 / (x - 75)"}))
        .unwrap_err();
    assert_eq!(
        (failure.message.as_str(), sheet.window.number("t.wolf.hp")),
        ("ghoul: Division by zero.", 40.0)
    );
}

#[test]
fn a_selection_is_summed_without_its_blanks() {
    let sheet = Sheet::animals();
    let summary = sheet.window.call("summarize", sheet.select(0, 2, &["crit"]));
    assert_eq!(summary, json!({"cells": 2, "sum": "20%", "average": "10%", "min": "5%", "max": "15%"}));
}

#[test]
fn sort_filter_and_groups_leave_the_data_alone() {
    let mut sheet = Sheet::animals();
    let steps = sheet.window.call("history", json!({}));
    sheet.view["sort"] = json!([{"column": sheet.column("crit"), "descending": true}]);
    assert_eq!(sheet.keys(), "bear wolf ghoul");
    sheet.view["group_by"] = sheet.column("kind");
    sheet.view["collapsed"] = json!(["undead"]);
    assert_eq!(sheet.text(), "||160|10% bear|beast|120|15% wolf|beast|40|5% ||75|");
    assert_eq!(sheet.window.call("locate", json!({"view": sheet.view, "row": 0})), 2);
    sheet.view["filter"] = json!(r#"kind = "beast" and hp < 100"#);
    assert_eq!(sheet.keys(), "beast wolf");
    sheet.view["filter"] = json!("hpp > 1");
    assert!(sheet.page(&[])["filter_error"].as_str().unwrap().contains("Did you mean hp?"));
    assert_eq!(sheet.window.call("history", json!({})), steps);
}

#[test]
fn a_views_filter_does_not_turn_to_a_constant_when_its_column_goes() {
    let mut sheet = Sheet::animals();
    sheet.window.call("add", json!({"kind": "constant", "fields": {"name": "hp", "value": 60}}));
    sheet.view["filter"] = json!("hp > 50");
    assert_eq!(sheet.keys(), "ghoul bear");
    sheet.window.call("remove", json!({"ids": [sheet.column("hp")]}));
    assert_eq!(
        sheet.page(&[])["filter_error"],
        "This reads no column of t, so it is the same for every row."
    );
}

#[test]
fn an_edit_through_a_view_reaches_only_its_rows() {
    let mut sheet = Sheet::animals();
    sheet.view["only"] = json!([{"column": sheet.column("kind"), "values": ["beast"]}]);
    sheet.window.call("clear_cells", sheet.select(0, 1, &["hp"]));
    assert_eq!(sheet.window.shown("[r.hp for r in t]"), "[blank, 75, blank]");
}

#[test]
fn heat_runs_from_the_smallest_to_the_largest() {
    let sheet = Sheet::animals();
    let page = sheet.page(&[sheet.column("hp")]);
    assert_eq!(
        [0, 1, 2].map(|row| page["rows"][row]["cells"][2]["heat"].as_f64().unwrap()),
        [0.0, 0.4375, 1.0]
    );
}

#[test]
fn find_and_replace_treat_text_as_text() {
    let sheet = Sheet::animals();
    let find = |text: &str| json!({"view": sheet.view, "columns": [sheet.column("id"), sheet.column("kind")], "text": text, "match_case": false, "whole_cell": false});
    assert_eq!(
        (
            &sheet.window.call("find_cells", find("BEA"))["count"],
            &sheet.window.call("find_cells", find(".*"))["count"]
        ),
        (&json!(3), &json!(0))
    );
    sheet.window.call("replace_cells", json!({"find": find("beast"), "replacement": "$0", "only": null}));
    assert_eq!(sheet.window.shown("[r.kind for r in t]"), r#"["$0", "undead", "$0"]"#);
}

#[test]
fn rows_are_inserted_copied_moved_and_deleted_and_the_history_jumps() {
    let sheet = Sheet::animals();
    let call = |command: &str, arguments| sheet.window.call(command, arguments);
    call("insert_rows", json!({"view": sheet.view, "before": 0, "count": 1}));
    call("duplicate_rows", sheet.select(1, 2, &[]));
    call("move_rows", json!({"selection": sheet.select(5, 5, &[]), "before": 1}));
    call("remove_rows", sheet.select(2, 3, &[]));
    assert_eq!(sheet.keys(), "new_row bear wolf_copy ghoul_copy");
    call("go_to_step", json!({"index": 4}));
    assert_eq!(sheet.keys(), "wolf ghoul bear");
    call("go_to_step", json!({"index": 2}));
    assert_eq!(sheet.keys(), "new_row wolf ghoul wolf_copy ghoul_copy bear");
}

#[test]
fn a_change_of_type_previews_what_would_not_convert() {
    let sheet = Sheet::pasted("id\tcost\na\t12\nb\tfree\nc\t3\n");
    let preview =
        sheet.window.call("preview_type", json!({"column": sheet.column("cost"), "column_type": "whole"}));
    assert_eq!(
        (&preview["converted"], &preview["failing"], &preview["examples"][0]["text"]),
        (&json!(2), &json!(1), &json!("free"))
    );
    assert_eq!(sheet.window.shown("t.a.cost"), "12");
}

#[test]
fn every_shape_works_with_a_row_in_it_in_any_project() {
    for sample in [json!("starter"), Value::Null] {
        let window = Window::starter();
        window.call("new_project", json!({"sample": sample}));
        for shape in window.call("table_shapes", json!({})).as_array().unwrap() {
            let id = window.call("new_table", json!({"shape": shape["name"]}))["created"].take();
            let row = (shape["has_levels"] == false)
                .then(|| window.call("add", json!({"kind": "row", "table": id, "fields": {}})));
            assert_eq!(window.call("problems", json!({})), json!([]), "{shape} {row:?}");
        }
        // The starter's levels 1 and 2 take 100 and 112 XP; without a curve, each takes the default of 100.
        let (table, total) = if sample.is_null() { ("progression", 200.0) } else { ("progression_2", 212.0) };
        assert_eq!(window.number(&format!("{table}[3].total_xp")), total);
    }
}

#[test]
fn an_unlock_column_shows_when_each_level_arrives() {
    let sheet = Sheet::starter("monsters");
    sheet.window.call(
        "add_unlock_column",
        json!({"level_column": sheet.column("level"), "curve": sheet.window.id("curves", "xp")}),
    );
    // 100 + 112 XP at 34.2 and 38.4 a minute.
    assert_eq!(sheet.page(&[])["rows"][2]["cells"][4]["shown"]["value"], "5m 50s");
}

#[test]
fn a_copy_of_a_table_computes_from_its_own_cells() {
    let window = Window::starter();
    let copy = window.call("duplicate", json!({"id": window.id("tables", "items")}))["created"].take();
    let sheet = Sheet::of(window, copy);
    // A common weapon's attack is the gear curve's 4 + (level − 1).
    sheet.paste(0, 0, &["level"], "5");
    sheet.window.set(&sheet.column("level"), "name", json!("tier"));
    assert_eq!(sheet.window.shown("[items.wooden_sword.attack, items_copy.wooden_sword.attack]"), "[4, 8]");
    assert_eq!(sheet.window.call("problems", json!({})), json!([]));
}
