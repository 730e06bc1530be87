//! Written line by line, since the promise is about lines: a serializer's layout may change with its version.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{Content, Id, Json, Kind, Table, Thing};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::{DOCUMENT, FOLDERS, Files, LISTS, MAPS, OWN_COLUMNS, PROJECT_FILE};
use crate::FORMAT_VERSION;

pub fn write(content: &Content) -> Files {
    let mut files = Files::new();
    files.insert(
        PROJECT_FILE.to_owned(),
        format!("format = {FORMAT_VERSION}\n{}", fields(content, Id::PROJECT)),
    );
    let of_kind = |kind: Kind| content.things().filter(move |thing| thing.kind() == kind);
    for (kind, list) in LISTS {
        let entries: Vec<String> =
            of_kind(kind).map(|thing| format!("[[{list}]]\n{}", fields(content, thing.id()))).collect();
        files.extend((!entries.is_empty()).then(|| (format!("{list}.toml"), entries.join("\n"))));
    }
    for (kind, folder) in FOLDERS {
        let mut stems = HashSet::new();
        for thing in of_kind(kind) {
            let stem = name::unused(&file_stem(thing.name(), kind), |stem| stems.contains(stem));
            let mut text = fields(content, thing.id());
            if let Thing::Table(table) = thing {
                write_table(&mut text, content, table);
            }
            files.insert(format!("{folder}/{stem}.toml"), text);
            stems.insert(stem);
        }
    }
    super::review::write(content, &mut files);
    files
}

/// A name that every file system takes. The real one is inside the file.
fn file_stem(name: &str, kind: Kind) -> String {
    let stem: String = name::from_label(name).to_lowercase().chars().take(48).collect();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    if matches!(device, "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt") {
        format!("{stem}_{kind}")
    } else {
        stem
    }
}

fn fields(content: &Content, id: Id) -> String {
    let mut text = if id == Id::PROJECT { String::new() } else { format!("id = \"{id}\"\n") };
    for (field, value) in content.record(id).into_iter().flat_map(|record| record.fields) {
        let line = match (field.split_once('.'), &value) {
            (Some((map, entry)), _) if MAPS.contains(&map) => {
                format!("{map}.{} = {}", key(entry), inline(&value))
            }
            _ if field == DOCUMENT => format!("{field} = {}", string(&value.to_string())),
            (_, Json::String(column)) if OWN_COLUMNS.contains(&field.as_str()) => {
                let name = column.parse().ok().and_then(|column| content.name_of(column));
                format!("{field} = {}", string(name.unwrap_or(column)))
            }
            (_, Json::Object(parts)) => {
                let lines =
                    parts.iter().map(|(part, value)| format!("{field}.{} = {}", key(part), block(value)));
                lines.collect::<Vec<_>>().join("\n")
            }
            _ => format!("{field} = {}", block(&value)),
        };
        text += &line;
        text.push('\n');
    }
    // As a default it is not in the record, but a reader would then go by the order of the files.
    if content.value(id, "position").is_ok_and(|position| position == 0) {
        text += "position = 0\n";
    }
    text
}

fn write_table(text: &mut String, content: &Content, table: &Table) {
    for column in table.columns() {
        *text += &format!("\n[[columns]]\n{}", fields(content, column.id));
    }
    for row in table.rows() {
        let position = content.value(row.id, "position").unwrap_or_default();
        *text +=
            &format!("\n[[rows]]\nid = \"{}\"\nkey = {}\nposition = {position}\n", row.id, string(&row.key));
        for column in table.columns() {
            let cell = table.entry(row, column.id).to_json();
            if !cell.is_null() {
                let group = if column.formula.is_some() { "overrides" } else { "cells" };
                *text += &format!("{group}.{} = {}\n", key(&column.name), inline(&cell));
            }
        }
    }
}

fn key(name: &str) -> String {
    let key = TomlKeyBuilder::new(name);
    key.as_unquoted().unwrap_or_else(|| key.as_basic()).to_toml_key()
}

pub(super) fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// Formulas and notes keep their lines.
pub(super) fn block(value: &Json) -> String {
    let lines = value.as_str().filter(|text| text.contains('\n'));
    let literal = lines.and_then(|text| TomlStringBuilder::new(text).as_ml_literal());
    literal.map_or_else(|| inline(value), |it| it.to_toml_value())
}

pub(super) fn inline(value: &Json) -> String {
    match value {
        Json::String(text) => string(text),
        Json::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Json::Object(parts) if parts.is_empty() => "{}".to_owned(),
        Json::Object(parts) => {
            let pairs: Vec<String> =
                parts.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        other => other.to_string(),
    }
}
