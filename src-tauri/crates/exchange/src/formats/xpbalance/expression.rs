//! Between a document's expression, which may be JavaScript, and a formula.

use std::cell::RefCell;

use prumo_formula::{name, rename_words};
use prumo_model::Curve;
use prumo_model::curve::settings;

use super::fields::{PARAMETERS, word};

const SIGNS: &[(&str, &str)] = &[
    ("Math.E", "exp(1)"),
    ("Math.", ""),
    ("params.", ""),
    ("**", "^"),
    ("===", "=="),
    ("!==", "!="),
    ("&&", " and "),
    ("||", " or "),
];

/// What any tool that evaluates arithmetic can be expected to have.
const COMMON_FUNCTIONS: &[&str] =
    &["min", "max", "abs", "sqrt", "pow", "exp", "log", "floor", "ceil", "round"];

pub(super) fn to_formula(expression: &str) -> String {
    let text =
        SIGNS.iter().fold(expression.trim().to_owned(), |text, (from, to)| replace_sign(&text, from, to));
    let text = rename_words(&text, |name, count| {
        (name::same(name, "log") && count == Some(1)).then(|| "ln".to_owned())
    });
    with_base(&with_base(&text, "10"), "2")
}

/// Leaves alone a word that merely ends in the sign, such as `my_params.`.
fn replace_sign(text: &str, from: &str, to: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut parts = text.split(from);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let is_part = from.starts_with(is_in_word) && done.ends_with(is_in_word);
        done + if is_part { from } else { to } + part
    })
}

/// `log10(x)` becomes `log(x, 10)`.
fn with_base(text: &str, base: &str) -> String {
    let call = format!("log{base}(");
    let (mut out, mut open, mut rest) = (String::new(), Vec::new(), text);
    while let Some(c) = rest.chars().next() {
        let is_call = rest.starts_with(&call) && !out.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        rest = &rest[if is_call { call.len() } else { c.len_utf8() }..];
        if is_call || c == '(' {
            open.push(is_call);
        }
        match c {
            _ if is_call => out += "log(",
            ')' if open.pop() == Some(true) => out += &format!(", {base})"),
            _ => out.push(c),
        }
    }
    out
}

/// Spells parameters as `params` does, and the natural logarithm as `log`.
pub(super) fn from_formula(formula: &str, curve: &Curve) -> String {
    rename_words(formula, |name, count| match count {
        Some(_) => name::same(name, "ln").then(|| "log".to_owned()),
        None => parameter(name, curve),
    })
}

/// What `params` calls a name, if it is there.
fn parameter(name: &str, curve: &Curve) -> Option<String> {
    let own = curve.params.keys().find(|own| name::same(own, name)).map(|own| name::quote(own).into_owned());
    own.or_else(|| settings::find(name).filter(|it| PARAMETERS.contains(&it.name)).map(|it| word(it.name)))
}

/// Whether an expression is plain arithmetic over `level` and the parameters.
pub(super) fn is_common(expression: &str, curve: &Curve) -> bool {
    let is_known = |(name, count): &(String, Option<usize>)| match count {
        Some(_) => COMMON_FUNCTIONS.contains(&name.as_str()),
        None => name == "level" || parameter(name, curve).is_some(),
    };
    !expression.contains(['\n', '#', '%', '=', '<', '>', '[', '`', ';'])
        && words(expression).iter().all(is_known)
}

pub(super) fn mentions(expression: &str, wanted: &str) -> bool {
    words(expression).iter().any(|(name, _)| prumo_model::same_word(name, wanted))
}

fn words(expression: &str) -> Vec<(String, Option<usize>)> {
    let words = RefCell::new(Vec::new());
    rename_words(expression, |name, count| {
        words.borrow_mut().push((name.to_owned(), count));
        None
    });
    words.into_inner()
}
