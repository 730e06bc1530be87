use prumo_formula::number_text;
use prumo_model::{Content, Id, Json, Typing};

/// A field or a cell as a designer would type it, with names in place of ids. Empty for a blank.
pub fn field_text(content: &Content, id: Id, field: &str) -> String {
    let cell = || {
        let table = content.table_of(id)?;
        let column = table.column(field.parse().ok()?)?;
        Some(column.column_type.text(table.entry(table.row(id)?, column.id), Typing::Script))
    };
    cell().unwrap_or_else(|| {
        let value = content.value(id, field).unwrap_or_default();
        let is_percent = content.constant(id).is_some_and(|constant| constant.unit == "%");
        match value.as_f64() {
            Some(number) if is_percent => Typing::Script.text(number, true),
            _ => value_text(content, &value),
        }
    })
}

pub(crate) fn value_text(content: &Content, value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::Bool(truth) => truth.to_string(),
        Json::Number(number) => number.as_f64().map(number_text).unwrap_or_default(),
        Json::String(text) => text.parse().ok().and_then(|id| content.name_of(id)).unwrap_or(text).to_owned(),
        Json::Array(items) => {
            items.iter().map(|item| value_text(content, item)).collect::<Vec<_>>().join(", ")
        }
        // A formula, or an enum's label.
        Json::Object(_) if value["text"].is_string() => value_text(content, &value["text"]),
        Json::Object(_) if value["name"].is_string() && value["number"].is_number() => {
            value_text(content, &value["name"])
        }
        Json::Object(fields) => {
            let fields =
                fields.iter().map(|(field, value)| format!("{field} {}", value_text(content, value)));
            format!("({})", fields.collect::<Vec<_>>().join(", "))
        }
    }
}
