//! A cell's value, as it is compared with a file's, and as a field of some type can hold it.

use prumo_formula::{Value, decimal_text};
use prumo_model::{Column, ColumnType, Entry, Json, Project, Table, TableRow, json_number};
use prumo_words::excerpt;

use super::record::{self, Field};
use super::tree::{Kind, Literal};
use crate::grid::without_noise;

/// In the form of [`Field::json`]. `is_text` says that the file has words there, so a label is its name.
pub(super) fn json(
    project: &Project,
    table: &Table,
    row: &TableRow,
    column: &Column,
    is_text: bool,
) -> Result<Json, String> {
    let (value, entry) = (project.cells(table, column.id)(row), table.entry(row, column.id));
    let is_computed = matches!(entry, Entry::Blank | Entry::Formula(_));
    let plain = |value: &Value| match value {
        Value::Blank(_) => Json::Null,
        Value::Number(number) => json_number(if is_computed { without_noise(*number) } else { *number }),
        Value::Boolean(truth) => u8::from(*truth).into(),
        other => Some(other.words(project)).filter(|it| !it.trim().is_empty()).into(),
    };
    Ok(match (column.column_type, value.map_err(|error| error.cause())?, entry) {
        (_, Value::Blank(_), _) => Json::Null,
        (ColumnType::Reference, Value::Row(found), _) => {
            let key = Value::Row(found).words(project);
            project.table_at(found.table).and_then(|it| it.row_keyed(&key)).map(|it| it.id.to_string()).into()
        }
        (ColumnType::Enum, value, _) if !is_text => {
            let name = value.words(project);
            // A column of numbers that was made a choice has them as its labels.
            let number = name.parse().ok().or(column.label_named(&name).map(|it| f64::from(it.number)));
            number.map_or_else(|| name.into(), json_number)
        }
        (_, Value::List(list), _) if list.items().is_empty() => Json::Null,
        (_, Value::List(list), _) => list.items().iter().map(plain).collect(),
        // Dice, ranges and dates go back as they were typed.
        (_, _, Entry::Text(text)) => text.as_str().into(),
        (_, value, _) => plain(&value),
    })
}

fn number(json: &Json) -> Option<f64> {
    match json.as_str().map(str::trim) {
        Some("true") => Some(1.0),
        Some("false") => Some(0.0),
        Some(text) => text.parse().ok().filter(|it: &f64| it.is_finite()),
        None => json.as_f64(),
    }
}

/// A number equals its text, since a column of text holds the numbers that stand among its words.
pub(super) fn same(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Array(one), Json::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| same(a, b))
        }
        (Json::Number(_), _) | (_, Json::Number(_)) => number(one) == number(other),
        _ => one == other,
    }
}

/// As an engine saves it again, with the digits that its floats have.
pub(super) fn resaved(json: &Json) -> Json {
    match json {
        Json::Array(items) => items.iter().map(resaved).collect(),
        Json::Number(number) if number.is_f64() => {
            format!("{:.5e}", number.as_f64().unwrap_or_default()).into()
        }
        other => other.clone(),
    }
}

pub(super) fn words(json: &Json) -> String {
    match json {
        Json::Null => "a blank".to_owned(),
        Json::String(text) => excerpt(text),
        other => prumo_words::shorten(&other.to_string(), 60),
    }
}

/// The type of a list's items: as declared, or else as the file has them.
pub(super) fn item_kind(field: &Field) -> Kind {
    let items = if let record::Value::List(items) = &field.value { &items[..] } else { &[] };
    let own = items
        .iter()
        .flatten()
        .map(|it| &it.kind)
        .max_by_key(|it| [matches!(it, Kind::Text), matches!(it, Kind::Decimal)]);
    own.filter(|_| matches!(field.kind.item(), Kind::Unknown)).unwrap_or(field.kind.item()).clone()
}

/// The value, or what the field wants instead. `column_type` settles a field whose type is not known.
pub(super) fn literal(json: &Json, kind: &Kind, column_type: ColumnType) -> Result<Literal, &'static str> {
    Ok(match (kind, json) {
        (Kind::Script, _) => return Err("the name of its script, which only the engine can change"),
        (Kind::List(_), Json::Null) => Literal::List(Vec::new()),
        (Kind::List(_) | Kind::Unknown, Json::Array(items)) => Literal::List(
            items.iter().map(|it| literal(it, kind.item(), ColumnType::List)).collect::<Result<_, _>>()?,
        ),
        (Kind::List(_), _) => return Err("a list"),
        (_, Json::Array(_)) => return Err("one value, not a list"),
        (Kind::Text, Json::Null) => Literal::Text(String::new()),
        (Kind::Text, Json::Number(_)) if column_type == ColumnType::Boolean => {
            Literal::Text((*json == 1).to_string())
        }
        (Kind::Text, Json::Number(it)) => Literal::Text(decimal_text(it.as_f64().unwrap_or_default())),
        (Kind::Text | Kind::Unknown, Json::String(text)) => Literal::Text(text.clone()),
        (Kind::Number, Json::String(text)) if number(json).is_none() && column_type == ColumnType::Text => {
            Literal::Text(text.clone())
        }
        (Kind::Unknown, Json::Number(_)) if column_type == ColumnType::Boolean => {
            Literal::Boolean(*json == 1)
        }
        (Kind::Boolean, _) => {
            Literal::Boolean(number(json).filter(|it| [0.0, 1.0].contains(it)).ok_or("true or false")? == 1.0)
        }
        (Kind::Whole(_) | Kind::Enum(..), _) => {
            Literal::Number(number(json).filter(|it| it.fract() == 0.0).ok_or("a whole number")?)
        }
        (Kind::Decimal | Kind::Number | Kind::Unknown, _) => Literal::Number(number(json).ok_or("a number")?),
        _ => return Err("another kind of value"),
    })
}
