//! A folder of data files. Each is a table, or a row of the table that is named for its folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use prumo_formula::name;
use prumo_model::{Draft, Json};
use prumo_words::{MOST_NAMED, listed};

use super::finding::{self, Found, Rows, is_single};
use crate::file::ImportFile;
use crate::file_set::{ending, stem};
use crate::formats::csv;
use crate::{ImportError, ImportOptions, ImportReport, Notes, limits, syntax};

/// Values that describe a file, and do not make a row of it.
const ABOUT_THE_FILE: [&str; 7] = ["version", "schema", "format", "comment", "count", "generated", "meta"];
/// Data that is imported only as a file of its own, or not at all.
const OTHER_DATA: [&str; 8] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "cdb", "lua", "ini"];

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let set = source.files();
    if !set.is_folder() {
        return Ok(None);
    }
    let members = set.members()?;
    let having =
        |is_it: fn(&str) -> bool| members.iter().filter(|path| is_it(&ending(path))).collect::<Vec<_>>();
    let (mut report, mut paths, mut documents, mut skipped) =
        (ImportReport::default(), Vec::new(), Vec::new(), Vec::new());
    let (data, mut count) = (having(syntax::is_known), 0);
    for (done, path) in data.iter().enumerate() {
        source.report("Reading the files", 0.1 * done as f64 / data.len() as f64)?;
        let (name, bytes) = (set.name_of(path), set.read(path)?);
        count += bytes.iter().filter(|it| b",\n".contains(it)).count();
        limits::VALUES.check(count)?;
        let file = source.member(&name, &bytes);
        match syntax::read(&file) {
            Ok(Some(document)) => {
                paths.push(path.as_path());
                documents.push(document);
            }
            Ok(None) | Err(ImportError::Empty | ImportError::Unsupported(_)) => skipped.push(name.clone()),
            Err(error) => return Err(error.within(&name)),
        }
        let mut notes = Notes::default();
        file.note_encoding(&mut notes);
        notes.attribute(0, &name);
        report.notes.append(notes);
    }
    let values = syntax::into_values(documents);
    let files: Vec<(&Path, &Json)> = paths.into_iter().zip(&values).collect();
    let (found, tableless) = tables(&files);
    skipped.extend(tableless.into_iter().map(|path| set.name_of(path)));
    let sheets = having(|ending| ["csv", "tsv"].contains(&ending));
    if !found.tables.is_empty() {
        let stored = super::store(draft, source, found, options)?;
        report.items = stored.items;
        report.notes.append(stored.notes);
    }
    let is_whole =
        report.items.is_empty() || options.sheet.as_deref().is_none_or(|it| it == ImportOptions::ALL_SHEETS);
    match is_whole {
        true => read_sheets(draft, source, &sheets, options, &mut report)?,
        false => skipped.extend(sheets.iter().map(|path| set.name_of(path))),
    }
    if report.items.is_empty() {
        return Err(ImportError::NoData);
    }
    skipped.extend(having(|ending| OTHER_DATA.contains(&ending)).into_iter().map(|path| set.name_of(path)));
    if !skipped.is_empty() {
        report.notes.push(format!("These files were not read: {}.", listed(&skipped, MOST_NAMED)));
    }
    Ok(Some(report))
}

fn read_sheets(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    paths: &[&PathBuf],
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    limits::TABLES.check(report.items.len() + paths.len())?;
    for path in paths {
        let (title, bytes) = (source.files().name_of(path), source.files().read(path)?);
        let file = source.member(&title, &bytes);
        let plain = file.name().unwrap_or_else(|| "table".to_owned());
        let name = name::unused(&plain, |name| report.items.iter().any(|it| name::same(&it.name, name)));
        let own = ImportOptions { name: Some(name), separator: options.separator, ..options.for_any_table() };
        let mut read =
            csv::read(draft, &file, &own).map_err(|error| error.within(&title))?.unwrap_or_default();
        file.note_encoding(&mut read.notes);
        read.notes.attribute(0, &title);
        report.notes.append(read.notes);
        report.items.extend(read.items);
        source.interpretation().sheet = Some(ImportOptions::ALL_SHEETS.to_owned());
    }
    Ok(())
}

/// The tables, and the files that hold none.
fn tables<'a>(files: &[(&'a Path, &'a Json)]) -> (Found<'a>, Vec<&'a Path>) {
    let mut folders: Vec<(_, Vec<_>)> = Vec::new();
    let mut places = HashMap::new();
    for &(path, json) in files {
        let at = *places.entry(path.parent()).or_insert(folders.len());
        if at == folders.len() {
            folders.push((path.parent(), Vec::new()));
        }
        folders[at].1.push((path, json));
    }
    let (mut found, mut tableless) = (Found::default(), Vec::new());
    for (folder, files) in folders {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for field in files.iter().filter_map(|(_, it)| it.as_object()).flat_map(|it| it.keys()) {
            *uses.entry(field).or_default() += 1;
        }
        let (rows, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(_, json)| is_row(json, &uses));
        let stems: Vec<String> = rows.iter().map(|(path, _)| stem(path)).collect();
        let entries: Vec<(&str, &Json)> =
            stems.iter().map(String::as_str).zip(rows.iter().map(|it| it.1)).collect();
        match &stems[..] {
            [] => {}
            // Such as the settings beside the tables.
            [only] if !others.is_empty() => add(&mut found, only.clone(), finding::filed(&entries)),
            _ => add(&mut found, folder.map(stem).unwrap_or_default(), finding::filed(&entries)),
        }
        for (path, json) in others {
            let Found { tables, values, .. } = finding::find(json, false);
            tableless.extend(tables.is_empty().then_some(path));
            let is_alone = tables.len() == 1;
            for (title, rows) in tables {
                add(&mut found, if is_alone { stem(path) } else { title }, rows);
            }
            found.skipped.extend(values.into_iter().map(|(title, _)| format!("{}.{title}", stem(path))));
        }
    }
    (found, tableless)
}

/// `uses` counts the files of its folder that have each field.
fn is_row(json: &Json, uses: &HashMap<&str, usize>) -> bool {
    let Some(fields) = json.as_object() else { return false };
    let is_data = |field: &str| !ABOUT_THE_FILE.contains(&field.to_lowercase().trim_matches(['$', '_']));
    let data = || fields.iter().filter(|(field, _)| is_data(field));
    let is_table = |value: &Json| value.get(0).is_some_and(Json::is_object);
    let shared = data().filter(|(field, _)| uses[field.as_str()] > 1).count();
    data().any(|(_, value)| is_single(value))
        || (2 * shared > data().count() && !data().all(|(_, value)| is_table(value)))
}

/// Records of one name from several files are one table.
fn add<'a>(found: &mut Found<'a>, title: String, rows: Rows<'a>) {
    match (found.tables.iter_mut().find(|(it, _)| *it == title), rows) {
        (
            Some((_, Rows::Records { key, records, skipped })),
            Rows::Records { key: other, records: more, skipped: also },
        ) if *key == other => {
            records.extend(more);
            *skipped += also;
        }
        (_, rows) => found.tables.push((title, rows)),
    }
}
