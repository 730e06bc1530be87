//! Ties a struct to its record, so that one generic edit serves every kind of thing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Entry, Fields, Formula, Id, Json, Typing, json_number};

pub(crate) enum FieldError {
    Unknown,
    Bad(String),
}

pub(crate) trait HasFields {
    fn field_names(&self) -> &'static [&'static str];
    /// A field's value, its default included.
    fn value(&self, field: &str) -> Option<Json>;
    /// The fields that are not at their defaults.
    fn fields(&self) -> Fields;
    /// Null sets the default.
    fn set(&mut self, field: &str, value: &Json) -> Result<(), FieldError>;
    /// The value that typed text stands for in a field.
    fn read(&self, field: &str, text: &str, typing: Typing) -> Result<Json, FieldError>;
}

/// A field's type.
pub(crate) trait FieldValue: Serialize + DeserializeOwned + PartialEq {
    fn wanted() -> String;

    fn read(text: &str, typing: Typing) -> Option<Self>;

    fn to_json(&self) -> Json {
        match serde_json::to_value(self).unwrap_or_default() {
            Json::Number(number) => number.as_f64().map_or(Json::Null, json_number),
            other => other,
        }
    }

    fn from_json(json: &Json) -> Result<Self, FieldError> {
        Self::deserialize(json).map_err(|_| Self::refusal(json))
    }

    fn refusal(found: impl std::fmt::Display) -> FieldError {
        FieldError::Bad(format!("Expected {}, but found {found}.", Self::wanted()))
    }

    fn read_json(text: &str, typing: Typing) -> Result<Json, FieldError> {
        Self::read(text, typing)
            .map(|value| value.to_json())
            .ok_or_else(|| Self::refusal(format!("{text:?}")))
    }
}

/// Declares a struct with an id, and its fields' defaults, which are part of the file format.
///
/// A map after `with` has a field for each entry, such as `points.12`, so that entries merge one by one.
macro_rules! fields {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)?,)*
        }
        $(with { $($(#[$map_meta:meta])* $map:ident: $map_key:ty,)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            pub id: $crate::Id,
            $($(#[$field_meta])* pub $field: $type,)*
            $($($(#[$map_meta])* pub $map: $crate::fields::NumberMap<$map_key>,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    id: $crate::Id::PROJECT,
                    $($field: fields!(@default $($default)?),)*
                    $($($map: Default::default(),)*)?
                }
            }
        }

        impl $crate::fields::HasFields for $name {
            fn field_names(&self) -> &'static [&'static str] {
                &[$(fields!(@key $field $($key)?)),*]
            }

            fn value(&self, field: &str) -> Option<$crate::Json> {
                use $crate::fields::*;
                $($(if let Some(key) = map_key::<$map_key>(field, stringify!($map)) {
                    return Some(self.$map.get(&key).copied().to_json());
                })*)?
                match field {
                    $(fields!(@key $field $($key)?) => Some(FieldValue::to_json(&self.$field)),)*
                    _ => None,
                }
            }

            fn fields(&self) -> $crate::Fields {
                use $crate::fields::*;
                let (mut fields, defaults) = ($crate::Fields::new(), Self::default());
                $(if self.$field != defaults.$field {
                    fields.insert(fields!(@key $field $($key)?).to_owned(), FieldValue::to_json(&self.$field));
                })*
                $($(fields.extend(self.$map.iter().map(|(key, n)| (format!("{}.{key}", stringify!($map)), n.to_json())));)*)?
                fields
            }

            fn set(&mut self, field: &str, value: &$crate::Json) -> Result<(), $crate::fields::FieldError> {
                use $crate::fields::*;
                $($(if let Some(key) = map_key::<$map_key>(field, stringify!($map)) {
                    return set_in_map(&mut self.$map, key, value);
                })*)?
                match field {
                    $(fields!(@key $field $($key)?) => {
                        self.$field = match value.is_null() {
                            true => fields!(@default $($default)?),
                            false => <$type as FieldValue>::from_json(value)?,
                        }
                    })*
                    _ => return Err(FieldError::Unknown),
                }
                Ok(())
            }

            fn read(&self, field: &str, text: &str, typing: $crate::Typing) -> Result<$crate::Json, $crate::fields::FieldError> {
                use $crate::fields::*;
                $($(if map_key::<$map_key>(field, stringify!($map)).is_some() {
                    return Option::<f64>::read_json(text, typing);
                })*)?
                match field {
                    $(fields!(@key $field $($key)?) => <$type>::read_json(text, typing),)*
                    _ => Err(FieldError::Unknown),
                }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
}

/// Declares an enum that is stored, and typed, by its variants' names.
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl $crate::fields::FieldValue for $name {
            fn wanted() -> String {
                $crate::fields::one_of([$($text),*])
            }

            fn read(text: &str, _: $crate::Typing) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| $crate::fields::same_word(choice.name(), text))
            }
        }
    };
}

pub(crate) use {choices, fields};

pub type NumberMap<K> = Arc<BTreeMap<K, f64>>;

pub(crate) fn map_key<K: std::str::FromStr>(field: &str, map: &str) -> Option<K> {
    field.strip_prefix(map)?.strip_prefix('.')?.parse().ok()
}

pub(crate) fn set_in_map<K: Ord + Clone>(
    map: &mut NumberMap<K>,
    key: K,
    value: &Json,
) -> Result<(), FieldError> {
    match Option::<f64>::from_json(value)? {
        Some(number) => Arc::make_mut(map).insert(key, number),
        None => Arc::make_mut(map).remove(&key),
    };
    Ok(())
}

pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    format!("one of {}", names.into_iter().collect::<Vec<_>>().join(", "))
}

/// `softCap`, `soft_cap` and `Soft cap` are one word.
pub fn same_word(a: &str, b: &str) -> bool {
    let letters = |text| str::chars(text).filter(|c| !"_- ".contains(*c)).map(|c| c.to_ascii_lowercase());
    letters(a).eq(letters(b))
}

pub(crate) fn read_truth(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

macro_rules! field_value {
    ($type:ty, $wanted:literal, $read:expr) => {
        impl FieldValue for $type {
            fn wanted() -> String {
                $wanted.to_owned()
            }

            fn read(text: &str, typing: Typing) -> Option<Self> {
                let read: fn(&str, Typing) -> Option<Self> = $read;
                read(text, typing)
            }
        }
    };
}

fn whole<T: TryFrom<i64>>(text: &str, typing: Typing) -> Option<T> {
    T::try_from(typing.number(text, false).filter(|number| number.fract() == 0.0)? as i64).ok()
}

field_value!(f64, "a number", |text, typing| typing.number(text, false));
field_value!(u32, "a whole number from 0 to 4,294,967,295", whole);
field_value!(u8, "a whole number from 0 to 255", whole);
field_value!(i32, "a whole number", whole);
field_value!(bool, "true or false", |text, _| read_truth(text));
field_value!(String, "text", |text, _| Some(text.to_owned()));
field_value!(Id, "an id", |text, _| text.parse().ok());
field_value!(Formula, "a formula", |text, _| Some(Formula::new(text.trim())));
field_value!(Fields, "a JSON object", |text, _| serde_json::from_str(text).ok());
field_value!(Vec<String>, "names with commas between them", |text, _| {
    let names =
        text.split([',', ';']).map(|name| prumo_formula::name::normalize(name).trim_matches('`').to_owned());
    Some(names.filter(|name| !name.is_empty()).collect())
});
field_value!(Entry, "a value", |text, typing| Some(Entry::guess(text, typing)));

impl<T: FieldValue> FieldValue for Option<T> {
    fn wanted() -> String {
        T::wanted()
    }

    fn read(text: &str, typing: Typing) -> Option<Self> {
        if text.trim().is_empty() { Some(None) } else { T::read(text, typing).map(Some) }
    }
}

impl Entry {
    /// What typed text is where no type says: a formula after `=`, a number, true or false, or text.
    fn guess(text: &str, typing: Typing) -> Self {
        let text = text.trim();
        if let Some(formula) = text.strip_prefix('=') {
            return Self::Formula(Formula::new(formula.trim()).into());
        }
        match (typing.number(text, false), read_truth(text)) {
            (Some(number), _) => Self::Number(number),
            (_, Some(truth)) => Self::Boolean(truth),
            _ if text.is_empty() => Self::Blank,
            _ => Self::Text(
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).into(),
            ),
        }
    }
}
