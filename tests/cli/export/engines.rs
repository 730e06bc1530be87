use serde_json::json;

use super::{INJECTION, TEXT, hostile, in_repository, orc_but};
use crate::project::{Project, mentions};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_c_sharp_compiler_builds_the_classes_and_they_hold_the_json() {
    let (project, reader) = (hostile(), in_repository("tests/readers/Read.cs"));
    let warnings = project.export("--format unity -o out");
    mentions(&warnings, &["units.None.gold is blank", "max_hp_2", "collide", "is class_", "reserved word"]);
    let flags = ["-warnaserror", "-r:System.Web.Extensions", "-out:read.exe", "-recurse:out/*.cs"];
    project.tool("mcs", &[&flags[..], &[reader.to_str().unwrap()]].concat()).unwrap();

    let units = project.read_by("mono", &["read.exe", "UnitsTable", "out/units.json"]);
    let expected = orc_but(json!({
        "class": null, "class_": 7, "max hp": null, "max_hp": 0.3, "max_hp_2": 5,
        "drops": [{"id": "axe", "a____DROP_TABLE_units____": 2}],
    }));
    assert_eq!(units["items"][0], expected);
    let blank = &units["items"][1];
    assert_eq!(json!([blank["gold"], blank["class_"], blank["name"], blank["tags"]]), json!([0, -1, "", []]));
    mentions(&project.text("out/units.cs"), &["long gold;", "float speed;", "int max_hp_2;", "_9Lives = 2,"]);
    // 100,001 × 201², which is past both int and float.
    let curve = project.read_by("mono", &["read.exe", "XpTable", "out/xp.json"]);
    assert_eq!(curve["items"][2], json!({"level": 3, "value": 4_040_140_401_u64}));
    assert_eq!(project.read_by("mono", &["read.exe", "Constants", "out/constants.json"])["crit"], 1.5);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_gdscript_parser_takes_the_loader_which_reads_the_keys_that_the_json_has() {
    let project = hostile();
    project.export("--format godot -o it\"s.json");
    let types = project.read_by_python(&["gdscript", "it\"s.gd"]);
    assert_eq!(
        json!([types["gold"], types["steps"], types["speed"], types["units"]]),
        json!(["int", "Array[float]", "float", "Array[UnitsRow]"])
    );
    let (script, data) = (project.text("it\"s.gd"), project.parsed("it\"s.json"));
    mentions(&script, &[r#"path_join("it\"s.json")"#, r#"self.gold = int(_data["gold"])"#, "A__B_ = 7"]);
    mentions(&script, &["var class_: UnitsClassEnum"]);
    let orc = &data["units"][0];
    assert_eq!((&orc["name"], &orc["class_"]), (&json!(TEXT), &json!(7)));
    for key in [&data, orc, &orc["drops"][0]].iter().flat_map(|it| it.as_object().unwrap().keys()) {
        assert!(types.get(key).is_some() && script.contains(&format!("_data[\"{key}\"]")), "{key}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn unreal_gets_row_names_that_it_accepts_and_references_follow_them() {
    let project = hostile();
    let warnings = project.export("units --format unreal-csv -o units.csv");
    mentions(
        &warnings,
        &["is big_orc", "is None_", "gold, 3000000000, overflows an int32", "drops is left out"],
    );
    let rows = project.read_by_python(&["table", "units.csv"]);
    assert_eq!(
        json!(["---", "name", "rival", "steps", "tags"].map(|column| &rows[0][column])),
        json!(["big_orc", TEXT, "None_", "(1,2.5)", r#"("fire","\"ice\"")"#])
    );

    let rows = project.json(&["export", "units", "--format", "unreal-json"], 0);
    assert_eq!(
        json!([rows[0]["Name"], rows[0]["name_2"], rows[0]["class"], rows[1]["rival"], rows[1]["gold"]]),
        json!(["big_orc", TEXT, "a \"b\"", "big_orc", 0])
    );
    assert!(rows[0]["drops"][0]["id"] == "axe" && rows[0]["drops"][0].get(INJECTION).is_none());
}

#[test]
fn a_curve_table_warns_from_the_first_value_that_a_float_changes() {
    let project = hostile();
    project.ok(&[
        "add",
        "curve",
        "two step",
        "preset=exponential",
        "start_level=2",
        "end_level=4",
        "base=1",
        "growth=2",
    ]);
    let ran = project.ok(&["export", "--format", "unreal-curves"]);
    let values = [2, 3, 4].map(|level| project.number(&format!("`two step`({level})")));
    let [a, b, c] = values;
    assert_eq!(
        ran.out,
        format!("Name,1,2,3,4\nxp,100001,20100201,4040140401,4040140401\ntwo_step,{a},{a},{b},{c}\n")
    );
    // An odd number above 2^24 is no float.
    mentions(&ran.err, &["xp(2), 20100201, changes", "1 value below", "xp has fewer levels"]);
}

#[test]
fn engines_get_the_keys_of_a_table_that_has_no_column_of_them() {
    let project = Project::bestiary();
    let rows =
        project.json(&["export", "monsters", "--format", "unreal-json", "--columns", "monsters.hp"], 0);
    assert_eq!(rows[0], json!({"Name": "wolf", "hp": 40}));
    project.export("monsters --format unity --columns monsters.hp -o m.json");
    assert_eq!(project.parsed("m.json")["items"][0], json!({"key": "wolf", "hp": 40}));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn c_sharp_files_that_were_exported_apart_compile_together() {
    let project = Project::empty();
    project.import("units.json", r#"[{"id": "orc", "drops": [{"id": "axe", "count": 2}]}]"#);
    project.import("a_b.csv", "id,c\nx,one\n");
    project.import("a.csv", "id,b_c\nx,two\n");
    project.ok(&["set", "a_b.c.type=enum", "a.b_c.type=enum"]);
    project.export("--format unity -o together");
    let files = project.listing("together");
    for file in files.iter().filter(|it| it.ends_with(".cs")) {
        project.export(&format!("{} --format unity -o apart/", file.trim_end_matches(".cs")));
        assert_eq!(project.text(&format!("apart/{file}")), project.text(&format!("together/{file}")));
    }
    assert_eq!(project.listing("apart").len(), 8);
    project.tool("mcs", &["-target:library", "-out:all.dll", "-recurse:apart/*.cs"]).unwrap();
}

#[test]
fn unreal_gets_its_own_files_back() {
    let rows = json!([{
        "Name": "Hero.Knight", "Id": 7, "Max Health": 120, "Stats": {"Speed": 1.5, "Resist": {"Fire": 3}},
        "Loot Table": [{"Item Name": "Axe", "Odds": {"Base": 0.5}}],
    }]);
    let project = Project::empty();
    project.import("heroes.json", &rows.to_string());
    assert_eq!(project.json(&["export", "heroes", "--format", "unreal-json"], 0), rows);

    for corner in ["---", "Name"] {
        let (project, file) = (
            Project::empty(),
            format!("{corner},Max Health,Hero.Speed,Offset\n\"Orc\",30,2,\"(X=1,Y=2)\"\n"),
        );
        project.import("units.csv", &file);
        project.ok(&["set", "units.max_health.name=hp"]);
        assert_eq!(project.ok(&["export", "units", "--format", "unreal-csv"]).out, file);
    }

    let (project, file) = (Project::empty(), "Name,1,2\nHero.Health,100,120\nMax Health,5,6\n");
    project.import("curves.csv", file);
    project.ok(&["set", "hero_health.name=hp"]);
    project.import("curves.csv", file);
    assert_eq!(project.ok(&["export", "--format", "unreal-curves"]).out, file);
}
