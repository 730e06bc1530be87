//! Ranges as loops: over a table's rows where they are a stretch of its columns, and else over a list of their cells.

use std::ops::Range;

use prumo_formula::name;

use super::super::book::Address;
use super::super::expression::Expr;
use super::super::homes::{Kinds, PlacedTable, spans};
use super::cells::{of_row, own_place, place_of};
use super::term::{Strength, Term, Wanted, commas, kinds_of};
use super::{Outcome, Translator, choices, functions};
use crate::sheet::Area;

/// The most cells that are written out one by one.
pub(super) const MOST_LISTED: usize = 500;

/// What a function takes for a range.
#[derive(Clone, PartialEq)]
pub(super) enum Source {
    Cells(Cells),
    Array(Vec<Vec<Expr>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cells {
    pub sheet: usize,
    pub area: Area,
    /// Whether its first and its last line move on with the formula's row.
    pub moves: [bool; 2],
}

/// Goes through several ranges side by side.
#[derive(Clone)]
pub(super) struct Loop {
    pub variable: String,
    source: String,
    pub conditions: Vec<Term>,
    /// For each range.
    pub items: Vec<Item>,
    /// The place in the ranges, from 1.
    pub place: Term,
    /// The table that it goes through, with the column of the first range.
    pub table: Option<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Item {
    pub term: Term,
    /// A formula gives it, and always a number, so no edit can clear it.
    pub is_sure: bool,
}

/// Rows of one column of a table.
struct Stretch {
    table: usize,
    column: usize,
    rows: Range<usize>,
}

impl Source {
    /// Its counts of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Cells(Cells { area, .. }) => (area.bottom - area.top + 1, area.right - area.left + 1),
            Self::Array(rows) => (rows.len(), rows.first().map_or(0, Vec::len)),
        }
    }

    /// One of its rows, or else of its columns, from 0.
    pub fn slice(&self, is_row: bool, at: usize) -> Outcome<Self> {
        let (height, width) = self.size();
        Ok(match self {
            _ if at >= if is_row { height } else { width } => {
                return Err("it reads beyond the end of its range".to_owned());
            }
            Self::Cells(cells @ Cells { area, .. }) => Self::Cells(Cells {
                area: match is_row {
                    true => Area { top: area.top + at, bottom: area.top + at, ..*area },
                    false => Area { left: area.left + at, right: area.left + at, ..*area },
                },
                ..*cells
            }),
            Self::Array(rows) if is_row => Self::Array(vec![rows[at].clone()]),
            Self::Array(rows) => {
                Self::Array(rows.iter().map(|row| row.get(at).into_iter().cloned().collect()).collect())
            }
        })
    }
}

impl Loop {
    /// A comprehension, without its brackets.
    pub fn of(&self, item: &str) -> String {
        let conditions: Vec<String> = self.conditions.iter().map(|it| it.at(Strength::And)).collect();
        let filter =
            if conditions.is_empty() { String::new() } else { format!(" if {}", conditions.join(" and ")) };
        format!("{item} for {} in {}{filter}", self.variable, self.source)
    }

    pub fn only(mut self, condition: Term) -> Self {
        if self.conditions.iter().all(|it| it.text != condition.text) {
            self.conditions.push(condition);
        }
        self
    }

    /// A spreadsheet passes over blanks and text among numbers, even those that an edit has put there.
    pub fn numbers_in(self, item: usize) -> Self {
        match &self.items[item] {
            Item { is_sure: true, .. } => self,
            Item { term, .. } => self.clone().only(term.is("is_number")),
        }
    }

    pub fn count(&self) -> Term {
        Term::atom(format!("count({})", self.of(&self.variable)), Kinds::NUMBER)
    }
}

impl Translator<'_> {
    pub(super) fn source(&self, expr: &Expr) -> Option<Source> {
        match expr {
            Expr::Reference(it) => {
                Some(Source::Cells(Cells { sheet: it.sheet, area: it.area(self.at), moves: self.moves(it) }))
            }
            Expr::Array(rows) => Some(Source::Array(rows.clone())),
            _ => None,
        }
    }

    pub(super) fn range(&self, expr: &Expr) -> Outcome<Source> {
        self.source(expr).ok_or_else(|| "a range that is computed has no translation".to_owned())
    }

    /// A name for a loop that hides nothing.
    pub(super) fn variable(&self, stem: &str) -> String {
        let is_outer = |name: &str| name == stem && !self.items.is_empty();
        name::unused(stem, |name| {
            is_outer(name) || self.is_own_column(name) || self.content.named(name).is_some()
        })
    }

    /// Whether the range's ends follow the formula's row through this table.
    pub(super) fn moves_in(&self, cells: &Cells, table: usize) -> [bool; 2] {
        let runs_alike =
            self.own_table().is_some_and(|it| it.is_across == self.homes.tables[table].is_across);
        cells.moves.map(|moves| moves && runs_alike)
    }

    /// A loop over the rows of a table that lie in a range, with an item for each of these columns.
    pub(super) fn over_rows(&mut self, cells: &Cells, table: usize, columns: &[usize]) -> Loop {
        let (placed, variable) = (&self.homes.tables[table], self.variable("r"));
        let ((rows, _), (lines, _)) = (placed.within(cells.area), spans(cells.area, placed.is_across));
        let own = self.own.filter(|own| own.table == table);
        let mut conditions = Vec::new();
        for (end, moves) in self.moves_in(cells, table).into_iter().enumerate() {
            let (row, is_whole) = match end {
                0 => (rows.start as f64, rows.start == 0),
                _ => (rows.end as f64 - 1.0, rows.end == placed.rows.len()),
            };
            let limit = match own {
                Some(own) if moves && placed.has_no_gaps(0..placed.rows.len()) => {
                    own_place().plus(lines[end] as f64 - placed.rows[own.row].line as f64)
                }
                Some(own) if moves => own_place().plus(row - own.row as f64),
                _ if moves
                    && let Some(row) =
                        placed.row_on(lines[end]).and_then(|row| self.relative_row(table, row)) =>
                {
                    place_of(&row)
                }
                _ if is_whole => continue,
                _ if rows.is_empty() => Term::number(row + 1.0),
                _ => place_of(&self.named_row(table, row as usize)),
            };
            conditions.push(place_of(&variable).joined([">=", "<="][end], &limit, Strength::Comparison));
        }
        let item = |column: &usize| {
            let column = &placed.columns[*column];
            let is_sure = column.typed == Kinds::NONE && column.computed == Kinds::NUMBER;
            Item { term: of_row(&variable, column, column.kinds()), is_sure }
        };
        let before = placed.rows.get(rows.start).map_or(0.0, |it| it.line as f64 - lines[0] as f64);
        Loop {
            source: self.thing(&placed.name).into_owned(),
            conditions,
            items: columns.iter().map(item).collect(),
            place: place_of(&variable).plus(before - rows.start as f64),
            table: columns.first().map(|column| (table, *column)),
            variable,
        }
    }

    /// The tables that a range reaches into, with their rows and columns in it. One that grows may still be empty.
    pub(super) fn tables_in(&self, cells: &Cells) -> Vec<(usize, Range<usize>, Range<usize>)> {
        let within =
            self.homes.tables_on(cells.sheet).map(|(table, placed)| (table, placed.within(cells.area)));
        let grows_in =
            |table| cells.moves[0] != cells.moves[1] && self.own.is_some_and(|own| own.table == table);
        let met = within
            .filter(|(table, (rows, columns))| !columns.is_empty() && (!rows.is_empty() || grows_in(*table)));
        met.map(|(table, (rows, columns))| (table, rows, columns)).collect()
    }

    /// If `is_alone`, the range must hold no other cell of the project.
    fn stretch(&self, source: &Source, is_alone: bool) -> Option<(Cells, Stretch)> {
        let Source::Cells(cells) = source else { return None };
        let tables = self.tables_in(cells);
        let (table, rows, columns) = tables.iter().max_by_key(|(_, rows, _)| rows.len())?.clone();
        let (_, [first, last]) = spans(cells.area, self.homes.tables[table].is_across);
        // The word "Total" under a column of names is as good as a heading.
        let is_label = |other: &PlacedTable, column: usize| {
            other.is_extra && !other.columns[column].kinds().has(Kinds::NUMBER)
        };
        let has_others = || {
            tables.iter().any(|(other, _, columns)| {
                *other != table && !is_label(&self.homes.tables[*other], columns.start)
            }) || self.homes.is_left_out(cells.sheet, cells.area)
                || self
                    .homes
                    .loose_in(self.book, cells.sheet, cells.area)
                    .any(|(_, constant)| constant.is_some())
        };
        (first == last && !(is_alone && has_others()))
            .then_some((*cells, Stretch { table, column: columns.start, rows }))
    }

    /// Goes through ranges of one size. The first `keys` of them decide which cells count, so a total under
    /// another does not matter. If `counts_places`, the loop's `place` must be right.
    pub(super) fn align(&mut self, sources: &[Source], keys: usize, counts_places: bool) -> Outcome<Loop> {
        let stretches = sources
            .iter()
            .enumerate()
            .map(|(at, it)| self.stretch(it, at < keys))
            .collect::<Option<Vec<_>>>();
        if let Some(stretches @ [(cells, first), ..]) = stretches.as_deref() {
            let placed = &self.homes.tables[first.table];
            let start = |cells: &Cells| spans(cells.area, placed.is_across).0[0];
            let is_beside =
                |(other, it): &(Cells, Stretch)| it.table == first.table && start(other) == start(cells);
            let has_places = placed.has_no_gaps(first.rows.clone()) && !self.moves_in(cells, first.table)[0];
            if stretches.iter().all(is_beside) && (has_places || !counts_places) {
                let columns: Vec<usize> = stretches.iter().map(|(_, it)| it.column).collect();
                return Ok(self.over_rows(cells, first.table, &columns));
            }
        }
        let (height, width) =
            sources.iter().map(|it| self.used_size(it)).fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (is_line, variable) =
            (sources.iter().map(Source::size).all(|it| it.0 == 1 || it.1 == 1), self.variable("i"));
        let count = if is_line { height.max(width) } else { height * width };
        let mut items = Vec::new();
        for source in sources {
            let size = match source.size() {
                _ if !is_line => (height, width),
                (1, 2..) => (1, count),
                _ => (count, 1),
            };
            let list = self.list(source, size)?;
            items.push(Item {
                term: Term::atom(format!("{}[{variable}]", list.text), list.kinds),
                is_sure: false,
            });
        }
        let place = Term::atom(&variable, Kinds::NUMBER);
        Ok(Loop {
            source: format!("1..{count}"),
            conditions: Vec::new(),
            items,
            place,
            table: None,
            variable,
        })
    }

    /// Without the part that lies beyond all of the sheet's cells.
    pub(super) fn used_size(&self, source: &Source) -> (usize, usize) {
        let Source::Cells(Cells { sheet, area, .. }) = source else { return source.size() };
        let (used, (height, width)) = (self.book.pages[*sheet].used, source.size());
        match height.saturating_mul(width) {
            ..=MOST_LISTED => (height, width),
            _ => (
                (area.bottom.min(used.bottom) + 1).saturating_sub(area.top),
                (area.right.min(used.right) + 1).saturating_sub(area.left),
            ),
        }
    }

    /// So many rows and columns of a range, as a list with the kinds of its items.
    pub(super) fn list(&mut self, source: &Source, (height, width): (usize, usize)) -> Outcome {
        let count = height.saturating_mul(width);
        if let Some((cells, stretch)) =
            self.stretch(source, true).filter(|(_, it)| it.rows.len() == count && count > 3)
        {
            let rows = self.over_rows(&cells, stretch.table, &[stretch.column]);
            return Ok(Term::atom(
                format!("[{}]", rows.of(&rows.items[0].term.text)),
                rows.items[0].term.kinds,
            ));
        }
        let terms = match source {
            Source::Array(rows) => self.terms(rows.iter().flatten(), Wanted::Any)?,
            _ if count > MOST_LISTED => {
                return Err("it reads a long range that is not a column of one table".to_owned());
            }
            &Source::Cells(Cells { sheet, area, moves }) => {
                let at = |index| Address {
                    sheet,
                    row: area.top + index / width,
                    column: area.left + index % width,
                };
                (0..count).map(|index| self.cell(at(index), moves == [true; 2])).collect::<Outcome<_>>()?
            }
        };
        Ok(Term::atom(format!("[{}]", commas(&terms)), kinds_of(&terms)))
    }

    /// The ranges that stand where one value is wanted.
    pub(super) fn ranges_in(&self, expr: &Expr) -> Vec<Source> {
        match expr {
            Expr::Reference(reference) if reference.is_cell() => Vec::new(),
            Expr::Reference(_) | Expr::Array(_) => self.source(expr).into_iter().collect(),
            Expr::Call(name, _) if !functions::takes_values(name) && !choices::takes_values(name) => {
                Vec::new()
            }
            _ => expr.operands().into_iter().flat_map(|it| self.ranges_in(it)).collect(),
        }
    }

    /// Works expressions out for each cell of their ranges, as an array formula does. They are the loop's items,
    /// and the ranges `beside` them follow.
    pub(super) fn each(&mut self, exprs: &[&Expr], beside: &[Source], counts_places: bool) -> Outcome<Loop> {
        let mut sources: Vec<Source> = Vec::new();
        for source in exprs.iter().flat_map(|it| self.ranges_in(it)) {
            sources.extend((!sources.contains(&source)).then_some(source));
        }
        if sources.is_empty() {
            return Err("a range that is computed has no translation".to_owned());
        } else if sources.iter().any(|it| it.size() != sources[0].size()) {
            return Err("ranges of different sizes have no translation".to_owned());
        }
        let cells = self.align(&[&sources[..], beside].concat(), sources.len(), counts_places)?;
        let others = cells.items[sources.len()..].iter().cloned();
        let items = sources.into_iter().zip(cells.items.iter().map(|it| it.term.clone())).collect();
        let outer = std::mem::replace(&mut self.items, items);
        let terms = self.terms(exprs.iter().copied(), Wanted::Any);
        self.items = outer;
        let item = |(term, expr): (Term, &&Expr)| {
            let own = cells
                .items
                .iter()
                .find(|it| it.term.text == term.text)
                .filter(|_| self.source(expr).is_some());
            Item { is_sure: own.map_or(term.kinds == Kinds::NUMBER, |it| it.is_sure), term }
        };
        Ok(Loop { items: terms?.into_iter().zip(exprs).map(item).chain(others).collect(), ..cells.clone() })
    }
}
