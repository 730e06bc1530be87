use std::fmt;
use std::str::FromStr;

use prumo_formula::name;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Kind, ModelError};

/// The identity of a thing, column or row. It is random, so two copies of a project never make the same one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(crate) u64);

impl Id {
    /// The id of the project's own settings, and the parent of its things.
    pub const PROJECT: Self = Self(0);

    pub(crate) fn random() -> Self {
        Self(rand::random_range(1..=u64::MAX))
    }

    /// What one step adds gets ids in a row, which an index takes in much faster than scattered ones.
    pub(crate) fn following(self) -> Self {
        Self(self.0.wrapping_add(1).max(1))
    }

    /// The id that was made so many after this one, if one step made both.
    pub fn plus(self, count: u64) -> Self {
        Self(self.0.wrapping_add(count))
    }

    /// The id of something that a text form gives none. The hash (FNV-1a) is part of that format.
    pub fn derived(parent: Id, kind: Kind, name: &str) -> Self {
        Self::hashed(&format!("{parent}/{kind}/{}", name::fold(name)))
    }

    /// True of about one id in `count`.
    pub(crate) fn is_one_in(self, count: u64) -> bool {
        self.0.is_multiple_of(count)
    }

    pub(crate) fn hashed(text: &str) -> Self {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.bytes().fold(0xcbf2_9ce4_8422_2325, step).max(1))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Id {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        // Without a branch on each digit: a large table has an id for every cell.
        let digit = |byte: u8| u64::from((byte & 15) + 9 * (byte >> 6));
        let is_id =
            text.len() == 16 && text.bytes().fold(true, |is_id, byte| is_id & byte.is_ascii_hexdigit());
        is_id
            .then(|| Self(text.bytes().fold(0, |id, byte| id << 4 | digit(byte))))
            .ok_or_else(|| ModelError::NotAnId(text.to_owned()))
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
