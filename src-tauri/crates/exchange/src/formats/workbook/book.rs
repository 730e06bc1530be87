//! A workbook as its file has it: cells, stored values, and formulas with what they read.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use prumo_formula::name;
use prumo_words::{DecimalMark, Words, shorten};

use super::expression::{self, Expr, Reference};
use crate::ImportError;
use crate::file::ImportFile;
use crate::sheet::{Area, Cell, Form, Line, SECONDS_A_DAY, Sheet, column_letters};

/// Rows count from 1, and sheets and columns from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Address {
    pub sheet: usize,
    pub row: usize,
    pub column: usize,
}

/// A cell's value as the spreadsheet's formulas see it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stored {
    Blank,
    Number(f64),
    /// In days.
    Date(f64),
    /// In days.
    Time(f64),
    Text(String),
    Truth(bool),
    Error(String),
    /// The program that wrote the file did not compute its formulas.
    Missing,
}

pub(super) struct Formula {
    pub text: String,
    /// Among the book's. Cells that were filled with one formula have the same.
    pub expression: usize,
}

#[derive(Default)]
pub(super) struct Page {
    pub title: String,
    pub is_hidden: bool,
    pub sheet: Sheet<'static>,
    /// By row and column.
    pub formulas: BTreeMap<(usize, usize), Formula>,
    /// The values that a cell's text does not give back exactly.
    pub stored: HashMap<(usize, usize), Stored>,
    /// From A1 to its furthest cell.
    pub used: Area,
}

/// What Excel calls a table.
pub(super) struct NamedTable {
    pub name: String,
    pub sheet: usize,
    pub area: Area,
    pub heading_rows: usize,
    pub total_rows: usize,
}

#[derive(Default)]
pub(super) struct Book {
    pub pages: Vec<Page>,
    pub is_open_document: bool,
    /// Each with the formula that it stands for.
    pub names: Vec<(String, String)>,
    pub tables: Vec<NamedTable>,
    /// Each with its references, or else why it cannot be translated.
    expressions: Vec<(Result<Expr, String>, Vec<Reference>)>,
    /// By sheet, column and row: the cells that a formula reads on their own.
    read_cells: BTreeSet<(usize, usize, usize)>,
    /// The same, where the formula fixes the cell's row with `$`.
    fixed_cells: HashSet<Address>,
    read_ranges: HashSet<(usize, Area)>,
}

impl Address {
    /// Such as `B3`.
    pub fn cell(self) -> String {
        format!("{}{}", column_letters(self.column), self.row)
    }

    pub fn area(self) -> Area {
        Area { top: self.row, bottom: self.row, left: self.column, right: self.column }
    }
}

impl Page {
    pub fn lines_in(&self, area: Area) -> &[Line<'static>] {
        let lines = &self.sheet.lines;
        &lines[lines.partition_point(|it| it.number < area.top)
            ..lines.partition_point(|it| it.number <= area.bottom)]
    }

    /// The filled cells, with their rows and columns, row by row.
    pub fn cells_in(&self, area: Area) -> impl Iterator<Item = (usize, usize, &Cell<'static>)> {
        self.lines_in(area).iter().flat_map(move |line| {
            let cells = line.cells.iter().enumerate().take(area.right + 1).skip(area.left);
            cells.filter(|(_, cell)| !cell.is_blank()).map(|(column, cell)| (line.number, column, cell))
        })
    }

    pub fn formulas_in(&self, area: Area) -> impl Iterator<Item = (&(usize, usize), &Formula)> {
        let rows = self.formulas.range((area.top, area.left)..=(area.bottom, area.right));
        rows.filter(move |((_, column), _)| (area.left..=area.right).contains(column))
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<&Cell<'static>> {
        let lines = &self.sheet.lines;
        Some(lines[lines.binary_search_by_key(&row, |it| it.number).ok()?].cell(column))
            .filter(|it| !it.is_blank())
    }

    pub fn expression_at(&self, row: usize, column: usize) -> Option<usize> {
        self.formulas.get(&(row, column)).map(|it| it.expression)
    }

    /// Whether a cell holds words, which may be a label or a heading, and not a value or a formula that is filled down.
    pub fn is_words(&self, row: usize, column: usize, cell: &Cell<'_>) -> bool {
        let text = cell.text.as_ref();
        let is_filled_down = || {
            let own = self.expression_at(row, column);
            own.is_some() && [row - 1, row + 1].iter().any(|row| self.expression_at(*row, column) == own)
        };
        let is_figures = || {
            text.starts_with(|c: char| c.is_ascii_digit() || ('０'..='９').contains(&c))
                && text.matches(char::is_alphabetic).nth(1).is_none()
        };
        matches!(cell.form, Form::Typed | Form::Text)
            && !(matches!(text, "" | "true" | "false")
                || is_figures()
                || cell.is_placeholder()
                || is_filled_down())
    }
}

impl Book {
    pub fn new(
        pages: Vec<Page>,
        names: Vec<(String, String)>,
        tables: Vec<NamedTable>,
        is_open_document: bool,
    ) -> Self {
        Self { pages, names, tables, is_open_document, ..Self::default() }
    }

    /// Parses each formula, once all the sheets and names are known.
    pub fn parse_formulas(&mut self, source: &ImportFile<'_>) -> Result<(), ImportError> {
        let mut known: HashMap<Result<Expr, String>, usize> = HashMap::new();
        for sheet in 0..self.pages.len() {
            let mut formulas = std::mem::take(&mut self.pages[sheet].formulas);
            for (count, (&(row, column), formula)) in formulas.iter_mut().enumerate() {
                if count % 4096 == 0 {
                    source.report("Reading the formulas", 0.1)?;
                }
                let at = Address { sheet, row, column };
                let parsed = expression::parse(self, &formula.text, at);
                formula.expression = *known.entry(parsed).or_insert_with_key(|parsed| {
                    let references = parsed.as_ref().map(Expr::references).unwrap_or_default();
                    self.expressions.push((parsed.clone(), references));
                    self.expressions.len() - 1
                });
                for reference in &self.expressions[formula.expression].1 {
                    let (sheet, area) = (reference.sheet, reference.area(at));
                    if !reference.is_cell() {
                        self.read_ranges.insert((sheet, area));
                        continue;
                    }
                    self.read_cells.insert((sheet, area.left, area.top));
                    if reference.rows[0].is_fixed() {
                        self.fixed_cells.insert(Address { sheet, row: area.top, column: area.left });
                    }
                }
            }
            self.pages[sheet].formulas = formulas;
        }
        Ok(())
    }

    pub fn has_formulas(&self) -> bool {
        !self.expressions.is_empty()
    }

    pub fn formula(&self, at: Address) -> Option<&Formula> {
        self.pages[at.sheet].formulas.get(&(at.row, at.column))
    }

    /// As the spreadsheet shows it. An ods file has `[.B2:.C3]` for `B2:C3`, and `[$Mobs.B2]` for `$Mobs.B2`.
    pub fn formula_text(&self, formula: &Formula) -> String {
        if !self.is_open_document {
            return format!("={}", formula.text);
        }
        let plain = |(at, part): (usize, &str)| match at % 2 {
            0 => part.replace("[.", "").replace(":.", ":").replace(['[', ']'], ""),
            _ => part.to_owned(),
        };
        format!("={}", formula.text.split('"').enumerate().map(plain).collect::<Vec<_>>().join("\""))
    }

    pub fn expression(&self, formula: &Formula) -> Result<&Expr, String> {
        self.expressions[formula.expression].0.as_ref().map_err(Clone::clone)
    }

    pub fn references(&self, formula: &Formula) -> &[Reference] {
        &self.expressions[formula.expression].1
    }

    pub fn cell(&self, at: Address) -> Option<&Cell<'static>> {
        self.pages[at.sheet].cell(at.row, at.column)
    }

    pub fn words(&self, at: Address) -> Option<&str> {
        let cell = self.cell(at).filter(|cell| self.pages[at.sheet].is_words(at.row, at.column, cell))?;
        Some(&cell.text)
    }

    pub fn stored(&self, at: Address) -> Stored {
        if let Some(stored) = self.pages[at.sheet].stored.get(&(at.row, at.column)) {
            return stored.clone();
        }
        match self.cell(at) {
            None => Stored::Blank,
            Some(cell) if cell.form == Form::Time => cell.text.parse().map_or(Stored::Missing, Stored::Time),
            Some(cell) if cell.is_stored_number() => {
                cell.text.parse().map_or(Stored::Missing, Stored::Number)
            }
            Some(cell) if cell.form == Form::Unknown => Stored::Error(cell.text.to_string()),
            Some(cell) => Stored::Text(cell.text.to_string()),
        }
    }

    /// A cell's value for a preview, with a few digits.
    pub fn shown(&self, at: Address, longest: usize) -> String {
        let words = Words(DecimalMark::Point);
        match (self.stored(at), self.cell(at)) {
            (Stored::Number(number), Some(cell)) => {
                words.amount_in(number, if cell.form == Form::Percent { "%" } else { "" }, 5)
            }
            (Stored::Time(days), _) => words.amount(days * SECONDS_A_DAY, "s"),
            (Stored::Missing, _) | (_, None) => String::new(),
            (_, Some(cell)) => shorten(&cell.text, longest),
        }
    }

    /// Such as `Mobs!B3`.
    pub fn address_text(&self, at: Address) -> String {
        format!("{}!{}", self.pages[at.sheet].title, at.cell())
    }

    pub fn sheet_titled(&self, title: &str) -> Option<usize> {
        self.pages.iter().position(|page| name::same(&page.title, title))
    }

    /// The names that stand for cells, with those cells.
    pub fn named_ranges(&self) -> impl Iterator<Item = (&str, usize, Area)> {
        let at = Address { sheet: 0, row: 1, column: 0 };
        self.names.iter().filter(|(name, _)| !name.starts_with('_')).filter_map(move |(name, text)| {
            let Ok(Expr::Reference(it)) = expression::parse(self, text, at) else { return None };
            Some((name.as_str(), it.sheet, it.area(at)))
        })
    }

    /// Whether a formula reads one of these cells on its own.
    pub fn is_cell_read(&self, sheet: usize, Area { top, bottom, left, right }: Area) -> bool {
        (left..=right).any(|column| {
            self.read_cells.range((sheet, column, top)..=(sheet, column, bottom)).next().is_some()
        })
    }

    pub fn is_fixed_in_formula(&self, at: Address) -> bool {
        self.fixed_cells.contains(&at)
    }

    pub fn is_read_as_range(&self, sheet: usize, area: Area) -> bool {
        self.read_ranges.iter().any(|(read, range)| *read == sheet && range.meets(area))
    }

    pub fn is_read(&self, sheet: usize, area: Area) -> bool {
        self.is_cell_read(sheet, area) || self.is_read_as_range(sheet, area)
    }
}
