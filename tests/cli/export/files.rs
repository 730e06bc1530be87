use prumo_workbench::export_formats;

use super::hostile;
use crate::project::{Project, mentions};

/// Those that can hold any project.
fn formats() -> impl Iterator<Item = String> {
    export_formats()
        .into_iter()
        .filter(|it| !it.needs_originals)
        .map(|format| format.name)
        .filter(|name| name != "rpgmaker")
}

#[test]
fn every_format_gives_the_same_bytes_from_two_copies() {
    let projects = [hostile(), hostile()];
    for format in formats() {
        let [first, second] = projects.each_ref().map(|project| {
            project.export(&format!("--format {format} -o {format}/"));
            Vec::from_iter(
                project.listing(&format).iter().map(|name| project.read(&format!("{format}/{name}"))),
            )
        });
        assert!(!first.is_empty() && first == second, "{format}");
    }
}

#[test]
fn every_format_refuses_a_value_in_error_and_writes_nothing() {
    let project = hostile();
    project.ok(&["add", "constant", "divisor", "value=1"]);
    project.ok(&["set", "xp.preset=expression", "xp.expression=1 / divisor"]);
    project.ok(&["set", "divisor=0"]);
    for format in formats() {
        mentions(&project.refused(&["export", "--format", &format, "-o", "out/"]), &["3 values", "xp(1)"]);
    }
    assert_eq!(project.listing(""), ["game.prumo"]);
}

#[test]
fn odd_names_make_plain_files_that_do_not_collide() {
    let project = hostile();
    for name in ["CON", ".git", "..\\drops"] {
        project.ok(&["add", "table", name]);
    }
    mentions(&project.export("--format csv -o out"), &["reserved word", "collide"]);
    let stems = ["CON_", "___drops", "___drops_2", "_git", "constants", "units", "xp"];
    assert_eq!(project.listing("out"), stems.map(|stem| format!("{stem}.csv")));
}

#[test]
fn what_cannot_go_where_it_is_sent_is_refused() {
    let project = hostile();
    let refusal = |arguments: &str| project.refused(&arguments.split(' ').collect::<Vec<_>>());
    mentions(&refusal("export --format csv"), &["4 files", "-o"]);
    mentions(&refusal("export --format csv -o all.csv"), &["4 files", "folder"]);
    mentions(&refusal("export units --format xlsx"), &["not text", "-o"]);
    mentions(&refusal("export --format json --option pretty"), &["pretty", "keyed"]);
    mentions(&refusal("export --format json --option keyed,columns"), &["keyed and columns"]);
    mentions(&refusal("export --format json --columns xp"), &["xp is not a column"]);
    mentions(&Project::empty().refused(&["export", "--format", "csv"]), &["has none"]);
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_others_as_they_were() {
    let project = hostile();
    project.write("units.json", "old");
    std::fs::create_dir(project.path("units.cs")).unwrap();
    mentions(&project.refused(&["export", "units", "--format", "unity", "-o", "units.json"]), &["units.cs"]);
    assert_eq!(project.text("units.json"), "old");
    assert_eq!(project.listing(""), ["game.prumo", "units.cs", "units.json"]);
}
