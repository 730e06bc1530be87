//! Finds the format that a file is in, and hands it over.

use prumo_formula::name;
use prumo_model::{DecimalMark, Draft, Id, Kind};

use crate::formats::{castledb, csv, curve_table, json, xpbalance};
use crate::source::Source;
use crate::{ImportError, limits};

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The table or curve to make or update. Without it, the file gives the name.
    pub name: Option<String>,
    /// Settles numbers such as `1.500`.
    pub decimal: Option<DecimalMark>,
    /// Reads an xpBalance preset as GDD Manager computes it.
    pub legacy: bool,
    /// Removes the rows that the file lacks.
    pub remove_missing: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ImportReport {
    pub items: Vec<ImportedItem>,
    /// What was skipped or guessed.
    pub notes: Vec<String>,
    /// Whether [`ImportOptions::legacy`] makes a difference to this file.
    pub has_legacy_reading: bool,
}

/// A table, with its counts of rows, or a curve, which counts as one.
#[derive(Clone, Debug)]
pub struct ImportedItem {
    pub id: Id,
    pub kind: Kind,
    pub name: String,
    pub is_new: bool,
    pub added: u32,
    pub changed: u32,
    pub unchanged: u32,
    pub new_columns: Vec<String>,
}

/// Gives `None`, and changes nothing, if the file is not in its format.
type Reader = fn(&mut Draft<'_>, &Source<'_>, &ImportOptions) -> Result<Option<ImportReport>, ImportError>;

/// Asked in turn. Nearly any text is CSV, so that comes last.
const READERS: &[Reader] = &[castledb::read, curve_table::read_json, xpbalance::read, json::read, csv::read];

/// Adds what a file holds to a draft, or updates what is there under the same name.
pub fn import(
    draft: &mut Draft<'_>,
    file_name: &str,
    bytes: &[u8],
    options: &ImportOptions,
) -> Result<ImportReport, ImportError> {
    limits::BYTES.check(bytes.len())?;
    let source = Source::new(file_name, bytes);
    for read in READERS {
        if let Some(mut report) = read(draft, &source, options)? {
            report.notes.splice(0..0, source.encoding_note());
            return Ok(report);
        }
    }
    Err(ImportError::Unsupported("this kind of file"))
}

impl ImportOptions {
    pub(crate) fn given_name(&self) -> Option<String> {
        self.name.as_deref().map(name::normalize).filter(|name| !name.is_empty())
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
        Ok(Self { id, kind, name, is_new, added: 0, changed: 0, unchanged: 0, new_columns: Vec::new() })
    }
}
