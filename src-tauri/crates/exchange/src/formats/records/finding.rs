//! Where in a JSON document the tables are.

use prumo_model::{Fields, Json};

use super::flatten::Record;
use crate::limits;
use crate::table::{is_identifier, promises_key};

/// How many objects may wrap a table, as in `{"data": {"items": […]}}`.
const MOST_WRAPPERS: usize = 4;
const LONGEST_TITLE: usize = 200;

#[derive(Default)]
pub(super) struct Found<'a> {
    /// Each with the name of the field that held it.
    pub tables: Vec<(String, Rows<'a>)>,
    /// What stands beside them.
    pub values: Vec<(String, &'a Json)>,
    /// The names of what stands beside them, and cannot be a constant.
    pub skipped: Vec<String>,
}

pub(super) enum Rows<'a> {
    /// Objects, or single values. `key` heads the column of the names that they are filed under.
    Records { key: Option<String>, records: Vec<Record<'a>>, skipped: usize },
    /// An array for each row.
    Lines(&'a [Json]),
    /// An array for each column.
    Columns(&'a Fields),
    /// A number for each level.
    Numbers(&'a [Json]),
}

impl Rows<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Records { records, .. } => records.len(),
            Self::Lines(lines) | Self::Numbers(lines) => lines.len(),
            Self::Columns(columns) => {
                columns.values().filter_map(Json::as_array).map(Vec::len).max().unwrap_or(0)
            }
        }
    }
}

pub(super) fn is_single(json: &Json) -> bool {
    !json.is_array() && !json.is_object()
}

pub(super) fn are_numbers(items: &[Json]) -> bool {
    let numbers = items.strip_prefix(&[Json::Null]).unwrap_or(items);
    numbers.len() > 1 && numbers.iter().all(Json::is_number)
}

pub(super) fn find(json: &Json, wants_table: bool) -> Found<'_> {
    let mut found = Found::default();
    match (rows(json, true), json) {
        (Some(rows), _) => found.tables.push((String::new(), rows)),
        (None, Json::Object(fields)) => search(fields, "", 0, &mut found),
        _ => {}
    }
    let is_record = json.as_object().is_some_and(|it| {
        let has_id = it.iter().any(|(field, value)| is_identifier(field) && is_single(value));
        (found.tables.is_empty() && !it.is_empty() && (wants_table || it.keys().any(|it| promises_key(it))))
            || (has_id && found.values.len() > 3)
    });
    if is_record {
        let records = vec![Record { number: 1, key: None, value: json }];
        return Found {
            tables: vec![(String::new(), Rows::Records { key: None, records, skipped: 0 })],
            ..Found::default()
        };
    }
    found
}

fn search<'a>(fields: &'a Fields, path: &str, depth: usize, found: &mut Found<'a>) {
    for (field, value) in fields {
        // The file is about to be refused.
        if limits::TABLES.check(found.tables.len()).is_err() {
            return;
        }
        // A long name would be copied for each value inside it.
        let title: String = path.chars().chain(field.chars()).take(LONGEST_TITLE).collect();
        match (rows(value, false), value) {
            (Some(rows), _) => {
                let is_taken = found.tables.iter().any(|(it, _)| it == field);
                found.tables.push((if is_taken { title } else { field.clone() }, rows));
            }
            (None, Json::Object(inner)) if depth < MOST_WRAPPERS => {
                search(inner, &format!("{title}."), depth + 1, found)
            }
            _ => found.values.push((title, value)),
        }
    }
}

fn rows(json: &Json, is_root: bool) -> Option<Rows<'_>> {
    match json {
        Json::Array(items) if items.is_empty() => None,
        Json::Array(items) if items.iter().all(Json::is_array) => Some(Rows::Lines(items)),
        Json::Array(items) if is_root && are_numbers(items) => Some(Rows::Numbers(items)),
        Json::Array(items) => {
            let has_objects = items.iter().any(Json::is_object);
            let kept = (1..).zip(items).filter(|(_, value)| value.is_object() || !has_objects);
            let records: Vec<_> = kept.map(|(number, value)| Record { number, key: None, value }).collect();
            (has_objects || is_root).then(|| Rows::Records {
                key: None,
                skipped: items.len() - records.len(),
                records,
            })
        }
        Json::Object(fields) if are_columns(fields) => Some(Rows::Columns(fields)),
        Json::Object(fields) => keyed(fields),
        _ => None,
    }
}

fn are_columns(fields: &Fields) -> bool {
    let length = |json: &Json| {
        json.as_array().filter(|it| !it.is_empty() && it.iter().all(|it| !it.is_object())).map(Vec::len)
    };
    let first = fields.values().next().filter(|it| it.get(0).is_some_and(is_single)).and_then(length);
    fields.len() > 1 && first.is_some() && fields.values().all(|it| length(it) == first)
}

/// Objects filed under their keys, or numbers under their levels.
fn keyed(fields: &Fields) -> Option<Rows<'_>> {
    let entries: Vec<(&str, &Json)> = fields.iter().map(|(name, value)| (name.as_str(), value)).collect();
    if fields.len() > 1 && fields.iter().all(|(key, value)| key.parse::<u32>().is_ok() && value.is_number()) {
        return Some(under(Some("level".to_owned()), &entries));
    }
    let objects: Vec<&Fields> = fields.values().map(Json::as_object).collect::<Option<_>>()?;
    let first = objects.first()?;
    // Objects that hold only objects, or only columns, and have no field in common, are tables themselves.
    let is_shared = objects[1..].iter().any(|other| other.keys().any(|field| first.contains_key(field)));
    let is_row = |it: &&Fields| it.values().any(is_single);
    let holds_table = |it: &&Fields| it.values().any(|it| it.get(0).is_some_and(Json::is_object));
    let is_wrapper = objects.iter().all(|it| are_columns(it))
        || (!is_shared && (!objects.iter().all(is_row) || objects.iter().any(holds_table)));
    (!is_wrapper).then(|| filed(&entries))
}

/// Objects, each with its name, which gets a column unless one of their fields has it already.
pub(super) fn filed<'a>(entries: &[(&str, &'a Json)]) -> Rows<'a> {
    let spells =
        |value: &Json, key: &str| value == key || (value.is_number() && key.parse().ok() == value.as_f64());
    let mut fields = entries.first().and_then(|(_, it)| it.as_object()).into_iter().flat_map(Fields::keys);
    let has_keys = fields.any(|field| entries.iter().all(|(key, row)| spells(&row[field], key)));
    let free =
        ["id", "key", "row_name"].into_iter().find(|it| entries.iter().all(|(_, row)| row.get(it).is_none()));
    under((!has_keys).then(|| free.unwrap_or("key").to_owned()), entries)
}

fn under<'a>(key: Option<String>, entries: &[(&str, &'a Json)]) -> Rows<'a> {
    let record = |(number, &(name, value)): (usize, &(&str, _))| Record {
        number,
        key: key.is_some().then(|| name.to_owned()),
        value,
    };
    let records = (1..).zip(entries).map(record).collect();
    Rows::Records { key, records, skipped: 0 }
}
