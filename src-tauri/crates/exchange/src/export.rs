use prumo_model::{Id, Kind, ModelError, Project, Thing};

use crate::ExportError;
use crate::formats::{csv, json, xpbalance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
    XpBalance,
}

#[derive(Clone, Debug)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// Where a reader of the file would get something other than what Prumo shows.
    pub warnings: Vec<String>,
}

/// Writes one thing or, without an id, all that the format can hold. The same project gives the same bytes.
pub fn export(project: &Project, id: Option<Id>, format: Format) -> Result<Exported, ExportError> {
    match format {
        Format::Csv => csv::write(project, id),
        Format::Json => json::write(project, id),
        Format::XpBalance => xpbalance::write(project, id),
    }
}

/// What a format has room for.
pub(crate) struct Capacity {
    pub format: &'static str,
    pub holds: &'static str,
    pub kinds: &'static [Kind],
}

impl Capacity {
    pub fn all<'a>(&self, project: &'a Project) -> impl Iterator<Item = &'a Thing> {
        project.things().filter(|thing| self.kinds.contains(&thing.kind()))
    }

    /// The thing asked for, or else the only one that would fit.
    pub fn one<'a>(&self, project: &'a Project, id: Option<Id>) -> Result<&'a Thing, ExportError> {
        let &Self { format, holds, kinds } = self;
        let Some(id) = id else {
            let mut all = self.all(project);
            return all
                .next()
                .filter(|_| all.next().is_none())
                .ok_or(ExportError::NeedsName { format, holds });
        };
        let thing = project.thing(id).ok_or(ModelError::Missing(id))?;
        if kinds.contains(&thing.kind()) {
            Ok(thing)
        } else {
            Err(ExportError::OtherKind { name: thing.name().to_owned(), kind: thing.kind(), format, holds })
        }
    }
}
