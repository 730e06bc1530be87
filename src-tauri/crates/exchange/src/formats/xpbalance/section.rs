//! An object of a document. Reading a field takes it out, so what remains is what Prumo does not know.

use prumo_model::DecimalMark::{self, Comma, Point};
use prumo_model::{Fields, Json, read_number};
use prumo_words::excerpt;

use crate::ImportError;

pub(super) struct Section {
    /// What comes before a field's name in a message.
    path: String,
    decimal: Option<DecimalMark>,
    pub rest: Fields,
}

impl Section {
    pub fn new(curve: &str, document: Fields, decimal: Option<DecimalMark>) -> Self {
        Self { path: format!("Curve {curve}, "), decimal, rest: document }
    }

    pub fn refusal(&self, field: &str, cause: impl Into<String>) -> ImportError {
        ImportError::BadValue { place: format!("{}{field}", self.path), cause: cause.into() }
    }

    pub fn expected(&self, field: &str, wanted: &str, found: &Json) -> ImportError {
        let found = found.as_str().map_or_else(|| found.to_string().chars().take(40).collect(), excerpt);
        self.refusal(field, format!("Expected {wanted}, but found {found}."))
    }

    /// Null and empty text count as absent, and stay for the export.
    pub fn take(&mut self, field: &str) -> Option<Json> {
        let value = self.rest.get(field)?;
        let is_absent = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        if is_absent { None } else { self.rest.shift_remove(field) }
    }

    pub fn text(&mut self, field: &str) -> Result<Option<String>, ImportError> {
        match self.take(field) {
            Some(Json::String(text)) => Ok(Some(text)),
            Some(Json::Number(number)) => Ok(Some(number.to_string())),
            Some(other) => Err(self.expected(field, "text", &other)),
            None => Ok(None),
        }
    }

    pub fn choice(
        &mut self,
        field: &str,
        choices: &[&'static str],
    ) -> Result<Option<&'static str>, ImportError> {
        let Some(text) = self.text(field)? else { return Ok(None) };
        let found = choices.iter().copied().find(|choice| prumo_model::same_word(choice, &text));
        found
            .map(Some)
            .ok_or_else(|| self.expected(field, &format!("one of {}", choices.join(", ")), &text.into()))
    }

    /// Forms save numbers as text, in which a point is a decimal point as in the rest of JSON.
    pub fn as_number(&self, value: &Json) -> Option<f64> {
        let Json::String(text) = value else { return value.as_f64() };
        match (self.decimal, read_number(text, Point), read_number(text, Comma)) {
            (Some(mark), ..) => read_number(text, mark),
            (None, Some(_), Some(_)) if text.contains(',') => None,
            (None, point, comma) => point.or(comma),
        }
    }

    pub fn number(&mut self, field: &str) -> Result<Option<f64>, ImportError> {
        let Some(value) = self.take(field) else { return Ok(None) };
        self.as_number(&value).map(Some).ok_or_else(|| self.expected(field, "a number", &value))
    }

    pub fn level(&mut self, field: &str) -> Result<Option<u32>, ImportError> {
        match self.number(field)? {
            Some(number) if f64::from(number as u32) != number => {
                Err(self.expected(field, "a whole level, from 0", &prumo_model::json_number(number)))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    pub fn required<T>(&self, field: &str, value: Option<T>) -> Result<T, ImportError> {
        value.ok_or_else(|| self.refusal(field, "It is missing."))
    }

    pub fn child(&self, field: &str, value: Json) -> Result<Self, ImportError> {
        match value {
            Json::Object(rest) => {
                Ok(Self { path: format!("{}{field}.", self.path), decimal: self.decimal, rest })
            }
            other => Err(self.expected(field, "an object, in { }", &other)),
        }
    }

    /// Reads the object in a field, or an empty one, and puts back what remains of it.
    pub fn within<T>(
        &mut self,
        field: &str,
        read: impl FnOnce(&mut Self) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        let value = self.take(field).unwrap_or_else(|| Fields::new().into());
        let mut section = self.child(field, value)?;
        let result = read(&mut section)?;
        if !section.rest.is_empty() {
            self.rest.insert(field.to_owned(), section.rest.into());
        }
        Ok(result)
    }
}
