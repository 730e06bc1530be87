//! Projects, made and changed through drafts as the workbench does.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod bench;
mod bounds;
mod column_types;
mod conditions;
mod curves;
mod editing;
mod estimates;
mod explain;
mod growth;
mod pacing;
mod presets;
mod random_edits;
mod recalculation;
mod renames;
mod snapshots;
mod typing;
