use prumo_workbench::api::{self, DecimalMark, ImportedItem};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use crate::arguments::{Decimal, Import};
use crate::{Ending, output};

pub fn run(workbench: &Workbench, import: Import, as_json: bool) -> Answer<Ending> {
    let Import { source: path, name, decimal, legacy, dry_run, .. } = import;
    let decimal = decimal.map(|decimal| match decimal {
        Decimal::Point => DecimalMark::Point,
        Decimal::Comma => DecimalMark::Comma,
    });
    let imported = workbench.import(api::Import { path, name, decimal, legacy, dry_run })?;
    imported.notes.iter().for_each(|note| output::say(&format!("note: {note}")));
    if as_json {
        let item = |it: &ImportedItem| {
            json!({
                "name": it.name, "kind": it.kind, "new": it.is_new, "new_columns": it.new_columns,
                "added": it.added, "changed": it.changed, "unchanged": it.unchanged,
            })
        };
        output::json(
            &json!({ "items": imported.items.iter().map(item).collect::<Value>(), "notes": imported.notes }),
        )?;
    } else {
        let row = |it: &ImportedItem| {
            [
                it.name.clone(),
                it.added.to_string(),
                it.changed.to_string(),
                it.unchanged.to_string(),
                it.new_columns.join(", "),
            ]
        };
        output::table(
            ["Name", "Added", "Changed", "Unchanged", "New columns"],
            imported.items.iter().map(row),
        )?;
    }
    if dry_run {
        output::say("This was a dry run: nothing was stored.");
    }
    Ok(Ending::Done)
}
