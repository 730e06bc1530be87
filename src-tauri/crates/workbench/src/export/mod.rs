//! Export: `exchange` makes the bytes, and they are put in their place here.

mod writing;

use std::path::Path;

use prumo_exchange::{ExportedFile, FORMATS, Format, FormatOption, Request};
use prumo_model::{Id, Project};

use crate::api::{Export, ExportChoice, ExportFormat, ExportOption, Exported, Failure, Nothing};
use crate::{Answer, Workbench};

pub fn export_formats() -> Vec<ExportFormat> {
    let choice = |&(value, label): &(&str, &str)| ExportChoice { value: value.into(), label: label.into() };
    let option = |option: &FormatOption| ExportOption {
        label: option.label.to_owned(),
        choices: option.choices.iter().map(choice).collect(),
    };
    let describe = |format: &Format| ExportFormat {
        name: format.name.to_owned(),
        label: format.label.to_owned(),
        summary: format.summary.to_owned(),
        ending: format.ending.to_owned(),
        kinds: format.kinds.iter().map(|kind| (*kind).into()).collect(),
        options: format.options.iter().map(option).collect(),
        is_file_each: format.is_file_each,
        needs_originals: format.needs_originals,
    };
    FORMATS.iter().map(describe).collect()
}

impl Workbench {
    pub fn export_formats(&self, _: Nothing) -> Answer<Vec<ExportFormat>> {
        Ok(export_formats())
    }

    pub fn export(&self, export: Export) -> Answer<Exported> {
        let ids = |ids: &[String]| ids.iter().map(|id| id.parse()).collect::<Result<Vec<Id>, _>>();
        let (things, columns) = (&ids(&export.things)?, &ids(&export.columns)?);
        let request = Request {
            format: &export.format,
            options: &export.options,
            things,
            columns,
            ..Request::default()
        };
        let originals = export.originals.as_deref().map(Path::new);
        self.export_to(&self.snapshot()?.project, request, originals, Path::new(&export.path))
    }

    /// Makes the files in memory.
    pub(crate) fn render(
        &self,
        project: &Project,
        request: Request<'_>,
        originals: Option<&Path>,
    ) -> Answer<prumo_exchange::Exported> {
        let read = |name: &str| std::fs::read(originals?.join(name)).ok();
        let request = Request { originals: originals.map(|_| &read as _), ..request };
        Ok(prumo_exchange::export(project, &request)?)
    }

    /// A path with the format's ending names the main file, and the rest go beside it. Several files
    /// otherwise go into a folder of that name.
    pub(crate) fn export_to(
        &self,
        project: &Project,
        request: Request<'_>,
        originals: Option<&Path>,
        path: &Path,
    ) -> Answer<Exported> {
        let format = Format::named(request.format)?;
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let names_file =
            !is_folder && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.ending));
        let stem = path.file_stem().and_then(|stem| stem.to_str()).filter(|_| names_file);
        let exported = self.render(project, Request { stem, ..request }, originals.or(Some(path)))?;
        let is_set = format.needs_originals || (format.is_file_each && request.things.len() != 1);
        let count = exported.files.len();
        if names_file && is_set && count > 1 {
            let message = format!("This export is {count} files. Name a folder for them, not a file.");
            return Err(Failure::invalid(message).within(path.display()));
        }
        let is_folder = is_folder || (!names_file && (is_set || count > 1));
        let place = |(index, file): (usize, ExportedFile)| match index {
            _ if is_folder => (path.join(file.name), file.bytes),
            0 => (path.to_owned(), file.bytes),
            _ => (path.with_file_name(file.name), file.bytes),
        };
        let files =
            self.write_files(&exported.files.into_iter().enumerate().map(place).collect::<Vec<_>>())?;
        Ok(Exported { files, warnings: exported.warnings })
    }
}
