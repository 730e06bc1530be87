//! RPG Maker MV and MZ: a game's `data` folder in, and changed values back into its files.
//!
//! `schema` says which fields become which columns, for both directions. Each table keeps the text of its file,
//! and export replaces values inside that text, so all that Prumo does not read stays byte for byte.

mod cells;
mod classes;
mod codes;
mod field;
mod fight;
mod folder;
mod game;
mod patch;
mod read;
mod schema;
mod script;
mod splice;
mod system;
mod write;

pub use fight::{fight_troop, holds_troops};
pub(crate) use read::read;
pub(crate) use write::FORMAT;
