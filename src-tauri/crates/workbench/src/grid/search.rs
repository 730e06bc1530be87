//! Find and replace.

use std::borrow::Cow;

use prumo_model::{Entry, Id};
use prumo_present::show::require;
use regex::{NoExpand, Regex, RegexBuilder};

use super::{NewCell, readers, store};
use crate::api::{CellAt, Edited, Failure, FindCells, FoundCells};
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
        let state = self.state()?;
        let ((table, layout), pattern) = (self.views.layout(&state, &find.view)?, pattern(&find)?);
        let readers = readers(&state.project, table, &find.columns, self.typing())?;
        let mut found = FoundCells { count: 0, cells: Vec::new() };
        for (line, row) in layout.rows(0..u32::MAX).take_while(|_| !find.text.is_empty()) {
            for reader in readers.iter().filter(|reader| pattern.is_match(&reader.text(row))) {
                found.count += 1;
                found.cells.extend((found.cells.len() < CELLS_LISTED).then(|| CellAt {
                    line,
                    row: row.id.to_string(),
                    column: reader.column.id.to_string(),
                }));
            }
        }
        Ok(found)
    }

    /// Replaces within what was typed, in every match or in `only` one. Computed cells are left alone.
    pub fn replace_cells(
        &self,
        find: FindCells,
        replacement: String,
        only: Option<CellAt>,
    ) -> Answer<Edited> {
        let (seen, pattern) = (self.views.seen(&*self.state()?, &find.view, None)?, pattern(&find)?);
        let (rows, columns): (Vec<Id>, _) = match only {
            Some(cell) => (vec![cell.row.parse()?], vec![cell.column]),
            None => (seen.rows(0..u32::MAX).map(|(_, row)| row.id).collect(), find.columns),
        };
        self.edit(|draft| {
            let project = draft.base();
            let table = require(&find.view.table, |id| project.table(id))?;
            let mut cells: Vec<NewCell> = Vec::new();
            for reader in
                readers(project, table, &columns, self.typing())?.iter().filter(|_| !find.text.is_empty())
            {
                let rows = rows.iter().filter_map(|id| table.row(*id));
                for row in rows.filter(|row| *reader.typed(row) != Entry::Blank) {
                    if let Cow::Owned(text) = pattern.replace_all(&reader.text(row), NoExpand(&replacement)) {
                        let entry = project.read_cell(reader.column, &text, self.typing());
                        cells.push((row.id, reader.column.id, entry));
                    }
                }
            }
            store(draft, "Replace in", table, &cells)
        })
    }
}
