//! Continuation rows: blank in all of their parent's columns, they add child rows to the row above.

use prumo_formula::Arithmetic;
use prumo_model::DecimalMark;

use super::header::is_total;
use super::{Frame, Heading};
use crate::sheet::{Cell, Form, Line};
use crate::table::promises_key;
use crate::{ImportError, limits};

pub(crate) struct Children<'a> {
    /// Its lines keep the numbers that they have in the file.
    pub frame: Frame<'a>,
    /// For each line, the index of its parent's line.
    pub parents: Vec<usize>,
}

/// The columns that continuation rows fill, if the frame has such rows.
pub(crate) fn continued_columns(Frame { headings, lines, .. }: &Frame<'_>) -> Option<Vec<usize>> {
    let is_filled = |line: &Line<'_>, index: usize| !line.cell(index).is_blank();
    let first = (0..headings.len()).find(|index| lines.iter().any(|line| is_filled(line, *index)))?;
    let (parents, continuing): (Vec<_>, Vec<_>) = lines.iter().partition(|line| is_filled(line, first));
    let (columns, others): (Vec<usize>, Vec<usize>) =
        (first..headings.len()).partition(|index| continuing.iter().any(|line| is_filled(line, *index)));
    let (&start, &end) = (columns.first()?, columns.last()?);
    let is_usual =
        |index: &usize| 2 * parents.iter().filter(|line| is_filled(line, *index)).count() > parents.len();
    let own: Vec<usize> = others.into_iter().filter(is_usual).collect();
    let has_key = |indexes: &[usize]| indexes.iter().any(|it| promises_key(&headings[*it].text));

    // A continuation row is like the part of the row above that it stands under.
    let continues = |pair: &[Line<'_>]| {
        let (above, cell) = (pair[0].cell(start), pair[1].cell(start));
        !above.is_blank() && above.is_number() == cell.is_number() && !pair[1].filled().any(is_total)
    };
    let starts: Vec<usize> = (1..lines.len())
        .filter(|at| is_filled(&lines[at - 1], first) && !is_filled(&lines[*at], first))
        .collect();
    let is_alike = is_filled(&lines[0], first) && starts.iter().all(|at| continues(&lines[at - 1..=*at]));
    // Where only the first column is blank, it may be a group's name, or a key that was forgotten.
    let is_plain = own.iter().filter(|it| **it < start).count() > 1 && (has_key(&own) || !has_key(&columns));
    let is_habit =
        has_key(&own) && !has_key(&columns) && starts.len() > 1 && 3 * continuing.len() >= lines.len();
    let is_one_block = !own.iter().any(|it| (start..end).contains(it));
    (is_alike && is_one_block && (is_plain || is_habit) && !is_summary(lines, *starts.first()?, start))
        .then_some(columns)
}

/// Whether a line of numbers is a sum of those above, or else is all that follows them.
fn is_summary(lines: &[Line<'_>], at: usize, column: usize) -> bool {
    let number = |line: &Line<'_>| {
        [DecimalMark::Point, DecimalMark::Comma].iter().find_map(|it| line.cell(column).number(*it))
    };
    let is_sum = number(&lines[at])
        .is_some_and(|it| Arithmetic::Paper.equal(it, lines[..at].iter().filter_map(number).sum()));
    at > 1 && lines[at].filled().all(Cell::is_number) && (is_sum || at + 1 == lines.len())
}

/// Takes some columns out, as child rows. A line with nothing in the other columns belongs to the line above.
pub(crate) fn split_children<'a>(mut frame: Frame<'a>, columns: &[usize]) -> (Frame<'a>, Children<'a>) {
    // The parents' columns keep their places, so that a caller can still find them in the sheet.
    let headings = columns.iter().map(|index| std::mem::take(&mut frame.headings[*index])).collect();
    let (mut lines, mut parents) = (Vec::new(), Vec::new());
    for mut line in std::mem::take(&mut frame.lines) {
        let cells =
            columns.iter().map(|index| line.cells.get_mut(*index).map(std::mem::take).unwrap_or_default());
        let child = Line { cells: cells.collect(), number: line.number };
        if line.width() > 0 || frame.lines.is_empty() {
            frame.lines.push(line);
        }
        if child.width() > 0 {
            lines.push(child);
            parents.push(frame.lines.len() - 1);
        }
    }
    let children = Children { frame: Frame { headings, lines, ..frame }, parents };
    (frame, children)
}

impl<'a> Children<'a> {
    /// With a first column that names each line's parent. `keys` are those of the parents' lines.
    pub fn linked(mut self, heading: String, keys: &[String]) -> Result<Frame<'a>, ImportError> {
        limits::UNPACKED.check(self.parents.iter().map(|it| keys[*it].len()).sum())?;
        self.frame.headings.insert(0, Heading::from(heading));
        for (line, parent) in self.frame.lines.iter_mut().zip(self.parents) {
            line.cells.insert(0, Cell::new(keys[parent].clone(), Form::Text));
        }
        Ok(self.frame)
    }
}
