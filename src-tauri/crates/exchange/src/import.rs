//! Finds the format that a file or a folder is in, and hands it over.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{Draft, Id, Kind};

use crate::file::ImportFile;
use crate::formats::assets::{godot, unity};
use crate::formats::{castledb, csv, curve_table, records, rpgmaker, unknown, workbook, xpbalance};
use crate::{FileSet, ImportError, ImportOptions, Interpretation, Note, Notes};

#[derive(Clone, Debug, Default)]
pub struct ImportReport {
    pub items: Vec<ImportedItem>,
    pub notes: Notes,
    /// Whether [`ImportOptions::legacy`] makes a difference to this file.
    pub has_legacy_reading: bool,
    /// How many of a workbook's formulas stay live.
    pub summary: Option<String>,
    pub map: Option<workbook::CellMap>,
}

/// A table, with its counts of rows, or a curve, with its levels.
#[derive(Clone, Debug)]
pub struct ImportedItem {
    pub id: Id,
    pub kind: Kind,
    pub name: String,
    pub is_new: bool,
    pub added: u32,
    pub changed: u32,
    pub unchanged: u32,
    pub removed: u32,
    pub new_columns: Vec<String>,
}

/// Gives `None`, and changes nothing, if the file is not in its format.
type Reader =
    fn(&mut Draft<'_>, &ImportFile<'_>, &ImportOptions) -> Result<Option<ImportReport>, ImportError>;

/// Asked in turn. A folder gets no further than `read_folder`. Nearly any text is CSV, so that comes last.
const READERS: &[Reader] = &[
    rpgmaker::read,
    unity::read,
    godot::read,
    records::read_folder,
    workbook::read,
    records::read_other_than_json,
    castledb::read,
    curve_table::read_json,
    xpbalance::read,
    records::read,
    unknown::refuse,
    csv::read,
];

/// Adds what a file holds to a draft, or updates what is there under the same name.
pub fn import(
    draft: &mut Draft<'_>,
    file_name: &str,
    bytes: &[u8],
    options: &ImportOptions,
) -> Result<ImportReport, ImportError> {
    import_watched(draft, file_name, bytes, options, &|_, _| true).1
}

/// Is told a stage and the share of the work that is done, and answers whether to go on.
pub type Progress<'a> = &'a dyn Fn(&'static str, f64) -> bool;

/// As [`import`], with progress, and with how the file was read even if it is refused.
pub fn import_watched(
    draft: &mut Draft<'_>,
    file_name: &str,
    bytes: &[u8],
    options: &ImportOptions,
    progress: Progress<'_>,
) -> (Interpretation, Result<ImportReport, ImportError>) {
    let system = BTreeMap::from([(file_name.into(), bytes)]);
    import_files(draft, &FileSet::new(&system, file_name), options, progress)
}

/// As [`import_watched`], for a file among others or for a folder.
pub fn import_files(
    draft: &mut Draft<'_>,
    files: &FileSet<'_>,
    options: &ImportOptions,
    progress: Progress<'_>,
) -> (Interpretation, Result<ImportReport, ImportError>) {
    let bytes = match if files.is_folder() { Ok(Vec::new().into()) } else { files.read(files.path()) } {
        Ok(bytes) => bytes,
        Err(error) => return (Interpretation::default(), Err(error)),
    };
    let path = files.path().to_string_lossy();
    let source = ImportFile::new(files, &path, &bytes).with(options.encoding.as_deref(), progress);
    let outcome = read_source(draft, &source, options).map_err(|error| match error {
        ImportError::TooLarge(limit) if files.is_folder() => ImportError::FolderTooLarge(limit),
        ImportError::NotText { .. } => {
            unknown::by_ending(&source.ending()).map_or(error, ImportError::Unsupported)
        }
        other => other,
    });
    (std::mem::take(&mut *source.interpretation()), outcome)
}

fn read_source(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<ImportReport, ImportError> {
    for read in READERS {
        if let Some(mut report) = read(draft, source, options)? {
            source.note_encoding(&mut report.notes);
            report.explain_unused_name(options);
            return Ok(report);
        }
    }
    Err(ImportError::Unsupported("this kind of file"))
}

impl ImportReport {
    /// One name cannot serve a file of several tables or curves.
    pub(crate) fn explain_unused_name(&mut self, options: &ImportOptions) {
        let is_unused = |given: &String| !self.items.iter().any(|item| name::same(&item.name, given));
        if let Some(given) = options.given_name().filter(is_unused) {
            let why = match &self.items[..] {
                [] => return,
                [item] => format!("this file's {} is {}", item.kind, item.name),
                _ => "the file holds several things, and each has a name of its own".to_owned(),
            };
            let note = format!("The name {given} was not used: {why}. You can rename what was imported.");
            self.notes.lead_with(Note::new(note, None));
        }
    }
}

impl ImportedItem {
    /// The table or curve of that name, which is made if there is none.
    pub(crate) fn open(draft: &mut Draft<'_>, kind: Kind, name: &str) -> Result<Self, ImportError> {
        let (id, name, is_new) = match draft.content().named(name) {
            Some(it) if it.kind() == kind => (it.id(), it.name().to_owned(), false),
            Some(it) => {
                return Err(ImportError::OtherKind {
                    name: it.name().to_owned(),
                    found: it.kind(),
                    wanted: kind,
                });
            }
            None => (draft.add(kind, Id::PROJECT, None, name, Default::default())?, name.to_owned(), true),
        };
        Ok(Self {
            id,
            kind,
            name,
            is_new,
            added: 0,
            changed: 0,
            unchanged: 0,
            removed: 0,
            new_columns: Vec::new(),
        })
    }

    pub(crate) fn count(&mut self, is_new: bool, is_changed: bool) {
        match (is_new, is_changed) {
            (true, _) => self.added += 1,
            (false, true) => self.changed += 1,
            (false, false) => self.unchanged += 1,
        }
    }
}
