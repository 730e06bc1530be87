//! What each row was imported from. It is kept by the row's id in its table's `original`, so it outlasts any rename.

use std::collections::{BTreeMap, HashMap};

use prumo_model::{Content, Id, Json, Table};
use serde::{Deserialize, Serialize};

use super::Engine;
use super::load::Asset;
use super::tree::Target;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The asset's address. It is only ever compared with those of the files in a folder, and never opened.
    pub file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub script: String,
    /// As they were imported.
    pub values: Json,
}

/// A row that was imported, and may have been deleted since.
pub(super) struct Imported {
    pub table: Id,
    pub row: Id,
    pub origin: Origin,
}

/// The tables whose rows are an engine's assets.
pub(super) fn tables<'a>(engine: &Engine, content: &'a Content) -> impl Iterator<Item = &'a Table> {
    let format = engine.format;
    content.tables().filter(move |it| it.source.split('/').next() == Some(format) && !it.original.is_empty())
}

pub(super) fn read(engine: &Engine, content: &Content) -> Vec<Imported> {
    let rows = |table: &Table| {
        let origins: BTreeMap<Id, Origin> = serde_json::from_str(&table.original).unwrap_or_default();
        let table = table.id;
        origins.into_iter().map(move |(row, origin)| Imported { table, row, origin })
    };
    tables(engine, content).flat_map(rows).collect()
}

/// A row to a line, for the sake of a diff.
pub(super) fn text<'a>(rows: impl Iterator<Item = &'a Imported>) -> String {
    let mut lines: Vec<String> =
        rows.map(|it| format!("\"{}\":{}", it.row, serde_json::json!(it.origin))).collect();
    lines.sort();
    format!("{{\n{}\n}}", lines.join(",\n"))
}

/// What an address, an id and a script's id are matched by.
type Key<'a> = &'a dyn Fn(&str, Option<&str>, &str) -> Option<String>;

fn tail(path: &str, count: usize) -> Option<String> {
    let parts: Vec<&str> = path.rsplit('/').take(count).collect();
    (parts.len() == count).then(|| parts.join("/"))
}

/// The row of each asset: by the engine's id, which outlasts a move, and then by the path. Outside a project, paths start
/// at whichever folder was chosen, so there the longest common end counts.
pub(super) fn pair(engine: &Engine, rows: &[Imported], assets: &[Asset]) -> Vec<Option<usize>> {
    let (mut found, mut is_taken) = (vec![None; assets.len()], vec![false; rows.len()]);
    let mut pass = |key: Key<'_>, is_loose: bool| {
        let mut groups: HashMap<String, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for (at, Imported { origin, .. }) in rows.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
            let key = key(&origin.file, origin.id.as_deref(), &origin.script);
            key.into_iter().for_each(|key| groups.entry(key).or_default().0.push(at));
        }
        for (at, asset) in assets.iter().enumerate().filter(|(at, _)| found[*at].is_none()) {
            let key = key(&asset.address, asset.id.as_deref(), &asset.script.id);
            key.into_iter().for_each(|key| groups.entry(key).or_default().1.push(at));
        }
        for (of_rows, of_assets) in groups.values() {
            let (&[row], &[at]) = (&of_rows[..], &of_assets[..]) else { continue };
            let (origin, asset) = (&rows[row].origin, &assets[at]);
            let are_placed = [&origin.file, &asset.address].iter().all(|it| it.starts_with(engine.root_name));
            if !is_loose || !(are_placed || (origin.id.is_some() && asset.id.is_some())) {
                (found[at], is_taken[row]) = (Some(row), true);
            }
        }
    };
    pass(&|path, id, _| Some(format!("{path} {}", id?)), false);
    pass(&|_, id, _| id.map(str::to_owned), false);
    pass(&|path, _, _| Some(path.to_owned()), false);
    for count in (1..=assets.iter().map(|it| it.address.split('/').count()).max().unwrap_or(0)).rev() {
        pass(&|path, _, script| Some(format!("{script} {}", tail(path, count)?)), true);
    }
    found
}

/// Finds what a reference points at.
pub(super) struct Directory<'a, T> {
    root_name: &'static str,
    by_id: HashMap<&'a str, T>,
    /// Each with its address.
    by_file_name: HashMap<&'a str, Vec<(&'a str, T)>>,
}

impl<'a, T: Copy> Directory<'a, T> {
    pub fn new(engine: &Engine) -> Self {
        Self { root_name: engine.root_name, by_id: HashMap::new(), by_file_name: HashMap::new() }
    }

    /// Of two with the same id or address, the first counts.
    pub fn add(&mut self, address: &'a str, id: Option<&'a str>, item: T) {
        id.into_iter().for_each(|id| _ = self.by_id.entry(id).or_insert(item));
        self.by_file_name
            .entry(address.rsplit('/').next().unwrap_or(address))
            .or_default()
            .push((address, item));
    }

    pub fn find(&self, target: &Target) -> Option<T> {
        let by_path = || {
            let path = target.path.as_deref()?;
            // The folder that was chosen may be the project's own, or a copy under another name.
            let fit = |address: &str| match address.split_once('/') {
                _ if address == path => Some(usize::MAX),
                Some((_, inside))
                    if !address.starts_with(self.root_name) && path.ends_with(&format!("/{inside}")) =>
                {
                    Some(inside.len())
                }
                _ => None,
            };
            let namesakes = self.by_file_name.get(path.rsplit('/').next()?)?.iter().rev();
            namesakes
                .filter_map(|(address, item)| Some((fit(address)?, *item)))
                .max_by_key(|it| it.0)
                .map(|it| it.1)
        };
        target.id.as_deref().and_then(|id| self.by_id.get(id).copied()).or_else(by_path)
    }
}
