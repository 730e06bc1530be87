//! What is asked for, the formats, and the files that come out.

mod error;
mod format;
mod keys;
pub(crate) mod names;
mod task;

use prumo_model::{Id, Project};

pub use error::ExportError;
pub(crate) use error::conclude;
pub use format::{Format, FormatOption};
pub(crate) use task::Task;

use crate::FileSet;
use crate::formats::{assets, csv, rpgmaker, xpbalance};
use crate::writers::*;

/// The command line's `--format` values and the window's picker come from this list.
pub const FORMATS: &[Format] = &[
    csv::FORMAT,
    xlsx::FORMAT,
    json::FORMAT,
    unity::FORMAT,
    assets::unity::FORMAT,
    godot::FORMAT,
    assets::godot::FORMAT,
    unreal::CSV,
    unreal::JSON,
    unreal_curves::FORMAT,
    lua::FORMAT,
    typescript::FORMAT,
    sqlite::FORMAT,
    markdown::FORMAT,
    rpgmaker::FORMAT,
    xpbalance::FORMAT,
];

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub format: &'a str,
    /// Words from the format's options.
    pub options: &'a [String],
    /// With none, all that the format can hold.
    pub things: &'a [Id],
    /// A table that has none of its columns here keeps them all.
    pub columns: &'a [Id],
    /// What to call the main file, without its ending.
    pub stem: Option<&'a str>,
    /// For a format that rewrites another program's files.
    pub originals: Option<&'a FileSet<'a>>,
    /// Takes the name of one of `originals`, and tells whether an earlier export gave it that one of its `values`.
    pub has_written: Option<&'a HasWritten<'a>>,
    /// Is told the share that is done, and answers whether to go on.
    pub progress: Option<&'a dyn Fn(f64) -> bool>,
}

pub type HasWritten<'a> = dyn Fn(&str, &str) -> bool + 'a;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedFile {
    /// A plain name that every system accepts, or the path of one of the originals from their folder.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Stand for the values that were written into another program's file, so that a later export can tell them
    /// from that program's own edits.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    /// The data comes before the code or schema that goes with it.
    pub files: Vec<ExportedFile>,
    /// Where a reader of the files would get something other than what Prumo shows.
    pub warnings: Vec<String>,
}

impl Request<'_> {
    /// Finds a wrong format, option or choice, without reading any value.
    pub fn check(&self, project: &Project) -> Result<(), ExportError> {
        Task::new(project, Format::named(self.format)?, self).map(drop)
    }
}

/// The same project gives the same bytes.
pub fn export(project: &Project, request: &Request<'_>) -> Result<Exported, ExportError> {
    let format = Format::named(request.format)?;
    let mut task = Task::new(project, format, request)?;
    let (written, approximation) = project.watch_estimates(|| task.write());
    written?;
    if approximation.is_some() {
        task.warn_of_estimates();
    }
    Ok(task.finish())
}
