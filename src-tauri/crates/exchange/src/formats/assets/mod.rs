//! Unity's ScriptableObjects and Godot's resources: a table for each script, and changed values back into the files.
//!
//! An engine's module parses a file into a `tree` whose values know their place in the text, and spells new values.
//! `load` makes a flat `record` of each asset, with the types and defaults that its `scripts` declare. `read` stores
//! those as rows, each with its `origin`, and `write` compares the row, its origin and the file as it is by then,
//! as `reimport` does for a later import.

mod cells;
mod columns;
mod edits;
pub(crate) mod godot;
mod groups;
mod items;
mod load;
mod origin;
mod patch;
mod read;
mod record;
mod reimport;
mod scripts;
mod tree;
mod types;
pub(crate) mod unity;
mod write;

use std::path::Path;

use prumo_model::Kind as ThingKind;

use crate::export::{Format, FormatOption};
use crate::{FileSet, ImportError};
use tree::{Contents, Kind, Literal, Slot, Target};

/// The text of a reference, and the line that has to declare it, if any.
type Reference = (String, Option<String>);

/// What differs between the engines.
struct Engine {
    name: &'static str,
    /// Its export's name, with which the `source` of its tables starts.
    format: &'static str,
    ending: &'static str,
    /// What starts the path of a file inside a project, as the engine writes it.
    root_name: &'static str,
    is_root: fn(&FileSet<'_>, &Path) -> bool,
    /// Whether a file that starts with these bytes may hold data.
    is_data: fn(&[u8]) -> bool,
    /// Whether a file that starts so is of one of the engine's own types, such as a theme.
    is_built_in: fn(&str) -> bool,
    /// Takes the file's text, and its path in the project.
    parse: fn(&str, &str) -> Result<Contents, ImportError>,
    /// The engine keeps ids in a file beside each asset and script.
    has_meta_files: bool,
    /// A value that equals its script's default is left out of the file.
    omits_defaults: bool,
    /// What comes before a value on a new line.
    assignment: fn(&str) -> String,
    spell: fn(&Literal, &Kind, &Slot<'_>) -> Result<String, &'static str>,
    /// Refers to another file. The number is one that is not in use.
    link: fn(&Target, &Contents, usize) -> Option<Reference>,
}

const OVERWRITE: &str = "overwrite";

const FORMAT: Format = Format {
    kinds: &[ThingKind::Table],
    options: &[FormatOption {
        label: "Engine edits",
        choices: &[("keep", "Keep them"), (OVERWRITE, "Overwrite them")],
    }],
    is_file_each: true,
    rewrites_originals: true,
    needs_originals: true,
    ..Format::USUAL
};
