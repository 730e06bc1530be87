//! Writes steps into a formula's text.

use prumo_formula::{self as formula, Outline, TokenClass, highlight, name};
use prumo_present::Answer;

use super::usual::{Joint, Write};

/// The names in a formula that follow no dot.
pub(super) fn bare_names(text: &str) -> Vec<&str> {
    let words: Vec<_> =
        highlight(text).into_iter().map(|(span, class)| (&text[span.range()], class)).collect();
    let is_bare = |at: &usize| words[*at].1 == TokenClass::Name && (*at == 0 || words[at - 1].0 != ".");
    (0..words.len()).filter(is_bare).map(|at| words[at].0).collect()
}

/// A name for a new step or input, which hides nothing that a formula reads.
pub(super) fn unused_in(text: &str, wanted: &str) -> String {
    name::unused(wanted, |it| bare_names(text).iter().any(|word| name::same(word, it)))
}

impl Write {
    /// Whether it changes or reads a step.
    pub(super) fn touches(&self, step: &str) -> bool {
        bare_names(&self.formula).into_iter().chain([self.step.as_str()]).any(|it| name::same(it, step))
    }

    pub(super) fn apply(&self, text: &str) -> Answer<String> {
        let (outline, Self { step, formula, .. }) = (Outline::of(text)?, self);
        let Some(line) = outline.step(step) else {
            let first = outline.lines().first().filter(|_| self.is_first);
            // With nothing to multiply, there is nothing to do.
            let is_idle = self.joint == Some(Joint::Times);
            return Ok(if is_idle { text.to_owned() } else { outline.with_step(first, step, formula) });
        };
        let joint = match self.joint {
            None => return Ok(outline.with_formula(line, formula)),
            Some(Joint::Default) => {
                return Ok(
                    outline.with_formula(line, &format!("default({}, {formula})", outline.formula(line)))
                );
            }
            Some(Joint::Plus) => formula::Joint::Plus,
            Some(Joint::Times) => formula::Joint::Times,
            Some(Joint::And) => formula::Joint::And,
            Some(Joint::Or) => formula::Joint::Or,
        };
        Ok(outline.joined(line, joint, formula))
    }
}
