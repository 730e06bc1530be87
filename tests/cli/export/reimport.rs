//! Files that come back, after they or the project have changed.

use serde_json::json;

use crate::project::{Project, mentions};

#[test]
fn an_older_file_finds_renamed_columns() {
    let project = Project::bestiary();
    project.ok(&["set", "monsters.hp.name=life"]);
    project.ok(&["set", "monsters.life.name=health"]);
    project.ok(&["unpack", "text"]);
    assert_eq!(project.raw(&["pack", "text", "game.prumo", "--replace"]).status, 0);
    mentions(&project.import("monsters.csv", "id,HP\nwolf,41\n"), &["HP goes into health"]);
    let rows = project.json(&["export", "monsters", "--format", "json"], 0);
    assert_eq!(rows[0], json!({"id": "wolf", "health": 41, "crit": 0.05, "kind": "beast"}));

    // A name that is in use again means its new column.
    project.ok(&["add", "column", "monsters.hp"]);
    project.import("monsters.csv", "id,hp,life\nwolf,1,2\n");
    assert_eq!(["hp", "health"].map(|it| project.number(&format!("monsters.wolf.{it}"))), [1.0, 2.0]);
}

#[test]
fn bare_numbers_under_a_percent_heading_are_read_as_the_table_has_them() {
    for (cells, expected, note) in [
        (["0.05", "0.12"], [0.05, 0.12], "fractions of 1"),
        (["6", "12"], [0.06, 0.12], ""),
        (["0.05", "1.5"], [0.05, 1.5], "\"0.05\" on line 2 is 5%"),
    ] {
        let project = Project::empty();
        project.import("m.csv", "id,Crit (%)\na,5%\nb,50%\n");
        mentions(
            &project.import("m.csv", &format!("id,Crit (%)\na,{}\nb,{}\n", cells[0], cells[1])),
            &[note],
        );
        assert_eq!(["m.a.crit", "m.b.crit"].map(|it| project.number(it)), expected);
    }
    let project = Project::empty();
    project.import("m.csv", "id,Drop (%)\nrare,0.5%\nusual,5%\n");
    mentions(&project.import("m.csv", "id,Drop (%)\nrare,0.4\n"), &["is 0.4%"]);
    assert_eq!(project.number("m.rare.drop"), 0.004);
    project.write("m.csv", "id,Drop (%)\nusual,0.5\n");
    mentions(&project.refused(&["import", "m.csv"]), &["Line 2", "0.5% or 50%"]);
}

#[test]
fn control_codes_come_back_from_a_csv() {
    let rows: Vec<_> = (0..32_u8)
        .map(|code| json!({"id": format!("r{code}"), "text": format!("a{0}b{0}c", char::from(code))}))
        .collect();
    let (project, other) = (Project::empty(), Project::empty());
    project.import("t.json", &json!(rows).to_string());
    project.export("t --format csv -o t.csv");
    assert_eq!(project.json(&["import", "t.csv"], 0)["items"][0]["unchanged"], 32);
    other.import("t.csv", &project.text("t.csv"));
    assert_eq!(other.value("concat(t.r0.text, t.r7.text)"), "a\0b\0ca\x07b\x07c");
}

#[test]
fn a_dry_run_lists_old_beside_new() {
    let project = Project::bestiary();
    project.write("monsters.csv", "id,hp,crit\nwolf,45,5%\nghoul,75,2%\nbat,1,\n");
    assert_eq!(
        project.json(&["import", "monsters.csv", "--dry-run", "--remove-missing"], 0)["changes"],
        json!([
            {"place": "monsters.wolf.hp", "old": "40", "new": "45"},
            {"place": "monsters.ghoul.crit", "old": "", "new": "2%"},
            {"place": "monsters.bear", "old": "hp 120, crit 10%, kind beast", "new": null},
        ])
    );
}

#[test]
fn a_copy_updates_its_table_and_another_file_is_told_of_it() {
    let project = Project::bestiary();
    for (hp, file) in (1..).zip(["monsters (1).csv", "monsters - Copy (2).csv", "Copy of monsters.csv"]) {
        project.import(file, &format!("id,hp\nwolf,{hp}\n"));
        assert_eq!(project.value("monsters.wolf.hp"), hp);
    }
    mentions(&project.import("bosses.csv", "id,hp\nking,900\n"), &["--name monsters"]);
    assert_eq!(project.number("bosses.king.hp"), 900.0);
    assert_eq!(project.import("shops.csv", "id,town,tax\na,b,1\n"), "");
}
