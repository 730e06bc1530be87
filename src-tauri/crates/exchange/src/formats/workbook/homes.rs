//! Where each cell of a workbook went in the project.

use std::collections::BTreeMap;
use std::ops::{BitOr, Range};

use prumo_formula::name;
use prumo_model::{ColumnType, Id};

use super::book::{Address, Book, Stored};
use super::key_texts::NewKeys;
use crate::sheet::Area;
/// Prumo counts time in seconds, and a spreadsheet in days.
pub(super) use crate::sheet::SECONDS_A_DAY as DAY;

/// The kinds of value that something can have. With none, it is always an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Kinds(u8);

/// Sorted, a column's cells come together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home {
    Cell { table: usize, column: usize, row: usize },
    Constant(usize),
}

/// A table's rows lie on lines of the sheet, which are its rows or, if it runs across, its columns.
pub(super) struct PlacedTable {
    pub id: Id,
    pub name: String,
    pub sheet: usize,
    pub is_across: bool,
    pub is_new: bool,
    /// It has the totals or the like of another.
    pub is_extra: bool,
    /// In the sheet's order.
    pub rows: Vec<PlacedRow>,
    /// In the sheet's order.
    pub columns: Vec<PlacedColumn>,
    /// The column that the rows' keys follow.
    pub key: Option<usize>,
}

pub(super) struct PlacedRow {
    pub line: usize,
    pub id: Id,
    pub key: String,
    /// Its key in the workbook, if it has been renamed in the project.
    pub former_key: Option<String>,
}

pub(super) struct PlacedColumn {
    /// Its place along a line.
    pub position: usize,
    pub id: Id,
    pub name: String,
    pub column_type: ColumnType,
    pub is_new: bool,
    /// Its cells are written as the workbook has them, once the formulas are known, and not read as a CSV file's are.
    pub is_exact: bool,
    /// It holds times of day, which are in seconds now.
    pub is_time: bool,
    /// Of the cells that were typed.
    pub typed: Kinds,
    /// Of the cells with a formula.
    pub computed: Kinds,
}

pub(super) struct PlacedConstant {
    pub at: Address,
    pub id: Id,
    pub name: String,
    pub is_time: bool,
    /// An earlier import made it of this cell.
    pub is_own: bool,
    pub kinds: Kinds,
    pub stored: Stored,
}

#[derive(Default)]
pub(super) struct Homes {
    pub tables: Vec<PlacedTable>,
    pub constants: Vec<PlacedConstant>,
    /// By sheet, column and row: the constants, and with `None` the filled cells that have no home, such as headings.
    pub loose: BTreeMap<(usize, usize, usize), Option<usize>>,
    /// The blocks that were not imported, with their sheets.
    pub left_out: Vec<(usize, Area)>,
    /// The table whose first rows the preview shows, if the import is of one.
    pub shown: Option<usize>,
    /// For each table with rows that were renamed in the project: the columns and constants that hold its keys.
    pub renamed: Vec<(Vec<Id>, NewKeys)>,
}

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const NUMBER: Self = Self(1);
    pub const TEXT: Self = Self(2);
    pub const TRUTH: Self = Self(4);
    pub const BLANK: Self = Self(8);

    pub fn of(stored: &Stored) -> Self {
        match stored {
            Stored::Number(_) | Stored::Date(_) | Stored::Time(_) => Self::NUMBER,
            Stored::Text(_) => Self::TEXT,
            Stored::Truth(_) => Self::TRUTH,
            Stored::Blank => Self::BLANK,
            Stored::Error(_) | Stored::Missing => Self::NONE,
        }
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_only(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Without blanks.
    pub fn filled(self) -> Self {
        Self(self.0 & !Self::BLANK.0)
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl PlacedColumn {
    pub fn kinds(&self) -> Kinds {
        self.typed | self.computed
    }
}

/// The cell on a line, at a position along it.
pub(super) fn address(sheet: usize, is_across: bool, line: usize, position: usize) -> Address {
    let (row, column) = if is_across { (position, line) } else { (line, position) };
    Address { sheet, row, column }
}

/// An area's first and last line, and its first and last position along them.
pub(super) fn spans(area: Area, is_across: bool) -> ([usize; 2], [usize; 2]) {
    let (rows, columns) = ([area.top, area.bottom], [area.left, area.right]);
    if is_across { (columns, rows) } else { (rows, columns) }
}

impl PlacedTable {
    pub fn address(&self, row: usize, column: usize) -> Address {
        address(self.sheet, self.is_across, self.rows[row].line, self.columns[column].position)
    }

    pub fn row_on(&self, line: usize) -> Option<usize> {
        self.rows.binary_search_by_key(&line, |it| it.line).ok()
    }

    /// Its rows and its columns that lie in an area of its sheet.
    pub fn within(&self, area: Area) -> (Range<usize>, Range<usize>) {
        let ([first, last], [start, end]) = spans(area, self.is_across);
        let (rows, columns) = (&self.rows, &self.columns);
        (
            rows.partition_point(|it| it.line < first)..rows.partition_point(|it| it.line <= last),
            columns.partition_point(|it| it.position < start)
                ..columns.partition_point(|it| it.position <= end),
        )
    }

    /// Whether these rows were on lines with no others between them.
    pub fn has_no_gaps(&self, rows: Range<usize>) -> bool {
        let lines = self.rows[rows.clone()].first().zip(self.rows[rows.clone()].last());
        lines.is_none_or(|(first, last)| last.line - first.line + 1 == rows.len())
    }
}

impl Homes {
    /// Tables are placed sheet by sheet.
    pub fn tables_on(&self, sheet: usize) -> impl Iterator<Item = (usize, &PlacedTable)> {
        let first = self.tables.partition_point(|it| it.sheet < sheet);
        (first..).zip(self.tables[first..].iter().take_while(move |it| it.sheet == sheet))
    }

    pub fn of(&self, at: Address) -> Option<Home> {
        let in_table = self.tables_on(at.sheet).find_map(|(table, placed)| {
            let ([line, _], [position, _]) = spans(at.area(), placed.is_across);
            let column = placed.columns.binary_search_by_key(&position, |it| it.position).ok()?;
            Some(Home::Cell { table, column, row: placed.row_on(line)? })
        });
        in_table.or_else(|| self.loose.get(&(at.sheet, at.column, at.row))?.map(Home::Constant))
    }

    pub fn address(&self, home: Home) -> Address {
        match home {
            Home::Cell { table, column, row } => self.tables[table].address(row, column),
            Home::Constant(constant) => self.constants[constant].at,
        }
    }

    /// The record and the field that hold a cell.
    pub fn slot(&self, home: Home) -> (Id, String) {
        match home {
            Home::Cell { table, column, row } => {
                (self.tables[table].rows[row].id, self.tables[table].columns[column].id.to_string())
            }
            Home::Constant(constant) => (self.constants[constant].id, "value".to_owned()),
        }
    }

    /// The column or the constant.
    pub fn owner(&self, home: Home) -> Id {
        match home {
            Home::Cell { table, column, .. } => self.tables[table].columns[column].id,
            Home::Constant(constant) => self.constants[constant].id,
        }
    }

    /// A cell's value in the workbook, with a row's key as the project has it.
    pub fn stored(&self, book: &Book, home: Home) -> Stored {
        let stored = match home {
            Home::Constant(constant) => self.constants[constant].stored.clone(),
            Home::Cell { .. } => book.stored(self.address(home)),
        };
        let Stored::Text(text) = &stored else { return stored };
        let mut renames = self.renamed.iter().filter(|(holders, _)| holders.contains(&self.owner(home)));
        renames
            .find_map(|(_, keys)| keys.get(&*name::fold(text)))
            .map_or(stored, |it| Stored::Text(it.clone()))
    }

    pub fn is_time(&self, home: Home) -> bool {
        match home {
            Home::Cell { table, column, .. } => self.tables[table].columns[column].is_time,
            Home::Constant(constant) => self.constants[constant].is_time,
        }
    }

    /// The filled cells of an area that are in no table.
    pub fn loose_in(
        &self,
        book: &Book,
        sheet: usize,
        area: Area,
    ) -> impl Iterator<Item = (Address, Option<usize>)> {
        let columns = area.left..=area.right.min(book.pages[sheet].used.right.max(area.left));
        let cells = columns.flat_map(move |column| {
            self.loose.range((sheet, column, area.top)..=(sheet, column, area.bottom))
        });
        cells.map(|(&(sheet, column, row), constant)| (Address { sheet, row, column }, *constant))
    }

    pub fn is_left_out(&self, sheet: usize, area: Area) -> bool {
        self.left_out.iter().any(|(other, block)| *other == sheet && block.meets(area))
    }

    /// Notes the cells that are still without a home.
    pub fn find_labels(&mut self, book: &Book) {
        for (sheet, page) in book.pages.iter().enumerate() {
            let cells = page.cells_in(page.used).map(|(row, column, _)| Address { sheet, row, column });
            let labels: Vec<Address> =
                cells.filter(|at| self.of(*at).is_none() && !self.is_left_out(sheet, at.area())).collect();
            self.loose.extend(labels.into_iter().map(|at| ((sheet, at.column, at.row), None)));
        }
    }
}
