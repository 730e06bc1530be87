//! The apostrophe that keeps a spreadsheet from running text as a formula, and import from skipping it as a comment.

use std::borrow::Cow;

use crate::frame::{is_comment, is_hash_and_number};
use crate::sheet::{Cell, Form};

/// Looks past apostrophes, so that text which really starts with `'=` comes back whole too.
pub(super) fn is_needed(text: &str) -> bool {
    let rest = text.trim_start_matches('\'');
    rest.starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
        || (rest.len() < text.len() && may_be_comment(rest))
}

fn may_be_comment(text: &str) -> bool {
    is_comment(text) || is_hash_and_number(text)
}

pub(super) fn take_off(text: Cow<'_, str>) -> Cell<'_> {
    match text.strip_prefix('\'').filter(|rest| is_needed(rest) || may_be_comment(rest)) {
        Some(rest) => Cell::new(rest.to_owned(), Form::Text),
        None => Cell::new(text, Form::Typed),
    }
}
