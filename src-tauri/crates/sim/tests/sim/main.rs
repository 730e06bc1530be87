//! The engines, against fights worked out by hand.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arena;
mod army;
mod caveats;
mod coverage;
mod effects;
mod fight;
mod game;
mod journey;
mod lab;
mod loot;
mod plans;
mod precedents;
mod setups;
mod skills;
mod trials;
