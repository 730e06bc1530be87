//! The projects that were opened last. Losing this list loses nothing, so its faults are not reported.

use std::path::{Path, PathBuf};

use crate::Folders;

const KEPT: usize = 8;

fn file(folders: &Folders) -> PathBuf {
    folders.settings.join("recent.json")
}

pub(crate) fn list(folders: &Folders) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(file(folders)).unwrap_or_default();
    let paths: Vec<PathBuf> = serde_json::from_str(&text).unwrap_or_default();
    paths.into_iter().filter(|path| path.is_file()).collect()
}

pub(crate) fn remember(folders: &Folders, path: &Path) {
    let others = list(folders).into_iter().filter(|other| other != path);
    let paths: Vec<PathBuf> = [path.to_owned()].into_iter().chain(others).take(KEPT).collect();
    if let (Ok(()), Ok(text)) =
        (std::fs::create_dir_all(&folders.settings), serde_json::to_vec_pretty(&paths))
    {
        prumo_store::write_atomically(&file(folders), &text).ok();
    }
}
