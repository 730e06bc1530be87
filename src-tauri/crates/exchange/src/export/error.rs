use prumo_model::{Kind, ModelError};
use prumo_words::counted;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExportError {
    #[error("There is no format {found:?}. The formats are {known}.")]
    UnknownFormat { found: String, known: String },
    #[error("{format} has no option {found:?}. {known}")]
    UnknownOption { format: &'static str, found: String, known: String },
    #[error("The options {0} and {1} rule each other out. Choose one.")]
    ClashingOptions(&'static str, &'static str),
    #[error("{format} holds {holds}. Name the one to export.")]
    NeedsName { format: &'static str, holds: &'static str },
    #[error("{format} holds {holds}, and the project has none.")]
    Nothing { format: &'static str, holds: &'static str },
    #[error("{name} is a {kind}, and {format} holds {holds}.")]
    OtherKind { name: String, kind: Kind, format: &'static str, holds: &'static str },
    #[error("{0} is not a column. Name one with its table, as in monsters.hp.")]
    NotAColumn(String),
    #[error("Nothing was exported, because of {} in error. The first is {place}: {cause}", counted(*count, "value"))]
    InError { place: String, cause: String, count: usize },
    /// The format has no room for something, or its library failed.
    #[error("Nothing was exported. {0}")]
    Refused(String),
    #[error("The export was cancelled, and nothing was written.")]
    Cancelled,
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl From<serde_json::Error> for ExportError {
    fn from(error: serde_json::Error) -> Self {
        Self::Refused(format!("The JSON could not be written: {error}."))
    }
}

/// From reading the files that are to be rewritten.
impl From<crate::ImportError> for ExportError {
    fn from(error: crate::ImportError) -> Self {
        match error {
            crate::ImportError::Cancelled => Self::Cancelled,
            other => Self::Refused(other.to_string()),
        }
    }
}

/// The outcome of rewriting another program's files value by value. Each error is a place and a cause.
pub(crate) fn conclude(
    mut warnings: Vec<String>,
    errors: Vec<(String, String)>,
) -> Result<Vec<String>, ExportError> {
    /// More would hide the rest of what the export has to say.
    const MOST_WARNINGS: usize = 30;
    let count = errors.len();
    if let Some((place, cause)) = errors.into_iter().next() {
        return Err(ExportError::InError { place, cause, count });
    }
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("There are {more} more warnings."));
    }
    Ok(warnings)
}
