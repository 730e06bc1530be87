//! The projects that were opened last.

use std::path::{Path, PathBuf};

use crate::Folders;

const FILE: &str = "recent.json";
const KEPT: usize = 8;

pub(crate) fn list(folders: &Folders) -> Vec<PathBuf> {
    folders.read::<Vec<PathBuf>>(FILE).into_iter().filter(|path| path.is_file()).collect()
}

pub(crate) fn remember(folders: &Folders, path: &Path) {
    let others = list(folders).into_iter().filter(|other| other != path);
    let paths: Vec<PathBuf> = [path.to_owned()].into_iter().chain(others).take(KEPT).collect();
    folders.write(FILE, &paths);
}
