//! The model's values and places, as commands give them.

use prumo_formula::{Error, Value};
use prumo_model::curve::CurveReader;
use prumo_model::{self as model, Id, ModelError, Outcome, Project};
use prumo_words::{Words, shorten, title};

use crate::{Answer, Kind, Place, Shown};

/// A list is cut short where it is shown in one line.
const WORDS_SHOWN: usize = 2000;

impl Shown {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number { value } = self { Some(*value) } else { None }
    }

    pub fn text(&self, words: Words, unit: &str) -> String {
        match self {
            Self::Blank => "blank".to_owned(),
            Self::Number { value } => words.amount(*value, unit),
            Self::Boolean { value } => value.to_string(),
            Self::Text { value } => shorten(value, 60),
            Self::Never { .. } => "never".to_owned(),
            Self::Error { .. } => "error".to_owned(),
        }
    }
}

pub fn shown(project: &Project, outcome: &Outcome) -> Shown {
    match outcome {
        Ok(Value::Blank(_)) => Shown::Blank,
        Ok(Value::Number(value)) => Shown::Number { value: *value },
        Ok(Value::Boolean(value)) => Shown::Boolean { value: *value },
        Ok(Value::Text(text)) => Shown::Text { value: text.to_string() },
        Ok(other) => Shown::Text { value: shorten(&other.words(project), WORDS_SHOWN) },
        Err(error) => failed(error),
    }
}

/// With the digits that a cell shows. With the unit `%`, the value is a fraction.
pub fn in_full(words: Words, value: f64, unit: &str) -> String {
    words.amount_in(value, unit, if value.abs() >= 1e4 { 9 } else { 6 })
}

pub fn shown_number(number: Result<f64, Error>) -> Shown {
    number.map_or_else(|error| failed(&error), |value| Shown::Number { value })
}

fn failed(error: &Error) -> Shown {
    let message = error.to_string();
    if error.is_unsimulated() {
        return Shown::Blank;
    }
    if error.is_never() { Shown::Never { message } } else { Shown::Error { message } }
}

pub fn place(project: &Project, place: model::Place) -> Place {
    let table = project.table(place.thing);
    Place {
        id: place.thing.to_string(),
        kind: project.kind_of(place.thing).unwrap_or(Kind::Project),
        column: place.column.map(|column| column.to_string()),
        row: table.zip(place.row).and_then(|(table, row)| Some(table.index_of(table.row(row)?))),
        level: place.level,
        field: project.scenario(place.thing).and_then(|_| project.slot(&place.label).ok()).map(|it| it.field),
        label: place.label,
    }
}

pub fn places(project: &Project, places: Vec<model::Place>) -> Vec<Place> {
    places.into_iter().map(|it| place(project, it)).collect()
}

pub fn curve_title(reader: &CurveReader<'_>) -> String {
    if reader.curve.label.is_empty() { title(&reader.curve.name) } else { reader.curve.label.clone() }
}

/// What an id from the window stands for, looked up by one of the project's accessors.
pub fn require<T>(id: &str, lookup: impl FnOnce(Id) -> Option<T>) -> Answer<T> {
    let id = id.parse()?;
    Ok(lookup(id).ok_or(ModelError::Missing(id))?)
}
