//! The tables of a sheet that has several, side by side or one below another.

use std::ops::Range;

use super::luban;
use crate::sheet::{Area, Cell, Line};

pub(super) struct Block {
    pub area: Area,
    /// How many cells are filled.
    pub size: usize,
}

/// The part of a line that lies in some columns.
struct Piece<'a> {
    number: usize,
    cells: &'a [Cell<'a>],
}

impl Piece<'_> {
    fn filled(&self) -> impl Iterator<Item = (usize, &Cell<'_>)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank())
    }

    fn is_words(&self) -> bool {
        self.filled().all(|(_, cell)| !cell.is_number() && !cell.is_placeholder())
    }
}

fn pieces<'a>(lines: &'a [Line<'a>], columns: &Range<usize>) -> Vec<Piece<'a>> {
    let piece = |line: &'a Line<'a>| {
        let cells = line.cells.get(columns.start..columns.end.min(line.cells.len()))?;
        Some(Piece { number: line.number, cells }).filter(|piece| piece.filled().next().is_some())
    };
    lines.iter().filter_map(piece).collect()
}

pub(super) fn find(lines: &[Line<'_>]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for columns in side_by_side(lines) {
        let pieces = pieces(lines, &columns);
        let mut starts: Vec<usize> =
            (0..pieces.len()).filter(|at| *at == 0 || starts_table(&pieces, *at)).collect();
        starts.push(pieces.len());
        for run in starts.windows(2).map(|ends| &pieces[ends[0]..ends[1]]) {
            let filled = || run.iter().flat_map(Piece::filled).map(|(at, _)| columns.start + at);
            let (left, right) = (filled().min().unwrap_or_default(), filled().max().unwrap_or_default());
            let area = Area { top: run[0].number, bottom: run[run.len() - 1].number, left, right };
            blocks.push(Block { area, size: filled().count() });
        }
    }
    blocks
}

/// Whether a sheet holds one table, mostly filled in, and nothing else.
pub(crate) fn is_one_table(lines: &[Line<'_>]) -> bool {
    match &find(lines)[..] {
        [Block { area, size }] => {
            area.right > area.left && 3 * size >= (area.right - area.left + 1) * lines.len()
        }
        _ => false,
    }
}

/// Empty columns part tables, unless what follows has the same rows and other headings: then it is a spacer.
fn side_by_side(lines: &[Line<'_>]) -> Vec<Range<usize>> {
    let mut used = vec![false; lines.iter().map(Line::width).max().unwrap_or_default()];
    if luban::is_marked(lines) {
        return std::iter::once(0..used.len()).collect();
    }
    for line in lines {
        used.iter_mut().zip(&line.cells).for_each(|(used, cell)| *used |= !cell.is_blank());
    }
    let (mut runs, mut start) = (Vec::<Range<usize>>::new(), 0);
    for run in used.chunk_by(|a, b| a == b) {
        let columns = start..start + run.len();
        start = columns.end;
        match runs.last_mut() {
            _ if !run[0] => {}
            Some(last) if continues(&pieces(lines, last), &pieces(lines, &columns)) => last.end = columns.end,
            _ => runs.push(columns),
        }
    }
    runs
}

fn continues(left: &[Piece<'_>], right: &[Piece<'_>]) -> bool {
    let beside =
        |piece: &Piece<'_>| left.binary_search_by_key(&piece.number, |it| it.number).ok().map(|at| &left[at]);
    let repeats = |piece: &Piece<'_>| {
        let is_beside =
            |cell: &Cell<'_>| beside(piece).is_some_and(|it| it.cells.iter().any(|it| it.text == cell.text));
        piece.is_words() && piece.filled().any(|(_, cell)| is_beside(cell))
    };
    left.last().map(|it| it.number) == right.last().map(|it| it.number)
        && right.iter().all(|piece| beside(piece).is_some())
        && !right.iter().take(2).any(repeats)
}

/// After a gap, words where the table above had numbers, with numbers below them, are new headings.
fn starts_table(pieces: &[Piece<'_>], at: usize) -> bool {
    let (above, first) = (&pieces[at - 1], &pieces[at]);
    if first.number == above.number + 1 || !first.is_words() || at < 2 {
        return false;
    }
    let has_title = first.filled().count() == 1;
    let [header, below, ..] = &pieces[at + usize::from(has_title)..] else { return false };
    header.is_words()
        && header.filled().count() > 1
        && !below.is_words()
        && header.filled().any(|(at, _)| above.cells.get(at).is_some_and(Cell::is_number))
}
