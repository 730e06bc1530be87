//! From the tables back to the files: finds the asset of each row, and says which rows have none.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Column, Id, Json, Project, Table};
use prumo_words::{MOST_NAMED, listed};

use super::edits::Edits;
use super::load::{Loaded, load};
use super::origin::{self, Directory, Imported, Origin};
use super::patch::{At, Patcher};
use super::tree::Target;
use super::{Engine, OVERWRITE, record};
use crate::export::{ExportError, Task};
use crate::{ExportedFile, ImportError};

pub(super) fn write(engine: &Engine, task: &mut Task<'_>) -> Result<(), ExportError> {
    let (project, Engine { name, ending, .. }) = (task.project, engine);
    let chosen: HashSet<Id> = task.things.iter().map(|it| it.id()).collect();
    let is_wanted = |table: &&Table| family(project, table).iter().any(|it| chosen.contains(&it.id));
    let tables: Vec<&Table> = origin::tables(engine, project).filter(is_wanted).collect();
    let refused = |cause: String| Err(ExportError::Refused(cause));
    if tables.is_empty() {
        return refused(format!(
            "{name}'s files only take back the tables that came from them. Import their folder first."
        ));
    }
    let Some(set) = task.request.originals else {
        return refused(format!("The values go into the .{ending} files that are there. Name their folder."));
    };
    let progress = |done: f64| task.report(0.8 * done).map_err(|_| ImportError::Cancelled);
    let Loaded { files, assets, .. } = load(engine, set, None, &progress)?;
    let mut known = origin::read(engine, project);
    let mut pairs = origin::pair(engine, &known, &assets);

    // A row that was added in Prumo goes into an asset of its name and script, once there is one.
    let mut imported: HashSet<Id> = known.iter().map(|it| it.row).collect();
    let scripts: HashMap<String, Id> = known.iter().map(|it| (it.origin.script.clone(), it.table)).collect();
    let first_added = known.len();
    for (asset, pair) in assets.iter().zip(&mut pairs) {
        let is_free = pair.is_none_or(|at| project.kind_of(known[at].row).is_err());
        let table = scripts.get(&asset.script.id).and_then(|id| project.table(*id)).filter(|_| is_free);
        let row = table
            .and_then(|it| it.row_keyed(&name::normalize(&asset.name)))
            .filter(|it| imported.insert(it.id));
        if let Some((table, row)) = table.zip(row) {
            let origin = Origin {
                file: asset.address.clone(),
                id: asset.id.clone(),
                script: asset.script.id.clone(),
                values: Json::Null,
            };
            *pair = Some(known.len());
            known.push(Imported { table: table.id, row: row.id, origin });
        }
    }
    let found: Vec<_> = assets.iter().zip(&pairs).filter_map(|(asset, at)| Some((asset, (*at)?))).collect();
    if !found.iter().any(|(_, at)| tables.iter().any(|it| it.id == known[*at].table)) {
        let example = known.iter().find(|it| it.table == tables[0].id).map_or("", |it| &it.origin.file);
        return refused(format!(
            "None of the imported files is there, such as {example}. Choose the folder that has them."
        ));
    }

    // Where a file is now counts for more than where it was.
    let (mut directory, mut targets) = (Directory::new(engine), HashMap::new());
    let present = found.iter().map(|(asset, at)| (&asset.address, &asset.id, known[*at].row));
    for (address, id, row) in present.chain(known.iter().map(|it| (&it.origin.file, &it.origin.id, it.row))) {
        directory.add(address, id.as_deref(), row);
        let target: &mut Target = targets.entry(row).or_default();
        target.id = target.id.take().or(id.clone());
        target.path =
            target.path.take().or(Some(address.clone()).filter(|it| it.starts_with(engine.root_name)));
    }
    let resolve = |target: &Target| directory.find(target);
    let mut patcher = Patcher::new(engine, task.request, project, &resolve, targets, task.has(OVERWRITE));
    let mut written = Vec::new();
    for group in found.chunk_by(|a, b| a.0.file == b.0.file) {
        let file = &files[group[0].0.file];
        let mut edits = Edits::new(engine, file);
        patcher.open(&file.name);
        for &(asset, at) in group {
            let Imported { table, row, origin } = &known[at];
            let Some((table, row)) =
                tables.iter().find(|it| it.id == *table).and_then(|it| Some((*it, it.row(*row)?)))
            else {
                continue;
            };
            let own = (at >= first_added).then(|| record::json(&asset.record, &resolve));
            let base = own.as_ref().unwrap_or(&origin.values);
            let at = At { table, row, base, path: row.id.to_string(), is_new: own.is_some() };
            patcher.record(&at, &asset.record, &chosen, chosen.contains(&table.id), &mut edits);
        }
        if let Some(text) = edits.finish() {
            (engine.parse)(&text, &file.address)
                .map_err(|error| error.within(&format!("{} would be damaged", file.name)))?;
            written.push(ExportedFile {
                name: file.name.clone(),
                bytes: text.into(),
                values: patcher.take_written(),
            });
        }
    }
    let mut warnings = patcher.finish()?;
    let paired: HashSet<Id> = found.iter().map(|(_, at)| known[*at].row).collect();
    for table in tables {
        let keys = |holds: &dyn Fn(&Id) -> bool| {
            table.rows().filter(|it| holds(&it.id)).map(|it| it.key.to_string()).collect()
        };
        let is_deleted = |at: &usize| known[*at].table == table.id && table.row(known[*at].row).is_none();
        let deleted = found
            .iter()
            .filter(|(_, at)| is_deleted(at))
            .map(|(asset, _)| files[asset.file].name.clone())
            .collect();
        let is_added = |id: &Id| known[first_added..].iter().any(|it| it.row == *id);
        let lists: [(Vec<String>, String); 4] = [
            (
                keys(&is_added),
                "went into the files of their names. Import again, so that later edits there are kept"
                    .to_owned(),
            ),
            (
                keys(&|id| !imported.contains(id)),
                format!(
                    "have no file, and were not written. Make one of that name in {name}, and export again"
                ),
            ),
            (
                keys(&|id| imported.contains(id) && !paired.contains(id)),
                "were not written, since their files are not there".to_owned(),
            ),
            (deleted, format!("were deleted, but their files stay. Delete them in {name}")),
        ];
        for (rows, what) in lists.iter().filter(|it| !it.0.is_empty()) {
            warnings.push(format!("These rows of {} {what}: {}.", table.name, listed(rows, MOST_NAMED)));
        }
        warnings.extend(
            family(project, table).into_iter().filter_map(|it| own_columns(it, task.request.columns)),
        );
    }
    let is_foreign = |it: &&Table| {
        task.request.things.contains(&it.id) && it.source.split('/').next() != Some(engine.format)
    };
    warnings.extend(
        project
            .tables()
            .filter(is_foreign)
            .map(|it| format!("{} did not come from {name}, and was not written.", it.name)),
    );
    task.warnings.extend(warnings);
    written.into_iter().for_each(|file| task.add_rewritten(file));
    Ok(())
}

/// A table, and those of its lists and of theirs.
fn family<'a>(project: &'a Project, table: &'a Table) -> Vec<&'a Table> {
    let prefix = format!("{}@", table.source);
    [table].into_iter().chain(project.tables().filter(|it| it.source.starts_with(&prefix))).collect()
}

/// Names the columns that were added in Prumo and typed into. A computed one is taken for the designer's own aid.
fn own_columns(table: &Table, chosen: &[Id]) -> Option<String> {
    let is_asked_for =
        |it: &Column| chosen.contains(&it.id) || table.columns().all(|it| !chosen.contains(&it.id));
    let is_own = |it: &&Column| it.source.is_empty() && it.formula.is_none();
    let names: Vec<&str> =
        table.columns().filter(is_own).filter(|it| is_asked_for(it)).map(|it| it.name.as_str()).collect();
    (!names.is_empty()).then(|| {
        format!(
            "These columns of {} are in no file, and were not written: {}.",
            table.name,
            listed(&names, MOST_NAMED)
        )
    })
}
