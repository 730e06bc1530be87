//! The engines, against fights worked out by hand.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arena;
mod army;
mod caveats;
mod coverage;
mod effects;
mod errors;
mod fight;
mod fight_cache;
mod game;
mod journey;
mod loot;
mod plans;
mod setups;
mod simulator;
mod skills;
mod trials;
