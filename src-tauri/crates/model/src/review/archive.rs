//! A snapshot's content, packed: JSON, deflated, in Base64. Opening a project and editing it never unpack one.
//!
//! The first part has all records but the rows, and each other a run of one table's rows. Where a run ends depends
//! on ids alone, so a changed, added or removed row changes one part, and the next snapshot shares all the others.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Snapshot, SnapshotPart};
use crate::{Content, Id, Kind, ModelError, PackedRows, Record, Table, TableRow};

/// How many rows a stored part holds, on average.
const ROWS_IN_A_PART: u64 = 2048;
/// In bytes, unpacked.
const LARGEST_PART: usize = 250_000_000;
const COMPRESSION: u8 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Packed {
    Records(Vec<Record>),
    Rows(PackedRows),
}

fn pack(packed: &Packed) -> SnapshotPart {
    let json = serde_json::to_vec(packed).unwrap_or_default();
    let data = STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION));
    SnapshotPart { id: Id::hashed(&data), data }
}

fn unpack(part: &SnapshotPart) -> Option<Packed> {
    let deflated = STANDARD.decode(&part.data).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&deflated, LARGEST_PART).ok()?;
    serde_json::from_slice(&json).ok()
}

fn pack_rows(table: &Table, rows: &[&TableRow]) -> SnapshotPart {
    let rows: Vec<_> = rows.iter().map(|row| table.record_of(row)).collect();
    pack(&Packed::Rows(PackedRows::of(table.id, &rows)))
}

impl Content {
    /// All but the snapshots, variants and comments.
    pub(crate) fn packed(&self) -> Vec<SnapshotPart> {
        let things = self.things().map(|thing| thing.id());
        let columns = self.tables().flat_map(|table| table.columns().map(|column| column.id));
        let ids = [Id::PROJECT].into_iter().chain(things).chain(columns);
        let mut parts = vec![pack(&Packed::Records(ids.filter_map(|id| self.record(id)).collect()))];
        for table in self.tables() {
            let rows: Vec<&TableRow> = table.rows().collect();
            let runs = rows.split_inclusive(|row| row.id.is_one_in(ROWS_IN_A_PART));
            parts.extend(runs.map(|run| pack_rows(table, run)));
        }
        parts
    }

    /// The content that one of its snapshots holds.
    pub fn unpacked(&self, snapshot: &Snapshot) -> Result<Self, ModelError> {
        let damaged = || ModelError::DamagedSnapshot(snapshot.name.clone());
        if snapshot.parts.is_empty() {
            return Err(damaged());
        }
        let mut content = Self::default();
        for part in &snapshot.parts {
            let packed = self.snapshot_part(*part).and_then(unpack).ok_or_else(damaged)?;
            content.add_packed(packed).map_err(|_| damaged())?;
        }
        content.settle();
        Ok(content)
    }

    fn add_packed(&mut self, packed: Packed) -> Result<(), ModelError> {
        match packed {
            Packed::Records(records) => records.iter().try_for_each(|record| match record.kind.is_aside() {
                true => Err(ModelError::Misplaced(Kind::Snapshot)),
                false => self.add(record),
            }),
            Packed::Rows(rows) => rows.unpack().try_for_each(|row| self.add_row(&row)),
        }
    }
}
