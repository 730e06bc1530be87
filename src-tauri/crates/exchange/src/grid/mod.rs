//! The values of a table, a curve or the constants, ready for any format to write.

mod collector;
mod datum;
mod shape;

use arcstr::ArcStr;
use prumo_formula::{decimal_text, number_text, parse_decimal};
use prumo_model::{Column, ColumnType, Kind};

pub(crate) use collector::{Collector, DEEPEST_NESTING, constants_name, has_numeric_keys};
pub(crate) use datum::Datum;
pub(crate) use shape::Shape;

/// Who a grid is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// A spreadsheet that may be imported again: a column of formulas gives their text.
    Sheet,
    /// A reader of plain cells.
    Cells,
    /// Code, which can nest lists and child rows.
    Program,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub name: String,
    /// The constants are one row, with a column each.
    pub kind: Kind,
    pub keys: Vec<ArcStr>,
    pub columns: Vec<GridColumn>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GridColumn {
    pub name: String,
    /// The heading that the name was made from, so that a file leaves as it came; otherwise the name.
    pub heading: String,
    /// The column in the project; a curve's and a constant's are made up.
    pub source: Column,
    pub values: Vec<Datum>,
    /// The rows that a `Datum::Rows` points into.
    pub children: Option<Box<Grid>>,
}

impl Grid {
    pub fn row_count(&self) -> usize {
        self.keys.len()
    }

    /// The constants as rows of a name and a value.
    pub fn transposed(self) -> Self {
        let keys: Vec<ArcStr> = self.columns.iter().map(|column| column.name.as_str().into()).collect();
        let values = self.columns.into_iter().flat_map(|column| column.values).collect();
        let columns = vec![
            GridColumn::made_up("name", ColumnType::Text, keys.iter().cloned().map(Datum::Text).collect()),
            GridColumn::made_up("value", ColumnType::Number, values),
        ];
        Self { kind: Kind::Table, keys, columns, ..self }
    }
}

impl GridColumn {
    pub fn made_up(name: &str, column_type: ColumnType, values: Vec<Datum>) -> Self {
        let source = Column { column_type, ..Column::default() };
        Self { name: name.to_owned(), heading: name.to_owned(), source, values, children: None }
    }

    pub fn is(&self, column_type: ColumnType) -> bool {
        self.source.column_type == column_type
    }
}

/// 0.30000000000000004 is 0.3, while a third keeps all of its digits.
pub(crate) fn without_noise(number: f64) -> f64 {
    if number.fract() == 0.0 || significant_digits(&decimal_text(number)) < 16 {
        return number;
    }
    let short = number_text(number);
    parse_decimal(&short, 0).filter(|_| significant_digits(&short) <= 12).unwrap_or(number)
}

pub(crate) fn significant_digits(text: &str) -> usize {
    let digits = text.split('e').next().unwrap_or(text).trim_matches(|c| !matches!(c, '1'..='9'));
    digits.bytes().filter(u8::is_ascii_digit).count()
}
