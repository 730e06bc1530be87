//! An edit in the grid changes what was meant, and nothing else.

use serde_json::{Value, json};

use crate::sheet::Sheet;
use crate::window::Window;

fn with_labels() -> Sheet {
    let sheet = Sheet::animals();
    sheet.window.set(&sheet.column("kind"), "type", json!("enum"));
    sheet
}

fn set_labels(sheet: &Sheet, labels: Value) {
    sheet.window.call("set_labels", json!({"column": sheet.column("kind"), "labels": labels}));
}

fn problems(window: &Window) -> String {
    window.call("problems", json!({})).to_string()
}

#[test]
fn rows_stay_put_until_the_view_is_applied_again() {
    let mut sheet = Sheet::animals();
    sheet.view["filter"] = json!(r#"kind == "beast""#);
    sheet.sort_by("hp");
    assert_eq!(sheet.page(&[])["is_outdated"], false);
    sheet.type_in("wolf", "kind", "pet");
    sheet.type_in("bear", "hp", "1");
    sheet.type_in("ghoul", "kind", "beast");
    sheet.paste(2, 2, &["id"], "bat");
    sheet.window.call("insert_rows", json!({"view": sheet.view, "before": 1, "count": 1}));
    sheet.window.call("remove_rows", sheet.select(0, 0, &[]));
    sheet.window.call("undo", json!({}));
    assert_eq!(sheet.keys(), "wolf new_row bear bat");
    assert_eq!(sheet.page(&[])["is_outdated"], true);
    sheet.apply();
    assert_eq!(sheet.keys(), "bear ghoul");
}

#[test]
fn a_selection_means_the_rows_that_were_seen_with_their_newest_values() {
    let mut sheet = Sheet::animals();
    sheet.apply();
    let (ghoul, wolf) = (sheet.select(1, 1, &["hp"]), sheet.select(0, 0, &["hp"]));
    sheet.window.call("remove", json!({"ids": [sheet.row("wolf")]}));
    sheet.type_in("ghoul", "hp", "100");
    sheet.window.call("bulk", json!({"selection": ghoul, "change": "*2"}));
    assert_eq!(sheet.window.shown("[r.hp for r in t]"), "[200, 120]");
    let failure = sheet.window.attempt("remove_rows", wolf).unwrap_err();
    assert_eq!(failure.message, "The row wolf was deleted meanwhile, so nothing was changed.");
    sheet.window.call("remove_rows", ghoul);
    assert_eq!(sheet.keys(), "bear");
}

#[test]
fn rows_pasted_in_another_order_keep_their_references() {
    let mut sheet = Sheet::starter("monsters");
    let (columns, drops) = (
        ["id", "name", "kind", "level", "hp"],
        "[[m.hp, count(m.drops)] for m in [monsters.rat, monsters.dragon]]",
    );
    let spawns = Sheet::starter("spawns").text();
    let before = (sheet.window.shown(drops), sheet.row("rat"));
    sheet.sort_by("name");
    let (copied, sorted) = (sheet.copy(0, 19, &columns), sheet.keys());
    sheet.view["sort"] = json!([]);
    sheet.apply();
    sheet.paste(0, 0, &columns, &copied);
    assert_eq!(sheet.keys(), sorted);
    assert_eq!((sheet.window.shown(drops), sheet.row("rat")), before);
    let table = sheet.window.id("tables", "spawns");
    assert_eq!(Sheet::of(sheet.window, table).text(), spawns);
}

#[test]
fn a_new_key_renames_the_row_under_it_unless_that_row_is_pasted_too() {
    let sheet = Sheet::animals();
    let fields = json!({"name": "foe", "type": "reference", "references": "t"});
    sheet.window.call("add", json!({"kind": "column", "table": sheet.view["table"], "fields": fields}));
    sheet.paste(0, 0, &["foe"], "bear\nwolf\nghoul");
    sheet.paste(0, 0, &["id", "hp"], "bat\t1\nwolf\t2\ngrizzly\t3");
    assert_eq!(
        sheet.text(),
        "bat||1|| wolf|beast|2|5%|grizzly grizzly|beast|3|15%|ghoul ghoul|undead|75||wolf"
    );
}

#[test]
fn a_comparison_with_a_key_follows_a_rename_and_is_a_problem_after_a_deletion() {
    let sheet = with_labels();
    sheet.add_computed("is_wolf", r#"if(id == "wolf", 1, 0)"#);
    sheet.add_computed("is_dead", r#"if(kind == "undead" or id == "", 1, 0)"#);
    sheet.type_in("wolf", "id", "hound");
    assert_eq!((sheet.window.number("t.hound.is_wolf"), problems(&sheet.window).as_str()), (1.0, "[]"));
    assert!(sheet.window.call("rows_used_by", sheet.select(0, 0, &[])).to_string().contains("t.is_wolf"));
    sheet.window.call("remove_rows", sheet.select(0, 1, &[]));
    set_labels(&sheet, json!([{"old": "beast", "name": "beast"}]));
    let listed = problems(&sheet.window);
    assert!(listed.contains(r#"no row \"hound\""#) && listed.contains(r#"no label \"undead\""#), "{listed}");
}

#[test]
fn a_row_that_lists_a_skill_is_one_of_its_users() {
    let sheet = Sheet::starter("heroes");
    let fields = json!({"name": "skills", "type": "list"});
    sheet.window.call("add", json!({"kind": "column", "table": sheet.view["table"], "fields": fields}));
    sheet.type_in("knight", "skills", "potion, slash");
    let table = sheet.window.id("tables", "skills");
    let skills = Sheet::of(sheet.window, table);
    let users = skills.window.call("rows_used_by", skills.select(0, 0, &[])).to_string();
    assert!(users.contains("heroes.knight.skills"), "{users}");
}

#[test]
fn a_first_formula_is_previewed_and_can_keep_what_was_typed() {
    let sheet = Sheet::animals();
    let first =
        |formula: &str| json!({"column": sheet.column("crit"), "formula": formula, "keeps_values": true});
    assert!(sheet.window.call("preview_formula", first("hpp"))["error"].as_str().unwrap().contains("hpp"));
    let preview = sheet.window.call("preview_formula", first("hp / 100"));
    assert_eq!((&preview["typed"], &preview["examples"][0]["outcome"]), (&json!(2), &json!("40%")));
    sheet.window.call("set_first_formula", first("hp / 100"));
    assert_eq!(sheet.window.shown("[r.crit for r in t]"), "[0.05, 0.75, 0.15]");
}

#[test]
fn a_cells_own_formula_is_cut_and_pasted_unless_values_are_asked_for() {
    let sheet = Sheet::animals();
    sheet.type_in("wolf", "crit", "=hp / 100");
    let copied = sheet.copy(0, 0, &["crit"]);
    assert_eq!(copied, "40%\n");
    sheet.window.call("clear_cells", sheet.select(0, 0, &["crit"]));
    sheet.paste(1, 1, &["crit"], &copied);
    let values = json!({"selection": sheet.select(2, 2, &["crit"]), "further_columns": [], "text": copied, "values_only": true});
    sheet.window.call("paste", values);
    assert_eq!(sheet.text(), "wolf|beast|40| ghoul|undead|75|=hp / 100 bear|beast|120|40%");
}

#[test]
fn a_series_leaves_each_columns_filled_cells_alone() {
    let sheet = Sheet::pasted("id\ta\tb\nw\t2\t10\nx\t4\t20\ny\t8\t\nz\t\t7\n");
    let fill =
        || json!({"selection": sheet.select(0, 3, &["a", "b"]), "mode": {"type": "series", "seeds": null}});
    sheet.window.call("fill", fill());
    assert_eq!(sheet.text(), "w|2|10 x|4|20 y|8|30 z|16|7");
    assert!(sheet.window.attempt("fill", fill()).unwrap_err().message.contains("empty cells"));
}

#[test]
fn numbers_become_percentages_in_the_way_that_is_chosen() {
    for (as_points, wanted) in [(true, "a|20% b|1.1%"), (false, "a|2000% b|110%")] {
        let sheet = Sheet::pasted("id\tcrit\na\t20\nb\t1.1\n");
        let change =
            json!({"column": sheet.column("crit"), "column_type": "percent", "as_points": as_points});
        assert_eq!(
            sheet.window.call("preview_type", change.clone())["percent"],
            json!({"example": "20", "as_points": "20%", "as_fraction": "2000%", "is_likely_points": true})
        );
        sheet.window.call("change_type", change);
        assert_eq!(sheet.text(), wanted);
    }
}

#[test]
fn a_blank_table_takes_headings_of_any_name_and_keeps_a_first_row() {
    let sheet = Sheet::pasted("Monster\tMax HP\nwolf\t40\n");
    assert_eq!((sheet.keys().as_str(), sheet.window.number("t.wolf.max_hp")), ("wolf", 40.0));
    assert_eq!(sheet.window.shown("t.wolf.monster"), "wolf");
    for text in ["wolf\t40\nbear\t90\n", "wolf\nbear\n", "wolf\tbeast\nbear\tbeast\n"] {
        assert_eq!(Sheet::pasted(text).keys(), "wolf bear", "{text}");
    }
}

#[test]
fn a_view_follows_renamed_labels_and_columns() {
    let mut sheet = with_labels();
    sheet.view["filter"] = json!(r#"kind == "beast" and hp > 50"#);
    sheet.view["only"] = json!([{"column": sheet.column("kind"), "values": ["beast"]}]);
    sheet.apply();
    set_labels(&sheet, json!([{"old": "beast", "name": "animal"}, {"old": "undead", "name": "beast"}]));
    sheet.window.set(&sheet.column("hp"), "name", json!("health"));
    sheet.apply();
    assert_eq!(sheet.view["filter"], r#"kind == "animal" and health > 50"#);
    assert_eq!((&sheet.view["only"][0]["values"], sheet.keys().as_str()), (&json!(["animal"]), "bear"));
}

#[test]
fn a_deleted_labels_number_is_not_given_out_again() {
    let sheet = with_labels();
    set_labels(&sheet, json!([{"old": "beast", "name": "beast"}]));
    set_labels(&sheet, json!([{"old": "beast", "name": "beast"}, {"old": null, "name": "ooze"}]));
    let path = sheet.window.call("outline", json!({}))["path"].take();
    let store = prumo_store::Store::open(std::path::Path::new(path.as_str().unwrap())).unwrap();
    let id = sheet.column("kind").as_str().unwrap().parse().unwrap();
    assert_eq!(
        store.project().value(id, "labels").unwrap(),
        json!([{"name": "beast", "number": 0}, {"name": "ooze", "number": 2}])
    );
}

#[test]
fn pasted_codes_and_long_ids_stay_as_typed() {
    let sheet = Sheet::pasted("id\tstamp\tglaze\tsteam\tprice\na\t007\t12E3\t76561198012345679\t5\n");
    let kept = "concat(t.a.stamp, \" \", t.a.glaze, \" \", t.a.steam)";
    assert_eq!(sheet.window.shown(kept), "007 12E3 76561198012345679");
    assert_eq!(sheet.window.number("t.a.price * 2"), 10.0);
}

#[test]
fn pasted_headings_find_their_columns_in_any_order() {
    let sheet = Sheet::animals();
    sheet.paste(0, 0, &["id"], "hp\tspeed\tid\n41\t3\twolf\n76\t1\tghoul\n");
    assert_eq!(sheet.keys(), "wolf ghoul bear");
    assert_eq!(
        sheet.window.shown("[t.wolf.hp, t.ghoul.hp, t.wolf.speed, t.wolf.kind]"),
        r#"[41, 76, 3, "beast"]"#
    );
}

#[test]
fn a_pasted_key_that_a_filter_hides_renames_no_other_row() {
    let mut sheet = Sheet::animals();
    sheet.view["filter"] = json!(r#"kind == "beast""#);
    sheet.apply();
    sheet.paste(0, 0, &["id", "hp"], "ghoul\t99");
    assert_eq!(sheet.window.shown("[r.hp for r in t]"), "[40, 99, 120]");
    assert_eq!(sheet.keys(), "wolf bear");
}
