//! The engines, against fights worked out by hand.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arena;
mod army;
mod effects;
mod fight;
mod game;
mod lab;
mod plans;
mod setups;
mod skills;
mod trials;
