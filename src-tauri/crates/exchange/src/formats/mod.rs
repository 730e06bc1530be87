pub(crate) mod castledb;
pub(crate) mod csv;
pub(crate) mod curve_table;
pub(crate) mod records;
pub(crate) mod rpgmaker;
pub(crate) mod unknown;
pub(crate) mod workbook;
pub(crate) mod xpbalance;
