//! What an import would overwrite, old beside new.

use prumo_merge::{ChangeKind, TypedChange, changes, row_text};
use prumo_model::{Entry, Id, Kind, Project, Typing};
use prumo_words::shorten;

use crate::api::{ImportChange, ImportChanges};

const MOST_LISTED: usize = 10_000;
const LONGEST_VALUE: usize = 300;

pub(super) fn between(old: &Project, new: &Project, typing: Typing) -> ImportChanges {
    let mut found = changes(old, new);
    found.retain(|it| match it.kind {
        ChangeKind::Changed if it.of == Kind::Column => it.field.as_deref() == Some("formula"),
        ChangeKind::Renamed => true,
        ChangeKind::Changed => matches!(it.of, Kind::Row | Kind::Curve | Kind::Constant),
        kind => kind == ChangeKind::Removed && it.of == Kind::Row,
    });
    let describe = |change: &TypedChange| {
        // In the user's own decimal mark, as the grid shows it.
        let text = |project: &Project, row: Option<Id>, stored: &str| {
            let cell = || {
                let table = project.table_of(row?)?;
                let column = table.column(change.field.as_ref()?.parse().ok()?)?;
                Some(match (table.entry(table.row(row?)?, column.id), &column.formula) {
                    (Entry::Blank, Some(formula)) => format!("={}", formula.text),
                    (entry, _) => column.column_type.text(entry, typing),
                })
            };
            shorten(cell().as_deref().unwrap_or(stored), LONGEST_VALUE)
        };
        let row = change.old_id;
        let (old, new) = match row.filter(|_| change.kind == ChangeKind::Removed) {
            Some(row) => (shorten(&row_text(old, row), LONGEST_VALUE), None),
            None => (text(old, row, &change.old.text), Some(text(new, change.new_id, &change.new.text))),
        };
        ImportChange { place: change.place.label.clone(), old, new }
    };
    ImportChanges {
        listed: found.iter().take(MOST_LISTED).map(describe).collect(),
        count: found.len() as u32,
    }
}
