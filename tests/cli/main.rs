//! Black-box tests of the `prumo` binary.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod editing;
mod editors;
mod export;
mod files;
mod project;
mod reading;
mod solving;
mod story;
