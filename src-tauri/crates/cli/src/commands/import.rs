use std::path::{Path, PathBuf};

use prumo_workbench::api::{self, DecimalMark, Failure, ImportChange, ImportType, ImportedItem};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::arguments::{Decimal, Import};
use crate::{Ending, output};

fn separator(text: &str) -> Answer<char> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().map_err(|_| Failure::invalid("--separator takes one sign, such as ';', or tab.")),
    }
}

fn column_type(text: &str) -> Answer<ImportType> {
    let (column, wanted) = text
        .rsplit_once('=')
        .ok_or_else(|| Failure::invalid("--type takes COLUMN=TYPE, such as hp=whole."))?;
    let column_type = serde_json::from_value(json!((wanted != "skip").then_some(wanted)));
    let column_type =
        column_type.map_err(|error| Failure::invalid(format!("--type {text}: {error}, or `skip`.")))?;
    Ok(ImportType { column: column.to_owned(), column_type })
}

fn request(import: Import) -> Answer<api::Import> {
    let Import {
        source: path,
        name,
        sheet,
        range,
        header_row,
        encoding,
        transposed,
        remove_missing,
        legacy,
        dry_run,
        ..
    } = import;
    Ok(api::Import {
        path,
        name,
        sheet,
        range,
        header_row,
        encoding,
        transposed,
        remove_missing,
        legacy,
        dry_run,
        blocks: None,
        maps_cells: import.map.is_some(),
        played_on: import.played_on,
        key: import.key.map(|key| if key == ["none"] { Vec::new() } else { key }),
        separator: import.separator.as_deref().map(separator).transpose()?,
        decimal: import.decimal.map(|decimal| match decimal {
            Decimal::Point => DecimalMark::Point,
            Decimal::Comma => DecimalMark::Comma,
        }),
        day_first: import.dates.map(|order| order == "day-first"),
        shape: serde_json::from_value(json!(import.shape)).map_err(Failure::invalid)?,
        types: import.types.iter().map(|text| column_type(text)).collect::<Answer<_>>()?,
    })
}

/// It is opened before the import, so that a path which cannot be written changes nothing.
struct MapFile {
    path: PathBuf,
    file: NamedTempFile,
}

impl MapFile {
    fn new(path: &Path, import: &Import) -> Answer<Self> {
        let is_json =
            |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).is_ok_and(|it| it["cells"].is_object());
        let is_map = || {
            path.metadata()
                .is_ok_and(|it| it.is_file() && (it.len() == 0 || std::fs::read(path).is_ok_and(is_json)))
        };
        if path.exists() && (!is_map() || path == Path::new(&import.source)) {
            return Err(Failure::invalid("--map would replace a file that is no map. Name another.")
                .within(path.display()));
        }
        let file =
            NamedTempFile::new_in(path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")));
        Ok(Self {
            path: path.to_owned(),
            file: file.map_err(|error| Failure::invalid(error.kind()).within(path.display()))?,
        })
    }

    fn write(self, map: &Value) -> Answer<()> {
        let written = std::fs::write(self.file.path(), format!("{map:#}\n"))
            .and_then(|()| Ok(self.file.persist(&self.path)?));
        written.map(drop).map_err(|error| Failure::invalid(error).within(self.path.display()))
    }
}

pub fn run(workbench: &Workbench, import: Import, as_json: bool) -> Answer<Ending> {
    let (dry_run, map) =
        (import.dry_run, import.map.as_deref().map(|path| MapFile::new(path, &import)).transpose()?);
    let imported = workbench.import(request(import)?)?;
    map.map_or(Ok(()), |file| file.write(&json!(imported.map.clone().unwrap_or_default())))?;
    imported.notes.iter().for_each(|note| output::say(&format!("note: {note}")));
    if as_json {
        let item = |it: &ImportedItem| {
            json!({
                "name": it.name, "kind": it.kind, "new": it.is_new, "new_columns": it.new_columns,
                "added": it.added, "changed": it.changed, "unchanged": it.unchanged, "removed": it.removed,
            })
        };
        let mut answer =
            json!({ "items": imported.items.iter().map(item).collect::<Value>(), "notes": imported.notes });
        if dry_run {
            answer["changes"] = json!(imported.changes.listed);
        }
        output::json(&answer)?;
    } else {
        let row = |it: &ImportedItem| {
            [
                it.name.clone(),
                it.added.to_string(),
                it.changed.to_string(),
                it.unchanged.to_string(),
                it.removed.to_string(),
                it.new_columns.join(", "),
            ]
        };
        output::table(
            ["Name", "Added", "Changed", "Unchanged", "Removed", "New columns"],
            imported.items.iter().map(row),
        )?;
        if !imported.changes.listed.is_empty() {
            let row = |it: &ImportChange| {
                [it.place.clone(), it.old.clone(), it.new.clone().unwrap_or_else(|| "(removed)".to_owned())]
            };
            output::table(["Changes", "Old", "New"], imported.changes.listed.iter().map(row))?;
        }
    }
    if imported.changes.count as usize > imported.changes.listed.len() {
        let (listed, count) = (imported.changes.listed.len(), imported.changes.count);
        output::say(&format!("These are the first {listed} of {count} changes."));
    }
    if dry_run {
        output::say("This was a dry run: nothing was stored.");
    }
    Ok(Ending::Done)
}
