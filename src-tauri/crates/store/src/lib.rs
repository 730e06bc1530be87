//! The project file, its history, its backups and its text form. The only code that runs SQL on a project.

mod backups;
mod conflicts;
mod database;
mod error;
mod files;
mod history;
mod journal;
mod migration;
mod records;
mod store;
pub mod text;
mod versions;

pub use backups::{Backup, Backups};
pub use conflicts::{OpenConflict, OpenMerge, PackedMerge};
pub use error::StoreError;
pub use files::{resolved, write_atomically, write_together};
pub use history::Step;
pub use store::{Ancestor, Common, Displaced, Provenance, Store};
pub use versions::{Lineage, Link};

/// Of the file and of the text form. A newer one is refused untouched.
const FORMAT_VERSION: i64 = migration::FORMATS.newest();
