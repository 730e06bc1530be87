//! Where a profile may write unasked. It may come from someone else, along with the links in its folder.

use std::path::{Component, Path, PathBuf};

/// Where a profile's folder really is. Its `..` and its links are followed, so what is checked is what is written.
pub(super) fn resolve(home: &Path, folder: &str) -> PathBuf {
    let mut path = home.to_owned();
    for part in Path::new(&folder.trim().replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
        path = path.canonicalize().unwrap_or(path);
    }
    path
}

/// Why the user must agree to a file in a resolved folder, if they must.
pub(super) fn objection(home: &Path, file: &Path) -> Option<String> {
    let is_hidden = |part: Component<'_>| part.as_os_str().as_encoded_bytes().starts_with(b".");
    let link = file.ancestors().find_map(|path| path.read_link().ok());
    match (file.strip_prefix(home), link) {
        (_, Some(target)) => Some(format!("through a link to {}", target.display())),
        (Err(_), _) => Some("outside the project's folder".to_owned()),
        (Ok(inside), _) if inside.components().any(is_hidden) => Some("in a hidden folder".to_owned()),
        _ => None,
    }
}

/// On Windows, only to look at such a folder connects to the computer that it names, and offers it the user's sign-in.
pub(super) fn is_remote(folder: &str) -> bool {
    let folder = folder.trim().replace('\\', "/");
    folder.starts_with("//") || folder.starts_with("/??/")
}
