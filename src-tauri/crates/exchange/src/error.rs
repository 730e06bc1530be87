use prumo_model::{Kind, ModelError};

use crate::wording::excerpt;

/// Why a file cannot be imported. The draft may be half changed by then: drop it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error("There is nothing to import: it is empty.")]
    Empty,
    #[error("The file has more than {0}, which is the limit. Split it into smaller ones.")]
    TooLarge(String),
    #[error("Prumo cannot read {0}. It reads tables saved as CSV or TSV, and xpBalance curves.")]
    Unsupported(&'static str),
    #[error("Line {line} holds bytes that are not text. Save the file again, as CSV or JSON in UTF-8.")]
    NotText { line: usize },
    #[error("Line {line}: a cell opens with a quote (\") that is never closed. Close it, or remove it.")]
    UnclosedQuote { line: usize },
    #[error("Line {line}, character {column}: the JSON is broken ({cause}).")]
    BrokenJson { line: usize, column: usize, cause: String },
    #[error(
        "Line {line}: {value} could have decimals or thousands, and nothing else in the file settles it. \
         Say which mark comes before decimals, with --decimal point|comma."
    )]
    AmbiguousNumbers { line: usize, value: String },
    #[error("Line {line}, column {column}: expected {wanted}, but found {}.", excerpt(found))]
    BadCell { line: usize, column: String, wanted: &'static str, found: String },
    #[error("No column of the file says which row of {table} each line is for. Add the column {column}.")]
    NoKey { table: String, column: String },
    #[error("{name} is a {found}, and the file holds a {wanted}. Import it under another name, with --name.")]
    OtherKind { name: String, found: Kind, wanted: Kind },
    #[error(
        "This folder has no RPG Maker MV or MZ data, such as Enemies.json. Choose the game's folder, or a file."
    )]
    NoGame,
    #[error("{place}: {cause}")]
    BadValue { place: String, cause: String },
    #[error(transparent)]
    Model(#[from] ModelError),
}
