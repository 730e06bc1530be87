pub(crate) mod castledb;
pub(crate) mod csv;
pub(crate) mod curve_table;
pub(crate) mod json;
pub(crate) mod rpgmaker;
pub(crate) mod xpbalance;
