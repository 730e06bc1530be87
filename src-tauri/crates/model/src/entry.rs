//! What a designer types into a cell or a constant.

use std::collections::BTreeMap;
use std::sync::Arc;

use arcstr::ArcStr;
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
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a formula")]
enum WrittenFormula {
    Text(String),
    Linked { text: String, uses: Option<BTreeMap<Id, String>> },
}

impl From<WrittenFormula> for Formula {
    fn from(written: WrittenFormula) -> Self {
        match written {
            WrittenFormula::Text(text) => Self { text, uses: None },
            WrittenFormula::Linked { text, uses } => Self { text, uses },
        }
    }
}

impl Formula {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), uses: None }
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
        Ok(match json {
            Json::Null => Self::Blank,
            Json::Bool(truth) => Self::Boolean(*truth),
            Json::Number(number) => Self::Number(number.as_f64().ok_or("The number is out of range.")? + 0.0),
            Json::String(text) if text.len() > prumo_formula::limits::TEXT_BYTES => {
                return Err("A text can have at most 1,000,000 bytes.".to_owned());
            }
            Json::String(text) => Self::Text(text.into()),
            other => Self::Formula(Formula::deserialize(other).map_err(|_| "Expected one value.")?.into()),
        })
    }

    pub fn formula(&self) -> Option<&Formula> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Json::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
