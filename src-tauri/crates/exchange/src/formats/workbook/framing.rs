//! From a block to the frame of its table, with section titles and totals taken out of the rows.

use prumo_formula::name;
use prumo_model::Table;

use super::book::{Address, Book};
use super::homes::{address, spans};
use super::layout::{BlockShape, has_headings};
use super::plan::Planned;
use crate::file::ImportFile;
use crate::frame::{self, Frame, Heading};
use crate::sheet::{Area, Cell, Form, Line, Sheet, column_letters};
use crate::{ImportError, ImportOptions, Notes, limits};

/// With fewer values than this, a line that is no row becomes constants.
const FEWEST_FOR_TABLE: usize = 4;

/// A frame that knows where its cells are.
pub(super) struct Framed<'a> {
    pub frame: Frame<'a>,
    pub sheet: usize,
    pub is_across: bool,
    /// For each heading, its place along the sheet's lines. A column that the sheet does not have has none.
    pub positions: Vec<Option<usize>>,
}

pub(super) struct Frames<'a> {
    pub rows: Framed<'a>,
    /// Lines that are no rows but have many values, such as totals, each kind under its name.
    pub extras: Vec<(&'static str, Framed<'a>)>,
    /// The values on all lines that are no rows, each with its label if its line and its heading give one.
    pub loose: Vec<(Address, Option<String>)>,
}

impl Framed<'_> {
    /// Frames count columns from 1, as messages do.
    pub fn line(&self, line: &Line<'_>) -> usize {
        line.number - usize::from(self.is_across)
    }

    pub fn address(&self, line: &Line<'_>, index: usize) -> Option<Address> {
        Some(address(self.sheet, self.is_across, self.line(line), (*self.positions.get(index)?)?))
    }

    /// A line's cells that are not words, or that have a formula.
    fn values<'b>(&'b self, book: &'b Book, line: &'b Line<'_>) -> impl Iterator<Item = (usize, Address)> {
        let cells = (0..line.cells.len()).filter_map(move |index| Some((index, self.address(line, index)?)));
        let is_value =
            |at: Address| book.cell(at).is_some_and(|it| !it.is_placeholder()) && book.words(at).is_none();
        cells.filter(move |(_, at)| book.formula(*at).is_some() || is_value(*at))
    }
}

pub(super) fn frames<'a>(
    book: &'a Book,
    planned: &Planned,
    table: Option<&Table>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    notes: &mut Notes,
) -> Result<Frames<'a>, ImportError> {
    let (block, is_across) = (&planned.block, planned.block.shape == BlockShape::Across);
    let is_marked = frame::is_marked(book.pages[block.sheet].lines_in(block.area));
    // A sheet that says that it runs across is turned by its marks.
    let (mut sheet, positions) = cut_out(book, block.sheet, block.area, is_across && !is_marked)?;
    // A row whose key only looks like a comment, as in an export, is a row all the same.
    let may_be_comment =
        |it: &Line<'_>| frame::is_commented_out(it) || frame::is_hash_and_number(&it.cell(0).text);
    for line in sheet.lines.iter_mut().filter(|it| may_be_comment(it)) {
        if table.is_some_and(|it| it.row_keyed(&line.cell(0).text).is_some()) {
            line.cells[0].form = Form::Text;
        }
    }
    let positions = if is_across && is_marked {
        sheet.lines.iter().map(|it| Some(it.number)).collect()
    } else {
        positions
    };
    let borrowed = block
        .headings
        .filter(|it| it.0 == block.shape && options.header_row.is_none() && options.range.is_none());
    let is_headed = block.shape != BlockShape::Grid
        && borrowed.is_none()
        && (is_across || is_marked || planned.is_main || has_headings(book, block.sheet, block.area));
    // Across, the labels are the first column whatever the next ones hold.
    let labels = sheet.lines.first().map(|it| it.number).filter(|_| is_across && !is_marked);
    let header_row = options.header_row.or((!is_headed).then_some(0)).or(labels);
    let first_lines: Vec<Line> = sheet.lines.iter().take(3).cloned().collect();
    let frame = frame::of(
        sheet,
        source,
        &ImportOptions { range: None, transposed: false, header_row, ..options.clone() },
        notes,
    )?;
    let mut rows = Framed { frame, sheet: block.sheet, is_across, positions };
    rows.positions.resize(rows.frame.headings.len(), None);
    if is_across {
        rows.frame.unit = "column";
    }
    if let Some((_, line)) = borrowed {
        for (heading, position) in rows.frame.headings.iter_mut().zip(&rows.positions) {
            let cell = position.and_then(|it| book.cell(address(block.sheet, is_across, line, it)));
            heading.text = cell.map(|it| name::normalize(&it.text)).unwrap_or_default();
        }
    }
    if !is_marked {
        complete_headings(book, &mut rows, block.shape, is_headed);
    }
    if is_marked || block.shape == BlockShape::Grid {
        return Ok(Frames { rows, extras: Vec::new(), loose: Vec::new() });
    }

    let header_row = source.interpretation().header_row.unwrap_or_default();
    let headings = first_lines.into_iter().filter(|it| it.number <= header_row).collect();
    let is_row = |line: &Line<'_>| table.is_some_and(|it| it.row_keyed(&line.cell(0).text).is_some());
    let others = [
        ("headings", headings),
        ("settings", take_settings(book, &mut rows)),
        ("totals", take_totals(book, &mut rows, is_row)),
    ];
    let (mut extras, mut loose) = (Vec::new(), Vec::new());
    for (kind, mut lines) in others {
        for line in &lines {
            let words = line.cells.iter().take(2).find(|it| !it.is_blank() && !it.is_number());
            let words = words.and_then(|it| it.text.split_whitespace().next());
            let label = |index: usize| {
                let heading = Some(rows.frame.headings.get(index)?.text.as_str())
                    .filter(|it| !it.is_empty() && kind != "headings")?;
                Some(format!("{} {heading}", words.unwrap_or(if kind == "totals" { "total" } else { "" })))
            };
            loose.extend(rows.values(book, line).map(|(index, at)| (at, label(index))));
        }
        lines.retain(|line| {
            rows.values(book, line).count() >= FEWEST_FOR_TABLE && (kind != "headings" || !planned.is_main)
        });
        extras.extend((!lines.is_empty()).then(|| (kind, beside(&rows, lines))));
    }
    if planned.is_main {
        loose.retain(|(at, _)| spans(at.area(), is_across).0[0] + usize::from(is_across) > header_row);
    }
    if !is_across {
        take_sections(book, &mut rows, header_row, is_row);
    }
    Ok(Frames { rows, extras, loose })
}

/// A block's cells as lines, and the sheet's position for each place along them.
fn cut_out(
    book: &Book,
    sheet: usize,
    area: Area,
    is_across: bool,
) -> Result<(Sheet<'_>, Vec<Option<usize>>), ImportError> {
    let (page, ([first, last], [start, end])) = (&book.pages[sheet], spans(area, is_across));
    limits::COLUMNS.check(end - start + 1)?;
    let numbers: Vec<usize> = if is_across {
        (first + 1..=last + 1).collect()
    } else {
        page.lines_in(area).iter().map(|it| it.number).collect()
    };
    limits::CELLS.check(numbers.len() * (end - start + 1))?;
    let mut lines: Vec<Line> = numbers
        .into_iter()
        .map(|number| Line { number, cells: vec![Cell::default(); end - start + 1] })
        .collect();
    for (at, line) in page.lines_in(area).iter().enumerate() {
        for (column, cell) in line.cells.iter().enumerate().take(area.right + 1).skip(area.left) {
            let (at, index) =
                if is_across { (column - first, line.number - start) } else { (at, column - start) };
            lines[at].cells[index] = Cell::new(cell.text.as_ref(), cell.form);
        }
    }
    lines.retain(|line| line.width() > 0);
    let merged = page.sheet.merged.iter().filter(|it| !is_across && it.meets(area) && it.left >= area.left);
    let merged =
        merged.map(|it| Area { left: it.left - area.left, right: it.right - area.left, ..*it }).collect();
    Ok((Sheet { lines, favours_point: false, is_grid: true, merged }, (start..=end).map(Some).collect()))
}

fn complete_headings(book: &Book, rows: &mut Framed<'_>, shape: BlockShape, is_headed: bool) {
    let has_names = |index: &usize| {
        let lines = rows.frame.lines.iter().take(20).filter(|line| line.filled().count() > 1);
        2 * lines
            .clone()
            .filter(|line| rows.address(line, *index).and_then(|at| book.words(at)).is_some())
            .count()
            > lines.count()
    };
    let names = (0..rows.frame.headings.len().min(2)).find(has_names).filter(|_| shape != BlockShape::Grid);
    for (index, heading) in rows.frame.headings.iter_mut().enumerate() {
        let is_used = rows.frame.lines.iter().any(|line| !line.cell(index).is_blank());
        match rows.positions[index] {
            _ if names == Some(index) && heading.text.is_empty() => heading.text = "name".to_owned(),
            Some(column) if !is_headed && is_used && heading.text.is_empty() => {
                heading.text = column_letters(column)
            }
            // Across, a label with no values is a section's title.
            _ if shape == BlockShape::Across && !is_used => heading.text.clear(),
            _ => {}
        }
    }
    if shape == BlockShape::Grid {
        rows.positions.insert(0, None);
        rows.frame.headings.insert(0, Heading::from("row".to_owned()));
        rows.frame
            .lines
            .iter_mut()
            .for_each(|it| it.cells.insert(0, Cell::new(it.number.to_string(), Form::Number)));
    }
}

/// Other lines under the headings that they have values for.
fn beside<'a>(rows: &Framed<'a>, mut lines: Vec<Line<'a>>) -> Framed<'a> {
    let is_kept = |index: usize| {
        !rows.frame.headings[index].text.is_empty() && lines.iter().any(|it| !it.cell(index).is_blank())
    };
    let kept: Vec<usize> = (0..rows.frame.headings.len()).filter(|index| is_kept(*index)).collect();
    lines
        .iter_mut()
        .for_each(|line| line.cells = kept.iter().map(|index| line.cell(*index).clone()).collect());
    let headings = kept.iter().map(|index| Heading::from(rows.frame.headings[*index].text.clone())).collect();
    let positions = kept.iter().map(|index| rows.positions[*index]).collect();
    Framed { frame: Frame { headings, lines, ..rows.frame }, positions, ..*rows }
}

/// A first line with no name, whose numbers the formulas below all read.
fn take_settings<'a>(book: &Book, rows: &mut Framed<'a>) -> Vec<Line<'a>> {
    let is_settings = |line: &Line<'_>| {
        let mut values = rows.values(book, line).peekable();
        line.cell(0).is_blank()
            && values.peek().is_some()
            && values.all(|(_, at)| book.is_fixed_in_formula(at) && book.formula(at).is_none())
    };
    let count = usize::from(
        matches!(&rows.frame.lines[..], [first, next, ..] if is_settings(first) && !next.cell(0).is_blank()),
    );
    rows.frame.lines.drain(..count).collect()
}

/// Lines that sum up their own columns, and the scraps that follow them.
fn take_totals<'a>(book: &Book, rows: &mut Framed<'a>, is_row: impl Fn(&Line<'_>) -> bool) -> Vec<Line<'a>> {
    let lines = &rows.frame.lines;
    let expression = |at: usize, index| Some(book.formula(rows.address(lines.get(at)?, index)?)?.expression);
    let sums_up = |at: usize, (index, cell): &(usize, Address)| {
        let is_own_column = |area| {
            let ((_, own), (lines, positions)) =
                (spans(cell.area(), rows.is_across), spans(area, rows.is_across));
            positions == own && lines[0] < lines[1]
        };
        let references = book.formula(*cell).map_or(&[][..], |it| book.references(it));
        references.iter().any(|it| it.sheet == cell.sheet && is_own_column(it.area(*cell)))
            && [at.wrapping_sub(1), at + 1]
                .iter()
                .all(|other| expression(*other, *index) != expression(at, *index))
    };
    let (mut are_totals, mut last_row) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let is_labelled = line.cells.iter().take(2).any(frame::is_total);
        let values: Vec<_> =
            if is_labelled || book.has_formulas() { rows.values(book, line).collect() } else { Vec::new() };
        let formulas = values.iter().filter(|it| book.formula(it.1).is_some()).count();
        let is_filled_down = || {
            values.iter().any(|it| {
                expression(at, it.0).is_some() && expression(at, it.0) == expression(last_row, it.0)
            })
        };
        let is_scrap = || are_totals.last() == Some(&true) && formulas == values.len() && !is_filled_down();
        let is_totals = match () {
            () if is_row(line) || lines.len() == 1 => false,
            () if values.is_empty() => are_totals.last() == Some(&true) && line.cell(0).is_blank(),
            () if is_labelled => formulas > 0 || at + 1 == lines.len(),
            () => {
                2 * values.iter().filter(|it| sums_up(at, it)).count() >= values.len()
                    || (last_row > 0 && is_scrap())
            }
        };
        last_row = if is_totals || values.is_empty() { last_row } else { at };
        are_totals.push(is_totals);
    }
    let mut are_totals = are_totals.into_iter();
    rows.frame.lines.extract_if(.., |_| are_totals.next() == Some(true)).collect()
}

/// Each row gets the title above it, in a column of its own.
fn take_sections(book: &Book, rows: &mut Framed<'_>, header_row: usize, is_row: impl Fn(&Line<'_>) -> bool) {
    let lines = &rows.frame.lines;
    let is_title = |at: usize| {
        let (line, width) = (&lines[at], lines[at].width());
        let is_lone = matches!(width, 1 | 2)
            && line.filled().count() == 1
            && rows.address(line, width - 1).is_some_and(|it| book.words(it).is_some());
        is_lone && !is_row(&lines[at]) && lines.get(at + 1).is_some_and(|next| next.filled().count() > 1)
    };
    let titles: Vec<usize> = (0..lines.len()).filter(|at| is_title(*at)).collect();
    // Elsewhere a lone word may be an item that has no values yet.
    let is_apart = |at: &usize| {
        lines[*at].number > 1 + at.checked_sub(1).map_or(header_row, |above| lines[above].number)
    };
    let has_formulas = |line: &Line<'_>| rows.values(book, line).any(|it| book.formula(it.1).is_some());
    let leads = titles.first() == Some(&0) && (titles.len() > 1 || has_formulas(&lines[1]));
    if rows.frame.headings.len() < 3 || !(leads || titles.iter().any(is_apart)) {
        return;
    }
    let (index, mut section) = (rows.frame.headings.len(), Cell::default());
    for (at, mut line) in std::mem::take(&mut rows.frame.lines).into_iter().enumerate() {
        if titles.binary_search(&at).is_ok() {
            section = Cell::new(line.cell(line.width() - 1).text.clone(), Form::Text);
        } else {
            line.put(index, section.clone());
            rows.frame.lines.push(line);
        }
    }
    rows.frame.headings.push(Heading::from("section".to_owned()));
    rows.positions.push(None);
}
