//! The commands that the window and the command line share: an open project, and all that can be asked of it.
//!
//! The window's commands are listed in `commands`. The command line calls those too, and `script`'s,
//! which name things as formulas do instead of by id.

pub mod api;
mod backups;
mod charts;
mod commands;
mod curves;
mod disk;
mod editing;
mod explain;
mod export;
mod forms;
mod formulas;
mod grid;
mod icons;
mod import;
mod jobs;
mod memo;
mod outline;
mod panics;
mod pictures;
mod programs;
mod projects;
mod remembered;
mod review;
mod scenarios;
pub mod script;
mod searches;
mod session;
mod tables;
mod targets;
mod team;
mod tuning;
mod typescript;
mod verdicts;

pub use backups::BackupKeeper;
pub use commands::typescript;
pub use export::export_formats;
pub use panics::without_panic;
pub use prumo_present::Answer;
pub use prumo_store::resolved;
pub use session::{Folders, Workbench};
