//! From assets to tables: one for each script.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, Draft, Id, Project, Table};
use prumo_words::{MOST_NAMED, listed};

use super::columns::Planner;
use super::groups::{Group, choose, groups, keys};
use super::load::{Asset, File, Loaded, load};
use super::origin::{self, Directory, Imported, Origin};
use super::patch::At;
use super::reimport::{Comparer, Reimport};
use super::{Engine, record};
use crate::file::ImportFile;
use crate::plan::{self, ColumnPlan, RowPlan, TablePlan};
use crate::{FileSet, ImportError, ImportOptions, ImportReport, ReadColumn};

/// The source of the column that names the rows.
const KEY: &str = "@key";
const CELLS_SHOWN: usize = 8;

pub(super) fn read(
    engine: &Engine,
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let set = source.files();
    if !set.is_folder() && source.ending() != engine.ending {
        return Ok(None);
    }
    let given = (!set.is_folder()).then(|| source.bytes());
    let Loaded { files, assets, skipped, others } =
        load(engine, set, given, &|done| source.report("Reading the files", 0.6 * done))?;
    if assets.is_empty() {
        let cause = match () {
            () if set.is_folder() => return Ok(None),
            () if source.bytes().is_empty() => return Err(ImportError::Empty),
            () if (engine.is_data)(source.bytes()) => {
                "This asset is not a ScriptableObject, so it holds no table."
            }
            () => {
                "This asset is not text. In Unity's Editor settings, set Asset Serialization to Force Text."
            }
        };
        return Err(ImportError::BadOption(cause.to_owned()));
    }
    let (content, mut known) = (draft.content(), origin::read(engine, draft.content()));
    let pairs = origin::pair(engine, &known, &assets);
    let groups = choose(
        groups(engine, content, &assets, |at| Some(known[pairs[at]?].table), options),
        source,
        options,
    )?;

    let found = groups.iter().flat_map(|group| group.assets.iter().map(move |at| (group, *at)));
    let found = found.filter_map(|(group, at)| {
        let imported = &known[pairs[at]?];
        (content.table(imported.table)?.source == group.source).then_some((&assets[at], imported))
    });
    let reimport = compare(engine, draft.base(), set, &files, &known, &found.collect::<Vec<_>>());
    reimport.move_children(draft)?;
    let content = draft.content();

    // Each asset's table and key, and then those of the rows from earlier imports.
    let (mut rows, mut directory, mut read) = (Vec::new(), Directory::new(engine), Vec::new());
    for group in &groups {
        let table = plan::table_from(content, &group.source);
        for (key, &at) in keys(table, group, &assets, &known, &pairs).into_iter().zip(&group.assets) {
            directory.add(&assets[at].address, assets[at].id.as_deref(), rows.len());
            rows.push((group.source.clone(), key));
            read.push(at);
        }
    }
    let replaced: HashSet<usize> = read
        .iter()
        .filter_map(|at| {
            pairs[*at].filter(|it| {
                let is_same_table = |table: &Table| groups.iter().any(|group| group.source == table.source);
                known[*it].origin.file == assets[*at].address
                    || content.table(known[*it].table).is_some_and(is_same_table)
            })
        })
        .collect();
    known = known.into_iter().enumerate().filter(|(at, _)| !replaced.contains(at)).map(|it| it.1).collect();
    for Imported { table, row, origin } in &known {
        if let Some((table, row)) = content.table(*table).and_then(|it| Some((it, it.row(*row)?))) {
            directory.add(&origin.file, origin.id.as_deref(), rows.len());
            rows.push((table.source.clone(), row.key.to_string()));
        }
    }

    let names = groups.iter().map(|it| (it.source.clone(), it.name.clone())).collect();
    let mut planner = Planner::new(content, &directory, &rows, names);
    let mut keyed = rows.iter().zip(&read);
    for Group { name, source, assets: own } in &groups {
        let records: Vec<_> =
            keyed.by_ref().take(own.len()).map(|((_, key), at)| (key.clone(), &assets[*at].record)).collect();
        let has_key = records.iter().flat_map(|it| it.1).any(|it| name::same(&it.path, "key"));
        let key = ColumnPlan::new(if has_key { "file_name" } else { "key" }, ColumnType::Text);
        let row = |(key, _): &(String, _)| RowPlan { key: key.clone(), cells: vec![Some(plan::text(key))] };
        let (columns, rows) =
            (vec![ColumnPlan { source: KEY.into(), is_key: true, ..key }], records.iter().map(row).collect());
        planner.fill(TablePlan { source: source.clone(), name: name.clone(), columns, rows }, &records)?;
    }
    let mut report = ImportReport::default();
    let mut plans = planner.finish(&mut report.notes);
    if groups.len() == 1 {
        adjust(&mut plans[0], source, options)?;
    }
    reimport.spare_edits(draft.base(), &mut plans, engine.name, &mut report.notes);
    source.report("Adding the rows", 0.7)?;
    plan::store(draft, &plans, options.remove_missing, &mut report)?;
    reimport.order_children(draft, &plans)?;
    note_unread(&skipped, &others, &mut report);

    let content = draft.content();
    let id = |(source, key): &(String, String)| {
        plan::table_from(content, source).and_then(|it| Some((it.id, it.row_keyed(key)?.id)))
    };
    let ids: Vec<Option<(Id, Id)>> = rows.iter().map(id).collect();
    let imported = |(ids_of_row, at): (&Option<(Id, Id)>, &usize)| {
        let ((table, row), Asset { address, id, script, record, .. }) = ((*ids_of_row)?, &assets[*at]);
        let values = record::json(record, &|target| Some(ids[directory.find(target)?]?.1));
        Some(Imported {
            table,
            row,
            origin: Origin { file: address.clone(), id: id.clone(), script: script.id.clone(), values },
        })
    };
    let fresh: Vec<Imported> = ids.iter().zip(&read).filter_map(imported).collect();
    let stays = |it: &&Imported| {
        !options.remove_missing || content.table(it.table).is_some_and(|table| table.row(it.row).is_some())
    };
    let all: Vec<&Imported> = known.iter().filter(stays).chain(&fresh).collect();
    let is_concerned = |table: &&Table| {
        fresh.iter().any(|it| it.table == table.id)
            || origin::tables(engine, content).any(|it| it.id == table.id)
    };
    for table in content.tables().filter(is_concerned).map(|it| it.id).collect::<Vec<_>>() {
        draft.set(table, "original", origin::text(all.iter().copied().filter(|it| it.table == table)))?;
    }
    Ok(Some(report))
}

/// `found` are the assets that have a row already.
fn compare(
    engine: &Engine,
    project: &Project,
    set: &FileSet<'_>,
    files: &[File],
    known: &[Imported],
    found: &[(&Asset, &Imported)],
) -> Reimport {
    let mut directory = Directory::new(engine);
    found.iter().for_each(|(asset, it)| directory.add(&asset.address, asset.id.as_deref(), it.row));
    known.iter().for_each(|it| directory.add(&it.origin.file, it.origin.id.as_deref(), it.row));
    let resolve = |target: &_| directory.find(target);
    let mut comparer = Comparer::new(project, set, &resolve);
    for (asset, Imported { table, row, origin }) in found {
        if let Some((table, row)) = project.table(*table).and_then(|it| Some((it, it.row(*row)?))) {
            let at = At { table, row, base: &origin.values, path: row.id.to_string(), is_new: false };
            comparer.record(&at, &asset.record, &files[asset.file].name);
        }
    }
    comparer.found
}

/// Gives the only table the types that were asked for, and shows it in the preview.
fn adjust(plan: &mut TablePlan, source: &ImportFile<'_>, options: &ImportOptions) -> Result<(), ImportError> {
    let shown = |(at, column): (usize, &ColumnPlan)| ReadColumn {
        name: column.name.clone(),
        heading: column.name.clone(),
        column_type: Some(column.column_type),
        formula: None,
        cells: plan
            .rows
            .iter()
            .take(CELLS_SHOWN)
            .map(|row| row.cells[at].clone().unwrap_or_default())
            .collect(),
    };
    let mut reading = source.interpretation();
    reading.columns = plan
        .columns
        .iter()
        .enumerate()
        .filter(|(_, it)| it.column_type != ColumnType::Children)
        .map(shown)
        .collect();
    (reading.key, reading.row_count) = (vec![plan.columns[0].name.clone()], plan.rows.len());
    if options.key.as_ref().is_some_and(|it| *it != reading.key) {
        return Err(ImportError::BadOption(format!(
            "Assets are named by their files, so the key is {}.",
            reading.key[0]
        )));
    }
    for (wanted, column_type) in &options.types {
        let is_it = |it: &ColumnPlan| {
            name::same(&it.name, wanted) && !it.is_key && it.column_type != ColumnType::Children
        };
        let unknown =
            || ImportError::BadOption(format!("The files have no field {wanted} that can take a type."));
        let at = plan.columns.iter().position(is_it).ok_or_else(unknown)?;
        reading
            .columns
            .iter_mut()
            .filter(|it| name::same(&it.name, wanted))
            .for_each(|it| it.column_type = *column_type);
        match column_type {
            Some(column_type) => super::types::retype(plan, at, *column_type)?,
            None => {
                plan.columns.remove(at);
                plan.rows.iter_mut().for_each(|row| drop(row.cells.remove(at)));
            }
        }
    }
    Ok(())
}

fn note_unread(skipped: &[String], others: &[String], report: &mut ImportReport) {
    for (files, what) in [
        (skipped, "These files hold no script's data, and were skipped"),
        (others, "Other kinds of data need an import of their own"),
    ] {
        report.notes.extend((!files.is_empty()).then(|| format!("{what}: {}.", listed(files, MOST_NAMED))));
    }
}
