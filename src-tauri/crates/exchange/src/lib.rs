//! Import and export: bytes in, bytes out, and no file I/O.
//!
//! A format only translates. One that holds tables reads into a `Sheet`, which `table` merges into the
//! project, and writes from a `Grid`. A new one is a file in `formats`, and a line in `import` or `export`.

mod choosing;
mod constants;
mod error;
mod export;
mod file;
mod formats;
mod frame;
mod grid;
mod import;
mod limits;
mod notes;
mod options;
mod plan;
mod points;
mod renames;
mod sheet;
mod table;
mod writers;

pub use error::ImportError;
pub use export::{ExportError, Exported, ExportedFile, FORMATS, Format, FormatOption, Request, export};
pub use formats::csv::clipboard::{ClipboardCell, read_clipboard, write_clipboard, write_separated};
pub use formats::csv::matrix_csv;
pub use formats::rpgmaker::{
    fight_troop, holds_troops, import_rpg_maker, is_rpg_maker_file, rpg_maker_files,
};
pub use import::{ImportReport, ImportedItem, Progress, import, import_watched};
pub use limits::LARGEST_FILE;
pub use notes::{Note, Notes};
pub use options::{ImportOptions, Interpretation, ReadColumn, Shape};
pub use points::{Pasted, read_points};
pub use renames::remember_renames;
pub use table::looks_like_code;
pub use writers::has_notice;
