//! One SQL record for each thing, column and row. A record for each cell took seven times as long.

use std::collections::HashSet;

use prumo_model::{Content, Edit, Kind, Record};
use rusqlite::{Connection, params};

use crate::error::Cause;

pub(crate) fn load(connection: &Connection) -> Result<Content, Cause> {
    let mut content = Content::default();
    let mut query = connection.prepare(
        "SELECT id, kind, parent, fields FROM records
         WHERE CASE kind WHEN 'row' THEN 2 WHEN 'column' THEN 1 ELSE 0 END = ?1 ORDER BY rowid",
    )?;
    // Tables before their columns, and columns before the rows that fill them.
    for round in 0..3 {
        let mut rows = query.query([round])?;
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column).and_then(|value| Ok(value.as_str()?));
            let name = text(1)?;
            let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
            let kind = kind.ok_or_else(|| Cause::Damaged(format!("{name:?} is no kind of record")))?;
            let (id, parent) = (text(0)?.parse()?, text(2)?.parse()?);
            content.add(&Record { id, kind, parent, fields: serde_json::from_str(text(3)?)? })?;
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
    let mut written = HashSet::new();
    for id in edits.iter().map(Edit::id).filter(|id| written.insert(*id)) {
        match content.record(id) {
            Some(record) => put(connection, &record)?,
            None => drop(
                connection.prepare_cached("DELETE FROM records WHERE id = ?1")?.execute([id.to_string()])?,
            ),
        }
    }
    Ok(())
}
