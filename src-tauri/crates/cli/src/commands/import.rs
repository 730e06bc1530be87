use prumo_workbench::api::{self, DecimalMark, Failure, ImportChange, ImportType, ImportedItem};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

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

pub fn run(workbench: &Workbench, import: Import, as_json: bool) -> Answer<Ending> {
    let dry_run = import.dry_run;
    let imported = workbench.import(request(import)?)?;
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
