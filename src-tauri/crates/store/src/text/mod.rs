//! The text form: a folder of TOML files, for version control and for the samples.
//!
//! It holds ids and what was typed, and no computed values, history or times. A changed cell is one changed line.

mod folder;
mod read;
mod review;
mod write;

use std::collections::BTreeMap;

pub use folder::{pack, unpack};
use prumo_model::Kind;
pub use read::read;
pub use write::write;

/// Contents by path, with `/` between folders.
pub type Files = BTreeMap<String, String>;

const PROJECT_FILE: &str = "project.toml";

/// The kinds that share a file, and its name without the ending.
const LISTS: [(Kind, &str); 7] = [
    (Kind::Constant, "constants"),
    (Kind::Rule, "rules"),
    (Kind::Search, "searches"),
    (Kind::Matchups, "matchups"),
    (Kind::Target, "targets"),
    (Kind::Chart, "charts"),
    (Kind::Profile, "profiles"),
];

/// The kinds that have a file each, and their folder.
const FOLDERS: [(Kind, &str); 3] =
    [(Kind::Table, "tables"), (Kind::Curve, "curves"), (Kind::Scenario, "scenarios")];

/// A curve's fields of the form `points.12`.
const MAPS: [&str; 4] = ["params", "points", "overrides", "baseline_points"];

/// It may hold nulls, which TOML lacks, so it is written as JSON in a string.
const DOCUMENT: &str = "document";

/// Fields that hold the id of one of the table's own columns, which is written as its name.
const OWN_COLUMNS: [&str; 2] = ["key_column", "parent_column"];

/// Fields that hold the id of another thing. A person may write its name instead.
const LINKS: [&str; 10] = [
    "references",
    "table",
    "baseline",
    "goal",
    "like",
    "persona_table",
    "pick1_table",
    "pick2_table",
    "pick3_table",
    "pick4_table",
];
