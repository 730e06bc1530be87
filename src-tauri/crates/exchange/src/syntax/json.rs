//! JSON, JSON Lines, and JSON as people write it: with comments, trailing commas and bare names.

use jsonc_parser::ParseOptions;
use prumo_model::Json;

use crate::{ImportError, limits};

pub(crate) const ENDINGS: [&str; 5] = ["json", "jsonl", "ndjson", "jsonc", "json5"];

pub(crate) fn starts_as_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    let inside = text.trim().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    signs.clone().take(6).eq("[null,".chars())
        || inside.is_some_and(|it| it.split(',').all(|item| item.trim().parse::<f64>().is_ok()))
        || matches!(
            (signs.next(), signs.next()),
            (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | '"' | ']'))
        )
}

pub(crate) fn parse(text: &str) -> Result<Json, ImportError> {
    let strict = match parse_strictly(text) {
        Err(ImportError::Syntax { line, column, cause, .. }) => (line, column, cause),
        outcome => return outcome,
    };
    // A missing comma is a slip, and may be the only sign that something else is missing.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    match jsonc_parser::parse_to_serde_value::<Json>(text, &options) {
        Ok(json) => limits::NESTING.check(depth(&json)).map(|()| json),
        // The reading that got further has found the real fault.
        Err(error) => {
            let lenient =
                (error.line_display(), error.column_display(), error.kind().to_string().to_lowercase());
            let (line, column, cause) =
                if (lenient.0, lenient.1) > (strict.0, strict.1) { lenient } else { strict };
            Err(ImportError::Syntax { language: "JSON", line, column, cause })
        }
    }
}

/// Several values in a row, as in JSON Lines, are an array.
pub(crate) fn parse_strictly(text: &str) -> Result<Json, ImportError> {
    limits::VALUES.check(text.matches(',').count())?;
    let values: Result<Vec<Json>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let mut values = values.map_err(|error| {
        let message = error.to_string();
        let cause =
            if error.is_eof() { "it ends too soon" } else { message.split(" at line").next().unwrap_or("") };
        match cause {
            "recursion limit exceeded" => limits::NESTING.refusal(),
            _ => ImportError::Syntax {
                language: "JSON",
                line: error.line(),
                column: error.column(),
                cause: cause.to_owned(),
            },
        }
    })?;
    Ok(if values.len() == 1 { values.swap_remove(0) } else { values.into() })
}

pub(super) fn depth(json: &Json) -> usize {
    match json {
        Json::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Json::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
