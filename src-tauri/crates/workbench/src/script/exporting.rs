use std::path::PathBuf;

use prumo_exchange::Format;

use crate::api::{Exported, Failure};
use crate::export::{Consent, request};
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Default)]
pub struct ExportNamed {
    /// With none, everything.
    pub names: Vec<String>,
    /// Each with its table, as in `monsters.hp`.
    pub columns: Vec<String>,
    pub format: String,
    pub options: Vec<String>,
    /// Without it, the answer holds the text.
    pub path: Option<PathBuf>,
    pub originals: Option<PathBuf>,
    pub what_if: Vec<String>,
    /// Also the files that Prumo did not write.
    pub replace: bool,
}

#[derive(Clone, Debug)]
pub struct Delivery {
    pub text: Option<Vec<u8>>,
    pub exported: Exported,
}

impl Workbench {
    pub fn run_named_profiles(
        &self,
        names: &[String],
        is_allowed: bool,
        replace: bool,
        what_if: &[String],
    ) -> Answer<Exported> {
        let project = &self.suppose_references(what_if)?.project;
        let profile = |name: &String| {
            let thing = project.require(name)?;
            let other = || Failure::invalid(format!("{name} is a {}, not an export profile.", thing.kind()));
            project.profile(thing.id()).ok_or_else(other)
        };
        self.run_all(
            project,
            &names.iter().map(profile).collect::<Answer<Vec<_>>>()?,
            Consent { is_allowed, replace },
        )
    }

    pub fn export_named(&self, export: &ExportNamed) -> Answer<Delivery> {
        let project = &self.suppose_references(&export.what_if)?.project;
        let ids =
            |names: &[String]| names.iter().map(|name| project.id_at(name)).collect::<Result<Vec<_>, _>>();
        let (things, columns) = (&ids(&export.names)?, &ids(&export.columns)?);
        let request = request(&export.format, &export.options, things, columns);
        let (format, originals) = (Format::named(&export.format)?, export.originals.as_deref());
        if let Some(path) = &export.path {
            return Ok(Delivery {
                text: None,
                exported: self.export_to(project, request, originals, path, export.replace)?,
            });
        }
        let prumo_exchange::Exported { mut files, warnings } = self.render(project, request, originals)?;
        let message = match files.len() {
            1 if format.is_text => {
                let text = files.pop().map(|file| file.bytes);
                return Ok(Delivery { text, exported: Exported { files: Vec::new(), warnings } });
            }
            1 => format!("{} is not text. Name a file for it, with -o.", format.label),
            count => format!("This export is {count} files. Name a folder for them, with -o."),
        };
        Err(Failure::invalid(message))
    }
}
