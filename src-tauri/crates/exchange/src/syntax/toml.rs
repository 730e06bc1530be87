use prumo_model::Json;
use toml::Value;

use crate::{ImportError, limits};

pub(super) fn parse(text: &str) -> Result<Json, ImportError> {
    limits::VALUES.check(text.matches([',', '=']).count())?;
    let table = text.parse().map_err(|error: toml::de::Error| {
        ImportError::syntax("TOML", text, error.span().map_or(0, |it| it.start), error.message().trim())
    })?;
    Ok(json(Value::Table(table)))
}

fn json(value: Value) -> Json {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => number.into(),
        Value::Float(number) if number.is_finite() => number.into(),
        Value::Float(number) => number.to_string().into(),
        Value::Boolean(truth) => truth.into(),
        Value::Datetime(moment) => moment.to_string().into(),
        Value::Array(items) => items.into_iter().map(json).collect(),
        Value::Table(fields) => fields.into_iter().map(|(name, value)| (name, json(value))).collect(),
    }
}
