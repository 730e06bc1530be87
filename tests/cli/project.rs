use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A project in a folder of its own, in which commands run. Its backups go to another.
pub struct Project(TempDir, TempDir);

impl Project {
    pub fn empty() -> Self {
        Self::made_with(&[])
    }

    pub fn starter() -> Self {
        Self::sample("starter")
    }

    pub fn sample(name: &str) -> Self {
        Self::made_with(&["--from", name])
    }

    pub fn bestiary() -> Self {
        let project = Self::empty();
        project.write(
            "monsters.csv",
            "id,hp,crit,kind\nwolf,40,5%,beast\nbear,120,10%,beast\nghoul,75,,undead\n",
        );
        project.ok(&["import", "monsters.csv"]);
        project
    }

    fn made_with(flags: &[&str]) -> Self {
        let project = Self(TempDir::new().unwrap(), TempDir::new().unwrap());
        project.ok(&[&["new"], flags].concat());
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prumo"));
        command
            .current_dir(self.0.path())
            .env("PRUMO_BACKUPS", self.1.path())
            .env("XDG_DATA_HOME", self.1.path())
            .args(arguments);
        command
    }

    /// Runs exactly these arguments.
    pub fn raw(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs a command with the project's file as its first argument.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        let words = if ["snapshot", "variant", "comment", "backup"].contains(&arguments[0]) { 2 } else { 1 };
        self.raw(&[&arguments[..words], &["game.prumo"], &arguments[words..]].concat())
    }

    pub fn ok(&self, arguments: &[&str]) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{arguments:?}: {}", ran.err);
        ran
    }

    /// The message of a command that must be refused, and must leave the file as it was.
    pub fn refused(&self, arguments: &[&str]) -> String {
        let before = self.read("game.prumo");
        let ran = self.run(arguments);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{arguments:?}: {}", ran.err);
        assert!(self.read("game.prumo") == before, "{arguments:?} changed the file");
        ran.err
    }

    pub fn json(&self, arguments: &[&str], status: i32) -> Value {
        let ran = self.run(&[arguments, &["--json"]].concat());
        assert_eq!(ran.status, status, "{arguments:?}: {}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    pub fn value(&self, formula: &str) -> Value {
        self.json(&["eval", formula], 0)["value"].take()
    }

    pub fn number(&self, formula: &str) -> f64 {
        self.value(formula).as_f64().unwrap()
    }
}

#[track_caller]
pub fn mentions(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}
