//! Finds the game that a folder, a project file or one of the data files stands for.

use std::collections::HashMap;
use std::path::Path;

use super::game::SYSTEM;
use super::schema::FILES;
use crate::ImportError;
use crate::file::ImportFile;

/// Where the data is: in a data folder itself, a project or an MZ game, an MV game, and a game for macOS.
const PLACES: [&str; 4] = ["", "data", "www/data", "Contents/Resources/app.nw/data"];
const PROJECT_ENDINGS: [&str; 2] = ["rpgproject", "rmmzproject"];

/// The files of a `data` folder that an import reads.
pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|part| part.file).chain([SYSTEM])
}

/// The game's files by name, or `None` if there is no game.
pub(super) fn find(source: &ImportFile<'_>) -> Result<Option<HashMap<&'static str, Vec<u8>>>, ImportError> {
    let set = source.files();
    let is_part =
        PROJECT_ENDINGS.contains(&source.ending().as_str()) || is_data(source.file_name(), source.bytes());
    if !is_part && !set.is_folder() {
        return Ok(None);
    }
    for place in PLACES {
        // A copy that went through Windows may have its names in any case.
        let name = |path: &Path| {
            file_names().find(|name| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)))
        };
        let paths = set.list(&set.folder().join(place), 1)?;
        let paths: Vec<_> = paths.iter().filter_map(|path| Some((name(path)?, path))).collect();
        // Other games have an Items.json too.
        let is_game =
            paths.iter().any(|(name, path)| set.peek(path).is_ok_and(|start| is_data(name, &start)));
        if is_game || (is_part && !paths.is_empty()) {
            let read = |(name, path): &(&'static str, &std::path::PathBuf)| {
                Ok((*name, set.read(path)?.into_owned()))
            };
            return paths.iter().map(read).collect::<Result<_, _>>().map(Some);
        }
    }
    if is_part { Err(ImportError::NoData) } else { Ok(None) }
}

/// Whether a file is one of a `data` folder, and so stands for all of it.
fn is_data(name: &str, bytes: &[u8]) -> bool {
    let has = |field: &str| bytes.windows(field.len()).any(|it| it == field.as_bytes());
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    let others = ["Animations.json", "CommonEvents.json", "MapInfos.json", "Tilesets.json"];
    match () {
        () if is(SYSTEM) => has("\"weaponTypes\"") || has("\"armorTypes\""),
        () if file_names().chain(others).any(is) => {
            bytes.iter().filter(|it| it.is_ascii_graphic()).take(5).eq(b"[null")
        }
        () => name.starts_with("Map") && name.ends_with(".json") && has("\"tilesetId\""),
    }
}
