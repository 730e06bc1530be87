use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// A file, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("There is no such file or folder.")]
    Missing,
    #[error("This exists already, and is left as it is. Choose another name.")]
    Exists,
    #[error("This is not a Prumo project.")]
    NotAProject,
    #[error("This is in format {0}, from a newer Prumo. It is left as it is: update Prumo to open it.")]
    Newer(i64),
    #[error(
        "This project is damaged: {0}. It is left as it is. Restore a backup, or take a copy from version control."
    )]
    Damaged(String),
    #[error("This cannot be written, so the change was not made. Save a copy in a folder of your own.")]
    ReadOnly,
    #[error("The disk is full, so nothing was written. Make room, and try again.")]
    Full,
    #[error("The disk failed, or has no room left, so nothing was written ({0}).")]
    Disk(String),
    #[error("This is read-only, or in a read-only folder, and is left as it is.")]
    Protected,
    #[error("Another program has been writing to this for too long. Try again when it is done.")]
    Busy,
    #[error(
        "This is open in another program, such as Excel, and is left as it is. Close it there, and try again."
    )]
    InUse,
    #[error("Another program changed this meanwhile. Try again.")]
    Changed,
    #[error(
        "This folder holds other files. Choose an empty folder, or one that holds a project's text form."
    )]
    ForeignFolder,
    /// A fault in a text form.
    #[error("{0}")]
    Text(String),
    #[error("{0}.")]
    Other(String),
}

impl Cause {
    /// SQLite's own words, such as "btreeInitPage() returns error code 11", help no designer.
    pub fn unreadable() -> Self {
        Self::Damaged("a part of it cannot be read".to_owned())
    }
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotAProject,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            Some(ErrorCode::CannotOpen | ErrorCode::OutOfMemory) => Self::Other(error.to_string()),
            _ => Self::unreadable(),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        const SHARING_OR_LOCK_VIOLATION: [Option<i32>; 2] = [Some(32), Some(33)];
        match error.kind() {
            _ if cfg!(windows) && SHARING_OR_LOCK_VIOLATION.contains(&error.raw_os_error()) => Self::InUse,
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::AlreadyExists => Self::Exists,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            io::ErrorKind::FileTooLarge => Self::Disk(error.kind().to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Cause {
    fn from(_: serde_json::Error) -> Self {
        Self::unreadable()
    }
}

impl From<prumo_model::ModelError> for Cause {
    fn from(error: prumo_model::ModelError) -> Self {
        Self::Damaged(error.to_string().trim_end_matches('.').to_owned())
    }
}

/// Gives a failure its file.
pub(crate) trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T, StoreError>;
}

impl<T, E: Into<Cause>> At<T> for Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T, StoreError> {
        self.map_err(|cause| StoreError { path: path.as_ref().to_owned(), cause: cause.into() })
    }
}

impl StoreError {
    /// The project is not in its file, so a backup is the way to it.
    pub fn is_loss(&self) -> bool {
        matches!(self.cause, Cause::Missing | Cause::NotAProject | Cause::Damaged(_))
    }

    pub(crate) fn within(self, folder: &Path) -> Self {
        Self { path: folder.join(self.path), ..self }
    }
}
