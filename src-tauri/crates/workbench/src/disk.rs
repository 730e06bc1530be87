//! The disk, as `exchange` sees it.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use prumo_exchange::{FileSet, FileSystem, ImportError};
use prumo_store::resolved;
use walkdir::{DirEntry, WalkDir};

/// Tools fill these with thousands of files that are none of the game's.
const SKIPPED_FOLDERS: [&str; 2] = ["node_modules", "PackageCache"];

pub(crate) struct Disk {
    follows_links: bool,
}

impl Disk {
    pub const FOR_IMPORT: Self = Self { follows_links: true };
    /// A link could bring any file of the user's into the export, or into its error.
    pub const FOR_EXPORT: Self = Self { follows_links: false };

    /// With the whole path, since readers look at the folders above, and name a table for its folder.
    pub fn open(&self, path: &Path) -> FileSet<'_> {
        let whole = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if !path.is_dir() => resolved(&Path::new(".").join(folder)).join(name),
            _ => resolved(&Path::new(".").join(path)),
        };
        FileSet::new(self, if whole.parent().is_none_or(Path::exists) { whole } else { path.to_owned() })
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        if self.follows_links { path.metadata() } else { path.symlink_metadata() }.ok()
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> ImportError {
    ImportError::Unreadable(crate::projects::file_failure(path, error).message)
}

impl FileSystem for Disk {
    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|it| it.is_dir())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|it| it.is_file())
    }

    fn list(
        &self,
        folder: &Path,
        depth: usize,
    ) -> Box<dyn Iterator<Item = Result<PathBuf, ImportError>> + '_> {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name))
        };
        let walk = WalkDir::new(folder).max_depth(depth).follow_links(self.follows_links).sort_by_file_name();
        Box::new(walk.into_iter().filter_entry(is_wanted).filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            // A link to nothing, or to a folder above it, holds no data.
            Err(error) => {
                let cause = error.io_error().filter(|it| it.kind() != std::io::ErrorKind::NotFound)?;
                Some(Err(unreadable(error.path()?, cause)))
            }
        }))
    }

    /// Stops at `most`, since a device, or a link to one, has no size to ask for.
    fn read(&self, path: &Path, most: usize) -> Result<Cow<'_, [u8]>, ImportError> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
        read.map(|_| bytes.into()).map_err(|error| unreadable(path, &error))
    }
}
