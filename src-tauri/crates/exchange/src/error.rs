use prumo_model::{Kind, ModelError};

/// Why a file cannot be imported. The draft may be half changed by then: drop it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error("There is nothing to import: it is empty.")]
    Empty,
    #[error("The file has more than {0}, which is the limit. Split it into smaller ones.")]
    TooLarge(String),
    #[error("The folder has more than {0}, which is the limit. Choose a folder inside it.")]
    FolderTooLarge(String),
    #[error(
        "Prumo does not know the format of .{0} files. Save the table as CSV, xlsx or JSON. \
         If it is text in columns already, name its separator."
    )]
    UnknownEnding(String),
    #[error("Prumo cannot read {0}. Save the table as CSV, xlsx or JSON.")]
    Unsupported(&'static str),
    #[error("Line {line} holds bytes that are not text. Save the file again in UTF-8, or name its encoding.")]
    NotText { line: usize },
    #[error("Line {line}: a cell opens with a quote (\") that is never closed. Close it, or remove it.")]
    UnclosedQuote { line: usize },
    #[error("Line {line}, character {column}: the {language} is broken ({cause}).")]
    Syntax { language: &'static str, line: usize, column: usize, cause: String },
    #[error(
        "Line {line}: {value} could have decimals or thousands, and nothing else in the file settles it. \
         Say which mark comes before decimals."
    )]
    AmbiguousNumbers { line: usize, value: String },
    #[error(
        "{place}: {value} could have the day or the month first, and nothing else in the column settles it. \
         Say which comes first."
    )]
    AmbiguousDates { place: String, value: String },
    #[error(
        "The workbook cannot be read ({0}). Open it in a spreadsheet, and save it again as xlsx without a password."
    )]
    BrokenWorkbook(String),
    #[error("{0}")]
    BadOption(String),
    #[error("The import was cancelled, and nothing has changed.")]
    Cancelled,
    #[error("No column of the file says which row of {table} each line is for. Add the column {column}.")]
    NoKey { table: String, column: String },
    #[error("{name} is a {found}, and the file holds a {wanted}. Import it under another name.")]
    OtherKind { name: String, found: Kind, wanted: Kind },
    #[error(
        "This folder has no data that Prumo reads: no Unity assets, Godot resources, RPG Maker MV or MZ data, \
         JSON, YAML, TOML, XML or CSV."
    )]
    NoData,
    /// The system would not give a file. The message names it.
    #[error("{0}")]
    Unreadable(String),
    #[error("{place}: {cause}")]
    BadValue { place: String, cause: String },
    #[error("{table}: {cause}")]
    InTable { table: String, cause: Box<ImportError> },
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl ImportError {
    /// The option that would mend it, as the command line spells it.
    pub fn flag(&self) -> Option<&'static str> {
        match self {
            Self::NotText { .. } => Some("--encoding"),
            Self::AmbiguousNumbers { .. } => Some("--decimal point|comma"),
            Self::AmbiguousDates { .. } => Some("--dates day-first|month-first"),
            Self::OtherKind { .. } => Some("--name"),
            Self::UnknownEnding(_) => Some("--separator"),
            Self::InTable { cause, .. } => cause.flag(),
            _ => None,
        }
    }

    /// `at` is a byte of `text`.
    pub(crate) fn syntax(language: &'static str, text: &str, at: usize, cause: impl ToString) -> Self {
        let before = &text[..text.floor_char_boundary(at)];
        let column = 1 + before.chars().rev().take_while(|c| *c != '\n').count();
        Self::Syntax { language, line: 1 + before.matches('\n').count(), column, cause: cause.to_string() }
    }

    /// Says which of a file's tables, or of a folder's files, it is about.
    pub(crate) fn within(self, table: &str) -> Self {
        match self {
            Self::AmbiguousNumbers { .. } | Self::AmbiguousDates { .. } | Self::Cancelled => self,
            other => Self::InTable { table: table.to_owned(), cause: other.into() },
        }
    }
}
