//! How names are compared and written.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::lexer::Keyword;

/// The form in which a name is stored: an accent is the same however it was typed.
pub fn normalize(name: &str) -> String {
    if name.is_ascii() { name.trim().to_owned() } else { name.trim().nfc().collect() }
}

/// The form in which names are compared: two that differ only in case are the same name.
pub fn fold(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(name)
    } else if name.is_ascii() {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Owned(name.to_lowercase().nfc().collect())
    }
}

#[inline]
pub fn same(a: &str, b: &str) -> bool {
    match (a.as_bytes().first(), b.as_bytes().first()) {
        // Most names are told apart by their first letter.
        (Some(a), Some(b)) if (a | b).is_ascii() && !a.eq_ignore_ascii_case(b) => false,
        _ => a == b || same_folded(a, b),
    }
}

fn same_folded(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { fold(a) == fold(b) }
}

pub(crate) fn starts_word(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

pub(crate) fn continues_word(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

fn is_word(name: &str) -> bool {
    name.starts_with(starts_word) && name.chars().all(continues_word)
}

/// Whether a formula can hold this name without backticks.
pub fn is_plain(name: &str) -> bool {
    is_word(name) && Keyword::parse(name).is_none()
}

/// A name as a formula writes it.
pub fn quote(name: &str) -> Cow<'_, str> {
    if is_plain(name) { Cow::Borrowed(name) } else { Cow::Owned(format!("`{}`", name.replace('`', "``"))) }
}

/// A name as a formula writes it after a dot, where keywords are allowed.
pub fn quote_member(name: &str) -> Cow<'_, str> {
    if is_word(name) { Cow::Borrowed(name) } else { quote(name) }
}

/// Text as a formula writes it.
pub fn quote_text(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A plain name for a heading or a file's name: `Max HP (%)` gives `max_hp`. A plain name stays as it is.
pub fn from_label(label: &str) -> String {
    let label = normalize(label);
    if is_word(&label) {
        return label;
    }
    let lower = label.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c| !continues_word(c) || c == '_').filter(|w| !w.is_empty()).collect();
    let name = words.join("_");
    if name.is_empty() || is_word(&name) { name } else { format!("_{name}") }
}

/// The first of `name`, `name_2`, `name_3`… that is not taken.
pub fn unused(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let joint = if name.contains(' ') { ' ' } else { '_' };
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken(&candidate) {
        number += 1;
        candidate = format!("{name}{joint}{number}");
    }
    candidate
}

/// The choice that a mistyped name most likely meant, if any is close.
pub fn nearest<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> Option<String> {
    let name = fold(name);
    let length = name.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    let distance = |choice: &str| {
        let choice = fold(choice);
        if choice.chars().count().abs_diff(length) <= allowed && length <= 200 {
            let edits = strsim::osa_distance(&name, &choice);
            if edits <= allowed && edits < length {
                return Some(edits);
            }
        }
        (length >= 3 && choice.contains(name.as_ref())).then_some(allowed + choice.len())
    };
    let scored = choices.into_iter().filter_map(|choice| Some((distance(choice.as_ref())?, choice)));
    scored.min_by_key(|(score, _)| *score).map(|(_, choice)| choice.as_ref().to_owned())
}

/// The names of a dotted path, such as `monsters.wolf.hp` or `monsters["dire wolf"].hp`.
pub fn path(text: &str) -> Option<Vec<String>> {
    use crate::syntax::{Expression, Form};

    fn walk(expression: &Expression, names: &mut Vec<String>) -> Option<()> {
        match &expression.form {
            Form::Name(name) => names.push(name.text.to_string()),
            Form::Project => names.push("project".to_owned()),
            Form::Member(owner, name) => {
                walk(owner, names)?;
                names.push(name.text.to_string());
            }
            Form::Index(owner, key) => {
                walk(owner, names)?;
                names.push(key.literal_key()?);
            }
            _ => return None,
        }
        Some(())
    }

    let body = crate::parser::parse(text).ok()?.body;
    let mut names = Vec::new();
    walk(body.result.as_ref().filter(|_| body.steps.is_empty())?, &mut names)?;
    Some(names)
}
