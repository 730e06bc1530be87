//! Black-box tests of the `prumo` binary.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod editing;
mod editors;
mod export;
mod files;
mod games;
mod project;
mod reading;
mod review;
mod row_targets;
mod simulating;
mod solving;
mod story;
mod team;
