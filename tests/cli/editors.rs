//! Other editors' files, in and out.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::project::{Project, mentions};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/fixtures/rpgmaker/data");

fn copy_game(project: &Project, folder: &str) {
    fs::create_dir_all(project.path(folder)).unwrap();
    for file in fs::read_dir(GAME).unwrap().flatten() {
        fs::copy(file.path(), project.path(folder).join(file.file_name())).unwrap();
    }
}

fn imported() -> Project {
    let project = Project::empty();
    copy_game(&project, "data");
    project.ok(&["import", "data"]);
    project
}

fn original(file: &str) -> String {
    fs::read_to_string(Path::new(GAME).join(file)).unwrap()
}

pub fn text(project: &Project, file: &str) -> String {
    String::from_utf8(project.read(file)).unwrap()
}

pub fn replace(project: &Project, file: &str, old: &str, new: &str) {
    assert!(text(project, file).contains(old));
    project.write(file, text(project, file).replacen(old, new, 1));
}

#[track_caller]
pub fn expect(project: &Project, values: Value) {
    for (formula, value) in values.as_object().unwrap() {
        assert_eq!(project.value(formula), *value, "{formula}");
    }
}

/// Exports into `out`, and gives the warnings.
fn export(project: &Project) -> String {
    project.ok(&["export", "--format", "rpgmaker", "-o", "out"]).err
}

#[test]
fn a_game_becomes_linked_tables_and_curves() {
    let project = Project::empty();
    let notes = project.ok(&["import", GAME]).err;
    mentions(&notes, &["damage_script: skills.ember.", "enemies_actions.wisp_1.skill", "1 in Enemies.json"]);
    project.ok(&["check"]);
    expect(
        &project,
        json!({
            "[[e.id, e.mhp, e.gold] for e in enemies]": [[1, 120, 7], [3, 45, 11]],
            "[classes.knight.xp(level) for level in [1, 2, 3, 5, 99]]": [0, 50, 162, 695, 2_547_133],
            "classes.knight.mhp(99)": 300 + 40 * 98,
            "[d.chance for d in enemies.mud_crab.drops]": [0.25, 0.1],
            "enemies.mud_crab.drops[2].weapon.price": 200,
            "[m.enemy.name for m in troops.shore.members]": ["Mud Crab", "Wisp"],
            "first(t.value for t in enemies.mud_crab.traits if t.subject == \"Fire\")": 1.5,
            "[skills.attack.element, skills.ember.element, skills.ember.success_rate]": ["normal_attack", "Fire", 0.57],
            // Ana has a spear and a buckler at level 2, and Rui two spears at level 1.
            "[[a.atk, a.def] for a in actors]": [[17 + 8, 14 + 5], [15 + 16, 12]],
            "skills.attack.damage(actors.ana, enemies.mud_crab)": 25 * 4 - 9 * 2,
        }),
    );
}

#[test]
fn a_game_is_found_from_its_folder_or_any_of_its_files() {
    for (folder, path) in [
        ("g/www/data", "g"),
        ("g/data", "g"),
        ("g/data", "g/Game.rmmzproject"),
        (".", "Skills.json"),
        ("d", "d/System.json"),
    ] {
        let project = Project::empty();
        copy_game(&project, folder);
        fs::create_dir_all(project.path("g")).unwrap();
        project.write("g/Game.rmmzproject", "RPGMZ 1.0.0");
        project.ok(&["import", path]);
        expect(&project, json!({ "enemies.wisp.mat": 18 }));
    }
}

#[test]
fn a_broken_game_is_refused_whole_with_the_place() {
    let project = Project::empty();
    let refusal = || project.refused(&["import", "data"]);
    fs::create_dir(project.path("data")).unwrap();
    mentions(&refusal(), &["has no data that Prumo reads"]);
    copy_game(&project, "data");
    replace(&project, "data/Weapons.json", "200", "\"dear\"");
    mentions(&refusal(), &["Weapons.json", "weapons.spear.price", "Expected a number"]);
    replace(&project, "data/Weapons.json", "\"dear\"", "");
    mentions(&refusal(), &["Weapons.json", "Line 3"]);
    assert!(!project.ok(&["list"]).out.contains("enemies"));
    mentions(
        &project.refused(&["export", "--format", "rpgmaker", "-o", "out"]),
        &["Import the game's folder first"],
    );
}

#[test]
fn an_unchanged_project_gives_the_same_bytes_even_through_the_text_form() {
    let project = Project::empty();
    copy_game(&project, "data");
    let odd = original("Enemies.json")
        .replace(",\n", " ,\r\n\t")
        .replace(":1.5", ": 15e-1")
        .replace('é', "\\u00e9");
    project.write("data/Enemies.json", format!("\u{feff}{}", odd.replace("[120,", "[120.0,")));
    project.ok(&["import", "data"]);
    project.ok(&["unpack", "text"]);
    assert_eq!(project.raw(&["pack", "text", "again.prumo"]).status, 0);
    let ran = project.raw(&["export", "again.prumo", "--format", "rpgmaker", "-o", "out"]);
    assert!(ran.status == 0 && !ran.err.contains("warning"), "{}", ran.err);
    let files: Vec<_> = fs::read_dir(project.path("out")).unwrap().flatten().collect();
    assert_eq!(files.len(), 9);
    for file in files {
        assert!(
            fs::read(file.path()).unwrap() == fs::read(project.path("data").join(file.file_name())).unwrap(),
            "{file:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_export_into_a_game_does_not_read_through_a_link() {
    let project = imported();
    copy_game(&project, "out");
    project.write("private.json", original("Enemies.json").replace("Mud Crab", "private words"));
    fs::remove_file(project.path("out/Enemies.json")).unwrap();
    std::os::unix::fs::symlink(project.path("private.json"), project.path("out/Enemies.json")).unwrap();
    project.ok(&["set", "enemies.mud_crab.mhp=135"]);
    assert!(!export(&project).contains("private"));
    assert_eq!(text(&project, "out/Enemies.json"), original("Enemies.json").replacen("[120,", "[135,", 1));
}

#[test]
fn only_changed_values_are_written_under_any_name() {
    let project = imported();
    project.ok(&[
        "set",
        "enemies.mud_crab.mhp==enemies.wisp.mhp * 3",
        "enemies_drops.mud_crab_3.denominator=16",
    ]);
    project.ok(&["set", "enemies_actions.mud_crab_2.skill=attack", "knight_xp.basis=35", "knight_atk(2)=18"]);
    project.ok(&[
        "set",
        "skills.attack.damage=a.atk * 4.5 - b.def * 2",
        "skills.attack.element=Fire",
        "skills.ember.success_rate=29%",
    ]);
    project.ok(&["set", "enemies.mhp.name=hp", "enemies.mud_crab.key=crab", "enemies.name=foes"]);
    assert!(!export(&project).contains("warning"));
    let changes = [
        (
            "Enemies.json",
            vec![
                ("[120,", "[135,"),
                ("\"denominator\":10", "\"denominator\":16"),
                ("\"skillId\":2", "\"skillId\":1"),
            ],
        ),
        ("Classes.json", vec![("[30,20,", "[35,20,"), ("[1,15,17,", "[1,15,18,")]),
        (
            "Skills.json",
            vec![("atk*4 ", "atk*4.5 "), ("\"elementId\":-1", "\"elementId\":2"), (":57", ":29")],
        ),
    ];
    for (file, changes) in changes {
        let expected = changes.iter().fold(original(file), |text, (old, new)| text.replacen(old, new, 1));
        assert_eq!(text(&project, &format!("out/{file}")), expected);
    }
}

#[test]
fn what_the_game_cannot_hold_gets_a_warning_and_an_error_stops_the_export() {
    let project = imported();
    project.ok(&[
        "set",
        "enemies.wisp.mhp=45.5",
        "enemies.wisp.atk=1200",
        "enemies.wisp.gold=",
        "enemies.mud_crab.id=8",
    ]);
    project.ok(&["set", "knight_xp(4)=1", "skills.attack.damage=weapons.spear.atk"]);
    mentions(
        &export(&project),
        &[
            "enemies.wisp.mhp: RPG Maker holds whole numbers here, so 45.5 was written as 46",
            "enemies.wisp.atk: 1200 was written, but RPG Maker's editor only holds 1 to 999",
            "enemies.wisp.gold: RPG Maker cannot hold a blank",
            "no record to write into, so the game will lack mud_crab",
            "Deleted rows stay in the game: Mud Crab (id 1)",
            "knight_xp no longer follows",
            "skills.attack.damage: This formula was not written",
        ],
    );
    assert_eq!(
        text(&project, "out/Enemies.json"),
        original("Enemies.json").replace("[45,20,6,", "[46,20,1200,")
    );
    project.ok(&["set", "enemies.wisp.exp==mmp / enemies.mud_crab.gold"]);
    project.ok(&["set", "enemies.mud_crab.gold=0"]);
    mentions(
        &project.refused(&["export", "--format", "rpgmaker", "-o", "out"]),
        &["Nothing was exported", "enemies.wisp.exp"],
    );
}

#[test]
fn an_export_into_the_game_keeps_what_was_added_there_since() {
    let project = imported();
    replace(&project, "data/Enemies.json", "\"battlerName\":\"Wisp\"", "\"battlerName\":\"Ghost\"");
    replace(
        &project,
        "data/Enemies.json",
        "\"traits\":[{",
        r#""traits":[{"code":22,"dataId":0,"value":1},{"#,
    );
    let enemies = text(&project, "data/Enemies.json").replace("\"gold\":11", "\"gold\":15");
    let skills =
        original("Skills.json").replace("a.atk*4 - b.def*2", "Math.max(1, a.atk)").replace("v[3]", "v[4]");
    project.ok(&["set", "enemies.wisp.gold=15", "skills.attack.damage=max(1, a.atk)"]);
    project.ok(&["set", "skills.ember.damage_script=b.isStateAffected(1) ? 90 : v[4]"]);
    for _ in 0..2 {
        let warnings = project.ok(&["export", "--format", "rpgmaker", "-o", "data"]).err;
        mentions(&warnings, &["enemies_traits: The game's list for mud_crab has changed"]);
        assert_eq!(text(&project, "data/Enemies.json"), enemies);
        assert_eq!(text(&project, "data/Skills.json"), skills);
    }
}

#[test]
fn only_the_chosen_columns_are_written() {
    let project = imported();
    project.ok(&["set", "enemies.wisp.mhp=50", "enemies.wisp.gold=15"]);
    project.ok(&["export", "--format", "rpgmaker", "--columns", "enemies.mhp", "-o", "out"]);
    assert_eq!(text(&project, "out/Enemies.json"), original("Enemies.json").replace("[45,", "[50,"));
}

#[test]
fn a_new_row_takes_an_empty_record_and_is_found_there_again() {
    let project = imported();
    project.ok(&["add", "row", "enemies.troll", "mhp=400", "gold=9"]);
    project.ok(&["set", "enemies.troll.name=Troll"]);
    mentions(&export(&project), &["will lack troll", "the id of an empty record, such as 2"]);
    project.ok(&["set", "enemies.troll.id=2"]);
    let expected = original("Enemies.json").replace(
        r#""gold":0,"name":"","note":"","params":[100,"#,
        r#""gold":9,"name":"Troll","note":"","params":[400,"#,
    );
    for _ in 0..2 {
        project.ok(&["export", "--format", "rpgmaker", "-o", "data"]);
        assert_eq!(text(&project, "data/Enemies.json"), expected);
    }
    project.ok(&["import", "data"]);
    expect(&project, json!({ "count(enemies)": 3, "enemies.troll.atk": 10 }));
}

#[test]
fn a_new_drop_takes_a_free_slot() {
    let project = imported();
    project.ok(&["set", "enemies_drops.mud_crab_1.parent=wisp"]);
    mentions(&export(&project), &["stay in the game: slot 1 of mud_crab"]);
    let expected = original("Enemies.json")
        .replace(r#"[{"dataId":1,"denominator":1,"kind":0}]"#, r#"[{"dataId":1,"denominator":4,"kind":1}]"#);
    assert_eq!(text(&project, "out/Enemies.json"), expected);
}

#[test]
fn importing_again_updates_by_id_and_keeps_the_designers_work() {
    let project = imported();
    project.write("extra.csv", "key,tier\nmud_crab,1\nwisp,2\n");
    project.ok(&["import", "extra.csv", "--name", "enemies"]);
    project.ok(&[
        "set",
        "enemies.exp.formula=mhp / 5",
        "enemies.wisp.gold==tier * 50",
        "skills.ember.damage=a.mat * 3",
    ]);
    project.ok(&["set", "enemies.name=foes"]);
    replace(
        &project,
        "data/Enemies.json",
        "\"Wisp\",\"note\":\"\",\"params\":[45",
        "\"Spark\",\"note\":\"\",\"params\":[50",
    );
    replace(&project, "data/Enemies.json", "\"name\":\"\"", "\"name\":\"Wisp\"");
    replace(&project, "data/Enemies.json", "10,\"kind\":2", "10,\"kind\":0");
    replace(&project, "data/Classes.json", "[30,20,", "[30,21,");
    project.ok(&["import", "data"]);
    expect(
        &project,
        json!({
            "[foes.wisp.name, foes.wisp.mhp, foes.wisp.exp, foes.wisp.gold, foes.wisp_2.id]": ["Spark", 50, 10, 100, 2],
            "[count(foes.mud_crab.drops), knight_xp(2), skills.ember.damage(foes.wisp, foes.wisp)]": [1, 51, 54],
        }),
    );
    let again = project.json(&["import", "data"], 0);
    assert!(
        again["items"].as_array().unwrap().iter().all(|it| it["added"] == 0 && it["changed"] == 0),
        "{again}"
    );
}

#[test]
fn a_table_of_the_designers_own_is_not_taken_over() {
    let project = Project::starter();
    mentions(&project.ok(&["import", GAME]).err, &["The name items is taken"]);
    project.ok(&["check"]);
    expect(&project, json!({ "enemies.mud_crab.drops[1].item.price": 25, "count(items_2)": 1 }));
}

#[test]
fn a_first_import_switches_to_doubles_unless_a_result_could_change() {
    let rounding = "floor(90 * (1 - 30%))";
    let project = Project::empty();
    project.ok(&["add", "constant", "price", "value==floor(11 / 2)"]);
    mentions(&project.ok(&["import", GAME]).err, &["arithmetic is now double"]);
    expect(&project, json!({ rounding: 62, "price": 5 }));
    project.ok(&["set", "project.arithmetic=paper"]);
    project.ok(&["import", GAME]);
    expect(&project, json!({ rounding: 63 }));

    let own = Project::empty();
    own.ok(&["add", "constant", "price", &format!("value=={rounding}")]);
    for project in [own, Project::starter()] {
        mentions(&project.ok(&["import", GAME]).err, &["arithmetic stays on paper"]);
        expect(&project, json!({ rounding: 63 }));
    }
}

#[test]
fn damage_scripts_are_translated_where_they_are_arithmetic() {
    // The crab (14 atk, 120 mhp) against the wisp (3 def, 45 mhp).
    let scripts = [
        ("Math.max(1, a.atk - b.mhp) + Math.pow(b.def, 2);", json!(10)),
        ("a.atk > 10 && !(b.def === 3) ? 1 : b.def <= 3 || a.mhp < 1 ? 2 : 3", json!(2)),
        ("Math.round(-b.mhp / 2) - -a.atk * .5", json!(-15)),
        ("a.atk + (b.def > 1)", Value::Null),
        ("a.atk ^ 2", Value::Null),
        ("010", Value::Null),
        ("a.atk--b.def", Value::Null),
        ("Math.random() * a.atk", Value::Null),
        ("b.addState(4); a.atk", Value::Null),
    ];
    let skills = scripts
        .iter()
        .enumerate()
        .map(|(index, (script, _))| json!({ "id": index + 1, "name": "s", "damage": { "formula": script } }));
    let project = imported();
    project.write("data/Skills.json", [Value::Null].into_iter().chain(skills).collect::<Value>().to_string());
    project.ok(&["import", "data"]);
    let values: Value =
        scripts.into_iter().map(|(_, value)| if value.is_null() { "text".into() } else { value }).collect();
    let formula =
        "[if(is_blank(s.damage), \"text\", s.damage(enemies.mud_crab, enemies.wisp)) for s in skills]";
    expect(&project, json!({ formula: values }));
}

fn castle(elements: &str, wolf: Value) -> String {
    let columns = |types: &[(&str, &str)]| {
        types.iter().map(|(name, it)| json!({ "name": name, "typeStr": it })).collect::<Value>()
    };
    let mob = [
        ("id", "0"),
        ("Max HP", "3"),
        ("element", elements),
        ("tags", "10:fast,loud,big"),
        ("loot", "8"),
        ("tint", "11"),
        ("ai", "9:Ai"),
    ];
    json!({
        "sheets": [
            { "name": "mobs", "columns": columns(&mob), "lines": [wolf, { "id": "Rat", "element": 0, "tags": 0 }] },
            { "name": "mobs@loot", "columns": columns(&[("item", "6:items"), ("rolls", "8")]), "lines": [] },
            { "name": "mobs@loot@rolls", "columns": columns(&[("odds", "4")]), "lines": [] },
            { "name": "items", "columns": columns(&[("id", "0"), ("price", "3")]), "lines": [{ "id": "Pelt", "price": 8 }] },
        ],
        "customTypes": [{ "name": "Ai", "cases": [{ "name": "Idle", "args": [] }, { "name": "Chase", "args": [{ "name": "range", "typeStr": "4" }] }] }],
    })
    .to_string()
}

#[test]
fn castledb_sheets_keep_their_types() {
    let project = Project::empty();
    let loot = json!([{ "item": "Pelt", "rolls": [{ "odds": 0.5 }, { "odds": 0.25 }] }]);
    let wolf = json!({ "id": "Wolf", "Max HP": 40, "element": 1, "tags": 5, "loot": loot, "tint": 0xff8800, "ai": [1, 2.5] });
    project.write("game.cdb", castle("5:fire,ice", wolf));
    mentions(&project.ok(&["import", "game.cdb"]).err, &["kept as text: mobs.tint, mobs.ai"]);
    project.ok(&["check"]);
    expect(
        &project,
        json!({
            "[mobs.Wolf.max_hp, mobs.Wolf.element, mobs.Wolf.tint, mobs.Wolf.ai]": [40, "ice", "#ff8800", "Chase(2.5)"],
            "[m.tags for m in mobs]": [["fast", "big"], []],
            "sum(l.item.price * r.odds for l in mobs.Wolf.loot for r in l.rolls)": 6,
        }),
    );

    project.write("game.cdb", castle("5:fire,acid,ice", json!({ "id": "Wolf", "Max HP": 44, "element": 2 })));
    project.ok(&["import", "game.cdb"]);
    expect(
        &project,
        json!({ "[mobs.Wolf.max_hp, mobs.Wolf.element, count(mobs), count(mobs_loot_rolls)]": [44, "ice", 2, 0] }),
    );
    project.write("game.cdb", castle("5:fire", json!({ "id": "Wolf", "element": 2 })));
    mentions(&project.refused(&["import", "game.cdb"]), &["Sheet mobs, line Wolf, column element"]);
}

#[test]
fn a_curve_table_gives_a_curve_for_each_row() {
    let files = [
        ("c.csv", "---,1,2,4\nHero.Health,100,110,135\nMana,\"0.5\",,2\n"),
        (
            "c.json",
            r#"[{"Name":"Hero.Health","1":100,"2.000000":110,"4":135},{"Name":"Mana","1":0.5,"4":2}]"#,
        ),
    ];
    for (name, file) in files {
        let project = Project::empty();
        project.write(name, file);
        project.ok(&["import", name]);
        project.ok(&["import", name]);
        expect(
            &project,
            json!({ "[hero_health(2), hero_health(3), Mana(2), Mana.end_level]": [110, 122.5, 1, 4] }),
        );
        assert!(!project.ok(&["list"]).out.contains("Mana_2"));
    }
    let project = Project::empty();
    project.write("t.csv", "wolf,10,20,30\nbear,15,25,40\n");
    project.ok(&["import", "t.csv"]);
    expect(&project, json!({ "count(t) > 0": true }));
}

#[test]
fn a_profile_writes_into_the_game_and_tells_of_added_and_deleted_rows() {
    let project = imported();
    project.ok(&["add", "profile", "game", "format=rpgmaker", "folder=data"]);
    project.ok(&["set", "enemies.wisp.gold=15"]);
    project.ok(&["add", "row", "enemies.troll"]);
    project.ok(&["remove", "troops.shore"]);
    let warnings = project.ok(&["export", "--profile", "game"]).err;
    mentions(&warnings, &["the game will lack troll", "stay in the game: Shore (id 1)"]);
    let expected = original("Enemies.json").replace("\"gold\":11", "\"gold\":15");
    assert_eq!(text(&project, "data/Enemies.json"), expected);
    assert_eq!(text(&project, "data/Troops.json"), original("Troops.json"));
}

#[test]
fn a_name_is_used_for_one_table_and_is_said_to_be_unused_for_several() {
    let project = Project::empty();
    copy_game(&project, "data");
    project.write("c.csv", "---,1,2\nHealth,100,110\nMana,1,2\n");
    project.write("two.cdb", castle("5:fire", json!({ "id": "Wolf" })));
    for source in ["data", "c.csv", "two.cdb"] {
        mentions(&project.ok(&["import", source, "--name", "mine"]).err, &["The name mine was not used"]);
    }
    let columns = json!([{ "name": "id", "typeStr": "0" }, { "name": "hp", "typeStr": "3" }]);
    let sheet = json!({ "name": "pets", "columns": columns, "lines": [{ "id": "cat", "hp": 9 }] });
    project.write("one.cdb", json!({ "sheets": [sheet] }).to_string());
    assert!(!project.ok(&["import", "one.cdb", "--name", "mine"]).err.contains("not used"));
    expect(&project, json!({ "mine.cat.hp": 9 }));
}
