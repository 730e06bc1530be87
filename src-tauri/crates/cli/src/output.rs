//! Results go to standard output, and all else to standard error.

use std::io::{ErrorKind, Write};

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;
use comfy_table::{Table, presets};
use prumo_words::{BAND_DIGITS, plain_amount, plain_band};
use prumo_workbench::Answer;
use prumo_workbench::api::{Caveat, Excerpt, Failure, Interval, Shown, TargetView};
use prumo_workbench::script::Plain;

/// A longer line of a formula is not quoted under its error.
const LONGEST_QUOTED_LINE: usize = 400;
const DIGITS: u32 = 6;

pub fn bytes(bytes: &[u8]) -> Answer<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::invalid(format!("Cannot write the output: {error}.")))
        }
        _ => Ok(()),
    }
}

pub fn line(text: &str) -> Answer<()> {
    bytes(format!("{}\n", harmless(text)).as_bytes())
}

pub fn json(value: &serde_json::Value) -> Answer<()> {
    bytes(format!("{value:#}\n").as_bytes())
}

pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Answer<()> {
    line(&aligned([header.map(str::to_owned)].into_iter().chain(rows).map(Vec::from)))
}

pub fn parts(parts: Vec<Plain>) -> Answer<()> {
    parts.into_iter().try_for_each(|part| match part {
        Plain::Text(text) => line(&text),
        Plain::Rows(rows) => line(&(aligned(rows) + "\n")),
    })
}

fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

/// A project's text must not reach the terminal as its control codes.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub fn say(text: &str) {
    writeln!(std::io::stderr(), "{}", harmless(text).trim_end()).ok();
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| report(Severity::Warning, warning, None));
}

pub fn error(failure: &Failure) {
    report(Severity::Error, &failure.message, failure.excerpt.as_ref());
}

pub fn report(severity: Severity, message: &str, excerpt: Option<&Excerpt>) {
    let excerpt = excerpt.filter(|it| it.formula.lines().all(|line| line.len() <= LONGEST_QUOTED_LINE));
    let file = SimpleFile::new("formula", excerpt.map_or("", |it| &it.formula));
    let labels = excerpt.map(|it| Label::primary((), it.bytes.clone()));
    let diagnostic = Diagnostic::new(severity).with_message(message).with_labels_iter(labels);
    say(&term::emit_into_string(&term::Config::default(), &file, &diagnostic)
        .unwrap_or_else(|_| message.to_owned()));
}

/// With the unit `%`, the number is a fraction.
pub fn amount(value: f64, unit: &str) -> String {
    plain_amount(value, unit, DIGITS)
}

pub fn shown(shown: &Shown, unit: &str) -> String {
    match shown {
        Shown::Blank => "blank".to_owned(),
        Shown::Number { value } => amount(*value, unit),
        Shown::Boolean { value } => value.to_string(),
        Shown::Text { value } => value.clone(),
        Shown::Never { .. } => "never".to_owned(),
        Shown::Error { .. } => "error".to_owned(),
    }
}

/// The value for JSON, and the reason if there is none.
pub fn shown_json(shown: &Shown) -> (serde_json::Value, Option<&str>) {
    match shown {
        Shown::Blank => (serde_json::Value::Null, None),
        Shown::Number { value } => ((*value).into(), None),
        Shown::Boolean { value } => ((*value).into(), None),
        Shown::Text { value } => (value.as_str().into(), None),
        Shown::Never { message } | Shown::Error { message } => (serde_json::Value::Null, Some(message)),
    }
}

pub fn band(min: Option<f64>, max: Option<f64>, unit: &str) -> String {
    plain_band(min, max, unit, DIGITS)
}

/// An open end is null.
pub fn interval_json(interval: Option<Interval>) -> serde_json::Value {
    serde_json::json!(interval.map(|it| [it.low, it.high]))
}

pub fn interval(Interval { low, high, .. }: Interval, unit: &str) -> String {
    if low.or(high).is_some() { band(low, high, unit) } else { "unknown".to_owned() }
}

/// Each is said once.
pub fn warn_of<'a>(caveats: impl IntoIterator<Item = &'a Caveat>) {
    let mut said = std::collections::HashSet::new();
    let new = caveats.into_iter().filter(|it| said.insert(&it.message));
    new.for_each(|it| report(Severity::Warning, &it.message, None));
}

/// A target's value and what is wanted of it.
pub fn against_band(TargetView { value, digits, min, max, unit, .. }: &TargetView) -> (String, String) {
    let wanted = plain_band(*min, *max, unit, BAND_DIGITS);
    match value {
        Shown::Number { value } => (plain_amount(*value, unit, DIGITS.max(*digits)), wanted),
        Shown::Boolean { value } => (value.to_string(), "true".to_owned()),
        other => (shown(other, unit), wanted),
    }
}
