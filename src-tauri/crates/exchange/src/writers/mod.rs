//! The formats that Prumo writes, other than those that share their code with a reader.

pub(crate) mod godot;
pub(crate) mod json;
pub(crate) mod lua;
pub(crate) mod markdown;
pub(crate) mod rules;
pub(crate) mod sqlite;
pub(crate) mod typescript;
pub(crate) mod unity;
pub(crate) mod unreal;
pub(crate) mod unreal_curves;
pub(crate) mod xlsx;

mod classes;
mod code;
mod losses;
mod schema;
mod tree;

pub use code::has_notice;
