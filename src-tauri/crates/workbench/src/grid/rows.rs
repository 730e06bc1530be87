//! Inserting, copying, deleting and moving rows.

use std::collections::HashSet;

use prumo_model::{Gap, Id, Table};

use super::Block;
use crate::api::{Edited, Failure, InsertRows, MoveRows, Place, Selection};
use crate::editing::{Done, removal_label};
use crate::show::{self, counted};
use crate::tables::Layout;
use crate::{Answer, Workbench};

const MOST_AT_ONCE: u32 = 100_000;

/// The gap in the table that lies just above a line's row.
fn gap(table: &Table, layout: &Layout, before: Option<u32>) -> Gap {
    let Some((_, row)) = before.and_then(|line| layout.rows(table, line..u32::MAX).next()) else {
        return Gap::Last;
    };
    table
        .index_of(row)
        .checked_sub(1)
        .and_then(|above| table.row_at(above))
        .map_or(Gap::First, |above| Gap::After(above.id))
}

impl Workbench {
    pub fn insert_rows(&self, InsertRows { view, before, count }: InsertRows) -> Answer<Edited> {
        if !(1..=MOST_AT_ONCE).contains(&count) {
            return Err(Failure::invalid("From 1 to 100,000 rows can be added at once."));
        }
        let snapshot = self.snapshot()?;
        let (table, layout) = snapshot.layout(&view)?;
        let parent = view.parent.as_deref().map(str::parse).transpose()?;
        self.edit(|draft| {
            let rows = draft.add_rows(table.id, gap(table, &layout, before), count as usize, parent)?;
            Ok(Done {
                created: rows.first().copied(),
                ..Done::labelled(format!("Add {} to {}", counted(rows.len(), "row"), table.name))
            })
        })
    }

    pub fn duplicate_rows(&self, selection: Selection) -> Answer<Edited> {
        let snapshot = self.snapshot()?;
        let block = Block::of(&snapshot, &selection, self.typing())?;
        let rows = block.row_ids();
        self.edit(|draft| {
            let copies =
                draft.duplicate_rows(&rows, rows.last().map_or(Gap::Last, |last| Gap::After(*last)))?;
            let label = format!("Duplicate {} of {}", counted(rows.len(), "row"), block.table.name);
            Ok(Done { created: copies.first().copied(), ..Done::labelled(label) })
        })
    }

    pub(crate) fn rows_used_by(&self, selection: Selection) -> Answer<Vec<Place>> {
        let snapshot = self.snapshot()?;
        let rows: HashSet<Id> =
            Block::of(&snapshot, &selection, self.typing())?.row_ids().into_iter().collect();
        let mut users = snapshot.project.users_of_any(&rows);
        users.retain(|user| user.row.is_none_or(|row| !rows.contains(&row)));
        Ok(show::places(&snapshot.project, users))
    }

    pub fn remove_rows(&self, selection: Selection) -> Answer<Edited> {
        let rows = Block::of(&*self.snapshot()?, &selection, self.typing())?.row_ids();
        self.edit(|draft| {
            let label = removal_label(draft.content(), &rows);
            draft.remove_all(&rows)?;
            Ok(Done::labelled(label))
        })
    }

    pub fn move_rows(&self, MoveRows { selection, before }: MoveRows) -> Answer<Edited> {
        if !selection.view.sort.is_empty() || selection.view.group_by.is_some() {
            return Err(Failure::invalid(
                "Rows cannot be moved while they are sorted or grouped. Clear the sort first.",
            ));
        }
        let snapshot = self.snapshot()?;
        let block = Block::of(&snapshot, &selection, self.typing())?;
        self.edit(|draft| {
            draft.move_to(&block.row_ids(), gap(block.table, &block.layout, before))?;
            Ok(Done::labelled(format!("Move {} of {}", counted(block.rows.len(), "row"), block.table.name)))
        })
    }
}
