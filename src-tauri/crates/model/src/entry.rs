//! What a designer types into a cell or a constant.

use std::collections::BTreeMap;
use std::sync::Arc;

use arcstr::ArcStr;
use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Id, Json, json_number};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Entry {
    #[default]
    Blank,
    Number(f64),
    Boolean(bool),
    Text(ArcStr),
    Formula(Arc<Formula>),
}

/// A formula keeps the id behind each name, so a rename on one branch merges with a new use on another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "WrittenFormula")]
pub struct Formula {
    pub text: String,
    /// The name that each thing had when the text was written. `None` until its names are first resolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<BTreeMap<Id, String>>,
    /// What the workbook's cell held, for one that an import wrote. A rename keeps it, and typing a formula drops it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original: Option<String>,
    /// Why `original` has no translation. The text is then only the value that the workbook stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frozen: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a formula")]
enum WrittenFormula {
    Text(String),
    Linked {
        text: String,
        uses: Option<BTreeMap<Id, String>>,
        original: Option<String>,
        frozen: Option<String>,
    },
}

impl From<WrittenFormula> for Formula {
    fn from(written: WrittenFormula) -> Self {
        match written {
            WrittenFormula::Text(text) => Self::new(text),
            WrittenFormula::Linked { text, uses, original, frozen } => Self { text, uses, original, frozen },
        }
    }
}

impl Formula {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The problem of a value that stands in for a workbook's formula.
    pub(crate) fn frozen_problem(&self) -> Option<String> {
        let (cause, original) = (self.frozen.as_ref()?, self.original.as_ref()?);
        Some(format!(
            "This is the workbook's value of {original}, and follows no change: {cause}. Type a formula or a value over it."
        ))
    }
}

impl Entry {
    pub fn to_json(&self) -> Json {
        match self {
            Self::Blank => Json::Null,
            Self::Number(number) => json_number(*number),
            Self::Boolean(truth) => Json::Bool(*truth),
            Self::Text(text) => Json::from(text.as_str()),
            Self::Formula(formula) => serde_json::to_value(formula).unwrap_or_default(),
        }
    }

    pub(crate) fn from_json(json: &Json) -> Result<Self, String> {
        Self::deserialize(json).map_err(|error| error.to_string())
    }

    /// As a project can hold it.
    pub(crate) fn checked(self) -> Result<Self, &'static str> {
        match self {
            Self::Number(number) if !number.is_finite() => Err("The number is out of range."),
            Self::Number(number) => Ok(Self::Number(number + 0.0)),
            Self::Text(text) if text.len() > prumo_formula::limits::TEXT_BYTES => {
                Err("A text can have at most 1,000,000 bytes.")
            }
            other => Ok(other),
        }
    }

    pub fn formula(&self) -> Option<&Formula> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            other => other.to_json().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)?.checked().map_err(Error::custom)
    }
}

/// Opening a large table reads millions of entries, so none goes by way of `Json`.
struct EntryVisitor;

const NOT_ONE_VALUE: &str = "Expected one value.";

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("one value")
    }

    fn visit_unit<E>(self) -> Result<Entry, E> {
        Ok(Entry::Blank)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Entry, E> {
        Ok(Entry::Boolean(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Entry, E> {
        Ok(Entry::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Entry, E> {
        Ok(Entry::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Entry, E> {
        Ok(Entry::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Entry, E> {
        Ok(Entry::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<Entry, A::Error> {
        Err(Error::custom(NOT_ONE_VALUE))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Entry, A::Error> {
        let formula = Formula::deserialize(MapAccessDeserializer::new(map));
        formula.map(|it| Entry::Formula(it.into())).map_err(|_| Error::custom(NOT_ONE_VALUE))
    }
}
