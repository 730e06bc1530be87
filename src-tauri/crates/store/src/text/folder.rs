//! The text form on disk.

use std::fs;
use std::path::{Path, PathBuf};

use prumo_model::Content;

use super::{FOLDERS, Files, LISTS, PROJECT_FILE, read, review, write};
use crate::error::{At, Cause};
use crate::{StoreError, write_together};

/// The paths in a folder that belong to a text form. Any other file there is not Prumo's.
fn own_paths(folder: &Path) -> Result<Vec<String>, StoreError> {
    let mut paths: Vec<String> =
        LISTS.iter().chain(&review::LISTS).map(|(_, list)| format!("{list}.toml")).collect();
    paths.push(PROJECT_FILE.to_owned());
    let inners = FOLDERS.iter().map(|(_, inner)| *inner).chain([review::PARTS]);
    for inner in inners {
        if !unlinked(folder, inner)?.is_dir() {
            continue;
        }
        for entry in fs::read_dir(folder.join(inner)).at(folder)? {
            paths.push(format!("{inner}/{}", entry.at(folder)?.file_name().to_string_lossy()));
        }
    }
    paths.retain(|path| path.ends_with(".toml"));
    paths.iter().try_for_each(|path| unlinked(folder, path).map(drop))?;
    paths.retain(|path| folder.join(path).is_file());
    Ok(paths)
}

/// The folder may be a stranger's, whose links would have other files read, replaced or removed.
fn unlinked(folder: &Path, path: &str) -> Result<PathBuf, StoreError> {
    let (path, cause) =
        (folder.join(path), "This is a link, and a text form can hold none. Put a copy in its place.");
    if path.is_symlink() { Err(Cause::Text(cause.to_owned())).at(path) } else { Ok(path) }
}

pub fn pack(folder: &Path) -> Result<Content, StoreError> {
    let file =
        |path: String| fs::read_to_string(folder.join(&path)).at(folder.join(&path)).map(|text| (path, text));
    let files: Files = own_paths(folder)?.into_iter().map(file).collect::<Result<_, _>>()?;
    read(&files).map_err(|error| error.within(folder))
}

/// It has only hidden files, or the empty folders that a failed unpacking left.
fn is_blank(folder: &Path, depth: u8) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().all(|entry| {
        entry.file_name().to_string_lossy().starts_with('.')
            || depth > 0 && entry.path().is_dir() && is_blank(&entry.path(), depth - 1)
    })
}

/// Writes into a new or empty folder, or over an earlier text form, whose outdated files go.
pub fn unpack(content: &Content, folder: &Path) -> Result<(), StoreError> {
    // Refuses links before anything is read or written.
    own_paths(folder)?;
    let is_text_form = fs::read_to_string(folder.join(PROJECT_FILE))
        .is_ok_and(|text| text.parse::<toml::Table>().is_ok_and(|table| table.contains_key("format")));
    if !is_text_form && !is_blank(folder, 1) {
        return Err(Cause::ForeignFolder).at(folder);
    }
    let files = write(content);
    let mut placed: Vec<_> = files.iter().map(|(path, text)| (folder.join(path), text.as_bytes())).collect();
    // Last, so that a first unpacking that is cut short cannot be taken for a whole project.
    placed.sort_by_key(|(path, _)| *path == folder.join(PROJECT_FILE));
    for (path, _) in &placed {
        fs::create_dir_all(path.parent().unwrap_or(folder)).at(folder)?;
    }
    write_together(&placed.iter().map(|(path, bytes)| (path.as_path(), *bytes)).collect::<Vec<_>>())?;
    let mut outdated = own_paths(folder)?.into_iter().filter(|path| !files.contains_key(path));
    outdated.try_for_each(|path| fs::remove_file(folder.join(&path)).at(folder.join(&path)))
}
