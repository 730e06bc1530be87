//! The apostrophe that keeps a spreadsheet from running text as a formula.

use std::borrow::Cow;

use crate::sheet::{Cell, Form};

/// Looks past apostrophes, so that text which really starts with `'=` comes back whole too.
pub(super) fn is_needed(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
}

pub(super) fn take_off(text: Cow<'_, str>) -> Cell<'_> {
    match text.strip_prefix('\'').filter(|rest| is_needed(rest)) {
        Some(rest) => Cell::new(rest.to_owned(), Form::Text),
        None => Cell::new(text, Form::Typed),
    }
}
