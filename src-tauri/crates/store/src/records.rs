//! One SQL record for each thing, column and row. A record for each cell took seven times as long.

use std::collections::HashMap;

use prumo_model::{Content, Edit, Id, Json, Kind, Record};
use rusqlite::{Connection, params};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use crate::error::Cause;

/// A row's fields, read without copying or hashing their names.
struct RowFields<'a>(Vec<(&'a str, Json)>);

impl<'a> Deserialize<'a> for RowFields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(32)))
    }
}

impl<'a> Visitor<'a> for RowFields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a row's fields")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub(crate) fn load(connection: &Connection) -> Result<Content, Cause> {
    let mut content = Content::default();
    // Tables before their columns, and columns before the rows that fill them.
    for which in ["kind != 'row' ORDER BY kind = 'column', rowid", "kind = 'row' ORDER BY rowid"] {
        let mut query =
            connection.prepare(&format!("SELECT id, kind, parent, fields FROM records WHERE {which}"))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column).and_then(|value| Ok(value.as_str()?));
            let name = text(1)?;
            let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
            let kind = kind.ok_or_else(|| Cause::Damaged(format!("{name:?} is no kind of record")))?;
            let (id, parent) = (text(0)?.parse()?, text(2)?.parse()?);
            if kind == Kind::Row {
                let RowFields(fields) = serde_json::from_str(text(3)?)?;
                content.add_row(id, parent, fields.iter().map(|(field, value)| (*field, value)))?;
            } else {
                content.add(&Record { id, kind, parent, fields: serde_json::from_str(text(3)?)? })?;
            }
        }
    }
    Ok(content)
}

pub(crate) fn put(connection: &Connection, record: &Record) -> Result<(), Cause> {
    let Record { id, kind, parent, fields } = record;
    let mut upsert = connection.prepare_cached(
        "INSERT INTO records VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET kind = ?2, parent = ?3, fields = ?4",
    )?;
    upsert.execute(params![
        id.to_string(),
        kind.name(),
        parent.to_string(),
        serde_json::to_string(fields)?
    ])?;
    Ok(())
}

/// Writes the records that the edits touched, as `content` has them now.
pub(crate) fn save(connection: &Connection, content: &Content, edits: &[Edit]) -> Result<(), Cause> {
    let mut counts: HashMap<Id, usize> = HashMap::new();
    edits.iter().for_each(|edit| *counts.entry(edit.id()).or_default() += 1);
    for (edit, count) in edits.iter().filter_map(|edit| Some((edit, counts.remove(&edit.id())?))) {
        match edit {
            // An imported row is as it was added, and need not be gathered from the columns again.
            Edit::Add(record) if count == 1 && record.kind == Kind::Row => put(connection, record)?,
            _ => match content.record(edit.id()) {
                Some(record) => put(connection, &record)?,
                None => drop(
                    connection
                        .prepare_cached("DELETE FROM records WHERE id = ?1")?
                        .execute([edit.id().to_string()])?,
                ),
            },
        }
    }
    Ok(())
}
