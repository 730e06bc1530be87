//! Carries a column's new name into formulas that reach it through a row of unknown table, as a rule's `unit.hp` does.
//!
//! No id stands behind such a name, so it is rewritten only when it can have meant nothing else.

use prumo_formula::{name, rename_loose_members};

use crate::catalog::Catalog;
use crate::names::Directory;
use crate::{Content, Edit, Formula, Kind, Table};

/// Takes linked content with its catalog, adds the edits that it makes, and returns the catalog after them.
pub(super) fn follow_columns(
    before: &Content,
    content: &mut Content,
    catalog: Catalog,
    edits: &mut Vec<Edit>,
) -> Catalog {
    let renames_column = |edit: &Edit| matches!(edit, Edit::Set { id, field, .. } if field == "name" && content.kind_of(*id) == Ok(Kind::Column));
    if !edits.iter().any(renames_column) {
        return catalog;
    }
    let names = Directory { content, catalog: &catalog };
    let mut updates = Vec::new();
    for (id, field, formula) in content.formulas() {
        let context = catalog.context(content, Some(id));
        let text =
            rename_loose_members(&formula.text, context, &names, |old| successor(before, content, old));
        if text != formula.text {
            let new = serde_json::json!(Formula { text, uses: formula.uses.clone() });
            updates.push(Edit::Set { id, field: field.to_owned(), old: serde_json::json!(formula), new });
        }
    }
    if updates.is_empty() {
        return catalog;
    }
    edits.extend(updates.into_iter().filter(|edit| content.apply(edit).is_ok()));
    Catalog::build(content, &catalog)
}

/// The one new name of all the columns that were called `old`.
fn successor(before: &Content, after: &Content, old: &str) -> Option<String> {
    let columns = before.tables().filter_map(|table| table.column_named(old));
    let mut names = columns.filter_map(|column| after.name_of(column.id));
    let new = names.next().filter(|new| !name::same(new, old))?;
    let is_row = |table: &Table| table.row_keyed(old).is_some();
    let is_setting = before.curves().any(|curve| curve.setting_field(old).is_some());
    (names.all(|other| name::same(other, new)) && !is_setting && !before.tables().any(is_row))
        .then(|| new.to_owned())
}
