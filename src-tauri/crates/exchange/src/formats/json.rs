//! Plain JSON: a table or curve is an array of objects, and a project is an object of those by name.

use prumo_formula::Value;
use prumo_model::{Draft, Id, Json, Kind, Project, Thing};
use serde::{Serialize, Serializer};

use crate::export::Capacity;
use crate::grid::{Collector, Grid};
use crate::source::Source;
use crate::{ExportError, Exported, ImportError, ImportOptions, ImportReport};

const CAPACITY: Capacity = Capacity {
    format: "JSON",
    holds: "tables, curves and constants",
    kinds: &[Kind::Constant, Kind::Table, Kind::Curve],
};

/// Refuses JSON that no other format claimed, which would otherwise be misread as CSV.
pub(crate) fn read(
    _: &mut Draft<'_>,
    source: &Source<'_>,
    _: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    source.json()?.map_or(Ok(None), |_| Err(ImportError::Unsupported("JSON that holds no xpBalance curve")))
}

pub(crate) fn write(project: &Project, id: Option<Id>) -> Result<Exported, ExportError> {
    let mut collector = Collector::new(project);
    let mut part = |thing: &Thing| match thing {
        Thing::Constant(constant) => {
            let value = collector.check(project.value_of(constant.id), || constant.name.clone());
            let is_computed = constant.value.formula().is_some();
            Part::Value(value.map_or(Json::Null, |value| plain(&collector, value, is_computed)))
        }
        _ => Part::Rows(collector.grid(thing)),
    };
    let whole = match id {
        Some(_) => part(CAPACITY.one(project, id)?),
        None => Part::Named(CAPACITY.all(project).map(|thing| (thing.name(), part(thing))).collect()),
    };
    collector.finish()?;
    Ok(Exported { bytes: to_bytes(&whole)?, warnings: Vec::new() })
}

pub(super) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, ExportError> {
    let mut bytes = serde_json::to_vec_pretty(value).map_err(|error| ExportError::Json(error.to_string()))?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn plain(collector: &Collector<'_>, value: Value, is_computed: bool) -> Json {
    match value {
        Value::List(list) => {
            list.items().iter().map(|it| plain(collector, it.clone(), is_computed)).collect()
        }
        value => collector.entry(value, is_computed).to_json(),
    }
}

/// Written as it is walked: a tree of objects would repeat each column's name in memory for every row.
enum Part<'a> {
    Value(Json),
    Rows(Grid),
    Row(&'a Grid, usize),
    Named(Vec<(&'a str, Part<'a>)>),
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => value.serialize(out),
            Self::Rows(grid) => out.collect_seq((0..grid.row_count()).map(|row| Part::Row(grid, row))),
            Self::Row(grid, row) => {
                out.collect_map(grid.columns.iter().map(|it| (&it.name, &it.values[*row])))
            }
            Self::Named(parts) => out.collect_map(parts.iter().map(|(name, part)| (name, part))),
        }
    }
}
