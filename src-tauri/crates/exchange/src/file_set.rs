//! The file or folder that an import was given, or that an export rewrites. A reader takes what it needs of it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::ImportError;
use crate::limits::{self, LARGEST_FILE};

/// The disk, which this crate does not touch itself.
pub trait FileSystem {
    fn is_folder(&self, path: &Path) -> bool;
    fn is_file(&self, path: &Path) -> bool;
    /// The files of a folder, down to `depth` levels and in order, without those in hidden folders.
    fn list(
        &self,
        folder: &Path,
        depth: usize,
    ) -> Box<dyn Iterator<Item = Result<PathBuf, ImportError>> + '_>;
    /// Up to `most` bytes from the start of a file.
    fn read(&self, path: &Path, most: usize) -> Result<Cow<'_, [u8]>, ImportError>;
}

/// Files in memory, by path.
impl<B: AsRef<[u8]>> FileSystem for BTreeMap<PathBuf, B> {
    fn is_folder(&self, path: &Path) -> bool {
        !self.is_file(path) && self.keys().any(|file| file.starts_with(path))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contains_key(path)
    }

    fn list(
        &self,
        folder: &Path,
        depth: usize,
    ) -> Box<dyn Iterator<Item = Result<PathBuf, ImportError>> + '_> {
        let folder = folder.to_owned();
        let is_within =
            move |file: &&PathBuf| file.strip_prefix(&folder).is_ok_and(|it| it.iter().count() <= depth);
        Box::new(self.keys().filter(is_within).cloned().map(Ok))
    }

    fn read(&self, path: &Path, most: usize) -> Result<Cow<'_, [u8]>, ImportError> {
        let bytes = self.get(path).map_or(&[][..], AsRef::as_ref);
        Ok(bytes[..bytes.len().min(most)].into())
    }
}

pub struct FileSet<'a> {
    system: &'a dyn FileSystem,
    path: PathBuf,
    is_folder: bool,
    members: OnceCell<Result<Vec<PathBuf>, ImportError>>,
    /// The size limit holds for all the files together.
    bytes_read: Cell<usize>,
    written: &'a Written<'a>,
}

/// Whether an export has put a value, as [`crate::ExportedFile::values`] lists it, into a file.
type Written<'a> = dyn Fn(&Path, &str) -> bool + 'a;

impl<'a> FileSet<'a> {
    pub fn new(system: &'a dyn FileSystem, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            system,
            is_folder: system.is_folder(&path),
            path,
            members: OnceCell::new(),
            bytes_read: 0.into(),
            written: &|_, _| false,
        }
    }

    /// Lets an import tell Prumo's own exports from edits in the engine.
    pub fn with_written(self, written: &'a Written<'a>) -> Self {
        Self { written, ..self }
    }

    pub(crate) fn has_written(&self, name: &str, value: &str) -> bool {
        (self.written)(&self.folder().join(name), value)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// The folder itself, or the one that the file is in.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().filter(|_| !self.is_folder).unwrap_or(&self.path)
    }

    /// The file itself, or all those in the folder and below it.
    pub(crate) fn members(&self) -> Result<&[PathBuf], ImportError> {
        let list =
            || if self.is_folder { self.list(&self.path, usize::MAX) } else { Ok(vec![self.path.clone()]) };
        self.members.get_or_init(list).as_deref().map_err(Clone::clone)
    }

    /// Any folder's files, since data may need others around it, such as its scripts.
    pub(crate) fn list(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>, ImportError> {
        let files = self.system.is_folder(folder).then(|| self.system.list(folder, depth));
        (1..)
            .zip(files.into_iter().flatten())
            .map(|(count, file)| limits::FILES.check(count).and(file))
            .collect()
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.system.is_file(path)
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Cow<'a, [u8]>, ImportError> {
        let bytes = self.system.read(path, LARGEST_FILE.saturating_sub(self.bytes_read.get()) + 1)?;
        self.bytes_read.set(self.bytes_read.get() + bytes.len());
        limits::BYTES.check(self.bytes_read.get()).map(|()| bytes)
    }

    /// Enough of a file to tell whether to read it. It does not count toward the size limit.
    pub(crate) fn peek(&self, path: &Path) -> Result<Cow<'a, [u8]>, ImportError> {
        self.system.read(path, 4096)
    }

    /// What messages call one of the files.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(self.folder()).unwrap_or(path))
    }
}

pub(crate) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// In lower case, and without its dot.
pub(crate) fn ending(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
