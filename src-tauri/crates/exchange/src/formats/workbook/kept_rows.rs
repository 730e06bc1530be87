//! Rows that the workbook lacks stay in their tables, and so count in the totals.

use std::collections::HashSet;

use prumo_model::{Content, Id, Project};
use prumo_words::{MOST_NAMED, counted, listed, shorten};

use super::checking::agree;
use super::homes::{Home, Homes};
use super::translate::Translations;
use crate::Notes;

/// Names the values that would be other without those rows.
pub(super) fn note(content: &Content, homes: &Homes, translations: &Translations, notes: &mut Notes) {
    let placed: HashSet<Id> = homes.tables.iter().flat_map(|it| &it.rows).map(|it| it.id).collect();
    let rows = homes.tables.iter().filter_map(|it| content.table(it.id)).flat_map(|it| it.rows());
    let (ids, keys): (Vec<Id>, Vec<&str>) =
        rows.filter(|it| !placed.contains(&it.id)).map(|it| (it.id, it.key.as_str())).unzip();
    if ids.is_empty() || translations.is_empty() {
        return;
    }
    let with = Project::new(content.clone());
    let mut draft = with.draft();
    let Ok(without) = draft.remove_all(&ids).map(|()| draft.finish().project) else { return };
    let value = |project: &Project, home: Home| match home {
        Home::Constant(_) => project.value_of(homes.owner(home)).ok(),
        Home::Cell { table, row, .. } => {
            let (table, row) = (project.table(homes.tables[table].id)?, homes.tables[table].rows[row].id);
            project.cells(table, homes.owner(home))(table.row(row)?).ok()
        }
    };
    // From the end, so that the example is a constant if there is one.
    let values =
        translations.keys().rev().filter_map(|&it| Some((it, value(&with, it)?, value(&without, it)?)));
    let mut others = values.filter(|(_, ours, theirs)| !agree(ours, theirs));
    let Some((home, ours, theirs)) = others.next() else { return };
    let ((id, field), count) = (homes.slot(home), counted(1 + others.count(), "value"));
    let [ours, theirs] = [ours.words(&with), theirs.words(&without)].map(|it| shorten(&it, 40));
    notes.offer(
        "--remove-missing",
        format!(
            "The rows that were kept ({}) make {count} differ from the workbook's: {} is {ours}, and would be {theirs}. \
             You can remove such rows.",
            listed(&keys, MOST_NAMED),
            content.reference(id, &field),
        ),
    );
}
