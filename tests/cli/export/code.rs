use serde_json::json;

use super::{hostile, in_repository, orc};
use crate::project::{Project, mentions};

#[test]
fn json_gives_each_column_type_its_form_in_each_layout() {
    let project = hostile();
    let layout = |option| project.json(&["export", "units", "--format", "json", "--option", option], 0);
    let rows = layout("rows");
    assert_eq!(rows[0].to_string(), orc().to_string());
    assert_eq!((&rows[1]["gold"], &rows[1]["drops"]), (&json!(null), &json!([])));
    assert_eq!(layout("keyed"), json!({"big orc": orc(), "None": rows[1]}));
    assert_eq!(layout("columns")["speed"], json!([0.1, 1.125]));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn json_meets_its_schema_and_other_data_does_not() {
    let project = hostile();
    for layout in ["keyed", "columns", "rows"] {
        project.export(&format!("--format json --option schema,{layout} -o all.json"));
        assert_eq!(project.read_by_python(&["schema", "all.schema.json", "all.json"]), json!([]), "{layout}");
    }
    let mut data = project.parsed("all.json");
    data["units"][0]["gold"] = 1.5.into();
    data["units"][0]["class"] = "wizard".into();
    data["xp"][0] = json!({"level": 1});
    project.write("all.json", data.to_string());
    let faults = project.read_by_python(&["schema", "all.schema.json", "all.json"]);
    assert_eq!(faults, json!(["type", "enum", "required"]));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn lua_runs_the_module() {
    let (project, reader) = (hostile(), in_repository("tests/readers/read.lua"));
    project.export("--format lua --option keyed -o all.lua");
    let all = project.read_by("lua5.4", &[reader.to_str().unwrap(), "all.lua"]);
    assert_eq!(all["units"]["big orc"], orc());
    assert_eq!(all["units"]["None"].get("gold"), None);
    assert_eq!((&all["class"], &all["xp"][1]["value"]), (&json!("\"; os.exit(1) --"), &json!(20_100_201)));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn tsc_checks_the_module_and_node_runs_it() {
    let (project, tsc) = (hostile(), in_repository("node_modules/.bin/tsc"));
    mentions(&project.export("--format typescript -o all.ts"), &["\"class\" is class_", "reserved word"]);
    project.write(
        "good.ts",
        "import { units, xp } from './all';\nconst total: number = units[0].speed + xp[0].value;",
    );
    project
        .write("bad.ts", "import { units } from './all';\nunits[0].gold + 1;\nunits[0].class === 'wizard';");
    let flags =
        ["--strict", "--module", "commonjs", "--target", "es2020", "--lib", "es2020", "good.ts", "bad.ts"];
    let said = project.tool(tsc, &flags).unwrap_err();
    assert_eq!(said.lines().map(|line| &line[..8]).collect::<Vec<_>>(), ["bad.ts(2", "bad.ts(3"], "{said}");
    let all = project.read_by("node", &["-p", "JSON.stringify(require('./all.js'))"]);
    assert_eq!((&all["units"][0], &all["crit"]), (&orc(), &json!(1.5)));
}

fn in_lua(project: &Project, expression: &str) -> String {
    project.tool("lua5.4", &["-e", &format!("local m = dofile('all.lua') print({expression})")]).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn keyed_lua_finds_a_row_by_a_reference_to_it() {
    let project = Project::empty();
    project.import("weapons.csv", "id,atk\n101,5\n102,7\n");
    project.import("codes.csv", "id,atk\n007,1\n8,2\n");
    project.write("heroes.csv", "id,weapon,code\nana,102,8\n");
    project.ok(&["import", "heroes.csv", "--type", "weapon=reference", "--type", "code=reference"]);
    project.ok(&["add", "constant", "first", "value==weapons[101]"]);
    project.export("--format lua --option keyed -o all.lua");
    let found = "m.weapons[m.heroes.ana.weapon].atk, m.codes[m.heroes.ana.code].atk, m.weapons[m.first].atk";
    assert_eq!(in_lua(&project, found), "7\t2\t5\n");
    project.export("weapons --format lua --option keyed -o all.lua");
    assert_eq!(in_lua(&project, "m[101].atk, m['101']"), "5\tnil\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn large_lua_is_filled_in_by_several_functions() {
    let project = Project::empty();
    let rows: String = (1..=20_000).map(|row| format!("{},{row}\n", row + 100)).collect();
    project.import("items.csv", &format!("id,gold\n{rows}"));
    project.ok(&["add", "constant", "tax", "value=3"]);
    let total = "(function() local n = 0 for _, it in pairs(m.items) do n = n + it.gold end return n end)()";
    for (layout, last) in [("rows", 20_000), ("keyed", 20_100)] {
        project.export(&format!("--format lua --option {layout} -o all.lua"));
        assert_eq!(
            in_lua(&project, &format!("{total}, m.items[{last}].gold, m.tax")),
            "200010000\t20000\t3\n"
        );
        assert!(project.text("all.lua").split("function()").all(|part| part.lines().count() < 10_000));
    }
}

#[test]
fn blank_and_repeated_keys_are_warned_of() {
    let project = Project::bestiary();
    assert_eq!(project.export("--format json"), "");
    project.import("monsters.csv", "id,hp\nwolf,40\nwolf,41\nwolf,42\n,43\n");
    for format in ["json", "csv", "lua", "unreal-json"] {
        let warnings = project.export(&format!("monsters --format {format}"));
        mentions(
            &warnings,
            &["monsters.id repeats \"wolf\" in row 4", "wolf_2", "1 row below", "is blank in row 6"],
        );
    }
}

#[test]
fn markdown_shows_a_columns_decimals() {
    let project = Project::empty();
    project.import("t.csv", "id,a,b,c,d\nx,2.675,12.345%,2.5,1.125\ny,-0.001,5%,7,3\n");
    project.ok(&["set", "t.a.decimals=2", "t.b.decimals=1", "t.c.decimals=0"]);
    let text = project.ok(&["export", "t", "--format", "markdown"]).out;
    mentions(&text, &["| x | 2.68 | 12.3% | 3 | 1.125 |", "| y | 0.00 | 5.0% | 7 | 3 |"]);
}

#[test]
fn only_githubs_summary_is_appended_to() {
    let project = Project::bestiary();
    project.write("step.md", "");
    for (name, count) in [("step.md", 2), ("own.md", 1)] {
        for _ in 0..2 {
            let mut check = project.command(&["check", "game.prumo", "--summary", name]);
            assert!(
                check.env("GITHUB_STEP_SUMMARY", project.path("step.md")).output().unwrap().status.success()
            );
        }
        assert_eq!(project.text(name).matches("check passed").count(), count);
    }
}
