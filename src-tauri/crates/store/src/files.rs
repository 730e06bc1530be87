//! A file appears whole or not at all: it is written beside its place, and then moved there.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::{NamedTempFile, TempPath};

use crate::StoreError;
use crate::error::{At, Cause};

pub(crate) const DRAFT_PREFIX: &str = ".prumo-";

fn beside(path: &Path) -> Result<NamedTempFile, Cause> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    // As for any new file; a temporary one would be private to its owner.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Cause::Protected,
        _ => error.into(),
    })
}

/// The absolute path with every link followed, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    dunce::canonicalize(&path).map(plain_share).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(folder).join(name),
        _ => path.clone(),
    })
}

/// `dunce` leaves a network drive's path verbatim, which git and the file dialogs do not take.
fn plain_share(path: PathBuf) -> PathBuf {
    path.to_str()
        .and_then(|it| it.strip_prefix(r"\\?\UNC\"))
        .map(|it| format!(r"\\{it}").into())
        .unwrap_or(path)
}

/// Windows replaces no file that Excel has open. A game or a virus scanner lets go of one at once, so this waits a little.
#[cfg(windows)]
fn wait_until_replaceable(path: &Path) -> Result<(), Cause> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x1_0000;
    for _ in 0..20 {
        match std::fs::File::options().access_mode(DELETE).open(path).map_err(Cause::from) {
            Err(Cause::InUse) => std::thread::sleep(std::time::Duration::from_millis(25)),
            _ => return Ok(()),
        }
    }
    Err(Cause::InUse)
}

/// For `game.prumo`, the first of `game.WORD.prumo`, `game.WORD-2.prumo` and so on that is not taken.
pub(crate) fn free_name(path: &Path, word: &str) -> PathBuf {
    let (mut name, mut number) = (path.with_extension(format!("{word}.prumo")), 1);
    while name.symlink_metadata().is_ok() || journal_of(&name).exists() {
        number += 1;
        name = path.with_extension(format!("{word}-{number}.prumo"));
    }
    name
}

/// Where SQLite keeps what it needs to take back a write that was cut short.
pub(crate) fn journal_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-journal");
    name.into()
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
        let old = path.metadata().ok();
        match &old {
            Some(old) if !old.is_file() => {
                return Err(Cause::Other("a folder or a device has this name".to_owned()));
            }
            // Moving a file over it would succeed. Perforce marks the files that are not checked out in this way.
            Some(old) if old.permissions().readonly() => return Err(Cause::Protected),
            _ => {}
        }
        // A link should stay one.
        let path = if old.is_some() { resolved(path) } else { path.to_owned() };
        #[cfg(windows)]
        wait_until_replaceable(&path)?;
        let mut file = beside(&path)?;
        // Some drives have no permissions to set.
        old.and_then(|old| file.as_file().set_permissions(old.permissions()).ok());
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok((file.into_temp_path(), path))
    };
    let staged: Vec<_> =
        files.iter().map(|(path, bytes)| stage(path, bytes).at(path)).collect::<Result<_, _>>()?;
    staged.into_iter().try_for_each(|(file, path)| file.persist(&path).map_err(|it| it.error).at(&path))
}

/// A database that is written, and not yet in its place. If it is dropped, nothing is left of it.
pub(crate) struct Staged {
    draft: TempPath,
    path: PathBuf,
}

impl Staged {
    /// `fill` gets an empty file to write.
    pub fn new(path: &Path, fill: impl FnOnce(&Path) -> Result<(), Cause>) -> Result<Self, Cause> {
        let draft = beside(path)?.into_temp_path();
        fill(&draft).inspect_err(|_| drop(std::fs::remove_file(journal_of(&draft))))?;
        // `VACUUM INTO` does not promise to.
        std::fs::File::options().write(true).open(&draft)?.sync_all()?;
        Ok(Self { draft, path: path.to_owned() })
    }

    /// It never overwrites.
    pub fn place(self) -> Result<(), Cause> {
        let journal = journal_of(&self.path);
        // SQLite would play the journal of an earlier file of this name into the new one.
        if journal.exists() && !self.path.exists() {
            std::fs::rename(journal, journal_of(&free_name(&self.path, "damaged")))?;
        }
        Ok(self.draft.persist_noclobber(self.path).map_err(|failure| failure.error)?)
    }
}

/// Makes a database that does not exist yet. `fill` gets an empty file to write.
pub(crate) fn create_new(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), Cause>,
) -> Result<(), StoreError> {
    if path.symlink_metadata().is_ok() {
        return Err(Cause::Exists).at(path);
    }
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        folder.metadata().at(folder)?;
    }
    Staged::new(path, fill).and_then(Staged::place).at(path)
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
