//! A game's files, parsed.

use std::collections::HashMap;

use prumo_model::Json;

use super::field::FileSchema;
use super::schema::FILES;
use crate::syntax::json;
use crate::{ImportError, limits};

pub(super) const SYSTEM: &str = "System.json";

pub(super) struct File<'a> {
    pub part: &'static FileSchema,
    pub text: &'a str,
    /// By id.
    pub slots: Vec<Json>,
}

#[derive(Default)]
pub(super) struct Game<'a> {
    pub files: Vec<File<'a>>,
    pub system: Json,
}

fn fault(file: &str, cause: impl ToString) -> ImportError {
    ImportError::BadValue { place: file.to_owned(), cause: cause.to_string() }
}

fn parse(file: &str, text: &str) -> Result<Json, ImportError> {
    json::parse_strictly(text.trim_start_matches('\u{feff}')).map_err(|error| fault(file, error))
}

impl<'a> File<'a> {
    pub fn new(part: &'static FileSchema, text: &'a str) -> Result<Self, ImportError> {
        match parse(part.file, text)? {
            Json::Array(slots)
                if slots.first().is_none_or(Json::is_null)
                    && slots.iter().all(|it| it.is_null() || it.is_object()) =>
            {
                Ok(Self { part, text, slots })
            }
            _ => Err(fault(part.file, "Expected RPG Maker's list of records, which starts with null.")),
        }
    }

    /// The ids of the records that the editor has made, and that have no name.
    pub fn empty_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|id| self.slots[*id].is_object() && name_of(&self.slots[*id]).is_empty())
    }

    /// Those in use, each after its id.
    pub fn records(&self) -> impl Iterator<Item = (usize, &Json)> {
        self.slots.iter().enumerate().filter(|(_, record)| !name_of(record).is_empty())
    }
}

pub(super) fn name_of(record: &Json) -> &str {
    record["name"].as_str().unwrap_or_default().trim()
}

impl<'a> Game<'a> {
    pub fn new(files: &'a HashMap<&str, Vec<u8>>) -> Result<Self, ImportError> {
        let text = |name: &str| {
            let text = files.get(name).map(|bytes| str::from_utf8(bytes)).transpose();
            text.map_err(|_| {
                fault(name, "It is not UTF-8 text. Open the game in RPG Maker, and save it again.")
            })
        };
        let mut game = Self::default();
        for part in &FILES {
            game.files.extend(text(part.file)?.map(|text| File::new(part, text)).transpose()?);
        }
        game.system = text(SYSTEM)?.map(|text| parse(SYSTEM, text)).transpose()?.unwrap_or_default();
        for list in ["elements", "skillTypes", "weaponTypes", "armorTypes", "equipTypes"] {
            limits::LABELS.check(game.system[list].as_array().map_or(0, Vec::len))?;
        }
        Ok(game)
    }

    pub fn file(&self, table: &str) -> Option<&File<'a>> {
        self.files.iter().find(|file| file.part.table == table)
    }

    /// The first of an actor's slots holds a weapon, and so does the second under the trait Dual Wield.
    pub fn is_weapon_slot(&self, actor: &Json, index: usize) -> bool {
        let is_dual = |record: &Json| {
            record["traits"].as_array().into_iter().flatten().any(|it| it["code"] == 55 && it["dataId"] == 1)
        };
        let class = || self.file("classes")?.slots.get(actor["classId"].as_u64()? as usize);
        index == 0 || (index == 1 && (is_dual(actor) || class().is_some_and(is_dual)))
    }
}
