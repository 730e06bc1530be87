//! The text form on disk.

use std::fs;
use std::path::Path;

use prumo_model::Content;

use super::{FOLDERS, Files, LISTS, PROJECT_FILE, read, review, write};
use crate::error::{At, Cause};
use crate::{StoreError, write_atomically};

/// The paths in a folder that belong to a text form. Any other file there is not Prumo's.
fn own_paths(folder: &Path) -> Result<Vec<String>, StoreError> {
    let mut paths: Vec<String> =
        LISTS.iter().chain(&review::LISTS).map(|(_, list)| format!("{list}.toml")).collect();
    paths.push(PROJECT_FILE.to_owned());
    let inners = FOLDERS.iter().map(|(_, inner)| *inner).chain([review::PARTS]);
    for inner in inners.filter(|inner| folder.join(inner).is_dir()) {
        for entry in fs::read_dir(folder.join(inner)).at(folder)? {
            paths.push(format!("{inner}/{}", entry.at(folder)?.file_name().to_string_lossy()));
        }
    }
    paths.retain(|path| path.ends_with(".toml") && folder.join(path).is_file());
    Ok(paths)
}

pub fn pack(folder: &Path) -> Result<Content, StoreError> {
    let file =
        |path: String| fs::read_to_string(folder.join(&path)).at(folder.join(&path)).map(|text| (path, text));
    let files: Files = own_paths(folder)?.into_iter().map(file).collect::<Result<_, _>>()?;
    read(&files).map_err(|error| error.within(folder))
}

/// Writes into a new or empty folder, or over an earlier text form, whose outdated files go.
pub fn unpack(content: &Content, folder: &Path) -> Result<(), StoreError> {
    let is_text_form = fs::read_to_string(folder.join(PROJECT_FILE))
        .is_ok_and(|text| text.parse::<toml::Table>().is_ok_and(|table| table.contains_key("format")));
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if !is_text_form && entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(Cause::ForeignFolder).at(folder);
    }
    let files = write(content);
    for (path, text) in &files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder)).at(folder)?;
        write_atomically(&path, text.as_bytes())?;
    }
    let mut outdated = own_paths(folder)?.into_iter().filter(|path| !files.contains_key(path));
    outdated.try_for_each(|path| fs::remove_file(folder.join(&path)).at(folder.join(&path)))
}
