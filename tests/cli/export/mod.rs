//! Exports of a project with hostile names and text, as other programs read them.

mod code;
mod engines;
mod files;
mod live;
mod profiles;
mod reimport;
mod replacing;
mod rules;
mod sheets;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::project::Project;

const TEXT: &str = "=1+1 \"q\" \\ ]] */ ${x} <b>|`*_x0041_\n');\u{2028}ção 🐉";
const INJECTION: &str = "a\"); DROP TABLE units; --";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

fn hostile() -> Project {
    let project = Project::empty();
    let fixture = in_repository("tests/fixtures/hostile");
    let packed = project.raw(&["pack", fixture.to_str().unwrap(), "game.prumo", "--replace"]);
    assert_eq!(packed.status, 0, "{}", packed.err);
    project
}

/// The first row of `units`, worked out by hand from the fixture.
fn orc() -> Value {
    json!({
        "id": "big orc", "name": TEXT, "gold": 3_000_000_000_u64, "speed": 0.1, "crit": 0.07, "boss": true,
        "class": "a \"b\"", "rival": "None", "growth": "xp", "steps": [1, 2.5], "tags": ["fire", "\"ice\""],
        "born": "2026-03-01", "damage": "16-26", "hit": "2d6+3", "cooldown": 90, "bonus": "x * 2",
        "drops": [{"id": "axe", INJECTION: 2}], "max hp": 0.3, "max_hp": 5, "__proto__": "007", "poção": "@home",
    })
}

/// The orc with some fields replaced, and without those that are null.
fn orc_but(changes: Value) -> Value {
    let mut fields = orc().as_object().unwrap().clone();
    fields.extend(changes.as_object().unwrap().clone());
    fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

impl Project {
    /// Gives the warnings.
    fn export(&self, arguments: &str) -> String {
        self.ok(&[&["export"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat()).err
    }

    /// Gives the notes.
    fn import(&self, name: &str, text: &str) -> String {
        self.write(name, text);
        self.ok(&["import", name]).err
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn parsed(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs another program in the project's folder. The answer is its output, or all that it said in failing.
    fn tool(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Result<String, String> {
        let program = program.as_ref();
        let output = Command::new(program).args(arguments).current_dir(self.path("")).output();
        let output = output.unwrap_or_else(|error| {
            panic!("This test needs {}, which scripts/test installs: {error}", program.display())
        });
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let out = text(&output.stdout);
        if output.status.success() { Ok(out) } else { Err(out + &text(&output.stderr)) }
    }

    fn read_by(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Value {
        self.tool(program, arguments).unwrap_or_else(|said| panic!("{said}")).parse().unwrap()
    }

    fn read_by_python(&self, arguments: &[&str]) -> Value {
        let script = in_repository("tests/readers/read.py");
        self.read_by(
            in_repository("target/readers/bin/python"),
            &[&[script.to_str().unwrap()], arguments].concat(),
        )
    }
}
