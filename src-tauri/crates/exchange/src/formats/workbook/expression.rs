//! A spreadsheet's formula, parsed. Its references are kept relative to its cell, so that cells which were filled with
//! one formula are equal.

use formualizer_parse::parser::{
    ReferenceType, SpecialItem, TableReference, TableRowSpecifier, TableSpecifier,
};
use formualizer_parse::{ASTNode, ASTNodeType, FormulaDialect, LiteralValue, UnaryOperator};
use prumo_formula::name;

pub(super) use formualizer_parse::BinaryOperator as Operator;

use super::book::{Address, Book};
use crate::sheet::Area;

const LAST_ROW: usize = 1_048_576;
const LAST_COLUMN: usize = 16_383;
/// A name may stand for a formula with names in it, its own too.
const MOST_NAMES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Expr {
    /// As its bits.
    Number(u64),
    Text(String),
    Truth(bool),
    Error(String),
    Omitted,
    Reference(Reference),
    Negate(Box<Expr>),
    Percent(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// By its name in capitals.
    Call(String, Vec<Expr>),
    Array(Vec<Vec<Expr>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Fixed(usize),
    /// From the formula's own row or column.
    Offset(isize),
}

/// The first and the last row and column of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reference {
    pub sheet: usize,
    pub rows: [Bound; 2],
    pub columns: [Bound; 2],
}

impl Bound {
    fn new(index: usize, is_fixed: bool, own: usize) -> Self {
        if is_fixed { Self::Fixed(index) } else { Self::Offset(index as isize - own as isize) }
    }

    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    pub fn at(self, own: usize) -> usize {
        match self {
            Self::Fixed(index) => index,
            Self::Offset(offset) => own.saturating_add_signed(offset),
        }
    }

    pub fn moved(self, by: isize) -> Self {
        match self {
            Self::Fixed(index) => Self::Fixed(index.saturating_add_signed(by)),
            Self::Offset(offset) => Self::Offset(offset + by),
        }
    }
}

impl Reference {
    pub fn is_cell(&self) -> bool {
        self.rows[0] == self.rows[1] && self.columns[0] == self.columns[1]
    }

    pub fn area(&self, from: Address) -> Area {
        let (rows, columns) =
            (self.rows.map(|it| it.at(from.row)), self.columns.map(|it| it.at(from.column)));
        Area {
            top: rows[0].min(rows[1]),
            bottom: rows[0].max(rows[1]),
            left: columns[0].min(columns[1]),
            right: columns[0].max(columns[1]),
        }
    }

    /// With the lower of each pair of bounds first.
    fn ordered(mut self, from: Address) -> Self {
        self.rows.sort_by_key(|it| it.at(from.row));
        self.columns.sort_by_key(|it| it.at(from.column));
        self
    }
}

impl Expr {
    pub fn from_number(number: f64) -> Self {
        Self::Number(number.to_bits())
    }

    /// A number as it is written, which may be as true or false, or be left out for 0.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(bits) => Some(f64::from_bits(*bits)),
            Self::Truth(truth) => Some(f64::from(*truth)),
            Self::Omitted => Some(0.0),
            Self::Negate(inner) => inner.number().map(|it| -it),
            _ => None,
        }
    }

    pub fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Negate(only) | Self::Percent(only) => vec![only],
            Self::Binary(_, left, right) => vec![left, right],
            Self::Call(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn references(&self) -> Vec<Reference> {
        match self {
            Self::Reference(reference) => vec![*reference],
            other => other.operands().into_iter().flat_map(Self::references).collect(),
        }
    }
}

/// The error says why the formula has no translation.
pub(super) fn parse(book: &Book, text: &str, at: Address) -> Result<Expr, String> {
    let dialect = if book.is_open_document { FormulaDialect::OpenFormula } else { FormulaDialect::Excel };
    Converter { book, at, dialect, names: 0 }.parse(text)
}

/// For text that names a cell as people write it, whatever the file's format.
pub(super) fn parse_excel(book: &Book, text: &str, at: Address) -> Result<Expr, String> {
    Converter { book, at, dialect: FormulaDialect::Excel, names: 0 }.parse(text)
}

struct Converter<'a> {
    book: &'a Book,
    at: Address,
    dialect: FormulaDialect,
    names: usize,
}

impl Converter<'_> {
    fn parse(&mut self, text: &str) -> Result<Expr, String> {
        let node = formualizer_parse::parse_with_dialect(format!("={text}"), self.dialect);
        self.convert(&node.map_err(|_| "Prumo cannot read the formula")?)
    }

    fn convert(&mut self, node: &ASTNode) -> Result<Expr, String> {
        Ok(match &node.node_type {
            ASTNodeType::Literal(LiteralValue::Int(whole)) => Expr::from_number(*whole as f64),
            ASTNodeType::Literal(LiteralValue::Number(number)) if number.is_finite() => {
                Expr::from_number(*number)
            }
            ASTNodeType::Literal(LiteralValue::Text(text)) => Expr::Text(text.clone()),
            ASTNodeType::Literal(LiteralValue::Boolean(truth)) => Expr::Truth(*truth),
            ASTNodeType::Literal(LiteralValue::Error(error)) => Expr::Error(error.kind.to_string()),
            ASTNodeType::Omitted | ASTNodeType::Literal(LiteralValue::Empty) => Expr::Omitted,
            ASTNodeType::Reference { reference, .. } => self.reference(reference)?,
            ASTNodeType::UnaryOp { op: UnaryOperator::Minus, expr } => {
                Expr::Negate(self.convert(expr)?.into())
            }
            ASTNodeType::UnaryOp { op: UnaryOperator::Percent, expr } => {
                Expr::Percent(self.convert(expr)?.into())
            }
            ASTNodeType::UnaryOp { op: UnaryOperator::Plus | UnaryOperator::ImplicitIntersection, expr } => {
                self.convert(expr)?
            }
            ASTNodeType::BinaryOp { op, left, right } => {
                match (op, self.convert(left)?, self.convert(right)?) {
                    (Operator::Range, Expr::Reference(a), Expr::Reference(b)) => {
                        let (rows, columns) = ([a.rows[0], b.rows[1]], [a.columns[0], b.columns[1]]);
                        Expr::Reference(Reference { rows, columns, ..a }.ordered(self.at))
                    }
                    (Operator::Range | Operator::Union | Operator::Intersection, ..) => {
                        return Err("a range that is computed has no translation".to_owned());
                    }
                    (_, left, right) => Expr::Binary(*op, left.into(), right.into()),
                }
            }
            ASTNodeType::Function { name, args } => self.call(name, args)?,
            ASTNodeType::Array(rows) => {
                let row = |row: &Vec<ASTNode>| row.iter().map(|it| self.convert(it)).collect();
                Expr::Array(rows.iter().map(row).collect::<Result<_, _>>()?)
            }
            _ => return Err("a formula that spills or calls a LAMBDA has no translation".to_owned()),
        })
    }

    fn call(&mut self, name: &str, nodes: &[ASTNode]) -> Result<Expr, String> {
        let name = name.to_uppercase();
        let prefixes = ["_XLFN.", "_XLWS.", "COM.MICROSOFT.", "LEGACY."];
        let name = prefixes.iter().fold(name.as_str(), |name, prefix| name.trim_start_matches(prefix));
        let arguments = nodes.iter().map(|it| self.convert(it)).collect::<Result<Vec<_>, _>>()?;
        Ok(match (name, arguments.as_slice()) {
            ("TRUE" | "FALSE", []) => Expr::Truth(name == "TRUE"),
            ("OFFSET", [Expr::Reference(from), rest @ ..]) if let Some(moved) = offset(from, rest) => {
                Expr::Reference(moved)
            }
            _ => Expr::Call(name.to_owned(), arguments),
        })
    }

    fn reference(&mut self, reference: &ReferenceType) -> Result<Expr, String> {
        let Address { row: own_row, column: own_column, .. } = self.at;
        let row = |row: Option<u32>, is_fixed, otherwise| {
            row.map_or(Bound::Fixed(otherwise), |row| Bound::new(row as usize, is_fixed, own_row))
        };
        let column = |column: Option<u32>, is_fixed, otherwise| {
            column.map_or(Bound::Fixed(otherwise), |it| {
                Bound::new(it.saturating_sub(1) as usize, is_fixed, own_column)
            })
        };
        let (sheet, rows, columns) = match *reference {
            ReferenceType::Cell { ref sheet, row: at_row, col, row_abs, col_abs } => {
                (sheet, [row(Some(at_row), row_abs, 1); 2], [column(Some(col), col_abs, 0); 2])
            }
            ReferenceType::Range {
                ref sheet,
                start_row,
                start_col,
                end_row,
                end_col,
                start_row_abs,
                start_col_abs,
                end_row_abs,
                end_col_abs,
            } => (
                sheet,
                [row(start_row, start_row_abs, 1), row(end_row, end_row_abs, LAST_ROW)],
                [column(start_col, start_col_abs, 0), column(end_col, end_col_abs, LAST_COLUMN)],
            ),
            ReferenceType::NamedRange(ref name) => return self.named(name),
            ReferenceType::Table(ref table) => return self.structured(table).map(Expr::Reference),
            ReferenceType::External(_) => return Err("it reads another workbook".to_owned()),
            ReferenceType::Cell3D { .. } | ReferenceType::Range3D { .. } => {
                return Err("a range through several sheets has no translation".to_owned());
            }
        };
        let sheet = match sheet {
            Some(title) => {
                self.book.sheet_titled(title).ok_or_else(|| format!("there is no sheet {title}"))?
            }
            None => self.at.sheet,
        };
        Ok(Expr::Reference(Reference { sheet, rows, columns }.ordered(self.at)))
    }

    fn named(&mut self, wanted: &str) -> Result<Expr, String> {
        self.names += 1;
        let book = self.book;
        let all: Vec<&str> =
            book.names.iter().filter(|it| name::same(&it.0, wanted)).map(|it| it.1.as_str()).collect();
        // Several sheets may each have a name of their own, and the reader does not say whose is which.
        let own = all.iter().find(|text| text.contains(&book.pages[self.at.sheet].title));
        match own.or(all.first()) {
            _ if self.names > MOST_NAMES => Err(format!("{wanted} is defined by too many other names")),
            Some(text) => self.parse(text),
            None if book.tables.iter().any(|it| name::same(&it.name, wanted)) => self
                .structured(&TableReference { name: wanted.to_owned(), specifier: None })
                .map(Expr::Reference),
            None => Err(format!("the workbook does not define {wanted}")),
        }
    }

    /// Such as `Mobs[hp]` or `Mobs[[#This Row],[hp]]`.
    fn structured(&self, TableReference { name, specifier }: &TableReference) -> Result<Reference, String> {
        let table = self.book.tables.iter().find(|it| match name.is_empty() {
            true => it.sheet == self.at.sheet && it.area.meets(self.at.area()),
            false => name::same(&it.name, name),
        });
        let table = table.ok_or_else(|| format!("the workbook has no table {name}"))?;
        let Area { top, bottom, left, right } = table.area;
        let column = |wanted: &str| {
            let is_it = |column: &usize| {
                let heading = self.book.pages[table.sheet].cell(top, *column);
                heading.is_some_and(|it| name::same(&it.text, wanted.trim()))
            };
            (left..=right)
                .find(is_it)
                .map(Bound::Fixed)
                .ok_or_else(|| format!("{} has no column {wanted}", table.name))
        };
        let data = [top + table.heading_rows, bottom.saturating_sub(table.total_rows)];
        let (mut rows, mut columns) = (Vec::new(), [left, right].map(Bound::Fixed));
        let mut parts: Vec<&TableSpecifier> = specifier.iter().collect();
        while let Some(part) = parts.pop() {
            use {SpecialItem as Item, TableRowSpecifier as Rows, TableSpecifier as Part};
            match part {
                Part::Combination(inner) => parts.extend(inner.iter().rev().map(|it| &**it)),
                Part::Column(name) => columns = [column(name)?; 2],
                Part::ColumnRange(first, last) => columns = [column(first)?, column(last)?],
                Part::SpecialItem(Item::ThisRow) | Part::Row(Rows::Current) => rows.push(Bound::Offset(0)),
                Part::SpecialItem(Item::All) | Part::All => rows.extend([top, bottom].map(Bound::Fixed)),
                Part::SpecialItem(Item::Headers) | Part::Headers => rows.push(Bound::Fixed(top)),
                Part::SpecialItem(Item::Totals) | Part::Totals => rows.push(Bound::Fixed(bottom)),
                _ => rows.extend(data.map(Bound::Fixed)),
            }
        }
        let rows =
            rows.first().zip(rows.last()).map_or(data.map(Bound::Fixed), |(first, last)| [*first, *last]);
        Ok(Reference { sheet: table.sheet, rows, columns }.ordered(self.at))
    }
}

/// The cells that `OFFSET` gives, if its arguments are plain numbers.
fn offset(from: &Reference, arguments: &[Expr]) -> Option<Reference> {
    let whole = |it: &Expr| it.number().filter(|it| it.abs() <= LAST_ROW as f64).map(|it| it as isize);
    let numbers: Vec<isize> = arguments.iter().map(whole).collect::<Option<_>>()?;
    let moved = |[first, last]: [Bound; 2], by: isize, size: Option<&isize>| match size {
        Some(size @ 1..) => [first.moved(by), first.moved(by + size - 1)],
        _ => [first.moved(by), last.moved(by)],
    };
    Some(Reference {
        sheet: from.sheet,
        rows: moved(from.rows, *numbers.first()?, numbers.get(2)),
        columns: moved(from.columns, *numbers.get(1)?, numbers.get(3)),
    })
}
