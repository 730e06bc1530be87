//! Where a profile may write unasked. It may come from someone else, along with the links in its folder.

use std::path::{Component, Path, PathBuf};

/// Where a profile's folder really is. Its `..` and its links are followed, so what is checked is what is written.
pub(super) fn resolve(home: &Path, folder: &str) -> PathBuf {
    let folder = folder.trim().replace('\\', "/");
    let in_user_folder =
        Path::new(&folder).strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    let mut path = home.to_owned();
    for part in in_user_folder.unwrap_or_else(|| folder.into()).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
        // A drive's letter alone would stand for the current folder on it.
        if path.has_root() {
            path = prumo_store::resolved(&path);
        }
    }
    path
}

/// A folder as a profile stores it. One near the project is told from there, so that it suits a colleague too.
pub(crate) fn spell(home: &Path, picked: &str) -> String {
    const MOST_LEVELS_UP: usize = 2;
    let folder = resolve(home, picked);
    let mut shared = home.ancestors().take(1 + MOST_LEVELS_UP).enumerate();
    let relative = shared.find_map(|(up, shared)| {
        let below = folder.strip_prefix(shared).ok().filter(|_| shared.parent().is_some())?;
        Some([vec!["..".into(); up], below.iter().map(|part| part.to_string_lossy()).collect()].concat())
    });
    match relative {
        Some(parts) if parts.is_empty() => ".".to_owned(),
        Some(parts) => parts.join("/"),
        None => picked.to_owned(),
    }
}

/// Why the user must agree to a file in a resolved folder, if they must.
pub(super) fn objection(home: &Path, file: &Path, is_folder_chosen: bool) -> Option<String> {
    let is_hidden = |part: Component<'_>| part.as_os_str().as_encoded_bytes().starts_with(b".");
    let link = file.ancestors().find_map(|path| path.read_link().ok());
    match (file.strip_prefix(home), link) {
        (_, Some(target)) => Some(format!("through a link to {}", target.display())),
        _ if is_folder_chosen => None,
        (Err(_), _) => Some("outside the project's folder".to_owned()),
        (Ok(inside), _) if inside.components().any(is_hidden) => Some("in a hidden folder".to_owned()),
        _ => None,
    }
}

/// On Windows, only to look at such a folder connects to the computer that it names, and offers it the user's sign-in.
pub(crate) fn is_remote(folder: &str) -> bool {
    let folder = folder.trim().replace('\\', "/");
    folder.starts_with("//") || folder.starts_with("/??/")
}
