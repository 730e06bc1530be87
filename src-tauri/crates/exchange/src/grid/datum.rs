use std::borrow::Cow;

use arcstr::ArcStr;
use prumo_formula::decimal_text;

/// One exported value. Labels, keys, dates, ranges, dice and formulas are text; durations are seconds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Blank,
    Number(f64),
    Boolean(bool),
    Text(ArcStr),
    List(Box<[Datum]>),
    /// Child rows, by their place in the column's `children`.
    Rows(Box<[usize]>),
}

impl Datum {
    /// As it would be typed into a cell.
    pub fn text(&self) -> Cow<'_, str> {
        let item = |item: &Self| match item {
            Self::List(_) => format!("[{}]", item.text()),
            _ => item.text().into_owned(),
        };
        match self {
            Self::Blank | Self::Rows(_) => "".into(),
            Self::Number(number) => decimal_text(*number).into(),
            Self::Boolean(truth) => if *truth { "true" } else { "false" }.into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(item).collect::<Vec<_>>().join(", ").into(),
        }
    }
}
