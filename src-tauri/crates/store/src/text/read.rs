//! Reads what `write` gives, and what a person writes: ids, positions and a formula's `uses` may be left out.

use std::collections::HashMap;

use prumo_formula::name;
use prumo_model::{Content, Entry, Fields, Id, Json, Kind, Record, Scenario, json_number};

use super::{DOCUMENT, FOLDERS, Files, LINKS, LISTS, MAPS, OWN_COLUMNS, PROJECT_FILE, review};
use crate::error::{At, Cause};
use crate::{FORMAT_VERSION, StoreError};

pub(super) type Read<T = ()> = Result<T, Cause>;

pub(super) fn fault<T>(message: impl Into<String>) -> Read<T> {
    Err(Cause::Text(message.into()))
}

pub fn read(files: &Files) -> Result<Content, StoreError> {
    let mut reader = Reader::default();
    let settings = files.get(PROJECT_FILE).ok_or(Cause::Missing).at(PROJECT_FILE)?;
    reader.project(settings).at(PROJECT_FILE)?;
    for (path, text) in files {
        let list = LISTS.iter().find(|(_, list)| path.strip_suffix(".toml") == Some(list));
        let folder = FOLDERS
            .iter()
            .find(|(_, folder)| path.split_once('/').is_some_and(|(first, _)| first == *folder));
        match (list, folder) {
            (Some((kind, list)), _) => reader.list(*kind, list, text),
            (_, Some((Kind::Table, _))) => reader.table(text),
            (_, Some((Kind::Scenario, _))) => reader.scenario(text),
            (_, Some(_)) => reader.curve(text),
            _ if path.split_once('/').is_some_and(|(first, _)| first == review::PARTS) => {
                parse(text).and_then(|fields| reader.nameless(Kind::SnapshotPart, fields))
            }
            _ => Ok(()),
        }
        .at(path)?;
    }
    reader.link().at(PROJECT_FILE)?;
    for (kind, list) in review::LISTS {
        let path = format!("{list}.toml");
        files.get(&path).map_or(Ok(()), |text| reader.asides(kind, list, text)).at(&path)?;
    }
    Ok(reader.content)
}

pub(super) fn parse(text: &str) -> Read<Fields> {
    // Git may have given the file Windows line ends, which are no part of a formula or a note.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let table: toml::Table =
        text.parse().or_else(|error: toml::de::Error| fault(error.to_string().trim_end()))?;
    table.into_iter().map(|(key, value)| Ok((key, to_json(value)?))).collect()
}

fn to_json(value: toml::Value) -> Read<Json> {
    Ok(match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => json_number(number),
        toml::Value::Array(items) => items.into_iter().map(to_json).collect::<Read<Json>>()?,
        toml::Value::Table(table) => Json::Object(
            table.into_iter().map(|(key, value)| Ok((key, to_json(value)?))).collect::<Read<_>>()?,
        ),
        other => return fault(format!("{other} is not a value that a project can hold.")),
    })
}

pub(super) fn take_table(fields: &mut Fields, key: &str) -> Read<Fields> {
    match fields.shift_remove(key) {
        None => Ok(Fields::new()),
        Some(Json::Object(table)) => Ok(table),
        Some(_) => fault(format!("{key} must be a table of names and values.")),
    }
}

fn take_list(fields: &mut Fields, key: &str) -> Read<Vec<Fields>> {
    let list = fields.shift_remove(key).map_or(Ok(Vec::new()), serde_json::from_value);
    list.or_else(|_| fault(format!("{key} must be a list of [[{key}]] entries.")))
}

/// A file that holds one list and nothing else.
pub(super) fn parse_list(text: &str, list: &str) -> Read<Vec<Fields>> {
    let mut file = parse(text)?;
    let entries = take_list(&mut file, list)?;
    match file.keys().next() {
        Some(stray) => fault(format!("Expected only [[{list}]] entries, but found {stray}.")),
        None => Ok(entries),
    }
}

#[derive(Default)]
pub(super) struct Reader {
    pub content: Content,
    /// Of the last sibling read.
    positions: HashMap<(Kind, Id), f64>,
    /// Fields that name a thing which may be in a later file.
    links: Vec<(Id, &'static str, String)>,
    /// Each with its scenario, and its table's id or name.
    mappings: Vec<(Id, String, Json)>,
}

impl Reader {
    fn project(&mut self, text: &str) -> Read {
        let mut fields = parse(text)?;
        match fields.shift_remove("format").and_then(|format| format.as_i64()) {
            Some(1..=FORMAT_VERSION) => {}
            Some(newer) if newer > FORMAT_VERSION => return Err(Cause::Newer(newer)),
            _ => return fault(format!("The line format = {FORMAT_VERSION} is missing.")),
        }
        let record = Record { id: Id::PROJECT, kind: Kind::Project, parent: Id::PROJECT, fields };
        self.content.add(&record).or_else(|error| fault(error.to_string()))
    }

    pub(super) fn add(&mut self, kind: Kind, parent: Id, mut fields: Fields) -> Read<Id> {
        let Some(name) = fields.get("name").and_then(Json::as_str).map(name::normalize) else {
            return fault(format!("A {kind} has no {}.", if kind == Kind::Row { "key" } else { "name" }));
        };
        let last = self.positions.entry((kind, parent)).or_default();
        *last = fields.get("position").and_then(Json::as_f64).unwrap_or(last.floor() + 1.0);
        fields.insert("position".to_owned(), json_number(*last));
        fields.insert("name".to_owned(), name.as_str().into());
        let id = match fields.shift_remove("id") {
            Some(id) => id.as_str().unwrap_or_default().parse(),
            None => Ok(Id::derived(parent, kind, &name)),
        };
        for link in LINKS {
            let name = fields.get(link).and_then(Json::as_str).filter(|text| text.parse::<Id>().is_err());
            if let (Some(name), Ok(id)) = (name, &id) {
                self.links.push((*id, link, name.to_owned()));
                fields.shift_remove(link);
            }
        }
        let added = id.and_then(|id| self.content.add(&Record { id, kind, parent, fields }).map(|()| id));
        added.or_else(|error| fault(format!("In the {kind} {name}: {error}")))
    }

    fn link(&mut self) -> Read {
        for (id, field, name) in std::mem::take(&mut self.links) {
            let other = self.content.require(&name).map(|thing| thing.id().to_string());
            let linked = other.and_then(|other| self.content.set(id, field, &other.into()));
            linked.or_else(|error| fault(format!("{}: {error}", self.content.reference(id, field))))?;
        }
        for (id, table, formula) in std::mem::take(&mut self.mappings) {
            let table = table.parse().or_else(|_| self.content.require(&table).map(|thing| thing.id()));
            let mapped =
                table.and_then(|table| self.content.set(id, &Scenario::mapping_field(table), &formula));
            mapped.or_else(|error| fault(format!("{}: {error}", self.content.reference(id, "mapping"))))?;
        }
        Ok(())
    }

    fn scenario(&mut self, text: &str) -> Read {
        let mut fields = parse(text)?;
        let mappings = take_table(&mut fields, "mapping")?;
        let id = self.add(Kind::Scenario, Id::PROJECT, fields)?;
        self.mappings.extend(mappings.into_iter().map(|(table, formula)| (id, table, formula)));
        Ok(())
    }

    fn list(&mut self, kind: Kind, list: &str, text: &str) -> Read {
        parse_list(text, list)?
            .into_iter()
            .try_for_each(|fields| self.add(kind, Id::PROJECT, fields).map(drop))
    }

    fn curve(&mut self, text: &str) -> Read {
        let mut fields = parse(text)?;
        for map in MAPS {
            let entries = take_table(&mut fields, map)?;
            fields.extend(entries.into_iter().map(|(key, value)| (format!("{map}.{key}"), value)));
        }
        if let Some(document) = fields.get_mut(DOCUMENT).filter(|document| document.is_string()) {
            let json = document.as_str().unwrap_or_default().parse();
            *document = json.or_else(|error| fault(format!("{DOCUMENT} is not JSON: {error}.")))?;
        }
        self.add(Kind::Curve, Id::PROJECT, fields).map(drop)
    }

    fn table(&mut self, text: &str) -> Read {
        let mut head = parse(text)?;
        let (columns, rows) = (take_list(&mut head, "columns")?, take_list(&mut head, "rows")?);
        let roles = OWN_COLUMNS.map(|role| (role, head.shift_remove(role)));
        let table = self.add(Kind::Table, Id::PROJECT, head)?;
        columns.into_iter().try_for_each(|column| self.add(Kind::Column, table, column).map(drop))?;
        for (role, name) in roles {
            let column =
                name.map(|name| self.column(table, name.as_str().unwrap_or_default())).transpose()?;
            self.content.set(table, role, &column.into()).or_else(|error| fault(error.to_string()))?;
        }
        let key_column =
            self.content.table(table).and_then(|table| table.key_column).map(|id| id.to_string());
        rows.into_iter().try_for_each(|row| self.row(table, key_column.as_deref(), row))
    }

    fn column(&self, table: Id, name: &str) -> Read<String> {
        let id = self.content.holder(Kind::Column, table, name);
        id.map(|id| id.to_string()).map_or_else(|| fault(format!("There is no column {name}.")), Ok)
    }

    fn row(&mut self, table: Id, key_column: Option<&str>, mut row: Fields) -> Read {
        let mut fields = Fields::new();
        for (name, cell) in
            take_table(&mut row, "cells")?.into_iter().chain(take_table(&mut row, "overrides")?)
        {
            fields.insert(self.column(table, &name)?, cell);
        }
        let from_cell =
            || serde_json::from_value::<Entry>(fields.get(key_column?)?.clone()).ok()?.key().map(Json::from);
        let key = row.shift_remove("key").or_else(from_cell);
        if let Some(stray) = row.keys().find(|field| !matches!(field.as_str(), "id" | "position")) {
            return fault(format!("A row has no {stray}. Write a cell as cells.{stray}."));
        }
        fields.extend(row.into_iter().chain(key.map(|key| ("name".to_owned(), key))));
        self.add(Kind::Row, table, fields).map(drop)
    }
}
