//! The apostrophe that keeps a spreadsheet from running text as a formula, and import from skipping it as a comment.

use std::borrow::Cow;

use crate::frame::is_comment;
use crate::sheet::{Cell, Form};

/// Looks past apostrophes, so that text which really starts with `'=` comes back whole too.
pub(super) fn is_needed(text: &str) -> bool {
    let rest = text.trim_start_matches('\'');
    rest.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) || (rest.len() < text.len() && is_comment(rest))
}

pub(super) fn take_off(text: Cow<'_, str>) -> Cell<'_> {
    match text.strip_prefix('\'').filter(|rest| is_needed(rest) || is_comment(rest)) {
        Some(rest) => Cell::new(rest.to_owned(), Form::Text),
        None => Cell::new(text, Form::Typed),
    }
}
