//! Import and export: bytes in, bytes out, and no file I/O.
//!
//! A format only translates. One that holds tables reads into a `Sheet`, which `table` merges into the
//! project, and writes from a `Grid`. A new one is a file in `formats`, and a line in `import` or `export`.

mod constants;
mod error;
mod export;
mod file;
mod file_set;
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
mod syntax;
mod table;
mod writers;

pub use error::ImportError;
pub use export::{ExportError, Exported, ExportedFile, FORMATS, Format, FormatOption, Request, export};
pub use file_set::{FileSet, FileSystem};
pub use formats::csv::clipboard::{ClipboardCell, read_clipboard, write_clipboard, write_separated};
pub use formats::csv::matrix_csv;
pub use formats::rpgmaker::{fight_troop, holds_troops};
pub use formats::workbook::{BlockChoice, BlockShape, CellMap, Split, WorkbookPreview, at_address};
pub use import::{ImportReport, ImportedItem, Progress, import, import_files, import_watched};
pub use notes::{Note, Notes};
pub use options::{ImportOptions, Interpretation, ReadColumn, Shape};
pub use points::{Pasted, read_points};
pub use renames::remember_renames;
pub use table::looks_like_code;
pub use writers::has_notice;
