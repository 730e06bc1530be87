//! Unity's assets and Godot's resources, in and back.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::editors::{expect, replace, text};
use crate::project::{Project, mentions};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/fixtures");
const WOLF: &str = "unity/Assets/Data/Enemies/Wolf.asset";
const BAT: &str = "unity/Assets/Data/Enemies/Cave/Giant Bat.asset";
const GODOT_WOLF: &str = "godot/data/enemies/wolf.tres";
const GODOT_BAT: &str = "godot/data/enemies/bat.tres";

/// With Windows' line breaks.
fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        match fs::read_to_string(entry.path()) {
            Ok(text) => fs::write(to.join(entry.file_name()), windows(&text)).unwrap(),
            Err(_) => copy(&entry.path(), &to.join(entry.file_name())),
        }
    }
}

fn windows(text: &str) -> String {
    text.replace('\r', "").replace('\n', "\r\n")
}

/// Copies the project that a folder is in, and imports the folder. Gives the notes too.
fn imported(folder: &str) -> (Project, String) {
    let (project, game) = (Project::empty(), folder.split('/').next().unwrap());
    copy(&Path::new(FIXTURES).join(game), &project.path(game));
    let ran = project.ok(&["import", folder]);
    (project, ran.out + &ran.err)
}

fn unity() -> Project {
    imported("unity/Assets/Data").0
}

fn set(project: &Project, values: &[&str]) {
    project.ok(&[&["set"], values].concat());
}

/// Gives the warnings.
fn export(project: &Project, folder: &str) -> String {
    let format = if folder.starts_with("unity") { "unity-assets" } else { "godot-resources" };
    let said = project.ok(&["export", "--format", format, "-o", folder]).err;
    said.lines().filter(|line| !line.starts_with("Wrote ")).collect::<Vec<_>>().join("\n")
}

/// The file is the fixture's, but for these changes.
#[track_caller]
fn differs_by(project: &Project, file: &str, changes: &[(&str, &str)]) {
    let mut expected = fs::read_to_string(Path::new(FIXTURES).join(file)).unwrap().replace('\r', "");
    for (old, new) in changes {
        assert!(expected.contains(old), "{old}");
        expected = expected.replacen(old, new, 1);
    }
    assert_eq!(text(project, file), windows(&expected));
}

/// Edits the project's text form, for what the command line has no command for.
fn edit_table(project: &Project, table: &str, edit: impl Fn(String) -> String) {
    project.ok(&["unpack", "text"]);
    let is_it = |it: &fs::DirEntry| it.file_name().eq_ignore_ascii_case(format!("{table}.toml"));
    let path = fs::read_dir(project.path("text/tables")).unwrap().flatten().find(is_it).unwrap().path();
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    fs::remove_file(project.path("game.prumo")).unwrap();
    let ran = project.raw(&["pack", "text", "game.prumo"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn unity_assets_become_a_table_for_each_script() {
    let (project, notes) = imported("unity/Assets/Data");
    mentions(&notes, &["not imported", "Enemy.icon"]);
    expect(
        &project,
        json!({
            "Enemy.Wolf.story": "Lobo: não late.\nIt's grey.\n", "Item.Pelt.title": "Pelt 🐺",
            "sum(e.hp * e.Speed for e in Enemy)": 122, "Enemy.Wolf.size_y": 0.5, "Enemy.Wolf.armor": 2,
            "Enemy[\"Giant Bat\"].flies": true, "Enemy.Wolf.element": "Ice", "Enemy.Wolf.xp": [10, 30],
            "Enemy.Wolf.tags": ["beast", "pack"], "count(Enemy[\"Giant Bat\"].xp)": 0,
            "Enemy_drops.Wolf_1.item_Item.price": 5, "Enemy_drops.Wolf_2.item_Weapon.damage": 7,
            "sum(e.radius for e in Enemy.Wolf.effects if e.type == \"Howl\")": 6,
        }),
    );
    assert_eq!(export(&project, "unity"), "No file needed a change.");
}

#[test]
fn only_changed_values_go_back_into_unity_assets() {
    let project = unity();
    set(
        &project,
        &[
            "Enemy.Wolf.hp=45",
            "Enemy.Wolf.story=It said: \"não\" #1",
            "Enemy.Wolf.armor=3",
            "Enemy.Wolf.flies=true",
        ],
    );
    set(
        &project,
        &[
            "Enemy.Wolf.element=Fire",
            "Enemy.Wolf.size_x=1.25",
            "Enemy.Wolf.xp=10, -1, 256",
            "Enemy.Wolf.tags=beast, alpha",
        ],
    );
    set(
        &project,
        &[
            "Enemy_drops.Wolf_2.item_Weapon=",
            "Enemy_drops.Wolf_2.item_Item=Fang",
            "Enemy_effects.Wolf_1.amount=4",
        ],
    );
    let bat = |change: &str| format!("Enemy[\"Giant Bat\"].{change}");
    set(&project, &[&bat("story=Blind"), &bat("xp=7"), &bat("tags=cave, yes: no")]);
    assert_eq!(export(&project, "unity/Assets"), "");
    let (dirk, fang) = (format!("{},\n      type", "c1".repeat(16)), format!("{}, type", "b2".repeat(16)));
    differs_by(
        &project,
        WOLF,
        &[
            ("'Lobo: não late.\n\n    It''s grey.\n\n'", r#""It said: \"n\u00E3o\" #1""#),
            ("hp: 40 #", "hp: 45 #"),
            ("flies: 0", "flies: 1"),
            ("element: 4", "element: 1"),
            ("{x: 1,", "{x: 1.25,"),
            ("0a0000001e000000", "0a000000ffffffff00010000"),
            ("- pack", "- alpha"),
            (&dirk, &fang),
            ("amount: 3", "amount: 4"),
            ("radius: 6\n", "radius: 6\n  armor: 3\n"),
        ],
    );
    differs_by(
        &project,
        BAT,
        &[
            ("story: ", "story: Blind"),
            ("xp: ", "xp: 07000000"),
            ("tags: []", "tags:\n  - cave\n  - \"yes: no\""),
        ],
    );
    let again = project.json(&["import", "unity/Assets/Data", "--dry-run"], 0);
    assert!(
        again["items"].as_array().unwrap().iter().all(|it| it["added"] == 0 && it["changed"] == 0),
        "{again}"
    );
}

#[test]
fn a_renamed_field_keeps_its_value_and_long_text_is_replaced_whole() {
    let project = unity();
    replace(
        &project,
        "unity/Assets/Scripts/Enemy.cs",
        "public bool",
        "[FormerlySerializedAs(\"winged\")] public bool",
    );
    replace(&project, BAT, "flies", "winged");
    replace(&project, BAT, "story: ", "story: Blind and\r\n    hungry");
    project.ok(&["import", "unity"]);
    expect(&project, json!({"count(e for e in Enemy if e.flies and e.story == \"Blind and hungry\")": 1}));
    set(&project, &["Enemy[\"Giant Bat\"].flies=false", "Enemy[\"Giant Bat\"].story="]);
    assert_eq!(export(&project, "unity"), "");
    differs_by(&project, BAT, &[("flies: 1", "winged: 0")]);
}

#[test]
fn a_profile_asks_before_it_reads_outside_the_project() {
    let (project, elsewhere) = (unity(), tempfile::TempDir::new().unwrap());
    copy(&project.path("unity"), elsewhere.path());
    project.ok(&["add", "profile", "game"]);
    set(
        &project,
        &[
            "game.format=unity-assets",
            &format!("game.folder={}", elsewhere.path().display()),
            "Item.Pelt.price=6",
        ],
    );
    mentions(&project.refused(&["export", "--profile", "game"]), &["outside the project's folder"]);
    project.ok(&["export", "--profile", "game", "--allow-outside"]);
    mentions(
        &fs::read_to_string(elsewhere.path().join("Assets/Data/Items/Pelt.asset")).unwrap(),
        &["price: 6"],
    );
}

#[test]
fn a_profile_keeps_the_assets_that_it_has_no_change_for() {
    let project = unity();
    project.ok(&["add", "profile", "game", "format=unity-assets", "folder=unity"]);
    for change in ["Enemy.Wolf.hp=45", "Item.Pelt.price=6"] {
        set(&project, &[change]);
        project.ok(&["export", "--profile", "game"]);
    }
    differs_by(&project, WOLF, &[("hp: 40", "hp: 45")]);
}

#[test]
fn godot_resources_have_their_scripts_defaults() {
    let (project, notes) = imported("godot/data");
    mentions(&notes, &["panel.tres", "default, which could not be read", "Enemy.luck"]);
    expect(
        &project,
        json!({
            "Enemy.wolf.story": "Lobo: \"não\" late.\n[It is grey.]", "sum(e.hp * e.speed for e in Enemy)": 95,
            "Enemy.bat.element": "FIRE", "Enemy.wolf.element": "ICE", "Enemy.bat.size_y": 2, "Enemy.wolf.flies": false,
            "is_blank(Enemy.bat.luck)": true, "Enemy.wolf.xp": [10, 30], "Enemy.bat.resists_fire": 0.5,
            "sum(d.chance * d.item.price for d in Enemy.wolf.drops)": 7.5,
        }),
    );
    assert_eq!(project.run(&["eval", "Enemy.wolf.wounds"]).status, 2);
    set(
        &project,
        &[
            "Enemy.wolf.hp=45",
            "Enemy.wolf.speed=3",
            "Enemy.wolf.tags=lone",
            "Enemy.wolf.xp=10, 35",
            "Enemy.wolf.story=a \\ \"b\"",
        ],
    );
    set(&project, &["Enemy_drops.wolf_2.chance=0.25", "Enemy_drops.wolf_2.item=fang"]);
    set(
        &project,
        &["Enemy.bat.size_x=3", "Enemy.bat.luck=1", "Enemy.bat.tags=cave", "Enemy.bat.resists_fire=1"],
    );
    assert_eq!(export(&project, "godot"), "");
    differs_by(
        &project,
        GODOT_WOLF,
        &[
            (
                "3_pe\"]\n",
                "3_pe\"]\n[ext_resource type=\"Resource\" path=\"res://data/items/fang.tres\" id=\"4\"]\n",
            ),
            ("(\"3_pe\")\n\n", "(\"4\")\nchance = 0.25\n\n"),
            ("Lobo: \\\"não\\\" late.\n[It is grey.]", r#"a \\ \"b\""#),
            ("speed = 2.0", "speed = 3.0"),
            ("&\"beast\", &\"pack\"", "&\"lone\""),
            ("(10, 30)", "(10, 35)"),
            ("hp = 40 ;", "hp = 45 ;"),
        ],
    );
    let added = "true\nluck = 1.0\nresists = {\"fire\": 1.0}\nsize = Vector2(3, 2)\ntags = [\"cave\"]\n";
    differs_by(&project, GODOT_BAT, &[("true\n", added)]);
}

#[test]
fn godot_3_resources_without_their_project() {
    let project = Project::empty();
    let file = |body: &str| {
        let head = "[gd_resource type=\"Resource\" load_steps=3 format=2]\n\n[ext_resource path=\"res://mob.gd\" type=\"Script\" id=1]";
        format!(
            "{head}\n[ext_resource path=\"res://mobs/rat.tres\" type=\"Resource\" id=2]\n\n[resource]\nscript = ExtResource( 1 )\n{body}"
        )
    };
    fs::create_dir(project.path("mobs")).unwrap();
    project.write("mobs/wolf.tres", file("hp = 40\nxp = [ 1, 2 ]\nprey = ExtResource( 2 )"));
    project.write("mobs/rat.tres", file("xp = [  ]"));
    let ran = project.ok(&["import", "mobs"]);
    mentions(&(ran.out + &ran.err), &["could not be read", "mob.hp"]);
    expect(&project, json!({"is_blank(mob.wolf.prey.hp)": true}));
    set(&project, &["mob.rat.hp=5", "mob.wolf.hp=40.5", "mob.wolf.xp=1, 2, 3", "mob.wolf.prey="]);
    mentions(&export(&project, "mobs"), &["mob.wolf.hp: 40.5", "takes fractions"]);
    assert_eq!(text(&project, "mobs/wolf.tres"), file("hp = 40.5\nxp = [ 1, 2, 3 ]\nprey = null"));
    assert_eq!(text(&project, "mobs/rat.tres"), file("xp = [  ]\nhp = 5"));

    project.write("mobs/mob.gd", "extends Resource\nexport(int) var hp\nexport(int, \"Low\", \"High\") var rank\nfunc _init(p_rank = 1):\n\trank = p_rank\n");
    project.write("mobs/wolf.tres", file(""));
    project.ok(&["import", "mobs"]);
    expect(&project, json!({"mob.wolf.hp": 0, "mob.rat.rank": "High"}));
}

#[test]
fn edits_in_the_engine_stay_and_prumos_own_can_be_taken_back() {
    let project = unity();
    set(&project, &["Enemy.Wolf.hp=45", "Enemy_drops.Wolf_1.chance=0.75"]);
    replace(&project, WOLF, "Field: 2", "Field: 9");
    let inserted = "drops:\n  - item: {fileID: 0}\n    chance: 1\n";
    replace(&project, WOLF, "drops:\r\n", &windows(inserted));
    mentions(&export(&project, "unity"), &["Enemy.Wolf.Speed: It was changed to 9 in Unity, and that stays"]);
    let theirs = [("drops:\n", inserted), ("Field: 2", "Field: 9")];
    differs_by(
        &project,
        WOLF,
        &[theirs[0], theirs[1], ("hp: 40", "hp: 45"), ("chance: 0.5", "chance: 0.75")],
    );

    set(&project, &["Enemy.Wolf.hp=40", "Enemy_drops.Wolf_1.chance=0.5"]);
    export(&project, "unity/Assets/Data/Enemies/Wolf.asset");
    differs_by(&project, WOLF, &theirs);

    set(&project, &["Enemy.Wolf.Speed=4"]);
    mentions(&export(&project, "unity"), &["changed to 9 in Unity, and now has Prumo's value"]);
    replace(&project, WOLF, "hp: 40", "hp: 1");
    project.ok(&["export", "--format", "unity-assets", "--option", "overwrite", "-o", "unity"]);
    differs_by(&project, WOLF, &[theirs[0], ("Field: 2", "Field: 4")]);
}

#[test]
fn renames_on_either_side_keep_rows_and_files_together() {
    let project = unity();
    set(&project, &["Enemy.Wolf.key=Lobo", "Item.Pelt.key=Hide"]);
    edit_table(&project, "Enemy", |text| {
        text.replace("name = \"hp\"", "name = \"life\"")
            .replace("cells.hp", "cells.life")
            .replace("name = \"Enemy\"", "name = \"foes\"")
    });
    set(&project, &["foes.Lobo.life=45"]);
    for ending in ["", ".meta"] {
        fs::rename(
            project.path(&format!("{WOLF}{ending}")),
            project.path(&format!("unity/Assets/Data/Dog.asset{ending}")),
        )
        .unwrap();
    }
    assert_eq!(export(&project, "unity"), "");
    mentions(&text(&project, "unity/Assets/Data/Dog.asset"), &["hp: 45 #", &"b1".repeat(16)]);
    replace(&project, "unity/Assets/Data/Dog.asset", "hp: 45", "hp: 50");
    project.ok(&["import", "unity/Assets/Data/Dog.asset"]);
    expect(
        &project,
        json!({"count(foes)": 2, "foes.Lobo.life": 50, "first(d.item_Item.key for d in foes.Lobo.drops)": "Hide"}),
    );
}

#[test]
fn what_cannot_be_written_is_named() {
    let project = unity();
    let add = |rows: &'static str| move |text: String| text + rows;
    edit_table(&project, "Item", |text| {
        text[..text.find("[[rows]]").unwrap()].to_owned()
            + "[[columns]]\nname = \"weight\"\n\n"
            + &text[text.rfind("[[rows]]").unwrap()..]
    });
    edit_table(&project, "Item", add("\n[[rows]]\ncells.key = \"Claw\"\ncells.price = 9\n"));
    edit_table(&project, "Enemy_drops", add("\n[[rows]]\nkey = \"extra\"\ncells.parent = \"Wolf\"\n"));
    set(&project, &["Enemy.Wolf.hp=", "Enemy_effects.Wolf_1.radius=2", "Enemy_effects.Wolf_1.type=Howl"]);
    fs::remove_file(project.path(BAT)).unwrap();
    mentions(
        &export(&project, "unity"),
        &[
            "Enemy.Wolf.hp: The file holds a whole number here, so a blank was not written",
            "Enemy_effects.Wolf_1.radius: Assets/Data/Enemies/Wolf.asset has no such field",
            "Enemy_effects.Wolf_1.type: The file holds the name of its script",
            "Added rows were not written. Add them in Unity, and import again: extra",
            "their files are not there: Giant Bat",
            "export again: Claw",
            "Delete them in Unity: Assets/Data/Items/Fang.asset",
            "in no file, and were not written: weight",
        ],
    );
    differs_by(&project, WOLF, &[]);
    let claw = "unity/Assets/Data/Items/Claw.asset";
    fs::copy(project.path("unity/Assets/Data/Items/Fang.asset"), project.path(claw)).unwrap();
    export(&project, "unity");
    mentions(&text(&project, claw), &["title: Fang\r\n  price: 9\r\n"]);

    set(&project, &["Item.Pelt.price=6"]);
    edit_table(&project, "Weapon", |text| text.replace("cells.damage = 7", "cells.damage = \"lots\""));
    mentions(
        &project.refused(&["export", "--format", "unity-assets", "-o", "unity"]),
        &["Weapon.Dirk.damage"],
    );
    differs_by(&project, "unity/Assets/Data/Items/Pelt.asset", &[]);
    mentions(
        &project.refused(&["export", "--format", "unity-assets", "-o", "text"]),
        &["None of the imported files"],
    );
    mentions(
        &project.refused(&["export", "--format", "godot-resources", "-o", "unity"]),
        &["Import their folder first"],
    );
}

#[test]
fn a_sub_resource_that_two_rows_share_is_written_once() {
    let (project, _) = imported("godot/data");
    replace(&project, GODOT_WOLF, "SubResource(\"Resource_b\")", "SubResource(\"Resource_a\")");
    project.ok(&["import", "godot/data"]);
    set(&project, &["Enemy_drops.wolf_1.chance=0.2"]);
    mentions(
        &export(&project, "godot"),
        &["Enemy_drops.wolf_2.chance: It shares one sub-resource", "both are 0.2"],
    );
    differs_by(
        &project,
        GODOT_WOLF,
        &[("SubResource(\"Resource_b\")", "SubResource(\"Resource_a\")"), ("0.5", "0.2")],
    );
}

#[test]
fn a_broken_file_refuses_the_whole_folder() {
    for (folder, file, old, line) in
        [("unity/Assets", WOLF, "  flies", "Line 19"), ("godot/data", GODOT_WOLF, "speed", "Line 20")]
    {
        let (project, _) = imported(folder);
        replace(&project, file, old, &format!("<<<<<<< HEAD\r\n{old}"));
        mentions(
            &project.refused(&["import", folder]),
            &[file.strip_prefix(&format!("{folder}/")).unwrap(), line],
        );
    }
    let project = Project::empty();
    project.write("Map.asset", [0, 0, 1, 2]);
    mentions(&project.refused(&["import", "Map.asset"]), &["Force Text"]);
}

/// Gives the notes.
fn import_again(project: &Project) -> String {
    project.ok(&["import", "unity/Assets/Data"]).err
}

#[test]
fn importing_again_keeps_what_only_prumo_changed() {
    let project = unity();
    set(&project, &["Enemy.Wolf.size_x=2"]);
    export(&project, "unity");
    set(
        &project,
        &["Enemy.Wolf.size_x=3", "Enemy.Wolf.hp=45", "Enemy.Wolf.Speed=4", "Enemy.Wolf.element=Fire"],
    );
    set(&project, &["Enemy_drops.Wolf_2.item_Weapon=", "Enemy_drops.Wolf_2.item_Item=Fang"]);
    replace(&project, WOLF, "Field: 2", "Field: 9");
    replace(&project, WOLF, "flies: 0", "flies: 1");
    let notes = import_again(&project);
    mentions(&notes, &["now have Unity's: Enemy.Wolf.Speed (was 4).", "only in Prumo", "Enemy.Wolf.hp"]);
    expect(
        &project,
        json!({
            "[Enemy.Wolf.size_x, Enemy.Wolf.hp, Enemy.Wolf.Speed]": [3, 45, 9], "Enemy.Wolf.flies": true,
            "Enemy.Wolf.element": "Fire", "Enemy_drops.Wolf_2.item_Item.key": "Fang",
            "is_blank(Enemy_drops.Wolf_2.item_Weapon)": true,
        }),
    );
    assert_eq!(export(&project, "unity"), "");
    mentions(&text(&project, WOLF), &["hp: 45", "{x: 3,", "Field: 9", "element: 1"]);
}

#[test]
fn a_child_row_stays_with_its_item_when_the_list_changes() {
    let project = unity();
    set(&project, &["Enemy_drops.Wolf_2.chance==0.1*2"]);
    let pelt =
        format!("  - item: {{fileID: 11400000, guid: {}, type: 2}}\n    chance: 0.5\n", "b1".repeat(16));
    replace(&project, WOLF, &windows(&pelt), "");
    mentions(&import_again(&project), &["were removed: Wolf_1"]);
    assert_eq!(export(&project, "unity"), "");
    differs_by(&project, WOLF, &[(&pelt, ""), ("chance: 0.1", "chance: 0.2")]);

    replace(&project, WOLF, "drops:\r\n", &windows(&format!("drops:\n{pelt}")));
    import_again(&project);
    expect(&project, json!({"[[d.slot, d.chance] for d in Enemy.Wolf.drops]": [[1, 0.5], [2, 0.2]]}));
    export(&project, "unity");
    differs_by(&project, WOLF, &[("chance: 0.1", "chance: 0.2")]);
}

#[test]
fn a_cleared_list_is_no_change_after_its_export() {
    let project = unity();
    set(&project, &["Enemy.Wolf.tags="]);
    export(&project, "unity");
    for _ in 0..2 {
        assert_eq!(project.json(&["import", "unity/Assets/Data", "--dry-run"], 0)["changes"], json!([]));
        import_again(&project);
    }
}

#[test]
fn a_resource_keeps_the_line_breaks_in_its_text_whatever_ends_its_lines() {
    let (project, _) = imported("godot/data");
    project.write(GODOT_WOLF, text(&project, GODOT_WOLF).replace("\r\n", "\r"));
    project.ok(&["import", "godot/data"]);
    expect(&project, json!({"Enemy.wolf.story": "Lobo: \"não\" late.\n[It is grey.]"}));
}
