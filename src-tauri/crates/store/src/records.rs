//! One SQL record for each thing, column and row. A record for each cell took seven times as long.

use std::collections::{HashMap, HashSet, hash_map};

use prumo_model::{Content, Edit, Entry, Id, Kind, Record, RowRecord, Table, TableRow};
use rusqlite::{Connection, params};

use crate::error::Cause;

/// Far more than a table can have columns.
const MOST_PLACES: usize = 10_000;

/// The column of each of a stored row's cells. A column keeps its place when it is moved, so no row is written
/// again; a deleted one leaves its place blank in every row, for the next new column to take.
struct Places(Vec<Option<Id>>);

impl Places {
    fn of(connection: &Connection, table: Id) -> Result<Self, Cause> {
        let mut query = connection
            .prepare_cached("SELECT place, id FROM records WHERE parent = ?1 AND place NOT NULL")?;
        let mut places = Vec::new();
        for column in query.query_map([table.to_string()], |row| <(u32, String)>::try_from(row))? {
            let (place, id) = column.map(|(place, id)| (place as usize, id))?;
            if place >= MOST_PLACES {
                return Err(Cause::Damaged(format!("column {id} is out of place")));
            }
            places.resize(places.len().max(place + 1), None);
            places[place] = Some(id.parse()?);
        }
        Ok(Self(places))
    }

    fn find(&self, column: Option<Id>) -> Option<usize> {
        self.0.iter().position(|it| *it == column)
    }

    /// The column's own place, or else the first that is free.
    fn take(&mut self, column: Id) -> usize {
        let place = self.find(Some(column)).or_else(|| self.find(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(place + 1), None);
        self.0[place] = Some(column);
        place
    }
}

fn cached<T>(
    known: &mut HashMap<Id, T>,
    table: Id,
    read: impl FnOnce() -> Result<T, Cause>,
) -> Result<&mut T, Cause> {
    Ok(match known.entry(table) {
        hash_map::Entry::Occupied(it) => it.into_mut(),
        hash_map::Entry::Vacant(it) => it.insert(read()?),
    })
}

fn text<'a>(row: &'a rusqlite::Row<'_>, column: usize) -> rusqlite::Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

pub(crate) fn load(connection: &Connection) -> Result<Content, Cause> {
    let mut content = Content::default();
    // Tables before their columns.
    let mut query =
        connection.prepare("SELECT id, kind, parent, fields FROM records ORDER BY kind = 'column', rowid")?;
    let mut records = query.query([])?;
    while let Some(record) = records.next()? {
        let name = text(record, 1)?;
        let kind = Kind::ALL.iter().copied().find(|kind| kind.name() == name && *kind != Kind::Row);
        content.add(&Record {
            id: text(record, 0)?.parse()?,
            kind: kind.ok_or_else(|| Cause::Damaged(format!("{name:?} is no kind of record")))?,
            parent: text(record, 2)?.parse()?,
            fields: serde_json::from_str(text(record, 3)?)?,
        })?;
    }
    load_rows(connection, &mut content).map(|()| content)
}

fn load_rows(connection: &Connection, content: &mut Content) -> Result<(), Cause> {
    let mut query =
        connection.prepare("SELECT id, parent, key, position, cells FROM table_rows ORDER BY rowid")?;
    let (mut rows, mut known) = (query.query([])?, HashMap::new());
    while let Some(row) = rows.next()? {
        let (id, table) = (text(row, 0)?.parse()?, text(row, 1)?.parse()?);
        let Places(places) = cached(&mut known, table, || Places::of(connection, table))?;
        let entries: Vec<Entry> = serde_json::from_str(text(row, 4)?)?;
        let mut cells = Vec::with_capacity(entries.len());
        for (place, entry) in entries.into_iter().enumerate().filter(|(_, entry)| *entry != Entry::Blank) {
            let stray = || Cause::Damaged(format!("row {id} has a cell of no column"));
            cells.push((places.get(place).copied().flatten().ok_or_else(stray)?, entry));
        }
        content.add_row(&RowRecord { id, table, key: text(row, 2)?.into(), position: row.get(3)?, cells })?;
    }
    Ok(())
}

/// Writes all of it into an empty file.
pub(crate) fn create(connection: &Connection, content: &Content) -> Result<(), Cause> {
    put(connection, content, content.ids())
}

/// Writes the records that the edits touched, as `content` has them now.
pub(crate) fn save(connection: &Connection, content: &Content, edits: &[Edit]) -> Result<(), Cause> {
    for edit in edits {
        let delete = match edit {
            Edit::Remove(_) => "DELETE FROM records WHERE id = ?1",
            Edit::RemoveRow(_) => "DELETE FROM table_rows WHERE id = ?1",
            _ => continue,
        };
        connection.prepare_cached(delete)?.execute([edit.id().to_string()])?;
    }
    let mut seen = HashSet::new();
    put(connection, content, edits.iter().map(Edit::id).filter(|id| seen.insert(*id)))
}

fn put(connection: &Connection, content: &Content, ids: impl Iterator<Item = Id>) -> Result<(), Cause> {
    let mut upsert = connection.prepare_cached(
        "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE SET fields = ?5",
    )?;
    let (mut rows, mut known) = (Vec::new(), HashMap::new());
    for id in ids {
        if let Some(row) = content.find_row(id) {
            rows.push(row);
        } else if let Some(Record { kind, parent, fields, .. }) = content.record(id) {
            let place = match kind {
                Kind::Column => Some(cached(&mut known, parent, || Places::of(connection, parent))?.take(id)),
                _ => None,
            };
            let (place, fields) = (place.map(|it| it as i64), serde_json::to_string(&fields)?);
            upsert.execute(params![id.to_string(), kind.name(), parent.to_string(), place, fields])?;
        }
    }
    put_rows(connection, &rows)
}

/// Their columns have their places already.
fn put_rows(connection: &Connection, rows: &[(&Table, &TableRow)]) -> Result<(), Cause> {
    let mut upsert = connection.prepare_cached(
        "INSERT INTO table_rows VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (id) DO UPDATE SET key = ?3, position = ?4, cells = ?5",
    )?;
    let (mut known, mut cells) = (HashMap::new(), Vec::new());
    for (table, row) in rows {
        let (parent, places) = cached(&mut known, table.id, || {
            let places = Places::of(connection, table.id)?;
            let lost = || Cause::Damaged(format!("a column of {} has no place", table.name));
            let places = table.columns().map(|column| places.find(Some(column.id)).ok_or_else(lost));
            Ok((table.id.to_string(), places.collect::<Result<Vec<usize>, _>>()?))
        })?;
        cells.clear();
        for (place, entry) in places.iter().zip(table.entries_of(row)).filter(|(_, it)| **it != Entry::Blank)
        {
            cells.resize(cells.len().max(place + 1), &Entry::Blank);
            cells[*place] = entry;
        }
        let cells = serde_json::to_string(&cells)?;
        upsert.execute(params![row.id.to_string(), *parent, row.key.as_str(), row.position(), cells])?;
    }
    Ok(())
}
