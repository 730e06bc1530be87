//! Every crate's errors, as the one kind that commands give.

use std::fmt::Display;

use prumo_exchange::{ExportError, ImportError};
use prumo_model::{ModelError, Slot};
use prumo_store::StoreError;

use crate::{Excerpt, Failure, FailureCode};

impl Failure {
    pub fn new(code: FailureCode, message: impl Display) -> Self {
        Self { code, message: message.to_string(), place: None, excerpt: None, slot: None }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(FailureCode::Invalid, message)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(
            FailureCode::Internal,
            format!("Prumo has a bug, and could not finish this. Your project is safe. The cause: {cause}"),
        )
    }

    /// For long work that an edit has made pointless.
    pub fn outdated() -> Self {
        Self::new(FailureCode::Stale, "The project changed meanwhile.")
    }

    /// Says where it happened, ahead of the cause.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<prumo_formula::Error> for Failure {
    fn from(error: prumo_formula::Error) -> Self {
        let excerpt = error
            .excerpt()
            .map(|(formula, span)| Excerpt { formula: formula.to_owned(), bytes: span.range() });
        // A simulation is only stopped when its answer is no longer wanted.
        let code = if error.is_unsimulated() { FailureCode::Stale } else { FailureCode::Invalid };
        Self { excerpt, slot: Slot::at_fault(&error), ..Self::new(code, error) }
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        // A view of something that was just deleted is out of date, not wrong.
        Self::new(
            if matches!(error, ModelError::Missing(_)) { FailureCode::Stale } else { FailureCode::Invalid },
            error,
        )
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::new(FailureCode::File, error)
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        Self::invalid(error)
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        Self::invalid(error)
    }
}
