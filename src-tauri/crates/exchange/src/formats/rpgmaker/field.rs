//! The words in which `schema` is written.

use prumo_model::Json;

use super::codes::{Codes, Subjects};

/// A file, and its table.
pub(super) struct FileSchema {
    pub file: &'static str,
    pub table: &'static str,
    pub fields: &'static [&'static [Field]],
    pub lists: &'static [List],
}

/// A list in a record, and its table of child rows.
pub(super) struct List {
    pub name: &'static str,
    pub path: &'static str,
    pub fields: &'static [Field],
    /// The items that are in use.
    pub when: When,
}

/// A value in a record, and its column.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub name: &'static str,
    /// A JSON pointer.
    pub path: &'static str,
    pub holds: Holds,
    pub when: When,
    pub note: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Holds {
    Text,
    Boolean,
    Number,
    /// With the range that RPG Maker's editor allows.
    Whole(i32, i32),
    /// Whole, from 0 to 100 in the file.
    Percent,
    Choice(Codes),
    /// An index into a list of names in `System.json`.
    Named(&'static str),
    /// An id in another table, or 0 for none.
    Row(&'static str),
    /// JavaScript, as a formula.
    Damage,
    /// The name of what `dataId` stands for. It is only there to be read.
    Subject(fn(i64) -> Option<Subjects>),
    /// A class's four XP parameters, as a curve.
    XpCurve,
    /// A class's stat at each level, as a curve, with the editor's range.
    StatCurve(i32, i32),
}

/// Where one value has several meanings, each has a column.
#[derive(Clone, Copy)]
pub(super) enum When {
    Always,
    Is(&'static str, &'static [i64]),
    IsNot(&'static str, &'static [i64]),
    WeaponSlot(bool),
}

impl When {
    pub fn holds(self, record: &Json, is_weapon_slot: bool) -> bool {
        let is = |path, codes: &[i64]| {
            record.pointer(path).and_then(Json::as_i64).is_some_and(|it| codes.contains(&it))
        };
        match self {
            Self::Always => true,
            Self::Is(path, codes) => is(path, codes),
            Self::IsNot(path, codes) => !is(path, codes),
            Self::WeaponSlot(wanted) => wanted == is_weapon_slot,
        }
    }
}

pub(super) const fn field(name: &'static str, path: &'static str, holds: Holds) -> Field {
    Field { name, path, holds, when: When::Always, note: "" }
}

impl Field {
    pub const fn when(self, when: When) -> Self {
        Self { when, ..self }
    }

    pub const fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }
}

impl FileSchema {
    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + Clone + use<> {
        self.fields.iter().copied().flatten()
    }
}

impl List {
    pub fn items<'a>(&self, record: &'a Json) -> &'a [Json] {
        record.pointer(self.path).and_then(Json::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn table(&self, part: &FileSchema) -> String {
        format!("{}_{}", part.table, self.name)
    }
}

pub(super) fn source_of(table: &str) -> String {
    format!("rpgmaker/{table}")
}

/// A label's number cannot be negative, so this stands for the element −1: that of the attacker's weapon.
pub(super) const NORMAL_ATTACK: u32 = 9999;
