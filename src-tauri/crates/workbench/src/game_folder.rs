//! Finds the RPG Maker game that a path stands for.

use std::collections::HashMap;
use std::path::Path;

use prumo_exchange::{is_rpg_maker_file, rpg_maker_files};

use crate::Answer;
use crate::import::read;

/// Where the data is: in a data folder itself, a project or an MZ game, an MV game, and a game for macOS.
const PLACES: [&str; 4] = [".", "data", "www/data", "Contents/Resources/app.nw/data"];
const PROJECT_ENDINGS: [&str; 2] = ["rpgproject", "rmmzproject"];

/// The game's files by name, for a folder, a project file or one of the data files. `None` for any other file.
pub(crate) fn files(path: &Path) -> Answer<Option<HashMap<&'static str, Vec<u8>>>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ends_in = |ending: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let is_project = PROJECT_ENDINGS.into_iter().any(ends_in) && path.is_file();
    let folder = match path.parent() {
        _ if path.is_dir() => path,
        Some(folder) if is_project || (ends_in("json") && is_rpg_maker_file(&name, &read(path)?)) => folder,
        _ => return Ok(None),
    };
    let mut files = HashMap::new();
    for place in PLACES.map(|place| folder.join(place)) {
        // A copy that went through Windows may have its names in any case.
        for entry in std::fs::read_dir(place).into_iter().flatten().flatten().filter(|it| it.path().is_file())
        {
            if let Some(name) = rpg_maker_files().find(|name| entry.file_name().eq_ignore_ascii_case(name)) {
                files.insert(name, read(&entry.path())?);
            }
        }
        if !files.is_empty() {
            break;
        }
    }
    Ok(Some(files))
}
