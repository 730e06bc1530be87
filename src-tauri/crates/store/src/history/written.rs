//! Edits as the history holds them.

use std::borrow::Cow;

use prumo_model::{Edit, Id, Json, PackedRows, Record, RowRecord};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Written<'a> {
    Add(Cow<'a, Record>),
    Remove(Cow<'a, Record>),
    AddRows(PackedRows),
    RemoveRows(PackedRows),
    /// A record's id, a field, the old value and the new one.
    Set(Id, Cow<'a, str>, Cow<'a, Json>, Cow<'a, Json>),
}

fn row_of(edit: &Edit) -> Option<&RowRecord> {
    if let Edit::AddRow(row) | Edit::RemoveRow(row) = edit { Some(row) } else { None }
}

pub(crate) fn write(edits: &[Edit]) -> serde_json::Result<String> {
    let is_run = |a: &Edit, b: &Edit| match (a, b) {
        (Edit::AddRow(a), Edit::AddRow(b)) | (Edit::RemoveRow(a), Edit::RemoveRow(b)) => a.table == b.table,
        _ => false,
    };
    let written = edits.chunk_by(is_run).map(|run| {
        let packed = |table| PackedRows::of(table, run.iter().filter_map(row_of));
        match &run[0] {
            Edit::Add(record) => Written::Add(Cow::Borrowed(record)),
            Edit::Remove(record) => Written::Remove(Cow::Borrowed(record)),
            Edit::AddRow(row) => Written::AddRows(packed(row.table)),
            Edit::RemoveRow(row) => Written::RemoveRows(packed(row.table)),
            Edit::Set { id, field, old, new } => {
                Written::Set(*id, field.into(), Cow::Borrowed(old), Cow::Borrowed(new))
            }
        }
    });
    serde_json::to_string(&written.collect::<Vec<_>>())
}

pub(crate) fn read(text: &str, edits: &mut Vec<Edit>) -> serde_json::Result<()> {
    for written in serde_json::from_str::<Vec<Written<'_>>>(text)? {
        match written {
            Written::Add(record) => edits.push(Edit::Add(record.into_owned())),
            Written::Remove(record) => edits.push(Edit::Remove(record.into_owned())),
            Written::AddRows(rows) => edits.extend(rows.unpack().map(Edit::AddRow)),
            Written::RemoveRows(rows) => edits.extend(rows.unpack().map(Edit::RemoveRow)),
            Written::Set(id, field, old, new) => {
                edits.push(Edit::Set {
                    id,
                    field: field.into(),
                    old: old.into_owned(),
                    new: new.into_owned(),
                });
            }
        }
    }
    Ok(())
}
