//! Find and replace.

use prumo_model::Entry;
use regex::{NoExpand, Regex, RegexBuilder};

use super::{NewCell, readers};
use crate::api::{CellAt, Edited, Failure, FindCells, FoundCells, ReplaceCells};
use crate::{Answer, Workbench};

const CELLS_LISTED: usize = 5000;

fn pattern(FindCells { text, match_case, whole_cell, .. }: &FindCells) -> Answer<Regex> {
    let pattern = if *whole_cell { format!("^{}$", regex::escape(text)) } else { regex::escape(text) };
    RegexBuilder::new(&pattern)
        .case_insensitive(!match_case)
        .build()
        .map_err(|_| Failure::invalid("This text is too long to look for."))
}

impl Workbench {
    pub fn find_cells(&self, find: FindCells) -> Answer<FoundCells> {
        let snapshot = self.snapshot()?;
        let ((table, layout), pattern) = (snapshot.layout(&find.view)?, pattern(&find)?);
        let readers = readers(&snapshot, table, &find.columns, self.typing())?;
        let mut found = FoundCells { count: 0, cells: Vec::new() };
        for (line, row) in layout.rows(table, 0..u32::MAX).take_while(|_| !find.text.is_empty()) {
            for reader in readers.iter().filter(|reader| pattern.is_match(&reader.text(row))) {
                found.count += 1;
                found.cells.extend(
                    (found.cells.len() < CELLS_LISTED)
                        .then(|| CellAt { line, column: reader.column.id.to_string() }),
                );
            }
        }
        Ok(found)
    }

    pub fn replace_cells(&self, ReplaceCells { find, replacement, only }: ReplaceCells) -> Answer<Edited> {
        let snapshot = self.snapshot()?;
        let ((table, layout), pattern) = (snapshot.layout(&find.view)?, pattern(&find)?);
        let (lines, columns) = only.map_or((0..u32::MAX, find.columns.clone()), |it| {
            (it.line..it.line.saturating_add(1), vec![it.column])
        });
        let mut cells: Vec<NewCell> = Vec::new();
        for reader in
            readers(&snapshot, table, &columns, self.typing())?.iter().filter(|_| !find.text.is_empty())
        {
            for (_, row) in
                layout.rows(table, lines.clone()).filter(|(_, row)| *reader.typed(row) != Entry::Blank)
            {
                if let std::borrow::Cow::Owned(text) =
                    pattern.replace_all(&reader.text(row), NoExpand(&replacement))
                {
                    cells.push((
                        row.id,
                        reader.column.id,
                        snapshot.project.read_cell(reader.column, &text, self.typing()),
                    ));
                }
            }
        }
        self.store_cells("Replace in", table, &cells)
    }
}
