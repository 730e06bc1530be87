//! A project in memory: its things, edits, dependencies and recalculation. It does no I/O.
//!
//! [`Content`] is what was typed in. A [`Project`] adds what follows from it, and never changes:
//! a [`Draft`] makes the next one, which shares all that is the same. A what-if is a draft that is not stored.

mod bounds;
mod catalog;
mod chunks;
mod code;
mod column;
mod connection;
mod content;
pub mod curve;
mod draft;
pub mod engine;
mod entry;
mod error;
mod estimates;
mod explain;
mod fields;
mod id;
mod input_columns;
mod members;
mod milestone;
mod named;
mod names;
mod numbers;
mod place;
mod problems;
mod project;
mod reach;
mod recalc;
mod record;
mod reference;
mod review;
mod row_record;
mod row_targets;
mod searches;
mod simulation;
mod titles;
mod units;
mod usage;

pub use column::{Column, ColumnType, Label};
pub use connection::Connection;
pub use content::Statistic;
pub use content::{
    Chart, ChartKind, Constant, Content, Profile, Rule, Scenario, Settings, Table, TableRow, Target, Thing,
};
pub use content::{Direction, Matchups, Pick, PickKind, Search, SearchEffort};
pub use curve::Curve;
pub use draft::{Change, Draft, Gap};
pub use entry::{Entry, Formula};
pub use error::ModelError;
pub use estimates::{Approximated, Approximation};
pub use explain::Explanation;
pub use fields::same_word;
pub use id::Id;
pub use milestone::{Milestone, TimeUnit};
pub use named::Named;
pub use numbers::{DecimalMark, Typing, json_number, read_number};
pub use place::Place;
pub use problems::{Difference, Problem};
pub use project::{Outcome, Project};
pub use reach::Reach;
pub use record::{Edit, Fields, Json, Kind, Record};
pub use reference::Slot;
pub use review::{Approval, Comment, Snapshot, Variant};
pub use row_record::{PackedRows, RowRecord};
pub use simulation::ResultSource;
pub use units::{ResultCall, Unit, UnitSource};
