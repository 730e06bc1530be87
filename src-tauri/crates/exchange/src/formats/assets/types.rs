//! The type of a field's column, and its cells.

use prumo_formula::decimal_text;
use prumo_model::{ColumnType, Entry, Label, Typing};
use prumo_words::excerpt;

use super::record::{Field, Record, Value};
use super::tree::Kind;
use crate::plan::{self, ColumnPlan, RowPlan, TablePlan};
use crate::{ImportError, limits};

/// `None` if a list's cell would not give the same items back.
pub(super) fn list(field: &Field) -> Option<Entry> {
    let Value::List(items) = &field.value else { return Some(Entry::Blank) };
    let is_word = |text: &str| {
        let is_number = Typing::Script.number(text, false).is_some_and(|it| decimal_text(it) != text);
        !text.is_empty() && text.trim() == text && !text.contains([',', ';', '[', ']', '\n']) && !is_number
    };
    let word = |item: &Record| match &item[..] {
        [Field { path, value, .. }] if path.is_empty() => match value {
            Value::Number(number, _) => Some(decimal_text(*number)),
            Value::Boolean(truth) => Some(u8::from(*truth).to_string()),
            Value::Text(text) if is_word(text) => Some(text.clone()),
            _ => None,
        },
        _ => None,
    };
    let words = items.iter().map(word).collect::<Option<Vec<_>>>()?.join(", ");
    // No items is an empty list, which a formula can search, and not a blank.
    Some(plan::text(if words.is_empty() { "[]" } else { &words }))
}

pub(super) fn column_type(fields: &[Option<&Field>]) -> (ColumnType, Vec<Label>) {
    let fields = || fields.iter().flatten();
    let numbers = || {
        fields().filter_map(|it| if let Value::Number(number, _) = it.value { Some(number) } else { None })
    };
    let has = |holds: fn(&Field) -> bool| fields().any(|it| holds(it));
    let has_truths = has(|it| matches!(it.value, Value::Boolean(_)) || matches!(it.kind, Kind::Boolean));
    let is_whole = has(|it| it.kind.is_whole())
        && !has(|it| matches!(it.kind, Kind::Decimal))
        && numbers().all(|it| it.fract() == 0.0);
    let declared =
        fields().find_map(|it| if let Kind::Enum(labels, _) = &it.kind { Some(labels) } else { None });
    let column_type = match declared.filter(|it| !it.is_empty()) {
        _ if has(|it| matches!(it.value, Value::Text(_)) || matches!(it.kind, Kind::Text)) => {
            ColumnType::Text
        }
        _ if has_truths => {
            if numbers().next().is_some() {
                ColumnType::Text
            } else {
                ColumnType::Boolean
            }
        }
        Some(declared) if is_whole && numbers().all(|it| (0.0..=f64::from(u32::MAX)).contains(&it)) => {
            let mut labels = declared.to_vec();
            // Flags are set together, and a label may have left the script.
            for number in numbers().map(|it| it as u32) {
                if labels.iter().all(|it| it.number != number) {
                    labels.push(Label { name: number.to_string(), number });
                }
                if limits::LABELS.check(labels.len()).is_err() {
                    return (ColumnType::Whole, Vec::new());
                }
            }
            return (ColumnType::Enum, labels);
        }
        _ if is_whole => ColumnType::Whole,
        _ => ColumnType::Number,
    };
    (column_type, Vec::new())
}

pub(super) fn cell(field: &Field, column: &ColumnPlan) -> Entry {
    match (&field.value, column.column_type) {
        (Value::Text(text), _) | (Value::Number(_, text), ColumnType::Text) => plan::text(text),
        (Value::Boolean(truth), ColumnType::Text) => plan::text(&truth.to_string()),
        (Value::Boolean(truth), _) => Entry::Boolean(*truth),
        (Value::Number(number, _), ColumnType::Enum) => column
            .labels
            .iter()
            .find(|it| f64::from(it.number) == *number)
            .map_or(Entry::Blank, |it| plan::text(&it.name)),
        (Value::Number(number, _), _) => Entry::Number(*number),
        _ => Entry::Blank,
    }
}

/// Gives a column the type that the user asks for, as where Unity's 0 and 1 are false and true.
pub(super) fn retype(plan: &mut TablePlan, at: usize, wanted: ColumnType) -> Result<(), ImportError> {
    let column = &mut plan.columns[at];
    let old = std::mem::replace(&mut column.column_type, wanted);
    for RowPlan { key, cells } in plan.rows.iter_mut().filter(|_| old != wanted) {
        let Some(cell) = &mut cells[at] else { continue };
        let text = old.text(cell, Typing::Script);
        *cell = if wanted.is_numeric() && wanted.suits(cell) {
            cell.clone()
        } else {
            wanted.read(&text, Typing::Script)
        };
        if !wanted.suits(cell) || [ColumnType::Reference, ColumnType::Formula].contains(&wanted) {
            let cause = format!("{} cannot be read as {}.", excerpt(&text), wanted.wanted_value());
            return Err(ImportError::BadValue {
                place: format!("{}.{key}.{}", plan.name, column.name),
                cause,
            });
        }
        if let Some(name) = cell
            .key()
            .filter(|it| wanted == ColumnType::Enum && column.labels.iter().all(|own| own.name != *it))
        {
            column.labels.push(Label { name, number: column.labels.len() as u32 });
            column.has_fixed_numbers = false;
            limits::LABELS.check(column.labels.len())?;
        }
    }
    Ok(())
}
