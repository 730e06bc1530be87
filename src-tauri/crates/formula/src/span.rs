use std::ops::Range;

/// A stretch of a formula's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub(crate) fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    /// The word before the dot or the bracket that this follows.
    pub(crate) fn word_before(self, text: &str) -> &str {
        let before = Self::new(0, self.range().start).of(text).trim_end_matches(['.', '[', ' ']);
        before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
    }
}

/// Replaces stretches of a text that do not overlap.
pub(crate) fn splice(text: &str, mut changes: Vec<(Span, String)>) -> String {
    changes.sort_by_key(|(span, _)| span.start);
    let mut result = String::new();
    let mut done = 0;
    for (span, replacement) in changes {
        result += Span::new(done, span.range().start).of(text);
        result += &replacement;
        done = span.range().end;
    }
    result + Span::new(done, text.len()).of(text)
}
