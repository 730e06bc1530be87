//! Black-box tests of the `prumo` binary.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod assets;
mod backups;
mod curves;
mod editing;
mod editors;
mod export;
#[cfg(target_os = "linux")]
#[path = "../faults.rs"]
mod faults;
mod files;
mod format_1;
mod format_2;
mod games;
#[cfg(target_os = "linux")]
mod mishaps;
mod programs;
mod project;
mod reading;
mod review;
mod row_targets;
mod searching;
mod simulating;
mod solving;
mod story;
mod strangers;
mod team;
mod verdicts;
mod workbooks;
