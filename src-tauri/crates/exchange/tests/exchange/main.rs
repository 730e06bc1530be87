#![cfg(test)]

mod csv_in;
mod csv_out;
mod import_options;
mod json_in;
mod limits;
mod misreads;
mod points;
mod properties;
mod records;
mod updates;
mod workbook_formulas;
mod workbook_in;
mod workbook_layout;
mod workbook_updates;
mod workbooks;
mod xpbalance_in;
mod xpbalance_out;

use std::collections::BTreeMap;
use std::path::PathBuf;

use prumo_exchange::{
    ExportError, Exported, FileSet, ImportError, ImportOptions, ImportReport, Note, Request, export, import,
    import_files,
};
use prumo_model::{Draft, Fields, Id, Json, Kind, Project};
use serde_json::json;

/// A project, and the commands of a designer who calls everything `t`.
#[derive(Default)]
struct Bench(Project);

impl Bench {
    fn of(file: impl AsRef<[u8]>) -> Self {
        let mut bench = Self::default();
        bench.import(file).unwrap();
        bench
    }

    fn import(&mut self, file: impl AsRef<[u8]>) -> Result<ImportReport, ImportError> {
        self.import_with(file, &named())
    }

    fn import_with(
        &mut self,
        file: impl AsRef<[u8]>,
        options: &ImportOptions,
    ) -> Result<ImportReport, ImportError> {
        let mut draft = self.0.draft();
        let report = import(&mut draft, "My File.txt", file.as_ref(), options)?;
        self.0 = draft.finish().project;
        Ok(report)
    }

    /// Imports one of the files, or a folder of them, with no options.
    fn import_path(&mut self, files: &[(&str, &str)], path: &str) -> Result<ImportReport, ImportError> {
        let system: BTreeMap<PathBuf, &str> = files.iter().map(|(path, text)| (path.into(), *text)).collect();
        let (mut draft, options) = (self.0.draft(), ImportOptions::default());
        let report = import_files(&mut draft, &FileSet::new(&system, path), &options, &|_, _| true).1?;
        self.0 = draft.finish().project;
        Ok(report)
    }

    fn id(&self) -> Id {
        self.0.named("t").unwrap().id()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Draft<'_>, Id)) {
        let mut draft = self.0.draft();
        edit(&mut draft, self.id());
        self.0 = draft.finish().project;
    }

    fn set(&mut self, fields: Json) {
        self.edit(|draft, id| {
            object(fields).into_iter().for_each(|(field, value)| draft.set(id, &field, value).unwrap());
        });
    }

    fn add(&mut self, kind: Kind, name: &str, fields: Json) {
        self.edit(|draft, id| {
            let parent = if kind == Kind::Column { id } else { Id::PROJECT };
            draft.add(kind, parent, None, name, object(fields)).unwrap();
        });
    }

    fn export(&self, format: &str) -> Result<Exported, ExportError> {
        export(&self.0, &Request { format, things: &[self.id()], ..Request::default() })
    }

    fn text(&self, format: &str) -> String {
        String::from_utf8(self.export(format).unwrap().files.remove(0).bytes).unwrap()
    }

    fn json(&self, format: &str) -> Json {
        serde_json::from_str(&self.text(format)).unwrap()
    }

    fn rows(&self) -> Json {
        self.json("json")
    }

    fn column(&self, name: &str) -> Json {
        self.rows().as_array().unwrap().iter().map(|row| row[name].clone()).collect()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.table(self.id()).unwrap().rows().map(|row| row.key.as_str()).collect()
    }
}

fn named() -> ImportOptions {
    ImportOptions { name: Some("t".to_owned()), ..ImportOptions::default() }
}

fn object(json: Json) -> Fields {
    json.as_object().unwrap().clone()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    said(&Bench::default().import(file).unwrap_err())
}

/// As the command line words it.
fn said(error: &ImportError) -> String {
    Note::new(error, error.flag()).for_command_line()
}

fn notes(file: impl AsRef<[u8]>) -> String {
    Bench::default().import(file).unwrap().notes.for_command_line().join("\n")
}

/// An xpBalance document of four levels, with some fields replaced.
fn document(fields: Json) -> String {
    let mut document = object(json!({
        "id": "xp-hero", "name": "Curva do Herói", "mode": "preset", "preset": "exponential", "expression": "",
        "startLevel": 1, "endLevel": 4, "decimals": 0,
        "params": {
            "base": 100, "growth": 2, "offset": 0, "tierStep": 2, "tierMultiplier": 3, "capValue": 500,
            "capStrength": 1, "plateauStartLevel": 2, "plateauFactor": 0.5,
        },
    }));
    document.extend(object(fields));
    Json::from(document).to_string()
}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} lacks one of {words:?}");
}
