//! A project or a folder from someone else reaches no other file, runs no program, and puts no markup into a report.

use std::fs;

use crate::project::{Project, mentions};

#[cfg(unix)]
#[test]
fn a_text_form_cannot_lead_out_of_its_folder_by_a_link() {
    let (project, other) = (Project::bestiary(), Project::empty());
    other.write("mine.toml", "private words");
    for (link, target) in [("curves", ""), ("rules.toml", "mine.toml"), ("tables/monsters.toml", "mine.toml")]
    {
        project.ok(&["unpack", "text"]);
        let link = project.path("text").join(link);
        fs::remove_file(&link).ok();
        std::os::unix::fs::symlink(other.path(target), &link).unwrap();
        mentions(&project.refused(&["unpack", "text"]), &["is a link"]);
        let packed = project.raw(&["pack", "text", "copy.prumo"]).err;
        assert!(packed.contains("is a link") && !packed.contains("private"), "{packed}");
        assert_eq!(other.read("mine.toml"), b"private words");
        fs::remove_file(&link).unwrap();
    }
}

#[test]
fn a_profile_does_not_look_at_another_computer_unasked() {
    let project = Project::starter();
    project.ok(&["set", r"`Game data`.folder=\\studio\share"]);
    mentions(&project.refused(&["export", "--profile", "Game data"]), &["on the network", "--allow-outside"]);
}

#[cfg(unix)]
#[test]
fn a_file_without_an_end_is_refused_at_the_limit() {
    mentions(&Project::empty().refused(&["import", "/dev/zero"]), &["more than 200,000,000 bytes"]);
}

/// Every name, label, unit, note and cell of text has the markup, so every part of the report meets it.
#[test]
fn no_text_of_a_project_is_markup_in_a_report_or_its_charts() {
    const MARKUP: &str = "<x-y a='1'>\"&lt";
    let project = Project::starter();
    fs::copy(project.path("game.prumo"), project.path("old.prumo")).unwrap();
    let file = rusqlite::Connection::open(project.path("game.prumo")).unwrap();
    let mark = |field: &str, kinds: &str| {
        let new = format!("json_set(fields, '$.{field}', ?1 || coalesce(fields ->> '{field}', ''))");
        assert!(
            file.execute(&format!("UPDATE records SET fields = {new} WHERE kind IN ({kinds})"), [MARKUP])
                .unwrap()
                > 0
        );
    };
    mark("name", "'project', 'constant', 'table', 'curve', 'rule', 'scenario', 'target', 'chart', 'variant'");
    mark("note", "'project', 'constant', 'table', 'column', 'curve', 'rule', 'scenario', 'target', 'chart'");
    mark("unit", "'constant', 'column', 'target'");
    mark("label", "'column', 'curve'");
    ["group", "owner"].into_iter().for_each(|field| mark(field, "'target'"));
    ["x_title", "y_title"].into_iter().for_each(|field| mark(field, "'chart'"));
    file.execute("UPDATE records SET fields = json_set(fields, '$.runs', 2) WHERE kind = 'scenario'", [])
        .unwrap();
    project.ok(&["set", &format!("`{MARKUP}monsters`.wolf.id={MARKUP}")]);
    project.ok(&["report", "-o", "report.html", "--against", "old.prumo"]);
    project.run(&["check", "--junit", "check.xml", "--summary", "check.md"]);
    let text = |name: &str| String::from_utf8(project.read(name)).unwrap();
    let report = text("report.html");
    assert!(report.split("<svg").skip(1).any(|it| it.split("</svg>").next().unwrap().contains("&lt;x-y")));
    for page in [report, text("check.xml"), text("check.md").replace("\\<", "&lt;")] {
        assert!(page.contains("x-y") && !page.contains("<x-y") && !page.contains(">\"&lt"));
    }
}

/// The window's side is in `tests/window/offline.test.js`, and `clippy.toml` keeps sockets out of Prumo's own code.
#[test]
fn no_library_that_speaks_to_a_network_is_built_in() {
    let tree = std::process::Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--edges", "normal", "--prefix", "none"])
        .args(["--package", "prumo-desktop", "--package", "prumo-cli"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let has = |name: &str| tree.lines().any(|line| line.starts_with(&format!("{name} v")));
    assert!(has("tauri") && has("rusqlite"));
    for name in ["reqwest", "hyper", "ureq", "curl", "socket2", "rustls", "native-tls", "tungstenite"] {
        assert!(!has(name), "{name}");
    }
}
