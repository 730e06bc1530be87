//! YAML, TOML, XML and JSON with comments, as files and folders; and the formats that are refused.

use prumo_exchange::{ImportOptions, Shape};
use serde_json::json;

use crate::{Bench, assert_says, named, said};

fn read(files: &[(&str, &str)], path: &str) -> Bench {
    let mut bench = Bench::default();
    bench.import_path(files, path).unwrap();
    bench
}

fn refusal(name: &str, text: &str) -> String {
    said(&Bench::default().import_path(&[(name, text)], name).unwrap_err())
}

#[track_caller]
fn expect(bench: &Bench, values: &[(&str, &str)]) {
    for (formula, value) in values {
        assert_eq!(
            bench.0.evaluate(formula).map(|it| it.words(&bench.0)).as_deref(),
            Ok(*value),
            "{formula}"
        );
    }
}

#[test]
fn a_table_is_the_same_in_every_language() {
    for (name, text) in [
        ("t.yaml", "wolf:\n  hp: 1.5\n  drops: [{n: 1}]\nbear:\n  hp: 1_200 # big\n  drops:\n  - n: 2\n  - n: 3\n"),
        ("t.yml", "---\n{id: wolf, hp: 1.5, drops: [n: 1]}\n---\nid: bear\nhp: 1200\ndrops: [n: 2, n: 3]\n"),
        ("t.toml", "[wolf]\nhp = 1.5\ndrops = [{n = 1}]\n[bear]\nhp = 1200\n[[bear.drops]]\nn = 2\n[[bear.drops]]\nn = 3"),
        ("t.toml", "[[mob]]\nid = 'wolf'\nhp = 1.5\ndrops = [{n = 1}]\n[[mob]]\nid = 'bear'\nhp = 1200\ndrops = [{n = 2}, {n = 3}]"),
        ("t.xml", "<all><m id='wolf' hp='1.5'><drops n='1'/></m><m id='bear' hp='1200'><drops n='2'/><drops n='3'/></m></all>"),
        ("t.txt", "<?xml version='1.0'?><Defs><M><id>wolf</id><hp>1.5</hp><drops><li><n>1</n></li></drops></M>\n<!-- big -->
            <M><id>be&#97;r</id><hp><![CDATA[1200]]></hp><drops><li><n>2</n></li><li><n>3</n></li></drops></M></Defs>"),
        ("t.json", "// mobs\n{wolf: {hp: 1.5, drops: [{n: 1},]}, /* big */ 'bear': {\"hp\": 1200, drops: [{n: 2}, {n: 3}]},}"),
    ] {
        let total = "sum(m.hp * sum(d.n for d in m.drops) for m in t)";
        expect(&read(&[(name, text)], name), &[("t.bear.hp", "1200"), (total, "6001.5")]);
    }
}

#[test]
fn yaml_merges_its_anchors_and_keeps_codes() {
    let text = "1.1: &base {hp: 10, code: 007, country: no}\n1.10:\n  hp: 40\n  <<: *base\n  country: se\n";
    let bench = read(&[("t.yaml", text)], "t.yaml");
    assert_eq!(bench.keys(), ["1.1", "1.10"]);
    assert_eq!(
        ["hp", "code", "country"].map(|it| bench.column(it)),
        [json!([10, 40]), json!(["007", "007"]), json!(["no", "se"])]
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    assert_says(
        &refusal("t.yaml", "wolf:\n  hp: 1\n  hp: 2"),
        &["Line 3, character 3", "YAML", "hp is there twice"],
    );
    assert_says(&refusal("t.toml", "[wolf]\nhp = \n"), &["Line 2", "TOML"]);
    assert_says(&refusal("t.xml", "<a>\n<b></c></a>"), &["Line 2", "XML"]);
    assert_says(&refusal("t.xml", "<a>\n<b/>"), &["<a> is never closed"]);
    assert_says(&refusal("t.json", "[ // mobs\n{\"a\": 1}\n{\"a\": 2}]"), &["JSON", "comma"]);
    let files = [("d/a.json", "{\"hp\": 1}"), ("d/e/b.yaml", "hp: [1")];
    assert_says(&said(&Bench::default().import_path(&files, "d").unwrap_err()), &["e/b.yaml: Line"]);
}

#[test]
fn small_files_that_ask_for_much_are_refused() {
    let line =
        |at: usize| format!("a{}: &a{} [{}]\n", at + 1, at + 1, vec![format!("*a{at}"); 100].join(","));
    let text = format!("a0: &a0 {}\n{}", "x".repeat(100_000), (0..9).map(line).collect::<String>());
    assert_says(&refusal("t.yaml", &text), &["500,000,000 bytes"]);
    assert_says(&refusal("t.yaml", &"- ".repeat(200)), &["127 levels"]);
    assert_says(&refusal("t.xml", &"<a>".repeat(100_000)), &["127 levels"]);
    let half = " ".repeat(100_000_001);
    let outcome =
        Bench::default().import_path(&[("d/a.json", &format!("{{}}{half}")), ("d/b.json", &half)], "d");
    assert_says(&said(&outcome.unwrap_err()), &["The folder has more than 200,000,000 bytes"]);
}

#[test]
fn a_format_that_is_not_known_is_named() {
    let lua = "return {\n  rat = { hp = 10 },\n}";
    for (name, text, format) in [
        ("t.lua", lua, "Lua"),
        ("t.txt", lua, "Lua"),
        ("t.lua.txt", "mobs = {}", "Lua"),
        ("t.uasset", "\0\0", "Unreal"),
        ("t.ini", "hp=1", "INI"),
        ("t.txt", "; mobs\n[rat]\nhp=1", "INI"),
        ("t.kv", "\"rat\"\n{\n \"hp\" \"1\"\n}", ".kv files"),
        ("t.xml", "<Workbook><Worksheet/></Workbook>", "Excel 2003"),
    ] {
        assert_says(&refusal(name, text), &[format]);
    }
    expect(&read(&[("t.bytes", "id,hp\n\"a,b\",4\n")], "t.bytes"), &[("sum(r.hp for r in t)", "4")]);
}

#[test]
fn a_folder_has_a_file_for_each_row_or_table() {
    let files = [
        ("d/mobs/bear.xml", "<mob><hp>120</hp><loot><e n='2'/><e n='3'/></loot></mob>"),
        ("d/mobs/rat.toml", "hp = 10"),
        ("d/mobs/wolf.xml", "<mob><hp>40</hp><loot><e n='1'/></loot></mob>"),
        ("d/heroes/ann.yaml", "stats: {hp: 7}\ngear: {slots: 2}"),
        ("d/heroes/bob.yaml", "stats: {hp: 9}\ngear: {slots: 3}"),
        ("d/Items.json", r#"{"version": 2, "items": [{"id": "pelt", "price": 5}]}"#),
        ("d/zones.csv", "id,level\ncave,3"),
        ("d/old.lua", "return {}"),
    ];
    let mut bench = Bench::default();
    let notes = bench.import_path(&files, "d").unwrap().notes.for_command_line().join("\n");
    assert_says(&notes, &["not read: old.lua", "Items.version"]);
    expect(
        &bench,
        &[
            ("sum(m.hp for m in mobs)", "170"),
            ("sum(e.n for e in mobs.wolf.loot)", "1"),
            ("heroes.bob.stats_hp", "9"),
        ],
    );
    expect(&bench, &[("items.pelt.price + zones.cave.level", "8")]);
    let again = bench.import_path(&files, "d").unwrap();
    assert!(again.items.iter().all(|it| !it.is_new && it.added + it.changed == 0));
}

#[test]
fn json_that_is_kept_as_text_stays_whole() {
    let bench = Bench::of(
        r#"[{"id": "a", "grid": []}, {"id": "b", "grid": [[1, 2], [3, 4]]}, {"id": "c", "grid": [5, 6]}]"#,
    );
    assert_eq!(bench.column("grid"), json!([null, "[[1,2],[3,4]]", "5, 6"]));
}

#[test]
fn a_bare_array_of_numbers_is_a_curve() {
    for file in ["[0, 240, 640, 1160]", "[null, 0, 240, 640, 1160]"] {
        expect(&read(&[("xp.txt", file)], "xp.txt"), &[("xp.total(4)", "1160")]);
    }
    let mut bench = Bench::default();
    bench
        .import_with(r#"{"totals": [10, 30, 70]}"#, &ImportOptions { shape: Some(Shape::Totals), ..named() })
        .unwrap();
    expect(&bench, &[("t(3)", "70")]);
    for column in ["XP\n10\n30\n70\n", "10\n30\n70\n"] {
        let mut bench = Bench::default();
        bench.import_with(column, &ImportOptions { shape: Some(Shape::Totals), ..named() }).unwrap();
        expect(&bench, &[("t(1)", "10"), ("t(3)", "70")]);
    }
}

#[test]
fn castledb_columns_share_a_structure() {
    let sheet = |name: &str, columns, lines| json!({"name": name, "columns": columns, "lines": lines});
    let (id, atk) = (json!({"name": "id", "typeStr": "0"}), json!({"name": "atk", "typeStr": "3"}));
    let file = json!({"sheets": [
        sheet("swords", json!([id, {"name": "stats", "typeStr": "17"}, {"name": "hits", "typeStr": "8"}]), json!([])),
        sheet("swords@stats", json!([atk]), json!([])),
        sheet("swords@hits", json!([atk, {"name": "then", "structRef": "swords@hits"}]), json!([])),
        sheet(
            "bows",
            json!([id, {"name": "stats", "structRef": "swords@stats"}, {"name": "shots", "structRef": "swords@hits"}]),
            json!([{"id": "sling", "stats": {"atk": 2}, "shots": [{"atk": 3, "then": [{"atk": 4}]}]}]),
        ),
    ]});
    let shots = "sum(s.atk + sum(n.atk for n in s.then) for s in bows.sling.shots)";
    expect(&Bench::of(file.to_string()), &[("bows.sling.stats_atk", "2"), (shots, "7")]);
}
