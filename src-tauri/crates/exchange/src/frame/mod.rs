//! From a sheet to a frame: the one table in it, the right way round, with its headings set apart.

mod comments;
mod continuation;
mod header;
pub(crate) mod luban;
mod turning;
pub(crate) mod types;

use prumo_model::ColumnType;

pub(crate) use comments::{are_numbered, is_comment, is_commented_out, is_hash_and_number};
pub(crate) use continuation::{Children, continued_columns, split_children};
pub(crate) use header::is_total;
pub(crate) use luban::{is_marked, is_turned};
pub(crate) use types::is_row_of_types;

use crate::file::ImportFile;
use crate::sheet::{Area, Line, Sheet};
use crate::{ImportError, ImportOptions, Notes, Shape, limits};

pub(crate) struct Frame<'a> {
    pub headings: Vec<Heading>,
    pub lines: Vec<Line<'a>>,
    pub favours_point: bool,
    /// What a line's number counts: lines, rows, columns or items.
    pub unit: &'static str,
}

#[derive(Default)]
pub(crate) struct Heading {
    /// It may be empty.
    pub text: String,
    /// The type that the file states.
    pub declared: Option<ColumnType>,
    pub note: String,
}

impl From<String> for Heading {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub(crate) fn of<'a>(
    mut sheet: Sheet<'a>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    notes: &mut Notes,
) -> Result<Frame<'a>, ImportError> {
    let area = options.area()?;
    if let Some(area) = area {
        crop(&mut sheet, area)?;
    }
    let mut unit = if sheet.is_grid { "row" } else { "line" };
    let left = area.map_or(0, |area| area.left);
    let says_turned = options.header_row.is_none() && luban::is_turned(&sheet.lines);
    if says_turned || options.transposed {
        let turn = if says_turned { luban::turn } else { turning::transpose };
        (sheet.lines, sheet.merged, unit) = (turn(sheet.lines, left)?, Vec::new(), "column");
    }
    let is_luban = options.header_row.is_none() && luban::is_marked(&sheet.lines);
    // A curve's lone column of numbers starts with its first level.
    let is_bare_curve = options.shape.is_some_and(|it| it != Shape::Table)
        && sheet.lines.iter().all(|line| line.width() == 1 && line.has_numbers());
    let chosen = options.header_row.or(is_bare_curve.then_some(0));
    let (header_row, headings) = match is_luban {
        true => luban::split(&mut sheet.lines, notes)?,
        false => header::split(&mut sheet, chosen, unit, notes)?,
    };
    source.interpretation().header_row = Some(header_row);
    limits::COLUMNS.check(headings.len())?;
    limits::ROWS.check(sheet.lines.len())?;
    limits::CELLS.check(headings.len() * sheet.lines.len())?;

    let frame = Frame { headings, lines: sheet.lines, favours_point: sheet.favours_point, unit };
    if !says_turned && !options.transposed && turning::looks_transposed(&frame) {
        notes.offer("--transposed", "It looks as if each column is an item. If so, swap rows and columns.");
    }
    Ok(frame)
}

fn crop(sheet: &mut Sheet<'_>, area: Area) -> Result<(), ImportError> {
    sheet.lines.retain_mut(|line| {
        line.cells.truncate(area.right + 1);
        line.cells.drain(..area.left.min(line.cells.len()));
        (area.top..=area.bottom).contains(&line.number) && line.width() > 0
    });
    if sheet.lines.is_empty() {
        return Err(ImportError::BadOption("That range of cells is empty.".to_owned()));
    }
    Ok(())
}
