//! A file appears whole or not at all: it is written beside its place, and then moved there.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::StoreError;
use crate::error::{At, Cause};

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    builder.prefix(".prumo-");
    // As for any new file; a temporary one would be private to its owner.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder)
}

/// Replaces a file, or makes it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    // A device or a pipe must not be replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes).at(path);
    }
    write_together(&[(path, bytes)])
}

/// Moves no file into its place until all of them are written.
pub fn write_together(files: &[(&Path, &[u8])]) -> Result<(), StoreError> {
    let stage = |path: &Path, bytes| {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("a folder or a device has this name"));
        }
        // A link should stay one.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut file = beside(&path)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok((file.into_temp_path(), path))
    };
    let staged: Vec<_> =
        files.iter().map(|(path, bytes)| stage(path, bytes).at(path)).collect::<Result<_, _>>()?;
    staged.into_iter().try_for_each(|(file, path)| file.persist(&path).map_err(|it| it.error).at(&path))
}

/// Makes a file that does not exist yet. `fill` gets an empty one to write.
pub(crate) fn create_new(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), Cause>,
) -> Result<(), StoreError> {
    if path.symlink_metadata().is_ok() {
        return Err(Cause::Exists).at(path);
    }
    let draft = beside(path).at(path.parent().unwrap_or(path))?.into_temp_path();
    fill(&draft).at(path)?;
    draft.persist_noclobber(path).map_err(|failure| failure.error).at(path)
}

/// Tells a file from one that git or a sync client has put in its place, which SQLite cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    inode: u64,
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Result<Self, Cause> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(Cause::NotAProject);
        }
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Ok(Self { inode, length: metadata.len(), modified: metadata.modified().ok() })
    }
}
