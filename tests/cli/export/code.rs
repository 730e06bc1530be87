use serde_json::json;

use super::{hostile, in_repository, orc};
use crate::project::mentions;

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
fn lua_runs_the_module() {
    let (project, reader) = (hostile(), in_repository("tests/readers/read.lua"));
    project.export("--format lua --option keyed -o all.lua");
    let all = project.read_by("lua5.4", &[reader.to_str().unwrap(), "all.lua"]);
    assert_eq!(all["units"]["big orc"], orc());
    assert_eq!(all["units"]["None"].get("gold"), None);
    assert_eq!((&all["class"], &all["xp"]["2"]["value"]), (&json!("\"; os.exit(1) --"), &json!(20_100_201)));
}

#[test]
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
