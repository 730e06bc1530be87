//! The type that a program would give a column.

use prumo_model::ColumnType;

use super::{Datum, Grid, GridColumn};

/// 2^63, from which no engine has an integer.
const LONG_LIMIT: f64 = 9_223_372_036_854_775_808.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Whole,
    Number,
    Boolean,
    Text,
    Enum,
    List(Box<Shape>),
    Rows,
    /// Its values are of several kinds.
    Mixed,
}

impl Shape {
    /// `None` where there is no value to tell by.
    fn of<'a>(values: &mut dyn Iterator<Item = &'a Datum>, may_be_whole: bool) -> Option<Self> {
        let mut items: Vec<&'a Datum> = Vec::new();
        let shapes = values.filter_map(|datum| match datum {
            Datum::Blank => None,
            Datum::Number(it) if may_be_whole && it.fract() == 0.0 && it.abs() < LONG_LIMIT => {
                Some(Self::Whole)
            }
            Datum::Number(_) => Some(Self::Number),
            Datum::Boolean(_) => Some(Self::Boolean),
            Datum::Text(_) => Some(Self::Text),
            Datum::Rows(_) => Some(Self::Rows),
            Datum::List(list) => {
                items.extend(list);
                Some(Self::List(Self::Text.into()))
            }
        });
        let shape = shapes.reduce(|a, b| match (a, b) {
            (Self::Whole, Self::Number) | (Self::Number, Self::Whole) => Self::Number,
            (a, b) if a == b => a,
            _ => Self::Mixed,
        })?;
        let Self::List(_) = shape else { return Some(shape) };
        let has_gaps = items.contains(&&Datum::Blank);
        let item = if has_gaps { Some(Self::Mixed) } else { Self::of(&mut items.into_iter(), true) };
        Some(Self::List(item.unwrap_or(Self::Text).into()))
    }
}

impl GridColumn {
    /// A column of numbers stays fractional while its values happen to be whole, so that the game's code does too.
    pub fn shape(&self) -> Shape {
        let column_type = self.source.column_type;
        let may_be_whole = matches!(column_type, ColumnType::Whole | ColumnType::Reference);
        match column_type {
            _ if self.children.is_some() => Shape::Rows,
            ColumnType::Enum => Shape::Enum,
            _ => Shape::of(&mut self.values.iter(), may_be_whole).unwrap_or(match column_type {
                ColumnType::Whole => Shape::Whole,
                ColumnType::Boolean => Shape::Boolean,
                ColumnType::List | ColumnType::Children => Shape::List(Shape::Text.into()),
                _ if column_type.is_numeric() => Shape::Number,
                _ => Shape::Text,
            }),
        }
    }

    /// Whether a date in it has a time of day.
    pub fn has_times(&self) -> bool {
        self.values.iter().any(|it| matches!(it, Datum::Text(date) if date.contains(':')))
    }

    pub fn has_blanks(&self) -> bool {
        self.values.contains(&Datum::Blank)
    }
}

impl Grid {
    /// Adds a column of the keys where no other has them, since references name rows by their keys.
    pub fn with_keys(mut self) -> Self {
        let has_keys = |it: &GridColumn| it.values.iter().zip(&self.keys).all(|(it, key)| it.text() == **key);
        if self.kind == prumo_model::Kind::Table && !self.columns.iter().any(has_keys) {
            let is_taken =
                |name: &str| self.columns.iter().any(|it| prumo_formula::name::same(&it.name, name));
            let keys = self.keys.iter().cloned().map(Datum::Text).collect();
            let name = prumo_formula::name::unused("key", is_taken);
            self.columns.insert(0, GridColumn::made_up(&name, ColumnType::Text, keys));
        }
        self
    }
}
