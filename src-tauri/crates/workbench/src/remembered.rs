//! What this user's Prumo knows of exports and consents, kept outside any project: a project may come from someone else.
//! Losing it only makes Prumo ask or warn again, so its faults are not reported.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

/// A set in a file, an entry to a line, with `-` before one that is taken out. It is only appended to, so that exports can run side by side.
pub(crate) struct Remembered {
    file: Option<PathBuf>,
    lines: HashSet<String>,
}

fn line(entry: &[&Path]) -> String {
    json!(entry.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>()).to_string()
}

/// A file that the window and the command line share.
pub(crate) fn user_file(name: &str) -> Option<PathBuf> {
    dirs::data_local_dir().map(|data| data.join("dev.prumo.desktop").join(name))
}

impl Remembered {
    /// The files that the window and the command line have exported.
    pub fn files() -> Self {
        Self::read(user_file("exported.jsonl"))
    }

    /// The values that they have written into an engine's own files, each after its file.
    pub fn values() -> Self {
        Self::read(user_file("exported-values.jsonl"))
    }

    /// The folders that a project may export to, each after that project. The command line keeps none.
    pub fn folders(folders: Option<&crate::Folders>) -> Self {
        Self::read(folders.map(|it| it.settings.join("export-folders.jsonl")))
    }

    /// The commands that a project may start, each after that project. The command line keeps none.
    pub fn programs(folders: Option<&crate::Folders>) -> Self {
        Self::read(folders.map(|it| it.settings.join("programs.jsonl")))
    }

    fn read(file: Option<PathBuf>) -> Self {
        let text = file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        let mut lines = HashSet::new();
        for line in text.lines() {
            match line.strip_prefix('-') {
                Some(removed) => lines.remove(removed),
                None => lines.insert(line.to_owned()),
            };
        }
        Self { file, lines }
    }

    pub fn has(&self, entry: &[&Path]) -> bool {
        self.lines.contains(&line(entry))
    }

    pub fn add(&mut self, entry: &[&Path]) {
        let line = line(entry);
        if self.lines.insert(line.clone()) {
            self.append(&line);
        }
    }

    pub fn remove(&mut self, entry: &[&Path]) {
        let line = line(entry);
        if self.lines.remove(&line) {
            self.append(&format!("-{line}"));
        }
    }

    fn append(&self, line: &str) {
        let Some(file) = &self.file else { return };
        file.parent().map(std::fs::create_dir_all);
        let file = std::fs::File::options().create(true).append(true).open(file);
        file.and_then(|mut file| file.write_all(format!("{line}\n").as_bytes())).ok();
    }
}
