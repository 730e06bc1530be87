//! The language, run against a small made-up project.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arithmetic;
mod assist;
mod chance;
mod errors;
mod explain;
mod functions;
mod limits;
mod names;
mod odds;
mod relink;
mod robustness;
mod syntax;
mod world;
