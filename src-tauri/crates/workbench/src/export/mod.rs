//! Export: `exchange` makes the bytes, and they are put in their place here.

pub(crate) mod api;
mod bounds;
mod live;
mod outdated;
mod profiles;
mod replacing;
mod writing;

pub(crate) use bounds::{is_remote, spell};

use std::cell::LazyCell;
use std::path::Path;

use prumo_exchange::{ExportError, ExportedFile, FORMATS, Format, FormatOption, Request};
use prumo_model::{Column, Id, Project, Scenario, Thing};

pub(crate) use profiles::{Consent, summary, vet};

use outdated::Destination;
use replacing::Output;

use crate::api::{
    Export, ExportChoice, ExportFormat, ExportOption, ExportSource, Exported, Failure, Nothing,
};
use crate::disk::Disk;
use crate::remembered::Remembered;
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
        kinds: format.kinds.to_vec(),
        options: format.options.iter().map(option).collect(),
        is_file_each: format.is_file_each,
        rewrites_originals: format.rewrites_originals,
        needs_originals: format.needs_originals,
    };
    FORMATS.iter().map(describe).collect()
}

/// Tells whether an export on this computer has put a value into a file.
pub(crate) fn written_values() -> impl Fn(&Path, &str) -> bool {
    let written = LazyCell::new(Remembered::values);
    move |file, value| written.has(&[&prumo_store::resolved(file), Path::new(value)])
}

pub(crate) fn request<'a>(
    format: &'a str,
    options: &'a [String],
    things: &'a [Id],
    columns: &'a [Id],
) -> Request<'a> {
    Request { format, options, things, columns, ..Request::default() }
}

impl Workbench {
    pub fn export_formats(&self, _: Nothing) -> Answer<Vec<ExportFormat>> {
        Ok(export_formats())
    }

    pub(crate) fn export_sources(&self, _: Nothing) -> Answer<Vec<ExportSource>> {
        let project = &self.state()?.project;
        let column = |it: &Column| ExportChoice { value: it.id.to_string(), label: it.name.clone() };
        let source = |thing: &Thing| ExportSource {
            id: thing.id().to_string(),
            kind: thing.kind(),
            name: thing.name().to_owned(),
            columns: project.table(thing.id()).into_iter().flat_map(|it| it.columns()).map(column).collect(),
            own_format: project
                .table(thing.id())
                .and_then(Format::for_source_of)
                .map(|it| it.name.to_owned()),
        };
        let has_rules = |it: &Scenario| it.engine().settings().any(|it| !it.inputs().is_empty());
        let is_held = |thing: &&Thing| {
            FORMATS.iter().any(|it| it.kinds.contains(&thing.kind()))
                && project.scenario(thing.id()).is_none_or(has_rules)
        };
        Ok(project.things().filter(is_held).map(source).collect())
    }

    pub fn export(&self, export: Export) -> Answer<Exported> {
        let ids = |ids: &[String]| ids.iter().map(|id| id.parse()).collect::<Result<Vec<Id>, _>>();
        let (things, columns) = (&ids(&export.things)?, &ids(&export.columns)?);
        let request = request(&export.format, &export.options, things, columns);
        let project = self.project_of(export.of.as_ref().unwrap_or(&crate::api::Version::Current))?;
        self.export_to(&project, request, None, Path::new(&export.path), export.replace == Some(true))
    }

    /// Makes the files in memory.
    pub(crate) fn render(
        &self,
        project: &Project,
        request: Request<'_>,
        originals: Option<&Path>,
    ) -> Answer<prumo_exchange::Exported> {
        if self.is_live {
            live::refuse_errors(project)?;
        }
        let folder = originals.and_then(|path| if path.is_file() { path.parent() } else { Some(path) });
        let written = written_values();
        let has_written = |name: &str, value: &str| folder.is_some_and(|it| written(&it.join(name), value));
        let originals = originals.map(|path| Disk::FOR_EXPORT.open(path));
        let job = self.job.clone();
        let progress = |share| job.reach("Exporting", share).is_ok();
        let request = Request {
            originals: originals.as_ref(),
            has_written: Some(&has_written),
            progress: Some(&progress),
            ..request
        };
        let exported = prumo_exchange::export(project, &request);
        if matches!(exported, Ok(_) | Err(ExportError::Cancelled)) {
            job.reach("Exporting", 1.0)?;
        }
        let mut exported = exported?;
        exported.warnings.extend(self.conflict_warning()?);
        Ok(exported)
    }

    /// A path with the format's ending names the main file, and the rest go beside it. Several files
    /// otherwise go into a folder of that name.
    pub(crate) fn export_to(
        &self,
        project: &Project,
        request: Request<'_>,
        originals: Option<&Path>,
        path: &Path,
        replace: bool,
    ) -> Answer<Exported> {
        let format = Format::named(request.format)?.for_things(project, request.things);
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let names_file =
            !is_folder && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.ending));
        let stem = path.file_stem().and_then(|stem| stem.to_str()).filter(|_| names_file);
        let folder = if names_file { path.parent() } else { Some(path) };
        let own = if format.needs_originals { Some(path) } else { folder };
        let exported = self.render(project, Request { stem, ..request }, originals.or(own))?;
        let is_set = format.is_file_each && request.things.len() != 1;
        let count = exported.files.len();
        if names_file && (is_set || format.needs_originals) && count > 1 {
            let message = format!("This export is {count} files. Name a folder for them, not a file.");
            return Err(Failure::invalid(message).within(path.display()));
        }
        let is_folder = is_folder || (!names_file && (is_set || count > 1 || format.needs_originals));
        let place = |(index, file): (usize, ExportedFile)| {
            let (path, is_named) = match index {
                _ if is_folder => (path.join(file.name), false),
                0 => (path.to_owned(), true),
                _ => (path.with_file_name(file.name), false),
            };
            Output {
                path,
                bytes: file.bytes,
                values: file.values,
                is_asked_for: is_named || replace || format.rewrites_originals,
            }
        };
        let outputs: Vec<Output> = exported.files.into_iter().enumerate().map(place).collect();
        let (files, mut warnings) = (self.write_files(&outputs)?, exported.warnings);
        if is_folder || self.is_live {
            let folder = prumo_store::resolved(path);
            let id = (self.project_path()?, outdated::hash((format.name, request.things, request.options)));
            warnings.extend(
                Destination { id, format: &format, folder, removes: self.is_live }
                    .settle(self, &outputs, &outputs),
            );
        }
        Ok(Exported { files, warnings })
    }
}
