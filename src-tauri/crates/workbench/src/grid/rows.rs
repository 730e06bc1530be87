//! Inserting, copying, deleting and moving rows.

use std::collections::HashSet;

use prumo_model::{Gap, Id, Table, TableRow};
use prumo_present::show::{self, require};
use prumo_words::counted;

use super::still_there;
use crate::api::{Edited, Failure, Place, Selection, View};
use crate::editing::{Done, removal_label};
use crate::tables::Layout;
use crate::{Answer, Workbench};

const MOST_AT_ONCE: u32 = 100_000;

/// The first row that the user saw from a line on.
fn row_from<'a>(table: &'a Table, seen: &Layout, line: Option<u32>) -> Answer<Option<&'a TableRow>> {
    let row = line.and_then(|line| seen.rows(line..u32::MAX).next());
    row.map(|(_, row)| still_there(table, row)).transpose()
}

/// The gap in the table just above a row, or without one the last.
pub(super) fn gap_above(table: &Table, row: Option<&TableRow>) -> Gap {
    let Some(row) = row else { return Gap::Last };
    table
        .index_of(row)
        .checked_sub(1)
        .and_then(|above| table.row_at(above))
        .map_or(Gap::First, |above| Gap::After(above.id))
}

impl Workbench {
    /// Above the view's line `before`, or after the last one. `revision` is as a selection's.
    pub fn insert_rows(
        &self,
        view: View,
        revision: Option<u32>,
        before: Option<u32>,
        count: u32,
    ) -> Answer<Edited> {
        if !(1..=MOST_AT_ONCE).contains(&count) {
            return Err(Failure::invalid("From 1 to 100,000 rows can be added at once."));
        }
        let seen = self.views.seen(&*self.state()?, &view, revision)?;
        let parent = view.parent.as_deref().map(str::parse).transpose()?;
        self.edit(|draft| {
            let table = require(&view.table, |id| draft.base().table(id))?;
            let below = row_from(table, &seen, before)?;
            let rows = draft.add_rows(table.id, gap_above(table, below), count as usize, parent)?;
            if let Some(below) = below {
                self.views.insert(&view, &rows, below.id, false);
            }
            Ok(Done {
                created: rows.first().copied(),
                ..Done::labelled(format!("Add {} to {}", counted(rows.len(), "row"), table.name))
            })
        })
    }

    pub fn duplicate_rows(&self, selection: Selection) -> Answer<Edited> {
        self.edit_block(&selection, |draft, block| {
            let rows = block.row_ids();
            let copies =
                draft.duplicate_rows(&rows, rows.last().map_or(Gap::Last, |last| Gap::After(*last)))?;
            if let Some(last) = rows.last() {
                self.views.insert(&selection.view, &copies, *last, true);
            }
            let label = format!("Duplicate {} of {}", counted(rows.len(), "row"), block.table.name);
            Ok(Done { created: copies.first().copied(), ..Done::labelled(label) })
        })
    }

    pub(crate) fn rows_used_by(&self, selection: Selection) -> Answer<Vec<Place>> {
        self.read_block(&selection, |block| {
            let rows: HashSet<Id> = block.row_ids().into_iter().collect();
            let mut users = block.project.users_of_any(&rows);
            users.retain(|user| user.row.is_none_or(|row| !rows.contains(&row)));
            Ok(show::places(block.project, users))
        })
    }

    pub fn remove_rows(&self, selection: Selection) -> Answer<Edited> {
        self.edit_block(&selection, |draft, block| {
            let rows = block.row_ids();
            let label = removal_label(draft.content(), &rows);
            draft.remove_all(&rows)?;
            Ok(Done::labelled(label))
        })
    }

    /// Refused while the view is sorted or grouped.
    pub fn move_rows(&self, selection: Selection, before: Option<u32>) -> Answer<Edited> {
        if !selection.view.sort.is_empty() || selection.view.group_by.is_some() {
            return Err(Failure::invalid(
                "Rows cannot be moved while they are sorted or grouped. Clear the sort first.",
            ));
        }
        self.edit_block(&selection, |draft, block| {
            let below = row_from(block.table, block.seen, before)?;
            draft.move_to(&block.row_ids(), gap_above(block.table, below))?;
            Ok(Done::labelled(format!("Move {} of {}", counted(block.rows.len(), "row"), block.table.name)))
        })
    }
}
