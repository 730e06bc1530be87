//! Import: the files are read here, and understood in `exchange`.

use std::path::Path;

use prumo_exchange::{ImportOptions, ImportReport};
use prumo_model::{Change, Project};

use crate::api::{Failure, Import, Imported, ImportedItem};
use crate::editing::new_problems;
use crate::projects::file_failure;
use crate::{Answer, Workbench, game_folder};

/// Refused before it is read into memory.
const LARGEST_FILE: u64 = 1 << 30;

pub(crate) fn read(path: &Path) -> Answer<Vec<u8>> {
    if path.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
        return Err(Failure::invalid("This file is too large to import.").within(path.display()));
    }
    std::fs::read(path).map_err(|error| file_failure(path, &error))
}

impl Workbench {
    pub fn import(&self, Import { path, name, decimal, legacy, dry_run }: Import) -> Answer<Imported> {
        let path = Path::new(&path);
        let (game, file_name) =
            (game_folder::files(path)?, path.file_name().unwrap_or_default().to_string_lossy());
        let bytes = if game.is_some() { Vec::new() } else { read(path)? };
        let options = ImportOptions { name, decimal: decimal.map(Into::into), legacy, remove_missing: false };
        let import = |project: &Project| -> Answer<(ImportReport, Change)> {
            let mut draft = project.draft();
            let mut report = match &game {
                Some(files) => prumo_exchange::import_rpg_maker(&mut draft, files, &options),
                None => prumo_exchange::import(&mut draft, &file_name, &bytes, &options),
            }?;
            let change = draft.finish();
            for problem in new_problems(project, &change.project) {
                let is_imported_curve = |item: &prumo_exchange::ImportedItem| item.id == problem.place.thing;
                if change.project.curve(problem.place.thing).is_some()
                    && report.items.iter().any(is_imported_curve)
                {
                    return Err(Failure::from(problem.error));
                }
                report.notes.push(crate::editing::warning(&problem));
            }
            Ok((report, change))
        };
        let import = |project: &Project| import(project).map_err(|failure| failure.within(&file_name));
        let report = match dry_run {
            true => import(&self.snapshot()?.project)?.0,
            false => self.commit(|project| {
                let (report, change) = import(project)?;
                Ok((format!("Import {file_name}"), change, report))
            })?,
        };
        let item = |item: prumo_exchange::ImportedItem| ImportedItem {
            id: item.id.to_string(),
            kind: item.kind.into(),
            name: item.name,
            is_new: item.is_new,
            added: item.added,
            changed: item.changed,
            unchanged: item.unchanged,
            new_columns: item.new_columns,
        };
        Ok(Imported {
            items: report.items.into_iter().map(item).collect(),
            notes: report.notes,
            has_legacy_reading: report.has_legacy_reading,
            outline: self.current_outline()?,
        })
    }
}
